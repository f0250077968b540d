//! Arranged rounds, and the conformance suite under every house rule.

mod bots;
mod matches;
mod rounds;

use paizhuo_engine::conformance::assert_conforms;
use paizhuo_engine::{Audience, BuiltInRule, Json, Seat, State, testing};
use serde_json::{Value, json};

use crate::{Action, Cards, Event, Guandan, Phase, Rank, SEATS, rules};

type Round = paizhuo_engine::Play<Guandan>;

pub(super) fn may_know(state: &State<Guandan>, viewer: Option<Seat>) -> Value {
    let public = &state.public;
    let seats = Seat::all(SEATS).zip(&state.private);
    let own = viewer.map(|seat| &state.private[seat.index()]);
    let left = seats.map(|(_, own)| (public.phase == Phase::Over).then_some(own.hand));
    json!({
        "own": own.map(|own| (own.hand, own.dealt, own.sealed)),
        "left_at_the_end": Vec::from_iter(left),
        "level": public.level,
        "shown": (public.shown, &public.resisted, &public.tributes, &public.returns),
        "due": (public.turn, &public.choosing),
        "done_in_the_open": (public.played, public.last, public.counts),
    })
}

fn cards(codes: &str) -> Cards {
    codes
        .split_whitespace()
        .map(|code| code.parse().unwrap())
        .collect()
}

fn rank(code: &str) -> Rank {
    code.parse().unwrap()
}

fn seats(numbers: &str) -> Vec<Seat> {
    numbers
        .split_whitespace()
        .map(|it| Seat(it.parse().unwrap()))
        .collect()
}

/// Cards, with a reading after `as` if one is named, or `pass`.
fn action(words: &str) -> Action {
    let (codes, reading) = words.split_once(" as ").unzip();
    match words {
        "pass" => Action::Pass {},
        _ => Action::PlayCards {
            cards: cards(codes.unwrap_or(words)),
            reading: reading.map(|it| it.parse().unwrap()),
        },
    }
}

/// A round at level 7 with these hands, once `next` has happened.
fn arranged(house_rules: Value, hands: [&str; 4], last_places: &str, next: Event) -> Round {
    let config = testing::config::<Guandan>(&json!({ "house_rules": house_rules }));
    let mut round = Round::blank(config.clone(), 1);
    let (level, last_places) = (rank("7"), seats(last_places));
    for event in [
        Event::Dealt {
            level,
            ladder: None,
            last_places,
        },
        next,
    ] {
        round.state.fold(&config, Audience::Everyone, &event);
    }
    for (seat, hand) in hands.into_iter().enumerate() {
        round.state.private[seat].hand = cards(hand);
        round.state.public.counts[seat] = cards(hand).len();
    }
    round
}

/// Seat 0 has led, and `moves` have been made in turn.
fn position(hands: [&str; 4], moves: &[&str]) -> Round {
    let mut round = arranged(json!({}), hands, "", Event::Opened { seat: Seat(0) });
    let held = hands
        .map(cards)
        .into_iter()
        .fold(Cards::default(), Cards::with);
    round.state.public.played = Cards::DECK.without(held);
    for words in moves {
        round.watch(round.owing()[0], &action(words));
    }
    round
}

#[test]
fn it_conforms_under_every_house_rule() {
    let house_rules = [
        json!({}),
        json!({"goal": "3", "tries": 1, "finish": "one_two", "announce": 0, "give_back": "any"}),
        json!({"level": "two", "tribute": "none", "one_two_levels": 4}),
        json!({"level": "random", "tribute": "opponents", "announce": 27}),
    ];
    assert_conforms::<Guandan>(&house_rules.map(|house_rules| BuiltInRule {
        config_json: Json::of(&json!({ "house_rules": house_rules })),
        ..rules().remove(0)
    }));
}

#[test]
fn a_bad_config_is_refused_at_its_key() {
    testing::assert_refuses::<Guandan>(
        &json!({"house_rules": {}}),
        r#"
        house_rules.goal | "2" | from 3 to A
        house_rules.goal | "R" | from 3 to A
        house_rules.goal | "X" | not a rank
        house_rules.tries | 6 | from 0 to 5
        house_rules.one_two_levels | 2 | from 3 to 4
        house_rules.announce | 28 | from 0 to 27
        house_rules.level | "up" | climb
        turn_seconds | 3601 | from 0 to 3600
        tribute_seconds | 3601 | from 0 to 3600
        "#,
    );
}
