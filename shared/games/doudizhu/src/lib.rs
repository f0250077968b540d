//! Dou Dizhu (斗地主): a landlord against two peasants, each racing to empty a hand.
//! `docs/rules/doudizhu.md` is the rule book.

mod action;
mod bot;
mod config;
mod hint;
mod judge;
mod pattern;
mod settlement;
mod state;
#[cfg(test)]
mod tests;
mod turn;

pub use action::{Action, Event, Refusal};
pub use config::{Bidding, Config, HouseRules};
pub use hint::hints;
pub use paizhuo_pieces::cards::{Card, Rank, Suit};
pub use pattern::{Cards, Kind, Pattern};
pub use settlement::{Cause, Factor, Settlement};
pub use state::{Private, Public, SEATS, SeatFacts, Secret, ToBeat};

use paizhuo_engine::{
    BuiltInRule, ConfigError, Decision, Game, Json, Level, Localised, Nothing, Outcome, Rejection,
    Rng, Seat, SeatRange, SeatView, StepKind, Timer,
};

type Decided = Result<(), Rejection<Refusal>>;

pub struct DouDizhu;

pub fn rules() -> Vec<BuiltInRule> {
    vec![BuiltInRule {
        id: DouDizhu::ID,
        game: DouDizhu::ID,
        name: Localised::new("斗地主", "Dou Dizhu"),
        description: Localised::new(
            "三人叫分争地主，两个农民联手，先出完牌的一方获胜。",
            "Three players bid to be the landlord, who races two peasants to empty a hand.",
        ),
        config_json: Json::of(&Config::default()),
    }]
}

impl Game for DouDizhu {
    const ID: &'static str = "doudizhu";
    const LOGIC_VERSION: u32 = 1;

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

    fn seats(_: &Config) -> SeatRange {
        SeatRange::exactly(SEATS)
    }

    fn default_loadout(_: &Config) -> Nothing {
        Nothing {}
    }

    fn blank(_: &Config, _: u8) -> Public {
        Public::default()
    }

    fn setup(decision: &mut Decision<'_, Self>, _: &[Nothing], _: Option<&Nothing>) -> Decided {
        turn::deal(decision);
        Ok(())
    }

    fn owes(view: SeatView<'_, Self>) -> bool {
        view.public.turn == Some(view.seat)
    }

    fn legal(view: SeatView<'_, Self>) -> Vec<Action> {
        turn::legal(view)
    }

    fn check(view: SeatView<'_, Self>, action: &Action) -> Result<(), Refusal> {
        turn::check(view, *action)
    }

    fn decide(decision: &mut Decision<'_, Self>, seat: Seat, action: &Action) -> Decided {
        let event = turn::announce(seat, *action).ok_or(Rejection::Refused(Refusal::NotAPlay))?;
        decision.tell_everyone(event);
        turn::go_on(decision, seat);
        Ok(())
    }

    fn evolve_public(_: &Config, public: &mut Public, event: &Event) {
        public.evolve(event);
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
        Vec::from_iter(turn::announce(view.seat, *action))
    }

    fn timer(config: &Config, public: &Public) -> Timer {
        let seconds = match public.landlord {
            None => config.bid_seconds,
            Some(_) => config.turn_seconds,
        };
        Timer::new(StepKind::Turn, seconds)
    }

    fn outcome(_: &Config, public: &Public) -> Option<Outcome> {
        public.settlement.as_deref().map(Settlement::outcome)
    }

    fn bot(view: SeatView<'_, Self>, level: Level, rng: &mut Rng) -> Option<Action> {
        bot::choose(view, level, rng)
    }

    fn timeout(view: SeatView<'_, Self>, _: &mut Rng) -> Option<Action> {
        bot::timeout(view)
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
        let over = private.iter().any(|seat| seat.hand.is_empty());
        let hands = Seat::all(SEATS).zip(private);
        let open = hands.map(|(seat, own)| (over || viewer == Some(seat)).then_some(own.hand));
        serde_json::json!({
            "hands": Vec::from_iter(open),
            "kitty": public.landlord.map(|_| state.secret.kitty),
            "turn": public.turn,
            "done_in_the_open": public.seats.map(|seat| (seat.played, seat.last)),
            "bid": (public.deals, public.bid, public.landlord),
        })
    }
}
