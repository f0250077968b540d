//! A hero as a piece: its figure on its side's base, with its health and its charges.

use paizhuo_shared::engine::Seat;
use paizhuo_shared::games::tactics::{Config, Figure, Unit};

use super::art;
use crate::stage::{Pen, Pose, Rect, Token};

pub(super) fn side_colour(is_near: bool) -> Token {
    if is_near {
        "--tactics-near"
    } else {
        "--tactics-far"
    }
}

/// The near side's base is round and the far side's square, so that colour is not the only sign.
pub(super) fn paint_figure(pen: &dyn Pen, rect: Rect, figure: Figure, is_near: bool) {
    let side = rect.w.min(rect.h);
    let (base, radius) = if is_near { (0.94, 0.5) } else { (0.88, 0.14) };
    let base = rect.centred(side * base, side * base);
    pen.fill(base, side * radius, side_colour(is_near));
    pen.outline(base, side * radius, side * 0.04, art::DARK);
    pen.draw(
        art::figure(figure),
        Pose::icon(rect.inset(side * 0.05).moved(0.0, -side * 0.04)),
    );
}

/// A row of `all` dots, of which the first `lit` are bright.
pub(super) fn paint_pips(pen: &dyn Pen, rect: Rect, lit: u8, all: u8) {
    let pitch = rect.w / f64::from(all.max(1));
    for pip in 0..all {
        let side = pitch.min(rect.h);
        let dot =
            Rect::new(rect.x + pitch * f64::from(pip), rect.y, pitch, rect.h).centred(side, side);
        pen.fill(dot, side, art::DARK);
        let (inset, colour) = if pip < lit {
            (0.12, art::FIRE)
        } else {
            (0.34, "--gear-iron")
        };
        pen.fill(dot.inset(side * inset), side, colour);
    }
}

#[derive(Clone, Copy)]
pub(super) struct Piece {
    unit: Unit,
    figure: Figure,
    full_health: u8,
    full_charges: u8,
    is_near: bool,
}

impl Piece {
    pub(super) fn new(config: &Config, unit: &Unit, near: Seat) -> Self {
        let hero = config.hero(unit.hero);
        Self {
            unit: *unit,
            figure: hero.map_or(Figure::Guard, |hero| hero.figure),
            full_health: hero.map_or(1, |hero| hero.health),
            full_charges: config.numbers.ultimate_cost,
            is_near: unit.seat == near,
        }
    }

    pub(super) fn paint_bare(&self, pen: &dyn Pen, rect: Rect) {
        paint_figure(pen, rect, self.figure, self.is_near);
    }

    pub(super) fn paint(&self, pen: &dyn Pen, rect: Rect) {
        let (unit, side) = (&self.unit, rect.w);
        let part = |x: f64, y: f64, w: f64, h: f64| {
            Rect::new(rect.x + x * side, rect.y + y * side, w * side, h * side)
        };
        self.paint_bare(pen, rect);
        if unit.acted {
            let radius = if self.is_near { side } else { side * 0.14 };
            let veil = rect.inset(side * if self.is_near { 0.03 } else { 0.06 });
            pen.faded(0.45, &|| pen.fill(veil, radius, "--tactics-tile-dark"));
            pen.draw(art::TICK, Pose::icon(part(0.7, 0.0, 0.3, 0.3)));
        }
        if unit.rooted {
            pen.draw(art::VINES, Pose::icon(rect));
        }

        let bar = part(0.3, 0.86, 0.68, 0.13);
        pen.fill(bar, side, art::DARK);
        let mut left = bar.inset(side * 0.025);
        left.w *= (f64::from(unit.health) / f64::from(self.full_health)).min(1.0);
        let low = u16::from(unit.health) * 3 <= self.full_health.into();
        pen.fill(left, side, if low { art::FIRE } else { "--tactics-health" });
        let badge = part(-0.01, 0.63, 0.38, 0.38);
        pen.fill(badge, side, art::DARK);
        pen.text(
            &unit.health.to_string(),
            badge.centred(side * 0.32, side * 0.28),
            art::WHITE,
        );
        paint_pips(
            pen,
            part(0.4, 0.72, 0.58, 0.15),
            unit.charges,
            self.full_charges,
        );
    }
}
