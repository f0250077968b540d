//! Between the deal and the first lead: who pays whom, and what comes back.

use paizhuo_engine::{Decision, Seat};

use super::turn::hands;
use super::{
    Card, Cards, Event, Gift, GiveBack, Guandan, Own, Phase, Rank, SEATS, Tribute, partner,
    ranking, team,
};

/// The seats that owe tribute after a round with these places.
fn payers(rule: Tribute, places: &[Seat]) -> Vec<Seat> {
    match (rule, places) {
        (Tribute::None, _) => Vec::new(),
        (_, &[first, _]) => Seat::all(SEATS)
            .filter(|it| team(*it) != team(first))
            .collect(),
        (Tribute::Opponents, &[first, .., last]) if last == partner(first) => Vec::new(),
        _ => Vec::from_iter(places.last().copied()),
    }
}

/// Asks for the tribute, or opens play with `first` if none is paid.
pub(super) fn demand(decision: &mut Decision<'_, Guandan>, first: Seat) {
    let rule = decision.config().house_rules.tribute;
    let (payers, hands) = (
        payers(rule, &decision.public().last_places),
        hands(decision),
    );
    let jokers = |seat: &Seat| vec![*seat; hands[seat.index()].count(Rank::BIG_JOKER).into()];
    let holders = Vec::from_iter(payers.iter().flat_map(jokers));
    if holders.len() == 2 {
        decision.tell_everyone(Event::Resisted { holders });
    } else if !payers.is_empty() {
        return decision.tell_everyone(Event::TributeDue { payers });
    }
    decision.tell_everyone(Event::Opened { seat: first });
}

/// The cards that the seat may pay or give back now, each once.
pub(super) fn allowed(view: Own<'_>) -> Vec<Card> {
    let (public, hand) = (view.public, view.private.hand);
    let ranking = ranking(public.level);
    let rising = |cards: Cards| ranking.order.rising(cards.counts().at_least(1));
    let is_low = |card: &Card| {
        let rank = card.rank();
        (rank <= Rank::TEN || rank == Rank::TWO) && rank != public.level
    };
    let from_partner = |gift: &Gift| gift.to == view.seat && gift.from == partner(view.seat);
    let is_free = view.config.house_rules.give_back == GiveBack::Any
        && !public.tributes.iter().any(from_partner);
    let cards = if public.phase == Phase::Tribute {
        let naturals = hand.without(ranking.wilds(hand));
        rising(naturals).last().map(|rank| naturals.of_rank(rank))
    } else if is_free {
        Some(hand)
    } else if hand.iter().any(|card| is_low(&card)) {
        Some(hand.iter().filter(is_low).collect())
    } else {
        rising(hand).next().map(|rank| hand.of_rank(rank))
    };
    let mut cards = Vec::from(cards.unwrap_or_default());
    cards.dedup();
    cards
}

/// `seat` has sealed its card. Once nobody is left to choose, the cards are shown and move.
pub(super) fn go_on(decision: &mut Decision<'_, Guandan>, seat: Seat) {
    if decision.public().choosing.len() > 1 {
        decision.tell_everyone(Event::Answered { seat });
        return decision.keep_step_open();
    }
    let sealed = |view: Own<'_>| Some((view.seat, view.private.sealed?));
    let sealed = Vec::from_iter(decision.views().filter_map(sealed));
    let public = decision.public();
    if public.phase == Phase::Tribute {
        let first = public.last_places.first().copied().unwrap_or_default();
        let gifts = directed(sealed, first, public.level);
        return decision.tell_everyone(Event::Paid { gifts });
    }
    let answer = |paid: &Gift| {
        let &(from, card) = sealed.iter().find(|(seat, _)| *seat == paid.to)?;
        let to = paid.from;
        Some(Gift { from, to, card })
    };
    let gifts = public.tributes.iter().filter_map(answer).collect();
    let leader = public.tributes.first().map_or(seat, |paid| paid.from);
    decision.tell_everyone(Event::GivenBack { gifts });
    decision.tell_everyone(Event::Opened { seat: leader });
}

/// The higher tribute goes to `first`. Of two that tie, that of the seat after it does.
fn directed(mut paid: Vec<(Seat, Card)>, first: Seat, level: Rank) -> Vec<Gift> {
    let order = ranking(level).order;
    let claim = |(seat, card): (Seat, Card)| (order.height(card.rank()), seat == first.next(SEATS));
    if matches!(paid[..], [one, other] if claim(other) > claim(one)) {
        paid.reverse();
    }
    let gift = |((from, card), to)| Gift { from, to, card };
    paid.into_iter()
        .zip([first, partner(first)])
        .map(gift)
        .collect()
}
