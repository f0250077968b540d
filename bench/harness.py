"""What the harnesses share: a server of their own on loopback, and its HTTP API."""

from __future__ import annotations

import argparse
import http.client
import json
import socket
import subprocess
import tempfile
import threading
import urllib.request
from pathlib import Path
from typing import Any

Json = dict[str, Any]

TABLES = "/api/collections/tables/records"


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--binary", type=Path, default=Path(__file__).parent.parent / "target/release/paizhuo")
    return parser


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port: int = probe.getsockname()[1]
        return port


class RefusedError(Exception):
    def __init__(self, error: Json) -> None:
        super().__init__(error["message"])
        self.code: str = error["code"]


class Api:
    """The HTTP API at a loopback port, with a connection for each thread."""

    def __init__(self, port: int) -> None:
        self.port, self.connections = port, threading.local()

    def call(self, method: str, path: str, token: str = "", body: Json | None = None) -> Json:
        """Raises `RefusedError` for an error's answer, and `ConnectionError` for none."""
        if not hasattr(self.connections, "own"):
            self.connections.own = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        connection = self.connections.own
        try:
            headers = {"authorization": f"Bearer {token}"} if token else {}
            connection.request(method, path, body and json.dumps(body).encode() or None, headers)
            answer: Json = json.loads(connection.getresponse().read())
        except (OSError, http.client.HTTPException) as error:
            connection.close()
            raise ConnectionError(path) from error
        if "error" in answer:
            raise RefusedError(answer["error"])
        return answer

    def guest(self) -> str:
        token: str = self.call("POST", "/api/users/guest")["token"]
        return token

    def deal(self, tokens: list[str], level: str, **settings: object) -> str:
        """Seats these users and bots in the rest of a table with no clocks, and deals. Gives the table's id."""
        table = self.call("POST", TABLES, tokens[0], {"turn_seconds": 0, "pace": "instant", **settings})
        path = f"/api/tables/{table['id']}"
        for token in tokens[1:]:
            self.call("POST", f"{path}/join", token)
        self.call("POST", f"{path}/bots", tokens[0], {"level": level})
        for token in tokens:
            self.call("POST", f"{path}/ready", token, {"ready": True})
        return str(table["id"])


class Server(Api):
    """Its database is in a temporary folder under the current one, since /tmp may not be a disk."""

    def __init__(self, binary: Path, *flags: str) -> None:
        super().__init__(free_port())
        self.binary, self.flags = str(binary.resolve()), flags
        self.metrics_port = free_port()
        self.folder = tempfile.TemporaryDirectory(prefix="paizhuo-bench-", dir=Path.cwd())

    def __enter__(self) -> Server:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()
        self.folder.cleanup()

    def start(self) -> None:
        self.connections = threading.local()
        addresses = ["--listen", f"127.0.0.1:{self.port}", "--metrics-listen", f"127.0.0.1:{self.metrics_port}"]
        command = [self.binary, "serve", *addresses, "--rate-limits", "off", "--log-level", "warn", *self.flags]
        self.process = subprocess.Popen(command, cwd=self.folder.name, env={}, stdout=subprocess.PIPE)
        if not (self.process.stdout and self.process.stdout.readline()):
            raise SystemExit("the server did not start")

    def kill(self) -> None:
        self.process.kill()
        self.process.communicate()

    def command(self, *words: str, given: str = "") -> str:
        """Runs one of the binary's commands in the server's folder."""
        command = [self.binary, *words]
        return subprocess.check_output(command, cwd=self.folder.name, env={}, input=given, text=True)

    def metrics(self) -> dict[str, float]:
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(f"http://127.0.0.1:{self.metrics_port}/metrics") as answer:
            pairs = [line.split() for line in answer.read().decode().splitlines() if not line.startswith("#")]
        return {pair[0].removeprefix("paizhuo_"): float(pair[-1]) for pair in pairs}
