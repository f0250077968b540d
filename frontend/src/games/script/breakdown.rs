//! A round's result: how it ended, the last position, and each seat's note with what it was left holding.

use std::rc::Rc;

use leptos::prelude::*;
use paizhuo_shared::Json;
use paizhuo_shared::engine::Seat;

use super::figure::picture;
use super::memory::sight_of;
use super::sight::Sight;
use super::story::sentences;
use crate::stage::Names;
use crate::widgets::{dynamic, group, text};

pub(super) fn breakdown(view: Json, seats: u8, viewer: Seat, names: Names) -> AnyView {
    dynamic(move || {
        let sight: Rc<Sight> = sight_of(&view);
        let ending = sentences(sight.latest(), &names);
        let ending = (!ending.is_empty()).then(|| text("p", "", ending));
        let holdings = Seat::all(seats).filter_map(|seat| holding(&sight, seat, &names));
        let board = (sight.main_board()).map(|it| picture(&sight.zones[it], viewer, &names));
        let parts = ending.into_iter().chain(holdings).chain(board);
        group("div", "breakdown", parts.collect())
    })
}

/// `None` if there is nothing to say of the seat, and nothing to show.
fn holding(sight: &Sight, seat: Seat, names: &Names) -> Option<AnyView> {
    let hand = sight.zones_of(Some(seat)).next().map(|(_, hand)| hand);
    let hand = hand.filter(|hand| hand.faces().next().is_some());
    let caption = match sight.note(seat) {
        Some(note) => format!("{} · {}", names.of(seat), note.show(names)),
        None => hand.map(|_| names.of(seat))?,
    };
    let mut parts = vec![text("span", "grow", caption)];
    parts.extend(hand.map(|hand| picture(hand, seat, names)));
    Some(group("p", "script-holding", parts))
}
