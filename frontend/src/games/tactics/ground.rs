//! The board as one seat sees it, with its own side at the bottom.

use paizhuo_shared::engine::Seat;
use paizhuo_shared::games::tactics::{BOARD, Cell, Cells, SIDE, Terrain};

use super::art;
use crate::stage::{Grid, Pen, Pose, Rect, Token, column_name};

#[derive(Clone, Copy)]
pub(super) struct Ground {
    grid: Grid,
    near: Seat,
}

/// The quarter turns that make a drawing which points right point from one place to another.
pub(super) fn bearing(from: Rect, to: Rect) -> f64 {
    let (from, to) = (from.centre(), to.centre());
    (to.1 - from.1).atan2(to.0 - from.0) / std::f64::consts::FRAC_PI_2
}

impl Ground {
    pub(super) fn new(room: Rect, near: Seat) -> Self {
        let grid = Grid::fit(room.inset(room.w / 100.0), SIDE, SIDE);
        Self { grid, near }
    }

    pub(super) fn area(self) -> Rect {
        self.grid.area
    }

    pub(super) fn cell(self, cell: Cell) -> Rect {
        let Cell { col, row } = Terrain::seen_by(self.near, cell);
        self.grid.cell(col, row)
    }

    /// From the top left of the screen.
    pub(super) fn cells(self) -> impl Iterator<Item = Cell> {
        BOARD.iter().map(move |it| Terrain::seen_by(self.near, it))
    }

    pub(super) fn paint(self, pen: &dyn Pen, walls: Cells, pits: Cells) {
        let (area, pitch) = (self.area(), self.grid.pitch);
        pen.fill(area.inset(-area.w / 100.0), pitch * 0.16, "--tactics-frame");
        for cell in BOARD.iter() {
            let (rect, pale) = (self.cell(cell), (cell.col + cell.row) % 2 == 0);
            let tile = if pale {
                "--tactics-tile"
            } else {
                "--tactics-tile-dark"
            };
            pen.fill(rect.inset(pitch * 0.015), pitch * 0.09, tile);
            for (cells, inks) in [
                (walls, art::WALL),
                (pits, art::PIT),
                (Terrain::SHRINE.into(), art::SHRINE),
            ] {
                if cells.contains(cell) {
                    pen.draw(inks, Pose::icon(rect));
                }
            }
        }
    }

    /// The letters along the bottom and the numbers up the left, by which the log names cells.
    pub(super) fn label(self, pen: &dyn Pen) {
        for cell in BOARD.iter() {
            let (rect, seen) = (self.cell(cell), Terrain::seen_by(self.near, cell));
            let (mark, aside) = (rect.centred(rect.w * 0.2, rect.w * 0.18), rect.w * 0.36);
            if seen.row == SIDE - 1 {
                pen.text(
                    &column_name(cell.col).to_string(),
                    mark.moved(aside, aside),
                    "--tactics-frame",
                );
            }
            if seen.col == 0 {
                pen.text(
                    &(cell.row + 1).to_string(),
                    mark.moved(-aside, -aside),
                    "--tactics-frame",
                );
            }
        }
    }

    /// Tints the cells, and draws a line round them.
    pub(super) fn mark(self, pen: &dyn Pen, cells: Cells, opacity: f64, colour: Token) {
        let pitch = self.grid.pitch;
        pen.faded(opacity, &|| {
            for cell in cells.iter() {
                pen.fill(self.cell(cell).inset(pitch * 0.015), pitch * 0.09, colour);
            }
        });
        let inside = |col, row| {
            let seen = Cell::new(col, row);
            BOARD.contains(seen) && cells.contains(Terrain::seen_by(self.near, seen))
        };
        self.grid.trace(pen, &inside, pitch * 0.04, colour);
    }

    /// A dotted line through the cells, with an arrowhead before the last.
    pub(super) fn trail(self, pen: &dyn Pen, cells: &[Cell]) {
        let pitch = self.grid.pitch;
        for (place, leg) in cells.windows(2).enumerate() {
            let (from, to) = (self.cell(leg[0]), self.cell(leg[1]));
            let dots = (from.distance(to) / pitch * 4.0).round();
            let at = |dot: f64, size: f64| from.towards(to, dot / dots).centred(size, size);
            let is_last = place + 2 == cells.len();
            let (first, end) = (
                if place == 0 { 2 } else { 0 },
                if is_last { dots - 2.0 } else { dots },
            );
            for dot in first..end as u8 {
                pen.fill(at(dot.into(), pitch * 0.18), pitch, art::DARK);
                pen.fill(at(dot.into(), pitch * 0.12), pitch, art::WHITE);
            }
            if is_last {
                pen.draw(
                    art::ARROWHEAD,
                    Pose::turned_icon(at(end, pitch * 0.42), bearing(from, to)),
                );
            }
        }
    }
}
