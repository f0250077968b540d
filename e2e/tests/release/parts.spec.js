// The page's wasm comes as a core and parts that load on demand.
import { playMove } from "../../support/play.js";
import { button, dialog, takeSeat } from "../../support/screens.js";
import { PLAIN } from "../../support/seat.js";
import { expect, test } from "../../support/server.js";

const BUDGET = 352_000;

const part = (name) => new RegExp(`/assets/part-${name}-[0-9a-f]+\\.(wasm|css)$`);

test.use({ expectedErrors: /\/assets\/part-/ });

const ruleOfEachGame = async (server) => {
  const { items } = await server.api("GET", "/api/collections/rules/records");
  return new Map(items.toReversed().map((rule) => [rule.logic_file ?? rule.game, rule])).values();
};

/** Takes `way` to a table with no parts but `first` and the game's own, and holds it to the budget. */
async function expectLightWay(page, rule, first, way) {
  const own = rule.game.replace("-", "_");
  const needed = part(`(${first}|${own})`);
  await page.route(part(".+"), (route) => (needed.test(route.request().url()) ? route.continue() : route.abort()));
  const sizes = [];
  // The worker is started once a hand is there, and only by the games that need it then.
  page.on("requestfinished", (request) => /worker/.test(request.url()) || sizes.push(request.sizes()));
  await way();
  await expect(page.locator(".stage [data-key]").first()).toBeAttached();
  const bytes = (await Promise.all(sizes)).reduce((sum, size) => sum + size.responseHeadersSize + size.responseBodySize, 0);
  console.log(`${rule.id} by the ${first}: ${Math.round(bytes / 1000)} KB`);
  expect(bytes, rule.id).toBeLessThanOrEqual(BUDGET);
  await playMove(page);
  await page.close();
}

test("each game is playable from the front page within the download budget", async ({ newPlayer, server }) => {
  for (const rule of await ruleOfEachGame(server)) {
    const page = await newPlayer(PLAIN);
    await expectLightWay(page, rule, "front", async () => {
      await page.goto("./");
      await page.locator(`[data-play="${rule.id}"]`).click();
    });
  }
});

test("each game is playable from a friend's link within the download budget", async ({ newPlayer, server }) => {
  for (const rule of await ruleOfEachGame(server)) {
    const [page, friend] = [await newPlayer(PLAIN), await server.guest("Mei")];
    const { id } = await friend.post("/api/collections/tables/records", { rule_id: rule.id, pace: "instant" });
    await expectLightWay(page, rule, "door", async () => {
      await takeSeat(page, `t/${id}`, "Lan");
      await friend.post(`/api/tables/${id}/bots`, { level: "easy" });
      await friend.post(`/api/tables/${id}/ready`, { ready: true });
      await button(page, "I am ready").click();
      await expect(page.locator(".stage")).toBeVisible();
      await friend.post(`/api/tables/${id}/autoplay`, { on: true });
    });
  }
});

/** Keeps a part from the page until the function that this gives is called. */
async function holdBack(page, name) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(part(name), (route) => released.then(() => route.continue()));
  return release;
}

test("a returning player brings their own deck, however late the profile's part comes", async ({ newPlayer }) => {
  const page = await newPlayer(PLAIN);
  await page.goto("games/generals");
  await page.locator("[data-loadout]").click();
  await page.locator('.deck-option[aria-pressed="false"]').first().click();
  const release = await holdBack(page, "growth");
  await page.goto("./");
  const ready = page.waitForRequest(/\/ready$/);
  const loaded = Promise.all([page.waitForResponse(/\/bots$/), page.waitForResponse(part("generals"))]);
  await page.locator('[data-play="generals"]').click();
  await loaded;
  await page.waitForFunction(() => window.paizhuo.hasPart("generals"));
  release();
  expect((await ready).postDataJSON().loadout.cards.length).toBeGreaterThan(0);
});

test("a language that is chosen before the profile's part has come goes into the profile, over any that was there", async ({ newPlayer }) => {
  const page = await newPlayer(PLAIN);
  for (const [name, lang, saved] of [
    ["中文", "zh-Hans", "zh"],
    ["English", "en", "en"],
  ]) {
    const release = await holdBack(page, "growth");
    await page.goto("./");
    await button(page, name).click();
    await expect(page.locator("html")).toHaveAttribute("lang", lang);
    release();
    await expect.poll(() => page.evaluate(() => localStorage["paizhuo.profile"] ?? "")).toContain(`"language":"${saved}"`);
    await expect(page.locator("html")).toHaveAttribute("lang", lang);
  }
});

test("a part that did not load says so, and the round is there on a second try", async ({ newPlayer }) => {
  const page = await newPlayer(PLAIN);
  await page.route(part("(four_color|extras)"), (route) => route.abort());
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
  await page.route("**/assets/part-*", (route) => route.abort());
  await page.locator(".tile-name").first().click();
  await page.getByRole("link", { name: "Rules" }).first().click();
  await expect(page.locator(".guide section").first()).toBeVisible();
});
