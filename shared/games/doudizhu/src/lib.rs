//! Dou Dizhu (斗地主): a landlord against two peasants, each racing to empty a hand.
//! `docs/rules/doudizhu.md` is the rule book.

mod action;
mod bidding;
mod bot;
mod built_in;
mod coach;
mod config;
mod hint;
mod judge;
pub mod model;
mod pattern;
mod plan;
mod settlement;
mod state;
#[cfg(test)]
mod tests;
mod turn;
mod wild;

pub use action::{Action, Event, Refusal};
pub use bot::instinct;
pub use built_in::rules;
pub use config::{Bidding, Config, HouseRules};
pub use hint::{hints, only_play_with};
pub use paizhuo_pieces::cards::{Card, Rank, Suit};
pub use pattern::{Cards, Kind, Pattern, Play, Ranks};
pub use settlement::{Cause, Factor, Settlement};
pub use state::{Phase, Private, Public, SeatFacts, Secret, ToBeat};
pub use turn::FACTORS;
pub use wild::readings;

use paizhuo_engine::{
    ConfigError, Decision, Game, Json, Level, Nothing, Outcome, Rejection, Rng, Seat, SeatRange,
    SeatView, StepKind, Timer,
};

type Decided = Result<(), Rejection<Refusal>>;
type View<'a> = SeatView<'a, DouDizhu>;

/// The game at one logic version. Versions differ only in when a bidding by points ends, so their
/// views and events are alike.
pub struct Logic<const VERSION: u32>;

pub type DouDizhu = Logic<2>;

fn newest<const V: u32>(view: SeatView<'_, Logic<V>>) -> View<'_> {
    SeatView {
        config: view.config,
        public: view.public,
        seat: view.seat,
        private: view.private,
    }
}

impl<const VERSION: u32> Game for Logic<VERSION> {
    const ID: &'static str = "doudizhu";
    const LOGIC_VERSION: u32 = VERSION;

    type Config = Config;
    type Loadout = Nothing;
    type Carry = Nothing;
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

    fn blank(config: &Config, _: u8) -> Public {
        Public::blank(config.house_rules.seats)
    }

    fn setup(decision: &mut Decision<'_, Self>, _: &[Nothing], _: Option<&Nothing>) -> Decided {
        turn::deal(decision);
        Ok(())
    }

    fn owes(view: SeatView<'_, Self>) -> bool {
        turn::owes(newest(view))
    }

    fn legal(view: SeatView<'_, Self>) -> Vec<Action> {
        turn::legal(newest(view))
    }

    fn check(view: SeatView<'_, Self>, action: &Action) -> Result<(), Refusal> {
        turn::check(newest(view), *action)
    }

    fn decide(decision: &mut Decision<'_, Self>, seat: Seat, action: &Action) -> Decided {
        let stranger = || Rejection::Fault(format!("there is no seat {seat}"));
        let view = newest(decision.view(seat).ok_or_else(stranger)?);
        let event = turn::announce(view, *action).map_err(Rejection::Refused)?;
        decision.tell_everyone(event);
        turn::go_on(decision, seat, *action);
        Ok(())
    }

    fn evolve_public(config: &Config, public: &mut Public, event: &Event) {
        public.evolve(config, event);
    }

    fn evolve_private(_: &Config, _: &Public, seat: Seat, private: &mut Private, event: &Event) {
        private.evolve(seat, event);
    }

    fn evolve_secret(_: &Config, secret: &mut Secret, event: &Event) {
        if let Event::KittyLaid { cards } = *event {
            secret.kitty = cards;
        }
    }

    fn predict(view: SeatView<'_, Self>, action: &Action) -> Vec<Event> {
        Vec::from_iter(turn::announce(newest(view), *action))
    }

    fn timer(config: &Config, public: &Public) -> Timer {
        match public.phase() {
            Phase::Bidding => Timer::new(StepKind::Turn, config.bid_seconds),
            Phase::Doubling => Timer::new(StepKind::Open, config.bid_seconds),
            Phase::Play => Timer::new(StepKind::Turn, config.turn_seconds),
        }
    }

    fn outcome(_: &Config, public: &Public) -> Option<Outcome> {
        public.settlement.as_deref().map(Settlement::outcome)
    }

    fn bot(view: SeatView<'_, Self>, level: Level, rng: &mut Rng) -> Option<Action> {
        bot::choose(newest(view), level, rng)
    }

    fn timeout(view: SeatView<'_, Self>, _: &mut Rng) -> Option<Action> {
        bot::timeout(newest(view))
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
        let (public, private) = (&state.public, &state.private);
        let seats = || Seat::all(public.size());
        let over = public.landlord.is_some() && seats().any(|seat| public.is_out(seat));
        let all_sealed = private.iter().all(|seat| seat.factor.is_some());
        let known = seats().zip(private).map(|(seat, own)| {
            let is_own = viewer == Some(seat);
            let is_open = public.landlord == Some(seat) && public.open_hand.is_some();
            let facts = public.seat(seat);
            serde_json::json!({
                "hand": (over || is_own || is_open).then_some(own.hand),
                "factor": own.factor.filter(|_| all_sealed || is_own),
                "done_in_the_open": (facts.played, facts.last, own.factor.is_some(), is_open),
            })
        });
        serde_json::json!({
            "seats": Vec::from_iter(known),
            "kitty": public.landlord.map(|_| state.secret.kitty),
            "turn": public.turn,
            "bid": (public.deals, public.bid, public.robs, public.landlord),
            "wild": public.wild,
        })
    }
}
