// The stage, whatever the game: whole rounds by pointer and by keyboard, and stillness between moves.
import { faults } from "../support/arrange.js";
import { MOVE, nextTurn, playMove, playRound, type } from "../support/play.js";
import { test } from "../support/proxy.js";
import { STILL, button, playOut } from "../support/screens.js";
import { PLAIN, seatFriends, sitWithBots, untilMyTurn } from "../support/seat.js";
import { expect } from "../support/server.js";

const points = (page) => page.locator(".scores tbody td:nth-of-type(1)").allTextContents();
const number = (text) => Number(text.replace("−", "-"));

/** Plays on until a round has had a move of the player's in it, since a bot may win before the first. */
async function playSomeRound(page, options) {
  await untilMyTurn(page);
  expect(await playRound(page, options)).toBeGreaterThan(0);
  await expect(page.locator(".result")).toBeVisible();
}

test("a round is played by clicking against bots, with its animations", async ({ newPlayer, server }) => {
  const page = await newPlayer({ serviceWorkers: "block" });
  const table = await sitWithBots(page, server);
  await playSomeRound(page);
  const { outcome, view } = await table.state();
  // They are counted up.
  await expect.poll(async () => (await points(page)).map(number)).toEqual(outcome.scores);
  const winning = view.phase.over.settlement.win?.score.groups.flatMap(({ group }) => group.cards) ?? [];
  const shown = page.locator(".breakdown section", { hasText: "for groups" }).locator(".card-face");
  await expect(shown).toHaveCount(winning.length);
  const { win } = view.phase.over.settlement;
  const kept = view.players.filter((_, seat) => seat !== win?.seat).map(({ concealed }) => concealed);
  await expect(page.locator(".hands-left .card-face")).toHaveCount(kept.reduce((sum, count) => sum + count));
});

test("four people play a round, each from the bottom seat, and see one result", async ({ newPlayer, server }) => {
  const pages = [];
  for (let seat = 0; seat < 4; seat++) pages.push(await newPlayer(PLAIN));
  await seatFriends(server, Object.fromEntries(pages.map((page, seat) => [`Guest ${seat}`, page])));
  for (const page of pages) await button(page, "I am ready").click();
  for (const [seat, page] of pages.entries()) {
    await expect(page.locator(".plate")).toHaveCount(4);
    const lowest = await page.evaluate(() => {
      const top = (plate) => plate.getBoundingClientRect().top;
      return [...document.querySelectorAll(".plate")].sort((a, b) => top(b) - top(a))[0].dataset.seat;
    });
    expect(lowest).toBe(String(seat));
  }
  await playOut(...pages);
  const results = await Promise.all(pages.map(points));
  expect(results[0]).toHaveLength(4);
  expect(results).toEqual(pages.map(() => results[0]));
});

test("a round is played by keyboard alone, with its moves announced and the focus never lost", async ({ newPlayer, server }) => {
  const page = await newPlayer(PLAIN);
  await page.addInitScript(() => {
    window.announced = [];
    new MutationObserver((changes) => {
      const live = changes.filter(({ target }) => target.matches?.('.stage [role="log"][aria-live]'));
      window.announced.push(...live.flatMap(({ addedNodes }) => [...addedNodes].map((line) => line.textContent)));
    }).observe(document, { childList: true, subtree: true });
  });
  const table = await sitWithBots(page, server);
  await playSomeRound(page, {
    press: type,
    async afterMove() {
      if (await nextTurn(page)) await expect(page.locator(`${MOVE}:focus`)).toHaveCount(1);
    },
  });
  const actions = (await table.records()).flatMap((record) => record.actions);
  const discards = actions.filter((entry) => entry.action_type === "play_cards");
  const announced = await page.evaluate(() => window.announced);
  const told = (pattern) => announced.filter((line) => pattern.test(line)).length;
  expect(told(/^You discarded the \w+ \w+$/)).toBe(discards.filter(({ seat }) => seat === 0).length);
  expect(told(/^Bot \w+ discarded the \w+ \w+$/)).toBe(discards.filter(({ seat }) => seat !== 0).length);
  expect(announced.at(-1)).toMatch(/won|drawn/);
});

