//! What the viewer can see of each seat.

use paizhuo_shared::engine::Seat;
use paizhuo_shared::games::four_color::{Card, Phase, Win};

use super::Sight;

/// Where a card lies, so that the stage can tell which of several alike has moved. The hand is zone 0.
#[derive(Clone, Copy)]
pub(super) enum Zone {
    Offer,
    Melds(Seat),
    Discards(Seat),
}

impl Zone {
    pub(super) fn number(self) -> u32 {
        match self {
            Self::Offer => 1,
            Self::Melds(seat) => 2 + 2 * u32::from(seat.0),
            Self::Discards(seat) => 3 + 2 * u32::from(seat.0),
        }
    }
}

/// The seat at the bottom. A spectator looks over the shoulder of the first.
pub(super) fn bottom_seat(view: &Sight) -> Seat {
    view.seat().unwrap_or_default()
}

/// The card that was turned up for the dealer, until the deal.
pub(super) fn card_before_the_deal(view: &Sight) -> Option<Card> {
    view.public.dealer_card.filter(|_| !is_dealt(view))
}

pub(super) fn is_dealt(view: &Sight) -> bool {
    view.public.phase != Phase::Idle || view.public.players.iter().any(|it| it.concealed > 0)
}

pub(super) fn win_of(view: &Sight, seat: Seat) -> Option<&Win> {
    view.public
        .settlement()?
        .win
        .as_ref()
        .filter(|win| win.seat == seat)
}

/// A seat's concealed cards, if the viewer may see them.
pub(super) fn visible_hand<'a>(
    view: &'a Sight,
    open: &'a [Sight],
    seat: Seat,
) -> Option<&'a [Card]> {
    let mut owners = std::iter::once(view)
        .chain(open)
        .filter_map(|view| view.own.as_ref());
    owners
        .find(|(at, _)| *at == seat)
        .map(|(_, private)| private.hand.as_slice())
}
