// Dou Dizhu: whole rounds against bots, and arranged positions for the swipe, the hint and the fit.
import axe from "axe-core";
import { SCREENS, faults, sent, viewArranger } from "../support/arrange.js";
import { click, nextTurn, playMove, playRound, type } from "../support/play.js";
import { test } from "../support/proxy.js";
import { button, toast } from "../support/screens.js";
import { PLAIN, quickPlayer, sitWithBots } from "../support/seat.js";
import { expect } from "../support/server.js";
import { finger, middle } from "../support/touch.js";

const RANKS = [..."RB2AKQJT9876543"];
const split = (codes) => codes.split(" ").filter(Boolean);
const control = (page, key) => page.locator(`.stage [data-key="${key}"]`);
const keys = (twins) => twins.evaluateAll((all) => all.map((twin) => twin.dataset.key.split("-")[0]).join(" "));
const selected = (page) => keys(page.locator('.stage-twin[aria-pressed="true"]'));
const expectSelected = (page, codes) => expect.poll(() => selected(page)).toBe(codes);
const figures = (page, tally) => page.locator(`[data-tally="${tally}"] dd`);

const at = (page, card) => middle(control(page, `${card}-0`));

async function swipe(page, ...cards) {
  const hand = await finger(page);
  await hand.swipe(...(await Promise.all(cards.map((card) => at(page, card)))));
  return hand;
}

/** The viewer's turn, with the landlord on their left. `plays` are those of the seats to the right and left. */
function position(hand, pattern, plays = ["", ""], more = {}) {
  const last = (cards) => (cards ? { play_cards: { cards: split(cards) } } : { pass: {} });
  const others = plays.map((cards) => ({ held: 20 - split(cards).length, played: split(cards), plays: 1, last: last(cards) }));
  return {
    ...{ deals: 1, turn: 0, bid: 3, passes: 0, landlord: 2, kitty: split("4D TS B"), bombs: 0, rocket: false, settlement: null },
    to_beat: pattern && { seat: 2, cards: split(plays[1]), pattern },
    seats: [{ held: split(hand).length, played: [], plays: 0, last: null }, ...others],
    hand: split(hand),
    ...more,
  };
}

test("a round is bid, played with hints, counted, scored and replayed", async ({ newPlayer, server }) => {
  const page = await newPlayer({ ...PLAIN, hasTouch: true });
  const table = await sitWithBots(page, server, "doudizhu");
  const watcher = await newPlayer(PLAIN);
  await watcher.goto(page.url());
  await button(watcher, "Just watch").click();

  while (await nextTurn(page)) {
    const { view } = await table.state();
    const seen = [...view.hand, ...view.seats.flatMap((seat) => seat.played)];
    const unseen = RANKS.map((rank) => ("RB".includes(rank) ? 1 : 4) - seen.filter((card) => card[0] === rank).length);
    await expect(figures(page, "counter")).toHaveText(["left", ...unseen.map(String)]);
    if (view.landlord === null) {
      await click(page, "bid-3");
      continue;
    }
    await expect(page.locator(`.plate[data-seat="${view.landlord}"]`)).toContainText("Landlord");
    if (view.hand.length >= 17) {
      const highest = view.hand.toReversed().slice(0, 3);
      await swipe(page, highest[0], highest[2]);
      await expectSelected(page, highest.join(" "));
    }
    await button(page, "Hint").click();
    await page.locator("[data-hinted]").click();
  }

  const { settlement, bid } = (await table.state()).view;
  const winners = settlement.first_out === settlement.landlord ? "The landlord won" : "The peasants won";
  await expect(figures(page, "stake")).toHaveText([`${bid}`, `×${settlement.stake / bid}`, `${settlement.stake}`]);
  for (const viewer of [page, watcher]) {
    await expect(viewer.locator(".breakdown h3")).toHaveText(winners);
    await expect(viewer.locator(".breakdown dd")).toHaveCount(settlement.factors.length + 1);
    await expect(viewer.locator(".breakdown .card-face")).toHaveCount(settlement.hands.flat().length);
    await expect(viewer.locator('.stage [role="log"]')).toContainText(`${winners}, at a stake of ${settlement.stake}`);
  }

  await page.getByRole("link", { name: "Watch the replay" }).click();
  await expect(page.locator('.replay [data-verdict="fair"]')).toBeVisible();
  const hands = async () => (await page.locator(".stage").textContent()).split("They are ").length - 1;
  await expect(page.locator(".stage-twin")).toHaveCount(17);
  expect(await hands()).toBe(0);
  await button(page, "All hands").click();
  await expect.poll(hands).toBe(2);
});

