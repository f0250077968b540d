// Safari's engine, over WebDriver: Safari itself on macOS, and elsewhere WebKitGTK on a display of its own.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base, expect, freePort } from "./server.js";

const ON_MAC = process.platform === "darwin";

function startDriver(port, home) {
  // In a process group of its own, so that the browser and the display end with it.
  if (ON_MAC) return spawn("safaridriver", ["--port", port], { detached: true });
  const folders = { TMPDIR: home, XDG_CACHE_HOME: home, XDG_CONFIG_HOME: home, XDG_DATA_HOME: home };
  // A session bus would start the desktop's services. With no graphics card, compositing costs more than all the rest.
  const bare = { DBUS_SESSION_BUS_ADDRESS: "disabled:", GDK_BACKEND: "x11", NO_AT_BRIDGE: "1", WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
  const env = { ...process.env, ...folders, ...bare };
  const display = ["--auto-servernum", "--server-args=-screen 0 1280x1024x24"];
  return spawn("xvfb-run", [...display, "WebKitWebDriver", `--port=${port}`], { detached: true, env });
}

async function command(method, url, body) {
  const answer = await fetch(url, { method, body: body && JSON.stringify(body) });
  const { value } = await answer.json();
  if (!answer.ok) throw Object.assign(new Error(`${value.error}: ${value.message}`), { kind: value.error });
  return value;
}

/** In the page: the middle of an element, if it is there and has stopped moving. */
async function restingPoint(selector) {
  const middle = () => {
    const { x, y, width, height } = document.querySelector(selector)?.getBoundingClientRect() ?? {};
    return width ? { x: Math.round(x + width / 2), y: Math.round(y + height / 2) } : null;
  };
  document.querySelector(selector)?.scrollIntoView({ block: "nearest" });
  const before = middle();
  await new Promise((resolve) => setTimeout(resolve, 50));
  return JSON.stringify(middle()) === JSON.stringify(before) && before;
}

class WebKit {
  constructor(session) {
    this.session = session;
  }

  post(path, body = {}) {
    return command("POST", `${this.session}/${path}`, body);
  }

  goto(url) {
    return this.post("url", { url });
  }

  /** Runs a function in the page, and waits for the promise that it may give. */
  evaluate(work, ...args) {
    return this.post("execute/sync", { script: `return (${work})(...arguments)`, args });
  }

  /** The first result of `work` in the page that is truthy. */
  async until(work, ...args) {
    let found;
    const look = async () => (found = await this.evaluate(work, ...args));
    await expect.poll(look, { message: `${work} ${args}`, intervals: [30], timeout: 60_000 }).toBeTruthy();
    return found;
  }

  /** Presses the middle of an element with the pointer, so whatever lies over it would get the press. */
  async tap(selector) {
    const point = await this.until(restingPoint, selector);
    const actions = [{ type: "pointerMove", ...point, duration: 0 }, { type: "pointerDown", button: 0 }, { type: "pointerUp", button: 0 }];
    await this.post("actions", { actions: [{ type: "pointer", id: "pointer", actions }] });
  }

  /** WebDriver's own click, which also works in a frame. */
  async click(selector) {
    await this.until(restingPoint, selector);
    const element = await this.post("element", { using: "css selector", value: selector });
    await this.post(`element/${Object.values(element)[0]}/click`);
  }

  /** From now on the page is the frame of the page's `<paizhuo-table>`. */
  async enterTable() {
    await this.post("frame", { id: null });
    await this.post("frame", { id: await this.until(() => document.querySelector("paizhuo-table")?.shadowRoot?.querySelector("iframe")) });
  }

  async screenshot() {
    return Buffer.from(await command("GET", `${this.session}/screenshot`), "base64");
  }
}

export const test = base.extend({
  webkit: async ({ server }, use, testInfo) => {
    const [port, home] = [await freePort(), mkdtempSync(join(tmpdir(), "paizhuo-webkit-"))];
    const [driver, root] = [startDriver(port, home), `http://127.0.0.1:${port}`];
    await once(driver, "spawn");
    const ended = once(driver, "exit");
    let log = "";
    for (const stream of [driver.stdout, driver.stderr]) stream.on("data", (text) => (log += text));
    try {
      await expect(() => command("GET", `${root}/status`).catch(() => Promise.reject(new Error(`no WebDriver: ${log}`)))).toPass({ intervals: [50], timeout: 30_000 });
      const { sessionId } = await command("POST", `${root}/session`, { capabilities: { alwaysMatch: { acceptInsecureCerts: true } } }).catch((error) => {
        testInfo.skip(ON_MAC && /remote automation/i.test(error.message), "Safari takes part once you have run: safaridriver --enable");
        throw error;
      });
      const webkit = new WebKit(`${root}/session/${sessionId}`);
      await webkit.post("window/rect", { width: 500, height: 800 });
      await webkit.goto(`${server.url}/healthz`);
      await use(webkit);
      if (testInfo.status !== testInfo.expectedStatus) await testInfo.attach("screen", { body: await webkit.screenshot(), contentType: "image/png" });
      await command("DELETE", webkit.session);
    } finally {
      if (driver.exitCode === null) process.kill(-driver.pid);
      await ended;
      rmSync(home, { recursive: true, force: true, maxRetries: 5 });
    }
  },
});
