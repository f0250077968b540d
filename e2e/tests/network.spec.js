// The page on a bad network, beside a second window, and across a new release.
import { MOVE, click, playMove, playRound } from "../support/play.js";
import { test } from "../support/proxy.js";
import { PLAIN, sitWithBots, untilMyTurn } from "../support/seat.js";
import { expect } from "../support/server.js";

const PENDING = ".stage[data-pending]";
const CARD = `${MOVE}[data-move="select"]`;

/** Plays on until a discard is due, and selects a card for it. */
async function selectDiscard(page, table) {
  for (;;) {
    await untilMyTurn(page);
    const { legal } = await table.state();
    if (legal.every((action) => action.action_type === "play_cards")) break;
    await playMove(page);
  }
  const key = await page.locator(CARD).last().getAttribute("data-key");
  await click(page, key);
  return page.locator(`.stage [data-key="${key}"]`);
}

const confirmDiscard = (page) => click(page, "play_cards");
const cardsInHand = (page) => page.locator('.stage [data-key*="-"]');

test("a discard is drawn before its ack, and a refused one is rolled back", async ({ newPlayer, server, network }) => {
  const page = await newPlayer(PLAIN);
  const table = await sitWithBots(page, server);
  const card = await selectDiscard(page, table);
  const before = await table.state();
  const held = await cardsInHand(page).count();
  const picture = () => page.locator(".stage canvas").evaluate((canvas) => canvas.toDataURL());
  const selected = await picture();

  // The server itself refuses this one, for answering a step long gone.
  network.rewrite.toServer = (message) => (message.type === "action" ? { ...message, step: 0 } : message);
  let release = network.hold();
  await confirmDiscard(page);
  await expect(page.locator(PENDING)).toBeVisible();
  await expect(card).toHaveCount(0);
  await expect.poll(picture).not.toBe(selected);
  release();
  await expect(page.locator(".toast")).toHaveText("Too late: the game had moved on.");
  await expect(page.locator(PENDING)).toHaveCount(0);
  await expect(cardsInHand(page)).toHaveCount(held);
  expect(await table.state()).toEqual(before);

  network.rewrite.toServer = (message) => message;
  await selectDiscard(page, table);
  release = network.hold();
  await confirmDiscard(page);
  await expect.poll(async () => (await table.state()).step).toBeGreaterThan(before.step);
  await expect(page.locator(PENDING)).toBeVisible();
  await expect(card).toHaveCount(0);
  release();
  await untilMyTurn(page);
  await expect(page.locator(PENDING)).toHaveCount(0);
});

test.describe(() => {
  test.use({ expectedErrors: /WebSocket|502|ERR_/ });

  test("a round finishes through drops, stalls, delays and restarts, with every action applied once", async ({ newPlayer, server, network }) => {
    const page = await newPlayer(PLAIN);
    const table = await sitWithBots(page, server);
    const sent = () => network.sent("action").length;
    const banner = page.locator(".banner");
    /** Makes a move, and waits until it has reached the proxy. */
    const move = async () => {
      const earlier = sent();
      await playMove(page);
      await expect.poll(sent).toBeGreaterThan(earlier);
    };
    const faults = {
      async "the move is lost"() {
        network.stall();
        await move();
        network.drop();
      },
      async "the answer is lost, and the socket stays open"() {
        const sockets = network.sent("hello").length;
        network.stall(["toPage"]);
        await move();
        await expect.poll(() => network.sent("hello").length).toBeGreaterThan(sockets);
      },
      async "the server cannot store the move at first"() {
        network.rewrite.toServer = (message) => {
          if (message.type !== "action") return message;
          network.rewrite.toServer = (next) => next;
          const refusal = { type: "error", action_id: message.action_id, code: "unavailable", message: "try again" };
          for (const { near } of network.links) near.send(JSON.stringify(refusal));
          return null;
        };
        await move();
      },
      async "the server is killed, and the move is made while it is down"() {
        await server.stop("SIGKILL");
        await expect(banner).toContainText("Reconnecting");
        await playMove(page);
        await expect(page.locator(PENDING)).toBeVisible();
        await server.start();
      },
      async "the server is restarted as the move is made"() {
        await move();
        await server.stop("SIGTERM");
        await server.start();
      },
    };
    network.delay = 60;
    for (const [name, fault] of Object.entries(faults)) {
      await test.step(name, async () => {
        await untilMyTurn(page);
        await expect(banner).toHaveCount(0);
        await fault();
      });
    }
    network.delay = 0;
    // The state that a new socket brings would clear a card that had been selected before it.
    await expect(page.locator(PENDING)).toHaveCount(0);
    await expect(banner).toHaveCount(0);
    await playRound(page);
    await expect(page.locator('[data-verdict="fair"]')).toBeVisible();

    const ids = network.sent("action").map((action) => action.action_id);
    const applied = (await table.records()).flatMap((record) => record.actions).filter((action) => action.seat === 0);
    expect(applied.map((action) => action.action_id)).toEqual([...new Set(ids)]);
    expect(ids.length - applied.length, "actions that were sent again").toBeGreaterThanOrEqual(3);
  });

  test("the banner follows the network, and a dead socket is replaced when it returns", async ({ newPlayer, server, network }) => {
    const page = await newPlayer(PLAIN);
    await page.clock.install();
    await sitWithBots(page, server);
    await untilMyTurn(page);
    network.stall();
    await page.context().setOffline(true);
    await expect(page.locator(".banner")).toContainText("You are offline");
    // With the page's timers stopped, only the network's return can make it connect.
    await page.clock.pauseAt(Date.now() + 60_000);
    await page.context().setOffline(false);
    await expect(page.locator(".banner")).toHaveCount(0);
    expect(network.sent("subscribe")).toHaveLength(2);
  });
});

