//! Where everything lies, in portrait and in landscape. It is plain geometry, with no tiles in it.

use super::art::ASPECT;
use crate::stage::{Places, Rect, Rows, Space};

const GAP: f64 = 5.0;
/// How far a selected tile rises out of the hand.
pub(super) const LIFT: f64 = 12.0;
/// The gap before the drawn tile, in tile widths.
const APART: f64 = 0.3;
/// The width of the column of signs beside a plate.
const SIGN: f64 = 25.0;

/// One seat's part of the table.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mat {
    pub(super) plate: Rect,
    /// Its void suit, and under that its place among the winners.
    pub(super) signs: Rect,
    /// Its melds, its concealed tiles and the tiles that it has won on.
    pub(super) rack: Rect,
    pub(super) discards: Rect,
}

impl Mat {
    /// One above the other, for a seat at the side.
    fn tall(mut rest: Rect, print: f64, on_the_right: bool) -> Self {
        let mut head = rest.cut_top(50.0 * print, 3.0);
        let width = (head.w - SIGN - 2.0).min(140.0 * print);
        let (plate, signs) = match on_the_right {
            true => (head.cut_right(width, 2.0), head.cut_right(SIGN, 0.0)),
            false => (head.cut_left(width, 2.0), head.cut_left(SIGN, 0.0)),
        };
        let rack = rest.cut_top(rest.h * 0.42, GAP);
        Self {
            plate,
            signs,
            rack,
            discards: rest,
        }
    }

    /// For the far seat and the near one. The discards lie towards the middle of the table.
    fn wide(mut rest: Rect, print: f64, is_near: bool) -> Self {
        let height = (50.0 * print).min(rest.h);
        let has_two_rows = rest.h >= height + 30.0;
        let mut row = match (has_two_rows, is_near) {
            (false, _) => rest,
            (true, true) => rest.cut_bottom(height, GAP),
            (true, false) => rest.cut_top(height, GAP),
        };
        let width = (row.w * 0.33).max(110.0).min(140.0 * print);
        let plate = row.cut_left(width, 2.0).centred(width, height);
        let signs = row.cut_left(SIGN, GAP).centred(SIGN, height);
        let discards = match has_two_rows {
            true => rest,
            false => row.cut_bottom(row.h * 0.5, 3.0),
        };
        Self {
            plate,
            signs,
            rack: row,
            discards,
        }
    }

    /// For a seat whose rack is in the row of its hand.
    fn with_rack(mut self, rack: Rect) -> Self {
        if self.rack.x == self.discards.x {
            self.discards = self.discards.joined(self.rack);
        }
        Self { rack, ..self }
    }
}

pub(super) struct Layout {
    /// Near, right, far and left.
    mats: [Mat; 4],
    /// The count of the wall.
    pub(super) wall: Rect,
    pub(super) offer: Rect,
    /// The strip of tiles that would win.
    pub(super) waits: Rect,
    /// The button that holds a window, at a table with a beat.
    pub(super) wait: Option<Rect>,
    pub(super) places: Places,
    pub(super) hand: Rect,
    /// How many tiles a row of the hand has room for.
    columns: usize,
}

impl Layout {
    /// `held` is how many concealed tiles the near seat has, without a drawn one.
    pub(super) fn new(space: Space, large_print: bool, beat: bool, held: usize) -> Self {
        let print = if large_print { 1.1 } else { 1.0 };
        let all = space.bounds().inset(GAP);
        // Seats that are far apart are hard to take in at a glance.
        let all = all.centred(all.w.min(all.h * 2.7), all.h.min(all.w * 2.3));
        if !space.is_landscape() {
            return Self::portrait(all, space.touch(), print, beat);
        }
        let mut layout = Self::landscape(all, space.touch(), print, beat);
        // As on a real table, melds take the room that their tiles have left in the hand.
        if held < 13 {
            let (hand, tile) = (layout.hand, layout.hand_tile());
            let w = hand.w - (held as f64 + 1.0 + APART) * tile - 8.0;
            let rack = Rect::new(hand.x, hand.y + hand.h * 0.2, w, hand.h * 0.8);
            layout.mats[0].rack = rack;
        }
        layout
    }

