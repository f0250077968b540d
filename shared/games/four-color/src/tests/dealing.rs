//! The deal, and who deals next.

use std::collections::BTreeSet;

use paizhuo_engine::{ActError, Json, Seat};
use serde_json::{Value, json};

use super::table::{IDLE, Table, changed, config, putian, standard, start};
use crate::{Card, Event, Private, Public};

fn events(rule: &Value, carry: Value, seed: u64) -> Vec<Event> {
    let (_, _, deal) = start(rule, Json::of(&carry), seed).unwrap();
    deal.events
        .iter()
        .map(|told| told.event.parse().unwrap())
        .collect()
}

#[test]
fn every_card_is_dealt_once_and_the_dealer_holds_the_public_one() {
    let small = changed(&[
        ("setup.initial_cards", json!({"dealer": 11, "others": 10})),
        ("custom_data.deck_definition.copies", json!(2)),
    ]);
    for (rule, others, stock) in [(standard(), 20, 36), (small, 10, 20)] {
        let events = events(&rule, Value::Null, 1);
        let Event::DealerChosen { dealer, card, .. } = events[0] else {
            panic!("{events:?}");
        };
        let piles = Vec::from_iter(events.iter().filter_map(|event| match event {
            Event::HandDealt { cards } | Event::StockLaid { cards } => Some(cards.clone()),
            _ => None,
        }));
        let mut sizes = [others, others, others, others, stock];
        sizes[dealer.index()] += 1;
        assert_eq!(Vec::from_iter(piles.iter().map(Vec::len)), sizes);
        assert!(piles[dealer.index()].contains(&card));
        let mut all = piles.concat();
        all.sort();
        assert_eq!(all, config(&rule).deck());
    }
}

#[test]
fn a_flipped_card_s_colour_counts_off_the_dealer() {
    let (mut flippers, mut letters) = (BTreeSet::new(), BTreeSet::new());
    for seed in 0..200 {
        let Event::DealerChosen {
            dealer,
            card,
            flipper: Some(flipper),
        } = events(&standard(), Value::Null, seed)[0]
        else {
            panic!("nobody flipped");
        };
        let letter = card.to_string().remove(0);
        let places = "yrgw".find(letter).unwrap_or(1);
        assert_eq!(dealer.index(), (flipper.index() + places) % 4, "{card}");
        flippers.insert(flipper);
        letters.insert(letter);
    }
    assert_eq!((flippers.len(), letters.len()), (4, 5));
}

#[test]
fn a_later_round_takes_its_dealer_or_its_flipper_from_the_last() {
    let first = |carry| events(&standard(), carry, 3).remove(0);
    assert!(matches!(
        first(json!({"dealer": 2})),
        Event::DealerChosen {
            dealer: Seat(2),
            flipper: None,
            ..
        }
    ));
    assert!(matches!(
        first(json!({"flipper": 3})),
        Event::DealerChosen {
            flipper: Some(Seat(3)),
            ..
        }
    ));
    let stranger = start(&standard(), Json::of(&json!({"dealer": 4})), 3);
    assert!(matches!(stranger, Err(ActError::Fault(_))));
}

#[test]
fn a_yu_goes_face_up_and_kans_are_only_counted() {
    let table = Table::new(
        [
            IDLE,
            "rP rP rP rP gA gA gA yE yE yE",
            "G1 G2 G3 G4 G5",
            IDLE,
        ],
        "",
    );
    assert_eq!(table.melds(1), ["Yu rP rP rP rP"]);
    assert_eq!(table.melds(2), ["Yu G1 G2 G3 G4"]);
    assert_eq!([table.hand(1), table.hand(2)], ["yE yE yE gA gA gA", "G5"]);
    let counts = table
        .public()
        .players
        .map(|player| (player.concealed, player.kans));
    assert_eq!(counts, [(2, 0), (6, 2), (1, 0), (2, 0)]);
    assert!(!table.round.view(None).as_str().contains("gA"));
}

#[test]
fn a_view_has_the_hand_the_dealer_and_the_stock() {
    let (_, round, _) = start(&standard(), Json::of(&json!({"dealer": 1})), 5).unwrap();
    let view: Value = round.view(Some(Seat(0))).parse().unwrap();
    assert_eq!((&view["dealer"], &view["stock"]), (&json!(1), &json!(36)));
    let (public, own): (Public, Private) = (
        Json::of(&view).parse().unwrap(),
        Json::of(&view).parse().unwrap(),
    );
    assert_eq!(own.hand.len() + 4 * public.players[0].melds.len(), 20);
    assert_eq!(
        view["hand"],
        json!(Vec::from_iter(own.hand.iter().map(Card::to_string)))
    );
    assert!(
        round
            .view(None)
            .parse::<Value>()
            .unwrap()
            .get("hand")
            .is_none()
    );
}

#[test]
fn the_next_dealer_follows_each_rule() {
    let carries = |rule: Value| {
        [("yC", "1 hu"), ("yC yC yC", "1 hu"), (IDLE, "1 draw")].map(|(hand, answer)| {
            let table = Table::under(&rule, ["yC wA wC", hand, IDLE, IDLE], "");
            table
                .play("0 play yC")
                .play(answer)
                .round
                .carry()
                .parse::<Value>()
                .unwrap()
        })
    };
    assert_eq!(
        carries(standard()),
        [
            json!({"dealer": 0}),
            json!({"dealer": 3}),
            json!({"dealer": 0})
        ]
    );
    assert_eq!(
        carries(putian()),
        [
            json!({"dealer": 1}),
            json!({"flipper": 3}),
            json!({"flipper": 2})
        ]
    );
}
