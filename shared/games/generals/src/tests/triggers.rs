//! The six rules of triggers.

use paizhuo_engine::Json;
use serde_json::{Value, json};

use super::position::{FOE, ME, Position, general};
use crate::{Event, Fact, Failure, Limit, groups};

/// A 1/1 general with one ability.
fn bearer(id: &str, trigger: &str, target: &str, effects: Value) -> Value {
    let ability = json!({"trigger": trigger, "target": target, "effects": effects});
    general(id, 1, 1, json!([ability]))
}

fn with(mut card: Value, key: &str, value: Value) -> Value {
    card["abilities"][0][key] = value;
    card
}

fn healer(id: &str, priority: &str) -> Value {
    let card = bearer(id, "round_end", "own_lord", json!([{"heal": 1}]));
    with(card, "priority", json!(priority))
}

#[test]
fn listeners_run_by_priority_and_then_by_entry() {
    let cards = [("d", "debuff"), ("z", "buff"), ("a", "aura"), ("b", "buff")];
    let mut at = Position::with(&cards.map(|(id, priority)| healer(id, priority)));
    for (card, _) in cards {
        at.put(ME, card);
    }
    at.end_turns(1);
    assert_eq!(at.triggered(), ["a", "z", "b", "d"]);
}

#[test]
fn a_pass_is_collected_first_and_each_listener_is_checked_again() {
    let few_allies = json!({"count": "allies", "at_most": 3});
    let mut at = Position::with(&[
        healer("late", "debuff"),
        with(healer("picky", "buff"), "condition", few_allies),
        bearer("caller", "round_end", "self", json!([{"summon": "late"}])),
        bearer("shover", "round_end", "neighbours", json!(["rout"])),
    ]);
    for card in ["caller", "picky", "late", "wall"] {
        at.put(ME, card);
    }
    at.end_turns(1);
    assert_eq!(at.field(ME).len(), 5);
    assert_eq!(at.triggered(), ["caller", "late"]);

    at.world.public.units.clear();
    for card in ["shover", "late", "late"] {
        at.put(FOE, card);
    }
    at.end_turns(1);
    assert_eq!(at.triggered(), ["shover", "late"]);
}

#[test]
fn a_cancelled_attack_is_spent_and_deals_nothing() {
    let card = bearer("ghost", "before_attack", "self", json!(["cancel"]));
    let mut at = Position::with(&[with(card, "condition", json!({"role": "defender"}))]);
    let (attacker, ghost) = (at.put(ME, "fan_kuai"), at.put(FOE, "ghost"));
    at.put(ME, "wall");
    at.attack(attacker, ghost);
    assert_eq!(at.triggered(), ["ghost"]);
    assert_eq!([attacker, ghost].map(|it| at.unit(it).wounds), [0, 0]);
    assert!(at.unit(attacker).attacked);
}

#[test]
fn deaths_are_gathered_on_both_sides_until_there_are_none() {
    let bomb = bearer("bomb", "deathrattle", "enemies", json!([{"damage": 1}]));
    let mut at = Position::with(&[bomb]);
    let (mine, theirs) = (at.put(ME, "bomb"), at.put(FOE, "bomb"));
    let (wall, _) = (at.put(ME, "wall"), at.put(FOE, "bomb"));
    at.attack(mine, theirs);
    let story = at.events.iter().filter_map(|event| match event.fact {
        Fact::Died { .. } => Some("dies"),
        Fact::Triggered { .. } => Some("rattles"),
        _ => None,
    });
    let story = Vec::from_iter(story).join(" ");
    assert_eq!(story, "dies dies rattles rattles dies rattles");
    assert_eq!((at.unit(wall).wounds, at.field(FOE).len()), (2, 0));
}

#[test]
fn victory_is_checked_last() {
    for (last_word, ending) in [
        (json!(["own_lord", {"heal": 9}]), (false, None)),
        (json!(["enemy_lord", {"damage": 30}]), (true, None)),
        (json!(["enemy_lord", {"damage": 1}]), (true, Some(ME))),
    ] {
        let target = last_word[0].as_str().unwrap();
        let mut at = Position::with(&[
            bearer("bomb", "deathrattle", "enemy_lord", json!([{"damage": 30}])),
            bearer("last", "deathrattle", target, json!([last_word[1]])),
        ]);
        let (mine, theirs) = (at.put(ME, "bomb"), at.put(FOE, "last"));
        at.attack(mine, theirs);
        assert_eq!((at.world.public.over, at.world.public.winner), ending);
    }
}

