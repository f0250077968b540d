//! The bots that a logic file gets for free, on small games that each have one difficulty.

mod common;

use std::collections::BTreeSet;

use common::{Table, action, rules, starting_from};
use paizhuo_engine::{Action, Level, Rng, Seat};
use serde_json::{Value, json};

const FOUR_IN_A_ROW: &str = include_str!("toys/four-in-a-row.js");
const TAKE_AWAY: &str = include_str!("toys/take-away.js");
const PIG: &str = include_str!("toys/pig.js");
const SEALED: &str = include_str!("toys/sealed.js");
const CLAIMS: &str = include_str!("toys/claims.js");
const ENDLESS: &str = include_str!("toys/endless.js");

const LEVELS: [Level; 3] = [Level::Easy, Level::Normal, Level::Hard];

fn table(source: &str, seats: u8) -> Table {
    Table::deal(&*rules(source, json!({})), seats, 0)
}

fn table_at(source: &str, seats: u8, state: Value) -> Table {
    table(&starting_from(source, &state), seats)
}

fn choice(table: &Table, seat: u8, level: Level, seed: u64) -> Action {
    let viewer = table.round.viewer(Some(Seat(seat)));
    viewer.bot(level, &mut Rng::from_number(seed)).unwrap()
}

fn drop_in(column: u8) -> Action {
    action("drop", json!({ "column": column }))
}

fn columns(columns: [&str; 7]) -> Table {
    table_at(
        FOUR_IN_A_ROW,
        2,
        json!({"columns": columns, "turn": 0, "won": false}),
    )
}

/// Of rounds in which the bot takes each seat in turn against random moves.
fn wins(source: &str, seats: u8, level: Level, rounds: u64) -> usize {
    let rules = rules(source, json!({}));
    let won = |&seed: &u64| {
        let seat = Seat((seed % u64::from(seats)) as u8);
        let mut bots = vec![Level::Random; seats.into()];
        bots[seat.index()] = level;
        let mut table = Table::deal(&*rules, seats, seed);
        table.play_out(&bots, &mut Rng::from_number(seed));
        table.round.outcome().unwrap().winners.contains(&seat)
    };
    (0..rounds).filter(won).count()
}

#[test]
fn every_level_takes_a_win_and_not_a_block() {
    let table = columns(["111", "", "", "", "", "000", ""]);
    for level in LEVELS {
        assert_eq!(choice(&table, 0, level, 1), drop_in(5), "{level:?}");
    }
}

#[test]
fn normal_and_hard_block_a_win_even_where_promising_overlooks_it() {
    let careless = format!(
        "{FOUR_IN_A_ROW}export const promising = (state, seat) => legal(state, seat).slice(2, 5);"
    );
    let state = json!({"columns": ["0", "0", "", "0", "", "", "111"], "turn": 1, "won": false});
    let winning = table_at(&careless, 2, state);
    assert_eq!(choice(&winning, 1, Level::Easy, 1), drop_in(6));

    let state = json!({"columns": ["00", "", "", "", "0", "", "111"], "turn": 0, "won": false});
    let table = table_at(&careless, 2, state);
    for level in [Level::Normal, Level::Hard] {
        assert_eq!(choice(&table, 0, level, 1), drop_in(6), "{level:?}");
    }
}

#[test]
fn a_forced_win_is_found_without_evaluate() {
    let table = columns(["", "", "01", "01", "", "", ""]);
    for seed in 0..4 {
        assert!([drop_in(1), drop_in(4)].contains(&choice(&table, 0, Level::Normal, seed)));
    }
}

#[test]
fn normal_beats_random_moves_without_evaluate() {
    assert_eq!(wins(FOUR_IN_A_ROW, 2, Level::Normal, 6), 6);
}

#[test]
fn a_search_repeats_from_its_seed_and_varies_between_equal_moves() {
    let table = columns([""; 7]);
    assert_eq!(
        choice(&table, 0, Level::Normal, 7),
        choice(&table, 0, Level::Normal, 7)
    );

    let lost = table_at(TAKE_AWAY, 2, json!({"matches": 12, "seats": 2, "turn": 0}));
    let taken = |seed| {
        choice(&lost, 0, Level::Hard, seed)
            .action_data
            .parse::<Value>()
            .unwrap()["count"]
            .as_u64()
    };
    assert!(BTreeSet::from_iter((0..12).map(taken)).len() > 1);
}

#[test]
fn teams_of_any_size_turn_a_dial_to_the_winning_number_and_never_cheat() {
    for seats in [2, 4, 12] {
        let mut table = table(TAKE_AWAY, seats);
        assert_eq!(
            choice(&table, 0, Level::Normal, 1),
            action("take", json!({"count": 2}))
        );
        table.play_out(&vec![Level::Hard; seats.into()], &mut Rng::from_number(1));
        assert!(table.round.outcome().unwrap().winners.contains(&Seat(0)));
    }
}

#[test]
fn with_three_sides_it_does_not_hand_the_next_seat_a_win() {
    let table = table_at(TAKE_AWAY, 3, json!({"matches": 5, "seats": 3, "turn": 0}));
    assert_eq!(
        choice(&table, 0, Level::Normal, 1),
        action("take", json!({"count": 1}))
    );
}

#[test]
fn chance_is_weighed_and_not_foreseen() {
    let pig = |held| table_at(PIG, 2, json!({"banked": [0, 0], "held": held, "turn": 0}));
    for seed in 0..4 {
        assert_eq!(choice(&pig(2), 0, Level::Hard, seed).action_type, "roll");
        assert_eq!(choice(&pig(40), 0, Level::Easy, seed).action_type, "bank");
    }
    assert!(wins(PIG, 3, Level::Normal, 12) >= 8);
}

#[test]
fn a_seat_that_chooses_at_once_is_not_taken_to_see_the_bots_choice() {
    let table = table(SEALED, 2);
    let places =
        BTreeSet::from_iter((0..8).map(|seed| choice(&table, 0, Level::Normal, seed).action_type));
    assert!(!places.contains("pass") && places.len() > 1, "{places:?}");
}

#[test]
fn a_claim_is_made_when_it_pays() {
    let hands = json!([[1, 2, 5, 6], [3, 4, 5, 6], [1, 2, 3, 4]]);
    let dealt = json!({"hands": hands, "gone": [], "offer": null, "points": [0, 0, 0], "turn": 0});
    for (rank, answer) in [(5, "claim"), (6, "pass")] {
        let mut table = table_at(CLAIMS, 3, dealt.clone());
        table
            .act(0, &action("discard", json!({ "rank": rank })))
            .unwrap();
        assert_eq!(choice(&table, 1, Level::Normal, 1).action_type, answer);
    }
    assert!(wins(CLAIMS, 3, Level::Normal, 12) >= 7);
}

#[test]
fn a_wide_game_with_no_end_gets_an_answer_and_follows_evaluate() {
    let judged =
        format!("{ENDLESS}export const evaluate = (state, seat) => state.totals[seat] * 1e30;");
    for seats in [1, 2, 12] {
        assert_eq!(
            choice(&table(ENDLESS, seats), 0, Level::Normal, 1).action_type,
            "add"
        );
        let added: Value = choice(&table(&judged, seats), 0, Level::Hard, 1)
            .action_data
            .parse()
            .unwrap();
        assert!(
            added["count"].as_u64().unwrap() > 800_000,
            "{seats} seats: {added}"
        );
    }
}
