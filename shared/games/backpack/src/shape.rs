//! The shape of a piece or of a skill's area, and how it turns.

use paizhuo_engine::typed::narrow;
use serde::Deserialize;

use super::{Board, Cell, Cells};

/// A shape fits the smallest board whichever way it is turned.
pub(super) const MAX_SPAN: u8 = 5;

/// Up to five lines of up to five marks: `#` for a cell and `.` for a gap.
///
/// 中文：最多五行，每行最多五个符号：`#` 是一格，`.` 是空。
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(try_from = "Vec<String>")]
pub struct Shape {
    /// They touch every side of their box, whose corner is at 0, 0.
    cells: Cells,
    cols: u8,
    rows: u8,
}

impl Shape {
    /// With the top left corner of its box at 0, 0.
    pub fn cells(self) -> Cells {
        self.cells
    }

    pub fn cols(self) -> u8 {
        self.cols
    }

    pub fn rows(self) -> u8 {
        self.rows
    }

    /// After this many quarter turns clockwise.
    pub fn turned(self, rotation: u8) -> Self {
        (0..rotation % 4).fold(self, |shape, _| Self {
            cells: (shape.cells.iter())
                .map(|cell| Cell::new(shape.rows - 1 - cell.row, cell.col))
                .collect(),
            cols: shape.rows,
            rows: shape.cols,
        })
    }

    /// How many rotations look different: 1, 2 or 4.
    pub fn rotations(self) -> u8 {
        ((1..4).find(|rotation| self.turned(*rotation) == self)).unwrap_or(4)
    }

    /// The cells covered with its box's corner there, or `None` if it would stick out.
    pub fn at(self, board: Board, corner: Cell) -> Option<Cells> {
        let cells = self.clipped(board, corner, 0, 0);
        (cells.count() == self.cells.count()).then_some(cells)
    }

    /// The cells of the board covered with its middle there. Of two middle lines, the first counts.
    pub fn around(self, board: Board, middle: Cell) -> Cells {
        self.clipped(board, middle, (self.cols - 1) / 2, (self.rows - 1) / 2)
    }

    fn clipped(self, board: Board, at: Cell, left: u8, up: u8) -> Cells {
        (self.cells.iter())
            .filter_map(|cell| at.offset(cell.col as i8 - left as i8, cell.row as i8 - up as i8))
            .filter(|cell| board.contains(*cell))
            .collect()
    }

    pub(super) fn is_connected(self) -> bool {
        let first: Cells = self.cells.iter().take(1).collect();
        let grow = |reached: Cells, _| {
            (self.cells).those(|cell| reached.iter().any(|near| near.distance(cell) <= 1))
        };
        (0..self.cells.count()).fold(first, grow) == self.cells
    }
}

impl TryFrom<Vec<String>> for Shape {
    type Error = String;

    fn try_from(lines: Vec<String>) -> Result<Self, String> {
        let too_large = || format!("must fit in {MAX_SPAN} by {MAX_SPAN} cells");
        let within = |place| u8::try_from(place).ok().filter(|place| *place < MAX_SPAN);
        let mut drawn = Vec::new();
        for (row, line) in lines.iter().enumerate() {
            for (col, mark) in narrow(line.trim_end()).chars().enumerate() {
                match mark {
                    '#' => {
                        let (col, row) = within(col).zip(within(row)).ok_or_else(too_large)?;
                        drawn.push(Cell::new(col, row));
                    }
                    '.' | '。' | ' ' => {}
                    _ => return Err(format!("is drawn with # and . alone, not {mark:?}")),
                }
            }
        }
        let extent =
            |of: fn(&Cell) -> u8| drawn.iter().map(of).min().zip(drawn.iter().map(of).max());
        let ((left, right), (top, bottom)) = (extent(|cell| cell.col))
            .zip(extent(|cell| cell.row))
            .ok_or("needs at least one #")?;
        Ok(Self {
            cells: (drawn.iter())
                .map(|cell| Cell::new(cell.col - left, cell.row - top))
                .collect(),
            cols: right - left + 1,
            rows: bottom - top + 1,
        })
    }
}
