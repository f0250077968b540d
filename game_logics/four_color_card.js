// Four Colour Cards (四色牌), played from a record's config. docs/rules/four-color.md has the rules.
// The config gives the deck, the groups and their points, and names the functions that deal, judge and score.

/**
 * A card is an id such as "rH2", the second red horse. Its face is 7 × its colour + its rank, or GOLD.
 * `counts` has a number for each face. No card enters a hand after the deal, so three alike in one are a kan.
 * @typedef {"hu" | "kai" | "peng" | "chi"} Claim
 * @typedef {{ kind: "chi" | "pair" | "peng" | "kan" | "kai" | "yu", faces: number[], points: number }} Group
 * @typedef {Group & { cards: string[] }} Meld A group that lies face up.
 * @typedef {{ groups: Group[], big: boolean, points: number }} Reading A complete hand, and what each loser pays for it.
 * @typedef {{ card: string, source: number, flipped: boolean }} Offer
 * @typedef {{ dealer: number } | { flipper: number }} Carry
 * @typedef {{ cards?: string[], using?: string[] }} Data A chi is `using` faces from the hand, such as "rH".
 * @typedef {{ chi_pairs: boolean, peng_generals: boolean, others_claim_first: boolean, flipper_hu: string,
 *   dealer_after_small_win: string, dealer_after_big_win: string, dealer_after_draw: string }} House
 * @typedef {{ type: string, ranks?: string[], points?: number }} Pattern
 * @typedef {typeof DEFAULTS & { house_rules: House, clocks?: { claim_seconds?: number }, custom_data: {
 *   deck_definition: { copies?: number }, meld_definitions: { pair?: { points: number } }, scoring_rules: { base_points?: number } } }} Config
 * @typedef {ReturnType<typeof readRules>} Rules
 * @typedef {object} State
 * @property {Rules} rules
 * @property {"discard" | "window" | "passed_on" | "over"} phase A flipped card that nobody claims is passed on to the next seat.
 * @property {number} turn The seat that is always asked, and the only one that may chi.
 * @property {Offer | null} offer
 * @property {number} dealer
 * @property {string | null} bonus The dealer's public card, until the first discard.
 * @property {string[][]} hands
 * @property {Meld[][]} melds
 * @property {string[]} stock The last card is flipped first.
 * @property {string[]} discards
 * @property {(Reading & { seat: number }) | null} win
 * @property {(Paizhuo.Text | Paizhuo.Told)[]} log
 * @typedef {{ rules: Rules, hand: string[], offer: Offer | null, discards: string[] }} Sight
 */

/** @type {(zh: string, en: string) => { zh: string, en: string }} */
const say = (zh, en) => ({ zh, en });

const DEFAULTS = {
  meta: { player_count: { min: 4, max: 4 }, deck_type: "four_color_custom" },
  setup: {
    initial_cards: { dealer: 21, others: 20 },
    determine_dealer_function: "determineDealer",
    reveal_bonus_card_function: "revealBonusCard",
  },
  turn: { order: "clockwise", actions_allowed: ["play", "respond", "draw"] },
  validation: {
    play_function: "validatePlay",
    chi_function: "validateChi",
    peng_function: "validatePeng",
    kai_function: "validateKai",
    hu_function: "validateHu",
    win_condition_function: "checkWinCondition",
  },
  scoring: { score_function: "calculateFinalScores" },
  custom_data: {
    deck_definition: {
      suits: ["yellow", "red", "green", "white"],
      ranks: ["将", "士", "象", "车", "马", "炮", "卒"],
      special_rank: { name: "jin_tiao", cards: ["公", "侯", "伯", "子", "男"], color: "red" },
    },
    meld_definitions: {
      kan: { name: "坎", size: 3, points: 3 },
      yu: { name: "鱼", size: 4, points: 8 },
      kai: { name: "开", points: 6 },
      peng: { name: "碰", points: 1 },
      chi: { name: "吃", points: 1 },
    },
    /** @type {Pattern[]} */
    chi_patterns: [
      { type: "sequence", ranks: ["车", "马", "炮"], points: 1 },
      { type: "sequence", ranks: ["将", "士", "象"], points: 1 },
      { type: "soldier_diff_3", points: 1 },
      { type: "soldier_diff_4", points: 2 },
      { type: "single_jiang", points: 1 },
      { type: "single_jin_tiao", points: 3 },
    ],
    scoring_rules: { jin_tiao_kan_multiplier: 3, jin_tiao_yu_multiplier: 3, da_hu_multiplier: 2, liuju_deck_limit: 8 },
    action_priorities: ["hu", "kai", "peng", "chi"],
  },
};

const NEXT_DEALERS = [
  { value: "unchanged", label: say("不换庄", "The same dealer") },
  { value: "opposite_flips", label: say("对家翻牌定庄", "The seat opposite flips for it") },
  { value: "winner", label: say("胡牌者", "The winner") },
  { value: "opposite_winner", label: say("胡牌者的对家", "The seat opposite the winner") },
];

/** @type {Paizhuo.Meta<typeof DEFAULTS>} */
export const meta = {
  name: say("四色牌", "Four Colour Cards"),
  description: say("四人对局，吃、碰、开，先把手里的牌全部凑成组的人胡牌。", "Four players claim cards to form groups. The first whose cards all fit wins."),
  seats: { min: 4, max: 4 },
  emblem: "cards",
  listed: false,
  config: DEFAULTS,
  house_rules: [
    { key: "chi_pairs", label: say("可以吃对子", "A chi may make a pair"), default: false },
    { key: "peng_generals", label: say("将可以碰", "Generals may be taken in a peng"), default: true },
    { key: "others_claim_first", label: say("别家开碰先于翻牌者胡", "A kai or peng beats the flipper's hu"), default: false },
    {
      key: "flipper_hu",
      label: say("几家同胡时翻牌者排", "Among several hu, the flipper is"),
      default: "last",
      options: [{ value: "last", label: say("最后", "Last") }, { value: "first", label: say("最前", "First") }],
    },
    { key: "dealer_after_small_win", label: say("小胡后的庄家", "Dealer after a small win"), default: "unchanged", options: NEXT_DEALERS },
    { key: "dealer_after_big_win", label: say("大胡后的庄家", "Dealer after a big win"), default: "opposite_winner", options: NEXT_DEALERS },
    { key: "dealer_after_draw", label: say("流局后的庄家", "Dealer after a draw"), default: "unchanged", options: NEXT_DEALERS.slice(0, 2) },
  ],
};

