// Games on the device: with no network, across reloads, and with no storage.
import { MOVE, playMove, playRound } from "../support/play.js";
import { finishRound } from "../support/screens.js";
import { PLAIN, quickPlayer, untilMyTurn } from "../support/seat.js";
import { OFFLINE_ERRORS, expect, test } from "../support/server.js";

const keys = (page) => page.locator(".stage [data-key]").evaluateAll((twins) => twins.map((twin) => twin.dataset.key));

/** Ends the visit, the server and the network. In a new page, plays a round of a rule through a reload. */
async function playWithNoNetwork(visit, server, rule) {
  const context = visit.context();
  await (await context.newCDPSession(visit)).send("Network.clearBrowserCache");
  await visit.close();
  await server.stop();
  await context.setOffline(true);

  const page = await context.newPage();
  await page.goto("./");
  await page.locator(`[data-play="${rule}"]`).click();
  await untilMyTurn(page);
  await expect(page).toHaveURL(`${server.url}/local/${rule}`);
  await playMove(page);
  await untilMyTurn(page);
  const before = await keys(page);
  await page.reload();
  await untilMyTurn(page);
  expect(await keys(page)).toEqual(before);
  await playRound(page);
  await expect(page.locator('[data-verdict="fair"]')).toBeVisible();
  return page;
}

test.describe(() => {
  test.use({ serve: { flags: ["--base-path", "/games"] }, expectedErrors: OFFLINE_ERRORS });

  test("after one visit the page starts with no network, and a round survives a reload", async ({ newPlayer, server }) => {
    const visit = await quickPlayer(newPlayer, { reducedMotion: "reduce" });
    const context = visit.context();
    await visit.goto("./");
    await visit.waitForFunction(() => navigator.serviceWorker.controller);
    expect(visit.workers(), "the Web Worker is loaded only on demand").toEqual([]);
    const devtools = await context.newCDPSession(visit);
    const manifest = await devtools.send("Page.getAppManifest");
    expect(manifest.errors).toEqual([]);
    expect(manifest.manifest.startUrl).toBe(`${server.url}/`);

    const page = await playWithNoNetwork(visit, server, "four-color");
    await page.getByRole("link", { name: "Watch the replay" }).click();
    await expect(page.locator('.replay [data-verdict="fair"]')).toBeVisible();

    for (const path of ["api/site", "admin", "embed/four-color"]) {
      const other = await context.newPage();
      await expect(other.goto(path), `${path} is never answered from the cache`).rejects.toThrow(/ERR_/);
    }
  });
});

test.describe(() => {
  test.use({ expectedErrors: OFFLINE_ERRORS });

  test("a logic file's engine is loaded only when it is needed, and then plays and verifies with no network", async ({ newPlayer, server }) => {
    const visit = await quickPlayer(newPlayer, { reducedMotion: "reduce" });
    const keptEngine = () => visit.evaluate(async () => {
      const lists = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
      return lists.flat().filter((request) => request.url.includes("/assets/scripts")).length;
    });
    await visit.goto("./");
    await visit.waitForFunction(() => navigator.serviceWorker.controller);
    expect(await keptEngine()).toBe(0);
    await visit.goto("local/script-gomoku");
    await untilMyTurn(visit);
    await expect.poll(keptEngine).toBe(2);
    await visit.evaluate(() => localStorage.removeItem("paizhuo.local_table.script-gomoku"));
    await playWithNoNetwork(visit, server, "script-gomoku");
  });
});

const refusals = {
  forbidden: () => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Access is denied", "SecurityError");
      },
    });
  },
  full: () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("The quota has been exceeded", "QuotaExceededError");
    };
  },
};

for (const [state, refuse] of Object.entries(refusals)) {
  test(`with storage ${state}, play goes on and says so`, async ({ newPlayer }) => {
    const page = await quickPlayer(newPlayer, PLAIN);
    await page.addInitScript(refuse);
    await page.goto("local/four-color");
    await expect(page.locator(".banner")).toContainText("This browser cannot save");
    await playMove(page);
    await finishRound(page);
    await expect(page.locator('[data-verdict="fair"]')).toBeVisible();

    await page.getByRole("link", { name: "Front page" }).click();
    await page.locator('[data-play="four-color"]').click();
    await expect(page).toHaveURL(/\/t\//);
    await expect(page.locator(".stage [data-key]").first()).toBeAttached();
  });
}

test("a second window takes a local game over, and a damaged save starts a new one", async ({ newPlayer }) => {
  const first = await quickPlayer(newPlayer, PLAIN);
  await first.goto("local/four-color");
  await untilMyTurn(first);
  const second = await first.context().newPage();
  await second.goto(first.url());
  await playMove(second);
  await untilMyTurn(second);
  await first.getByRole("button", { name: "Play here" }).click();
  await expect.poll(() => keys(first)).toEqual(await keys(second));
  await second.close();

  await first.evaluate(() => localStorage.setItem("paizhuo.local_table.four-color", '{"standing":7}'));
  await first.reload();
  await expect(first.locator(".toast")).toContainText("The saved game could not be read");
  await untilMyTurn(first);
  await expect(first.locator(MOVE).first()).toBeAttached();
});
