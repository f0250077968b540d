// Liar's Dice (大话骰): bid on the dice under all the cups, until somebody calls the bluff.

/**
 * @typedef {{ dice: number, zhai: boolean, leopard: boolean, straight: boolean }} Rules
 * @typedef {{ count: number, face: number, pure: boolean }} Bid In a pure bid (斋), ones are not wild.
 * @typedef {{ count?: number, face?: number, pure?: boolean }} Data
 * @typedef {{ rules: Rules, seats: number, bids: (Bid & { seat: number })[] }} Table What everyone knows.
 * @typedef {Table & { cups: number[][], turn: number, opened: boolean, throws: number }} State
 * @typedef {{ opener: number, throws: number }} Carry
 * @typedef {{ table: Table, cup: number[], seat: number | null }} Sight
 */

/** @type {(zh: string, en: string) => { zh: string, en: string }} */
const say = (zh, en) => ({ zh, en });

/** @type {Paizhuo.Meta} */
export const meta = {
  name: say("大话骰", "Liar's Dice"),
  description: say(
    "每人摇一盅骰子，轮流叫全桌有几个几，一点百搭。越叫越大，不信就开！",
    "Shake your dice, and bid on what is under all the cups. Ones are wild. Bid higher, or call the bluff!",
  ),
  seats: { min: 2, max: 8, usual: 4 },
  emblem: "dice",
  house_rules: [
    { key: "dice", label: say("每人几颗骰子", "Dice each"), default: 5, min: 3, max: 6 },
    { key: "zhai", label: say("可以叫斋", "Pure bids (zhai)"), default: false },
    { key: "leopard", label: say("豹子多算一个", "A cup of one face counts one more"), default: false },
    { key: "straight", label: say("顺子不算数", "Five different dice count as none"), default: false },
  ],
};

/** From the lowest bid to the highest. */
const FACES = [2, 3, 4, 5, 6, 1];
const DIGITS = "零一二三四五六七八九";
const FACE_NAMES = ["", "ones", "twos", "threes", "fours", "fives", "sixes"];

/** @type {(value: number) => Paizhuo.Piece} */
const die = (value) => ({ kind: "die", value });
/** @type {(values: number[]) => number} */
const sum = (values) => values.reduce((total, value) => total + value, 0);
/** @type {(value: number, bid: Pick<Bid, "face" | "pure">) => boolean} */
const matches = (value, { face, pure }) => value === face || (value === 1 && !pure);

/**
 * How many dice a cup adds towards a bid.
 * @type {(cup: number[], bid: Pick<Bid, "face" | "pure">, rules: Rules) => number}
 */
function counted(cup, bid, rules) {
  if (rules.straight && cup.length >= 5 && new Set(cup).size === cup.length) return 0;
  let count = 0;
  for (const value of cup) if (matches(value, bid)) count++;
  return rules.leopard && count === cup.length ? count + 1 : count;
}

/**
 * The least bid that may come next, for each face, wild or pure.
 * @type {(table: Table) => Bid[]}
 */
function leastBids({ rules, seats, bids }) {
  const last = bids.at(-1);
  const least = FACES.flatMap((face) => {
    const ways = face === 1 ? [true] : rules.zhai ? [false, true] : [last?.pure ?? false];
    return ways.map((pure) => {
      if (!last) return { count: pure ? seats : seats + 1, face, pure };
      if (rules.zhai && pure !== last.pure) return { count: pure ? last.count - 1 : last.count * 2, face, pure };
      return { count: FACES.indexOf(face) > FACES.indexOf(last.face) ? last.count : last.count + 1, face, pure };
    });
  });
  return least.filter(({ count }) => count <= seats * rules.dice);
}

/** @type {Paizhuo.Setup<State, { house_rules: Rules }, Carry>} */
export function setup({ config: { house_rules: rules }, seats, random, carry }) {
  const shake = () => Array.from({ length: rules.dice }, () => 1 + random.int(6)).sort();
  const cups = Array.from({ length: seats }, shake);
  // A round may end before it has gone round, so the host opens the first.
  const turn = carry && carry.opener < seats ? carry.opener : 0;
  return { rules, seats, bids: [], cups, turn, opened: false, throws: (carry?.throws ?? 0) + 1 };
}

