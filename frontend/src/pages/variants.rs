//! The rules of one game are its variants. This browser remembers which of them it plays.

use paizhuo_shared::protocol::{Rule, RuleId};

use super::catalogue;
use crate::platform::storage;

const CHOSEN: &str = "variants";

fn is_same_game(one: &Rule, other: &Rule) -> bool {
    one.family() == other.family()
}

/// With the rule itself. It is reactive.
pub(super) fn of(rule: &Rule) -> Vec<Rule> {
    let mut rules = catalogue::rules();
    rules.retain(|other| is_same_game(rule, other));
    rules
}

/// The variant that was last chosen, or else the first. It is reactive.
pub(super) fn one_of_each_game() -> Vec<Rule> {
    let chosen: Vec<RuleId> = storage::get(CHOSEN).unwrap_or_default();
    let mut games: Vec<Rule> = Vec::new();
    for rule in catalogue::offered() {
        match games.iter_mut().find(|game| is_same_game(game, &rule)) {
            Some(game) if chosen.contains(&rule.id) => *game = rule,
            Some(_) => {}
            None => games.push(rule),
        }
    }
    games
}

pub(super) fn choose(id: &RuleId, among: &[RuleId]) {
    let mut chosen: Vec<RuleId> = storage::get(CHOSEN).unwrap_or_default();
    chosen.retain(|other| !among.contains(other));
    chosen.push(id.clone());
    storage::set(CHOSEN, &chosen);
}
