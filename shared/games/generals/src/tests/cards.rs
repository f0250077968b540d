//! Cards as data: adding one, refusing a bad one, their text, and decks.

use paizhuo_engine::testing::{changed, rows};
use paizhuo_engine::{ActError, Game, Json, Level, Rng};
use serde_json::{Value, json};

use super::position::{FOE, Position, general, id, rule_with};
use crate::*;

fn tian_dan() -> Value {
    json!({
        "id": " Tian_Ｄan ", "name": {"zh": "田单", "en": "Tian Dan"}, "kind": "general",
        "cost": 3, "attack": 2, "troops": 3, "statuses": ["guard"],
        "abilities": [{
            "name": {"zh": "火牛阵", "en": "Fire Oxen"}, "trigger": "play",
            "condition": {"count": "enemies", "at_least": 2}, "target": "enemies",
            "effects": [{"damage": 2}, {"modify": {"morale": -1}}],
        }],
    })
}

#[test]
fn a_card_added_by_data_alone_is_played_by_a_bot_and_acts() {
    let mut at = Position::with(&[tian_dan()]);
    let enemies = ["wall"; 2].map(|card| at.put(FOE, card));
    at.hold("tian_dan");
    let action = Generals::bot(at.view(), Level::Normal, &mut Rng::from_number(1));
    at.act(action.unwrap()).unwrap();
    let harm = enemies.map(|it| (at.unit(it).wounds, at.unit(it).morale));
    assert_eq!(harm, [(2, 1); 2]);
}

#[test]
fn a_new_card_has_text_and_art() {
    let config = Position::with(&[tian_dan()]).config;
    let card = config.card(id("tian_dan")).unwrap();
    let paragraphs = card_text(&config, card).into_iter();
    let text = Vec::from_iter(paragraphs.flat_map(|it| [it.zh, it.en]));
    let expected = [
        "护卫。",
        "Guard.",
        "火牛阵：打出时，若敌将数不低于2，对所有敌将造成2点伤害，然后使其士气−1。",
        "Fire Oxen: When played, if the enemies number 2 or more, deal 2 damage to all enemies, then give them −1 morale.",
    ];
    assert_eq!(text, expected);
    let Art { emblem, glyph, .. } = card.art();
    assert_eq!((emblem, glyph), (Emblem::Sword, '田'));
}

#[test]
fn a_bad_card_is_refused_with_its_name_the_field_and_the_cause() {
    // The key that is changed, its value, the key at fault, and part of the cause.
    let faults = r#"
        troops                  | 0                        | troops                               | 1 to 99
        cost                    | "three"                  | cost                                 | invalid type
        kind                    | "tactic"                 | attack                               | only a general
        abilities[0].trigger    | "dawn"                   | abilities[0].trigger                 | unknown variant `dawn`
        abilities[0].target     | "attacker"               | abilities[0].target                  | only an attack
        abilities[0].condition  | {"count": "hand"}        | abilities[0].condition.count         | at_least
        abilities[0].effects[0] | {"summon": "ox"}         | abilities[0].effects[0].summon       | no card ox
        abilities[0].effects[0] | {"summon": "ambush"}     | abilities[0].effects[0].summon       | is a tactic
        abilities[0].effects[0] | {"modify": {"atack": 1}} | abilities[0].effects[0].modify.atack | unknown field
        abilities[0].effects[0] | "cancel"                 | abilities[0].effects[0]              | before_attack
    "#;
    for [key, value, field, cause] in rows(faults) {
        let card = changed(tian_dan(), key, value.parse().unwrap());
        let error = Generals::config(&Json::of(&rule_with(&[card]))).unwrap_err();
        assert_eq!(error.path, format!("config_json.cards[0].{field}"));
        let is_told = error.cause.contains("Tian Dan") && error.cause.contains(cause);
        assert!(is_told, "{error}");
    }
    let twice = rule_with(&[general("wall", 1, 1, json!([]))]);
    let error = Generals::config(&Json::of(&twice)).unwrap_err();
    assert_eq!(error.path, "config_json.cards[1].id");
}

#[test]
fn a_deck_is_checked_as_a_loadout() {
    let rule = &rules()[0];
    let rules = paizhuo_engine::load::<Generals>(&rule.config_json).unwrap();
    let starter = &Generals::config(&rule.config_json).unwrap().decks[0].cards;
    let reason = |last: &[CardId]| {
        let cards = Some([&starter[..23], last].concat());
        match rules.loadout(Some(&Json::of(&Loadout { cards }))) {
            Err(ActError::Illegal(refusal)) => refusal.reason,
            other => other.map(|_| "accepted".to_owned()).unwrap(),
        }
    };
    assert_eq!(reason(&[id("lu_bu")]), "accepted");
    assert_eq!(reason(&[]), "deck_wrong_size");
    assert_eq!(reason(&[starter[0]]), "deck_too_many_copies");
    assert_eq!(reason(&[id("nobody")]), "deck_unknown_card");
    for card in ["soldier", "east_wind", "langjuxu"] {
        assert_eq!(reason(&[id(card)]), "deck_not_collectible");
    }
}
