//! The rules and the bots of `game_logics/liars-dice.js`.

mod common;

use common::{Table, action, rules, starting_from};
use paizhuo_engine::{Action, Level, Rng, Seat};
use serde_json::{Value, json};

const SOURCE: &str = include_str!("../../../game_logics/liars-dice.js");

/// Seat 0 opens. `switch` is a house rule that is on.
fn with_cups(cups: &[[u8; 5]], switch: Option<&str>) -> Table {
    let mut house = json!({"dice": 5, "zhai": false, "leopard": false, "straight": false});
    if let Some(key) = switch {
        house[key] = true.into();
    }
    let state = json!({
        "rules": house, "seats": cups.len(), "cups": cups,
        "bids": [], "turn": 0, "opened": false, "throws": 1,
    });
    let rules = rules(&starting_from(SOURCE, &state), json!({}));
    Table::deal(&*rules, cups.len() as u8, 0)
}

fn bid(count: u8, face: u8) -> Action {
    action("bid", json!({"count": count, "face": face}))
}

fn zhai_bid(count: u8, face: u8, pure: bool) -> Action {
    action("bid", json!({"count": count, "face": face, "pure": pure}))
}

fn challenge() -> Action {
    action("challenge", json!({}))
}

fn make(table: &mut Table, actions: &[Action]) {
    for action in actions {
        let seat = table.round.owing().next().unwrap();
        table.act(seat.0, action).unwrap();
    }
}

fn allows(table: &Table, action: Action) -> bool {
    let seat = table.round.owing().next().unwrap();
    table.clone().act(seat.0, &action).is_ok()
}

/// The scores if the last of these bids is challenged.
fn challenged(table: &Table, bids: &[Action]) -> Vec<i64> {
    let mut table = table.clone();
    make(&mut table, bids);
    make(&mut table, &[challenge()]);
    table.round.outcome().unwrap().scores.clone()
}

/// One field of each die in a seat's cup, as a viewer has it.
fn dice(view: &Value, seat: u8, field: &str) -> Value {
    let zones = view["zones"].as_array().unwrap();
    let cup = zones.iter().find(|zone| zone["seat"] == seat).unwrap();
    let pieces = cup["pieces"].as_array().unwrap();
    pieces.iter().map(|die| die[field].clone()).collect()
}

const CUPS: [[u8; 5]; 3] = [[1, 2, 5, 5, 6], [1, 1, 3, 4, 5], [2, 2, 3, 4, 6]];

#[test]
fn the_opening_bid_is_above_the_number_of_players_unless_it_is_ones() {
    let table = with_cups(&CUPS, None);
    for allowed in [bid(4, 2), bid(3, 1), bid(15, 6)] {
        assert!(allows(&table, allowed));
    }
    for refused in [bid(3, 6), bid(2, 1), bid(16, 2), bid(4, 7), challenge()] {
        assert!(!allows(&table, refused));
    }
}

#[test]
fn a_raise_has_more_dice_or_a_higher_face_and_ones_are_the_highest() {
    let mut table = with_cups(&CUPS, None);
    make(&mut table, &[bid(5, 4)]);
    for allowed in [bid(5, 5), bid(5, 1), bid(6, 2), challenge()] {
        assert!(allows(&table, allowed));
    }
    for refused in [bid(5, 4), bid(5, 3), bid(4, 1)] {
        assert!(!allows(&table, refused));
    }
    make(&mut table, &[bid(15, 1)]);
    assert_eq!(table.round.legal(Some(Seat(2))), [challenge()]);
}

#[test]
fn ones_are_wild_until_somebody_bids_them() {
    let table = with_cups(&CUPS, None);
    assert_eq!(challenged(&table, &[bid(6, 5)]), [1, -1, 0]);
    assert_eq!(challenged(&table, &[bid(7, 5)]), [-1, 1, 0]);
    assert_eq!(challenged(&table, &[bid(3, 1)]), [1, -1, 0]);
    assert_eq!(challenged(&table, &[bid(3, 1), bid(4, 5)]), [0, -1, 1]);
}

