// Rewards: earning and spending them, with and without a network, and the admin's side.
import { signInAsAdmin, makeAdmin } from "../support/admin.js";
import { audit } from "../support/audit.js";
import { OVER } from "../support/play.js";
import { STILL, button, chooseFromMenu, dialog, plate, toast } from "../support/screens.js";
import { PLAIN, quickPlayer } from "../support/seat.js";
import { expect, test } from "../support/server.js";

// It is about noon there, so that no test meets a midnight.
const zone = `Etc/GMT${new Intl.NumberFormat("en", { signDisplay: "always" }).format(new Date().getUTCHours() - 12)}`;
test.use({ serve: { flags: ["--time-zone", zone] }, expectedErrors: /Failed to load resource|WebSocket connection/ });

const gold = (page) => page.locator(".purse-gold");
const tab = (page, name) => page.locator(".reward-tabs").getByRole("link", { name });
const identity = (page) => page.evaluate(() => JSON.parse(localStorage["paizhuo.identity"]));

async function ledger(server, page) {
  const { items } = await server.api("GET", "/api/profile/ledger", undefined, (await identity(page)).token);
  return items.filter((row) => row.currency === "gold").reverse();
}

const causes = async (server, page) => (await ledger(server, page)).map((row) => row.cause);

/** Has a bot play the person's seat against bots that choose at random, round after round, until it wins. */
async function winOffline(page) {
  await page.locator('[data-play="backpack-classic"]').click();
  await chooseFromMenu(page, "Autoplay");
  for (let rounds = 1; ; rounds++) {
    await expect(page.locator(OVER)).toBeVisible({ timeout: 100_000 });
    if ((await page.locator(".result h2").textContent()) === "You win!") return rounds;
    await button(page, "Next round").click();
    await expect(page.locator(OVER)).toBeHidden();
  }
}

test("a player signs in, claims, buys, upgrades and redeems, goes offline, wins, returns, and is paid once", async ({ newPlayer, server }) => {
  const admin = await makeAdmin(server);
  const code = { code: "DAGGER", reward: { gold: 300, shards: { "backpack.dagger": 3 } }, most_uses: 1, expires_at: Date.now() + 3_600_000 };
  await server.api("POST", "/api/admin/codes", code, admin.token);
  const page = await quickPlayer(newPlayer, STILL);
  await page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (ask) {
      post.call(this, ask.replace('"level":"normal"', '"level":"random"'));
    };
  });
  await page.goto("./");
  await page.getByRole("link", { name: /^Backpack Duel/ }).click();
  await expect(page.locator(".purse-badge .red-dot")).toBeVisible();
  await page.locator(".purse-badge").click();
  await button(page, "Claim today's reward").click();
  await expect(gold(page)).toHaveText("150");

  await page.getByLabel("Code", { exact: true }).fill(" ｄagger ");
  await button(page, "Redeem").click();
  await expect(toast(page)).toHaveText("You got 300 gold, 3 Dagger shards");
  await expect(gold(page)).toHaveText("450");

  await tab(page, "Milestones").click();
  await page.locator(".tile.ready").click();
  await expect(gold(page)).toHaveText("500");
  await expect(tab(page, "Milestones").locator(".red-dot")).toHaveCount(0);

  await tab(page, "Gear").click();
  const dagger = page.locator(".gear", { hasText: "Dagger" });
  await dagger.getByRole("button", { name: "Upgrade" }).click();
  await expect(dagger).toContainText("Level 1");

  await tab(page, "Shop").click();
  await page.getByRole("button", { name: "Buy 50 gold" }).first().click();
  await expect(page.locator(".sold")).toHaveCount(1);
  await expect(gold(page)).toHaveText("410");
  const online = ["sign_in", "code", "milestone", "raise", "shop"];
  await expect.poll(() => causes(server, page)).toEqual(online);

  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await page.context().setOffline(true);
  await page.goto("games/backpack-classic");
  const rounds = await winOffline(page);
  await expect(page.locator(".payout")).toContainText(/\+20 gold.*\+15 points.*Not saved yet/);
  await page.goto("rewards");
  const total = 410 + 20 + 8 * (rounds - 1);
  await expect(gold(page)).toHaveText(String(total));
  await expect(page.locator(".unsaved")).toBeVisible();

  // The outbox is put back as it was, as if the page had closed before the answer came.
  const key = `paizhuo.profile.${(await identity(page)).user.id}`;
  const unsent = await page.evaluate((name) => localStorage[name], key);
  await page.context().setOffline(false);
  await expect(page.locator(".unsaved")).toBeHidden();
  const outbox = () => page.evaluate((name) => JSON.parse(localStorage[name]).outbox.length, key);
  await expect.poll(outbox).toBe(0);
  await page.evaluate(([name, value]) => (localStorage[name] = value), [key, unsent]);
  await page.reload();
  await expect.poll(outbox).toBe(0);
  await expect(gold(page)).toHaveText(String(total));
  expect(await causes(server, page)).toEqual([...online, ...Array(rounds).fill("offline_round")]);
  expect((await ledger(server, page)).reduce((sum, row) => sum + row.amount, 0)).toBe(total);

  await page.goto("leaderboards/backpack-classic");
  await expect(page.locator(".own-place")).toHaveText(`You are number 1 of 1, with ${15 + 3 * (rounds - 1)}.`);
  await audit(page, "leaderboards");
});

