// Not a test: has a release's binary store what its users would, and keeps that for later builds to open.
// backend/tests/golden/README.md says how to run it.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { playMove, playRound } from "../support/play.js";
import { PLAIN, quickPlayer, untilMyTurn } from "../support/seat.js";
import { BINARY, expect, test } from "../support/server.js";

const FINISHED_ROUNDS = 3;
const LIVE_MOVES = 6;
/** A record holds its own source, so these stand for all: hidden cards, an open board, sealed answers and a carry. */
const KEPT_FILES = ["crazy-eights.js", "gomoku.js", "goofspiel.js", "paodekuai.js"];
const TABLES = "/api/collections/tables/records";
const LOGIC_FILES = fileURLToPath(new URL("../../game_logics", import.meta.url));

test.use({ serve: { flags: ["--game-logics", LOGIC_FILES, "--token-days", "36500", "--table-idle-seconds", "1"] } });

function keep(name, bytes) {
  const folder = resolve(process.env.GOLDEN_OUT);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, `${name}.gz`), gzipSync(bytes, { level: 9 }));
}

async function until(found) {
  await expect.poll(found, { intervals: [20], timeout: 300_000 }).toBeTruthy();
}

/** Two people and easy bots play some rounds, and stop in the next one. */
async function playAt(server, rule) {
  const people = [await server.guest("阿婆"), await server.guest("Bo")];
  const { id } = await people[0].post(TABLES, { rule_id: rule, pace: "instant", rounds: 0, turn_seconds: 0 });
  const ask = async (what, body) => {
    for (const person of people) await person.post(`/api/tables/${id}/${what}`, body);
  };
  const states = () => Promise.all(people.map((person) => person.get(`/api/game/state/${id}`)));
  const due = async () => {
    await until(async () => (await states()).some((state) => state.legal.length || state.outcome));
    await new Promise((settled) => setTimeout(settled, 200));
    const all = await states();
    const seat = all.findIndex((state) => state.legal.length);
    return seat < 0 ? due() : [people[seat], all[seat]];
  };
  const move = async () => {
    const [person, { legal, step }] = await due();
    await person.post("/api/game/action", { ...legal.at(-1), table_id: id, step, action_id: `move-${step}` });
  };
  await ask("join");
  await people[0].post(`/api/tables/${id}/bots`, { level: "easy" });

  const records = {};
  await ask("autoplay", { on: true });
  for (let round = 1; round <= FINISHED_ROUNDS; round++) {
    await ask("ready", { ready: true, entropy: `entropy ${round}` });
    await until(async () => (await states())[0].outcome);
    const [{ round_id }] = await states();
    records[round_id] = await people[0].get(`/api/rounds/${round_id}/record`);
  }
  await ask("autoplay", { on: false });
  await ask("ready", { ready: true });
  for (let moves = 1; moves < LIVE_MOVES; moves++) await move();
  // The table goes idle and stores a snapshot, which the last move then outdates.
  await due();
  await new Promise((idle) => setTimeout(idle, 2000));
  await move();
  await due();
  const table = await people[0].get(`${TABLES}/${id}`);
  return { table, tokens: people.map((person) => person.token), states: await states(), records };
}

test("the server's data", async ({ server }) => {
  const { items: rules } = await server.api("GET", "/api/collections/rules/records");
  const tables = [];
  for (const rule of rules.filter((it) => !it.logic_file || KEPT_FILES.includes(it.logic_file))) tables.push(await playAt(server, rule.id));
  const account = { username: "mei", password: "correct horse" };
  await server.api("POST", "/api/users/register", account, (await server.guest("Mei")).token);
  await server.stop("SIGTERM");

  keep("known.json", JSON.stringify({ account, tables }));
  keep("paizhuo.db", readFileSync(join(server.data, "paizhuo.db")));
  const postgres = process.env.GOLDEN_POSTGRES;
  execFileSync(BINARY, ["migrate", "--data", server.data, "--to", postgres]);
  const dump = execFileSync("pg_dump", ["--no-owner", "--rows-per-insert=100", postgres], { encoding: "utf8", maxBuffer: 1 << 28 });
  keep("postgres.sql", dump.replace(/^(\\(un)?restrict |-- Dumped ).*\n/gm, ""));
});

test("a browser's storage", async ({ newPlayer, server }) => {
  const { items: rules } = await server.api("GET", "/api/collections/rules/records");
  const page = await quickPlayer(newPlayer, PLAIN);
  for (const { id } of rules.filter((rule) => !rule.logic_file)) {
    await page.goto(`local/${id}`);
    await untilMyTurn(page);
    if (id === "doudizhu") {
      await playRound(page);
      await untilMyTurn(page);
    }
    if (/four-color|doudizhu/.test(id)) await playMove(page);
    await untilMyTurn(page);
  }
  keep("storage.json", await page.evaluate(() => JSON.stringify({ ...localStorage })));
});
