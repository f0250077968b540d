// The fixtures of every browser test: a real server with its own database, and players' browsers.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { test as base, expect } from "@playwright/test";

export { expect };

export const BINARY = resolve(process.env.E2E_BINARY ?? fileURLToPath(new URL("../../target/debug/paizhuo", import.meta.url)));

export async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

export class Server {
  log = "";

  constructor(port, flags) {
    this.port = port;
    this.flags = flags;
    this.folder = mkdtempSync(join(tmpdir(), "paizhuo-e2e-"));
    this.data = join(this.folder, "data");
    const basePath = flags.includes("--base-path") ? flags[flags.indexOf("--base-path") + 1] : "";
    /** The site's root, with no slash at its end. */
    this.url = `http://127.0.0.1:${port}${basePath}`;
  }

  async start() {
    const limits = this.flags.includes("--rate-limits") ? [] : ["--rate-limits", "off"];
    const flags = ["--listen", `127.0.0.1:${this.port}`, "--data", this.data, ...limits, ...this.flags];
    this.process = spawn(BINARY, ["serve", ...flags], { cwd: this.folder });
    for (const stream of [this.process.stdout, this.process.stderr]) stream.on("data", (text) => (this.log += text));
    await expect(async () => {
      const answer = await fetch(`${this.url}/healthz`).catch(() => null);
      expect(answer?.status, `the server did not start: ${this.log}`).toBe(200);
    }).toPass({ intervals: [50], timeout: 30_000 });
  }

  async stop(signal = "SIGKILL") {
    if (this.process.exitCode !== null || this.process.signalCode !== null) return;
    this.process.kill(signal);
    await once(this.process, "exit");
  }

  /** The answer's JSON. Any status but success throws. */
  async api(method, path, body, token) {
    const headers = { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) };
    const answer = await fetch(this.url + path, { method, headers, body: body && JSON.stringify(body) });
    const text = await answer.text();
    if (!answer.ok) throw new Error(`${method} ${path}: ${answer.status} ${text}`);
    return text ? JSON.parse(text) : null;
  }

  /** A guest with no browser. */
  async guest(nickname) {
    const { token, user } = await this.api("POST", "/api/users/guest", { nickname });
    return {
      token,
      user,
      get: (path) => this.api("GET", path, undefined, token),
      post: (path, body = {}) => this.api("POST", path, body, token),
    };
  }
}

export const test = base.extend({
  /** `test.use({ serve: { flags: [...] } })` adds flags to the server's command line. */
  serve: [{ flags: [] }, { option: true }],

  /** `test.use({ expectedErrors: /…/ })` lets through the console errors that a test brings about. */
  expectedErrors: [null, { option: true }],

  server: async ({ serve }, use, testInfo) => {
    const server = new Server(await freePort(), serve.flags);
    await server.start();
    await use(server);
    await server.stop();
    if (testInfo.status !== testInfo.expectedStatus) await testInfo.attach("server log", { body: server.log });
    rmSync(server.folder, { recursive: true, force: true });
  },

  /** `await newPlayer(options)` gives a page in a browser context of its own, whose base URL is the site. */
  newPlayer: async ({ browser, server, expectedErrors }, use) => {
    const contexts = [];
    const errors = [];
    await use(async (options = {}) => {
      const context = await browser.newContext({ baseURL: `${server.url}/`, ...options });
      contexts.push(context);
      context.on("weberror", (error) => errors.push(error.error().stack ?? String(error.error())));
      context.on("console", (line) => line.type() === "error" && errors.push(`${line.text()} (${line.location().url})`));
      return context.newPage();
    });
    await Promise.all(contexts.map((context) => context.close()));
    expect(errors.filter((error) => !expectedErrors?.test(error)), "console errors").toEqual([]);
  },

  page: async ({ newPlayer }, use) => use(await newPlayer()),
});

/** For `expectedErrors` with no network. A picture must be there all the same. */
export const OFFLINE_ERRORS = /^(?!.*(-kit-|\.png|\.svg)).*ERR_(INTERNET_DISCONNECTED|CONNECTION_REFUSED|FAILED)/;
