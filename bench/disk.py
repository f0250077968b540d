"""What the database grows by for each finished round: its log, its row, histories, pay and all their indexes."""

from __future__ import annotations

import contextlib
import json
import sqlite3
from pathlib import Path

from harness import Server, arguments

# These grow with the tables and their rounds in play, and not with finished rounds.
PASSING = "'journal', 'open_logs', 'tables', 'table_members', 'users', 'tokens', 'profiles', 'points'"


def sizes(server: Server) -> tuple[int, dict[str, int]]:
    """The finished rounds, and the bytes of each table's pages with those of its indexes."""
    # A start files what a kill has left in the journal.
    server.start()
    server.kill()
    with contextlib.closing(sqlite3.connect(Path(server.folder.name, "data/paizhuo.db"))) as database:
        rounds = database.execute("SELECT COUNT(ended_at) FROM game_states").fetchone()[0]
        tables = database.execute(
            "SELECT tbl_name, SUM(pgsize) FROM dbstat JOIN sqlite_schema USING (name) "
            f"WHERE tbl_name NOT IN ({PASSING}) GROUP BY tbl_name"
        )
        return rounds, dict(tables)


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--rule", default="four-color")
    args = parser.parse_args()
    server = Server(args.binary, "--backup-hours", "off")
    with server.folder:
        found = []
        for seconds in ("1", "20"):
            server.command("bench", "--rule", args.rule, "--seconds", seconds, "--keep", "data")
            found.append(sizes(server))
    (few, before), (many, after) = found
    grown = {name: round((size - before[name]) / (many - few)) for name, size in after.items()}
    parts = {name: size for name, size in grown.items() if size}
    print(json.dumps({"rounds": many - few, "bytes_a_round": sum(parts.values()), **parts}))


if __name__ == "__main__":
    main()
