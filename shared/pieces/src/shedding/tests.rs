//! Two decks, with a raised level whose hearts are wild. Dou Dizhu's own tests cover one deck.

use std::collections::BTreeSet;

use paizhuo_engine::Rng;

use super::{Kind, Pattern, Play, Ranking, Shape, Suits, Wild};
use crate::cards::{self, Counts, Order, Rank, RankSet, Suit};

type Cards = cards::Cards<2>;

/// A type of play, as its row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Type(&'static str, usize);

const STRAIGHT: Type = Type("straight", 4);
const FLUSH: Type = Type("flush", 9);

impl Kind for Type {
    const TABLE: &[(Self, Shape)] = &[
        (Self("single", 0), Shape::alike(1)),
        (Self("pair", 1), Shape::alike(2)),
        (Self("triple", 2), Shape::alike(3)),
        (Self("full_house", 3), Shape::alike(3).with_pairs(1)),
        (STRAIGHT, Shape::run(1, 5..=5).suits(Suits::Mixed)),
        (Self("three_pairs", 5), Shape::run(2, 3..=3)),
        (Self("two_triples", 6), Shape::run(3, 2..=2)),
        (Self("bomb4", 7), Shape::alike(4).bomb(1)),
        (Self("bomb5", 8), Shape::alike(5).bomb(2)),
        (FLUSH, Shape::run(1, 5..=5).suits(Suits::One).bomb(3)),
        (Self("bomb6", 10), Shape::alike(6).bomb(4)),
        (Self("bomb7", 11), Shape::alike(7).bomb(5)),
        (Self("bomb8", 12), Shape::alike(8).bomb(6)),
        (Self("bomb9", 13), Shape::alike(9).bomb(7)),
        (Self("bomb10", 14), Shape::alike(10).bomb(8)),
        (Self("jokers", 15), Shape::jokers(2).bomb(9)),
    ];
    const RUNS: (Rank, u8) = (Rank::ACE, 14);
    const LARGEST_HAND: u8 = 27;

    fn row(self) -> usize {
        self.1
    }
}

fn at_level(rank: Rank) -> Ranking {
    let suit = Some(Suit::Hearts);
    Ranking {
        order: Order::ACE_HIGH.raised(rank),
        wild: Some(Wild { rank, suit }),
    }
}

fn at_seven() -> Ranking {
    at_level("7".parse().unwrap())
}

fn cards(codes: &str) -> Cards {
    codes.split(' ').map(|code| code.parse().unwrap()).collect()
}

/// Each pattern once, as its type and its lowest rank.
fn named(patterns: impl IntoIterator<Item = Pattern<Type>>) -> String {
    let name = |it: Pattern<Type>| format!("{}:{}", it.kind.0, it.rank);
    Vec::from_iter(BTreeSet::from_iter(patterns.into_iter().map(name))).join(" ")
}

fn read(ranking: Ranking, cards: Cards) -> Vec<Pattern<Type>> {
    ranking
        .readings(cards)
        .iter()
        .map(|it| it.pattern)
        .collect()
}

#[test]
fn wilds_suits_and_the_ace_give_each_reading() {
    for (codes, readings) in [
        (
            "8S 8C 9D 9S 7H 7H",
            "three_pairs:7 three_pairs:8 two_triples:8",
        ),
        ("2S 3S 4S 5S 7H", "flush:2 flush:A straight:2 straight:A"),
        ("2S 3S 4S 5S 6S", "flush:2"),
        ("TS JS QS KS AD", "straight:T"),
        ("QS KS AD 2S 3S", ""),
        ("7H 7H", "pair:7"),
        ("7H B", ""),
        ("B R", ""),
        ("B B R R", "jokers:B"),
        ("3S 3S 3D R R", "full_house:3"),
        ("9S 9S 9H 9H 9D 9D 9C 9C 7H 7H", "bomb10:9"),
    ] {
        assert_eq!(named(read(at_seven(), cards(codes))), readings, "{codes}");
    }
}

