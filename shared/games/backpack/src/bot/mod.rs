//! The bots, and what is done on a time-out. All of them hide their pieces at random.

mod odds;
mod skills;

use odds::Odds;

use paizhuo_engine::{Level, Rng};

use super::choices::{legal, targets};
use super::{Action, Cell, Chart, Sight, opponent, random_layout};

pub(super) fn choose(view: Sight<'_>, level: Level, rng: &mut Rng) -> Option<Action> {
    let Some(turn) = view.public.turn() else {
        return place(view, rng);
    };
    let reckon = match level {
        Level::Random => return rng.pick(&legal(view)).cloned(),
        Level::Easy => Odds::near_hits,
        Level::Normal => Odds::along_lines,
        Level::Hard => Odds::by_placements,
    };
    let chart = Chart::new(view.config, view.public.side(opponent(view.seat)));
    let odds = reckon(view.config, &chart);
    if level > Level::Easy
        && let Some(cast) = skills::choose(view, turn, level, &odds, rng)
    {
        return Some(Action::Cast(cast));
    }
    if turn.shots == 0 {
        return Some(Action::EndTurn {});
    }
    let shots = targets(view)
        .iter()
        .map(|cell| (odds.of(cell.into()), cell));
    best(shots, rng).map(|(_, cell)| Action::attack(cell))
}

/// One action ends the turn, so a time-out is never followed by another.
pub(super) fn timeout(view: Sight<'_>, rng: &mut Rng) -> Option<Action> {
    match view.public.turn() {
        None => place(view, rng),
        Some(turn) if turn.shots == 0 => Some(Action::EndTurn {}),
        Some(_) => {
            let Cell { col, row } = *rng.pick(&Vec::from(targets(view)))?;
            Some(Action::Attack {
                col,
                row,
                end_turn: true,
            })
        }
    }
}

fn place(view: Sight<'_>, rng: &mut Rng) -> Option<Action> {
    let pieces = random_layout(view.config, &view.public.side(view.seat).loadout, rng)?;
    Some(Action::Place { pieces })
}

/// The choice of most worth, by lot among equals.
fn best<T>(choices: impl Iterator<Item = (u64, T)>, rng: &mut Rng) -> Option<(u64, T)> {
    let mut choices: Vec<_> = choices.collect();
    let most = choices.iter().map(|(worth, _)| *worth).max()?;
    choices.retain(|(worth, _)| *worth == most);
    let lot = rng.below(choices.len() as u32);
    choices.into_iter().nth(lot as usize)
}
