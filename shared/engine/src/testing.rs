//! For a game's own tests: edited configs, arranged rounds, and matches among bots.

use serde_json::Value;

use crate::{ConfigError, Digest, Game, Json, Level, Play, Rng, Seat, Simulation, Summary, Timer};

pub fn config<G: Game>(json: &Value) -> G::Config {
    G::config(&Json::of(json)).unwrap()
}

/// `json` with another value at a key such as `heroes[1].name`.
pub fn changed(mut json: Value, key: &str, value: Value) -> Value {
    let parts = key.split(['.', '[', ']']).filter(|part| !part.is_empty());
    let place = parts.fold(&mut json, |inside, part| match part.parse::<usize>() {
        Ok(index) => &mut inside[index],
        Err(_) => &mut inside[part],
    });
    *place = value;
    json
}

/// The cases of a table that has one to a line, with `|` between its columns.
pub fn rows<const COLUMNS: usize>(table: &str) -> impl Iterator<Item = [&str; COLUMNS]> {
    let cells = |line| Vec::from_iter(str::split(line, '|').map(str::trim));
    (table.trim().lines()).map(move |line| cells(line).try_into().expect(line))
}

/// Each of the [`rows`] has a key of `config`, a value in JSON that the game must refuse at that key,
/// and part of the cause.
pub fn assert_refuses<G: Game>(config: &Value, faults: &str) {
    for [key, value, cause] in rows(faults) {
        let json = changed(config.clone(), key, value.parse().expect(value));
        let error = G::config(&Json::of(&json)).err().expect(key);
        assert_eq!(error.path, ConfigError::at(key, cause).path);
        assert!(error.cause.contains(cause), "{error}");
    }
}

/// Panics if a round among the bots fails or does not end.
pub fn simulate<G: Game>(config: G::Config, bots: &[Level], rounds: u32) -> Summary {
    let rules = crate::erase::<G>(config);
    let simulation = Simulation::new(&*rules, bots, rounds, 1).unwrap();
    simulation.run().unwrap()
}

/// Panics unless the first bot comes out ahead by three standard errors.
pub fn assert_first_bot_leads<G: Game>(config: G::Config, bots: &[Level], rounds: u32) {
    let summary = simulate::<G>(config, bots, rounds);
    let error = summary.score_stderr[0].unwrap();
    assert!(summary.mean_score[0] > 3.0 * error, "{bots:?}: {summary:?}");
}

impl<G: Game> Play<G> {
    /// A full table before its deal, for a test to arrange.
    pub fn blank(config: G::Config, seed: u8) -> Self {
        let seats = G::seats(&config).max;
        Self::new(config.into(), seats, Digest([seed; 32]))
    }

    pub fn dealt(config: G::Config, loadouts: &[G::Loadout], seed: u8) -> Self {
        let mut play = Self::blank(config, seed);
        play.start(loadouts, None).unwrap();
        play
    }

    pub fn owing(&self) -> Vec<Seat> {
        let seats = Seat::all(self.state.seats());
        seats.filter(|seat| self.due(*seat).is_some()).collect()
    }

    pub fn timer(&self) -> Timer {
        G::timer(&self.config, &self.state.public)
    }

    /// Why a seat that owes an answer may not give this one.
    pub fn refusal(&self, seat: Seat, action: &G::Action) -> Option<G::Refusal> {
        G::check(self.due(seat).unwrap(), action).err()
    }

    pub fn bot(&self, seat: Seat, level: Level, seed: u64) -> G::Action {
        G::bot(self.due(seat).unwrap(), level, &mut Rng::from_number(seed)).unwrap()
    }

    pub fn timeout(&self, seat: Seat, seed: u64) -> G::Action {
        G::timeout(self.due(seat).unwrap(), &mut Rng::from_number(seed)).unwrap()
    }

    /// Takes an allowed action, and returns the events that a spectator is sent.
    #[track_caller]
    pub fn watch(&mut self, seat: Seat, action: &G::Action) -> Vec<G::Event> {
        let events = self.act(seat, action).unwrap().into_iter();
        let public = events.filter(|told| told.to.includes(None));
        public.map(|told| told.event).collect()
    }
}
