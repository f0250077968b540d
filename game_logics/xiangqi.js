// Xiangqi, or Chinese chess. Its bots are the built-in search, so `legal`, `apply` and `evaluate` work from tables made at load.
//
// A point is a number: 0 is a0, at red's left hand, and 89 is i9. A side is 0 for red and 1 for black.
// A piece is its side times 32, plus its place in ARMY counted from 1. An empty point holds 0.

/**
 * @typedef {{ house_rules: { swap: boolean, handicap: string, quiet_moves: number } }} Config
 * @typedef {{ from: string, to: string }} Data
 * @typedef {Paizhuo.Choice<Data>} Choice
 * @typedef {object} State
 * @property {number} red The seat that plays red.
 * @property {number} side To move.
 * @property {number[]} board
 * @property {number[]} generals Their points, by side.
 * @property {boolean} check Whether the side to move is in check.
 * @property {number} last The last move, as `from * 128 + to`, or 0.
 * @property {number} taken The piece that it captured, or 0.
 * @property {number} lead Red's worth less black's.
 * @property {number} hash Of the position.
 * @property {string} trail The positions since the last capture, each as its hash and then `+` for a check or `.`.
 * @property {number} quiet The plies left until a draw, unless a piece is captured.
 * @property {number} patience What `quiet` starts from.
 * @property {number} wait The plies until a draw may be offered.
 * @property {"" | "offered" | "declined" | "agreed"} draw
 */

/** @type {(zh: string, en: string) => { zh: string, en: string }} */
const say = (zh, en) => ({ zh, en });

/** @type {Paizhuo.Meta} */
export const meta = {
  name: say("象棋", "Xiangqi"),
  description: say("楚河汉界，红先黑后，将死对方就赢。", "Chinese chess. Cross the river and checkmate the other general."),
  seats: { min: 2, max: 2 },
  emblem: "xiangqi",
  open: true,
  house_rules: [
    { key: "swap", label: say("每局交换红黑", "Change colours each round"), default: false },
    {
      key: "handicap",
      label: say("红方让子", "Red plays without"),
      default: "none",
      options: [
        { value: "none", label: say("不让", "No handicap") },
        { value: "horse", label: say("让单马", "A horse") },
        { value: "horses", label: say("让双马", "Both horses") },
        { value: "chariot", label: say("让单车", "A chariot") },
      ],
    },
    { key: "quiet_moves", label: say("多少回合不吃子算和", "Moves each with no capture for a draw"), default: 60, min: 20, max: 100 },
  ],
  config: { turn_seconds: 90 },
};

// The pieces.

const [GENERAL, ADVISER, ELEPHANT, HORSE, CHARIOT, CANNON, SOLDIER] = [1, 2, 3, 4, 5, 6, 7];
const BLACK = 32;
/** By kind, its letter in the positions of this file. Red's is a capital. */
const LETTERS = " kabnrcp";
const GLYPHS = [" 帅仕相马车炮兵", " 将士象马车炮卒"];
const ENGLISH = ["", "general", "adviser", "elephant", "horse", "chariot", "cannon", "soldier"];
const ARMY = [..."kaabbnnrrccppppp"].map((letter) => LETTERS.indexOf(letter));
const KIND = Array.from({ length: 2 * BLACK }, (_, piece) => ARMY[(piece % BLACK) - 1] ?? 0);
/** By piece, its side, or 2 for an empty point. */
const SIDE = KIND.map((kind, piece) => (kind ? piece >> 5 : 2));

const OPENING =
  "Ke0 Ad0 Af0 Bc0 Bg0 Nb0 Nh0 Ra0 Ri0 Cb2 Ch2 Pa3 Pc3 Pe3 Pg3 Pi3 ke9 ad9 af9 bc9 bg9 nb9 nh9 ra9 ri9 cb7 ch7 pa6 pc6 pe6 pg6 pi6";
/** @type {Record<string, string[]>} */
const HANDICAPS = { none: [], horse: ["b0"], horses: ["b0", "h0"], chariot: ["a0"] };
const PLIES_BETWEEN_OFFERS = 10;

// The board.

const POINTS = Array.from({ length: 90 }, (_, point) => point);
const NAMES = POINTS.map((point) => "abcdefghi"[point % 9] + Math.floor(point / 9));
const POINT = Object.fromEntries(NAMES.map((name, point) => [name, point]));
const STRAIGHT = [[0, 1], [0, -1], [1, 0], [-1, 0]];
const DIAGONAL = [[1, 1], [1, -1], [-1, 1], [-1, -1]];

