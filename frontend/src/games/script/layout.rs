//! Where everything lies, for any number of seats and zones. It is plain geometry, with no cards in it.

use crate::stage::{Places, Rect, Space};

const GAP: f64 = 5.0;
const PADDING: f64 = 4.0;
/// How far a selected card rises.
pub(super) const LIFT: f64 = 8.0;
/// A card's height, in card widths.
pub(super) const ASPECT: f64 = 1.4;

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
        let mut zones = whole.inset(PADDING);
        let is_roomy = zones.h > 52.0 * print + spared || zones.w > 200.0 && zones.h > 52.0 * print;
        let height = (if is_roomy { 52.0 } else { 33.0 } * print).min(zones.h);
        let plate = if zones.h < height + 36.0 || zones.w > 280.0 && zones.h < 100.0 {
            let side = zones.cut_left((150.0 * print).min(zones.w * 0.64), PADDING);
            side.centred(side.w, height)
        } else {
            let top = zones.cut_top(height, 3.0);
            top.centred(
                top.w.min(if is_roomy { 150.0 } else { 200.0 } * print),
                height,
            )
        };
        Self {
            whole,
            plate,
            zones,
        }
    }
}

pub(super) struct Layout {
    /// Clockwise from the viewer, who is at the bottom.
    pub(super) mats: Vec<Mat>,
    /// For the first zone of the seat at the bottom.
    pub(super) hand: Rect,
    /// For the zones of no seat.
    pub(super) middle: Rect,
    /// Two lines on what has just happened.
    pub(super) news: Rect,
    pub(super) places: Places,
    pub(super) print: f64,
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

impl Layout {
    /// `zones` is the most that any seat has.
    pub(super) fn new(space: Space, large_print: bool, seats: u8, zones: usize) -> Self {
        let print = if large_print { 1.15 } else { 1.0 };
        let all = space.bounds().inset(GAP);
        // Seats that are far apart are hard to take in at a glance.
        let all = all.centred(all.w.min(all.h * 2.5), all.h.min(all.w * 2.3));
        let (mut rest, others) = (all, usize::from(seats.saturating_sub(1)));
        let (touch, plate) = (space.touch().max(46.0 * print), 52.0 * print);
        let short = space.is_landscape() && all.h < 470.0;
        let mut hand = rest.cut_bottom(all.h * if short { 0.27 } else { 0.22 } * print, LIFT + 2.0);
        let mut buttons = rest.cut_bottom(touch, 3.0);
        let sheet = rest;
        let prompt = match short {
            true => buttons.cut_left(buttons.w * 0.42, GAP),
            false => rest.cut_bottom(36.0 * print, 2.0),
        };
        let depth = if zones > 1 { 80.0 * print } else { plate };
        let mut mats = vec![if space.is_landscape() {
            let side = hand.cut_left(all.w * if zones > 1 { 0.36 } else { 0.22 }, GAP);
            if zones <= 1 && !short {
                hand.cut_right(side.w, GAP);
            }
            side.centred(side.w, if zones > 1 { side.h } else { plate })
        } else {
            rest.cut_bottom(depth, GAP)
        }];

        let roomy = if zones > 1 { 185.0 } else { 125.0 } * print;
        let sides = match others {
            _ if short => others,
            2.. if space.is_landscape() => 2,
            _ => 0,
        };
        let mut column = |count: usize, cut: fn(&mut Rect, f64, f64) -> Rect| {
            let columns = count.div_ceil(3);
            let share = [0.0, if zones > 1 { 0.32 } else { 0.26 }, 0.39][columns.min(2)];
            let area = cut(&mut rest, all.w * share, GAP);
            grid(
                area.centred(area.w, area.h.min(roomy * 1.2 * count as f64)),
                count,
                columns,
            )
        };
        let left = column(sides.div_ceil(2), Rect::cut_left);
        let right = column(sides / 2, Rect::cut_right);
        let far = others - sides;
        let columns = if far == 4 || far == 3 && zones > 1 {
            2
        } else {
            far.clamp(1, 3)
        };
        let rows = far.div_ceil(columns) as f64;
        let band = rest.cut_top(
            (roomy * rows).min(rest.h * (if zones > 1 { 0.5 } else { 0.42 } + 0.07 * rows)),
            GAP,
        );
        let band = band.centred(band.w.min(360.0 * columns as f64), band.h);
        mats.extend(
            left.into_iter()
                .rev()
                .chain(grid(band, far, columns))
                .chain(right),
        );

        let news = rest.cut_bottom(30.0 * print, 2.0);
        let spared = if zones > 1 { 100.0 } else { 44.0 };
        let mut mats: Vec<_> = mats
            .into_iter()
            .map(|mat| Mat::new(mat, print, spared))
            .collect();
        if zones <= 1 {
            // The viewer's only zone is their hand.
            mats[0].plate = mats[0].whole;
        }
        Self {
            mats,
            hand,
            middle: rest,
            news,
            places: Places {
                prompt,
                buttons,
                sheet,
                ..Places::default()
            },
            print,
        }
    }
}

/// What a zone needs.
#[derive(Clone, Copy)]
pub(super) struct Need {
    /// For its cards in one row, in card widths.
    pub(super) cards: f64,
    /// For its caption, in units.
    pub(super) caption: f64,
}

/// A box for each zone, in centred rows, with cards as near to `widest` as fits. `caption` is the
/// height that each box has besides its cards.
pub(super) fn share(area: Rect, needs: &[Need], widest: f64, caption: f64) -> Vec<Rect> {
    let mut card = widest.min(area.w);
    while card > 8.0 {
        let gap = GAP + card * 0.2;
        let mut boxes: Vec<Rect> = Vec::new();
        let (mut x, mut y, mut bottom) = (0.0, 0.0, 0.0);
        for need in needs {
            let lines = (need.cards * card / area.w).ceil();
            let w = (need.cards * card).max(need.caption).min(area.w);
            if x > 0.0 && x + w > area.w {
                (x, y) = (0.0, bottom + 3.0);
            }
            let next = Rect::new(x, y, w, lines * card * ASPECT + caption);
            (x, bottom) = (next.right() + gap, next.bottom().max(bottom));
            boxes.push(next);
        }
        if bottom <= area.h {
            let centre = |one: &Rect| {
                let last = boxes.iter().rfind(|other| other.y == one.y).unwrap_or(one);
                one.moved(
                    area.x + (area.w - last.right()) / 2.0,
                    area.y + (area.h - bottom) / 2.0,
                )
            };
            return boxes.iter().map(centre).collect();
        }
        card -= 1.0;
    }
    let columns = (needs.len() as f64 * area.w / area.h.max(1.0))
        .sqrt()
        .ceil();
    grid(area, needs.len(), columns as usize)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stage::fit::{assert_apart_inside, assert_easy_to_hit, screens};

    #[test]
    fn any_number_of_seats_fits_every_screen() {
        for (space, large_print) in screens() {
            for (seats, zones) in (1..=12).flat_map(|seats| [(seats, 1), (seats, 3)]) {
                let layout = Layout::new(space, large_print, seats, zones);
                let Places {
                    prompt, buttons, ..
                } = layout.places;
                let mut parts = vec![layout.hand, layout.middle, layout.news, prompt, buttons];
                parts.extend(layout.mats.iter().map(|mat| mat.whole));
                assert_eq!(layout.mats.len(), usize::from(seats));
                assert_apart_inside(&parts, space.bounds(), space);
                assert_easy_to_hit(&[buttons], space);
            }
        }
    }

    #[test]
    fn zones_share_their_room_without_touching() {
        let space = Space::of(390.0, 800.0);
        for (count, cards) in [(1, 1.0), (3, 6.0), (9, 2.5), (2, 60.0), (40, 1.0)] {
            let needs = vec![
                Need {
                    cards,
                    caption: 40.0
                };
                count
            ];
            for area in [
                Rect::new(5.0, 9.0, 350.0, 200.0),
                Rect::new(0.0, 0.0, 160.0, 60.0),
            ] {
                assert_apart_inside(&share(area, &needs, 60.0, 13.0), area, space);
            }
        }
    }
}
