#!/usr/bin/env python3
"""Joins a Paizhuo table from its invite link and plays whatever game is on it.

Put your own strategy in `choose`. docs/bots.md explains the rest.
"""

from __future__ import annotations

import argparse
import contextlib
import http.client
import json
import logging
import random
import re
import secrets
import signal
import sys
import time
import unicodedata
import urllib.error
import urllib.parse
import urllib.request
from dataclasses import dataclass
from typing import Any

Json = dict[str, Any]

log = logging.getLogger("bot")

# The server is busy or restarting, or a proxy cannot reach it.
TRY_AGAIN = {429, 502, 503, 504}
# The table changed between our look and our request.
OVERTAKEN = {"stale_step", "not_your_turn", "paused", "stale_commitment", "round_in_play", "not_seated"}
SHORTEST_WAIT, LONGEST_WAIT = 0.02, 1.0


def choose(state: Json) -> Json:
    """Picks a move. `state["view"]` is all that this seat knows, and `state["legal"]` is not empty."""
    action: Json = random.choice(state["legal"])
    return action


class BotError(Exception):
    """The bot cannot go on. `code` is the server's, if it was the server that refused."""

    def __init__(self, message: str, code: str = "") -> None:
        super().__init__(message)
        self.code = code


@dataclass
class Site:
    """The HTTP API, as one user."""

    root: str
    invite: str = ""
    token: str = ""
    patience: float = 0
    """For how many seconds a request is repeated while the server is away."""

    def call(self, path: str, body: Json | None = None) -> Json:
        """GETs, or POSTs a body. Every request that this bot makes is safe to repeat."""
        give_up = time.monotonic() + self.patience
        wait = SHORTEST_WAIT
        while True:
            try:
                return self.send(path, body)
            except (OSError, http.client.HTTPException) as error:
                if time.monotonic() >= give_up:
                    raise BotError(f"{self.root} does not answer: {error}") from error
                if wait == SHORTEST_WAIT:
                    log.warning("No answer (%s). Trying again", error)
            time.sleep(wait)
            wait = min(2 * wait, 5 * LONGEST_WAIT)

    def send(self, path: str, body: Json | None) -> Json:
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(f"{self.root}/api/{path}", data, {"Content-Type": "application/json"})
        if self.token:
            request.add_unredirected_header("Authorization", f"Bearer {self.token}")
        if self.invite:
            request.add_unredirected_header("X-Invite", urllib.parse.quote(self.invite))
        try:
            with urllib.request.urlopen(request, timeout=30) as response:
                return self.parse(response.read())
        except urllib.error.HTTPError as response:
            with response:
                if response.code in TRY_AGAIN:
                    raise
                error = self.parse(response.read()).get("error")
            if not isinstance(error, dict):
                raise BotError(f"{self.root} answered with status {response.code}") from None
            raise BotError(error.get("message", ""), error.get("code", "")) from None

    def parse(self, text: bytes) -> Json:
        with contextlib.suppress(ValueError):
            if isinstance(answer := json.loads(text), dict):
                return answer
        raise BotError(f"{self.root} does not answer as a Paizhuo server does")


def read_link(typed: str) -> tuple[Site, str]:
    """The site and the table's id in `https://HOST/BASE/t/TABLE?invite=CODE`."""
    with contextlib.suppress(ValueError):
        link = urllib.parse.urlsplit(unicodedata.normalize("NFKC", typed).strip().strip("\ufeff<>"))
        path = re.fullmatch(r"(.*)/t/([\w-]+)/?", urllib.parse.quote(link.path, safe="/%"))
        if path and link.scheme in ("http", "https") and link.hostname and link.port != 0:
            invite = dict(urllib.parse.parse_qsl(link.query)).get("invite", "")
            return Site(f"{link.scheme}://{link.netloc}{path[1]}", invite), path[2]
    raise BotError(f"{typed!r} is not a table's link, such as https://cards.example/t/abc123")


class Bot:
    """A guest with a seat at one table."""

    def __init__(self, site: Site, table_id: str, nickname: str, password: str | None) -> None:
        self.site, self.table_id = site, table_id
        guest = site.call("users/guest", {"nickname": nickname})
        site.token, self.user_id = guest["token"], guest["user"]["id"]
        table = self.ask("join", {"bot": True, "password": password})
        log.info("Joined a table of %s as %s", table["rule_id"], guest["user"]["nickname"])

    def ask(self, what: str, body: Json) -> Json:
        return self.site.call(f"tables/{self.table_id}/{what}", body)

    def look(self) -> Json:
        return self.site.call(f"game/state/{self.table_id}")

    def play(self, rounds: int | None) -> None:
        """Plays so many rounds, or else for as long as it has a seat and company."""
        # A round that was dealt before it came is not its own.
        last_round, played = self.look()["round_number"], 0
        wait = SHORTEST_WAIT
        while played != rounds:
            state = self.look()
            try:
                while state["legal"]:
                    state, wait = self.move(state), SHORTEST_WAIT
                if state["outcome"] and state["seat"] is not None and state["round_number"] != last_round:
                    last_round, played = state["round_number"], played + 1
                    log.info("Round %d: scored %+d", last_round, state["outcome"]["scores"][state["seat"]])
                    continue
                in_round = state["seat"] is not None and state["round_id"] and not state["outcome"]
                if not in_round and not self.get_ready():
                    return
            except BotError as error:
                if error.code not in OVERTAKEN:
                    raise
            time.sleep(wait)
            wait = min(1.5 * wait, LONGEST_WAIT)

    def move(self, state: Json) -> Json:
        # The id lets a request be sent again, even across a restart, without being played twice.
        envelope = {"table_id": self.table_id, "step": state["step"], "action_id": secrets.token_hex(16)}
        return self.site.call("game/action", {**choose(state), **envelope})

    def get_ready(self) -> bool:
        """Asks for the next deal if that is due. Returns whether there is a reason to stay."""
        table = self.site.call(f"collections/tables/records/{self.table_id}")
        me = next((player for player in table["players"] if player["user_id"] == self.user_id), None)
        if me is None and not any(newcomer["user_id"] == self.user_id for newcomer in table["newcomers"]):
            log.info("The host has taken the seat back")
            return False
        # A table passes to a program only when no person is left.
        if table["owner"] == self.user_id:
            log.info("Everyone else has left")
            return False
        if me and not me["ready"] and table["status"] != "finished":
            self.ask("ready", {"ready": True, "entropy": secrets.token_hex(16), "commitment": table["commitment"]})
        return True

    def leave(self) -> None:
        """One of the table's own bots takes over, so that nobody is kept waiting."""
        self.site.patience = 0
        with contextlib.suppress(BotError):
            self.ask("leave", {})


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("link", help="the table's invite link")
    parser.add_argument("--name", default="bot.py", help="its nickname (default: %(default)s)")
    parser.add_argument("--password", help="the table's password, if it has one")
    parser.add_argument("--rounds", type=int, help="leave after this many rounds")
    parser.add_argument("--patience", type=float, default=300, help="seconds to wait for a server that has gone away")
    options = parser.parse_args()
    if options.rounds is not None and options.rounds < 1:
        parser.error("--rounds must be 1 or more")
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        site, table_id = read_link(options.link)
        bot = Bot(site, table_id, options.name, options.password)
        site.patience = options.patience
        try:
            bot.play(options.rounds)
        finally:
            bot.leave()
    except BotError as error:
        log.error("error: %s", error)
        return 1
    except KeyboardInterrupt:
        log.info("Stopped")
    return 0


if __name__ == "__main__":
    sys.exit(main())