// The cards.

const SEATS = [0, 1, 2, 3];
/** In the order by which a flipped card counts off the dealer. */
const COLOURS = ["yellow", "red", "green", "white"];
const RANKS = [..."将士象车马炮卒"];
const GOLD_BARS = [..."公侯伯子男"];
const [GENERAL, SOLDIER, GOLD, MOST_COPIES] = [0, 6, 28, 8];
const CODES = [...COLOURS.flatMap((colour) => [..."KAERHCP"].map((rank) => colour[0] + rank)), "G"];
const FACES = CODES.map((_, face) => face);
const FACE_OF = Object.fromEntries(FACES.flatMap((face) => Array.from({ length: MOST_COPIES }, (_, copy) => [CODES[face] + (copy + 1), face])));
/** Every choice of two or more colours. */
const COLOUR_SETS = Array.from({ length: 16 }, (_, bits) => SEATS.filter((colour) => (bits >> colour) & 1)).filter((set) => set.length > 1);

/** @type {(face: number) => number} */
const colourOf = (face) => (face === GOLD ? COLOURS.indexOf("red") : Math.floor(face / 7));
/** @type {(face: number) => boolean} */
const standsAlone = (face) => face === GOLD || face % 7 === GENERAL;
/** @type {(seat: number, places?: number) => number} */
const after = (seat, places = 1) => (seat + places) % SEATS.length;
/** @type {(groups: Group[]) => number} */
const pointsOf = (groups) => groups.reduce((sum, group) => sum + group.points, 0);

/** @type {(cards: string[]) => number[]} */
function countsOf(cards) {
  const counts = Array(FACES.length).fill(0);
  for (const card of cards) counts[FACE_OF[card]]++;
  return counts;
}

/**
 * The counts outside kans.
 * @type {(hand: string[]) => number[]}
 */
const looseIn = (hand) => countsOf(hand).map((count) => (count === 3 ? 0 : count));

/** @type {(hand: string[]) => number[]} */
function kansIn(hand) {
  const counts = countsOf(hand);
  return FACES.filter((face) => counts[face] === 3);
}

/**
 * The counts without these faces, or `null` if one is lacking.
 * @type {(counts: number[], faces: number[]) => number[] | null}
 */
function without(counts, faces) {
  const left = counts.slice();
  return faces.every((face) => left[face]-- > 0) ? left : null;
}

/**
 * Takes a card of each of these faces out of `pool`.
 * @type {(pool: string[], faces: number[]) => string[]}
 */
const take = (pool, faces) => faces.flatMap((face) => pool.splice(pool.findIndex((card) => FACE_OF[card] === face), 1));

// The config.

/** @type {(holds: boolean, fault: string) => void} */
function demand(holds, fault) {
  if (!holds) throw new Error(`config_json: ${fault}`);
}

/**
 * The places in `known` of the names that a list of the config gives.
 * @type {(names: string[], known: string[], key: string) => number[]}
 */
function placesOf(names, known, key) {
  const places = known.flatMap((name, place) => (names.includes(name) ? [place] : []));
  demand(places.length === names.length, `${key} may name only ${known.join(", ")}, once each`);
  return places;
}

/**
 * Checks a config, and keeps what play needs of it.
 * @param {Config} config
 */
function readRules({ setup, validation, scoring, custom_data, house_rules, clocks }) {
  const { deck_definition: deck, meld_definitions: melds, chi_patterns: patterns, scoring_rules: score, action_priorities } = custom_data;
  /** @type {(type: string) => number | null} */
  const worth = (type) => patterns.filter((pattern) => pattern.type === type).map(({ points }) => points ?? melds.chi.points)[0] ?? null;
  const runs = patterns.filter(({ type }) => type === "sequence").map(({ ranks = [], points = melds.chi.points }) => (
    { ranks: placesOf(ranks, RANKS.slice(0, SOLDIER), "a sequence"), points }));
  const named = Object.entries({ ...DEFAULTS.setup, ...DEFAULTS.validation, ...DEFAULTS.scoring, ...setup, ...validation, ...scoring });
  const rules = {
    colours: placesOf(deck.suits, COLOURS, "suits"),
    ranks: placesOf(deck.ranks, RANKS, "ranks"),
    bars: placesOf(deck.special_rank.cards, GOLD_BARS, "special_rank.cards"),
    copies: deck.copies ?? 4,
    runs,
    /** By the number of colours. */
    soldiers: [null, null, null, worth("soldier_diff_3"), worth("soldier_diff_4")],
    general: worth("single_jiang"),
    bar: worth("single_jin_tiao"),
    points: { pair: melds.pair?.points ?? 0, peng: melds.peng.points, kan: melds.kan.points, kai: melds.kai.points, yu: melds.yu.points },
    inGold: { pair: 1, peng: 1, kan: score.jin_tiao_kan_multiplier, kai: score.jin_tiao_kan_multiplier, yu: score.jin_tiao_yu_multiplier },
    base: score.base_points ?? 3,
    bigFactor: score.da_hu_multiplier,
    drawLimit: score.liuju_deck_limit,
    priorities: action_priorities,
    claimSeconds: clocks?.claim_seconds ?? 10,
    house: house_rules,
    functions: Object.fromEntries(named.filter(([key]) => key.endsWith("_function")).map(([key, name]) => [key.replace("_function", ""), String(name)])),
  };
  const inRuns = runs.flatMap(({ ranks }) => ranks);
  const { dealer, others } = setup.initial_cards;
  const numbers = [...Object.values(rules.points), ...Object.values(rules.inGold), ...patterns.map(({ points }) => points ?? melds.chi.points)];
  demand([...numbers, rules.base, rules.bigFactor, rules.drawLimit].every((number) => Number.isInteger(number) && number >= 0), "points, multipliers and liuju_deck_limit must be whole numbers");
  demand(patterns.every(({ type }) => DEFAULTS.custom_data.chi_patterns.some((known) => known.type === type)), "chi_patterns has an unknown type");
  demand(runs.every(({ ranks }) => ranks.length > 1) && new Set(inRuns).size === inRuns.length, "a sequence needs two ranks or more, which are in no other");
  demand(rules.general !== null || !rules.ranks.includes(GENERAL), "chi_patterns needs single_jiang, since the deck has generals");
  demand(rules.bar !== null || rules.bars.length === 0, "chi_patterns needs single_jin_tiao, since the deck has gold bars");
  demand(placesOf(action_priorities, DEFAULTS.custom_data.action_priorities, "action_priorities").length === 4, "action_priorities must name all four claims");
  demand(Number.isInteger(rules.copies) && rules.copies >= 2 && rules.copies <= MOST_COPIES, `copies must be from 2 to ${MOST_COPIES}`);
  const size = rules.colours.length * rules.ranks.length * rules.copies + rules.bars.length;
  demand(dealer >= 1 && others >= 1 && dealer + 3 * others + rules.drawLimit <= size, `initial_cards and liuju_deck_limit do not fit a deck of ${size}`);
  return rules;
}

