//! A beam search of one turn, in a world where every unseen card is a blank.

use std::cmp::Reverse;

use paizhuo_engine::{Rng, Seat};

use super::distinct;
use super::worth::worth;
use crate::battle::{Battle, World};
use crate::{Action, Config, Sight, attack_targets, opponent};

/// The most positions that one choice may look at: for its own moves, and then for the replies.
/// A count, unlike a time, gives the same move on every machine.
const OWN_BUDGET: u32 = 300;
const REPLY_BUDGET: u32 = 150;

const END: Action = Action::EndTurn {};

#[derive(Clone, Copy)]
pub(super) struct Breadth {
    /// How many lines go on after each move.
    pub(super) lines: usize,
    /// The length of the longest line.
    pub(super) moves: usize,
    /// How many of the best lines are tried against the enemy's attacks.
    pub(super) replies: usize,
}

#[derive(Clone)]
struct Line {
    first: Action,
    world: World,
    worth: i32,
}

pub(super) struct Search<'a> {
    config: &'a Config,
    seat: Seat,
    /// The line of doing nothing.
    root: Line,
    rng: &'a mut Rng,
    budget: u32,
}

impl<'a> Search<'a> {
    pub(super) fn new(view: Sight<'a>, rng: &'a mut Rng) -> Self {
        let world = World::imagined(view);
        let root = Line {
            first: END,
            worth: worth(view.config, &world, view.seat),
            world,
        };
        Self {
            config: view.config,
            seat: view.seat,
            root,
            rng,
            budget: OWN_BUDGET,
        }
    }

    /// A beginner's choice: any move that does some good, without asking which does most.
    pub(super) fn any_fair_move(mut self) -> Action {
        let mut lines = self.extend(&self.root.clone());
        lines.retain(|line| line.worth > self.root.worth);
        self.rng.pick(&lines).map_or(END, |line| line.first)
    }

    pub(super) fn best_move(mut self, breadth: Breadth) -> Action {
        let mut beam = vec![self.root.clone()];
        let mut found = beam.clone();
        for _ in 0..breadth.moves {
            beam = beam.iter().flat_map(|line| self.extend(line)).collect();
            keep_best(&mut beam, breadth.lines);
            found.extend_from_slice(&beam);
        }
        keep_best(&mut found, breadth.replies.max(1));
        if breadth.replies > 0 {
            for line in &mut found {
                self.budget = REPLY_BUDGET / breadth.replies as u32;
                line.worth += self.after_reply(line);
            }
            keep_best(&mut found, 1);
        }
        found.first().map_or(END, |line| line.first)
    }

    /// A line with each move that could come next, as far as the budget goes.
    fn extend(&mut self, line: &Line) -> Vec<Line> {
        let mut actions = distinct(line.world.view(self.config, self.seat));
        actions.retain(|action| *action != END && !line.world.public.over);
        let lines = actions.iter().map_while(|action| self.after(line, action));
        lines.collect()
    }

    /// What a line is worth once each enemy general has made the attack that hurts most.
    fn after_reply(&mut self, line: &Line) -> i32 {
        let going = |line: &Line| !line.world.public.over;
        let Some(mut line) = going(line).then(|| self.after(line, &END)).flatten() else {
            return line.worth;
        };
        let enemy = opponent(self.seat);
        for attacker in Vec::from_iter(line.world.public.generals(enemy).map(|unit| unit.id)) {
            let public = &line.world.public;
            let unit = public.unit(attacker).filter(|_| going(&line));
            if unit.is_some_and(|unit| unit.readiness(self.config).is_ok()) {
                let worst = (attack_targets(public, enemy).into_iter())
                    .filter_map(|target| self.after(&line, &Action::Attack { attacker, target }))
                    .min_by_key(|reply| reply.worth);
                line = worst
                    .filter(|reply| reply.worth < line.worth)
                    .unwrap_or(line);
            }
        }
        line.worth
    }

    fn after(&mut self, line: &Line, action: &Action) -> Option<Line> {
        self.budget = self.budget.checked_sub(1)?;
        let mut dice = |bound| Some(self.rng.below(bound));
        let (world, _) = Battle::new(self.config, line.world.clone(), &mut dice).act(action);
        Some(Line {
            first: if line.first == END {
                *action
            } else {
                line.first
            },
            worth: worth(self.config, &world, self.seat),
            world,
        })
    }
}

/// Lines of one worth are nearly always the same moves in another order, so only the first stays.
fn keep_best(lines: &mut Vec<Line>, most: usize) {
    lines.sort_by_key(|line| Reverse(line.worth));
    lines.dedup_by_key(|line| line.worth);
    lines.truncate(most);
}
