"""Runs schemathesis against the OpenAPI document, as an admin with a round in play, and fails on any server error."""

from __future__ import annotations

import subprocess
import sys
from pathlib import Path

from harness import Server, arguments

# These would end the token that the rest is tried with.
SIGNING_OUT = "^/api/users/(logout|me/delete|me/password)$"
# The oEmbed specification asks for a 501 where a format is not offered.
CONFIG = """
[[operations]]
include-path = "/api/oembed"
checks.not_a_server_error.expected-statuses = ["2xx", "4xx", "501"]
"""


def main() -> int:
    parser = arguments(__doc__)
    parser.add_argument("--examples", default="25")
    args = parser.parse_args()
    with Server(args.binary) as server:
        token = server.call("POST", "/api/users/register", body={"username": "root", "password": "a long one"})["token"]
        server.command("admin", "grant", "root")
        server.deal([token], "easy", rule_id="four-color")
        Path(server.folder.name, "schemathesis.toml").write_text(CONFIG)
        root = f"http://127.0.0.1:{server.port}"
        command = [
            str(Path(sys.executable).with_name("schemathesis")),
            "run",
            f"{root}/api/openapi.json",
            "--url",
            root,
        ]
        command += ["--checks", "not_a_server_error", "--max-examples", args.examples]
        command += ["--header", f"Authorization: Bearer {token}"]
        parts = ["--exclude-path-regex", "--include-path-regex"]
        return max(subprocess.call([*command, part, SIGNING_OUT], cwd=server.folder.name) for part in parts)


if __name__ == "__main__":
    sys.exit(main())
