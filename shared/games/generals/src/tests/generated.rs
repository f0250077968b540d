//! Rounds played with randomly generated cards, none of which may panic or hang.

use paizhuo_engine::testing::simulate;
use paizhuo_engine::{Json, Level, Rng};
use serde_json::{Value, json};

use super::position::{general, rule_with};
use crate::{Config, Generals, card_text};

const RULES: u64 = 30;
const KINDS: &str = "general general general general general general tactic tactic skill tombstone";
const TRIGGERS: &str = "play round_start round_end before_attack calculate_damage after_attack \
    morale_zero before_death deathrattle tombstone_expired standing";
const AIMS: &str = "self subject attacker defender own_lord enemy_lord allies enemies everyone \
    neighbours random_ally random_enemy strongest_enemy chosen_ally chosen_enemy \
    chosen_enemy_or_lord";

fn word(rng: &mut Rng, words: &'static str) -> &'static str {
    rng.pick(&Vec::from_iter(words.split(' '))).unwrap()
}

fn effect(rng: &mut Rng) -> Value {
    let amount = *rng.pick(&[1, 1, 2, 3, 9, 99]).unwrap();
    let [by, troops, morale] =
        [(); 3].map(|()| *rng.pick(&[-128, -2, -1, 0, 0, 1, 2, 127]).unwrap());
    let card = format!("c{}", rng.below(9));
    let effects = json!([
        {"damage": amount}, {"heal": amount}, {"provisions": by}, {"draw": amount},
        {"modify": {"attack": by, "troops": troops, "morale": morale}},
        {"discard": amount}, {"summon": card}, {"add_card": card},
        {"status": word(rng, "guard charge shield stunned")},
        {"tombstone": {"card": "c9", "turns": amount}}, "strike", "cancel", "rout",
        {"adjust_damage": {"part": word(rng, "blow counter"), "by": by}},
    ]);
    rng.pick(effects.as_array().unwrap()).unwrap().clone()
}

fn ability(rng: &mut Rng) -> Value {
    let mut condition = json!({
        "about": word(rng, "self self ally enemy lord"),
        "role": word(rng, "attacker attacker defender"),
    });
    if rng.below(4) == 0 {
        condition["count"] = word(rng, "morale wounds allies enemies hand lord_troops").into();
        condition[word(rng, "at_least at_most")] = rng.below(4).into();
    }
    json!({
        "trigger": word(rng, TRIGGERS), "condition": condition, "target": word(rng, AIMS),
        "effects": Vec::from_iter((0..=rng.below(2)).map(|_| effect(rng))),
        "priority": word(rng, "aura buff debuff"), "unique": rng.below(4) == 0,
    })
}

/// A card of each of `KINDS`. Abilities are drawn blindly, and those that the rule accepts stay.
fn rule(numbers: &Value, rng: &mut Rng) -> Config {
    let cards = KINDS.split(' ').enumerate().map(|(place, kind)| {
        let plain = json!([{"trigger": "play", "condition": {}, "effects": [{"draw": 1}]}]);
        let mut card = general(&format!("c{place}"), 0, 0, json!([]));
        match kind {
            "general" => {
                (card["attack"], card["troops"]) = (rng.below(4).into(), (1 + rng.below(5)).into())
            }
            "tombstone" => {}
            _ => card["abilities"] = plain,
        }
        (card["kind"], card["cost"]) = (kind.into(), rng.below(3).into());
        card
    });
    let deck = Vec::from_iter((0..24).map(|place| format!("c{}", place % 8)));
    let mut rule = json!({
        "numbers": numbers, "cards": Vec::from_iter(cards),
        "decks": [{"name": {"zh": "试", "en": "Trial"}, "cards": deck}],
    });
    rule["cards"][0]["skill"] = "c8".into();
    let mut config = Config::read(&Json::of(&rule)).unwrap();
    for _ in 0..150 {
        let abilities = format!("/cards/{}/abilities", rng.below(10));
        let mut tried = rule.clone();
        let list = tried.pointer_mut(&abilities).unwrap();
        list.as_array_mut().unwrap().push(ability(rng));
        if let Ok(accepted) = Config::read(&Json::of(&tried)) {
            (rule, config) = (tried, accepted);
        }
    }
    config
}

#[test]
fn rounds_with_random_valid_cards_always_end() {
    let mut numbers = rule_with(&[])["numbers"].take();
    (numbers["copies"], numbers["lord_troops"]) = (3.into(), 99.into());
    numbers["turn_limit"] = 24.into();
    let (mut abilities, mut actions) = (0, 0);
    for seed in 0..RULES {
        let mut rng = Rng::from_number(seed);
        let config = rule(&numbers, &mut rng);
        for card in config.cards() {
            abilities += card.abilities.len();
            let text = card_text(&config, card);
            assert!(text.len() >= card.abilities.len());
            assert!(
                text.iter()
                    .all(|it| !it.zh.contains('{') && it.en.ends_with('.'))
            );
        }
        for bots in [[Level::Random; 2], [Level::Easy, Level::Random]] {
            actions += simulate::<Generals>(config.clone(), &bots, 1).actions;
        }
    }
    assert!(abilities > 500 && actions > 2000, "{abilities} {actions}");
}
