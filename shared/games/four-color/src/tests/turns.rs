//! Discards, flips, the end of a round, and clocks.

use paizhuo_engine::{ActError, Seat, StepKind};
use serde_json::json;

use super::table::{IDLE, Table, cards, changed, codes};
use crate::{Debt, Offer, Phase};

/// Seat 0 has discarded a card that nobody wanted, and seat 1 has flipped the first of `flips`.
fn flipped(hands: [&str; 3], flips: &str) -> Table {
    Table::new(["yC wA wC", hands[0], hands[1], hands[2]], flips).play("0 play yC, 1 draw")
}

#[test]
fn the_dealer_discards_one_loose_card_that_does_not_stand_alone() {
    let mut table = Table::new(["rR rR yA gK G2 wE wE wE", IDLE, IDLE, IDLE], "");
    assert_eq!(table.asked(), [0]);
    assert_eq!(table.legal(0), ["play yA", "play rR"]);
    for (action, reason) in [
        ("play gK", "never_discarded"),
        ("play G2", "never_discarded"),
        ("play wE", "kan_locked"),
        ("play gA", "card_not_held"),
        ("play G1", "card_not_held"),
        ("play rR rR", "one_card_only"),
        ("play", "one_card_only"),
        ("hu", "not_complete"),
        ("draw", "discard_due"),
        ("chi", "discard_due"),
    ] {
        assert_eq!(table.refusal(0, action), reason, "{action}");
    }
    assert_eq!(table.act(1, "play wA"), Err(ActError::NotYourTurn));
}

#[test]
fn the_next_seat_is_always_asked_and_declines_by_drawing() {
    let table = Table::new(["yC wA wC", IDLE, IDLE, IDLE], "gH").play("0 play yC");
    assert!(matches!(table.public().phase, Phase::Window { .. }));
    assert_eq!(table.asked(), [1]);
    assert_eq!(table.legal(1), ["draw"]);
    assert_eq!(table.refusal(1, "pass"), "draw_to_decline");
    assert_eq!(table.refusal(1, "play wA"), "answer_due");
}

#[test]
fn an_unclaimed_discard_stays_with_its_seat_and_the_next_seat_flips() {
    let table = flipped([IDLE; 3], "gH gA");
    let offer = Offer {
        card: cards("gH")[0],
        source: Seat(1),
        flipped: true,
    };
    assert_eq!(table.public().phase, Phase::Window { offer });
    assert_eq!(table.discards(0), "yC");
    assert_eq!(table.public().stock, 9);
    assert_eq!(table.hand(1), IDLE);
    assert_eq!(table.legal(1), ["pass"]);
    assert_eq!(table.refusal(1, "draw"), "draw_out_of_turn");
}

#[test]
fn only_the_flipper_may_chi_in_the_window_of_a_flip() {
    let table = flipped(["gR gC wA wC", "gR gC wA wC", "gH gH gR gC wA wC"], "gH");
    assert_eq!(table.asked(), [1, 3]);
    assert_eq!(table.legal(1), ["chi gR gC", "pass"]);
    assert_eq!(table.refusal(3, "chi gR gC"), "chi_out_of_turn");
    let table = table.play("3 pass, 1 chi gC gR");
    assert_eq!(table.melds(1), ["Run gR gH gC"]);
    assert_eq!((table.asked(), table.hand(1)), (vec![1], IDLE.to_owned()));
}

#[test]
fn an_unclaimed_flip_is_offered_to_the_next_seat_alone_and_only_for_a_chi() {
    let table =
        flipped([IDLE, "gH gH gR gC wA wC", "gR gC"], "gH gA").play("1 pass, 2 pass, 3 pass");
    assert_eq!(table.asked(), [2]);
    assert_eq!(table.legal(2), ["chi gR gC", "draw"]);
    assert_eq!(table.refusal(2, "peng"), "claims_closed");
    assert_eq!(table.refusal(2, "pass"), "draw_to_decline");

    let taken = table.clone().play("2 chi gR gC");
    assert_eq!(taken.melds(2), ["Run gR gH gC"]);
    assert_eq!(taken.discards(1), "");
    assert_eq!(
        taken.public().players[2].melds[0].claimed.unwrap().source,
        Seat(1)
    );

    let drawn = table.play("2 draw");
    assert_eq!(drawn.discards(1), "gH");
    assert_eq!(drawn.public().phase.offer().unwrap().source, Seat(2));
}

#[test]
fn a_flipped_general_or_gold_bar_must_be_taken() {
    let general = flipped(["gA gE wA wC", IDLE, IDLE], "gK");
    assert_eq!(general.legal(1), ["chi gA gE", "chi"]);
    assert_eq!(general.refusal(1, "pass"), "must_take");
    assert_eq!(general.play("1 chi").melds(1), ["Single gK"]);

    let gold = flipped(["G1 G2 wA wC", IDLE, IDLE], "G4");
    assert_eq!(gold.legal(1), ["chi"]);
    assert_eq!(gold.refusal(1, "peng"), "peng_forbidden");
    assert_eq!(gold.refusal(1, "chi G1"), "not_a_group");
    let gold = gold.play("1 chi");
    assert_eq!(gold.melds(1), ["Single G4"]);
    assert_eq!(gold.hand(1), "wA wC G1 G2");
}

