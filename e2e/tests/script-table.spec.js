// The generic table's boards, dice and pickers, played on a phone in the games that ship as logic files.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import axe from "axe-core";
import { SCREENS, faults } from "../support/arrange.js";
import { nextTurn } from "../support/play.js";
import { button, toast } from "../support/screens.js";
import { PLAIN, sitWithBots, untilMyTurn } from "../support/seat.js";
import { expect, test } from "../support/server.js";
import { finger, middle } from "../support/touch.js";

const PHONE = { ...PLAIN, hasTouch: true, isMobile: true };

const control = (page, key) => page.locator(`.stage [data-key="${key}"]`);
const spot = (page, name) => control(page, `spot-${name}`);
const keyOf = (locator) => locator.getAttribute("data-key");

/** Seats a phone with bots. `sent` has each action that its page sends, as `{ [action_type]: action_data }`. */
async function sit(newPlayer, server, game) {
  const [page, sent] = [await newPlayer(PHONE), []];
  page.on("websocket", (socket) =>
    socket.on("framesent", ({ payload }) => {
      const { type, action_type, action_data } = JSON.parse(payload);
      if (type === "action") sent.push({ [action_type]: action_data });
    }));
  const table = await sitWithBots(page, server, `script-${game}`);
  await untilMyTurn(page);
  /** As the server has it, once it has answered every action. */
  const view = async () => {
    await expect(page.locator(".stage[data-pending]")).toHaveCount(0);
    return (await table.state()).view;
  };
  return { page, sent, table, view };
}

const pieceAt = ({ zones }, at) => zones[0].pieces.find((piece) => piece.at === at);

async function expectToFit(page) {
  await page.evaluate(axe.source);
  expect(await page.evaluate(async () => (await window.axe.run(".stage")).violations)).toEqual([]);
  for (const [width, height] of SCREENS) {
    await page.setViewportSize({ width, height });
    await expect.poll(() => page.evaluate(faults), `${width} by ${height}`).toEqual([]);
  }
}

/** How much of the screen's shorter side lies between the outer edges of two corners. */
async function shareOfScreen(page, ...corners) {
  const [a, b] = await Promise.all(corners.map((name) => spot(page, name).boundingBox()));
  const { width, height } = page.viewportSize();
  return Math.max((Math.abs(a.x - b.x) + a.width) / width, (Math.abs(a.y - b.y) + a.height) / height);
}

async function addGame(server, name, source) {
  mkdirSync(join(server.folder, "game_logics"), { recursive: true });
  writeFileSync(join(server.folder, "game_logics", `${name}.js`), source);
  await expect(() => server.api("GET", `/api/collections/rules/records/script-${name}`)).toPass();
}

