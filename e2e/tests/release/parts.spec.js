// The page's wasm comes as a core and parts that load on demand.
import { playMove } from "../../support/play.js";
import { button, dialog } from "../../support/screens.js";
import { PLAIN } from "../../support/seat.js";
import { expect, test } from "../../support/server.js";

const BUDGET = 450_000;

const part = (name) => new RegExp(`/assets/part-${name}-[0-9a-f]+\\.wasm$`);

test.use({ expectedErrors: /\/assets\/part-/ });

test("each game's first table is playable within the download budget, with no part but its own", async ({ newPlayer, server }) => {
  const { items } = await server.api("GET", "/api/collections/rules/records");
  for (const rule of new Map(items.toReversed().map((rule) => [rule.game, rule])).values()) {
    const page = await newPlayer(PLAIN);
    const own = part(rule.game.replace("-", "_"));
    await page.route(part(".+"), (route) => (own.test(route.request().url()) ? route.continue() : route.abort()));
    const sizes = [];
    // The worker is started once a hand is there, and only by the games that need it then.
    page.on("requestfinished", (request) => /worker/.test(request.url()) || sizes.push(request.sizes()));
    await page.goto("./");
    await page.locator(`[data-play="${rule.id}"]`).click();
    await expect(page.locator(".stage [data-key]").first()).toBeAttached();
    const bytes = (await Promise.all(sizes)).reduce((sum, size) => sum + size.responseHeadersSize + size.responseBodySize, 0);
    console.log(`${rule.id}: ${Math.round(bytes / 1000)} KB`);
    expect(bytes, rule.id).toBeLessThanOrEqual(BUDGET);
    await playMove(page);
    await page.close();
  }
});

test("a part that did not load says so, and the round is there on a second try", async ({ newPlayer }) => {
  const page = await newPlayer(PLAIN);
  await page.route(part("(four_color|room)"), (route) => route.abort());
  await page.goto("./");
  await page.locator('[data-play="four-color"]').click();
  await expect(page.getByRole("alert")).toHaveText(/did not load/);
  await button(page, "Menu").click();
  await expect(dialog(page)).toContainText("did not load");

  await page.unrouteAll();
  await button(dialog(page), "Try again").click();
  await expect(button(dialog(page), "Rules")).toBeVisible();
  await page.keyboard.press("Escape");
  await button(page, "Try again").click();
  await playMove(page);
});

test("a part that the server no longer has asks for a reload", async ({ newPlayer }) => {
  const page = await newPlayer(PLAIN);
  await page.route(part("profile"), (route) => route.fulfill({ status: 404 }));
  await page.goto("me");
  await expect(page.getByRole("alert")).toHaveText(/new version/);
  await page.unrouteAll();
  await button(page, "Reload").click();
  await expect(page.getByRole("heading", { name: "Settings" })).toBeVisible();
});

test("with no service worker, an open page fetches every part and then needs no server for them", async ({ page, server }) => {
  await page.addInitScript(() => delete Navigator.prototype.serviceWorker);
  await page.goto("./");
  const list = await (await fetch(`${server.url}/sw.js`)).text();
  const names = [...list.matchAll(/assets\/part-([\w-]+)-[0-9a-f]+\.wasm/g)].map(([, name]) => name);
  expect(names.length).toBeGreaterThan(10);
  await page.waitForFunction((names) => names.every(window.paizhuo.hasPart), names);
  await page.route("**/assets/**", (route) => route.abort());
  await page.getByRole("link", { name: "Rules" }).first().click();
  await expect(page.locator(".guide section").first()).toBeVisible();
});
