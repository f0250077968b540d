// Crazy Eights: match the suit or the rank of the top card, and be the first with no cards left.

/**
 * @typedef {{ hand_size: number, hand_size_for_two: number, draw_two: string, skip: string, reverse: string }} Config
 * @typedef {{ cards?: string[], suit?: string }} Data
 * @typedef {object} State A card is its text, such as "10♥".
 * @property {Config} config
 * @property {string[][]} hands
 * @property {string[]} stock
 * @property {string[]} pile The top card is the last.
 * @property {string} suit The suit to follow.
 * @property {number} turn
 * @property {number} direction 1 or -1.
 * @property {string | null} drawn The card just drawn, which may still be played.
 * @property {number} passes In a row, with nothing to draw.
 * @property {Paizhuo.Text[]} log
 */

/** @type {Paizhuo.Meta<Config>} */
export const meta = {
  name: { zh: "疯狂八", en: "Crazy Eights" },
  description: {
    zh: "跟花色或点数出牌，8 是万能牌。2 让下家摸两张，Q 跳过下家，A 反转方向。先出完的人赢得别人手里的点数。",
    en: "Match the suit or the rank; eights are wild. A 2 makes the next player draw two, a queen skips and an ace reverses. Go out first to win the points in the other hands.",
  },
  seats: { min: 2, max: 4 },
  // An empty rank switches that effect off.
  config: { hand_size: 5, hand_size_for_two: 7, draw_two: "2", skip: "Q", reverse: "A" },
};

const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const SUITS = ["♠", "♥", "♣", "♦"];
const SUIT_NAMES = [["黑桃", "Spades"], ["红桃", "Hearts"], ["梅花", "Clubs"], ["方块", "Diamonds"]];
const WILD = "8";

/** @type {(zh: string, en: string) => Paizhuo.Text} */
const say = (zh, en) => ({ zh, en });
/** @type {(card: string) => string} */
const rankOf = (card) => card.slice(0, -1);
/** @type {(card: string) => string} */
const suitOf = (card) => card.slice(-1);
/** @type {(card: string) => number} */
const points = (card) => (rankOf(card) === WILD ? 50 : Math.min(10, RANKS.indexOf(rankOf(card)) + 1));
/** @type {(card: string) => number} */
const order = (card) => (rankOf(card) === WILD ? 4 : SUITS.indexOf(suitOf(card))) * 13 + RANKS.indexOf(rankOf(card));
/** @type {(card: string) => Paizhuo.Card} */
const face = (card) => ({ id: card, text: card });
/** @type {(suit: string) => string[]} */
const suitName = (suit) => SUIT_NAMES[SUITS.indexOf(suit)].map((name) => `${suit} ${name}`);
/** @type {(state: State) => string} */
const topCard = (state) => state.pile[state.pile.length - 1];
/** @type {(state: State, card: string) => boolean} */
const fits = (state, card) => [WILD, rankOf(topCard(state))].includes(rankOf(card)) || suitOf(card) === state.suit;
/** @type {(state: State) => number} */
const nextSeat = ({ turn, direction, hands }) => (turn + direction + hands.length) % hands.length;

/** @type {Paizhuo.Setup<State, Config>} */
export function setup({ config, seats, random }) {
  const size = seats === 2 ? config.hand_size_for_two : config.hand_size;
  if (!(size >= 1 && size * seats <= 44)) throw new Error(`${seats} hands of ${size} cards cannot be dealt`);
  const stock = random.shuffle(SUITS.flatMap((suit) => RANKS.map((rank) => rank + suit)));
  const hands = Array.from({ length: seats }, () => stock.splice(0, size));
  const pile = stock.splice(stock.findIndex((card) => rankOf(card) !== WILD), 1);
  const turn = random.int(seats);
  const log = [say(`翻开 ${pile[0]}，{seat:${turn}} 先出。`, `The ${pile[0]} was turned up. First to play: {seat:${turn}}.`)];
  return { config, hands, stock, pile, suit: suitOf(pile[0]), turn, direction: 1, drawn: null, passes: 0, log };
}

/** @type {Paizhuo.Legal<State, Data>} */
export function legal(state, seat) {
  if (seat !== state.turn) return [];
  const playable = state.drawn ? [state.drawn] : state.hands[seat].filter((card) => fits(state, card));
  /** @type {Paizhuo.Choice<Data>[]} */
  const choices = playable.flatMap((card) => {
    if (rankOf(card) !== WILD) return [{ action_type: "play", action_data: { cards: [card] }, label: say("出牌", "Play") }];
    return SUITS.map((suit) => {
      const [zh, en] = suitName(suit);
      return { action_type: "play", action_data: { cards: [card], suit }, label: say(zh, en) };
    });
  });
  const canDraw = state.stock.length > 0 || state.pile.length > 1;
  if (state.drawn) {
    choices.push({ action_type: "pass", label: say("留着", "Keep it") });
  } else if (canDraw && playable.every((card) => rankOf(card) === WILD)) {
    // Nobody is forced to spend an eight.
    choices.push({ action_type: "draw", label: say("摸牌", "Draw") });
  } else if (playable.length === 0) {
    choices.push({ action_type: "pass", label: say("过", "Pass") });
  }
  return choices;
}

/**
 * Gives a seat the top card of the stock, which is made anew from the pile when it runs out.
 * @type {(state: State, seat: number, random: Paizhuo.Random) => string | undefined}
 */
function draw(state, seat, random) {
  if (state.stock.length === 0) state.stock = random.shuffle(state.pile.splice(0, state.pile.length - 1));
  const card = state.stock.pop();
  if (card) state.hands[seat].push(card);
  return card;
}