#[test]
fn each_play_of_a_ladder_beats_only_those_below_it() {
    let bombs = "2S 2S 2D 2D,7S 7S 7D 7D,3S 3S 3D 3D 3C,AS 2S 3S 4S 5S,3S 3S 3D 3D 3C 3C,B B R R";
    for plain in [
        "2S,3S,8S,AS,7S,B,R",
        "AS 2D 3S 4S 5S,2D 3S 4S 5S 6S,7D 8S 9S TS JS,TD JS QS KS AS",
    ] {
        let steps = plain.split(',').chain(bombs.split(','));
        let ladder = Vec::from_iter(steps.map(|codes| read(at_seven(), cards(codes))[0]));
        for (high, play) in ladder.iter().enumerate() {
            for (low, other) in ladder.iter().enumerate() {
                assert_eq!(
                    at_seven().beats(*play, *other),
                    high > low,
                    "{play:?} {other:?}"
                );
            }
        }
    }
}

/// The readings that come of giving each wild every rank in turn.
fn read_by_trial(ranking: Ranking, cards: Cards) -> Vec<Pattern<Type>> {
    let wilds = ranking.wilds(cards);
    let naturals = cards.without(wilds);
    if naturals.is_empty() {
        return Vec::from_iter(Pattern::of(cards));
    }
    let mut trials = vec![naturals.counts()];
    for _ in wilds.iter() {
        let grow = |part| (RankSet::SUITED.ranks()).map(move |rank| part + Counts::of(rank, 1));
        trials = trials.into_iter().flat_map(grow).collect();
    }
    let one_suit = Suit::ALL.iter().any(|it| naturals.of_suit(*it) == naturals);
    let mut found = Vec::new();
    for pattern in trials.into_iter().filter_map(Pattern::<Type>::of_counts) {
        let is_flush = pattern.kind == STRAIGHT && one_suit;
        found.extend(is_flush.then_some(Pattern {
            kind: FLUSH,
            ..pattern
        }));
        found.extend((!is_flush || !wilds.is_empty()).then_some(pattern));
    }
    found
}

/// From a few ranks and suits, which makes the runs and bombs that a real deal seldom has.
fn crowded_hand(ranking: Ranking, rng: &mut Rng) -> Cards {
    let ranks = RankSet::run(Rank::at(rng.below(13) as u8), 2 + rng.below(5) as u8);
    let suits = &Suit::ALL[..=rng.below(4) as usize];
    let fits = |card: &cards::Card| match card.suit() {
        Some(suit) => ranks.contains(card.rank()) && suits.contains(&suit),
        None => ranks.len() == 2,
    };
    let mut pack = Vec::from_iter(Cards::DECK.iter().filter(fits));
    rng.shuffle(&mut pack);
    let wilds = ranking.wilds(Cards::DECK).lowest(rng.below(3) as u8);
    wilds.iter().chain(pack).take(8).collect()
}

#[test]
fn the_choices_of_a_hand_are_the_readings_of_its_parts() {
    let (mut rng, mut seen) = (Rng::from_number(1), BTreeSet::new());
    for _ in 0..1000 {
        let ranking = at_level(Rank::at(rng.below(13) as u8));
        let hand = crowded_hand(ranking, &mut rng);
        let mut all = Vec::new();
        for chosen in 1..1u32 << hand.len() {
            let part = (0..).zip(hand.iter()).filter(|it| chosen >> it.0 & 1 == 1);
            let part = part.map(|it| it.1).collect();
            let tried = read_by_trial(ranking, part);
            assert_eq!(named(read(ranking, part)), named(tried.clone()), "{part:?}");
            all.extend(tried);
        }
        seen.extend(all.iter().map(|pattern| pattern.kind.0));
        let standing = Vec::from_iter((0..5).map(|_| rng.pick(&all).copied()));
        for to_beat in standing.into_iter().chain([None]) {
            let choices = ranking.choices(hand, to_beat);
            for (play, picked) in &choices {
                assert!(picked.without(hand).is_empty());
                assert!(ranking.readings(*picked).contains(play), "{picked:?}");
            }
            let beats = |it: &Pattern<Type>| to_beat.is_none_or(|to| ranking.beats(*it, to));
            assert_eq!(
                named(choices.iter().map(|(play, _)| play.pattern)),
                named(all.iter().copied().filter(beats)),
                "{hand:?} against {to_beat:?}"
            );
        }
    }
    assert!(seen.len() >= 13, "{seen:?}");
}

