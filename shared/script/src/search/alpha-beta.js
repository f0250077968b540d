// Alpha-beta. Values are for the bot's side, in units of what an ordinary move changes.

import { Dice, actionOf, after, anyOf, copy, keyOf, lead, movesOf, squash, startOf, turnIn, verdict, worthwhile } from "./playing.js";

/** @import { Choice, State, Search, Position } from "./playing.js" */

/** An evaluation is held below this, and the end of a round is worth more. */
const DECIDED = 1e9;
const WIN = 1e10;
/** What a win loses by each ply of delay. It outweighs the margin of the scores, and any noise. */
const DELAY = 1000;
/** A move that gains this much is part of an exchange, which is played out before a state is judged. */
const LOUD = 3;
const SLIVER = 1e-3;
/** Forced moves cost no depth until this ply. */
const LONGEST_LINE = 40;
/** Bounds the heap that is kept from one depth to the next. */
const MOST_MOVES_KEPT = 40_000;
/** Thrown to leave a search whose time is up, or that has met chance. */
const STOP = Symbol("stop");

/**
 * The value of an unfinished state, scaled by the changes that it sees on a few moves.
 * @type {(search: Search, indices: number[]) => (state: State) => number}
 */
function judgeOf(search, indices) {
  const { game, me, sides, actions, dice } = search;
  const { evaluate } = game;
  if (!evaluate) return () => 0;
  const rival = sides.findIndex((side) => side !== sides[me]);
  /** @type {number[]} */
  const changes = [];
  let zeroSum = true;
  const sample = (/** @type {Position} */ { state }) => {
    const [ours, theirs] = [evaluate(state, me), evaluate(state, rival)];
    zeroSum &&= ours === -theirs;
    return (ours - theirs) / 2;
  };
  const start = startOf(search);
  const now = sample(start);
  const luck = new Dice(dice.seed);
  // Each sample is a first move, or a reply to one when the first moves are too few to go by.
  for (let nth = 0; nth < 7 && search.spent() < search.level.budget / 2; nth++) {
    let [before, position] = [now, after(search, start, me, actions[indices[luck.random.int(indices.length)]])];
    const turn = nth >= indices.length / 2 && !position.end && turnIn(search, position);
    if (turn) [before, position] = [sample(position), after(search, position, turn.seat, anyOf(turn.choices, false, luck))];
    const change = position.end ? 0 : Math.abs(sample(position) - before);
    if (change > 0 && change < Infinity) changes.push(change);
  }
  const unit = changes.sort((a, b) => a - b)[(changes.length - 1) >> 1] ?? (Math.abs(now) / 10 || 1);
  return (state) => {
    const value = (zeroSum ? evaluate(state, me) : (evaluate(state, me) - evaluate(state, rival)) / 2) / unit;
    return value > DECIDED ? DECIDED : value < -DECIDED ? -DECIDED : value || 0;
  };
}

/**
 * Ranks actions by iterative deepening. Without `evaluate` it only weeds out those that are provably worse, and leaves the rest
 * unsettled, as it does all of them on meeting chance.
 * @type {(search: Search, indices: number[]) => { ranked: number[], settled: boolean }}
 */
