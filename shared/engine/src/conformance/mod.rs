//! The properties that every game must have, checked on seeded rounds of every built-in rule.
//!
//! A game states [`Game::may_know`], and calls [`assert_conforms`] in a test.

/// Fails the check, with a message, unless the condition holds.
macro_rules! ensure {
    ($holds:expr, $($message:tt)+) => {
        if !$holds {
            return Err(format!($($message)+));
        }
    };
}

#[cfg(test)]
pub(crate) mod duel;
mod played;
mod properties;
#[cfg(test)]
mod records;
mod secrecy;

use played::Played;

use crate::{BuiltInRule, Game};

type Check = Result<(), String>;
type Property = fn(&Played) -> Check;

const PROPERTIES: [(&str, Property); 8] = [
    ("determinism", properties::is_deterministic),
    ("folding", properties::folds_exactly),
    ("prediction", properties::predicts_truly),
    ("secrecy", secrecy::keeps_secrets),
    ("legality", properties::accepts_what_it_lists),
    ("termination", properties::ends_by_timeouts),
    ("saving", properties::survives_saving),
    ("bots", properties::gives_bots_only_a_view),
];

fn assert_properties(rounds: &[Played]) {
    for (number, played) in rounds.iter().enumerate() {
        for (name, property) in PROPERTIES {
            if let Err(fault) = property(played) {
                panic!("{}, round {number}: {name}: {fault}", played.record.rule.id);
            }
        }
    }
}

/// Panics unless each of a game's rules has every property.
pub fn assert_conforms<G: Game>(rules: &[BuiltInRule]) {
    assert!(!rules.is_empty());
    std::thread::scope(|scope| {
        for rule in rules {
            scope.spawn(|| {
                let rules = crate::load::<G>(&rule.config_json).unwrap();
                assert_properties(&Played::table(&rule.unnumbered(), &rules, 4));
            });
        }
    });
}

/// Panics unless the schemas name every key and action that a round of this rule shows.
#[cfg(feature = "schema")]
pub fn assert_described(rule: &BuiltInRule, rules: &std::sync::Arc<dyn crate::Rules>) {
    use serde_json::Value;

    let keys = |object: &Value| Vec::from_iter(object.as_object().unwrap().keys().cloned());
    let schemas = serde_json::to_value(rules.schemas()).unwrap();
    let played = &Played::table(&rule.unnumbered(), rules, 1)[0];
    let view = played.last().view(Some(super::Seat(0)));
    for (name, value) in [("config", &rule.config_json), ("view", &view)] {
        for key in keys(&value.parse().unwrap()) {
            let described = &schemas[name]["properties"][&key];
            assert!(!described.is_null(), "{}: {name}.{key}", rule.id);
        }
    }
    let variants = schemas["action"]["oneOf"].as_array().unwrap();
    for action in played.seats_actions() {
        let names =
            |variant: &Value| variant["properties"]["action_type"]["const"] == action.action_type;
        assert!(variants.iter().any(names), "{}: {action:?}", rule.id);
    }
}

#[test]
fn the_test_game_conforms_without_its_flaws() {
    assert_properties(&duel::table(None));
}

#[test]
fn each_flaw_is_caught_by_its_property() {
    use duel::Flaw;

    for (flaw, name, complaint) in [
        (Flaw::DealsByACounter, "determinism", "the deal"),
        (Flaw::FoldsSecretsInPublic, "folding", "public part"),
        (Flaw::GuessesAMiss, "prediction", "predicted"),
        (Flaw::ShowsTheDeal, "secrecy", "events"),
        (Flaw::ShowsTheHidingPlace, "secrecy", "events"),
        (Flaw::RefusesByWhatIsHidden, "secrecy", "refusals"),
        (Flaw::ListsSpentCells, "legality", "is listed"),
        (Flaw::WaitsOnATimeout, "termination", "time-outs"),
        (Flaw::ForgetsThePile, "saving", "restored"),
        (Flaw::BotPeeks, "bots", "from the view alone"),
    ] {
        let (_, property) = PROPERTIES.iter().find(|(known, _)| *known == name).unwrap();
        let fault = duel::table(Some(flaw)).iter().try_for_each(property);
        let caught = fault.as_ref().is_err_and(|fault| fault.contains(complaint));
        assert!(caught, "{flaw:?}: {fault:?}");
    }
}