/**
 * Faces that need the same count share a choice, and all the choices share one picker.
 * @type {Paizhuo.Legal<State, Data>}
 */
export function legal(state, seat) {
  if (state.opened || seat !== state.turn) return [];
  const { rules, seats, bids } = state;
  /** @type {Map<string, Bid[]>} */
  const groups = new Map();
  // The picker starts at the first choice, which should not be the one that ends wild ones.
  for (const bid of leastBids(state).sort((a, b) => Number(a.pure) - Number(b.pure) || a.count - b.count)) {
    const key = `${bid.count} ${rules.zhai && bid.pure}`;
    groups.set(key, [...(groups.get(key) ?? []), bid]);
  }
  /** @type {Paizhuo.Choice<Data>[]} */
  const choices = [...groups.values()].map((group) => {
    const [{ count, pure }] = group;
    /** @type {Paizhuo.Dial[]} */
    const choose = [
      { key: "count", label: say("几个", "How many"), min: count, max: seats * rules.dice },
      { key: "face", label: say("几点", "Face"), options: group.map(({ face }) => ({ value: face, piece: die(face) })) },
    ];
    const way = { value: pure, label: pure ? say("斋", "Pure") : say("飞", "Wild") };
    if (rules.zhai) choose.push({ key: "pure", label: say("斋或飞", "Ones"), options: [way] });
    return { action_type: "bid", label: say("叫", "Bid"), choose };
  });
  if (bids.length > 0) choices.push({ action_type: "challenge", label: say("开！", "Liar!") });
  return choices;
}

/** @type {Paizhuo.Apply<State, Data>} */
export function apply(state, seat, { action_data: { count, face, pure } }) {
  if (count === undefined || face === undefined) return { ...state, opened: true };
  state.bids.push({ seat, count, face, pure: pure ?? (face === 1 || state.bids.some((bid) => bid.pure)) });
  state.turn = (seat + 1) % state.seats;
  return state;
}

/** @type {(state: State) => { found: number, winner: number, loser: number }} */
function showdown({ rules, bids, cups, turn }) {
  const bid = bids[bids.length - 1];
  const found = sum(cups.map((cup) => counted(cup, bid, rules)));
  return found >= bid.count ? { found, winner: bid.seat, loser: turn } : { found, winner: turn, loser: bid.seat };
}

/** @type {Paizhuo.OutcomeOf<State>} */
export function outcome(state) {
  if (!state.opened) return null;
  const { winner, loser } = showdown(state);
  const scores = state.cups.map((_, seat) => Number(seat === winner) - Number(seat === loser));
  return { scores, carry: { opener: loser, throws: state.throws } };
}

// What the players see.

/** @type {(count: number) => string} */
function inChinese(count) {
  if (count < 10) return count === 2 ? "两" : DIGITS[count];
  return `${count < 20 ? "" : DIGITS[Math.floor(count / 10)]}十${count % 10 === 0 ? "" : DIGITS[count % 10]}`;
}

/** @type {(bid: Bid, rules: Rules) => { zh: string, en: string }} */
function named({ count, face, pure }, rules) {
  const [zh, en] = rules.zhai && pure && face !== 1 ? ["斋", ", pure"] : ["", ""];
  return say(`${inChinese(count)}个${DIGITS[face]}${zh}`, `${count} ${FACE_NAMES[face]}${en}`);
}

/** @type {(state: State) => (Paizhuo.Text | Paizhuo.Told)[]} */
function story(state) {
  const { rules, bids, turn } = state;
  const last = bids.at(-1);
  if (!last) return [say(`摇好了，{seat:${turn}} 先叫。`, `The dice are shaken. {seat:${turn}} will bid first.`)];
  const call = named(last, rules);
  if (state.opened) {
    const { found, loser } = showdown(state);
    const [zh, en] = last.face === 1 ? ["", ""] : last.pure ? ["不算一点，", " without the ones"] : ["连一点在内", " with the ones"];
    return [
      { text: say(`{seat:${turn}} 不信${call.zh}，开！`, `{seat:${turn}} challenged ${call.en}.`), shout: say("开！", "Liar!") },
      say(`${zh}共有 ${found} 个，{seat:${loser}} 输了。`, `The count was ${found}${en}, so {seat:${loser}} lost.`),
    ];
  }
  const told = { text: say(`{seat:${last.seat}} 叫${call.zh}。`, `{seat:${last.seat}} bid ${call.en}.`), call };
  if (last.pure === (bids.at(-2)?.pure ?? false)) return [told];
  return [told, last.pure ? say("一点不再百搭。", "Ones are no longer wild.") : say("一点又是百搭了。", "Ones are wild again.")];
}

