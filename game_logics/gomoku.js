// Gomoku: black and white place stones in turn, and five or more in a row win. Its bots are the built-in search.

/**
 * @typedef {{ house_rules: { swap: boolean } }} Config
 * @typedef {{ at: string }} Data
 * @typedef {{ black: number, stones: number[] }} State Black's seat, and the points in the order played, from 0 for a1.
 */

const say = (/** @type {string} */ zh, /** @type {string} */ en) => ({ zh, en });

/** @type {Paizhuo.Meta} */
export const meta = {
  name: say("五子棋", "Gomoku"),
  description: say("黑白轮流落子，先连成五子的赢。", "Place stones in turn. The first to get five in a row wins."),
  seats: { min: 2, max: 2 },
  emblem: "stones",
  open: true,
  house_rules: [{ key: "swap", label: say("每局交换黑白", "Change colours each round"), default: true }],
  config: { turn_seconds: 60 },
};

const SIZE = 15;
const COLORS = ["black", "white"];
const NAMES = Array.from({ length: SIZE * SIZE }, (_, point) => "abcdefghijklmno"[point % SIZE] + (Math.floor(point / SIZE) + 1));
const POINTS = Int32Array.from(NAMES.keys());
const CHOICES = NAMES.map((at) => ({ action_type: "place", action_data: { at }, pick: ["at"] }));
/** Every line of five points, and by point the numbers of the lines through it. */
const LINES = NAMES.flatMap((_, point) => [[1, 0], [0, 1], [1, 1], [-1, 1]].flatMap(([right, up]) => {
  const line = [0, 1, 2, 3, 4].map((step) => point + step * (right + up * SIZE));
  return line[4] < NAMES.length && line[4] % SIZE === (point % SIZE) + 4 * right ? [line] : [];
}));
/** @type {number[][]} */
const THROUGH = NAMES.map(() => []);
LINES.forEach((line, number) => line.forEach((point) => THROUGH[point].push(number)));

/** @type {(state: State) => number} */
const mover = ({ black, stones }) => (black + stones.length) % 2;
/** @type {(stones: number[]) => number[]} The lines that the last stone has filled. */
const fives = (stones) => (THROUGH[stones[stones.length - 1]] ?? []).filter((line) =>
  LINES[line].every((point) => stones.indexOf(point) % 2 === (stones.length - 1) % 2));

/** @type {Paizhuo.Setup<State, Config, number>} */
export function setup({ config, carry }) {
  return { black: config.house_rules.swap ? (carry ?? 0) : 0, stones: [] };
}

/** @type {Paizhuo.Legal<State, Data>} */
export const legal = (state, seat) => (seat === mover(state) ? CHOICES.filter((_, point) => !state.stones.includes(point)) : []);

/** @type {Paizhuo.Apply<State, Data>} */
export const apply = (state, _seat, action) => ({ ...state, stones: [...state.stones, NAMES.indexOf(action.action_data.at)] });

/** @type {Paizhuo.OutcomeOf<State>} */
export function outcome(state) {
  if (fives(state.stones).length > 0) return { scores: mover(state) === 0 ? [-1, 1] : [1, -1], carry: 1 - state.black };
  return state.stones.length === NAMES.length ? { scores: [0, 0], carry: 1 - state.black } : null;
}

/** @type {(at: string, color: string) => Paizhuo.Piece} */
const stone = (at, color) => ({ kind: "stone", color, at });

/** @type {Paizhuo.ViewOf<State>} */
export function view(state) {
  const { black, stones } = state;
  const [won, last] = [fives(stones).flatMap((line) => LINES[line]), stones.slice(-1)];
  const [who, where] = [`{seat:${1 - mover(state)}}`, NAMES[last[0]]];
  const text = say(`${who} 下在 ${where}`, `${who} played ${where}`);
  return {
    zones: [{
      layout: "grid", columns: SIZE, rows: SIZE, on: "crossings",
      marks: ["d4", "l4", "h8", "d12", "l12"].map((at) => ({ at })),
      pieces: stones.map((point, ply) => stone(NAMES[point], COLORS[ply % 2])),
      placing: { kind: "stone", color: COLORS[stones.length % 2] },
      last: [...new Set([...last, ...won])].map((point) => NAMES[point]),
    }],
    log: last.map(() => (won.length > 0 ? { text, shout: say("五子连珠", "Five in a row!") } : text)),
    notes: [0, 1].map((seat) => (seat === black ? say("执黑", "Black") : say("执白", "White"))),
  };
}

// For the search. One long number has a base-32 digit for each line, to which the mover's stones add 1 and the other's 6.
const [OURS, THEIRS, WINNING] = [1, 6, 5000];
const DIGITS = THROUGH.map((lines) => lines.reduce((sum, line) => sum + (1n << BigInt(5 * (LINES.length - 1 - line))), 0n));