#[test]
fn auras_are_recomputed_and_unique_ones_do_not_stack() {
    let aura = |id| bearer(id, "standing", "allies", json!([{"modify": {"attack": 1}}]));
    let mut at = Position::with(&[aura("flag"), with(aura("seal"), "unique", json!(true))]);
    let cards = ["wall", "flag", "flag", "seal", "seal"];
    let [wall, givers @ ..] = cards.map(|card| at.put(ME, card));
    let enemy = at.put(FOE, "wall");
    at.unit(enemy).base.troops = 99;
    at.end_turns(4);
    assert_eq!([wall, enemy].map(|it| at.attack_of(it)), [5, 2]);
    for (giver, attack) in givers.into_iter().zip([4, 3, 3, 2]) {
        at.attack(giver, enemy);
        assert_eq!(at.attack_of(wall), attack);
    }
}

#[test]
fn two_cards_that_would_trigger_each_other_for_ever_fire_once_each() {
    let mut at = Position::with(&[]);
    let [mine, theirs] = [ME, FOE].map(|seat| at.put(seat, "chen_tang"));
    at.attack(mine, theirs);
    assert_eq!(at.triggered(), ["chen_tang"; 2]);
    assert!(at.world.public.units.is_empty());
}

#[test]
fn a_chain_of_deaths_stops_at_depth_16() {
    let mut at = Position::with(&[
        bearer("hydra", "deathrattle", "self", json!([{"summon": "hydra"}])),
        bearer(
            "curse",
            "standing",
            "enemies",
            json!([{"modify": {"troops": -1}}]),
        ),
    ]);
    at.put(FOE, "curse");
    at.play("hydra");
    let limit = Limit::Depth;
    assert_eq!(at.triggered().len(), 16);
    assert_eq!(at.logged(&Fact::Stopped { limit }), 1);
}

#[test]
fn effects_stop_at_500_an_action() {
    let effects = vec![json!({"modify": {"attack": 1}}); 8];
    let ability = json!({"trigger": "round_end", "target": "allies", "effects": effects});
    let mut at = Position::with(&[general("drum", 0, 1, json!(vec![ability; 8]))]);
    let drums = ["drum"; 3].map(|card| at.put(ME, card));
    at.put(ME, "wall");
    at.end_turns(1);
    let modified = (at.events.iter()).filter(|it| matches!(it.fact, Fact::Modified { .. }));
    let limit = Limit::Effects;
    assert_eq!(modified.count(), 500);
    assert_eq!(at.logged(&Fact::Stopped { limit }), 1);
    at.end_turns(1);
    assert_eq!(at.logged(&Fact::Stopped { limit }), 0);
    assert_eq!(at.attack_of(drums[2]), 128);
}

#[test]
fn a_failing_ability_is_undone_and_logged_and_the_others_still_run() {
    let effects = json!([{"damage": 9}, {"draw": 1}, {"summon": "wall"}, {"discard": 2}]);
    let greedy = bearer("greedy", "round_end", "enemies", effects);
    let mut at = Position::with(&[greedy, healer("next", "buff")]);
    at.put(ME, "greedy");
    at.put(ME, "next");
    let enemy = at.put(FOE, "wall");
    at.end_turns(1);
    let Fact::Failed { source, cause, .. } = at.events[1].fact else {
        panic!("{:?}", at.events);
    };
    assert_eq!(source.card.as_str(), "greedy");
    assert_eq!(cause, Failure::TooFewCards);
    assert_eq!(at.triggered(), ["next"]);
    assert_eq!((at.unit(enemy).wounds, at.field(ME).len()), (0, 2));
    assert_eq!(at.world.secret.decks[0].len(), 24);
    assert!(at.world.hand(ME).is_empty());
}

#[test]
fn the_log_groups_each_effect_under_its_cause() {
    fn outline(events: &[Event]) -> String {
        let group = |(cause, effects): (&Event, &[Event])| {
            let json = Json::of(&cause.fact);
            let name = json.as_str().split('"').nth(1).unwrap();
            format!("{name}({})", outline(effects)).replace("()", "")
        };
        Vec::from_iter(groups(events).map(group)).join(" ")
    }
    let mut at = Position::with(&[]);
    let (wall, chen) = (at.put(ME, "wall"), at.put(FOE, "chen_tang"));
    at.attack(wall, chen);
    let exchange = "damaged damaged morale_changed morale_changed";
    let expected = format!("attacked({exchange} triggered(struck(damaged morale_changed)))");
    assert_eq!(outline(&at.events), expected);
}
