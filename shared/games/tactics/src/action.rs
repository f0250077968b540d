//! What a seat may ask to do, and why an action or a squad may be refused.

use serde::{Deserialize, Serialize};

use super::{Cell, Id, Slot};

/// `hero` names one of the seat's own. An ability with no aim has the hero's cell as its `target`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// The client has prepared both squads.
    Loaded {},
    Move {
        hero: Id,
        to: Cell,
    },
    Attack {
        hero: Id,
        target: Cell,
    },
    Skill {
        hero: Id,
        target: Cell,
    },
    Ultimate {
        hero: Id,
        target: Cell,
    },
    /// Ends the hero's activation.
    Wait {
        hero: Id,
    },
}

/// An action in battle, apart from who takes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Move(Cell),
    Use(Slot, Cell),
    Wait,
}

impl Action {
    pub fn new(hero: Id, order: Order) -> Self {
        match order {
            Order::Move(to) => Self::Move { hero, to },
            Order::Use(Slot::Attack, target) => Self::Attack { hero, target },
            Order::Use(Slot::Skill, target) => Self::Skill { hero, target },
            Order::Use(Slot::Ultimate, target) => Self::Ultimate { hero, target },
            Order::Wait => Self::Wait { hero },
        }
    }

    /// `None` for `loaded`.
    pub fn order(self) -> Option<(Id, Order)> {
        Some(match self {
            Self::Loaded {} => return None,
            Self::Move { hero, to } => (hero, Order::Move(to)),
            Self::Attack { hero, target } => (hero, Order::Use(Slot::Attack, target)),
            Self::Skill { hero, target } => (hero, Order::Use(Slot::Skill, target)),
            Self::Ultimate { hero, target } => (hero, Order::Use(Slot::Ultimate, target)),
            Self::Wait { hero } => (hero, Order::Wait),
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    #[error("a squad has three heroes")]
    SquadSize,
    #[error("this rule has no such hero")]
    UnknownHero,
    #[error("the heroes must all be different")]
    HeroRepeated,
    #[error("send `loaded` first")]
    LoadingDue,
    #[error("the battle has begun")]
    BattleBegun,
    #[error("that hero is not in your squad")]
    NotYourHero,
    #[error("that hero is knocked out")]
    KnockedOut,
    #[error("that hero has acted in this cycle")]
    AlreadyActed,
    #[error("finish with the hero that has moved")]
    AnotherIsActive,
    #[error("that hero has moved already")]
    AlreadyMoved,
    #[error("that hero may now only move or wait")]
    AlreadyStruck,
    #[error("a rooted hero cannot move or dash")]
    Rooted,
    #[error("that hero cannot reach that cell")]
    Unreachable,
    #[error("that skill is resting")]
    SkillResting,
    #[error("that hero has too few charges")]
    NotCharged,
    #[error("the target is out of range")]
    OutOfRange,
    #[error("the target must be in the same row or column")]
    NotInLine,
    #[error("a wall is in the way")]
    NoLineOfSight,
    #[error("that ability cannot be aimed at that")]
    WrongTarget,
    #[error("there is no clear way to the target")]
    NoWayThere,
    #[error("that would affect nobody")]
    NoEffect,
}