test("a round on this device is played by keyboard with no network", async ({ newPlayer }) => {
  const page = await quickPlayer(newPlayer, PLAIN);
  await page.goto("local/doudizhu");
  await playMove(page, { press: type });
  await page.waitForFunction(() => window.paizhuo.hasPart("backpack-kit"));
  await page.context().setOffline(true);
  await playRound(page, { press: type });
  await expect(page.locator('[data-verdict="fair"]')).toBeVisible();
  await button(page, "Next round").press("Enter");
  await expect(page.locator(".stage:focus-within")).toBeVisible();
});

test("upright, a swipe follows the hand from row to row, ahead of one's turn too, and a tap may follow it at once", async ({ newPlayer, server, network }) => {
  const page = await newPlayer({ ...PLAIN, hasTouch: true, isMobile: true });
  const arrange = await viewArranger(page, server, network, "doudizhu");
  const hand = "2S 2H AS AH AD KS QS JS JH JD TS 9S 8S 8H 7S 6S 5S 4S 3S 3H";
  for (const turn of [0, 1]) {
    await arrange(position(hand, null, undefined, { turn }));
    expect((await at(page, "TS")).y).toBeGreaterThan((await at(page, "AS")).y);
    await swipe(page, "AS", "TS");
    await expectSelected(page, "AS KS QS JS TS");
  }
  network.rewrite.toPage = (message) => message;
  const events = [1, 2].map((seat) => ({ passed: { seat } }));
  network.push({ type: "update", table_id: page.url().split("/t/")[1], step: 99, events });
  await expect(page.locator(".stage-prompt")).toHaveText("Play this straight?");

  await button(page, "Clear").click();
  const three = await at(page, "3S");
  await (await swipe(page, "9S", "5S")).tap(three, 150);
  await expectSelected(page, "9S 8S 7S 6S 5S 3S");
});

