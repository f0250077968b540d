//! Wild cards. Sevens are wild in the arranged rounds.

use std::collections::BTreeSet;

use paizhuo_engine::{Action as Wire, Game, Json, Level, Rng};
use paizhuo_pieces::cards::{Counts, RankSet};
use serde_json::json;

use super::plays::random_hand;
use super::{Table, cards, house};
use crate::judge::judge;
use crate::pattern::{RANKING, Splits};
use crate::plan::Planner;
use crate::{Action, Cards, DouDizhu, Kind, Play, Rank, Refusal, readings, wild};

fn sevens(hands: [&str; 3]) -> Table {
    let mut table = Table::under(json!({"wild": true}), &hands);
    table.0.state.public.wild = "7".parse().ok();
    table
}

#[test]
fn any_suited_rank_of_the_deck_may_be_drawn_once_there_is_a_landlord() {
    for (seats, ranks) in [(3, "3456789TJQKA2"), (2, "56789TJQKA2")] {
        let drawn = (0..120).map(|seed| {
            let table = Table::dealt(house(json!({"wild": true, "seats": seats})), seed);
            assert_eq!(table.public().wild, None);
            table.after("#3").public().wild.unwrap()
        });
        let drawn = BTreeSet::from_iter(drawn).into_iter();
        assert_eq!(String::from_iter(drawn.map(Rank::code)), ranks);
    }
}

#[test]
fn a_wild_stands_for_any_rank_but_a_joker_and_alone_for_its_own() {
    let table = sevens(["345677779999B", "8", "T"]);
    for (written, refusal) in [
        ("79=99", None),
        ("34567=34567", None),
        ("34577=34567", None),
        ("777B=AAAB", None),
        ("7=7", None),
        ("79", None),
        ("7779", None),
        ("4567779", Some(Refusal::SeveralReadings)),
        ("379", Some(Refusal::NotAPlay)),
        ("7=2", Some(Refusal::BadReading)),
        ("77=AA", Some(Refusal::BadReading)),
        ("7777=2222", Some(Refusal::BadReading)),
        ("7B=BR", Some(Refusal::BadReading)),
        ("7999=999R", Some(Refusal::BadReading)),
        ("79=88", Some(Refusal::BadReading)),
        ("79=999", Some(Refusal::BadReading)),
        ("99=TT", Some(Refusal::BadReading)),
        ("79999", Some(Refusal::NotAPlay)),
    ] {
        assert_eq!(table.refusal(written), refusal, "{written}");
    }
    let table = sevens(["TT3", "4779", "5"]).after("TT");
    assert_eq!(table.refusal("79"), Some(Refusal::TooLow));
    assert_eq!(table.refusal("77"), Some(Refusal::TooLow));
    assert_eq!(table.refusal("779"), Some(Refusal::WrongType));
}

#[test]
fn bombs_rise_from_mixed_to_natural_to_four_wilds_to_the_rocket() {
    let table = sevens(["4447A5", "2227KKK7", "33339"]).after("4447=4444 KKK7=KKKK");
    let table = table.after("3333 -");
    assert_eq!(table.refusal("2227=2222"), Some(Refusal::TooLow));
    assert_eq!(table.public().stake(&table.0.config), 2 * 2 * 4);

    let table = sevens(["2222A", "77773", "BR"]).after("2222 7777");
    assert_eq!(table.public().standing().unwrap().kind, Kind::WildBomb);
    let stake = 4 * 4 * 4 * 2;
    let outcome = table.after("BR").0.outcome().unwrap();
    assert_eq!(outcome.scores, [-2 * stake, stake, stake]);
}

#[test]
fn readings_come_likeliest_first_and_only_if_they_beat() {
    let read = |table: &Table, ranks| {
        let plays = readings(table.public(), cards(ranks)).into_iter();
        Vec::from_iter(plays.map(|play| play.cards.to_string())).join(" ")
    };
    let table = sevens(["56789", "3", "4"]);
    assert_eq!(read(&table, "5557"), "5555 5557");
    assert_eq!(read(&table, "789TJ"), "89TJQ 789TJ");
    assert_eq!(read(&table, "55799"), "55999 55599");
    assert_eq!(
        read(&sevens(["666883", "3", "4"]).after("66688"), "55799"),
        "55999"
    );
}

#[test]
fn on_the_wire_a_reading_is_a_string_of_ranks() {
    let table = sevens(["79", "3", "4"]);
    let sent = Wire::encode(&table.read("79=99"));
    assert_eq!(
        json!(sent.action_data),
        json!({"as": "99", "cards": ["7S", "9S"]})
    );
    assert!(DouDizhu::legal(table.view()).contains(&sent.decode().unwrap()));
    let action_data = Json::of(&json!({"cards": ["7S"], "as": "X"}));
    let error = Wire {
        action_data,
        ..sent
    }
    .decode::<Action>()
    .unwrap_err();
    assert!(
        error.starts_with("action_data.as: \"X\" is not a rank"),
        "{error}"
    );
}

