//! The hard bot against a brute-force search, which shares nothing with its solver but the rules of a play.

use std::collections::BTreeMap;

use paizhuo_engine::{Game, Level, Rng};
use paizhuo_pieces::cards::Counts;

use super::Table;
use crate::pattern::RANKING;
use crate::{Cards, DouDizhu, Pattern, Rank, View};

/// The most cards that the other two seats hold. Each one more makes the brute force much slower.
const MOST_HIDDEN: u8 = 7;

/// A position as one seat sees it.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Belief {
    own: usize,
    landlord: usize,
    turn: usize,
    standing: Option<(usize, Pattern)>,
    /// Every way in which the cards could lie, by seat.
    deals: Vec<[Counts; 3]>,
}

impl Belief {
    fn of(view: View<'_>) -> Self {
        let (public, own) = (view.public, view.seat.index());
        let (unseen, landlord) = (public.unseen(view.private.hand), public.landlord.unwrap());
        let mut deals = vec![[Counts::NONE; 3]];
        deals[0][own] = view.private.hand.counts();
        for rank in Rank::all() {
            let shared = |mut deal: [Counts; 3], count| {
                deal[(own + 1) % 3] = deal[(own + 1) % 3] + Counts::of(rank, count);
                deal[(own + 2) % 3] =
                    deal[(own + 2) % 3] + Counts::of(rank, unseen.count(rank) - count);
                deal
            };
            let ways = |deal| (0..=unseen.count(rank)).map(move |count| shared(deal, count));
            deals = deals.into_iter().flat_map(ways).collect();
        }
        deals.retain(|deal| (0..3).all(|seat| deal[seat].total() == public.seats[seat].held));
        Self {
            own,
            landlord: landlord.index(),
            turn: own,
            standing: (public.to_beat).map(|play| (play.seat.index(), play.pattern)),
            deals,
        }
    }

    /// What each move of the seat on turn leads to, with the deals in which it could be made.
    fn next(&self) -> Vec<Self> {
        let mut moves = BTreeMap::<_, Vec<_>>::new();
        for deal in &self.deals {
            for play in RANKING.plays(deal[self.turn], self.standing.map(|it| it.1)) {
                let mut left = *deal;
                left[self.turn] = left[self.turn] - play.cards;
                let standing = Some((self.turn, play.pattern));
                moves.entry((standing, play.cards)).or_default().push(left);
            }
        }
        if self.standing.is_some() {
            moves.insert((self.standing, Counts::NONE), self.deals.clone());
        }
        let turn = (self.turn + 1) % 3;
        let after = |((standing, _), deals): ((Option<(usize, Pattern)>, _), _)| Self {
            turn,
            standing: standing.filter(|(by, _)| *by != turn),
            deals,
            ..*self
        };
        moves.into_iter().map(after).collect()
    }

    /// Whatever the other two hold and do, a partner included.
    fn is_won(&self, known: &mut BTreeMap<Self, bool>) -> bool {
        if let Some(out) = self.deals[0].iter().position(|hand| hand.total() == 0) {
            return (out == self.landlord) == (self.own == self.landlord);
        }
        if let Some(is_won) = known.get(self) {
            return *is_won;
        }
        let is_won = match self.turn == self.own {
            true => self.next().iter().any(|next| next.is_won(known)),
            false => self.next().iter().all(|next| next.is_won(known)),
        };
        known.insert(self.clone(), is_won);
        is_won
    }
}

fn step(table: &mut Table, level: Level, rng: &mut Rng) {
    let view = table.view();
    let (seat, action) = (view.seat, DouDizhu::bot(view, level, rng).unwrap());
    table.0.act(seat, &action).unwrap();
}

/// A few random moves into a deal of small hands, if that is a win that takes more than one play
/// and can be thrown away. Fewer ranks make more pairs, trios and bombs.
fn won_endgame(rng: &mut Rng) -> Option<Table> {
    let lowest = Rank::at(rng.below(10) as u8);
    let mut deck = Vec::from_iter(Cards::DECK.iter().filter(|card| card.rank() >= lowest));
    rng.shuffle(&mut deck);
    let mut deck = deck.into_iter();
    let hands = [(); 3].map(|()| {
        let hand = Cards::from_iter(deck.by_ref().take(1 + rng.below(6) as usize));
        hand.counts().to_string()
    });
    let mut table = Table::ending(hands.each_ref().map(String::as_str));
    for _ in 0..rng.below(3) {
        step(&mut table, Level::Random, rng);
        table.0.first_due()?;
    }
    let (view, known) = (table.view(), &mut BTreeMap::new());
    (view.public.unseen(view.private.hand).len() <= MOST_HIDDEN).then_some(())?;
    let next = Belief::of(view).next();
    let goes_out = |it: &Belief| it.deals[0][it.own].total() == 0;
    (!next.iter().any(goes_out)).then_some(())?;
    let winning = next.iter().filter(|it| it.is_won(known)).count();
    (1..next.len()).contains(&winning).then_some(table)
}

#[test]
fn the_hard_bot_wins_a_thousand_won_endgames_and_never_lets_one_slip() {
    let mut rng = Rng::from_number(1);
    for _ in 0..1000 {
        let mut table = std::iter::repeat_with(|| won_endgame(&mut rng))
            .flatten()
            .next()
            .unwrap();
        let (own, known) = (table.view().seat, &mut BTreeMap::new());
        while let Some(view) = table.0.first_due() {
            if view.seat != own {
                let level = *rng.pick(&[Level::Random, Level::Normal]).unwrap();
                step(&mut table, level, &mut rng);
                continue;
            }
            let (before, hand) = (Belief::of(view), view.private.hand);
            step(&mut table, Level::Hard, &mut rng);
            let left = table.0.state.private[own.index()].hand.counts();
            let mut made = before.next().into_iter();
            let made = made.find(|it| it.deals[0][own.index()] == left).unwrap();
            assert!(
                made.is_won(known),
                "{} left {left} in {:?}",
                hand.counts(),
                table.public()
            );
        }
        assert!(table.0.outcome().unwrap().scores[own.index()] > 0);
    }
}