test("a swipe picks a run, the hint goes round the answers, and a bomb shows before it is confirmed", async ({ newPlayer, server, network }) => {
  const page = await newPlayer({ ...PLAIN, hasTouch: true, viewport: { width: 844, height: 390 } });
  const arrange = await viewArranger(page, server, network, "doudizhu");
  const hand = "3S 4S 5S 5H 6S 7S 9S 9H JS JH KS KH KD KC";
  await arrange(position(hand, null));
  await swipe(page, "7S", "3S");
  await expectSelected(page, "7S 6S 5S 4S 3S");
  await expect(page.locator(".stage-prompt")).toHaveText("Play this straight?");
  await swipe(page, "3S", "4S");
  await expectSelected(page, "7S 6S 5S");
  await swipe(page, "JH", "9S", "JS");
  await expectSelected(page, "JH JS 7S 6S 5S");
  await control(page, "play_cards").click({ force: true });
  await expect(toast(page).last()).toHaveText("These cards do not make a play");

  await arrange(position(hand, { kind: "pair", length: 1, rank: "8" }, ["", "8S 8H"]));
  await expect(page.locator(".plate-detail")).toHaveText(["Peasant", "Partner", "Landlord"]);
  for (const answer of ["9H 9S", "JH JS", "KH KS", "KC KD KH KS", "9H 9S"]) {
    await button(page, "Hint").click();
    await expectSelected(page, answer);
  }
  for (const answer of ["JH JS", "KH KS", "KC KD KH KS"]) {
    await page.keyboard.press("h");
    await expectSelected(page, answer);
  }
  expect(sent(network)).toEqual([]);
  await expect(control(page, "play_cards")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect.poll(() => sent(network)).toEqual([{ play_cards: { cards: split("KS KH KD KC") } }]);
  await expect(page.locator(".stage[data-pending] .stage-twin")).toHaveCount(10);
  await expect(figures(page, "stake")).toHaveText(["3", "×2", "6"]);

  await arrange(position(hand, { kind: "rocket", length: 2, rank: "B" }, ["", "B R"]));
  await expect.poll(() => sent(network)).toEqual([{ pass: {} }]);
});

for (const rule of ["doudizhu-rob", "doudizhu-laizi", "doudizhu-two"]) {
  test(`a round of ${rule} is played by its hints, settled and verified`, async ({ newPlayer, server }) => {
    const page = await newPlayer(PLAIN);
    const table = await sitWithBots(page, server, rule);
    while (await nextTurn(page)) {
      const { legal } = await table.state();
      const types = legal.map((action) => action.action_type);
      const raise = types.includes("double") ? "double-2" : ["call", "rob", "open_hand"].find((key) => types.includes(key));
      if (raise) {
        await click(page, raise);
      } else {
        await button(page, "Hint").click();
        await page.locator("[data-hinted]").click();
      }
    }
    const { view, outcome } = await table.state();
    await expect(page.locator(".breakdown dd")).toHaveCount(view.settlement.factors.length + 1);
    const peasant = view.landlord === 0 ? 1 : 0;
    await expect(page.locator(".breakdown")).toContainText(`: ${Math.abs(outcome.scores[peasant])}`);
    await page.getByRole("link", { name: "Watch the replay" }).click();
    await expect(page.locator('.replay [data-verdict="fair"]')).toBeVisible();
  });
}

test("one tap completes the only play that a card fits", async ({ newPlayer, server, network }) => {
  const page = await newPlayer(PLAIN);
  const arrange = await viewArranger(page, server, network, "doudizhu");
  await arrange(position("5S 5H 9S 9H 9D KS KH KD KC", { kind: "pair", length: 1, rank: "8" }, ["", "8S 8H"]));
  await control(page, "9D-0").click();
  await expectSelected(page, "9D 9H");
  await control(page, "9H-0").click();
  await expectSelected(page, "9D");
  await button(page, "Clear").click();
  await control(page, "KS-0").click();
  await expectSelected(page, "KS");
});

test("wilds are marked and come first, and a play with several readings is asked about", async ({ newPlayer, server, network }) => {
  const page = await newPlayer(PLAIN);
  const arrange = await viewArranger(page, server, network, "doudizhu-laizi");
  await arrange(position("3S 7H 8S 9S TS JS R", null, undefined, { wild: "7" }));
  await expect(page.locator(".stage-twin").first()).toHaveText("7 of hearts, wild");
  await expect(figures(page, "stake").first()).toHaveText("7");
  for (const card of split("7H 8S 9S TS JS")) await control(page, `${card}-0`).click();
  await control(page, "play_cards").click();
  await expect(page.locator(".stage-choices .stage-button")).toHaveCount(3);
  await control(page, "cancel").click();
  await expectSelected(page, "7H JS TS 9S 8S");
  await control(page, "play_cards").click();
  await control(page, "reading-0").click();
  await expect.poll(() => sent(network)).toEqual([{ play_cards: { as: "89TJQ", cards: split("7H 8S 9S TS JS") } }]);
  await expect(page.locator(".stage")).toContainText("To beat: Q J 10 9 8.");
});

test("the options fit every screen", async ({ newPlayer, server, network }) => {
  const page = await newPlayer(PLAIN);
  const hand = "5S 5H 6S 7C 8D 9S TH TD JS QH KS KH AC 2S 2D B R";
  const three = position(hand, null, undefined, { wild: "T", bid: 1, robs: 3 });
  const arrange = await viewArranger(page, server, network, "doudizhu-laizi");
  const views = [
    { ...three, landlord: null, wild: null, caller: 1, claimant: 2 },
    { ...three, turn: null, doubling: true },
    { ...three, landlord: 0, seats: three.seats.map((seat) => ({ ...seat, factor: 4 })) },
    { ...three, landlord: 1, seats: three.seats.slice(0, 2) },
  ];
  for (const prefs of [{ language: "zh" }, { language: "en", large_print: true }]) {
    await page.evaluate((value) => localStorage.setItem("paizhuo.prefs", value), JSON.stringify(prefs));
    for (const [index, view] of views.entries()) {
      await arrange(view);
      for (const [width, height] of SCREENS) {
        await page.setViewportSize({ width, height });
        await expect.poll(() => page.evaluate(faults), `view ${index} in ${prefs.language} at ${width}×${height}`).toEqual([]);
      }
    }
  }
});

test("a full table fits every screen and passes axe-core", async ({ newPlayer, server, network }) => {
  const page = await newPlayer(PLAIN);
  const arrange = await viewArranger(page, server, network, "doudizhu");
  const hand = "3S 3H 4S 5S 5H 6S 7C 8D 9S TH TD JS QH KS KH AC 2S 2D B R";
  const plays = ["3D 3C 4H 4C 5D 5C 6H 6D 7S 7H", "8S 8H 9H 9D TS TC JH JD QS QD"];
  const bidding = { landlord: null, kitty: [], bid: 1 };
  for (const prefs of [{ language: "zh" }, { language: "en", large_print: true, theme: "dark" }]) {
    await page.evaluate((value) => localStorage.setItem("paizhuo.prefs", value), JSON.stringify(prefs));
    for (const view of [position(hand, null, undefined, bidding), position(hand, { kind: "pair_straight", length: 5, rank: "8" }, plays)]) {
      await arrange(view);
      for (const [width, height] of SCREENS) {
        await page.setViewportSize({ width, height });
        await expect.poll(() => page.evaluate(faults), `${prefs.language} at ${width}×${height}`).toEqual([]);
      }
    }
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate(() => window.axe.run(".stage", { resultTypes: ["violations"] }));
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  }
});
