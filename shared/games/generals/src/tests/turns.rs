//! The turn, attacks, refusals and previews.

use paizhuo_engine::Game;
use serde_json::json;

use super::position::{FOE, ME, Position, general, id};
use crate::{Action, Change, Fact, Fate, Generals, Refusal, Status, Target, preview};

#[test]
fn a_turn_starts_in_the_order_of_the_rules() {
    let mut at = Position::with(&[]);
    let [_, _, shaken, stele] =
        ["zhang_liang", "han_xin", "wall", "last_counsel"].map(|it| at.put(FOE, it));
    at.unit(shaken).morale = 0;
    at.unit(stele).turns_left = Some(3);
    at.end_turns(1);
    let steps = at.events.iter().filter(|event| event.depth == 1);
    let facts = Vec::from_iter(steps.map(|event| &event.fact));
    assert!(matches!(
        facts[..],
        [
            Fact::Routed { .. },
            Fact::CountedDown { .. },
            Fact::Triggered { .. },
            Fact::Drew { .. },
            Fact::Gained { .. }
        ]
    ));
    let hand = ["wall", "wall", "more_the_better"].map(id);
    assert_eq!(at.world.hand(FOE), hand);
    at.end_turns(2);
    assert_eq!(at.world.hand(FOE), [&hand[..], &[id("wall")]].concat());
}

#[test]
fn a_full_hand_burns_the_draw_and_an_empty_deck_hurts_more_each_time() {
    let mut at = Position::with(&[]);
    at.world.secret.decks[1].clear();
    for _ in 0..8 {
        at.hold("soldier");
    }
    at.end_turns(6);
    assert_eq!(at.world.hand(ME), [id("soldier"); 8]);
    assert_eq!(at.world.public.side(ME).spent, [id("wall"); 3]);
    assert_eq!(at.world.public.side(FOE).troops, 30 - 1 - 2 - 3);
}

#[test]
fn surviving_costs_morale_and_a_kill_gives_it() {
    let mut at = Position::with(&[general("straw", 0, 1, json!([]))]);
    let [killer, trader, fighter] = ["wall"; 3].map(|card| at.put(ME, card));
    let enemies = ["straw", "soldier", "wall"].map(|card| at.put(FOE, card));
    for (attacker, enemy) in [killer, trader, fighter].into_iter().zip(enemies) {
        at.attack(attacker, enemy);
    }
    let morale = [killer, trader, fighter, enemies[2]].map(|it| at.unit(it).morale);
    assert_eq!((morale, at.attack_of(killer)), ([4, 3, 2, 2], 3));
}

#[test]
fn an_attack_is_refused_for_its_cause() {
    let mut at = Position::with(&[]);
    let [ready, stunned] = ["wall"; 2].map(|card| at.put(ME, card));
    let [guard, other] = ["su_wu", "wall"].map(|card| at.put(FOE, card));
    at.unit(stunned).statuses = vec![Status::Stunned].into();
    let fresh = at.world.public.next_unit;
    at.play("wall");
    for (attacker, target, expected) in [
        (ready, Target::Lord(FOE), Err(Refusal::GuardFirst)),
        (ready, Target::Unit(other), Err(Refusal::GuardFirst)),
        (ready, Target::Lord(ME), Err(Refusal::WrongTarget)),
        (other, Target::Unit(guard), Err(Refusal::NotYourGeneral)),
        (fresh, Target::Unit(guard), Err(Refusal::JustEntered)),
        (stunned, Target::Unit(guard), Err(Refusal::Stunned)),
        (ready, Target::Unit(guard), Ok(())),
        (ready, Target::Unit(guard), Err(Refusal::AlreadyAttacked)),
    ] {
        assert_eq!(at.act(Action::Attack { attacker, target }), expected);
    }
    at.end_turns(2);
    at.attack(stunned, guard);
}

#[test]
fn the_actions_of_a_turn_share_one_deadline() {
    let mut at = Position::with(&[]);
    let timer = |at: &Position| Generals::timer(&at.config, &at.world.public);
    let first = timer(&at);
    at.play("wall");
    assert!(timer(&at).continues(first));
    at.end_turns(1);
    assert!(!timer(&at).continues(first));
}

#[test]
fn a_preview_counts_abilities_and_leaves_out_chance() {
    let wild =
        json!([{"trigger": "after_attack", "target": "random_enemy", "effects": [{"damage": 1}]}]);
    let mut at = Position::with(&[general("wild", 1, 5, wild)]);
    let [soldier, wild] = ["soldier", "wild"].map(|card| at.put(ME, card));
    let [chen, _] = ["chen_tang", "wall"].map(|card| at.put(FOE, card));
    let of = |attacker, target| preview(at.view(), &Action::Attack { attacker, target });
    let change = |target, troops, fate| Change {
        target,
        troops,
        fate,
    };
    let sure = of(soldier, Target::Unit(chen)).unwrap();
    let expected = [
        change(Target::Unit(soldier), -2 * at.attack_of(chen), Fate::Dies),
        change(Target::Unit(chen), -1, Fate::Stays),
    ];
    assert_eq!((&sure.changes[..], sure.certain), (&expected[..], true));
    let unsure = of(wild, Target::Lord(FOE)).unwrap();
    assert_eq!(unsure.changes, [change(Target::Lord(FOE), -1, Fate::Stays)]);
    assert!(!unsure.certain);
    assert_eq!(of(chen, Target::Lord(ME)), None);
}
