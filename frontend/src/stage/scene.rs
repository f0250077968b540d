//! What a game gives the stage, with its types erased, so that the stage is compiled once however
//! many games there are. A built-in game implements [`super::Show`] instead.

use std::rc::Rc;

use leptos::prelude::AnyView;
use paizhuo_shared::Json;
use paizhuo_shared::engine::{Action, Localised, Seat};
use paizhuo_shared::protocol::RoundHeader;
use serde::de::DeserializeOwned;

use super::wait::Claiming;
use super::{Chore, Names, Picture, Selection, Space};
use crate::platform::i18n::{Text, localised};
use crate::platform::part::Part;
use crate::platform::signals::Sound;

/// A viewer's scene of a round, blank without a view. It is `None` if this build cannot show it.
pub(crate) type OpenScene = fn(&RoundHeader, Option<Seat>, Option<&Json>) -> Option<Rc<dyn Scene>>;

/// Takes a game's id, and gives `None` for a game that this build does not have.
pub(crate) type FindScenes = fn(&str) -> Option<&'static Part<OpenScene>>;

/// All that a picture depends on besides the view.
pub(crate) struct Setting<'a> {
    pub(crate) space: Space,
    pub(crate) names: &'a Names,
    /// Whether to offer moves. It is false for a spectator, in a replay, and while the show lags.
    pub(crate) interactive: bool,
    /// The same, but whether or not the viewer owes an answer: they may take one of their asides.
    pub(crate) unhindered: bool,
    /// Cards may be picked, on the viewer's turn or ahead of it.
    pub(crate) picking: bool,
    pub(crate) selection: &'a [u32],
    /// Work on an answer, such as a layout. Unlike the selection, it outlasts Escape and a lost connection.
    pub(crate) draft: &'a [u32],
    pub(crate) drag: Option<&'a Drag>,
    /// The key of the twin of a board that the mouse or the keyboard is on, or that a finger has held.
    pub(crate) pointed: Option<&'a str>,
    pub(crate) past: Past<'a>,
    /// The round is over and all shown. No view tells of a surrender.
    pub(crate) ended: bool,
    /// The view includes the prediction of this action, which is not confirmed yet.
    pub(crate) pending: Option<&'a Action>,
    /// How far each seat has said that it has got with its chores, in percent.
    pub(crate) progress: &'a [(Seat, u8)],
    /// The viewer plays with other people, at a pace that keeps pauses from telling.
    pub(crate) beat: bool,
    pub(crate) large_print: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Drag {
    /// The twin that the pointer went down on.
    pub(crate) key: String,
    /// How far it has gone since, in design units.
    pub(crate) by: (f64, f64),
    /// Where it is now.
    pub(crate) at: (f64, f64),
}

/// An event, and the scene that it led to.
#[derive(Clone)]
pub(super) struct Moment {
    pub(super) event: Json,
    pub(super) scene: Rc<dyn Scene>,
}

/// The events that have been shown since the stage was last set: confirmed ones, and then those of
/// a prediction that plays ahead.
#[derive(Clone, Copy)]
pub(crate) struct Past<'a>(pub(super) &'a [Moment], pub(super) &'a [Moment]);

impl Past<'_> {
    #[cfg(test)]
    pub(crate) const NONE: Self = Self(&[], &[]);

    pub(crate) fn count(self) -> usize {
        self.0.len() + self.1.len()
    }

    pub(crate) fn newest_first<E: DeserializeOwned>(self) -> impl Iterator<Item = E> {
        let moments = self.0.iter().chain(self.1).rev();
        moments.filter_map(|moment| moment.event.parse().ok())
    }
}

/// How one event is told.
#[derive(Default)]
pub(crate) struct Beat {
    pub(crate) seat: Option<Seat>,
    /// For the log and the live region.
    pub(crate) line: Option<String>,
    /// What it meant for the viewer, who is told so at once.
    pub(crate) remark: Option<String>,
    /// How many causes the line stands under in the log.
    pub(crate) depth: u8,
    /// A big word, which is stamped on the table.
    pub(crate) call: Option<&'static str>,
    /// What `seat` says aloud. A host's clip is named after these words.
    pub(crate) voice: Option<Localised>,
    /// What it shows beside its face.
    pub(crate) bubble: Option<String>,
    pub(crate) sound: Option<Sound>,
    /// How many milliseconds a person needs to take it in.
    pub(crate) hold: f64,
}

impl Beat {
    /// The words are heard. What they are about can be seen anyway.
    pub(crate) fn voiced(self, words: Localised) -> Self {
        let voice = Some(words);
        Self { voice, ..self }
    }

    /// They are heard, and shown in a bubble.
    pub(crate) fn said(self, words: Localised) -> Self {
        let bubble = Some(localised(&words).to_owned());
        Self { bubble, ..self }.voiced(words)
    }

    /// It is heard, and stamped.
    pub(crate) fn shouted(self, word: Text) -> Self {
        let call = Some(word.get());
        Self { call, ..self }.voiced(word.both())
    }
}

/// One viewer's knowledge at one moment. It never changes, so keeping an earlier one is a rollback.
pub(crate) trait Scene {
    /// The scene once an event has happened, or `None` if it is no event of this game.
    fn after(&self, event: &Json) -> Option<Rc<dyn Scene>>;
    /// The same scene with these seats' views laid open.
    fn opened(&self, views: &[(Seat, Json)]) -> Rc<dyn Scene>;
    /// The events that are sure to follow from an action. There may be none.
    fn predict(&self, action: &Action) -> Vec<Json>;
    fn plays_ahead(&self) -> bool {
        false
    }
    fn picks_ahead(&self) -> bool {
        false
    }
    /// The controls for claim windows, in a game that has them. Only its part then holds their code.
    fn claims(&self) -> Option<fn(Claiming) -> AnyView> {
        None
    }
    fn chores(&self) -> Vec<Chore> {
        Vec::new()
    }
    fn view(&self) -> Json;
    /// Whether the viewer owes an answer.
    fn is_due(&self) -> bool;
    fn compose(&self, setting: &Setting<'_>) -> Picture;
    /// How to tell the event that led to this scene.
    fn beat(&self, event: &Json, names: &Names) -> Beat;
    fn forced(&self) -> Option<Action>;
    fn select(&self, action: &Action) -> Selection;
    fn hints(&self) -> Vec<Action> {
        Vec::new()
    }
    fn tidy(&self, swept: Selection) -> Selection {
        swept
    }
    fn sent(&self, _action: &Action) {}
    /// The selection to go back to once the table has refused an action.
    fn refused(&self, _action: &Action) -> Selection {
        Vec::new()
    }
    fn refusal(&self, reason: &str) -> Option<Text>;
    fn breakdown(&self, names: &Names) -> AnyView;
    /// The cards in the views that were [opened](Self::opened), or `None` if the breakdown has them.
    fn hands_left(&self, _names: &Names) -> Option<AnyView> {
        None
    }
}
