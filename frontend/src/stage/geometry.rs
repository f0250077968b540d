//! The design space, its rectangles, and rows of cards fitted into them. Nothing here needs a browser.

/// The room that a game lays itself out in.
///
/// A unit is about one CSS pixel on a phone and grows with the screen. The space has the element's
/// shape, and is never smaller than [`Self::PORTRAIT`] or [`Self::LANDSCAPE`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Space {
    pub(crate) width: f64,
    pub(crate) height: f64,
    /// CSS pixels to a unit.
    pub(crate) scale: f64,
}

impl Space {
    const PORTRAIT: (f64, f64) = (360.0, 600.0);
    const LANDSCAPE: (f64, f64) = (620.0, 330.0);

    /// For an element of this size in CSS pixels.
    pub(crate) fn of(width: f64, height: f64) -> Self {
        let (width, height) = (width.max(1.0), height.max(1.0));
        let least = if width > height {
            Self::LANDSCAPE
        } else {
            Self::PORTRAIT
        };
        let fit = (width / least.0).min(height / least.1);
        // A large screen gets more room as well as larger things.
        let scale = fit.min(fit.sqrt());
        Self {
            width: width / scale,
            height: height / scale,
            scale,
        }
    }

    pub(crate) fn is_landscape(self) -> bool {
        self.width > self.height
    }

    pub(crate) fn bounds(self) -> Rect {
        Rect::new(0.0, 0.0, self.width, self.height)
    }

    /// The side of the smallest comfortable touch target: 44 CSS pixels or more.
    pub(crate) fn touch(self) -> f64 {
        44.0 / self.scale.min(1.0)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Rect {
    pub(crate) x: f64,
    pub(crate) y: f64,
    pub(crate) w: f64,
    pub(crate) h: f64,
}

impl Rect {
    pub(crate) const fn new(x: f64, y: f64, w: f64, h: f64) -> Self {
        Self { x, y, w, h }
    }

    pub(crate) fn right(self) -> f64 {
        self.x + self.w
    }

    pub(crate) fn bottom(self) -> f64 {
        self.y + self.h
    }

    pub(crate) fn centre(self) -> (f64, f64) {
        (self.x + self.w / 2.0, self.y + self.h / 2.0)
    }

    pub(crate) fn distance(self, other: Self) -> f64 {
        let (from, to) = (self.centre(), other.centre());
        (from.0 - to.0).hypot(from.1 - to.1)
    }

    pub(crate) fn contains(self, x: f64, y: f64) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    #[cfg(test)]
    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.x < other.right()
            && other.x < self.right()
            && self.y < other.bottom()
            && other.y < self.bottom()
    }

    /// The smallest rectangle around both.
    pub(crate) fn joined(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let (right, bottom) = (
            self.right().max(other.right()),
            self.bottom().max(other.bottom()),
        );
        Self::new(x, y, right - x, bottom - y)
    }

    /// Smaller by `by` on every side, or larger if that is negative.
    pub(crate) fn inset(self, by: f64) -> Self {
        self.centred(self.w - 2.0 * by, self.h - 2.0 * by)
    }

    /// A rectangle of another size around the same centre.
    pub(crate) fn centred(self, w: f64, h: f64) -> Self {
        let (x, y) = self.centre();
        let (w, h) = (w.max(0.0), h.max(0.0));
        Self::new(x - w / 2.0, y - h / 2.0, w, h)
    }

    pub(crate) fn moved(self, dx: f64, dy: f64) -> Self {
        Self::new(self.x + dx, self.y + dy, self.w, self.h)
    }

    /// The rectangle `part` of the way to `other`.
    pub(crate) fn towards(self, other: Self, part: f64) -> Self {
        let mix = |from: f64, to: f64| from + (to - from) * part;
        Self::new(
            mix(self.x, other.x),
            mix(self.y, other.y),
            mix(self.w, other.w),
            mix(self.h, other.h),
        )
    }

    /// Takes a strip off the top, and leaves `gap` between it and what remains.
    pub(crate) fn cut_top(&mut self, h: f64, gap: f64) -> Self {
        let strip = Self { h, ..*self };
        self.y += h + gap;
        self.h -= h + gap;
        strip
    }

    pub(crate) fn cut_bottom(&mut self, h: f64, gap: f64) -> Self {
        let strip = Self::new(self.x, self.bottom() - h, self.w, h);
        self.h -= h + gap;
        strip
    }

    pub(crate) fn cut_left(&mut self, w: f64, gap: f64) -> Self {
        let strip = Self { w, ..*self };
        self.x += w + gap;
        self.w -= w + gap;
        strip
    }

    pub(crate) fn cut_right(&mut self, w: f64, gap: f64) -> Self {
        let strip = Self::new(self.right() - w, self.y, w, self.h);
        self.w -= w + gap;
        strip
    }
}

/// The gap between groups, in card widths, and the narrower one that may save a row.
const GROUP_GAPS: [f64; 2] = [0.2, 0.13];
/// A longer group is a run of loose cards, and may go on in the next row.
const LONGEST_UNBROKEN: usize = 4;

/// Each card's row, and its left edge in card widths, in rows that are `room` card widths long.
fn wrap(groups: &[usize], room: f64, gap: f64) -> Vec<(usize, f64)> {
    let mut places = Vec::new();
    let (mut row, mut x) = (0, 0.0);
    for &length in groups {
        for index in 0..length {
            let whole = index == 0 && length <= LONGEST_UNBROKEN;
            let needed = if whole { length as f64 } else { 1.0 };
            if x > 0.0 && x + needed > room {
                (row, x) = (row + 1, 0.0);
            }
            places.push((row, x));
            x += if index + 1 == length { 1.0 + gap } else { 1.0 };
        }
    }
    places
}

/// How cards are set out in rows. Sizes are the largest allowed: cards shrink until all of them fit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rows {
    pub(crate) widest: f64,
    /// The least and the greatest height of a card, in card widths.
    pub(crate) aspect: (f64, f64),
    pub(crate) most: usize,
    pub(crate) gap: f64,
    /// Rows are centred and rest on the bottom, as a hand does. Otherwise they start at the top left.
    pub(crate) held: bool,
}

impl Rows {
    /// A place inside `area` for each card of groups with these lengths.
    pub(crate) fn fit(self, area: Rect, groups: &[usize]) -> Vec<Rect> {
        let mut w = self.widest.min(area.w);
        loop {
            let depth = |places: &[(usize, f64)]| places.last().map_or(1, |(row, _)| row + 1);
            let [loose, tight] = GROUP_GAPS.map(|gap| wrap(groups, area.w / w, gap));
            let places = if depth(&tight) < depth(&loose) {
                tight
            } else {
                loose
            };
            let rows = depth(&places);
            let pitch = (area.h + self.gap) / rows as f64;
            let h = (pitch - self.gap).min(w * self.aspect.1);
            if (rows <= self.most && h >= w * self.aspect.0) || w < 2.0 {
                let spare = area.h + self.gap - rows as f64 * (h + self.gap);
                let place = |&(row, x): &(usize, f64)| {
                    let card =
                        Rect::new(area.x + x * w, area.y + row as f64 * (h + self.gap), w, h);
                    if !self.held {
                        return card;
                    }
                    let last = places.iter().rfind(|place| place.0 == row);
                    let length = last.map_or(0.0, |(_, x)| (x + 1.0) * w);
                    card.moved((area.w - length) / 2.0, spare)
                };
                return places.iter().map(place).collect();
            }
            w -= 0.5;
        }
    }
}
