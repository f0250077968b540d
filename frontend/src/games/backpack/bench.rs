//! Moving one's own pieces by drag, tap or keyboard: while packing, and with a skill that moves one.

use paizhuo_shared::games::backpack::{Cell, Cells, Config, Id, Placement, covered};

use super::gear::{State, bounds, paint_piece};
use super::{Duel, Zone, cell_key, pack, words};
use crate::platform::i18n::t;
use crate::stage::{Control, Intent, Picture, Sprite};

/// A piece that is dropped farther than this many cells from a free place goes back.
const SNAP: f64 = 1.6;

/// A piece in the hand: where it now lies, and the cell that it is held by.
#[derive(Clone)]
pub(super) struct Grip {
    pub(super) placed: Placement,
    pub(super) cell: Cell,
}

pub(super) struct Bench<'a> {
    pub(super) duel: &'a Duel<'a>,
    /// The held piece may lie elsewhere than this says.
    pub(super) layout: &'a [Placement],
    /// No piece may enter these cells, and one that touches them may not move.
    pub(super) barred: Cells,
    pub(super) held: Option<Grip>,
    /// What taking hold of a piece, or moving it, comes to.
    pub(super) intent: &'a dyn Fn(Grip) -> Intent,
}

/// The places where a piece could lie without turning, with their cells.
struct Room(Vec<(Placement, Cells)>);

impl Room {
    fn nearest(
        &self,
        corner: (f64, f64),
        suits: impl Fn(Cells, f64) -> bool,
    ) -> Option<&(Placement, Cells)> {
        let away =
            |to: &Placement| (f64::from(to.col) - corner.0).hypot(f64::from(to.row) - corner.1);
        let suitable = self.0.iter().filter(|(to, cells)| suits(*cells, away(to)));
        suitable.min_by_key(|(to, _)| (away(to) * 100.0) as u32)
    }
}

impl Grip {
    /// By the piece's cell that is nearest to `cell`.
    fn near((placed, cells): &(Placement, Cells), cell: Cell) -> Option<Self> {
        let cell = cells.iter().min_by_key(|it| it.distance(cell))?;
        Some(Self {
            placed: placed.clone(),
            cell,
        })
    }

    /// The corner of its box once it has been carried this many cells.
    fn corner(&self, (right, down): (f64, f64)) -> (f64, f64) {
        (
            f64::from(self.placed.col) + right,
            f64::from(self.placed.row) + down,
        )
    }
}

