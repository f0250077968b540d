//! Turns a [`Game`]'s own types into JSON and back, to give it the interfaces in `rules`.

use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::decision::State;
use super::play::{Events, Play};
use super::rules::Machine;
use super::{
    ActError, Action, Addressed, ConfigError, Data, Digest, Game, Gear, Level, Outcome, Playout,
    Refusal, Rng, Rules, Seat, SeatRange, Setup, Standing, Step, Teams, Timer, View, Viewer, view,
};
use crate::Json;
use crate::json::without_position;
use crate::narrowing::narrowed;

/// Checks `config_json` and readies the game to be played by it.
pub fn load<G: Game>(config_json: &Json) -> Result<Arc<dyn Rules>, ConfigError> {
    match G::config(config_json) {
        // A browser reads only what a server has checked.
        Err(error) if cfg!(not(target_arch = "wasm32")) => {
            Err(narrowed(error, config_json, |it| G::config(it).map(drop)))
        }
        read => read.map(erase::<G>),
    }
}

/// The same for a config that is already checked.
pub fn erase<G: Game>(config: G::Config) -> Arc<dyn Rules> {
    Arc::new(Configured::<G>(Arc::new(config)))
}

struct Configured<G: Game>(Arc<G::Config>);

/// A round of bots that takes more actions than this is taken to be stuck.
pub(super) const LONGEST_PLAYOUT: u32 = 100_000;

impl<G: Game> Rules for Configured<G> {
    fn logic_version(&self) -> u32 {
        G::LOGIC_VERSION
    }

    fn seats(&self) -> SeatRange {
        G::seats(&self.0)
    }

    fn teams(&self, seats: u8) -> Teams {
        G::teams(&self.0, seats)
    }

    fn standing(&self, carry: &Json) -> Option<Standing> {
        let carry: Option<G::Carry> = carry.parse().ok().flatten();
        G::standing(&self.0, carry.as_ref())
    }

    fn levels(&self) -> &'static [Level] {
        G::levels()
    }

    fn loadout(&self, chosen: Option<&Json>) -> Result<Json, ActError> {
        read_loadout::<G>(&self.0, chosen).map(|loadout| Json::canonical(&loadout))
    }

    fn gear(&self) -> Vec<Gear> {
        G::gear(&self.0)
    }

    fn gear_in(&self, loadout: &Json) -> Vec<(String, u8)> {
        let loadout = loadout.parse().ok().filter(|_| !self.gear().is_empty());
        let Some(mut loadout) = loadout else {
            return Vec::new();
        };
        let gear = G::gear_in(&mut loadout).into_iter();
        gear.map(|(id, level)| (id.to_owned(), *level)).collect()
    }

    fn levelled_down(&self, loadout: &Json) -> Json {
        let Ok(mut typed) = loadout.parse() else {
            return loadout.clone();
        };
        for (_, level) in G::gear_in(&mut typed) {
            *level = 0;
        }
        Json::canonical(&typed)
    }

    fn normalise(&self, action: &Action) -> Result<Action, String> {
        Ok(Action::encode(&action.decode::<G::Action>()?))
    }

    fn viewer(&self, seat: Option<Seat>, view: &Json) -> Result<Box<dyn Viewer>, String> {
        let view = View::<G>::from_json(self.0.clone(), seat, view)
            .map_err(|error| without_position(&error))?;
        Ok(Box::new(view))
    }

    fn judge(&self, position: &Json) -> Result<Json, String> {
        G::judge(&self.0, position)
    }

    fn play_out(
        &self,
        setup: &Setup,
        seed: Digest,
        bots: &[Level],
        rng: &mut Rng,
    ) -> Result<Playout, ActError> {
        let mut play = Play::<G>::new(self.0.clone(), setup.seats, seed);
        start(&mut play, setup)?;
        let mut actions = 0;
        for _ in 0..LONGEST_PLAYOUT {
            if let Some(view) = play.first_due() {
                let seat = view.seat;
                let level = bots.get(seat.index()).copied().unwrap_or_default();
                let action = G::bot(view, level, rng)
                    .ok_or_else(|| ActError::Fault(format!("seat {seat} has no move")))?;
                play.act(seat, &action)?;
                actions += 1;
            } else if let Some(outcome) = play.outcome() {
                return Ok(Playout {
                    outcome,
                    actions,
                    carry: Machine::carry(&play),
                });
            } else {
                play.close()?;
            }
        }
        Err(ActError::Fault(format!(
            "the round did not end in {LONGEST_PLAYOUT} actions"
        )))
    }

    #[cfg(feature = "schema")]
    fn schemas(&self) -> super::Schemas {
        G::schemas()
    }

    #[cfg(any(test, feature = "testing"))]
    fn sample_loadouts(&self) -> Vec<Json> {
        G::sample_loadouts(&self.0).iter().map(Json::of).collect()
    }

    fn machine(&self, seats: u8, seed: Digest) -> Box<dyn Machine> {
        Box::new(Play::<G>::new(self.0.clone(), seats, seed))
    }
}

fn read_loadout<G: Game>(
    config: &G::Config,
    chosen: Option<&Json>,
) -> Result<G::Loadout, ActError> {
    let Some(chosen) = chosen.filter(|chosen| !chosen.is_null()) else {
        return Ok(G::default_loadout(config));
    };
    let loadout = read_field("loadout", chosen)?;
    G::check_loadout(config, &loadout).map_err(|refusal| Refusal::of(&refusal))?;
    Ok(loadout)
}

