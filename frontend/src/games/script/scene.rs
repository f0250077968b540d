//! One viewer's view at one moment, as the stage wants it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use leptos::prelude::AnyView;
use paizhuo_shared::Json;
use paizhuo_shared::engine::script::{Event, Seen};
use paizhuo_shared::engine::{Action, Seat};
use paizhuo_shared::protocol::RoundHeader;

use super::landing::{self, Landing};
use super::memory::{keep, sight_of};
use super::sight::{MOST_SEATS, Sight};
use super::story::Story;
use super::{breakdown, buttons, offer, order, table};
use crate::platform::i18n::{Text, t};
use crate::platform::part::Part;
use crate::stage::{Beat, Claiming, Names, Picture, Scene, Selection, Setting, claims, wait};
use crate::widgets::nothing;

type Claims = fn(Claiming) -> AnyView;
type Breakdown = fn(Json, u8, Seat, Names) -> AnyView;

/// Few games have claims, and no window opens with the deal.
static WAIT: Part<Claims> = Part::new("script-claims", wait);
static BREAKDOWN: Part<Breakdown> = Part::new(super::GUIDE, breakdown::breakdown);

pub(super) fn open(
    round: &RoundHeader,
    seat: Option<Seat>,
    view: Option<&Json>,
) -> Option<Rc<dyn Scene>> {
    Some(Rc::new(Scripted::new(round.seats, seat, view)?))
}

#[derive(Clone)]
pub(super) struct Scripted {
    pub(super) seats: u8,
    pub(super) seat: Option<Seat>,
    view: Json,
    /// The same, ready for an event. It is handed on to the next scene.
    seen: Rc<Cell<Option<Seen>>>,
    /// The view before the last change, from which it follows what has moved.
    before: Json,
    /// `None` unless the last event changed what is on the table.
    story: Option<Rc<Story>>,
    /// How many changes there have been.
    pub(super) changes: usize,
    /// The viewer's hand has been in no order, and so is sorted for the rest of the round.
    pub(super) sorts: bool,
    /// The game has had examples among its choices, so cards may be selected ahead of a turn.
    pub(super) judges: bool,
    /// In a replay with all hands open, each seat's own view.
    pub(super) open: Vec<(Seat, Rc<Sight>)>,
    /// What the viewer's last action moved, and after how many changes. All scenes share it.
    sent: Rc<RefCell<(usize, Rc<[Landing]>)>>,
}

impl Scripted {
    pub(super) fn new(seats: u8, seat: Option<Seat>, view: Option<&Json>) -> Option<Self> {
        let seen = view.map_or(Ok(Seen::default()), Seen::of).ok()?;
        let (view, sight) = keep(&seen);
        let seats = seats.clamp(1, MOST_SEATS);
        let seat = seat.filter(|seat| seat.0 < seats);
        Some(Self {
            seats,
            seat,
            before: view.clone(),
            view,
            seen: Rc::new(Cell::new(Some(seen))),
            story: None,
            changes: 0,
            sorts: has_shuffled_hand(&sight, seat),
            judges: sight.habits.examples,
            open: Vec::new(),
            sent: Rc::default(),
        })
    }

    pub(super) fn now(&self) -> Rc<Sight> {
        sight_of(&self.view)
    }

    pub(super) fn before(&self) -> Rc<Sight> {
        sight_of(&self.before)
    }

    /// A spectator looks over the shoulder of the first seat.
    pub(super) fn bottom(&self) -> Seat {
        self.seat.unwrap_or_default()
    }

    /// What was drawn ahead of the last change, if that confirmed the viewer's own move.
    pub(super) fn landed(&self) -> Rc<[Landing]> {
        match &*self.sent.borrow() {
            (changes, landings) if changes + 1 == self.changes => landings.clone(),
            _ => Rc::default(),
        }
    }
}

fn has_shuffled_hand(sight: &Sight, seat: Option<Seat>) -> bool {
    let hand = sight.zones_of(Some(seat.unwrap_or_default())).next();
    hand.is_some_and(|(_, hand)| order::is_shuffled(hand))
}

