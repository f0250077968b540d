//! Where a loadout's pieces lie: checking a layout and making one.

use std::cmp::Reverse;

use paizhuo_engine::Rng;

use crate::{Board, Cell, Cells, Config, Id, Loadout, Placement, Refusal, Shape};

impl Placement {
    /// The cells that it covers, or why it cannot lie there even on an empty board.
    pub fn locate(&self, config: &Config) -> Result<Cells, Refusal> {
        let piece = config.piece(&self.piece).ok_or(Refusal::UnknownPiece)?;
        if self.rotation > 3 {
            return Err(Refusal::NoSuchRotation);
        }
        (piece.shape.turned(self.rotation))
            .at(config.board, Cell::new(self.col, self.row))
            .ok_or(Refusal::OffBoard)
    }

    /// The cells that it covers: none, if it cannot lie there.
    pub fn cells(&self, config: &Config) -> Cells {
        self.locate(config).unwrap_or_default()
    }

    /// After a quarter turn clockwise about its middle, pushed back onto the board if need be.
    pub fn rotated(&self, config: &Config) -> Self {
        let Some(piece) = config.piece(&self.piece) else {
            return self.clone();
        };
        let shape = piece.shape.turned(self.rotation);
        let (cols, rows) = (shape.cols(), shape.rows());
        let shift = (cols as i8 - rows as i8) / 2;
        let (width, height) = (config.board.cols, config.board.rows);
        Self {
            piece: self.piece.clone(),
            col: (self.col.saturating_add_signed(shift)).min(width.saturating_sub(rows)),
            row: (self.row.saturating_add_signed(-shift)).min(height.saturating_sub(cols)),
            rotation: (self.rotation % 4 + 1) % 4,
        }
    }

    /// Where it would lie if the whole board were turned upside down.
    pub(crate) fn upended(&self, config: &Config) -> Option<Self> {
        let mirrored: Cells = (self.cells(config).iter())
            .filter_map(|cell| config.board.mirror(cell))
            .collect();
        let mut spots = config.spots(&self.piece).iter();
        (spots.find(|spot| spot.cells == mirrored)).map(|spot| spot.of(&self.piece))
    }
}

/// One way in which a shape can lie on an empty board.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spot {
    corner: Cell,
    rotation: u8,
    pub(crate) cells: Cells,
}

impl Spot {
    /// No two cover the same cells.
    pub(crate) fn all(board: Board, shape: Shape) -> Vec<Self> {
        let mut spots = Vec::new();
        for rotation in 0..shape.rotations() {
            let turned = shape.turned(rotation);
            spots.extend(board.cells().iter().filter_map(|corner| {
                let cells = turned.at(board, corner)?;
                Some(Self {
                    corner,
                    rotation,
                    cells,
                })
            }));
        }
        spots
    }

    pub(crate) fn of(self, piece: &Id) -> Placement {
        Placement {
            piece: piece.clone(),
            col: self.corner.col,
            row: self.corner.row,
            rotation: self.rotation,
        }
    }
}

/// The cells that these pieces cover.
pub fn covered(config: &Config, layout: &[Placement]) -> Cells {
    layout.iter().map(|placed| placed.cells(config)).collect()
}

/// Whether this places exactly the loadout's pieces, in any order. A remembered layout still fits
/// if it passes.
pub fn check_layout(
    config: &Config,
    loadout: &Loadout,
    layout: &[Placement],
) -> Result<(), Refusal> {
    let is_placed = |id: &Id| layout.iter().any(|placed| placed.piece == *id);
    if layout.len() != loadout.pieces.len() || !loadout.pieces.iter().all(|it| is_placed(&it.id)) {
        return Err(Refusal::WrongPieces);
    }
    let mut taken = Cells::NONE;
    for placed in layout {
        let cells = placed.locate(config)?;
        if cells.meets(taken) {
            return Err(Refusal::Overlap);
        }
        taken = taken | cells;
    }
    Ok(())
}

/// `None` only for a loadout that the rule refuses.
pub fn random_layout(config: &Config, loadout: &Loadout, rng: &mut Rng) -> Option<Vec<Placement>> {
    /// Only a very crowded board fails even once.
    const TRIES: u32 = 50;
    let mut order: Vec<_> = loadout.pieces.iter().map(|pick| &pick.id).collect();
    (0..TRIES)
        .find_map(|_| {
            rng.shuffle(&mut order);
            lay(config, &order, |free| rng.pick(free).copied())
        })
        .or_else(|| packed(config, loadout))
}

/// The largest pieces first, each at the first place that is free.
pub(crate) fn packed(config: &Config, loadout: &Loadout) -> Option<Vec<Placement>> {
    let mut order: Vec<_> = loadout.pieces.iter().map(|pick| &pick.id).collect();
    let size = |id| config.piece(id).map(|it| it.shape.cells().count());
    order.sort_by_key(|id| (Reverse(size(id)), *id));
    lay(config, &order, |free| free.first().copied())
}

fn lay(
    config: &Config,
    pieces: &[&Id],
    mut choose: impl FnMut(&[Spot]) -> Option<Spot>,
) -> Option<Vec<Placement>> {
    let mut taken = Cells::NONE;
    let place = |id: &&Id| {
        let mut free = config.spots(id).to_vec();
        free.retain(|spot| !spot.cells.meets(taken));
        let spot = choose(&free)?;
        taken = taken | spot.cells;
        Some(spot.of(id))
    };
    pieces.iter().map(place).collect()
}
