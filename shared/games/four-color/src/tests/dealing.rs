//! The deal, and who deals next.

use std::collections::BTreeSet;

use paizhuo_engine::{ActError, Events, Game, Play, Seat};
use serde_json::{Value, json};

use super::table::{IDLE, Table, changed, config, putian, standard};
use crate::{Card, Carry, Event, FourColor};

fn deal(rule: &Value, carry: Option<Carry>, seed: u8) -> Result<Events<FourColor>, ActError> {
    Play::<FourColor>::blank(config(rule), seed).start(&[], carry.as_ref())
}

/// The dealer, the card that it was shown to get, and who flipped that card.
fn dealer(carry: Option<Carry>, seed: u8) -> (Seat, Card, Option<Seat>) {
    match deal(&standard(), carry, seed).unwrap()[0].event {
        Event::DealerChosen {
            dealer,
            card,
            flipper,
        } => (dealer, card, flipper),
        _ => panic!("the deal begins with its dealer"),
    }
}

#[test]
fn every_card_is_dealt_once_and_the_dealer_holds_the_public_one() {
    let small = changed(&[
        ("setup.initial_cards", json!({"dealer": 11, "others": 10})),
        ("custom_data.deck_definition.copies", json!(2)),
    ]);
    for (rule, others, stock) in [(standard(), 20, 36), (small, 10, 20)] {
        let events = deal(&rule, None, 1).unwrap();
        let Event::DealerChosen { dealer, card, .. } = events[0].event else {
            panic!("{events:?}");
        };
        let piles = Vec::from_iter(events.iter().filter_map(|told| match &told.event {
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
        let (dealer, card, flipper) = dealer(None, seed);
        let flipper = flipper.unwrap();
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
    let (seat, _, flipper) = dealer(Some(Carry::Dealer(Seat(2))), 3);
    assert_eq!((seat, flipper), (Seat(2), None));
    let (_, _, flipper) = dealer(Some(Carry::Flipper(Seat(3))), 3);
    assert_eq!(flipper, Some(Seat(3)));
    let stranger = deal(&standard(), Some(Carry::Dealer(Seat(4))), 3);
    assert!(matches!(stranger, Err(ActError::Fault(_))));
}

#[test]
fn a_yu_goes_face_up_and_kans_are_only_counted() {
    let sets = "rP rP rP rP gA gA gA yE yE yE";
    let table = Table::new([IDLE, sets, "G1 G2 G3 G4 G5", IDLE], "");
    assert_eq!(table.melds(1), ["Yu rP rP rP rP"]);
    assert_eq!(table.melds(2), ["Yu G1 G2 G3 G4"]);
    assert_eq!([table.hand(1), table.hand(2)], ["yE yE yE gA gA gA", "G5"]);
    let players = table.public().players;
    let counts = players.map(|player| (player.concealed, player.kans));
    assert_eq!(counts, [(2, 0), (6, 2), (1, 0), (2, 0)]);
    assert!(!table.round.view(None).to_json().as_str().contains("gA"));
}

#[test]
fn a_view_has_the_hand_the_dealer_and_the_stock() {
    let round = Table::new([IDLE, "rR G2", IDLE, IDLE], "gH").round;
    let view = |viewer| json!(round.view(viewer).to_json());
    let own = view(Some(Seat(1)));
    assert_eq!((&own["dealer"], &own["stock"]), (&json!(0), &json!(9)));
    assert_eq!(own["hand"], json!(["rR", "G2"]));
    assert_eq!(view(None).get("hand"), None);
}

#[test]
fn the_next_dealer_follows_each_rule() {
    let carries = |rule: Value| {
        [("yC", "1 hu"), ("yC yC yC", "1 hu"), (IDLE, "1 draw")].map(|(hand, answer)| {
            let table = Table::under(&rule, ["yC wA wC", hand, IDLE, IDLE], "");
            let table = table.play("0 play yC").play(answer);
            FourColor::carry(&table.round.config, &table.public())
        })
    };
    let expected = json!([{"dealer": 0}, {"dealer": 3}, {"dealer": 0}]);
    assert_eq!(json!(carries(standard())), expected);
    let expected = json!([{"dealer": 1}, {"flipper": 3}, {"flipper": 2}]);
    assert_eq!(json!(carries(putian())), expected);
}
