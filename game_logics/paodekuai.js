// Pao De Kuai (跑得快): beat the last play with a higher one of its shape, and be the first with no cards left.

/**
 * A card is 4 × its rank + its suit, where rank 0 is the three. `counts` has a hand's number of each rank.
 * @typedef {{ must_beat: boolean, guard_last: boolean, three_aces: boolean, four_with_three: boolean, heart_ten: boolean, lead: string }} Rules
 * @typedef {"single" | "pair" | "run" | "pairs" | "triple" | "plane" | "four" | "bomb"} Kind
 * @typedef {{ kind: Kind, top: number, length: number }} Shape Its core has `length` ranks in a row, up to `top`.
 * @typedef {{ cards?: string[] }} Data
 * @typedef {object} Table What everyone knows.
 * @property {Rules} rules
 * @property {number} turn
 * @property {(Shape & { seat: number }) | null} best The play to beat.
 * @property {(number[] | null)[]} shown Each seat's last play in this trick. A pass has no cards.
 * @property {number[][]} played
 * @property {number[]} bombs How many of each seat's bombs have taken a trick.
 * @property {Shape[][]} unbeaten What each seat has shown that it cannot beat.
 * @typedef {Table & { hands: number[][] }} State Hands are sorted, lowest first.
 * @typedef {{ table: Table, hand: number[] }} Sight
 */

/** @type {(zh: string, en: string) => { zh: string, en: string }} */
const say = (zh, en) => ({ zh, en });

/** @type {Paizhuo.Meta} */
export const meta = {
  name: say("跑得快", "Pao De Kuai"),
  description: say(
    "每人 16 张，各打各的，管得上就要管。谁先出完谁赢，别人剩几张输几分。",
    "Sixteen cards each, and no partners. Beat the last play if you can, and go out first to win a point for each card left.",
  ),
  seats: { min: 2, max: 3 },
  emblem: "poker",
  house_rules: [
    { key: "must_beat", label: say("有牌必管", "You must beat a play if you can"), default: true },
    { key: "guard_last", label: say("下家报单，单张出最大", "Highest single before a last card"), default: true },
    { key: "three_aces", label: say("三个 A 算炸弹", "Three aces are a bomb"), default: false },
    { key: "four_with_three", label: say("可以四带三", "Four with three"), default: false },
    { key: "heart_ten", label: say("红桃 10 翻倍", "The 10♥ doubles"), default: false },
    {
      key: "lead",
      label: say("谁先出", "Who leads"),
      default: "winner",
      options: [{ value: "winner", label: say("上局赢家", "The last winner") }, { value: "spade_three", label: say("黑桃 3", "The 3♠") }],
    },
  ],
};

const RANKS = ["3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2"];
const [ACE, TWO] = [11, 12];
const NAMES = RANKS.flatMap((rank) => ["♠", "♥", "♣", "♦"].map((suit) => rank + suit));
const CARDS = Object.fromEntries(NAMES.map((name, card) => [name, card]));
const DECK = NAMES.filter((name) => !["A♠", "2♥", "2♣", "2♦"].includes(name)).map((name) => CARDS[name]);
const HAND_SIZE = 16;
const BOMB_POINTS = 10;

/**
 * For each rank of its core, a kind has `width` cards and takes `wings` others along. A chain has `least` ranks or more.
 * @type {Record<Kind, { width: number, wings: number, least?: number, name: { zh: string, en: string } }>}
 */
const KINDS = {
  single: { width: 1, wings: 0, name: say("单张", "single") },
  pair: { width: 2, wings: 0, name: say("对子", "pair") },
  run: { width: 1, wings: 0, least: 5, name: say("顺子", "run") },
  pairs: { width: 2, wings: 0, least: 2, name: say("连对", "run of pairs") },
  triple: { width: 3, wings: 2, name: say("三带二", "triple with two") },
  plane: { width: 3, wings: 2, least: 2, name: say("飞机", "plane") },
  four: { width: 4, wings: 3, name: say("四带三", "four with three") },
  bomb: { width: 4, wings: 0, name: say("炸弹", "bomb") },
};
const ALL_KINDS = /** @type {Kind[]} */ (Object.keys(KINDS));

const PLAY = say("出牌", "Play");
const [PASS, CANNOT] = [say("不要", "Pass"), say("要不起", "Pass")];

