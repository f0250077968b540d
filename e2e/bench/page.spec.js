// Measures the page: what it downloads, how soon it deals, and how long it takes to draw. It asserts no time.
import { nextTurn, playMove } from "../support/play.js";
import { button, finishRound } from "../support/screens.js";
import { PLAIN, sitWithBots } from "../support/seat.js";
import { expect, test } from "../support/server.js";

const VISITS = 5;
const MOVES = 12;
const PHONE = { deviceScaleFactor: 3, serviceWorkers: "block" };

const report = (figures) => console.log(JSON.stringify(figures));
const percentile = (values, part) => Number(values.toSorted((a, b) => a - b)[Math.floor(values.length * part)].toFixed(1));

async function throttle(page, { latency, bitsASecond, cpu }) {
  const tools = await page.context().newCDPSession(page);
  await tools.send("Network.enable");
  await tools.send("Network.emulateNetworkConditions", { offline: false, latency, downloadThroughput: bitsASecond / 8, uploadThroughput: bitsASecond / 8 });
  await tools.send("Emulation.setCPUThrottlingRate", { rate: cpu });
  return tools;
}

/** Taps Play as soon as it is there, and notes when a hand is. */
function visitor() {
  new MutationObserver(() => {
    const play = document.querySelector('[data-play="four-color"]');
    if (play && !window.tapped) {
      window.tapped = performance.now();
      play.click();
    }
    if (document.querySelector(".stage-twin")) window.dealt ??= performance.now();
  }).observe(document, { childList: true, subtree: true });
}

test("a first visit", async ({ newPlayer }) => {
  const visits = [];
  for (let visit = 0; visit < VISITS; visit++) {
    const page = await newPlayer(PHONE);
    const tools = await throttle(page, { latency: 100, bitsASecond: 10e6, cpu: 4 });
    let bytes = 0;
    tools.on("Network.loadingFinished", ({ encodedDataLength }) => (bytes += encodedDataLength));
    await page.addInitScript(visitor);
    await page.goto("./", { waitUntil: "commit" });
    await page.waitForFunction(() => window.dealt, null, { polling: 250 });
    const times = await page.evaluate(() => ({
      painted_ms: performance.getEntriesByName("first-contentful-paint")[0].startTime,
      wasm_arrived_ms: performance.getEntriesByType("resource").find(({ name }) => name.endsWith(".wasm")).responseEnd,
      front_page_ms: window.tapped,
      dealt_ms: window.dealt,
    }));
    visits.push({ kilobytes: bytes / 1000, ...times });
    await page.close();
  }
  report(Object.fromEntries(Object.keys(visits[0]).map((key) => [key, percentile(visits.map((visit) => visit[key]), 0.5)])));
});

/** Times each animation frame that draws, and counts the frames from each move to the next drawing. */
function stopwatch() {
  const frames = (window.frames_ms = []);
  const delays = (window.frames_to_draw = []);
  const request = window.requestAnimationFrame.bind(window);
  const clear = CanvasRenderingContext2D.prototype.clearRect;
  let drawings = 0;
  CanvasRenderingContext2D.prototype.clearRect = function (...area) {
    drawings += 1;
    clear.apply(this, area);
  };
  window.requestAnimationFrame = (draw) =>
    request((time) => {
      const [before, began] = [drawings, performance.now()];
      draw(time);
      if (drawings > before) frames.push(performance.now() - began);
    });
  document.addEventListener("click", ({ target }) => {
    if (!target.closest('[data-move="act"]')) return;
    const before = drawings;
    const look = (count) => request(() => setTimeout(() => (drawings > before ? delays.push(count) : look(count + 1))));
    look(1);
  }, true);
}

test("drawing", async ({ newPlayer, server }) => {
  test.setTimeout(1_200_000);
  const { items } = await server.api("GET", "/api/collections/rules/records");
  for (const { id } of new Map(items.toReversed().map((rule) => [rule.game, rule])).values()) {
    const page = await newPlayer(PHONE);
    await page.addInitScript(stopwatch);
    await throttle(page, { latency: 300, bitsASecond: 10e6, cpu: 1 });
    await sitWithBots(page, server, id);
    for (let move = 0; move < MOVES; move++) await playMove(page);
    await nextTurn(page);
    const [frames, delays] = await page.evaluate(() => [window.frames_ms, window.frames_to_draw]);
    expect(delays.length).toBeGreaterThan(0);
    report({ rule: id, frames: frames.length, p50_ms: percentile(frames, 0.5), p95_ms: percentile(frames, 0.95), most_frames_from_tap_to_move: Math.max(...delays) });
    await page.close();
  }
});

/** Adds up the time from each question to a worker to its answer. */
function workerClock() {
  const post = Worker.prototype.postMessage;
  window.worker_ms = 0;
  Worker.prototype.postMessage = function (ask) {
    const began = performance.now();
    this.addEventListener("message", ({ timeStamp }) => (window.worker_ms += timeStamp - began), { once: true });
    post.call(this, ask);
  };
}

// Chromium does not throttle a worker, so its time is counted four times.
test("a review", async ({ newPlayer, server }) => {
  test.setTimeout(1_200_000);
  for (const rule of ["four-color", "doudizhu", "guandan", "sichuan-mahjong"]) {
    const times = [];
    for (let visit = 0; visit < VISITS; visit++) {
      const page = await newPlayer(PLAIN);
      await page.addInitScript(workerClock);
      const { round_id } = await (await sitWithBots(page, server, rule)).state();
      await finishRound(page);
      await page.goto(`replay/${round_id}`);
      await page.getByLabel("Seen by").selectOption("1");
      await expect(page.locator('[data-verdict="fair"]')).toBeVisible();
      await throttle(page, { latency: 0, bitsASecond: 10e6, cpu: 4 });
      const [began, before] = await page.evaluate(() => [performance.now(), window.worker_ms]);
      await button(page, "Review").click();
      const ready = await page.waitForFunction(() => document.querySelector(".review-report") && [performance.now(), window.worker_ms]);
      const [ended, after] = await ready.jsonValue();
      times.push(ended - began + 3 * (after - before));
      await page.close();
    }
    report({ rule, median_ms: percentile(times, 0.5), most_ms: Math.round(Math.max(...times)) });
  }
});
