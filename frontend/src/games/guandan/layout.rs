//! Where everything lies, in portrait and in landscape. It is plain geometry, with no cards in it.

use crate::stage::{Places, Rect, Space};

const GAP: f64 = 4.0;
/// Between the plays of the left and the right seat.
const APART: f64 = 18.0;
/// Narrower columns go onto two shelves, where the hand has the height for that.
const NARROWEST: f64 = 38.0;

/// One seat's part of the table.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Mat {
    pub(super) plate: Rect,
    /// Its count of cards, or its place once it is out.
    pub(super) badge: Rect,
    /// Its latest play, pass or tribute.
    pub(super) play: Rect,
    /// Its hand, in a replay that shows all of them.
    pub(super) open: Rect,
}

#[derive(Default)]
pub(super) struct Layout {
    /// In the order of play from the viewer, who is at the bottom: then right, top and left.
    pub(super) mats: [Mat; 4],
    /// The middle of the table.
    pub(super) ring: Rect,
    pub(super) levels: Rect,
    pub(super) hand: Rect,
    /// The three buttons that arrange the hand.
    pub(super) tools: [Rect; 3],
    pub(super) places: Places,
    pub(super) print: f64,
}

/// A card of the hand, and the part of it that can be tapped.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slot {
    pub(super) card: Rect,
    pub(super) target: Rect,
    /// The height of its index, which the next card leaves uncovered.
    pub(super) strip: f64,
}

type Cut = fn(&mut Rect, f64, f64) -> Rect;

impl Mat {
    /// With the plate at the `outer` end of `head`, and the badge beside it.
    fn new(mut head: Rect, outer: Cut, play: Rect) -> Self {
        let width = head.w - head.h * 0.7 - GAP;
        let plate = outer(&mut head, width, GAP);
        let badge = head.centred(head.w, head.w * 1.35);
        Self {
            plate,
            badge,
            play,
            open: play,
        }
    }
}

impl Layout {
    pub(super) fn new(space: Space, large_print: bool, open_hands: bool) -> Self {
        let all = space.bounds().inset(GAP);
        let all = all.centred(all.w.min(all.h * 2.7), all.h.min(all.w * 2.3));
        let print = if large_print { 1.12 } else { 1.0 };
        let mut layout = Self {
            print,
            ..Self::default()
        };
        let share = if open_hands { 0.72 } else { 1.0 };
        match space.is_landscape() {
            true => layout.landscape(all, space.touch(), share),
            false => layout.portrait(all, space.touch(), share),
        }
        layout.places.sheet = Rect {
            h: layout.hand.y - all.y,
            ..all
        };
        for mat in layout.mats[1..].iter_mut().filter(|_| open_hands) {
            mat.open = match mat.play.w > mat.play.h * 4.5 {
                true => mat.play.cut_right(mat.play.w * 0.66, GAP),
                false => mat.play.cut_top(mat.play.h * 0.58, 2.0),
            };
        }
        layout
    }