test("in Gomoku a tap aims and a second one places, and the keyboard places at once", async ({ newPlayer, server }) => {
  const { page, sent, view } = await sit(newPlayer, server, "gomoku");
  const free = page.locator(".stage-twin[data-move]").filter({ hasText: "empty" });
  const played = [];
  for (const confirm of [(at) => spot(page, at), () => button(page, "Confirm")]) {
    const [missed, at] = [await keyOf(free.nth(40)), await keyOf(free.nth(80))].map((key) => key.slice(5));
    await spot(page, missed).tap();
    await expect(page.locator(".stage-prompt")).toHaveText("Confirm, or choose another move");
    await spot(page, at).tap();
    await expect(page.locator('.stage-twin[aria-pressed="true"]')).toHaveText([`${at}, empty`]);
    expect(sent).toHaveLength(played.length);
    await confirm(at).tap();
    await expect(spot(page, at)).toContainText("stone");
    played.push(at);
    await nextTurn(page);
  }

  await spot(page, "a15").focus();
  for (const key of ["ArrowRight", "ArrowDown", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  await expect(spot(page, "b15")).toContainText("stone");
  await nextTurn(page);
  await expect(spot(page, "b15")).toBeFocused();
  played.push("b15");
  expect(sent).toEqual(played.map((at) => ({ place: { at } })));
  const now = await view();
  expect(new Set(played.map((at) => pieceAt(now, at).color)).size).toBe(1);
  await expect(page.locator(".stage-twin", { hasText: "last move" })).toHaveCount(1);

  for (const [width, height] of [[390, 844], [844, 390]]) {
    await page.setViewportSize({ width, height });
    await expect.poll(() => shareOfScreen(page, "a1", "o15")).toBeGreaterThan(0.93);
  }
  await expectToFit(page);
});

test("in Xiangqi a piece is moved by two taps, by a drag and by a hint", async ({ newPlayer, server }) => {
  const { page, sent, view } = await sit(newPlayer, server, "xiangqi");
  expect(await shareOfScreen(page, "a0", "i9")).toBeGreaterThan(0.93);
  const lit = page.locator(".stage-twin", { hasText: "a possible move" });
  const horse = pieceAt(await view(), "b0").id;
  await spot(page, "b0").tap();
  await expect(lit).toHaveText([/^a2/, /^c2/]);
  await spot(page, "c2").tap();
  await expect.poll(() => sent).toEqual([{ move: { from: "b0", to: "c2" } }]);
  await nextTurn(page);
  expect(pieceAt(await view(), "c2").id).toBe(horse);

  const { from, to } = (await view()).legal.find((choice) => choice.pick).action_data;
  await (await finger(page)).swipe(await middle(spot(page, from)), await middle(spot(page, to)));
  await expect.poll(() => sent[1]).toEqual({ move: { from, to } });
  await nextTurn(page);
  expect(pieceAt(await view(), from)?.color).not.toBe("red");

  // Straight after a swipe, the browser would spend a tap on stopping it.
  await page.locator("[data-hint]").click();
  const hinted = page.locator('.stage-twin[aria-pressed="true"]');
  await expect(hinted).toHaveCount(2);
  const names = (await hinted.allTextContents()).map((label) => label.slice(0, 2));
  await page.locator(".stage-button[data-hinted]").click();
  await expect.poll(() => Object.values(sent[2]?.move ?? {}).sort()).toEqual(names.sort());
  await nextTurn(page);
  await expectToFit(page);
});

test("in Aeroplane Chess the die is thrown and a plane is picked", async ({ newPlayer, server }) => {
  const { page, sent, view } = await sit(newPlayer, server, "aeroplane");
  for (let picked = 0; picked < 2; await untilMyTurn(page)) {
    const [{ legal }, count] = [await view(), sent.length];
    const { action_data, pick } = legal[0];
    if (pick) {
      const plane = control(page, `card-${action_data.plane}`);
      await expect(page.locator(".stage-twin")).toHaveCount(legal.length);
      await plane.tap();
      await expect(plane).toHaveAttribute("aria-pressed", "true");
      await plane.tap();
      picked += 1;
    } else {
      await button(page, "Throw the die").tap();
      // A quicker second throw would be the other half of a double tap.
      await page.waitForTimeout(500);
    }
    await expect.poll(() => sent.slice(count)).toEqual([pick ? { move: action_data } : { roll: {} }]);
    await view();
  }
  await expect(toast(page)).toHaveCount(0);
  await button(page, "Moves").click();
  await expect(page.locator(".log-line", { hasText: /^You/ }).nth(3)).toBeAttached();
});

test("in Liar's Dice a bid is set with the picker, and the challenge stays a button", async ({ newPlayer, server }) => {
  const { page, sent, table, view } = await sit(newPlayer, server, "liars-dice");
  for (const face of [3, 6]) {
    const { legal } = await view();
    const faces = ({ choose }) => choose?.[1].options.map(({ value }) => value) ?? [];
    const count = legal.find((choice) => faces(choice).includes(face)).choose[0].min + 1;
    await page.getByRole("button", { name: `Face: ${face}` }).tap();
    const more = control(page, "dial-count-more-1");
    await expect(more).toContainText(`How many: ${count - 1},`);
    await more.tap();
    await button(page, "Bid").tap();
    await expect.poll(() => sent.at(-1)).toEqual({ bid: { count, face } });
    expect((await view()).table.bids).toContainEqual(expect.objectContaining({ seat: 0, count, face }));
    await untilMyTurn(page);
  }
  await expectToFit(page);
  await page.setViewportSize({ width: 390, height: 844 });
  while (!(await button(page, "Liar!").isVisible())) {
    await button(page, "Bid").tap();
    await view();
    await untilMyTurn(page);
  }
  await button(page, "Liar!").tap();
  await expect(page.locator(".result")).toContainText("You challenged");
  const { outcome } = (await table.records()).at(-1);
  expect(Math.abs(outcome.scores[0])).toBe(1);
  await expect(page.locator(".script-holding").getByRole("img", { name: /^die [1-6]$/ })).toHaveCount(5 * outcome.scores.length);
});

test("in Pao De Kuai a refused selection stays, and a hinted one is played", async ({ newPlayer, server }) => {
  const { page, sent, view } = await sit(newPlayer, server, "paodekuai");
  const [hand, selected] = [page.locator(".stage-twin"), page.locator('.stage-twin[aria-pressed="true"]')];
  const play = control(page, "choice-play");
  let [plays, refused] = [0, false];
  for (; plays < 3 || !refused; await untilMyTurn(page)) {
    const before = await view();
    if (!before.legal.some((choice) => choice.example)) {
      await page.locator('.stage-button[data-move="act"]').tap();
      await view();
      continue;
    }
    // The highest and the lowest of more than four cards are no pair.
    if (!refused && before.hand.length > 4) {
      for (const card of [hand.first(), hand.last()]) await card.tap();
      await play.tap();
      await expect(toast(page)).toBeVisible();
      await expect(selected).toHaveCount(2);
      expect((await view()).hand).toEqual(before.hand);
      refused = true;
    }
    await page.locator("[data-hint]").tap();
    const hinted = page.locator(".stage-button[data-hinted]");
    await expect(hinted).toBeVisible();
    const cards = await selected.evaluateAll((twins) => twins.map((twin) => twin.dataset.key.slice(5)));
    const count = sent.length;
    await hinted.tap();
    await expect.poll(() => sent.length).toBe(count + 1);
    expect(sent.at(-1).play?.cards.toSorted() ?? []).toEqual(cards.toSorted());
    expect((await view()).hand).toHaveLength(before.hand.length - cards.length);
    plays += Math.sign(cards.length);
  }
  await expectToFit(page);
});

/** Twelve seats and a long status. Seat 1 offers a card, which seat 0 may claim in two ways. */
const MARKET = `
export const meta = { name: "Market", seats: { min: 12, max: 12 } };
export const setup = () => ({ offered: false, taken: null });
const claim = (cards) => ({ action_type: "take", label: "Take", action_data: { cards } });
export function legal({ offered, taken }, seat) {
  if (!offered) return seat === 1 ? [{ action_type: "offer" }] : [];
  return seat === 0 && !taken ? [claim(["3♠", "4♠"]), claim(["4♠", "6♠"]), { action_type: "pass", label: "Pass", fallback: true }] : [];
}
export const apply = (state) => ({ ...state, offered: true });
export const claimWindow = ({ offered, taken }) => (offered && !taken ? { seconds: 60 } : null);
export const resolveClaims = (state, answers) => ({ ...state, taken: answers[0].action_data.cards ?? [] });
export const view = ({ taken }, seat) => ({
  status: "The five of spades is on offer to anyone who holds two cards that make a run with it, until the bell rings.",
  log: taken ? ["Taken with " + taken.join(" and ")] : [],
  zones: Array.from({ length: 12 }, (_, owner) => ({
    seat: owner,
    cards: ["6♠", "K♥", "3♠", "9♦", "4♠"].map((id) => (owner === 0 && seat === 0 ? { id, text: id } : null)),
  })),
});
export const outcome = ({ taken }) => (taken ? { scores: Array.from({ length: 12 }, (_, seat) => (seat ? 0 : taken.length)) } : null);
`;

test("twelve seats and a long status fit a phone, a hand is sorted, and a claim is made", async ({ newPlayer, server }) => {
  await addGame(server, "market", MARKET);
  const { page } = await sit(newPlayer, server, "market");
  await expect(page.locator(".plate")).toHaveCount(12);
  await expect(page.locator(".stage-twin")).toHaveText([/^3/, /^4/, /^6/, /^9/, /^K/]);
  const prompt = page.locator(".stage-prompt");
  await expect(prompt).toContainText("until the bell rings.");
  expect(await prompt.evaluate((line) => line.scrollHeight - line.clientHeight)).toBeLessThan(2);
  await expect(page.locator(".stage-button")).toHaveText(["Take…", "Pass"]);
  await expectToFit(page);
  await button(page, "Take…").tap();
  await page.getByRole("button", { name: /4 of spades.*6 of spades/ }).tap();
  await expect(page.locator(".result")).toContainText(/Taken with 4♠.? and 6♠/);
  await expect(page.locator(".result")).toContainText("+2");
});
