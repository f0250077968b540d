//! Where everything lies, in portrait and in landscape. It is plain geometry, with no cards in it.

use crate::stage::{Abreast, Holder, Places, Rect, Rows, Space};

const GAP: f64 = 5.0;
const PADDING: f64 = 4.0;
/// How far a selected card rises out of the hand.
const LIFT: f64 = 7.0;
/// The height of a real card, in its widths.
const LONG: f64 = 3.7;
/// The room for the word before a seat's discards.
const LABEL: f64 = 21.0;

/// One seat's part of the table.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mat {
    pub(super) plate: Rect,
    pub(super) melds: Rect,
    pub(super) discards: Rect,
}

impl Mat {
    fn new(whole: Rect, print: f64) -> Self {
        let mut rest = whole.inset(2.0);
        let height = (52.0 * print).min(rest.h);
        let (plate, discards);
        if whole.w > 270.0 && whole.w > whole.h * 1.7 {
            let width = (146.0 * print).min(rest.w * 0.43);
            if rest.h > height + 38.0 {
                let mut top = rest.cut_top(height, 3.0);
                (plate, discards) = (top.cut_left(width, PADDING), top);
            } else {
                plate = rest.cut_left(width, PADDING).centred(width, height);
                discards = rest.cut_bottom(rest.h * 0.44, 2.0);
            }
        } else {
            plate = rest.cut_top(height, 3.0);
            discards = rest.cut_bottom(rest.h * 0.4, PADDING);
        }
        Self {
            plate,
            melds: rest,
            discards,
        }
    }
}

pub(super) struct Layout {
    /// Clockwise from the viewer, who is at the bottom.
    pub(super) mats: [Mat; 4],
    pub(super) stock: Rect,
    /// The card on offer, and a line that says where it came from.
    pub(super) offer: Rect,
    pub(super) source: Rect,
    /// The button that holds a window, at a table with a beat.
    pub(super) wait: Option<Rect>,
    hand: Rect,
    pub(super) places: Places,
    /// A hand takes another row sooner than have narrower cards than this.
    comfortable: f64,
    /// How much larger than on a phone things are drawn.
    print: f64,
}

impl Layout {
    pub(super) fn new(space: Space, large_print: bool, beat: bool) -> Self {
        let print = if large_print { 1.15 } else { 1.0 };
        let all = space.bounds().inset(GAP);
        // Seats that are far apart are hard to take in at a glance.
        let all = all.centred(all.w.min(all.h * 2.7), all.h.min(all.w * 2.3));
        if !space.is_landscape() {
            Self::portrait(all, space, print, beat)
        } else if all.h < 470.0 {
            Self::landscape(all, space, print, beat)
        } else {
            Self::desk(all, space, print, beat)
        }
    }

    fn portrait(mut rest: Rect, space: Space, print: f64, beat: bool) -> Self {
        let (all, touch) = (rest, space.touch());
        // A tall screen lets even the last of three rows be long.
        let share = if all.h > 700.0 { 0.325 } else { 0.275 };
        let hand = rest.cut_bottom(all.h * (0.275 * print).max(share), LIFT + 2.0);
        let mut buttons = rest.cut_bottom(touch.max(48.0 * print), 2.0);
        let sheet = rest;
        let prompt = rest.cut_bottom(24.0 * print, 3.0);
        let aside = buttons.cut_left(touch, GAP);
        let hint = buttons.cut_right(touch, GAP);
        let depth = (rest.h * 0.22).max(70.0 * print);
        let (near, far) = (rest.cut_bottom(depth, GAP), rest.cut_top(depth, GAP));
        let side = rest.w * 0.375;
        let (left, right) = (rest.cut_left(side, GAP), rest.cut_right(side, GAP));
        let wait = beat.then(|| rest.cut_bottom(touch, GAP));
        let mut middle = rest.centred(rest.w, rest.h.min(250.0));
        let stock = middle.cut_top(36.0, 8.0).centred(72.0, 36.0);
        let source = middle.cut_bottom(13.0 * print, 6.0);
        let width = (middle.h / 2.6).clamp(34.0, 52.0);
        let print = print * (all.w / 440.0).clamp(1.0, 1.25);
        Self {
            mats: [near, left, far, right].map(|whole| Mat::new(whole, print)),
            stock,
            offer: middle.centred(width, middle.h.min(width * LONG)),
            source,
            wait,
            hand,
            places: Places {
                prompt,
                buttons,
                hint,
                aside,
                sheet,
            },
            comfortable: 40.0 * print * print,
            print,
        }
    }

