//! What the viewer can see of each seat.

use paizhuo_shared::engine::Seat;
use paizhuo_shared::games::doudizhu::{Card, Cards, Rank};
use paizhuo_shared::pieces::cards::Order;

use super::Sight;
use crate::stage::{Hand, shedding};

/// Wilds come first.
pub(super) fn in_order(cards: Cards, wild: Option<Rank>) -> Hand<Card> {
    let Some(wild) = wild else {
        return shedding::hand(cards, Order::TWO_HIGH);
    };
    let height = |card: Card| u32::from(card.number()) + 64 * u32::from(card.rank() == wild);
    Hand::sorted(cards.iter(), height)
}

/// The seat at the bottom. A spectator looks over the shoulder of the first.
pub(super) fn bottom_seat(view: &Sight) -> Seat {
    view.seat().unwrap_or_default()
}

/// A seat's cards, if the viewer may see them. At the end, everyone may.
pub(super) fn visible_hand(view: &Sight, open: &[Sight], seat: Seat) -> Option<Cards> {
    if let Some(settlement) = &view.public.settlement {
        return settlement.hands.get(seat.index()).copied();
    }
    let mut owners = std::iter::once(view).chain(open).filter_map(Sight::seated);
    owners
        .find(|owner| owner.seat == seat)
        .map(|owner| owner.private.hand)
        .or((view.public.open_hand).filter(|_| view.public.landlord == Some(seat)))
}
