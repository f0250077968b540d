//! "That's me": somebody in another browser asks for the place of a person who is offline.

use serde::{Deserialize, Serialize};

use super::{Table, UserId};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Claim {
    /// Who asks, or has been given the place.
    pub claimant: UserId,
    /// Whose place it is, or was.
    pub user_id: UserId,
    /// From then on `user_id` can take it back.
    pub confirmed: bool,
}

/// The body of `claim`, `give-seat` and `nudge`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Whom {
    pub user_id: UserId,
}

/// The body of `answer-claim`. A claimant may turn down their own.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct ClaimAnswer {
    pub claimant: UserId,
    pub confirm: bool,
}

impl Table {
    pub fn is_seated(&self, user: &UserId) -> bool {
        (self.players.iter()).any(|it| it.user_id.as_ref() == Some(user))
    }

    /// Whether they have a seat, and have lost their connection.
    pub fn misses(&self, user: &UserId) -> bool {
        (self.players.iter()).any(|it| it.user_id.as_ref() == Some(user) && !it.online)
    }

    /// The owner may confirm a claim to a seat. If it is the owner's, anybody else who sits here may.
    pub fn may_confirm(&self, user: &UserId, claim: &Claim) -> bool {
        let is_in_charge =
            self.owner == *user || self.owner == claim.user_id && self.is_seated(user);
        is_in_charge
            && self.is_seated(&claim.user_id)
            && ![&claim.claimant, &claim.user_id].contains(&user)
    }

    /// Whether every member of its room may do what the owner may.
    pub fn lacks_its_owner(&self) -> bool {
        self.room_id.is_some() && self.misses(&self.owner)
    }
}
