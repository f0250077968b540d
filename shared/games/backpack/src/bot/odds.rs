//! How likely each cell is to hold a piece, as each level of bot reckons it.

use crate::{Cell, Cells, Chart, Config, Finding, MAX_SIDE};

/// The odds of a cell that surely holds a piece.
pub(super) const SURE: u64 = 1 << 16;

/// How much likelier a placement is for each hit that it explains.
const PER_WOUND: u64 = 30;

/// Zero for every cell that has been shot.
pub(super) struct Odds([u64; MAX_SIDE as usize * MAX_SIDE as usize]);

impl Odds {
    fn none() -> Self {
        Self([0; _])
    }

    pub(super) fn of(&self, cells: Cells) -> u64 {
        cells
            .indices()
            .map(|index| self.0[usize::from(index)])
            .sum()
    }

    fn change(&mut self, cells: Cells, change: impl Fn(u64) -> u64) {
        for index in cells.indices().map(usize::from) {
            self.0[index] = change(self.0[index]);
        }
    }

    /// Anywhere, but next to a hit first.
    pub(super) fn near_hits(config: &Config, chart: &Chart<'_>) -> Self {
        let (mut odds, open) = (Self::none(), chart.side.open(config));
        odds.change(open, |_| SURE / 8);
        odds.change(beyond(chart.wounds(), 1) & open, |_| SURE / 2);
        odds
    }

    /// Also hunts on every other cell, follows a line of hits and heeds what readings prove.
    pub(super) fn along_lines(config: &Config, chart: &Chart<'_>) -> Self {
        let (mut odds, open) = (Self::near_hits(config, chart), chart.side.open(config));
        odds.change(open.those(|it| (it.col + it.row) % 2 == 0), |odds| {
            odds + SURE / 16
        });
        odds.change(beyond(chart.wounds(), 2) & open, |_| SURE * 3 / 4);
        odds.change(chart.empty, |_| 0);
        odds.change(chart.occupied, |_| SURE);
        odds
    }

    /// Counts, for each piece afloat, the placements that still fit all that is known.
    pub(super) fn by_placements(config: &Config, chart: &Chart<'_>) -> Self {
        let side = chart.side;
        let (open, barred) = (side.open(config), side.misses | chart.sunk | chart.empty);
        let known = chart.wounds() | chart.occupied;
        let mut unsolved = side.readings.clone();
        unsolved.retain(|reading| !reading.outdated && chart.left_to_find(reading) > 0);
        let limits: Vec<_> = (unsolved.iter())
            .filter(|reading| matches!(reading.finding, Finding::Count { .. }))
            .map(|reading| (reading.cells & open, chart.left_to_find(reading)))
            .collect();
        let fits = |cells: Cells| {
            !cells.meets(barred)
                && cells.meets(open)
                && (limits.iter()).all(|(area, most)| (cells & *area).count() <= *most)
        };
        let mut odds = Self::none();
        for piece in side.afloat() {
            let (mut weights, mut total) = (Self::none(), 0);
            for spot in config.spots(piece).iter().filter(|spot| fits(spot.cells)) {
                // The cap keeps the sums within 64 bits for the largest shapes.
                let weight = PER_WOUND.pow((spot.cells & known).count().min(7).into());
                weights.change(spot.cells & open, |sum| sum + weight);
                total += weight;
            }
            for (odds, weight) in odds.0.iter_mut().zip(weights.0) {
                *odds += weight * SURE / total.max(1);
            }
        }
        // Each piece was reckoned alone, so several may have claimed one hit. No cell is then sure.
        odds.change(open, |odds| odds * SURE / (SURE + odds));
        for reading in &unsolved {
            let (has, needs) = (
                odds.of(reading.cells),
                SURE * u64::from(chart.left_to_find(reading)),
            );
            if has < needs || matches!(reading.finding, Finding::Count { .. }) {
                odds.change(reading.cells, |odds| {
                    (odds * needs / has.max(1)).min(SURE - 1)
                });
            }
        }
        odds.change(chart.occupied, |_| SURE);
        odds
    }
}

/// The cells at either end of a straight run of this many hits.
fn beyond(hits: Cells, run: i8) -> Cells {
    let ends = |hit: Cell| {
        [(1, 0), (-1, 0), (0, 1), (0, -1)]
            .into_iter()
            .filter_map(move |(cols, rows)| {
                let behind = |steps: i8| hit.offset(-cols * steps, -rows * steps);
                let is_run =
                    (1..run).all(|steps| behind(steps).is_some_and(|it| hits.contains(it)));
                hit.offset(cols, rows).filter(|_| is_run)
            })
    };
    hits.iter().flat_map(ends).collect()
}
