//! What a position is worth to a seat. It is worth the opposite to the other.

use paizhuo_engine::Seat;

use crate::{Config, Hero, Phase, Public, Terrain, Unit};

pub(super) type Judge = fn(&Config, &Public, Seat) -> i32;

pub(super) const HEALTH: i32 = 20;
const POINT: i32 = 60;
const STANDING: i32 = 70;
const WIN: i32 = 100_000;
const CHARGE: i32 = 6;

/// Points, health and nearness to the shrine.
pub(super) fn material(_: &Config, public: &Public, seat: Seat) -> i32 {
    let sign = |side: Seat| if side == seat { 1 } else { -1 };
    if let Phase::Over { winner, .. } = public.phase {
        // Sooner is better.
        return winner.map_or(0, sign) * (WIN - public.turns.min(1000) as i32);
    }
    let points = (0..).zip(&public.sides);
    let points = points.map(|(at, side)| sign(Seat(at)) * POINT * i32::from(side.points));
    let units = public.standing().map(|unit| {
        let place = match unit.cell.distance(Terrain::SHRINE) {
            0 => POINT * 2 / 3,
            steps => -3 * i32::from(steps),
        };
        sign(unit.seat) * (STANDING + HEALTH * i32::from(unit.health) + place)
    });
    points.chain(units).sum()
}

/// The same, with what each unit has in store and what it stands to lose.
pub(super) fn position(config: &Config, public: &Public, seat: Seat) -> i32 {
    let mut worth = material(config, public, seat);
    if public.turn().is_none() {
        return worth;
    }
    let mut threats = [0; 8];
    for unit in public.standing() {
        let Some(hero) = config.hero(unit.hero) else {
            continue;
        };
        let (reach, damage) = menace(config, unit, hero);
        for (threat, other) in threats.iter_mut().zip(&public.units) {
            if other.seat != unit.seat && unit.cell.distance(other.cell) <= reach {
                *threat += damage;
            }
        }
    }
    let threatened = threats.into_iter().zip(&public.units);
    for (threat, unit) in threatened.filter(|(_, unit)| !unit.out) {
        let doomed = threat >= i32::from(unit.health);
        let danger = 2 * threat + if doomed { STANDING / 2 } else { 0 };
        let hindered = 4 * i32::from(unit.rest) + 8 * i32::from(unit.rooted);
        let own = CHARGE * i32::from(unit.charges) - hindered - danger;
        worth += if unit.seat == seat { own } else { -own };
    }
    worth
}

/// Roughly how far a unit can strike in its next activation, and how hard.
fn menace(config: &Config, unit: &Unit, hero: &Hero) -> (u8, i32) {
    let charged = unit.charges >= config.numbers.ultimate_cost;
    let best = if charged && hero.ultimate.damage > hero.attack.damage {
        &hero.ultimate
    } else {
        &hero.attack
    };
    let steps = if unit.rooted { 0 } else { hero.steps };
    (steps + best.range.max, best.damage.into())
}