    fn landscape(mut rest: Rect, space: Space, print: f64, beat: bool) -> Self {
        let (all, touch) = (rest, space.touch());
        let mut hand = rest.cut_bottom((all.h * 0.25 * print).max(2.0 * 44.0 + 2.0), LIFT + 1.0);
        let depth = (rest.h * 0.28).max(70.0 * print).max(touch + 22.0);
        let mut row = rest.cut_bottom(depth, GAP);
        let near = row.cut_left(row.w * 0.46, GAP);
        let mut buttons = row.cut_bottom(touch.max(46.0), 2.0);
        let sheet = Rect {
            h: buttons.y - 2.0 - all.y,
            ..all
        };
        let (aside, hint) = if hand.h >= 2.0 * touch + 2.0 {
            let mut tools = hand.cut_right(touch, GAP);
            (tools.cut_top(touch, 2.0), tools.cut_bottom(touch, 0.0))
        } else {
            let hint = buttons.cut_right(touch, GAP);
            let beside = hand.cut_right(touch, GAP);
            (beside.centred(touch, touch), hint)
        };
        let side = rest.w * 0.255;
        let (left, right) = (rest.cut_left(side, GAP), rest.cut_right(side, GAP));
        let far = rest.cut_top(depth.min(rest.h * 0.52), GAP);
        let places = Places {
            prompt: row,
            buttons,
            hint,
            aside,
            sheet,
        };
        Self::around(
            rest,
            [near, left, far, right],
            hand,
            places,
            space,
            print,
            beat,
        )
    }

    /// Landscape with height to spare: the viewer's mat and buttons each get the middle.
    fn desk(mut rest: Rect, space: Space, print: f64, beat: bool) -> Self {
        let (all, touch) = (rest, space.touch());
        let hand = rest.cut_bottom(all.h * 0.24 * print, LIFT + 3.0);
        let row = rest.cut_bottom(touch, 2.0);
        let sheet = rest;
        let prompt = rest.cut_bottom(22.0 * print, 3.0);
        let mut buttons = row.centred(row.w.min(480.0), row.h);
        let (aside, hint) = (buttons.cut_left(touch, GAP), buttons.cut_right(touch, GAP));
        let side = rest.w * 0.24;
        let (left, right) = (rest.cut_left(side, GAP), rest.cut_right(side, GAP));
        let depth = (rest.h * 0.28).min(120.0);
        let (near, far) = (
            rest.cut_bottom(depth, 2.0 * GAP),
            rest.cut_top(depth, 2.0 * GAP),
        );
        let places = Places {
            prompt,
            buttons,
            hint,
            aside,
            sheet,
        };
        Self::around(
            rest,
            [near, left, far, right],
            hand,
            places,
            space,
            print,
            beat,
        )
    }

    /// Finishes a wide layout, with the stock, the offer and its source side by side in the `middle`.
    fn around(
        mut middle: Rect,
        mats: [Rect; 4],
        hand: Rect,
        places: Places,
        space: Space,
        print: f64,
        beat: bool,
    ) -> Self {
        let width = (middle.h / 3.0).clamp(38.0, 56.0).min(middle.h / 1.2);
        let offer = middle.centred(width, middle.h.min(width * LONG));
        middle = middle.centred(middle.w.min(380.0), middle.h);
        let beside = (middle.w - width) / 2.0 - 10.0;
        let (before, mut after) = (middle.cut_left(beside, 0.0), middle.cut_right(beside, 0.0));
        let wait = beat.then(|| {
            let place = after.cut_right((after.w * 0.55).min(96.0).max(space.touch()), GAP);
            place.centred(place.w, space.touch())
        });
        Self {
            mats: mats.map(|whole| Mat::new(whole, print)),
            stock: before.centred(72.0, 36.0),
            offer,
            source: after.centred(after.w, 14.0 * print),
            wait,
            hand,
            places,
            comfortable: (44.0 / space.scale).max(26.0) * 0.85 * print * print,
            print: print * if space.height > 480.0 { 1.15 } else { 1.0 },
        }
    }

    /// The middle of the table.
    pub(super) fn ring(&self) -> Rect {
        let all = self.stock.joined(self.offer).joined(self.source);
        match all.w > all.h {
            true => self.offer.centred(all.w + 30.0, all.h + 4.0),
            false => self.offer.centred(all.w + 6.0, self.offer.h + 8.0),
        }
    }