/** @type {(point: number) => number} */
const fileOf = (point) => point % 9;
/** @type {(point: number, side: number) => number} Counted from the side's own edge. */
const rankOf = (point, side) => (side === 0 ? Math.floor(point / 9) : 9 - Math.floor(point / 9));
/** @type {(point: number, side: number) => boolean} */
const inPalace = (point, side) => rankOf(point, side) <= 2 && Math.abs(fileOf(point) - 4) <= 1;

/** @type {(point: number, right: number, up: number) => number} −1 is off the board. */
function shifted(point, right, up) {
  const [file, rank] = [fileOf(point) + right, rankOf(point, 0) + up];
  return file >= 0 && file < 9 && rank >= 0 && rank < 10 ? rank * 9 + file : -1;
}

/** By point, the points along each straight line from it, the nearest first. */
const RAYS = POINTS.map((point) =>
  STRAIGHT.map(([right, up]) => {
    const ray = [];
    for (let to = shifted(point, right, up); to >= 0; to = shifted(to, right, up)) ray.push(to);
    return ray;
  }).filter((ray) => ray.length > 0));

/** @type {(kind: number, side: number, from: number) => number[][]} Where a piece steps to, each with the point that blocks it or −1. */
function stepsOf(kind, side, from) {
  /** @type {(ways: number[][]) => number[][]} */
  const steps = (ways) => ways.map(([right, up]) => [shifted(from, right, up), -1]);
  switch (kind) {
    case GENERAL:
      return steps(STRAIGHT).filter(([to]) => inPalace(to, side));
    case ADVISER:
      return steps(DIAGONAL).filter(([to]) => inPalace(to, side));
    case ELEPHANT:
      return DIAGONAL.map(([x, y]) => [shifted(from, 2 * x, 2 * y), shifted(from, x, y)]).filter(([to]) => rankOf(to, side) <= 4);
    case HORSE:
      return STRAIGHT.flatMap(([x, y]) => [1, -1].map((turn) => [shifted(from, 2 * x + turn * y, 2 * y + turn * x), shifted(from, x, y)]));
    case SOLDIER:
      return steps([[0, side === 0 ? 1 : -1], ...(rankOf(from, side) >= 5 ? [[1, 0], [-1, 0]] : [])]);
    default:
      return [];
  }
}

/**
 * A table by piece and point, shared by the pieces of one kind and side.
 * @template T
 * @param {(kind: number, side: number, point: number) => T} entry
 */
function byPiece(entry) {
  const tables = [0, 1].map((side) => [...LETTERS].map((_, kind) => (kind ? POINTS.map((point) => entry(kind, side, point)) : [])));
  return KIND.map((kind, piece) => tables[piece >> 5][kind]);
}

/** The pairs of `stepsOf`, laid end to end. */
const STEPS = byPiece((kind, side, from) => stepsOf(kind, side, from).filter(([to]) => to >= 0).flat());

/** By a general's point: each point from which a horse attacks it, and then that horse's leg. */
const HORSE_POSTS = POINTS.map((point) =>
  DIAGONAL.flatMap(([x, y]) => [[shifted(point, 2 * x, y), shifted(point, x, y)], [shifted(point, x, 2 * y), shifted(point, x, y)]])
    .filter(([post]) => post >= 0)
    .flat());

/** @type {(board: number[], general: number, side: number) => boolean} Facing the other general counts as an attack. */
function attacked(board, general, side) {
  const enemy = 1 - side;
  const rays = RAYS[general];
  for (let way = rays.length - 1; way >= 0; way--) {
    const ray = rays[way];
    let screened = false;
    for (let step = 0, length = ray.length; step < length; step++) {
      const piece = board[ray[step]];
      if (!piece) continue;
      const kind = SIDE[piece] === enemy ? KIND[piece] : 0;
      if (screened) {
        if (kind === CANNON) return true;
        break;
      }
      if (kind === CHARIOT || kind === GENERAL) return true;
      if (kind === SOLDIER && step === 0 && ray[0] !== general + (side === 0 ? -9 : 9)) return true;
      screened = true;
    }
  }
  const posts = HORSE_POSTS[general];
  for (let index = posts.length - 2; index >= 0; index -= 2) {
    const piece = board[posts[index]];
    if (KIND[piece] === HORSE && SIDE[piece] === enemy && !board[posts[index + 1]]) return true;
  }
  return false;
}

