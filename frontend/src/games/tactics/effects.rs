//! The flash that goes with the event last shown. Each skill and ultimate has its own, and none decides anything.

use std::f64::consts::{PI, TAU};

use paizhuo_shared::games::tactics::{Cause, Event, Figure, Slot, Terrain, UnitId};

use super::ground::bearing;
use super::token::{Piece, side_colour};
use super::{Battle, art, words};
use crate::platform::i18n::tf;
use crate::stage::{Flash, Ink, Pen, Picture, Pose, Rect, Token, signed};

/// The share of an ultimate's time for which its hero is announced.
const ANNOUNCEMENT: f64 = 0.45;

/// In milliseconds.
pub(super) fn length(slot: Slot) -> f64 {
    match slot {
        Slot::Attack => 420.0,
        Slot::Skill => 650.0,
        Slot::Ultimate => 1600.0,
    }
}

/// One use of an ability, as places on the screen.
pub(super) struct Effect {
    pub(super) figure: Figure,
    pub(super) slot: Slot,
    pub(super) name: String,
    pub(super) colour: Token,
    pub(super) board: Rect,
    pub(super) from: Rect,
    pub(super) to: Rect,
    pub(super) area: Vec<Rect>,
}

/// How far `part` is through the stretch from `start` to `end`, if it is in it.
fn during(part: f64, start: f64, end: f64) -> Option<f64> {
    (start..=end)
        .contains(&part)
        .then(|| (part - start) / (end - start))
}

/// Up to 1 and down again, with a rest at the top.
fn swell(part: f64) -> f64 {
    ((part * PI).sin() * 1.8).min(1.0)
}

fn scaled(rect: Rect, by: f64) -> Rect {
    rect.centred(rect.w * by, rect.h * by)
}

/// It grows at `rect`, and fades.
fn bloom(pen: &dyn Pen, inks: &[Ink], rect: Rect, turns: f64, part: f64) {
    let pose = Pose::turned_icon(scaled(rect, 0.4 + 0.75 * part.sqrt()), turns);
    pen.faded(swell(part), &|| pen.draw(inks, pose));
}

fn ring(pen: &dyn Pen, rect: Rect, reach: f64, colour: Token, part: f64) {
    let ring = scaled(rect, 0.5 + reach * part);
    pen.faded(1.0 - part, &|| {
        pen.outline(ring, ring.w, rect.w * 0.16, colour)
    });
}

/// A band across the board, which comes and goes.
fn band(pen: &dyn Pen, board: Rect, colour: Token, part: f64, content: &dyn Fn(Rect)) {
    let band = board.centred(board.w, board.h * 0.2);
    pen.faded(swell(part), &|| {
        pen.fill(band.centred(band.w, band.h * 1.12), 0.0, colour);
        pen.fill(band, 0.0, art::DARK);
        content(band.moved((0.5 - part).powi(3) * band.w * 0.8, 0.0));
    });
}

impl Effect {
    /// `part` is how much of its time has passed.
    pub(super) fn paint(&self, pen: &dyn Pen, part: f64) {
        match self.slot {
            Slot::Attack => self.attack(pen, part),
            Slot::Skill => self.skill(pen, part),
            Slot::Ultimate => match during(part, ANNOUNCEMENT, 1.0) {
                Some(part) => self.ultimate(pen, part),
                None => band(
                    pen,
                    self.board,
                    self.colour,
                    part / ANNOUNCEMENT,
                    &|mut room| {
                        let portrait = scaled(room.cut_left(room.w * 0.42, 0.0), 1.7);
                        pen.fill(
                            portrait.centred(portrait.h, portrait.h),
                            portrait.h,
                            self.colour,
                        );
                        pen.draw(art::figure(self.figure), Pose::icon(portrait));
                        pen.text(
                            &self.name,
                            room.centred(room.w * 0.9, room.h * 0.55),
                            art::GLOW,
                        );
                    },
                ),
            },
        }
    }

    fn throw(&self, pen: &dyn Pen, inks: &[Ink], size: f64, part: f64) {
        let place = scaled(self.from.towards(self.to, part), size);
        pen.draw(inks, Pose::turned_icon(place, bearing(self.from, self.to)));
    }

    fn attack(&self, pen: &dyn Pen, part: f64) {
        let missile = match self.figure {
            Figure::Archer => art::ARROW,
            Figure::Mage => art::FIREBALL,
            Figure::Healer => art::NEEDLE,
            Figure::Guard | Figure::Rider | Figure::Rogue => {
                return bloom(
                    pen,
                    art::SLASH,
                    self.to,
                    bearing(self.from, self.to) + part,
                    part,
                );
            }
        };
        during(part, 0.0, 0.7).inspect(|part| self.throw(pen, missile, 0.8, *part));
    }

