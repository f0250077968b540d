// One move ahead.

import { after, anyOf, lead, movesOf, startOf, turnIn, verdict } from "./playing.js";

/** @import { Search, Position } from "./playing.js" */

/** Where chance or a guess decides, what happens this many times running is taken as certain. */
const CERTAIN = 10;

/**
 * Whether a test holds whatever is guessed or thrown.
 * @type {(search: Search, test: (start: Position) => boolean, first: Position) => boolean}
 */
function always(search, test, first) {
  const draws = search.dice.draws;
  if (!test(first)) return false;
  if (search.state !== null && search.dice.draws === draws) return true;
  for (let tries = 1; tries < CERTAIN; tries++) if (search.spent() >= 1 || !test(startOf(search))) return false;
  return true;
}

/**
 * The best-scoring action that wins on the spot.
 * @type {(search: Search, indices: number[]) => number | undefined}
 */
export function winAtOnce(search, indices) {
  const { me, actions, spent } = search;
  const first = startOf(search);
  let [best, most] = [/** @type {number | undefined} */ (undefined), -Infinity];
  for (const index of indices) {
    if (spent() >= 1) break;
    let margin = 0;
    const wins = (/** @type {Position} */ start) => {
      let position = after(search, start, me, actions[index]);
      // A claim wins on the spot if it does so whatever the others answer.
      while (start.claims && position.claims && position.state === start.state) {
        const { seat, choices } = position.claims.waiting[0];
        position = after(search, position, seat, anyOf(choices, false, search.dice));
      }
      if (!position.end) return false;
      margin = lead(search, position.end.scores, me);
      return verdict(search, position.end, me) > 0;
    };
    if (always(search, wins, first) && margin > most) [best, most] = [index, margin];
  }
  return best;
}

/**
 * The first action that neither loses on the spot nor lets the next move win, or else the first of all.
 * @type {(search: Search, ranked: number[]) => number}
 */
export function firstSafe(search, ranked) {
  const { me, sides, actions, spent } = search;
  const deadline = Math.min(1, spent() + 0.5);
  const first = startOf(search);
  // What refuted one action mostly refutes the next, and is listed at about the same place.
  let refutation = 0;
  /** @type {(position: Position) => boolean} */
  const lost = (position) => {
    if (position.end) return verdict(search, position.end, me) < 0;
    // A rival who cannot see everything may have a winning reply and no way to know which it is.
    if (search.state === null || first.claims) return false;
    const turn = turnIn(search, position);
    if (!turn || sides[turn.seat] === sides[me]) return false;
    const replies = movesOf(turn.choices);
    const from = Math.max(0, refutation - 1);
    for (let step = 0; step < replies.length && spent() < deadline; step++) {
      const index = (from + step) % replies.length;
      const { end } = after(search, position, turn.seat, replies[index]);
      if (!end || verdict(search, end, me) >= 0) continue;
      refutation = index;
      return true;
    }
    return false;
  };
  for (const index of ranked) {
    const loses = always(search, (start) => lost(after(search, start, me, actions[index])), first);
    if (spent() >= deadline) break;
    if (!loses) return index;
  }
  return ranked[0];
}
