//! Xiangqi's rules, its notation, and the search on it.

mod common;

use common::{Table, action, rules};
use paizhuo_engine::{Action, Level, Rng, Seat};
use serde_json::{Value, json};

const SOURCE: &str = include_str!("../../../game_logics/xiangqi.js");
const RED: Seat = Seat(0);
const BLACK: Seat = Seat(1);
/// Ten plies that repeat no position and capture nothing.
const TEN_PLIES: &str = "b0c2 b9c7 h0g2 h9g7 a0b0 a9b9 i0h0 i9h9 c3c4 g6g5";

fn table(config: Value) -> Table {
    Table::deal(&*rules(SOURCE, config), 2, 0)
}

fn position(pieces: &str) -> Table {
    table(json!({ "position": pieces }))
}

fn step(points: &str) -> Action {
    action("move", json!({"from": points[..2], "to": points[2..]}))
}

fn mover(table: &Table) -> Seat {
    table.round.owing().next().unwrap()
}

fn after(mut table: Table, moves: &str) -> Table {
    for points in moves.split(' ') {
        table.act(mover(&table).0, &step(points)).expect(points);
    }
    table
}

fn press(table: &mut Table, seat: Seat, button: &str) -> bool {
    table.act(seat.0, &action(button, json!({}))).is_ok()
}

/// Where the piece on a point may go, in alphabetical order.
fn reach(table: &Table, from: &str) -> String {
    let legal = table.round.legal(Some(mover(table)));
    let data = legal
        .iter()
        .map(|it| it.action_data.parse::<Value>().unwrap());
    let mut points = Vec::from_iter(
        data.filter(|it| it["from"] == from)
            .map(|it| it["to"].as_str().unwrap().to_owned()),
    );
    points.sort();
    points.join(" ")
}

fn winners(table: &Table) -> Option<&[Seat]> {
    table.round.outcome().map(|outcome| &*outcome.winners)
}

fn news(table: &Table) -> Value {
    table.view(None)["log"][0].clone()
}

fn count_moves(table: &Table, plies: u32) -> usize {
    let Some(seat) = table.round.owing().next() else {
        return 0;
    };
    let moves = table.round.legal(Some(seat));
    if plies == 1 {
        return moves.len();
    }
    let below = |action| {
        let mut next = table.clone();
        next.act(seat.0, action).unwrap();
        count_moves(&next, plies - 1)
    };
    moves.iter().map(below).sum()
}

fn choice(table: &Table, level: Level) -> Action {
    let viewer = table.round.viewer(Some(mover(table)));
    viewer.bot(level, &mut Rng::from_number(1)).unwrap()
}

#[test]
fn the_move_counts_from_the_opening_are_the_known_ones() {
    let opening = table(json!({}));
    assert_eq!(
        [1, 2, 3].map(|plies| count_moves(&opening, plies)),
        [44, 1_920, 79_666]
    );
}

#[test]
fn each_piece_keeps_to_its_way() {
    for (pieces, from, points) in [
        ("Ne3 Pe4 pd3", "e3", "d1 f1 g2 g4"),
        ("Bc4 pd3", "c4", "a2"),
        ("Ae1", "e1", "d2 f0 f2"),
        ("Pa4", "a4", "a5"),
        ("Pb5", "b5", "a5 b6 c5"),
        ("Ra1 Pa3 pc1", "a1", "a0 a2 b1 c1"),
        ("Ca1 Pa3 pa5 pa6 pb1", "a1", "a0 a2 a5"),
    ] {
        assert_eq!(
            reach(&position(&format!("Kd0 kf9 ri9 {pieces}")), from),
            points,
            "{pieces}"
        );
    }
}

#[test]
fn the_generals_may_not_face_each_other() {
    assert_eq!(reach(&position("Ke0 kd9 ra9"), "e0"), "e1 f0");
    assert_eq!(reach(&position("Ke0 Ne4 ke9"), "e4"), "");
}

#[test]
fn no_move_may_expose_the_general() {
    for (pieces, from, points) in [
        ("Re2 re4", "e2", "e1 e3 e4"),
        ("Ne2 Pe4 ce6", "e2", ""),
        ("Pd5 ce7", "d5", "c5 d6"),
        ("Ad1 nd2", "d1", ""),
        ("Ra1 pe1", "a1", "e1"),
    ] {
        assert_eq!(
            reach(&position(&format!("Ke0 kf9 {pieces}")), from),
            points,
            "{pieces}"
        );
    }
}

#[test]
fn check_is_shouted_and_mate_wins() {
    let checked = after(position("Kd0 Ca5 Ne6 ke9"), "a5e5");
    assert_eq!(news(&checked)["shout"]["zh"], "将军");
    assert_eq!(winners(&checked), None);
    assert_eq!(
        winners(&after(position("Kd0 Ca5 Ne7 ke9"), "a5e5")),
        Some(&[RED][..])
    );
}

#[test]
fn stalemate_is_a_loss() {
    let table = after(position("Ke0 Pc7 kd9"), "c7c8");
    assert_eq!(winners(&table), Some(&[RED][..]));
    assert_eq!(table.view(None)["log"][1]["shout"]["zh"], "困毙");
}

