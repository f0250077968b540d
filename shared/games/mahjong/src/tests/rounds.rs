//! The rule book's two worked rounds.

use super::table::Table;

#[test]
fn three_kongs_two_wins_and_an_empty_wall() {
    let hands = [
        "1188m233335599s6p/p",
        "12345m55567999p/s",
        "1113444888p/s/7m",
        "23469m12224678s/p",
    ];
    let table = Table::new(&hands, "9p 1s 7p 6p 8s 9m 7p 6m 7m 1s 4s 9s")
        .play("0 play 6p, 1 kong 9p, 1 play 1s, 2 play 7p, 3 play 6p")
        .play("0 play 2s, 3 kong 2s, 3 play 9m, 0 play 7p, 1 hu")
        .play("2 kong 7m, 2 play 1s, 3 play 8s, 0 hu, 2 play 9s");
    let ledger = [
        [-2, 6, -2, -2],
        [-2, 0, 0, 2],
        [-3, 9, -3, -3],
        [-1, 0, 2, -1],
        [8, 0, 0, -8],
        [0, 0, 4, -4],
        [2, 0, 0, -2],
    ];
    assert_eq!(table.ledger(), ledger);
    assert_eq!(table.0.outcome().unwrap().scores, [2, 15, 1, -18]);
    assert_eq!(table.next_dealer(), 1);
}

#[test]
fn two_winners_on_the_discard_after_a_kong_and_a_pig() {
    let hands = [
        "234568999m3p/s/3p",
        "45678889p46789s7m/m",
        "1111m1122579p78s/s",
        "1112223334699s/m",
    ];
    let table = Table::new(&hands, "4s 7m 7m 8s 9m 5s 8m 7s")
        .play("1 play 7m, 2 kong 1m, 2 play 7s, 3 play 7m, 0 play 8s")
        .play("1 play 9m, 0 kong 9m, 0 play 5s, 3 hu, 1 hu");
    assert_eq!(table.owing(), [0]);
    let table = table.play("0 kong 3p, 0 play 7s");
    let ledger = [
        [-2, -2, 6, -2],
        [2, -2, 0, 0],
        [-2, 2, 0, 0],
        [-8, 0, 0, 8],
        [-2, 2, 0, 0],
        [0, 0, 0, 0],
        [4, 0, -4, 0],
        [2, 2, -6, 2],
    ];
    assert_eq!(table.ledger(), ledger);
    assert_eq!(table.0.outcome().unwrap().scores, [-6, 2, -4, 8]);
    assert_eq!(table.next_dealer(), 0);
}
