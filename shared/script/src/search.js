// The bots of a logic file that has none of its own.
//
// An open game of two sides with no chance gets alpha-beta. Any other gets Monte Carlo tree search, from guessed states if
// parts are hidden. Around both, a win in one move is always taken, and a loss in one is avoided.

/**
 * @typedef {Paizhuo.Action} Action
 * @typedef {Paizhuo.Choice} Choice
 * @typedef {Paizhuo.Random} Random
 * @typedef {unknown} State
 * @typedef {object} Game The logic file's exports.
 * @property {Paizhuo.Legal<State>} legal
 * @property {Paizhuo.Apply<State>} apply
 * @property {Paizhuo.OutcomeOf<State>} outcome
 * @property {Paizhuo.Evaluate<State>} [evaluate]
 * @property {Paizhuo.Promising<State>} [promising]
 * @property {Paizhuo.GuessState<State>} [guessState]
 * @property {Paizhuo.ClaimWindow<State>} [claimWindow]
 * @property {Paizhuo.ResolveClaims<State>} [resolveClaims]
 *
 * @typedef {object} Question
 * @property {Paizhuo.View} view
 * @property {number} seat
 * @property {number} seats
 * @property {number[][]} teams
 * @property {Action[]} actions
 * @property {Paizhuo.Level} level
 * @property {State | null} state Of an open game.
 *
 * @typedef {object} Search What every part of one search shares.
 * @property {Game} game
 * @property {number} me
 * @property {number} seats
 * @property {number[]} sides By seat: a number that partners share.
 * @property {Action[]} actions
 * @property {State | null} state
 * @property {() => State} guess
 * @property {typeof LEVELS.easy} level
 * @property {Dice} dice
 * @property {() => number} spent
 *
 * @typedef {{ seat: number, choices: Choice[] }} Turn
 * @typedef {{ answers: (Action | null)[], waiting: Turn[] }} Claims
 * @typedef {{ state: State, last: number, end: Paizhuo.Outcome | null, claims: Claims | null }} Position
 */

/**
 * `budget` is a share of what `spent` counts. Alpha-beta looks `depth` plies ahead, follows exchanges for `exchanges` more, and
 * misjudges each first move by up to `noise` ordinary moves' worth. Monte Carlo tries each action at most `trials` times.
 */
const LEVELS = {
  easy: { budget: 0.04, depth: 1, exchanges: 1, noise: 5, trials: 3, careful: false },
  normal: { budget: 0.16, depth: 3, exchanges: 4, noise: 0.6, trials: 150, careful: true },
  hard: { budget: 0.9, depth: 64, exchanges: 6, noise: 0.2, trials: 1500, careful: true },
};

/** Of a choice with more combinations of its dials, this many are searched. */
const WIDEST_DIAL = 16;
/** Where chance or a guess decides, what happens this many times running is taken as certain. */
const CERTAIN = 10;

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

// Playing a game forward.

/** Chance inside the search. It can be wound back, so that two actions meet the same luck, and it counts its draws. */
class Dice {
  /** @param {number} seed */
  constructor(seed) {
    this.seed = seed;
    this.draws = 0;
    /** @type {Random} */
    this.random = {
      int: (n) => Math.floor(this.fraction() * n),
      shuffle: (array) => {
        for (let index = array.length - 1; index > 0; index--) {
          const other = Math.floor(this.fraction() * (index + 1));
          const item = array[index];
          array[index] = array[other];
          array[other] = item;
        }
        return array;
      },
    };
  }

  /** From 0 up to 1: a counter, with its bits mixed. */
  fraction() {
    this.draws++;
    let bits = (this.seed = (this.seed + 0x9e3779b9) | 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  }

  /** A seed for a run of luck of its own. */
  fork() {
    return (this.fraction() * 2 ** 32) | 0;
  }
}

/**
 * A deep copy of JSON.
 * @template T
 * @param {T} value
 * @returns {T}
 */
function copy(value) {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) {
    const items = value.slice();
    let index = items.length;
    while (index--) if (typeof items[index] === "object") items[index] = copy(items[index]);
    return /** @type {T} */ (items);
  }
  const fields = { ...value };
  for (const key in fields) if (typeof fields[key] === "object") fields[key] = copy(fields[key]);
  return fields;
}

