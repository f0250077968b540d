// The page at a cluster, which scripts/cluster starts.
import { execFileSync } from "node:child_process";
import { chmodSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { playRound } from "../support/play.js";
import { PLAIN, sitWithBots, untilMyTurn } from "../support/seat.js";
import { BINARY, Server, test as base, expect } from "../support/server.js";

const SCRIPT = fileURLToPath(new URL("../../scripts/cluster", import.meta.url));
// Below the range that the system hands out, since the script needs five in a row.
const PORT = 30_000 + (process.pid % 200) * 10;

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the fixtures that one needs from this pattern.
  cluster: async ({}, use) => {
    const folder = mkdtempSync(join(tmpdir(), "paizhuo-e2e-"));
    chmodSync(folder, 0o711);
    const env = { ...process.env, CLUSTER_BINARY: BINARY, CLUSTER_FOLDER: folder, CLUSTER_PORT: PORT };
    const cluster = (...words) => execFileSync(SCRIPT, words, { env, encoding: "utf8", stdio: "pipe" });
    try {
      cluster("start", "--rate-limits", "off");
      await use(cluster);
    } finally {
      cluster("stop");
      rmSync(folder, { recursive: true, force: true });
    }
  },
  server: async ({ cluster }, use) => {
    expect(cluster("status")).not.toContain("stopped");
    const first = new Server(PORT + 1, []);
    await use(first);
    rmSync(first.folder, { recursive: true });
  },
});

test.use({ expectedErrors: /WebSocket/ });

test("a page is sent to another node, and finishes its round when that one stops", async ({ newPlayer, server, cluster }) => {
  const page = await newPlayer(PLAIN);
  const nodes = [];
  page.on("websocket", (socket) => nodes.push(Number(new URL(socket.url()).port) - PORT));
  const table = await sitWithBots(page, server);
  await untilMyTurn(page);
  // The first node has the table, so it is the most loaded once its next heartbeat has said so.
  await expect(async () => {
    await page.reload();
    await untilMyTurn(page);
    expect(nodes.at(-1)).not.toBe(1);
  }).toPass();

  const before = nodes.at(-1);
  cluster("stop", `node${before}`);
  await playRound(page);
  expect(nodes.at(-1)).not.toBe(before);
  expect((await table.state()).outcome).not.toBeNull();
});