    /// Where the word before these discards goes.
    pub(super) fn tray_label(cards: Rect) -> Rect {
        Rect::new(cards.x - LABEL, cards.y + 3.0, LABEL - 3.0, 11.0)
    }

    pub(super) fn holder(&self) -> Holder<Abreast> {
        Holder {
            area: self.hand,
            lift: LIFT,
            spread: Abreast {
                widest: (self.hand.h / 3.1)
                    .max(self.comfortable)
                    .min(46.0 * self.print),
                enough: self.comfortable,
                aspect: (1.0, 3.0),
                row_gap: LIFT - 1.0,
                length: LONG,
            },
            source: self.stock.centred(20.0, 30.0),
        }
    }

    pub(super) fn melds(&self, mat: Mat, groups: &[usize]) -> Vec<Rect> {
        let fit = |aspect| self.tiles(24.0, aspect).fit(mat.melds, groups);
        // They are cut short only where they would otherwise be too narrow to read.
        let long = fit((2.0, 2.7));
        match long.first().is_some_and(|card| card.w < 19.0 * self.print) {
            true => fit((1.3, 2.0)),
            false => long,
        }
    }

    /// Smaller and squatter than melds, so that the two are not taken for each other.
    pub(super) fn discards(&self, mat: Mat, count: usize) -> Vec<Rect> {
        let mut area = mat.discards.inset(2.0);
        area.cut_left(LABEL, 0.0);
        self.tiles(19.0, (1.3, 1.9)).fit(area, &[count])
    }

    fn tiles(&self, widest: f64, aspect: (f64, f64)) -> Rows {
        Rows {
            widest: widest * self.print,
            aspect,
            most: usize::MAX,
            gap: 2.0,
            held: false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stage::fit::{self, assert_apart_inside};

    /// The worst that a hand or a mat can hold: 21 cards, grouped in every awkward way.
    const FULL: [&[usize]; 5] = [
        &[1; 21],
        &[3; 7],
        &[4, 4, 4, 4, 4, 1],
        &[21],
        &[2, 4, 1, 3, 4, 2, 1, 4],
    ];

    fn screens() -> impl Iterator<Item = (Space, Layout)> {
        fit::screens().flat_map(|(space, large_print)| {
            [false, true].map(|beat| (space, Layout::new(space, large_print, beat)))
        })
    }

    #[test]
    fn no_part_is_clipped_or_overlaps_another() {
        for (space, layout) in screens() {
            let Places {
                prompt,
                buttons,
                hint,
                aside,
                ..
            } = layout.places;
            let lifted = Rect {
                y: layout.hand.y - LIFT,
                h: layout.hand.h + LIFT,
                ..layout.hand
            };
            let mut parts = vec![
                layout.stock,
                layout.offer,
                layout.source,
                lifted,
                prompt,
                buttons,
                hint,
                aside,
            ];
            parts.extend(layout.wait);
            parts.extend(
                layout
                    .mats
                    .iter()
                    .flat_map(|mat| [mat.plate, mat.melds, mat.discards]),
            );
            assert_apart_inside(&parts, space.bounds(), space);
            fit::assert_easy_to_hit(&[buttons, hint, aside], space);
            fit::assert_easy_to_hit(layout.wait.as_slice(), space);
        }
    }

    #[test]
    fn a_full_hand_and_full_mats_fit() {
        for (space, layout) in screens() {
            for groups in FULL {
                let hand = crate::stage::exposed(&layout.holder().places(groups));
                assert_eq!(hand.len(), 21);
                assert_apart_inside(&hand, layout.hand, space);
                assert!(
                    hand[0].w * space.scale >= 24.0,
                    "{:?} in {space:?}",
                    hand[0]
                );
                for mat in layout.mats {
                    assert_apart_inside(&layout.melds(mat, groups), mat.melds, space);
                    assert_apart_inside(&layout.discards(mat, 29), mat.discards, space);
                }
            }
        }
    }

    #[test]
    fn an_upright_phone_has_cards_as_wide_as_a_fingertip() {
        let space = Space::of(390.0, 790.0);
        let card = Layout::new(space, false, true)
            .holder()
            .places(&[3, 1, 2, 3, 2, 1, 2, 3, 2, 2])[0];
        assert!(card.w.min(card.h) * space.scale >= 44.0, "{card:?}");
    }
}
