//! For the tests of each game's layout: every size of screen, and what it means to fit one.

use super::{Rect, Space};

/// Each with usual and with large print.
pub(crate) fn screens() -> impl Iterator<Item = (Space, bool)> {
    let sizes = (276..=1400).step_by(31).flat_map(|short| {
        let long = (524.max(short)..=2600).step_by(97);
        long.flat_map(move |long| [(long, short), (short.max(320), long)])
    });
    sizes.flat_map(|(width, height)| {
        let space = Space::of(width.into(), height.into());
        [(space, false), (space, true)]
    })
}

pub(crate) fn assert_apart_inside(rects: &[Rect], bounds: Rect, space: Space) {
    let bounds = bounds.inset(-0.01);
    for (index, a) in rects.iter().enumerate() {
        assert!(a.w > 0.0 && a.h > 0.0, "{a:?} is empty in {space:?}");
        assert!(
            bounds.contains(a.x, a.y) && bounds.contains(a.right(), a.bottom()),
            "{a:?} leaves {bounds:?} in {space:?}"
        );
        for b in &rects[index + 1..] {
            assert!(
                !a.inset(0.01).overlaps(*b),
                "{a:?} overlaps {b:?} in {space:?}"
            );
        }
    }
}

pub(crate) fn assert_easy_to_hit(targets: &[Rect], space: Space) {
    for target in targets {
        let side = target.w.min(target.h) * space.scale;
        assert!(side > 43.99, "{target:?} in {space:?}");
    }
}
