//! Wins that no lie of the hidden cards can spoil, and the bombs that they leave room for.

use paizhuo_pieces::cards::{Counts, RankSet};
use paizhuo_pieces::search::{Solver, Turn};

use crate::model::Hidden;
use crate::pattern::RANKING;
use crate::plan::bombs;
use crate::{Action, Cards, Kind, Pattern, Rank, View, turn, wild};

/// How far a seat looks: at hands of so many plays, and at so many positions.
#[derive(Clone, Copy)]
pub(crate) struct Reach {
    plays: usize,
    work: u32,
    /// The same once the seats hold [`FEW_CARDS`] in all.
    work_at_the_end: u32,
}

/// What a beginner sees.
pub(super) const BLINK: Reach = Reach { plays: 2, ..GLANCE };
/// What a casual player sees.
pub(crate) const GLANCE: Reach = Reach {
    plays: 3,
    work: 300,
    work_at_the_end: 300,
};
pub(super) const STUDY: Reach = Reach {
    plays: 8,
    work: 2000,
    work_at_the_end: 60_000,
};

const FEW_CARDS: u8 = 18;
/// Another seat that leads from more unseen cards than this is taken to win.
const WIDEST_POOL: u8 = 16;

/// Any other seat may play whatever it could be holding, and even a partner does its worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ending {
    cards: Hidden,
    turn: u8,
    standing: Option<(u8, Pattern)>,
    /// The win counts only once the seat has played so many more bombs.
    bombs_due: u8,
}

struct Terms {
    own: u8,
    seats: u8,
    spare: [u8; 3],
    wild: Option<Rank>,
}

/// The move that wins for sure with the most bombs, and `usual` if that does as well as any.
pub(crate) fn win(view: View<'_>, usual: Action, reach: Reach) -> Option<Action> {
    let (public, hand) = (view.public, view.private.hand.counts());
    let cards = Hidden::of(view)?;
    let wilds = public.wild.map_or(0, |rank| hand.get(rank));
    if RANKING.split::<Kind>(hand).plays.len() > reach.plays + usize::from(wilds.min(1)) {
        return None;
    }
    let seat = |role| (public.landlord.unwrap_or_default()).after(role, public.size());
    let terms = Terms {
        own: public.role(view.seat),
        seats: public.size(),
        spare: [0, 1, 2].map(|role| public.spare(seat(role))),
        wild: public.wild,
    };
    let held: u8 = (0..terms.seats).map(|it| public.seat(seat(it)).held).sum();
    let work = match held <= FEW_CARDS {
        true => reach.work_at_the_end,
        false => reach.work,
    };
    let start = |bombs_due| Ending {
        cards,
        turn: terms.own,
        standing: (public.to_beat).map(|play| (public.role(play.seat), play.pattern)),
        bombs_due,
    };
    let mut actions = turn::legal(view);
    actions.retain(|action| *action != Action::OpenHand {});
    actions.push(usual);
    let made = |action: Action| match action {
        Action::PlayCards { cards, .. } => {
            let play = turn::play_of(view, action)?;
            Some(Some((play.pattern, cards.counts())))
        }
        _ => Some(None),
    };
    let mut best = None;
    for bombs_due in 0..=bombs(hand) + wilds {
        let mut solver = Solver::new(work, |ending: &Ending| terms.turn(ending));
        let mut wins = |action: &Action| {
            let after = made(*action).and_then(|play| terms.after(&start(bombs_due), play));
            after.is_some_and(|after| solver.wins(after))
        };
        match actions.iter().rev().copied().find(&mut wins) {
            Some(action) => best = Some(action),
            None => break,
        }
    }
    best
}

impl Terms {
    fn turn(&self, ending: &Ending) -> Turn<Ending> {
        let Hidden { known, unknown, .. } = ending.cards;
        let held = |role: usize| known[role].total() + unknown[role];
        if let Some((role, _)) = ending.standing
            && held(role.into()) <= self.spare[usize::from(role)]
        {
            let is_ours = (role == 0) == (self.own == 0) && ending.bombs_due == 0;
            return if is_ours { Turn::Won } else { Turn::Lost };
        }
        let role = usize::from(ending.turn);
        let pool = Some(ending.cards.pool).filter(|_| unknown[role] > 0);
        let pool = pool.unwrap_or_default();
        if ending.standing.is_none() && pool.total() > WIDEST_POOL {
            return Turn::Lost;
        }
        let plays = self.plays(known[role] + pool, ending.standing.map(|(_, it)| it));
        // The longest and highest plays settle most.
        let plays = plays.into_iter().rev().map(Some);
        let moves = plays.chain(ending.standing.map(|_| None));
        let next = moves.filter_map(|play| self.after(ending, play)).collect();
        match ending.turn == self.own {
            true => Turn::Ours(next),
            false => Turn::Theirs(next),
        }
    }

    /// Each with the cards that it takes.
    fn plays(&self, hand: Counts, to_beat: Option<Pattern>) -> Vec<(Pattern, Counts)> {
        let Some(wild) = self.wild.filter(|rank| hand.get(*rank) > 0) else {
            let plays = RANKING.plays(hand, to_beat).into_iter();
            return plays.map(|play| (play.pattern, play.cards)).collect();
        };
        // Wilds may also take the place of cards that are held, so each number of them is tried.
        let mut plays = Vec::new();
        for (play, cards) in wild::ranking(self.wild).choices(Cards::DECK.pick(hand), to_beat) {
            let first = plays.len();
            plays.push((play.pattern, cards.counts()));
            let mut next = first;
            while let Some(&(pattern, spent)) = plays.get(next) {
                let naturals = spent.at_least(1).and(RankSet::SUITED);
                let naturals = naturals.without(RankSet::only(wild)).ranks();
                for rank in naturals.filter(|_| spent.get(wild) < hand.get(wild)) {
                    let swapped = spent - Counts::of(rank, 1) + Counts::of(wild, 1);
                    let read = wild::read(self.wild, Cards::DECK.pick(swapped), play.cards);
                    let is_same = read.is_some_and(|read| read.pattern == pattern);
                    if is_same && !plays[first..].contains(&(pattern, swapped)) {
                        plays.push((pattern, swapped));
                    }
                }
                next += 1;
            }
        }
        plays
    }

    /// `None` if the seat on turn has no room for so many of the pool's cards.
    fn after(&self, ending: &Ending, play: Option<(Pattern, Counts)>) -> Option<Ending> {
        let (mut next, role) = (*ending, usize::from(ending.turn));
        if let Some((pattern, spent)) = play {
            let cards = &mut next.cards;
            let known = spent.at_least(1).and(cards.known[role].at_least(1)).ranks();
            let known = known.fold(Counts::NONE, |all, rank| {
                all + Counts::of(rank, spent.get(rank).min(cards.known[role].get(rank)))
            });
            cards.unknown[role] = cards.unknown[role].checked_sub((spent - known).total())?;
            (cards.known[role], cards.pool) =
                (cards.known[role] - known, cards.pool - (spent - known));
            let bombs = u8::from(ending.turn == self.own && pattern.kind.explodes());
            next.bombs_due = next.bombs_due.saturating_sub(bombs);
            next.standing = Some((ending.turn, pattern));
        }
        next.turn = (ending.turn + 1) % self.seats;
        next.standing.take_if(|(role, _)| *role == next.turn);
        Some(next)
    }
}
