//! A game and its config with the game's types erased: what the server and the worker hold.

use super::{
    ActError, Action, Addressed, Digest, Gear, Level, Outcome, Rng, Seat, SeatRange, Setup,
    Standing, Step, Teams, Timer,
};
use crate::Json;

/// One rule revision, ready to be played. For a [`super::Game`] it is made by [`super::load`].
pub trait Rules: Send + Sync {
    fn logic_version(&self) -> u32;

    fn seats(&self) -> SeatRange;

    /// How many seats bots fill a table to, unless they are asked again.
    fn usual_seats(&self) -> u8 {
        self.seats().max
    }

    fn teams(&self, _seats: u8) -> Teams {
        Teams::default()
    }

    /// See [`super::Game::standing`]. `carry` is `null` before a match's first round.
    fn standing(&self, _carry: &Json) -> Option<Standing> {
        None
    }

    /// The levels of bot that the game has, weakest first.
    fn levels(&self) -> &'static [Level];

    /// False for a logic file that is only played through the records that name it.
    fn is_listed(&self) -> bool {
        true
    }

    /// The stock picture that a logic file asks for. A built-in game's page has its own, as it has the next two.
    fn emblem(&self) -> Option<String> {
        None
    }

    /// What a logic file lets a table's owner set.
    fn house_rules(&self) -> Option<Json> {
        None
    }

    /// A logic file's rules page.
    fn chapters(&self) -> Result<Json, ActError> {
        Ok(Json::of::<[u8]>(&[]))
    }

    /// The loadout in its canonical form, or the game's default for `None`.
    fn loadout(&self, chosen: Option<&Json>) -> Result<Json, ActError>;

    /// See [`super::Game::gear`].
    fn gear(&self) -> Vec<Gear> {
        Vec::new()
    }

    /// The id and the level of each [`Gear`] in a loadout that the rule allows.
    fn gear_in(&self, _loadout: &Json) -> Vec<(String, u8)> {
        Vec::new()
    }

    /// The same loadout with all its gear at level 0.
    fn levelled_down(&self, loadout: &Json) -> Json {
        loadout.clone()
    }

    /// The action as the log would hold it, or a message that names the field at fault.
    fn normalise(&self, action: &Action) -> Result<Action, String>;

    /// A view that was sent as JSON.
    fn viewer(&self, seat: Option<Seat>, view: &Json) -> Result<Box<dyn Viewer>, String>;

    /// The verdict of `paizhuo judge` on one position.
    fn judge(&self, position: &Json) -> Result<Json, String>;

    /// Plays a whole round with a bot in each seat, keeping no log. `rng` serves the bots.
    fn play_out(
        &self,
        setup: &Setup,
        seed: Digest,
        bots: &[Level],
        rng: &mut Rng,
    ) -> Result<Playout, ActError>;

    #[cfg(feature = "schema")]
    fn schemas(&self) -> super::Schemas {
        super::Schemas::open()
    }

    /// See [`super::Game::sample_loadouts`].
    #[cfg(any(test, feature = "testing"))]
    fn sample_loadouts(&self) -> Vec<Json> {
        Vec::new()
    }

    /// A round before its deal, for [`super::Round`] to drive.
    fn machine(&self, seats: u8, seed: Digest) -> Box<dyn Machine>;
}

/// How a round of bots went.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Playout {
    pub outcome: Outcome,
    /// The seats' actions, without the deal and the closing of windows.
    pub actions: u32,
    /// For the next round's [`Setup`].
    pub carry: Json,
}

/// A copy of one viewer's knowledge. It can go to another thread, which is where bots think.
pub trait Viewer: Send {
    fn fold(&mut self, event: &Json) -> Result<(), String>;

    fn view(&self) -> Json;

    fn legal(&self) -> Vec<Action>;

    /// A bot's answer, or `None` if the seat owes none.
    fn bot(&self, level: Level, rng: &mut Rng) -> Option<Action>;

    /// What is done when the seat's time runs out, or `None` if it owes no answer.
    fn timeout(&self, rng: &mut Rng) -> Option<Action>;
}

/// A running round of some game. Only [`super::Round`] calls it, and documents each method.
pub trait Machine: Send + Sync {
    fn start(&mut self, setup: &Setup) -> Result<Vec<Addressed<Json>>, ActError>;
    fn act(
        &mut self,
        seat: Seat,
        action: &Action,
    ) -> Result<(Action, Vec<Addressed<Json>>), ActError>;
    fn close(&mut self) -> Result<Vec<Addressed<Json>>, ActError>;
    fn fold(&mut self, event: &Addressed<Json>) -> Result<(), String>;
    fn step(&self) -> Step;
    fn set_step(&mut self, step: Step);
    fn owes(&self, seat: Seat) -> bool;
    fn legal(&self, seat: Seat) -> Vec<Action>;
    fn asides(&self, _seat: Seat) -> Vec<Action> {
        Vec::new()
    }
    fn teams(&self) -> Teams {
        Teams::default()
    }
    fn view(&self, viewer: Option<Seat>) -> Json;
    fn viewer(&self, viewer: Option<Seat>) -> Box<dyn Viewer>;
    fn timer(&self) -> Timer;
    fn outcome(&self) -> Option<Outcome>;
    fn carry(&self) -> Json;
    fn save(&self) -> Json;
    fn restore(&mut self, saved: &Json) -> Result<(), String>;
    fn duplicate(&self) -> Box<dyn Machine>;
    #[cfg(any(test, feature = "testing"))]
    fn may_know(&self, _viewer: Option<Seat>) -> serde_json::Value {
        serde_json::Value::Null
    }
    #[cfg(any(test, feature = "testing"))]
    fn predict(&self, _seat: Seat, _action: &Action) -> Vec<Json> {
        Vec::new()
    }
}
