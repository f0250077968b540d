//! The properties that every game must have, checked on seeded rounds of every built-in rule.
//!
//! A game takes part by being in the registry and stating [`super::Game::may_know`].

/// Fails the check, with a message, unless the condition holds.
macro_rules! ensure {
    ($holds:expr, $($message:tt)+) => {
        if !$holds {
            return Err(format!($($message)+));
        }
    };
}

pub(crate) mod duel;
mod played;
mod properties;
mod records;
mod secrecy;

use duel::Flaw;
use played::Played;

use crate::games;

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

fn assert_conforms(rounds: &[Played]) {
    for (number, played) in rounds.iter().enumerate() {
        for (name, property) in PROPERTIES {
            if let Err(fault) = property(played) {
                panic!("{}, round {number}: {name}: {fault}", played.record.rule.id);
            }
        }
    }
}

#[test]
fn every_built_in_rule_conforms() {
    let rules = games::built_in_rules();
    assert!(!rules.is_empty());
    std::thread::scope(|scope| {
        for rule in &rules {
            scope.spawn(|| {
                let rules = games::load(rule.game, None, &rule.config_json).unwrap();
                assert_conforms(&Played::table(&rule.unnumbered(), &rules, 4));
            });
        }
    });
}

#[cfg(feature = "schema")]
#[test]
fn every_built_in_rule_describes_its_values() {
    use serde_json::Value;

    let keys = |object: &Value| Vec::from_iter(object.as_object().unwrap().keys().cloned());
    for rule in games::built_in_rules() {
        let rules = games::load(rule.game, None, &rule.config_json).unwrap();
        let schemas = serde_json::to_value(rules.schemas()).unwrap();
        let played = &Played::table(&rule.unnumbered(), &rules, 1)[0];
        let view = played.last().view(Some(super::Seat(0)));
        for (name, value) in [("config", &rule.config_json), ("view", &view)] {
            for key in keys(&value.parse().unwrap()) {
                let described = &schemas[name]["properties"][&key];
                assert!(!described.is_null(), "{}: {name}.{key}", rule.id);
            }
        }
        let variants = schemas["action"]["oneOf"].as_array().unwrap();
        for action in played.seats_actions() {
            let names = |variant: &Value| {
                variant["properties"]["action_type"]["const"] == action.action_type
            };
            assert!(variants.iter().any(names), "{}: {action:?}", rule.id);
        }
    }
}

#[test]
fn the_test_game_conforms_without_its_flaws() {
    assert_conforms(&duel::table(None));
}

#[test]
fn each_flaw_is_caught_by_its_property() {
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
