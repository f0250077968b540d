//! The moment that a big play gets. Each is over within a second, and lies under all controls.

use std::f64::consts::TAU;

use super::pen::sin_cos;
use super::{Flash, Ink, Pen, Pose, Rect, Token};

const FIRE: Token = "--flash-fire";
const GLOW: Token = "--flash-core";
const RED: Token = "--gear-red";

#[rustfmt::skip]
const ROCKET: &[Ink] = &[
    Ink::solid(FIRE, "M38 72Q30 100 50 136Q70 100 62 72z").flat(),
    Ink::solid(GLOW, "M43 72Q40 92 50 110Q60 92 57 72z").flat(),
    Ink::solid(RED, "M36 48L20 66V82L38 70zM64 48L80 66V82L62 70z"),
    Ink::solid("--gear-white", "M50 2Q76 30 62 74H38Q24 30 50 2z"),
    Ink::solid(RED, "M50 2Q60 13 64 26H36Q40 13 50 2z"),
    Ink::disc("--gear-glass", 50, 43, 7),
];
const RAY: &[Ink] = &[Ink::solid(GLOW, "M50 36L46 0H54z").flat()];
const PETAL: &str = "M50 4Q100 40 50 96Q0 40 50 4z";

impl Flash {
    pub(crate) fn bomb(id: usize, at: Rect) -> Self {
        let ball = at.centred(at.h * 1.5, at.h * 1.5);
        Self::burst(id, ball).with(Self::ripple(id, ball, 3.2, GLOW))
    }

    /// It lifts off from `at`, and leaves by the top.
    pub(crate) fn rocket(id: usize, at: Rect) -> Self {
        let pad = at.centred(130.0, 130.0);
        let flight = Self::new(id, 850.0, move |painter, part| {
            let rise = (pad.bottom() + 60.0) * part * part;
            for puff in 0..7 {
                let age = (part - f64::from(puff) / 9.0).max(0.0);
                let height = (pad.bottom() + 60.0) * (f64::from(puff) / 9.0).powi(2);
                let cloud = pad
                    .centred(age * 110.0, age * 80.0)
                    .moved(0.0, 50.0 - height);
                painter.faded(0.7 * (1.0 - part), &|| {
                    painter.fill(cloud, cloud.w, "--gear-white")
                });
            }
            painter.draw(ROCKET, Pose::icon(pad.moved(0.0, -rise)));
        });
        flight.with(Self::burst(id, at.centred(60.0, 60.0)))
    }

    /// Rays of gold that turn and spread from `at`.
    pub(crate) fn glory(id: usize, at: Rect) -> Self {
        Self::new(id, 800.0, move |painter, part| {
            let side = 130.0 + 230.0 * part.sqrt();
            painter.faded(1.4 * (1.0 - part), &|| {
                for ray in 0..12 {
                    let turns = f64::from(ray) / 3.0 + part * 0.4;
                    painter.draw(RAY, Pose::turned_icon(at.centred(side, side), turns));
                }
            });
        })
    }

    /// Petals that are thrown up over all of `bounds`.
    pub(crate) fn shower(id: usize, bounds: Rect) -> Self {
        Self::new(id, 950.0, move |painter, part| {
            let spread = 1.0 - (1.0 - part).powi(3);
            painter.faded(3.0 * (1.0 - part), &|| {
                for petal in 0..44_u8 {
                    let nth = f64::from(petal);
                    let (sin, cos) = sin_cos(nth * TAU * 0.382);
                    let reach = spread * (nth / 44.0).sqrt() * 0.55;
                    let fall = bounds.h * (0.18 * part * part - 0.1);
                    let place = (bounds.centred(22.0, 22.0))
                        .moved(cos * reach * bounds.w, sin * reach * bounds.h * 0.8 + fall);
                    let colour = [RED, GLOW, "--flash-petal"][usize::from(petal % 3)];
                    let pose = Pose::turned_icon(place, nth + part * 3.0);
                    painter.draw(&[Ink::solid(colour, PETAL).flat()], pose);
                }
            });
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_is_over_within_a_second() {
        for moment in [Flash::bomb, Flash::rocket, Flash::glory, Flash::shower] {
            assert!(moment(0, Rect::default()).length < 1000.0);
        }
    }
}
