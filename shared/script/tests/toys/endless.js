// A million choices, and no end: a search has to sample the one and cut its play-outs short of the other.
export const meta = { name: "Endless", seats: { min: 1, max: 12 }, open: true };

export function setup({ seats }) {
  return { totals: Array(seats).fill(0), turn: 0 };
}

export const legal = ({ turn }, seat) => (seat === turn ? [{ action_type: "add", choose: [{ key: "count", min: 1, max: 1_000_000 }] }] : []);

export function apply(state, seat, { action_data: { count } }) {
  state.totals[seat] += count;
  return { ...state, turn: (seat + 1) % state.totals.length };
}

export const outcome = () => null;

export const view = () => ({ zones: [] });
