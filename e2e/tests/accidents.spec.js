// No move by accident, and nothing lost that was entered or seen: double taps, Back, reloads and restarts.
import { makeAdmin } from "../support/admin.js";
import { sent } from "../support/arrange.js";
import { arranger, offer } from "../support/four-color.js";
import { nextTurn, playMove } from "../support/play.js";
import { test } from "../support/proxy.js";
import { button, chooseFromMenu, dialog, tableId, toast } from "../support/screens.js";
import { PLAIN, become, quickPlayer, sitWithBots } from "../support/seat.js";
import { expect } from "../support/server.js";
import { doubleTap, middle } from "../support/touch.js";

const PHONE = { ...PLAIN, hasTouch: true, isMobile: true };
const moves = (page) => page.locator(".drawer-lines li");

test("a double tap on Flip does not also pass, and a hu that is outranked is told of", async ({ newPlayer, server, network }) => {
  const page = await newPlayer(PHONE);
  const arrange = await arranger(page, server, network);
  const tell = (events, more) => network.push({ type: "update", table_id: tableId(page), step: 99, events, ...more });
  const answered = (action) => [[{ answered: { action } }], { action_id: network.sent("action").at(-1).action_id }];
  await arrange({ hand: "rR rH gP gP", phase: { window: { offer: offer("rC", 3) } } });
  await doubleTap(button(page, "Flip"), async ({ x, y }) => {
    await expect.poll(() => sent(network)).toEqual([{ draw: {} }]);
    tell(...answered({ draw: {} }));
    tell([{ unclaimed: { offer: offer("rC", 3) } }, { flipped: { seat: 0, card: "gP" } }]);
    await expect(button(page, "Pass")).toBeVisible();
    expect(await page.evaluate((at) => document.elementFromPoint(...at).textContent, [x, y])).toBe("Pass");
  });
  await page.getByRole("button", { name: /^Peng/ }).click();
  await expect.poll(() => sent(network)).toEqual([{ draw: {} }, { peng: {} }]);

  await arrange({ hand: "rR rH", phase: { window: { offer: offer("rC", 2) } } });
  await page.getByRole("button", { name: /^Hu/ }).click();
  await expect.poll(() => sent(network)).toEqual([{ hu: {} }]);
  tell(...answered({ hu: {} }));
  tell([{ won: { seat: 3, offer: offer("rC", 2) } }]);
  await expect(toast(page)).toHaveText("You called Hu, but by the rules Bot Clover came first.");
});

test("a double tap buys one upgrade and deletes no deck, and a renamed deck is not chosen", async ({ newPlayer, server }) => {
  const [page, guest, admin] = [await newPlayer(PHONE), await server.guest("Mei"), await makeAdmin(server)];
  const code = { code: "SPEAR", reward: { gold: 2000, shards: { "backpack.spear": 40 } }, most_uses: 1, expires_at: Date.now() + 3_600_000 };
  await server.api("POST", "/api/admin/codes", code, admin.token);
  await guest.post("/api/profile/redeem", { code: "SPEAR" });
  await become(page, guest);
  await page.goto("rewards/gear");
  const spear = page.locator(".gear", { hasText: "Spear" });
  await expect(spear).toContainText("Shoot 3 cells in lineLevel 1: 24% of an energy back a cast");
  const upgrade = spear.getByRole("button", { name: "Upgrade" });
  const hand = await doubleTap(upgrade);
  await hand.tap(await middle(upgrade));
  await expect(spear.locator(".gear-level")).toHaveText("Level 2");

  await page.goto("./");
  await page.locator('[data-play="backpack"]').click();
  await expect(page.locator('[data-key="piece-spear"]')).toContainText("Spear Lv 2");
  await page.goto("games/generals");
  await page.locator('[data-loadout="generals"]').click();
  await button(page, "Copy").first().click();
  await button(page, "All decks").click();
  await button(page, "A random starter deck").click();
  await button(page, "Edit").click();
  await page.getByLabel("Name of the deck").fill("Riders");
  await doubleTap(button(page, "Delete"));
  await expect(button(page, "Really delete?")).toBeVisible();
  await button(page, "All decks").click();
  await expect(page.locator(".deck-option").first()).toContainText("Riders");
  await expect(page.locator('.deck-option[aria-pressed="true"]')).toHaveText("A random starter deck");
});

