// Guandan: a whole match, the coached round, and arranged positions for the hand, the readings and the fit.
import { SCREENS, faults, sent, viewArranger } from "../support/arrange.js";
import { OVER, click, nextTurn, playMove } from "../support/play.js";
import { test } from "../support/proxy.js";
import { button } from "../support/screens.js";
import { PLAIN, become, quickPlayer } from "../support/seat.js";
import { expect } from "../support/server.js";
import { finger, middle } from "../support/touch.js";

const split = (codes) => codes.split(" ").filter(Boolean);
const control = (page, key) => page.locator(`.stage [data-key="${key}"]`);
const codes = (twins) => twins.evaluateAll((all) => all.map((twin) => twin.dataset.key.split("-")[0]).join(" "));
const expectHand = (page, start) => expect.poll(() => codes(page.locator('.stage-twin[data-key*="-"]'))).toMatch(new RegExp(`^${start}`));
const expectSelected = (page, picked) => expect.poll(() => codes(page.locator('.stage-twin[aria-pressed="true"]'))).toBe(picked);
const levels = (page) => page.locator('[data-tally="levels"] dd');
const sign = (rank) => rank.replace("T", "10");

const HAND = "R B 7H 7S AS AD KS KD KC QH JD TC TD 9S 9H 9D 9C 8S 8D 6S 5S 5H 4S 3S 3D 2C 2D";
/** The hand's three tools have twins too. */
const TWINS = 27 + 3;

/** The viewer's turn at level 7, after a tribute. `last` has the plays of the other seats, from the right. */
function position(last = [], more = {}) {
  const moves = last.map((play, index) => (play ? { played: { seat: index + 1, cards: split(play[0]), as: play[1] } } : "passed"));
  return {
    ...{ phase: "play", level: "7", levels: ["7", "4"], owner: 0, failures: [0, 0], last_places: [0, 1, 2, 3], shown: null, resisted: [] },
    ...{ choosing: [], tributes: [{ from: 3, to: 0, card: "R" }], returns: [{ from: 0, to: 3, card: "4D" }] },
    ...{ turn: 0, counts: [27, 8, 17, 22], places: [], played: ["2S"], settlement: null, sealed: null },
    to_beat: moves.findLast((move) => move.played)?.played ?? null,
    last: [null, ...[0, 1, 2].map((index) => moves[index] ?? null)],
    hand: split(HAND),
    dealt: split(HAND),
    ...more,
  };
}

async function followHint(page) {
  await button(page, "Hint").click();
  await page.locator("[data-hinted]").click();
}

test.describe("a match", () => {
  test.use({ expectedErrors: /ERR_(CONNECTION|EMPTY)|WebSocket connection/ });

  test("goes through a tribute, a restart and the win at A", async ({ newPlayer, server }) => {
    const [page, guest] = [await newPlayer(PLAIN), await server.guest("Mei")];
    const settings = { rule_id: "guandan", pace: "instant", turn_seconds: 0, absence: "wait" };
    const { id } = await guest.post("/api/collections/tables/records", settings);
    const ask = (what, body) => guest.post(`/api/tables/${id}/${what}`, body);
    const [state, table] = [() => guest.get(`/api/game/state/${id}`), () => guest.get(`/api/collections/tables/records/${id}`)];
    // Weak opponents keep the match short, and have the player receive most tributes.
    await ask("bots", { level: "normal", seat: 2 });
    await ask("bots", { level: "random" });
    await become(page, guest);
    await page.goto(`t/${id}`);
    await button(page, "I am ready").click();
    await expect(levels(page)).toHaveText(["2", "2", "2", /♥.2/]);

    let gave = false;
    for (;;) {
      await nextTurn(page);
      const { view, legal } = await state();
      const giving = ["tribute", "give_back"].includes(view.phase) && legal.length > 0;
      if (giving && !gave) {
        await server.stop();
        await server.start();
        await page.reload();
        await nextTurn(page);
        expect((await state()).view.hand).toEqual(view.hand);
        await expect(levels(page)).toHaveText([...view.levels, view.level, view.level].map((rank) => new RegExp(`${sign(rank)}$`)));
        await followHint(page);
        await expect.poll(async () => (await state()).view.returns.length).toBeGreaterThan(0);
        await expect(page.locator('.plate[data-seat="0"]')).toContainText(view.phase === "tribute" ? "Paid" : "Gave");
        await playMove(page);
        gave = true;
      }
      await ask("autoplay", { on: true });
      await expect(page.locator(OVER)).toBeAttached({ timeout: 90_000 });
      await ask("autoplay", { on: false });
      const { winners } = (await table()).match;
      if (winners && gave) break;
      const result = await page.locator(".result").elementHandle();
      // Now and then every tribute of a match is resisted.
      await button(page, winners ? "Rematch" : "Next round").click();
      await result.waitForElementState("hidden");
    }

    const { view } = await state();
    expect({ gave, level: view.level, owner: view.owner }).toEqual({ gave: true, level: "A", owner: 0 });
    expect(await table()).toMatchObject({ status: "finished", match: { winners: [0, 2] } });
    await expect(page.locator(".breakdown h3")).toHaveText(/^You and .* won the match at A$/);
    await expect(page.locator(".standing p")).toHaveText([/and the match$/, /: level \w+$/]);
  });
});

