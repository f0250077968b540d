//! Where the two camps go, and the place between or beside them where a card is read.

use crate::stage::{Places, Plate, Rect, Rows, Space};

const GAP: f64 = 5.0;
const PLATE: f64 = 34.0;
const PROMPT: f64 = 22.0;
/// A card's height in card widths: the least, the usual and the most.
const SQUATTEST: f64 = 1.2;
pub(super) const ASPECT: f64 = 1.4;
const TALLEST: f64 = 1.5;

/// The place of one player.
#[derive(Clone, Copy)]
pub(super) struct Camp {
    /// A square.
    pub(super) lord: Rect,
    pub(super) plate: Rect,
    pub(super) provisions: Rect,
    pub(super) field: Rect,
    /// For a hidden hand it may be a mere strip, into which the cards peep.
    pub(super) hand: Rect,
}

pub(super) struct Layout {
    pub(super) near: Camp,
    pub(super) far: Camp,
    /// The card that is being read, and its text.
    pub(super) card: Rect,
    pub(super) note: Rect,
    pub(super) places: Places,
}

impl Camp {
    /// The lord in the middle of a strip, between the plate and the provisions.
    fn across(mut strip: Rect, field: Rect, hand: Rect) -> Self {
        let lord = strip.centred(strip.h, strip.h);
        let wing = (strip.w - lord.w) / 2.0 - 2.5 * GAP;
        let (plate, provisions) = (strip.cut_left(wing, 0.0), strip.cut_right(wing, 0.0));
        Self {
            lord,
            plate: plate.centred(wing, plate.h.min(54.0)),
            provisions: provisions.centred(wing, 30.0),
            field,
            hand,
        }
    }

    /// The plate over the lord, and the provisions under or beside.
    fn stacked(column: Rect, field: Rect, hand: Rect) -> Self {
        let mut column = column.centred(column.w, column.h.min(160.0));
        let height = if column.h > 100.0 { Plate::TALL } else { PLATE };
        let plate = column.cut_top(height, 3.0);
        let (lord, provisions);
        if column.h > 95.0 {
            provisions = column.cut_bottom(30.0, 2.0 * GAP);
            lord = column.centred(column.h, column.h);
        } else {
            let side = column.h.min(56.0);
            column.h = side;
            lord = column.cut_left(side, 2.0 * GAP);
            provisions = column;
        }
        Self {
            lord,
            plate,
            provisions,
            field,
            hand,
        }
    }

    pub(super) fn slot(self, slots: u8, slot: u8) -> Rect {
        let count = f64::from(slots);
        let w = ((self.field.w + GAP) / count - GAP).min(self.field.h / SQUATTEST);
        let pitch = (w * 1.18).min((self.field.w + GAP) / count);
        let middle = self.field.centred(w, self.field.h.min(w * TALLEST));
        middle.moved(pitch * (f64::from(slot) - (count - 1.0) / 2.0), 0.0)
    }

    /// A place for each card of an open hand.
    pub(super) fn cards(self, count: usize) -> Vec<Rect> {
        let rows = Rows {
            widest: 84.0,
            aspect: (SQUATTEST, TALLEST),
            most: 2,
            gap: GAP,
            held: true,
        };
        let cards = rows.fit(self.hand, &[count]);
        let spare = cards.first().map_or(0.0, |top| top.y - self.hand.y);
        let place = |card: Rect| card.centred(card.w - 3.5, card.h).moved(0.0, -spare / 2.0);
        cards.into_iter().map(place).collect()
    }
}

impl Layout {
    /// Only one who `plays` has buttons. With `both_open`, the far hand is shown too.
    pub(super) fn new(space: Space, plays: bool, both_open: bool) -> Self {
        let bar = if plays { space.touch() } else { 0.0 };
        let mut layout = if space.is_landscape() {
            Self::landscape(space.bounds().inset(6.0), bar, both_open)
        } else {
            Self::portrait(space.bounds().inset(6.0), bar, both_open)
        };
        if !plays {
            layout.places.hint = Rect::default();
        }
        layout
    }

