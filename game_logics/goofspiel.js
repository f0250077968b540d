// Goofspiel: everyone bids a card in secret for each prize, and the highest bid takes it.

/**
 * @typedef {{ cards: number, ties_carry_over: boolean }} Config
 * @typedef {{ cards: string[] }} Data
 * @typedef {object} State A card is its value, from 1 for the ace to 13 for the king.
 * @property {boolean} carry
 * @property {number[]} prizes Those not yet turned up.
 * @property {number[]} pot Those being bid for.
 * @property {number[][]} hands A sealed bid stays in its hand until all are in.
 * @property {(number | null)[]} sealed
 * @property {number[]} shown The bids for the last prize.
 * @property {number[][]} won
 * @property {Paizhuo.Text[]} log
 */

/** @type {Paizhuo.Meta<Config>} */
export const meta = {
  name: { zh: "暗标夺分", en: "Goofspiel" },
  description: {
    zh: "每轮翻开一张奖牌，大家同时暗出一张，最大的拿走奖牌的分数（A 是 1，K 是 13）。每张牌只能用一次，打平则奖牌留到下一轮。",
    en: "A prize is turned up, and everyone bids a card in secret. The highest takes its points, from 1 for an ace to 13 for a king. Each card bids once, and a tie carries the prize over.",
  },
  seats: { min: 2, max: 3 },
  emblem: "cards",
  config: { cards: 13, ties_carry_over: true },
};

const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const SEAT_SUITS = ["♠", "♥", "♣"];
const PRIZE_SUIT = "♦";

/** @type {(zh: string, en: string) => Paizhuo.Text} */
const say = (zh, en) => ({ zh, en });
/** @type {(value: number, suit: string) => string} */
const nameOf = (value, suit) => RANKS[value - 1] + suit;
/** @type {(card: string) => number} */
const valueOf = (card) => RANKS.indexOf(card.slice(0, -1)) + 1;
/** @type {(values: number[], suit: string) => Paizhuo.Card[]} */
const faces = (values, suit) => values.map((value) => ({ id: nameOf(value, suit), text: nameOf(value, suit) }));
/** @type {(values: number[]) => number} */
const total = (values) => values.reduce((sum, value) => sum + value, 0);

/** @type {Paizhuo.Setup<State, Config>} */
export function setup({ config, seats, random }) {
  if (!(config.cards >= 1 && config.cards <= 13)) throw new Error("config.cards must be from 1 to 13");
  const suit = () => Array.from({ length: config.cards }, (_, index) => index + 1);
  const prizes = random.shuffle(suit());
  const hands = Array.from({ length: seats }, suit);
  const pot = prizes.splice(0, 1);
  return { carry: config.ties_carry_over, prizes, pot, hands, sealed: hands.map(() => null), shown: [], won: hands.map(() => []), log: [] };
}

/**
 * Every seat that has not bid has actions, so all bid at once.
 * @type {Paizhuo.Legal<State, Data>}
 */
export function legal({ hands, sealed }, seat) {
  if (sealed[seat] !== null) return [];
  return hands[seat].map((value) => ({
    action_type: "bid",
    action_data: { cards: [nameOf(value, SEAT_SUITS[seat])] },
    label: say("出价", "Bid"),
  }));
}

/** @type {Paizhuo.Apply<State, Data>} */
export function apply(state, seat, action) {
  state.sealed[seat] = valueOf(action.action_data.cards[0]);
  const bids = state.sealed.filter((bid) => bid !== null);
  if (bids.length < state.hands.length) return state;

  const highest = Math.max(...bids);
  const [winner, points, rank] = [bids.indexOf(highest), total(state.pot), RANKS[highest - 1]];
  if (winner === bids.lastIndexOf(highest)) {
    state.won[winner].push(...state.pot.splice(0));
    state.log = [say(`{seat:${winner}} 用 ${rank} 拿下 ${points} 分。`, `{seat:${winner}} won ${points} with the ${rank}.`)];
  } else if (state.carry && state.prizes.length > 0) {
    state.log = [say(`${rank} 打平，${points} 分留到下一轮。`, `A tie at ${rank}: ${points} carried over.`)];
  } else {
    state.pot = [];
    state.log = [say(`${rank} 打平，${points} 分作废。`, `A tie at ${rank}: nobody won the ${points}.`)];
  }
  state.hands = state.hands.map((hand, owner) => hand.filter((value) => value !== bids[owner]));
  state.pot.push(...state.prizes.splice(0, 1));
  return { ...state, shown: bids, sealed: bids.map(() => null) };
}

