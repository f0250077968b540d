//! What a seat may do now. All of it follows from that seat's own view.

use super::hand::Hand;
use super::state::remove_one;
use super::tally::Tally;
use super::{Action, Card, Face, Group, GroupKind, Offer, Phase, Refusal, Sight};

pub(super) fn owes(view: Sight<'_>) -> bool {
    let phase = &view.public.phase;
    if view.private.answer.is_some() {
        return false;
    }
    if phase.turn() == Some(view.seat) {
        return true;
    }
    let Phase::Window { offer } = phase else {
        return false;
    };
    let (hand, face) = (Hand::of(&view.private.hand), offer.card.face());
    offer.source != view.seat
        && (hand.after_kai(face).is_some()
            || hand.after_peng(view.config, face).is_some()
            || hand.wins(view.config, Some(face)))
}

/// Strongest claim first, and the way to decline last.
pub(super) fn legal(view: Sight<'_>) -> Vec<Action> {
    let hand = Hand::of(&view.private.hand);
    let mut actions = vec![Action::Hu {}];
    if let Some(offer) = view.public.phase.offer() {
        actions.extend([Action::Kai {}, Action::Peng {}]);
        for (shape, _) in view.config.patterns.chis(hand.loose, offer.card.face()) {
            let mut cards = shape.faces.iter().map(|face| face.card()).collect();
            remove_one(&mut cards, offer.card.face().card());
            actions.push(Action::Chi { cards });
        }
        actions.extend([Action::Pass {}, Action::Draw {}]);
    } else {
        for (card, _) in hand.discards() {
            actions.push(Action::PlayCards { cards: vec![card] });
        }
    }
    actions.retain(|action| check_with(view, hand, action).is_ok());
    actions
}

pub(super) fn check(view: Sight<'_>, action: &Action) -> Result<(), Refusal> {
    check_with(view, Hand::of(&view.private.hand), action)
}

fn check_with(view: Sight<'_>, hand: Hand, action: &Action) -> Result<(), Refusal> {
    match (view.public.phase.offer(), action) {
        (Some(offer), _) => check_answer(view, hand, offer, action),
        (None, Action::PlayCards { cards }) => check_discard(view, hand, cards),
        (None, Action::Hu {}) => require(hand.wins(view.config, None), Refusal::NotComplete),
        (None, _) => Err(Refusal::DiscardDue),
    }
}

fn require(holds: bool, refusal: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(refusal) }
}

fn check_discard(view: Sight<'_>, hand: Hand, cards: &[Card]) -> Result<(), Refusal> {
    let [card] = cards else {
        return Err(Refusal::OneCardOnly);
    };
    require(view.private.hand.contains(card), Refusal::CardNotHeld)?;
    require(!card.stands_alone(), Refusal::NeverDiscarded)?;
    require(hand.loose[card.face()] > 0, Refusal::KanLocked)
}

fn check_answer(view: Sight<'_>, hand: Hand, offer: Offer, action: &Action) -> Result<(), Refusal> {
    let (phase, face) = (&view.public.phase, offer.card.face());
    let has_turn = phase.turn() == Some(view.seat);
    let is_flipper = offer.source == view.seat;
    let is_next = has_turn && !is_flipper;
    match action {
        Action::PlayCards { .. } => Err(Refusal::AnswerDue),
        Action::Hu {} | Action::Kai {} | Action::Peng {}
            if matches!(phase, Phase::PassedOn { .. }) =>
        {
            Err(Refusal::ClaimsClosed)
        }
        Action::Hu {} => require(hand.wins(view.config, Some(face)), Refusal::NotComplete),
        Action::Kai {} => require(hand.after_kai(face).is_some(), Refusal::NoKan),
        Action::Peng {} => {
            require(view.config.allows_peng(offer.card), Refusal::PengForbidden)?;
            let left = hand.after_peng(view.config, face);
            require(left.is_some(), Refusal::NoPair)
        }
        Action::Chi { cards } => {
            require(has_turn, Refusal::ChiOutOfTurn)?;
            let faces: Vec<Face> = cards.iter().map(|card| card.face()).collect();
            let left = Tally::of(&view.private.hand).without(&faces);
            require(left.is_some(), Refusal::CardNotHeld)?;
            require(claim_group(view, action).is_some(), Refusal::NotAGroup)?;
            require(hand.without(&faces).is_some(), Refusal::KanLocked)
        }
        Action::Pass {} => {
            require(!is_next, Refusal::DrawToDecline)?;
            let must_take = is_flipper && offer.card.stands_alone();
            require(!must_take, Refusal::MustTake)
        }
        Action::Draw {} => require(is_next, Refusal::DrawOutOfTurn),
    }
}

/// The group that a chi, peng or kai would lay face up, with the card on offer in it.
pub fn claim_group(view: Sight<'_>, action: &Action) -> Option<Group> {
    let card = view.public.phase.offer()?.card;
    let with_offer = |cards: &[Card]| [&[card], cards].concat();
    let kind = match action {
        Action::Chi { cards } => return view.config.chi_group(&with_offer(cards)),
        Action::Peng {} => GroupKind::Peng,
        Action::Kai {} => GroupKind::Kai,
        _ => return None,
    };
    let group = Group::take_alike(kind, card.face(), &mut with_offer(&view.private.hand));
    view.config.alike_group(kind, &group.cards)
}
