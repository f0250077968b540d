//! What the bots choose, and how they fare.

use paizhuo_engine::Level::{self, Easy, Normal, Random};
use paizhuo_engine::Rng;
use paizhuo_engine::testing::{assert_first_bot_leads, simulate};
use serde_json::Value;

use super::table::{IDLE, Table, config, putian, standard};
use crate::hand::Hand;
use crate::{Face, FourColor};

/// A bot's answer, which must not depend on its luck.
fn choice(table: &Table, seat: u8, level: Level) -> String {
    let first = table.bot(seat, level, 0);
    assert!((1..12).all(|seed| table.bot(seat, level, seed) == first));
    first
}

#[test]
fn bots_win_when_they_can_and_keep_their_groups_whole() {
    let dealer = "rH gR gH gC yA yA";
    let table = Table::new([dealer, "rR rC gR gH yA", "rH rH rH wA wC", "rR rC"], "");
    for level in [Easy, Normal] {
        assert_eq!(choice(&table, 0, level), "play rH");
        let table = table.clone().play("0 play rH");
        assert_eq!(
            [1, 2, 3].map(|seat| choice(&table, seat, level)),
            ["chi rR rC", "kai", "hu"]
        );
    }
}

#[test]
fn bots_decline_a_claim_that_would_break_a_group() {
    let table = Table::new(["yP wA wC", "rP rP gP gP yA", IDLE, IDLE], "").play("0 play yP");
    assert_eq!(table.legal(1), ["chi rP gP", "draw"]);
    assert_eq!(
        [Easy, Normal].map(|level| choice(&table, 1, level)),
        ["draw", "draw"]
    );
}

#[test]
fn the_normal_bot_keeps_the_cards_that_are_nearest_to_a_group() {
    let table = Table::new(["gR gH yA", IDLE, IDLE, IDLE], "");
    assert_eq!(choice(&table, 0, Normal), "play yA");
}

#[test]
fn the_normal_bot_does_not_wait_for_a_card_that_is_all_seen() {
    for (yu, dead) in [("gC gC gC gC", "play g"), ("yC yC yC yC", "play y")] {
        let table = Table::new(["gR gH yR yH", yu, IDLE, IDLE], "");
        assert!(
            (0..12).all(|seed| table.bot(0, Normal, seed).starts_with(dead)),
            "{yu}"
        );
    }
}

#[test]
fn one_normal_bot_among_three_easy_ones_comes_out_ahead() {
    assert_first_bot_leads::<FourColor>(config(&standard()), &[Normal, Easy, Easy, Easy], 1200);
}

#[test]
fn draws_are_common_in_the_standard_rule_and_rare_in_putian() {
    let percent =
        |rule: Value, level| simulate::<FourColor>(config(&rule), &[level; 4], 400).draws / 4;
    assert!(percent(standard(), Random) >= 90);
    assert!((10..=25).contains(&percent(standard(), Easy)));
    assert!(percent(putian(), Easy) <= 3);
}

#[test]
fn the_short_cuts_of_a_playout_agree_with_reading_the_whole_hand() {
    let (mut rng, mut wins) = (Rng::from_number(1), 0);
    let mut deck = Vec::from_iter(Face::all().flat_map(|face| [face.card(); 4]));
    for config in [config(&standard()), config(&putian())] {
        for size in (0..2000).map(|deal| deal % 21) {
            rng.shuffle(&mut deck);
            let (hand, patterns) = (Hand::of(&deck[..size]), &config.patterns);
            let whole = patterns.shortfall(&hand.loose);
            for (card, left) in hand.discards() {
                let quick = patterns.shortfall_without(&hand.loose, whole, card.face());
                assert_eq!(quick, patterns.shortfall(&left.loose));
            }
            for card in Face::all().map(Some) {
                let is_complete = hand.completions(&config, card).next().is_some();
                assert_eq!(hand.wins(&config, card), is_complete);
                wins += u32::from(is_complete);
            }
        }
    }
    assert!(wins > 100, "{wins}");
}
