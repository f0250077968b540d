"""How much CPU the decisions of hard bots take in each built-in game, by the server's own histogram."""

from __future__ import annotations

import json
import time

from harness import Json, RefusedError, Server, arguments

BUCKET = 'bot_cpu_seconds_bucket{le="'


def measure(server: Server, rule: str, decisions: int) -> Json:
    """A normal bot plays the one person's seat, and its decisions count too."""
    token = server.guest()
    table = server.deal([token], "hard", rule_id=rule, rounds=0)
    server.call("POST", f"/api/tables/{table}/autoplay", token, {"on": True})
    while (metrics := server.metrics())["bot_cpu_seconds_count"] < decisions:
        time.sleep(0.1)
        try:
            server.call("POST", f"/api/tables/{table}/ready", token, {"ready": True})
        except RefusedError as error:
            if error.code != "round_in_play":
                raise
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
    for rule in {rule["game"]: rule["id"] for rule in reversed(rules) if "hard" in rule["levels"]}.values():
        with Server(args.binary) as server:
            print(json.dumps({"rule": rule, **measure(server, rule, args.decisions)}), flush=True)


if __name__ == "__main__":
    main()
