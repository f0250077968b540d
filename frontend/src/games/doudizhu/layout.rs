//! Where everything lies, in portrait and in landscape. It is plain geometry, with no cards in it.

use std::ops::Range;

use crate::stage::{Fan, Holder, Places, Rect, Space, Spread};

const GAP: f64 = 5.0;
const PADDING: f64 = 4.0;
/// How far a selected card rises out of the hand.
const LIFT: f64 = 12.0;

/// One seat's part of the table.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mat {
    pub(super) plate: Rect,
    pub(super) hand: Rect,
    /// Its latest bid, play or pass.
    pub(super) play: Rect,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Seating {
    Two,
    Three,
    /// The others' hands get more room, as one of them may have to be read.
    ThreeWithOpenHand,
}

pub(super) struct Layout {
    /// In the order of play from the viewer, who is at the bottom: then the right, then the left.
    /// Two seats use the first two.
    pub(super) mats: [Mat; 3],
    /// The middle of the table.
    pub(super) ring: Rect,
    pub(super) kitty: Rect,
    pub(super) stake: Rect,
    pub(super) counter: Rect,
    pub(super) places: Places,
    print: f64,
}

impl Layout {
    pub(super) fn new(space: Space, large_print: bool, seating: Seating) -> Self {
        let print = if large_print { 1.15 } else { 1.0 };
        let all = space.bounds().inset(GAP);
        // Seats that are far apart are hard to take in at a glance.
        let all = all.centred(all.w.min(all.h * 2.7), all.h.min(all.w * 2.3));
        let mut layout = if space.is_landscape() {
            Self::landscape(all, space.touch(), print, seating)
        } else {
            Self::portrait(all, space.touch(), print, seating)
        };
        // The cards that it asks about stay in view.
        let h = layout.mats[0].hand.y - LIFT - all.y;
        layout.places.sheet = Rect { h, ..all };
        layout
    }

    fn portrait(mut rest: Rect, touch: f64, print: f64, seating: Seating) -> Self {
        let all = rest;
        let head = (all.h * 0.08).clamp(50.0, 66.0) * print;
        // Larger cards need a third row, which a tall screen has room for.
        let spare = if print > 1.0 {
            (all.h - 458.0).min(310.0)
        } else {
            0.0
        };
        let hand = rest.cut_bottom((all.h * 0.275 * print).max(spare), LIFT + 3.0);
        let mut buttons = rest.cut_bottom(touch.max(48.0 * print), 2.0);
        let hint = buttons.cut_right(touch, GAP);
        let mut row = rest.cut_bottom(head, 3.0);
        let plate = row.cut_left(head + 90.0 * print, GAP);
        let prompt = row.centred(row.w, 40.0 * print);
        let mut top = rest.cut_top((all.h * 0.06).max(36.0 * print), GAP);
        let (kitty, stake) = (top.cut_left(top.h * 2.3, GAP), top);
        let counter = rest.cut_top(32.0 * print, 2.0 * GAP);
        let side = (rest.h - head).min(rest.w * 0.62);
        let ring = rest.centred(side, side).moved(0.0, head / 2.0);
        // On a short screen the viewer's last play lies where the buttons appear, which clear it.
        let play = match rest.h > 270.0 {
            true => rest.cut_bottom(rest.h * 0.28, GAP),
            false => buttons,
        };
        let own = Mat { plate, hand, play };
        let mut across = rest;
        let left = rest.cut_left((rest.w - 2.0 * GAP) / 2.0, 2.0 * GAP);
        let side = |mut play: Rect, outer: fn(&mut Rect, f64, f64) -> Rect| {
            let plate = play.cut_top(head, PADDING);
            let height = match seating {
                Seating::ThreeWithOpenHand => (play.h * 0.5).min(92.0),
                _ => (play.h * 0.3).min(64.0),
            };
            let mut hand = play.cut_top(height, PADDING);
            let width = hand.w.min(190.0);
            let hand = outer(&mut hand, width, 0.0);
            Mat { plate, hand, play }
        };
        let (mut right, left) = (side(rest, Rect::cut_right), side(left, Rect::cut_left));
        if seating == Seating::Two {
            right = Mat {
                plate: across.cut_top(head, PADDING).centred(plate.w, head),
                hand: across.cut_top((across.h * 0.35).min(64.0), PADDING),
                play: across,
            };
        }
        Self {
            ring,
            mats: [own, right, left],
            kitty,
            stake,
            counter,
            places: places(prompt, buttons, hint),
            print,
        }
    }