impl Bench<'_> {
    fn config(&self) -> &Config {
        &self.duel.view.config
    }

    fn is_held(&self, piece: &Id) -> bool {
        self.held
            .as_ref()
            .is_some_and(|held| held.placed.piece == *piece)
    }

    fn shown(&self) -> impl Iterator<Item = &Placement> {
        let others = self
            .layout
            .iter()
            .filter(|placed| !self.is_held(&placed.piece));
        others.chain(self.held.as_ref().map(|held| &held.placed))
    }

    /// The piece on a cell, if it may move.
    fn grip(&self, cell: Cell) -> Option<Grip> {
        let placed = self
            .shown()
            .find(|placed| placed.cells(self.config()).contains(cell))?
            .clone();
        (!placed.cells(self.config()).meets(self.barred)).then_some(Grip { placed, cell })
    }

    fn room(&self, like: &Placement) -> Room {
        let config = self.config();
        let others = self
            .layout
            .iter()
            .filter(|placed| placed.piece != like.piece);
        let taken = self.barred | others.map(|placed| placed.cells(config)).collect::<Cells>();
        let free = |Cell { col, row }| {
            let placed = Placement {
                col,
                row,
                ..like.clone()
            };
            let cells = placed
                .locate(config)
                .ok()
                .filter(|cells| !cells.meets(taken))?;
            Some((placed, cells))
        };
        Room(config.board.cells().iter().filter_map(free).collect())
    }

    /// The held piece after the next turn that fits, still under the finger if it can be.
    fn turned(&self) -> Option<Grip> {
        let (config, held) = (self.config(), self.held.as_ref()?);
        let turns = std::iter::successors(Some(held.placed.rotated(config)), |it| {
            Some(it.rotated(config))
        });
        turns.take(3).find_map(|wanted| {
            let (room, corner) = (self.room(&wanted), (wanted.col.into(), wanted.row.into()));
            let under_finger = room.nearest(corner, |cells, _| cells.contains(held.cell));
            Grip::near(
                under_finger.or_else(|| room.nearest(corner, |_, _| true))?,
                held.cell,
            )
        })
    }

    pub(super) fn rotate_button(&self) -> Control {
        let excuse = match self.held {
            Some(_) => t("没有地方转了", "There is no room to turn it"),
            None => t("先点一件装备", "Pick a piece first"),
        };
        Control {
            excuse: Some(excuse),
            ..words::rotate_button(self.turned().map(self.intent))
        }
    }

    /// Adds the pieces, a twin for each cell, and a preview of where the held piece would go.
    pub(super) fn compose(&self, picture: &mut Picture) {
        let (config, duel) = (self.config(), self.duel);
        let grid = duel.grid(duel.near);
        let room = self.held.as_ref().map(|held| self.room(&held.placed));
        let taken = covered(config, &self.shown().cloned().collect::<Vec<_>>());
        let mut preview = Cells::NONE;
        let mut dragged = None;
        for cell in config.board.cells().iter() {
            let (key, grip) = (cell_key(cell), self.grip(cell));
            let holder = self.held.as_ref().zip(room.as_ref());
            let next = match (holder, &grip) {
                (Some((held, _)), _) if held.cell == cell => self.turned(),
                (_, Some(grip)) if !self.is_held(&grip.placed.piece) => Some(grip.clone()),
                (Some((held, room)), _) => {
                    let step = |to: u8, from: u8| f64::from(to) - f64::from(from);
                    let corner =
                        held.corner((step(cell.col, held.cell.col), step(cell.row, held.cell.row)));
                    room.nearest(corner, |cells, _| cells.contains(cell))
                        .and_then(|spot| Grip::near(spot, cell))
                }
                (None, _) => None,
            };
            if let Some(next) = next
                .as_ref()
                .filter(|_| duel.setting.pointed == Some(key.as_str()) && !taken.contains(cell))
            {
                preview = next.placed.cells(config);
            }
            if let Some(drag) = duel.setting.drag.filter(|drag| drag.key == key) {
                dragged = grip.clone().map(|grip| (grip, drag.by));
            }
            let excuse = match (&self.held, taken.contains(cell) && grip.is_none()) {
                (_, true) => t(
                    "中过弹的装备不能挪",
                    "A piece that has been hit cannot move",
                ),
                (Some(_), _) => t("这里放不下", "It does not fit there"),
                (None, _) => t("先点一件装备", "Pick a piece first"),
            };
            let lying = self
                .shown()
                .find(|placed| placed.cells(config).contains(cell));
            let label = words::own_cell(config, cell, lying, self.barred.contains(cell));
            picture.overlay.twins.push(Control {
                rect: grid.cell(cell.col, cell.row),
                excuse: Some(excuse),
                selected: lying.is_some_and(|placed| self.is_held(&placed.piece)),
                draggable: grip.is_some(),
                ..Control::new(key, label, next.map(self.intent))
            });
        }
        if let Some((grip, (x, y))) = &dragged {
            let (room, corner) = (
                self.room(&grip.placed),
                grip.corner((x / grid.pitch, y / grid.pitch)),
            );
            let spot = room.nearest(corner, |_, away| away < SNAP);
            preview = spot.map_or(Cells::NONE, |(_, cells)| *cells);
            let under_finger = |(to, _): &(Placement, Cells)| {
                let (from, cell) = (&grip.placed, grip.cell);
                let cell = Cell::new(cell.col - from.col + to.col, cell.row - from.row + to.row);
                (self.intent)(Grip {
                    placed: to.clone(),
                    cell,
                })
            };
            picture.overlay.drop = spot.map(under_finger);
        }
        let is_dragged = |placed: &Placement| {
            dragged
                .as_ref()
                .is_some_and(|(grip, _)| grip.placed.piece == placed.piece)
        };
        let movable = self
            .shown()
            .filter(|placed| !placed.cells(config).meets(self.barred));
        for placed in movable.filter(|placed| !is_dragged(placed)) {
            let held = dragged.is_none() && self.is_held(&placed.piece);
            picture.sprites.extend(loose_piece(duel, placed, held));
        }
        picture
            .sprites
            .push(Sprite::scenery(grid.area, move |painter, _| {
                pack::highlight(painter, grid, preview, 0.45, "--gear-white");
            }));
        if let Some((grip, (x, y))) = dragged
            && let Some(sprite) = loose_piece(duel, &grip.placed, true)
        {
            // As scenery it keeps up with the pointer.
            picture.sprites.push(Sprite {
                rect: sprite.rect.moved(x, y),
                kind: None,
                ..sprite
            });
        }
    }
}

/// A piece of the near backpack as a sprite of its own, which glides when it is moved.
fn loose_piece(duel: &Duel<'_>, placed: &Placement, held: bool) -> Option<Sprite> {
    let config = &duel.view.config;
    let index = config
        .pieces
        .iter()
        .position(|piece| piece.id == placed.piece)?;
    let (piece, rotation) = (config.pieces.get(index)?.clone(), placed.rotation);
    let state = if held { State::Held } else { State::Whole };
    let rect = bounds(config, duel.grid(duel.near), placed);
    let sprite = Sprite::scenery(rect, move |painter, rect| {
        paint_piece(painter, &piece, rotation, rect, state)
    });
    Some(sprite.piece(Zone::Piece.kind(index), 0, Some(rect)))
}