const VALIDATORS = { validatePlay, validateChi, validatePeng, validateKai, validateHu };

/**
 * The function that the config names for a job, out of those that can do it.
 * @type {<F>(rules: Rules, job: string, able: Record<string, F>) => F}
 */
function chosen(rules, job, able) {
  const name = rules.functions[job];
  if (!Object.hasOwn(able, name)) demand(false, `${job}_function must be ${Object.keys(able).join(" or ")}`);
  return able[name];
}

/** @type {(rules: Rules) => string[]} */
function deckOf({ colours, ranks, copies, bars }) {
  const faces = colours.flatMap((colour) => ranks.map((rank) => 7 * colour + rank));
  return [...faces.flatMap((face) => Array.from({ length: copies }, (_, copy) => CODES[face] + (copy + 1))), ...bars.map((bar) => `G${bar + 1}`)];
}

// Groups.

const ALIKE = { pair: 2, peng: 3, kan: 3, kai: 4, yu: 4 };

/** @type {(rules: Rules, kind: keyof ALIKE, face: number) => Group} */
const alike = (rules, kind, face) => ({ kind, faces: Array(ALIKE[kind]).fill(face), points: rules.points[kind] * (face === GOLD ? rules.inGold[kind] : 1) });
/** @type {(rules: Rules, face: number) => boolean} */
const allowsPeng = (rules, face) => !standsAlone(face) || (face !== GOLD && rules.house.peng_generals);

/**
 * Every group that loose cards can form with this face in it.
 * @type {(rules: Rules, face: number) => Group[]}
 */
function groupsWith(rules, face) {
  if (face === GOLD) return [{ kind: "chi", faces: [face], points: rules.bar ?? 0 }];
  const [colour, rank] = [colourOf(face), face % 7];
  /** @type {Group[]} */
  const groups = [];
  for (const { ranks, points } of rules.runs) {
    if (ranks.includes(rank)) groups.push({ kind: "chi", faces: ranks.map((other) => 7 * colour + other), points });
  }
  for (const colours of rank === SOLDIER ? COLOUR_SETS : []) {
    const points = rules.soldiers[colours.length];
    if (points !== null && colours.includes(colour)) groups.push({ kind: "chi", faces: colours.map((other) => 7 * other + SOLDIER), points });
  }
  groups.push(rank === GENERAL ? { kind: "chi", faces: [face], points: rules.general ?? 0 } : alike(rules, "pair", face));
  return groups;
}

/** @type {(rules: Rules, face: number) => Group[]} */
const chisWith = (rules, face) => groupsWith(rules, face).filter(({ kind }) => kind === "chi" || rules.house.chi_pairs);

/**
 * What a group needs beside one card of this face.
 * @type {(group: Group, face: number) => number[]}
 */
const besides = ({ faces }, face) => faces.toSpliced(faces.indexOf(face), 1);

/**
 * The groups worth most that use up all the cards, or `null` if some card is always left over.
 * @type {(rules: Rules, counts: number[] | null) => Group[] | null}
 */
function arranged(rules, counts) {
  if (!counts) return null;
  const face = counts.findIndex((count) => count > 0);
  if (face < 0) return [];
  /** @type {Group[] | null} */
  let best = null;
  for (const group of groupsWith(rules, face)) {
    const rest = arranged(rules, without(counts, group.faces));
    if (rest && (!best || group.points + pointsOf(rest) > pointsOf(best))) best = [group, ...rest];
  }
  return best;
}

// The functions that the config names.

/**
 * Shows the top card of the shuffled deck, which the dealer will get.
 * @type {(deck: string[]) => string}
 */
export function revealBonusCard(deck) {
  return deck[deck.length - 1];
}

/**
 * Unless the last round named the dealer, the colour of the card shown counts it off from the seat that flipped.
 * @type {(card: string, carry: Carry | null, random: Paizhuo.Random) => number}
 */
export function determineDealer(card, carry, random) {
  if (carry && "dealer" in carry) return carry.dealer;
  return after(carry ? carry.flipper : random.int(SEATS.length), colourOf(FACE_OF[card]));
}

/** @type {Paizhuo.Validator<State, Data>} */
export function validatePlay({ phase, turn, hands }, seat, { action_data: { cards = [] } }) {
  if (phase !== "discard" || seat !== turn) return say("现在不该你出牌", "It is not your turn to discard");
  if (cards.length !== 1 || !hands[seat].includes(cards[0])) return say("请出手里的一张牌", "Discard one card from your hand");
  const face = FACE_OF[cards[0]];
  if (standsAlone(face)) return say("将和金条不能打出", "Generals and gold bars are never discarded");
  return held(hands[seat], face) < 3 || say("坎不能拆", "A kan is never split");
}

