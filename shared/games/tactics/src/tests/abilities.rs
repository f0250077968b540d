//! Each hero's attack, skill and ultimate.

use super::*;

#[test]
fn the_guard_strikes_pushes_and_shakes_the_ground() {
    let table = Table::open_field("guard d5, mage d6", "rider d4, archer e5, rogue c4");
    let board = |rider, archer| {
        format!("guard d5 10, mage d6 6, rider {rider}, archer {archer}, rogue c4 6")
    };
    assert_eq!(table.after("guard attack d4"), board("d4 6", "e5 6"));
    table.refuses("guard attack c4", Refusal::OutOfRange);
    table.refuses("guard attack d6", Refusal::WrongTarget);
    assert_eq!(table.after("guard skill d4"), board("d2 7", "e5 6"));
    table.refuses("guard ultimate d5", Refusal::NotCharged);
    assert_eq!(
        table.charged().after("guard ultimate d5"),
        board("d3 5", "f5 3")
    );
    let alone = Table::open_field("guard d5", "rider a1").charged();
    alone.refuses("guard ultimate d5", Refusal::NoEffect);
}

#[test]
fn the_archer_shoots_from_afar_roots_and_pierces_a_line() {
    let theirs = "rider d4, guard d3, rogue d1";
    let mut table = Table::among("d2", "", "archer d5, mage c5", theirs).charged();
    let board = |rider, guard| {
        format!("archer d5 6, mage c5 6, rider d4 {rider}, guard d3 {guard}, rogue d1 6")
    };
    table.refuses("archer attack d4", Refusal::OutOfRange);
    assert_eq!(table.after("archer attack d3"), board(8, 8));
    assert_eq!(table.after("archer ultimate d4"), board(4, 6));
    table.refuses("archer ultimate d1", Refusal::NoLineOfSight);

    assert_eq!(
        table.act("archer skill d4"),
        "used hurt rooted finished turn_began"
    );
    assert_eq!(table.board(), board(7, 10));
    table.refuses("rider move e4", Refusal::Rooted);
    table.refuses("rider skill d5", Refusal::Rooted);
    table.act("rider attack d5");
    assert!(!table.at("d4").rooted);

    let aslant = Table::open_field("archer d5", "rider e4").charged();
    aslant.refuses("archer ultimate e4", Refusal::NotInLine);
}

#[test]
fn the_mage_burns_friend_and_foe_in_a_cross_and_foes_in_a_square() {
    let table = Table::open_field("mage d6, guard c4", "rider d4, archer e3, rogue d2").charged();
    let board = |guard, rider, archer| {
        format!("mage d6 6, guard c4 {guard}, rider d4 {rider}, archer e3 {archer}, rogue d2 6")
    };
    assert_eq!(table.after("mage attack d4"), board(10, 6, 6));
    table.refuses("mage attack e3", Refusal::OutOfRange);
    assert_eq!(table.after("mage skill d4"), board(8, 6, 6));
    assert_eq!(table.after("mage skill e4"), board(10, 6, 4));
    table.refuses("mage skill f6", Refusal::NoEffect);
    assert_eq!(table.after("mage ultimate d4"), board(10, 5, 3));
}

#[test]
fn the_rider_strikes_dashes_and_moves_again() {
    let mut table =
        Table::open_field("rider b5, mage b4", "guard c5, archer b2, rogue e5").charged();
    let board = |rider, guard, archer| {
        format!("rider {rider} 8, mage b4 6, guard c5 {guard}, archer b2 {archer}, rogue e5 6")
    };
    assert_eq!(table.after("rider attack c5"), board("b5", 8, 6));
    assert_eq!(table.after("rider skill b2"), board("b3", 10, 3));
    table.refuses("rider skill e5", Refusal::NoWayThere);

    table.act("rider move c6");
    assert_eq!(table.act("rider ultimate c5"), "used hurt may_move_again");
    table.refuses("rider attack c5", Refusal::AlreadyStruck);
    table.refuses("mage wait", Refusal::AnotherIsActive);
    assert_eq!(table.act("rider move g6"), "moved finished turn_began");
    assert_eq!(table.board(), board("g6", 6, 6));
}

