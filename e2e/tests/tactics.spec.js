// Tactics: the hero pick, the loading barrier, orders by mouse, keyboard and finger, and the order of the show.
import { audit } from "../support/audit.js";
import { playRound } from "../support/play.js";
import { test } from "../support/proxy.js";
import { STILL, button, dialog } from "../support/screens.js";
import { PLAIN, become, quickPlayer } from "../support/seat.js";
import { expect } from "../support/server.js";

const cell = (page, name) => page.locator(`[data-key="cell-${name}"]`);

const field = (page) => page.locator('[data-key^="cell-"]');

const plate = (page, seat) => page.locator(`.plate[data-seat="${seat}"]`);

const prompt = (page) => page.locator(".stage-prompt");

/** Two guests at a table, and a page for each of the `options`. */
async function openTable(server, newPlayer, settings, ...options) {
  const guests = [await server.guest("Mei"), await server.guest("Lan")];
  const { id } = await guests[0].post("/api/collections/tables/records", { rule_id: "tactics", ...settings });
  await guests[1].post(`/api/tables/${id}/join`);
  const pages = [];
  for (const [seat, given] of options.entries()) {
    const page = await newPlayer(given);
    await become(page, guests[seat]);
    await page.goto(`t/${id}`);
    pages.push(page);
  }
  const state = (seat) => guests[seat].get(`/api/game/state/${id}`);
  const act = (seat, action) => guests[seat].post("/api/game/action", { table_id: id, ...action });
  return { id, guests, pages, state, act };
}

/** Keeps every text that the prompt has from now on. */
async function recordPrompts(page) {
  await page.evaluate(() => {
    const line = document.querySelector(".stage-prompt");
    window.prompts = [];
    new MutationObserver(() => window.prompts.push(line.textContent)).observe(line, { characterData: true, childList: true, subtree: true });
  });
  return () => page.evaluate(() => window.prompts.filter((text, place) => text !== window.prompts[place - 1]));
}

const cellName = ({ col, row }) => `${"ABCDEFG"[col]}${row + 1}`;

test("neither of two players sees the battle before both have loaded, a burst is shown in order, and it is played out", async ({ newPlayer, server, network }) => {
  test.slow();
  const direct = { ...PLAIN, baseURL: `${server.url}/` };
  const table = await openTable(server, newPlayer, { turn_seconds: 0 }, direct, PLAIN);
  const [quick, slow] = table.pages;
  await quick.locator("[data-loadout]").click();
  await quick.locator('[data-hero="guard"]').click();
  await expect(dialog(quick).getByRole("status")).toContainText("Choose 1 more. Not saved yet.");
  for (const hero of ["rogue", "rider"]) await quick.locator(`[data-hero="${hero}"]`).click();
  await expect(dialog(quick).getByRole("status")).toContainText("Mage, Rogue, RiderSaved");
  await audit(quick, "the hero pick");
  await button(quick, "Done").click();

  network.rewrite.toServer = (message) => !(message.action_type === "loaded" || message.percent > 50) && message;
  for (const page of table.pages) await button(page, "I am ready").click();
  await expect(plate(quick, 0)).toContainText("Ready");
  await expect(plate(quick, 1)).toContainText("Loading 50%");
  await expect(slow.locator(".stage")).toContainText("Mei brought Mage, Rogue, Rider.");
  await slow.reload();
  await expect(plate(slow, 0)).toContainText("Ready");
  await expect(plate(slow, 1)).toContainText("Ready");
  for (const page of table.pages) {
    await expect(prompt(page)).toHaveText(/the battle begins when both have loaded|to battle/);
    await expect(field(page)).toHaveCount(0);
  }
  network.rewrite.toServer = (message) => message;
  for (const page of table.pages) await expect(field(page)).toHaveCount(49);

  await expect(slow.locator(".stage")).toHaveAttribute("data-settled");
  const shown = await recordPrompts(slow);
  const release = network.hold();
  const walked = [];
  while (walked.length < 3) {
    const { view } = await table.state(0);
    const { seat } = view.phase.battle;
    const { action_data } = (await table.state(seat)).legal.find((action) => action.action_type === "move");
    const { legal } = await table.act(seat, { action_type: "move", action_data });
    // With nothing else to do, the page that is up to date waits by itself.
    if (seat === 1 || legal.length > 1) await table.act(seat, legal.at(-1));
    await expect.poll(async () => (await table.state(0)).view.turns).toBe(view.turns + 1);
    walked.push(cellName(action_data.to));
  }
  expect(await shown()).toEqual([]);
  release();
  const moves = async () => (await shown()).flatMap((text) => text.match(/moved to (..)/)?.[1] ?? []);
  await expect.poll(moves).toEqual(walked);

  await expect(slow.locator(".stage")).toHaveAttribute("data-settled");
  const before = await field(slow).allTextContents();
  await slow.reload();
  await expect(field(slow)).toHaveText(before);

  // Each follows the hints for a turn and then leaves the rest to a bot, skipping every effect.
  const { turns } = (await table.state(0)).view;
  for (const page of table.pages) {
    await page.evaluate(() => setInterval(() => document.querySelector("[data-skip]:not([hidden])")?.click(), 20));
    await page.evaluate(() => setInterval(() => (document.querySelector(".stage-button[data-hinted]") ?? document.querySelector("[data-hint]:enabled"))?.click(), 120));
  }
  await expect.poll(async () => (await table.state(0)).view.turns).toBeGreaterThan(turns + 1);
  await table.guests[0].post(`/api/tables/${table.id}/autoplay`, { on: true });
  await table.guests[1].post(`/api/tables/${table.id}/autoplay`, { on: true });
  for (const page of table.pages) await expect(page.locator(".result h2")).toBeVisible({ timeout: 100_000 });
  const { outcome, view } = await table.state(0);
  expect(outcome.ending).toBe("played");
  for (const [seat, page] of table.pages.entries()) {
    await expect(page.locator(".tactics-points").first()).toHaveText(`Points: ${view.sides[seat].points}`);
    await expect(page.locator(".result h2")).toHaveText(outcome.winners[0] === seat ? "You win!" : /wins|draw/i);
  }
});

