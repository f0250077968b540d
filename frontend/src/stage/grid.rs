//! A board of square cells: where each one is, what it is called, and the edge of a group of them.

use super::{Pen, Rect, Token};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Grid {
    pub(crate) area: Rect,
    /// The side of a cell.
    pub(crate) pitch: f64,
    cols: u8,
    rows: u8,
}

/// A column's letter.
pub(crate) fn column_name(col: u8) -> char {
    char::from(b'A' + col % 26)
}

/// Such as `C4`. Columns and rows count from 0 at the top left.
pub(crate) fn cell_name(col: u8, row: u8) -> String {
    format!("{}{}", column_name(col), u16::from(row) + 1)
}

impl Grid {
    /// As large as fits in the middle of `room`.
    pub(crate) fn fit(room: Rect, cols: u8, rows: u8) -> Self {
        let (across, down) = (f64::from(cols.max(1)), f64::from(rows.max(1)));
        let pitch = (room.w / across).min(room.h / down).max(0.0);
        let area = room.centred(pitch * across, pitch * down);
        Self {
            area,
            pitch,
            cols,
            rows,
        }
    }

    pub(crate) fn cell(self, col: u8, row: u8) -> Rect {
        self.span(col, row, 1, 1)
    }

    /// A block of cells, from its top left one.
    pub(crate) fn span(self, col: u8, row: u8, cols: u8, rows: u8) -> Rect {
        let [x, y, w, h] = [col, row, cols, rows].map(|cells| f64::from(cells) * self.pitch);
        Rect::new(self.area.x + x, self.area.y + y, w, h)
    }

    /// Draws a line along the edge of the cells that are `inside`, however they lie.
    pub(crate) fn trace(
        self,
        pen: &dyn Pen,
        inside: &dyn Fn(u8, u8) -> bool,
        width: f64,
        colour: Token,
    ) {
        let has = |col: Option<u8>, row: Option<u8>| {
            col.zip(row).is_some_and(|(col, row)| inside(col, row))
        };
        for (col, row) in (0..=self.rows).flat_map(|row| (0..=self.cols).map(move |col| (col, row)))
        {
            let here = inside(col, row);
            let left = (
                has(col.checked_sub(1), Some(row)),
                self.span(col, row, 0, 1),
            );
            let top = (
                has(Some(col), row.checked_sub(1)),
                self.span(col, row, 1, 0),
            );
            for (_, edge) in [left, top].into_iter().filter(|(there, _)| *there != here) {
                pen.fill(edge.inset(-width / 2.0), width / 2.0, colour);
            }
        }
    }
}