export function alphaBeta(search, indices) {
  /** @typedef {{ moves?: Choice[], next?: Memo[] }} Memo A node's moves, the best so far first, and the nodes that they lead to. */
  const { game, me, seats, sides, actions, level, dice, spent } = search;
  const { legal, apply, outcome } = game;
  const { random } = dice;
  const [judged, ordered] = [Boolean(game.evaluate), Boolean(game.promising)];
  const deadline = judged ? level.budget : level.budget / 3;
  const signs = sides.map((side) => (side === sides[me] ? 1 : -1));
  /** @type {{ index: number, bonus: number, value: number, memo: Memo }[]} */
  const roots = indices.map((index) => ({ index, bonus: judged ? dice.fraction() * level.noise : 0, value: 0, memo: {} }));
  const draws = dice.draws;
  const judge = judgeOf(search, indices);
  /** By ply, the key of the last move that was a refutation. */
  const killers = /** @type {string[]} */ ([]);
  let kept = 0;
  /** @type {boolean} Whether the last depth left any line unfinished. */
  let cutShort;

  /** @type {(state: State, seat: number, move: Choice) => State} */
  function play(state, seat, move) {
    if (dice.draws !== draws || spent() >= deadline) throw STOP;
    return apply(copy(state), seat, actionOf(move), random);
  }

  /** @type {(end: Paizhuo.Outcome, ply: number) => number} */
  function final(end, ply) {
    const won = verdict(search, end, me);
    return won && won * (WIN - ply * DELAY) + squash(lead(search, end.scores, me), 10) * (DELAY / 2);
  }

  /**
   * Of two seats, it asks only the one that has just moved, which saves listing the other's moves.
   * @type {(state: State, last: number) => number}
   */
  function moverIn(state, last) {
    if (seats === 2) return legal(state, last).length > 0 ? last : 1 - last;
    return turnIn(search, { state, last, end: null, claims: null })?.seat ?? last;
  }

  /**
   * The value of a state at the horizon: the mover may keep `standing`, or go on with an exchange.
   * @type {(state: State, last: number, standing: number, left: number, ply: number, low: number, high: number) => number}
   */
  function exchange(state, last, standing, left, ply, low, high) {
    if (left === 0) return standing;
    const seat = moverIn(state, last);
    const sign = signs[seat];
    if (sign > 0 ? standing >= high : standing <= low) return standing;
    const moves = movesOf(worthwhile(game, state, seat));
    const forced = moves.length === 1;
    let best = forced ? -sign * Infinity : standing;
    for (let index = 0; index < moves.length; index++) {
      if (sign > 0) low = best > low ? best : low;
      else high = best < high ? best : high;
      if (low >= high) break;
      const next = play(state, seat, moves[index]);
      const end = outcome(next);
      let value = end ? final(end, ply + 1) : judge(next);
      if (!end && !forced && sign * (value - standing) < LOUD) {
        if (ordered) break;
        continue;
      }
      if (!end) value = exchange(next, seat, value, left - 1, ply + 1, low, high);
      if (sign * value > sign * best) best = value;
    }
    return best;
  }

  /**
   * The value of a move, exact if it lies between `low` and `high` and otherwise a bound.
   * @type {(from: State, last: number, move: Choice, depth: number, ply: number, low: number, high: number, memo: Memo) => number}
   */
  function valueOf(from, last, move, depth, ply, low, high, memo) {
    const state = play(from, last, move);
    const end = outcome(state);
    if (end) return final(end, ply);
    if (depth <= 0) {
      cutShort = true;
      const standing = judge(state);
      // With no order to go by, finding the loud moves costs a whole ply, so it is done only in answer to one.
      const quiet = !judged || (!ordered && Math.abs(standing - judge(from)) < LOUD);
      return quiet ? standing : exchange(state, last, standing, level.exchanges, ply, low, high);
    }

    const seat = moverIn(state, last);
    const sign = signs[seat];
    const moves = memo.moves ?? listed(state, seat, ply);
    const next = memo.next ?? [];
    if (moves.length === 0) return 0;
    if (!memo.moves && kept < MOST_MOVES_KEPT) {
      kept += moves.length;
      memo.moves = moves;
      memo.next = next;
    }
    const deeper = moves.length === 1 && ply < LONGEST_LINE ? depth : depth - 1;
    let best = -sign * Infinity;
    let bestAt = 0;
    for (let index = 0; index < moves.length && low < high; index++) {
      const child = (next[index] ??= {});
      // A late move is first given a shallower look, to see whether it can beat the best at all.
      const late = judged && ordered && index >= 3 && deeper >= 2;
      const bar = sign > 0 ? low : high;
      let value = late ? valueOf(state, seat, moves[index], deeper - 1, ply + 1, sign > 0 ? bar : bar - SLIVER, sign > 0 ? bar + SLIVER : bar, child) : 0;
      if (!late || sign * value > sign * bar) value = valueOf(state, seat, moves[index], deeper, ply + 1, low, high, child);
      if (sign * value <= sign * best) continue;
      best = value;
      if (sign * value <= sign * bar) continue;
      bestAt = index;
      if (sign > 0) low = value;
      else high = value;
    }
    if (!ordered && low >= high) killers[ply] = keyOf(moves[bestAt]);
    if (bestAt > 0) {
      moves.unshift(...moves.splice(bestAt, 1));
      next.unshift(...next.splice(bestAt, 1));
    }
    return best;
  }

  /**
   * A list of the moves that may be reordered. Where they come in no order, the last refutation at this ply goes first.
   * @type {(state: State, seat: number, ply: number) => Choice[]}
   */
  function listed(state, seat, ply) {
    const moves = movesOf(worthwhile(game, state, seat)).slice();
    const killer = killers[ply] ? moves.findIndex((move) => keyOf(move) === killers[ply]) : -1;
    if (killer > 0) moves.unshift(...moves.splice(killer, 1));
    return moves;
  }

  let solved = false;
  try {
    for (let depth = 1; depth <= (judged || !level.careful ? level.depth : LONGEST_LINE) && !solved; depth++) {
      cutShort = false;
      let best = -Infinity;
      for (const [place, root] of roots.slice().entries()) {
        const look = (/** @type {number} */ plies, /** @type {number} */ low, /** @type {number} */ high) =>
          valueOf(search.state, me, actions[root.index], plies, 1, low - root.bonus, high - root.bonus, root.memo) + root.bonus;
        if (judged) {
          const glance = place >= 4 && depth >= 3 ? look(depth - 2, best, best + SLIVER) : Infinity;
          root.value = glance > best ? look(depth - 1, best, Infinity) : glance;
        } else if (root.value > -DECIDED) {
          root.value = look(depth - 1, -1, Infinity);
        }
        if (root.value <= best) continue;
        best = root.value;
        roots.unshift(...roots.splice(place, 1));
      }
      roots.sort((a, b) => b.value - a.value);
      solved = !cutShort || best > 2 * DECIDED || roots[1].value < -2 * DECIDED;
      // The next depth would not get far enough to change the choice.
      if (spent() > 0.6 * deadline) break;
    }
  } catch (error) {
    if (error !== STOP) throw error;
  }
  if (dice.draws !== draws) return { ranked: indices, settled: false };
  if (judged || solved) return { ranked: roots.map((root) => root.index), settled: true };
  const alive = new Set(roots.filter((root) => root.value > -DECIDED).map((root) => root.index));
  const won = roots[0].value > DECIDED;
  if (won || alive.size === 0) return { ranked: roots.map((root) => root.index), settled: true };
  return { ranked: indices.filter((index) => alive.has(index)), settled: false };
}
