//! What a bot must not do, however it searches, and what it reads from the others' play.

use paizhuo_engine::Level::{Easy, Hard, Normal};
use paizhuo_engine::{Level, Rng};
use serde_json::json;

use super::{Table, write};
use crate::model::Tells;
use crate::{Bidding, Config, Rank};

/// A bot's move, which must not depend on its luck.
fn choice(table: &Table, level: Level) -> String {
    let of = |seed| write(table.0.bot(table.view().seat, level, seed));
    assert!((1..20).all(|seed| of(seed) == of(0)));
    of(0)
}

#[test]
fn no_bot_misses_a_win_in_two_plays_or_the_doubled_stake_that_comes_with_it() {
    for level in [Easy, Normal, Hard] {
        assert_eq!(choice(&Table::ending(["8BR", "9", "466A"]), level), "BR");
        let table = Table::ending(["3K", "8BR", "4466"]).after("3");
        assert_eq!(choice(&table, level), "BR");
    }
}

#[test]
fn a_bomb_is_spent_as_four_with_two_only_where_the_doubled_stake_is_not_free() {
    for level in [Normal, Hard] {
        let table = Table::ending(["342222", "9", "567"]);
        assert_eq!(choice(&table, level), "342222");
        let table = Table::ending(["332222", "99", "567"]);
        assert_eq!(choice(&table, level), "2222");
    }
}

#[test]
fn no_bot_bombs_its_partner_but_to_win() {
    for level in [Easy, Normal, Hard] {
        let reply = |hand| Table::ending(["3445588TTK", "46677K", hand]).after("44 77");
        assert_eq!(choice(&reply("356JJJJ"), level), "-");
        assert_eq!(choice(&reply("JJJJ"), level), "JJJJ");
    }
}

#[test]
fn the_hard_bot_bids_and_doubles_on_a_strong_hand_alone() {
    let (strong, weak) = ("3456789TJAA2222BR", "33446678899JJQKKA");
    let bid = |hand| {
        let mut table = Table::dealt(Config::default(), 0);
        let seat = table.view().seat;
        table.0.state.private[seat.index()].hand = super::cards(hand);
        table.bot(Hard)
    };
    assert_eq!([bid(strong), bid(weak)], ["#3", "-"]);
    let factor = |hand: &str| {
        let mut table = Table::dealt(super::house(json!({"doubling": true})), 0).after("#3");
        let (seat, kitty) = (
            table.public().after(table.public().landlord.unwrap()),
            table.public().kitty,
        );
        table.0.state.private[seat.index()].hand = super::cards_beside(kitty, hand);
        write(table.0.bot(seat, Hard, 1))
    };
    assert_eq!([factor(strong), factor(weak)], ["x4", "x1"]);
}

#[test]
fn sampled_deals_are_nearer_the_truth_for_what_the_seats_have_done() {
    let (mut rng, mut misses) = (Rng::from_number(1), [0; 2]);
    for seed in 0..100 {
        let config = Config {
            bidding: Bidding::None,
            ..Config::default()
        };
        let mut table = Table::dealt(config, seed);
        while let Some(view) = table.0.first_due() {
            let (seat, next) = (view.seat, view.public.after(view.seat));
            let (tells, truth) = (
                Tells::of(view).unwrap(),
                table.0.state.private[next.index()].hand,
            );
            for (guess, missed) in [tells.guess(), tells.guess_by(|_| 1.0)]
                .iter()
                .zip(&mut misses)
            {
                let dealt = guess.deal(&mut rng)[usize::from(view.public.role(next))];
                assert_eq!(dealt.total(), truth.len());
                let miss = |rank| u32::from(dealt.get(rank).abs_diff(truth.count(rank)));
                *missed += Rank::all().map(miss).sum::<u32>();
            }
            table.0.act(seat, &table.0.bot(seat, Normal, 1)).unwrap();
        }
    }
    assert!(100 * misses[0] < 95 * misses[1], "{misses:?}");
}
