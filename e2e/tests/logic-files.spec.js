// Games that are logic files, on the generic table.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import axe from "axe-core";
import { SCREENS, faults } from "../support/arrange.js";
import { OVER, click, nextTurn, playMove, playRound, type } from "../support/play.js";
import { button, toast } from "../support/screens.js";
import { PLAIN, sitWithBots } from "../support/seat.js";
import { expect, test } from "../support/server.js";

/** One seat, with pairs to select, a pair that can be played in two ways, and more buttons than fit. */
const WORKSHOP = `
export const meta = { name: "Workshop", seats: { min: 1, max: 1 }, config: { validation: { shout_function: "hush" } } };
export const hush = () => "Not so loud";
export const setup = () => ({ hand: ["Fire", "Water", "Deep earth", "Air"], done: [] });
export function legal({ done }) {
  const mix = (cards, label) => ({ action_type: "mix", action_data: { cards, label }, label });
  const numbers = [1, 2, 3, 4, 5, 6, 7, 8, 9].map((n) => ({ action_type: "guess", action_data: { n } }));
  if (done.length > 0) return numbers;
  return [mix(["Fire", "Water"], "Steam"), mix(["Fire", "Water"], "Tea"), mix(["Fire", "Deep earth"], "Brick"), { action_type: "shout" }];
}
export function apply({ hand, done }, seat, { action_data: { cards = [], label, n } }) {
  return { hand: hand.filter((card) => !cards.includes(card)), done: [...done, label ?? n] };
}
export const view = ({ hand, done }) => ({
  status: "<b>" + done + "</b>",
  zones: [{ label: "Hand", seat: 0, cards: hand.map((id, index) => ({ id, text: id, color: ["red", "#00f", "green"][index] })) }],
});
export const outcome = ({ done }) => (done.length > 1 ? { scores: [done[1]] } : null);
`;

test("a round of Crazy Eights is played, checked and replayed", async ({ newPlayer, server }) => {
  const page = await newPlayer(PLAIN);
  const table = await sitWithBots(page, server, "script-crazy-eights");
  await nextTurn(page);
  await expect(page.locator("[data-hint]")).toBeEnabled();
  expect(await playRound(page)).toBeGreaterThan(0);
  const [{ outcome }] = await table.records();
  expect(outcome.ending).toBe("played");
  await expect(page.locator('[data-verdict="fair"]')).toBeVisible();

  await page.getByRole("link", { name: "Watch the replay" }).click();
  await expect(page.locator(".stage-twin")).toHaveCount(5);
  await page.getByRole("slider").press("End");
  await expect(page.locator(".stage-prompt")).toHaveText("The round is over");
  await expect(page.locator(".replay-scores b")).toHaveText(outcome.scores.map((points) => new RegExp(`^.?${Math.abs(points)}$`)));
});

test("a round of Goofspiel is played by keyboard while a spectator reads it in Chinese", async ({ newPlayer, server }) => {
  const page = await newPlayer(PLAIN);
  const table = await sitWithBots(page, server, "script-goofspiel");
  const spectator = await newPlayer({ ...PLAIN, locale: "zh-CN" });
  await spectator.goto(`t/${table.id}`);
  await button(spectator, "只看看").click();
  await expect(spectator.locator(".stage-prompt")).toHaveText(/这一轮争 \d+ 分/);

  await playMove(page, { press: type });
  await nextTurn(page);
  await page.evaluate(axe.source);
  expect(await page.evaluate(async () => (await window.axe.run(".stage")).violations)).toEqual([]);
  for (const [width, height] of SCREENS) {
    await page.setViewportSize({ width, height });
    await expect.poll(() => page.evaluate(faults), `${width} by ${height}`).toEqual([]);
  }
  expect(await playRound(page, { press: type })).toBe(12);
  await expect(spectator.locator(OVER)).toBeVisible();
  await expect(spectator.locator("[data-move]")).toHaveCount(0);
  const [{ outcome }] = await table.records();
  await expect(page.locator(".script-holding").first()).toHaveText(`You · Won: ${outcome.scores[0]}`);
});

test("a new file is on the shelf, and its cards, pickers and refusals work", async ({ newPlayer, server }) => {
  mkdirSync(join(server.folder, "game_logics"));
  writeFileSync(join(server.folder, "game_logics", "workshop.js"), WORKSHOP);
  await expect(() => server.api("GET", "/api/collections/rules/records/script-workshop")).toPass();
  const page = await newPlayer(PLAIN);
  await page.goto("");
  await page.getByRole("link", { name: /^Workshop/ }).click();
  await expect(page.locator(".game-ways").getByRole("link")).toHaveText(["Offline", "Rules"]);
  await page.locator('[data-play="script-workshop"]').click();

  await button(page, "shout").click();
  await expect(toast(page).last()).toHaveText("Not so loud");
  await click(page, "card-Deep earth");
  await click(page, "card-Fire");
  await expect(page.locator(".stage-button.strong")).toHaveText("Brick");
  await click(page, "card-Water");
  await expect(page.locator('.stage-twin[aria-pressed="true"]')).toHaveText(["Water"]);
  await click(page, "card-Fire");
  await expect(page.locator(".stage-choices button")).toHaveText(["Steam", "Tea", "Cancel"]);
  await button(page, "Tea").click();
  await expect(page.locator(".stage-prompt")).toHaveText("<b>Tea</b>");

  await page.setViewportSize({ width: 390, height: 844 });
  await button(page, "Choose…").click();
  await button(page, "guess 7").click();
  await expect(page.locator(".result")).toContainText("+7");
});
