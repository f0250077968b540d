//! Paints one backpack: its leather, its cells, the pieces that may be seen, and what shots and skills have shown.

use std::sync::Arc;

use paizhuo_shared::games::backpack::{
    Board, Cell, Cells, Chart, Config, Finding, Mark, Placement, Side,
};

use super::art;
use super::gear::{State, bounds, paint_piece};
use crate::stage::{Grid, Pen, Pose, Rect, Token, column_name};

/// Older readings stay on the board only through the cells that they settle.
const READINGS_SHOWN: usize = 3;
const READING_COLOURS: [Token; READINGS_SHOWN] =
    ["--pack-reading-1", "--pack-reading-2", "--pack-reading-3"];

#[derive(Clone)]
pub(super) struct Pack {
    pub(super) config: Arc<Config>,
    pub(super) side: Side,
    /// It is the viewer's own, or that of the seat which they look on from.
    pub(super) near: bool,
    /// Those that the viewer may see, apart from the sunk ones.
    pub(super) pieces: Vec<Placement>,
    pub(super) guards: Cells,
    /// The cells of the last turn's shots.
    pub(super) fresh: Cells,
}

/// The cells of a backpack that fills the square `rect`.
pub(super) fn grid(board: Board, rect: Rect) -> Grid {
    let room = Rect::new(
        rect.x + rect.w * 0.06,
        rect.y + rect.h * 0.075,
        rect.w * 0.91,
        rect.h * 0.895,
    );
    Grid::fit(room, board.cols, board.rows)
}

/// Tints these cells, and draws a line round them.
pub(super) fn highlight(pen: &dyn Pen, grid: Grid, cells: Cells, tint: f64, colour: Token) {
    pen.faded(tint, &|| {
        for Cell { col, row } in cells.iter() {
            pen.fill(grid.cell(col, row), 0.0, colour);
        }
    });
    let inside = |col, row| cells.contains(Cell::new(col, row));
    grid.trace(pen, &inside, grid.pitch * 0.075, colour);
}

impl Pack {
    /// With nothing in it, and nothing known of it.
    pub(super) fn empty(config: &Arc<Config>, near: bool) -> Self {
        Self {
            config: config.clone(),
            side: Side::default(),
            near,
            pieces: Vec::new(),
            guards: Cells::NONE,
            fresh: Cells::NONE,
        }
    }

    pub(super) fn paint(&self, pen: &dyn Pen, rect: Rect) {
        let grid = grid(self.config.board, rect);
        self.paint_leather(pen, grid, rect.w);
        self.paint_inside(pen, grid, self.config.board);
    }

    fn paint_leather(&self, pen: &dyn Pen, grid: Grid, size: f64) {
        let (leather, trim) = if self.near {
            ("--pack-near", "--pack-near-trim")
        } else {
            ("--pack-far", "--pack-far-trim")
        };
        let (wide, thin) = (size * 0.064, size * 0.034);
        let area = grid.area;
        let body = Rect::new(
            area.x - wide,
            area.y - wide * 0.9,
            area.w + wide + thin,
            area.h + wide * 0.9 + thin,
        );
        let handle = Rect::new(
            body.centre().0 - size * 0.12,
            body.y - size * 0.028,
            size * 0.24,
            size * 0.1,
        );
        pen.outline(handle, size * 0.035, size * 0.016, trim);
        pen.fill(body.moved(0.0, size * 0.01), size * 0.05, "--card-shadow");
        pen.fill(body, size * 0.05, leather);
        pen.outline(body, size * 0.05, size * 0.007, trim);
        let stud = Rect::new(body.x, body.y, wide, wide).inset(wide * 0.33);
        pen.fill(stud.moved(wide * 0.05, wide * 0.05), wide, "--gear-brass");
        for share in [0.2, 0.8] {
            let buckle = Rect::new(
                body.x + body.w * share - size * 0.03,
                area.bottom(),
                size * 0.06,
                thin * 1.2,
            );
            pen.fill(buckle, size * 0.012, trim);
            pen.outline(
                buckle.centred(size * 0.04, thin * 0.8),
                size * 0.006,
                size * 0.006,
                "--gear-brass",
            );
        }
        // Smaller letters than these could not be read.
        if size < 150.0 {
            return;
        }
        let label = |line: Rect| line.centred(wide, wide * 0.62);
        for col in 0..self.config.board.cols {
            let above = Rect {
                y: body.y,
                h: wide * 0.9,
                ..grid.cell(col, 0)
            };
            pen.text(&column_name(col).to_string(), label(above), "--gear-white");
        }
        for row in 0..self.config.board.rows {
            let beside = Rect {
                x: body.x,
                w: wide,
                ..grid.cell(0, row)
            };
            pen.text(&(row + 1).to_string(), label(beside), "--gear-white");
        }
    }

