//! The pictures in `frontend/art`, which the styles put behind an element.

use leptos::prelude::*;
use paizhuo_shared::engine::Seat;
use paizhuo_shared::protocol::{FACES, Player, Rule};

use super::element;

/// How many faces the sheet has in a row, and how many of them are bots'.
pub(crate) const SHEET_SIDE: u8 = 6;
const BOT_FACES: u8 = SHEET_SIDE * SHEET_SIDE - FACES;

/// The pictures that a logic file may ask for, in the order of `emblems.svg`, which has room for eight.
const STOCK: &str = "cards poker board stones xiangqi plane dice";

/// A player's place on the sheet. A record names its players, and has no faces.
pub(crate) fn face_of(player: &Player) -> Option<u8> {
    match player.user_id {
        Some(_) => player.face.map(|face| face % FACES),
        None => Some(bot_face(player.seat)),
    }
}

pub(crate) fn bot_face(seat: Seat) -> u8 {
    FACES + seat.0 % BOT_FACES
}

/// It is as wide as `--face`.
pub(crate) fn face(number: u8) -> AnyView {
    let (column, row) = (number % SHEET_SIDE, number / SHEET_SIDE);
    art("face", format!("--column:{column};--row:{row}"))
}

/// For somebody whose face is not known.
pub(crate) fn initial(name: &str) -> AnyView {
    let letter = String::from_iter(name.chars().next());
    element("span", "face initial")
        .attr("aria-hidden", "true")
        .attr("data-letter", &letter)
        .empty()
}

pub(crate) fn portrait(player: &Player) -> AnyView {
    face_of(player).map_or_else(|| initial(&player.nickname), face)
}

pub(crate) fn emote(number: usize) -> AnyView {
    art("emote", format!("--column:{number}"))
}

/// It is 3 em high.
pub(crate) fn emblem(rule: &Rule) -> AnyView {
    let is_wanted = |name| rule.emblem.as_deref() == Some(name);
    match STOCK.split(' ').position(is_wanted) {
        Some(column) => art("emblem emblem-stock", format!("--column:{column}")),
        None => art(&format!("emblem emblem-{}", rule.game), String::new()),
    }
}

fn art(class: &str, style: String) -> AnyView {
    element("span", class)
        .attr("aria-hidden", "true")
        .style(style)
        .empty()
}
