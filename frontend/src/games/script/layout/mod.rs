//! Where everything lies, for any number of seats and zones. It is plain geometry, with no pieces in it.

mod boards;
mod piles;
#[cfg(test)]
mod tests;

use crate::stage::{Places, Rect, Space};

const GAP: f64 = 5.0;
const PADDING: f64 = 4.0;
/// How far a selected card rises.
pub(super) const LIFT: f64 = 13.0;
/// The size of the status's type, and the most lines that it gets.
const TYPE: f64 = 15.0;
const MOST_LINES: f64 = 5.0;

/// What the viewer holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Held {
    Nothing,
    /// Dice, or other things that need little height.
    Trinkets,
    Cards,
}

/// What a layout must find room for.
#[derive(Clone, Copy)]
pub(super) struct Wants<'a> {
    pub(super) space: Space,
    pub(super) large_print: bool,
    pub(super) seats: u8,
    /// The most zones that any seat has.
    pub(super) zones: usize,
    pub(super) hand: Held,
    /// The height of the main board, in its widths.
    pub(super) board: Option<f64>,
    /// Whether anything else lies in the middle.
    pub(super) piles: bool,
    /// The length of the status, in ems.
    pub(super) status: f64,
    /// How many rows the dials take at a width.
    pub(super) dials: &'a dyn Fn(f64) -> usize,
    pub(super) hint: bool,
    pub(super) wait: bool,
}

impl Wants<'_> {
    fn print(&self) -> f64 {
        if self.large_print { 1.15 } else { 1.0 }
    }

    /// The size of the status's type, which large print keeps from shrinking with the screen.
    fn type_size(&self) -> f64 {
        let least = if self.large_print { 0.98 } else { 0.0 };
        TYPE * self.print().max(least / self.space.scale)
    }

    fn touch(&self) -> f64 {
        self.space.touch().max(46.0 * self.print())
    }

    /// The height of the status at this width. It has room for two lines, so that it seldom changes.
    fn prompt(&self, width: f64) -> f64 {
        let lines = (self.status * self.type_size() * 1.08 / width).ceil();
        (lines.clamp(2.0, MOST_LINES) * self.type_size() * 1.15 + 2.0).max(36.0)
    }

    /// The height of the dials at this width, up to `most`.
    fn tray(&self, width: f64, most: f64) -> f64 {
        ((self.dials)(width) as f64 * (self.space.touch() + 2.0)).min(most)
    }

    /// How many ems of status fit in its place.
    pub(super) fn room_for_status(&self, prompt: Rect) -> f64 {
        let lines = (prompt.h / (self.type_size() * 1.15)).floor();
        lines * prompt.w / (self.type_size() * 1.05)
    }

    /// Takes the hint from the right of a row.
    fn cut_hint(&self, row: &mut Rect) -> Rect {
        match self.hint {
            true => row.cut_right(self.touch(), 3.0),
            false => Rect::default(),
        }
    }

    fn cut_wait(&self, row: &mut Rect) -> Option<Rect> {
        self.wait.then(|| row.cut_left(66.0 * self.print(), 3.0))
    }
}

/// One seat's part of the table.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mat {
    pub(super) whole: Rect,
    pub(super) plate: Rect,
    pub(super) zones: Rect,
}

impl Mat {
    /// The plate is tall only if that leaves the zones this much height.
    fn new(whole: Rect, print: f64, spared: f64) -> Self {
        let mut zones = whole.inset(PADDING.min(whole.h * 0.05));
        let is_roomy = zones.h > 52.0 * print + spared || zones.w > 200.0 && zones.h > 52.0 * print;
        // Beside its zones, a narrow plate would have no room for a name.
        let is_narrow = zones.w < 170.0 && zones.h > 38.0;
        let most = zones.h * if is_narrow { 0.7 } else { 1.0 };
        let height = (if is_roomy { 52.0 } else { 33.0 } * print).min(most);
        let is_low = zones.h < height + 20.0 || zones.w > 280.0 && zones.h < 100.0;
        let plate = if is_low && !is_narrow {
            let side = zones.cut_left((160.0 * print).min(zones.w * 0.66), PADDING);
            side.centred(side.w, height)
        } else {
            let top = zones.cut_top(height, 3.0);
            let widest = if is_roomy { 150.0 } else { 200.0 } * print;
            top.centred(top.w.min(widest), height)
        };
        Self {
            whole,
            plate,
            zones,
        }
    }