/** @type {(hand: string[], face: number) => number} */
function held(hand, face) {
  let count = 0;
  for (let place = 0; place < hand.length; place++) if (FACE_OF[hand[place]] === face) count++;
  return count;
}

/**
 * The face that a seat may hu, kai or peng now.
 * @type {(state: State, seat: number) => number | null}
 */
const openFace = ({ phase, offer }, seat) => (phase === "window" && offer && (offer.flipped || offer.source !== seat) ? FACE_OF[offer.card] : null);
const NOT_ON_OFFER = say("现在没有可以要的牌", "There is no card for you to claim");

/** @type {(rules: Rules, face: number, using?: string[]) => Group | undefined} */
const chiOf = (rules, face, using) => chisWith(rules, face).find((group) => String(besides(group, face).map((other) => CODES[other])) === String(using));

/** @type {Paizhuo.Validator<State, Data>} */
export function validateChi({ rules, offer, turn, hands }, seat, { action_data: { using } }) {
  if (!offer) return NOT_ON_OFFER;
  if (seat !== turn) return say("只有下家或翻牌的人能吃", "Only the next seat, or the flipper, may chi");
  const face = FACE_OF[offer.card];
  const group = chiOf(rules, face, using);
  if (!group) return say("这几张牌不成组", "Those cards form no group");
  return without(looseIn(hands[seat]), besides(group, face)) !== null || say("坎以外没有这些牌", "You lack those cards, outside your kans");
}

/** @type {Paizhuo.Validator<State, Data>} */
export function validatePeng(state, seat) {
  const face = openFace(state, seat);
  if (face === null) return NOT_ON_OFFER;
  if (!allowsPeng(state.rules, face)) return say("这张牌不能碰", "This card cannot be taken in a peng");
  return held(state.hands[seat], face) === 2 || say("碰要有一对", "A peng needs a pair");
}

/** @type {Paizhuo.Validator<State, Data>} */
export function validateKai(state, seat) {
  const face = openFace(state, seat);
  if (face === null) return NOT_ON_OFFER;
  return held(state.hands[seat], face) === 3 || say("开要有一坎", "A kai needs a kan");
}

/** @type {Paizhuo.Validator<State, Data>} */
export function validateHu(state, seat) {
  if (state.phase === "discard" ? seat !== state.turn : openFace(state, seat) === null) return NOT_ON_OFFER;
  return readingOf(state, seat) !== null || say("还有牌没有成组", "Your cards do not all form groups");
}

/**
 * The reading worth most of a seat's cards with the one on offer, or `null` if they are not complete.
 * @type {(state: State, seat: number) => Reading | null}
 */
export function checkWinCondition({ rules, offer, hands, melds }, seat) {
  const [loose, kans] = [looseIn(hands[seat]), kansIn(hands[seat])];
  const face = offer ? FACE_OF[offer.card] : -1;
  /** @type {{ claimed: Group[], kans: number[], rest: number[] }[]} */
  const ways = [{ claimed: [], kans, rest: offer ? loose.with(face, loose[face] + 1) : loose }];
  if (loose[face] === 2 && allowsPeng(rules, face)) ways.push({ claimed: [alike(rules, "peng", face)], kans, rest: loose.with(face, 0) });
  if (kans.includes(face)) ways.push({ claimed: [alike(rules, "kai", face)], kans: kans.filter((kan) => kan !== face), rest: loose });
  /** @type {Reading | null} */
  let best = null;
  for (const way of ways) {
    const rest = arranged(rules, way.rest);
    if (!rest) continue;
    const groups = [...way.kans.map((kan) => alike(rules, "kan", kan)), ...way.claimed, ...rest];
    const all = [...melds[seat], ...groups];
    const big = all.some(({ kind }) => kind === "kai" || kind === "yu");
    const points = (rules.base + pointsOf(all)) * (big ? rules.bigFactor : 1);
    if (!best || points >= best.points) best = { groups, big, points };
  }
  return best;
}

/** @type {(state: State, seat: number) => Reading | null} */
const readingOf = (state, seat) => chosen(state.rules, "win_condition", { checkWinCondition })(state, seat);

/**
 * What a seat's kan, kai and yu are worth.
 * @type {(state: State, seat: number) => number}
 */
const setPoints = ({ rules, hands, melds }, seat) =>
  pointsOf([...melds[seat].filter(({ kind }) => kind === "kai" || kind === "yu"), ...kansIn(hands[seat]).map((face) => alike(rules, "kan", face))]);

/**
 * Each loser pays the winner for its hand, and each other loser for its sets. In a draw all four are losers.
 * @type {(state: State) => number[]}
 */
export function calculateFinalScores(state) {
  const scores = SEATS.map(() => 0);
  const losers = SEATS.filter((seat) => seat !== state.win?.seat);
  for (const to of SEATS) {
    const points = to === state.win?.seat ? state.win.points : setPoints(state, to);
    for (const from of losers) {
      scores[from] -= points;
      scores[to] += points;
    }
  }
  return scores;
}

// The course of a round.

const CALLS = { hu: say("胡", "Hu"), kai: say("开", "Kai"), peng: say("碰", "Peng"), chi: say("吃", "Chi") };

/** @type {Paizhuo.Setup<State, Config, Carry>} */
export function setup({ config, random, carry }) {
  const rules = readRules(config);
  const stock = random.shuffle(deckOf(rules));
  const bonus = chosen(rules, "reveal_bonus_card", { revealBonusCard })(stock);
  const dealer = chosen(rules, "determine_dealer", { determineDealer })(bonus, carry, random);
  /** @type {string[][]} */
  const hands = [];
  for (const places of SEATS) hands[after(dealer, places)] = stock.splice(-config.setup.initial_cards[places === 0 ? "dealer" : "others"]);
  const melds = hands.map((hand) => countsOf(hand).flatMap((count, face) =>
    Array.from({ length: Math.floor(count / 4) }, () => laid(alike(rules, "yu", face), hand))));
  const { zh, en } = nameOf(bonus);
  const log = [say(`亮出${zh}，{seat:${dealer}} 坐庄。`, `The ${en} was shown. {seat:${dealer}} will deal.`)];
  return { rules, phase: "discard", turn: dealer, offer: null, dealer, bonus, hands, melds, stock, discards: [], win: null, log };
}

