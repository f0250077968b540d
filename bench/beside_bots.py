"""How long the moves of a table of people take, alone and beside 50 tables of hard bots."""

from __future__ import annotations

import json
import statistics
import time

from harness import Json, Server, arguments

RULE, CROWD = "doudizhu", 50


def crowd(server: Server, pace: str) -> None:
    """A round lasts longer than the measurement."""
    for _ in range(CROWD):
        token = server.guest()
        table = server.deal([token], "hard", rule_id=RULE, rounds=1, pace=pace)
        server.call("POST", f"/api/tables/{table}/autoplay", token, {"on": True})


def waits(server: Server, moves: int) -> Json:
    """From a move's request to its answer, which comes once it is on disk."""
    tokens, times, table = [server.guest() for _ in range(3)], list[float](), ""
    thought = server.metrics()["bot_cpu_seconds_sum"]
    start = time.monotonic()
    while len(times) < moves:
        table = table or server.deal(tokens, "easy", rule_id=RULE, rounds=1)
        for token in tokens:
            state = server.call("GET", f"/api/game/state/{table}", token)
            if state["outcome"]:
                table = ""
                break
            if state["legal"]:
                began = time.monotonic()
                server.call("POST", "/api/game/action", token, {"table_id": table, **state["legal"][-1]})
                times.append(1e3 * (time.monotonic() - began))
                time.sleep(0.01)
    cores = (server.metrics()["bot_cpu_seconds_sum"] - thought) / (time.monotonic() - start)
    p50, p95 = (round(statistics.quantiles(times, n=20)[place], 1) for place in (9, 18))
    return {"p50_ms": p50, "p95_ms": p95, "cores_for_bots": round(cores, 2)}


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--moves", type=int, default=200)
    args = parser.parse_args()
    for pace in (None, "normal", "instant"):
        with Server(args.binary) as server:
            if pace:
                crowd(server, pace)
            print(json.dumps({"pace_of_the_bots": pace, **waits(server, args.moves)}), flush=True)


if __name__ == "__main__":
    main()
