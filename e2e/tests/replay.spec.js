// Replays, record files, and the check of a round against what the browser saw before its deal.
import { readFile } from "node:fs/promises";
import { playRound } from "../support/play.js";
import { PLAIN, sitWithBots, untilMyTurn } from "../support/seat.js";
import { expect, test } from "../support/server.js";

const picture = (page) => page.locator(".stage canvas").evaluate((canvas) => canvas.toDataURL());

async function openFile(page, content) {
  await page.goto("replay");
  await page.getByLabel("Choose a file").setInputFiles({ name: "round.json", mimeType: "application/json", buffer: Buffer.from(content) });
}

async function expectVerdict(page, verdict, words) {
  await page.locator(`.replay [data-verdict="${verdict}"]`).click();
  await expect(page.getByRole("dialog")).toContainText(words);
  await page.keyboard.press("Escape");
}

async function expectScores(page, scores) {
  const shown = scores.map((points) => (points > 0 ? `+${points}` : `${points}`.replace("-", "−")));
  await expect(page.locator(".replay-scores b")).toHaveText(shown);
}

/** A record of a round that was played with no browser. */
async function strangersRecord(server) {
  const guest = await server.guest("<b>Lan</b>");
  const { id } = await guest.post("/api/collections/tables/records", { rule_id: "four-color", pace: "instant" });
  await guest.post(`/api/tables/${id}/bots`, { level: "easy" });
  await guest.post(`/api/tables/${id}/ready`, { ready: true });
  await guest.post(`/api/tables/${id}/autoplay`, { on: true });
  const state = () => guest.get(`/api/game/state/${id}`);
  await expect.poll(async () => (await state()).outcome, { timeout: 120_000 }).not.toBeNull();
  return guest.get(`/api/rounds/${(await state()).round_id}/record`);
}

test("a replay reaches the live round's result, and another deal in its place is caught", async ({ newPlayer, server }) => {
  const page = await newPlayer(PLAIN);
  const table = await sitWithBots(page, server);
  await untilMyTurn(page);
  await playRound(page);
  const live = await page.locator(".result-breakdown > .breakdown").textContent();
  const { id, ...record } = (await table.records()).at(-1);
  await page.getByRole("link", { name: "Watch the replay" }).click();
  await expect(page).toHaveURL(`${server.url}/replay/${id}`);
  await expectVerdict(page, "fair", "the deal was not changed afterwards");

  // Stepping folds each move's events, where a jump would only ask for a view.
  const position = page.getByRole("slider");
  const last = Number(await position.getAttribute("max"));
  for (let moment = 0; moment < last - 2; moment++) await page.keyboard.press("ArrowRight");
  await expect(position).toHaveValue(`${last - 2}`);
  await page.getByRole("button", { name: "Speed" }).click();
  await page.getByRole("button", { name: "Play", exact: true }).click();
  await expectScores(page, record.outcome.scores);
  await page.getByRole("button", { name: "Result" }).click();
  await expect(page.getByRole("dialog")).toContainText(live.replaceAll("You", "Mei"));
  await page.keyboard.press("Escape");

  await position.fill("1");
  await expect(page.locator(".replay-scores")).toHaveCount(0);
  const seen = [];
  for (const change of [
    () => page.getByRole("button", { name: "Step back" }).click(),
    () => page.getByLabel("Seen by").selectOption("Bot Tess"),
    () => page.getByLabel("Seen by").selectOption("Spectator"),
    () => page.getByRole("button", { name: "All hands" }).click(),
  ]) {
    seen.push(await picture(page));
    await change();
    await expect.poll(async () => seen.includes(await picture(page))).toBe(false);
  }

  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download the record" }).click();
  const file = await readFile(await (await download).path(), "utf8");
  expect(JSON.parse(file)).toEqual(record);
  await openFile(page, file);
  await expectVerdict(page, "fair", "the deal was not changed afterwards");

  const friend = await newPlayer(PLAIN);
  await friend.goto(`replay/${id}`);
  await expectVerdict(friend, "unseen", "This device did not see this round being dealt");

  // This record is sound in itself, so only the memory of the commitment can tell.
  const other = await strangersRecord(server);
  await page.route(`**/api/rounds/${id}/record`, (route) => route.fulfill({ json: other }));
  await page.goto(`replay/${id}`);
  await expectVerdict(page, "tampered", "not the one that this device saw before the deal");
});

test("a record file plays with no account, and its first fault is named", async ({ newPlayer, server }) => {
  const page = await newPlayer(PLAIN);
  const record = await strangersRecord(server);
  await openFile(page, `\ufeff${JSON.stringify(record, null, 2).replaceAll("\n", "\r\n")}`);
  await expectVerdict(page, "unseen", "replayed every move by the rules");
  await page.keyboard.press("End");
  await expectScores(page, record.outcome.scores);
  await expect(page.locator(".replay-scores")).toContainText("<b>Lan</b>");

  for (const [tamper, words] of [
    [(copy) => (copy.actions[4].action_id = "forged"), "Action 5 was changed"],
    [(copy) => (copy.outcome.scores[0] += 1), "The result is not the one that the moves lead to"],
    [(copy) => (copy.secret = "0".repeat(64)), "is not the one that was sealed"],
    [(copy) => (copy.actions[0].events = [{ event: { nonsense: {} }, to: "all" }]), "was changed after it was recorded"],
  ]) {
    const copy = structuredClone(record);
    tamper(copy);
    await openFile(page, JSON.stringify(copy));
    await expectVerdict(page, "tampered", words);
  }
  await expect(page.getByRole("alert")).toContainText("This moment cannot be shown");

  await openFile(page, JSON.stringify(record).slice(0, 500));
  await expect(page.getByRole("alert")).toContainText("This is not a round's record");
});
