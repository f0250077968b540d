// Playing a game forward.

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
export const LEVELS = {
  easy: { budget: 0.04, depth: 1, exchanges: 1, noise: 5, trials: 3, careful: false },
  normal: { budget: 0.16, depth: 3, exchanges: 4, noise: 0.6, trials: 150, careful: true },
  hard: { budget: 0.9, depth: 64, exchanges: 6, noise: 0.2, trials: 1500, careful: true },
};

/** Of a choice with more combinations of its dials, this many are searched. */
const WIDEST_DIAL = 16;

/** Chance inside the search. It can be wound back, so that two actions meet the same luck, and it counts its draws. */
export class Dice {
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
export function copy(value) {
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
export const actionOf = (choice) => ({ action_type: choice.action_type, action_data: copy(choice.action_data) ?? {} });

/** @type {(key: string, value: unknown) => unknown} */
const sortKeys = (_, value) =>
  typeof value === "object" && value !== null && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

/** @type {(choice: Choice, replacer?: typeof sortKeys) => string} */
export const keyOf = (choice, replacer) => choice.action_type + JSON.stringify(choice.action_data ?? {}, replacer);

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
export function movesOf(choices, widest = WIDEST_DIAL) {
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
export function worthwhile(game, state, seat, legal) {
  const best = game.promising?.(state, seat);
  return best?.length ? best : (legal ?? game.legal(state, seat));
}

/**
 * The actions that `promising` names, in its order, or null if it names none.
 * @type {(search: Search) => number[] | null}
 */
export function shortlist({ game, me, actions, state, guess }) {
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
export function startOf(search) {
  const state = search.guess();
  return { state, last: search.me, end: null, claims: claimsIn(search, state) };
}

/**
 * The position after a move, with any claim window resolved that has nobody left to ask.
 * @type {(search: Search, position: Position, seat: number, move: Choice) => Position}
 */
export function after(search, { state, claims }, seat, move) {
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
export function turnIn({ game, seats }, { state, last, claims }) {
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
export function verdict({ sides }, { scores, winners }, seat) {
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
export function lead({ sides, seats }, values, seat) {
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
export const squash = (/** @type {number} */ value, /** @type {number} */ scale) => (value === 0 ? 0 : Math.sign(value) / (1 + scale / Math.abs(value)));

/**
 * A move at random. From a list in order it is mostly one of the first.
 * @type {(choices: Choice[], ordered: boolean, dice: Dice) => Choice}
 */
export function anyOf(choices, ordered, dice) {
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
