//! Readings, the judge, and the order of play.

use paizhuo_engine::testing::rows;
use paizhuo_engine::{Game, Json, Seat};
use serde_json::{Value, json};

use super::{action, cards, position, rank, seats};
use crate::{Config, Event, Guandan, Refusal, plays, readings};

fn judged(position: Value) -> Result<Value, String> {
    Guandan::judge(&Config::default(), &Json::of(&position)).map(|it| it.parse().unwrap())
}

#[test]
fn cards_have_their_readings_with_the_strongest_first() {
    let table = "
        8S 8C 9D 9S 7H 7H | two_triples:6:9 three_pairs:6:T three_pairs:6:9
        2S 3S 4S 5S 7H | straight_flush:5:6 straight_flush:5:5 straight:5:6 straight:5:5
        AS 2D 3S 4S 5S | straight:5:5
        TS JS QS KS AD | straight:5:A
        QS KS AD 2S 3S |
        7S 7C 7D 7H 7H | bomb:5:7 full_house:5:7
        3S 3S 3D R R | full_house:5:3
        7H 7H | pair:2:7
        7H B |
        B B R R | four_jokers:4:R";
    for [codes, expected] in rows(table) {
        let found = readings(cards(codes), rank("7"), None);
        assert_eq!(
            Vec::from_iter(found.iter().map(|it| it.to_string())).join(" "),
            expected
        );
        for reading in found {
            assert_eq!(reading.to_string().parse(), Ok(reading));
            let laid = reading.laid_out(cards(codes), rank("7"));
            assert_eq!(laid.len(), codes.split(' ').count());
        }
    }
}

#[test]
fn a_wild_lies_where_it_stands() {
    let reading: crate::Reading = "straight:5:5".parse().unwrap();
    let laid = reading.laid_out(cards("AS 2D 4S 5S 7H"), rank("7"));
    assert_eq!(format!("{laid:?}"), "[AS, 2D, 7H, 4S, 5S]");
}

#[test]
fn a_listed_full_house_spares_the_wilds_and_the_better_pair() {
    let hand = cards("9S 9C 9D 3S KS KD 5S 5D 7H");
    let listed = plays(hand, rank("7"), "full_house:5:8".parse().ok());
    let nines = listed
        .iter()
        .find(|it| it.0.to_string() == "full_house:5:9");
    assert_eq!(nines.unwrap().1, cards("9S 9C 9D 5S 5D"));
}

#[test]
fn the_judge_lists_readings_and_names_each_fault() {
    let hand = ["7H", "9S", "9C", "9D", "B"];
    let good = json!({"level": "7", "hand": hand, "to_beat": "pair:2:8", "note": 1});
    assert_eq!(
        judged(good.clone()),
        Ok(json!({"legal": ["bomb:4:9", "pair:2:9"]}))
    );
    let faults = r#"
        level | "B" | from 2 to A
        level | 7 | string
        hand | ["1S"] | not a card
        hand | ["3S", "3S", "3S"] | more often
        to_beat | "pair" | type:size:rank
        to_beat | "trio:3:4" | no such type
        to_beat | "bomb:11:4" | no such size
        to_beat | "straight:5:4" | no such rank
        to_beat | "triple:3:B" | no such rank"#;
    for [key, value, cause] in rows(faults) {
        let mut bad = good.clone();
        bad[key] = value.parse().unwrap();
        let error = judged(bad).unwrap_err();
        assert!(error.starts_with(key) && error.contains(cause), "{error}");
    }
}

#[test]
fn each_wrong_play_has_its_refusal() {
    let hands = [
        "4S 4D 4C 8S 8D 3C",
        "3S 3D 3H 5S 5D 9S 9D 7H 2C 2D",
        "KS",
        "AS",
    ];
    let lead = position(hands, &[]);
    assert_eq!(
        lead.refusal(Seat(0), &action("pass")),
        Some(Refusal::MustLead)
    );
    let round = position(hands, &["4S 4D 4C 8S 8D"]);
    for (words, refusal) in [
        ("KS", Some(Refusal::CardsNotHeld)),
        ("3S 5S", Some(Refusal::NotAPlay)),
        ("9S 9D", Some(Refusal::WrongType)),
        ("3S 3D 3H 5S 5D", Some(Refusal::TooLow)),
        ("5S 5D 9S 9D 7H", Some(Refusal::SeveralReadings)),
        (
            "5S 5D 9S 9D 7H as straight:5:9",
            Some(Refusal::WrongReading),
        ),
        ("5S 5D 9S 9D 7H as full_house:5:5", None),
        ("2C 2D 9S 9D 7H as full_house:5:2", Some(Refusal::TooLow)),
        ("2C 2D 9S 9D 7H", None),
        ("3S 3D 3H 7H", None),
    ] {
        assert_eq!(round.refusal(Seat(1), &action(words)), refusal, "{words}");
    }
}

#[test]
fn a_seat_that_passed_may_play_again_and_the_maker_leads_at_last() {
    let hands = ["3S 4S", "5S KS", "6S 8S", "9S TS"];
    let round = position(
        hands,
        &[
            "3S", "pass", "6S", "pass", "pass", "KS", "pass", "pass", "pass",
        ],
    );
    assert_eq!(
        (round.owing(), round.state.public.to_beat),
        (seats("1"), None)
    );
}

#[test]
fn the_partner_of_a_seat_that_is_out_takes_its_lead() {
    let mut round = position(["AS", "5S 3S", "6S 8S", "9S TS"], &["AS", "pass", "pass"]);
    let events = round.watch(Seat(3), &action("pass"));
    assert_eq!(events.last(), Some(&Event::LeadInherited { seat: Seat(2) }));
    assert_eq!(
        (round.owing(), round.state.public.to_beat),
        (seats("2"), None)
    );
}

#[test]
fn a_round_ends_at_a_one_two_or_when_three_are_out() {
    let hands = ["3S", "4S", "5S", "6S"];
    for (moves, places, score) in [
        (&["3S", "pass", "5S"][..], "0 2", 3),
        (&["3S", "4S", "5S"], "0 1 2 3", 2),
        (&["3S", "4S", "pass", "6S"], "0 1 3 2", 1),
    ] {
        let round = position(hands, moves);
        assert_eq!(
            round.outcome().unwrap().scores,
            [score, -score, score, -score]
        );
        assert_eq!(round.state.public.settlement.unwrap().places, seats(places));
    }
}

#[test]
fn a_count_shows_from_the_announced_number_down() {
    let public = position(["3S 4S 5S", "4D 5D", "5C", "6S"], &[])
        .state
        .public;
    for (announce, shown) in [
        (0, [None, None]),
        (2, [None, Some(2)]),
        (27, [Some(3), Some(2)]),
    ] {
        let mut config = Config::default();
        config.house_rules.announce = announce;
        assert_eq!(
            [0, 1].map(|seat| public.announced(&config, Seat(seat))),
            shown
        );
    }
}
