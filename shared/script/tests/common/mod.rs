//! Plays logic files through the real engine, in the test's own thread.
#![allow(dead_code, reason = "each test file uses a part")]

use std::sync::Arc;

use paizhuo_engine::{
    ActError, Action, Actor, Entry, Json, Level, Opening, Rng, Round, RuleRevision, Rules, Seat,
    Secret, Setup,
};
use paizhuo_script::{Failure, Host, InThread, Reply, Request, Script, Source};
use serde_json::Value;

/// A failure of the script fails the test, even one that a bot would get over.
struct Strict;

impl Host for Strict {
    fn ask(&self, source: &Source, request: Request) -> Result<Reply, String> {
        lenient().ask(source, request)
    }

    fn report(&self, _source: &Source, failure: &Failure) {
        panic!("{failure}");
    }
}

pub(crate) fn lenient() -> InThread {
    InThread(|| cpu_time::ThreadTime::now().as_duration())
}

pub(crate) fn rules(source: &str, config: Value) -> Arc<dyn Rules> {
    let script = Script::load(Arc::new(Strict), Source::new("game.js", source)).unwrap();
    script.rules(&Json::of(&config), None).unwrap()
}

/// The same file, but each round starts from `state`.
pub(crate) fn starting_from(source: &str, state: &Value) -> String {
    assert!(source.contains("export function setup("));
    let source = source.replace("export function setup(", "function dealt(");
    format!("{source}\nexport const setup = () => ({state});")
}

pub(crate) fn action(action_type: &str, data: Value) -> Action {
    Action {
        action_type: action_type.to_owned(),
        action_data: Json::canonical(&data),
    }
}

#[derive(Clone)]
pub(crate) struct Table {
    pub(crate) opening: Opening,
    pub(crate) round: Round,
    pub(crate) log: Vec<Entry>,
}

impl Table {
    pub(crate) fn deal(rules: &dyn Rules, seats: u8, seed: u64) -> Self {
        Self::deal_carrying(rules, seats, seed, Json::null())
    }

    pub(crate) fn deal_carrying(rules: &dyn Rules, seats: u8, seed: u64, carry: Json) -> Self {
        let opening = Opening {
            rule: RuleRevision {
                id: "script-game".to_owned(),
                revision: 1,
                name: "Game".to_owned(),
                game: "script".to_owned(),
                config_json: Json::empty_object(),
                source: None,
            },
            logic_version: rules.logic_version(),
            secret: Secret::from_bytes(Rng::from_number(seed).next_key()),
            entropy: vec![String::new(); seats.into()],
            setup: Setup {
                seats,
                loadouts: Vec::new(),
                carry,
            },
        };
        let (round, deal) = Round::start(rules, &opening).unwrap();
        let log = vec![deal];
        Self {
            opening,
            round,
            log,
        }
    }

    pub(crate) fn act(&mut self, seat: u8, action: &Action) -> Result<(), ActError> {
        self.log
            .push(self.round.act(Seat(seat), action, Actor::Player, None)?);
        Ok(())
    }

    /// One bot's action, or the end of a window.
    pub(crate) fn step(&mut self, bots: &[Level], rng: &mut Rng) {
        let Some(seat) = self.round.owing().next() else {
            return self.log.push(self.round.close().unwrap());
        };
        let action = self.round.viewer(Some(seat)).bot(bots[seat.index()], rng);
        self.act(seat.0, &action.unwrap()).unwrap();
    }

    pub(crate) fn play_out(&mut self, bots: &[Level], rng: &mut Rng) {
        while self.round.outcome().is_none() {
            self.step(bots, rng);
        }
    }

    pub(crate) fn view(&self, seat: Option<u8>) -> Value {
        self.round.view(seat.map(Seat)).parse().unwrap()
    }

    pub(crate) fn state(&self) -> Value {
        paizhuo_script::state_of(&self.round).parse().unwrap()
    }
}
