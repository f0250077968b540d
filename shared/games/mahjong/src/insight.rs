//! What a seat can work out from its view: which tiles are unseen, and what it waits on.

use crate::choices::holding;
use crate::tiles::{COPIES, Counts, Tile};
use crate::{How, Sight, score};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wait {
    pub tile: Tile,
    /// By the tiles alone, and after the cap.
    pub fan: u8,
    pub unseen: u8,
}

/// The tiles that are in the wall or in other hands.
pub fn unseen(view: Sight<'_>) -> Counts {
    let own = view.private.hand.iter().copied();
    let seen = own.fold(view.public.face_up(), Counts::with);
    let mut unseen = Counts::default();
    for tile in view.config.suits().iter().flat_map(|suit| suit.tiles()) {
        unseen[tile] = COPIES.saturating_sub(seen[tile]);
    }
    unseen
}

/// Those of the hand as it is, or as it would be after a discard.
pub fn waits(view: Sight<'_>, discard: Option<Tile>) -> Vec<Wait> {
    let whole = holding(view);
    let Some(hand) = discard.map_or(Some(whole), |tile| whole.without(tile)) else {
        return Vec::new();
    };
    let house = &view.config.house_rules;
    let wait = |tile| {
        let fan = score(house, hand.with(tile), How::default())?.capped(house);
        let unseen = unseen(view)[tile];
        Some(Wait { tile, fan, unseen })
    };
    hand.waits().into_iter().filter_map(wait).collect()
}