/** @type {(group: Group, pool: string[]) => Meld} */
const laid = (group, pool) => ({ ...group, cards: take(pool, group.faces) });

/**
 * Whatever the config's validators allow, strongest first, and then the way to decline.
 * @type {Paizhuo.Legal<State, Data>}
 */
export function legal(state, seat) {
  const { rules, phase, turn, offer } = state;
  if (phase === "over" || (phase !== "window" && seat !== turn)) return [];
  /** @type {Paizhuo.Choice<Data>[]} */
  const wishes = /** @type {const} */ (["hu", "kai", "peng"]).map((claim) => ({ action_type: claim, label: CALLS[claim] }));
  if (!offer) {
    wishes.push(...state.hands[seat].map((card) => ({ action_type: "play", action_data: { cards: [card] }, label: say("出牌", "Discard"), to: "offer" })));
  } else if (seat === turn) {
    const face = FACE_OF[offer.card];
    for (const group of chisWith(rules, face)) {
      wishes.push({ action_type: "chi", action_data: { using: besides(group, face).map((other) => CODES[other]) }, label: chiLabel(group) });
    }
  }
  const choices = wishes.filter(({ action_type, action_data = {} }) => chosen(rules, action_type, VALIDATORS)(state, seat, { action_type, action_data }) === true);
  if (!offer || (seat !== turn && choices.length === 0)) return choices;
  // The first fallback is the one that is taken when time is up, and nobody should lose a win by that.
  if (choices[0]?.action_type === "hu") choices[0] = { ...choices[0], fallback: true };
  if (seat === turn && offer.source !== seat) return [...choices, { action_type: "draw", label: say("翻牌", "Flip"), fallback: true }];
  // A flipped general or gold bar cannot be passed on. Taking it alone is the last choice.
  if (seat === turn && standsAlone(FACE_OF[offer.card])) return choices.with(-1, { ...choices[choices.length - 1], fallback: true });
  return [...choices, { action_type: "pass", label: say("过", "Pass"), fallback: true }];
}

/**
 * Every discard and flip opens a window, whether or not anybody can claim the card.
 * @type {Paizhuo.ClaimWindow<State>}
 */
export function claimWindow({ phase, rules, turn }) {
  return phase === "window" ? { seconds: rules.claimSeconds, lead: turn } : null;
}

/** @type {(state: State, offer: Offer) => void} */
function putOnOffer(state, offer) {
  const { card, source, flipped } = offer;
  const { zh, en } = nameOf(card);
  const text = flipped ? say(`{seat:${source}} 翻出${zh}。`, `{seat:${source}} flipped the ${en}.`) : say(`{seat:${source}} 打出${zh}。`, `{seat:${source}} discarded the ${en}.`);
  Object.assign(state, { phase: "window", offer, turn: flipped ? source : after(source), bonus: null });
  state.log = [{ text, call: say(zh, en[0].toUpperCase() + en.slice(1)) }];
}

/**
 * Nobody took the card, so the next seat flips another, unless the stock has run too low.
 * @type {(state: State, offer: Offer) => void}
 */
function flip(state, { card, source }) {
  state.discards.push(card);
  const next = state.stock.length > state.rules.drawLimit ? state.stock.pop() : undefined;
  if (next) putOnOffer(state, { card: next, source: after(source), flipped: true });
  else Object.assign(state, { phase: "over", offer: null, log: [{ text: say("牌翻完了，流局。", "The stock has run out."), shout: say("流局", "A draw") }] });
}

/** @type {(state: State, seat: number) => void} */
function declareHu(state, seat) {
  const reading = readingOf(state, seat);
  if (!reading) throw new Error("the winning hand is not complete");
  const pool = [...state.hands[seat].splice(0), ...(state.offer ? [state.offer.card] : [])];
  state.melds[seat].push(...reading.groups.map((group) => laid(group, pool)));
  const text = say(`{seat:${seat}} 胡了，${reading.points} 分。`, `{seat:${seat}} won with ${reading.points} points.`);
  const shout = reading.big ? say("大胡！", "Big hu!") : say("胡！", "Hu!");
  Object.assign(state, { phase: "over", offer: null, bonus: null, win: { ...reading, seat }, log: [{ text, shout }] });
}

/**
 * Lays the card on offer face up in a group. Its taker discards next.
 * @type {(state: State, seat: number, action: Paizhuo.Action<Data>, offer: Offer) => void}
 */
function claim(state, seat, { action_type, action_data }, { card }) {
  const kind = action_type === "kai" || action_type === "peng" ? action_type : "chi";
  const group = kind === "chi" ? chiOf(state.rules, FACE_OF[card], action_data.using) : alike(state.rules, kind, FACE_OF[card]);
  if (!group) throw new Error("the claim forms no group");
  state.hands[seat].unshift(card);
  state.melds[seat].push(laid(group, state.hands[seat]));
  const { zh, en } = nameOf(card);
  const text = say(`{seat:${seat}} ${CALLS[kind].zh}${zh}。`, `{seat:${seat}} took the ${en} in a ${kind}.`);
  Object.assign(state, { phase: "discard", offer: null, turn: seat, log: [kind === "kai" ? { text, shout: say("开！", "Kai!") } : { text, call: CALLS[kind] }] });
}

