//! What happens in a round, in the order in which it resolves, and how it groups into a log.

use paizhuo_engine::{Audience, Seat};
use serde::{Deserialize, Serialize};

use super::{CardId, Part, Stats, Status, Target, Unit, UnitId};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Event {
    /// Its cause is the nearest earlier event of a smaller depth. At 0 it has none.
    pub depth: u8,
    pub fact: Fact,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Fact {
    Started {
        first: Seat,
    },
    /// For that seat alone. The cards are in the order of their ids.
    DeckChosen {
        seat: Seat,
        cards: Vec<CardId>,
    },
    /// For nobody. The last card is the top one.
    Shuffled {
        seat: Seat,
        cards: Vec<CardId>,
    },
    TurnStarted {
        seat: Seat,
        provisions: u8,
    },
    TurnEnded {
        seat: Seat,
    },
    Drew {
        seat: Seat,
    },
    /// For that seat alone: the card that it has just drawn.
    Saw {
        seat: Seat,
        card: CardId,
    },
    /// The top card of the deck is shown and lost, because the hand is full.
    Burned {
        seat: Seat,
        card: CardId,
    },
    /// The deck is empty. The damage follows.
    Fatigued {
        seat: Seat,
    },
    /// A card joins the hand in the open.
    Gained {
        seat: Seat,
        card: CardId,
    },
    /// It would have, but the hand is full.
    Lost {
        seat: Seat,
        card: CardId,
    },
    Discarded {
        seat: Seat,
        card: CardId,
    },
    Played {
        seat: Seat,
        card: CardId,
        cost: u8,
        target: Option<Target>,
    },
    /// A general or a tombstone takes a slot.
    Entered {
        unit: Unit,
    },
    Attacked {
        attacker: UnitId,
        target: Target,
    },
    /// An attack made by an ability, which draws no counter and does not use up the general's own.
    Struck {
        attacker: UnitId,
        target: Target,
    },
    Cancelled {
        attacker: UnitId,
    },
    /// That part of the attack now deals `amount`.
    DamageAdjusted {
        part: Part,
        amount: i16,
    },
    Damaged {
        target: Target,
        amount: i16,
    },
    Healed {
        target: Target,
        amount: i16,
    },
    Modified {
        unit: UnitId,
        by: Stats,
    },
    MoraleChanged {
        unit: UnitId,
        by: i8,
    },
    ProvisionsChanged {
        seat: Seat,
        by: i8,
    },
    StatusChanged {
        unit: UnitId,
        status: Status,
        on: bool,
    },
    /// What the standing auras add to this general now.
    AuraChanged {
        unit: UnitId,
        aura: Stats,
    },
    /// A general leaves for the hand. `gained` or `lost` follows.
    Routed {
        unit: Unit,
    },
    /// This tombstone will take the general's slot if it dies.
    Bequeathed {
        unit: UnitId,
        tombstone: CardId,
    },
    Died {
        unit: Unit,
    },
    CountedDown {
        unit: UnitId,
    },
    Expired {
        unit: Unit,
    },
    /// `ability` is its place among the card's abilities. Its effects follow, one deeper.
    Triggered {
        source: Source,
        ability: u8,
    },
    /// Takes the place of `triggered` and of all that the ability had done.
    Failed {
        source: Source,
        ability: u8,
        cause: Failure,
    },
    /// Some abilities or effects of this action were left out.
    Stopped {
        limit: Limit,
    },
    /// Without a winner, it is a draw.
    Ended {
        winner: Option<Seat>,
    },
}

/// The card whose ability acts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Source {
    pub seat: Seat,
    pub card: CardId,
    /// `null` for a tactic or a skill. A unit may have just left the field.
    pub unit: Option<UnitId>,
}

impl From<&Unit> for Source {
    fn from(unit: &Unit) -> Self {
        Self {
            seat: unit.seat,
            card: unit.card,
            unit: Some(unit.id),
        }
    }
}

/// Why an ability was undone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Failure {
    FieldFull,
    TooFewProvisions,
    TooFewCards,
    /// The general that was to strike has left the field.
    StrikerGone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Limit {
    /// On the abilities in one chain.
    Depth,
    /// On the effects of one action.
    Effects,
}

impl Fact {
    pub(super) fn audience(&self) -> Audience {
        match *self {
            Self::DeckChosen { seat, .. } | Self::Saw { seat, .. } => Audience::of([seat]),
            Self::Shuffled { .. } => Audience::NOBODY,
            _ => Audience::Everyone,
        }
    }
}

/// Splits a run of events into groups of the battle log: each a cause, and all that it led to.
/// What it led to splits in the same way.
pub fn groups(mut events: &[Event]) -> impl Iterator<Item = (&Event, &[Event])> {
    std::iter::from_fn(move || {
        let (cause, rest) = events.split_first()?;
        let caused = rest.iter().take_while(|event| event.depth > cause.depth);
        let effects;
        (effects, events) = rest.split_at(caused.count());
        Some((cause, effects))
    })
}