/** @type {(choice: Choice) => Action} */
const actionOf = (choice) => ({ action_type: choice.action_type, action_data: copy(choice.action_data) ?? {} });

/** @type {(key: string, value: unknown) => unknown} */
const sortKeys = (_, value) =>
  typeof value === "object" && value !== null && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

/** @type {(choice: Choice, replacer?: typeof sortKeys) => string} */
const keyOf = (choice, replacer) => choice.action_type + JSON.stringify(choice.action_data ?? {}, replacer);

/** @type {(dial: Paizhuo.Dial) => number} */
const settingsOf = (dial) => ("options" in dial ? dial.options.length : dial.max - dial.min + 1);

/** @type {(choice: Choice) => number} */
const combinationsOf = (choice) => (choice.choose ?? []).reduce((all, dial) => all * Math.max(1, settingsOf(dial)), 1);

/**
 * The choice with its dials set to their `nth` combination.
 * @type {(choice: Choice, nth: number) => Action}
 */
function dialled(choice, nth) {
  const action_data = { ...choice.action_data };
  for (const dial of (choice.choose ?? []).toReversed()) {
    const settings = settingsOf(dial);
    if (settings < 1) continue;
    const option = "options" in dial ? dial.options[nth % settings] : dial.min + (nth % settings);
    action_data[dial.key] = typeof option === "object" ? option.value : option;
    nth = Math.floor(nth / settings);
  }
  return { action_type: choice.action_type, action_data };
}

/**
 * The choices that a bot may take.
 * @type {(choices: Choice[]) => Choice[]}
 */
function forBots(choices) {
  const open = choices.filter((choice) => !choice.human);
  return open.length > 0 ? open : choices;
}

/**
 * What a bot may take, with every dial set. Of a wide dial it lists the lowest settings and an even spread of the rest.
 * @type {(choices: Choice[], widest?: number) => Choice[]}
 */
function movesOf(choices, widest = WIDEST_DIAL) {
  let index = choices.length - 1;
  while (index >= 0 && !choices[index].choose && !choices[index].human) index--;
  if (index < 0) return choices;
  return forBots(choices).flatMap((choice) => {
    if (!choice.choose) return [choice];
    const all = combinationsOf(choice);
    const [listed, low] = [Math.min(all, widest), widest >> 1];
    const spread = (/** @type {number} */ nth) => low + Math.floor(((nth - low) * (all - 1 - low)) / (listed - 1 - low));
    return Array.from({ length: listed }, (_, nth) => dialled(choice, all <= widest || nth < low ? nth : spread(nth)));
  });
}

/**
 * The choices worth searching of a seat that is to move.
 * @type {(game: Game, state: State, seat: number, legal?: Choice[]) => Choice[]}
 */
function worthwhile(game, state, seat, legal) {
  const best = game.promising?.(state, seat);
  return best?.length ? best : (legal ?? game.legal(state, seat));
}

/**
 * The actions that `promising` names, in its order, or null if it names none.
 * @type {(search: Search) => number[] | null}
 */
function shortlist({ game, me, actions, state, guess }) {
  if (!game.promising) return null;
  // One guess could make a good action look idle.
  const lists = Array.from({ length: state === null ? 3 : 1 }, () => game.promising?.(guess(), me) ?? []);
  const indices = new Map(actions.map((action, index) => [keyOf(action), index]));
  const find = (/** @type {Choice} */ move) => indices.get(keyOf(move)) ?? indices.get(keyOf(move, sortKeys)) ?? [];
  const found = new Set(movesOf(lists.flat(), actions.length + WIDEST_DIAL).flatMap(find));
  return found.size > 0 ? [...found] : null;
}

/**
 * The claim window that is open in a state, before anyone has answered.
 * @type {(search: Search, state: State) => Claims | null}
 */
function claimsIn({ game, sides }, state) {
  if (!game.claimWindow?.(state)) return null;
  const turns = sides.map((_, seat) => ({ seat, choices: game.legal(state, seat) }));
  return { answers: sides.map(() => null), waiting: turns.filter((turn) => turn.choices.length > 0) };
}