/// By trying each selection with each rank for each of its wilds.
fn every_play(hand: Cards, rank: Rank) -> BTreeSet<(Kind, Counts)> {
    let mut selections = vec![(Counts::NONE, Counts::NONE)];
    for card in hand.iter() {
        let own = Counts::of(card.rank(), 1);
        let stood = match card.rank() == rank {
            true => RankSet::SUITED,
            false => RankSet::only(card.rank()),
        };
        let grow = |&(cards, ranks): &(Counts, Counts)| {
            (stood.ranks()).map(move |it| (cards + own, ranks + Counts::of(it, 1)))
        };
        let grown = BTreeSet::from_iter(selections.iter().flat_map(grow));
        selections = Vec::from_iter(&grown | &BTreeSet::from_iter(selections));
    }
    let read = |(cards, ranks)| wild::read(Some(rank), hand.pick(cards), ranks);
    let plays = selections.into_iter().filter_map(read);
    plays.map(|play| (play.pattern.kind, play.cards)).collect()
}

fn hand_with_wilds(size: usize, rng: &mut Rng) -> (Cards, Rank) {
    let rank = Rank::at(rng.below(13) as u8);
    let wilds = Cards::DECK.of_rank(rank).lowest(1 + rng.below(4) as u8);
    (random_hand(size, rng).with(wilds), rank)
}

#[test]
fn the_list_of_plays_and_the_reading_of_a_selection_agree() {
    let mut rng = Rng::from_number(1);
    for _ in 0..30 {
        let (hand, rank) = hand_with_wilds(7, &mut rng);
        let listed: Vec<(Play, _)> = wild::ranking(Some(rank)).choices(hand, None);
        for (play, cards) in &listed {
            assert_eq!(wild::read(Some(rank), *cards, play.cards), Some(*play));
        }
        let plays = BTreeSet::from_iter(listed.iter().map(|(it, _)| (it.pattern.kind, it.cards)));
        assert_eq!(plays.len(), listed.len());
        assert_eq!(plays, every_play(hand, rank), "{hand:?} with {rank} wild");
    }
}

#[test]
fn each_play_of_a_planned_hand_can_be_made() {
    let (mut rng, splits) = (Rng::from_number(2), &Splits::new(RANKING));
    for size in (0..17).cycle().take(340) {
        let (hand, rank) = hand_with_wilds(size, &mut rng);
        let wild = Some(rank);
        let resolved = Planner { wild, splits }.resolve(hand.counts());
        assert_eq!(resolved.total(), hand.len());
        for play in &splits.of(resolved).plays {
            assert!(
                wild::make(wild, hand, *play).is_some(),
                "{hand:?}: {play:?}"
            );
        }
    }
}

#[test]
fn hints_and_bots_use_wilds_but_spend_them_last() {
    let table = sevens(["883", "799KAAA", "4"]).after("88");
    assert_eq!(table.hints(), "99 AA 7K=KK 7AAA=AAAA");
    let table = sevens(["789TQ2", "3", "4"]);
    assert_eq!(table.hints(), "789TQ=89TJQ 2");
    for level in [Level::Easy, Level::Normal, Level::Hard] {
        assert_eq!(sevens(["5557", "3", "4"]).bot(level), "5557=5555");
    }
    assert_eq!(
        sevens(["883", "457K", "69"]).after("88").bot(Level::Normal),
        "7K=KK"
    );
}

#[test]
fn a_tap_takes_a_wild_along_but_a_wild_may_fit_anywhere() {
    let table = sevens(["883", "3799K", "4"]).after("88");
    assert_eq!(table.tapped("K"), "7K");
    assert_eq!(table.tapped("9"), "99");
    assert_eq!(table.tapped("7"), "");
    assert_eq!(sevens(["883", "37K", "4"]).after("88").tapped("7"), "7K");
}

#[test]
fn the_judge_takes_a_wild_rank() {
    let verdict = |position| judge(&Json::of(&position)).map(|verdict| json!(verdict));
    assert_eq!(
        verdict(json!({"hand": "3799K", "wild": "7", "to_beat": "78", "as": "88"})),
        Ok(json!({"legal": ["99", "7K=KK"]}))
    );
    for (position, start) in [
        (json!({"hand": "3", "wild": "B"}), "wild: expected one rank"),
        (json!({"hand": "3", "wild": 7}), "wild: expected one rank"),
        (json!({"hand": "3", "to_beat": "78", "as": "88"}), "as: "),
    ] {
        assert!(verdict(position).unwrap_err().starts_with(start));
    }
}