#[test]
fn perpetual_check_loses_whoever_completes_the_repetition() {
    let nearly = after(
        position("Kd0 Ra8 ke9"),
        "a8a9 e9e8 a9a8 e8e9 a8a9 e9e8 a9a8",
    );
    assert_eq!(winners(&nearly), None);
    assert_eq!(winners(&after(nearly, "e8e9")), Some(&[BLACK][..]));

    let checks = "a5a9 e9e8 a9a8 e8e9 a8a9 e9e8 a9a8 e8e9 a8a9";
    assert_eq!(
        winners(&after(position("Kd0 Ra5 ke9"), checks)),
        Some(&[BLACK][..])
    );
}

#[test]
fn other_repetitions_long_quiet_spells_and_bare_armies_are_draws() {
    let shuffled = after(table(json!({})), "b0c2 b9c7 c2b0 c7b9 b0c2 b9c7 c2b0 c7b9");
    assert_eq!(winners(&shuffled), Some(&[][..]));
    assert_eq!(
        winners(&after(position("Ke0 Ad0 pe1 kf9"), "d0e1")),
        Some(&[][..])
    );

    let mut quiet = table(json!({"position": "Kd0 Ra1 kf9", "house_rules": {"quiet_moves": 20}}));
    let tour = "a1 a2 a3 a4 a5 a6 a7 b7 b6 b5 b4 b3 b2 b1 c1 c2 c3 c4 c5 c6 c7";
    for (nth, points) in Vec::from_iter(tour.split(' ')).windows(2).enumerate() {
        assert_eq!(winners(&quiet), None);
        quiet = after(
            quiet,
            &format!("{} {}", points.concat(), ["f9f8", "f8f9"][nth % 2]),
        );
    }
    assert_eq!(winners(&quiet), Some(&[][..]));
}

#[test]
fn a_draw_is_offered_after_ten_plies_and_lapses_unless_it_is_accepted() {
    assert!(!press(&mut table(json!({})), RED, "offer_draw"));
    let mut offered = after(table(json!({})), TEN_PLIES);
    assert!(press(&mut offered, RED, "offer_draw"));
    assert!(!press(&mut offered, RED, "accept_draw"));

    let mut agreed = offered.clone();
    assert!(press(&mut agreed, BLACK, "accept_draw"));
    assert_eq!(winners(&agreed), Some(&[][..]));

    let lapse = offered
        .round
        .viewer(Some(BLACK))
        .timeout(&mut Rng::from_number(0))
        .unwrap();
    offered.act(BLACK.0, &lapse).unwrap();
    assert_eq!(mover(&offered), RED);
    assert!(!press(&mut offered, RED, "offer_draw"));
}

#[test]
fn a_bot_accepts_a_draw_only_when_it_is_behind() {
    let waiting = "d0d1 f9f8 d1d2 f8f7 d2e2 f7f8 e2e1 f8f9 e1e0 f9f8";
    for (pieces, answer) in [
        ("Kd0 kf9 Ra3", "accept_draw"),
        ("Kd0 kf9 ra6", "decline_draw"),
    ] {
        let mut table = after(position(pieces), waiting);
        assert!(press(&mut table, RED, "offer_draw"));
        assert_eq!(choice(&table, Level::Normal).action_type, answer);
    }
}

#[test]
fn the_log_is_in_the_traditional_notation() {
    for (table, moves, written) in [
        (table(json!({})), "h2e2", "{seat:0}：炮二平五"),
        (table(json!({})), "h2e2 h9g7", "{seat:1}：马8进7"),
        (table(json!({})), "h2h9", "{seat:0}：炮二进七，吃马"),
        (position("Kd0 Ra5 Ra3 kf9"), "a3a1", "{seat:0}：后车退二"),
        (
            position("Kd0 Pc5 Pc6 Pc7 kf9"),
            "c6b6",
            "{seat:0}：中兵平八",
        ),
        (
            position("Kd0 Pc5 Pc6 Pg5 Pg6 kf9"),
            "c6b6",
            "{seat:0}：前七平八",
        ),
    ] {
        assert_eq!(news(&after(table, moves))["text"]["zh"], written);
    }
}

#[test]
fn house_rules_give_odds_and_change_colours() {
    let odds = table(json!({"house_rules": {"handicap": "horses"}}));
    assert_eq!(
        odds.view(None)["zones"][0]["pieces"]
            .as_array()
            .unwrap()
            .len(),
        30
    );

    let rules = rules(
        SOURCE,
        json!({"position": "Ke0 Pc7 kd9", "house_rules": {"swap": true}}),
    );
    let first = after(Table::deal(&*rules, 2, 0), "c7c8");
    let second = Table::deal_carrying(&*rules, 2, 0, first.round.carry());
    assert_eq!(second.view(None)["zones"][0]["facing"], json!([2, 0]));
    assert_eq!(winners(&after(second, "c7c8")), Some(&[BLACK][..]));
}

#[test]
fn the_search_takes_what_hangs_and_leaves_what_is_guarded() {
    for level in [Level::Easy, Level::Normal, Level::Hard] {
        assert_eq!(
            choice(&position("Kd0 Ra1 na6 kf9 ae8 af7"), level),
            step("a1a6")
        );
        assert_ne!(
            choice(&position("Kd0 Ra1 pa6 ra9 kf9"), level),
            step("a1a6")
        );
    }
}

#[test]
fn hard_mates_in_two() {
    let mut table = position("Kf0 Ra6 Rb5 ke9 ph3 ci6");
    let mut rng = Rng::from_number(1);
    for _ in 0..3 {
        table.step(&[Level::Hard; 2], &mut rng);
    }
    assert_eq!(winners(&table), Some(&[RED][..]));
}
