// Up to twelve seats in two teams, a dial, and a choice for people only. The team that takes the last match wins.
export const meta = { name: "Take away", seats: { min: 2, max: 12 }, open: true, teams: "alternating" };

export function setup({ seats }) {
  return { matches: 10, seats, turn: 0 };
}

export function legal({ matches, turn }, seat) {
  if (seat !== turn || matches === 0) return [];
  return [{ action_type: "cheat", human: true }, { action_type: "take", choose: [{ key: "count", min: 1, max: Math.min(3, matches) }] }];
}

export function apply(state, seat, { action_type, action_data }) {
  if (action_type === "cheat") throw new Error("a bot has taken a choice for people");
  return { ...state, matches: state.matches - action_data.count, turn: (seat + 1) % state.seats };
}

export const outcome = ({ matches, seats, turn }) =>
  matches > 0 ? null : { scores: Array.from({ length: seats }, (_, seat) => (seat + turn) % 2) };

export const view = () => ({ zones: [] });
