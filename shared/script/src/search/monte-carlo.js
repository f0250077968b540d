// Monte Carlo tree search. Rewards are by seat, from 0 to 1.

import { Dice, after, anyOf, keyOf, lead, movesOf, squash, startOf, turnIn, verdict, worthwhile } from "./playing.js";

/** @import { Action, Choice, Search, Position } from "./playing.js" */

/** A play-out that has not ended by then counts as a draw. */
const LONGEST_PLAYOUT = 300;
const EXPLORATION = 0.6;
/** The share of a finished round's reward that goes by the scores, and not by who won. */
const SCORE_SHARE = 0.25;

/** The usual size of the numbers that it is shown, which brings them to a common scale. */
class Scale {
  size = 0;
  total = 0;
  count = 0;

  /** @param {number} value */
  squash(value) {
    if (value !== 0 && Number.isFinite(value)) {
      this.total += Math.log(Math.abs(value));
      this.count++;
      if (this.size === 0) this.update();
    }
    return squash(value || 0, this.size);
  }

  /** Takes effect between trials, so that each measures all actions alike. */
  update() {
    if (this.count > 0) this.size = 2 * Math.exp(this.total / this.count);
  }
}

/**
 * Ranks actions by sequential halving. In each trial every action that is still in the race meets the same guess and the same
 * luck, so that few trials tell them apart. Below each grows a tree of the moves that follow, shared by all guesses.
 * @type {(search: Search, indices: number[]) => number[]}
 */
