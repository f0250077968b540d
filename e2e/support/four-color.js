// Shows a page a position of Four Colour Cards that no deal can be relied on to give.
import { expect } from "@playwright/test";
import { sitWithBots } from "./seat.js";

const split = (codes) => codes.split(" ").filter(Boolean);

export const offer = (card, source, flipped = false) => ({ card, source, flipped });

/** `melds` are such as `"run rR rH rC"`. */
export function player({ concealed = 20, kans = 0, melds = [], discards = "" } = {}) {
  const meld = ([kind, ...cards]) => ({ group: { kind, cards }, claimed: null });
  return { concealed, kans, melds: melds.map(split).map(meld), discards: split(discards).map((card) => offer(card, 0)) };
}

/**
 * Seats the page, and returns a function that puts a position before it, as seat 0.
 * The page's actions stop at the proxy, so they stay pending.
 */
export async function arranger(page, server, proxy) {
  await sitWithBots(page, server, proxy.url);
  proxy.rewrite.toServer = (message) => message.type !== "action" && message;
  return async ({ hand, phase, players = [player(), player(), player(), player()] }) => {
    const view = { dealer: 0, dealer_card: null, stock: 30, players, phase, hand: split(hand), answer: null };
    proxy.rewrite.toPage = (message) =>
      message.type === "state" ? { ...message, view, outcome: null } : message.type !== "update" && message;
    await page.goto("about:blank");
    proxy.seen.toServer = [];
    await page.goBack();
    await expect(page.locator(".stage-twin")).toHaveCount(view.hand.length);
  };
}
