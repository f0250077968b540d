//! Each seat's table and a spectator's, over that viewer's actions and view.

use gloo_timers::callback::Timeout;
use leptos::prelude::*;
use paizhuo_shared::engine::{Action, Seat};
use paizhuo_shared::protocol::workbench::Command;

use super::listing::listing;
use super::{Desk, moves};
use crate::games;
use crate::platform::effect::effect;
use crate::platform::i18n::{t, tf};
use crate::session::{Session, seat_name};
use crate::stage::{StageStatus, signed, stage};
use crate::widgets::{button, dynamic, group, keyed, nothing, several, switch, text, words};

const BOT_PAUSE_MS: u32 = 500;

/// With more seats than this, upright tables and the spectator's no longer fit across a laptop.
const MOST_UPRIGHT: u8 = 2;

/// Of each table.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shape {
    Small,
    Upright,
    Sideways,
}

/// It is reactive.
pub(super) fn shape(desk: Desk) -> Shape {
    let is_crowded = (desk.bench.snapshot()).is_some_and(|it| it.terms.seats > MOST_UPRIGHT);
    let usual = if is_crowded {
        Shape::Small
    } else {
        Shape::Upright
    };
    desk.shape.get().unwrap_or(usual)
}

pub(super) fn tables(desk: Desk) -> AnyView {
    let seats = desk.piece(|it| it.position.as_ref().map(|it| it.round.seats));
    let all = keyed(
        move || seats.get(),
        move |seats| {
            let viewers = (seats.into_iter()).flat_map(|it| Seat::all(it).map(Some).chain([None]));
            several(viewers.map(|seat| viewer(desk, seat)).collect())
        },
    );
    let class = move || match shape(desk) {
        Shape::Small => "bench-tables shrunk",
        Shape::Upright => "bench-tables",
        Shape::Sideways => "bench-tables sideways",
    };
    view! { <div class=class>{all}</div> }.into_any()
}

fn viewer(desk: Desk, seat: Option<Seat>) -> AnyView {
    let session = Session::workbench(desk.bench, seat);
    let name = words(move || seat.map_or_else(|| tf!("观众", "Spectator"), seat_name));
    let result = words(move || {
        let scored = session.outcome.get().zip(seat).and_then(|(outcome, seat)| {
            let score = signed(*outcome.scores.get(seat.index())?);
            Some(match outcome.winners.contains(&seat) {
                true => tf!("{score} 胜", "{score} won"),
                false => score,
            })
        });
        scored.unwrap_or_default()
    });
    let head = vec![
        text("h2", "", name),
        text("b", "grow bench-score", result),
        seat.map_or_else(nothing, |seat| autoplay(desk, seat)),
    ];
    let view = desk.piece(move |it| it.viewer(seat).map(|viewer| viewer.view.clone()));
    let felt = vec![stage(session, StageStatus::new(), games::scenes)];
    let parts = vec![
        group("div", "row bench-head", head),
        group("div", "bench-felt", felt),
        seat.map_or_else(nothing, |seat| legal(desk, seat)),
        super::inspector::fold(t("视图", "View").into(), false, move || listing(view)),
    ];
    view! { <section class="bench-viewer" aria-label=name>{parts}</section> }.into_any()
}

/// A bot plays the seat, but never over moves that have been rewound, nor past an error.
fn autoplay(desk: Desk, seat: Seat) -> AnyView {
    let on = RwSignal::new(false);
    let due = desk.piece(move |it| {
        let owes = !it.viewer(Some(seat))?.legal.is_empty();
        let is_free = it.cursor == it.moves.len() && it.fault.is_none();
        Some(it.position.as_ref()?.hash).filter(|_| owes && is_free)
    });
    // The effect keeps its timer until it runs again.
    effect(move |_: Option<Option<Timeout>>| {
        let due = due.get().filter(|_| on.get());
        due.map(|_| Timeout::new(BOT_PAUSE_MS, move || desk.ask(desk.bot(seat))))
    });
    let set = move |it| on.set(it);
    switch(t("电脑", "Bot"), None, move || on.get(), set)
}

fn legal(desk: Desk, seat: Seat) -> AnyView {
    let legal = desk.piece(move |it| Some(it.viewer(Some(seat))?.legal.clone()));
    let count = words(move || {
        let count = legal.read().as_ref().map_or(0, Vec::len);
        tf!("可走的动作（{count}）", "Legal actions ({count})")
    });
    let offer = move |action: Action| {
        button("", moves::written(&action), move || {
            desk.ask(Command::Act {
                seat,
                action: action.clone(),
                action_id: None,
            });
        })
    };
    super::inspector::fold(count, true, move || {
        let actions =
            dynamic(move || several(legal.get().into_iter().flatten().map(offer).collect()));
        group("div", "bench-legal bench-scroll", vec![actions])
    })
}
