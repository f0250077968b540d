//! What the bots choose, and how they fare.

use paizhuo_engine::Level::{Easy, Hard, Normal};
use paizhuo_engine::Seat;
use paizhuo_engine::testing::assert_first_bot_leads;

use super::table::{IDLE, Table, read, tiles};
use crate::{Action, Config, Mahjong, Phase, Suit, waits};

fn long_wall() -> String {
    "123456789s".repeat(5)
}

#[test]
fn the_weakest_suit_is_passed_on_and_named_the_void() {
    let mut table = Table::new(&["123556m34588p159s/", IDLE, IDLE, IDLE], "");
    for (phase, choice) in [
        (Phase::Exchange, "0 exchange 159s"),
        (Phase::Void, "0 void s"),
    ] {
        table.0.state.public.phase = phase;
        for level in [Easy, Normal, Hard] {
            table.assert_bot(level, choice);
        }
    }
}

#[test]
fn the_wider_wait_is_kept() {
    let table = Table::new(&["123456m99m134p789p/s", IDLE, IDLE, IDLE], &long_wall());
    for level in [Normal, Hard] {
        table.assert_bot(level, "0 play 1p");
    }
}

#[test]
fn a_flush_is_worth_a_delay_early_but_not_at_the_end_of_the_wall() {
    let hands = ["123345567889m55p/s", IDLE, IDLE, IDLE];
    for level in [Normal, Hard] {
        Table::new(&hands, &long_wall()).assert_bot(level, "0 play 5p");
        let late = Table::new(&hands, "1s");
        let view = late.0.first_due().unwrap();
        let Action::PlayCards { cards } = late.0.bot(Seat(0), level, 0) else {
            panic!("it has only discards");
        };
        assert!(!waits(view, Some(cards[0])).is_empty());
    }
}

#[test]
fn the_hard_bot_keeps_the_suit_of_a_likely_flush_when_its_own_hand_is_hopeless() {
    let mut table = Table::new(&["1245789m1245789p/s", "1234m/s/369m", IDLE, IDLE], "12s");
    table.0.state.public.players[1].discards = tiles("123s336699p");
    let Action::PlayCards { cards } = table.0.bot(Seat(0), Hard, 0) else {
        panic!("it has only discards");
    };
    assert_eq!(cards[0].suit(), Suit::Dots);
}

#[test]
fn a_time_out_takes_a_win_and_no_other_claim() {
    let hands = [
        "124578m1245789p9m/s",
        "99m12457p124578s/p",
        "12345678m23455p/s",
        IDLE,
    ];
    let table = Table::new(&hands, "1s").play("0 play 9m");
    for (seat, action) in ["1 pass", "2 hu"].map(read) {
        assert_eq!(table.0.timeout(seat, 0), action);
    }
}

#[test]
fn one_normal_bot_among_three_easy_ones_comes_out_ahead() {
    assert_first_bot_leads::<Mahjong>(Config::default(), &[Normal, Easy, Easy, Easy], 1200);
}
