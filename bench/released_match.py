"""Dou Dizhu: this checkout's hard bot against that of release 0.1.0, on duplicate deals.

mkdir ../released && git archive c27bc19 | tar -x -C ../released
python3 bench/released_match.py ../released
"""

from __future__ import annotations

import argparse
import json
import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def manifest(released: Path) -> str:
    def path(folder: Path) -> str:
        return f"path = {json.dumps(str(folder))}"

    return f"""
[workspace]

[package]
name = "released-match"
edition = "2024"

[[bin]]
name = "released-match"
{path(ROOT / "bench/released_match.rs")}

[dependencies]
paizhuo-doudizhu = {{ {path(ROOT / "shared/games/doudizhu")} }}
paizhuo-engine = {{ {path(ROOT / "shared/engine")} }}
released = {{ package = "paizhuo-shared", {path(released / "shared")} }}
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("released", type=Path, help="the other build's source")
    parser.add_argument("--config", default='{"bidding": "none"}', help="the rule's config_json")
    parser.add_argument("--rounds", default="4000")
    parser.add_argument("--seed", default="1")
    args = parser.parse_args()
    project = ROOT / "target/released-match"
    project.mkdir(parents=True, exist_ok=True)
    (project / "Cargo.toml").write_text(manifest(args.released.resolve()))
    shutil.copy(ROOT / "Cargo.lock", project)
    subprocess.run(["cargo", "run", "--release", "--", args.config, args.rounds, args.seed], cwd=project, check=True)


if __name__ == "__main__":
    main()
