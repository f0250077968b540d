//! Cards that overlap as they do in a hand, each showing the index in its corner.

use super::Rect;

/// A card's height, in card widths.
const ASPECT: f64 = 1.4;
/// The most of a card's width that shows, and how much of its height shows above the next row.
const LOOSEST: f64 = 0.52;
const ROW_PITCH: f64 = 0.66;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Fan {
    /// Cards shrink from this width until all of them fit.
    pub(crate) widest: f64,
    pub(crate) most_rows: usize,
}

impl Fan {
    /// The least of a card's width that shows.
    pub(super) const INDEX: f64 = 0.42;

    /// A place for each card, back to front, in the middle of `area`.
    pub(crate) fn fit(self, area: Rect, count: usize) -> Vec<Rect> {
        let depth = |rows: usize| ASPECT * (1.0 + ROW_PITCH * (rows - 1) as f64);
        let gaps = |cards: usize| cards.saturating_sub(1) as f64;
        let width = |rows: usize| {
            let length = 1.0 + Self::INDEX * gaps(count.div_ceil(rows));
            self.widest.min(area.w / length).min(area.h / depth(rows))
        };
        // Another row must earn its place with larger cards.
        let rows = (2..=self.most_rows).fold(1, |best, rows| {
            if width(rows) > width(best) * 1.02 {
                rows
            } else {
                best
            }
        });
        let (w, longest) = (width(rows), count.div_ceil(rows));
        let step = ((area.w - w) / gaps(longest).max(1.0)).min(w * LOOSEST);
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

    /// The part of each card that the next card and the next row leave uncovered.
    pub(crate) fn exposed(cards: &[Rect]) -> Vec<Rect> {
        let part = |(index, card): (usize, &Rect)| {
            let beside = cards.get(index + 1).filter(|next| next.y == card.y);
            let below = cards.iter().find(|other| other.y > card.y);
            Rect {
                w: beside.map_or(card.w, |next| next.x - card.x),
                h: below.map_or(card.h, |next| next.y - card.y),
                ..*card
            }
        };
        cards.iter().enumerate().map(part).collect()
    }
}
