//! Wild cards (癞子): what cards may stand for. With no wild rank, all of this is the plain game.

use std::cmp::Reverse;

use paizhuo_pieces::cards::{Counts, RankSet};
use paizhuo_pieces::shedding::{Ranking, Wild};

use super::pattern::RANKING;
use super::{Action, Cards, Kind, Pattern, Play, Public, Rank, Ranks};

pub(super) fn ranking(wild: Option<Rank>) -> Ranking {
    let wild = wild.map(|rank| Wild { rank, suit: None });
    Ranking { wild, ..RANKING }
}

/// The play that `cards` are when they stand for `ranks`, if they may.
pub(super) fn read(wild: Option<Rank>, cards: Cards, ranks: Counts) -> Option<Play> {
    let wilds = ranking(wild).wilds(cards);
    if ranks != cards.counts() {
        let naturals = cards.without(wilds).counts();
        let is_kept = |rank| ranks.get(rank) >= naturals.get(rank);
        let fits = wilds != cards && ranks.total() == cards.len() && Rank::all().all(is_kept);
        if !fits || !RankSet::SUITED.covers((ranks - naturals).at_least(1)) {
            return None;
        }
    }
    let mut pattern = Pattern::of_counts(ranks)?;
    pattern.kind = match (pattern.kind, wilds.len()) {
        (Kind::Bomb, 1..=3) => Kind::MixedBomb,
        (Kind::Bomb, 4) => Kind::WildBomb,
        (kind, _) => kind,
    };
    let cards = ranks;
    Some(Play { cards, pattern })
}

/// The ways in which `cards` may be played now, the likeliest first: a bomb, and then the highest
/// body. Of those that differ only in their kickers, it has one.
pub fn readings(public: &Public, cards: Cards) -> Vec<Play> {
    let (wild, standing) = (public.wild, public.standing());
    let mut all: Vec<Play> = match ranking(wild).wilds(cards).is_empty() {
        true => Vec::from_iter(read(wild, cards, cards.counts())),
        false => ranking(wild).readings(cards),
    };
    all.retain(|play| standing.is_none_or(|to| RANKING.beats(play.pattern, to)));
    let as_printed = |play: &&Play| wild.map(|rank| play.cards.get(rank));
    let mut distinct = Vec::<Play>::new();
    for alike in all.chunk_by(|one, other| one.pattern == other.pattern) {
        let order = |play: &Play| (!play.pattern.kind.explodes(), Reverse(play.pattern.rank));
        if let Some(play) = alike.iter().max_by_key(as_printed) {
            let place = distinct.partition_point(|other| order(other) <= order(play));
            distinct.insert(place, *play);
        }
    }
    distinct
}

/// Makes a play that was planned by ranks alone out of `hand`, with as few wilds as can be.
pub(super) fn make(wild: Option<Rank>, hand: Cards, play: Play) -> Option<(Play, Cards)> {
    let of_kind = |kind| {
        let mut play = play;
        play.pattern.kind = kind;
        Some((play, ranking(wild).pick(hand, play)?))
    };
    match play.pattern.kind {
        Kind::Bomb => [Kind::Bomb, Kind::MixedBomb, Kind::WildBomb]
            .into_iter()
            .find_map(of_kind),
        kind => of_kind(kind),
    }
}

impl Public {
    /// The action that plays `cards` as `play`. It has an `as` if any of them is wild.
    pub fn playing(&self, play: Play, cards: Cards) -> Action {
        let stands_for = self.stands_for(play, cards);
        Action::PlayCards { cards, stands_for }
    }

    pub(super) fn stands_for(&self, play: Play, cards: Cards) -> Option<Ranks> {
        let has_wilds = self.wild.is_some_and(|rank| cards.count(rank) > 0);
        has_wilds.then_some(Ranks(play.cards))
    }
}
