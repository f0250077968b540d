//! Aeroplane Chess's rules. A plane is its progress: −1 in the hangar, 0 on the runway and 56 home.

mod common;

use common::{Table, action, rules, starting_from};
use paizhuo_engine::{Level, Rng, Seat};
use serde_json::{Value, json};

const SOURCE: &str = include_str!("../../../game_logics/aeroplane.js");

/// Seat 0 has just thrown `die`. Of two seats, the other starts half way round.
fn thrown_under(exact: bool, planes: Value, die: u8) -> Table {
    let state = json!({
        "rules": {"planes": 2, "takeoff": "high", "exact": exact},
        "planes": planes, "turn": 0, "die": 6, "throws": 0, "choosing": false, "last": null,
    });
    let loaded = SOURCE.replace("random.int(6) + 1", &die.to_string());
    let seats = planes.as_array().unwrap().len() as u8;
    let mut table = Table::deal(
        &*rules(&starting_from(&loaded, &state), json!({})),
        seats,
        0,
    );
    table.act(0, &action("roll", json!({}))).unwrap();
    table
}

fn thrown(planes: Value, die: u8) -> Table {
    thrown_under(true, planes, die)
}

fn flown(from: i8, die: u8) -> Value {
    thrown(json!([[from], [-1]]), die).state()["planes"][0][0].clone()
}

fn mover(table: &Table) -> Seat {
    table.round.owing().next().unwrap()
}

#[test]
fn a_plane_takes_off_on_a_high_throw_and_a_six_throws_again() {
    for (die, progress, next) in [(4, -1, 1), (5, 0, 1), (6, 0, 0)] {
        let table = thrown(json!([[-1, -1], [-1, -1]]), die);
        assert_eq!(table.state()["planes"][0], json!([progress, -1]));
        assert_eq!(mover(&table), Seat(next));
    }
}

#[test]
fn a_plane_jumps_on_its_own_colour_and_takes_the_shortcut() {
    for (from, die, to) in [
        (0, 3, 3),
        (0, 2, 6),
        (43, 3, 50),
        (47, 3, 50),
        (16, 2, 34),
        (11, 3, 30),
        (24, 2, 30),
    ] {
        assert_eq!(flown(from, die), to, "{from} and {die}");
    }
}

#[test]
fn the_squares_that_a_plane_jumps_between_have_its_colour() {
    for seat in 0..4 {
        let mut planes = vec![vec![-1]; 4];
        planes[seat] = vec![if seat == 0 { 0 } else { 10 }];
        let board = &thrown(json!(planes), 2).view(None)["zones"][0];
        let plane = &board["pieces"][seat];
        let spot = board["spots"]
            .as_array()
            .unwrap()
            .iter()
            .find(|spot| spot["id"] == plane["at"]);
        assert_eq!(spot.unwrap()["color"], plane["color"]);
    }
}

#[test]
fn home_needs_the_exact_throw_unless_the_house_says_otherwise() {
    assert_eq!(flown(54, 5), 53);
    let lenient = thrown_under(false, json!([[54, -1], [-1, -1]]), 4);
    assert_eq!(lenient.state()["planes"][0][0], 56);
}

#[test]
fn planes_are_hit_wherever_another_touches_down_and_under_its_shortcut() {
    for (from, die, before, after) in [
        (0, 3, [29, 29], [-1, -1]),
        (0, 2, [28, 32], [-1, -1]),
        (0, 4, [28, 29], [28, 29]),
        (16, 2, [53, 52], [-1, 52]),
        (24, 2, [53, 0], [53, 0]),
        (49, 2, [25, 51], [25, 51]),
    ] {
        let table = thrown(json!([[from, 56], before]), die);
        assert_eq!(table.state()["planes"][1], json!(after), "{from} and {die}");
    }
}

#[test]
fn only_moves_that_differ_are_a_choice() {
    let together = thrown(json!([[7, 7], [-1, -1]]), 1);
    assert_eq!(together.state()["planes"][0], json!([8, 7]));

    let mut apart = thrown(json!([[7, -1, 7, -1], [-1, -1, -1, -1]]), 5);
    let moves = ["p00", "p01"].map(|plane| action("move", json!({ "plane": plane })));
    assert_eq!(apart.round.legal(Some(Seat(0))), moves);
    apart.act(0, &moves[1]).unwrap();
    assert_eq!(apart.state()["planes"][0], json!([7, 0, 7, -1]));
    assert_eq!(mover(&apart), Seat(1));
}

#[test]
fn a_plane_hops_over_each_square_on_its_way() {
    let plane = &thrown(json!([[16], [-1]]), 2).view(None)["zones"][0]["pieces"][0];
    assert_eq!(
        (&plane["via"], &plane["at"]),
        (&json!(["t16", "t17", "t29"]), &json!("t33"))
    );
}

#[test]
fn the_first_home_wins_a_point_for_each_plane_still_out() {
    let table = thrown(json!([[56, 55], [56, 3], [-1, 9]]), 1);
    assert_eq!(table.round.outcome().unwrap().scores, [3, -1, -2]);
}

#[test]
fn the_search_hits_a_plane_that_is_nearly_home() {
    let table = thrown(json!([[16, 35], [45, -1]]), 3);
    for level in [Level::Normal, Level::Hard] {
        let chosen = table
            .round
            .viewer(Some(Seat(0)))
            .bot(level, &mut Rng::from_number(1));
        assert_eq!(chosen, Some(action("move", json!({"plane": "p00"}))));
    }
}

#[test]
fn rounds_end_at_every_number_of_seats() {
    let rules = rules(SOURCE, json!({"house_rules": {"planes": 2}}));
    for seats in 2..=4 {
        let mut table = Table::deal(&*rules, seats, 1);
        table.play_out(&[Level::Easy; 4], &mut Rng::from_number(1));
        let outcome = table.round.outcome().unwrap();
        assert_eq!(
            (outcome.winners.len(), outcome.scores.iter().sum::<i64>()),
            (1, 0)
        );
    }
}