/** @type {(state: State, seat: number | null) => Paizhuo.Text} */
function prompt(state, seat) {
  const last = state.bids.at(-1);
  const total = state.seats * state.rules.dice;
  if (!state.opened && seat !== state.turn) return say(`等 {seat:${state.turn}} 叫`, `Waiting for {seat:${state.turn}}`);
  if (!last) return say(`全桌 ${total} 颗骰子，你先叫`, `You open. There are ${total} dice in all`);
  const { zh, en } = named(last, state.rules);
  if (!state.opened) return say(`${zh}？往上叫，或者开`, `${en}? Bid higher, or call “Liar!”`);
  const { found, loser } = showdown(state);
  return say(`叫${zh}，实有 ${found} 个，{seat:${loser}} 输`, `${en} bid, ${found} found: {seat:${loser}} lost`);
}

/**
 * The bid that stands: its count and its face.
 * @type {(table: Table) => Paizhuo.Zone}
 */
function bidZone({ rules, seats, bids }) {
  const last = bids.at(-1);
  const total = seats * rules.dice;
  if (!last) return { id: "bid", label: say(`共 ${total} 颗 · 一点百搭`, `${total} dice · ones are wild`), layout: "row", pieces: [{ kind: "tile", text: "?" }, { kind: "die", hidden: true }] };
  const { zh, en } = named(last, rules);
  const [zhWild, enWild] = last.pure ? ["一点不百搭", "nothing is wild"] : ["一点百搭", "ones are wild"];
  /** @type {Paizhuo.Piece[]} */
  const pieces = [{ kind: "tile", text: last.count }, die(last.face)];
  return { id: "bid", label: say(`${zh} · ${zhWild}`, `${en} · ${enWild}`), layout: "row", pieces };
}

/** @type {Paizhuo.ViewOf<State, Sight>} */
export function view(state, seat) {
  const { rules, seats, bids, cups, opened } = state;
  const last = bids[bids.length - 1];
  /** @type {(cup: number[], owner: number) => Paizhuo.Zone} */
  const cupZone = (cup, owner) => ({
    seat: owner,
    layout: "row",
    pieces: cup.map((value, place) => {
      const id = `${owner}-${place}`;
      if (!opened && owner !== seat) return { id, kind: "die", hidden: true };
      const dim = opened && !(matches(value, last) && counted(cup, last, rules) > 0);
      return { id, kind: "die", value, roll: state.throws, dim };
    }),
  });
  return {
    status: prompt(state, seat),
    zones: [bidZone(state), ...cups.map(cupZone)],
    log: story(state),
    turn: opened ? [] : [state.turn],
    notes: cups.map((cup, owner) => {
      if (opened) return say(`有 ${counted(cup, last, rules)} 个`, `${counted(cup, last, rules)} matching`);
      const own = bids.findLast((bid) => bid.seat === owner);
      return own ? named(own, rules) : "";
    }),
    table: { rules, seats, bids },
    cup: seat === null ? [] : cups[seat],
    seat,
  };
}

