//! Gomoku's rules, and the strength of the search on it.

mod common;

use common::{Table, action, rules};
use paizhuo_engine::{Action, Level, Rng, Seat};
use serde_json::json;

const SOURCE: &str = include_str!("../../../game_logics/gomoku.js");

fn place(at: &str) -> Action {
    action("place", json!({ "at": at }))
}

/// Black's stones and white's are played in turn.
fn table(black: &str, white: &str) -> Table {
    let mut table = Table::deal(&*rules(SOURCE, json!({})), 2, 0);
    let mut white = white.split_whitespace();
    for at in black.split_whitespace() {
        table.act(0, &place(at)).unwrap();
        if let Some(at) = white.next() {
            table.act(1, &place(at)).unwrap();
        }
    }
    table
}

fn winners(table: &Table) -> Option<Vec<Seat>> {
    table.round.outcome().map(|outcome| outcome.winners.clone())
}

fn assert_plays(table: &Table, level: Level, answers: &str) {
    let seat = table.round.owing().next();
    for seed in 0..2 {
        let chosen = table
            .round
            .viewer(seat)
            .bot(level, &mut Rng::from_number(seed))
            .unwrap();
        assert!(
            answers.split(' ').any(|at| place(at) == chosen),
            "{chosen:?} is not one of {answers}"
        );
    }
}

#[test]
fn the_file_is_short_and_has_no_bot() {
    assert!(SOURCE.lines().count() < 150);
    assert!(!SOURCE.contains("function bot") && !SOURCE.contains("const bot"));
}

#[test]
fn five_or_more_win_in_every_direction_and_at_the_edges() {
    for black in [
        "k1 l1 m1 n1 o1",
        "a11 a12 a15 a14 a13",
        "k11 l12 m13 n14 o15",
        "e1 d2 c3 b4 a5",
    ] {
        assert_eq!(
            winners(&table(black, "g7 g9 i7 i9")),
            Some(vec![Seat(0)]),
            "{black}"
        );
    }
    assert_eq!(
        winners(&table("a1 b1 c1 e1 f1 d1", "g7 g9 i7 i9 k7")),
        Some(vec![Seat(0)])
    );
    assert_eq!(
        winners(&table("g7 g9 i7 i9 k7", "a1 b1 c1 d1 e1")),
        Some(vec![Seat(1)])
    );
}

#[test]
fn a_row_does_not_wrap_round_the_edge() {
    for black in ["m1 n1 o1 a2 b2", "m1 n2 o3 a5 b6", "c1 b2 a3 o3 n4"] {
        assert_eq!(winners(&table(black, "g7 g9 i7 i9")), None, "{black}");
    }
}

#[test]
fn a_stone_goes_on_an_empty_point_in_turn() {
    let mut table = table("h8", "");
    assert!(table.act(1, &place("h8")).is_err());
    assert!(table.act(1, &place("p1")).is_err());
    assert!(table.act(0, &place("a1")).is_err());
    assert_eq!(table.view(Some(0))["zones"], table.view(None)["zones"]);
}

#[test]
fn a_full_board_is_a_draw() {
    let points = |colour| {
        let all = (0..15_u8).flat_map(|row| (0..15_u8).map(move |column| (row, column)));
        let own = all.filter(|(row, column)| (column + 2 * row) / 2 % 2 == colour);
        Vec::from_iter(own.map(|(row, column)| format!("{}{}", char::from(b'a' + column), row + 1)))
            .join(" ")
    };
    assert_eq!(winners(&table(&points(0), &points(1))), Some(vec![]));
}

#[test]
fn colours_change_each_round() {
    let first = table("a1 b1 c1 d1 e1", "g7 g9 i7 i9");
    let carry = first.round.carry();
    let next = Table::deal_carrying(&*rules(SOURCE, json!({})), 2, 0, carry);
    assert_eq!(Vec::from_iter(next.round.owing()), [Seat(1)]);
}

#[test]
fn hard_answers_an_open_three() {
    for (black, white, answers) in [
        ("g8 h8 i8", "h9 a1", "f8 j8"),
        ("h7 h8 h9", "g8 i9", "h6 h10"),
        ("f6 g7 i9", "g8 h7", "e5 h8 j10"),
        ("b14 c13 d12", "h8 h9", "a15 e11 f10"),
        // White could make fours, but they lead nowhere.
        ("a1 o15 g8 h8 i8", "b1 c1 d1 m3", "f8 j8"),
    ] {
        assert_plays(&table(black, white), Level::Hard, answers);
    }
}

#[test]
fn hard_leaves_an_open_three_only_to_win_first() {
    assert_plays(&table("a15 g8 h8 i8", "c3 d3 e3"), Level::Hard, "b3 f3");
    assert_plays(
        &table("a1 o15 o13 g12 h12 i12", "b1 c1 d1 e2 e3"),
        Level::Hard,
        "f12 j12",
    );
    assert_plays(
        &table("a3 o15 o13 g12 h12 i12", "b3 c3 d3 e4 e5"),
        Level::Hard,
        "e3",
    );
}

#[test]
fn every_level_blocks_a_four_and_completes_its_own() {
    for level in [Level::Easy, Level::Normal, Level::Hard] {
        assert_plays(&table("a1 b1 c1 d1", "h8 h9 h10"), level, "e1");
        assert_plays(&table("a1 b1 c1 h7 d1", "h8 h9 h10 h11"), level, "h12");
    }
}

#[test]
fn hard_beats_random_moves_with_either_colour() {
    let rules = rules(SOURCE, json!({}));
    for seed in 0..4 {
        let (seat, mut bots) = (Seat(seed % 2), [Level::Random; 2]);
        bots[seat.index()] = Level::Hard;
        let mut table = Table::deal(&*rules, 2, seed.into());
        table.play_out(&bots, &mut Rng::from_number(seed.into()));
        assert_eq!(winners(&table), Some(vec![seat]));
    }
}