test("no frame is drawn while nothing changes, though the clock runs", async ({ newPlayer, server }) => {
  const pages = [await newPlayer({ serviceWorkers: "block" }), await newPlayer(PLAIN)];
  const [page] = pages;
  await page.addInitScript(() => {
    window.work = 0;
    for (const [owner, name] of [[window, "requestAnimationFrame"], [CanvasRenderingContext2D.prototype, "clearRect"]]) {
      const real = owner[name];
      owner[name] = function (...values) {
        window.work += 1;
        return real.apply(this, values);
      };
    }
  });
  await seatFriends(server, { Mei: page, Lan: pages[1] }, { turn_seconds: 60 });
  await button(page, "Fill with bots").click();
  for (const player of pages) await button(player, "I am ready").click();

  // Nobody moves, so the table soon waits for one of the two.
  const clock = page.locator(".plate-clock");
  const workAtNextTick = async () => {
    await expect(clock).not.toHaveText(await clock.textContent());
    return page.evaluate(() => window.work);
  };
  await expect(async () => {
    const before = await workAtNextTick();
    expect(before).toBeGreaterThan(0);
    await workAtNextTick();
    expect(await workAtNextTick()).toBe(before);
  }).toPass({ timeout: 60_000 });
});

test("a hint points at a move, and the tab's title says whose turn it is", async ({ newPlayer, server }) => {
  const page = await newPlayer(STILL);
  const table = await sitWithBots(page, server);
  await untilMyTurn(page);
  await expect(page).toHaveTitle(/^● Your turn · /);
  const { step } = await table.state();
  await button(page, "Hint").click();
  await expect(page.locator(".stage-button[data-hinted]")).toBeFocused();
  expect((await table.state()).step).toBe(step);
  await playMove(page);
  await expect.poll(async () => (await table.state()).step).toBeGreaterThan(step);
  await untilMyTurn(page);
  await table.guest.post(`/api/tables/${table.id}/pause`, { on: true });
  await expect(page.locator(MOVE)).toHaveCount(0);
  await expect(page).not.toHaveTitle(/Your turn/);
});

test("a time bank shows beside the clock, and a match's standing with the result", async ({ newPlayer, server, network }) => {
  const page = await newPlayer(PLAIN);
  const table = await sitWithBots(page, server, "doudizhu");
  await untilMyTurn(page);
  const standing = { teams: [[0, 2]], match: { scores: [7, 4], winners: [0, 2] } };
  for (const [drawing, shown] of [[null, "+45"], [0, "Extra"]]) {
    const clock = { deadline: Date.now() + 60_000, time_limit: 60_000, bank: { left: [45_000, 0, 0], drawing } };
    network.rewrite.toPage = (message) => ({
      ...message,
      ...(message.type === "state" && clock),
      ...(message.table && { table: { ...message.table, ...standing } }),
    });
    await page.reload();
    await expect(page.locator('.plate[data-seat="0"] .plate-bank')).toHaveText(shown);
    expect(await page.evaluate(faults)).toEqual([]);
  }
  await table.guest.post(`/api/tables/${table.id}/autoplay`, { on: true });
  await expect(page.locator(".result .standing p")).toHaveText([/^Mei.*Bot Tess: 7, and the match$/, "Bot Bruno: 4"]);
  await expect(page.locator(".plate-bank:visible")).toHaveCount(0);
});

test("the focus is ringed for the keyboard, and not for someone who only taps", async ({ newPlayer, server }) => {
  const page = await newPlayer(PLAIN);
  await sitWithBots(page, server, "script-liars-dice");
  await untilMyTurn(page);
  await page.reload();
  await playMove(page);
  await untilMyTurn(page);
  const focused = page.locator(".stage :focus");
  await expect(page.locator(".stage:focus-within")).toBeVisible();
  expect(await page.evaluate(() => getComputedStyle(document.activeElement).outlineStyle)).toBe("none");
  await page.keyboard.press("ArrowLeft");
  await expect(focused).toHaveCSS("outline-style", "solid");
});
