//! From one round to the next: levels and tribute.

use paizhuo_engine::testing::{config, rows};
use paizhuo_engine::{Game, Seat};
use serde_json::{Value, json};

use super::{Round, arranged, rank, seats};
use crate::{
    Action, Carry, Event, Guandan, Ladder, PASSED, Phase, Rank, Refusal, Settlement, tribute,
};

/// Each row has a round's places, and then both levels, the next round's level and seat 0's score.
fn climb(house_rules: Value, table: &str) -> Ladder {
    let rules = config::<Guandan>(&json!({ "house_rules": house_rules })).house_rules;
    let mut ladder = Ladder::FOOT;
    for [places, expected] in rows(table) {
        assert_eq!(ladder.winner, None);
        let out = &seats(places)[..seats(places).len().min(3)];
        let end = Settlement::new(rules, Some(ladder), out, Default::default());
        ladder = end.ladder.unwrap();
        let ([even, odd], score) = (ladder.levels, end.outcome().scores[0]);
        assert_eq!(format!("{even} {odd} {} {score}", ladder.level()), expected);
    }
    ladder
}

const NINE_ROUNDS: &str = "
    0 2 | 5 2 5 3
    1 0 3 2 | 5 4 4 -2
    2 1 3 0 | 6 4 6 1
    0 2 | 9 4 9 3
    2 0 | Q 4 Q 3
    0 2 | A 4 A 3
    0 1 3 2 | A 4 A 1
    3 1 | A 7 7 -3
    2 0 | A 7 A 3";

#[test]
fn a_match_is_won_only_in_an_own_round_at_the_goal() {
    let ladder = climb(json!({}), &format!("{NINE_ROUNDS}\n0 3 2 1 | A 7 A 2"));
    let standing = ladder.standing();
    assert_eq!((standing.scores, standing.decided), (vec![PASSED, 7], true));
}

#[test]
fn the_third_failure_drops_a_team_to_two() {
    assert_eq!(climb(json!({"tries": 3}), NINE_ROUNDS).failures, [2, 0]);
    let ladder = climb(
        json!({"tries": 3}),
        &format!("{NINE_ROUNDS}\n0 1 3 2 | 2 7 2 1"),
    );
    assert_eq!((ladder.failures, ladder.owner), ([0, 0], Some(0)));
}

#[test]
fn house_rules_change_the_goal_the_finish_and_a_one_two() {
    let rules = json!({"goal": "7", "finish": "one_two", "one_two_levels": 4});
    let table = "1 3 | 2 6 6 -4\n1 3 | 2 7 7 -4\n1 0 3 2 | 2 7 7 -2\n3 1 | 2 7 7 -4";
    assert_eq!(climb(rules, table).winner, Some(1));
}

fn after(house_rules: &Value, places: &str, seed: u8) -> Round {
    let mut round = Round::blank(
        config::<Guandan>(&json!({ "house_rules": house_rules })),
        seed,
    );
    let carry = Carry {
        places: seats(places),
        ladder: None,
    };
    round.start(&[], Some(&carry)).unwrap();
    round
}

#[test]
fn the_losers_pay_unless_they_hold_both_big_jokers() {
    let table = "all | 0 2 | 1 3\nall | 1 0 3 2 | 2\nall | 2 1 3 0 | 0
        opponents | 2 1 3 0 |\nopponents | 1 0 3 2 | 2\nnone | 0 2 |";
    for [rule, places, payers] in rows(table) {
        let mut resisted = 0;
        for seed in 0..60 {
            let round = after(&json!({ "tribute": rule }), places, seed);
            let held = |seat: &Seat| {
                round.state.private[seat.index()]
                    .hand
                    .count(Rank::BIG_JOKER)
            };
            let resists = seats(payers).iter().map(held).sum::<u8>() == 2;
            let pays = !resists && !payers.is_empty();
            assert_eq!(
                round.owing(),
                seats(if pays { payers } else { &places[..1] })
            );
            assert_eq!(round.state.public.phase == Phase::Tribute, pays);
            assert_eq!(
                round.state.public.resisted.len(),
                if resists { 2 } else { 0 }
            );
            resisted += u8::from(resists);
        }
        assert_eq!(resisted > 0, !payers.is_empty());
    }
}

