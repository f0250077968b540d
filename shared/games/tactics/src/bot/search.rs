//! Whole activations, and a search through the most promising few of each side's.

use std::cmp::Reverse;

use paizhuo_engine::Seat;

use super::worth::{self, Judge};
use crate::choices::{moves, ready, uses};
use crate::{Action, Arena, Config, Order, Public, Stage, Unit, flow};

/// A search goes no further once it has weighed this many positions for one action.
const BUDGET: usize = 10_000;

pub(super) struct Plan {
    pub(super) first: Action,
    /// To the side that carries it out.
    pub(super) worth: i32,
    after: Public,
}

/// Every way of going on with the open turn, up to the use of an ability or a wait.
pub(super) fn plans(arena: Arena<'_>, judge: Judge) -> Vec<Plan> {
    let mut plans = Vec::new();
    for unit in ready(arena) {
        let mut add = |first, after: Public| {
            let worth = judge(arena.config, &after, unit.seat);
            let first = Action::new(unit.hero, first);
            plans.push(Plan {
                first,
                worth,
                after,
            });
        };
        endings(arena, unit).for_each(|(order, after)| add(order, after));
        for first in moves(arena, unit) {
            let public = flow::after(arena, unit, first);
            let goes_on = public
                .turn()
                .is_some_and(|turn| turn.stage == Stage::Moved(unit.id));
            match public.unit(unit.id).filter(|_| goes_on) {
                Some(moved) => {
                    let arena = Arena {
                        public: &public,
                        ..arena
                    };
                    endings(arena, moved).for_each(|(_, after)| add(first, after));
                }
                None => add(first, public),
            }
        }
    }
    plans
}

fn endings<'a>(arena: Arena<'a>, unit: &'a Unit) -> impl Iterator<Item = (Order, Public)> + 'a {
    (uses(arena, unit).chain([Order::Wait]))
        .map(move |order| (order, flow::after(arena, unit, order)))
}

/// The plan that holds up best against the replies, and how many positions it took to find.
///
/// `widths` says how many plans are followed up, for this activation and for each after it. The
/// plans of one activation more are only weighed.
pub(super) fn deepen(
    config: &Config,
    seat: Seat,
    plans: Vec<Plan>,
    widths: &[usize],
) -> (Option<Plan>, usize) {
    let (width, later) = widths.split_first().unwrap_or((&1, &[]));
    let mut search = Search {
        config,
        seat,
        weighed: plans.len(),
    };
    let (mut best, mut floor) = (None, i32::MIN);
    for plan in foremost(plans, *width) {
        match search.worth(&plan.after, later, floor, i32::MAX) {
            Some(worth) if worth > floor => (best, floor) = (Some(plan), worth),
            Some(_) => {}
            None => return (best.or(Some(plan)), search.weighed),
        }
    }
    (best, search.weighed)
}

fn foremost(mut plans: Vec<Plan>, width: usize) -> Vec<Plan> {
    plans.sort_by_cached_key(|plan| Reverse(plan.worth));
    plans.truncate(width);
    plans
}

struct Search<'a> {
    config: &'a Config,
    seat: Seat,
    weighed: usize,
}

impl Search<'_> {
    /// Alpha-beta, from the searching seat's side. `None` once the budget is spent.
    fn worth(
        &mut self,
        public: &Public,
        widths: &[usize],
        mut floor: i32,
        mut ceiling: i32,
    ) -> Option<i32> {
        let Some(turn) = public.turn() else {
            return Some(worth::position(self.config, public, self.seat));
        };
        if self.weighed >= BUDGET {
            return None;
        }
        let plans = plans(Arena::new(self.config, public), worth::position);
        self.weighed += plans.len();
        let is_own = turn.seat == self.seat;
        let Some((width, later)) = widths.split_first() else {
            let most = plans.iter().map(|plan| plan.worth).max()?;
            return Some(if is_own { most } else { -most });
        };
        for plan in foremost(plans, *width) {
            let worth = self.worth(&plan.after, later, floor, ceiling)?;
            if is_own {
                floor = floor.max(worth);
            } else {
                ceiling = ceiling.min(worth);
            }
            if floor >= ceiling {
                break;
            }
        }
        Some(if is_own { floor } else { ceiling })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::Table;

    #[test]
    fn the_search_stops_at_its_budget() {
        let table = Table::open_field("mage c5, rogue d5, rider e5", "mage c3, rogue d3, rider e3")
            .charged();
        let plans = plans(table.arena(), worth::position);
        let one_turn = plans.len();
        let (best, weighed) = deepen(&table.config, Seat(0), plans, &[50, 50]);
        assert!(best.is_some());
        assert!(
            (BUDGET..BUDGET + 2 * one_turn).contains(&weighed),
            "{weighed}"
        );
    }
}
