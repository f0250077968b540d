"""bot.py as a process, against the real server, and the schemas that bots are written from.

`scripts/test bots` runs it. PAIZHUO_BINARY names the server, if that is not the debug build.
"""

import os
import socket
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

from bot import Bot, BotError, Site, choose, read_link
from jsonschema import Draft202012Validator

HERE = Path(__file__).resolve().parent
BINARY = Path(os.environ.get("PAIZHUO_BINARY", HERE.parent / "target/debug/paizhuo")).resolve()
# How long anything may take on a busy machine.
PATIENCE = 180

os.environ["no_proxy"] = "127.0.0.1"


def wait_for(what, found):
    give_up = time.monotonic() + PATIENCE
    while not (value := found()):
        assert time.monotonic() < give_up, f"waited in vain for {what}"
        time.sleep(0.02)
    return value


class Process:
    """A program that ends with the test, and whose output can be read as it runs."""

    def __init__(self, test, folder, *command):
        with tempfile.NamedTemporaryFile(dir=folder, delete=False) as output:
            self.output = Path(output.name)
            self.process = subprocess.Popen(command, cwd=folder, stdout=output, stderr=output)
        test.addCleanup(self.kill)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def said(self):
        return self.output.read_text(encoding="utf-8")

    def until_it_says(self, words):
        wait_for(repr(words), lambda: words in self.said() or self.process.poll() is not None)
        assert words in self.said(), self.said()

    def ends(self, words, status=0):
        assert self.process.wait(PATIENCE) == status, self.said()
        assert words in self.said() and "Traceback" not in self.said(), self.said()


class Table:
    """A table with no clocks and no pauses, as its owner sees it."""

    def __init__(self, host, rule="doudizhu", **settings):
        self.host = host
        settings = {"rule_id": rule, "pace": "instant", "turn_seconds": 0, "rounds": 0, **settings}
        self.id = host.call("collections/tables/records", settings)["id"]
        self.link = f"{host.root}/t/{self.id}"

    def ask(self, what, **body):
        return self.host.call(f"tables/{self.id}/{what}", body)

    def state(self, viewer=None):
        return (viewer or self.host).call(f"game/state/{self.id}")

    def players(self):
        return self.host.call(f"collections/tables/records/{self.id}")["players"]

    def deal(self):
        before = self.state()["round_id"]
        self.ask("bots")
        self.ask("ready", ready=True)
        wait_for("the deal", lambda: self.state()["round_id"] != before)

    def own_turn(self):
        """The owner's state once it has a move, or the round is over."""
        return wait_for("a turn", lambda: (state := self.state()) and (state["legal"] or state["outcome"]) and state)

    def finish(self):
        self.ask("autoplay", on=True)
        wait_for("the round's end", lambda: self.state()["outcome"])
        self.ask("autoplay", on=False)
        return self.host.call(f"rounds/{self.state()['round_id']}/record")


class BotTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = folder.name
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.address = f"127.0.0.1:{probe.getsockname()[1]}"
        self.root = f"http://{self.address}"

    def serve(self, *flags):
        flags = ("--listen", self.address, "--rate-limits", "off", *flags)
        server = Process(self, self.folder, BINARY, "serve", *flags)
        server.until_it_says(self.root)
        return server

    def guest(self, invite=""):
        site = Site(self.root, invite, patience=PATIENCE)
        site.token = site.call("users/guest", {})["token"]
        return site

    def bot(self, *arguments):
        return Process(self, self.folder, sys.executable, "-I", "-S", HERE / "bot.py", *arguments)

    def seated_bot(self, *arguments):
        bot = self.bot(*arguments)
        bot.until_it_says("Joined")
        return bot

    def assert_played(self, bot, record):
        """The bot, in seat 1, made moves of its own and knows how the round ended."""
        self.assertEqual(record["outcome"]["ending"], "played")
        moves = [action for action in record["actions"] if action["seat"] == 1]
        self.assertTrue(moves)
        for move in moves:
            self.assertRegex(move["action_id"], "^[0-9a-f]{32}$")
        bot.ends(f"scored {record['outcome']['scores'][1]:+d}")

    def test_it_plays_every_rule_and_all_that_is_sent_fits_the_schemas(self):
        self.serve()
        host, spectator = self.guest(), self.guest()
        rules = host.call("collections/rules/records?perPage=200")["items"]
        self.assertIn("doudizhu", [rule["id"] for rule in rules])
        for rule in rules:
            with self.subTest(rule["id"]):
                schemas = Site(self.root).call(f"collections/rules/records/{rule['id']}/schemas")
                fits = {name: Draft202012Validator(schema) for name, schema in schemas.items()}
                for name, schema in schemas.items():
                    Draft202012Validator.check_schema(schema)
                    # A logic file's values have no fixed shape.
                    self.assertEqual(fits[name].is_valid(7), bool(rule["logic_file"]), name)
                fits["config"].validate(rule["config_json"])

                table = Table(host, rule["id"])
                bot = self.seated_bot(table.link, "--rounds", "1", "--name", "小机")
                self.assertEqual([(p["nickname"], p["bot"]) for p in table.players()[1:]], [("小机", True)])
                table.deal()
                self.check_opening(table, spectator, fits)
                record = table.finish()
                fits["view"].validate(table.state()["view"])
                for action in record["actions"]:
                    if action["seat"] is not None:
                        fits["action"].validate({key: action[key] for key in ("action_type", "action_data")})
                    for addressed in action["events"]:
                        fits["event"].validate(addressed["event"])
                self.assert_played(bot, record)

    def check_opening(self, table, spectator, fits):
        for _ in range(12):
            state = table.own_turn()
            fits["view"].validate(state["view"])
            fits["view"].validate(table.state(spectator)["view"])
            for action in state["legal"][:20]:
                fits["action"].validate(action)
            if state["outcome"]:
                return
            table.host.call("game/action", {"table_id": table.id, **choose(state)})

    def test_an_unknown_rule_has_no_schemas(self):
        self.serve()
        with self.assertRaises(BotError) as refused:
            Site(self.root).call("collections/rules/records/mahjong/schemas")
        self.assertEqual(refused.exception.code, "not_found")

    def test_it_joins_under_a_base_path_with_a_password(self):
        self.root += "/games/t"
        self.serve("--base-path", "/games/t")
        table = Table(self.guest(), password="open sesame")
        self.bot(table.link).ends("password", status=1)
        self.bot(table.link, "--password", "barley").ends("password", status=1)
        bot = self.seated_bot(table.link, "--password", "open sesame", "--rounds", "1")
        table.deal()
        self.assert_played(bot, table.finish())

    def test_it_gets_into_a_private_server_by_the_code_in_its_link(self):
        self.serve("--access", "invite")
        made = subprocess.check_output([BINARY, "invite", "create"], cwd=self.folder, text=True)
        code = made.strip().rpartition("?invite=")[2]
        table = Table(self.guest(code))
        self.bot(table.link).ends("invite", status=1)
        self.bot(f"{table.link}?invite=wrong").ends("invite", status=1)
        bot = self.seated_bot(f"{table.link}?invite={code}", "--rounds", "1")
        table.deal()
        self.assert_played(bot, table.finish())

    def test_it_plays_on_after_the_server_is_killed_and_gives_up_if_none_returns(self):
        server = self.serve()
        table = Table(self.guest())
        bot = self.seated_bot(table.link, "--rounds", "1")
        hasty = self.seated_bot(Table(table.host).link, "--patience", "0.1")
        table.deal()
        table.own_turn()
        server.kill()
        bot.until_it_says("Trying again")
        hasty.ends("does not answer", status=1)
        self.serve()
        self.assert_played(bot, table.finish())

    def test_it_waits_for_the_next_deal_and_stays_for_a_rematch(self):
        self.serve()
        table = Table(self.guest(), rounds=1)
        table.deal()
        bot = self.seated_bot(table.link, "--rounds", "1")
        table.finish()
        table.ask("rematch")
        table.deal()
        self.assert_played(bot, table.finish())

    def test_it_goes_when_it_is_removed_left_alone_or_stopped(self):
        self.serve()
        table = Table(self.guest())
        bot = self.seated_bot(table.link)
        table.ask("remove", seat=1)
        bot.ends("taken the seat back")

        bot = self.seated_bot(table.link)
        wait_for("it to be ready", lambda: table.players()[1]["ready"])
        bot.process.terminate()
        bot.ends("Stopped")
        self.assertEqual(len(table.players()), 1)

        bot = self.seated_bot(table.link)
        table.ask("leave")
        bot.ends("Everyone else has left")

    def test_it_goes_quietly_whichever_request_its_removal_comes_before(self):
        class Overtaken(Site):
            def send(self, path, body):
                if path.startswith(self.before) and len(self.table.players()) > 1:
                    self.table.ask("remove", seat=1)
                return super().send(path, body)

        self.serve()
        for password in [None, "barley"]:
            table = Table(self.guest(), password=password)
            for before in ["game/state", "collections/tables", f"tables/{table.id}/ready"]:
                with self.subTest(before, password=password), self.assertLogs("bot") as said:
                    site = Overtaken(self.root)
                    site.table, site.before = table, before
                    Bot(site, table.id, "bot", password).play(None)
                    self.assertIn("taken the seat back", said.output[-1])

    def test_a_link_is_read_as_people_paste_it(self):
        expected = (Site("https://cards.example/a", "K7-2"), "x1")
        for typed in [
            "https://cards.example/a/t/x1?invite=K7-2",
            " <HTTPS://cards.example/a/t/x1/?from=chat&invite=K7-2#top>\r\n",
            "\ufeffhttps：／／cards.example/a/t/ｘ１？invite＝K7-2",
        ]:
            self.assertEqual(read_link(typed), expected, typed)
        for typed in ["", "x1", "https://cards.example/", "file:///t/x1", "http://[/t/x1", "http://a:b/t/x1"]:
            self.assertRaisesRegex(BotError, "not a table's link", read_link, typed)

    def test_a_table_that_cannot_be_joined_is_named_in_one_line(self):
        self.serve()
        self.bot(f"{self.root}/t/nowhere").ends("table", status=1)
        self.bot(f"{self.root}/elsewhere/t/x1").ends("no such route", status=1)