#[test]
fn a_dash_needs_ground_to_run_on_and_room_to_stop() {
    let table = Table::among("", "b4", "rider b5, mage c5", "guard b2, rogue d5");
    table.refuses("rider skill b2", Refusal::NoWayThere);
    table.refuses("rider skill d5", Refusal::NoWayThere);
}

#[test]
fn the_healer_pricks_and_heals_one_or_all_up_to_their_health() {
    let mut table = Table::open_field("healer d6, guard d5, mage a1", "rider e5").charged();
    table.refuses("healer skill d5", Refusal::NoEffect);
    table.refuses("healer ultimate d6", Refusal::NoEffect);
    for (at, health) in [("d6", 6), ("d5", 2), ("a1", 1), ("e5", 4)] {
        table.at(at).health = health;
    }
    let board = |[healer, guard, mage, rider]: [u8; 4]| {
        format!("healer d6 {healer}, guard d5 {guard}, mage a1 {mage}, rider e5 {rider}")
    };
    assert_eq!(table.after("healer attack e5"), board([6, 2, 1, 3]));
    assert_eq!(table.after("healer skill d5"), board([6, 5, 1, 4]));
    assert_eq!(table.after("healer skill d6"), board([7, 2, 1, 4]));
    table.refuses("healer skill e5", Refusal::WrongTarget);
    assert_eq!(table.after("healer ultimate d6"), board([7, 5, 4, 4]));
}

#[test]
fn the_rogue_flanks_swaps_through_walls_and_leaps_anywhere() {
    let theirs = "guard d5, rider e6, archer a1";
    let mut table = Table::among("c6", "", "rogue d6, mage d4", theirs).charged();
    let board = |rogue, guard, rider, archer| {
        format!("rogue {rogue} 6, mage d4 6, guard {guard}, rider {rider}, archer a1 {archer}")
    };
    for (order, expected) in [
        ("rogue attack e6", board("d6", "d5 10", "e6 6", 6)),
        ("rogue attack d5", board("d6", "d5 7", "e6 8", 6)),
        ("rogue ultimate a1", board("b1", "d5 10", "e6 8", 2)),
        ("rogue ultimate e6", board("d6", "d5 10", "e6 4", 6)),
    ] {
        assert_eq!(table.after(order), expected, "{order}");
    }
    table.refuses("rogue skill a1", Refusal::OutOfRange);
    let swapped = table.after("rogue skill d4");
    assert!(swapped.starts_with("rogue d4 6, mage d6 6"));
    table.at("e6").cell = cell("b6");
    assert_eq!(
        table.after("rogue skill b6"),
        board("b6", "d5 10", "d6 8", 6)
    );

    let cornered = Table::open_field("rogue d6", "archer a1, guard a2, rider b1").charged();
    cornered.refuses("rogue ultimate a1", Refusal::NoWayThere);
}

#[test]
fn a_skill_rests_for_one_cycle() {
    let mut table = Table::open_field("rogue a1, mage a2", "guard g7");
    table.act("rogue skill a2");
    table.wait_out_cycle();
    table.act("guard wait");
    table.refuses("rogue skill a1", Refusal::SkillResting);
    table.wait_out_cycle();
    table.act("rogue skill a1");
}

#[test]
fn charges_come_from_acting_and_from_enemies_blows_and_an_ultimate_spends_them() {
    let mut table = Table::open_field("mage d6, guard c4", "rider d4");
    table.act("mage skill d4");
    assert_eq!(["d6", "c4", "d4"].map(|at| table.at(at).charges), [1, 0, 1]);
    table.at("d4").charges = 3;
    table.refuses("rider ultimate c4", Refusal::NotCharged);
    table = table.charged();
    table.act("rider ultimate c4");
    table.act("rider wait");
    assert_eq!(["c4", "d4"].map(|at| table.at(at).charges), [4, 1]);
}
