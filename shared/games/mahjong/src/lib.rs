//! Mahjong, by Sichuan's rules (血战到底). `docs/rules/sichuan-mahjong.md` is the rule book.

mod action;
mod bot;
mod choices;
mod coach;
mod config;
mod deal;
mod event;
mod flow;
mod hidden;
mod insight;
mod judge;
mod ledger;
mod lesson;
mod position;
mod public;
mod score;
mod sichuan;
#[cfg(test)]
mod tests;
mod tiles;

pub use action::{Action, Refusal};
pub use choices::{EXCHANGED, holding, win};
pub use config::{Config, HouseRules, Pattern, SelfDraw};
pub use deal::Carry;
pub use event::Event;
pub use hidden::{Private, Secret};
pub use insight::{Wait, unseen, waits};
pub use ledger::{Cause, Line, Payment};
pub use lesson::lesson_deal;
pub use position::{Position, PositionError};
pub use public::{Offer, OfferKind, Phase, Player, Public, Showdown, Start, Win};
pub use score::{Fan, How, Score};
pub use sichuan::{best_wait, score};
pub use tiles::{
    COPIES, Counts, HAND, Holding, Meld, MeldKind, SETS, Set, Shape, Suit, Tile, UnknownTile,
};

use paizhuo_engine::{
    BuiltInRule, ConfigError, Decision, Game, Json, Level, Localised, Nothing, Outcome, Rejection,
    Rng, Seat, SeatRange, SeatView, StepKind, Timer,
};

/// The id of the built-in rule.
pub const SICHUAN: &str = "sichuan-mahjong";

type Sight<'a> = SeatView<'a, Mahjong>;
type Decided = Result<(), Rejection<Refusal>>;

pub struct Mahjong;

pub fn rules() -> Vec<BuiltInRule> {
    vec![BuiltInRule {
        id: SICHUAN,
        game: Mahjong::ID,
        name: Localised::new("四川麻将", "Sichuan Mahjong"),
        description: Localised::new(
            "血战到底：先定缺，只碰不吃，一家胡了其余接着打。",
            "Give up one suit and build a hand from the rest. After a win, the others play on.",
        ),
        config_json: Json::of(&Config::default()),
    }]
}

impl Game for Mahjong {
    const ID: &'static str = "mahjong";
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

    fn seats(config: &Config) -> SeatRange {
        SeatRange::exactly(config.house_rules.seats)
    }

    fn default_loadout(_: &Config) -> Nothing {
        Nothing {}
    }

    fn blank(config: &Config, seats: u8) -> Public {
        Public {
            stock: config.tiles().len() as u8,
            players: vec![Player::default(); seats.into()],
            ..Public::default()
        }
    }

    fn setup(decision: &mut Decision<'_, Self>, _: &[Nothing], carry: Option<&Carry>) -> Decided {
        deal::deal(decision, carry)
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

    fn evolve_public(config: &Config, public: &mut Public, event: &Event) {
        public.fold(config, event);
    }

    fn evolve_private(
        config: &Config,
        public: &Public,
        seat: Seat,
        own: &mut Private,
        event: &Event,
    ) {
        own.fold(config, public, seat, event);
    }

    fn evolve_secret(_: &Config, secret: &mut Secret, event: &Event) {
        secret.fold(event);
    }

    fn predict(view: Sight<'_>, action: &Action) -> Vec<Event> {
        flow::first_event(view, action).into_iter().collect()
    }

    fn timer(config: &Config, public: &Public) -> Timer {
        match public.phase {
            // Every offer opens one, whether or not anybody has a claim.
            Phase::Window { .. } => Timer::new(StepKind::Window, config.claim_seconds),
            Phase::Exchange | Phase::Void => Timer::new(StepKind::Open, config.turn_seconds),
            _ => Timer::new(StepKind::Turn, config.turn_seconds),
        }
    }

    fn outcome(_: &Config, public: &Public) -> Option<Outcome> {
        (public.phase == Phase::Over).then(|| {
            let scores = public.seats().map(|seat| public.points(seat));
            let winners = public.seats().filter(|seat| public.has_won(*seat));
            Outcome::played(scores.collect(), winners.collect())
        })
    }

    fn carry(_: &Config, public: &Public) -> Option<Carry> {
        Some(deal::carry(public))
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
        paizhuo_engine::Schemas::of::<Self, Config>()
    }

    #[cfg(test)]
    fn may_know(state: &paizhuo_engine::State<Self>, viewer: Option<Seat>) -> serde_json::Value {
        tests::may_know(state, viewer)
    }
}
