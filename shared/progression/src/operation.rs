//! Everything that can change a profile, and why it may be denied.

use paizhuo_engine::{Digest, Ending, Json, Outcome, Seat};
use serde::{Deserialize, Serialize};

use super::{Breach, Day, Reward};

/// What a user asks. Each names what its sender saw, so that one sent twice, late or from two
/// devices never does more than was meant.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Operation {
    SignIn {
        day: Day,
    },
    ClaimTask {
        day: Day,
        goal: String,
    },
    ClaimMilestone {
        goal: String,
    },
    /// `offer` is a place in the day's offers, from 0.
    Buy {
        day: Day,
        offer: u32,
        price: u32,
    },
    /// `view` counts the day's views from 1.
    ViewSponsor {
        day: Day,
        view: u32,
    },
    /// To level 0 unlocks it.
    Raise {
        gear: String,
        level: u8,
    },
    /// Keeps a loadout, a layout or preferences. Of two values for a key, the later `at` stands.
    Save {
        key: String,
        value: Json,
        at: u64,
    },
    /// Asks to be paid for a round played in seat 0 of a table on the user's own device.
    OfflineRound {
        record: Json,
    },
}

#[derive(Clone, Copy, Debug)]
pub enum Cause<'a> {
    /// Any but an offline round, which counts only as the [`Cause::Round`] that its record shows.
    Operation(&'a Operation),
    Round(&'a Played),
    /// A redeem code's reward.
    Code(&'a Reward),
    /// An admin's gift, which alone may exceed the caps.
    Grant(&'a Reward),
}

/// One seat's part in a finished round.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Played {
    pub commitment: Digest,
    pub company: Company,
    pub finish: Finish,
    /// The length of its log.
    pub actions: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Company {
    People,
    Bots,
    /// Bots, on the player's own device.
    Offline,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Finish {
    Won,
    /// Or drew.
    Lost,
    WonBySurrender,
    Surrendered,
}

impl Finish {
    /// `None` in a void round.
    pub fn of(outcome: &Outcome, seat: Seat) -> Option<Self> {
        match (outcome.ending, outcome.winners.contains(&seat)) {
            (Ending::Void, _) => None,
            (Ending::Played, true) => Some(Self::Won),
            (Ending::Played, false) => Some(Self::Lost),
            (Ending::Surrender, true) => Some(Self::WonBySurrender),
            (Ending::Surrender, false) => Some(Self::Surrendered),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Denial {
    #[error("the host has switched progression off")]
    ProgressionOff,
    #[error("day: it is not today in the host's time zone")]
    DayOver,
    #[error("that has been claimed, bought or raised already")]
    AlreadyDone,
    #[error("that has not been reached yet")]
    NotReached,
    #[error("there is no such goal, offer or gear, or its price has changed")]
    NotOffered,
    #[error("there is not enough gold")]
    NotEnoughGold,
    #[error("there are not enough shards")]
    NotEnoughShards,
    #[error("a round pays only once its record has been verified")]
    Unverified,
    #[error("the write was refused: {0}")]
    Breach(Breach),
}
