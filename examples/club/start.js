// Does the host's part: runs Paizhuo, gives the club its two secrets, and starts the club.
import { execFileSync, spawn } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { serveClub } from "./site.js";

const { CARDS_BINARY = "paizhuo", CLUB_DATA = "data/club", CLUB_PORT = "8090", CARDS_PORT = "8091" } = process.env;
const api = `http://127.0.0.1:${CARDS_PORT}`;
// Where browsers reach Paizhuo, if that is through a proxy.
const { CARDS_URL = api } = process.env;
const NAME = "club.example.org";

/** @param {...string} words @returns {string} */
const command = (...words) => execFileSync(CARDS_BINARY, [...words, "--data", CLUB_DATA], { encoding: "utf8" }).trim();

mkdirSync(CLUB_DATA, { recursive: true });
const flags = ["--listen", `127.0.0.1:${CARDS_PORT}`, "--data", CLUB_DATA, "--public-url", CARDS_URL];
const cards = spawn(CARDS_BINARY, ["serve", ...flags], { stdio: "inherit" });
cards.on("exit", (code) => process.exit(code ?? 1));
process.on("exit", () => cards.kill());
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => cards.kill());
while (!(await fetch(`${api}/healthz`).catch(() => null))) await sleep(100);

const secretFile = join(CLUB_DATA, "site-secret");
if (!existsSync(secretFile)) writeFileSync(secretFile, command("site", "issue", NAME), { mode: 0o600 });
const hookSecret = command("site", "hook", NAME, `http://127.0.0.1:${CLUB_PORT}/results`);

const paizhuo = { api, url: CARDS_URL, name: NAME, secret: readFileSync(secretFile, "utf8"), hookSecret };
serveClub(paizhuo, join(CLUB_DATA, "club.json")).listen(Number(CLUB_PORT), "127.0.0.1", () => {
  console.log(`The club is at http://localhost:${CLUB_PORT}. Open it in two browsers, under two names.`);
});