    /// The cells of `board`, which may be only the top left corner of the backpack.
    pub(super) fn paint_inside(&self, pen: &dyn Pen, grid: Grid, board: Board) {
        let (config, side, pitch) = (&*self.config, &self.side, grid.pitch);
        let (lining, pocket) = if self.near {
            ("--pack-near-lining", "--pack-near-cell")
        } else {
            ("--pack-far-lining", "--pack-far-cell")
        };
        let chart = Chart::new(config, side);
        pen.fill(grid.area.inset(-pitch * 0.04), pitch * 0.16, lining);
        for cell in board.cells().iter() {
            if !matches!(chart.mark(cell), Mark::Miss | Mark::Empty | Mark::Sunk) {
                let colour = if side.hits.contains(cell) {
                    "--gear-sunk"
                } else {
                    pocket
                };
                pen.fill(
                    grid.cell(cell.col, cell.row).inset(pitch * 0.045),
                    pitch * 0.14,
                    colour,
                );
            }
        }
        let whole = self
            .pieces
            .iter()
            .filter(|placed| !side.is_sunk(&placed.piece));
        let sunk = side.sunk.iter().map(|placed| (placed, State::Sunk));
        for (placed, state) in whole.map(|placed| (placed, State::Whole)).chain(sunk) {
            if let Some(piece) = config.piece(&placed.piece) {
                paint_piece(
                    pen,
                    piece,
                    placed.rotation,
                    bounds(config, grid, placed),
                    state,
                );
            }
        }
        for cell in board.cells().iter() {
            self.paint_mark(pen, cell, chart.mark(cell), grid.cell(cell.col, cell.row));
        }
        self.paint_readings(pen, grid, &chart);
    }

    fn paint_mark(&self, pen: &dyn Pen, cell: Cell, mark: Mark, rect: Rect) {
        let corner = rect
            .centred(rect.w * 0.45, rect.h * 0.45)
            .moved(rect.w * 0.25, rect.h * 0.25);
        match mark {
            Mark::Hit => pen.draw(art::HIT, Pose::icon(rect)),
            Mark::Sunk => pen.draw(art::HIT, Pose::icon(corner)),
            Mark::Miss => pen.draw(art::MISS, Pose::icon(rect)),
            _ if self.guards.contains(cell) => pen.draw(art::GUARD, Pose::icon(rect)),
            Mark::Blocked => pen.draw(art::BLOCKED, Pose::icon(rect)),
            Mark::Empty => pen.draw(art::EMPTY, Pose::icon(rect)),
            Mark::Occupied => pen.draw(art::OCCUPIED, Pose::icon(rect)),
            Mark::Unknown | Mark::Fired => {}
        }
        if self.fresh.contains(cell) && mark != Mark::Sunk {
            pen.outline(rect, rect.w * 0.18, rect.w * 0.07, "--gear-white");
        }
    }

    /// Each area that still hides something, with how many piece cells are left in it.
    fn paint_readings(&self, pen: &dyn Pen, grid: Grid, chart: &Chart<'_>) {
        let readings = self.side.readings.iter().enumerate().rev();
        let open = readings.filter_map(|(index, reading)| {
            let colour = READING_COLOURS[index % READINGS_SHOWN];
            let left = chart.left_to_find(reading);
            let unknown = reading
                .cells
                .iter()
                .find(|cell| chart.mark(*cell) == Mark::Unknown)?;
            (left > 0 && !reading.outdated).then_some((reading, colour, left, unknown))
        });
        let mut badges: Vec<(Cell, String, Token)> = Vec::new();
        for (reading, colour, left, first) in open.take(READINGS_SHOWN) {
            highlight(pen, grid, reading.cells, 0.2, colour);
            let free = |cell: &Cell| {
                chart.mark(*cell) == Mark::Unknown && badges.iter().all(|(at, _, _)| at != cell)
            };
            let at = reading.cells.iter().find(free).unwrap_or(first);
            let more = if matches!(reading.finding, Finding::Distance { .. }) {
                "+"
            } else {
                ""
            };
            badges.push((at, format!("{left}{more}"), colour));
        }
        for (Cell { col, row }, figure, colour) in badges {
            let badge = Rect {
                w: grid.pitch * 0.66,
                h: grid.pitch * 0.6,
                ..grid.cell(col, row)
            };
            pen.fill(badge, grid.pitch * 0.14, colour);
            pen.text(&figure, badge.inset(grid.pitch * 0.06), "--art-contour");
        }
    }
}
