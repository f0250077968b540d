// Aeroplane Chess: race four planes round the board and home, by jumps and a shortcut, and send the others' back on the way.
//
// A plane is its progress: −1 in the hangar, 0 on the runway, 1 to 50 round the track, and 51 to 56 up its own lane.
// A corner is 0 at the bottom left, and counts clockwise, the way that planes fly.

/**
 * @typedef {{ planes: number, takeoff: string, exact: boolean }} Rules
 * @typedef {{ house_rules: Rules }} Config
 * @typedef {{ plane: string }} Data
 * @typedef {object} Flight What the last action did.
 * @property {number} seat
 * @property {number} plane −1 if none has moved.
 * @property {number} from
 * @property {number} hits How many planes it sent back.
 * @typedef {object} State
 * @property {Rules} rules
 * @property {number[][]} planes By seat.
 * @property {number} turn
 * @property {number} die
 * @property {number} throws
 * @property {boolean} choosing Whether the seat has thrown, and has yet to pick a plane.
 * @property {Flight | null} last
 */

/** @type {(zh: string, en: string) => { zh: string, en: string }} */
const say = (zh, en) => ({ zh, en });

/** @type {Record<string, { throws: number[], label: { zh: string, en: string } }>} */
const TAKEOFFS = {
  even: { throws: [2, 4, 6], label: say("2、4 或 6", "2, 4 or 6") },
  high: { throws: [5, 6], label: say("5 或 6", "5 or 6") },
  six: { throws: [6], label: say("6", "6") },
};

/** @type {Paizhuo.Meta} */
export const meta = {
  name: say("飞行棋", "Aeroplane Chess"),
  description: say("掷骰子起飞，跳格、飞越、撞机，先让所有飞机到达终点。", "Throw the die, jump, fly and knock others back. Be the first to bring all your planes home."),
  seats: { min: 2, max: 4 },
  emblem: "plane",
  open: true,
  house_rules: [
    { key: "planes", label: say("每人几架飞机", "Planes each"), default: 4, min: 1, max: 4 },
    {
      key: "takeoff",
      label: say("起飞点数", "Take off on"),
      default: "high",
      options: Object.entries(TAKEOFFS).map(([value, { label }]) => ({ value, label })),
    },
    { key: "exact", label: say("点数正好才到终点，多了退回", "Bounce back from home unless the throw is exact"), default: false },
  ],
};

const [HANGAR, RUNWAY, TURN_IN, HOME] = [-1, 0, 50, 56];
const [TRACK, QUARTER] = [52, 13];
/** The shortcut leads from one of a plane's own squares to another, over this square of the opposite lane. */
const [SHORTCUT, SHORTCUT_END, CROSSED] = [18, 30, 53];
const JUMP = 4;
const COLORS = ["red", "yellow", "blue", "green"];
const COLOR_NAMES = [say("红", "Red"), say("黄", "Yellow"), say("蓝", "Blue"), say("绿", "Green")];
/** By the number of seats, each one's corner, which is where the table puts its plate. */
const CORNERS = [[], [], [0, 2], [0, 1, 2], [0, 1, 2, 3]];

/** @type {(corner: number, progress: number) => number} The track's square, from 0. */
const squareOf = (corner, progress) => (corner * QUARTER + progress - 1) % TRACK;
/** @type {(progress: number) => boolean} */
const onTrack = (progress) => progress > RUNWAY && progress <= TURN_IN;
/** @type {(seat: number, plane: number) => string} */
const idOf = (seat, plane) => `p${seat}${plane}`;

/** @type {(corner: number, progress: number, plane?: number) => string} A plane that is home is parked in its hangar. */
function spotOf(corner, progress, plane = 0) {
  if (onTrack(progress)) return `t${squareOf(corner, progress)}`;
  return COLORS[corner][0] + (progress === HANGAR ? `h${plane}` : progress - (progress && TURN_IN));
}

// The rules.

/** @type {(from: number, die: number, rules: Rules) => number[]} Where a plane touches down: by the die, then after any jump or shortcut. */
function landingsOf(from, die, { exact }) {
  if (from === HANGAR) return [RUNWAY];
  const first = from + die;
  if (first > HOME) return [exact ? 2 * HOME - first : HOME];
  if (first >= TURN_IN || first % JUMP !== 2) return [first];
  if (first === SHORTCUT) return [first, SHORTCUT_END, SHORTCUT_END + JUMP];
  return first + JUMP === SHORTCUT ? [first, SHORTCUT, SHORTCUT_END] : [first, first + JUMP];
}

