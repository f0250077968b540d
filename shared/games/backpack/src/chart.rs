//! What everyone can tell of each cell of a backpack.

use super::{Cell, Cells, Config, Finding, Reading, Side, covered};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Unknown,
    /// Fired at, with the result still to come.
    Fired,
    Miss,
    /// Part of a piece that is not sunk.
    Hit,
    Sunk,
    /// The last shot here was blocked, which says nothing of what lies here.
    Blocked,
    /// Not shot, and shown by a reading to be empty.
    Empty,
    /// Not shot, and shown by a reading to hold a piece.
    Occupied,
}

/// One backpack as its opponent and the spectators know it.
#[derive(Clone, Copy, Debug)]
pub struct Chart<'a> {
    pub(super) side: &'a Side,
    pub(super) sunk: Cells,
    pub(super) empty: Cells,
    pub(super) occupied: Cells,
}

impl<'a> Chart<'a> {
    pub fn new(config: &Config, side: &'a Side) -> Self {
        let open = side.open(config);
        let mut chart = Self {
            side,
            sunk: covered(config, &side.sunk),
            empty: Cells::NONE,
            occupied: Cells::NONE,
        };
        for reading in side.readings.iter().filter(|reading| !reading.outdated) {
            let nothing_in = match reading.finding {
                Finding::Count { .. } if chart.left_to_find(reading) == 0 => reading.cells & open,
                Finding::Count { .. } => Cells::NONE,
                Finding::Distance { from, distance } => {
                    open.those(|it| it.distance(from) < distance)
                }
            };
            chart.empty = chart.empty | nothing_in;
        }
        for reading in side.readings.iter().filter(|reading| !reading.outdated) {
            let possible = (reading.cells & open) - chart.empty;
            if possible.count() == chart.left_to_find(reading) {
                chart.occupied = chart.occupied | possible;
            }
        }
        chart
    }

    pub fn mark(&self, cell: Cell) -> Mark {
        let marks = [
            (self.side.incoming, Mark::Fired),
            (self.sunk, Mark::Sunk),
            (self.side.hits, Mark::Hit),
            (self.side.misses, Mark::Miss),
            (self.occupied, Mark::Occupied),
            (self.empty, Mark::Empty),
            (self.side.blocked, Mark::Blocked),
        ];
        let found = marks.into_iter().find(|(cells, _)| cells.contains(cell));
        found.map_or(Mark::Unknown, |(_, mark)| mark)
    }

    /// How many of the piece cells that a reading told of have not been hit since.
    pub fn left_to_find(&self, reading: &Reading) -> u8 {
        let told = match reading.finding {
            Finding::Count { count } => count,
            Finding::Distance { .. } => 1,
        };
        told.saturating_sub((reading.cells & self.side.hits).count())
    }

    /// The hits on pieces that are not sunk.
    pub(super) fn wounds(&self) -> Cells {
        self.side.hits - self.sunk
    }
}
