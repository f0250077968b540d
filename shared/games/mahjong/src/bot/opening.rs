//! Which suit to go without, and which three tiles to pass on.

use super::ties;
use crate::Action;
use crate::tiles::{Holding, Suit};

/// How much of the hand's promise an exchange or a void gives up.
pub(super) fn loss(hand: Holding<'_>, action: &Action) -> f32 {
    match action {
        Action::Void { suit } => strength(hand, *suit),
        Action::Exchange { cards } => {
            let suit = cards.first().map(|tile| strength(hand, tile.suit()));
            let tied: f32 = cards.iter().map(|tile| ties(hand.concealed, *tile)).sum();
            10.0 * suit.unwrap_or_default() + tied
        }
        _ => 0.0,
    }
}

/// Each tile of a void suit takes a turn to shed, and each that was in a set must be replaced.
fn strength(hand: Holding<'_>, suit: Suit) -> f32 {
    let without = Holding {
        void: Some(suit),
        ..hand
    };
    let held = suit.tiles().filter(|tile| hand.concealed[*tile] > 0);
    let tied: f32 = held.map(|tile| ties(hand.concealed, tile)).sum();
    hand.concealed.total_of(suit) as f32 + f32::from(without.missing()) + 0.1 * tied
}
