// Puts a browser at a quick table of bots, for tests that are about what happens from there on.
import { expect } from "@playwright/test";
import { OVER, nextTurn } from "./play.js";
import { STILL, button } from "./screens.js";

/** For a context that has no use for animations or for the offline copy of the page. */
export const PLAIN = { ...STILL, serviceWorkers: "block" };

/** Takes the bots' pauses out of every local table, as a round at the usual pace lasts minutes. */
function hurryBots() {
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (ask) {
    post.call(this, ask.replace('"pace":"normal"', '"pace":"instant"'));
  };
}

export async function quickPlayer(newPlayer, options) {
  const page = await newPlayer(options);
  await page.context().addInitScript(hurryBots);
  return page;
}

/** From its next load on, `page`'s browser is this guest. */
export function become(page, { token, user }) {
  return page.addInitScript((value) => location.host && (localStorage["paizhuo.identity"] ??= value), JSON.stringify({ token, user }));
}

/**
 * Puts new guests in the waiting room of a private table of Four Colour Cards whose bots do not pause,
 * and returns its link. `pages` are by nickname, and the first is the host's.
 */
export async function seatFriends(server, pages, settings) {
  let id;
  for (const [nickname, page] of Object.entries(pages)) {
    const guest = await server.guest(nickname);
    const table = { rule_id: "four-color", pace: "instant", is_private: true, rounds: 0, turn_seconds: 0, ...settings };
    ({ id } = await (id ? guest.post(`/api/tables/${id}/join`) : guest.post("/api/collections/tables/records", table)));
    await become(page, guest);
  }
  const arrive = async (page) => {
    await page.goto(`t/${id}`);
    await expect(button(page, "I am ready")).toBeVisible();
    return page.url();
  };
  return (await Promise.all(Object.values(pages).map(arrive)))[0];
}

/** Makes `page`'s browser a new guest, seats them and deals. */
export async function sitWithBots(page, server, rule = "four-color") {
  const guest = await server.guest("Mei");
  const settings = { rule_id: rule, pace: "instant", rounds: 0, absence: "wait" };
  const { id } = await guest.post("/api/collections/tables/records", settings);
  await guest.post(`/api/tables/${id}/bots`, { level: "easy" });
  await become(page, guest);
  await page.goto(`t/${id}`);
  await page.getByRole("button", { name: "I am ready" }).click();
  await expect(page.locator(".stage")).toBeVisible();
  return {
    id,
    guest,
    state: () => guest.get(`/api/game/state/${id}`),
    /** Those of the finished rounds, each with its `id`, oldest first. */
    async records() {
      const { items } = await guest.get(`/api/tables/${id}/rounds`);
      const finished = items.filter((round) => round.finished).sort((a, b) => a.round_number - b.round_number);
      return Promise.all(finished.map(async (round) => ({ id: round.id, ...(await guest.get(`/api/rounds/${round.id}/record`)) })));
    },
  };
}

/** Waits for the player's next decision, dealing again if a round ends before it. */
export async function untilMyTurn(page) {
  while (!(await nextTurn(page))) {
    const over = await page.locator(".result").elementHandle();
    await page.getByRole("button", { name: "Next round" }).click();
    await over.waitForElementState("hidden");
  }
  await expect(page.locator(OVER)).toHaveCount(0);
}
