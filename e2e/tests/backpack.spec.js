// Backpack Duel: the loadout, placement, the battle, and giving up with no answer.
import axe from "axe-core";
import { click, nextTurn, playRound } from "../support/play.js";
import { test } from "../support/proxy.js";
import { STILL, button, chooseFromMenu, dialog, finishRound } from "../support/screens.js";
import { PLAIN, become, quickPlayer } from "../support/seat.js";
import { expect } from "../support/server.js";

const cell = (page, name) => page.locator(`[data-key="cell-${name}"]`);

const gear = (page, id) => page.locator(`[data-gear="${id}"]`);

/** The cells that the board says a piece lies on. */
async function cellsOf(page, piece) {
  const labels = await page.locator('[data-key^="cell-"]').allTextContents();
  return labels.filter((label) => label.endsWith(`: ${piece}`)).map((label) => label.split(":")[0]).join(" ");
}

const expectOn = (page, piece, cells) => expect.poll(() => cellsOf(page, piece)).toBe(cells);

async function drag(page, from, to) {
  await cell(page, from).hover();
  await page.mouse.down();
  const { x, y, width } = await cell(page, to).boundingBox();
  await page.mouse.move(x + width / 2, y + width / 2, { steps: 3 });
  await page.mouse.up();
}

async function expectAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
}

/** Puts `page` in the waiting room of a table with a bot. `suggested` gives each piece a row to start in. */
async function waitForDuel(page, server, network, suggested) {
  const guest = await server.guest("Mei");
  const { id } = await guest.post("/api/collections/tables/records", { rule_id: "backpack", pace: "instant", rounds: 0 });
  await guest.post(`/api/tables/${id}/bots`, { level: "random" });
  await become(page, guest);
  const pieces = Object.entries(suggested ?? {}).map(([piece, row]) => ({ piece, col: 0, row, rotation: 0 }));
  network.rewrite.toPage = (message) => {
    for (const event of suggested ? (message.events ?? []) : []) if (event.suggested) event.suggested.pieces = pieces;
    return message;
  };
  await page.goto(`t/${id}`);
  return { id, guest, state: () => guest.get(`/api/game/state/${id}`) };
}

test.describe(() => {
  // So that nothing is locked.
  test.use({ serve: { flags: ["--progression", "off"] } });

  test("a loadout is chosen, hidden by drag, tap and keyboard, and fights a bot to the end", async ({ newPlayer, server, network }) => {
    const page = await newPlayer(PLAIN);
    const table = await waitForDuel(page, server, network, { dagger: 0, torch: 1, spear: 2, shield: 3, bomb: 5 });
    await page.locator("[data-loadout]").click();
    await gear(page, "duelist").click();
    await gear(page, "bomb").click();
    await expect(dialog(page).getByRole("status")).toContainText("Take out 1. Not saved yet.");
    await gear(page, "boomerang").click();
    await expect(dialog(page).getByRole("status")).toContainText("5 of 5 pieces · 17 cells (14–19)Saved");
    await expectAccessible(page);
    await button(page, "Done").click();
    await page.reload();
    await expect(page.locator("[data-loadout]")).toContainText("Duelist, Dagger, Torch, Spear, Shield, Bomb");
    await button(page, "I am ready").click();

    await expectOn(page, "Dagger", "A1 B1");
    await drag(page, "B1", "H8");
    await expectOn(page, "Dagger", "G8 H8");
    await drag(page, "A6", "A3");
    await expectOn(page, "Bomb", "A6 B6 A7 B7");
    await cell(page, "B2").click();
    await cell(page, "G2").click();
    await expectOn(page, "Torch", "F2 G2 H2");
    await cell(page, "G2").click();
    await expectOn(page, "Torch", "G1 G2 G3");
    await cell(page, "A3").focus();
    for (const key of ["Enter", ...Array(5).fill("ArrowDown"), "ArrowRight", "Enter"]) await page.keyboard.press(key);
    await expectOn(page, "Spear", "B8 C8 D8 E8");
    await page.keyboard.press("r");
    await expectOn(page, "Spear", "C5 C6 C7 C8");
    await page.keyboard.press("Escape");
    await expectAccessible(page);

    // The board outlasts a lost socket, and is confirmed for the player when five of thirty seconds are left.
    network.rewrite.toPage = (message) => (message.type === "state" ? { ...message, deadline: Date.now() + 5000, time_limit: 30_000 } : message);
    network.drop();
    await expect.poll(async () => (await table.state()).view.sides[0].placed).toBe(true);
    const { view } = await table.state();
    expect(view.sides[0].loadout.master.id).toBe("duelist");
    expect(view.layout.map(({ piece, col, row, rotation }) => [piece, col, row, rotation].join(" "))).toEqual([
      "dagger 6 7 0",
      "torch 6 0 1",
      "spear 2 4 1",
      "shield 0 3 0",
      "bomb 0 5 0",
    ]);

    await expect(page.locator(".stage-prompt")).toContainText("Your turn");
    const release = network.hold();
    await cell(page, "A1").focus();
    await page.keyboard.press("Enter");
    await expect(cell(page, "A1")).toHaveText("A1: fired");
    release();
    await expect(cell(page, "A1")).toHaveText(/^A1: (hit|miss|blocked)$/);
    await expect(cell(page, "A1")).toBeFocused();

    const torch = page.locator('[data-key="piece-torch"][data-move]');
    while ((await nextTurn(page)) && !(await torch.count())) await page.locator('[data-move="act"]').first().click();
    await torch.click();
    await click(page, "cell-E5");
    await expectAccessible(page);
    await button(page, "Use").click();
    await expect(page.locator('.stage [role="log"]')).toContainText("You used the Torch");
    await expect.poll(async () => (await table.state()).view.sides[1].readings).toHaveLength(1);

    await playRound(page);
    const { outcome } = await table.state();
    await expect(page.locator(".result h2")).toHaveText(outcome.winners[0] === 0 ? "You win!" : "Bot Bruno wins");
    await expect(page.locator(".pack-results section").nth(1 - outcome.winners[0])).toContainText("0 of 5 pieces left");

    await button(page, "Next round").click();
    await expect(page.locator(".stage-prompt")).toContainText("Your last layout");
    await expectOn(page, "Spear", "C5 C6 C7 C8");
    const board = () => page.locator('[data-key^="cell-"]').allTextContents();
    const before = await board();
    await button(page, "Shuffle").click();
    await expect.poll(board).not.toEqual(before);
  });
});

