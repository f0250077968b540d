//! What a game gives the engine.

use std::fmt::{Debug, Display};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{
    ConfigError, Decision, Gear, Outcome, Rng, Seat, SeatRange, SeatView, Standing, Teams, Timer,
};
use crate::Json;

/// A value that can be stored and sent. It holds no float, no `usize` and no hash map, so that it
/// is the same on every platform.
pub trait Data:
    Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static
{
}

impl<T: Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static> Data
    for T
{
}

/// For a part that a game does not have. It is `{}` in JSON.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Nothing {}

/// How well a bot plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Level {
    Random,
    Easy,
    #[default]
    Normal,
    Hard,
}

/// Why a game made no decision.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rejection<R> {
    /// The action is not allowed. No event may have been emitted.
    Refused(R),
    /// The round cannot go on.
    Fault(String),
}

/// The logic of one game.
///
/// A round's state is three parts, and each is only ever changed by folding events into it. The
/// engine folds an event into the public part if it is addressed to everyone, into a seat's private
/// part if that seat is in its audience, and always into the secret part. A view is the public part
/// and at most one private part, so a game cannot leak by forgetting a filter.
///
/// Views and events also come from files and from the network. No function that takes them may
/// panic on a value that the game would never have made.
pub trait Game: Sized + 'static {
    const ID: &'static str;
    /// Raised by any change that gives other events for the same actions.
    const LOGIC_VERSION: u32;

    /// `config_json`, checked and arranged for play.
    type Config: Send + Sync + 'static;
    /// What a seat brings to a round: pieces, a deck or heroes.
    type Loadout: Data;
    /// What a round hands to the next one at its table.
    type Carry: Data;
    /// What everyone knows: a struct, whose fields are those of a spectator's view.
    type Public: Data;
    /// What one seat alone knows: a struct, whose fields join those of `Public` in that seat's view.
    type Private: Data + Default;
    /// What nobody knows.
    type Secret: Data + Default;
    /// An enum of struct variants in snake case: the name is `action_type`, the fields `action_data`.
    type Action: Data;
    type Event: Data;
    /// An enum of unit variants in snake case. The name is the `reason` that the page translates.
    type Refusal: Data + Display;

    fn config(json: &Json) -> Result<Self::Config, ConfigError>;

    fn seats(config: &Self::Config) -> SeatRange;

    fn teams(_config: &Self::Config, _seats: u8) -> Teams {
        Teams::default()
    }

    fn default_loadout(config: &Self::Config) -> Self::Loadout;

    fn check_loadout(
        _config: &Self::Config,
        _loadout: &Self::Loadout,
    ) -> Result<(), Self::Refusal> {
        Ok(())
    }

    /// What players unlock and raise. With none, no loadout is held to a profile.
    fn gear(_config: &Self::Config) -> Vec<Gear> {
        Vec::new()
    }

    /// The id and the level of each [`Gear`] in a loadout.
    fn gear_in(_loadout: &mut Self::Loadout) -> Vec<(&str, &mut u8)> {
        Vec::new()
    }

    /// The public part before the first event.
    fn blank(config: &Self::Config, seats: u8) -> Self::Public;

    /// Deals, or lays out the board. `carry` is `None` in a table's first round.
    fn setup(
        decision: &mut Decision<'_, Self>,
        loadouts: &[Self::Loadout],
        carry: Option<&Self::Carry>,
    ) -> Result<(), Rejection<Self::Refusal>>;

    /// Whether the open step waits for this seat.
    fn owes(view: SeatView<'_, Self>) -> bool;

    /// The choices of a seat that owes an answer: at least one, and all of them unless they are too many.
    fn legal(view: SeatView<'_, Self>) -> Vec<Self::Action>;

    /// What a seat may do now whether or not it owes an answer, such as to show its hand. They are
    /// not checked again, and must run out. One leaves the step open and the clock running, unless
    /// the game calls [`Decision::close_step`], as it must if it draws on chance.
    fn asides(_view: SeatView<'_, Self>) -> Vec<Self::Action> {
        Vec::new()
    }

    /// Whether a seat that owes an answer may do this. It sees only the view, so that a refusal
    /// gives nothing away and the page can ask too.
    fn check(view: SeatView<'_, Self>, action: &Self::Action) -> Result<(), Self::Refusal>;

    /// Emits what follows from an action that `check` allowed. That closes the step, unless the
    /// game calls [`Decision::keep_step_open`].
    fn decide(
        decision: &mut Decision<'_, Self>,
        seat: Seat,
        action: &Self::Action,
    ) -> Result<(), Rejection<Self::Refusal>>;

    /// Ends a step that nobody owes an answer any more.
    fn close(_decision: &mut Decision<'_, Self>) -> Result<(), Rejection<Self::Refusal>> {
        Err(Rejection::Fault(
            "nobody has a move, and the round is not over".to_owned(),
        ))
    }

    fn evolve_public(config: &Self::Config, public: &mut Self::Public, event: &Self::Event);

    /// `public` is as it was before the event.
    fn evolve_private(
        config: &Self::Config,
        public: &Self::Public,
        seat: Seat,
        private: &mut Self::Private,
        event: &Self::Event,
    );

    fn evolve_secret(_config: &Self::Config, _secret: &mut Self::Secret, _event: &Self::Event) {}

    /// The first of the events that this seat will be sent for an allowed action, as far as they
    /// follow from its view. It never guesses a hidden fact.
    fn predict(view: SeatView<'_, Self>, action: &Self::Action) -> Vec<Self::Event>;

    fn timer(config: &Self::Config, public: &Self::Public) -> Timer;

    fn outcome(config: &Self::Config, public: &Self::Public) -> Option<Outcome>;

    /// What a round that was played to its end hands on.
    fn carry(_config: &Self::Config, _public: &Self::Public) -> Option<Self::Carry> {
        None
    }

    /// How the match stands, given what its last round handed on. `None` if the rule plays no matches.
    fn standing(_config: &Self::Config, _carry: Option<&Self::Carry>) -> Option<Standing> {
        None
    }

    /// The levels of bot that this game has, weakest first.
    fn levels() -> &'static [Level] {
        &[Level::Random, Level::Easy, Level::Normal, Level::Hard]
    }

    /// A bot's answer, for a seat that owes one. A level that the game lacks plays as its best.
    fn bot(view: SeatView<'_, Self>, level: Level, rng: &mut Rng) -> Option<Self::Action>;

    /// What is done for a seat whose time has run out.
    fn timeout(view: SeatView<'_, Self>, rng: &mut Rng) -> Option<Self::Action>;

    /// The verdict of `paizhuo judge` on one position.
    fn judge(_config: &Self::Config, _position: &Json) -> Result<Json, String> {
        Err(format!("the game {} has no judge", Self::ID))
    }

    /// The shapes of the game's JSON, from [`super::Schemas::of`].
    #[cfg(feature = "schema")]
    fn schemas() -> super::Schemas {
        super::Schemas::open()
    }

    /// For the conformance suite: what the rule book lets a seat, or with `None` a spectator, know
    /// now. Two rounds for which this has always been equal must send that viewer the same bytes.
    ///
    /// Name each fact, such as the viewer's own cards, how many the others hold and what was done
    /// in the open. Passing on a whole part would excuse whatever had leaked into it.
    #[cfg(any(test, feature = "testing"))]
    fn may_know(_state: &super::State<Self>, _viewer: Option<Seat>) -> serde_json::Value {
        panic!("the game {} must say what a viewer may know", Self::ID)
    }

    /// For the conformance suite: loadouts to play with, besides the default.
    #[cfg(any(test, feature = "testing"))]
    fn sample_loadouts(_config: &Self::Config) -> Vec<Self::Loadout> {
        Vec::new()
    }
}