test("an action is previewed, then predicted whole with the knock-out last, and taken back if refused", async ({ newPlayer, server, network }) => {
  const table = await openTable(server, newPlayer, { turn_seconds: 0 }, { serviceWorkers: "block", hasTouch: true });
  const [page] = table.pages;
  await table.guests[1].post(`/api/tables/${table.id}/ready`);
  await button(page, "I am ready").click();
  await expect(plate(page, 0)).toContainText("Ready");
  await table.act(1, { action_type: "loaded", action_data: {} });

  // The guard faces a weak archer, who has a pit behind her.
  const { view } = await table.state(0);
  Object.assign(view, { map: "courtyard", phase: { battle: { seat: 0, stage: "open" } } });
  view.units[1].cell = { col: 3, row: 0 };
  Object.assign(view.units[3], { cell: { col: 3, row: 1 }, health: 4 });
  view.units[4].cell = { col: 6, row: 3 };
  network.rewrite.toPage = (message) => (message.type === "state" ? { ...message, view, step: 0 } : message);
  await page.reload();
  await expect(prompt(page)).toHaveText("Your turn: choose a hero");

  await cell(page, "D2").tap({ force: true });
  await expect(page.getByRole("note")).toContainText("Snare: 1 damage, root, range 3");
  await cell(page, "D1").tap();
  await expect(cell(page, "C3")).toHaveText("C3: in reach");
  await expect(cell(page, "D3")).toHaveText("D3: pit");
  await cell(page, "C3").hover();
  await expect(prompt(page)).toHaveText("Guard → C3");
  await cell(page, "D1").focus();
  await page.keyboard.press("3");
  await expect(page.getByText("There are too few charges")).toBeVisible();
  await page.keyboard.press("2");
  await expect(prompt(page)).toHaveText("Archer −4 out");
  await audit(page, "the battle");

  const [shown, release] = [await recordPrompts(page), network.hold()];
  await cell(page, "D2").focus();
  await page.keyboard.press("Enter");
  await expect(prompt(page)).toHaveText("Lan is thinking…");
  expect((await shown()).filter(Boolean)).toEqual([
    "Your Guard used Bash",
    "Lan’s Archer took 1",
    "Lan’s Archer took 3 at a pit",
    "Lan’s Archer was knocked out",
    "Lan is thinking…",
  ]);
  await expect(cell(page, "D2")).toHaveText("D2");
  await expect(page.locator(".stage")).toHaveAttribute("data-pending");
  release();
  await expect(cell(page, "D2")).toContainText("Lan’s Archer, health 4/");
});

test.describe(() => {
  test.use({ expectedErrors: /Failed to load resource|WebSocket/ });

  test("with no network the rules are read, and a battle is played and replayed", async ({ newPlayer }) => {
    const page = await quickPlayer(newPlayer, STILL);
    await page.goto("./");
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await page.context().setOffline(true);
    await page.goto("learn/tactics");
    await expect(page.locator(".hero-entry", { hasText: "Rider" })).toContainText("Trample: 4 damage, adjacent, then move again");
    await page.goto("local/tactics");
    expect(await playRound(page)).toBeGreaterThan(3);
    await expect(page.locator('[data-verdict="fair"]')).toBeVisible();
    await page.getByRole("link", { name: "Watch the replay" }).click();
    await expect(page.locator(".replay .plate")).toHaveCount(2);
    await expect(page.locator(".stage-fault")).toHaveCount(0);
  });
});
