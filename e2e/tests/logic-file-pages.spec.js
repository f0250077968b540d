// What the pages around the table show of a logic file: its house rules, its rules page and its emblem.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { audit } from "../support/audit.js";
import { button, chooseFromMenu, dialog, toast } from "../support/screens.js";
import { PLAIN, seatFriends } from "../support/seat.js";
import { OFFLINE_ERRORS, expect, test } from "../support/server.js";

const GAME = `
export const meta = { name: "Tuner", seats: { min: 2, max: 2 }, emblem: "dice", config: { house_rules: { dice: 4 } }, house_rules: [
  { key: "wild", label: { zh: "幺是百搭", en: "Ones are wild" }, default: true },
  { key: "dice", label: "Dice each", default: 5, min: 3, max: 6 },
  { key: "goal", label: "Goal", default: 50, min: 10, max: 500 },
  { key: "lead", label: "Who leads", default: "winner", options: [{ value: "winner", label: "The winner" }, { value: "next", label: "The next seat" }] },
] };
const told = ({ wild, dice, goal, lead }) => [wild, dice, goal, lead].join(" ");
export const setup = ({ config }) => config.house_rules;
export const legal = () => [{ action_type: "wait" }];
export const apply = (state) => state;
export const view = (state) => ({ status: told(state), zones: [] });
export const outcome = () => null;
export const rulesPage = ({ house_rules }) => [
  { title: { zh: "玩法", en: "Playing" }, body: ["<img src=x> " + told(house_rules), { list: ["One", 2] }, { steps: [{ zh: "摇", en: "Shake" }] }, { facts: [["Dice", house_rules.dice]] }] },
  { title: "Examples", body: [{ examples: [
    { name: "A pair", note: "It wins", zone: { pieces: [{ kind: "die", value: 6 }, { kind: "die", value: 6 }] } },
    { name: "A corner", zone: { layout: "grid", columns: 3, rows: 3, pieces: [{ kind: "stone", color: "black", at: "a1" }] } },
  ] }] },
];
`;

async function install(server, source = GAME) {
  mkdirSync(join(server.folder, "game_logics"), { recursive: true });
  writeFileSync(join(server.folder, "game_logics", "tuner.js"), source);
  await expect(() => server.api("GET", "/api/collections/rules/records/script-tuner")).toPass();
}

test("house rules of every kind are set, told to the others, and reach the rules page and the deal", async ({ newPlayer, server }) => {
  await install(server);
  const [host, guest] = [await newPlayer(PLAIN), await newPlayer(PLAIN)];
  await seatFriends(server, { Mei: host, Lan: guest }, { rule_id: "script-tuner" });
  await chooseFromMenu(guest, "Rules");
  await expect(dialog(guest)).toContainText("true 4 50 winner");

  await chooseFromMenu(host, "Table settings");
  const form = dialog(host);
  await form.getByText("House rules").click();
  const dice = form.getByRole("group", { name: "Dice each" });
  await expect(dice.getByLabel("4")).toBeChecked();
  await dice.getByLabel("5").check();
  await form.getByLabel("Goal").fill("9000");
  await form.getByLabel("Ones are wild").uncheck();
  await expect(form.getByLabel("Goal")).toHaveValue("500");
  await form.getByLabel("The next seat").check();
  await audit(host, "a logic file's house rules");
  await button(form, "Save").click();

  await expect(toast(guest)).toContainText("Ones are wild: off; Dice each: 5; Goal: 500; Who leads: The next seat");
  await expect(dialog(guest)).toContainText("false 5 500 next");
  await guest.keyboard.press("Escape");
  for (const page of [host, guest]) await button(page, "I am ready").click();
  await expect(host.locator(".stage-prompt")).toHaveText("false 5 500 next");
});

test.describe(() => {
  test.use({ expectedErrors: OFFLINE_ERRORS });

  test("the rules page is text and figures in either language, and opens again with no server", async ({ newPlayer, server }) => {
    await install(server);
    const page = await newPlayer(PLAIN);
    const cut = () => page.route("**/api/**/page", (route) => route.abort());
    await page.goto("games/script-tuner");
    await expect(page.locator(".emblem")).toHaveCSS("background-image", /emblems-/);
    await cut();
    await page.getByRole("link", { name: "Rules" }).click();
    await expect(page.locator(".problem")).toBeVisible();
    await page.unrouteAll();
    await button(page, "Try again").click();

    const guide = page.locator(".guide");
    await expect(guide.getByRole("heading")).toHaveText(["Playing", "Examples"]);
    await expect(guide.getByText("<img src=x> true 4 50 winner")).toBeVisible();
    await expect(guide.locator(".guide-list li")).toHaveText(["One", "2", "Shake"]);
    await expect(guide.locator(".guide-facts td")).toHaveText("4");
    await expect(guide.locator(".guide-examples > li")).toContainText(["A pairIt wins", "A corner"]);
    for (const picture of await guide.locator(".guide-picture").all()) expect((await picture.boundingBox()).height).toBeGreaterThan(20);
    await audit(page, "a logic file's rules page");

    await cut();
    await page.reload();
    await button(page, "中文").click();
    await expect(guide.getByRole("heading")).toHaveText(["玩法", "Examples"]);
  });
});
