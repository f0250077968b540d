//! What a game gives a review, and how its remarks become reasons.

use super::{Reviewed, walk};
use crate::{Action, Game, Json, Localised, Record, Rng, Seat, SeatView, View};

/// Each method gets the view of a seat that owes an answer, and an action that is allowed.
pub trait Coach: Game {
    /// `None` if the game cannot value this kind of decision. The review has one budget for so
    /// many `decisions`.
    fn weigh(
        view: SeatView<'_, Self>,
        played: &Self::Action,
        decisions: u32,
        rng: &mut Rng,
    ) -> Option<Weighed<Self::Action>>;

    /// Short, as a player says it.
    fn words(view: SeatView<'_, Self>, action: &Self::Action) -> Localised;

    fn remarks(view: SeatView<'_, Self>, action: &Self::Action) -> Remarks;
}

/// The figures of a [`super::Judged`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weighed<A> {
    pub chance: u8,
    pub points: i32,
    pub better: Option<(A, i32)>,
    pub worse: Option<(A, i32)>,
}

/// What is true of an action, with the weightiest first. Each is a sentence without its subject,
/// such as "breaks your straight".
#[derive(Clone, Debug, Default)]
pub struct Remarks {
    merits: Vec<Localised>,
    faults: Vec<Localised>,
}

impl Remarks {
    pub fn merit(&mut self, holds: bool, zh: &str, en: &str) {
        self.merits.extend(holds.then(|| Localised::new(zh, en)));
    }

    pub fn fault(&mut self, holds: bool, zh: &str, en: &str) {
        self.faults.extend(holds.then(|| Localised::new(zh, en)));
    }

    /// Why a hint is good.
    pub fn praise(&self) -> Option<Localised> {
        self.merits.first().map(of_this)
    }

    /// Why the action that `words` name is better than this one.
    pub(super) fn short_of(&self, better: &Self, words: &Localised) -> Option<Localised> {
        let fault = only_in(&self.faults, &better.faults).map(of_this);
        fault.or_else(|| Some(of_other(words, only_in(&better.merits, &self.merits)?)))
    }

    /// Why the action that `words` name is worse than this one.
    pub(super) fn ahead_of(&self, worse: &Self, words: &Localised) -> Option<Localised> {
        let fault = only_in(&worse.faults, &self.faults).map(|fault| of_other(words, fault));
        fault.or_else(|| only_in(&self.merits, &worse.merits).map(of_this))
    }
}

fn only_in<'a>(own: &'a [Localised], others: &[Localised]) -> Option<&'a Localised> {
    own.iter().find(|remark| !others.contains(remark))
}

fn of_this(remark: &Localised) -> Localised {
    Localised {
        zh: format!("这样{}", remark.zh),
        en: format!("This {}", remark.en),
    }
}

fn of_other(words: &Localised, remark: &Localised) -> Localised {
    Localised {
        zh: format!("“{}”{}", words.zh, remark.zh),
        en: format!("“{}” {}", words.en, remark.en),
    }
}

type Why = fn(&Json, Seat, &Json, &Action) -> Result<Option<Localised>, String>;

/// A [`Coach`] with its types erased.
#[derive(Clone, Copy)]
pub struct Coaching {
    pub game: &'static str,
    /// A seat's next few decisions, from an index on.
    pub review: fn(&Record, Seat, u32) -> Result<Reviewed, String>,
    /// What speaks for an action, given the config, the seat and its view.
    pub why: Why,
}

impl Coaching {
    pub const fn of<G: Coach>() -> Self {
        Self {
            game: G::ID,
            review: walk::review::<G>,
            why: why::<G>,
        }
    }
}

fn why<G: Coach>(
    config: &Json,
    seat: Seat,
    view: &Json,
    action: &Action,
) -> Result<Option<Localised>, String> {
    let config = G::config(config).map_err(|error| error.to_string())?;
    let view = View::<G>::from_json(config.into(), Some(seat), view);
    let (view, action) = (view.map_err(|error| error.to_string())?, action.decode()?);
    let allowed = view.due().filter(|view| G::check(*view, &action).is_ok());
    Ok(allowed.and_then(|view| G::remarks(view, &action).praise()))
}