test("a second window takes the seat, and the first gets it back only by asking", async ({ newPlayer, server, network }) => {
  const first = await newPlayer(PLAIN);
  await sitWithBots(first, server);
  await untilMyTurn(first);
  const second = await first.context().newPage();
  await second.goto(first.url());
  await expect(first.locator(".banner")).toContainText("open in another window");

  await first.evaluate(() => {
    dispatchEvent(new Event("online"));
    document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
  });
  await playMove(second);
  await untilMyTurn(second);
  expect(network.sent("subscribe")).toHaveLength(2);

  await first.getByRole("button", { name: "Play here" }).click();
  await expect(second.locator(".banner")).toContainText("open in another window");
  await expect(first.locator(".banner")).toHaveCount(0);
  expect(await playMove(first)).toBe(true);
});

test("a protocol mismatch asks for a reload, which goes past the service worker and back to the seat", async ({ newPlayer, server, network }) => {
  const page = await newPlayer({ reducedMotion: "reduce" });
  await sitWithBots(page, server);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await untilMyTurn(page);
  network.rewrite.toServer = (message) => (message.type === "hello" ? { ...message, protocol: 0 } : message);
  network.drop();
  await expect(page.locator(".banner")).toContainText("There is a new version");

  network.rewrite.toServer = (message) => message;
  const loaded = page.waitForResponse((response) => response.request().isNavigationRequest());
  await page.getByRole("button", { name: "Reload" }).click();
  expect((await loaded).fromServiceWorker()).toBe(false);
  await page.waitForLoadState();
  expect(await playMove(page)).toBe(true);
});

test("a page of another build shows the server's views, and reloads once the round is over", async ({ newPlayer, server, network }) => {
  const page = await newPlayer(PLAIN);
  const table = await sitWithBots(page, server);
  await untilMyTurn(page);
  network.rewrite.toPage = (message) => {
    if (message.type === "welcome") return { ...message, build: "newer" };
    return message.type === "update" ? { ...message, events: [{ from_a_later_release: {} }] } : message;
  };
  network.drop();
  await expect.poll(() => network.sent("subscribe").at(-1).views).toBe(true);
  await expect(page.locator(".banner")).toHaveCount(0);

  const reloaded = page.waitForEvent("load", { timeout: 0 }).then(() => table.state());
  await playRound(page);
  expect((await reloaded).outcome).not.toBeNull();
  await expect(page.locator('[data-verdict="fair"]')).toBeVisible();
});

test.describe(() => {
  test.use({ expectedErrors: /401/ });

  test("a guest whose token has expired goes on as a new one of the same name", async ({ newPlayer, server }) => {
    const page = await newPlayer(PLAIN);
    const { guest } = await sitWithBots(page, server);
    await guest.post("/api/users/logout");
    await page.goto("./");
    await page.locator('[data-play="four-color"]').click();
    await expect(page.locator(".stage")).toBeVisible();
    const { user } = await page.evaluate(() => JSON.parse(localStorage.getItem("paizhuo.identity")));
    expect(user.nickname).toBe(guest.user.nickname);
    expect(user.id).not.toBe(guest.user.id);
  });
});
