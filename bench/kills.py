"""Kills the server again and again while every rule is played, and looks for each acknowledged action."""

from __future__ import annotations

import contextlib
import json
import random
import secrets
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import Json, RefusedError, Server, arguments

TABLES_A_RULE = 2


def insist(server: Server, method: str, path: str, token: str, body: Json | None = None) -> Json:
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        with contextlib.suppress(ConnectionError):
            return server.call(method, path, token, body)
        time.sleep(0.01)
    raise SystemExit(f"the server did not come back for {path}")


def play(server: Server, token: str, table: str, stop: threading.Event) -> Counter[str]:
    """Plays whole rounds against bots until told to stop. Raises if an acknowledged action is lost or doubled."""
    counts: Counter[str] = Counter()
    acknowledged: list[str] = []
    while True:
        state = insist(server, "GET", f"/api/game/state/{table}", token)
        if state["legal"]:
            action = {"table_id": table, "step": state["step"], "action_id": secrets.token_hex(8)}
            try:
                insist(server, "POST", "/api/game/action", token, {**action, **random.choice(state["legal"])})
                acknowledged.append(action["action_id"])
            except RefusedError as error:
                if error.code != "stale_step":
                    raise
        elif state["outcome"]:
            record = insist(server, "GET", f"/api/rounds/{state['round_id']}/record", token)
            stored = [action["action_id"] for action in record["actions"] if action["action_id"]]
            if stored != acknowledged or record["outcome"]["ending"] == "void":
                raise AssertionError(f"{acknowledged} were acknowledged, and the round has {stored}")
            Path(server.folder.name, f"{table}.json").write_text(json.dumps(record))
            server.command("verify", f"{table}.json")
            counts.update(rounds=1, actions=len(acknowledged))
            acknowledged = []
            if stop.is_set():
                return counts
            # A repeated `ready` may meet the round that its first copy began.
            with contextlib.suppress(RefusedError):
                insist(server, "POST", f"/api/tables/{table}/ready", token, {"ready": True})
        else:
            time.sleep(0.002)


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--kills", type=int, default=200)
    args = parser.parse_args()
    stop = threading.Event()
    with Server(args.binary) as server:
        rules = [rule["id"] for rule in server.call("GET", "/api/collections/rules/records")["items"]]
        seats = [(server.guest(), rule) for rule in rules * TABLES_A_RULE]
        tables = [(token, server.deal([token], "easy", rule_id=rule, rounds=0)) for token, rule in seats]
        with ThreadPoolExecutor(len(tables)) as pool:
            players = [pool.submit(play, server, token, table, stop) for token, table in tables]
            try:
                for kill in range(args.kills):
                    # Now and then there is time for every table to load, however busy the machine is.
                    time.sleep(2 if kill % 50 == 49 else random.uniform(0.05, 0.5))
                    server.kill()
                    server.start()
            finally:
                stop.set()
            counts = sum((player.result() for player in players), Counter[str]())
    print(json.dumps({"kills": args.kills, "rules": rules, **counts}))


if __name__ == "__main__":
    main()
