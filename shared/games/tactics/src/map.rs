//! Maps: how one is written, and what its walls hide.

use paizhuo_engine::typed::plain;
use paizhuo_engine::{Localised, Seat};
use serde::Deserialize;

use super::{Cell, Cells, Id, SQUAD};

pub const SIDE: u8 = 7;
pub const BOARD: Cells = Cells::block(SIDE, SIDE);

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Map {
    pub id: Id,
    /// What players read.
    ///
    /// 中文：玩家看到的名字。
    pub name: Localised,
    /// Seven rows of seven: `.` floor, `#` wall, `o` pit, `s` start, and `*` for the shrine in the
    /// middle. It must look the same upside down, with three starts on each side.
    ///
    /// 中文：七行七列：`.` 平地，`#` 墙，`o` 深坑，`s` 起点，正中的 `*` 是神坛。地图要中心对称，每边三个起点。
    #[serde(rename = "rows")]
    #[cfg_attr(feature = "schema", schemars(with = "Vec<String>"))]
    pub terrain: Terrain,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Vec<String>")]
pub struct Terrain {
    pub walls: Cells,
    pub pits: Cells,
    starts: Cells,
    /// What can be seen from each cell, by [`Cell::index`].
    sight: Vec<Cells>,
}

impl Terrain {
    pub const SHRINE: Cell = Cell::new(SIDE / 2, SIDE / 2);

    /// For a view that names a map which its rule lacks.
    pub(super) const BARE: Self = Self {
        walls: Cells::NONE,
        pits: Cells::NONE,
        starts: Cells::NONE,
        sight: Vec::new(),
    };

    /// Where a unit can stand.
    pub fn floor(&self) -> Cells {
        BOARD - self.walls - self.pits
    }

    /// From the seat's own left to its right. The first seat has the bottom of the map.
    pub fn starts(&self, seat: Seat) -> Vec<Cell> {
        let mut cells = Vec::from(self.starts.those(|cell| cell.row > SIDE / 2));
        cells.sort_by_key(|cell| cell.col);
        cells
            .into_iter()
            .map(|it| Self::seen_by(seat, it))
            .collect()
    }

    /// Where a cell is for a seat that has its own side at the bottom, and the other way round.
    pub fn seen_by(seat: Seat, cell: Cell) -> Cell {
        let flip = |place: u8| (SIDE - 1).saturating_sub(place);
        match seat {
            Seat(0) => cell,
            _ => Cell::new(flip(cell.col), flip(cell.row)),
        }
    }

    pub fn sees(&self, from: Cell, to: Cell) -> bool {
        let seen = from.index().and_then(|at| self.sight.get(usize::from(at)));
        seen.is_some_and(|seen| seen.contains(to))
    }

    fn check(&self) -> Result<(), String> {
        let turned = |cells: Cells| cells.iter().map(|it| Self::seen_by(Seat(1), it)).collect();
        for cells in [self.walls, self.pits, self.starts] {
            if let Some(odd) = (cells - turned(cells)).iter().next() {
                let (row, col) = (odd.row + 1, odd.col + 1);
                return Err(format!(
                    "it must look the same upside down, and row {row}, column {col} has no twin"
                ));
            }
        }
        if self.starts(Seat(0)).len() != SQUAD || usize::from(self.starts.count()) != 2 * SQUAD {
            return Err(format!(
                "it needs {SQUAD} starts below the middle row and {SQUAD} above"
            ));
        }
        let joined = (0..BOARD.count()).fold(Cells::from(Self::SHRINE), |joined, _| {
            joined.spread() & self.floor()
        });
        if !(self.starts - joined).is_empty() {
            return Err("the shrine cannot be reached from every start".to_owned());
        }
        Ok(())
    }
}

impl TryFrom<Vec<String>> for Terrain {
    type Error = String;

    fn try_from(rows: Vec<String>) -> Result<Self, String> {
        if rows.len() != usize::from(SIDE) {
            return Err(format!("it needs {SIDE} rows, and has {}", rows.len()));
        }
        let (mut terrain, mut shrines) = (Self::BARE, Cells::NONE);
        for (row, text) in (0..).zip(&rows) {
            let text = plain(text);
            let marks = text.chars().filter(|mark| !mark.is_whitespace());
            let (number, length) = (row + 1, marks.clone().count());
            if length != usize::from(SIDE) {
                return Err(format!("row {number} needs {SIDE} cells, and has {length}"));
            }
            for (col, mark) in (0..SIDE).zip(marks) {
                let cells = match mark.to_ascii_lowercase() {
                    '.' | '。' => continue,
                    '#' => &mut terrain.walls,
                    'o' => &mut terrain.pits,
                    's' => &mut terrain.starts,
                    '*' => &mut shrines,
                    _ => {
                        return Err(format!(
                            "row {number}: a cell is one of . # o s *, not '{mark}'"
                        ));
                    }
                };
                *cells = *cells | Cell::new(col, row).into();
            }
        }
        if shrines != Self::SHRINE.into() {
            return Err("it needs one shrine, in the middle".to_owned());
        }
        terrain.check()?;
        for (index, from) in BOARD.indices().zip(BOARD.iter()) {
            terrain.sight.resize(index.into(), Cells::NONE);
            let seen = BOARD.those(|to| is_clear(terrain.walls, from, to));
            terrain.sight.push(seen);
        }
        Ok(terrain)
    }
}

/// Whether the line between two cells' middles passes through no wall. It may graze the corners of
/// walls on one side, but not slip between walls on both.
fn is_clear(walls: Cells, from: Cell, to: Cell) -> bool {
    let offset = |cell: Cell| {
        let along = |there: u8, here: u8| i16::from(there) - i16::from(here);
        (along(cell.col, from.col), along(cell.row, from.row))
    };
    let (x, y) = offset(to);
    // Twice the cross product of the line and a cell's middle is this when it touches a corner.
    let corner = x.abs() + y.abs();
    let mut grazed = [false; 2];
    for wall in walls.iter() {
        if from.distance(wall) + wall.distance(to) > from.distance(to) {
            continue;
        }
        let (wall_x, wall_y) = offset(wall);
        let aside = 2 * (x * wall_y - y * wall_x);
        if aside.abs() < corner {
            return false;
        }
        grazed[usize::from(aside > 0)] |= aside.abs() == corner;
    }
    grazed != [true; 2]
}
