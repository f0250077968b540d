//! Cells and sets of them, for the games that are played on squares.

use std::ops::{BitAnd, BitOr, Sub};

use serde::{Deserialize, Serialize};

/// The longest side of a board, so that a set of cells fits in 128 bits.
pub const MAX_SIDE: u8 = 11;

/// Counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Cell {
    pub col: u8,
    pub row: u8,
}

impl Cell {
    #[inline]
    pub const fn new(col: u8, row: u8) -> Self {
        Self { col, row }
    }

    /// The number of steps along rows and columns.
    #[inline]
    pub fn distance(self, other: Self) -> u8 {
        (self.col.abs_diff(other.col)).saturating_add(self.row.abs_diff(other.row))
    }

    /// `None` left of the first column or above the first row.
    #[inline]
    pub fn offset(self, cols: i8, rows: i8) -> Option<Self> {
        Some(Self::new(
            self.col.checked_add_signed(cols)?,
            self.row.checked_add_signed(rows)?,
        ))
    }

    /// Its place in reading order, or `None` if no board has such a cell.
    #[inline]
    pub fn index(self) -> Option<u8> {
        (self.col < MAX_SIDE && self.row < MAX_SIDE).then(|| self.row * MAX_SIDE + self.col)
    }
}

/// A set of cells. In JSON it is a list in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(from = "Vec<Cell>", into = "Vec<Cell>")]
pub struct Cells(u128);

impl Cells {
    pub const NONE: Self = Self(0);

    /// A whole board of this size.
    #[inline]
    pub const fn block(cols: u8, rows: u8) -> Self {
        let (mut bits, mut row) = (0, 0);
        let cols = if cols < MAX_SIDE { cols } else { MAX_SIDE };
        while row < rows && row < MAX_SIDE {
            bits |= ((1u128 << cols) - 1) << (row * MAX_SIDE);
            row += 1;
        }
        Self(bits)
    }

    #[inline]
    pub fn count(self) -> u8 {
        self.0.count_ones() as u8
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        self.meets(cell.into())
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// In reading order.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Cell> {
        (self.indices()).map(|index| Cell::new(index % MAX_SIDE, index / MAX_SIDE))
    }

    /// Each cell's [`Cell::index`].
    #[inline]
    pub fn indices(self) -> impl Iterator<Item = u8> {
        let mut bits = self.0;
        std::iter::from_fn(move || {
            let index = (bits != 0).then(|| bits.trailing_zeros() as u8)?;
            bits &= bits - 1;
            Some(index)
        })
    }

    /// These cells, and those that share a side with one.
    #[inline]
    pub fn spread(self) -> Self {
        const ALL: u128 = Cells::block(MAX_SIDE, MAX_SIDE).0;
        const BUT_LAST_COLUMN: u128 = Cells::block(MAX_SIDE - 1, MAX_SIDE).0;
        let across = ((self.0 & BUT_LAST_COLUMN) << 1) | ((self.0 >> 1) & BUT_LAST_COLUMN);
        Self((self.0 | across | (self.0 << MAX_SIDE) | (self.0 >> MAX_SIDE)) & ALL)
    }

    #[inline]
    pub fn those(self, keep: impl Fn(Cell) -> bool) -> Self {
        self.iter().filter(|cell| keep(*cell)).collect()
    }
}

impl From<Cell> for Cells {
    #[inline]
    fn from(cell: Cell) -> Self {
        Self(cell.index().map_or(0, |index| 1 << index))
    }
}

impl<T: Into<Cells>> FromIterator<T> for Cells {
    #[inline]
    fn from_iter<I: IntoIterator<Item = T>>(parts: I) -> Self {
        (parts.into_iter()).fold(Self::NONE, |all, part| all | part.into())
    }
}

impl From<Vec<Cell>> for Cells {
    #[inline]
    fn from(cells: Vec<Cell>) -> Self {
        cells.into_iter().collect()
    }
}

impl From<Cells> for Vec<Cell> {
    #[inline]
    fn from(cells: Cells) -> Self {
        cells.iter().collect()
    }
}

impl BitOr for Cells {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Cells {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Cells {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
