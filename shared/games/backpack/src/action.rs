//! What a seat may ask to do, and why an action or a loadout may be refused.

use serde::{Deserialize, Serialize};

use super::{Cell, Id};

/// Where one piece lies.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Placement {
    pub piece: Id,
    /// With `row`, the top left corner of the box round the turned shape.
    pub col: u8,
    pub row: u8,
    /// Quarter turns clockwise, from 0 to 3.
    #[serde(default)]
    pub rotation: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// Hides every piece of the loadout.
    Place {
        pieces: Vec<Placement>,
    },
    /// Fires one of the turn's shots.
    Attack {
        col: u8,
        row: u8,
        /// Ends the turn whatever comes of the shot, as a time-out does.
        #[serde(default, skip_serializing_if = "is_default")]
        end_turn: bool,
    },
    /// Pays for a piece's skill.
    Cast(Cast),
    EndTurn {},
}

impl Action {
    pub fn attack(Cell { col, row }: Cell) -> Self {
        Self::Attack {
            col,
            row,
            end_turn: false,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Cast {
    /// The piece whose skill it is.
    pub piece: Id,
    /// With `row`, the cell aimed at, or the corner of the moved piece's new place.
    pub col: u8,
    pub row: u8,
    /// Quarter turns clockwise of the area or of the moved piece, from 0 to 3.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rotation: u8,
    /// The piece to move, for a skill that moves one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub moved: Option<Id>,
}

impl Cast {
    pub fn aimed(piece: &Id, Cell { col, row }: Cell, rotation: u8) -> Self {
        Self {
            piece: piece.clone(),
            col,
            row,
            rotation,
            moved: None,
        }
    }

    pub fn moving(piece: &Id, to: Placement) -> Self {
        let aimed = Self::aimed(piece, Cell::new(to.col, to.row), to.rotation);
        Self {
            moved: Some(to.piece),
            ..aimed
        }
    }

    pub fn aim(&self) -> Cell {
        Cell::new(self.col, self.row)
    }

    /// Where the moved piece would lie.
    pub fn destination(&self) -> Option<Placement> {
        Some(Placement {
            piece: self.moved.clone()?,
            col: self.col,
            row: self.row,
            rotation: self.rotation,
        })
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    #[error("choose a master")]
    MasterMissing,
    #[error("this rule has no such master")]
    UnknownMaster,
    #[error("this rule has no such piece")]
    UnknownPiece,
    #[error("this rule asks for another number of pieces")]
    PieceCount,
    #[error("the pieces must all be different")]
    PieceRepeated,
    #[error("levels go from 0 to 5")]
    NoSuchLevel,
    #[error("the pieces have too few cells in all")]
    TooFewCells,
    #[error("the pieces have too many cells in all")]
    TooManyCells,
    #[error("the pieces do not pack into the backpack")]
    DoesNotFit,
    #[error("you have not unlocked that master or piece")]
    Locked,
    #[error("your master or piece has not reached that level")]
    LevelNotReached,
    #[error("place your pieces first")]
    PlacementDue,
    #[error("the pieces are already placed")]
    AlreadyPlaced,
    #[error("place each piece of your loadout, once")]
    WrongPieces,
    #[error("a rotation is from 0 to 3")]
    NoSuchRotation,
    #[error("that is outside the backpack")]
    OffBoard,
    #[error("pieces may touch but not overlap")]
    Overlap,
    #[error("that has been shot already")]
    AlreadyShot,
    #[error("you have no shot left this turn")]
    NoShotsLeft,
    #[error("fire a shot before ending the turn")]
    ShotDue,
    #[error("that piece is not in your loadout")]
    NotYourPiece,
    #[error("that piece has no skill")]
    NoSkill,
    #[error("a sunk piece has no skill")]
    PieceSunk,
    #[error("you have used a skill this turn")]
    AlreadyCast,
    #[error("you have too little energy")]
    NotEnoughEnergy,
    #[error("that cell is guarded already")]
    AlreadyGuarded,
    #[error("name one of your pieces to move")]
    NothingToMove,
    #[error("a piece that has been hit cannot move")]
    PieceHit,
}
