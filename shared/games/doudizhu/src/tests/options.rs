//! Calling and robbing, doubling, the open hand, the cap, and two seats.

use paizhuo_engine::{Game, Level, Seat, StepKind};
use serde_json::{Value, json};

use super::{Table, house};
use crate::{Action, Cards, Cause, DouDizhu, Phase, Refusal};

fn robbing(seats: u8) -> Table {
    Table::dealt(house(json!({"bidding": "rob", "seats": seats})), 1)
}

fn scores(table: &Table) -> Vec<i64> {
    table.0.outcome().unwrap().scores
}

#[test]
fn the_last_to_call_or_rob_is_the_landlord() {
    for (seats, moves, places, stake) in [
        (3, "call - -", 0, 1),
        (3, "- - call", 2, 1),
        (3, "- call -", 1, 1),
        (3, "- call rob -", 2, 2),
        (3, "- call rob rob", 1, 4),
        (3, "call rob - -", 1, 2),
        (3, "call - rob rob", 0, 4),
        (3, "call rob rob -", 2, 4),
        (3, "call rob rob rob", 0, 8),
        (2, "call -", 0, 1),
        (2, "- call", 1, 1),
        (2, "call rob -", 1, 2),
        (2, "call rob rob rob -", 1, 4),
        (2, "call rob rob rob rob", 0, 5),
    ] {
        let landlord = robbing(seats).view().seat.after(places, seats);
        let table = robbing(seats).after(moves);
        assert_eq!(table.public().landlord, Some(landlord), "{moves}");
        assert_eq!(table.public().stake(&table.0.config), stake, "{moves}");
        assert_eq!(table.view().private.hand.len(), 20);
    }
}

#[test]
fn a_call_comes_before_a_rob_and_points_have_no_place() {
    let table = robbing(3);
    let legal = |table: &Table| DouDizhu::legal(table.view());
    assert_eq!(legal(&table), [Action::Call {}, Action::Pass {}]);
    assert_eq!(table.refusal("rob"), Some(Refusal::NobodyCalled));
    let table = table.after("call");
    assert_eq!(legal(&table), [Action::Rob {}, Action::Pass {}]);
    assert_eq!(table.refusal("call"), Some(Refusal::AlreadyCalled));
    for written in ["#2", "x2", "open"] {
        assert_eq!(table.refusal(written), Some(Refusal::NotAtThisTable));
    }
    let plain = Table::dealt(house(json!({})), 1);
    assert_eq!(plain.refusal("call"), Some(Refusal::NotAtThisTable));
}

#[test]
fn after_three_deals_with_no_call_the_first_seat_must_call() {
    for seats in [2, 3] {
        let table = robbing(seats).after(&"- ".repeat(3 * usize::from(seats)));
        assert_eq!(table.refusal("-"), Some(Refusal::MustBid));
        assert_eq!(table.timeout(), "call");
    }
}

#[test]
fn factors_are_sealed_in_one_step_and_shown_together() {
    let mut table = Table::under(json!({"doubling": true}), &["3K", "45", "67"]);
    assert_eq!(table.0.timer().kind, StepKind::Open);
    assert_eq!(table.refusal("x3"), Some(Refusal::BadFactor));
    assert_eq!(table.refusal("3"), Some(Refusal::StillDoubling));
    assert_eq!(table.timeout(), "x1");
    let step = table.0.step;
    let seen = table.0.watch(Seat(2), &Action::Double { factor: 4 });
    assert_eq!(json!(seen), json!([{"sealed": {"seat": 2}}]));
    let table = table.after("x2");
    assert_eq!((table.0.step, table.0.owing()), (step, vec![Seat(1)]));
    assert!(table.public().seats.iter().all(|it| it.factor.is_none()));
    let table = table.after("x1");
    assert_eq!(table.public().phase(), Phase::Play);
    assert_eq!(table.refusal("x2"), Some(Refusal::DoublingOver));
    assert_eq!(scores(&table.after("3 4 - K")), [10, -2, -8]);
}

#[test]
fn the_cap_holds_for_each_peasant_after_the_factors() {
    let settled = |cap: u32, moves| {
        let rules = json!({"doubling": true, "cap": cap});
        let table = Table::under(rules, &["34K", "5A", "67"]).after(moves);
        let cut = table.public().settlement.as_ref().unwrap().cap;
        (scores(&table), cut)
    };
    let moves = "x4 x1 x4 3 5 - K A";
    assert_eq!(settled(10, moves), (vec![-14, 4, 10], Some(10)));
    assert_eq!(settled(16, moves), (vec![-20, 4, 16], None));
    assert_eq!(settled(0, moves), (vec![-20, 4, 16], None));
}