/** @type {(state: State) => number[]} The planes that the throw can move, and only one of any that stand together. */
function movable({ planes, turn, die, rules }) {
  const own = planes[turn];
  const found = [];
  for (let plane = 0; plane < own.length; plane++) {
    const free = own[plane] === HANGAR ? TAKEOFFS[rules.takeoff].throws.includes(die) : own[plane] !== HOME;
    if (free && own.indexOf(own[plane]) === plane) found.push(plane);
  }
  return found;
}

/** @type {(state: State, plane: number) => Flight} Moves a plane, and sends back the others' that it meets. */
function fly({ planes, turn: seat, die, rules }, plane) {
  const corners = CORNERS[planes.length];
  const from = planes[seat][plane];
  const landings = landingsOf(from, die, rules);
  const squares = landings.filter(onTrack).map((progress) => squareOf(corners[seat], progress));
  const crosses = landings.includes(SHORTCUT);
  planes[seat][plane] = landings[landings.length - 1];
  let hits = 0;
  for (let rival = 0; rival < planes.length; rival++) {
    if (rival === seat) continue;
    for (let other = 0; other < planes[rival].length; other++) {
      const progress = planes[rival][other];
      const hit = onTrack(progress)
        ? squares.includes(squareOf(corners[rival], progress))
        : crosses && progress === CROSSED && corners[rival] === (corners[seat] + 2) % 4;
      if (!hit) continue;
      planes[rival][other] = HANGAR;
      hits++;
    }
  }
  return { seat, plane, from, hits };
}

/** @type {Paizhuo.Setup<State, Config>} */
export function setup({ config: { house_rules: rules }, seats, random }) {
  const planes = Array.from({ length: seats }, () => Array(rules.planes).fill(HANGAR));
  return { rules, planes, turn: random.int(seats), die: 6, throws: 0, choosing: false, last: null };
}

/** @type {Paizhuo.Legal<State, Data>} */
export function legal(state, seat) {
  if (seat !== state.turn) return [];
  if (!state.choosing) return [{ action_type: "roll", label: say("掷骰子", "Throw the die") }];
  return movable(state).map((plane) => {
    const [landing] = landingsOf(state.planes[seat][plane], state.die, state.rules);
    const to = spotOf(CORNERS[state.planes.length][seat], landing);
    return { action_type: "move", action_data: { plane: idOf(seat, plane) }, pick: ["plane"], to };
  });
}

/**
 * A throw that leaves no choice makes its move as well.
 * @type {Paizhuo.Apply<State, Data>}
 */
export function apply(state, seat, action, random) {
  if (!state.choosing) {
    state.die = random.int(6) + 1;
    state.throws++;
  }
  const planes = state.choosing ? [Number(action.action_data.plane.at(-1))] : movable(state);
  state.last = planes.length === 1 ? fly(state, planes[0]) : { seat, plane: -1, from: HANGAR, hits: 0 };
  state.choosing = planes.length > 1;
  if (!state.choosing && state.die !== 6) state.turn = (seat + 1) % state.planes.length;
  return state;
}

/**
 * Each of the others pays the winner a point for every plane that is not home.
 * @type {Paizhuo.OutcomeOf<State>}
 */
export function outcome({ planes, last }) {
  if (!last || planes[last.seat].some((progress) => progress !== HOME)) return null;
  const away = planes.map((own) => own.filter((progress) => progress !== HOME).length);
  const pot = away.reduce((sum, count) => sum + count);
  return { scores: away.map((count) => (count === 0 ? pot : -count)) };
}

/**
 * About how many squares the seat has made good. Taking off is worth several, and so is being out of reach.
 * @type {Paizhuo.Evaluate<State>}
 */
export function evaluate({ planes }, seat) {
  let total = 0;
  for (const progress of planes[seat]) {
    if (progress === HOME) total += 86;
    else if (progress > TURN_IN) total += 72;
    else if (progress !== HANGAR) total += 14 + progress + (progress >= SHORTCUT ? 0 : 4);
  }
  return total;
}

// The table. The board's centre is [0, 0], and each corner's part is the first's, turned.

/** @type {(corner: number, place: number[]) => [number, number]} */
const turned = (corner, [x, y]) => (corner === 0 ? [x, y] : turned(corner - 1, [y, 0 - x]));

const FIRST_QUARTER = [[-3, -7], [-3, -6], [-3, -5], [-3, -4], [-4, -3], [-5, -3], [-6, -3], [-7, -3], [-7, -2], [-7, -1], [-7, 0], [-7, 1], [-7, 2]];
const STANDS = [[-6.7, -5.5], [-5.5, -5.5], [-6.7, -6.7], [-5.5, -6.7]];