/** @type {(card: number) => number} */
const rankOf = (card) => card >> 2;
/** @type {(a: number, b: number) => number} */
const ascending = (a, b) => a - b;
/** @type {(shape: Shape) => number} */
const widthOf = ({ kind, top }) => (kind === "bomb" && top === ACE ? 3 : KINDS[kind].width);
/** @type {(shape: Shape) => number} */
const sizeOf = (shape) => (widthOf(shape) + KINDS[shape.kind].wings) * shape.length;
/** @type {(table: Table, seat: number) => number} */
const after = (table, seat) => (seat + 1) % table.played.length;
/** @type {(table: Table) => number} */
const winnerOf = (table) => table.played.findIndex((cards) => cards.length === HAND_SIZE);

/** @type {(cards: number[]) => number[]} */
function countsOf(cards) {
  const counts = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
  for (let place = 0; place < cards.length; place++) counts[cards[place] >> 2]++;
  return counts;
}

/**
 * Every shape whose core is among the cards, and which beats `best` if there is one.
 * @type {(counts: number[], best: Shape | null, rules: Rules) => Shape[]}
 */
function shapesIn(counts, best, rules) {
  /** @type {Shape[]} */
  const shapes = [];
  for (const kind of ALL_KINDS) {
    if (best ? kind !== best.kind && kind !== "bomb" : kind === "four" && !rules.four_with_three) continue;
    const { width, least } = KINDS[kind];
    const above = best?.kind === kind ? best.top : -1;
    for (let top = 0, row = 0; top <= (least ? ACE : TWO); top++) {
      row = counts[top] >= width ? row + 1 : 0;
      if (row === 0 || top <= above) continue;
      for (let length = least ?? 1; length <= (least ? row : 1); length++) {
        if (above < 0 || length === best?.length) shapes.push({ kind, top, length });
      }
    }
  }
  if (rules.three_aces && counts[ACE] === 3) shapes.push({ kind: "bomb", top: ACE, length: 1 });
  return shapes;
}

/**
 * What some cards are as a play on `best`. A hand's last cards may be short of wings.
 * @type {(cards: number[], isLast: boolean, best: Shape | null, rules: Rules) => Shape | undefined}
 */
function shapeOf(cards, isLast, best, rules) {
  const shapes = shapesIn(countsOf(cards), best, rules);
  return shapes.findLast((shape) => sizeOf(shape) === cards.length) ?? shapes.findLast((shape) => isLast && sizeOf(shape) > cards.length);
}

/**
 * The lowest rank that a seat may play as a single.
 * @type {(state: State, seat: number) => number}
 */
function lowestSingle(state, seat) {
  const hand = state.hands[seat];
  return state.rules.guard_last && state.hands[after(state, seat)].length === 1 ? rankOf(hand[hand.length - 1]) : 0;
}

/**
 * One play for each shape and rank, with the cards that the hand can best spare as its wings.
 * @type {(state: State, seat: number) => { shape: Shape, left: number[] }[]}
 */
function plays(state, seat) {
  const hand = state.hands[seat];
  const [counts, lowest] = [countsOf(hand), lowestSingle(state, seat)];
  const shapes = shapesIn(counts, state.best, state.rules).filter(({ kind, top }) => kind !== "single" || top >= lowest);
  return shapes.map((shape) => {
    const left = counts.slice();
    for (let rank = shape.top - shape.length + 1; rank <= shape.top; rank++) left[rank] -= widthOf(shape);
    if (sizeOf(shape) >= hand.length) left.fill(0);
    else if (KINDS[shape.kind].wings > 0) shedWings(left, KINDS[shape.kind].wings * shape.length);
    return { shape, left };
  });
}

/**
 * The play that leaves these counts.
 * @type {(hand: number[], left: number[]) => Paizhuo.Choice<Data>}
 */
function example(hand, left) {
  const cards = [];
  for (let place = 0; place < hand.length; place++) {
    const rank = hand[place] >> 2;
    if (left[rank] === 0 || (place >= left[rank] && hand[place - left[rank]] >> 2 === rank)) cards.push(NAMES[hand[place]]);
  }
  return { action_type: "play", action_data: { cards }, label: PLAY, example: true, to: "trick" };
}

/** @type {(state: State, canBeat: boolean) => Paizhuo.Choice<Data>[]} */
function passes({ best, rules }, canBeat) {
  return !best || (canBeat && rules.must_beat) ? [] : [{ action_type: "pass", label: canBeat ? PASS : CANNOT, fallback: true }];
}

