//! The quick calculations against plain searches, and what holds in every round.

use paizhuo_engine::{Level, Play, Rng};

use super::configs::variants;
use super::table::housed;
use crate::tiles::missing_for_triplets;
use crate::{Cause, Counts, Holding, Mahjong, Meld, MeldKind, Shape, Suit, Tile};

/// The fewest tiles that `hand` lacks of `target` with so many more `groups` in it, by trying all.
fn search(hand: &Counts, target: Counts, groups: &[Vec<Tile>], more: usize, best: &mut u8) {
    let lacking = target.kinds().map(|it| target[it].saturating_sub(hand[it]));
    let lacking: u8 = lacking.sum();
    if lacking >= *best || target.kinds().any(|tile| target[tile] > 4) {
        return;
    }
    if more == 0 {
        *best = lacking;
        return;
    }
    for (place, group) in groups.iter().enumerate() {
        let target = group.iter().copied().fold(target, Counts::with);
        search(hand, target, &groups[place..], more - 1, best);
    }
}

/// For any complete hand, and for one of triplets.
fn brute_force(hand: Holding<'_>) -> (u8, u8) {
    let kinds = || Tile::all().filter(|tile| Some(tile.suit()) != hand.void);
    let alike = |copies| Vec::from_iter(kinds().map(|tile| vec![tile; copies]));
    let runs = kinds().filter_map(|it| Some(vec![it, it.beside(1)?, it.beside(2)?]));
    let sets = Vec::from_iter(runs.chain(alike(3)));
    let [mut any, triplets] = [sets, alike(3)].map(|sets| {
        let mut best = u8::MAX;
        for pair in alike(2) {
            search(
                &hand.concealed,
                Counts::of(&pair),
                &sets,
                4 - hand.melds.len(),
                &mut best,
            );
        }
        best
    });
    if hand.melds.is_empty() {
        search(&hand.concealed, Counts::default(), &alike(2), 7, &mut any);
    }
    (any, triplets)
}

#[test]
fn distances_wins_and_waits_agree_with_a_plain_search() {
    let (mut rng, mut by_distance) = (Rng::from_number(1), [0; 15]);
    let (kind, card) = (MeldKind::Peng, "1m".parse().unwrap());
    for case in 0..600 {
        // Tiles from a narrow range make the tangled hands.
        let kinds = Tile::all().take([5, 7, 9, 12, 18, 21][case % 6]);
        let mut wall = Vec::from_iter(kinds.flat_map(|tile| [tile; 4]));
        rng.shuffle(&mut wall);
        let melds = vec![Meld { kind, card }; rng.below(5) as usize];
        let hand = Holding {
            concealed: Counts::of(&wall[..13 - 3 * melds.len()]),
            melds: &melds,
            void: Some(Suit::Bamboo),
        };
        let (any, triplets) = brute_force(hand);
        assert_eq!(hand.missing(), any, "{hand:?}");
        let quick = missing_for_triplets(&hand.concealed, hand.suits(), hand.sets_wanted());
        assert_eq!(quick, triplets, "{hand:?}");
        by_distance[usize::from(any)] += 1;
        if any > 1 {
            assert_eq!(hand.waits(), []);
            continue;
        }
        for tile in Tile::all().filter(|tile| hand.concealed[*tile] < 4) {
            let (whole, waits) = (hand.with(tile), hand.waits().contains(&tile));
            let reads = !Shape::readings(whole.concealed).is_empty() && !whole.has_void_tiles();
            assert_eq!(reads, waits, "{whole:?}");
            if tile.index() < 9 {
                assert_eq!(brute_force(whole).0 == 0, waits, "{whole:?}");
            }
        }
    }
    assert!(
        by_distance[1..5].iter().all(|cases| *cases >= 10),
        "{by_distance:?}"
    );
}

#[test]
fn points_sum_to_zero_and_no_tile_is_made_or_lost() {
    let mut causes = std::collections::HashSet::<std::mem::Discriminant<Cause>>::new();
    for house_rules in variants() {
        for seed in 0..120 {
            let mut play = Play::<Mahjong>::dealt(housed(house_rules.clone()), &[], seed);
            let all = Counts::of(&play.config.tiles());
            while play.outcome().is_none() {
                match play.owing().first() {
                    Some(&seat) => {
                        let level = if seat.0 == 0 {
                            Level::Random
                        } else {
                            Level::Easy
                        };
                        play.act(seat, &play.bot(seat, level, play.step.0.into()))
                    }
                    None => play.close(),
                }
                .unwrap();
                let state = &play.state;
                let hidden = state
                    .private
                    .iter()
                    .flat_map(|it| &it.hand)
                    .chain(&state.secret.wall);
                assert_eq!(
                    hidden.copied().fold(state.public.face_up(), Counts::with),
                    all
                );
                let mut seats = state.public.players.iter().zip(&state.private);
                assert!(seats.all(|(shown, own)| usize::from(shown.concealed) == own.hand.len()));
            }
            assert_eq!(play.outcome().unwrap().scores.iter().sum::<i64>(), 0);
            let ledger = play.state.public.ledger.iter();
            causes.extend(ledger.map(|line| std::mem::discriminant(&line.cause)));
        }
    }
    assert_eq!(causes.len(), 7, "every cause of a payment has come up");
}
