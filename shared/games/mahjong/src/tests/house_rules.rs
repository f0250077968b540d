//! What each house rule changes in play.

use paizhuo_engine::{Play, Seat};
use serde_json::json;

use super::table::{IDLE, Table, housed};
use crate::choices::legal;
use crate::{Action, Mahjong, Phase, Refusal, Suit};

const READY: &str = "12345678m23455p/s";
const WALL: &str = "123456789s";

#[test]
fn the_exchange_moves_three_tiles_of_one_suit_by_one_number_of_seats() {
    let mut distances = std::collections::BTreeSet::new();
    for seed in 0..20 {
        let mut table = Table(Play::dealt(housed(json!({"exchange": true})), &[], seed));
        assert_eq!(
            table.refusal("0 exchange 12m3p"),
            Some(Refusal::ThreeOfOneSuit)
        );
        assert_eq!(table.refusal("0 void m"), Some(Refusal::ExchangeDue));
        let mut given = Vec::new();
        for seat in Seat::all(4) {
            let action = legal(table.0.due(seat).unwrap()).remove(0);
            table.0.act(seat, &action).unwrap();
            given.push(action);
        }
        table.0.close().unwrap();
        let got = |seat: usize| Action::Exchange {
            cards: table.0.state.private[seat % 4].received.clone(),
        };
        let moved = |places: &usize| (0..4).all(|seat| got(seat + places) == given[seat]);
        distances.insert((0..4).find(moved).unwrap());
        assert_eq!(table.public().phase, Phase::Void);
    }
    assert_eq!(Vec::from_iter(distances), [1, 2, 3]);
}

#[test]
fn a_passed_peng_bars_that_kind() {
    let hands = [
        "124578m1245789p9m/s",
        "1369m124578p124s/",
        IDLE,
        "99m12457p124578s/p",
    ];
    for (passed_peng, asked) in [(false, [3]), (true, [2])] {
        let table = Table::under(json!({ "passed_peng": passed_peng }), &hands, WALL);
        assert_eq!(table.play("0 play 9m, 3 pass, 1 play 9m").owing(), asked);
    }
}

#[test]
fn a_call_transfer_needs_a_single_winner() {
    let play = |third, answers| {
        let hands = ["124578m2457p3333p/s", READY, third, IDLE];
        let table = Table::under(json!({"call_transfer": true}), &hands, "9m1s");
        table
            .play("0 kong 3p, 0 play 9m")
            .play(answers)
            .ledger()
            .pop()
            .unwrap()
    };
    assert_eq!(play(IDLE, "1 hu"), [-6, 6, 0, 0]);
    assert_eq!(play(READY, "1 hu, 2 hu"), [-6, 2, 2, 2]);
}

#[test]
fn a_pig_pays_the_cap_to_each_seat_that_is_no_pig() {
    let hands = ["124578m12457p123s/s", READY, IDLE, "124578m124578p1s/s"];
    let table = Table::under(json!({"pig_pays": true, "cap": 4}), &hands, "").play("0 play 1s");
    assert_eq!(
        table.ledger(),
        [[0, 1, -1, 0], [-32, 16, 16, 0], [0, 16, 16, -32]]
    );
}

#[test]
fn in_the_river_a_winner_stays_in_with_a_locked_hand() {
    let hands = ["123456789m23455p/s", IDLE];
    let house = json!({"river": true, "seats": 2, "suits": 3});
    let table = Table::under(house, &hands, "5p 1p 1s").play("0 hu, 1 play 5p");
    assert_eq!(table.refusal("0 peng"), Some(Refusal::HandLocked));
    let table = table.play("0 hu, 1 play 1p");
    assert_eq!(table.refusal("0 play 5p"), Some(Refusal::HandLocked));
    let table = table.play("0 play 1s");
    assert_eq!(table.ledger(), [[2, -2], [1, -1]]);
    assert_eq!(table.0.outcome().unwrap().winners, [Seat(0)]);
}

#[test]
fn a_self_draw_adds_a_point_a_fan_or_nothing_and_a_heavenly_one_is_the_cap() {
    for (house, each) in [
        (json!({}), 5),
        (json!({"self_draw": "fan"}), 8),
        (json!({"self_draw": "fan", "cap": 2}), 4),
        (json!({"self_draw": "none"}), 4),
        (json!({"patterns": ["heavenly"], "cap": 5}), 33),
    ] {
        let table = Table::under(house, &["12345678923455m/s", IDLE, IDLE, IDLE], WALL);
        assert_eq!(
            table.play("0 hu").ledger(),
            [[3 * each, -each, -each, -each]]
        );
    }
}

#[test]
fn fewer_seats_play_with_two_suits_and_no_void() {
    for (seats, stock) in [(2, 45), (3, 32)] {
        let play = Play::<Mahjong>::dealt(housed(json!({ "seats": seats })), &[], 1);
        let (public, mut wall) = (&play.state.public, play.state.secret.wall.iter());
        assert_eq!(
            (public.stock, public.phase.turn()),
            (stock, Some(public.dealer))
        );
        assert!(wall.all(|tile| tile.suit() != Suit::Characters));
    }
}
