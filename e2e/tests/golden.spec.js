// What earlier releases stored in a browser, and their records, open in this page.
import { readFileSync, readdirSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { playMove } from "../support/play.js";
import { PLAIN, untilMyTurn } from "../support/seat.js";
import { expect, test } from "../support/server.js";

const GOLDEN = new URL("../../backend/tests/golden/", import.meta.url);
const read = (release, name) => JSON.parse(gunzipSync(readFileSync(new URL(`${release}/${name}.gz`, GOLDEN))));
const saved = (page, rule) => page.evaluate((key) => JSON.parse(localStorage[key]), `paizhuo.local_table.${rule}`);

// The guest in that storage is unknown to a new server.
test.use({ expectedErrors: /status of 401/ });

async function pageWith(newPlayer, storage) {
  const page = await newPlayer(PLAIN);
  await page.addInitScript((all) => location.host && !localStorage.length && Object.assign(localStorage, all), storage);
  return page;
}

for (const { name: release } of readdirSync(GOLDEN, { withFileTypes: true }).filter((entry) => entry.isDirectory())) {
  test(`the games that ${release} saved on a device go on, and its record replays`, async ({ newPlayer }) => {
    const storage = read(release, "storage.json");
    const page = await pageWith(newPlayer, storage);
    for (const rule of JSON.parse(storage["paizhuo.local_tables"])) {
      const { entries } = JSON.parse(storage[`paizhuo.local_table.${rule}`]).log;
      await page.goto(`local/${rule}`);
      await untilMyTurn(page);
      expect((await saved(page, rule)).log.entries, rule).toEqual(entries);
    }
    const { length } = (await saved(page, "four-color")).log.entries;
    await playMove(page);
    await expect.poll(async () => (await saved(page, "four-color")).log.entries.length).toBeGreaterThan(length);

    const [[round]] = JSON.parse(storage["paizhuo.local_records"]);
    await page.goto(`replay/${round}`);
    await expect(page.locator('.replay [data-verdict="fair"]')).toBeVisible();
  });

  test(`a record of each rule from ${release} replays to its scores`, async ({ newPlayer }) => {
    const page = await newPlayer(PLAIN);
    for (const { records } of read(release, "known.json").tables) {
      const [record] = Object.values(records);
      await page.goto("replay");
      const buffer = Buffer.from(JSON.stringify(record));
      await page.getByLabel("Choose a file").setInputFiles({ name: "round.json", mimeType: "application/json", buffer });
      await expect(page.locator(".stage")).toBeVisible();
      await page.keyboard.press("End");
      const scores = record.outcome.scores.map((points) => (points > 0 ? `+${points}` : `${points}`.replace("-", "−")));
      await expect(page.locator(".replay-scores b"), record.rule.id).toHaveText(scores);
    }
  });
}

test("a saved round that this build cannot read is void, with a word on why", async ({ newPlayer }) => {
  const storage = read("c27bc19", "storage.json");
  const key = "paizhuo.local_table.doudizhu";
  const { players } = JSON.parse(storage[key]).standing.table;
  storage[key] = storage[key].replace('"logic_version":1', '"logic_version":0').replaceAll('{"event":{"', '{"event":{"older_');
  const page = await pageWith(newPlayer, storage);
  await page.goto("local/doudizhu");
  await expect(page.locator(".result")).toContainText("The game was updated");
  await untilMyTurn(page);
  expect(Object.values((await saved(page, "doudizhu")).document.seats).map(({ score }) => score)).toEqual(players.map(({ score }) => score));
});
