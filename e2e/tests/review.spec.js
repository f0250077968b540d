// The review after a round: what it finds, on which device, and playing on from there.
import { audit } from "../support/audit.js";
import { nextTurn, playMove } from "../support/play.js";
import { button, finishRound, toast } from "../support/screens.js";
import { PLAIN, quickPlayer, sitWithBots, untilMyTurn } from "../support/seat.js";
import { expect, test } from "../support/server.js";

const hand = (page) => page.locator(".stage-twin").evaluateAll((all) => all.map((twin) => twin.dataset.key.split("-")[0]).sort());

/** Plays the last legal action at each turn, which in Dou Dizhu throws away the highest cards. */
async function playBadly({ id, guest, state }) {
  let now;
  await expect(async () => {
    while (!(now = await state()).outcome) {
      expect(now.legal).not.toEqual([]);
      const action = now.legal.findLast(({ action_type }) => action_type !== "pass") ?? now.legal[0];
      await guest.post("/api/game/action", { ...action, table_id: id, step: now.step, action_id: crypto.randomUUID() });
    }
  }).toPass({ intervals: [20], timeout: 60_000 });
  return now.round_id;
}

test("one tap reviews a round with no help from the server, and a slip can be played again", async ({ newPlayer, server }) => {
  const page = await quickPlayer(newPlayer, PLAIN);
  const table = await sitWithBots(page, server, "doudizhu");
  const [review, slips] = [page.getByRole("link", { name: "Review your play" }), page.getByRole("button", { name: /^Slip/ })];
  let round;
  // In a hopeless round no choice matters.
  for (let rounds = 1; ; rounds++) {
    await nextTurn(page);
    await expect(review).toBeHidden();
    round = await playBadly(table);
    await review.click();
    await expect(page.locator(".review-report")).toBeVisible();
    // A single decision makes no chart.
    if ((await slips.count()) && (await page.getByRole("img", { name: /^The chance after each move: \d+%/ }).isVisible())) break;
    expect(rounds, "rounds of bad play with no slip found").toBeLessThan(12);
    await page.goBack();
    await button(page, "Next round").click();
    await expect(page.locator(".result")).toBeHidden();
  }
  await expect(page).toHaveURL(`${server.url}/replay/${round}/review`);
  expect(await slips.count()).toBeLessThanOrEqual(3);
  const told = await page.locator(".review").textContent();
  await page.reload();
  await expect(page.locator(".review")).toHaveText(told);

  await slips.last().click();
  await expect(page.locator(".review-verdict")).toHaveText(/^“.+” cost \d+\.\d+ points on average\./);
  await expect(page.locator(".review-choice")).toHaveText([/^Played./, /^Better./]);
  await audit(page, "a review");
  await page.setViewportSize({ width: 390, height: 844 });
  const held = await hand(page);
  expect(held).not.toEqual([]);

  const asked = [];
  page.on("request", (request) => request.url().includes("/api/") && request.method() !== "GET" && asked.push(request.url()));
  await button(page, "Try it from here").click();
  await nextTurn(page);
  expect(await hand(page)).toEqual(held);
  await playMove(page);
  await finishRound(page);
  expect(asked.filter((url) => !url.includes("/gate/"))).toEqual([]);
  expect(await page.evaluate(() => localStorage["paizhuo.local_table.doudizhu"])).toBeUndefined();
  await button(page, "Back to the review").click();
  await expect(slips.last()).toHaveAttribute("aria-pressed", "true");
  await expect.poll(() => hand(page)).toEqual(held);
  await button(page, "Try it from here").click();
  await nextTurn(page);
  await page.goBack();
  await expect(slips.last()).toHaveAttribute("aria-pressed", "true");
});

for (const rule of ["four-color", "guandan", "sichuan-mahjong"]) {
  test(`a hint in ${rule} says why, and any seat of its replay can be reviewed`, async ({ newPlayer, server }) => {
    const page = await newPlayer(PLAIN);
    const table = await sitWithBots(page, server, rule);
    // Now and then a move has no plain reason.
    for (let turns = 1; ; turns++) {
      await untilMyTurn(page);
      await button(page, "Hint").click();
      if (await toast(page).getByText(/^This /).waitFor({ timeout: 15_000 }).then(() => true, () => false)) break;
      expect(turns, "hints with no reason").toBeLessThan(3);
      await playMove(page);
    }
    const { round_id } = await table.state();
    await finishRound(page);

    await page.goto(`replay/${round_id}`);
    await page.getByLabel("Seen by").selectOption("1");
    await button(page, "Review").click();
    await expect(page.locator(".review-report")).toBeVisible();
    await (rule === "guandan" ? page.goBack() : button(page, "Back to the replay").click());
    await expect(page.getByLabel("Seen by")).toHaveValue("1");
  });
}
