// Hidden cards and claim windows. Each seat in turn discards, and whoever holds that rank may claim it. Odd ranks score, and even ones cost.
export const meta = { name: "Claims", seats: { min: 3, max: 3 } };

const DECK = [1, 2, 3, 4, 5, 6].flatMap((rank) => [rank, rank]);

export function setup({ random }) {
  const deck = random.shuffle([...DECK]);
  return { hands: [0, 4, 8].map((from) => deck.slice(from, from + 4)), gone: [], offer: null, points: [0, 0, 0], turn: 0 };
}

export const claimWindow = ({ offer }) => (offer === null ? null : {});

export function legal({ hands, offer, turn }, seat) {
  if (offer !== null) return seat !== turn && hands[seat].includes(offer) ? [{ action_type: "claim" }, { action_type: "pass", fallback: true }] : [];
  return seat === turn ? [...new Set(hands[seat])].map((rank) => ({ action_type: "discard", action_data: { rank } })) : [];
}

export function apply(state, seat, { action_data: { rank } }) {
  if (state.offer !== null) throw new Error("apply was called in a window");
  state.gone.push(...state.hands[seat].splice(state.hands[seat].indexOf(rank), 1));
  return { ...state, offer: rank };
}

export function resolveClaims(state, answers) {
  const claimant = answers.findIndex((answer) => answer?.action_type === "claim");
  if (claimant >= 0) state.points[claimant] += state.offer % 2 === 1 ? state.offer : -state.offer;
  return { ...state, offer: null, turn: (state.turn + 1) % 3 };
}

export const outcome = ({ gone, offer, points }) => (gone.length === 9 && offer === null ? { scores: points } : null);

export function view(state, seat) {
  return { zones: [], seen: { ...state, hands: state.hands.map((hand, owner) => hand.map((rank) => (owner === seat ? rank : 0))) } };
}

export function guessState({ seen: { hands, gone, offer, points, turn } }, seat, random) {
  const unseen = [...DECK];
  for (const rank of [...gone, ...hands[seat]]) unseen.splice(unseen.indexOf(rank), 1);
  random.shuffle(unseen);
  return { hands: hands.map((hand) => hand.map((rank) => rank || unseen.pop())), gone, offer, points, turn };
}
