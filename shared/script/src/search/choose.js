// The bots of a logic file that has none of its own.
//
// An open game of two sides with no chance gets alpha-beta. Any other gets Monte Carlo tree search, from guessed states if
// parts are hidden. Around both, a win in one move is always taken, and a loss in one is avoided.

import { Dice, LEVELS, copy, shortlist } from "./playing.js";
import { firstSafe, winAtOnce } from "./one-ahead.js";
import { alphaBeta } from "./alpha-beta.js";
import { monteCarlo } from "./monte-carlo.js";

/** @import { Random, Game, Question, Search } from "./playing.js" */

/**
 * Returns the index of the action to take.
 * @param {Game} game
 * @param {Question} question
 * @param {Random} random
 * @param {() => number} spent The share of the budget that is used, where 1 is all that `hard` may have.
 */
export function choose(game, { view, seat, seats, teams, actions, level, state }, random, spent) {
  const dice = new Dice(random.int(2 ** 30));
  const sides = Array.from({ length: seats }, (_, other) => teams.find((team) => team.includes(other))?.[0] ?? other);
  const guess = () => state ?? game.guessState?.(copy(view), seat, dice.random);
  /** @type {Search} */
  const search = { game, me: seat, seats, sides, actions, state, guess, level: LEVELS[level], dice, spent };

  const all = dice.random.shuffle(actions.map((_, index) => index));
  const win = winAtOnce(search, all);
  if (win !== undefined) return win;

  let ranked = shortlist(search) ?? all;
  let settled = ranked.length === 1;
  if (!settled && state !== null && !game.claimWindow && new Set(sides).size === 2) {
    ({ ranked, settled } = alphaBeta(search, ranked));
  }
  if (!settled) ranked = monteCarlo(search, ranked);
  return search.level.careful ? firstSafe(search, [...new Set([...ranked, ...all])]) : ranked[0];
}