impl Scene for Scripted {
    fn after(&self, event: &Json) -> Option<Rc<dyn Scene>> {
        let event: Event = event.parse().ok()?;
        let mut seen = self.seen.take().or_else(|| Seen::of(&self.view).ok())?;
        seen.fold(&event).ok()?;
        let (view, now) = keep(&seen);
        let mut next = Self {
            view,
            seen: Rc::new(Cell::new(Some(seen))),
            story: None,
            judges: self.judges || now.habits.examples,
            ..self.clone()
        };
        if matches!(event, Event::Change(_) | Event::View(_)) {
            next.before = self.view.clone();
            next.story = Some(Rc::new(Story::new(&self.now(), &now)));
            next.changes += 1;
            next.sorts |= has_shuffled_hand(&now, self.seat);
        }
        Some(Rc::new(next))
    }

    fn opened(&self, views: &[(Seat, Json)]) -> Rc<dyn Scene> {
        let read = |(seat, view): &(Seat, Json)| {
            Some((*seat, Rc::new(Sight::read(&Seen::of(view).ok()?))))
        };
        let open = views.iter().take(MOST_SEATS.into()).filter_map(read);
        Rc::new(Self {
            open: open.collect(),
            ..self.clone()
        })
    }

    /// No event can be foreseen. The picture moves the pieces of a pending action instead.
    fn predict(&self, _action: &Action) -> Vec<Json> {
        Vec::new()
    }

    fn picks_ahead(&self) -> bool {
        self.judges
    }

    fn claims(&self) -> Option<fn(Claiming) -> AnyView> {
        let show: Claims = |claiming| WAIT.show_or(nothing, move |wait| wait(claiming));
        self.now().claims.then_some(show)
    }

    fn view(&self) -> Json {
        self.view.clone()
    }

    fn is_due(&self) -> bool {
        !self.now().moves.is_empty()
    }

    fn compose(&self, setting: &Setting<'_>) -> Picture {
        table::compose(self, setting)
    }

    fn beat(&self, _event: &Json, names: &Names) -> Beat {
        (self.story.as_ref()).map_or_else(Beat::default, |story| story.beat(names))
    }

    /// Only the pass of a window in which there is nothing to claim.
    fn forced(&self) -> Option<Action> {
        let sight = self.now();
        match &sight.moves[..] {
            [pass] if offer::is_claim(&sight, pass) && pass.is("fallback") => {
                Some(pass.action.clone())
            }
            _ => None,
        }
    }

    fn select(&self, action: &Action) -> Selection {
        let sight = self.now();
        let answers = buttons::answers(&sight, &Names::default());
        match answers.iter().any(|answer| answer.action == *action) {
            true => claims::select(&answers, action),
            false => offer::picked_for(&sight, action).selection(),
        }
    }

    fn refused(&self, action: &Action) -> Selection {
        self.sent.take();
        let picked = offer::picked_for(&self.now(), action);
        match picked.cards.is_empty() && picked.dials.is_empty() {
            true => Selection::new(),
            false => picked.selection(),
        }
    }

    fn sent(&self, action: &Action) {
        let landings = landing::of_action(&self.now(), action);
        self.sent.replace((self.changes, landings.into()));
    }

    fn refusal(&self, reason: &str) -> Option<Text> {
        match reason {
            "not_listed" => Some(t("现在不能这样走。", "That move is not allowed now.")),
            "script_failed" => Some(t(
                "游戏脚本在这一步出错了，请换一种走法。",
                "The game's script failed on that move. Try another.",
            )),
            _ => None,
        }
    }

    fn breakdown(&self, names: &Names) -> AnyView {
        let (view, seats, viewer) = (self.view.clone(), self.seats, self.bottom());
        let names = names.clone();
        BREAKDOWN.show(move |show| show(view.clone(), seats, viewer, names.clone()))
    }
}
