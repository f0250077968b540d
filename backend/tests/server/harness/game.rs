//! A table with its people, and a way through its rounds.

use std::sync::atomic::{AtomicU32, Ordering};

use serde_json::{Value, json};

use super::{ACTION, Client, Server, wait_for};

pub(crate) const RULE: &str = "four-color";

pub(crate) struct Game {
    pub(crate) id: String,
    /// By seat. The first owns the table.
    pub(crate) people: Vec<Client>,
}

/// The last of a state's legal actions, as a request with an id of its own. In this game that
/// declines every claim, so that rounds run long and windows are many.
pub(crate) fn answer(state: &Value) -> Value {
    static NEXT: AtomicU32 = AtomicU32::new(0);
    let mut action = state["legal"].as_array().unwrap().last().unwrap().clone();
    action["table_id"] = state["table_id"].clone();
    action["step"] = state["step"].clone();
    action["action_id"] = format!("action-{}", NEXT.fetch_add(1, Ordering::Relaxed)).into();
    action
}

impl Game {
    /// People in the first seats and bots in the rest. Nobody is ready yet.
    pub(crate) fn seated(server: &Server, people: usize, settings: Value) -> Self {
        let people: Vec<_> = (0..people).map(|_| server.guest()).collect();
        let id = people[0].open(settings.clone());
        for person in &people[1..] {
            person
                .ask(&id, "join", json!({"password": settings["password"]}))
                .ok();
        }
        people[0].ask(&id, "bots", json!({"level": "random"})).ok();
        Self { id, people }
    }

    pub(crate) fn started(server: &Server, people: usize, settings: Value) -> Self {
        let game = Self::seated(server, people, settings);
        game.ready();
        game
    }

    pub(crate) fn ready(&self) {
        for person in &self.people {
            person.ask(&self.id, "ready", json!({"ready": true})).ok();
        }
    }

    /// Has a bot play for the person in `seat`.
    pub(crate) fn autoplay(&self, seat: usize) {
        let answer = self.people[seat].ask(&self.id, "autoplay", json!({"on": true}));
        answer.ok();
    }

    pub(crate) fn table(&self) -> Value {
        self.people[0].table(&self.id)
    }

    pub(crate) fn states(&self) -> Vec<Value> {
        self.people
            .iter()
            .map(|person| person.state(&self.id))
            .collect()
    }

    /// Waits for a person who owes an answer, and gives their state. `None` once the round is over.
    pub(crate) fn due(&self) -> Option<(&Client, Value)> {
        wait_for("a move or the round's end", || {
            self.people
                .iter()
                .find_map(|person| match person.state(&self.id) {
                    state if !state["outcome"].is_null() => Some(None),
                    state => (state["legal"] != json!([])).then_some(Some((person, state))),
                })
        })
    }

    /// Makes one move and returns it, unless the round is over.
    pub(crate) fn step(&self) -> Option<(&Client, Value)> {
        let (person, state) = self.due()?;
        let action = answer(&state);
        person.post(ACTION, action.clone()).ok();
        Some((person, action))
    }

    /// Plays to the round's end, and returns its record.
    pub(crate) fn finish(&self) -> Value {
        while self.step().is_some() {}
        self.people[0]
            .record(&self.people[0].state(&self.id)["round_id"])
            .ok()
    }

    /// Plays on, round after round, until two people are asked at once. Gives the seat of one.
    pub(crate) fn reach_shared_window(&self) -> usize {
        loop {
            let asked: Vec<_> = self
                .states()
                .iter()
                .map(|state| state["legal"] != json!([]))
                .collect();
            if asked.iter().filter(|asked| **asked).count() >= 2 {
                return asked.iter().position(|asked| *asked).unwrap();
            }
            if self.step().is_none() {
                self.ready();
            }
        }
    }
}
