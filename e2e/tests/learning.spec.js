// The pages that teach a rule: its illustrated rules, the guided first round and the score calculator.
import { nextTurn, playMove, playRound } from "../support/play.js";
import { STILL, button, chooseFromMenu, dialog, openTable, start } from "../support/screens.js";
import { PLAIN, quickPlayer } from "../support/seat.js";
import { OFFLINE_ERRORS, expect, test } from "../support/server.js";

const coach = (page) => page.locator(".coach p");
const chapter = (scope, title) => scope.locator(".guide > section").filter({ has: scope.getByRole("heading", { name: title, exact: true }) });
const scores = (page) => page.locator(".calculator-result .scores td");

/** Lists two more rules: a copy of the standard one with other numbers, and one of a game with no guide. */
async function listOtherRules(page) {
  await page.route("**/api/collections/rules/records?*", async (route) => {
    const list = await (await route.fetch()).json();
    const copy = { ...structuredClone(list.items.find(({ id }) => id === "four-color")), id: "ours" };
    Object.assign(copy.config_json.custom_data.scoring_rules, { base_points: 7, da_hu_multiplier: 5, liuju_deck_limit: 12 });
    copy.config_json.custom_data.meld_definitions.kan.points = 4;
    const unguided = { ...copy, id: "dice", game: "dice", names: { zh: "骰子", en: "Dice" }, descriptions: { zh: "比大小", en: "<b>Roll</b> high" } };
    await route.fulfill({ json: { ...list, items: [...list.items, copy, unguided] } });
  });
}

/** Opens the pad of one of the calculator's places, and taps these keys. */
async function enter(page, place, ...keys) {
  await button(page.getByRole("group", { name: place }), "Add").click();
  for (const key of keys) await dialog(page).getByRole("button", { name: key }).click();
  await expect(dialog(page)).toBeHidden();
}

test("the rules show their own rule's numbers, in both languages", async ({ newPlayer }) => {
  const page = await newPlayer(PLAIN);
  await listOtherRules(page);
  await page.goto("games/four-color");
  await page.locator('a[href="learn/four-color"]').click();
  await expect(chapter(page, "Scoring")).toContainText("3 to win + 11 for groups = 14");
  await expect(chapter(page, "Groups").locator("li", { hasText: "Kan · 3 points" }).getByRole("img")).toHaveCount(3);
  await button(page, "Who deals").click();
  await expect(page.getByRole("heading", { name: "Who deals" })).toBeInViewport();

  await page.goto("learn/ours");
  for (const words of ["Kan · 12 points", "only 12 cards left", "multiplied by 5", "7 to win + 12 for groups = 19"]) {
    await expect(page.locator(".guide")).toContainText(words);
  }
  await button(page, "中文").click();
  for (const words of ["坎 · 12 分", "只剩 12 张", "总分乘 5", "底分 7 + 牌组 12 = 19"]) {
    await expect(page.locator(".guide")).toContainText(words);
  }
  await button(page, "English").click();

  await page.goto("learn/dice");
  await expect(page.locator("main")).toHaveText("Dice<b>Roll</b> high");
  for (const path of ["learn/dice/calculator", "learn/dice/first-round", "learn/gone"]) {
    await page.goto(path);
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("There is no such page");
  }
});

test("a table shows the rules with its house rules, and play goes on", async ({ newPlayer }) => {
  const page = await newPlayer(PLAIN);
  const link = await openTable(page, { more: (form) => form.getByLabel("Chi may make a pair").check() });
  for (const next of [start, playMove]) {
    await chooseFromMenu(page, "Rules");
    await expect(dialog(page)).toContainText("A chi may make a pair.");
    await page.keyboard.press("Escape");
    await next(page);
  }
  await expect(page).toHaveURL(link);
});