test("the calculator keeps its cards, loses one to a double tap, and its pad closes on Back", async ({ newPlayer }) => {
  const page = await newPlayer(PHONE);
  const entered = page.getByRole("group", { name: "In the hand" }).getByRole("img");
  await page.goto("./");
  await page.goto("learn/four-color/calculator");
  await button(page, "Add").first().click();
  await doubleTap(button(dialog(page), "red general"));
  await button(dialog(page), "green general").click();
  await page.goBack();
  await expect(dialog(page)).toBeHidden();
  await expect(entered).toHaveCount(3);
  await expect(page.locator(".calculator-result")).toContainText("this has 3");
  await expect(page.locator(".calculator-result .scores")).toHaveCount(0);
  await doubleTap(button(page, "Remove red general").first());
  await page.reload();
  await expect(entered).toHaveCount(2);

  await button(page, "Add").first().click();
  await button(page, "Close").click();
  await page.goBack();
  await expect(page.locator(".shelf"), "a dialog that was closed costs no press of Back").toBeVisible();
});

test.describe(() => {
  test.use({ expectedErrors: /WebSocket|\/api\// });

  test("the moves and the chat outlast a restart, and a reload shows what a bot played", async ({ newPlayer, server }) => {
    const page = await newPlayer(PLAIN);
    const table = await sitWithBots(page, server, "doudizhu");
    await playMove(page);
    await nextTurn(page);
    await button(page, "Chat").click();
    await button(page, "Hello").click();
    await expect(moves(page)).toHaveCount(1);
    await button(page, "Moves").click();
    await expect(page.locator(".own-move").first()).toBeVisible();
    const before = await moves(page).allTextContents();
    await server.stop();
    await expect(page.locator(".banner")).toBeVisible();
    await server.start();
    await expect(page.locator(".banner")).toBeHidden();
    await expect(moves(page)).toHaveText(before);
    await button(page, "Chat").click();
    await expect(moves(page)).toContainText(["Hello"]);

    await page.goto("about:blank");
    await table.guest.post(`/api/tables/${table.id}/autoplay`, { on: true });
    await expect.poll(async () => (await table.state()).outcome).not.toBeNull();
    await page.goto(`t/${table.id}`);
    await expect(page.locator(".scores .mine")).toContainText("A bot stood in");
    await button(page, "Moves").click();
    await expect(page.locator(".own-move", { hasText: "(played by a bot)" }).first()).toBeVisible();
    expect((await moves(page).allTextContents()).slice(0, before.length)).toEqual(before);
  });
});

test("a game on the device opens at its deal, keeps its moves, and its replay is on the user's page", async ({ newPlayer }) => {
  const page = await quickPlayer(newPlayer, PLAIN);
  await page.addInitScript(() => {
    new MutationObserver(() => (window.waited ||= Boolean(document.querySelector(".waiting")))).observe(document, { childList: true, subtree: true });
  });
  await page.goto("local/generals");
  await nextTurn(page);
  expect(await page.evaluate(() => window.waited)).toBe(false);
  await button(page, "Moves").click();
  await expect(moves(page).first()).toBeVisible();
  const before = await moves(page).allTextContents();
  await page.reload();
  await button(page, "Moves").click();
  await expect(moves(page)).toHaveText(before);
  await page.goBack();
  await expect(page.locator(".drawer")).toBeHidden();
  await chooseFromMenu(page, "Surrender");
  await button(dialog(page), "Surrender").click();
  await expect(page.locator(".result")).toBeVisible();
  await page.goto("me");
  await page.locator(".on-device").getByRole("link", { name: /Generals/ }).click();
  await expect(page.locator(".replay .plate")).toHaveCount(2);
});