/** @type {Paizhuo.Apply<State, Data>} */
export function apply(state, seat, action) {
  const { offer } = state;
  if (action.action_type === "hu") {
    declareHu(state, seat);
  } else if (!offer) {
    const [card] = action.action_data.cards ?? [];
    state.hands[seat] = state.hands[seat].filter((other) => other !== card);
    putOnOffer(state, { card, source: seat, flipped: false });
  } else if (action.action_type === "chi") {
    claim(state, seat, action, offer);
  } else {
    flip(state, offer);
  }
  return state;
}

/**
 * Claims rank by their kind, and then in playing order from the card's source.
 * @type {(rules: Rules, offer: Offer, answers: (Paizhuo.Action<Data> | null)[]) => number | undefined}
 */
function strongestClaimant({ priorities, house }, { source }, answers) {
  const claims = answers.map((answer) => answer?.action_type);
  if (house.others_claim_first && claims[source] === "hu" && (claims.includes("kai") || claims.includes("peng"))) claims[source] = undefined;
  return priorities.flatMap((kind) => {
    const first = kind === "hu" && house.flipper_hu === "first" ? source : after(source);
    return SEATS.map((places) => after(first, places)).filter((seat) => claims[seat] === kind);
  })[0];
}

/** @type {Paizhuo.ResolveClaims<State, Data>} */
export function resolveClaims(state, answers) {
  const { offer } = state;
  if (!offer) throw new Error("no window is open");
  const seat = strongestClaimant(state.rules, offer, answers);
  const answer = seat === undefined ? null : answers[seat];
  if (seat !== undefined && answer) {
    if (answer.action_type === "hu") declareHu(state, seat);
    else claim(state, seat, answer, offer);
  } else if (offer.flipped) {
    Object.assign(state, { phase: "passed_on", turn: after(offer.source) });
  } else {
    flip(state, offer);
  }
  return state;
}

/** @type {(state: State) => Carry} */
function nextDeal({ rules: { house }, dealer, win }) {
  const rule = win ? (win.big ? house.dealer_after_big_win : house.dealer_after_small_win) : house.dealer_after_draw;
  const seat = win ? win.seat : dealer;
  if (rule === "opposite_flips") return { flipper: after(seat, 2) };
  return { dealer: rule === "unchanged" ? dealer : rule === "winner" ? seat : after(seat, 2) };
}

/** @type {Paizhuo.OutcomeOf<State>} */
export function outcome(state) {
  if (state.phase !== "over") return null;
  const scores = chosen(state.rules, "score", { calculateFinalScores })(state);
  return { scores, winners: state.win ? [state.win.seat] : [], carry: nextDeal(state) };
}

// What the players see.

/** As printed on yellow and red cards, and on green and white ones. */
const GLYPHS = ["帥仕相俥傌炮兵", "將士象車馬包卒"];
/** More would shrink the card on offer, which lies beside them. */
const DISCARDS_SHOWN = 10;
const COLOUR_NAMES = "黄红绿白";
const RANK_NAMES = ["general", "advisor", "elephant", "chariot", "horse", "cannon", "soldier"];

/** @type {(card: string) => Paizhuo.Piece & { name: { zh: string, en: string } }} */
function drawn(card) {
  const face = FACE_OF[card];
  const [colour, rank, bar] = [colourOf(face), face % 7, GOLD_BARS[Number(card[1]) - 1] ?? ""];
  if (face === GOLD) return { id: card, text: bar, color: "orange", name: say("金条", "gold bar") };
  const name = say(COLOUR_NAMES[colour] + RANKS[rank], `${COLOURS[colour]} ${RANK_NAMES[rank]}`);
  return { id: card, text: GLYPHS[colour >> 1][rank], color: COLOURS[colour], name };
}

const PIECES = Object.fromEntries(Object.keys(FACE_OF).map((card) => [card, drawn(card)]));
/** Cards that may share a group lie together: each colour's officers, then the soldiers, then the gold bars. Kans go last. */
const PLACE_OF = Object.fromEntries(Object.entries(FACE_OF).map(([card, face], place) => [card, place + (face === GOLD || face % 7 === SOLDIER ? 1000 : 0)]));

/** @type {(card: string) => Paizhuo.Piece} */
const piece = (card) => PIECES[card];
/** @type {(card: string) => { zh: string, en: string }} */
const nameOf = (card) => PIECES[card].name;

/** @type {(group: Group) => Paizhuo.Text} */
function chiLabel({ kind, faces }) {
  if (faces.length === 1) return say("收下", "Take it");
  if (kind === "pair") return say("吃成对", "Chi: a pair");
  if (faces[0] % 7 !== SOLDIER) return say(`吃 ${faces.map((face) => piece(`${CODES[face]}1`).text).join("")}`, "Chi: a run");
  if (faces.length === 4) return say("吃 四色卒", "Chi: four soldiers");
  const colours = faces.map(colourOf);
  return say(`吃 ${colours.map((colour) => COLOUR_NAMES[colour]).join("")}卒`, `Chi: ${colours.map((colour) => COLOURS[colour]).join(", ")}`);
}

/** @type {(state: State, seat: number | null) => Paizhuo.Text} */
function prompt({ phase, turn, offer, win }, seat) {
  if (win) return say(`{seat:${win.seat}} ${win.big ? "大胡" : "小胡"}，每家付 ${win.points} 分`, `{seat:${win.seat}} won ${win.points} from each player`);
  if (phase === "over") return say("流局，只算坎、开、鱼", "A draw: only kan, kai and yu are paid");
  if (!offer) return seat === turn ? say("请出一张牌", "Discard a card") : say(`等 {seat:${turn}} 出牌`, `Waiting for {seat:${turn}}`);
  const { zh, en } = nameOf(offer.card);
  if (seat === turn) return say(`${zh}，要不要？`, `Do you want the ${en}?`);
  return phase === "window" ? say(`${zh}，有人要吗？`, `Any claim on the ${en}?`) : say(`等 {seat:${turn}} 吃或翻牌`, `Waiting for {seat:${turn}} to chi or flip`);
}