/** @type {(state: State, card: string, named: string | undefined, random: Paizhuo.Random) => void} */
function play(state, card, named, random) {
  const { config, turn, hands } = state;
  hands[turn] = hands[turn].filter((held) => held !== card);
  state.pile.push(card);
  state.suit = named ?? suitOf(card);
  const [zh, en] = named ? [`，改成 ${suitName(named)[0]}`, ` and named ${suitName(named)[1]}`] : ["", ""];
  state.log = [say(`{seat:${turn}} 打出 ${card}${zh}。`, `{seat:${turn}} played ${card}${en}.`)];
  if (hands[turn].length === 0) return;

  const victim = nextSeat(state);
  if (rankOf(card) === config.draw_two) {
    const count = [draw(state, victim, random), draw(state, victim, random)].filter(Boolean).length;
    state.log.push(say(`{seat:${victim}} 摸 ${count} 张，停一轮。`, `{seat:${victim}} drew ${count} and missed a turn.`));
    state.turn = victim;
  } else if (rankOf(card) === config.skip) {
    state.log.push(say(`{seat:${victim}} 停一轮。`, `{seat:${victim}} missed a turn.`));
    state.turn = victim;
  } else if (rankOf(card) === config.reverse && hands.length > 2) {
    state.log.push(say("方向反转。", "Play changed direction."));
    state.direction = -state.direction;
  }
}

/** @type {Paizhuo.Apply<State, Data>} */
export function apply(state, seat, { action_type, action_data }, random) {
  const blocked = action_type === "pass" && !state.drawn;
  state.passes = blocked ? state.passes + 1 : 0;
  state.drawn = null;
  if (action_data.cards) {
    play(state, action_data.cards[0], action_data.suit, random);
  } else if (action_type === "draw") {
    const card = draw(state, seat, random);
    state.drawn = card && fits(state, card) ? card : null;
    state.log = [say(`{seat:${seat}} 摸了一张。`, `{seat:${seat}} drew a card.`)];
  } else {
    state.log = [say(`{seat:${seat}} 不出。`, `{seat:${seat}} passed.`)];
  }
  if (!state.drawn) state.turn = nextSeat(state);
  return state;
}

/** @type {(hand: string[]) => number} */
const handPoints = (hand) => hand.reduce((sum, card) => sum + points(card), 0);

/**
 * Everyone pays the lightest hand the difference. It is empty, unless nobody could play or draw.
 * @type {Paizhuo.OutcomeOf<State>}
 */
export function outcome({ hands, passes }) {
  if (passes < hands.length && hands.every((hand) => hand.length > 0)) return null;
  const held = hands.map(handPoints);
  const least = Math.min(...held);
  const scores = held.map((sum) => least - sum);
  scores[held.indexOf(least)] = -scores.reduce((sum, score) => sum + score);
  return { scores };
}

/** @type {(state: State, seat: number | null) => Paizhuo.Text} */
function prompt(state, seat) {
  if (seat !== state.turn) return say(`等 {seat:${state.turn}} 出牌`, `Waiting for {seat:${state.turn}}`);
  if (state.drawn) return say(`摸到 ${state.drawn}，可以出`, `You drew ${state.drawn}, and may play it`);
  if (!state.hands[seat].some((card) => fits(state, card))) return say("没有能出的牌", "You have no card to play");
  const rank = rankOf(topCard(state));
  const [zh, en] = rank === WILD ? ["", ""] : [`、${rank}`, `, ${rank}`];
  return say(`请出 ${state.suit}${zh} 或 8`, `Play ${state.suit}${en} or 8`);
}

/** @type {Paizhuo.ViewOf<State, { hand: string[], threatened: boolean, attacks: string[] }>} */
export function view(state, seat) {
  const { hands, config } = state;
  const over = outcome(state) !== null;
  const [zh, en] = suitName(state.suit);
  return {
    status: over ? say("本局结束", "The round is over") : prompt(state, seat),
    zones: [
      { label: say("牌堆", "Stock"), cards: state.stock.map(() => null) },
      { label: say(zh, en), cards: [face(topCard(state))] },
      ...hands.map((hand, owner) => ({
        label: say("手牌", "Hand"),
        seat: owner,
        cards: hand.toSorted((a, b) => order(a) - order(b)).map((card) => (over || owner === seat ? face(card) : null)),
      })),
    ],
    log: state.log,
    turn: over ? [] : [state.turn],
    notes: hands.map((hand) => {
      if (over) return say(`剩 ${handPoints(hand)} 点`, `Points left: ${handPoints(hand)}`);
      return hand.length === 1 ? say("只剩一张！", "Last card!") : "";
    }),
    hand: seat === null ? [] : hands[seat],
    threatened: hands[nextSeat(state)].length <= 2,
    attacks: [config.draw_two, config.skip],
  };
}

/**
 * Keeps to its longest suit, sheds high cards, saves its eights, and hinders a neighbour who is nearly out.
 * @type {Paizhuo.Bot<{ hand: string[], threatened: boolean, attacks: string[] }, Data>}
 */
export function bot({ hand, threatened, attacks }, legal) {
  /** @type {(action: Paizhuo.Action<Data>) => number} */
  const worth = ({ action_data: { cards, suit } }) => {
    if (!cards) return -100;
    const [card] = cards;
    const followers = hand.filter((held) => held !== card && rankOf(held) !== WILD && suitOf(held) === (suit ?? suitOf(card)));
    if (suit) return followers.length - 20;
    const attack = attacks.includes(rankOf(card)) ? (threatened ? 20 : 3) : 0;
    return 4 * followers.length + points(card) / 3 + attack;
  };
  return legal.reduce((best, action) => (worth(action) > worth(best) ? action : best));
}