/** @type {Paizhuo.Setup<State, { house_rules: Rules }, { winner: number }>} */
export function setup({ config: { house_rules: rules }, seats, random, carry }) {
  const deck = random.shuffle([...DECK]);
  const hands = Array.from({ length: seats }, () => deck.splice(0, HAND_SIZE).sort(ascending));
  const hasLed = rules.lead === "winner" && carry && carry.winner < seats;
  const turn = hasLed ? carry.winner : hands.findIndex((hand) => hand[0] === Math.min(...hands.flat()));
  return { rules, hands, turn, best: null, shown: hands.map(() => null), played: hands.map(() => []), bombs: hands.map(() => 0), unbeaten: hands.map(() => []) };
}

/** @type {Paizhuo.Legal<State, Data>} */
export function legal(state, seat) {
  if (seat !== state.turn || winnerOf(state) >= 0) return [];
  const examples = new Map(plays(state, seat).map(({ left }) => [left.join(""), example(state.hands[seat], left)]));
  return [...examples.values(), ...passes(state, examples.size > 0)];
}

/** @type {(shape: Shape) => { zh: string, en: string }} */
function described(shape) {
  const { least, name } = KINDS[shape.kind];
  return least ? say(` ${sizeOf(shape)} 张的${name.zh}`, `${name.en} of ${sizeOf(shape)} cards`) : name;
}

/** @type {Paizhuo.JudgeSelection<State>} */
export function judgeSelection(state, seat, { action_data }) {
  const { best, rules } = state;
  const [hand, cards] = [state.hands[seat], action_data.cards.map((name) => CARDS[name])];
  if (!cards.every((card) => hand.includes(card))) return say("只能出自己手里的牌", "Play only cards from your own hand");
  const isLast = cards.length === hand.length;
  const shape = shapeOf(cards, isLast, best, rules);
  if (shape?.kind === "single" && shape.top < lowestSingle(state, seat)) {
    return say("下家只剩一张，单张要出最大的", "The next player has one card left, so a single must be your highest");
  }
  if (shape) return true;

  const alone = shapeOf(cards, isLast, null, rules);
  if (best?.kind === "bomb") return say("只有更大的炸弹才管得上", "Only a higher bomb beats a bomb");
  if (best && alone?.kind === best.kind && alone.length === best.length) {
    return say(`不够大，要大过 ${RANKS[best.top]}`, `Too low: it must beat the ${RANKS[best.top]}`);
  }
  const short = shapeOf(cards, true, best, rules);
  if (short) {
    const lacking = sizeOf(short) - cards.length;
    return say(`还要再带 ${lacking} 张，最后一手才能少带`, `Add ${lacking} more of any rank. Only your last play may be short`);
  }
  if (best) return say(`要出更大的${described(best).zh}，或者炸弹`, `Play a higher ${described(best).en}, or a bomb`);
  const ranks = cards.map(rankOf).sort(ascending);
  if (ranks.length > 2 && ranks.every((rank, place) => rank === ranks[0] + place)) {
    return ranks.includes(TWO) ? say("2 不能连进顺子", "A 2 cannot be part of a run") : say("顺子至少要五张", "A run needs five cards or more");
  }
  return say("这几张牌不成牌型", "These cards make no combination");
}

/** @type {(state: State, seat: number) => void} */
function pass(state, seat) {
  const { best } = state;
  if (!best) return;
  if (state.rules.must_beat) {
    const isHigher = (/** @type {Shape} */ shape) => shape.kind === best.kind && shape.length === best.length && shape.top >= best.top;
    state.unbeaten[seat] = [...state.unbeaten[seat].filter((shape) => !isHigher(shape)), { kind: best.kind, top: best.top, length: best.length }];
  }
  state.shown[seat] = [];
  if (after(state, seat) !== best.seat) return;
  if (best.kind === "bomb") state.bombs[best.seat]++;
  state.best = null;
}

/** @type {(state: State, seat: number, cards: number[]) => void} */
function play(state, seat, cards) {
  const isLast = cards.length === state.hands[seat].length;
  const shape = shapeOf(cards, isLast, state.best, state.rules);
  if (!shape) throw new Error(`${cards.map((card) => NAMES[card])} cannot be played`);
  if (!state.best) state.shown.fill(null);
  state.hands[seat] = state.hands[seat].filter((card) => !cards.includes(card));
  state.played[seat].push(...cards);
  state.shown[seat] = cards;
  state.best = { ...shape, seat };
  if (isLast && shape.kind === "bomb") state.bombs[seat]++;
}

