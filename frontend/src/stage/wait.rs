//! "Wait", as at a real table: the button that holds a claim window, and who is holding it. The
//! button is there whatever the player has, so that neither it nor a press proves a claim.

use leptos::ev;
use leptos::prelude::*;
use paizhuo_shared::engine::Seat;

use super::{Names, Overlay, patience, placed};
use crate::platform::effect::effect;
use crate::platform::i18n::{Text, t};
use crate::session::{Session, TableRequest};
use crate::widgets::{attempt, dynamic, element, keyed, nothing, several, text, when, words};

const WAIT: Text = t("等一下", "Wait!");

/// What the controls of a claim window need of the stage.
#[derive(Clone, Copy)]
pub(crate) struct Claiming {
    pub(super) session: Session,
    pub(super) overlay: RwSignal<Overlay>,
    pub(super) names: Memo<Names>,
    pub(super) my_turn: RwSignal<bool>,
    pub(super) may_wait: RwSignal<bool>,
}

pub(crate) fn wait(claiming: Claiming) -> AnyView {
    patience::follow(claiming.session, claiming.may_wait);
    let offered = claiming.may_wait;
    let placed = Memo::new(move |_| claiming.overlay.read().wait.is_some());
    effect(move || offered.set(placed.get()));
    let holders = Memo::new(move |_| {
        let window = claiming.session.claims.window.get();
        window.map(|window| window.held_by).unwrap_or_default()
    });
    let calls = dynamic(move || {
        let calls = holders.get().into_iter().map(|seat| call(claiming, seat));
        several(calls.collect())
    });
    let button = when(move || offered.get(), move || button(claiming, holders));
    let calls = element("div", "")
        .attr("role", "status")
        .holding(vec![calls]);
    several(vec![button, calls])
}

fn button(claiming: Claiming, holders: Memo<Vec<Seat>>) -> AnyView {
    let session = claiming.session;
    let holding = move || (session.seat.get()).is_some_and(|seat| holders.read().contains(&seat));
    let beat_ends = move || Some(session.claims.window.read().as_ref()?.beat_ends);
    let beat = keyed(beat_ends, move |ends| {
        let Some(ends) = ends else { return nothing() };
        let left = (session.device_time(ends) - crate::platform::clock::now()) as u32;
        element("i", "stage-beat")
            .style(format!("animation-duration:{left}ms"))
            .empty()
    });
    // With an answer to give, only that ends the hold, so that a second tap cannot lose a claim.
    let answering = move || holding() && claiming.my_turn.get();
    let usable = move || beat_ends().is_some() && !answering();
    let label = move || match (holding(), answering()) {
        (false, _) => WAIT.get(),
        (true, true) => t("等你", "Held").get(),
        (true, false) => t("好了", "Go on").get(),
    };
    let press = move |_| {
        if untrack(usable) {
            attempt(session.request(TableRequest::Wait(!untrack(holding))));
        }
    };
    // Not `disabled`, so that it keeps the focus from one window to the next.
    element("button", "stage-button stage-wait")
        .attr("type", "button")
        .class_while("lit", holding)
        .attr("data-wait", "")
        .attr("aria-keyshortcuts", "W")
        .live("aria-disabled", move || (!usable()).then_some("true"))
        .live_style(move || placed(claiming.overlay.read().wait.unwrap_or_default()))
        .on(ev::click, press)
        .holding(vec![
            text("span", "", words(move || label().to_owned())),
            beat,
        ])
}

fn call(claiming: Claiming, seat: Seat) -> AnyView {
    let place = move || {
        let overlay = claiming.overlay.read();
        let plate = overlay.plates.iter().find(|plate| plate.seat == seat);
        // Clear of the plate, whose clock the holder needs to see, and of their own hand.
        let is_own = claiming.names.read().is_own(seat);
        let down = if is_own { -1.0 } else { 1.0 };
        let beside = plate.map(|plate| plate.rect.moved(0.0, down * (plate.rect.h + 4.0)));
        placed(beside.unwrap_or_default())
    };
    let who = text("span", "visually-hidden", claiming.names.read().of(seat));
    element("div", "stage-call waits")
        .live_style(place)
        .holding(vec![who, text("b", "", WAIT)])
}
