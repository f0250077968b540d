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
  emblem: "cards",
  // An empty rank switches that effect off.
  config: { hand_size: 5, hand_size_for_two: 7, draw_two: "2", skip: "Q", reverse: "A" },
};

const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const SUITS = ["♠", "♥", "♣", "♦"];
const SUIT_NAMES = [["黑桃", "Spades"], ["红桃", "Hearts"], ["梅花", "Clubs"], ["方块", "Diamonds"]];
const WILD = "8";
const DECK = SUITS.flatMap((suit) => RANKS.map((rank) => rank + suit));
/** A hand lies by suit and rank, with its eights last. */
const ORDER = Object.fromEntries(DECK.map((card, place) => [card, card.startsWith(WILD) ? DECK.length : place]));

/** @type {(zh: string, en: string) => Paizhuo.Text} */
const say = (zh, en) => ({ zh, en });
/** @type {(card: string) => string} */
const rankOf = (card) => card.slice(0, -1);
/** @type {(card: string) => string} */
const suitOf = (card) => card.slice(-1);
/** @type {(card: string) => number} */
const points = (card) => (rankOf(card) === WILD ? 50 : Math.min(10, RANKS.indexOf(rankOf(card)) + 1));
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
  const stock = random.shuffle([...DECK]);
  const hands = Array.from({ length: seats }, () => stock.splice(0, size));
  const pile = stock.splice(stock.findIndex((card) => rankOf(card) !== WILD), 1);
  const turn = random.int(seats);
  const log = [say(`翻开 ${pile[0]}，{seat:${turn}} 先出。`, `The ${pile[0]} was turned up. {seat:${turn}} will lead.`)];
  return { config, hands, stock, pile, suit: suitOf(pile[0]), turn, direction: 1, drawn: null, passes: 0, log };
}

/** @type {Paizhuo.Legal<State, Data>} */
export function legal(state, seat) {
  if (seat !== state.turn) return [];
  const playable = state.drawn ? [state.drawn] : state.hands[seat].filter((card) => fits(state, card));
  /** @type {Paizhuo.Choice<Data>[]} */
  const choices = playable.flatMap((card) => {
    if (rankOf(card) !== WILD) return [{ action_type: "play", action_data: { cards: [card] }, label: say("出牌", "Play"), to: "pile" }];
    return SUITS.map((suit) => {
      const [zh, en] = suitName(suit);
      return { action_type: "play", action_data: { cards: [card], suit }, label: say(zh, en), to: "pile" };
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
      { label: say("牌堆", "Stock"), cards: Array(state.stock.length).fill(null) },
      { id: "pile", label: say(zh, en), cards: [face(topCard(state))] },
      ...hands.map((hand, owner) => ({
        label: say("手牌", "Hand"),
        seat: owner,
        cards: over || owner === seat ? hand.toSorted((a, b) => ORDER[a] - ORDER[b]).map(face) : Array(hand.length).fill(null),
      })),
    ],
    log: state.log,
    turn: over ? [] : [state.turn],
    reversed: state.direction < 0,
    notes: hands.map((hand) => {
      if (over) return say(`剩 ${handPoints(hand)} 点`, `Points left: ${handPoints(hand)}`);
      return hand.length === 1 ? say("只剩一张！", "Last card!") : "";
    }),
    hand: seat === null ? [] : hands[seat],
    threatened: hands[nextSeat(state)].length <= 2,
    attacks: [config.draw_two, config.skip],
  };
}

/** @type {Paizhuo.RulesPage<Config>} */
export function rulesPage({ hand_size, hand_size_for_two, draw_two, skip, reverse }) {
  /** @type {(name: Paizhuo.Text, note: Paizhuo.Text, ...cards: string[]) => { name: Paizhuo.Text, note: Paizhuo.Text, zone: Paizhuo.Zone }} */
  const shown = (name, note, ...cards) => ({ name, note, zone: { layout: "row", pieces: cards.map((text) => ({ text })) } });
  /** @type {[string, Paizhuo.Text, Paizhuo.Text][]} */
  const effects = [
    [WILD, say("万能牌", "Wild"), say("随时可以出，并指定花色", "Play it on anything, and name a suit")],
    [draw_two, say("罚两张", "Draw two"), say("下家摸两张，停一轮", "The next player draws two and misses a turn")],
    [skip, say("跳过", "Skip"), say("下家停一轮", "The next player misses a turn")],
    [reverse, say("反转", "Reverse"), say("三人以上时，改变方向", "With three or more, play changes direction")],
  ];
  return [
    {
      title: say("怎么玩", "How to play"),
      body: [
        {
          steps: [
            say(`每人 ${hand_size} 张，两个人玩时 ${hand_size_for_two} 张，再翻开一张。`, `Everyone gets ${hand_size} cards, or ${hand_size_for_two} with two players, and one is turned up.`),
            say("轮流出一张，花色或点数要和最上面那张相同，或者出 8。", "In turn, play a card of the top card's suit or rank, or an eight."),
            say("除了 8 没有能出的牌，就摸一张。摸到能出的，可以马上出。", "If no card but an eight fits, you may draw one. If that fits, you may play it at once."),
            say("先出完的人赢。", "The first with no cards left wins."),
          ],
        },
        { examples: [shown(say("跟花色", "Same suit"), say("都是红桃", "Both are hearts"), "5♥", "K♥"), shown(say("跟点数", "Same rank"), say("花色改成梅花", "The suit is now clubs"), "5♥", "5♣")] },
      ],
    },
    {
      title: say("特殊牌", "Special cards"),
      body: [{ examples: effects.filter(([rank]) => RANKS.includes(rank)).map(([rank, name, note]) => shown(name, note, `${rank}♠`)) }],
    },
    {
      title: say("计分", "Scoring"),
      body: [
        say("每人把手里剩的点数付给赢家。谁都出不了也摸不了时，点数最少的人赢得差额。", "Everyone pays the winner the points in their hand. If nobody can play or draw, the lightest hand wins the differences."),
        { facts: [["8", 50], ["10, J, Q, K", 10], ["A", 1], [say("其他牌", "Any other"), say("按点数", "Its number")]] },
      ],
    },
  ];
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