/** @type {Paizhuo.Apply<State, Data>} */
export function apply(state, seat, { action_data: { cards } }) {
  if (cards) play(state, seat, cards.map((name) => CARDS[name]));
  else pass(state, seat);
  state.turn = after(state, seat);
  return state;
}

/**
 * What a seat pays the winner for its cards.
 * @type {(state: State, seat: number, winner: number) => number}
 */
function penalty({ hands, played, rules }, seat, winner) {
  const left = hands[seat].length;
  const isDoubled = rules.heart_ten && [hands[seat], played[seat], played[winner]].some((cards) => cards.includes(CARDS["10♥"]));
  return (left === 1 ? 0 : left) * (left === HAND_SIZE ? 2 : 1) * (isDoubled ? 2 : 1);
}

/** @type {Paizhuo.OutcomeOf<State>} */
export function outcome(state) {
  const winner = winnerOf(state);
  if (winner < 0) return null;
  const { bombs } = state;
  const scores = bombs.map((own) => BOMB_POINTS * bombs.reduce((lead, other) => lead + own - other, 0));
  scores.forEach((_, seat) => {
    const points = penalty(state, seat, winner);
    scores[seat] -= points;
    scores[winner] += points;
  });
  return { scores, winners: [winner], carry: { winner } };
}

// What the players see.

const SPOKEN = [
  ["三", "three"], ["四", "four"], ["五", "five"], ["六", "six"], ["七", "seven"], ["八", "eight"], ["九", "nine"],
  ["十", "ten"], ["勾", "jack"], ["圈", "queen"], ["K", "king"], ["尖", "ace"], ["二", "two"],
];

/** @type {(card: number) => Paizhuo.Card} */
const face = (card) => ({ id: NAMES[card], text: NAMES[card] });
/** @type {(text: string) => string} */
const capital = (text) => text[0].toUpperCase() + text.slice(1);

/**
 * A play as it is laid down: its core, and then its wings.
 * @type {(cards: number[]) => number[]}
 */
function laidOut(cards) {
  const counts = countsOf(cards);
  return cards.toSorted((a, b) => Number(counts[rankOf(b)] > 2) - Number(counts[rankOf(a)] > 2) || a - b);
}

/** @type {(shape: Shape, size: number) => { zh: string, en: string }} */
function callOf({ kind, top }, size) {
  const [zh, en] = SPOKEN[top];
  const plural = en === "six" ? "sixes" : `${en}s`;
  if (kind === "single") return say(zh, capital(en));
  if (kind === "pair") return say(`对${zh}`, `Pair of ${plural}`);
  if (kind === "triple" && size < 5) return say(`三个${zh}`, `Three ${plural}`);
  return say(KINDS[kind].name.zh, capital(KINDS[kind].name.en));
}

/** @type {(state: State) => (Paizhuo.Text | Paizhuo.Told)[]} */
function story({ hands, turn, best, shown, rules }) {
  const seat = (turn + hands.length - 1) % hands.length;
  const cards = shown[seat];
  if (!cards) return [say(`这一局由 {seat:${turn}} 先出。`, `This round, {seat:${turn}} will lead.`)];
  if (!best || cards.length === 0) return [{ text: say(`{seat:${seat}} 不出。`, `{seat:${seat}} passed.`), call: rules.must_beat ? CANNOT : PASS }];
  const list = laidOut(cards).map((card) => RANKS[rankOf(card)]).join(" ");
  const text = say(`{seat:${seat}} 打出 ${list}。`, `{seat:${seat}} played ${list}.`);
  const call = callOf(best, cards.length);
  if (hands[seat].length === 1) return [{ text, call: say(`${call.zh}，报单！`, `${call.en}. Last card!`) }];
  return [best.kind === "bomb" || best.kind === "plane" ? { text, shout: say(`${call.zh}！`, `${call.en}!`) } : { text, call }];
}

