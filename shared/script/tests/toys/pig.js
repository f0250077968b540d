// Chance, a seat that moves again, actions with no data, and a tiny `evaluate`. A 1 loses the turn's points, and 40 win.
export const meta = { name: "Pig", seats: { min: 2, max: 4 }, open: true };

export function setup({ seats }) {
  return { banked: Array(seats).fill(0), held: 0, turn: 0 };
}

export const legal = ({ turn }, seat) => (seat === turn ? [{ action_type: "roll" }, { action_type: "bank" }] : []);

export function apply(state, seat, { action_type }, random) {
  const die = action_type === "roll" ? random.int(6) + 1 : 0;
  if (die > 1) return { ...state, held: state.held + die };
  if (die === 0) state.banked[seat] += state.held;
  return { ...state, held: 0, turn: (seat + 1) % state.banked.length };
}

export const outcome = ({ banked }) => (Math.max(...banked) >= 40 ? { scores: banked.map((points) => Number(points >= 40)) } : null);

export const evaluate = ({ banked, held, turn }, seat) => (banked[seat] + (seat === turn ? held : 0)) * 1e-9;

export const view = () => ({ zones: [] });
