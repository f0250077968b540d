// @ts-check
/// <reference path="../paizhuo.d.ts" />
// Two players place stones in turn, and the first to make a line wins. Change it into your own game.
// paizhuo.d.ts describes everything that a file may export and show.

/**
 * @typedef {{ house_rules: { size: number } }} Config
 * @typedef {{ at: string }} Data The spot that a stone is placed on.
 * @typedef {{ size: number, stones: Record<string, number>, last: string | null, turn: number }} State `stones` has each stone's seat, by spot.
 */

/** @type {Paizhuo.Meta} */
export const meta = {
  name: "New game",
  description: { zh: "轮流落子，先连成一线的赢。", en: "Place stones in turn. The first to make a line wins." },
  seats: { min: 2, max: 2 },
  emblem: "board",
  // Nothing is hidden, so the bots and the hints come for free. Take this out if your game has secrets.
  open: true,
  house_rules: [{ key: "size", label: { zh: "棋盘大小", en: "Board size" }, default: 5, min: 3, max: 7 }],
};

const COLORS = ["black", "white"];
const DIRECTIONS = [[1, 0], [0, 1], [1, 1], [1, -1]];

/** @type {(size: number) => number} How many in a line win. */
const goal = (size) => Math.min(size, 4);
/** @type {(x: number, y: number) => string} A grid's spots are named from a1, at the bottom left. */
const spot = (x, y) => String.fromCharCode(97 + x) + (y + 1);
/** @type {(size: number) => string[]} */
const spots = (size) => Array.from({ length: size * size }, (_, index) => spot(index % size, Math.floor(index / size)));

/** @type {(state: State) => string[]} The line that the last stone has made, or nothing. */
function winningLine({ size, stones, last }) {
  if (last === null) return [];
  const [x, y] = [last.charCodeAt(0) - 97, Number(last.slice(1)) - 1];
  for (const [right, up] of DIRECTIONS) {
    const line = [last];
    for (const way of [1, -1]) {
      for (let step = way; stones[spot(x + step * right, y + step * up)] === stones[last]; step += way) {
        line.push(spot(x + step * right, y + step * up));
      }
    }
    if (line.length >= goal(size)) return line;
  }
  return [];
}

/** @type {Paizhuo.Setup<State, Config>} The first state, which is any JSON. `random` is there for shuffles and dice. */
export function setup({ config }) {
  return { size: config.house_rules.size, stones: {}, last: null, turn: 0 };
}

/** @type {Paizhuo.Legal<State, Data>} All that a seat may do now. With `pick`, the player taps the spot that `at` names. */
export function legal(state, seat) {
  if (seat !== state.turn) return [];
  const empty = spots(state.size).filter((at) => !(at in state.stones));
  return empty.map((at) => ({ action_type: "place", action_data: { at }, pick: ["at"] }));
}

/** @type {Paizhuo.Apply<State, Data>} Only a legal action gets here. The state is a copy: change it and return it. */
export function apply(state, seat, action) {
  state.last = action.action_data.at;
  state.stones[state.last] = seat;
  state.turn = 1 - seat;
  return state;
}

/** @type {Paizhuo.OutcomeOf<State>} `null` until the round is over. */
export function outcome(state) {
  if (winningLine(state).length > 0) return { scores: state.turn === 0 ? [-1, 1] : [1, -1] };
  return Object.keys(state.stones).length === state.size ** 2 ? { scores: [0, 0] } : null;
}

/** @type {(size: number, stones: State["stones"], last: string[]) => Paizhuo.Grid} */
const board = (size, stones, last) => ({
  layout: "grid",
  columns: size,
  rows: size,
  pieces: Object.entries(stones).map(([at, seat]) => ({ id: at, kind: "stone", color: COLORS[seat], at })),
  last,
});

/** @type {Paizhuo.ViewOf<State>} What a viewer is shown. Its second parameter is the seat, or `null` for a spectator. */
export function view(state) {
  const { size, stones, last, turn } = state;
  const marked = last === null ? [] : [last, ...winningLine(state).slice(1)];
  const mover = `{seat:${1 - turn}}`;
  return {
    zones: [{ ...board(size, stones, marked), placing: { kind: "stone", color: COLORS[turn] } }],
    log: last === null ? [] : [{ zh: `${mover} 下在 ${last}`, en: `${mover} played ${last}` }],
    notes: [{ zh: "执黑", en: "Black" }, { zh: "执白", en: "White" }],
  };
}

/** @type {Paizhuo.RulesPage<Config>} */
export function rulesPage({ house_rules: { size } }) {
  const length = goal(size);
  const line = Array.from({ length }, (_, step) => spot(step, step));
  const stones = { ...Object.fromEntries(line.map((at) => [at, 0])), b1: 1, a2: 1 };
  return [{
    title: { zh: "怎么玩", en: "How to play" },
    body: [
      { steps: [
        { zh: `黑先白后，轮流在 ${size}×${size} 的棋盘上落一子。`, en: `Black starts. In turn, place a stone on the ${size}×${size} board.` },
        { zh: `横、竖或斜连成 ${length} 子就赢。下满算和棋。`, en: `${length} in a line win: across, down or diagonally. A full board is a draw.` },
      ] },
      { examples: [{ name: { zh: "黑胜", en: "Black wins" }, zone: board(size, stones, line) }] },
    ],
  }];
}