    /// The viewer's last play lies where the buttons appear, since it is cleared when they do.
    fn landscape(mut rest: Rect, touch: f64, print: f64, seating: Seating) -> Self {
        let (all, column) = (rest, (rest.w * 0.19).max(146.0 * print));
        let head = (all.h * 0.14).clamp(50.0, 70.0) * print;
        let share = if all.h > 440.0 { 0.27 } else { 0.245 };
        let hand = rest.cut_bottom(all.h * share * print, LIFT + 1.0);
        let mut row = rest.cut_bottom(touch.max(all.h * 0.16).max(head), 0.0);
        let prompt = rest.cut_bottom(21.0 * print, 2.0);
        let plate = row.cut_left(column, GAP).centred(column, head);
        // As far as there is room, so that the buttons are in the middle of the table.
        let beside = column.min(row.w - GAP - 330.0).max(touch);
        let hint = row.cut_right(beside, GAP).cut_left(touch, 0.0);
        let own = Mat {
            plate,
            hand,
            play: row,
        };
        let buttons = row.centred(row.w, touch.max(48.0).min(row.h));
        let mut top = rest.cut_top((all.h * 0.09).max(35.0 * print), GAP);
        let kitty = top.cut_left(top.h * 2.3, GAP);
        let stake = top.cut_left(top.w * 0.33, GAP);
        let ring = rest.centred(rest.w - 2.0 * (column + GAP), rest.h - GAP);
        let mut across = rest;
        let left = rest.cut_left((rest.w - GAP) / 2.0, GAP);
        let side = |mut play: Rect, outer: fn(&mut Rect, f64, f64) -> Rect| {
            let hand = outer(&mut play, column, 2.0 * GAP);
            let mut hand = hand.centred(column, hand.h.min(head + 110.0));
            let plate = hand.cut_top(head, PADDING);
            Mat { plate, hand, play }
        };
        let right = match seating {
            Seating::Two => {
                across.cut_left(column, 2.0 * GAP);
                side(across, Rect::cut_right)
            }
            _ => side(rest, Rect::cut_right),
        };
        Self {
            ring,
            mats: [own, right, side(left, Rect::cut_left)],
            kitty,
            stake,
            counter: top,
            places: places(prompt, buttons, hint.centred(touch, buttons.h)),
            print,
        }
    }

    pub(super) fn holder(&self) -> Holder<Fan> {
        let widest = if self.mats[0].hand.w > 420.0 {
            90.0
        } else {
            80.0
        };
        Holder {
            area: self.mats[0].hand,
            lift: LIFT,
            spread: self.fan(70.0 * self.print..widest),
            source: self.source(false),
        }
    }

    /// Where new cards come from: the deck, or after the bidding the kitty.
    pub(super) fn source(&self, has_landlord: bool) -> Rect {
        match has_landlord {
            true => self.kitty.centred(20.0, 28.0),
            false => self.ring.centred(40.0, 56.0),
        }
    }

    /// Another seat's hand, laid open.
    pub(super) fn open_hand(&self, mat: Mat, count: usize) -> Vec<Rect> {
        self.fan(30.0..38.0).places(mat.hand, &[count])
    }

    pub(super) fn play(&self, mat: Mat, count: usize) -> Vec<Rect> {
        self.fan(34.0..78.0).places(mat.play, &[count])
    }

    fn fan(&self, widths: Range<f64>) -> Fan {
        Fan {
            widest: widths.end * self.print,
            enough: widths.start * self.print,
            most_rows: 3,
        }
    }
}

fn places(prompt: Rect, buttons: Rect, hint: Rect) -> Places {
    Places {
        prompt,
        buttons,
        hint,
        ..Places::default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stage::exposed;
    use crate::stage::fit::{assert_apart_inside, assert_easy_to_hit, screens};

    /// With the other seats' mats.
    fn layouts() -> impl Iterator<Item = (Space, Layout, Vec<Mat>)> {
        screens().flat_map(|(space, large_print)| {
            [Seating::Two, Seating::Three, Seating::ThreeWithOpenHand].map(|seating| {
                let layout = Layout::new(space, large_print, seating);
                let others = layout.mats[1..if seating == Seating::Two { 2 } else { 3 }].to_vec();
                (space, layout, others)
            })
        })
    }

    #[test]
    fn no_part_is_clipped_or_overlaps_another() {
        for (space, layout, others) in layouts() {
            let (places, own) = (layout.places, layout.mats[0]);
            let parts = [
                layout.kitty,
                layout.stake,
                layout.counter,
                places.prompt,
                places.hint,
                own.hand.joined(own.hand.moved(0.0, -LIFT)),
                own.plate,
            ];
            let others = Vec::from_iter(others.iter().map(|mat| [mat.plate, mat.hand, mat.play]));
            for in_turn in [places.buttons, own.play] {
                assert_apart_inside(
                    &[&parts[..], &others.concat(), &[in_turn]].concat(),
                    space.bounds(),
                    space,
                );
            }
            assert_easy_to_hit(&[places.buttons, places.hint], space);
        }
    }

    #[test]
    fn large_print_enlarges_the_hand() {
        for (width, height) in [
            (320.0, 516.0),
            (390.0, 792.0),
            (792.0, 390.0),
            (1280.0, 748.0),
        ] {
            for count in [5, 17, 20] {
                let [usual, large] = [false, true].map(|large_print| {
                    let layout = Layout::new(Space::of(width, height), large_print, Seating::Three);
                    layout.holder().places(&[count])[0].w
                });
                assert!(large > usual * 1.08, "{count} at {width}: {usual}, {large}");
            }
        }
    }

    #[test]
    fn every_card_of_any_hand_or_play_shows_and_can_be_picked() {
        for (space, layout, others) in layouts() {
            for count in 1..=20 {
                let hand = exposed(&layout.holder().places(&[count]));
                assert_eq!(hand.len(), count);
                assert_apart_inside(&hand, layout.mats[0].hand, space);
                assert!(
                    hand[0].w * space.scale >= 24.0,
                    "{:?} in {space:?}",
                    hand[0]
                );
                for mat in [layout.mats[0], others[0]] {
                    let (play, open) = (layout.play(mat, count), layout.open_hand(mat, count));
                    assert_apart_inside(&exposed(&play), mat.play, space);
                    assert_apart_inside(&exposed(&open), mat.hand, space);
                }
            }
        }
    }
}
