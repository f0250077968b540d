//! Solves small endgames: whether a seat wins whatever the others hold and do.
//!
//! The hidden cards need no dealing. A game lets the other seats make any move that some deal
//! would allow, so one line of play that the solver finds serves for all of them.

use std::collections::BTreeMap;

/// Who chooses in a position, and among which positions. The likeliest should come first.
pub enum Turn<Position> {
    Won,
    Lost,
    Ours(Vec<Position>),
    Theirs(Vec<Position>),
}

pub struct Solver<Position, Rules> {
    rules: Rules,
    known: BTreeMap<Position, bool>,
    /// How many more positions it may list.
    work: u32,
}

impl<Position: Ord, Rules: Fn(&Position) -> Turn<Position>> Solver<Position, Rules> {
    /// No position may lead back to itself.
    pub fn new(work: u32, rules: Rules) -> Self {
        let known = BTreeMap::new();
        Self { rules, known, work }
    }

    /// True only of a proven win. What the work does not suffice for counts as lost.
    pub fn wins(&mut self, position: Position) -> bool {
        if let Some(known) = self.known.get(&position) {
            return *known;
        }
        if self.work == 0 {
            return false;
        }
        let (is_ours, next) = match (self.rules)(&position) {
            Turn::Won => return true,
            Turn::Lost => return false,
            Turn::Ours(next) => (true, next),
            Turn::Theirs(next) => (false, next),
        };
        self.work = self.work.saturating_sub(next.len() as u32);
        let wins = next.into_iter().any(|next| self.wins(next) == is_ours) == is_ours;
        self.known.insert(position, wins);
        wins
    }
}