fn start<G: Game>(play: &mut Play<G>, setup: &Setup) -> Result<Events<G>, ActError> {
    if !G::seats(&play.config).contains(setup.seats) {
        let cause = format!("setup.seats: this rule is not for {}", setup.seats);
        return Err(ActError::Malformed(cause));
    }
    let loadouts = Seat::all(setup.seats)
        .map(|seat| read_loadout::<G>(&play.config, setup.loadouts.get(seat.index())))
        .collect::<Result<Vec<_>, _>>()?;
    let carry: Option<G::Carry> = read_field("setup.carry", &setup.carry)?;
    play.start(&loadouts, carry.as_ref())
}

fn read<T: DeserializeOwned>(json: &Json) -> Result<T, String> {
    json.parse().map_err(|error| without_position(&error))
}

fn read_field<T: DeserializeOwned>(field: &str, json: &Json) -> Result<T, ActError> {
    read(json).map_err(|cause| ActError::Malformed(format!("{field}: {cause}")))
}

fn encode_actions<A: Data>(actions: &[A]) -> Vec<Action> {
    actions.iter().map(Action::encode).collect()
}

fn encode_events<G: Game>(events: Events<G>) -> Vec<Addressed<Json>> {
    events
        .iter()
        .map(|Addressed { event, to }| Addressed {
            event: Json::canonical(event),
            to: *to,
        })
        .collect()
}

impl<G: Game> Machine for Play<G> {
    fn start(&mut self, setup: &Setup) -> Result<Vec<Addressed<Json>>, ActError> {
        start(self, setup).map(encode_events::<G>)
    }

    fn act(
        &mut self,
        seat: Seat,
        action: &Action,
    ) -> Result<(Action, Vec<Addressed<Json>>), ActError> {
        let action = action.decode().map_err(ActError::Malformed)?;
        let events = Play::act(self, seat, &action)?;
        Ok((Action::encode(&action), encode_events::<G>(events)))
    }

    fn close(&mut self) -> Result<Vec<Addressed<Json>>, ActError> {
        Play::close(self).map(encode_events::<G>)
    }

    fn fold(&mut self, addressed: &Addressed<Json>) -> Result<(), String> {
        let event = read(&addressed.event)?;
        self.state.fold(&self.config, addressed.to, &event);
        Ok(())
    }

    fn step(&self) -> Step {
        self.step
    }

    fn set_step(&mut self, step: Step) {
        self.step = step;
    }

    fn owes(&self, seat: Seat) -> bool {
        self.due(seat).is_some()
    }

    fn legal(&self, seat: Seat) -> Vec<Action> {
        encode_actions(&self.due(seat).map(G::legal).unwrap_or_default())
    }

    fn asides(&self, seat: Seat) -> Vec<Action> {
        encode_actions(&Play::asides(self, seat))
    }

    fn teams(&self) -> Teams {
        G::teams(&self.config, self.state.seats())
    }

    fn view(&self, viewer: Option<Seat>) -> Json {
        let private = viewer.and_then(|seat| self.state.private.get(seat.index()));
        view::write::<G>(&self.state.public, private)
    }

    fn viewer(&self, viewer: Option<Seat>) -> Box<dyn Viewer> {
        Box::new(Play::view(self, viewer))
    }

    fn timer(&self) -> Timer {
        G::timer(&self.config, &self.state.public)
    }

    fn outcome(&self) -> Option<Outcome> {
        Play::outcome(self)
    }

    fn carry(&self) -> Json {
        Json::canonical(&G::carry(&self.config, &self.state.public))
    }

    fn save(&self) -> Json {
        Json::of(&self.state)
    }

    fn restore(&mut self, saved: &Json) -> Result<(), String> {
        let state: State<G> = read(saved)?;
        if state.private.len() != self.state.private.len() {
            return Err("the snapshot has another number of seats".to_owned());
        }
        self.state = state;
        Ok(())
    }

    fn duplicate(&self) -> Box<dyn Machine> {
        Box::new(self.clone())
    }

    #[cfg(any(test, feature = "testing"))]
    fn may_know(&self, viewer: Option<Seat>) -> serde_json::Value {
        G::may_know(&self.state, viewer)
    }

    #[cfg(any(test, feature = "testing"))]
    fn predict(&self, seat: Seat, action: &Action) -> Vec<Json> {
        let view = self.state.view(&self.config, seat).unwrap();
        let events = G::predict(view, &action.decode().unwrap());
        events.iter().map(Json::canonical).collect()
    }
}

impl<G: Game> Viewer for View<G> {
    fn fold(&mut self, event: &Json) -> Result<(), String> {
        View::fold(self, &read(event)?);
        Ok(())
    }

    fn view(&self) -> Json {
        self.to_json()
    }

    fn legal(&self) -> Vec<Action> {
        encode_actions(&View::legal(self))
    }

    fn bot(&self, level: Level, rng: &mut Rng) -> Option<Action> {
        G::bot(self.due()?, level, rng).as_ref().map(Action::encode)
    }

    fn timeout(&self, rng: &mut Rng) -> Option<Action> {
        G::timeout(self.due()?, rng).as_ref().map(Action::encode)
    }
}
