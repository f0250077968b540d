//! One zone as a still picture, for the rules page and the result.

use leptos::prelude::*;
use paizhuo_shared::Json;
use paizhuo_shared::engine::Seat;

use super::art::{Look, listing};
use super::board::{Board, shared};
use super::ground::Ground;
use super::signs::draw_last;
use super::zone::{Budget, Kind, Lie, Piece, Zone};
use crate::stage::{Names, Pen, Rect, drawing};
use crate::widgets::group;

/// The longer side of a board's drawing.
const SIDE: f64 = 360.0;
/// A pile shows no more pieces.
const MOST_SHOWN: usize = 60;

/// A zone as a script writes it. What cannot be read is left out.
pub(super) fn figure(zone: &Json) -> AnyView {
    let zone = zone.tree().unwrap_or_default();
    let zone = Zone::read(&zone, &mut Budget::default());
    picture(&zone, Seat(0), &Names::default())
}

/// As `viewer` would see it on the table.
pub(super) fn picture(zone: &Zone, viewer: Seat, names: &Names) -> AnyView {
    let Some(board) = &zone.board else {
        let shown = match zone.lie {
            Some(Lie::Stack) => zone.pieces.rchunks(1).next(),
            _ => zone.pieces.chunks(MOST_SHOWN).next(),
        };
        let pieces = shown.into_iter().flatten().map(|it| piece(it, names));
        return group("span", "script-pile", pieces.collect());
    };
    let turns = board.turns(viewer);
    let (w, h) = board.size(turns);
    let [w, h] = [w, h].map(|side| (side * SIDE / w.max(h)).ceil() as u16);
    let draw = |pen: &dyn Pen, room: Rect| draw_board(pen, zone, board, room, turns, names);
    let class = match board.size(turns) {
        (w, h) if w.max(h) > 8.0 => "script-board large",
        _ => "script-board",
    };
    let picture = drawing("", (w, h + 4), &draw);
    labelled(class, listing(&zone.pieces, names), picture)
}

fn draw_board(pen: &dyn Pen, zone: &Zone, board: &Board, room: Rect, turns: u8, names: &Names) {
    let frame = board.frame(
        Rect {
            h: room.h - 4.0,
            ..room
        },
        turns,
    );
    let ground = Ground {
        pen,
        board,
        frame,
        names,
    };
    ground.draw();
    for (index, piece) in zone.pieces.iter().enumerate() {
        let beside = |others: &[Piece]| others.iter().filter(|it| it.at == piece.at).count();
        if let Some(spot) = piece.at.and_then(|at| board.spots.get(at)) {
            let (nth, count) = (beside(&zone.pieces[..index]), beside(&zone.pieces));
            let look = Look::of(piece, names);
            look.draw(pen, look.standing(shared(frame.spot(spot.at), nth, count)));
        }
    }
    draw_last(pen, zone, board, frame);
}

fn piece(piece: &Piece, names: &Names) -> AnyView {
    let look = Look::of(piece, names);
    if piece.kind == Kind::Card && !piece.hidden && !look.face.pip.is_empty() {
        let class = if piece.dim { "script-dim" } else { "" };
        return group("span", class, vec![look.face.view()]);
    }
    let size = (52, (48.0 * piece.kind.aspect()) as u16 + 6);
    let picture = drawing("", size, &|pen, room| look.draw(pen, room.inset(2.5)));
    labelled("script-piece", look.face.name.clone(), picture)
}

fn labelled(class: &'static str, label: String, picture: AnyView) -> AnyView {
    view! { <span class=class role="img" aria-label=label>{picture}</span> }.into_any()
}
