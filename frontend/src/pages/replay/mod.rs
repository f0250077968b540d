//! The replay page, for a stored round or a record file.

mod controls;
mod fairness;
mod file;
mod hands;
mod review;
mod screen;

use leptos::prelude::*;
use leptos::task::spawn_local;
use paizhuo_shared::Json;
use paizhuo_shared::engine::{Ending, MAX_SEATS, Outcome, Record, RecordFault};
use paizhuo_shared::protocol::RoundId;

use super::{frame, framed, notice};
use crate::games;
use crate::platform::api;
use crate::platform::i18n::{Text, t};
use crate::platform::part::Part;
use crate::platform::route::Route;
use crate::session::{self, LocalGame, Session};
use crate::stage::StageStatus;
use crate::widgets::{Icon, button, dynamic, icon, link, nothing, text, words};

const TITLE: Text = t("回放", "Replay");
const REVIEW: Text = t("复盘", "Review");
pub(super) const PART: &str = "replay";

/// The screen on which a position is played on, given the way back from it.
pub(super) type Trial = Part<fn(LocalGame, Callback<()>) -> AnyView>;

/// For a result panel: the verdict on the round that has just ended, and the way to its replay.
pub(super) static FAIRNESS: Part<fn(Session) -> AnyView> = Part::new(PART, fairness::fairness);

/// For the same: the cards that were left, which only the record has.
pub(super) static HANDS: Part<fn(Session, StageStatus) -> AnyView> = Part::new(PART, hands::hands);

fn can_review(game: &str, outcome: Option<&Outcome>) -> bool {
    games::has_review(game) && outcome.is_some_and(|it| it.ending != Ending::Void)
}

/// For a result panel: the way to the review of the round that the viewer has just played.
pub(super) fn review_link(session: Session) -> AnyView {
    let round = session.round.get().filter(|round| {
        let outcome = session.outcome.read();
        session.seat.read().is_some() && can_review(&round.rule.game, outcome.as_ref())
    });
    round.map_or_else(nothing, |round| {
        let label = t("复盘：看看打得怎样", "Review your play");
        let face = vec![icon(Icon::CHART), text("span", "", label)];
        link("button", Route::Review(round.id).href(), face)
    })
}

/// A record that could be read, whether or not it holds.
#[derive(Clone)]
struct Opened {
    /// `None` for a file.
    round: Option<RoundId>,
    record: Record,
    /// As it came, so that a download is the same file.
    text: Json,
}

impl Opened {
    fn read(round: Option<RoundId>, text: &str) -> Result<Self, RecordFault> {
        let record = Record::read(text)?;
        if !(1..=MAX_SEATS).contains(&record.setup.seats) {
            let cause = "setup.seats".to_owned();
            return Err(RecordFault::Unreadable { cause });
        }
        let text = Json::from_text(text.to_owned()).unwrap_or_else(|_| Json::of(&record));
        Ok(Self {
            round,
            record,
            text,
        })
    }
}

#[derive(Clone)]
enum Progress {
    Choosing,
    Loading,
    Failed(Signal<String>),
    Ready(Box<Opened>),
}

pub(super) fn page(round: Option<RoundId>, reviewing: bool, trial: &'static Trial) -> AnyView {
    let progress = RwSignal::new(Progress::Choosing);
    let load = move || {
        if let Some(round) = round.clone() {
            progress.set(Progress::Loading);
            spawn_local(async move { _ = progress.try_set(fetch(round).await) });
        }
    };
    load();
    dynamic(move || {
        let shown = progress.get();
        untrack(|| match shown {
            Progress::Choosing => {
                let show = move |opened| _ = progress.try_set(Progress::Ready(Box::new(opened)));
                framed(TITLE, vec![file::chooser(show)])
            }
            Progress::Loading => {
                let wait = t("正在取回放……", "Fetching the replay…");
                framed(TITLE, vec![text("p", "soft", wait)])
            }
            Progress::Failed(cause) => {
                let again = button("button primary", t("再试一次", "Try again"), load.clone());
                let title = t("打不开这个回放", "This replay cannot be opened");
                let ways_on = vec![again, frame::way_home()];
                framed(TITLE, vec![notice(title, cause, ways_on)])
            }
            Progress::Ready(opened) => screen::screen(*opened, reviewing, trial),
        })
    })
}

async fn fetch(round: RoundId) -> Progress {
    match session::record_of(&round).await {
        Ok(text) => match Opened::read(Some(round), text.as_str()) {
            Ok(opened) => Progress::Ready(Box::new(opened)),
            Err(fault) => Progress::Failed(words(move || fairness::fault_in_words(&fault))),
        },
        Err(error) => Progress::Failed(words(move || api::explain(&error))),
    }
}