#[test]
fn a_bid_turns_pure_for_one_die_fewer_and_wild_again_for_double() {
    let mut table = with_cups(&CUPS, Some("zhai"));
    assert_eq!(challenged(&table, &[zhai_bid(4, 5, true)]), [-1, 1, 0]);
    make(&mut table, &[zhai_bid(4, 6, false)]);
    assert!(!allows(&table, zhai_bid(2, 6, true)));
    assert!(!allows(&table, zhai_bid(5, 1, false)));
    make(&mut table, &[zhai_bid(3, 2, true)]);
    assert!(!allows(&table, zhai_bid(5, 5, false)));
    assert_eq!(challenged(&table, &[zhai_bid(6, 5, false)]), [-1, 0, 1]);
}

#[test]
fn a_leopard_counts_one_more_and_a_straight_none_only_by_house_rule() {
    let cups = [[1, 4, 4, 4, 4], [1, 2, 3, 4, 5]];
    for (switch, found) in [(None, 7), (Some("leopard"), 8), (Some("straight"), 5)] {
        let table = with_cups(&cups, switch);
        assert_eq!(challenged(&table, &[bid(found, 4)]), [1, -1]);
        assert_eq!(challenged(&table, &[bid(found + 1, 4)]), [-1, 1]);
    }
}

#[test]
fn a_cup_is_secret_until_the_challenge_and_then_the_dice_that_count_stand_out() {
    let mut table = with_cups(&CUPS, None);
    let mut other = with_cups(&[CUPS[0], CUPS[2], CUPS[1]], None);
    make(&mut table, &[bid(4, 5)]);
    make(&mut other, &[bid(4, 5)]);
    assert_eq!(table.view(Some(0)), other.view(Some(0)));
    assert_eq!(table.view(None), other.view(None));
    assert_eq!(dice(&table.view(Some(0)), 0, "value"), json!(CUPS[0]));

    make(&mut table, &[challenge()]);
    assert_eq!(dice(&table.view(None), 1, "value"), json!(CUPS[1]));
    let faded = json!([false, false, true, true, false]);
    assert_eq!(dice(&table.view(None), 1, "dim"), faded);
}

#[test]
fn the_loser_opens_the_next_round_at_any_size_of_table() {
    let (levels, mut rng) = (
        [Level::Easy, Level::Normal, Level::Hard],
        Rng::from_number(1),
    );
    for seats in 2..=8 {
        let dice = 3 + seats % 4;
        let house =
            json!({"dice": dice, "zhai": seats % 2 == 0, "leopard": true, "straight": true});
        let rules = rules(SOURCE, json!({"house_rules": house}));
        assert!(
            rules
                .chapters()
                .unwrap()
                .as_str()
                .contains(&format!("{dice} dice"))
        );
        let mut table = Table::deal(&*rules, seats, seats.into());
        table.play_out(&levels.repeat(3), &mut rng);
        let scores = &table.round.outcome().unwrap().scores;
        let next = Table::deal_carrying(&*rules, seats, 0, table.round.carry());
        assert_eq!(scores[next.round.owing().next().unwrap().index()], -1);
    }
}

#[test]
fn a_bot_challenges_the_impossible_and_never_what_its_own_cup_proves() {
    let table = with_cups(&[[2, 3, 4, 5, 6], [1, 4, 4, 4, 6]], None);
    for (opening, challenges) in [(bid(7, 2), true), (bid(3, 4), false)] {
        let mut table = table.clone();
        make(&mut table, &[opening]);
        for level in [Level::Easy, Level::Normal, Level::Hard] {
            for seed in 0..5 {
                let viewer = table.round.viewer(Some(Seat(1)));
                let chosen = viewer.bot(level, &mut Rng::from_number(seed)).unwrap();
                assert_eq!(chosen == challenge(), challenges, "{level:?} {chosen:?}");
            }
        }
    }
}

#[test]
fn the_hard_bot_beats_the_easy_one_and_that_beats_chance() {
    let (rules, mut rng) = (rules(SOURCE, json!({})), Rng::from_number(2));
    for bots in [[Level::Hard, Level::Easy], [Level::Easy, Level::Random]] {
        let wins = (0..100).filter(|seed| {
            let mut table = Table::deal(&*rules, 2, *seed);
            table.play_out(&bots, &mut rng);
            table.round.outcome().unwrap().winners == [Seat(0)]
        });
        let wins = wins.count();
        assert!(wins >= 60, "{bots:?}: {wins} of 100");
    }
}