#[test]
fn a_play_takes_a_wild_only_where_it_must() {
    let straight = |codes| {
        let mut choices = at_seven()
            .choices::<Type, 2>(cards(codes), None)
            .into_iter();
        choices
            .find(|(play, _)| (play.pattern.kind, play.pattern.rank) == (STRAIGHT, Rank::TEN))
            .map(|it| it.1)
    };
    assert_eq!(
        straight("TS JS QS QD KS AS 7H"),
        Some(cards("TS JS QD KS AS"))
    );
    assert_eq!(straight("TS JS QS KS AS 7H"), Some(cards("JS QS KS AS 7H")));
    assert_eq!(straight("TS JS QS KS AS"), None);
}

#[test]
fn a_bomb_may_rank_by_its_wilds() {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    enum Bomb {
        Mixed,
        Natural,
        Wild,
    }
    impl Kind for Bomb {
        const TABLE: &[(Self, Shape)] = &[
            (Self::Mixed, Shape::alike(4).wilds(1..=3).bomb(1)),
            (Self::Natural, Shape::alike(4).wilds(0..=0).bomb(2)),
            (Self::Wild, Shape::alike(4).wilds(4..=4).bomb(3)),
        ];
        const RUNS: (Rank, u8) = (Rank::THREE, 12);
        const LARGEST_HAND: u8 = 20;

        fn row(self) -> usize {
            self as usize
        }
    }
    let ranking = Ranking {
        order: Order::TWO_HIGH,
        wild: Some(Wild {
            rank: Rank::KING,
            suit: None,
        }),
    };
    let choices = ranking.choices::<Bomb, 2>(cards("3S 3H 3D 3C KS KH KD KC R"), None);
    assert_eq!(
        Vec::from_iter(
            choices
                .iter()
                .map(|(play, picked)| (play.pattern.kind, *picked))
        ),
        [
            (Bomb::Mixed, cards("3S 3H 3D KS")),
            (Bomb::Natural, cards("3S 3H 3D 3C")),
            (Bomb::Wild, cards("KS KH KD KC")),
        ]
    );
}

#[test]
fn a_split_is_the_whole_hand_in_few_plays() {
    let split = |hand: Cards| -> Vec<Play<Type>> { at_seven().split(hand.counts()).plays };
    // The triple takes the twos, which are the lower pair here.
    let plays = split(cards("AS 2S 2S 2D 3D 4C 5C 9S 9S 9D KS KD B B R R"));
    let patterns = plays.iter().map(|play| play.pattern);
    assert_eq!(named(patterns), "full_house:9 jokers:B pair:K straight:A");

    let (mut rng, mut pack) = (Rng::from_number(2), Vec::from(Cards::DECK));
    for _ in 0..200 {
        rng.shuffle(&mut pack);
        let hand = Cards::from_iter(pack[..27].to_vec());
        let mut whole = Counts::NONE;
        for play in split(hand) {
            assert_eq!(Pattern::of_counts(play.cards), Some(play.pattern));
            whole = whole + play.cards;
        }
        assert_eq!(whole, hand.counts());
    }
}

#[test]
fn a_low_ace_is_shown_last() {
    let straight = cards("AS 2D 3S 4S 5S");
    let arranged = read(at_seven(), straight)[0].arrange(straight);
    assert_eq!(format!("{arranged:?}"), "[5S, 4S, 3S, 2D, AS]");
}