/** @type {(state: State, seat: number, kans: number) => Paizhuo.Text} */
function note(state, seat, kans) {
  const words = [];
  if (seat === state.dealer) words.push(say("庄", "Dealer"));
  if (kans > 0) words.push(say(`${kans} 坎`, `${kans} kan`));
  return words.length === 0 ? "" : say(words.map(({ zh }) => zh).join(" · "), words.map(({ en }) => en).join(" · "));
}

/** @type {Paizhuo.ViewOf<State, Sight>} */
export function view(state, seat) {
  const { rules, phase, offer, bonus, hands, melds, discards } = state;
  const kans = hands.map(kansIn);
  /** @type {(owner: number) => Paizhuo.Zone[]} */
  const zonesOf = (owner) => {
    const laidCards = melds[owner].flatMap(({ cards }) => cards.map((card, place) => ({ ...piece(card), apart: place === 0 })));
    if (owner === state.win?.seat) return [{ seat: owner, layout: "row", sort: false, pieces: laidCards }, { seat: owner, pieces: [] }];
    const place = (/** @type {string} */ card) => PLACE_OF[card] + (kans[owner].includes(FACE_OF[card]) ? 2000 : 0);
    /** @type {Paizhuo.Zone} */
    const hand = owner === seat || phase === "over"
      ? { seat: owner, layout: "row", sort: false, pieces: hands[owner].toSorted((a, b) => place(a) - place(b)).map(piece) }
      : { seat: owner, layout: "stack", pieces: hands[owner].map(() => null) };
    return [hand, { seat: owner, layout: "row", pieces: laidCards }];
  };
  const shown = offer ? [piece(offer.card)] : bonus ? [{ ...piece(bonus), id: "bonus" }] : [];
  return {
    status: prompt(state, seat),
    zones: [
      { label: say("牌堆", "Stock"), layout: "stack", pieces: state.stock.map(() => null) },
      { id: "offer", label: bonus ? say("庄家亮牌", "Dealer's card") : say("当前牌", "On offer"), layout: "row", pieces: shown },
      { label: say("最近弃牌", "Last discards"), layout: "fan", pieces: discards.slice(-DISCARDS_SHOWN).map(piece) },
      ...SEATS.flatMap(zonesOf),
    ],
    log: state.log,
    turn: phase === "over" ? [] : [state.turn],
    notes: SEATS.map((owner) => note(state, owner, kans[owner].length)),
    rules,
    hand: seat === null ? [] : hands[seat],
    offer,
    discards,
  };
}

/** @type {Paizhuo.RulesPage<Config>} */
export function rulesPage(config) {
  const rules = readRules(config);
  const { house, base, bigFactor, drawLimit } = rules;
  const { dealer, others } = config.setup.initial_cards;
  const deck = deckOf(rules);
  const faces = FACES.filter((face) => deck.some((card) => FACE_OF[card] === face));
  /** @type {(group: Group) => Paizhuo.Text} */
  const titleOf = ({ kind, faces: [first, ...rest] }) => {
    const titles = { pair: say("对子", "Pair"), peng: say("碰", "Peng"), kan: say("坎", "Kan"), kai: say("开", "Kai"), yu: say("鱼", "Yu") };
    if (kind !== "chi") return first === GOLD ? say(`金条${titles[kind].zh}`, `${titles[kind].en} of gold bars`) : titles[kind];
    if (rest.length === 0) return first === GOLD ? say("单张金条", "A gold bar alone") : say("单张将", "A general alone");
    if (first % 7 === SOLDIER) return say(`${rest.length === 2 ? "三" : "四"}色卒`, `Soldiers of ${rest.length + 1} colours`);
    return say([first, ...rest].map((face) => RANKS[face % 7]).join(""), `Run of ${[first, ...rest].map((face) => RANK_NAMES[face % 7]).join(", ")}`);
  };
  /** One example for each title, of the groups that the deck can make. */
  const examplesOf = (/** @type {Group[]} */ groups) => {
    const possible = groups.filter((group) => without(countsOf(deck), group.faces));
    const titles = possible.map((group) => JSON.stringify(titleOf(group)));
    return possible.filter((_, place) => titles.indexOf(titles[place]) === place).map((group) => ({
      name: titleOf(group),
      note: say(`${group.points} 分`, `${group.points} ${group.points === 1 ? "point" : "points"}`),
      zone: /** @type {Paizhuo.Zone} */ ({ layout: "row", pieces: take([...deck], group.faces).map(piece) }),
    }));
  };
  const plain = faces.filter((face) => !standsAlone(face)).slice(-2, -1);
  const sets = [...plain, GOLD].flatMap((face) => /** @type {const} */ (["peng", "kan", "kai", "yu"])
    .filter((kind) => kind !== "peng" || face !== GOLD).map((kind) => alike(rules, kind, face)));
  const order = rules.priorities.map((kind) => CALLS[/** @type {Claim} */ (kind)]);
  /** @type {(value: string) => Paizhuo.Text} */
  const dealerLabel = (value) => NEXT_DEALERS.find((option) => option.value === value)?.label ?? value;
  return [
    {
      title: say("怎么玩", "How to play"),
      body: [
        say(
          `一副 ${deck.length} 张，庄家 ${dealer} 张，其余每人 ${others} 张。先把自己的牌全部凑成组的人胡牌。`,
          `The deck has ${deck.length} cards. The dealer gets ${dealer} and the others ${others}. The first whose cards all form groups wins: that is a hu.`,
        ),
        {
          steps: [
            say("庄家先打一张。将和金条不能打，坎不能拆。", "The dealer discards. Generals and gold bars are never discarded, and a kan is never split."),
            say("打出的牌，别家都可以胡、开、碰，只有下家可以吃。", "Anyone else may claim a discard for a hu, kai or peng. Only the next seat may chi."),
            say("没人要，下家从牌堆翻一张。四家都可以胡、开、碰，翻牌的人可以吃。", "If nobody does, the next seat flips a card from the stock. All four may hu, kai or peng it, and the flipper may chi."),
            say("翻出的牌没人要，再下一家可以吃，或者接着翻。翻出的将和金条必须收下。", "If nobody wants that either, the seat after may chi it, or flips another. A flipped general or gold bar must be taken."),
            say("要了牌，就把这一组亮在桌上，再打一张。", "Whoever takes a card lays its group face up, and discards."),
          ],
        },
        say(`几家同要一张牌，先后是${order.map(({ zh }) => zh).join("、")}，不比手快。`, `Claims rank ${order.map(({ en }) => en.toLowerCase()).join(", ")}, and never by speed.`),
        say(`该翻牌时牌堆只剩 ${drawLimit} 张，就是流局。`, `The round is a draw when a flip is due and the stock is down to ${drawLimit}.`),
      ],
    },
    {
      title: say("牌组", "Groups"),
      body: [
        house.chi_pairs ? say("这些组可以吃，在手里也算。", "A chi lays one of these. They count in the hand too.") : say("这些组在手里就算；除了对子，也都可以吃。", "These count in the hand, and a chi may lay any but the pair."),
        { examples: examplesOf(faces.flatMap((face) => groupsWith(rules, face))) },
        say(
          "起手三张相同是坎，四张是鱼。一对加上要来的一张是碰，一坎加上要来的一张是开。五张金条都算相同。",
          "Three alike from the deal are a kan, and four a yu. A claimed card makes a pair into a peng, and a kan into a kai. All gold bars count as alike.",
        ),
        house.peng_generals ? say("金条不能碰。", "There is no peng of gold bars.") : say("将和金条不能碰。", "There is no peng of generals or gold bars."),
        { examples: examplesOf(sets) },
      ],
    },
    {
      title: say("计分", "Scoring"),
      body: [{
        facts: [
          [say("小胡", "Small win"), say(`每家付 ${base} 分，加上各组的分`, `Each loser pays ${base} and the groups' points`)],
          [say("大胡（有开或鱼）", "Big win, with a kai or yu"), say(`再乘 ${bigFactor}`, `${bigFactor} times as much`)],
          [say("没胡的人", "Those who did not win"), say("互相付坎、开、鱼的分", "Pay each other for kan, kai and yu")],
          [say("小胡后的庄家", "Dealer after a small win"), dealerLabel(house.dealer_after_small_win)],
          [say("大胡后的庄家", "Dealer after a big win"), dealerLabel(house.dealer_after_big_win)],
          [say("流局后的庄家", "Dealer after a draw"), dealerLabel(house.dealer_after_draw)],
        ],
      }],
    },
  ];
}

