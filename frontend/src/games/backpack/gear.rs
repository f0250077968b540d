//! Paints pieces and masters: on a board, on a card, and as pictures for the pages.

use leptos::prelude::AnyView;
use paizhuo_shared::games::backpack::{Cell, Config, Id, Piece, Placement, Shape};

use super::art::{MASTERS, PIECES, STRANGER};
use super::words::name;
use crate::stage::{Grid, INK_CELL, Pen, Pose, Rect, Token, drawing};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    Whole,
    /// The player has picked it up.
    Held,
    Sunk,
}

/// The cells of a shape as one rounded patch, `margin` cells short of their edges.
fn patch(pen: &dyn Pen, shape: Shape, grid: Grid, margin: f64, colour: Token) {
    for Cell { col, row } in shape.cells().iter() {
        let has = |right, down| shape.cells().contains(Cell::new(col + right, row + down));
        let square = has(1, 0) && has(0, 1) && has(1, 1);
        for (there, cols, rows) in [
            (true, 1, 1),
            (has(1, 0), 2, 1),
            (has(0, 1), 1, 2),
            (square, 2, 2),
        ] {
            if there {
                let block = grid.span(col, row, cols, rows).inset(grid.pitch * margin);
                pen.fill(block, grid.pitch * (0.24 - margin), colour);
            }
        }
    }
}

/// A piece on the patch of its cells, as large as fits in `rect`.
pub(super) fn paint_piece(pen: &dyn Pen, piece: &Piece, rotation: u8, rect: Rect, state: State) {
    let shape = piece.shape.turned(rotation);
    let grid = Grid::fit(rect, shape.cols(), shape.rows());
    let (edge, rim, cloth) = match state {
        State::Whole => (0.03, "--gear-rim", "--gear-patch"),
        State::Held => (-0.04, "--art-contour", "--highlight"),
        State::Sunk => (0.03, "--art-contour", "--gear-sunk"),
    };
    patch(pen, shape, grid, edge, rim);
    patch(pen, shape, grid, edge + 0.045, cloth);
    let span = (piece.shape.cols(), piece.shape.rows());
    let art = PIECES
        .iter()
        .find(|(id, drawn, _)| *id == piece.id.as_str() && *drawn == span);
    pen.faded(
        if state == State::Sunk { 0.6 } else { 1.0 },
        &|| match art {
            Some((_, _, inks)) => {
                let size = (f64::from(span.0) * INK_CELL, f64::from(span.1) * INK_CELL);
                pen.draw(
                    inks,
                    Pose::new(size, rect.centre(), grid.pitch / INK_CELL, rotation.into()),
                );
            }
            // A host's own piece is spelt out along its cells.
            None => {
                for (letter, Cell { col, row }) in
                    name(&piece.name).chars().zip(shape.cells().iter())
                {
                    pen.text(
                        &letter.to_string(),
                        grid.cell(col, row).inset(grid.pitch * 0.22),
                        "--art-contour",
                    );
                }
            }
        },
    );
}

/// The box round a placed piece.
pub(super) fn bounds(config: &Config, grid: Grid, placed: &Placement) -> Rect {
    let shape = config
        .piece(&placed.piece)
        .map(|piece| piece.shape.turned(placed.rotation));
    let (cols, rows) = shape.map_or((1, 1), |shape| (shape.cols(), shape.rows()));
    grid.span(placed.col, placed.row, cols, rows)
}

/// A piece by itself in `rect`. Small ones stay small, so that sizes can be compared.
pub(super) fn paint_sample(pen: &dyn Pen, piece: &Piece, rect: Rect, state: State) {
    let upright = piece.shape.cols() > piece.shape.rows() && rect.h > rect.w * 1.3;
    let rotation = if upright { 3 } else { 0 };
    let shape = piece.shape.turned(rotation);
    let pitch = Grid::fit(rect, shape.cols(), shape.rows())
        .pitch
        .min(rect.w.max(rect.h) / 2.6);
    let rect = rect.centred(
        pitch * f64::from(shape.cols()),
        pitch * f64::from(shape.rows()),
    );
    paint_piece(pen, piece, rotation, rect, state);
}

pub(super) fn paint_master(pen: &dyn Pen, master: Option<&Id>, rect: Rect) {
    let art = MASTERS
        .iter()
        .find(|(id, _)| master.is_some_and(|master| master.as_str() == *id));
    pen.draw(art.map_or(STRANGER, |(_, inks)| inks), Pose::icon(rect));
}

/// A piece or a master, in a box of these proportions.
pub(super) fn picture(config: &Config, id: &Id, class: &'static str, size: (u16, u16)) -> AnyView {
    drawing(class, size, &|pen, rect| match config.piece(id) {
        Some(piece) => paint_sample(pen, piece, rect, State::Whole),
        None => paint_master(pen, Some(id), rect),
    })
}
