//! Four Colour Cards (四色牌). `docs/rules/four-color.md` has the rules.

mod action;
mod bot;
mod card;
mod choices;
mod coach;
mod config;
mod deal;
mod event;
mod flow;
mod group;
mod hand;
mod insight;
mod judge;
mod lesson;
mod patterns;
mod position;
mod score;
mod settlement;
mod state;
mod tally;
#[cfg(test)]
mod tests;

pub use action::{Action, Refusal};
pub use bot::training;
pub use card::{Card, Colour, Face, Gold, Rank, UnknownCard};
pub use choices::claim_group;
pub use config::rules;
pub use config::{Claim, Config, DealerAfterDraw, DealerAfterWin, FlipperHu, HouseRules};
pub use deal::Carry;
pub use event::Event;
pub use group::{Group, GroupKind, ScoredGroup};
pub use insight::{Column, Wait, arrange, ready_discards, waits};
pub use lesson::lesson_deal;
pub use position::{Position, PositionError};
pub use settlement::{Debt, HandScore, Payment, Settlement, Win};
pub use state::{Meld, Offer, Phase, Player, Private, Public, Secret};

use paizhuo_engine::{
    ConfigError, Decision, Game, Json, Level, Nothing, Outcome, Rejection, Rng, Seat, SeatRange,
    SeatView, StepKind, Timer,
};

pub const SEATS: u8 = 4;

type Sight<'a> = SeatView<'a, FourColor>;
type Decided = Result<(), Rejection<Refusal>>;

pub struct FourColor;

impl Game for FourColor {
    const ID: &'static str = "four-color";
    const LOGIC_VERSION: u32 = 1;

    type Config = Config;
    type Loadout = Nothing;
    type Carry = Carry;
    type Public = Public;
    type Private = Private;
    type Secret = Secret;
    type Action = Action;
    type Event = Event;
    type Refusal = Refusal;

    fn config(json: &Json) -> Result<Config, ConfigError> {
        Config::read(json)
    }

    fn seats(_: &Config) -> SeatRange {
        SeatRange::exactly(SEATS)
    }

    fn default_loadout(_: &Config) -> Nothing {
        Nothing {}
    }

    fn blank(config: &Config, _seats: u8) -> Public {
        Public {
            stock: config.deck().len() as u8,
            ..Public::default()
        }
    }

    fn setup(decision: &mut Decision<'_, Self>, _: &[Nothing], carry: Option<&Carry>) -> Decided {
        deal::deal(decision, carry.copied())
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

    fn decide(decision: &mut Decision<'_, Self>, seat: Seat, action: &Action) -> Decided {
        flow::decide(decision, seat, action)
    }

    fn close(decision: &mut Decision<'_, Self>) -> Decided {
        flow::close(decision)
    }

    fn evolve_public(_: &Config, public: &mut Public, event: &Event) {
        public.fold(event);
    }

    fn evolve_private(_: &Config, _: &Public, seat: Seat, private: &mut Private, event: &Event) {
        private.fold(seat, event);
    }

    fn evolve_secret(_: &Config, secret: &mut Secret, event: &Event) {
        secret.fold(event);
    }

    fn predict(view: Sight<'_>, action: &Action) -> Vec<Event> {
        flow::first_event(view, action).into_iter().collect()
    }

    fn timer(config: &Config, public: &Public) -> Timer {
        match public.phase {
            Phase::Window { .. } => Timer {
                lead: public.phase.turn(),
                ..Timer::new(StepKind::Window, config.claim_seconds)
            },
            Phase::PassedOn { .. } => Timer::new(StepKind::Prompt, config.claim_seconds),
            _ => Timer::new(StepKind::Turn, config.turn_seconds),
        }
    }

    fn outcome(_: &Config, public: &Public) -> Option<Outcome> {
        let settlement = public.settlement()?;
        let winners = settlement.win.iter().map(|win| win.seat).collect();
        Some(Outcome::played(settlement.nets.to_vec(), winners))
    }

    fn carry(config: &Config, public: &Public) -> Option<Carry> {
        deal::carry(config, public)
    }

    fn bot(view: Sight<'_>, level: Level, rng: &mut Rng) -> Option<Action> {
        bot::choose(view, level, rng)
    }

    fn timeout(view: Sight<'_>, rng: &mut Rng) -> Option<Action> {
        bot::timeout(view, rng)
    }

    fn judge(config: &Config, position: &Json) -> Result<Json, String> {
        judge::judge(config, position)
    }

    #[cfg(feature = "schema")]
    fn schemas() -> paizhuo_engine::Schemas {
        paizhuo_engine::Schemas::of::<Self, config::ConfigFile>()
    }

    #[cfg(test)]
    fn may_know(state: &paizhuo_engine::State<Self>, viewer: Option<Seat>) -> serde_json::Value {
        tests::may_know(state, viewer)
    }
}
