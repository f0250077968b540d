//! A played round of each built-in rule: the positions that input is tried in, and the seeds.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

use paizhuo_shared::engine::{Level, Opening, Record, Rng, Round, Rules, Seat, Setup};
use paizhuo_shared::games::{BuiltInRule, built_in_rules, load};
use serde_json::{Value, json};

pub(crate) struct Sample {
    pub(crate) rules: Arc<dyn Rules>,
    /// As it was after each action.
    pub(crate) rounds: Vec<Round>,
    record: Record,
}

pub(crate) static SAMPLES: LazyLock<Vec<Sample>> =
    LazyLock::new(|| built_in_rules().iter().map(play).collect());

fn play(rule: &BuiltInRule) -> Sample {
    let rules = load(rule.game, None, &rule.config_json).unwrap();
    let mut rng = Rng::from_number(1);
    let opening = Opening::drawn(
        rule.unnumbered(),
        &*rules,
        Setup::first(rules.seats().max),
        &mut rng,
    );
    let mut round = Round::before_deal(&*rules, &opening);
    let record = Record::self_played(&*rules, opening, Level::Easy, &mut rng).unwrap();
    let rounds = record.actions.iter().map(|entry| {
        round.fold(entry).unwrap();
        round.clone()
    });
    Sample {
        rounds: rounds.collect(),
        rules,
        record,
    }
}

/// Each with the name of its target.
pub fn seeds() -> Vec<(&'static str, Vec<u8>)> {
    let mut seeds = Vec::new();
    let mut add = |target, prefix: &[u8], value: Value| {
        seeds.push((target, [prefix, value.to_string().as_bytes()].concat()))
    };
    for (
        number,
        Sample {
            record,
            rounds,
            rules,
        },
    ) in (0..).zip(&*SAMPLES)
    {
        add("record", &[], json!(record));
        add("rule_config", &[], json!(record.rule));
        let loadout = rules.loadout(None).unwrap();
        add(
            "socket_message",
            &[number, 0],
            json!({"ready": true, "rule_id": record.rule.id, "loadout": loadout}),
        );
        let mut seen = BTreeSet::new();
        for ((place, entry), round) in (0..=u8::MAX).zip(&record.actions[1..]).zip(rounds) {
            if seen.insert(&entry.action_type) || place % 32 == 0 {
                let (events, view) = (
                    Vec::from_iter(entry.events_for(Some(Seat(0)))),
                    round.view(Some(Seat(0))),
                );
                let action = json!({"type": "action", "table_id": "t", "action_type": entry.action_type, "action_data": entry.action_data});
                add("socket_message", &[number, place], action);
                add(
                    "socket_message",
                    &[number, place],
                    json!({"type": "update", "table_id": "t", "step": 1, "events": events, "view": view}),
                );
            }
        }
        add(
            "card_codes",
            &[number],
            json!({"hand": "33344455JQKA2BR", "to_beat": "55"}),
        );
        let melds = ["chi rR rH rC", "peng gA gA gA", "kai wE wE wE wE"];
        add(
            "card_codes",
            &[number],
            json!({"hand": ["yK", "G1", "rP", "gP"], "melds": melds, "card": "wP", "seat": 0, "others": {"1": ["kan yC yC yC"]}}),
        );
    }
    add(
        "socket_message",
        &[0, 0],
        json!({"type": "subscribe", "channel": "tables:t:actions", "protocol": 1}),
    );
    add(
        "socket_message",
        &[0, 0],
        json!({"type": "sync", "operations": [{"id": "a", "operation": {"sign_in": {"day": 1}}}]}),
    );
    seeds
}