/** @type {Paizhuo.Spots["spots"]} */
const SPOTS = COLORS.flatMap((color, corner) => {
  const { zh, en } = COLOR_NAMES[corner];
  /** @type {(id: string, place: number[], color: string, shape: "circle" | "square", name: Paizhuo.Text) => Paizhuo.Spots["spots"][0]} */
  const spot = (id, place, color, shape, name) => {
    const [x, y] = turned(corner, place);
    return { id, x, y, color, shape, name };
  };
  return [
    ...STANDS.map((place, plane) => spot(spotOf(corner, HANGAR, plane), place, color, "circle", say(`${zh}方机场`, `${en} hangar`))),
    spot(spotOf(corner, RUNWAY), [-4.1, -7], color, "circle", say(`${zh}方起飞点`, `${en} runway`)),
    ...FIRST_QUARTER.map((place, index) => {
      const square = squareOf(corner, index + 1);
      const owner = (square + 3) % 4;
      const name = say(`第 ${square + 1} 格，${COLOR_NAMES[owner].zh}色`, `Square ${square + 1}, ${COLORS[owner]}`);
      return spot(`t${square}`, place, COLORS[owner], "square", name);
    }),
    ...[1, 2, 3, 4, 5].map((step) => spot(spotOf(corner, TURN_IN + step), [0, step - 7], color, "square", say(`${zh}方跑道 ${step}`, `${en} lane ${step}`))),
    spot(spotOf(corner, HOME), [0, -1], color, "circle", say(`${zh}方终点`, `${en} home`)),
  ];
});

/** @type {Paizhuo.Line[]} */
const LINES = COLORS.map((color, corner) => ({ through: [spotOf(corner, SHORTCUT), spotOf(corner, SHORTCUT_END)], color, dashed: true, arrow: true }));

/** @type {Paizhuo.Mark[]} */
const MARKS = COLORS.flatMap((color, corner) => [
  { at: turned(corner, [-6.1, -6.1]), shape: "square", color, size: 2.8 },
  { at: spotOf(corner, RUNWAY), shape: "triangle", color, size: 0.45, turn: (corner + 1) % 4 },
  { at: spotOf(corner, HOME), shape: "star", color, size: 0.7 },
]);

/** @type {(pieces: Paizhuo.Piece[]) => Paizhuo.Spots} */
const boardWith = (pieces) => ({ layout: "spots", spots: SPOTS, lines: LINES, marks: MARKS, pieces });

/** @type {(from: number, die: number, rules: Rules) => number[]} Every square that a move touches, in order. */
function pathOf(from, die, rules) {
  const [first, ...onward] = landingsOf(from, die, rules);
  if (from === HANGAR) return [first];
  const counted = Array.from({ length: rules.exact ? die : first - from }, (_, step) => HOME - Math.abs(HOME - (from + step + 1)));
  return [...counted, ...onward];
}

/** @type {(state: State, last: Flight) => Paizhuo.Told} */
function newsOf({ die, rules, choosing, planes }, { seat, plane, from, hits }) {
  const threw = say(`{seat:${seat}} 掷出 ${die}`, `{seat:${seat}} threw ${die}`);
  const number = say(`${die} 点`, String(die));
  if (plane < 0) return { text: choosing ? threw : say(`${threw.zh}，不能起飞`, `${threw.en} and could not take off`), call: number };
  const landings = landingsOf(from, die, rules);
  const left = HOME - planes[seat][plane];
  let [deed, call] = [say(`走了 ${die} 步，还差 ${left} 格`, `flew ${die}, with ${left} to go`), number];
  if (from === HANGAR) [deed, call] = [say(`用 ${die} 点起飞`, `took off with a ${die}`), say("起飞", "Take-off!")];
  else if (left === 0) [deed, call] = [say("有一架飞机到达终点", "brought a plane home"), say("到了", "Home!")];
  else if (from + die > HOME) deed = say(`走了 ${die} 步，从终点退回`, `flew ${die} and bounced back`);
  else if (landings.length === 2) [deed, call] = [say(`走了 ${die} 步，同色跳四格`, `flew ${die} and jumped`), say("跳", "Jump!")];
  else if (landings.length === 3) [deed, call] = [say(`走了 ${die} 步，飞越捷径`, `flew ${die} and took the shortcut`), say("飞", "Shortcut!")];
  const text = say(`{seat:${seat}} ${deed.zh}`, `{seat:${seat}} ${deed.en}`);
  if (hits === 0) return { text, call };
  return { text: say(`${text.zh}，撞回 ${hits} 架`, `${text.en}, sending ${hits} back`), shout: say("撞机", "Hit!") };
}