/** @type {(state: State, seat: number | null) => Paizhuo.Text} */
function prompt(state, seat) {
  const { best, turn } = state;
  const winner = winnerOf(state);
  if (winner >= 0) return say(`{seat:${winner}} 先出完了`, `{seat:${winner}} went out first`);
  if (seat !== turn) return say(`等 {seat:${turn}} 出牌`, `Waiting for {seat:${turn}}`);
  if (!best) return say("轮到你，随便出", "Your lead: play any combination");
  if (shapesIn(countsOf(state.hands[seat]), best, state.rules).length === 0) return say("没有管得上的牌", "You cannot beat it");
  return say(`请出更大的${described(best).zh}`, `Play a higher ${described(best).en}`);
}

/** @type {(state: State, seat: number) => Paizhuo.Text} */
function note(state, seat) {
  const left = state.hands[seat].length;
  const isOver = winnerOf(state) >= 0;
  const words = [];
  if (isOver && left === HAND_SIZE) words.push(say("被关，翻倍", "Shut out: double"));
  else if (isOver && left > 0) words.push(say(`剩 ${left} 张`, `${left} left`));
  else if (left === 1) words.push(say("报单！", "Last card!"));
  else if (!isOver && state.shown[seat]?.length === 0 && seat !== state.turn) words.push(say("不出", "Passed"));
  if (state.bombs[seat] > 0) words.push(say(`炸弹 ×${state.bombs[seat]}`, `Bomb ×${state.bombs[seat]}`));
  return words.length === 0 ? "" : say(words.map(({ zh }) => zh).join(" · "), words.map(({ en }) => en).join(" · "));
}

/** @type {Paizhuo.ViewOf<State, Sight>} */
export function view(state, seat) {
  const { hands, ...table } = state;
  const isOver = winnerOf(state) >= 0;
  const { best, shown } = state;
  const { zh, en } = KINDS[best?.kind ?? "single"].name;
  /** @type {Paizhuo.Zone} */
  const trick = best
    ? { id: "trick", label: say(`{seat:${best.seat}} · ${zh}`, `{seat:${best.seat}} · ${en}`), layout: "fan", pieces: laidOut(shown[best.seat] ?? []).map(face) }
    : { id: "trick", layout: "fan", pieces: [] };
  return {
    status: prompt(state, seat),
    zones: [trick, ...hands.map((hand, owner) => ({ seat: owner, sort: false, pieces: hand.toReversed().map((card) => (isOver || owner === seat ? face(card) : null)) }))],
    log: story(state),
    turn: isOver ? [] : [state.turn],
    notes: hands.map((_, owner) => note(state, owner)),
    table,
    hand: seat === null ? [] : hands[seat],
  };
}