/** @type {Paizhuo.RulesPage<{ house_rules: Rules }>} */
export function rulesPage({ house_rules: rules }) {
  /** @type {(cup: number[], face: number, pure: boolean) => Paizhuo.Zone} */
  const shown = (cup, face, pure) => ({ layout: "row", pieces: cup.map((value) => ({ ...die(value), dim: !matches(value, { face, pure }) })) });
  const zhai = say(
    "叫“斋”时一点不百搭，叫一点总是斋。改叫斋，个数可以比上家少一个；从斋改回“飞”（一点百搭），个数要翻倍。",
    "In a pure bid (zhai) ones are not wild, and a bid on ones is always pure. To turn pure, you may bid one die fewer than the last bid. To turn wild again, double the count.",
  );
  const plain = say("只要有人叫过一点，这一局一点就不再百搭。", "Once anyone has bid ones, they are not wild for the rest of the round.");
  const extras = [
    rules.leopard && say("豹子：一盅骰子全都算数时，多算一个。", "A cup in which every die counts adds one more."),
    rules.straight && say("顺子：一盅五颗以上、点数各不相同时，一个也不算。", "A cup of five or more dice that are all different counts as none."),
  ].filter((text) => text !== false);
  return [
    {
      title: say("怎么玩", "How to play"),
      body: [{
        steps: [
          say(`每人摇 ${rules.dice} 颗骰子，只能看自己的。`, `Everyone shakes ${rules.dice} dice, and sees only their own.`),
          say("轮流叫数。“四个五”是说：全桌加起来至少有四个五点。", "Bid in turn. “4 fives” says that all the cups together hold at least four fives."),
          say("轮到你时，要么叫得更大，要么不信上家，喊“开”。", "On your turn, bid higher, or challenge the last bid."),
          say("大家亮出骰子。够数，开的人输；不够，叫的人输。", "All the dice are shown. If there are enough, the challenger loses. If not, the bidder does."),
        ],
      }],
    },
    {
      title: say("叫数", "Bidding"),
      body: [{
        list: [
          say("第一口至少比人数多一个；叫一点或叫斋，可以和人数一样。", "The first bid is at least one more than the number of players. If nothing is wild in it, it may equal that number."),
          say("叫得更大：个数更多，或者个数相同、点数更大。", "A higher bid has more dice, or as many of a higher face."),
          say("点数从小到大是 2、3、4、5、6、1。", "From low to high, the faces are 2, 3, 4, 5, 6, 1."),
        ],
      }],
    },
    {
      title: say("一点百搭", "Wild ones"),
      body: [
        say("一点可以当任何点数。", "A one counts as any face."),
        rules.zhai ? zhai : plain,
        {
          examples: [
            { name: say("算三个五", "Three fives"), note: say("一点也算五", "The one counts too"), zone: shown([1, 2, 5, 5, 6], 5, false) },
            { name: say("只算两个五", "Only two fives"), note: say("一点不百搭时", "When ones are not wild"), zone: shown([1, 2, 5, 5, 6], 5, true) },
          ],
        },
        ...extras,
      ],
    },
    {
      title: say("计分", "Scoring"),
      body: [say("输的人给赢的人 1 分，下一局由输的人先叫。", "The loser pays the winner 1 point, and opens the next round.")],
    },
  ];
}

// The bots.

/**
 * Every sorted cup of some dice, with the number of throws that give it.
 * @type {(dice: number) => { cup: number[], ways: number }[]}
 */
function allCups(dice) {
  if (dice === 0) return [{ cup: [], ways: 1 }];
  return allCups(dice - 1).flatMap(({ cup, ways }) =>
    FACES.filter((face) => face >= (cup.at(-1) ?? 1)).map((face) => ({
      cup: [...cup, face],
      ways: (ways * dice) / (1 + cup.filter((value) => value === face).length),
    })));
}

const CUPS = [0, 1, 2, 3, 4, 5, 6].map(allCups);

/**
 * `trust` is how much a bid says about the bidder's cup; it is shared out among the seats, since at a large table most bids
 * follow the crowd. `whim` is the most that chance adds to a move's worth, which runs from −1 for a sure loss to 1 for a sure win.
 * `slip` is how far it may misjudge the other cups when it weighs a challenge, in dice at a table of two.
 */
const STYLES = {
  easy: { trust: 0, whim: 1, slip: 1.3 },
  normal: { trust: 0.7, whim: 0.5, slip: 0.6 },
  hard: { trust: 1.8, whim: 0.12, slip: 0 },
};
/** What a bot dislikes about each die that it bids beyond the least. It leaves the others room to bid. */
const JUMP = 0.05;

/**
 * Odds are lists of chances by count. These are the odds of the sum of two counts.
 * @type {(first: number[], second: number[]) => number[]}
 */
