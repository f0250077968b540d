//! Guandan (掼蛋): two pairs race to shed two decks, and climb from 2 to A by winning rounds.
//! `docs/rules/guandan.md` is the rule book.

mod action;
mod bot;
mod coach;
mod config;
mod judge;
mod ladder;
mod reading;
mod state;
#[cfg(test)]
mod tests;
mod tribute;
mod turn;

pub use action::{Action, Event, Refusal};
pub use bot::{arrange, hints};
pub use config::{Config, Finish, GiveBack, HouseRules, Levels, Tribute};
pub use ladder::{Carry, Ladder, PASSED, Settlement, level_of};
pub use paizhuo_pieces::cards::{Card, Rank, Suit};
pub use reading::{Cards, Kind, Reading, plays, ranking, readings};
pub use state::{Gift, Move, Phase, Play, Private, Public, SEATS, partner, team};
pub use turn::declared;

use paizhuo_engine::{
    BuiltInRule, ConfigError, Decision, Digest, FixedDeal, Game, Json, Level, Localised, Nothing,
    Outcome, Rejection, Rng, Seat, SeatRange, SeatView, Secret, Standing, StepKind, Teams, Timer,
};

type Decided = Result<(), Rejection<Refusal>>;
type Own<'a> = SeatView<'a, Guandan>;

pub struct Guandan;

pub fn rules() -> Vec<BuiltInRule> {
    vec![BuiltInRule {
        id: Guandan::ID,
        game: Guandan::ID,
        name: Localised::new("掼蛋", "Guandan"),
        description: Localised::new(
            "四人两副牌，对家是队友，先出完的一方升级，从 2 一直打过 A。",
            "Two pairs race to shed two decks, and climb from level 2 to the ace.",
        ),
        config_json: Json::of(&Config::default()),
    }]
}

/// The deal of the coached round: the first seat leads, holds a wild, and goes out first by the hints.
/// A change to the bots may need another number, which a test then says.
pub fn lesson_deal() -> FixedDeal {
    const NUMBER: u64 = 127;
    FixedDeal {
        secret: Secret::from_bytes(Digest::of(&[&NUMBER.to_be_bytes()]).0),
        bot_seed: NUMBER,
    }
}

impl Game for Guandan {
    const ID: &'static str = "guandan";
    const LOGIC_VERSION: u32 = 1;

    type Config = Config;
    type Loadout = Nothing;
    type Carry = Carry;
    type Public = Public;
    type Private = Private;
    type Secret = Nothing;
    type Action = Action;
    type Event = Event;
    type Refusal = Refusal;

    fn config(json: &Json) -> Result<Config, ConfigError> {
        Config::read(json)
    }

    fn seats(_: &Config) -> SeatRange {
        SeatRange::exactly(SEATS)
    }

    fn teams(_: &Config, _: u8) -> Teams {
        Teams::alternating(SEATS)
    }

    fn default_loadout(_: &Config) -> Nothing {
        Nothing {}
    }

    fn blank(_: &Config, _: u8) -> Public {
        Public::blank()
    }

    fn setup(decision: &mut Decision<'_, Self>, _: &[Nothing], carry: Option<&Carry>) -> Decided {
        turn::deal(decision, carry);
        Ok(())
    }

    fn owes(view: Own<'_>) -> bool {
        view.public.waits_for(view.seat)
    }

    fn legal(view: Own<'_>) -> Vec<Action> {
        turn::legal(view)
    }

    fn check(view: Own<'_>, action: &Action) -> Result<(), Refusal> {
        turn::announce(view, *action).map(drop)
    }

    fn decide(decision: &mut Decision<'_, Self>, seat: Seat, action: &Action) -> Decided {
        turn::decide(decision, seat, *action)
    }

    fn evolve_public(_: &Config, public: &mut Public, event: &Event) {
        public.evolve(event);
    }

    fn evolve_private(_: &Config, _: &Public, seat: Seat, private: &mut Private, event: &Event) {
        private.evolve(seat, event);
    }

    fn predict(view: Own<'_>, action: &Action) -> Vec<Event> {
        Vec::from_iter(turn::announce(view, *action))
    }

    fn timer(config: &Config, public: &Public) -> Timer {
        match public.phase {
            Phase::Tribute | Phase::GiveBack => Timer::new(StepKind::Open, config.tribute_seconds),
            _ => Timer::new(StepKind::Turn, config.turn_seconds),
        }
    }

    fn outcome(_: &Config, public: &Public) -> Option<Outcome> {
        public.settlement.as_deref().map(Settlement::outcome)
    }

    fn carry(_: &Config, public: &Public) -> Option<Carry> {
        public.settlement.as_deref().map(Settlement::carry)
    }

    fn standing(config: &Config, carry: Option<&Carry>) -> Option<Standing> {
        let ladder = carry.and_then(|carry| carry.ladder).unwrap_or(Ladder::FOOT);
        (config.house_rules.level == Levels::Climb).then(|| ladder.standing())
    }

    fn bot(view: Own<'_>, level: Level, rng: &mut Rng) -> Option<Action> {
        bot::choose(view, level, rng)
    }

    fn timeout(view: Own<'_>, rng: &mut Rng) -> Option<Action> {
        let pass = view.public.to_beat.map(|_| Action::Pass {});
        pass.or_else(|| bot::choose(view, Level::Easy, rng))
    }

    fn judge(_: &Config, position: &Json) -> Result<Json, String> {
        judge::judge(position)
    }

    #[cfg(feature = "schema")]
    fn schemas() -> paizhuo_engine::Schemas {
        paizhuo_engine::Schemas::of::<Self, Config>()
    }

    #[cfg(test)]
    fn may_know(state: &paizhuo_engine::State<Self>, viewer: Option<Seat>) -> serde_json::Value {
        tests::may_know(state, viewer)
    }
}