/**
 * Marks the points where a piece that leaves (1) or arrives (2) could expose the general. Other moves need no test.
 * @type {(board: number[], general: number, side: number) => Uint8Array}
 */
function delicatePoints(board, general, side) {
  const delicate = new Uint8Array(90);
  delicate[general] = 1;
  for (const ray of RAYS[general]) {
    let marks = 0;
    for (let step = ray.length - 1; step >= 0; step--) {
      const piece = board[ray[step]];
      delicate[ray[step]] = marks;
      if (SIDE[piece] !== 1 - side) continue;
      if (KIND[piece] === CANNON) marks = 3;
      else if (KIND[piece] === CHARIOT || KIND[piece] === GENERAL) marks |= 1;
    }
  }
  const posts = HORSE_POSTS[general];
  for (let index = posts.length - 2; index >= 0; index -= 2) {
    const piece = board[posts[index]];
    if (KIND[piece] === HORSE && SIDE[piece] !== side) delicate[posts[index + 1]] = 1;
  }
  return delicate;
}

/** @type {(board: number[], from: number, moves: number[]) => void} Adds a piece's moves, whatever becomes of its general. */
function addMoves(board, from, moves) {
  const piece = board[from];
  const kind = KIND[piece];
  const side = SIDE[piece];
  const start = from << 7;
  if (kind !== CHARIOT && kind !== CANNON) {
    const steps = STEPS[piece][from];
    for (let index = 0, length = steps.length; index < length; index += 2) {
      const block = steps[index + 1];
      if (SIDE[board[steps[index]]] !== side && (block < 0 || !board[block])) moves.push(start | steps[index]);
    }
    return;
  }
  const rays = RAYS[from];
  for (let way = 0; way < rays.length; way++) {
    const ray = rays[way];
    const length = ray.length;
    let step = 0;
    while (step < length && !board[ray[step]]) moves.push(start | ray[step++]);
    if (kind === CANNON) do step++; while (step < length && !board[ray[step]]);
    if (step < length && SIDE[board[ray[step]]] !== side) moves.push(start | ray[step]);
  }
}

/** @type {(state: State, move: number) => boolean} Tries a move on the board, and takes it back. */
function safe({ board, generals, side }, move) {
  const from = move >> 7;
  const to = move & 127;
  const taken = board[to];
  board[to] = board[from];
  board[from] = 0;
  const exposed = attacked(board, from === generals[side] ? to : generals[side], side);
  board[from] = board[to];
  board[to] = taken;
  return !exposed;
}

/** @type {(state: State) => number[]} */
function movesIn(state) {
  const { board, side, check } = state;
  const delicate = delicatePoints(board, state.generals[side], side);
  /** @type {number[]} */
  const moves = [];
  for (let from = 0; from < 90; from++) if (SIDE[board[from]] === side) addMoves(board, from, moves);
  let kept = 0;
  for (let index = 0, length = moves.length; index < length; index++) {
    const move = moves[index];
    if (!(check || delicate[move >> 7] & 1 || delicate[move & 127] & 2) || safe(state, move)) moves[kept++] = move;
  }
  moves.length = kept;
  return moves;
}

/** By a general's point, 1 for each point on its file or rank or diagonally next to it. No move elsewhere exposes it. */
const NEAR = POINTS.map((general) => {
  const near = new Uint8Array(90);
  for (const point of [general, ...RAYS[general].flat(), ...HORSE_POSTS[general]]) near[point] = 1;
  return near;
});

/** @type {(state: State) => boolean} */
function canMove(state) {
  const { board, side, check } = state;
  const near = NEAR[state.generals[side]];
  for (let step = 0; step < 90; step++) {
    const from = side === 0 ? step : 89 - step;
    if (SIDE[board[from]] !== side) continue;
    /** @type {number[]} */
    const moves = [];
    addMoves(board, from, moves);
    for (let index = 0; index < moves.length; index++) {
      if (!(check || near[from] || near[moves[index] & 127]) || safe(state, moves[index])) return true;
    }
  }
  return false;
}

// What a position is worth.