#[test]
fn another_seat_may_claim_a_flipped_general_or_gold_bar() {
    let general = flipped([IDLE, IDLE, "gK gK wA wC"], "gK").play("1 chi, 3 peng");
    assert_eq!(general.melds(1).len(), 0);
    assert_eq!(general.melds(3), ["Peng gK gK gK"]);
    let gold = flipped([IDLE, "G1 G3 G5 wA wC", IDLE], "G2").play("1 chi, 2 kai");
    assert_eq!(gold.melds(2), ["Kai G1 G2 G3 G5"]);
    assert_eq!(gold.hand(2), IDLE);
}

#[test]
fn a_complete_hand_may_win_or_play_on_when_a_discard_is_due() {
    let table = Table::new(["rR rH rC yK", IDLE, IDLE, IDLE], "");
    assert_eq!(table.legal(0), ["hu", "play rR", "play rH", "play rC"]);
    let table = table.play("0 hu");
    assert_eq!(table.settlement().win.unwrap().offer, None);
    assert_eq!(table.round.outcome().unwrap().scores, [15, -5, -5, -5]);
    assert_eq!(table.round.outcome().unwrap().winners, [Seat(0)]);
}

#[test]
fn a_seat_with_nothing_to_discard_wins() {
    let table = Table::new(["yC wA wC", IDLE, "yC yC rK gE gE gE", IDLE], "")
        .play("0 play yC, 1 draw, 2 peng");
    assert_eq!(table.legal(2), ["hu"]);
    assert_eq!(table.timeout(2), "hu");
}

#[test]
fn the_round_is_a_draw_when_a_flip_is_due_at_the_limit() {
    let table =
        flipped(["gA gA gA wA wC", "gR gC wA wC", "rP rP rP rP wA wC"], "gH").play("1 pass");
    assert_eq!(table.public().stock, 8);
    assert_eq!(table.clone().play("2 chi gR gC").round.outcome(), None);

    let table = table.play("2 draw");
    let settlement = table.settlement();
    assert_eq!((table.winner(), table.public().stock), (None, 8));
    assert_eq!(settlement.nets, [-11, 1, -11, 21]);
    assert_eq!(codes(&settlement.sets[1][0].group.cards), "gA gA gA");
    assert!(table.round.outcome().unwrap().winners.is_empty());
}

#[test]
fn the_settlement_says_who_pays_whom_for_what() {
    let hands = ["yC gE gE gE wA wC", IDLE, "yC yC yC rK", "G1 G2 G3 wA wC"];
    let settlement = Table::new(hands, "")
        .play("0 play yC, 1 draw, 2 hu")
        .settlement();
    let win = settlement.win.unwrap();
    assert_eq!(win.score.base, 3);
    assert_eq!(win.score.multiplier, 2);
    assert_eq!(win.score.points, 20);
    assert_eq!(win.offer.unwrap().source, Seat(0));
    let sets = settlement
        .sets
        .map(|sets| Vec::from_iter(sets.iter().map(|set| set.points)));
    assert_eq!(sets, [vec![3], vec![], vec![6], vec![9]]);
    let payments = settlement
        .payments
        .iter()
        .map(|paid| (paid.from.0, paid.to.0, paid.points, paid.reason));
    let expected = [
        (0, 2, 20, Debt::Win),
        (1, 2, 20, Debt::Win),
        (3, 2, 20, Debt::Win),
        (1, 0, 3, Debt::Sets),
        (3, 0, 3, Debt::Sets),
        (0, 3, 9, Debt::Sets),
        (1, 3, 9, Debt::Sets),
    ];
    assert_eq!(Vec::from_iter(payments), expected);
    assert_eq!(settlement.nets, [-23, -32, 60, -5]);
}

#[test]
fn each_kind_of_step_has_the_rule_s_clock() {
    let rule = changed(&[("clocks", json!({"claim_seconds": 7}))]);
    let timer = |table: &Table| (table.round.timer().kind, table.round.timer().seconds);
    let table = Table::under(&rule, ["yC wA wC", IDLE, IDLE, IDLE], "gH");
    assert_eq!(timer(&table), (StepKind::Turn, 30));
    let table = table.play("0 play yC");
    assert_eq!(timer(&table), (StepKind::Window, 7));
    assert_eq!(timer(&table.play("1 draw, 1 pass")), (StepKind::Prompt, 7));
}

#[test]
fn a_time_out_takes_a_win_and_no_other_claim() {
    let table = Table::new(["yC gR gH gC", "yR yH wA wC", "yC yC wA wC", "yR yH"], "");
    assert_eq!(table.timeout(0), "play yC");
    let table = table.play("0 play yC");
    assert_eq!(
        [1, 2, 3].map(|seat| table.timeout(seat)),
        ["draw", "pass", "hu"]
    );
    assert_eq!(
        flipped(["gA gE wA wC", IDLE, IDLE], "gK").timeout(1),
        "chi gA gE"
    );
}
