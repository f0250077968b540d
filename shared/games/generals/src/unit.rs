//! A general or a tombstone on the field.

use paizhuo_engine::Seat;
use serde::{Deserialize, Serialize};

use super::{Card, CardId, Config, Refusal, Status, Statuses};

/// Units are numbered in their order of entry, and no number is used twice in a round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct UnitId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Target {
    Lord(Seat),
    Unit(UnitId),
}

impl Target {
    pub fn unit(self) -> Option<UnitId> {
        match self {
            Self::Lord(_) => None,
            Self::Unit(id) => Some(id),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Stats {
    pub attack: i16,
    pub troops: i16,
}

impl Stats {
    pub(super) fn new(attack: impl Into<i16>, troops: impl Into<i16>) -> Self {
        Self {
            attack: attack.into(),
            troops: troops.into(),
        }
    }

    pub(super) fn plus(self, other: Self) -> Self {
        Self {
            attack: self.attack.saturating_add(other.attack),
            troops: self.troops.saturating_add(other.troops),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Unit {
    pub id: UnitId,
    pub seat: Seat,
    pub slot: u8,
    pub card: CardId,
    /// The card's own, with every lasting change.
    pub base: Stats,
    /// What the standing auras add to that now.
    pub aura: Stats,
    pub wounds: i16,
    pub morale: u8,
    pub statuses: Statuses,
    /// It was not on the field when its owner's latest turn began.
    pub fresh: bool,
    pub attacked: bool,
    /// A tombstone's counter. It is `null` for a general.
    pub turns_left: Option<u8>,
}

impl Unit {
    pub(super) fn new(config: &Config, card: &Card, id: UnitId, seat: Seat, slot: u8) -> Self {
        Self {
            id,
            seat,
            slot,
            card: card.id,
            base: Stats::new(card.attack, card.troops),
            aura: Stats::default(),
            wounds: 0,
            morale: card.morale.unwrap_or(config.numbers.starting_morale),
            statuses: card.statuses,
            fresh: true,
            attacked: false,
            turns_left: None,
        }
    }

    pub fn is_general(&self) -> bool {
        self.turns_left.is_none()
    }

    /// With auras and high morale.
    pub fn attack(&self, config: &Config) -> i16 {
        let spirit = self.morale >= config.numbers.high_morale;
        let attack = self.base.plus(self.aura).attack;
        attack.saturating_add(spirit.into()).max(0)
    }

    pub fn troops(&self) -> i16 {
        self.base.plus(self.aura).troops.saturating_sub(self.wounds)
    }

    /// It has no troops left, and stays on the field until the effects have settled.
    pub fn is_dying(&self) -> bool {
        self.is_general() && self.troops() <= 0
    }

    /// Whether it could attack if this were its owner's turn, and if not, why.
    pub fn readiness(&self, config: &Config) -> Result<(), Refusal> {
        if !self.is_general() {
            Err(Refusal::NotYourGeneral)
        } else if self.attacked {
            Err(Refusal::AlreadyAttacked)
        } else if self.fresh && !self.statuses.has(Status::Charge) {
            Err(Refusal::JustEntered)
        } else if self.statuses.has(Status::Stunned) {
            Err(Refusal::Stunned)
        } else if self.attack(config) == 0 {
            Err(Refusal::NoAttack)
        } else {
            Ok(())
        }
    }
}
