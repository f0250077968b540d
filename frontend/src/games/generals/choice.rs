//! A move as it is put together: what acts, where it stands and what it is aimed at.

use paizhuo_shared::engine::{Game, Seat};
use paizhuo_shared::games::generals::{
    Action, Card, Generals, Kind, Refusal, Target, UnitId, playable,
};

use super::Turn;
use crate::stage::{Intent, Selection, encoded};

/// A thing on the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spot {
    /// By its place in that seat's hand.
    Card(Seat, usize),
    Piece(Target),
    /// A free one on the viewer's field.
    Slot(u8),
}

impl Spot {
    /// That of its twin.
    pub(super) fn key(self) -> String {
        match self {
            Self::Card(seat, index) => format!("card-{seat}-{index}"),
            Self::Piece(Target::Lord(seat)) => format!("lord-{seat}"),
            Self::Piece(Target::Unit(id)) => format!("unit-{}", id.0),
            Self::Slot(slot) => format!("slot-{slot}"),
        }
    }

    fn write(spot: Option<Self>) -> [u32; 3] {
        match spot {
            None => [0; 3],
            Some(Self::Card(seat, index)) => [1, seat.0.into(), index as u32],
            Some(Self::Piece(Target::Lord(seat))) => [2, seat.0.into(), 0],
            Some(Self::Piece(Target::Unit(id))) => [3, id.0, 0],
            Some(Self::Slot(slot)) => [4, slot.into(), 0],
        }
    }

    fn read(numbers: &[u32]) -> Option<Self> {
        Some(match *numbers {
            [1, seat, index] => Self::Card(Seat(seat as u8), index as usize),
            [2, seat, _] => Self::Piece(Target::Lord(Seat(seat as u8))),
            [3, id, _] => Self::Piece(Target::Unit(UnitId(id))),
            [4, slot, _] => Self::Slot(slot as u8),
            _ => return None,
        })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Choice {
    /// It may be something that cannot act, and is only being read.
    pub(super) source: Option<Spot>,
    pub(super) slot: Option<u8>,
    /// Only a hint leaves one chosen. A tap on a target makes the move.
    pub(super) target: Option<Target>,
}

/// What picking one more thing leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    Choose(Choice),
    Act(Action),
}

impl Step {
    pub(super) fn intent(self) -> Intent {
        match self {
            Self::Choose(choice) => Intent::Select(choice.write()),
            Self::Act(action) => Intent::Act(encoded(&action)),
        }
    }
}

impl Choice {
    pub(super) fn of(source: Spot) -> Self {
        Self {
            source: Some(source),
            ..Self::default()
        }
    }

    pub(super) fn read(selection: &[u32]) -> Self {
        let mut choice = Self::default();
        for (place, spot) in selection.chunks(3).map(Spot::read).enumerate() {
            match spot {
                _ if place == 0 => choice.source = spot,
                Some(Spot::Slot(slot)) => choice.slot = Some(slot),
                Some(Spot::Piece(target)) => choice.target = Some(target),
                _ => {}
            }
        }
        choice
    }

    pub(super) fn write(self) -> Selection {
        let parts = [
            self.source,
            self.slot.map(Spot::Slot),
            self.target.map(Spot::Piece),
        ];
        let written = self.source.map(|_| parts.map(Spot::write).concat());
        written.unwrap_or_default()
    }

    pub(super) fn leading_to(turn: Turn<'_>, action: &Action) -> Self {
        match *action {
            Action::PlayCard { card, slot, target } => {
                let index = turn.private.hand.iter().position(|held| *held == card);
                let source = index.map(|index| Spot::Card(turn.seat, index));
                Self {
                    source,
                    slot,
                    target,
                }
            }
            Action::Attack { attacker, target } => Self {
                target: Some(target),
                ..Self::of(Spot::Piece(Target::Unit(attacker)))
            },
            Action::EndTurn {} => Self::default(),
        }
    }

    /// The card that the source plays, or `None` if it attacks. It is an error if it can do neither
    /// now, with a cause if it is the player's own.
    pub(super) fn actor(self, turn: Turn<'_>) -> Result<Option<&Card>, Option<Refusal>> {
        match self.source {
            Some(Spot::Card(seat, index)) if seat == turn.seat => {
                let id = turn.private.hand.get(index).ok_or(None)?;
                Ok(Some(playable(turn, *id)?))
            }
            Some(Spot::Piece(Target::Unit(id))) => {
                let unit = turn.public.generals(turn.seat).find(|unit| unit.id == id);
                unit.ok_or(None)?.readiness(turn.config)?;
                Ok(None)
            }
            _ => Err(None),
        }
    }

    /// Whether it is a general on its way from the hand to a slot.
    pub(super) fn enters(self, turn: Turn<'_>) -> bool {
        matches!(self.actor(turn), Ok(Some(card)) if card.kind == Kind::General)
    }

    /// The move, if it is whole and allowed.
    pub(super) fn action(self, turn: Turn<'_>) -> Result<Action, Option<Refusal>> {
        let Self { slot, target, .. } = self;
        let action = match (self.actor(turn)?, self.source, target) {
            (Some(card), ..) => Action::PlayCard {
                card: card.id,
                slot,
                target,
            },
            (None, Some(Spot::Piece(Target::Unit(attacker))), Some(target)) => {
                Action::Attack { attacker, target }
            }
            _ => return Err(Some(Refusal::NeedsTarget)),
        };
        Generals::check(turn, &action)?;
        Ok(action)
    }

    /// What `spot` adds to this move, or `None` if it has no part in it.
    pub(super) fn with(self, turn: Turn<'_>, spot: Spot) -> Option<Result<Step, Refusal>> {
        let next = match spot {
            Spot::Slot(slot) if self.enters(turn) => Self {
                slot: Some(slot),
                ..self
            },
            Spot::Piece(target) => Self {
                target: Some(target),
                ..self
            },
            _ => return None,
        };
        match next.action(turn) {
            Ok(action) => Some(Ok(Step::Act(action))),
            Err(Some(Refusal::NeedsTarget)) if next.target.is_none() => {
                Some(Ok(Step::Choose(next)))
            }
            Err(Some(cause @ (Refusal::GuardFirst | Refusal::TombstoneAttacked))) => {
                Some(Err(cause))
            }
            Err(_) => None,
        }
    }

    /// What a tap on `spot` does: it goes on with this move, lets go of it, or begins another.
    pub(super) fn then(self, turn: Turn<'_>, spot: Spot) -> Result<Step, Refusal> {
        if self.source == Some(spot) {
            return Ok(Step::Choose(Self::default()));
        }
        (self.with(turn, spot)).unwrap_or(Ok(Step::Choose(Self::of(spot))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_choice_reads_back_from_its_selection() {
        let (unit, lord) = (Target::Unit(UnitId(300)), Target::Lord(Seat(1)));
        for source in [Spot::Card(Seat(1), 7), Spot::Piece(unit), Spot::Piece(lord)] {
            for (slot, target) in [(None, None), (Some(0), Some(unit)), (None, Some(lord))] {
                let choice = Choice {
                    slot,
                    target,
                    ..Choice::of(source)
                };
                assert_eq!(Choice::read(&choice.write()), choice);
            }
        }
        assert_eq!(Choice::default().write(), Selection::new());
    }
}
