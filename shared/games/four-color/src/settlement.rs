//! The itemised result of a round: who pays whom, and for what.

use paizhuo_engine::Seat;
use serde::{Deserialize, Serialize};

use super::{Offer, ScoredGroup};

/// The best reading of a complete hand.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct HandScore {
    /// Every card of the winner: the groups on the table first, then those from the hand.
    pub groups: Vec<ScoredGroup>,
    /// What any win is worth before its groups.
    pub base: i64,
    /// 大胡: there is a kai or a yu among the groups.
    pub big: bool,
    /// 1 for a small win.
    pub multiplier: i64,
    /// (`base` + the groups' points) × `multiplier`: what each loser pays.
    pub points: i64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Win {
    pub seat: Seat,
    /// The winning card. Null for a hand that was complete by itself.
    pub offer: Option<Offer>,
    pub score: HandScore,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Debt {
    /// The winning hand.
    Win,
    /// The receiver's kan, kai and yu.
    Sets,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Payment {
    pub from: Seat,
    pub to: Seat,
    pub points: i64,
    pub reason: Debt,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Settlement {
    /// Null in a draw (流局).
    pub win: Option<Win>,
    /// By seat: its kan, kai and yu, with the kans now shown. The winner's are paid only as part of its hand.
    pub sets: [Vec<ScoredGroup>; 4],
    /// Those for the win come first. None is of 0 points.
    pub payments: Vec<Payment>,
    /// By seat: all that it receives less all that it pays.
    pub nets: [i64; 4],
}
