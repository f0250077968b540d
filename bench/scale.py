"""What ten times the tables, and a million stored actions, do to an action, to start-up and to three queries."""

from __future__ import annotations

import contextlib
import json
import sqlite3
import statistics
import time
import zlib
from collections import defaultdict
from pathlib import Path

from harness import TABLES, Json, Server, arguments

QUERIES = {"lobby": TABLES, "history": "/api/users/me/rounds", "leaderboard": "/api/leaderboards/four-color"}


def load(server: Server, tables: int, seconds: int) -> Json:
    flags = ["--tables", str(tables), "--seconds", str(seconds), "--keep", "data", "--json"]
    figures: Json = json.loads(server.command("bench", *flags))
    return figures


def stored_actions(server: Server) -> int:
    """Those of finished rounds."""
    logs: defaultdict[str, bytes] = defaultdict(bytes)
    with contextlib.closing(sqlite3.connect(Path(server.folder.name, "data/paizhuo.db"))) as database:
        for round_id, packed in database.execute("SELECT round_id, packed FROM packed_logs ORDER BY round_id, slice"):
            logs[round_id] += packed
    return sum(zlib.decompress(log).count(b"\x1e") for log in logs.values())


def median_ms(server: Server, path: str, token: str) -> float:
    times = []
    for _ in range(300):
        began = time.perf_counter()
        server.call("GET", path, token)
        times.append(time.perf_counter() - began)
    return round(1e3 * statistics.median(times), 2)


def measure(server: Server, case: str, tables: int) -> None:
    cpu = load(server, tables, 10)["server_cpu_us_per_action"]
    starts = []
    for run in range(5):
        began = time.perf_counter()
        server.start()
        starts.append(time.perf_counter() - began)
        if run < 4:
            server.kill()
    # The tables that were in play load in the background.
    time.sleep(3)
    # Someone with a history and a rank.
    token = server.guest()
    table = server.deal([token], "easy", rule_id="four-color")
    server.call("POST", f"/api/tables/{table}/autoplay", token, {"on": True})
    while not server.call("GET", f"/api/game/state/{table}", token)["outcome"]:
        time.sleep(0.1)
    queries = {f"{name}_ms": median_ms(server, path, token) for name, path in QUERIES.items()}
    server.kill()
    figures = {"cpu_us_per_action": round(cpu), "start_up_ms": round(1e3 * statistics.median(starts)), **queries}
    print(json.dumps({"case": case, "stored_actions": stored_actions(server), **figures}), flush=True)


def main() -> None:
    binary = arguments(__doc__).parse_args().binary
    few, many = Server(binary), Server(binary)
    with few.folder, many.folder:
        measure(few, "50 tables", 50)
        measure(many, "500 tables", 500)
        while stored_actions(few) < 1_000_000:
            load(few, 50, 20)
        measure(few, "a million actions", 50)


if __name__ == "__main__":
    main()
