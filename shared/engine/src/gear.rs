//! The parts of a loadout that a player unlocks and raises, in terms that every game shares.

use serde::{Deserialize, Serialize};

use crate::Localised;

/// Decides what a piece of gear costs and how rare its shards are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum GearKind {
    Master,
    Piece,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Gear {
    /// As loadouts name it. Rules of one game that use the same id share its level.
    pub id: String,
    pub name: Localised,
    pub kind: GearKind,
    /// Whether everybody has it from the start.
    pub starter: bool,
    pub max_level: u8,
}