function together(first, second) {
  const odds = Array(first.length + second.length - 1).fill(0);
  for (let a = 0; a < first.length; a++) for (let b = 0; b < second.length; b++) odds[a + b] += first[a] * second[b];
  return odds;
}

/** @type {(odds: number[], count: number) => number} */
const atLeast = (odds, count) => sum(odds.slice(Math.max(0, count)));

/**
 * How a bot reads the table: the odds of what a seat's cup adds to a bid, given what that seat has bid.
 * @type {(table: Table, trust: number) => (seat: number | null, bid: Bid) => number[]}
 */
function reader({ rules, seats, bids }, trust) {
  const cups = CUPS[rules.dice];
  /** @type {Record<string, number[]>} */
  const known = {};
  /** @type {(bid: Bid) => number[]} */
  const counts = (bid) => (known[`${bid.face} ${bid.pure}`] ??= cups.map(({ cup }) => counted(cup, bid, rules)));
  const unread = cups.map(({ ways }) => ways);
  const weights = Array.from({ length: seats }, (_, seat) =>
    bids.filter((bid) => bid.seat === seat).slice(-2).reduce((weight, bid) => counts(bid).map((count, cup) => weight[cup] * (1 + trust / seats) ** count), unread));
  return (seat, bid) => {
    const [weight, count] = [seat === null ? unread : weights[seat], counts(bid)];
    const odds = Array(rules.dice + 2).fill(0);
    for (let cup = 0; cup < cups.length; cup++) odds[count[cup]] += weight[cup];
    const total = sum(odds);
    return odds.map((chance) => chance / total);
  };
}

/**
 * Weighs a challenge against each small raise. A raise matters only if the next seat challenges it, which
 * it does when its own cup makes the bid look unlikely: and that is just when the bid is likeliest to fail.
 * @type {Paizhuo.Bot<Sight, Data>}
 */
export function bot({ table, cup, seat }, _legal, random, level) {
  const { rules, seats, bids } = table;
  const { trust, whim, slip } = STYLES[level];
  const error = Math.round(slip * Math.sqrt(seats - 1) * (random.int(201) / 100 - 1));
  const read = reader(table, trust);
  const next = ((seat ?? 0) + 1) % seats;
  const rest = Array.from({ length: seats - 2 }, (_, place) => (next + 1 + place) % seats);
  /** @type {(bid: Bid) => number[]} */
  const restOdds = (bid) => rest.map((other) => read(other, bid)).reduce(together, [1]);

  /** @type {{ action: Paizhuo.Action<Data>, worth: number }[]} */
  const moves = [];
  const last = bids.at(-1);
  if (last) {
    const lacking = last.count - counted(cup, last, rules);
    const holds = lacking > 0 ? atLeast(together(restOdds(last), read(next, last)), Math.max(1, lacking + error)) : 1;
    moves.push({ action: { action_type: "challenge", action_data: {} }, worth: 1 - 2 * holds });
  }
  for (const least of leastBids(table)) {
    const { face, pure } = least;
    const [own, others, theirs] = [counted(cup, least, rules), restOdds(least), read(next, least)];
    const asTheySee = together(others, read(null, least));
    for (let count = least.count; count <= Math.min(least.count + 2, seats * rules.dice); count++) {
      const worth = sum(theirs.map((chance, held) => {
        const holds = atLeast(others, count - own - held);
        const doubt = 1 / (1 + Math.exp(10 * (atLeast(asTheySee, count - held) - 0.4)));
        return chance * doubt * (2 * holds - 1);
      })) - JUMP * (count - least.count);
      moves.push({ action: { action_type: "bid", action_data: rules.zhai ? { count, face, pure } : { count, face } }, worth });
    }
  }
  // Each face has one whim, so that a bluff picks a face and still bids it soundly. Nobody ends wild ones on a whim.
  const whims = FACES.map(() => random.int(1000) / 1000);
  /** @type {(data: Data) => number} */
  const whimFor = ({ face, pure }) => (!face ? 0.5 : face === 1 || (pure && !last?.pure) ? 0.1 : whims[face - 1]);
  const rating = (/** @type {typeof moves[0]} */ { action, worth }) => worth + whim * whimFor(action.action_data);
  return moves.reduce((best, move) => (rating(move) > rating(best) ? move : best)).action;
}