    fn skill(&self, pen: &dyn Pen, part: f64) {
        let Self { from, to, .. } = *self;
        let (flight, landed) = (during(part, 0.0, 0.4), during(part, 0.35, 1.0));
        match self.figure {
            Figure::Guard => {
                bloom(
                    pen,
                    art::SHIELD,
                    from.towards(to, 0.3 + 0.6 * part * part),
                    0.0,
                    part,
                );
                during(part, 0.6, 1.0).inspect(|part| ring(pen, to, 1.4, art::WHITE, *part));
            }
            Figure::Archer => {
                flight.inspect(|part| self.throw(pen, art::ARROW, 0.8, *part));
                for turns in [0.0, 1.0, 2.0] {
                    landed.inspect(|part| {
                        bloom(pen, art::VINES, scaled(to, 1.2), turns + part, *part)
                    });
                }
            }
            Figure::Mage => {
                flight.inspect(|part| self.throw(pen, art::FIREBALL, 1.0, *part));
                landed.inspect(|part| self.over_area(pen, art::FLAME, *part));
            }
            Figure::Rider => {
                for lag in [0.0, 0.15, 0.3] {
                    let gust = during(part, lag, lag + 0.7);
                    gust.inspect(|part| {
                        pen.faded(swell(*part), &|| self.throw(pen, art::GUST, 1.1, *part))
                    });
                }
            }
            Figure::Healer => {
                ring(pen, to, 1.2, art::CURE, part);
                for (lag, aside) in [(0.0, -0.3), (0.2, 0.3), (0.4, 0.0)] {
                    let place =
                        |part: f64| scaled(to, 0.45).moved(aside * to.w, (0.3 - 0.8 * part) * to.h);
                    during(part, lag, lag + 0.6)
                        .inspect(|part| bloom(pen, art::PLUS, place(*part), 0.0, *part));
                }
            }
            Figure::Rogue => {
                for place in [from, to] {
                    bloom(pen, art::SMOKE, scaled(place, 1.3), part * 2.0, part);
                }
            }
        }
    }

    fn ultimate(&self, pen: &dyn Pen, part: f64) {
        let Self {
            from, to, board, ..
        } = *self;
        match self.figure {
            Figure::Guard => {
                self.over_area(pen, art::CRACKS, part);
                for lag in [0.0, 0.2, 0.4] {
                    during(part, lag, lag + 0.6)
                        .inspect(|part| ring(pen, to, 3.2, "--gear-bark", *part));
                }
            }
            Figure::Archer => {
                let end = self
                    .area
                    .iter()
                    .copied()
                    .max_by_key(|cell| cell.distance(from) as u32);
                let tip = from.towards(end.unwrap_or(to), (part * 2.0).min(1.0));
                pen.faded(swell(part), &|| {
                    for (width, colour) in [(0.6, art::FIRE), (0.3, art::GLOW)] {
                        pen.fill(
                            scaled(from, width).joined(scaled(tip, width)),
                            from.w,
                            colour,
                        );
                    }
                    pen.draw(
                        art::ARROW,
                        Pose::turned_icon(scaled(tip, 1.6), bearing(from, to)),
                    );
                });
            }
            Figure::Mage => {
                let sky = to.moved(-board.w * 0.4, -board.h * 0.7);
                let fall = |part: f64| {
                    Pose::turned_icon(scaled(sky.towards(to, part * part), 2.4), bearing(sky, to))
                };
                during(part, 0.0, 0.45).inspect(|part| pen.draw(art::FIREBALL, fall(*part)));
                if let Some(part) = during(part, 0.42, 1.0) {
                    ring(pen, to, 4.0, art::GLOW, part);
                    self.over_area(pen, art::FLAME, part);
                }
            }
            Figure::Rider => {
                for (lag, aside) in [(0.0, -0.35), (0.2, 0.35), (0.4, 0.0)] {
                    if let Some(part) = during(part, lag, lag + 0.6) {
                        let place = to.moved(aside * to.w, 0.0);
                        let pose = Pose::turned_icon(
                            scaled(place, 1.0 + 2.0 * (1.0 - part).powi(5)),
                            aside,
                        );
                        ring(pen, place, 2.0, "--gear-wood", part);
                        pen.faded(swell(part), &|| pen.draw(art::HORSESHOE, pose));
                    }
                }
            }
            Figure::Healer => {
                ring(pen, from, 9.0, art::CURE, part);
                for petal in (0..20).map(f64::from) {
                    let (sin, cos) = (petal * TAU * 0.382 + part * 1.5).sin_cos();
                    let reach = board.w * 0.1 * (petal + 1.0).sqrt() * part.sqrt();
                    let place = scaled(from.towards(board.centred(from.w, from.h), part), 0.6);
                    bloom(
                        pen,
                        art::BLOSSOM,
                        place.moved(cos * reach, sin * reach),
                        part * 2.0,
                        part,
                    );
                }
            }
            Figure::Rogue => {
                pen.faded(0.6 * swell(part), &|| pen.fill(board, 0.0, "--tactics-pit"));
                during(part, 0.0, 0.5).inspect(|part| bloom(pen, art::SMOKE, from, *part, *part));
                for (lag, turns) in [(0.25, 0.0), (0.4, 1.0), (0.55, 2.5)] {
                    during(part, lag, lag + 0.45)
                        .inspect(|part| bloom(pen, art::SLASH, scaled(to, 1.8), turns, *part));
                }
            }
        }
    }

