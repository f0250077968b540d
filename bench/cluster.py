"""What an action costs a cluster, and for how long each failure stops play. It runs on Linux only."""

from __future__ import annotations

import contextlib
import itertools
import json
import os
import signal
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path

from harness import Api, Json, RefusedError, arguments

SCRIPT = Path(__file__).parent.parent / "scripts/cluster"
NODES = ("node1", "node2", "node3")
TABLES = 20


class Cluster:
    """That of `scripts/cluster`, in a folder of its own."""

    def __init__(self, binary: Path, folder: Path, port: int) -> None:
        self.binary, self.folder, self.port = str(binary.resolve()), folder, port

    def run(self, *words: str) -> str:
        settings = {"CLUSTER_BINARY": self.binary, "CLUSTER_FOLDER": str(self.folder), "CLUSTER_PORT": str(self.port)}
        command = [str(SCRIPT), *words]
        return subprocess.check_output(command, env=os.environ | settings, stderr=subprocess.DEVNULL, text=True)

    def start(self) -> None:
        self.run("start", "--rate-limits", "off")

    def process(self, part: str) -> int:
        return int((self.folder / f"{part}.pid").read_text().split()[0])

    def url(self, scheme: str, offset: int) -> str:
        return f"{scheme}://paizhuo:{(self.folder / 'password').read_text()}@127.0.0.1:{self.port + offset}"

    def stored_bytes(self) -> int:
        return sum(file.stat().st_size for file in self.folder.glob("postgres/data/base/*/*"))


def cpu_seconds(process: int) -> float:
    """With that of its children, living or not."""
    times = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()[11:15]
    children = Path(f"/proc/{process}/task/{process}/children").read_text().split()
    return sum(map(int, times)) / os.sysconf("SC_CLK_TCK") + sum(cpu_seconds(int(child)) for child in children)


def costs(cluster: Cluster, tables: int, rate: int) -> Json:
    """`paizhuo bench` gives the nodes' share. The others' is sampled in the middle of its run."""
    cluster.run("stop", *NODES)
    urls = ["--database", cluster.url("postgres", 4) + "/postgres", "--nats", cluster.url("nats", 5)]
    command = [cluster.binary, "bench", "--json", f"--tables={tables}", f"--rate={rate}", "--seconds=40", *urls]

    def sample() -> tuple[float, float, int]:
        return cpu_seconds(cluster.process("postgres")), cpu_seconds(cluster.process("nats")), cluster.stored_bytes()

    with subprocess.Popen(command, stdout=subprocess.PIPE) as bench:
        time.sleep(20)
        before = sample()
        time.sleep(20)
        after = sample()
        figures: Json = json.loads(bench.communicate()[0])
    postgres, nats, stored = ((new - old) / 20 / figures["actions_per_second"] for old, new in zip(before, after))
    return figures | {"postgres_us": round(postgres * 1e6), "nats_us": round(nats * 1e6), "stored_bytes": round(stored)}


def play(api: Api, tokens: list[str], table: str, acknowledged: list[float], done: threading.Event) -> None:
    for token in itertools.cycle(tokens):
        if done.is_set():
            return
        with contextlib.suppress(RefusedError, ConnectionError):
            state = api.call("GET", f"/api/game/state/{table}", token)
            if state["outcome"]:
                api.call("POST", f"/api/tables/{table}/ready", token, {"ready": True})
            elif state["legal"]:
                action = {"table_id": table, "step": state["step"], "action_id": str(time.time_ns())}
                api.call("POST", "/api/game/action", token, action | state["legal"][-1])
                acknowledged.append(time.monotonic())
        time.sleep(0.02)


def longest_pause(cluster: Cluster, trouble: Callable[[], object]) -> float:
    """The first node opens the tables, and people play them through the other two."""
    cluster.start()
    first, *others = (Api(cluster.port + node) for node in (1, 2, 3))
    done, times = threading.Event(), [list[float]() for _ in range(TABLES)]
    players = []
    for api, acknowledged in zip(itertools.cycle(others), times):
        tokens = [first.guest() for _ in range(4)]
        table = first.deal(tokens, "easy", rule_id="four-color", rounds=0)
        players.append(threading.Thread(target=play, args=(api, tokens, table, acknowledged, done)))
    for player in players:
        player.start()
    try:
        time.sleep(2)
        trouble()
        over = time.monotonic()
        while any(acknowledged[-1] < over + 1 for acknowledged in times):
            if time.monotonic() > over + 60:
                raise SystemExit("a table did not go on")
            time.sleep(0.1)
    finally:
        done.set()
        for player in players:
            player.join()
    cluster.run("stop")
    return round(max(b - a for acknowledged in times for a, b in itertools.pairwise(acknowledged)), 1)


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--port", type=int, default=18080, help="it and the five after it must be free")
    parser.add_argument("--tables", type=int, default=500)
    parser.add_argument("--rate", type=int, default=1000)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="paizhuo-bench-") as folder:
        cluster = Cluster(args.binary, Path(folder), args.port)

        def restart(part: str) -> None:
            cluster.run("stop", part)
            cluster.start()

        troubles: dict[str, Callable[[], object]] = {
            "nothing": lambda: None,
            "node stopped": lambda: cluster.run("stop", "node1"),
            "node killed": lambda: os.kill(cluster.process("node1"), signal.SIGKILL),
            "node frozen": lambda: os.kill(cluster.process("node1"), signal.SIGSTOP),
            "NATS restarted": lambda: restart("nats"),
            "PostgreSQL restarted": lambda: restart("postgres"),
        }
        try:
            cluster.start()
            print(json.dumps(costs(cluster, args.tables, args.rate)), flush=True)
            for name, trouble in troubles.items():
                print(json.dumps({"trouble": name, "longest_pause_s": longest_pause(cluster, trouble)}), flush=True)
        finally:
            cluster.run("stop")


if __name__ == "__main__":
    main()