export function monteCarlo(search, indices) {
  /**
   * @typedef {{ visits: number, offers: number, total: number, seat: number, move: Choice }} Arm One seat's record with one move.
   * @typedef {{ visits: number, arms: Map<string, Arm>, next: Map<string, Node> }} Node
   */
  const { game, me, seats, sides, actions, level, dice, spent } = search;
  const { evaluate } = game;
  const ordered = Boolean(game.promising);
  const [scores, evaluations] = [new Scale(), new Scale()];
  const playoutLength = evaluate ? 2 * seats + 2 : LONGEST_PLAYOUT;
  // Moves are drawn apart from the game's own chance, so that a different move leaves the throws after it the same.
  const whim = new Dice(0);
  /** @type {() => Node} */
  const newNode = () => ({ visits: 0, arms: new Map(), next: new Map() });

  /** @type {(position: Position) => number[]} */
  function rewardsOf({ state, end }) {
    if (end) {
      const margin = (/** @type {number} */ seat) => scores.squash(lead(search, end.scores, seat));
      return sides.map((_, seat) => 0.5 + ((1 - SCORE_SHARE) * verdict(search, end, seat) + SCORE_SHARE * margin(seat)) / 2);
    }
    if (!evaluate) return sides.map(() => 0.5);
    const values = sides.map((_, seat) => evaluate(state, seat));
    return sides.map((_, seat) => 0.5 + ((1 - SCORE_SHARE) * evaluations.squash(lead(search, values, seat))) / 2);
  }

  /**
   * The move with the highest upper confidence bound, counted over the visits at which it could be played.
   * @type {(node: Node, seat: number, moves: Choice[]) => Arm | null}
   */
  function select(node, seat, moves) {
    // A list in order is opened up from its head as the visits grow.
    const width = ordered ? Math.min(moves.length, 2 + Math.floor(Math.sqrt(node.visits))) : moves.length;
    const from = ordered ? 0 : whim.random.int(width);
    let [best, most] = [/** @type {Arm | null} */ (null), -1];
    for (let step = 0; step < width && most < Infinity; step++) {
      const move = moves[(from + step) % width];
      const key = seat + keyOf(move);
      let arm = node.arms.get(key);
      if (!arm) node.arms.set(key, (arm = { visits: 0, offers: 0, total: 0, seat, move }));
      arm.offers++;
      const bound = arm.visits === 0 ? Infinity : arm.total / arm.visits + EXPLORATION * Math.sqrt(Math.log(arm.offers) / arm.visits);
      if (bound > most) [best, most] = [arm, bound];
    }
    return best;
  }

  /**
   * Plays an action and what may follow, and returns the bot's reward, or null if time ran out.
   * @type {(start: Position, action: Action, tree: Node) => number | null}
   */
  function simulate(start, action, tree) {
    /** @type {Arm[]} */
    const pulled = [];
    let position = after(search, start, me, action);
    let node = /** @type {Node | null} */ (tree);
    // Seats that choose at once all choose at the node where their step began, so that none answers another's sealed move.
    // Those that choose along with the bot have no node: they would learn to answer whichever actions are left in the race.
    let step = { node: /** @type {Node | null} */ (null), state: start.state, acted: [me] };
    for (let ply = 0; !position.end && (node || ply < playoutLength); ply++) {
      if (spent() >= level.budget) return null;
      const turn = turnIn(search, position);
      if (!turn) break;
      const { seat } = turn;
      const choices = turn.choices.length > 1 ? worthwhile(game, position.state, seat, turn.choices) : turn.choices;
      // With `evaluate`, every play-out stops at the same ply, so that their values compare.
      if (node && (node.visits++ === 0 || ply >= playoutLength)) node = null;
      if (!node) {
        position = after(search, position, seat, anyOf(choices, ordered, whim));
        continue;
      }
      if (!step.acted.includes(seat) && game.legal(step.state, seat).length > 0) step.acted.push(seat);
      else step = { node, state: position.state, acted: [seat] };
      const arm = step.node && select(step.node, seat, movesOf(choices));
      const move = arm?.move ?? anyOf(choices, ordered, whim);
      const key = seat + keyOf(move);
      if (arm) pulled.push(arm);
      position = after(search, position, seat, move);
      const child = node.next.get(key) ?? newNode();
      node.next.set(key, child);
      node = child;
    }
    const rewards = rewardsOf(position);
    for (const arm of pulled) {
      arm.visits++;
      arm.total += rewards[arm.seat];
    }
    return rewards[me];
  }

  const entrants = indices.map((index) => ({ index, tree: newNode(), total: 0, rewards: /** @type {number[]} */ ([]) }));
  /** @type {(a: typeof entrants[0], b: typeof entrants[0]) => boolean} */
  const clearlyBeats = (a, b) => {
    const trials = a.rewards.length;
    const gap = (a.total - b.total) / trials;
    const variance = a.rewards.reduce((sum, reward, trial) => sum + (reward - b.rewards[trial] - gap) ** 2, 0) / (trials - 1);
    return gap >= 3.5 * Math.sqrt(variance / trials) && (gap > 0 || trials >= 64);
  };

  const began = spent();
  const halvings = Math.ceil(Math.log2(entrants.length));
  let racing = entrants.slice();
  for (let trial = 1; trial <= level.trials && racing.length > 1; trial++) {
    const start = startOf(search);
    const [luck, whims, resume] = [dice.fork(), dice.fork(), dice.fork()];
    /** @type {number[]} */
    const rewards = [];
    for (const entrant of racing) {
      [dice.seed, whim.seed] = [luck, whims];
      const reward = spent() < level.budget ? simulate(start, actions[entrant.index], entrant.tree) : null;
      if (reward === null) break;
      rewards.push(reward);
      // Of more actions than there is time for, the first are tried well and the rest not at all.
      if (trial === 1 && rewards.length >= 4 && spent() - began > (level.budget - began) / 3) racing = racing.slice(0, rewards.length);
      if (rewards.length === racing.length) break;
    }
    dice.seed = resume;
    if (trial === 1) racing = racing.slice(0, rewards.length);
    if (rewards.length < racing.length) break;
    racing.forEach((entrant, place) => {
      entrant.rewards.push(rewards[place]);
      entrant.total += rewards[place];
    });
    scores.update();
    evaluations.update();

    racing.sort((a, b) => b.total - a.total);
    const progress = Math.max(trial / level.trials, (spent() - began) / (level.budget - began));
    racing = racing.slice(0, Math.max(2, Math.ceil(entrants.length / 2 ** Math.floor(progress * halvings))));
    if (trial >= 16 && trial % 8 === 0) racing = racing.filter((entrant, place) => place === 0 || !clearlyBeats(racing[0], entrant));
  }
  const ranked = entrants.sort((a, b) => b.rewards.length - a.rewards.length || b.total - a.total);
  return ranked.map((entrant) => entrant.index);
}
