// The example club and its Paizhuo, started by its one command, as two sites on HTTPS.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { createServer } from "node:tls";
import { fileURLToPath } from "node:url";
import { BINARY, expect, freePort } from "./server.js";

const RUN = fileURLToPath(new URL("../../examples/club/run", import.meta.url));

/** Gives `work` the club's URL. */
export async function withClub(work) {
  const folder = mkdtempSync(join(tmpdir(), "paizhuo-club-"));
  const [key, cert] = ["key", "cert"].map((name) => join(folder, name));
  execFileSync("openssl", ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=localhost", "-keyout", key, "-out", cert], { stdio: "ignore" });
  const fronts = [];
  const secured = async (host) => {
    const port = await freePort();
    const front = createServer({ key: readFileSync(key), cert: readFileSync(cert) }, (socket) => pipeline(socket, connect(port, "127.0.0.1"), socket, () => {}));
    fronts.push(front);
    await once(front.listen(0, "127.0.0.1"), "listening");
    return { port, url: `https://${host}:${front.address().port}` };
  };
  const [club, cards] = [await secured("localhost"), await secured("127.0.0.1")];
  const env = { PAIZHUO_BINARY: BINARY, CLUB_DATA: join(folder, "data"), CLUB_PORT: club.port, CARDS_PORT: cards.port, CARDS_URL: cards.url };
  const running = spawn(RUN, { env: { ...process.env, ...env } });
  const ended = once(running, "exit");
  let log = "";
  for (const stream of [running.stdout, running.stderr]) stream.on("data", (text) => (log += text));
  try {
    await expect.poll(() => log, { timeout: 60_000 }).toContain("The club is at");
    await work(club.url);
  } finally {
    running.kill();
    await ended;
    for (const front of fronts) front.close();
    rmSync(folder, { recursive: true, force: true });
  }
}