    fn portrait(bounds: Rect, bar: f64, both_open: bool) -> Self {
        let mut room = bounds.centred(bounds.w.min(520.0), bounds.h);
        let mut buttons = room.cut_bottom(bar, GAP);
        let hint = buttons.cut_right(bar, 3.0);
        let lord = (room.h * 0.085).clamp(48.0, 64.0);
        let field = (room.h * 0.155).min(room.w / 5.0 * TALLEST - GAP);
        let peep = if both_open { 0.0 } else { lord * 0.25 };
        // What is left is shared by the hands and the reading.
        let rest = room.h - 2.0 * (lord + field) - peep - PROMPT - 10.0 * GAP;
        let hand = match both_open {
            true => rest * 0.3,
            false if bar > 0.0 && rest > 290.0 => (rest * 0.58).min(200.0),
            false => (rest * 0.47).min(120.0),
        };
        let far_hand = room.cut_top(if both_open { hand } else { peep }, GAP);
        let (far_strip, far_field) = (room.cut_top(lord, 2.0 * GAP), room.cut_top(field, GAP));
        let near_hand = room.cut_bottom(hand, GAP);
        let prompt = room.cut_bottom(PROMPT, GAP);
        let (near_strip, near_field) = (
            room.cut_bottom(lord, 2.0 * GAP),
            room.cut_bottom(field, GAP),
        );
        let height = (room.h * 0.72).min(90.0);
        let card = room.cut_left(height / ASPECT, 2.0 * GAP);
        Self {
            near: Camp::across(near_strip, near_field, near_hand),
            far: Camp::across(far_strip, far_field, far_hand),
            card: card.centred(card.w, height),
            note: room,
            places: Places {
                prompt,
                buttons,
                hint,
                ..Places::default()
            },
        }
    }

    fn landscape(bounds: Rect, bar: f64, both_open: bool) -> Self {
        let mut room = bounds.centred(bounds.w.min(bounds.h * 2.5), bounds.h);
        let mut column = room.cut_right((room.w * 0.25).max(178.0), 2.0 * GAP);
        let buttons = column.cut_bottom(bar, GAP);
        let hand = (room.h * if both_open { 0.19 } else { 0.26 }).min(126.0);
        let far_hand = room.cut_top(if both_open { hand } else { room.h * 0.03 }, GAP);
        let mut near_hand = room.cut_bottom(hand, GAP);
        let hint = near_hand.cut_right(bar, GAP).cut_bottom(bar, 0.0);
        let mut lords = room.cut_left((room.w - 340.0).clamp(118.0, 146.0), GAP);
        let far_lord = lords.cut_top((lords.h - GAP) / 2.0, GAP);
        let field = ((room.h - PROMPT) / 2.0 - 2.0).min(room.w / 5.0 * TALLEST);
        let prompt = room.centred(room.w, PROMPT);
        let shift = (room.h - PROMPT - 2.0 * field) / 6.0 + (field + PROMPT) / 2.0;
        let [far_field, near_field] =
            [-shift, shift].map(|by| room.centred(room.w, field).moved(0.0, by));
        let height = (column.h * 0.36).min(170.0);
        let card = column.cut_top(height, GAP).centred(height / ASPECT, height);
        Self {
            near: Camp::stacked(lords, near_field, near_hand),
            far: Camp::stacked(far_lord, far_field, far_hand),
            card,
            note: column,
            places: Places {
                prompt,
                buttons,
                hint,
                ..Places::default()
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stage::fit::{assert_apart_inside, assert_easy_to_hit, screens};

    #[test]
    fn everything_fits_every_screen() {
        for (space, _) in screens().filter(|(_, large_print)| !large_print) {
            for (plays, both_open) in [(true, false), (false, false), (false, true)] {
                let layout = Layout::new(space, plays, both_open);
                let Layout {
                    near, far, places, ..
                } = layout;
                let mut parts = vec![layout.card, layout.note, places.prompt, far.hand];
                for camp in [near, far] {
                    parts.extend([camp.lord, camp.plate, camp.provisions]);
                    parts.extend((0..5).map(|slot| camp.slot(5, slot)));
                }
                parts.extend(near.cards(8));
                if plays {
                    parts.extend([places.buttons, places.hint]);
                    let targets = [
                        places.buttons,
                        places.hint,
                        far.slot(5, 0),
                        near.cards(5)[0],
                    ];
                    assert_easy_to_hit(&targets, space);
                }
                assert_apart_inside(&parts, space.bounds(), space);
            }
        }
    }
}