test("an unanswered claim is retried twice and kept, and the day turns in an open page", async ({ newPlayer, server }) => {
  const page = await newPlayer(PLAIN);
  await page.clock.install();
  let tries = 0;
  await page.routeWebSocket(/socket/, () => {});
  await page.route("**/api/profile/sync", (route) => {
    tries += route.request().postData().includes("sign_in") ? 1 : 0;
    return route.abort();
  });
  await page.goto("rewards");
  await button(page, "Claim today's reward").click();
  await expect(page.locator(".unsaved")).toBeVisible();
  expect(tries).toBe(3);
  await expect(gold(page)).toHaveText("150");
  await page.unrouteAll();
  await page.clock.fastForward(30_000);
  await expect(page.locator(".unsaved")).toBeHidden();
  expect(await causes(server, page)).toEqual(["sign_in"]);

  await page.context().setOffline(true);
  await page.clock.fastForward("13:00:00");
  await expect(page.locator(".week .ready")).toContainText("Day 2");
});

test("what an admin grants and edits shows at once, and preferences follow the user", async ({ newPlayer, server }) => {
  const mei = await server.api("POST", "/api/users/register", { username: "mei", password: "lychee-tea" });
  const [phone, laptop, desk] = [await newPlayer(PLAIN), await newPlayer(PLAIN), await newPlayer(PLAIN)];
  for (const page of [phone, laptop]) {
    await page.addInitScript((value) => (localStorage["paizhuo.identity"] ??= value), JSON.stringify(mei));
    await page.goto("rewards");
  }
  await signInAsAdmin(desk, server);
  await desk.goto("admin/grants");
  await desk.getByLabel("Username or user id").fill("Mei");
  await desk.getByLabel("Gold").fill("９,000");
  await desk.getByLabel("Reason").fill("Won the cup");
  await button(desk, "Grant").click();
  await expect(desk.locator(".list")).toContainText("9000 gold");
  await expect(gold(phone)).toHaveText("9000");

  await desk.getByRole("link", { name: "Codes" }).click();
  await desk.getByLabel("Code (made up if empty)").fill("tea time");
  await desk.getByLabel("Stamina").fill("5");
  await button(desk, "Make the code").click();
  await expect(desk.locator(".list")).toContainText(/TEATIME.*5 stamina · 0 of 100 used/);

  await desk.getByRole("link", { name: "Economy" }).click();
  await desk.getByLabel("Choose the sponsor's picture").setInputFiles("../frontend/public/icon-192.png");
  await expect(desk.locator(".advert img")).toBeVisible();
  const field = (path) => desk.locator(`[id="config.sponsor${path}"]`);
  await field("").click();
  await field(".on").check();
  await field(".name").fill("Lychee Tea");
  await field(".seconds").fill("1");
  await button(desk, "Publish").click();
  await expect(field(".link")).toHaveAttribute("aria-invalid", "true");
  await field(".link").fill("https://tea.example/");
  await button(desk, "Publish").click();

  await button(phone, "Take a look").click();
  await expect(dialog(phone).getByRole("link", { name: "Lychee Tea" }).locator("img")).toHaveJSProperty("naturalWidth", 192);
  await button(phone, "Claim the reward").click();
  await expect(gold(laptop)).toHaveText("9030");

  for (const name of ["Today", "Shop", "Gear", "Milestones"]) {
    await tab(phone, name).click();
    await expect(tab(phone, name)).toHaveAttribute("aria-current", "page");
    await audit(phone, name);
  }

  await phone.goto("games/backpack");
  await expect(phone.locator(".purse-badge")).toBeVisible();
  await laptop.getByLabel("Show rewards in games").uncheck();
  await expect(phone.locator(".purse-badge")).toBeHidden();
  await button(laptop, "中文").click();
  await expect(phone.getByRole("link", { name: "看规则" })).toBeVisible();
});

test("an unlocked master goes into a loadout at once, which follows the user to another device", async ({ newPlayer, server }) => {
  const [admin, mei] = [await makeAdmin(server), await server.guest("Mei")];
  const reward = { gold: 300, shards: { "backpack.scout": 7 } };
  await server.api("POST", "/api/admin/grants", { user: mei.user.id, reward, note: "a prize" }, admin.token);
  const [phone, laptop] = [await newPlayer(PLAIN), await newPlayer(PLAIN)];
  const line = (page) => page.locator('[data-loadout="backpack"]');
  for (const page of [phone, laptop]) {
    await page.addInitScript((value) => (localStorage["paizhuo.identity"] ??= value), JSON.stringify(mei));
    await page.goto("games/backpack");
  }
  await line(phone).click();
  await phone.locator('[data-gear="scout"]', { has: phone.locator(".red-dot") }).click();
  await expect(dialog(phone).getByRole("status")).toContainText("for rated play only");
  await expect(line(laptop)).toContainText("Quartermaster");

  await phone.getByRole("link", { name: "Unlock and upgrade" }).click();
  const scout = phone.locator(".gear", { hasText: "Scout" });
  await scout.getByRole("button", { name: "Unlock" }).click();
  await expect(line(laptop)).toContainText("Scout");
  await scout.getByRole("button", { name: "Upgrade" }).click();
  await line(laptop).click();
  await expect(laptop.locator('[data-gear="scout"]')).toContainText("Lv 1");
  await button(laptop, "Done").click();
  await laptop.locator('[data-play="backpack"]').click();
  await expect(plate(laptop, "Mei")).toContainText(/Scout.*1/);
});