    fn over_area(&self, pen: &dyn Pen, inks: &[Ink], part: f64) {
        for cell in &self.area {
            bloom(pen, inks, *cell, 0.0, part);
        }
    }
}

pub(super) fn compose(picture: &mut Picture, battle: &Battle<'_>) {
    if let Some(event) = battle.setting.past.newest_first().next() {
        picture.flashes = flashes(battle, &event).unwrap_or_default();
    }
}

fn flashes(battle: &Battle<'_>, event: &Event) -> Option<Vec<Flash>> {
    let (id, arena, ground) = (battle.setting.past.count(), battle.arena, battle.ground);
    let at = |unit: UnitId| Some(ground.cell(arena.public.unit(unit)?.cell));
    let figure = |rect: Rect, amount: i64, colour| {
        Flash::rising(id, scaled(rect, 0.55), signed(amount), colour)
    };
    Some(match *event {
        Event::Used {
            unit,
            slot,
            from,
            target,
        } => {
            let unit = arena.public.unit(unit)?;
            let hero = arena.config.hero(unit.hero)?;
            let ability = hero.ability(slot);
            let effect = Effect {
                figure: hero.figure,
                slot,
                name: words::name(&ability.name).to_owned(),
                colour: side_colour(unit.seat == battle.near),
                board: ground.area(),
                from: ground.cell(from),
                to: ground.cell(target),
                area: arena
                    .area(ability, from, target)
                    .iter()
                    .map(|cell| ground.cell(cell))
                    .collect(),
            };
            vec![Flash::new(id, length(slot), move |painter, part| {
                effect.paint(painter, part)
            })]
        }
        Event::Hurt {
            unit,
            amount,
            cause,
            ..
        } => {
            let rect = at(unit)?;
            let impact = match cause {
                Cause::Blow => Flash::burst(id, scaled(rect, 0.6)),
                Cause::Collision => Flash::ripple(id, rect, 1.6, art::WHITE),
                Cause::Pit => Flash::ripple(id, rect, 2.0, "--tactics-pit"),
            };
            vec![impact, figure(rect, -i64::from(amount), art::HARM)]
        }
        Event::Healed { unit, amount } => vec![figure(at(unit)?, amount.into(), art::CURE)],
        Event::KnockedOut { unit } => {
            let (rect, piece) = (
                at(unit)?,
                Piece::new(arena.config, arena.public.unit(unit)?, battle.near),
            );
            vec![Flash::new(id, 900.0, move |painter, part| {
                painter.faded(1.0 - part, &|| {
                    piece.paint_bare(painter, scaled(rect, 1.0 - part * 0.6))
                });
                bloom(
                    painter,
                    art::SKULL,
                    rect.moved(0.0, -rect.h * 0.6 * part),
                    0.0,
                    part,
                );
            })]
        }
        Event::ShrineHeld { .. } => {
            let (rect, points) = (
                ground.cell(Terrain::SHRINE),
                arena.config.numbers.shrine_points,
            );
            vec![
                Flash::ripple(id, rect, 4.0, art::GLOW),
                figure(rect, points.into(), "--gear-bark"),
            ]
        }
        Event::CycleBegan { cycle } => {
            let (board, words) = (ground.area(), tf!("第 {cycle} 轮", "Cycle {cycle}"));
            vec![Flash::new(id, 750.0, move |painter, part| {
                band(painter, board, "--gear-brass", part, &|room| {
                    Pen::text(painter, &words, room.inset(room.h * 0.28), art::WHITE)
                });
            })]
        }
        _ => return None,
    })
}
