//! Generals (将星). `docs/rules/generals.md` has the rules, and how to write a card.

mod action;
mod battle;
mod bot;
mod card;
mod choices;
mod config;
mod event;
mod flow;
mod preview;
mod state;
#[cfg(test)]
mod tests;
mod text;
mod unit;

pub use action::{Action, Refusal};
pub use card::{
    Ability, About, Aim, Art, BadCardId, Beard, Card, CardId, Condition, Count, Effect, Emblem,
    Faction, Headgear, Kind, Part, Priority, Role, Status, Statuses, Trigger,
};
pub use choices::{attack_targets, card_targets, playable};
pub use config::deck::{DeckFault, Loadout, check_deck};
pub use config::rules;
pub use config::{Config, Numbers, StarterDeck};
pub use event::{Event, Fact, Failure, Limit, Source, groups};
pub use flow::Carry;
pub use paizhuo_pieces::duel::{SEATS, opponent};
pub use preview::{Change, Fate, Preview, preview};
pub use state::{Private, Public, Secret, Side};
pub use text::{ability_text, card_text};
pub use unit::{Stats, Target, Unit, UnitId};

use paizhuo_engine::{
    ConfigError, Decision, Game, Json, Level, Outcome, Rejection, Rng, Seat, SeatRange, SeatView,
    StepKind, Timer,
};

type Sight<'a> = SeatView<'a, Generals>;
type Decided = Result<(), Rejection<Refusal>>;

pub struct Generals;

impl Game for Generals {
    const ID: &'static str = "generals";
    const LOGIC_VERSION: u32 = 1;

    type Config = Config;
    type Loadout = Loadout;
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

    fn default_loadout(_: &Config) -> Loadout {
        Loadout::default()
    }

    fn check_loadout(config: &Config, loadout: &Loadout) -> Result<(), Refusal> {
        let mut faults = loadout.cards.iter().flat_map(|it| check_deck(config, it));
        faults.next().map_or(Ok(()), |fault| Err(fault.into()))
    }

    fn blank(config: &Config, _seats: u8) -> Public {
        Public::blank(config)
    }

    fn setup(
        decision: &mut Decision<'_, Self>,
        decks: &[Loadout],
        carry: Option<&Carry>,
    ) -> Decided {
        flow::deal(decision, decks, carry);
        Ok(())
    }

    fn owes(view: Sight<'_>) -> bool {
        choices::owes(view)
    }

    fn legal(view: Sight<'_>) -> Vec<Action> {
        choices::list(view, |_| true)
    }

    fn check(view: Sight<'_>, action: &Action) -> Result<(), Refusal> {
        choices::check(view, action)
    }

    fn decide(decision: &mut Decision<'_, Self>, _: Seat, action: &Action) -> Decided {
        flow::resolve(decision, |battle| battle.act(action).1);
        Ok(())
    }

    fn evolve_public(_: &Config, public: &mut Public, event: &Event) {
        public.fold(&event.fact);
    }

    fn evolve_private(_: &Config, _: &Public, seat: Seat, private: &mut Private, event: &Event) {
        private.fold(seat, &event.fact);
    }

    fn evolve_secret(_: &Config, secret: &mut Secret, event: &Event) {
        secret.fold(&event.fact);
    }

    fn predict(view: Sight<'_>, action: &Action) -> Vec<Event> {
        choices::opening(view.config, view.public, action)
    }

    fn timer(config: &Config, public: &Public) -> Timer {
        Timer {
            span: Some(public.turn.into()),
            ..Timer::new(StepKind::Turn, config.numbers.turn_seconds.into())
        }
    }

    fn outcome(_: &Config, public: &Public) -> Option<Outcome> {
        (public.over).then(|| paizhuo_pieces::duel::outcome(public.winner))
    }

    fn carry(_: &Config, public: &Public) -> Option<Carry> {
        let first = opponent(public.first);
        Some(Carry { first })
    }

    fn bot(view: Sight<'_>, level: Level, rng: &mut Rng) -> Option<Action> {
        bot::choose(view, level, rng)
    }

    fn timeout(_: Sight<'_>, _: &mut Rng) -> Option<Action> {
        Some(Action::EndTurn {})
    }

    #[cfg(feature = "schema")]
    fn schemas() -> paizhuo_engine::Schemas {
        paizhuo_engine::Schemas::of::<Self, config::ConfigFile>()
    }

    #[cfg(test)]
    fn may_know(state: &paizhuo_engine::State<Self>, viewer: Option<Seat>) -> serde_json::Value {
        tests::may_know(state, viewer)
    }

    #[cfg(test)]
    fn sample_loadouts(config: &Config) -> Vec<Loadout> {
        tests::sample_loadouts(config)
    }
}
