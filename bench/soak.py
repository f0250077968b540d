"""Opens and abandons tables for a long time, and compares what the server holds before and after."""

from __future__ import annotations

import contextlib
import itertools
import json
import random
import socket
import statistics
import struct
import time
from collections import deque

from harness import Json, Server, arguments

GAUGES = ("tasks", "sockets", "tables_loaded", "resident_bytes")
# Short periods, so that all of a table's life fits in the run many times.
FLAGS = ("--table-idle-seconds", "10", "--grace-seconds", "5")
QUIET_SECONDS = 45
HANDSHAKE = (
    b"GET /api/socket HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


def send(link: socket.socket, message: Json) -> None:
    """One text frame, under a mask of zeros."""
    text = json.dumps(message).encode()
    length = bytes([0x80 | len(text)]) if len(text) < 126 else b"\xfe" + struct.pack(">H", len(text))
    link.sendall(b"\x81" + length + bytes(4) + text)


def follow(server: Server, token: str, table: str) -> socket.socket:
    """A socket that subscribes to whole views and never reads, through a small window."""
    key = server.call("POST", "/api/gate/key", token)["key"]
    link = socket.socket()
    link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    link.connect(("127.0.0.1", server.port))
    link.sendall(HANDSHAKE)
    link.recv(1024)
    send(link, {"type": "hello", "protocol": 1, "key": key})
    send(link, {"type": "subscribe", "channel": f"tables:{table}:actions", "views": True})
    return link


class Bystander:
    """A table that is played properly, and how long its actions take."""

    def __init__(self, server: Server) -> None:
        self.server, self.token = server, server.guest()
        self.table = server.deal([self.token], "easy", rule_id="four-color", rounds=0)
        self.waits: list[float] = []

    def step(self) -> None:
        state = self.server.call("GET", f"/api/game/state/{self.table}", self.token)
        if state["outcome"]:
            self.server.call("POST", f"/api/tables/{self.table}/ready", self.token, {"ready": True})
        elif state["legal"]:
            began = time.perf_counter()
            self.server.call("POST", "/api/game/action", self.token, {"table_id": self.table, **state["legal"][0]})
            self.waits.append(1e3 * (time.perf_counter() - began))

    def median_ms(self) -> float:
        waits, self.waits = self.waits, []
        return round(statistics.median(waits), 2)

    def play_for(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            self.step()
            time.sleep(0.1)


def churn(server: Server, bystander: Bystander, seconds: float) -> int:
    """Gives the number of tables. A third of their players leave, a third vanish, and a third stop reading."""
    rules = [rule["id"] for rule in server.call("GET", "/api/collections/rules/records")["items"]]
    end = time.monotonic() + seconds
    deaf: deque[socket.socket] = deque()
    for count in itertools.count():
        if time.monotonic() > end:
            break
        token = server.guest()
        table = server.deal([token], "easy", rule_id=random.choice(rules))
        link = follow(server, token, table)
        server.call("POST", f"/api/tables/{table}/autoplay", token, {"on": True})
        bystander.play_for(0.25)
        if count % 3 == 0:
            server.call("POST", f"/api/tables/{table}/leave", token)
            link.close()
        elif count % 3 == 1:
            link.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            link.close()
        else:
            deaf.append(link)
        for link in deaf:
            with contextlib.suppress(OSError):
                send(link, {"type": "ping"})
        if len(deaf) > 30:
            deaf.popleft().close()
    for link in deaf:
        link.close()
    return count


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--minutes", type=float, default=30)
    args = parser.parse_args()
    with Server(args.binary, *FLAGS) as server:
        bystander = Bystander(server)

        def report(when: str, **more: object) -> None:
            gauges = {name: int(value) for name, value in server.metrics().items() if name in GAUGES}
            print(json.dumps({"when": when, **gauges, "bystander_ms": bystander.median_ms(), **more}), flush=True)

        # The first minute fills the caches, which is not a leak.
        for name, seconds in [("warm-up", 60), ("soak", 60 * args.minutes)]:
            report(f"end of {name}", tables=churn(server, bystander, seconds))
            bystander.play_for(QUIET_SECONDS)
            report(f"at rest after {name}")


if __name__ == "__main__":
    main()
