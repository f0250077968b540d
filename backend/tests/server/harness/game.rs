//! A table with its people, and a way through its rounds.

use std::sync::atomic::{AtomicU32, Ordering};

use serde_json::{Value, json};

use super::{ACTION, Answer, Client, Server, each, items, wait_for};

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
    let mut action = items(&state["legal"]).last().unwrap().clone();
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
        let password = json!({"password": settings["password"]});
        for person in &people[1..] {
            person.ask(&id, "join", password.clone()).ok();
        }
        people[0].ask(&id, "bots", json!({"level": "random"})).ok();
        Self { id, people }
    }

    pub(crate) fn started(server: &Server, people: usize, settings: Value) -> Self {
        let game = Self::seated(server, people, settings);
        game.ready();
        game
    }

    /// Has the person in `seat` ask something of the table.
    pub(crate) fn ask(&self, seat: usize, what: &str, body: Value) -> Answer {
        self.people[seat].ask(&self.id, what, body)
    }

    pub(crate) fn ready(&self) {
        for person in &self.people {
            person.ask(&self.id, "ready", json!({"ready": true})).ok();
        }
    }

    /// Has a bot play for the person in `seat`.
    pub(crate) fn autoplay(&self, seat: usize) {
        self.ask(seat, "autoplay", json!({"on": true})).ok();
    }

    pub(crate) fn autoplay_all(&self, on: bool) {
        for seat in 0..self.people.len() {
            self.ask(seat, "autoplay", json!({"on": on})).ok();
        }
    }

    pub(crate) fn table(&self) -> Value {
        self.people[0].table(&self.id)
    }

    /// One field of each player at the table.
    pub(crate) fn players(&self, field: &str) -> Value {
        each(&self.table()["players"], field)
    }

    /// The id of the last round dealt.
    pub(crate) fn round(&self) -> Value {
        self.people[0].state(&self.id)["round_id"].take()
    }

    /// The ids of all its rounds, oldest first.
    pub(crate) fn rounds(&self) -> Value {
        self.people[0].ids(&format!("/api/tables/{}/rounds", self.id))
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
        while let Some((person, mut state)) = self.due() {
            // An action is answered with the state, so one who moves again need not be looked for.
            while state["outcome"].is_null() && state["legal"] != json!([]) {
                state = person.post(ACTION, answer(&state)).ok();
            }
        }
        self.record_at_end()
    }

    /// Waits for a round that ends by itself, for as long as it moves on.
    pub(crate) fn record_at_end(&self) -> Value {
        let state = || self.people[0].state(&self.id);
        let mut last = state();
        while last["outcome"].is_null() {
            let has_moved = |now: &Value| now["step"] != last["step"] || !now["outcome"].is_null();
            last = wait_for("the round's end", || Some(state()).filter(has_moved));
        }
        self.people[0].record(&self.round()).ok()
    }

    /// Has bots play the rest of the round, which is much quicker than [`Self::finish`].
    pub(crate) fn leave_to_bots(&self) -> Value {
        self.autoplay_all(true);
        self.record_at_end()
    }

    /// Plays on, round after round, until two people are asked at once. Gives the seat of one.
    pub(crate) fn reach_shared_window(&self) -> usize {
        loop {
            let states = self.states();
            let mut asked = (0..states.len()).filter(|&seat| states[seat]["legal"] != json!([]));
            if let (Some(seat), Some(_)) = (asked.next(), asked.next()) {
                return seat;
            }
            if self.step().is_none() {
                self.ready();
            }
        }
    }
}
