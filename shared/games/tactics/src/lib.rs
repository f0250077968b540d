//! Tactics (战棋). `docs/rules/tactics.md` has the rules.

mod action;
mod arena;
mod bot;
mod choices;
mod config;
mod event;
mod flow;
mod hero;
mod id;
mod map;
mod state;
#[cfg(test)]
mod tests;

pub use action::{Action, Order, Refusal};
pub use arena::{Arena, Strike};
pub use config::rules;
pub use config::squad::Squad;
pub use config::{Clocks, Config, Numbers};
pub use event::{Cause, Event, Verdict};
pub use hero::{Ability, Affects, Approach, Area, Figure, Hero, Range, Slot, Target};
pub use id::Id;
pub use map::{BOARD, Map, SIDE, Terrain};
pub use paizhuo_pieces::duel::{SEATS, opponent};
pub use state::{Phase, Public, Side, Stage, Turn, Unit, UnitId};

use paizhuo_engine::{
    self as engine, Game, Json, Level, Nothing, Outcome, Rng, Seat, SeatRange, StepKind, Timer,
};
use serde::{Deserialize, Serialize};

pub use paizhuo_pieces::grid::{Cell, Cells};

/// How many heroes a squad has.
pub const SQUAD: usize = 3;

type Sight<'a> = engine::SeatView<'a, Tactics>;
type Decision<'a> = engine::Decision<'a, Tactics>;
type Decided = Result<(), engine::Rejection<Refusal>>;

/// What a battle hands to the next at its table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Carry {
    opener: Seat,
}

pub struct Tactics;

impl Game for Tactics {
    const ID: &'static str = "tactics";
    const LOGIC_VERSION: u32 = 1;

    type Config = Config;
    type Loadout = Squad;
    type Carry = Carry;
    type Public = Public;
    type Private = Nothing;
    type Secret = Nothing;
    type Action = Action;
    type Event = Event;
    type Refusal = Refusal;

    fn config(json: &Json) -> Result<Config, engine::ConfigError> {
        Config::read(json)
    }

    fn seats(_: &Config) -> SeatRange {
        SeatRange::exactly(SEATS)
    }

    fn default_loadout(config: &Config) -> Squad {
        config.default_loadout.clone()
    }

    fn check_loadout(config: &Config, squad: &Squad) -> Result<(), Refusal> {
        squad.check(config)
    }

    fn blank(_: &Config, _seats: u8) -> Public {
        Public::default()
    }

    fn setup(decision: &mut Decision<'_>, squads: &[Squad], carry: Option<&Carry>) -> Decided {
        let maps = &decision.config().maps;
        let map = decision.rng().pick(maps).map(|map| map.id);
        let by_lot = Seat(decision.rng().below(SEATS.into()) as u8);
        let carried = carry.map(|it| it.opener).filter(|seat| seat.0 < SEATS);
        decision.tell_everyone(Event::Mustered {
            map: map.unwrap_or_default(),
            squads: squads.to_vec(),
            opener: carried.unwrap_or(by_lot),
        });
        Ok(())
    }

    fn owes(view: Sight<'_>) -> bool {
        choices::owes(view)
    }

    fn legal(view: Sight<'_>) -> Vec<Action> {
        choices::legal(view)
    }

    fn check(view: Sight<'_>, action: &Action) -> Result<(), Refusal> {
        choices::check(view, action)
    }

    fn decide(decision: &mut Decision<'_>, seat: Seat, action: &Action) -> Decided {
        for event in flow::events(decision.config(), decision.public(), seat, action) {
            decision.tell_everyone(event);
        }
        if decision.public().phase == Phase::Loading {
            decision.keep_step_open();
        }
        Ok(())
    }

    fn evolve_public(config: &Config, public: &mut Public, event: &Event) {
        public.fold(config, event);
    }

    fn evolve_private(_: &Config, _: &Public, _: Seat, _: &mut Nothing, _: &Event) {}

    fn predict(view: Sight<'_>, action: &Action) -> Vec<Event> {
        match action {
            // The battle begins for both at once, when the table says so.
            Action::Loaded {} => vec![Event::Loaded { seat: view.seat }],
            _ => flow::events(view.config, view.public, view.seat, action),
        }
    }

    fn timer(config: &Config, public: &Public) -> Timer {
        match public.phase {
            Phase::Loading => Timer::new(StepKind::Barrier, config.clocks.loading_seconds),
            _ => Timer {
                span: Some(public.turns),
                ..Timer::new(StepKind::Turn, config.clocks.turn_seconds)
            },
        }
    }

    fn outcome(_: &Config, public: &Public) -> Option<Outcome> {
        let Phase::Over { winner, .. } = public.phase else {
            return None;
        };
        Some(paizhuo_pieces::duel::outcome(winner))
    }

    fn carry(_: &Config, public: &Public) -> Option<Carry> {
        let opener = opponent(public.opener);
        Some(Carry { opener })
    }

    fn bot(view: Sight<'_>, level: Level, rng: &mut Rng) -> Option<Action> {
        bot::choose(view, level, rng)
    }

    /// Waiting ends the turn, so a time-out is never followed by another.
    fn timeout(view: Sight<'_>, _: &mut Rng) -> Option<Action> {
        let passive = |action: &Action| matches!(action, Action::Loaded {} | Action::Wait { .. });
        choices::legal(view).into_iter().find(passive)
    }

    #[cfg(feature = "schema")]
    fn schemas() -> engine::Schemas {
        engine::Schemas::of::<Self, Config>()
    }

    /// The game hides nothing.
    #[cfg(test)]
    fn may_know(state: &engine::State<Self>, _: Option<Seat>) -> serde_json::Value {
        serde_json::json!(state.public)
    }

    #[cfg(test)]
    fn sample_loadouts(config: &Config) -> Vec<Squad> {
        tests::every_squad(config)
    }
}