/** @type {(kind: number, side: number, point: number) => number} A soldier at home is worth about 20. */
function worthOf(kind, side, point) {
  const rank = rankOf(point, side);
  const central = 4 - Math.abs(fileOf(point) - 4);
  switch (kind) {
    case GENERAL:
      return -12 * rank + (central === 4 ? 6 : 0);
    case ADVISER:
      return 42 + (rank === 1 ? 3 : 0) - (rank === 2 ? 2 : 0);
    case ELEPHANT:
      return 42 + (central === 4 ? 6 : 0) - (central === 0 ? 4 : 0) - (rank === 4 ? 2 : 0);
    case HORSE:
      return 172 + [0, 2, 8, 9, 13, 16, 20, 21, 18, 6][rank] + [0, 4, 8, 8, 7][central] - (central === 4 && rank === 1 ? 22 : 0);
    case CHARIOT:
      return 390 + [0, 4, 3, 6, 11, 12, 14, 10, 12, 10][rank] + [0, 9, 6, 10, 6][central];
    case CANNON:
      return 190 + [0, 1, 2, 1, 1, 1, 2, 1, 2, 4][rank] + (rank <= 6 ? [0, 1, 1, 4, 10][central] : [4, 3, 0, -3, -4][central]);
    default:
      if (rank < 5) return [14, 0, 16, 0, 28][central] + (rank === 4 ? [1, 0, 8, 0, 1][central] : 0);
      return rank === 9 ? 20 + 2 * central : 34 + [0, 8, 10, 10][rank - 5] + (rank - 2) * Math.min(central, 3) * 2;
  }
}

/** To red, so black's are negative. */
const WORTH = byPiece((kind, side, point) => worthOf(kind, side, point) * (side === 0 ? 1 : -1));

/** 48 scrambled bits. Their sum over the board tells positions apart, and stays an exact number. */
const KEYS = byPiece((kind, side, point) => {
  const scramble = (/** @type {number} */ bits) => Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
  const high = scramble(scramble(scramble((kind * 2 + side) * 90 + point)));
  return (high >>> 8) * 2 ** 23 + (scramble(scramble(high)) >>> 9);
});

// The rules.

/** @type {(position: string) => number[]} From a letter and a point for each piece. */
function boardOf(position) {
  const board = POINTS.map(() => 0);
  for (const entry of position.split(" ")) {
    const letter = entry[0].toLowerCase();
    let piece = ARMY.indexOf(LETTERS.indexOf(letter)) + 1 + (letter === entry[0] ? BLACK : 0);
    while (board.includes(piece)) piece++;
    board[POINT[entry.slice(1)]] = piece;
  }
  return board;
}

/** @type {(state: State) => string} */
const signatureOf = ({ hash, side }) => ` ${(hash * 2 + side).toString(32)}`;

/**
 * A rule record may give a `position` to start from, written as OPENING is. Red moves first.
 * @type {Paizhuo.Setup<State, Config & { position?: string }, number>}
 */
export function setup({ config: { house_rules: rules, position = OPENING }, carry }) {
  const board = boardOf(position);
  for (const name of HANDICAPS[rules.handicap]) board[POINT[name]] = 0;
  const generals = [board.indexOf(1), board.indexOf(BLACK + 1)];
  if (!generals.every(inPalace) || attacked(board, generals[1], 1)) {
    throw new Error("config.position needs a general in each palace, and black not in check");
  }
  /** @type {(table: number[][]) => number} */
  const total = (table) => board.reduce((sum, piece, point) => sum + (piece && table[piece][point]), 0);
  /** @type {State} */
  const state = {
    red: rules.swap ? (carry ?? 0) : 0,
    side: 0,
    board,
    generals,
    check: attacked(board, generals[0], 0),
    last: 0,
    taken: 0,
    lead: total(WORTH),
    hash: total(KEYS),
    trail: "",
    quiet: 2 * rules.quiet_moves,
    patience: 2 * rules.quiet_moves,
    wait: PLIES_BETWEEN_OFFERS,
    draw: "",
  };
  return { ...state, trail: signatureOf(state) + (state.check ? "+" : ".") };
}