#[test]
fn the_landlord_may_open_the_hand_once_before_the_first_lead() {
    let table = || Table::under(json!({"open_hand": true}), &["35K", "46", "78"]);
    assert!(DouDizhu::legal(table().view()).contains(&Action::OpenHand {}));
    for moves in ["open", "3", "3 - -"] {
        let refusal = table().after(moves).refusal("open");
        assert_eq!(refusal, Some(Refusal::CannotOpen), "{moves}");
    }
    let table = table().after("open 3 4 - K - -");
    assert_eq!(table.public().open_hand, Some(table.view().private.hand));
    assert_eq!(scores(&table.after("5")), [4, -2, -2]);
}

#[test]
fn a_bot_opens_only_a_hand_that_keeps_the_lead() {
    let first = |hand| Table::under(json!({"open_hand": true}), &[hand, "46", "78"]);
    assert_eq!(first("3456789BR").bot(Level::Normal), "open");
    assert_eq!(first("358K").bot(Level::Normal), "3");
}

#[test]
fn two_seats_hold_no_threes_or_fours_and_nine_cards_stay_unseen() {
    let table = robbing(2).after("call -");
    let hands = table.0.state.private.iter().map(|seat| seat.hand);
    let dealt = hands.fold(Cards::default(), Cards::with);
    assert_eq!(dealt.len(), 37);
    let never_dealt = table.public().unseen(dealt);
    assert_eq!(never_dealt.len(), 9);
    assert_eq!(dealt.with(never_dealt).lowest(1).counts().to_string(), "5");
}

fn spared(robs: u8, hands: &[&str]) -> Table {
    let mut table = Table::under(json!({"seats": 2, "bidding": "rob"}), hands);
    table.0.state.public.robs = robs;
    table
}

#[test]
fn the_peasant_of_two_is_spared_a_card_for_each_rob() {
    let table = spared(2, &["579K", "668QA"]).after("5 8 9 Q -");
    assert!(table.0.outcome().is_none() && table.public().to_beat.is_none());
    assert_eq!(table.timeout(), "66");
    let table = table.after("A");
    assert_eq!(scores(&table), [-3, 3]);
    assert_eq!(table.0.outcome().unwrap().winners, [Seat(1)]);

    let table = spared(2, &["57", "668QA"]).after("5 -");
    assert!(table.0.outcome().is_none());
    let table = table.after("7");
    let factors = &table.public().settlement.as_ref().unwrap().factors;
    let causes = Vec::from_iter(factors.iter().map(|it| (it.cause, it.times)));
    assert_eq!(
        causes,
        [(Cause::Bid, 1), (Cause::Rob, 3), (Cause::Spring, 2)]
    );
}

#[test]
fn bots_and_hints_count_the_spared_cards() {
    // With three cards and two spared, the peasant goes out on any single.
    assert_eq!(spared(2, &["5799", "68K"]).bot(Level::Normal), "99");
    assert_eq!(spared(2, &["579", "6688"]).after("5").hints(), "6 8");
    let table = spared(1, &["579", "5666K"]).after("5 K -");
    assert_eq!(table.hints(), "5666");
    assert_eq!(
        spared(2, &["579", "56QQK"]).after("5 K -").bot(Level::Easy),
        "QQ"
    );
}

#[test]
fn each_level_beats_the_one_below_in_every_variant() {
    for rule in &crate::rules()[1..] {
        let config = DouDizhu::config(&rule.config_json).unwrap();
        for (better, worse) in [(Level::Easy, Level::Random), (Level::Normal, Level::Easy)] {
            let mut config = config.clone();
            // A few huge stakes would drown the rest.
            config.house_rules.cap = 16;
            let bots = &[better, worse, worse][..config.house_rules.seats.into()];
            paizhuo_engine::testing::assert_first_bot_leads::<DouDizhu>(config, bots, 450);
        }
    }
}

#[test]
fn every_house_rule_conforms_alone_and_with_the_others() {
    let all = |seats: u8, bidding: &str| json!({"seats": seats, "bidding": bidding, "doubling": true, "open_hand": true, "cap": 6, "wild": true});
    let rule = |(id, house_rules): (&'static str, Value)| paizhuo_engine::BuiltInRule {
        id,
        config_json: paizhuo_engine::Json::of(&house(house_rules)),
        ..crate::rules().remove(0)
    };
    let rules = [
        ("drawn", json!({"bidding": "none", "card_counter": false})),
        ("rob", json!({"bidding": "rob"})),
        ("doubling", json!({"doubling": true})),
        ("open-hand", json!({"open_hand": true})),
        ("cap", json!({"cap": 2})),
        ("wild", json!({"wild": true})),
        ("two", json!({"seats": 2})),
        ("all-for-two", all(2, "rob")),
        ("all-for-three", all(3, "none")),
    ];
    paizhuo_engine::conformance::assert_conforms::<DouDizhu>(&rules.map(rule));
}
