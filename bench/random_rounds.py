"""Random Dou Dizhu rounds a CPU-second: `paizhuo simulate` beside OpenSpiel's C++ loop."""

from __future__ import annotations

import json
import subprocess
import time

import pyspiel
from harness import arguments


def open_spiel(rounds: int) -> float:
    game = pyspiel.load_game("dou_dizhu")
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(3)]
    began = time.process_time()
    for seed in range(rounds):
        pyspiel.evaluate_bots(game.new_initial_state(), bots, seed)
    return rounds / (time.process_time() - began)


def main() -> None:
    binary = arguments(__doc__).parse_args().binary
    command = [binary, "simulate", "doudizhu", "--rounds", "300000", "--bots", "random,random,random", "--json"]
    ran = json.loads(subprocess.check_output(command))
    own, theirs = ran["rounds"] / ran["cpu_seconds"], open_spiel(50_000)
    print(json.dumps({"paizhuo": round(own), "open_spiel": round(theirs), "ratio": round(own / theirs, 2)}))


if __name__ == "__main__":
    main()