const PICK = ["from", "to"];
/** By `from` and then `to`, for every move that some piece has. */
const CHOICES = POINTS.map((from) => {
  /** @type {Choice[]} */
  const choices = Array(90).fill(null);
  const leaps = [ADVISER, ELEPHANT, HORSE].flatMap((kind) => [0, 1].flatMap((side) => stepsOf(kind, side, from).map(([to]) => to)));
  for (const to of [...RAYS[from].flat(), ...leaps]) {
    if (to >= 0) choices[to] = { action_type: "move", action_data: { from: NAMES[from], to: NAMES[to] }, pick: PICK };
  }
  return choices;
});
/** @type {Choice} */
const OFFER = { action_type: "offer_draw", label: say("求和", "Offer a draw"), human: true };
/** @type {Choice[]} */
const ANSWERS = [
  { action_type: "accept_draw", label: say("同意和棋", "Accept the draw") },
  { action_type: "decline_draw", label: say("继续下", "Play on"), fallback: true },
];

/** @type {Paizhuo.Legal<State, Data>} */
export function legal(state, seat) {
  const toMove = (seat ^ state.red) === state.side;
  if (state.draw === "offered") return toMove ? [] : ANSWERS;
  if (!toMove) return [];
  const choices = movesIn(state).map((move) => CHOICES[move >> 7][move & 127]);
  if (state.wait === 0 && choices.length > 0) choices.push(OFFER);
  return choices;
}

/** @type {Paizhuo.Apply<State, Data>} */
export function apply(state, _seat, { action_type, action_data }) {
  if (action_type !== "move") {
    state.draw = action_type === "offer_draw" ? "offered" : action_type === "accept_draw" ? "agreed" : "declined";
    state.wait = PLIES_BETWEEN_OFFERS;
    return state;
  }
  const { board, generals } = state;
  const from = POINT[action_data.from];
  const to = POINT[action_data.to];
  const piece = board[from];
  const taken = board[to];
  board[from] = 0;
  board[to] = piece;
  if (KIND[piece] === GENERAL) generals[state.side] = to;
  state.lead += WORTH[piece][to] - WORTH[piece][from];
  state.hash += KEYS[piece][to] - KEYS[piece][from];
  state.quiet--;
  if (taken) {
    state.lead -= WORTH[taken][to];
    state.hash -= KEYS[taken][to];
    state.quiet = state.patience;
    state.trail = "";
  }
  const side = (state.side = 1 - state.side);
  const near = NEAR[generals[side]];
  state.check = (near[from] | near[to]) === 1 && attacked(board, generals[side], side);
  state.trail += signatureOf(state) + (state.check ? "+" : ".");
  state.last = (from << 7) | to;
  state.taken = taken;
  state.draw = "";
  if (state.wait > 0) state.wait--;
  return state;
}

/** @type {(board: number[]) => boolean} */
const armed = (board) => board.some((piece) => KIND[piece] >= HORSE);

/** @typedef {"mate" | "stalemate" | "perpetual" | "repetition" | "quiet" | "unarmed" | "agreed"} Reason */

/** @type {(state: State) => { reason: Reason, loser?: number } | null} Why the round is over, and which side has lost if either has. */
function endOf(state) {
  if (state.draw === "agreed") return { reason: "agreed" };
  if (!canMove(state)) return { reason: state.check ? "mate" : "stalemate", loser: state.side };
  if (state.patience - state.quiet >= 8) {
    const { trail } = state;
    const now = trail.slice(trail.lastIndexOf(" "));
    const first = trail.indexOf(now);
    const second = trail.indexOf(now, first + 1);
    if (second >= 0 && second < trail.length - now.length) {
      // The moves since the position first stood, of which the side to move made the first.
      const checks = trail.slice(first + now.length + 1).split(" ").map((entry) => entry.endsWith("+"));
      const [ours, theirs] = [0, 1].map((parity) => checks.every((check, ply) => check || ply % 2 !== parity));
      return ours === theirs ? { reason: "repetition" } : { reason: "perpetual", loser: ours ? state.side : 1 - state.side };
    }
  }
  if (state.quiet === 0) return { reason: "quiet" };
  return state.taken && !armed(state.board) ? { reason: "unarmed" } : null;
}

/** @type {Paizhuo.OutcomeOf<State>} */
export function outcome(state) {
  const end = endOf(state);
  if (!end) return null;
  const { loser } = end;
  return { scores: [0, 1].map((seat) => (loser === undefined ? 0 : (seat ^ state.red) === loser ? -1 : 1)), carry: 1 - state.red };
}

/** @type {Paizhuo.Evaluate<State>} */
export function evaluate({ lead, red }, seat) {
  return seat === red ? lead : -lead;
}