    /// The viewer's last play lies where the prompt's buttons appear, since it is cleared when they do.
    fn portrait(&mut self, mut rest: Rect, touch: f64, share: f64) {
        let (all, head) = (rest, 50.0 * self.print);
        let mut foot = rest.cut_bottom(head.max(touch), GAP);
        let plate = foot.cut_left((foot.w * 0.37).min(170.0), GAP);
        let width = ((foot.w - 2.0 * GAP) / 3.0).min(96.0);
        self.tools = [(); 3].map(|()| foot.cut_right(width, GAP).centred(width, touch));
        self.tools.reverse();
        let spare = all.h - 250.0 - 3.0 * head;
        self.hand = rest.cut_bottom((all.h * 0.37).min(spare) * share, GAP + 2.0);
        let row = rest.cut_bottom(touch.max(all.h * 0.068), 2.0);
        self.places.buttons = row;
        self.places.hint = self.places.buttons.cut_right(touch, GAP);
        self.places.prompt = rest.cut_bottom(22.0 * self.print, 2.0);
        self.levels = rest.cut_top(38.0 * self.print, GAP);
        let mut play = self.places.buttons;
        let badge = play.cut_left(touch, GAP).centred(35.0, row.h.min(47.0));
        self.mats[0] = Mat {
            plate,
            badge,
            play,
            open: play,
        };
        self.ring = rest
            .centred(rest.w * 0.56, rest.h * 0.74)
            .moved(0.0, rest.h * 0.1);
        let (width, tall) = (
            (rest.w * 0.45).min(190.0),
            (rest.h - 2.0 * head - 3.0 * GAP) / 2.0,
        );
        let top = rest
            .cut_top(head, GAP)
            .centred(width, head)
            .moved(head * 0.35, 0.0);
        self.mats[2] = Mat::new(top, Rect::cut_left, rest.cut_top(tall * 0.92, GAP));
        let side = |mut play: Rect, outer: Cut| {
            let head = outer(&mut play.cut_top(head, GAP), width, 0.0);
            Mat::new(head, outer, play)
        };
        self.mats[3] = side(rest.cut_left((rest.w - APART) / 2.0, APART), Rect::cut_left);
        self.mats[1] = side(rest, Rect::cut_right);
    }

    fn landscape(&mut self, mut rest: Rect, touch: f64, share: f64) {
        let (all, head) = (rest, (rest.h * 0.125).clamp(48.0, 62.0));
        let column = head * 0.7 + 138.0 * self.print;
        let spare = all.h - 2.0 * head - touch.max(head) - 34.0;
        self.hand = rest.cut_bottom((all.h * 0.42).min(spare) * share, GAP);
        let mut tools = self.hand.cut_right(66.0 * self.print, GAP);
        let height = ((tools.h - 2.0 * GAP) / 3.0).min(touch + 4.0);
        self.tools = [(); 3].map(|()| tools.cut_bottom(height, GAP));
        self.tools.reverse();
        let mut row = rest.cut_bottom(touch.max(head), 0.0);
        let own = row.cut_left(column, GAP).centred(column, head);
        let beside = column.min(row.w - GAP - 310.0).max(touch);
        let height = touch.max(48.0).min(row.h);
        self.places.hint = row
            .cut_right(beside, GAP)
            .cut_left(touch, 0.0)
            .centred(touch, height);
        self.places.buttons = row.centred(row.w, height);
        self.mats[0] = Mat::new(own, Rect::cut_left, row);
        self.places.prompt = rest.cut_bottom(20.0 * self.print, 1.0);
        self.ring = rest
            .centred(rest.w * 0.26, rest.h - head - 8.0)
            .moved(0.0, head / 2.0);
        // The partner's play lies under its plate if there is room, and otherwise beside it.
        let has_room = rest.h > 3.3 * head;
        let mut top = rest.cut_top(head, GAP);
        let third = (top.w - column) / 2.0 - GAP;
        // Beside it, the play must keep away from the right seat, whose own it would seem.
        let left = if has_room { third } else { third.min(220.0) };
        self.levels = top.cut_left(left, GAP).cut_left(left.min(250.0), 0.0);
        self.levels.h = 40.0;
        let plate = top.cut_left(column, GAP);
        let under = has_room.then(|| rest.cut_top(rest.h * 0.48, GAP));
        if share == 1.0 {
            top.w = top.w.min(150.0);
        }
        self.mats[2] = Mat::new(plate, Rect::cut_left, under.unwrap_or(top));
        let side = |mut play: Rect, outer: Cut| {
            let head = outer(&mut play, column, GAP).centred(column, head.min(play.h));
            Mat::new(head, outer, play)
        };
        self.mats[3] = side(rest.cut_left((rest.w - APART) / 2.0, APART), Rect::cut_left);
        self.mats[1] = side(rest, Rect::cut_right);
    }