test("the lesson survives other moves than its own, and leaves a saved game alone", async ({ newPlayer }) => {
  const page = await quickPlayer(newPlayer, PLAIN);
  const saved = () => page.evaluate(() => localStorage["paizhuo.local_table.four-color"]);
  await page.goto("local/four-color");
  await nextTurn(page);
  await page.goto("learn/four-color/first-round");
  await button(page, "Begin").click();
  const before = await saved();
  expect(before).toBeTruthy();

  await expect(page.locator("[data-hinted]").first()).toBeVisible();
  await page.locator('.stage-twin[data-move="select"]').first().click();
  await page.locator('.stage-button[data-key="play_cards"]:not([data-hinted])').click();
  await nextTurn(page);
  await expect(coach(page)).toContainText(/[Tt]ap (Chi|Peng|Kai|Hu|Flip|Pass)/);
  await playRound(page);
  await expect(coach(page)).toContainText("That was a whole round!");
  expect(await saved()).toBe(before);
  await page.getByRole("link", { name: "Play", exact: true }).click();
  await expect(page).toHaveURL(/local\/four-color$/);
});

test("the calculator says why a hand does not win, and then who pays whom", async ({ newPlayer }) => {
  const page = await newPlayer(PLAIN);
  const result = page.locator(".calculator-result");
  await page.goto("learn/four-color/calculator");
  await enter(page, "Groups on the table", "yellow advisor", "Kai");
  await enter(page, "Groups on the table", "white horse", "Peng");
  await enter(page, "Groups on the table", "red chariot", "Run");
  await enter(page, "Groups on the table", "green general", "Run");
  await expect(result).toContainText("A winning hand has 21 cards, and this has 13.");
  const pairs = ["red soldier", "red soldier", "white elephant", "white elephant"];
  await enter(page, "In the hand", ...pairs, "yellow general", "green chariot", "green horse", "red horse", "Undo", "Done (7)");
  await enter(page, "The winning card", "red cannon");
  await expect(result).toContainText("Not a win.");
  const pictured = (row) => result.locator(".card-rows").nth(row).getByRole("img").evaluateAll((cards) => cards.map((card) => card.getAttribute("aria-label")));
  expect(await pictured(0)).toEqual(["red cannon", "green chariot", "green horse"]);
  expect(await pictured(1)).toEqual(["green cannon"]);

  await button(page, "Remove red cannon").click();
  await button(page.getByRole("group", { name: "The winning card" }), "Add").click();
  await expect(button(dialog(page), "yellow advisor"), "all four are in the kai").toBeDisabled();
  await button(dialog(page), "green cannon").click();
  await enter(page, "Next player", "gold bar 公", "Kan");
  await enter(page, "Opposite player", "white cannon", "Kan");
  // The example in docs/rules/four-color.md.
  await expect(scores(page)).toHaveText(["+84", "−13", "−31", "−40"]);
  await expect(result).toContainText("Next player, Opposite player, Previous player → Winner: 28 each");
  await expect(result.locator(".problem")).toHaveCount(0);

  await page.getByLabel("A draw").check();
  await button(page, "中文").click();
  await expect(scores(page)).toHaveText(["−12", "+24", "0", "−12"]);
  await expect(result).toContainText("自己、对家、上家各付 9 分给下家");
  await button(page, "清空，算下一局").click();
  await expect(scores(page)).toHaveText(["0", "0", "0", "0"]);
});

test.describe(() => {
  test.use({ expectedErrors: OFFLINE_ERRORS });

  test("with no network, the rules and the calculator open, and the coach leads to a win", async ({ newPlayer, server }) => {
    const page = await quickPlayer(newPlayer, STILL);
    await page.goto("./");
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await server.stop();
    await page.context().setOffline(true);

    await page.goto("learn/four-color/calculator");
    await enter(page, "In the hand", "red general", "Done");
    await expect(page.locator(".calculator-result")).toContainText("A winning hand has 21 cards, and this has 1.");
    await page.getByRole("link", { name: "Rules" }).click();
    await expect(chapter(page, "The cards")).toContainText("117 cards");
    await page.getByRole("link", { name: "Teach me a round" }).click();
    await button(page, "Begin").click();
    for (const move of ["Discard", "Flip", "Chi", "Discard", "Peng", "Discard", "Hu"]) {
      await expect(coach(page)).toContainText(new RegExp(`[Tt]ap ${move}`));
      if (move === "Flip") await expect(coach(page)).toContainText(/makes no group|break up a group|no nearer to a win/);
      await page.locator(".stage-button[data-hinted]", { hasText: move }).click();
    }
    await expect(page.locator(".result h2")).toHaveText("You win!");
  });
});
