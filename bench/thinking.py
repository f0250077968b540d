"""How much CPU the decisions of hard bots take in each built-in game, by the server's own histogram."""

from __future__ import annotations

import json
import time

from harness import Json, Server, arguments

BUCKET = 'bot_cpu_seconds_bucket{le="'


def measure(server: Server, rule: str, decisions: int) -> Json:
    """A normal bot plays the one person's seat, and its decisions count too."""
    token = server.guest()
    while (metrics := server.metrics())["bot_cpu_seconds_count"] < decisions:
        table = server.deal([token], "hard", rule_id=rule, rounds=1)
        server.call("POST", f"/api/tables/{table}/autoplay", token, {"on": True})
        while not server.call("GET", f"/api/game/state/{table}", token)["outcome"]:
            time.sleep(0.1)
    count = metrics["bot_cpu_seconds_count"]
    buckets = {float(name[len(BUCKET) : -2]): value for name, value in metrics.items() if name.startswith(BUCKET)}
    shares = {f"over_{ms}_ms": round(1 - buckets[ms / 1000] / count, 3) for ms in (32, 64, 128)}
    return {"decisions": int(count), "mean_ms": round(1e3 * metrics["bot_cpu_seconds_sum"] / count, 1), **shares}


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--decisions", type=int, default=1000)
    args = parser.parse_args()
    with Server(args.binary) as server:
        rules = server.call("GET", "/api/collections/rules/records")["items"]
    built_in = [rule for rule in rules if "hard" in rule["levels"] and rule["game"] != "script"]
    for rule in {rule["game"]: rule["id"] for rule in reversed(built_in)}.values():
        with Server(args.binary) as server:
            print(json.dumps({"rule": rule, **measure(server, rule, args.decisions)}), flush=True)


if __name__ == "__main__":
    main()