test("nobody else learns a loadout before the game publishes it", async ({ server }) => {
  const [ada, lan] = [await server.guest("Ada"), await server.guest("Lan")];
  const { id } = await ada.post("/api/collections/tables/records", { rule_id: "backpack" });
  await lan.post(`/api/tables/${id}/join`);
  const loadout = { master: { id: "quartermaster" }, pieces: ["shield", "spear", "boomerang", "torch", "dagger"].map((id) => ({ id })) };
  await ada.post(`/api/tables/${id}/ready`, { loadout });
  for (const path of ["collections/tables/records", `collections/tables/records/${id}`, `game/state/${id}`, "users/me/tables"]) {
    expect(JSON.stringify(await lan.get(`/api/${path}`)), path).not.toContain("shield");
  }
  await lan.post(`/api/tables/${id}/ready`);
  expect((await lan.get(`/api/game/state/${id}`)).view.sides[0].loadout).toMatchObject(loadout);
});

test.describe(() => {
  test.use({ expectedErrors: /Failed to load resource|WebSocket/ });

  test("with no network the rules are read, and a classic duel is played and replayed", async ({ newPlayer }) => {
    const page = await quickPlayer(newPlayer, STILL);
    await page.goto("games/backpack");
    await expect(page.locator('[data-loadout^="backpack"]')).toHaveAttribute("data-loadout", "backpack");
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await page.context().setOffline(true);
    await page.goto("learn/backpack");
    await expect(page.locator(".guide-examples li", { hasText: "Crossbow" })).toContainText("6 energy: Shoot a plus");
    await page.goto("local/backpack-classic");
    await button(page, "Confirm").click();
    await expect(page.locator('[data-move="act"]')).toHaveCount(100);
    await click(page, "cell-J10");
    await expect(page.locator('[data-move="act"]')).toHaveCount(99);
    await page.reload();
    await expect(cell(page, "J10")).toHaveText(/^J10: (hit|miss)$/);
    await finishRound(page);
    await expect(page.locator('[data-verdict="fair"]')).toBeVisible();
    await page.getByRole("link", { name: "Watch the replay" }).click();
    await expect(page.locator(".replay .plate")).toHaveCount(2);
    await expect(page.locator(".stage-fault")).toHaveCount(0);
  });

  test("a surrender with no answer leaves the battle, and is sent until it arrives", async ({ newPlayer, server, network }) => {
    const [page, spectator] = [await newPlayer(PLAIN), await newPlayer(PLAIN)];
    const table = await waitForDuel(page, server, network);
    await button(page, "I am ready").click();
    await button(page, "Confirm").click();
    await expect(page.locator(".stage-prompt")).toContainText("Your turn");
    await spectator.goto(`t/${table.id}`);
    await spectator.getByRole("button", { name: /watch/i }).click();
    await expect(spectator.locator(".stage-prompt")).toHaveText("Mei is aiming…");
    await expect(spectator.locator(".stage-twin")).toHaveCount(0);

    network.rewrite.toServer = (message) => message.type !== "action" && message;
    await page.route("**/api/game/action", (route) => route.abort());
    await chooseFromMenu(page, "Surrender");
    await button(dialog(page), "Surrender").click();
    await expect(page.getByRole("heading", { name: "You have surrendered" })).toBeVisible();
    await expect(page.locator(".stage")).toHaveCount(0);
    const again = page.waitForRequest("**/api/game/action");
    await page.goto("./");
    await again;
    expect((await table.state()).outcome).toBeNull();

    await page.unroute("**/api/game/action");
    await expect(spectator.locator(".result h2")).toHaveText("Bot Bruno wins");
    expect((await table.state()).outcome.ending).toBe("surrender");
    await expect.poll(() => page.evaluate(() => localStorage["paizhuo.surrenders"])).toBe("[]");
  });
});
