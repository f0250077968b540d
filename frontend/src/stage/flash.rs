//! Brief effects over the picture, such as a hit. One plays once, and none plays under reduced motion.

use std::f64::consts::TAU;
use std::rc::Rc;

use super::{Painter, Pen, Rect, Token};

type Look = Rc<dyn Fn(&Painter, f64)>;

/// It begins with the first picture that has its `id`, and plays to its end whatever comes next.
#[derive(Clone)]
pub(crate) struct Flash {
    id: usize,
    /// In milliseconds, at the usual pace.
    pub(super) length: f64,
    look: Look,
}

fn ease_out(part: f64) -> f64 {
    1.0 - (1.0 - part).powi(3)
}

impl Flash {
    /// `look` is given how much of the time has passed, from 0 to 1.
    pub(crate) fn new(id: usize, length: f64, look: impl Fn(&Painter, f64) + 'static) -> Self {
        Self {
            id,
            length,
            look: Rc::new(look),
        }
    }

    /// Both at once, with `other` on top.
    pub(super) fn with(self, other: Self) -> Self {
        let length = self.length.max(other.length);
        Self::new(self.id, length, move |painter, part| {
            for flash in [&self, &other] {
                let part = part * length / flash.length;
                if part < 1.0 {
                    (flash.look)(painter, part);
                }
            }
        })
    }

    /// A fireball over `at`, which throws sparks.
    pub(crate) fn burst(id: usize, at: Rect) -> Self {
        const SPARKS: u8 = 14;
        let size = (at.w * at.h).sqrt();
        Self::new(id, 550.0, move |painter, part| {
            let spread = ease_out(part);
            painter.faded(1.6 * (1.0 - part), &|| {
                for (share, colour) in [(1.5, "--flash-fire"), (0.95, "--flash-core")] {
                    let ball = size * share * (0.4 + 0.6 * spread) * (1.0 - part * part);
                    painter.fill(at.centred(ball, ball), ball, colour);
                }
                for spark in 0..SPARKS {
                    let (sin, cos) =
                        super::pen::sin_cos(f64::from(spark) * TAU / f64::from(SPARKS) + id as f64);
                    let reach = size * spread * (0.9 + 0.25 * f64::from(spark % 3));
                    let side = size * 0.16 * (1.0 - part);
                    let colour = if spark % 2 == 0 {
                        "--flash-core"
                    } else {
                        "--flash-fire"
                    };
                    painter.fill(
                        at.centred(side, side).moved(cos * reach, sin * reach),
                        side * 0.3,
                        colour,
                    );
                }
            });
        })
    }

    /// Two rings that spread from `at` until they are `reach` times as wide.
    pub(crate) fn ripple(id: usize, at: Rect, reach: f64, colour: Token) -> Self {
        Self::new(id, 550.0, move |painter, part| {
            for lag in [0.0, 0.25].into_iter().filter(|lag| part > *lag) {
                let part = (part - lag) / (1.0 - lag);
                let side = at.w * (0.3 + (reach - 0.3) * ease_out(part));
                painter.faded(1.0 - part, &|| {
                    painter.outline(at.centred(side, side), side, at.w * 0.1, colour);
                });
            }
        })
    }

    /// A figure, such as the damage done, that swells to the height of `at` and drifts up from it.
    pub(crate) fn rising(id: usize, at: Rect, figure: String, colour: Token) -> Self {
        let width = |letter| if letter < '\u{2e80}' { 0.42 } else { 0.72 };
        let letters: f64 = figure.chars().map(width).sum();
        Self::new(id, 950.0, move |painter, part| {
            let size = at.h * (0.5 + 0.5 * ease_out((part * 5.0).min(1.0)));
            let label = at
                .centred(size * (0.5 + letters), size)
                .moved(0.0, -22.0 * part);
            painter.faded(4.0 * (1.0 - part), &|| {
                painter.fill(label.inset(-1.5), size, "--on-accent");
                painter.fill(label, size, colour);
                painter.text(&figure, label.inset(size * 0.14), "--on-accent");
            });
        })
    }

    /// With a word that rises from `at`, and stays `within` these bounds.
    pub(crate) fn captioned(self, word: &'static str, at: Rect, within: Rect) -> Self {
        let letters: f64 = word
            .chars()
            .map(|letter| if letter.is_ascii() { 9.5 } else { 16.0 })
            .sum();
        let mut label = at
            .centred(letters + 16.0, 24.0)
            .moved(0.0, -at.h / 2.0 - 8.0);
        label.x = label.x.min(within.right() - label.w).max(within.x);
        label.y = label.y.max(within.y + 14.0);
        Self::new(self.id, self.length * 1.5, move |painter, part| {
            if part * 1.5 < 1.0 {
                (self.look)(painter, part * 1.5);
            }
            let label = label.moved(0.0, -14.0 * ease_out(part));
            painter.faded(4.0 * (1.0 - part), &|| {
                painter.fill(label, 12.0, "--art-contour");
                painter.text(word, label.centred(label.w - 10.0, 15.0), "--flash-core");
            });
        })
    }
}

/// The flashes that are playing.
#[derive(Default)]
pub(super) struct Flashes {
    /// Those of the last picture.
    known: Vec<usize>,
    /// Each with when it began, and with its length at the pace of that moment.
    playing: Vec<(f64, Flash)>,
}

impl Flashes {
    /// Starts the new ones, which take `tempo` times their usual length.
    pub(super) fn take(&mut self, flashes: Vec<Flash>, now: f64, tempo: f64) {
        let known = std::mem::replace(
            &mut self.known,
            flashes.iter().map(|flash| flash.id).collect(),
        );
        let fresh = flashes
            .into_iter()
            .filter(|flash| !known.contains(&flash.id));
        self.playing.extend(fresh.map(|flash| {
            (
                now,
                Flash {
                    length: flash.length * tempo,
                    ..flash
                },
            )
        }));
    }

    pub(super) fn cut(&mut self) {
        self.playing.clear();
    }

    /// Returns whether another frame is needed.
    pub(super) fn paint(&mut self, painter: &Painter, now: f64) -> bool {
        self.playing
            .retain(|(start, flash)| now < start + flash.length);
        painter.context.set_global_alpha(1.0);
        for (start, flash) in &self.playing {
            (flash.look)(painter, (now - start) / flash.length);
        }
        !self.playing.is_empty()
    }
}
