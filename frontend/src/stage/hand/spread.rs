//! How pieces lie in a hand: overlapping in a fan, or side by side. Both wrap onto more rows.

use crate::stage::{Rect, Rows};

pub(crate) trait Spread {
    /// A place inside `area` for each piece of groups with these lengths, back to front.
    fn places(&self, area: Rect, groups: &[usize]) -> Vec<Rect>;
}

/// The part of each place that the next one and the next row leave uncovered.
pub(crate) fn exposed(places: &[Rect]) -> Vec<Rect> {
    let part = |(index, place): (usize, &Rect)| {
        let beside = places.get(index + 1).filter(|next| next.y == place.y);
        let below = places.iter().find(|other| other.y > place.y);
        Rect {
            w: beside.map_or(place.w, |next| place.w.min(next.x - place.x)),
            h: below.map_or(place.h, |next| place.h.min(next.y - place.y)),
            ..*place
        }
    };
    places.iter().enumerate().map(part).collect()
}

/// A fanned card's height, in card widths.
const ASPECT: f64 = 1.4;
/// The most of a card's width that shows, and how much of its height shows above the next row.
const LOOSEST: f64 = 0.52;
const ROW_PITCH: f64 = 0.66;
/// In units.
const FINGER: f64 = 29.0;

/// Cards that overlap, each showing the index in its corner. Groups are not set apart.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fan {
    /// Cards shrink from this width until all of them fit.
    pub(crate) widest: f64,
    /// Cards this wide get no further row, since a run reads best unbroken.
    pub(crate) enough: f64,
    pub(crate) most_rows: usize,
}

impl Fan {
    /// The least of a card's width that shows.
    pub(in crate::stage) const INDEX: f64 = 0.42;
}

impl Spread for Fan {
    fn places(&self, area: Rect, groups: &[usize]) -> Vec<Rect> {
        let count: usize = groups.iter().sum();
        let depth = |rows: usize| ASPECT * (1.0 + ROW_PITCH * (rows - 1) as f64);
        let gaps = |cards: usize| cards.saturating_sub(1) as f64;
        let width = |rows: usize| {
            let length = 1.0 + Self::INDEX * gaps(count.div_ceil(rows));
            self.widest.min(area.w / length).min(area.h / depth(rows))
        };
        // Another row must earn its place with larger cards.
        let rows = (2..=self.most_rows).fold(1, |best, rows| {
            if width(best) < self.enough && width(rows) > width(best) * 1.02 {
                rows
            } else {
                best
            }
        });
        let (w, longest) = (width(rows), count.div_ceil(rows));
        // Past its index a card shows slivers of its pips, but a small one must be wide enough to hit.
        let loosest = FINGER.min(w * LOOSEST).max(w * Self::INDEX);
        let step = ((area.w - w) / gaps(longest).max(1.0)).min(loosest);
        let block = area.centred(w + step * gaps(longest), w * depth(rows));
        let place = |index: usize| {
            let (row, column) = (index / longest, index % longest);
            let missing = longest - longest.min(count - row * longest);
            let x = block.x + step * (column as f64 + missing as f64 / 2.0);
            Rect::new(
                x,
                block.y + w * ASPECT * ROW_PITCH * row as f64,
                w,
                w * ASPECT,
            )
        };
        (0..count).map(place).collect()
    }
}

/// Tiles or slips side by side, with a gap after each group, in as few rows as leave them easy to hit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Abreast {
    pub(crate) widest: f64,
    /// Pieces this wide get no further row.
    pub(crate) enough: f64,
    /// The least and the greatest height of a piece, in its widths.
    pub(crate) aspect: (f64, f64),
    pub(crate) row_gap: f64,
    /// Long cards keep this height where they can, by running on under the next row. 0 for tiles.
    pub(crate) length: f64,
}

impl Spread for Abreast {
    fn places(&self, area: Rect, groups: &[usize]) -> Vec<Rect> {
        let in_rows = |most| {
            let rows = Rows {
                widest: self.widest,
                aspect: self.aspect,
                most,
                gap: self.row_gap,
                held: true,
            };
            rows.fit(area, groups)
        };
        let width = |places: &[Rect]| places.first().map_or(0.0, |place| place.w);
        let places = (2..=4).fold(in_rows(1), |best, most| {
            let deeper = in_rows(most);
            let better = width(&best) < self.enough && width(&deeper) > width(&best) * 1.1;
            if better { deeper } else { best }
        });
        self.lengthened(area, places)
    }
}

impl Abreast {
    /// How much of a long card shows above the next row, in its widths.
    const HEAD: f64 = 1.32;

    fn lengthened(self, area: Rect, places: Vec<Rect>) -> Vec<Rect> {
        let Some((&first, last)) = places.first().zip(places.last()) else {
            return places;
        };
        let row = |place: &Rect| ((place.y - first.y) / (first.h + self.row_gap)).round();
        let (behind, pitch) = (row(last), first.w * Self::HEAD);
        let h = (area.h - behind * pitch).min(first.w * self.length);
        if h <= first.h {
            return places;
        }
        let long = |place: &Rect| {
            let y = area.bottom() - h - (behind - row(place)) * pitch;
            // Its far end would show upside down beside a shorter row.
            let h = if place.y < last.y {
                h.min(place.w * 2.7)
            } else {
                h
            };
            Rect { y, h, ..*place }
        };
        places.iter().map(long).collect()
    }
}
