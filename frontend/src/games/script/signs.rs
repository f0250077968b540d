//! The signs over a board and its pieces: the last move, and what may be picked. Each has a shape
//! of its own, so that colour is never the only difference.

use super::board::{Board, Frame};
use super::ground::draw_brackets;
use super::picks::Role;
use super::zone::{Kind, Zone};
use crate::stage::{Ink, Pen, Pose, Rect, corner};

/// A stone has a dot, since it leaves no room for more. Any other spot has brackets.
pub(super) fn draw_last(pen: &dyn Pen, zone: &Zone, board: &Board, frame: Frame) {
    for &index in &board.last {
        let Some(spot) = board.spots.get(index).map(|spot| frame.spot(spot.at)) else {
            continue;
        };
        match zone.pieces.iter().rfind(|piece| piece.at == Some(index)) {
            Some(stone) if stone.kind == Kind::Stone && stone.text.given().is_none() => {
                let dot = spot.inset(spot.w * 0.33);
                pen.fill(dot.inset(-spot.w * 0.04), spot.w, "--paint-white");
                pen.fill(dot, spot.w, "--paint-red");
            }
            Some(pawn) if pawn.kind == Kind::Pawn => {
                let wide = spot.inset(-spot.w * 0.16);
                draw_brackets(pen, wide.inset(-spot.w * 0.05), "--paint-white");
                draw_brackets(pen, wide, "--art-contour");
            }
            Some(_) => draw_brackets(pen, spot.inset(-spot.w * 0.02), "--board-last"),
            None => draw_brackets(pen, spot.inset(spot.w * 0.2), "--board-last"),
        }
    }
}

/// On an empty spot that may be picked next.
pub(super) fn draw_vacancy(pen: &dyn Pen, spot: Rect) {
    let dot = spot.inset(spot.w * 0.33);
    pen.fill(dot.inset(-spot.w * 0.05), spot.w, "--paint-white");
    pen.fill(dot, spot.w, "--board-next");
}

/// Round a piece or a spot. `is_first` says that nothing has been picked yet.
pub(super) fn draw_ring(pen: &dyn Pen, rect: Rect, is_round: bool, role: Role, is_first: bool) {
    let radius = if is_round { rect.w } else { corner(rect) + 2.0 };
    let width = (rect.w * 0.085).clamp(2.2, 4.0);
    let ring = |out: f64, width, colour| pen.outline(rect.inset(-out), radius, width, colour);
    match role {
        Role::Afresh => {}
        Role::Next if is_first => ring(width * 0.25, width * 0.75, "--board-next"),
        Role::Next => {
            ring(width * 0.9, width * 1.6, "--paint-white");
            ring(width * 0.6, width, "--board-next");
        }
        Role::Picked | Role::Aimed => {
            ring(width + 1.0, width + 2.0, "--art-contour");
            ring(width, width, "--highlight");
        }
    }
}

/// Lines across a grid through the spot that is aimed at, which a finger would hide.
pub(super) fn draw_sights(pen: &dyn Pen, spot: Rect, frame: Frame) {
    let (field, (x, y)) = (frame.area.inset(frame.pitch * 0.5), spot.centre());
    pen.faded(0.55, &|| {
        pen.fill(
            Rect::new(field.x, y - 1.5, field.w, 3.0),
            1.5,
            "--board-next",
        );
        pen.fill(
            Rect::new(x - 1.5, field.y, 3.0, field.h),
            1.5,
            "--board-next",
        );
    });
}

/// From where a piece stands to the spot that is aimed at, stopping short of both.
pub(super) fn draw_arrow(pen: &dyn Pen, from: Rect, to: Rect) {
    let (long, side) = (from.distance(to).max(0.01), to.w);
    let at = |far: f64| from.towards(to, far / long).centre();
    let (start, tip) = ((side * 0.45).min(long * 0.3), long - side * 0.2);
    let neck = (tip - side * 0.5).max(start);
    let piece = |path, start, end, width| {
        let ink = [Ink::solid("--board-next", path).flat()];
        pen.draw(&ink, Pose::between(at(start), at(end), width));
    };
    piece("M0 0H100V100H0z", start, neck + 0.5, side * 0.18);
    piece("M0 0L100 50L0 100z", neck, tip, side * 0.55);
}

/// Behind a pawn that may be picked, which would hide a ring.
pub(super) fn draw_glow(pen: &dyn Pen, pawn: Rect) {
    let glow = pawn.inset(-pawn.w * 0.1).moved(0.0, pawn.w * 0.05);
    pen.fill(glow.inset(-1.5), glow.w, "--paint-white");
    pen.fill(glow, glow.w, "--highlight");
    pen.outline(glow, glow.w, 2.0, "--art-contour");
}

/// How many pieces a pile has, on its top one.
pub(super) fn draw_count(pen: &dyn Pen, top: Rect, count: usize) {
    let (count, size) = (count.to_string(), (top.w * 0.42).clamp(11.0, 20.0));
    let tag = top.centred(size * (0.7 + 0.6 * count.len() as f64), size * 1.3);
    pen.fill(tag, tag.h, "--card-face");
    pen.text(&count, tag.centred(tag.w, size), "--card-ink");
}
