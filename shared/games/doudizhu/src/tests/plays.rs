use std::collections::{BTreeMap, BTreeSet};

use paizhuo_engine::testing::rows;
use paizhuo_engine::{Json, Rng};
use paizhuo_pieces::cards::Counts;
use serde_json::json;

use super::cards;
use crate::judge::judge;
use crate::pattern::RANKING;
use crate::{Cards, Kind, Pattern, Play};

pub(super) fn random_hand(size: usize, rng: &mut Rng) -> Cards {
    // Drawing from a few ranks makes the planes and bombs that a real deal seldom has.
    let from = rng.below(30) as usize;
    let span = 24 + rng.below(30) as usize;
    let mut deck = Vec::from_iter(Cards::DECK.iter().skip(from).take(span));
    rng.shuffle(&mut deck);
    deck.into_iter().take(size).collect()
}

#[test]
fn the_deck_makes_27471_plays_each_with_one_reading() {
    let all: Vec<Play> = RANKING.plays(Cards::DECK.counts(), None);
    let mut by_kind = BTreeMap::new();
    for play in &all {
        assert_eq!(Pattern::of_counts(play.cards), Some(play.pattern));
        *by_kind.entry(play.pattern.kind).or_insert(0) += 1;
    }
    let expected = [
        (Kind::Single, 15),
        (Kind::Pair, 13),
        (Kind::Trio, 13),
        (Kind::TrioWithSingle, 182),
        (Kind::TrioWithPair, 156),
        (Kind::Straight, 36),
        (Kind::PairStraight, 52),
        (Kind::Plane, 45),
        (Kind::PlaneWithSingles, 21_822),
        (Kind::PlaneWithPairs, 2939),
        (Kind::FourWithSingles, 1326),
        (Kind::FourWithPairs, 858),
        (Kind::Bomb, 13),
        (Kind::Rocket, 1),
    ];
    assert_eq!(by_kind, BTreeMap::from(expected));
    assert_eq!(
        BTreeSet::from_iter(all.iter().map(|it| it.cards)).len(),
        27_471
    );
}

#[test]
fn the_list_of_plays_and_the_reading_of_a_selection_agree() {
    let mut rng = Rng::from_number(1);
    for _ in 0..40 {
        let hand = random_hand(20, &mut rng).counts();
        let mut selections = vec![Counts::NONE];
        for rank in hand.at_least(1).ranks() {
            let grow = |part| (0..=hand.get(rank)).map(move |more| part + Counts::of(rank, more));
            selections = selections.into_iter().flat_map(grow).collect();
        }
        let read = |cards| Some((cards, Pattern::of_counts(cards)?));
        let readings = Vec::from_iter(selections.into_iter().filter_map(read));
        let others: Vec<Play> = RANKING.plays(random_hand(20, &mut rng).counts(), None);
        let standing = (0..20).map(|_| rng.pick(&others).map(|play| play.pattern));
        for to_beat in standing.chain([None, Pattern::of(cards("BR"))]) {
            let beating = readings
                .iter()
                .filter(|(_, it)| to_beat.is_none_or(|to| RANKING.beats(*it, to)));
            assert_eq!(
                BTreeSet::from_iter(RANKING.plays(hand, to_beat).iter().map(|play| play.cards)),
                BTreeSet::from_iter(beating.map(|(cards, _)| *cards)),
                "{hand} against {to_beat:?}"
            );
        }
    }
}

#[test]
fn kickers_follow_the_rule_book() {
    let kind = |ranks| Pattern::of(cards(ranks)).map(|pattern| pattern.kind);
    for ranks in ["33344455", "333444555777", "QQQKKKAAA222", "3334445B"] {
        assert_eq!(kind(ranks), Some(Kind::PlaneWithSingles), "{ranks}");
    }
    assert_eq!(kind("333444555666"), Some(Kind::Plane));
    assert_eq!(kind("333344"), Some(Kind::FourWithSingles));
    for ranks in [
        "",
        "JQKA2",
        "AAA222",
        "333BR",
        "3333BR",
        "333444BR",
        "33334444",
        "33334445",
        "3334445555",
        "3334445556667778",
        "3334445556668888",
    ] {
        assert_eq!(kind(ranks), None, "{ranks}");
    }
}

#[test]
fn a_play_is_shown_with_its_body_first() {
    let play = cards("3444555K");
    let arranged = Pattern::of(play).unwrap().arrange(play);
    let ranks = String::from_iter(arranged.iter().map(|card| card.rank().code()));
    assert_eq!(ranks, "555444K3");
}

#[test]
fn the_judge_lists_answers_and_names_the_field_at_fault() {
    let verdict = |position| judge(&Json::of(&position)).map(|verdict| json!(verdict));
    assert_eq!(
        verdict(json!({"hand": "r b 10 10 ３333", "to_beat": "99", "note": 1})),
        Ok(json!({"legal": ["TT", "3333", "BR"]}))
    );
    assert_eq!(
        verdict(json!({"hand": "44"})),
        Ok(json!({"legal": ["4", "44"]}))
    );
    let faults = r#"
        {"hand": "33333"}              | hand: the deck has only 4 of 3
        {"hand": "3X"}                 | hand: "X" is not a rank
        {"hand": 3}                    | hand: expected a string
        {"hand": "3", "to_beat": "45"} | to_beat: 45 is not a play
        {}                             | missing field `hand`
    "#;
    for [position, start] in rows(faults) {
        let error = verdict(position.parse().unwrap()).unwrap_err();
        assert!(error.starts_with(start), "{error}");
    }
}
