"""What a round of a logic file stores, and how long a move waits while another user has 100 tables of its rule."""

from __future__ import annotations

import json
import statistics
import time

from harness import Json, Server, arguments

CROWD = 100


def stored(server: Server, rule: str, rounds: int) -> Json:
    """The JSON of the log of rounds between normal bots. The source is stored once, for all rounds."""
    token, sizes, lengths = server.guest(), [], []
    for _ in range(rounds):
        table = server.deal([token], "normal", rule_id=rule, rounds=1)
        server.call("POST", f"/api/tables/{table}/autoplay", token, {"on": True})
        while not (state := server.call("GET", f"/api/game/state/{table}", token))["outcome"]:
            time.sleep(0.1)
        log = server.call("GET", f"/api/rounds/{state['round_id']}/record", token)["actions"]
        sizes.append(len(json.dumps(log, ensure_ascii=False, separators=(",", ":")).encode()) / 1000)
        lengths.append(len(log) - 1)
    return {"median_kb": statistics.median(sizes), "most_kb": max(sizes), "median_actions": statistics.median(lengths)}


def waits(server: Server, rule: str, moves: int) -> Json:
    """From a move's request until it is that player's turn again, among bots that answer at once."""
    crowd, token, times = server.guest(), server.guest(), list[float]()
    for _ in range(CROWD):
        table = server.deal([crowd], "normal", rule_id=rule, rounds=1)
        server.call("POST", f"/api/tables/{table}/autoplay", crowd, {"on": True})
    table, began = server.deal([token], "normal", rule_id=rule, rounds=1), None
    while len(times) < moves:
        state = server.call("GET", f"/api/game/state/{table}", token)
        if state["outcome"]:
            table, began = server.deal([token], "normal", rule_id=rule, rounds=1), None
        elif state["legal"]:
            times += [1e3 * (time.monotonic() - began)] if began else []
            began = time.monotonic()
            server.call("POST", "/api/game/action", token, {"table_id": table, **state["legal"][0]})
        else:
            time.sleep(0.005)
    return {"median_ms": round(statistics.median(times)), "most_ms": round(max(times))}


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--rounds", type=int, default=11)
    args = parser.parse_args()
    with Server(args.binary) as server:
        for rule in ("script-gomoku", "script-liars-dice"):
            print(json.dumps({"rule": rule, **stored(server, rule, args.rounds)}), flush=True)
    with Server(args.binary) as server:
        print(json.dumps({"beside_a_crowd": waits(server, "script-gomoku", 20)}))


if __name__ == "__main__":
    main()
