//! The ring in the middle of the cloth, whose arrows show which way play goes round.

use super::{Ink, Pen, Pose, Rect, Sprite};

const ARROW: &[Ink] = &[Ink::solid("--felt-arrow", "M92 50L12 92L34 50L12 8z").flat()];

/// As the seats are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turning {
    Clockwise,
    Anticlockwise,
}

impl Turning {
    pub(crate) fn ring(self, rect: Rect) -> Sprite {
        Sprite::scenery(rect, move |painter, ring| {
            let radius = ring.w.min(ring.h) / 2.0;
            painter.fill(ring, radius, "--felt-pool");
            painter.outline(ring, radius, 1.5, "--felt-line");
            // Halfway round each corner, where no card lies.
            let [x, y] = [ring.w, ring.h].map(|side| side / 2.0 - radius * 0.293 - 0.5);
            let back = if self == Self::Clockwise { 0.5 } else { 2.5 };
            for (turns, (x, y)) in (0..).zip([(x, -y), (x, y), (-x, y), (-x, -y)]) {
                let place = ring.centred(14.0, 14.0).moved(x, y);
                painter.draw(ARROW, Pose::turned_icon(place, f64::from(turns) + back));
            }
        })
    }
}
