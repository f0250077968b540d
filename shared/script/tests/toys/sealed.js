// Two seats choose at once, in secret. Seat 0 passes for a draw, or hides in one of four places and wins unless seat 1 looks there.
export const meta = { name: "Sealed", seats: { min: 2, max: 2 } };

export function setup() {
  return { picks: [null, null] };
}

export const legal = ({ picks }, seat) =>
  (picks[seat] ? [] : ["north", "east", "south", "west", ...(seat === 0 ? ["pass"] : [])]).map((action_type) => ({ action_type }));

export const apply = ({ picks }, seat, { action_type }) => ({ picks: picks.with(seat, action_type) });

export function outcome({ picks }) {
  if (picks.includes(null)) return null;
  return { scores: picks[0] === "pass" ? [0, 0] : picks[0] === picks[1] ? [0, 1] : [1, 0] };
}

export const view = () => ({ zones: [] });

export const guessState = () => setup();