    /// For a seat that has nothing but its plate.
    fn bare(whole: Rect, print: f64) -> Self {
        let height = whole.h.min(52.0 * print);
        Self {
            whole,
            plate: whole.centred(whole.w.min(180.0 * print), height),
            zones: whole.centred(0.0, 0.0),
        }
    }
}

/// A part that is not wanted is empty.
#[derive(Debug, Default)]
pub(super) struct Layout {
    /// Clockwise from the viewer, who is at the bottom.
    pub(super) mats: Vec<Mat>,
    /// For the first zone of the seat at the bottom.
    pub(super) hand: Rect,
    pub(super) board: Rect,
    /// For the other zones of no seat.
    pub(super) middle: Rect,
    /// By seat as the mats are, for each one's zones after the first, if they share an empty middle.
    pub(super) fronts: Vec<Rect>,
    /// Up to two lines on what has just happened.
    pub(super) news: Rect,
    pub(super) tray: Rect,
    pub(super) wait: Option<Rect>,
    pub(super) places: Places,
    pub(super) print: f64,
}

impl Layout {
    pub(super) fn new(wants: &Wants<'_>) -> Self {
        let layout = match wants.board {
            Some(aspect) => boards::around(wants, aspect.clamp(0.2, 5.0)),
            None => piles::around(wants),
        };
        let print = wants.print();
        Self { print, ..layout }
    }
}

/// `count` equal cells in rows of `columns`. A short last row is centred.
fn grid(area: Rect, count: usize, columns: usize) -> Vec<Rect> {
    let columns = columns.clamp(1, count.max(1));
    let w = (area.w + GAP) / columns as f64;
    let h = (area.h + GAP) / count.div_ceil(columns) as f64;
    let cell = |index: usize| {
        let (row, column) = (index / columns, index % columns);
        let missing = columns - columns.min(count - row * columns);
        let x = area.x + w * (column as f64 + missing as f64 / 2.0);
        Rect::new(x, area.y + h * row as f64, w - GAP, h - GAP)
    };
    (0..count).map(cell).collect()
}

/// What a zone needs.
#[derive(Clone, Copy)]
pub(super) struct Need {
    /// For its pieces in one row, in the width of one.
    pub(super) across: f64,
    pub(super) down: f64,
    /// A pile may take more rows. A board may not.
    pub(super) wraps: bool,
    /// For its caption, in units.
    pub(super) caption: f64,
}

/// A box for each zone, in centred rows, with pieces as near to `widest` as fits. `caption` is the
/// height that each box has besides its pieces.
pub(super) fn share(area: Rect, needs: &[Need], widest: f64, caption: f64) -> Vec<Rect> {
    let mut piece = widest.min(area.w);
    while piece > 8.0 {
        let gap = GAP + piece * 0.2;
        let mut boxes: Vec<Rect> = Vec::new();
        let (mut x, mut y, mut bottom) = (0.0, 0.0, 0.0);
        for need in needs {
            let over = need.across * piece / area.w;
            let lines = if need.wraps {
                over.ceil()
            } else {
                (1.0 / over).min(1.0)
            };
            let w = (need.across * piece).max(need.caption).min(area.w);
            if x > 0.0 && x + w > area.w {
                (x, y) = (0.0, bottom + 3.0);
            }
            let next = Rect::new(x, y, w, lines * piece * need.down + caption);
            (x, bottom) = (next.right() + gap, next.bottom().max(bottom));
            boxes.push(next);
        }
        if bottom <= area.h {
            let centre = |one: &Rect| {
                let row = || boxes.iter().filter(|other| other.y == one.y);
                let right = row().map(|it| it.right()).fold(0.0, f64::max);
                let tallest = row().map(|it| it.h).fold(0.0, f64::max);
                one.moved(
                    area.x + (area.w - right) / 2.0,
                    area.y + (area.h - bottom) / 2.0 + tallest - one.h,
                )
            };
            return boxes.iter().map(centre).collect();
        }
        piece -= 1.0;
    }
    let columns = needs.len() as f64 * area.w / area.h.max(1.0);
    grid(area, needs.len(), columns.sqrt().ceil() as usize)
}
