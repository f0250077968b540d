//! The board that the pieces lie on.

use serde::Deserialize;

use super::{Cell, Cells};

/// The size of a backpack.
///
/// 中文：背包的大小。
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Board {
    /// From 5 to 11.
    ///
    /// 中文：5 到 11。
    pub cols: u8,
    /// From 5 to 11.
    ///
    /// 中文：5 到 11。
    pub rows: u8,
}

impl Board {
    pub fn contains(self, cell: Cell) -> bool {
        cell.col < self.cols && cell.row < self.rows
    }

    pub fn cells(self) -> Cells {
        Cells::block(self.cols, self.rows)
    }

    /// The cell opposite through the centre, or `None` for one that is off the board.
    pub fn mirror(self, cell: Cell) -> Option<Cell> {
        (self.contains(cell)).then(|| Cell::new(self.cols - 1 - cell.col, self.rows - 1 - cell.row))
    }
}
