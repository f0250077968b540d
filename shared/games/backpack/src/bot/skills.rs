//! Which skill a bot pays for, and where it aims. Worth is measured in the odds of hitting.

use paizhuo_engine::{Level, Rng};

use super::best;
use super::odds::{Odds, SURE};
use crate::choices::destinations;
use crate::{Cast, Cells, Chart, Effect, Id, Sight, Turn, covered, opponent, usable_skill};

/// The cast to make now, if any. It saves up for the skill that gives most for its cost.
pub(super) fn choose(
    view: Sight<'_>,
    turn: Turn,
    level: Level,
    odds: &Odds,
    rng: &mut Rng,
) -> Option<Cast> {
    let (config, own) = (view.config, view.public.side(view.seat));
    let usable = |piece: &Id| usable_skill(config, view.public, view.seat, piece).is_ok();
    // Readings guide the turn's shots, so they come first. The rest wait for what those show.
    let is_timely = |effect: Effect| {
        if effect.shoots() || effect.is_defensive() {
            turn.shots == 0
        } else {
            !turn.has_fired
        }
    };
    let skills = || {
        let all = own
            .afloat()
            .filter_map(|piece| Some((piece, config.skill(piece)?)));
        all.filter(|(_, skill)| level == Level::Hard || skill.effect.shoots())
    };
    skills().find(|(piece, skill)| usable(piece) && is_timely(skill.effect))?;
    let is_full = own.energy >= config.energy.max;
    let saves = level == Level::Hard && view.public.sides.iter().all(|it| it.afloat().count() > 1);
    let (_, effect, cast) = skills()
        .filter(|(piece, _)| saves || usable(piece))
        // Energy that is not spent by the end of a turn at the limit is wasted.
        .filter(|(_, skill)| !(is_full && turn.shots == 0) || is_timely(skill.effect))
        .filter_map(|(piece, skill)| {
            let (worth, cast) = aim(view, piece, skill.effect, odds, rng)?;
            Some((worth / u64::from(skill.cost.max(1)), skill.effect, cast))
        })
        .max_by_key(|(worth, ..)| *worth)?;
    (usable(&cast.piece) && is_timely(effect)).then_some(cast)
}

/// The best cast of one skill, with its worth, unless it is worth nothing.
fn aim(
    view: Sight<'_>,
    piece: &Id,
    effect: Effect,
    odds: &Odds,
    rng: &mut Rng,
) -> Option<(u64, Cast)> {
    match effect {
        Effect::Guard => return guard(view, piece, rng),
        Effect::Move => return escape(view, piece, rng),
        _ => {}
    }
    let (board, enemy) = (view.config.board, view.public.side(opponent(view.seat)));
    let read: Cells = (enemy.readings.iter().filter(|it| !it.outdated))
        .map(|it| it.cells)
        .collect();
    let wounded = !Chart::new(view.config, enemy).wounds().is_empty();
    let worth = |aim, rotation| {
        let area = || effect.area(board, aim, rotation);
        match effect {
            Effect::Shoot(_) | Effect::ShootMirror => odds.of(area()),
            // A reading finds new pieces. One that is hit is found already.
            _ if wounded => 0,
            Effect::Count(_) | Effect::CountLines => odds.of(area() - read) / 4,
            _ => odds.of((board.cells() - read).those(|it| it.distance(aim) <= 2)) / 4,
        }
    };
    let aims = (0..effect.rotations())
        .flat_map(|rotation| board.cells().iter().map(move |aim| (aim, rotation)));
    let (worth, (aim, rotation)) = best(aims.map(|it| (worth(it.0, it.1), it)), rng)?;
    (worth > 0).then(|| (worth, Cast::aimed(piece, aim, rotation)))
}

/// Guards the piece cell that a good opponent would shoot next.
fn guard(view: Sight<'_>, piece: &Id, rng: &mut Rng) -> Option<(u64, Cast)> {
    let own = view.public.side(view.seat);
    let threat = Odds::by_placements(view.config, &Chart::new(view.config, own));
    let bare = covered(view.config, &view.private.layout) - own.shot() - view.private.guards;
    let (worth, cell) = best(bare.iter().map(|cell| (threat.of(cell.into()), cell)), rng)?;
    Some((worth, Cast::aimed(piece, cell, 0)))
}

/// Moves the piece that is likeliest to be found to where it is least likely to be.
fn escape(view: Sight<'_>, piece: &Id, rng: &mut Rng) -> Option<(u64, Cast)> {
    let (config, own) = (view.config, view.public.side(view.seat));
    let threat = Odds::by_placements(config, &Chart::new(config, own));
    let unhit = (view.private.layout.iter()).filter(|it| !it.cells(config).meets(own.hits));
    let (danger, exposed) = best(unhit.map(|it| (threat.of(it.cells(config)), it)), rng)?;
    let gains = destinations(view, exposed)
        .map(|to| (danger.saturating_sub(threat.of(to.cells(config))), to));
    let (gain, to) = best(gains, rng)?;
    (gain > SURE / 4).then(|| (gain, Cast::moving(piece, to)))
}
