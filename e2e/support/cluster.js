// Fixtures in which `server` is the balancer of a cluster, which scripts/cluster starts.
import { execFileSync } from "node:child_process";
import { chmodSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { BINARY, Server, test as base, expect } from "./server.js";

const SCRIPT = fileURLToPath(new URL("../../scripts/cluster", import.meta.url));
// Below the range that the system hands out, since the script needs six in a row.
export const PORT = 30_000 + (process.pid % 200) * 10;

export const test = base.extend({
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
    const balancer = new Server(PORT, []);
    await use(balancer);
    rmSync(balancer.folder, { recursive: true });
  },
});
