//! What earlier releases stored opens whole. `tests/golden/README.md` says what that is.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::Read;
use std::path::PathBuf;

use flate2::read::GzDecoder;
use paizhuo_shared::engine::{Record, Witness};
use paizhuo_shared::games;
use paizhuo_worker::Report;
use serde_json::{Value, json};

use crate::harness::{Client, Game, Server, ask_worker, each, items, string};

struct Release(PathBuf);

fn releases() -> Vec<Release> {
    let entries = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/golden")).unwrap();
    let folders = entries.map(|entry| entry.unwrap().path());
    let releases: Vec<_> = folders.filter(|it| it.is_dir()).map(Release).collect();
    assert!(!releases.is_empty());
    releases
}

impl Release {
    fn bytes(&self, name: &str) -> Vec<u8> {
        let mut bytes = Vec::new();
        let file = File::open(self.0.join(format!("{name}.gz"))).unwrap();
        GzDecoder::new(file).read_to_end(&mut bytes).unwrap();
        bytes
    }

    fn json(&self, name: &str) -> Value {
        serde_json::from_slice(&self.bytes(name)).unwrap()
    }

    fn records(&self) -> Vec<Value> {
        let tables = each(&self.json("known.json")["tables"], "records");
        let of_table = |records: &Value| records.as_object().unwrap().clone().into_values();
        items(&tables).iter().flat_map(of_table).collect()
    }

    /// Nothing expires, however old the data has become.
    fn serve(&self) -> Server {
        let mut server = Server::stopped(&["--guest-keep-days=36500", "--table-keep-days=36500"]);
        if server.postgres.is_some() {
            let dump = String::from_utf8(self.bytes("postgres.sql")).unwrap();
            let as_text = "SELECT '' || pg_catalog.setval(";
            server.sql(&dump.replace("SELECT pg_catalog.setval(", as_text));
        } else {
            fs::create_dir(server.path("data")).unwrap();
            fs::write(server.path("data/paizhuo.db"), self.bytes("paizhuo.db")).unwrap();
        }
        server.run();
        server
    }
}

/// All that `old` says is still so. Fields may have been added.
#[track_caller]
fn assert_holds(old: &Value, new: &Value, path: &str) {
    match (old, new) {
        (Value::Object(old), _) => {
            for (key, value) in old {
                assert_holds(value, &new[key], &format!("{path}.{key}"));
            }
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            for (old, new) in old.iter().zip(new) {
                assert_holds(old, new, path);
            }
        }
        _ => assert_eq!(old, new, "{path}"),
    }
}

#[test]
fn a_release_s_tables_open_as_they_were_and_play_on() {
    for release in releases() {
        let (server, known) = (release.serve(), release.json("known.json"));
        (server.anonymous()).sign_in("/api/users/login", known["account"].clone());
        let unshared =
            "SELECT id FROM game_states WHERE rule_hash IS NULL OR opening LIKE '%config_json%'";
        assert_eq!(server.sql(unshared), [""; 0]);
        assert_eq!(server.sql("SELECT hash FROM game_actions"), [""; 0]);
        let mut games = Vec::new();
        for old in items(&known["tables"]) {
            let person = |token: &Value| {
                let mut person: Client = server.anonymous();
                token.as_str().unwrap().clone_into(&mut person.token);
                person
            };
            let game = Game {
                id: string(&old["table"]["id"]),
                people: items(&old["tokens"]).iter().map(person).collect(),
            };
            let rule = old["table"]["rule_id"].as_str().unwrap();
            assert_holds(&old["table"], &game.table(), rule);
            assert_holds(&old["states"], &game.states().into(), rule);
            let records = old["records"].as_object().unwrap();
            for (round, record) in records {
                assert_holds(record, &game.people[0].record(&json!(round)).ok(), rule);
            }
            let history = game.people[1].get("/api/users/me/rounds").ok();
            assert_eq!(history["totalItems"], records.len(), "{rule}");
            game.autoplay_all(true);
            games.push(game);
        }
        for game in games {
            let record = game.record_at_end();
            assert_eq!(record["outcome"]["ending"], "played");
            server.verify(&record);
        }
    }
}

#[test]
fn a_rule_that_changes_is_noticed_unless_its_logic_version_is_raised_and_pinned() {
    let (mut pinned, commands) = (BTreeSet::new(), Server::on_file(&[]));
    for json in releases().iter().flat_map(Release::records) {
        let record = Record::read(&json.to_string()).unwrap();
        let (rule, version) = (&record.rule, record.logic_version);
        let views = ask_worker(json!({"views": {"record": json, "actions": u32::MAX}}));
        assert!(views["spectator"].is_object(), "{} replays", rule.id);
        match games::load(&rule.game, Some(version), &rule.config_json) {
            Ok(rules) if rules.logic_version() != version => {
                record.check_chain(&Witness::default()).unwrap();
            }
            _ => commands.verify(&json),
        }
        pinned.insert((rule.id.clone(), version));
    }
    for rule in games::built_in_rules() {
        let rules = games::load(rule.game, None, &rule.config_json).unwrap();
        let newest = (rule.id.to_owned(), rules.logic_version());
        assert!(pinned.contains(&newest), "no golden record pins {newest:?}");
    }
}

#[test]
fn a_release_s_saved_games_play_on_to_a_record_that_verifies() {
    for release in releases() {
        let storage = release.json("storage.json");
        let stored = |key: &str| -> Value {
            serde_json::from_str(storage[format!("paizhuo.{key}")].as_str().unwrap()).unwrap()
        };
        let rules = stored("local_tables");
        assert_ne!(rules, json!([]));
        for rule in rules.as_array().unwrap() {
            let mut saved = stored(&format!("local_table.{}", rule.as_str().unwrap()));
            let mut command = json!({"autoplay": true});
            let record = loop {
                let table = json!({"saved": saved, "command": command, "now": 0});
                let report = ask_worker(json!({ "table": table })).to_string();
                let report: Report = serde_json::from_str(&report).unwrap();
                if let Some((_, record)) = report.record {
                    break record.parse::<Value>().unwrap();
                }
                assert_eq!(report.wake_in, Some(0), "{rule}");
                (saved, command) = (report.saved.parse().unwrap(), json!("wake"));
            };
            assert_eq!(record["outcome"]["ending"], "played", "{rule}");
            let verdict = ask_worker(json!({"verify": {"record": record, "witness": {}}}));
            assert_eq!(verdict, json!({"Ok": "replayed"}), "{rule}");
        }
    }
}