/**
 * Every move: captures first, of the dearest piece by the cheapest, and then the others by how much better the piece stands.
 * @type {Paizhuo.Promising<State, Data>}
 */
export function promising(state, seat) {
  if (state.draw === "offered") return legal(state, seat);
  const { board } = state;
  const sign = state.side === 0 ? 1 : -1;
  const moves = movesIn(state);
  const order = new Int32Array(moves.length);
  for (let index = moves.length - 1; index >= 0; index--) {
    const move = moves[index];
    const worth = WORTH[board[move >> 7]];
    const to = move & 127;
    const gain = sign * (board[to] ? -16 * WORTH[board[to]][to] - worth[to] : worth[to] - worth[move >> 7]) + (board[to] ? 500 : 0);
    order[index] = (-gain << 14) | move;
  }
  order.sort();
  const choices = [];
  for (let index = 0, length = order.length; index < length; index++) choices[index] = CHOICES[(order[index] >> 7) & 127][order[index] & 127];
  return choices;
}

// The table.

/** @type {Paizhuo.Line[]} */
const LINES = [
  ...[0, 1, 2, 3, 4, 5, 6, 7, 8, 9].map((rank) => [`a${rank}`, `i${rank}`]),
  ...[..."ai"].map((file) => [`${file}0`, `${file}9`]),
  ...[..."bcdefgh"].flatMap((file) => [[`${file}0`, `${file}4`], [`${file}5`, `${file}9`]]),
  ["d0", "f2"], ["f0", "d2"], ["d9", "f7"], ["f9", "d7"],
].map((through) => ({ through }));

/** @type {Paizhuo.Mark[]} */
const MARKS = [
  ..."b2 h2 a3 c3 e3 g3 i3 b7 h7 a6 c6 e6 g6 i6".split(" ").map((at) => /** @type {Paizhuo.Mark} */ ({ at, shape: "corners" })),
  { at: [2, 4.5], text: "楚　河", size: [2.4, 0.7] },
  { at: [6, 4.5], text: "汉　界", size: [2.4, 0.7] },
  // Each side counts the files from its own right, as the list of moves does.
  ...[..."九八七六五四三二一"].flatMap((numeral, file) => [
    /** @type {Paizhuo.Mark} */ ({ at: [file, -0.66], text: say(numeral, String(9 - file)), size: 0.3 }),
    /** @type {Paizhuo.Mark} */ ({ at: [file, 9.66], text: file + 1, size: 0.3 }),
  ]),
];

/** @type {(board: number[]) => Paizhuo.Grid} */
function zoneOf(board) {
  const pieces = POINTS.filter((point) => board[point]).sort((a, b) => board[a] - board[b]).map((point) => {
    const [kind, side] = [KIND[board[point]], SIDE[board[point]]];
    return /** @type {Paizhuo.Piece} */ ({
      id: `p${board[point]}`,
      kind: "disc",
      text: GLYPHS[side][kind],
      color: ["red", "black"][side],
      name: say("红黑"[side] + GLYPHS[side][kind], `${["Red", "Black"][side]} ${ENGLISH[kind]}`),
      at: NAMES[point],
    });
  });
  return { layout: "grid", columns: 9, rows: 10, firstRow: 0, on: "crossings", ruled: false, lines: LINES, marks: MARKS, pieces };
}

/**
 * The last move in the traditional notation, such as 炮二平五. Each side counts files from its own right.
 * @type {(state: State, numerals: string) => string}
 */
function notationOf({ board, last }, numerals) {
  const [from, to] = [last >> 7, last & 127];
  const [kind, side] = [KIND[board[to]], SIDE[board[to]]];
  const file = (/** @type {number} */ point) => numerals[side === 0 ? 8 - fileOf(point) : fileOf(point)];
  const advance = rankOf(to, side) - rankOf(from, side);
  const slanted = kind === ADVISER || kind === ELEPHANT || kind === HORSE;
  const motion = advance === 0 ? `平${file(to)}` : (advance > 0 ? "进" : "退") + (slanted ? file(to) : numerals[Math.abs(advance) - 1]);

  const alike = POINTS.filter((point) => point === from || (point !== to && KIND[board[point]] === kind && SIDE[board[point]] === side));
  const column = alike.filter((point) => fileOf(point) === fileOf(from)).sort((a, b) => rankOf(b, side) - rankOf(a, side));
  // Of two advisers or elephants on a file, only one can advance and only the other retreat.
  if (column.length === 1 || kind === ADVISER || kind === ELEPHANT) return GLYPHS[side][kind] + file(from) + motion;
  const place = (["前后", "前中后"][column.length - 2] ?? "一二三四五")[column.indexOf(from)];
  const others = alike.filter((point) => !column.includes(point)).map(fileOf);
  return place + (new Set(others).size < others.length ? file(from) : GLYPHS[side][kind]) + motion;
}