// The bot. A hand's cost is about how many claims it still needs.

const COST = { stray: 1, nearGroup: 0.95, scarcity: 0.9, pair: -0.12, claim: 0.1, kai: -2 };

/**
 * Returns a function that gives the cost of loose cards. Faces that share a group form a family,
 * and no group spans two, so each family's holding is solved once.
 * @type {(rules: Rules, unseen: number[]) => (counts: number[]) => number}
 */
function appraiser(rules, unseen) {
  const groups = FACES.map((face) => groupsWith(rules, face));
  const families = FACES.map((face) => [...new Set(groups[face].flatMap(({ faces }) => faces))].sort((a, b) => a - b)).filter(([first], face) => first === face);
  /** @type {Map<number, number>} */
  const solved = new Map();
  /** @type {(family: number[], counts: number[] | null) => number} */
  const solve = (family, counts) => {
    if (!counts) return Infinity;
    let [key, face] = [0, -1];
    for (const member of family) {
      key = 4 * key + counts[member];
      if (face < 0 && counts[member] > 0) face = member;
    }
    if (face < 0) return 0;
    key = key * FACES.length + family[0];
    let least = solved.get(key);
    if (least !== undefined) return least;
    least = COST.stray + solve(family, without(counts, [face]));
    for (const group of groups[face]) {
      least = Math.min(least, (group.kind === "pair" ? COST.pair : -0.01 * group.points) + solve(family, without(counts, group.faces)));
      for (const lacking of group.faces.filter((other) => other !== face && unseen[other] > 0)) {
        least = Math.min(least, COST.nearGroup + COST.scarcity / unseen[lacking] + solve(family, without(counts, besides(group, lacking))));
      }
    }
    solved.set(key, least);
    return least;
  };
  return (counts) => families.reduce((sum, family) => sum + solve(family, counts), 0);
}

/**
 * Takes any win, and otherwise the action that leaves the cheapest hand once its discard is made.
 * @type {Paizhuo.Bot<Sight, Data>}
 */
export function bot({ rules, hand, offer, discards, zones }, legal) {
  if (legal[0].action_type === "hu") return legal[0];
  const shown = zones.flatMap((zone) => ("pieces" in zone ? zone.pieces : [])).map((seen) => String(seen?.id));
  const seen = countsOf([...new Set([...shown, ...discards])].filter((id) => id in FACE_OF));
  const unseen = seen.map((count) => rules.copies - count);
  const [costOf, loose] = [appraiser(rules, unseen), looseIn(hand)];
  /** Of two strays, the one with fewer copies to come goes first. */
  const afterDiscard = (/** @type {number[]} */ counts, /** @type {number} */ face) => costOf(counts.with(face, counts[face] - 1)) + 0.02 * unseen[face];
  /** @type {(counts: number[] | null) => number} */
  const afterClaim = (counts) => {
    if (!counts) return Infinity;
    if (arranged(rules, counts)) return -100;
    return Math.min(...FACES.filter((face) => counts[face] > 0 && !standsAlone(face)).map((face) => afterDiscard(counts, face)));
  };
  const costs = legal.map(({ action_type, action_data: { cards, using } }) => {
    if (cards) return afterDiscard(loose, FACE_OF[cards[0]]);
    if (using) return COST.claim + afterClaim(without(loose, using.map((code) => CODES.indexOf(code))));
    if (action_type === "kai") return COST.kai + afterClaim(loose);
    return action_type === "peng" && offer ? COST.claim + afterClaim(loose.with(FACE_OF[offer.card], 0)) : costOf(loose);
  });
  return legal[costs.indexOf(Math.min(...costs))];
}