/** @type {Paizhuo.ViewOf<State>} */
export function view(state) {
  const { planes, last, die, rules, turn } = state;
  const corners = CORNERS[planes.length];
  const path = last && last.plane >= 0 ? pathOf(last.from, die, rules).map((progress) => spotOf(corners[last.seat], progress)) : [];
  const pieces = planes.flatMap((own, seat) =>
    own.map((progress, plane) => {
      const corner = corners[seat];
      const { zh, en } = COLOR_NAMES[corner];
      /** @type {Paizhuo.Piece} */
      const piece = { id: idOf(seat, plane), kind: "pawn", color: COLORS[corner], at: spotOf(corner, progress, plane) };
      piece.name = say(`${zh}方 ${plane + 1} 号机`, `${en} plane ${plane + 1}`);
      if (progress === HOME) Object.assign(piece, { at: spotOf(corner, HANGAR, plane), text: "★" });
      if (last?.seat === seat && last.plane === plane) piece.via = progress === HOME ? path : path.slice(0, -1);
      return piece;
    }));
  const board = { ...boardWith(pieces), facing: corners.map((corner) => (4 - corner) % 4), last: path.slice(-1) };
  return {
    zones: [board, { pieces: [{ id: "die", kind: "die", value: die, roll: state.throws }] }],
    log: last ? [newsOf(state, last)] : [],
    notes: planes.map((own, seat) => {
      const [{ zh, en }, home] = [COLOR_NAMES[corners[seat]], own.filter((progress) => progress === HOME).length];
      return say(`${zh} · 到达 ${home}/${own.length}`, `${en} · ${home}/${own.length} home`);
    }),
    ...(state.choosing && { status: say(`请 {seat:${turn}} 选一架飞机`, `{seat:${turn}}: pick a plane`) }),
  };
}

/** @type {(name: Paizhuo.Text, note: Paizhuo.Text, from: number, die: number) => { name: Paizhuo.Text, note: Paizhuo.Text, zone: Paizhuo.Zone }} */
function example(name, note, from, die) {
  const route = [from, ...pathOf(from, die, { planes: 1, takeoff: "six", exact: true })].map((progress) => spotOf(0, progress));
  const zone = boardWith([{ kind: "pawn", color: COLORS[0], at: route[0] }]);
  return { name, note, zone: { ...zone, lines: [...LINES, { through: route, color: "black", arrow: true }], last: route.slice(-1) } };
}

/** @type {Paizhuo.RulesPage<Config>} */
export function rulesPage({ house_rules: { planes, takeoff, exact } }) {
  const { zh, en } = TAKEOFFS[takeoff].label;
  return [
    {
      title: say("怎么玩", "How to play"),
      body: [
        say(`每人 ${planes} 架飞机，最先全部到达终点的赢。`, planes === 1 ? "The first to bring their plane home wins." : `The first to bring all ${planes} of their planes home wins.`),
        {
          steps: [
            say(`轮流掷骰子。掷出 ${zh}，可以让一架飞机从机场到起飞点。`, `Throw the die in turn. On a ${en}, a plane may leave the hangar for the runway.`),
            say("或者让一架已起飞的飞机按点数顺时针前进。只有一种走法时，会自动走。", "Or fly a plane that has taken off, clockwise, by the number thrown. If there is only one move, it is made for you."),
            say("掷出 6，再掷一次。", "After a 6, throw again."),
            exact
              ? say("绕一圈后拐进自己颜色的跑道。点数正好才到终点，多出的步数要退回。", "After a lap, turn up the lane of your colour. Home needs the exact number: a plane bounces back by what is left over.")
              : say("绕一圈后拐进自己颜色的跑道，点数够了就到终点。", "After a lap, turn up the lane of your colour. Any number that is enough takes a plane home."),
          ],
        },
        say("结束时，其他人每有一架飞机没到终点，就付给赢家 1 分。", "At the end, the others pay the winner a point for each plane that is not home."),
      ],
    },
    {
      title: say("跳、飞、撞", "Jumps, the shortcut and hits"),
      body: [
        {
          facts: [
            [say("跳", "Jump"), say("停在自己颜色的格子上，就跳到下一个同色格。跑道入口不跳。", "Land on your own colour, and jump to its next square, except at the foot of your lane.")],
            [say("飞", "Shortcut"), say("停在自己颜色的虚线起点，就沿虚线飞过去，再跳一次。如果是跳到起点的，飞过去后不再跳。", "Land where your dashed line starts, and fly along it, then jump. If you jumped there, you fly but do not jump again.")],
            [say("撞", "Hit"), say("每次落下，都把那一格上别人的飞机全部撞回机场。飞越时，虚线下面跑道上的飞机也被撞回。", "Wherever you touch down, all the others' planes there go back to the hangar. So do any on the lane under your shortcut.")],
          ],
        },
        {
          examples: [
            example(say("跳", "A jump"), say("红方掷出 3，停在红格，再跳四格。", "Red throws 3, lands on red, and jumps four more."), 3, 3),
            example(say("飞", "The shortcut"), say("红方掷出 2，飞过棋盘，再跳一次。", "Red throws 2, flies across, and jumps."), 16, 2),
          ],
        },
      ],
    },
  ];
}
