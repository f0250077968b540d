//! People who play round after round over sockets, through whatever happens, and note what they are told.

use std::collections::HashMap;
use std::io::ErrorKind;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};
use tungstenite::Message;

use super::Cluster;
use crate::harness::{Client, Game, Socket, answer, items, wait_until};

const TABLES: usize = 3;
/// After this long without a message, a player sends again what is unanswered.
const LULL: Duration = Duration::from_millis(500);

pub(super) struct Crowd {
    /// The first node runs them all at first. Each has a player at every node.
    pub(super) games: Vec<Game>,
    acknowledged: [AtomicUsize; TABLES],
    /// Set once the first node's players should go to the second.
    pub(super) desert_first_node: AtomicBool,
    done: AtomicBool,
}

#[derive(Default)]
pub(super) struct Notes {
    acknowledged: Vec<Value>,
    /// Each update that had events, with its round's id.
    updates: Vec<(Value, Value)>,
    /// How often the player was told to try again.
    pub(super) delays: usize,
    /// How many sockets a player whose node stayed up has lost.
    pub(super) lost_sockets: usize,
}

impl Crowd {
    /// Has people play before, during and after `trouble`. Checks their notes against the logs, and returns them.
    pub(super) fn plays_through(
        cluster: &mut Cluster,
        trouble: impl FnOnce(&mut Cluster, &Self),
    ) -> Vec<Notes> {
        // On a busy machine, a short lease can lapse while a table is set up.
        let games = (0..3 * TABLES).map(|_| cluster.game(4, json!({"rounds": 0})));
        let games = games.filter(|game| cluster.holder(&game.id) == Some(0));
        let crowd = &Self {
            games: games.take(TABLES).collect(),
            acknowledged: Default::default(),
            desert_first_node: AtomicBool::new(false),
            done: AtomicBool::new(false),
        };
        assert_eq!(crowd.games.len(), TABLES);
        let notes: Vec<Notes> = thread::scope(|scope| {
            let _leave = Leave(&crowd.done);
            let mut players = Vec::new();
            for (table, game) in crowd.games.iter().enumerate() {
                for (seat, home) in game.people.iter().enumerate() {
                    let refuge = cluster.nodes[1].serving(home);
                    let at_first_node = seat % cluster.nodes.len() == 0;
                    players
                        .push(scope.spawn(move || crowd.play(table, home, &refuge, at_first_node)));
                }
            }
            crowd.plays_on();
            trouble(cluster, crowd);
            crowd.plays_on();
            crowd.done.store(true, SeqCst);
            players
                .into_iter()
                .map(|player| player.join().unwrap())
                .collect()
        });
        for (game, notes) in crowd.games.iter().zip(notes.chunks(4)) {
            check_logs(cluster, game, notes);
        }
        notes
    }

    /// Waits until every table has taken more actions than could have been on their way.
    pub(super) fn plays_on(&self) {
        let before = self.acknowledged.each_ref().map(|count| count.load(SeqCst));
        wait_until("play at every table", || {
            let mut counts = self.acknowledged.iter().zip(before);
            counts.all(|(count, before)| count.load(SeqCst) > before + 12)
        });
    }

