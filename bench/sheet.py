"""How long a room's score sheet takes to open with 10,000 rounds on it, and with 100,000."""

from __future__ import annotations

import json
import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import date, timedelta

from harness import Json, Server, arguments
from scale import median_ms

RULES = ["four-color", "doudizhu", "tactics"]
# Rounds, and the days over which they are spread.
CASES = [(10_000, 365), (100_000, 365), (100_000, 3650)]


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


def measure(server: Server, rounds: int, path: str, token: str, tonight: date) -> Json:
    scores = server.call("GET", f"{path}/scores", token)["items"]
    if sum(line["rounds"] for line in scores) != 4 * rounds:
        raise SystemExit("the sheet does not have every round")
    month, year = tonight.replace(day=1), tonight.replace(month=1, day=1)
    starts = {"tonight": tonight, "month": month, "year": year, "all": ""}
    return {f"{span}_ms": median_ms(server, f"{path}/sheet?from={start}", token) for span, start in starts.items()}


def main() -> None:
    binary = arguments(__doc__).parse_args().binary
    with ExitStack() as stack:
        servers = [stack.enter_context(Server(binary)) for _ in CASES]
        with ThreadPoolExecutor(len(CASES)) as pool:
            rooms = list(pool.map(lambda server, case: fill(server, *case), servers, CASES))
        for server, room, (rounds, days) in zip(servers, rooms, CASES, strict=True):
            print(json.dumps({"rounds": rounds, "days": days, **measure(server, rounds, *room)}), flush=True)


if __name__ == "__main__":
    main()
