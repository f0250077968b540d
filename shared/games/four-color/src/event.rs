//! The facts of a round, in the order of its story. Each is told to everyone unless it says otherwise.

use paizhuo_engine::Seat;
use serde::{Deserialize, Serialize};

use super::{Action, Card, Group, Offer, Settlement};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Event {
    /// `card` goes to the dealer, and everyone has seen it. If there is a `flipper`, its colour
    /// counted off the dealer from that seat.
    DealerChosen {
        dealer: Seat,
        card: Card,
        flipper: Option<Seat>,
    },
    /// To one seat: its cards, sorted. `dealt` follows.
    HandDealt { cards: Vec<Card> },
    /// To nobody: the stock, whose last card is flipped first.
    StockLaid { cards: Vec<Card> },
    /// How many cards and kans each seat was dealt, and how many cards form the stock.
    Dealt {
        hands: [u8; 4],
        kans: [u8; 4],
        stock: u8,
    },
    /// Four alike go face up before play begins.
    YuShown { seat: Seat, group: Group },
    /// A card from the hand is on offer, and a window opens.
    Discarded { seat: Seat, card: Card },
    /// The top of the stock is on offer, and a window opens.
    Flipped { seat: Seat, card: Card },
    /// To one seat: its own sealed answer in a window.
    Answered { action: Action },
    /// Nobody claimed the card that `seat` flipped. It stays on offer to the next seat alone.
    PassedOn { seat: Seat, card: Card },
    /// The card on offer joins its source's discards.
    Unclaimed { offer: Offer },
    /// `seat` takes the card on offer, lays `group` face up with that card in it, and must discard.
    Claimed {
        seat: Seat,
        group: Group,
        offer: Offer,
    },
    /// Hu, with the card on offer if there is one. `settled` follows.
    Won { seat: Seat, offer: Option<Offer> },
    /// The round is over. With no `won` before it, the stock ran down and it is a draw.
    Settled { settlement: Box<Settlement> },
}