    fn play(&self, table: usize, home: &Client, refuge: &Client, at_first_node: bool) -> Notes {
        let id = &self.games[table].id;
        let deserts = || at_first_node && self.desert_first_node.load(SeqCst);
        let (mut notes, mut seen, mut unanswered) =
            (Notes::default(), json!({"step": 0}), None::<Value>);
        while !self.done.load(SeqCst) {
            let deserted = deserts();
            let Some(mut socket) = Socket::try_at(if deserted { refuge } else { home }, id, LULL)
            else {
                thread::sleep(LULL / 5);
                continue;
            };
            while !self.done.load(SeqCst) && deserts() == deserted {
                let message: Value = match socket.0.read() {
                    Ok(Message::Text(text)) => serde_json::from_str(&text).unwrap(),
                    Err(tungstenite::Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => {
                        json!({"type": "lull"})
                    }
                    _ => {
                        notes.lost_sockets += usize::from(!at_first_node);
                        break;
                    }
                };
                let kind = message["type"].as_str().unwrap();
                let answers = unanswered
                    .as_ref()
                    .is_some_and(|sent| sent["action_id"] == message["action_id"]);
                match kind {
                    "state" | "update" => notes.see(&mut seen, &message),
                    "ack" if answers => {
                        notes.acknowledged.extend(unanswered.take());
                        self.acknowledged[table].fetch_add(1, SeqCst);
                    }
                    "error" if !message["channel"].is_null() => break,
                    "error" if message["code"] == "unavailable" => notes.delays += 1,
                    "error" if answers => unanswered = None,
                    _ => {}
                }
                let mut due = unanswered.as_ref().filter(|_| kind == "lull");
                if unanswered.is_none() && has_items(&seen["legal"]) {
                    let mut action = answer(&seen);
                    (action["type"], seen["legal"]) = ("action".into(), json!([]));
                    due = Some(unanswered.insert(action));
                }
                if let Some(action) = due {
                    let _ = socket.0.send(Message::text(action.to_string()));
                }
                if seen["between_rounds"] == true && ["state", "update", "lull"].contains(&kind) {
                    let path = format!("/api/tables/{id}/ready");
                    let answer = refuge.try_send("POST", &path, &[], br#"{"ready": true}"#);
                    let status = answer.map_or(503, |answer| answer.status);
                    notes.delays += usize::from(status == 503);
                    seen["between_rounds"] = (status == 503).into();
                }
            }
        }
        notes
    }
}

impl Notes {
    fn see(&mut self, seen: &mut Value, message: &Value) {
        let before = seen["step"].as_u64().unwrap();
        let step = message["step"].as_u64().unwrap();
        if message["type"] == "state" {
            assert!(
                step >= before,
                "the table went back from step {before} to {step}"
            );
            *seen = message.clone();
            seen["between_rounds"] =
                (message["round_id"].is_null() || !message["outcome"].is_null()).into();
            return;
        }
        assert!(
            step == before || step == before + 1,
            "step {step} came after {before}"
        );
        (seen["step"], seen["legal"]) = (step.into(), message["legal"].clone());
        if !message["round"].is_null() {
            (seen["round_id"], seen["between_rounds"]) =
                (message["round"]["id"].clone(), false.into());
        }
        if !message["outcome"].is_null() {
            seen["between_rounds"] = true.into();
        }
        if has_items(&message["events"]) {
            self.updates
                .push((seen["round_id"].clone(), message.clone()));
        }
    }
}

fn has_items(list: &Value) -> bool {
    list.as_array().is_some_and(|list| !list.is_empty())
}

/// Every round verifies, and its log has once each action that was acknowledged and all that anybody saw.
fn check_logs(cluster: &Cluster, game: &Game, notes: &[Notes]) {
    let node = &cluster.nodes[1];
    let people = Vec::from_iter(game.people.iter().map(|person| node.serving(person)));
    let game = Game {
        id: game.id.clone(),
        people,
    };
    game.leave_to_bots();
    let (mut logs, mut first_step) = (HashMap::new(), 0);
    let rounds = game.people[0].ids(&format!("/api/tables/{}/rounds?perPage=200", game.id));
    for round in rounds.as_array().unwrap() {
        let record = game.people[0].record(round).ok();
        node.verify(&record);
        assert_ne!(record["outcome"]["ending"], "void");
        let mut log = items(&record["actions"]).to_vec();
        for entry in &mut log {
            entry["step"] = (first_step + entry["next_step"].as_u64().unwrap()).into();
        }
        first_step = log.last().unwrap()["step"].as_u64().unwrap();
        logs.insert(round, log);
    }
    for action in notes.iter().flat_map(|notes| &notes.acknowledged) {
        let copies = logs
            .values()
            .flatten()
            .filter(|entry| entry["action_id"] == action["action_id"]);
        assert_eq!(copies.count(), 1, "{action}");
    }
    for (round, update) in notes.iter().flat_map(|notes| &notes.updates) {
        let tells = |entry: &Value| {
            let logged = |event: &Value| {
                items(&entry["events"])
                    .iter()
                    .any(|it| it["event"] == *event)
            };
            entry["step"] == update["step"] && items(&update["events"]).iter().all(logged)
        };
        assert!(logs[round].iter().any(tells), "no log has {update}");
    }
}

/// Ends play also when a test fails.
struct Leave<'a>(&'a AtomicBool);

impl Drop for Leave<'_> {
    fn drop(&mut self) {
        self.0.store(true, SeqCst);
    }
}
