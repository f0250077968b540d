//! What the stage tells the page around it.

use std::rc::Rc;

use leptos::prelude::*;
use paizhuo_shared::Json;
use paizhuo_shared::engine::{Action, Seat};

use super::{Beat, Bubble, Names, Scene};
use crate::widgets::nothing;

const DEEPEST_INDENT: u8 = 6;

/// A finished round's last scene, and who sat where.
type Ending = (Rc<dyn Scene>, Names);

/// One move of the round, as a whole sentence in the language on screen.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct LogLine {
    /// Rises with each line.
    pub(crate) id: u32,
    /// Who moved.
    pub(crate) seat: Option<Seat>,
    /// How many causes it stands under.
    pub(crate) depth: u8,
    pub(crate) text: String,
}

impl LogLine {
    /// `None` for an event that is not told.
    pub(super) fn of(id: u32, beat: Beat) -> Option<Self> {
        let mut text = beat.line?;
        if let Some(remark) = beat.remark {
            text = format!("{text} · {remark}");
        }
        Some(Self {
            id,
            seat: beat.seat,
            depth: beat.depth,
            text,
        })
    }
    /// For a list of moves.
    pub(crate) fn item(&self, class: &'static str) -> AnyView {
        let indent = format!("--depth:{}", self.depth.min(DEEPEST_INDENT));
        let class = format!("log-line {class}");
        view! { <li class=class prop:style=indent>{self.text.clone()}</li> }.into_any()
    }
}

/// Made by the page, and filled in by the stage that it is given to.
#[derive(Clone, Copy)]
pub(crate) struct StageStatus {
    /// Nothing is left to animate.
    pub(crate) settled: RwSignal<bool>,
    /// The viewer has a decision to make.
    pub(crate) my_turn: RwSignal<bool>,
    /// The viewer has the button that holds a claim window.
    pub(crate) may_wait: RwSignal<bool>,
    /// The moves shown so far in this round, oldest first.
    pub(crate) log: RwSignal<Vec<LogLine>>,
    /// The view at which the log begins, unless that is the deal.
    pub(super) resumed: RwSignal<Option<Json>>,
    /// Set by the page: each of the viewer's decisions comes with its hint.
    pub(crate) coached: RwSignal<bool>,
    /// While `coached`: the view on screen, and the hint if there is a decision to make.
    pub(crate) shown: RwSignal<Option<(Json, Option<Action>)>>,
    /// Set by the page: a move whose cards are shown as picked, though nobody may act.
    pub(crate) pointed_out: RwSignal<Option<Action>>,
    /// Set by the stage when a seat's face is tapped, and cleared by the page.
    pub(crate) greeted: RwSignal<Option<Seat>>,
    /// Each with its number among all that were made.
    pub(super) bubbles: RwSignal<Vec<(u32, Bubble)>>,
    pub(super) bubbles_made: StoredValue<u32>,
    pub(super) ending: RwSignal<Option<Ending>, LocalStorage>,
}

impl StageStatus {
    pub(crate) fn new() -> Self {
        Self {
            settled: RwSignal::new(true),
            my_turn: RwSignal::new(false),
            may_wait: RwSignal::new(false),
            log: RwSignal::new(Vec::new()),
            resumed: RwSignal::new(None),
            coached: RwSignal::new(false),
            shown: RwSignal::new(None),
            pointed_out: RwSignal::new(None),
            greeted: RwSignal::new(None),
            bubbles: RwSignal::default(),
            bubbles_made: StoredValue::new(0),
            ending: RwSignal::new_local(None),
        }
    }

    /// The game's itemised result. A view that calls this follows the round.
    pub(crate) fn breakdown(self) -> AnyView {
        let ending = self.ending.get();
        ending.map_or_else(nothing, |(scene, names)| scene.breakdown(&names))
    }

    /// The cards that were left in these last views, or `None` if the game has no need to show them.
    pub(crate) fn hands_left(self, views: &[(Seat, Json)]) -> Option<AnyView> {
        let (scene, names) = self.ending.get()?;
        scene.opened(views).hands_left(&names)
    }
}
