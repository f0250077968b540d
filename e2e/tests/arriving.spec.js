// The front door: one screen of games, a link in a chat, and the way onto a phone's home screen.
import { cpSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { audit } from "../support/audit.js";
import { button, openTable } from "../support/screens.js";
import { PLAIN, become, sitWithBots } from "../support/seat.js";
import { expect, test } from "../support/server.js";

const SAFARI = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 Version/17.5 Mobile/15E148 Safari/604.1";
const WECHAT = `${SAFARI} MicroMessenger/8.0.50`;

const overflow = (page) => page.evaluate(() => document.documentElement.scrollHeight - innerHeight);

test("the front page is one screen, with a tile for each of fifteen games and none for a variant", async ({ newPlayer, server }) => {
  const page = await newPlayer(PLAIN);
  await sitWithBots(page, server);
  await page.goto("./");
  await expect(page.locator(".game-tile")).toHaveCount(14);
  await expect(page.locator(".my-tables")).toBeVisible();
  for (const [width, height] of [[320, 568], [844, 390], [1280, 800], [390, 844]]) {
    await page.setViewportSize({ width, height });
    expect(await overflow(page), `${width}×${height}`).toBe(0);
  }

  await page.locator(".shelf").getByRole("link", { name: /^Four Colour Cards/ }).click();
  await page.getByLabel(/Putian/).check();
  await expect(page).toHaveURL(/games\/four-color-putian$/);
  await expect(page.getByRole("link", { name: "Offline" })).toHaveAttribute("href", "local/four-color-putian");

  mkdirSync(join(server.folder, "game_logics"));
  cpSync(new URL("../../game_logics/goofspiel.js", import.meta.url), join(server.folder, "game_logics", "a.js"));
  await expect.poll(async () => (await server.api("GET", "/api/collections/rules/records")).items.filter((rule) => rule.logic_file).length).toBe(8);
  await page.goto("./");
  await expect(page.locator(".game-tile")).toHaveCount(15);
  await expect(page.locator("[data-play]").first()).toHaveAttribute("data-play", "four-color-putian");
  await expect(page.locator(".my-tables")).toBeVisible();
  expect(await overflow(page)).toBe(0);
  await audit(page, "fifteen games");
});

test("Invite opens the share sheet, and the link's preview has the game's picture and who is waiting", async ({ newPlayer, server }) => {
  const page = await newPlayer({ ...PLAIN, hasTouch: true, isMobile: true });
  await page.addInitScript(() => Object.assign(navigator, { share: async (parcel) => void (window.shared = parcel) }));
  await become(page, await server.guest("Mei"));
  const url = await openTable(page, { rule: "doudizhu" });
  await button(page, "Invite").click();
  await expect.poll(() => page.evaluate(() => window.shared)).toEqual({ text: "Come and play Dou Dizhu!", url });

  const html = await (await fetch(url)).text();
  const tag = (name) => new RegExp(`og:${name}" content="([^"]*)`).exec(html)[1];
  expect([tag("title"), tag("description")]).toEqual(["斗地主 Dou Dizhu", expect.stringContaining("Mei (1/3)")]);
  expect(tag("image")).toBe(`${server.url}/preview-doudizhu.png`);
  expect((await fetch(tag("image"))).headers.get("content-type")).toBe("image/png");
});

test("a player is the same person from WeChat through Safari to the home screen", async ({ newPlayer, server }) => {
  const [wechat, safari, icon] = await Promise.all([WECHAT, SAFARI, SAFARI].map((userAgent) => newPlayer({ ...PLAIN, userAgent })));
  await become(wechat, await server.guest("Mei"));
  await wechat.goto("./");
  await button(wechat, "Keep on your home screen").click();
  await expect(wechat.getByText("Open in Browser")).toBeVisible();
  await audit(wechat, "guide");

  await safari.goto(wechat.url());
  await button(safari, "Continue here").click();
  await expect(safari.getByText("Add to Home Screen")).toBeVisible();
  const manifest = await safari.evaluate(async () => (await fetch(document.querySelector("link[rel=manifest]").href)).json());
  expect([manifest.display, manifest.start_url]).toEqual(["standalone", undefined]);

  await icon.addInitScript(() => (navigator.standalone = true));
  for (let launches = 0; launches < 2; launches++) {
    await icon.goto(safari.url());
    await expect(icon.locator(".shelf")).toBeVisible();
    await expect(icon.locator(".site-head .me")).toHaveText("Mei");
    await expect(icon.locator(".keep-offer")).toHaveCount(0);
  }
});