/** @type {Paizhuo.RulesPage<{ house_rules: Rules }>} */
export function rulesPage({ house_rules: rules }) {
  /** @type {(kind: Kind, cards: string, note: Paizhuo.Text) => { name: Paizhuo.Text, note: Paizhuo.Text, zone: Paizhuo.Zone }} */
  const shown = (kind, cards, note) => ({
    name: say(KINDS[kind].name.zh, capital(KINDS[kind].name.en)),
    note,
    zone: { layout: "fan", sort: false, pieces: cards.split(" ").map((text) => ({ text })) },
  });
  /** @type {<T>(holds: boolean, item: T) => T[]} */
  const when = (holds, item) => (holds ? [item] : []);
  return [
    {
      title: say("怎么玩", "How to play"),
      body: [
        say(
          "一副牌去掉大小王、三张 2 和一张 A，剩 48 张，每人 16 张。两个人玩时，多出的 16 张不用。从小到大是 3 到 K、A、2，不比花色。",
          "The deck has 48 cards: no jokers, one 2 and three aces. Everyone gets 16, and with two players the rest stay unseen. Cards rank from 3 up to K, A and 2, whatever their suit.",
        ),
        {
          steps: [
            rules.lead === "winner"
              ? say("第一局有黑桃 3 的人先出，以后上局赢家先出。", "The 3♠ leads the first round, and the last winner leads after that.")
              : say("有黑桃 3 的人先出。", "Whoever has the 3♠ leads."),
            say("轮流出牌型相同、张数相同而更大的牌，或者炸弹。", "In turn, play a higher combination of the same kind and size, or a bomb."),
            rules.must_beat ? say("管得上就必须管，管不上才能过。", "You must beat the play if you can. Otherwise you pass.") : say("不想管可以过。", "You may always pass instead."),
            say("别人都不出，最后出牌的人重新随便出。先出完的人赢。", "When all the others pass, you lead again. The first with no cards left wins."),
          ],
        },
        say("黑桃 3 没发出来时，牌最小的人先出。", "If the 3♠ was not dealt, the lowest card takes its place."),
        ...when(rules.guard_last, say("下家只剩一张时，你出单张必须出最大的。", "When the next player has one card left, any single that you play must be your highest card.")),
      ],
    },
    {
      title: say("牌型", "Combinations"),
      body: [
        {
          examples: [
            shown("single", "2♠", say("2 最大", "The 2 is the highest")),
            shown("pair", "9♠ 9♥", say("两张相同", "Two of a rank")),
            shown("run", "5♣ 6♦ 7♠ 8♥ 9♣", say("五张以上相连，最大到 A", "Five or more in a row, up to the ace")),
            shown("pairs", "7♠ 7♦ 8♥ 8♣", say("两对以上相连", "Two or more pairs in a row")),
            shown("triple", "Q♠ Q♥ Q♣ 3♦ 6♠", say("带任意两张，只比三张", "Any two go along. Only the triple counts")),
            shown("plane", "8♠ 8♥ 8♦ 9♠ 9♣ 9♦ 3♥ 4♣ 4♦ J♠", say("相连的三张，各带两张", "Triples in a row, with two cards for each")),
            ...when(rules.four_with_three, shown("four", "6♠ 6♥ 6♣ 6♦ 3♠ 5♥ 9♣", say("不算炸弹", "It is not a bomb"))),
            shown("bomb", "K♠ K♥ K♣ K♦", say("管任何别的牌型", "Beats every other kind")),
            ...when(rules.three_aces, shown("bomb", "A♥ A♣ A♦", say("最大的炸弹", "The highest bomb"))),
          ],
        },
        say("最后一手牌可以少带或不带。", "Your last play may take fewer cards along, or none."),
      ],
    },
    {
      title: say("计分", "Scoring"),
      body: [{
        facts: [
          [say("没出完", "Cards left"), say("每张给赢家 1 分", "1 point each, to the winner")],
          [say("只剩一张", "One card left"), say("不输分", "Nothing to pay")],
          [say("一张没出（被关）", "No card played"), say("翻倍，32 分", "Double: 32 points")],
          [say("没被管住的炸弹", "A bomb that is not beaten"), say(`每家给 ${BOMB_POINTS} 分`, `${BOMB_POINTS} points from each other player`)],
          ...when(rules.heart_ten, /** @type {[Paizhuo.Text, Paizhuo.Text]} */ ([say("拿到红桃 10", "Dealt the 10♥"), say("剩牌的输赢翻倍", "Pays or wins double for cards left")])),
        ],
      }],
    },
  ];
}

// What the search needs. A hand's burden is about how many leads it must win to go out.

const SINGLE_BURDEN = [1.15, 1.12, 1.09, 1.05, 1, 0.95, 0.9, 0.82, 0.72, 0.6, 0.4, 0.05, -0.7];
const PAIR_BURDEN = [1.05, 1, 0.95, 0.9, 0.85, 0.78, 0.7, 0.6, 0.45, 0.25, 0, -0.4];
const BOMB_BURDEN = -1.6;

/**
 * The burden of cards that are played rank by rank, with the worst of them as the triples' wings.
 * @type {(counts: number[]) => number}
 */
function plainBurden(counts) {
  let [burden, wings] = [0, 0];
  for (let rank = 0; rank <= ACE; rank++) {
    if (counts[rank] === 4) burden += BOMB_BURDEN;
    if (counts[rank] !== 3) continue;
    burden += counts[rank - 1] === 3 ? -0.3 : 0.8 - 0.09 * rank;
    wings += 2;
  }
  for (let rank = 0; rank <= TWO; rank++) {
    if (counts[rank] !== 1) continue;
    if (wings > 0 && rank < ACE) wings--;
    else burden += SINGLE_BURDEN[rank];
  }
  for (let rank = 0; rank <= ACE; rank++) {
    if (counts[rank] !== 2) continue;
    if (wings > 1 && rank < ACE) wings -= 2;
    else if (counts[rank - 1] === 2) burden -= 0.35;
    else burden += PAIR_BURDEN[rank];
  }
  return burden + 0.2 * wings;
}

/**
 * The least burden over the ways to take out runs that start at `from` or above, and what is left beside them.
 * @type {(counts: number[], from?: number) => { burden: number, rest: number[] }}
 */
