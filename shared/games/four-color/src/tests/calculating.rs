//! What the score calculator asks of the rules.

use paizhuo_engine::{Rng, Seat};

use super::table::{cards, codes, config, putian, standard};
use crate::{Card, Config, Position};

fn position(hand: Vec<Card>, card: Option<Card>) -> Position {
    Position {
        hand,
        card,
        seat: Some(Seat(0)),
        ..Position::default()
    }
}

#[test]
fn the_strays_are_the_cards_that_keep_a_hand_from_winning() {
    let config = config(&standard());
    for (hand, card, strays) in [
        ("rR rH yK yA", "rC", "yA"),
        ("rR rR rR rH rC", "", "rH rC"),
        ("gC gC wA", "gC", "wA"),
        ("gC gC gC wA", "gC", "wA"),
        ("gC gC gC gC wA G1", "", "wA"),
        ("yP rP gP", "wP", ""),
    ] {
        let position = position(cards(hand), cards(card).pop());
        assert_eq!(codes(&position.strays(&config)), strays, "{hand} + {card}");
    }
}

#[test]
fn a_hand_has_strays_exactly_when_it_does_not_win() {
    let (mut rng, mut wins) = (Rng::from_number(5), 0);
    for config in [config(&standard()), config(&putian())] {
        for _ in 0..2000 {
            // One colour and the gold bars, so that many hands win.
            let mut hand = config.deck()[84..].to_vec();
            rng.shuffle(&mut hand);
            hand.truncate(2 + rng.below(14) as usize);
            let card = hand.pop().filter(|_| rng.below(4) > 0);
            let position = position(hand, card);
            let won = position.settle(&config).unwrap().is_some();
            assert_eq!(position.strays(&config).is_empty(), won, "{position:?}");
            wins += u32::from(won);
        }
    }
    assert!(wins > 50, "{wins}");
}

#[test]
fn the_groups_with_a_card_follow_the_rule() {
    let with = |config: &Config, card| {
        let groups = config.groups_with(cards(card)[0]).into_iter();
        let written = groups.map(|group| format!("{:?} {}", group.kind, codes(&group.cards)));
        written.collect::<Vec<_>>().join(", ")
    };
    let (standard, putian) = (config(&standard()), config(&putian()));
    assert_eq!(
        with(&standard, "rH"),
        "Run rR rH rC, Peng rH rH rH, Kan rH rH rH, Kai rH rH rH rH, Yu rH rH rH rH"
    );
    assert_eq!(
        with(&standard, "G5"),
        "Single G5, Kan G1 G2 G5, Kai G1 G2 G3 G5, Yu G1 G2 G3 G5"
    );
    assert!(with(&putian, "rH").contains("Pair rH rH"));
    assert!(with(&standard, "gK").contains("Peng"));
    assert!(!with(&putian, "gK").contains("Peng"));
}