    fn portrait(mut rest: Rect, touch: f64, print: f64, beat: bool) -> Self {
        let tile = (rest.w / (7.0 + APART)).min(rest.h * 0.075);
        let hand = rest.cut_bottom(2.0 * tile * ASPECT + LIFT, LIFT + 2.0);
        let mut buttons = rest.cut_bottom(touch.max(48.0), 2.0);
        let sheet = rest;
        let prompt = rest.cut_bottom(24.0 * print, 2.0);
        let (aside, hint) = (buttons.cut_left(touch, GAP), buttons.cut_right(touch, GAP));
        let waits = rest.cut_bottom((rest.h * 0.085).clamp(26.0, 44.0), GAP);
        let depth = (rest.h * 0.205).max(60.0);
        let (near, far) = (
            rest.cut_bottom(depth, 2.0 * GAP),
            rest.cut_top(depth, 2.0 * GAP),
        );
        let side = rest.w * 0.39;
        let (left, right) = (rest.cut_left(side, GAP), rest.cut_right(side, GAP));
        let wait = beat.then(|| rest.cut_bottom(touch, GAP));
        let mut middle = rest.centred(rest.w, rest.h.min(170.0));
        let wall = middle.cut_top(40.0, GAP);
        Self {
            mats: Self::mats([near, right, far, left], print),
            wall: wall.centred(wall.w.min(62.0), wall.h),
            offer: tile_in(middle.inset(9.0), 64.0),
            waits,
            wait,
            places: Places {
                prompt,
                buttons,
                hint,
                aside,
                sheet,
            },
            hand: hand.centred(tile * (7.0 + APART), hand.h),
            columns: 7,
        }
    }

    fn landscape(mut rest: Rect, touch: f64, print: f64, beat: bool) -> Self {
        let all = rest;
        let tile = (rest.w / (14.0 + APART)).min(rest.h * 0.155);
        let hand = rest.cut_bottom(tile * ASPECT, LIFT + 2.0);
        let hand = hand.centred(tile * (14.0 + APART), hand.h);
        let has_room = all.h >= 470.0;
        let (mut buttons, prompt, beside);
        if has_room {
            let row = rest.cut_bottom(touch, 2.0);
            buttons = row.centred(row.w.min(480.0), row.h);
            (prompt, beside) = (rest.cut_bottom(22.0 * print, 3.0), None);
        } else {
            let mut row = rest.cut_bottom(touch + 23.0, GAP);
            beside = Some(row.cut_left(row.w - (row.w * 0.48).max(340.0), GAP));
            (buttons, prompt) = (row.cut_bottom(touch, 2.0), row);
        }
        let sheet = Rect {
            h: buttons.y - 2.0 - all.y,
            ..all
        };
        let (aside, hint) = (buttons.cut_left(touch, GAP), buttons.cut_right(touch, GAP));
        let side = rest.w * 0.245;
        let (left, right) = (
            rest.cut_left(side, 3.0 * GAP),
            rest.cut_right(side, 3.0 * GAP),
        );
        let depth = (rest.h * if has_room { 0.31 } else { 0.53 }).min(130.0);
        let far = rest.cut_top(depth, GAP);
        let near = beside.unwrap_or_else(|| rest.cut_bottom(depth, GAP));
        let wait = beat.then(|| rest.cut_right(64.0_f64.max(touch), GAP));
        let wall = rest.cut_left(if has_room { 62.0 } else { 54.0 }, 2.0);
        let offer = rest.cut_left((rest.h / ASPECT).min(58.0) + 18.0, 2.0);
        let mut mats = Self::mats([near, right, far, left], print);
        if !has_room {
            mats[0] = mats[0].with_rack(Rect { w: 0.0, ..hand });
        }
        Self {
            mats,
            wall: wall.centred(wall.w, 40.0),
            offer: tile_in(offer.centred(offer.w - 18.0, offer.h - 12.0), 58.0),
            waits: rest.centred(rest.w, rest.h.min(46.0)),
            wait: wait.map(|place| place.centred(place.w, touch)),
            places: Places {
                prompt,
                buttons,
                hint,
                aside,
                sheet,
            },
            hand,
            columns: 14,
        }
    }

