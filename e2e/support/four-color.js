// Positions of Four Colour Cards, for arranging.
import { viewArranger } from "./arrange.js";

const split = (codes) => codes.split(" ").filter(Boolean);

export const offer = (card, source, flipped = false) => ({ card, source, flipped });

/** `melds` are such as `"run rR rH rC"`. */
export function player({ concealed = 20, kans = 0, melds = [], discards = "" } = {}) {
  const meld = ([kind, ...cards]) => ({ group: { kind, cards }, claimed: null });
  return { concealed, kans, melds: melds.map(split).map(meld), discards: split(discards).map((card) => offer(card, 0)) };
}

export async function arranger(page, server, proxy) {
  const show = await viewArranger(page, server, proxy, "four-color");
  return ({ hand, phase, players = [player(), player(), player(), player()] }) =>
    show({ dealer: 0, dealer_card: null, stock: 30, players, phase, hand: split(hand), answer: null });
}