/** @type {Record<Reason, { shout: Paizhuo.Text, why: Paizhuo.Text }>} */
const ENDINGS = {
  mate: { shout: say("绝杀", "Checkmate!"), why: say("将死，无棋可解。", "Checkmate.") },
  stalemate: { shout: say("困毙", "Stalemate!"), why: say("无子可动，困毙判负。", "The side with no move loses.") },
  perpetual: { shout: say("长将判负", "Perpetual check"), why: say("长将不变，判负。", "The side that kept checking loses.") },
  repetition: { shout: say("和棋", "A draw"), why: say("同一局面出现三次，和棋。", "A draw: the same position for the third time.") },
  quiet: { shout: say("和棋", "A draw"), why: say("久未吃子，和棋。", "A draw: too long with no capture.") },
  unarmed: { shout: say("和棋", "A draw"), why: say("双方都没有能过河的棋子，和棋。", "A draw: neither side has a piece that can cross the river.") },
  agreed: { shout: say("和棋", "A draw"), why: say("双方同意和棋。", "A draw by agreement.") },
};

/** @type {(state: State, over: boolean) => Paizhuo.Told[]} What has just been done. */
function newsOf(state, over) {
  const { board, last, taken, draw } = state;
  const [mover, other] = [`{seat:${state.side ^ state.red}}`, `{seat:${1 ^ state.side ^ state.red}}`];
  if (draw === "offered") return [{ text: say(`${mover} 求和`, `${mover} offered a draw`), call: say("和棋吧？", "A draw?") }];
  if (draw === "declined") return [{ text: say(`${other} 不同意和棋`, `${other} declined the draw`), call: say("接着下", "Play on") }];
  if (draw === "agreed") return [{ text: say(`${other} 同意和棋`, `${other} accepted the draw`), call: say("好", "Agreed") }];
  if (!last) return [];
  const name = ENGLISH[KIND[board[last & 127]]];
  const written = notationOf(state, state.side === 1 ? "一二三四五六七八九" : "123456789");
  const prize = taken ? say(`，吃${GLYPHS[state.side][KIND[taken]]}`, `, taking the ${ENGLISH[KIND[taken]]}`) : say("", "");
  const text = say(`${other}：${written}${prize.zh}`, `${other} moved the ${name}${prize.en}`);
  if (state.check && !over) return [{ text, shout: say("将军", "Check!") }];
  const call = taken ? say(prize.zh.slice(1), `Takes the ${ENGLISH[KIND[taken]]}`) : say(notationOf(state, "一二三四五六七八九"), `${name[0].toUpperCase()}${name.slice(1)}`);
  return [{ text, call }];
}

/** @type {Paizhuo.ViewOf<State>} */
export function view(state) {
  const { last, red, side } = state;
  const end = endOf(state);
  const ending = end && ENDINGS[end.reason];
  const zone = { ...zoneOf(state.board), facing: red === 0 ? [0, 2] : [2, 0], last: last ? [NAMES[last >> 7], NAMES[last & 127]] : [] };
  if (state.check) zone.marks = [...MARKS, { at: NAMES[state.generals[side]], shape: "ring", color: "red", size: 1.15 }];
  const mover = `{seat:${side ^ red}}`;
  let status = ending?.why;
  if (!end && state.draw === "offered") status = say(`${mover} 求和`, `${mover} offered a draw`);
  else if (!end && state.check) status = say(`将军！${mover} 要应将`, `Check! ${mover} must answer it`);
  return {
    zones: [zone],
    log: [...newsOf(state, end !== null), ...(ending ? [{ text: ending.why, shout: ending.shout }] : [])],
    notes: [0, 1].map((seat) => (seat === red ? say("执红", "(Red)") : say("执黑", "(Black)"))),
    ...(status && { status }),
  };
}