    fn mats([near, right, far, left]: [Rect; 4], print: f64) -> [Mat; 4] {
        [
            Mat::wide(near, print, true),
            Mat::tall(right, print, true),
            Mat::wide(far, print, false),
            Mat::tall(left, print, false),
        ]
    }

    /// In quarter turns anticlockwise from the viewer, for the seat so many `places` on.
    pub(super) fn side(places: u8, seats: u8) -> usize {
        match (seats, places) {
            (2, 1) => 2,
            (3, 2) => 3,
            _ => usize::from(places % 4),
        }
    }

    pub(super) fn mat(&self, places: u8, seats: u8) -> Mat {
        self.mats[Self::side(places, seats)]
    }

    fn hand_tile(&self) -> f64 {
        self.hand.w / (self.columns as f64 + APART)
    }

    /// For `held` tiles, and then for one that stands apart. That one's place never moves, and the
    /// rest run up to it, so that a draw shifts nothing.
    pub(super) fn hand_places(&self, held: usize) -> Vec<Rect> {
        let (w, columns) = (self.hand_tile(), self.columns);
        let h = w * ASPECT;
        let place = |index: usize| {
            let from_end = held - index;
            let (row, column) = (from_end / columns, columns - 1 - from_end % columns);
            // The upper row of two starts at the left, as a line of writing does.
            let column = if row > 0 { index % columns } else { column };
            let x = column as f64 + if index == held { APART } else { 0.0 };
            let y = self.hand.bottom() - h - row as f64 * (h + LIFT);
            Rect::new(self.hand.x + x * w, y, w, h)
        };
        (0..=held).map(place).collect()
    }
}

fn tile_in(room: Rect, widest: f64) -> Rect {
    let w = widest.min(room.w).min(room.h / ASPECT);
    room.centred(w, w * ASPECT)
}

/// A place in `area` for each tile of groups with these lengths.
pub(super) fn pack(area: Rect, groups: &[usize]) -> Vec<Rect> {
    let rows = Rows {
        widest: 35.0,
        aspect: (ASPECT - 0.08, ASPECT),
        most: 8,
        gap: 2.0,
        held: false,
    };
    rows.fit(area, groups)
}

/// They keep one size until there are more than a round usually brings.
pub(super) fn pack_discards(area: Rect, count: usize) -> Vec<Rect> {
    let mut places = pack(area, &[count.max(10).next_multiple_of(2)]);
    places.truncate(count);
    places
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stage::fit::{assert_apart_inside, assert_easy_to_hit, screens};

    #[test]
    fn nothing_overlaps_on_any_screen() {
        for (space, large_print) in screens() {
            for (beat, held) in [(true, 13), (false, 10), (true, 1)] {
                let layout = Layout::new(space, large_print, beat, held);
                let Places {
                    prompt,
                    buttons,
                    hint,
                    aside,
                    ..
                } = layout.places;
                let mut tools = vec![buttons, hint, aside];
                tools.extend(layout.wait);
                assert_easy_to_hit(&tools, space);
                let mats = layout.mats.iter();
                let mut all =
                    Vec::from_iter(mats.flat_map(|it| [it.plate, it.signs, it.rack, it.discards]));
                // A hand of thirteen has no melds, and may leave no room for any.
                all.retain(|rect| held < 13 || rect.w != 0.0);
                all.extend([prompt, layout.wall, layout.offer, layout.waits]);
                all.extend(tools.into_iter().chain(layout.hand_places(held)));
                assert_apart_inside(&all, space.bounds(), space);
            }
        }
    }

    #[test]
    fn a_tile_in_the_hand_is_a_finger_wide_on_a_phone_either_way_up() {
        for space in [Space::of(390.0, 790.0), Space::of(844.0, 346.0)] {
            assert_easy_to_hit(&Layout::new(space, false, true, 13).hand_places(13), space);
        }
    }
}
