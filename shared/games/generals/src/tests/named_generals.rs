//! The six generals that the rule book names.

use super::position::{FOE, ME, Position};
use crate::{Action, Refusal, Target};

#[test]
fn zhang_liang_adds_one_provision_up_to_the_cap_however_many_there_are() {
    let mut at = Position::with(&[]);
    at.put(ME, "zhang_liang");
    at.put(ME, "zhang_liang");
    at.end_turns(2);
    let provisions = at.world.public.sides.each_ref().map(|it| it.provisions);
    assert_eq!(provisions, [3, 1]);
    at.world.public.sides[0].turns = 9;
    at.end_turns(2);
    assert_eq!(at.world.public.side(ME).provisions, 10);
}

#[test]
fn lu_su_draws_one_more_card_however_many_there_are() {
    let mut at = Position::with(&[]);
    at.put(ME, "lu_su");
    at.put(ME, "lu_su");
    at.end_turns(2);
    assert_eq!([ME, FOE].map(|seat| at.world.hand(seat).len()), [2, 1]);
}

#[test]
fn peng_yue_takes_no_counter_but_is_hurt_when_attacked() {
    let mut at = Position::with(&[]);
    let (peng, wall) = (at.put(ME, "peng_yue"), at.put(FOE, "wall"));
    let blow = at.attack_of(peng);
    at.attack(peng, wall);
    assert_eq!([peng, wall].map(|it| at.unit(it).wounds), [0, blow]);
    at.end_turns(1);
    at.attack(wall, peng);
    assert_eq!(at.unit(peng).wounds, 2);
}

#[test]
fn chen_tang_strikes_his_attacker_once_more() {
    let mut at = Position::with(&[]);
    let (wall, chen) = (at.put(ME, "wall"), at.put(FOE, "chen_tang"));
    let blow = at.attack_of(chen);
    at.attack(wall, chen);
    assert_eq!([wall, chen].map(|it| at.unit(it).wounds), [2 * blow, 2]);
}

#[test]
fn huo_qubing_leaves_a_tombstone_that_strengthens_allies_for_two_turns() {
    let mut at = Position::with(&[]);
    let [ally, huo] = ["wall", "huo_qubing"].map(|card| at.put(ME, card));
    let [enemy, attacker] = ["wall"; 2].map(|card| at.put(FOE, card));
    at.unit(huo).base.troops = 1;
    at.attack(huo, enemy);
    let stele = *at.world.public.units.last().unwrap();
    assert_eq!(at.field(ME), ["wall", "langjuxu"]);
    assert_eq!((stele.slot, stele.turns_left), (1, Some(2)));
    assert_eq!([ally, enemy].map(|it| at.attack_of(it)), [3, 2]);
    at.end_turns(1);
    let target = Target::Unit(stele.id);
    let refusal = at.act(Action::Attack { attacker, target });
    assert_eq!(refusal, Err(Refusal::TombstoneAttacked));
    at.end_turns(1);
    assert_eq!(at.attack_of(ally), 3);
    at.end_turns(2);
    assert_eq!((at.attack_of(ally), at.field(ME)), (2, vec!["wall"]));
}

#[test]
fn fan_kuai_raises_the_morale_of_his_allies_alone() {
    let mut at = Position::with(&[]);
    let [attacker, ally] = ["fan_kuai", "wall"].map(|card| at.put(ME, card));
    let (enemy, target) = (at.put(FOE, "wall"), Target::Lord(FOE));
    at.act(Action::Attack { attacker, target }).unwrap();
    let morale = [attacker, ally, enemy].map(|it| at.unit(it).morale);
    assert_eq!((morale, at.attack_of(ally)), ([3, 4, 3], 3));
}
