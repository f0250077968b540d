//! What the page works out from a view, and that no view makes it panic.

use std::sync::Arc;

use paizhuo_engine::{Game, Level, Rng, Seat, View};

use super::table::{IDLE, Table, cards, codes, config, standard};
use crate::{
    Action, Event, FourColor, Group, GroupKind, Offer, Position, PositionError, arrange,
    ready_discards, waits,
};

fn waiting(table: &Table, seat: u8, discarding: &str) -> Vec<String> {
    let view = table.round.view(Some(Seat(seat)));
    let waits = waits(view.seated().unwrap(), cards(discarding).pop());
    waits
        .iter()
        .map(|wait| format!("{} ×{} {}", wait.face, wait.unseen, wait.points))
        .collect()
}

#[test]
fn a_hand_is_arranged_as_a_player_holds_it() {
    let hand = cards("G4 wP yP gP yK yA rR rH rC rR gE gE wH wH wH wK wK G1 yP gC gR");
    let columns = arrange(&config(&standard()), &hand);
    let written = columns
        .iter()
        .map(|column| (codes(&column.cards), column.group, column.is_locked()));
    let expected = [
        ("wH wH wH", Some(GroupKind::Kan), true),
        ("yK yA", None, false),
        ("rR rH rC", Some(GroupKind::Run), false),
        ("rR", None, false),
        ("gE gE", Some(GroupKind::Pair), false),
        ("gR gC", None, false),
        ("wK wK", Some(GroupKind::Single), false),
        ("yP gP wP", Some(GroupKind::Soldiers), false),
        ("yP", None, false),
        ("G1 G4", Some(GroupKind::Single), false),
    ];
    assert_eq!(
        Vec::from_iter(written),
        expected.map(|(cards, group, locked)| (cards.to_owned(), group, locked))
    );
}

#[test]
fn arranging_keeps_every_card() {
    let (config, mut rng) = (config(&standard()), Rng::from_number(1));
    for size in 0..=117 {
        let mut hand = config.deck().to_vec();
        rng.shuffle(&mut hand);
        hand.truncate(size);
        let columns = arrange(&config, &hand);
        let mut kept = Vec::new();
        for column in columns {
            assert!((1..=4).contains(&column.cards.len()));
            kept.extend(column.cards);
        }
        kept.sort();
        hand.sort();
        assert_eq!(kept, hand);
    }
}

#[test]
fn waits_count_the_copies_that_the_seat_has_not_seen() {
    let table = Table::new(["gP yP rP gP", "yP rP", "wP wP wP wP wA wC", IDLE], "gP yA");
    assert_eq!(
        waiting(&table, 0, "gP"),
        [
            "yK ×4 5", "rK ×4 5", "gK ×4 5", "wK ×4 5", "wP ×0 5", "G ×5 7"
        ]
    );
    assert_eq!(waiting(&table, 0, "yP"), ["rP ×3 3"]);
    let ready = |table: &Table| ready_discards(table.round.view(Some(Seat(0))).seated().unwrap());
    assert_eq!(ready(&table), cards("yP rP gP"));
    let one_stray = Table::new(["rR rH gA", IDLE, IDLE, "yP"], "gP yA");
    assert_eq!(ready(&one_stray), cards("gA"));
    assert!(waiting(&table, 0, "wA").is_empty() && waiting(&table, 3, "").is_empty());

    // The dealer's public card counts once: in its hand, then on offer, then among its discards.
    assert_eq!(waiting(&table, 1, ""), ["gP ×3 4", "wP ×0 4"]);
    let table = table.play("0 play gP");
    assert_eq!(waiting(&table, 1, "")[0], "gP ×3 4");
    assert_eq!(waiting(&table.play("1 draw"), 1, "")[0], "gP ×2 4");
}

#[test]
fn a_position_s_groups_must_be_what_they_are_called() {
    let config = config(&standard());
    for (kind, codes) in [
        (GroupKind::Yu, "rR rH rC"),
        (GroupKind::Run, "rR rR rR"),
        (GroupKind::Kai, ""),
    ] {
        let group = Group::new(kind, cards(codes));
        let position = Position {
            melds: vec![group.clone()],
            seat: Some(Seat(0)),
            ..Position::default()
        };
        assert_eq!(
            position.settle(&config),
            Err(PositionError::NotAGroup(group))
        );
    }
}

#[test]
fn events_that_no_round_would_send_leave_a_view_usable() {
    let (config, mut rng) = (Arc::new(config(&standard())), Rng::from_number(1));
    let mut view = View::<FourColor>::blank(config.clone(), 4, Some(Seat(0)));
    let mut answers = 0;
    for _ in 0..1500 {
        let seat = Seat(*rng.pick(&[0, 0, 3, 255]).unwrap());
        let card = *rng.pick(config.deck()).unwrap();
        let size = *rng.pick(&[0, 2, 9, 900]).unwrap();
        let cards =
            Vec::from_iter((0..size).map(|_| *rng.pick(&[card, config.deck()[size % 7]]).unwrap()));
        let offer = Offer {
            card,
            source: seat,
            flipped: size > 2,
        };
        let group = Group::new(GroupKind::Kai, cards.clone());
        let events = [
            Event::DealerChosen {
                dealer: seat,
                card,
                flipper: None,
            },
            Event::HandDealt {
                cards: cards.clone(),
            },
            Event::Dealt {
                hands: [0; 4],
                kans: [0; 4],
                stock: 0,
            },
            Event::Discarded { seat, card },
            Event::Flipped { seat, card },
            Event::PassedOn { seat, card },
            Event::Unclaimed { offer },
            Event::Claimed { seat, group, offer },
        ];
        view.fold(rng.pick(&events).unwrap());
        view.public.players[0].melds.truncate(2);
        let seated = view.seated().unwrap();
        let arranged = arrange(&config, &seated.private.hand);
        let kept: usize = arranged.iter().map(|column| column.cards.len()).sum();
        assert_eq!(kept, seated.private.hand.len());
        assert!(waits(seated, None).len() <= 29);
        assert!(FourColor::predict(seated, &Action::Chi { cards }).len() <= 1);
        let bot = |due| FourColor::bot(due, Level::Normal, &mut rng);
        if let Some(action) = view.due().and_then(bot) {
            assert!(view.legal().contains(&action), "{action:?}");
            answers += 1;
        }
    }
    assert!(answers > 100, "{answers}");
}
