//! The course of a round: the deal, the bidding and the play.

use paizhuo_engine::{Decision, Seat, SeatView};

use super::pattern::RANKING;
use super::state::HAND;
use super::{Action, Bidding, Card, Cards, DouDizhu, Event, Pattern, Refusal, SEATS, Settlement};

pub(super) const TOP_BID: u8 = 3;

pub(super) fn deal(decision: &mut Decision<'_, DouDizhu>) {
    let mut deck = Vec::<Card>::from(Cards::DECK);
    decision.rng().shuffle(&mut deck);
    let mut piles = deck
        .chunks(HAND.into())
        .map(|pile| pile.iter().copied().collect());
    for (seat, cards) in Seat::all(SEATS).zip(piles.by_ref()) {
        decision.tell(seat, Event::HandDealt { cards });
    }
    let cards = piles.next().unwrap_or_default();
    decision.tell_nobody(Event::KittyLaid { cards });
    let first = Seat(decision.rng().below(SEATS.into()) as u8);
    decision.tell_everyone(Event::Dealt { first });
    if decision.config().bidding == Bidding::None {
        choose_landlord(decision, first, 1);
    }
}

pub(super) fn legal(view: SeatView<'_, DouDizhu>) -> Vec<Action> {
    let (public, hand) = (view.public, view.private.hand);
    let mut legal: Vec<_> = if public.landlord.is_none() {
        let higher = public.bid.saturating_add(1)..=TOP_BID;
        higher.map(|points| Action::Bid { points }).collect()
    } else {
        let choices = RANKING.choices(hand, public.standing()).into_iter();
        choices
            .map(|(_, cards)| Action::PlayCards { cards })
            .collect()
    };
    if check_pass(view).is_ok() {
        legal.push(Action::Pass {});
    }
    legal
}

pub(super) fn check(view: SeatView<'_, DouDizhu>, action: Action) -> Result<(), Refusal> {
    let bidding = view.public.landlord.is_none();
    match action {
        Action::Pass {} => check_pass(view),
        Action::Bid { .. } if !bidding => Err(Refusal::BiddingOver),
        Action::Bid { points } if points <= view.public.bid || points > TOP_BID => {
            Err(Refusal::BadBid)
        }
        Action::Bid { .. } => Ok(()),
        Action::PlayCards { .. } if bidding => Err(Refusal::StillBidding),
        Action::PlayCards { cards } => check_play(view, cards),
    }
}

pub(super) fn check_pass(view: SeatView<'_, DouDizhu>) -> Result<(), Refusal> {
    let public = view.public;
    if public.landlord.is_some() && public.to_beat.is_none() {
        return Err(Refusal::MustLead);
    }
    if public.bid == 0 && u32::from(public.deals) > view.config.redeals {
        return Err(Refusal::MustBid);
    }
    Ok(())
}

fn check_play(view: SeatView<'_, DouDizhu>, cards: Cards) -> Result<(), Refusal> {
    if !cards.without(view.private.hand).is_empty() {
        return Err(Refusal::CardsNotHeld);
    }
    let pattern = Pattern::of(cards).ok_or(Refusal::NotAPlay)?;
    let unbeaten = |standing: &Pattern| !RANKING.beats(pattern, *standing);
    let Some(standing) = view.public.standing().filter(unbeaten) else {
        return Ok(());
    };
    let alike = (pattern.kind, pattern.length) == (standing.kind, standing.length);
    Err(if alike || pattern.kind.explodes() {
        Refusal::TooLow
    } else {
        Refusal::WrongType
    })
}

/// The event that an allowed action is in itself.
pub(super) fn announce(seat: Seat, action: Action) -> Option<Event> {
    Some(match action {
        Action::Bid { points } => Event::Bid { seat, points },
        Action::Pass {} => Event::Passed { seat },
        Action::PlayCards { cards } => Event::Played {
            seat,
            cards,
            pattern: Pattern::of(cards)?,
        },
    })
}

/// Emits what follows once `seat`'s action has been announced.
pub(super) fn go_on(decision: &mut Decision<'_, DouDizhu>, seat: Seat) {
    let public = decision.public();
    match (public.landlord, public.bid, public.passes) {
        (None, 0, SEATS) => deal(decision),
        (None, TOP_BID, _) => choose_landlord(decision, seat, TOP_BID),
        // After two passes, the bidder is next.
        (None, bid @ 1.., 2) => choose_landlord(decision, seat.next(SEATS), bid),
        (Some(landlord), ..) if public.seat(seat).held == 0 => {
            let hand = |seat| Some(decision.view(Seat(seat))?.private.hand);
            let hands = [0, 1, 2].map(|seat| hand(seat).unwrap_or_default());
            let settlement = Settlement::new(decision.config(), public, landlord, seat, hands);
            let settlement = Box::new(settlement);
            decision.tell_everyone(Event::Settled { settlement });
        }
        _ => {}
    }
}

fn choose_landlord(decision: &mut Decision<'_, DouDizhu>, seat: Seat, bid: u8) {
    let kitty = decision.secret().kitty;
    decision.tell_everyone(Event::LandlordChosen { seat, bid, kitty });
}