#[test]
fn a_first_round_is_led_by_the_holder_of_a_plain_card() {
    for (seed, places) in (0..40).zip(["", "0", "0 1", "0 0 0", "9 11"].iter().cycle()) {
        let state = after(&json!({"level": "random"}), places, seed).state;
        let (seat, card) = state.public.shown.unwrap();
        assert_eq!((state.public.turn, state.public.levels), (Some(seat), None));
        assert!(state.private[seat.index()].hand.contains(card));
        assert!(card.suit().is_some() && card.to_string() != format!("{}H", state.public.level));
    }
}

fn owing(house_rules: Value, hands: [&str; 4], places: &str, payers: &str) -> Round {
    arranged(
        house_rules,
        hands,
        places,
        Event::TributeDue {
            payers: seats(payers),
        },
    )
}

fn pay(code: &str) -> Action {
    Action::Tribute {
        card: code.parse().unwrap(),
    }
}

fn give_back(code: &str) -> Action {
    Action::GiveBack {
        card: code.parse().unwrap(),
    }
}

#[test]
fn two_tributes_are_sealed_and_the_higher_goes_to_the_first_seat() {
    for [places, one, three, leader] in
        rows("0 2 | KS | KD | 1\n2 0 | KS | KD | 3\n2 0 | B | QS | 1\n0 2 | AS | 7S | 3")
    {
        let mut round = owing(json!({}), ["3S", one, "4S", three], places, "1 3");
        assert_eq!(
            round.watch(Seat(1), &pay(one)),
            [Event::Answered { seat: Seat(1) }]
        );
        round.watch(Seat(3), &pay(three));
        assert_eq!(
            round.watch(Seat(2), &give_back("4S")),
            [Event::Answered { seat: Seat(2) }]
        );
        round.watch(Seat(0), &give_back("3S"));
        assert_eq!(round.owing(), seats(leader));
        let hand = |seat: Seat| round.state.private[seat.index()].hand;
        let (paid, got) = (
            if leader == "1" { one } else { three },
            if places == "0 2" { "3S" } else { "4S" },
        );
        assert_eq!(hand(seats(places)[0]), super::cards(paid));
        assert_eq!(hand(seats(leader)[0]), super::cards(got));
    }
}

#[test]
fn a_tribute_is_the_highest_card_but_a_wild() {
    let round = owing(json!({}), ["3S", "3D", "3C", "7H AS AD KS"], "0 1 2 3", "3");
    assert_eq!(
        Guandan::legal(round.due(Seat(3)).unwrap()),
        [pay("AS"), pay("AD")]
    );
    assert_eq!(
        round.refusal(Seat(3), &pay("7H")),
        Some(Refusal::NotHighest)
    );
    assert_eq!(
        round.refusal(Seat(3), &Action::Pass {}),
        Some(Refusal::WrongPhase)
    );
    assert_eq!(round.state.public.level, rank("7"));
}

#[test]
fn what_is_given_back_is_low_unless_an_opponent_may_get_any() {
    let table = "low | 3 | 2S 7S TD JS | [TD, 2S]\nlow | 3 | 7S QS QD KS | [QS, QD]
        any | 3 | 2S 7S JS | [7S, JS, AS, 2S]\nany | 2 | 2S 7S JS | [2S]";
    for [rule, payer, hand, expected] in rows(table) {
        let rules = json!({ "give_back": rule });
        let mut round = owing(
            rules,
            [hand, "3D", "AS", "AS"],
            &format!("0 1 {payer}"),
            payer,
        );
        round.watch(seats(payer)[0], &pay("AS"));
        assert_eq!(
            format!("{:?}", tribute::allowed(round.due(Seat(0)).unwrap())),
            expected
        );
    }
}