/** @type {(stones: number[]) => (side: number, count: number) => number[][]} Finds the lines that hold so many of a side's stones alone. */
function survey(stones) {
  const sums = [0n, 0n];
  for (let ply = 0; ply < stones.length; ply++) sums[(stones.length - ply) % 2] += DIGITS[stones[ply]];
  const tally = (sums[0] + sums[1] * BigInt(THEIRS)).toString(32).padStart(LINES.length, "0");
  return (side, count) => {
    const [digit, found] = [(side * count).toString(32), /** @type {number[][]} */ ([])];
    for (let line = tally.indexOf(digit); line >= 0; line = tally.indexOf(digit, line + 1)) found.push(LINES[line]);
    return found;
  };
}

/** @type {(stones: number[], lines: number[][]) => number[][]} */
const gaps = (stones, lines) => lines.map((line) => line.filter((point) => !stones.includes(point)));
/** @type {(pairs: number[][]) => boolean} Given the gaps of its threes, whether a side can make a four with two ways to finish. */
const canFork = (pairs) => pairs.some(([a, b]) => pairs.some((other) => other.includes(a) !== other.includes(b)));

/** @type {Paizhuo.Evaluate<State>} */
export function evaluate(state, seat) {
  const lines = survey(state.stones);
  const worth = (/** @type {number} */ side) => 6 * lines(side, 2).length + 16 * lines(side, 3).length + 20 * lines(side, 4).length;
  const winning = lines(OURS, 4).length > 0 || (lines(THEIRS, 4).length === 0 && canFork(gaps(state.stones, lines(OURS, 3))));
  return (winning ? WINNING : 1.3 * worth(OURS) - worth(THEIRS)) * (seat === mover(state) ? 1 : -1);
}

/** @type {Paizhuo.Promising<State, Data>} A five or its block, else an answer to an open three, else the ten busiest points. */
export function promising({ stones }) {
  const lines = survey(stones);
  const [four] = gaps(stones, [...lines(OURS, 4), ...lines(THEIRS, 4)]);
  if (four || stones.length === 0) return [CHOICES[four?.[0] ?? NAMES.indexOf("h8")]];
  const threats = gaps(stones, lines(THEIRS, 3));
  if (canFork(threats)) {
    // A four may come first only if it wins: after its forced block there must be another four, or a fork.
    const attacks = gaps(stones, lines(OURS, 3)).flatMap(([a, b]) => [[a, b], [b, a]]).filter((fourAndBlock) =>
      evaluate({ black: stones.length, stones: [...stones, ...fourAndBlock] }, 0) === WINNING);
    const blocks = threats.flat().filter((point) => !canFork(threats.filter((pair) => !pair.includes(point))));
    const delays = threats.flat().filter((point, index, all) => all.indexOf(point) < index);
    const answers = [attacks.map(([point]) => point), blocks, delays].find((points) => points.length > 0);
    return [...new Set(answers)].map((point) => CHOICES[point]);
  }
  const quiet = lines(OURS, 2).length < 4;
  const heat = POINTS.slice(); // Each point keeps its number in the low byte, through the sort.
  for (const [side, count, weight] of [[OURS, 3, 14], [THEIRS, 3, 10], [OURS, 2, 8], [THEIRS, 2, 7], [OURS, 1, 1], [THEIRS, 1, 1]]) {
    for (const line of count > 1 || quiet ? lines(side, count) : []) for (const point of line) heat[point] += weight * 256;
  }
  for (const point of stones) heat[point] = 0;
  return [...heat.sort().slice(-10).reverse()].filter((entry) => entry >= 256).map((entry) => CHOICES[entry % 256]);
}

/** @type {(name: Paizhuo.Text, black: string[], white: string[]) => { name: Paizhuo.Text, zone: Paizhuo.Zone }} */
const example = (name, black, white) => ({ name, zone: { layout: "grid", columns: 7, rows: 7, on: "crossings",
  pieces: [...black.map((at) => stone(at, "black")), ...white.map((at) => stone(at, "white"))] } });

/** @type {Paizhuo.RulesPage} */
export const rulesPage = () => [{ title: say("怎么玩", "How to play"), body: [
  say("黑先白后，轮流在空的交叉点上落一子。没有禁手。", "Black starts. In turn, place a stone on any empty crossing. No move is forbidden."),
  say("横、竖或斜连成五子或更多就赢。下满算和棋。", "Five or more in a row win: across, down or diagonally. A full board is a draw."),
  { examples: [
    example(say("五子连珠：黑胜", "Five in a row: black wins"), ["b2", "c3", "d4", "e5", "f6"], ["c4", "d3", "e4", "d5"]),
    example(say("活三：白棋必须马上挡", "An open three: white must block now"), ["c4", "d4", "e4"], ["d5", "c3"]),
  ] },
] }];