    /// For columns of these lengths, each from its top card down. They stand on one shelf or two.
    pub(super) fn slots(&self, lengths: &[usize]) -> Vec<Vec<Slot>> {
        let mut area = self.hand;
        let is_crowded =
            area.w < NARROWEST * self.print * lengths.len() as f64 && area.h > area.w * 0.36;
        let abreast = lengths.len().div_ceil(1 + usize::from(is_crowded)).max(1);
        let w = (area.w / abreast as f64)
            .min(58.0 * self.print)
            .min(area.h * 0.36);
        let stacked =
            |shelf: &[usize]| shelf.iter().max().map_or(0, |it| it.saturating_sub(1)) as f64;
        let shelves = lengths.chunks(abreast);
        let (count, covered) = (
            shelves.len() as f64,
            shelves.clone().map(stacked).sum::<f64>(),
        );
        let (room, widest_strip) = (area.h - (count - 1.0) * GAP, w * 0.66);
        let h = ((room - covered * widest_strip) / count)
            .max(w * 0.82)
            .min(w * 1.3)
            .min(room * 0.6 / count);
        let pitch = widest_strip.min((room - count * h) / covered.max(1.0));
        let mut columns = Vec::new();
        for shelf in shelves.rev() {
            let row = area.cut_bottom(h + pitch * stacked(shelf), GAP);
            let row = row.centred(w * shelf.len() as f64, row.h);
            let column = |(index, &length): (usize, &usize)| {
                let strip = widest_strip.min((row.h - h) / (length as f64 - 1.0).max(0.001));
                let strip = if length > 1 {
                    strip
                } else {
                    widest_strip.min(h)
                };
                let slot = |depth: usize| {
                    let y = row.bottom() - h - strip * (length - 1 - depth) as f64;
                    let card = Rect::new(row.x + w * index as f64, y, w, h);
                    // A sweep that runs past the top card must not stray into a taller column.
                    let top = if depth == 0 { row.y } else { y };
                    let bottom = if depth + 1 == length {
                        y + h
                    } else {
                        y + strip
                    };
                    Slot {
                        card,
                        target: Rect {
                            y: top,
                            h: bottom - top,
                            ..card
                        },
                        strip: strip.min(h * 0.62).min(w * 0.6),
                    }
                };
                Vec::from_iter((0..length).map(slot))
            };
            columns.splice(0..0, shelf.iter().enumerate().map(column));
        }
        columns
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stage::fit::{assert_apart_inside, assert_easy_to_hit, screens};

    #[test]
    fn no_part_is_clipped_or_overlaps_another() {
        for (space, large_print) in screens() {
            let layout = Layout::new(space, large_print, false);
            let (places, [own, others @ ..]) = (layout.places, layout.mats);
            let mut parts = vec![
                layout.levels,
                layout.hand,
                places.prompt,
                places.hint,
                own.plate,
            ];
            parts.extend(layout.tools);
            parts.extend(
                others
                    .iter()
                    .flat_map(|mat| [mat.plate, mat.badge, mat.play]),
            );
            for in_turn in [&[places.buttons][..], &[own.play, own.badge]] {
                assert_apart_inside(&[&parts[..], in_turn].concat(), space.bounds(), space);
            }
            assert_easy_to_hit(&[places.buttons, places.hint], space);
        }
    }

    #[test]
    fn every_card_of_any_hand_has_a_target_of_its_own() {
        let spread = [2, 2, 2, 1, 2, 3, 2, 1, 2, 2, 1, 2, 2, 1, 3];
        for (space, large_print) in screens() {
            let layout = Layout::new(space, large_print, false);
            for lengths in [&spread[..], &[10, 6, 6, 5], &[1], &[]] {
                let targets =
                    Vec::from_iter(layout.slots(lengths).concat().iter().map(|it| it.target));
                assert_eq!(targets.len(), lengths.iter().sum::<usize>());
                assert_apart_inside(&targets, layout.hand, space);
                assert!(
                    targets.iter().all(|it| it.w * space.scale > 24.0),
                    "{space:?}"
                );
            }
        }
    }
}
