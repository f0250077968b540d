"""Dou Dizhu: the server's bots against RLCard's rule bot, which plays through the HTTP API."""

from __future__ import annotations

import json
import math
import random
import time
from pathlib import Path

from harness import Json, Server, arguments
from rlcard.models.doudizhu_rule_models import DouDizhuRuleAgentV1

RANKS = "3456789TJQKA2BR"
RULE = {"id": "no-bids", "name": "No bids", "game": "doudizhu", "config_json": {"bidding": "none"}}


def ranks(cards: list[str]) -> str:
    return "".join(sorted((card[0] for card in cards), key=RANKS.index))


def choose(state: Json) -> Json:
    """Puts a state in RLCard's terms, and its answer in the server's."""
    view, seat = state["view"], state["seat"]
    legal: dict[str, Json] = {ranks(it["action_data"].get("cards", [])) or "pass": it for it in state["legal"]}
    trace = []
    if standing := view["to_beat"]:
        before = (seat + 2) % 3
        trace = [(standing["seat"], ranks(standing["cards"]))] + [(before, "pass")] * (standing["seat"] != before)
    seen = {"trace": trace, "current_hand": ranks(view["hand"]), "landlord": view["landlord"], "self": seat}
    chosen = DouDizhuRuleAgentV1().step({"raw_obs": {**seen, "actions": list(legal)}})
    # Its leads are not always plays. RLCard's own environment then takes a random one too.
    return legal.get(chosen) or random.choice(state["legal"])


def play(server: Server, rivals: list[str], level: str) -> bool | None:
    """Whether the server's bots won, or `None` if the deal put the landlord on the wrong side."""
    table = server.deal(rivals, level, rule_id=RULE["id"])
    landlord = 0 if len(rivals) == 1 else 2
    state = server.call("GET", f"/api/game/state/{table}", rivals[0])
    while state["view"]["landlord"] == landlord and not state["outcome"]:
        turn = state["view"]["turn"]
        if turn >= len(rivals):
            time.sleep(0.004)
            state = server.call("GET", f"/api/game/state/{table}", rivals[0])
        else:
            action = choose(server.call("GET", f"/api/game/state/{table}", rivals[turn]))
            state = server.call("POST", "/api/game/action", rivals[turn], {"table_id": table, **action})
    for token in rivals:
        server.call("POST", f"/api/tables/{table}/leave", token)
    return 2 in state["outcome"]["winners"] if state["view"]["landlord"] == landlord else None


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--rounds", type=int, default=2000)
    parser.add_argument("--level", default="hard")
    args = parser.parse_args()
    each = args.rounds // 2
    with Server(args.binary) as server:
        Path(server.folder.name, "rule.json").write_text(json.dumps(RULE))
        server.command("rules", "import", "rule.json")
        server.kill()
        server.start()
        guests = [server.guest(), server.guest()]
        won = {}
        for side, rivals in [("as_landlord", guests), ("as_peasants", guests[:1])]:
            results: list[bool] = []
            while len(results) < each:
                if (result := play(server, rivals, args.level)) is not None:
                    results.append(result)
            won[side] = sum(results) / each
    stderr = math.sqrt(sum(rate * (1 - rate) for rate in won.values()) / each) / 2
    print(json.dumps({"rounds": 2 * each, "won": sum(won.values()) / 2, "stderr": stderr, **won}))


if __name__ == "__main__":
    main()