/** @type {Paizhuo.OutcomeOf<State>} */
export function outcome({ hands, won }) {
  return hands[0].length > 0 ? null : { scores: won.map(total) };
}

/**
 * A bid shows only in its own seat's view, so the others are sent nothing until the last one is in.
 * What is left in each hand is no secret: it follows from the bids that were shown.
 * @type {Paizhuo.ViewOf<State, { stake: number, unturned: number[] }>}
 */
export function view(state, seat) {
  const stake = total(state.pot);
  const bid = seat === null ? null : state.sealed[seat];
  let status = say(`这一轮争 ${stake} 分`, `${stake} at stake`);
  if (outcome(state)) status = say("本局结束", "The round is over");
  else if (bid !== null) status = say("已出价，等别人", "Your bid is sealed. Waiting for the others");
  else if (seat !== null) status = say(`出一张牌，争 ${stake} 分`, `Bid a card for ${stake} ${stake === 1 ? "point" : "points"}`);

  const seats = state.hands.flatMap((hand, owner) => {
    const [suit, own] = [SEAT_SUITS[owner], owner === seat ? bid : null];
    return [
      { label: say("手牌", "Hand"), seat: owner, cards: faces(hand.filter((value) => value !== own), suit) },
      own === null
        ? { label: say("上轮出价", "Last bid"), seat: owner, cards: faces(state.shown.slice(owner, owner + 1), suit) }
        : { label: say("已暗出", "Sealed"), seat: owner, cards: faces([own], suit) },
      { label: say("赢得", "Won"), seat: owner, cards: faces(state.won[owner], PRIZE_SUIT) },
    ];
  });
  return {
    status,
    zones: [
      { label: say("未翻", "To come"), cards: state.prizes.map(() => null) },
      { label: say("奖牌", "Prize"), cards: faces(state.pot, PRIZE_SUIT) },
      ...seats,
    ],
    log: state.log,
    notes: state.won.map((won) => say(`本局 ${total(won)} 分`, `Won: ${total(won)}`)),
    stake,
    unturned: state.prizes.toSorted((a, b) => a - b),
  };
}

/** @type {Paizhuo.RulesPage<Config>} */
export function rulesPage({ cards, ties_carry_over }) {
  const top = RANKS[cards - 1];
  /** @type {(...bids: number[]) => Paizhuo.Zone} */
  const bidding = (...bids) => ({
    layout: "row",
    pieces: bids.map((bid, seat) => ({ text: nameOf(bid, SEAT_SUITS[seat]), dim: bid < Math.max(...bids) })),
  });
  const tie = ties_carry_over
    ? say("奖牌留到下一轮一起争，最后一轮则作废", "The prize joins the next one. The last is lost")
    : say("奖牌作废", "Nobody wins the prize");
  return [
    {
      title: say("怎么玩", "How to play"),
      body: [
        {
          steps: [
            say(`每人拿一种花色的 A 到 ${top}。方块是奖牌，洗匀扣着。`, `Everyone holds one suit, from A to ${top}. The diamonds are the prizes, shuffled face down.`),
            say("每轮翻开一张奖牌，大家同时暗出一张。", "A prize is turned up, and everyone bids a card in secret."),
            say("一起亮牌，最大的拿走奖牌。出过的牌不能再用。", "The bids are shown together, and the highest takes the prize. Each card bids only once."),
          ],
        },
        {
          examples: [
            { name: say("大的赢", "The highest wins"), note: say("大一点就够", "One more is enough"), zone: bidding(7, 6) },
            { name: say("最大的打平", "A tie for the highest"), note: tie, zone: bidding(9, 9, 4) },
          ],
        },
      ],
    },
    {
      title: say("计分", "Scoring"),
      body: [
        say("牌出完后，奖牌分数最多的人赢。", "When the cards run out, the most points in prizes wins."),
        { facts: [["A", 1], ["2–10", say("按点数", "Its number")], ["J", 11], ["Q", 12], ["K", 13]] },
      ],
    },
  ];
}

/**
 * Ranks the prize among those to come, and bids the card of that rank or a little above it. Now and
 * then it gives a middling prize away for its lowest card, so that it cannot simply be outbid by one.
 * @type {Paizhuo.Bot<{ stake: number, unturned: number[] }, Data>}
 */
export function bot({ stake, unturned }, legal, random) {
  const rank = unturned.filter((prize) => prize < stake).length;
  if (rank < 0.7 * unturned.length && random.int(5) === 0) return legal[0];
  return legal[Math.min(legal.length - 1, rank + random.int(3))];
}
