//! What the player has picked but not yet played, and how the stage's numbers hold it.

use paizhuo_shared::games::backpack::{Action, Cell, Config, Effect, Id, Placement};

use crate::stage::{Intent, Selection};

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Choice {
    /// The piece whose skill is being aimed.
    pub(super) skill: Option<Id>,
    pub(super) rotation: u8,
    /// The cell that is aimed at, or by which a piece is held.
    pub(super) cell: Option<Cell>,
    /// Where a skill would move a piece, or the layout that a hint offers.
    pub(super) places: Vec<Placement>,
}

/// In place of a piece or a cell.
const NONE: u8 = u8::MAX;

fn index(config: &Config, piece: Option<&Id>) -> u8 {
    let place = config.pieces.iter().position(|it| Some(&it.id) == piece);
    place.map_or(NONE, |place| place as u8)
}

fn piece(config: &Config, index: u8) -> Option<Id> {
    Some(config.pieces.get(usize::from(index))?.id.clone())
}

pub(super) fn write_places(config: &Config, places: &[Placement]) -> Selection {
    let number = |it: &Placement| {
        u32::from_be_bytes([index(config, Some(&it.piece)), it.col, it.row, it.rotation])
    };
    places.iter().map(number).collect()
}

pub(super) fn read_places(config: &Config, numbers: &[u32]) -> Vec<Placement> {
    let place = |number: &u32| {
        let [index, col, row, rotation] = number.to_be_bytes();
        Some(Placement {
            piece: piece(config, index)?,
            col,
            row,
            rotation,
        })
    };
    numbers.iter().filter_map(place).collect()
}

impl Choice {
    pub(super) fn read(config: &Config, selection: &[u32]) -> Self {
        let Some((head, places)) = selection.split_first() else {
            return Self::default();
        };
        let [skill, col, row, rotation] = head.to_be_bytes();
        Self {
            skill: piece(config, skill),
            rotation,
            cell: (col != NONE).then_some(Cell::new(col, row)),
            places: read_places(config, places),
        }
    }

    pub(super) fn write(&self, config: &Config) -> Selection {
        let Cell { col, row } = self.cell.unwrap_or(Cell::new(NONE, NONE));
        let head = [index(config, self.skill.as_ref()), col, row, self.rotation];
        [
            vec![u32::from_be_bytes(head)],
            write_places(config, &self.places),
        ]
        .concat()
    }

    pub(super) fn effect(&self, config: &Config) -> Option<Effect> {
        Some(config.skill(self.skill.as_ref()?)?.effect)
    }

    pub(super) fn select(&self, config: &Config) -> Intent {
        Intent::Select(self.write(config))
    }

    /// The choice that puts a button for this action on screen.
    pub(super) fn leading_to(config: &Config, action: &Action) -> Self {
        let none = Self::default();
        match action {
            Action::Place { pieces } => Self {
                places: pieces.clone(),
                ..none
            },
            Action::Attack { col, row, .. } => Self {
                cell: Some(Cell::new(*col, *row)),
                ..none
            },
            Action::Cast(cast) => Self {
                skill: Some(cast.piece.clone()),
                rotation: cast.rotation,
                cell: cast
                    .destination()
                    .map_or(Some(cast.aim()), |to| to.cells(config).iter().next()),
                places: cast.destination().into_iter().collect(),
            },
            Action::EndTurn {} => none,
        }
    }
}
