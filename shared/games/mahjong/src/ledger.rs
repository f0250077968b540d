//! Every payment of a round, with its cause.

use paizhuo_engine::Seat;
use serde::{Deserialize, Serialize};

use crate::{Meld, Score, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Payment {
    pub from: Seat,
    pub to: Seat,
    pub points: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// An added kong has no payments if its tile was held since an earlier turn.
    Kong { seat: Seat, meld: Meld },
    /// `number` is its place in the view's `wins`, from 0.
    Win { number: u8 },
    /// The tile after this kong was won on, so its earnings go back.
    KongShot { seat: Seat, card: Tile },
    /// The same under `call_transfer`: they go to the winner.
    KongPassedOn { seat: Seat, card: Tile },
    /// At the empty wall, those who are not ready pay for this seat's best wait.
    Ready {
        seat: Seat,
        card: Tile,
        score: Score,
    },
    /// At the empty wall, under `pig_pays`, this seat still has void tiles.
    Pig { seat: Seat },
    /// At the empty wall this seat is not ready, so the kong's earnings go back.
    KongReturned { seat: Seat, card: Tile },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Line {
    pub cause: Cause,
    pub payments: Vec<Payment>,
}

impl Line {
    /// What a seat gains by it.
    pub fn net(&self, seat: Seat) -> i64 {
        let sign = |it: &Payment| i64::from(it.to == seat) - i64::from(it.from == seat);
        let net = |payment: &Payment| sign(payment) * i64::from(payment.points);
        self.payments.iter().map(net).sum()
    }
}
