//! Where the board, the two players and the controls go.

use crate::stage::{Places, Rect, Space};

const GAP: f64 = 4.0;
const HEAD: f64 = 34.0;
const PROMPT: f64 = 36.0;
/// The least room in which a hero's abilities can be spelled out, and the most that they need.
const NOTE: (f64, f64) = (104.0, 150.0);

pub(super) struct Layout {
    /// A square.
    pub(super) board: Rect,
    /// Each player's plate and points.
    pub(super) near: Rect,
    pub(super) far: Rect,
    /// A squad's heroes, or one hero's abilities.
    pub(super) cards: [Rect; 3],
    pub(super) cycle: Rect,
    /// Without a place of its own, a note lies over the board when it is asked for.
    pub(super) note: Option<Rect>,
    pub(super) places: Places,
}

pub(super) fn thirds(mut row: Rect, gap: f64) -> [Rect; 3] {
    let width = (row.w - 2.0 * gap) / 3.0;
    [(); 3].map(|()| row.cut_left(width, gap))
}

impl Layout {
    pub(super) fn new(space: Space) -> Self {
        let (bounds, touch) = (space.bounds().inset(5.0), space.touch());
        let card = touch + 4.0;
        let head = if bounds.w.min(bounds.h) > 430.0 {
            56.0
        } else {
            HEAD
        };
        let panel = 2.0 * head + PROMPT + card + touch + 5.0 * GAP;
        let (board, far, mut room);
        if space.is_landscape() {
            let side = bounds.h.min(bounds.w - 290.0);
            room = bounds.centred(bounds.w.min(side + 400.0), side.max(panel));
            board = room.cut_left(side, 3.0 * GAP).centred(side, side);
            room = room.centred(room.w, room.h.min(panel + NOTE.1));
            far = room.cut_top(head, 2.0 * GAP);
        } else {
            let side = bounds.w.min(bounds.h - panel);
            room = bounds.centred(
                bounds.w.min(side * 1.2),
                bounds.h.min(side + panel + NOTE.1),
            );
            far = room.cut_top(head, GAP);
            board = room.cut_top(side, GAP).centred(side, side);
        }
        let near = room.cut_top(head, GAP);
        let mut bar = room.cut_bottom(touch, GAP + 1.0);
        let cards = thirds(room.cut_bottom(card, GAP - 1.0), GAP + 1.0);
        let note = (room.h >= PROMPT + NOTE.0).then(|| room.cut_top(room.h - PROMPT - GAP, GAP));
        let (hint, cycle) = (bar.cut_right(touch, 3.0), bar.cut_left(touch, 3.0));
        let places = Places {
            prompt: room,
            buttons: bar,
            hint,
            ..Places::default()
        };
        Self {
            board,
            near,
            far,
            cards,
            cycle,
            note,
            places,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stage::fit::{assert_apart_inside, assert_easy_to_hit, screens};

    #[test]
    fn everything_fits_every_screen() {
        for (space, _) in screens() {
            let layout = Layout::new(space);
            let Places {
                prompt,
                buttons,
                hint,
                ..
            } = layout.places;
            let targets = [&layout.cards[..], &[buttons, hint]].concat();
            let mut all = vec![layout.board, layout.near, layout.far, layout.cycle, prompt];
            all.extend(targets.iter().copied().chain(layout.note));
            assert_apart_inside(&all, space.bounds(), space);
            assert_easy_to_hit(&targets, space);
            assert!(
                layout.board.w > 300.0 && prompt.h > PROMPT - 0.01,
                "{space:?}"
            );
        }
    }
}