test("the hand is arranged, locked and searched for flushes, and stays so after a reload", async ({ newPlayer, server, network }) => {
  const page = await newPlayer({ ...PLAIN, hasTouch: true });
  const arrange = await viewArranger(page, server, network, "guandan");
  await arrange(position(), TWINS);
  await expectHand(page, "R B 7S 7H AD AS");
  await expect(control(page, "7H-0")).toHaveText("7 of hearts, wild");

  await (await finger(page)).swipe(await middle(control(page, "9C-0")), await middle(control(page, "9S-0")));
  await expectSelected(page, "9C 9D 9H 9S");
  await button(page, "Clear").click();
  await control(page, "flush").click();
  await expectSelected(page, "7S 6S 5S 4S 3S");
  await control(page, "lock").click();
  await control(page, "arrange").click();
  await expect(control(page, "arrange")).toHaveText("By rank");
  const arranged = await codes(page.locator('.stage-twin[data-key*="-"]'));
  expect(arranged).toMatch(/^3S 4S 5S 6S 7S .*9S 9H 9D 9C/);

  await arrange(position(), TWINS);
  await expectHand(page, arranged);
  await control(page, "arrange").click();
  await expectHand(page, "3S 4S 5S 6S 7S R B");
  await control(page, "4S-0").click();
  await button(page, "Unlock").click();
  await expectHand(page, "R B 7S 7H");
});

test("cards with several readings ask which is meant, with the strongest first", async ({ page, server, network }) => {
  const arrange = await viewArranger(page, server, network, "guandan");
  await arrange(position(), TWINS);
  for (const card of split("3S 4S 5S 6S 7H")) await click(page, `${card}-0`);
  await click(page, "play_cards");
  const choices = page.locator(".stage-choices button");
  await expect(choices).toHaveText([/^straight flush to 7/, /^straight flush to 6/, /^straight to 7/, /^straight to 6/, "Back"]);
  await choices.nth(2).click();
  await expect.poll(() => sent(network)).toEqual([{ play_cards: { as: "straight:5:7", cards: split("3S 4S 5S 6S 7H") } }]);
});

test("a full hand and three plays fit every screen, and only a low count shows", async ({ page, server, network }) => {
  const arrange = await viewArranger(page, server, network, "guandan");
  await arrange(position([["3H 3C 4H 4C 5D 5C", "three_pairs:6:5"], null, ["8H 8C 9S 9D TS 7H", "three_pairs:6:T"]]), TWINS);
  await expect(page.locator(".stage-prompt")).toHaveText("Beat the run of pairs to 10, or pass");
  await expect(page.locator(".stage")).toContainText("cards held: 8.");
  await expect(page.locator(".stage")).not.toContainText("cards held: 17");
  for (const [width, height] of SCREENS) {
    await page.setViewportSize({ width, height });
    await expect.poll(() => page.evaluate(faults), `${width}×${height}`).toEqual([]);
  }
});

test("the coach leads a first round on the device to a one-two", async ({ newPlayer }) => {
  const page = await quickPlayer(newPlayer, PLAIN);
  await page.goto("learn/guandan/first-round");
  await page.getByRole("dialog").getByRole("button").last().click();
  // Arranging the hand must not drop the cards that the coach speaks of.
  await expect(page.locator("[data-hinted]")).toBeVisible();
  await page.getByRole("button", { name: "Arrange", exact: true }).click();
  while (await nextTurn(page)) {
    await expect(page.locator(".coach")).toContainText(/Tap (Play|Pass)/);
    await page.locator("[data-hinted]").click();
  }
  await expect(page.locator(".breakdown h3")).toHaveText(/^A one-two for You and/);
});
