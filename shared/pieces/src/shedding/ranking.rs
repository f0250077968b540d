//! What beats what in a round, and which cards make a play when suits and wilds matter.

use super::shape::Body;
use super::{Kind, Pattern, Play, Suits};
use crate::cards::{Card, Cards, Counts, Order, Rank, RankSet, Suit};

#[derive(Clone, Copy)]
pub struct Ranking {
    /// Of all plays but runs, in which each rank keeps its place in [`Kind::RUNS`].
    pub order: Order,
    pub wild: Option<Wild>,
}

/// Cards that may stand for any but a joker. Played with no other card, they are their own rank.
#[derive(Clone, Copy)]
pub struct Wild {
    pub rank: Rank,
    /// `None` for every suit.
    pub suit: Option<Suit>,
}

impl Ranking {
    /// Where a play stands among those of its type and length.
    pub fn height<K: Kind>(self, pattern: Pattern<K>) -> u8 {
        match pattern.kind.shape().body {
            Body::Run => pattern.rank.steps_from(K::RUNS.0),
            _ => self.order.height(pattern.rank),
        }
    }

    pub fn beats<K: Kind>(self, play: Pattern<K>, other: Pattern<K>) -> bool {
        if play.kind == other.kind {
            return play.length == other.length && self.above(other).contains(play.rank);
        }
        play.kind.shape().power > other.kind.shape().power
    }

    /// The lowest ranks of the higher bodies of its type.
    pub(super) fn above<K: Kind>(self, pattern: Pattern<K>) -> RankSet {
        match pattern.kind.shape().body {
            Body::Run => RankSet::SUITED.without(RankSet::run(K::RUNS.0, self.height(pattern) + 1)),
            _ => self.order.above(pattern.rank),
        }
    }

    pub fn wilds<const DECKS: usize>(self, cards: Cards<DECKS>) -> Cards<DECKS> {
        self.wild.map_or_else(Cards::default, |wild| {
            let of_rank = cards.of_rank(wild.rank);
            wild.suit.map_or(of_rank, |suit| of_rank.of_suit(suit))
        })
    }

    /// Each play of `hand` that beats `to_beat`, or each for a lead, and cards to make it with.
    pub fn choices<K: Kind, const DECKS: usize>(
        self,
        hand: Cards<DECKS>,
        to_beat: Option<Pattern<K>>,
    ) -> Vec<(Play<K>, Cards<DECKS>)> {
        let wilds = self.wilds(hand);
        let plays = self.plays_with(hand.without(wilds).counts(), wilds.len(), to_beat);
        let made = |play| Some((play, self.pick(hand, play)?));
        plays.into_iter().filter_map(made).collect()
    }

    /// Each way in which all of `cards` are one play.
    pub fn readings<K: Kind, const DECKS: usize>(self, cards: Cards<DECKS>) -> Vec<Play<K>> {
        let choices = self.choices(cards, None).into_iter();
        let whole = choices.filter(|(_, picked)| *picked == cards);
        whole.map(|(play, _)| play).collect()
    }

    /// Cards of `hand` that make `play`, with as few wilds as can be.
    pub fn pick<K: Kind, const DECKS: usize>(
        self,
        hand: Cards<DECKS>,
        play: Play<K>,
    ) -> Option<Cards<DECKS>> {
        let (shape, size) = (play.pattern.kind.shape(), play.cards.total());
        let wilds = self.wilds(hand);
        let naturals = hand.without(wilds);
        let mut picked = match shape.suits {
            Suits::Any => naturals.pick(play.cards),
            Suits::Mixed => pick_mixed(naturals, play.cards),
            Suits::One => (Suit::ALL.into_iter())
                .map(|suit| naturals.of_suit(suit).pick(play.cards))
                .max_by_key(|cards| cards.len())?,
        };
        let (fewest, most) = shape.wilds;
        if fewest > 0 {
            picked = picked.lowest(size.saturating_sub(fewest));
        }
        let lacking = play.cards - picked.counts();
        if lacking == Counts::NONE {
            return Some(picked);
        }
        let may_stand_for = match picked.is_empty() {
            true => RankSet::only(self.wild?.rank),
            false => RankSet::SUITED,
        };
        (lacking.total() <= most.min(wilds.len()) && may_stand_for.covers(lacking.at_least(1)))
            .then(|| picked.with(wilds.lowest(lacking.total())))
    }
}

/// Like [`Cards::pick`], but never all that is wanted in one suit: it rather leaves room for a wild.
fn pick_mixed<const DECKS: usize>(hand: Cards<DECKS>, wanted: Counts) -> Cards<DECKS> {
    let picked = hand.pick(wanted);
    let mut suits = Suit::ALL.into_iter();
    let Some(suit) = suits.find(|suit| picked.of_suit(*suit).len() == wanted.total()) else {
        return picked;
    };
    let differs = |card: &Card| card.suit() != Some(suit) && wanted.get(card.rank()) > 0;
    match hand.iter().find(differs) {
        Some(other) => {
            let replaced = picked.of_rank(other.rank()).lowest(1);
            picked.without(replaced).with(Cards::from_iter([other]))
        }
        None => picked.without(picked.lowest(1)),
    }
}
