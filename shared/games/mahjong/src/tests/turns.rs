//! Turns, claims and passed wins under the standard rule.

use paizhuo_engine::{Play, Seat, StepKind};

use super::table::{IDLE, Table, read};
use crate::{Config, Phase, Refusal, Wait, waits};

/// Waits on 3m, 6m and 9m, with no fan.
const READY: &str = "12345678m23455p/s";
const WALL: &str = "123456789s";

#[test]
fn the_voids_are_sealed_and_then_shown_together() {
    let table = Table(Play::dealt(Config::default(), &[], 1));
    assert_eq!(table.public().stock, 55);
    assert_eq!(table.refusal("0 pass"), Some(Refusal::VoidDue));
    let sealed = table.clone().play("2 void m, 0 void s, 3 void p");
    assert_eq!(sealed.public(), table.public());
    let shown = sealed.play("1 void m");
    let voids = shown
        .public()
        .players
        .iter()
        .map(|it| it.void.unwrap().letter());
    assert_eq!(String::from_iter(voids), "smmp");
    assert_eq!(shown.owing(), [shown.public().dealer.0]);
}

#[test]
fn void_tiles_go_first_and_make_no_meld() {
    let table = Table::new(
        &["123456m12345p119s/p", "11p1235678m1234s/p", IDLE, IDLE],
        WALL,
    );
    assert_eq!(table.refusal("0 play 9s"), Some(Refusal::VoidFirst));
    assert_eq!(table.refusal("0 play 9p"), Some(Refusal::TileNotHeld));
    assert_eq!(table.refusal("0 play 12p"), Some(Refusal::OneTileOnly));
    assert_eq!(table.play("0 play 1p").public().phase.turn(), Some(Seat(1)));
}

#[test]
fn a_window_opens_even_if_nobody_has_a_claim() {
    let mut table = Table::new(&["124578m1245789p1s/s", IDLE, IDLE, IDLE], WALL);
    table.0.act(Seat(0), &read("0 play 1s").1).unwrap();
    assert_eq!(table.0.timer().kind, StepKind::Window);
    assert!(table.owing().is_empty());
}

#[test]
fn hu_beats_an_earlier_peng_and_play_goes_on_after_the_winner() {
    let table = Table::new(
        &["124578m1245789p9m/s", "99m12457p124578s/p", READY, IDLE],
        WALL,
    );
    let table = table.play("0 play 9m");
    assert_eq!(table.owing(), [1, 2]);
    let won = table.clone().play("1 peng, 2 hu");
    assert_eq!(
        (won.ledger(), won.owing()),
        (vec![vec![-1, 0, 1, 0]], vec![3])
    );
    assert!(won.public().players[0].discards.is_empty());
    assert_eq!(table.play("1 peng, 2 pass").owing(), [1]);
}

#[test]
fn after_a_peng_a_seat_may_only_discard() {
    let table = Table::new(
        &["124578m1245789p9m/s", IDLE, "399m1111234567p/s", IDLE],
        WALL,
    );
    let table = table.play("0 play 9m, 2 peng");
    assert_eq!(table.refusal("2 kong 1p"), Some(Refusal::OnlyDiscard));
    assert_eq!(table.refusal("2 hu"), Some(Refusal::OnlyDiscard));
    assert_eq!(table.play("2 play 3m").owing(), [3]);
}

#[test]
fn a_robbed_kong_stays_a_peng_and_earns_nothing() {
    let table = Table::new(&["124m1245789p9m/s/9m", IDLE, READY, IDLE], WALL).play("0 kong 9m");
    assert_eq!(table.refusal("2 peng"), Some(Refusal::OnlyHu));
    let robbed = table.clone().play("2 hu");
    assert_eq!(robbed.ledger(), [[-2, 0, 2, 0]]);
    assert!(!robbed.public().players[0].melds[0].is_kong());
    assert_eq!(table.play("2 pass").ledger(), [[3, -1, -1, -1]]);
}

#[test]
fn the_tile_for_a_kong_and_the_last_tile_each_add_a_fan() {
    let hands = ["12345678m55p1111p/s", IDLE, IDLE, IDLE];
    assert_eq!(
        Table::new(&hands, "").refusal("0 kong 1p"),
        Some(Refusal::WallEmpty)
    );
    let table = Table::new(&hands, "9m").play("0 kong 1p, 0 hu");
    assert_eq!(table.ledger(), [[6, -2, -2, -2], [27, -9, -9, -9]]);
}

#[test]
fn a_passed_win_needs_more_fan_until_the_next_draw() {
    let spare = "1369m124578p124s/";
    let hands = ["1369m124578p1245s/", spare, spare, "33345m12345699p/s"];
    // Seat 3 waits on 6m and 9p with no fan, and on 3m with a root.
    let table = Table::new(&hands, WALL).play("0 play 6m, 3 pass");
    assert_eq!(table.clone().play("1 play 6m").owing(), [2]);
    assert_eq!(
        table.clone().play("1 play 3m, 3 hu").ledger(),
        [[0, -2, 0, 2]]
    );
    let drawn = table.play("1 play 1s, 2 play 1s, 3 play 3s, 0 play 1s, 1 play 6m");
    assert_eq!(drawn.refusal("3 hu"), None);
}

#[test]
fn discarding_from_a_complete_hand_is_a_passed_win() {
    let table = Table::new(
        &["123456789m23455p/s", "1369m124578p124s/", IDLE, IDLE],
        WALL,
    );
    assert_eq!(table.play("0 play 9m, 1 play 6m").owing(), [2]);
}

#[test]
fn the_round_ends_when_one_seat_is_left() {
    let table = Table::new(&["124578m1245789p9m/s", READY, READY, READY], WALL);
    let table = table.play("0 play 9m, 1 hu, 2 hu, 3 hu");
    assert_eq!(table.public().phase, Phase::Over);
    assert_eq!(table.0.outcome().unwrap().scores, [-3, 1, 1, 1]);
    assert_eq!(table.public().face_up().total(), 1);
}

#[test]
fn kongs_go_back_even_if_nobody_is_ready_and_the_dealer_stays() {
    let table = Table::new(&[IDLE, "124578m2457p3333p/s", IDLE, IDLE], "1s");
    let table = table.play("1 kong 3p, 1 play 1s");
    assert_eq!(table.ledger(), [[-2, 6, -2, -2], [2, -6, 2, 2]]);
    assert_eq!(table.next_dealer(), 1);
}

#[test]
fn a_discard_s_waits_come_with_their_fan_and_how_many_are_unseen() {
    let table = Table::new(&["33345m12345699p1s/s", IDLE, IDLE, IDLE], WALL);
    let found = waits(table.0.first_due().unwrap(), "1s".parse().ok());
    let wait = |(code, fan, unseen): (&str, u8, u8)| Wait {
        tile: code.parse().unwrap(),
        fan,
        unseen,
    };
    assert_eq!(found, [("3m", 1, 1), ("6m", 0, 4), ("9p", 0, 2)].map(wait));
}
