"""How long a room's score sheet takes to open with 10,000 rounds on it, and with 100,000."""

from __future__ import annotations

import json
import random
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta

from harness import Json, Server, arguments
from scale import median_ms

RULES = ["four-color", "doudizhu", "tactics"]


def fill(server: Server, rounds: int, days: int) -> tuple[str, str, date]:
    """Eight members play so many rounds, four at a time. Gives the room's path, a token, and tonight's date."""
    tokens = [server.guest() for _ in range(8)]
    room = server.call("POST", "/api/rooms", tokens[0], {"name": "Club"})
    for token in tokens:
        room = server.call("POST", "/api/rooms/join", token, {"code": room["code"]})
    path, tonight, chance = f"/api/rooms/{room['id']}", date.fromisoformat(room["tonight"]), random.Random(1)

    def played(number: int) -> Json:
        points = [chance.randint(-20, 20) for _ in range(3)]
        players = zip(chance.sample(room["members"], 4), [*points, -sum(points)], strict=True)
        scores = [{"user_id": member["user_id"], "points": own} for member, own in players]
        evening = tonight - timedelta(days=number * days // rounds)
        return {"rule_id": chance.choice(RULES), "date": evening.isoformat(), "scores": scores}

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda body: server.call("POST", f"{path}/rounds", tokens[0], body), map(played, range(rounds))))
    return path, tokens[0], tonight


def main() -> None:
    binary = arguments(__doc__).parse_args().binary
    for rounds, days in [(10_000, 365), (100_000, 365), (100_000, 3650)]:
        with Server(binary) as server:
            path, token, tonight = fill(server, rounds, days)
            scores = server.call("GET", f"{path}/scores", token)["items"]
            if sum(line["rounds"] for line in scores) != 4 * rounds:
                raise SystemExit("the sheet does not have every round")
            month, year = tonight.replace(day=1), tonight.replace(month=1, day=1)
            starts = {"tonight": tonight, "month": month, "year": year, "all": ""}
            sheets = {span: f"{path}/sheet?from={start}" for span, start in starts.items()}
            times = {f"{span}_ms": median_ms(server, sheet, token) for span, sheet in sheets.items()}
            print(json.dumps({"rounds": rounds, "days": days, **times}), flush=True)


if __name__ == "__main__":
    main()
