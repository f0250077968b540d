//! What a winning hand is found to be worth.

use serde::{Deserialize, Serialize};

use crate::HouseRules;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Fan {
    /// It is listed once for each kind that is held four times.
    Root,
    AllTriplets,
    GoldenWait,
    FullFlush,
    SevenPairs,
    AfterKong,
    Robbing,
    LastTile,
    SelfDraw,
    Terminals,
    Jiang,
    Concealed,
    Simples,
    Heavenly,
}

impl Fan {
    pub fn worth(self, house: &HouseRules) -> u8 {
        match self {
            Self::FullFlush | Self::SevenPairs | Self::Terminals | Self::Jiang => 2,
            Self::Heavenly => house.cap,
            _ => 1,
        }
    }
}

/// How the winning tile came.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct How {
    pub self_draw: bool,
    pub after_kong: bool,
    pub robbing: bool,
    pub last_tile: bool,
    /// On the seat's first turn, and before anybody's meld.
    pub first_turn: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Score {
    pub fans: Vec<Fan>,
    /// Their sum, before the cap.
    pub fan: u8,
}

impl Score {
    pub fn capped(&self, house: &HouseRules) -> u8 {
        self.fan.min(house.cap)
    }
}