/** @type {(name: Paizhuo.Text, note: Paizhuo.Text, position: string, from?: string) => { name: Paizhuo.Text, note: Paizhuo.Text, zone: Paizhuo.Zone }} */
function example(name, note, position, from) {
  const board = boardOf(position);
  /** @type {number[]} */
  const moves = [];
  if (from) addMoves(board, POINT[from], moves);
  /** @type {Paizhuo.Mark[]} */
  const reach = moves.map((move) => ({ at: NAMES[move & 127], color: "green", ...(board[move & 127] ? { shape: "ring", size: 1.15 } : { size: 0.4 }) }));
  return { name, note, zone: { ...zoneOf(board), marks: reach } };
}

/** @type {Paizhuo.RulesPage<Config>} */
export function rulesPage({ house_rules: { quiet_moves: quiet } }) {
  return [
    {
      title: say("目标", "The aim"),
      body: [
        say("红先黑后，轮流走一子。走到对方棋子所在的点，就把它吃掉。", "Red starts, and the sides move one piece in turn. A piece captures by moving onto an enemy's point."),
        say("下一步能吃对方的将帅，叫“将军”，对方必须应将。无法应将就输了。", "A threat to capture the general is check, and must be answered. If it cannot be, that is checkmate, and wins."),
        { examples: [example(say("开局", "The opening"), say("红方先走。", "Red moves first."), OPENING)] },
      ],
    },
    {
      title: say("棋子的走法", "How the pieces move"),
      body: [
        {
          facts: [
            [say("帅将", "General 帅 将"), say("直走一步，不出九宫。", "One step straight, within the palace.")],
            [say("仕士", "Adviser 仕 士"), say("斜走一步，不出九宫。", "One step diagonally, within the palace.")],
            [say("相象", "Elephant 相 象"), say("走“田”字，不过河。田字中心有子就不能走。", "Two steps diagonally, over an empty point, and never across the river.")],
            [say("马", "Horse 马"), say("走“日”字。紧挨着的直向有子，就蹩了马腿。", "One step straight onto an empty point, then one diagonally outwards.")],
            [say("车", "Chariot 车"), say("直走，远近不限，不能越子。", "Any distance straight, without jumping.")],
            [say("炮", "Cannon 炮"), say("走法同车，吃子时必须隔一个子。", "Moves as a chariot, but captures by jumping exactly one piece.")],
            [say("兵卒", "Soldier 兵 卒"), say("向前一步。过河后也能横走，不能后退。", "One step forwards. Across the river also sideways, but never back.")],
          ],
        },
        {
          examples: [
            example(say("蹩马腿", "A blocked horse"), say("兵挡住了马向前的两条路。", "The soldier blocks both of its ways forward."), "Ne3 Pe4", "e3"),
            example(say("炮打隔子", "A cannon's capture"), say("炮隔着卒吃马。", "It jumps the soldier to take the horse."), "Ce2 pe6 ne8", "e2"),
          ],
        },
      ],
    },
    {
      title: say("胜负与和棋", "Wins and draws"),
      body: [
        {
          list: [
            say("将帅不能在同一条直线上直接照面。", "The generals may never face each other on an open file."),
            say("被将死，或者轮到自己却无子可动（困毙），都算输。", "A side with no legal move loses, whether or not it is in check."),
            say("同一局面出现三次：一方步步将军（长将）则判负，否则和棋。长捉也算和棋。", "When a position stands for the third time, a side that alone gave check with every move loses. Otherwise it is a draw, even after a chase."),
            say(`连续 ${quiet} 回合不吃子，或双方都没有能过河的棋子，算和棋。`, `It is also a draw after ${quiet} moves each with no capture, or when no piece is left that can cross the river.`),
            say("五个回合之后，轮到自己时可以求和。被拒绝后要再等五个回合。", "After five moves each, you may offer a draw on your turn. If it is declined, the next offer waits five more."),
          ],
        },
        {
          examples: [
            example(say("马后炮", "Horse and cannon"), say("炮隔着马将军，马又管住两边：黑方被将死。", "The cannon checks over the horse, which guards both sides: black is mated."), "Kd0 Ne7 Ce5 ke9"),
            example(say("困毙", "Stalemate"), say("轮到黑方：向前被兵吃，向旁边与帅照面，判负。", "Black to move loses: the soldier guards one point, and red's general faces the other."), "Ke0 Pc8 kd9"),
          ],
        },
      ],
    },
  ];
}
