//! What the viewer can see of each seat.

use paizhuo_shared::engine::Seat;
use paizhuo_shared::games::doudizhu::{Card, Cards};
use paizhuo_shared::pieces::cards::Order;

use super::Sight;
use crate::stage::{Hand, shedding};

pub(super) fn in_order(cards: Cards) -> Hand<Card> {
    shedding::hand(cards, Order::TWO_HIGH)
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
}