/** @type {(search: Search) => Position} */
function startOf(search) {
  const state = search.guess();
  return { state, last: search.me, end: null, claims: claimsIn(search, state) };
}

/**
 * The position after a move, with any claim window resolved that has nobody left to ask.
 * @type {(search: Search, position: Position, seat: number, move: Choice) => Position}
 */
function after(search, { state, claims }, seat, move) {
  const { game, dice } = search;
  if (claims) {
    claims = { answers: claims.answers.with(seat, actionOf(move)), waiting: claims.waiting.filter((turn) => turn.seat !== seat) };
  } else {
    state = game.apply(copy(state), seat, actionOf(move), dice.random);
  }
  for (;;) {
    if (claims?.waiting.length) return { state, last: seat, end: null, claims };
    if (claims) state = game.resolveClaims?.(copy(state), copy(claims.answers), dice.random);
    const end = game.outcome(state) ?? null;
    claims = end ? null : claimsIn(search, state);
    if (!claims) return { state, last: seat, end, claims };
  }
}

/**
 * Who moves next, going round from the last to move. Seats that choose at once thus take turns.
 * @type {(search: Search, position: Position) => Turn | null}
 */
function turnIn({ game, seats }, { state, last, claims }) {
  if (claims) return claims.waiting[0];
  for (let step = 1; step <= seats; step++) {
    const seat = (last + step) % seats;
    const choices = game.legal(state, seat);
    if (choices.length > 0) return { seat, choices };
  }
  return null;
}

/**
 * 1 if the seat's side has won, −1 if another has, and 0 for a draw.
 * @type {(search: Search, end: Paizhuo.Outcome, seat: number) => number}
 */
function verdict({ sides }, { scores, winners }, seat) {
  if (!winners) {
    const best = Math.max(...scores);
    winners = scores.flatMap((score, other) => (score === best ? other : []));
    if (winners.length === scores.length) return 0;
  }
  if (winners.length === 0) return 0;
  return winners.some((winner) => sides[winner] === sides[seat]) ? 1 : -1;
}

/**
 * How far the seat's side is ahead of the rest, on average.
 * @type {(search: Search, values: number[], seat: number) => number}
 */
function lead({ sides, seats }, values, seat) {
  let [ours, theirs, partners] = [0, 0, 0];
  for (let other = 0; other < seats; other++) {
    if (sides[other] === sides[seat]) {
      ours += values[other];
      partners++;
    } else {
      theirs += values[other];
    }
  }
  return ours / partners - theirs / Math.max(1, seats - partners);
}

/** Any number as one between −1 and 1, where `scale` becomes a half. */
const squash = (/** @type {number} */ value, /** @type {number} */ scale) => (value === 0 ? 0 : Math.sign(value) / (1 + scale / Math.abs(value)));

// One move ahead.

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
function winAtOnce(search, indices) {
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
function firstSafe(search, ranked) {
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

// Alpha-beta. Values are for the bot's side, in units of what an ordinary move changes.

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
function alphaBeta(search, indices) {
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

// Monte Carlo tree search. Rewards are by seat, from 0 to 1.

/** A play-out that has not ended by then counts as a draw. */
const LONGEST_PLAYOUT = 300;
const EXPLORATION = 0.6;
/** The share of a finished round's reward that goes by the scores, and not by who won. */
const SCORE_SHARE = 0.25;

/**
 * A move at random. From a list in order it is mostly one of the first.
 * @type {(choices: Choice[], ordered: boolean, dice: Dice) => Choice}
 */
function anyOf(choices, ordered, dice) {
  const luck = dice.fraction();
  const place = ordered ? Math.floor(-Math.log(1 - luck)) % choices.length : Math.floor(luck * choices.length);
  let choice = choices[place];
  if (choice.human) {
    const open = forBots(choices);
    choice = open[dice.random.int(open.length)];
  }
  // Low settings are the usual ones, of a bid or a bet.
  return choice.choose ? dialled(choice, Math.floor(dice.fraction() ** 2 * combinationsOf(choice))) : choice;
}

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
function monteCarlo(search, indices) {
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
