//! What a seat may do now. All of it follows from that seat's own view.

use crate::tiles::{COPIES, Counts, Holding, Meld, MeldKind, Suit, Tile};
use crate::{Action, How, Offer, OfferKind, Phase, Refusal, Sight, Start, Win, score};

/// How many tiles each seat passes on in the exchange.
pub const EXCHANGED: usize = 3;

type Checked = Result<(), Refusal>;

pub fn holding(view: Sight<'_>) -> Holding<'_> {
    (view.public).holding(view.config, view.seat, &view.private.hand)
}

pub(crate) fn owes(view: Sight<'_>) -> bool {
    if view.private.answer.is_some() || !view.public.is_in(view.seat) {
        return false;
    }
    match view.public.phase {
        Phase::Exchange | Phase::Void => true,
        Phase::Turn { seat, .. } => seat == view.seat,
        Phase::Window { offer } => {
            let is_allowed = |claim| check(view, claim).is_ok();
            offer.source != view.seat && claims(offer).iter().any(is_allowed)
        }
        Phase::Idle | Phase::Over => false,
    }
}

fn claims(offer: Offer) -> [Action; 3] {
    let card = offer.card;
    [Action::Hu {}, Action::Kong { card }, Action::Peng {}]
}

/// Strongest first, and the way to decline last.
pub(crate) fn legal(view: Sight<'_>) -> Vec<Action> {
    let hand = holding(view);
    let mut actions = Vec::new();
    match view.public.phase {
        Phase::Exchange => actions = exchanges(hand.concealed),
        Phase::Void => actions.extend(Suit::ALL.map(|suit| Action::Void { suit })),
        Phase::Turn { .. } => {
            actions.push(Action::Hu {});
            actions.extend(hand.concealed.kinds().map(|card| Action::Kong { card }));
            actions.extend(hand.concealed.kinds().map(Action::discard));
        }
        Phase::Window { offer } => {
            actions.extend(claims(offer));
            actions.push(Action::Pass {});
        }
        Phase::Idle | Phase::Over => {}
    }
    actions.retain(|action| check_with(view, hand, action).is_ok());
    actions
}

/// Every three kinds of one suit, in order. Some may need more copies than are held.
fn exchanges(hand: Counts) -> Vec<Action> {
    let from = |low: Tile| (hand.kinds()).filter(move |it| *it >= low && it.suit() == low.suit());
    let mut actions = Vec::new();
    for first in hand.kinds() {
        for second in from(first) {
            let three = from(second).map(|third| vec![first, second, third]);
            actions.extend(three.map(|cards| Action::Exchange { cards }));
        }
    }
    actions
}

pub(crate) fn check(view: Sight<'_>, action: &Action) -> Checked {
    check_with(view, holding(view), action)
}

fn check_with(view: Sight<'_>, hand: Holding<'_>, action: &Action) -> Checked {
    match (view.public.phase, action) {
        (Phase::Exchange, Action::Exchange { cards }) => check_exchange(hand, cards),
        (Phase::Exchange, _) => Err(Refusal::ExchangeDue),
        (Phase::Void, Action::Void { .. }) => Ok(()),
        (Phase::Void, _) => Err(Refusal::VoidDue),
        (Phase::Turn { .. } | Phase::Window { .. }, Action::Hu {}) => win(view).map(drop),
        (Phase::Turn { .. } | Phase::Window { .. }, Action::Kong { card }) => {
            kong(view, hand, *card).map(drop)
        }
        (Phase::Turn { .. }, Action::PlayCards { cards }) => check_discard(view, hand, cards),
        (Phase::Window { offer }, Action::Peng {}) => check_peng(view, hand, offer),
        (Phase::Window { .. }, Action::Pass {}) => Ok(()),
        (Phase::Window { .. }, _) => Err(Refusal::AnswerDue),
        _ => Err(Refusal::DiscardDue),
    }
}

fn require(holds: bool, refusal: Refusal) -> Checked {
    if holds { Ok(()) } else { Err(refusal) }
}

fn check_exchange(hand: Holding<'_>, cards: &[Tile]) -> Checked {
    let one_suit = cards.windows(2).all(|two| two[0].suit() == two[1].suit());
    require(
        cards.len() == EXCHANGED && one_suit,
        Refusal::ThreeOfOneSuit,
    )?;
    let left = cards.iter().try_fold(hand, |hand, it| hand.without(*it));
    require(left.is_some(), Refusal::TileNotHeld)
}

fn check_discard(view: Sight<'_>, hand: Holding<'_>, cards: &[Tile]) -> Checked {
    let &[tile] = cards else {
        return Err(Refusal::OneTileOnly);
    };
    require(hand.concealed[tile] > 0, Refusal::TileNotHeld)?;
    let is_free = !view.public.has_won(view.seat) || view.private.drawn == Some(tile);
    require(is_free, Refusal::HandLocked)?;
    let is_void = hand.void == Some(tile.suit());
    require(is_void || !hand.has_void_tiles(), Refusal::VoidFirst)
}

/// What a peng and every kong need.
fn check_meld(view: Sight<'_>, hand: Holding<'_>, tile: Tile) -> Checked {
    require(!view.public.has_won(view.seat), Refusal::HandLocked)?;
    let offer = view.public.phase.offer();
    let is_free = offer.is_none_or(|offer| offer.kind == OfferKind::Discard);
    require(is_free, Refusal::OnlyHu)?;
    require(hand.void != Some(tile.suit()), Refusal::VoidSuit)
}

fn check_peng(view: Sight<'_>, hand: Holding<'_>, offer: Offer) -> Checked {
    check_meld(view, hand, offer.card)?;
    require(hand.concealed[offer.card] >= 2, Refusal::NoPair)?;
    let has_passed = view.private.passed_pengs.contains(&offer.card);
    require(!has_passed, Refusal::PassedPeng)
}

/// The kong that the seat would make of this kind.
pub(crate) fn kong(view: Sight<'_>, hand: Holding<'_>, card: Tile) -> Result<Meld, Refusal> {
    check_meld(view, hand, card)?;
    let held = hand.concealed[card];
    let kind = match view.public.phase {
        Phase::Turn {
            after: Start::Peng, ..
        } => return Err(Refusal::OnlyDiscard),
        Phase::Window { offer } if offer.card == card && held == 3 => MeldKind::ClaimedKong,
        Phase::Turn { .. } if held == COPIES => MeldKind::ConcealedKong,
        Phase::Turn { .. } if held > 0 && hand.melds.iter().any(|it| it.card == card) => {
            MeldKind::AddedKong
        }
        _ => return Err(Refusal::NoKong),
    };
    require(view.public.stock > 0, Refusal::WallEmpty)?;
    Ok(Meld { kind, card })
}

/// The win that the seat would make now, on the tile on offer or on the one that it drew.
pub fn win(view: Sight<'_>) -> Result<Win, Refusal> {
    let (public, hand, house) = (view.public, holding(view), &view.config.house_rules);
    let (card, source, hand, how) = match (public.phase, view.private.drawn) {
        (Phase::Window { offer }, _) => {
            let hand = hand.with(offer.card);
            (offer.card, Some(offer.source), hand, public.how(offer))
        }
        (Phase::Turn { after, .. }, Some(card)) => (card, None, hand, drawn(view, after)),
        _ => return Err(Refusal::OnlyDiscard),
    };
    let score = score(house, hand, how).ok_or(Refusal::NotComplete)?;
    let fan = score.capped(house);
    let is_higher = Some(fan) > view.private.passed_fan;
    require(how.self_draw || is_higher, Refusal::PassedWin)?;
    let (seat, shared) = (view.seat, false);
    Ok(Win {
        seat,
        card,
        source,
        how,
        fan,
        shared,
    })
}

fn drawn(view: Sight<'_>, after: Start) -> How {
    let public = view.public;
    let has_played = public.player(view.seat).is_some_and(|it| it.has_played);
    How {
        self_draw: true,
        after_kong: after == Start::Kong,
        robbing: false,
        last_tile: public.stock == 0,
        first_turn: !has_played && public.players.iter().all(|it| it.melds.is_empty()),
    }
}