function plan(counts, from = 0) {
  let best = { burden: plainBurden(counts), rest: counts };
  for (let low = from; low + 4 <= ACE; low++) {
    if (!(counts[low] && counts[low + 1] && counts[low + 2] && counts[low + 3] && counts[low + 4])) continue;
    const rest = counts.slice();
    for (let top = low; top <= ACE && rest[top] > 0; top++) {
      rest[top]--;
      if (top - low < 4 || (rest[top + 1] === 1 && top + 1 < ACE - 1)) continue;
      const next = plan(rest.slice(), low);
      next.burden += 0.75 - 0.06 * top;
      if (next.burden < best.burden) best = next;
    }
  }
  return best;
}

/**
 * Takes away the cards that a hand misses least.
 * @type {(counts: number[], wings: number) => void}
 */
function shedWings(counts, wings) {
  const rest = plan(counts).rest.slice();
  for (let due = wings; due > 0; due--) {
    let [spare, least] = [0, Infinity];
    for (let rank = 0; rank <= TWO; rank++) {
      const loss = rank + (rank >= ACE ? 12 : 0) + [30, 0, due > 1 ? 6 : 10, 20, 50][rest[rank]];
      if (counts[rank] > 0 && loss < least) [spare, least] = [rank, loss];
    }
    counts[spare]--;
    rest[spare] = Math.max(0, rest[spare] - 1);
  }
}

/**
 * A light hand is good, and so are bombs that have scored, and the lead.
 * @type {Paizhuo.Evaluate<State>}
 */
export function evaluate({ hands, best, turn, bombs }, seat) {
  const burden = plan(countsOf(hands[seat])).burden + 0.1 * hands[seat].length + 1.5 * BOMB_BURDEN * bombs[seat];
  return (seat === (best ? best.seat : turn) ? 0.5 : 0) - burden;
}

/**
 * The few plays that leave the lightest hand. A play that goes out is the only one worth a look.
 * @type {Paizhuo.Promising<State, Data>}
 */
export function promising(state, seat) {
  if (seat !== state.turn || winnerOf(state) >= 0) return [];
  const hand = state.hands[seat];
  const all = plays(state, seat);
  const out = all.find(({ shape }) => sizeOf(shape) >= hand.length);
  if (out && !countsOf(hand).includes(4)) return [example(hand, out.left)];
  const rated = all.map(({ shape, left }) => ({ left, burden: all.length > 1 ? plan(left).burden - 0.08 * sizeOf(shape) : 0 }));
  const best = rated.sort((a, b) => a.burden - b.burden).slice(0, state.best ? 4 : 6);
  return [...best.map(({ left }) => example(hand, left)), ...passes(state, all.length > 0)];
}

/**
 * Deals the unseen cards, and then swaps away any with which a seat would have had to beat a play that it passed.
 * @type {Paizhuo.GuessState<State, Sight>}
 */
export function guessState({ table, hand }, seat, random) {
  /** @type {Table} */
  const known = JSON.parse(JSON.stringify(table));
  const seen = new Set([...hand, ...table.played.flat()]);
  const unseen = random.shuffle(DECK.filter((card) => !seen.has(card)));
  const hands = table.played.map((cards, owner) => (owner === seat ? [...hand] : unseen.splice(0, HAND_SIZE - cards.length)));
  const ceilings = table.unbeaten.map((shapes) => Math.min(TWO, ...shapes.filter(({ kind }) => kind === "single").map(({ top }) => top)));
  for (let swaps = 0, isSettled = false; !isSettled && swaps < 40; swaps++) {
    isSettled = hands.every((held, owner) => {
      if (owner === seat) return true;
      const counts = countsOf(held);
      const [beating] = table.unbeaten[owner].flatMap((shape) => shapesIn(counts, shape, table.rules));
      if (!beating) return true;
      const third = hands.findIndex((_, other) => other !== seat && other !== owner);
      const pool = third < 0 ? unseen : hands[third];
      const rank = beating.top - random.int(beating.length);
      const fitting = pool.filter((card) => rankOf(card) <= ceilings[owner] && rankOf(card) !== rank);
      if (fitting.length === 0) return true;
      const [from, to] = [held.findIndex((card) => rankOf(card) === rank), pool.indexOf(fitting[random.int(fitting.length)])];
      [held[from], pool[to]] = [pool[to], held[from]];
      return false;
    });
  }
  return { ...known, hands: hands.map((held) => held.sort(ascending)) };
}
