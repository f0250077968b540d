//! Backpack Duel (背包斗斗棋). `docs/rules/backpack.md` has the rules.

mod action;
mod board;
mod bot;
mod chart;
mod choices;
mod config;
mod event;
mod flow;
mod gear;
mod shape;
mod state;
#[cfg(test)]
mod tests;

pub use action::{Action, Cast, Placement, Refusal};
pub use board::Board;
pub use chart::{Chart, Mark};
pub use choices::usable_skill;
pub use config::layout::{check_layout, covered, random_layout};
pub use config::loadout::{Loadout, Pick};
pub use config::rules;
pub use config::{Clocks, Config, Energy, LoadoutLimits, Shots};
pub use event::{Event, Source};
pub use gear::{Edges, Effect, FULL_CHARGE, Id, MAX_LEVEL, Master, Name, Passive, Piece, Skill};
pub use paizhuo_pieces::duel::{SEATS, opponent};
pub use shape::Shape;
pub use state::{Finding, Phase, Private, Public, Reading, Side, Turn};

use paizhuo_engine::{
    self as engine, Game, Json, Level, Nothing, Outcome, Rng, Seat, SeatRange, StepKind, Timer,
};

pub use paizhuo_pieces::grid::{Cell, Cells, MAX_SIDE};

type Sight<'a> = engine::SeatView<'a, Backpack>;
type Duel<'a> = engine::Decision<'a, Backpack>;
type Decided = Result<(), engine::Rejection<Refusal>>;

pub struct Backpack;

impl Game for Backpack {
    const ID: &'static str = "backpack";
    const LOGIC_VERSION: u32 = 1;

    type Config = Config;
    type Loadout = Loadout;
    type Carry = Nothing;
    type Public = Public;
    type Private = Private;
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

    fn default_loadout(config: &Config) -> Loadout {
        config.default_loadout.clone()
    }

    fn check_loadout(config: &Config, loadout: &Loadout) -> Result<(), Refusal> {
        loadout.check(config)
    }

    fn gear(config: &Config) -> Vec<engine::Gear> {
        config::loadout::gear(config)
    }

    fn gear_in(loadout: &mut Loadout) -> Vec<(&str, &mut u8)> {
        let picks = loadout.master.iter_mut().chain(&mut loadout.pieces);
        picks
            .map(|Pick { id, level }| (Id::as_str(id), level))
            .collect()
    }

    fn blank(_: &Config, _seats: u8) -> Public {
        Public::default()
    }

    fn setup(duel: &mut Duel<'_>, loadouts: &[Loadout], _: Option<&Nothing>) -> Decided {
        flow::equip(duel, loadouts)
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

    fn decide(duel: &mut Duel<'_>, seat: Seat, action: &Action) -> Decided {
        flow::decide(duel, seat, action);
        Ok(())
    }

    fn evolve_public(config: &Config, public: &mut Public, event: &Event) {
        public.fold(config, event);
    }

    fn evolve_private(_: &Config, _: &Public, seat: Seat, private: &mut Private, event: &Event) {
        private.fold(seat, event);
    }

    fn predict(view: Sight<'_>, action: &Action) -> Vec<Event> {
        flow::declare(view, action)
    }

    fn timer(config: &Config, public: &Public) -> Timer {
        match public.phase {
            Phase::Placement => Timer::new(StepKind::Open, config.clocks.placement_seconds),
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
        Some(paizhuo_pieces::duel::outcome(Some(winner)))
    }

    fn bot(view: Sight<'_>, level: Level, rng: &mut Rng) -> Option<Action> {
        bot::choose(view, level, rng)
    }

    fn timeout(view: Sight<'_>, rng: &mut Rng) -> Option<Action> {
        bot::timeout(view, rng)
    }

    #[cfg(feature = "schema")]
    fn schemas() -> engine::Schemas {
        engine::Schemas::of::<Self, Config>()
    }

    #[cfg(test)]
    fn may_know(state: &engine::State<Self>, viewer: Option<Seat>) -> serde_json::Value {
        tests::may_know(&state.public, &state.private, viewer)
    }

    #[cfg(test)]
    fn sample_loadouts(config: &Config) -> Vec<Loadout> {
        tests::sample_loadouts(config)
    }
}
