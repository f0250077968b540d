//! Movement, line of sight, and each kind of push.

use super::*;

#[test]
fn walls_pits_and_enemies_stop_a_move_and_allies_let_it_through() {
    let mut table = Table::among("b5", "a4", "mage a5, guard a6", "rider b6");
    let mage = *table.at("a5");
    assert_eq!(table.arena().reach(&mage), cells("a7"));
    for to in ["a5", "a6", "b5", "a4", "a3", "b6", "c5", "i9"] {
        table.refuses(&format!("mage move {to}"), Refusal::Unreachable);
    }
    assert_eq!(table.act("mage move a7"), "moved");
    table.refuses("mage move b7", Refusal::AlreadyMoved);
}

#[test]
fn a_path_is_a_shortest_one_around_what_is_in_the_way() {
    let mut table = Table::among("c5", "b4", "rider b5", "mage b6");
    table.at("b5").cell = cell("c6");
    let rider = *table.at("c6");
    let path = table.arena().path(&rider, rider.cell, cell("c4"));
    assert_eq!(path, ["c6", "d6", "d5", "d4", "c4"].map(cell));
    assert!(table.arena().reach(&rider).contains(cell("c4")));
    assert!(!table.arena().reach(&rider).contains(cell("c3")));
}

#[test]
fn sight_is_blocked_by_a_wall_but_not_by_its_corner_a_pit_or_a_unit() {
    let theirs = "guard c5, rider a3, rogue b4";
    let table = Table::among("b5 c4", "a4", "archer a5, mage a2", theirs);
    table.refuses("archer attack c5", Refusal::NoLineOfSight);
    assert!(table.after("archer attack a3").contains("rider a3 6"));
    assert!(table.after("archer attack b4").contains("rogue b4 4"));
    let sees = |from, to| table.arena().terrain.sees(cell(from), cell(to));
    assert!(!sees("b4", "c5"), "between two walls that touch");
    assert!(!sees("a5", "c6") && sees("a5", "b7"));
}

#[test]
fn sight_is_mutual_and_the_same_for_both_sides() {
    for map in Config::read(&rules()[0].config_json).unwrap().maps {
        let floor = map.terrain.floor();
        let sees = |from, to| map.terrain.sees(from, to);
        let turned = |cell| Terrain::seen_by(FOE, cell);
        for from in floor.iter() {
            for to in floor.iter() {
                assert_eq!(sees(from, to), sees(to, from));
                assert_eq!(sees(from, to), sees(turned(from), turned(to)));
            }
        }
    }
}

#[test]
fn a_push_slides_until_something_stops_it() {
    let pushes = "
        nothing           |    |    | rider c5          | rider a5 7
        a wall            | b5 |    | rider c5          | rider c5 6
        a wall further on | a5 |    | rider c5          | rider b5 6
        a unit            |    |    | rider c5, mage b5 | rider c5 6, mage b5 5
        a unit further on |    |    | rider c5, mage a5 | rider b5 6, mage a5 5
        a pit             |    | b5 | rider c5          | rider c5 4
        a pit further on  |    | a5 | rider c5          | rider b5 4
    ";
    for [what, walls, pits, theirs, after] in rows(pushes) {
        let board = Table::among(walls, pits, "guard d5", theirs).after("guard skill c5");
        assert_eq!(board, format!("guard d5 10, {after}"), "{what}");
    }
}

#[test]
fn each_edge_stops_a_push() {
    for (guard, rider, end) in [
        ("b4", "a4", "a4"),
        ("d2", "d1", "d1"),
        ("e4", "f4", "g4"),
        ("d5", "d6", "d7"),
    ] {
        let table = Table::open_field(&format!("guard {guard}"), &format!("rider {rider}"));
        let board = table.after(&format!("guard skill {rider}"));
        assert_eq!(board, format!("guard {guard} 10, rider {end} 6"));
    }
}

#[test]
fn a_push_can_knock_out_the_pusher_s_own_ally_which_scores_for_the_other_side() {
    let mut table = Table::open_field("guard d5, mage d3", "rider d4, rogue a1");
    table.at("d3").health = 1;
    table.act("guard skill d4");
    assert_eq!(table.board(), "guard d5 10, rider d4 6, rogue a1 6");
    assert_eq!(table.points(), [0, 2]);
}

#[test]
fn the_fallen_are_pushed_and_then_knocked_out_after_every_blow() {
    let mut table = Table::open_field("guard d5", "rider d4, mage c5, rogue d3").charged();
    (table.at("d4").health, table.at("c5").health) = (1, 3);
    let events = table.act("guard ultimate d5");
    assert_eq!(
        events,
        "used hurt hurt hurt pushed knocked_out knocked_out finished turn_began"
    );
    assert_eq!(table.board(), "guard d5 10, rogue d3 5");
    assert_eq!(table.points(), [4, 0]);
}
