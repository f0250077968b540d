//! A way out that the opponents cannot stop, whatever they hold: no play but the last can be beaten.

use std::cell::RefCell;

use paizhuo_pieces::search::{Solver, Turn};

use crate::{Action, Card, Cards, Own, Reading, SEATS, declared, partner, plays};

/// It looks at hands of so many cards, and at so many positions.
const MOST_CARDS: u8 = 12;
const WORK: u32 = 400;

/// Whether no opponent can beat it, even with a bomb.
pub(crate) fn is_unbeatable(view: Own<'_>, reading: Reading) -> bool {
    let public = view.public;
    let unseen = Cards::DECK
        .without(public.played)
        .without(view.private.hand);
    let [next, last] = [1, 3].map(|places| public.count(view.seat.after(places, SEATS)));
    let answers = plays(unseen, public.level, Some(reading));
    answers
        .iter()
        .all(|(_, cards)| cards.len() > next.max(last))
}

/// The first move of such a way, and `usual` if it is one. A partner's trick is left alone.
pub(crate) fn run_home(view: Own<'_>, usual: Action) -> Option<Action> {
    let (public, hand) = (view.public, view.private.hand);
    let is_partners = (public.to_beat).is_some_and(|play| play.seat == partner(view.seat));
    if hand.len() > MOST_CARDS || is_partners {
        return None;
    }
    let known = RefCell::new(Vec::<(Reading, bool)>::new());
    // The hand that a play leaves, unless the lead may be lost.
    let after = |hand: Cards, (reading, cards): (Reading, Cards)| {
        let (rest, mut known) = (hand.without(cards), known.borrow_mut());
        if !rest.is_empty() && known.iter().all(|(other, _)| *other != reading) {
            known.push((reading, is_unbeatable(view, reading)));
        }
        (rest.is_empty() || known.contains(&(reading, true))).then(|| Vec::from(rest))
    };
    let mut solver = Solver::new(WORK, |left: &Vec<Card>| {
        let hand = Cards::from_iter(left.iter().copied());
        let leads = plays(hand, public.level, None).into_iter().rev();
        match hand.is_empty() {
            true => Turn::Won,
            false => Turn::Ours(leads.filter_map(|play| after(hand, play)).collect()),
        }
    });
    let mut wins = |play| after(hand, play).is_some_and(|rest| solver.wins(rest));
    if let Action::PlayCards { cards, reading } = usual
        && wins((declared(view, cards, reading).ok()?, cards))
    {
        return Some(usual);
    }
    let mut all = plays(hand, public.level, public.standing()).into_iter();
    all.find(|play| wins(*play)).map(Action::play)
}
