//! Four Colour Cards (四色牌). `docs/rules/four-color.md` has the rules.

mod action;
mod card;
mod event;
mod group;
mod settlement;
mod state;

pub use action::{Action, Refusal};
pub use card::{Card, Colour, Face, Gold, Rank, UnknownCard};
pub use event::Event;
pub use group::{Group, GroupKind};
pub use settlement::{Debt, HandScore, Payment, ScoredGroup, Settlement, Win};
pub use state::{Meld, Offer, Phase, Player, Private, Public, Secret};

pub const SEATS: u8 = 4;
