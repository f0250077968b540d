// Open and free of chance, with no `evaluate`. Discs drop into seven columns, each a string from the bottom up.
export const meta = { name: "Four in a row", seats: { min: 2, max: 2 }, open: true };

export function setup() {
  return { columns: ["", "", "", "", "", "", ""], turn: 0, won: false };
}

export const legal = ({ columns, turn }, seat) =>
  columns.flatMap((discs, column) => (seat === turn && discs.length < 6 ? { action_type: "drop", action_data: { column } } : []));

export function apply(state, seat, { action_data: { column } }) {
  const row = state.columns[column].length;
  state.columns[column] += seat;
  const run = (right, up, steps = 1) =>
    state.columns[column + steps * right]?.[row + steps * up] === String(seat) ? run(right, up, steps + 1) : steps - 1;
  state.won = [[1, 0], [0, 1], [1, 1], [1, -1]].some(([right, up]) => run(right, up) + run(-right, -up) >= 3);
  state.turn = 1 - seat;
  return state;
}

export function outcome({ columns, turn, won }) {
  if (won) return { scores: turn === 0 ? [0, 1] : [1, 0] };
  return columns.every((discs) => discs.length === 6) ? { scores: [0, 0] } : null;
}

export const view = () => ({ zones: [] });
