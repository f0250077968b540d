//! Where the two backpacks and their owners go. A player gets one large backpack to act on, and a spectator two equal ones.

use crate::stage::{Places, Rect, Space};

const GAP: f64 = 5.0;
const HEAD: f64 = 36.0;
const PROMPT: f64 = 22.0;
/// The least room beside the small backpack.
const PANEL: f64 = 172.0;

/// The place of one player.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    /// A square.
    pub(super) pack: Rect,
    /// Their master and their plate.
    pub(super) head: Rect,
    pub(super) energy: Rect,
    /// A card for each of their pieces.
    pub(super) cards: Rect,
}

pub(super) struct Layout {
    pub(super) near: Corner,
    pub(super) far: Corner,
    pub(super) places: Places,
}

fn square(room: Rect) -> Rect {
    let side = room.w.min(room.h);
    room.centred(side, side)
}

impl Corner {
    /// The head and the energy side by side, over one row of cards.
    fn strip(pack: Rect, mut room: Rect) -> Self {
        let mut head = room.cut_top(HEAD, 3.0);
        let energy = head.cut_right((head.w * 0.36).min(130.0), 2.0 * GAP);
        Self {
            pack,
            head,
            energy: energy.centred(energy.w, 20.0),
            cards: room,
        }
    }

    /// A backpack `side` wide, and all the rest in a column beside it.
    fn beside(mut room: Rect, side: f64) -> Self {
        let pack = square(room.cut_left(side, GAP));
        let (head, energy) = (room.cut_top(HEAD, 2.0), room.cut_top(18.0, 3.0));
        Self {
            pack,
            head,
            energy,
            cards: room,
        }
    }
}

impl Layout {
    /// With `at_home` the player acts on their own backpack, and the two corners change places.
    pub(super) fn for_player(space: Space, at_home: bool) -> Self {
        let bounds = space.bounds().inset(6.0);
        let touch = space.touch();
        let below = touch + PROMPT + 2.0 * GAP;
        // The cards of the large backpack's owner are then there to be tapped.
        let taller = if at_home { 24.0 } else { 0.0 };
        let (large, far, mut home, prompt, mut bar);
        if space.is_landscape() {
            // Where there is height to spare, the opponent sits over their backpack.
            let strip = if bounds.h > 450.0 { 84.0 + taller } else { 0.0 };
            let side = (bounds.h - strip).min(bounds.w * 0.5);
            home = bounds.centred(
                bounds.w.min(side * 2.6),
                (side + strip).max(330.0).min(bounds.h),
            );
            let mut column = home.cut_right(side, 2.0 * GAP);
            far = if strip > 0.0 {
                column.cut_top(strip - GAP, GAP)
            } else {
                home.cut_top(68.0 + taller, GAP)
            };
            large = square(column);
            bar = home.cut_bottom(touch, 2.0);
            prompt = home.cut_bottom(if strip > 0.0 { 2.0 * PROMPT } else { PROMPT }, 2.0);
        } else {
            let strip = if bounds.h > 680.0 { 82.0 } else { 66.0 } + taller;
            let side = bounds
                .w
                .min(bounds.h - strip - GAP - below - 152.0 + taller);
            home = bounds.centred(
                bounds.w.min(side * 1.3),
                bounds.h.min(strip + below + side * 1.65),
            );
            far = home.cut_top(strip, GAP);
            large = square(home.cut_top(side, 3.0));
            prompt = home.cut_top(PROMPT, 3.0);
            bar = home.cut_bottom(touch, GAP + 1.0);
        }
        let mut near = if home.h > home.w * 0.8 {
            let strip = home.cut_top(HEAD + 72.0, GAP);
            Corner::strip(square(home), strip)
        } else {
            let side = home.h.min(home.w - PANEL);
            Corner::beside(home.centred(home.w, home.h.min(side.max(200.0))), side)
        };
        let mut far = Corner::strip(large, far);
        if at_home {
            std::mem::swap(&mut near, &mut far);
        }
        let hint = bar.cut_right(touch, 3.0);
        let places = Places {
            prompt,
            buttons: bar,
            hint,
            ..Places::default()
        };
        Self { near, far, places }
    }

    pub(super) fn for_spectator(space: Space) -> Self {
        let mut room = space.bounds().inset(6.0);
        let (near, far, prompt);
        if space.is_landscape() {
            prompt = room.cut_bottom(PROMPT, 0.0);
            let half = |room: Rect| {
                if room.w > room.h + 120.0 {
                    return Corner::beside(room, room.h.min(room.w - 150.0));
                }
                let side = room.w.min(room.h - 74.0);
                let mut room = room.centred(side.max(280.0).min(room.w), side + 74.0);
                let strip = room.cut_top(70.0, 4.0);
                Corner::strip(square(room), strip)
            };
            near = half(room.cut_left(room.w / 2.0 - GAP, 2.0 * GAP));
            far = half(room);
        } else {
            let side = ((room.h - PROMPT) / 2.0 - GAP).min(room.w - 128.0);
            room = room.centred(room.w, 2.0 * (side + GAP) + PROMPT);
            far = Corner::beside(room.cut_top(side, GAP), side);
            prompt = room.cut_top(PROMPT, GAP);
            near = Corner::beside(room, side);
        }
        Self {
            near,
            far,
            places: Places {
                prompt,
                ..Places::default()
            },
        }
    }
}

/// `count` cards in `room`, in as many rows as makes them largest.
pub(super) fn cards(room: Rect, count: usize) -> Vec<Rect> {
    let size = |rows: usize| {
        (
            room.w / count.div_ceil(rows).max(1) as f64,
            room.h / rows as f64,
        )
    };
    let merit = |rows: &usize| (size(*rows).0.min(size(*rows).1 * 1.25) * 10.0) as i32;
    let rows = (1..=count).rev().max_by_key(merit).unwrap_or(1);
    let (across, (w, h)) = (count.div_ceil(rows), size(rows));
    let place = |index: usize| {
        let (col, row) = ((index % across) as f64, (index / across) as f64);
        Rect::new(room.x + col * w, room.y + row * h, w, h)
    };
    (0..count).map(place).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stage::fit::{assert_apart_inside, assert_easy_to_hit, screens};

    fn parts(layout: &Layout) -> Vec<Rect> {
        let corners = [layout.near, layout.far].map(|it| [it.pack, it.head, it.energy, it.cards]);
        [corners.concat(), vec![layout.places.prompt]].concat()
    }

    #[test]
    fn everything_fits_every_screen() {
        for ((space, _), at_home) in screens().flat_map(|it| [(it, false), (it, true)]) {
            let layout = Layout::for_player(space, at_home);
            let Places { buttons, hint, .. } = layout.places;
            let all = [parts(&layout), vec![buttons, hint]].concat();
            assert_apart_inside(&all, space.bounds(), space);
            assert_easy_to_hit(&[buttons, hint], space);
            for card in cards(layout.near.cards, 5) {
                assert!(
                    card.w.min(card.h) * space.scale > 36.0,
                    "{card:?} in {space:?}"
                );
            }
            let (large, small) = match at_home {
                true => (layout.near, layout.far),
                false => (layout.far, layout.near),
            };
            assert!(large.pack.w > 260.0 && small.pack.w > 100.0, "{space:?}");
            assert_apart_inside(&parts(&Layout::for_spectator(space)), space.bounds(), space);
        }
    }
}
