//! What the viewer can see of each seat.

use paizhuo_shared::engine::Seat;
use paizhuo_shared::games::mahjong::{Suit, Tile};

use super::Sight;

/// Where a tile lies, so that the stage can tell which of several alike has moved.
#[derive(Clone, Copy)]
pub(super) enum Zone {
    Hand,
    Offer,
    Rack(Seat),
    Discards(Seat),
}

impl Zone {
    pub(super) fn number(self) -> u32 {
        match self {
            Self::Hand => 0,
            Self::Offer => 1,
            Self::Rack(seat) => 2 + 2 * u32::from(seat.0),
            Self::Discards(seat) => 3 + 2 * u32::from(seat.0),
        }
    }
}

/// The seat at the bottom. A spectator looks over the shoulder of the first.
pub(super) fn near_seat(view: &Sight) -> Seat {
    view.seat().unwrap_or_default()
}

/// A seat's concealed tiles, as they stand in front of it.
#[derive(Default)]
pub(super) struct Standing {
    /// Sorted, with the void suit last. `None` is a tile that the viewer may not see.
    pub(super) held: Vec<Option<Tile>>,
    /// The one that stands apart: that just drawn, or after a peng the last.
    pub(super) apart: Option<Option<Tile>>,
    pub(super) void: Option<Suit>,
}

impl Standing {
    /// `open` has the views that a replay lays open.
    pub(super) fn of(view: &Sight, open: &[Sight], seat: Seat) -> Self {
        let Some(player) = view.public.player(seat) else {
            return Self::default();
        };
        let mut owners = std::iter::once(view)
            .chain(open)
            .filter_map(|it| it.own.as_ref());
        let private = owners
            .find(|(at, _)| *at == seat)
            .map(|(_, private)| private);
        let shown = view
            .public
            .showdown
            .as_ref()
            .and_then(|it| it.hands.get(seat.index()));
        let mut held = match private.map(|private| &private.hand).or(shown) {
            Some(tiles) => {
                let is_void = |tile: &&Tile| player.void == Some(tile.suit());
                let kept = tiles.iter().filter(|tile| !is_void(tile));
                kept.chain(tiles.iter().filter(is_void))
                    .copied()
                    .map(Some)
                    .collect()
            }
            None => vec![None; player.concealed.into()],
        };
        let drawn = private.and_then(|private| private.drawn);
        let place = held
            .iter()
            .rposition(|tile| drawn.is_none() || *tile == drawn);
        let apart = place
            .filter(|_| held.len() % 3 == 2)
            .map(|place| held.remove(place));
        Self {
            held,
            apart,
            void: player.void,
        }
    }

    /// Each tile from the left, with its number in a selection.
    pub(super) fn numbered(&self) -> Vec<(Tile, u32)> {
        let mut numbered = Vec::<(Tile, u32)>::new();
        for &tile in self.held.iter().chain(&self.apart).flatten() {
            let copies = numbered.iter().filter(|it| it.0 == tile).count();
            numbered.push((tile, (tile.index() + Tile::KINDS * copies) as u32));
        }
        numbered
    }

    pub(super) fn picked(&self, selection: &[u32]) -> Vec<Tile> {
        let picked = self
            .numbered()
            .into_iter()
            .filter(|it| selection.contains(&it.1));
        picked.map(|(tile, _)| tile).collect()
    }

    /// Of several alike it takes the last, which may be the drawn one.
    pub(super) fn selection(&self, tiles: &[Tile]) -> Vec<u32> {
        let mut left = self.numbered();
        let take = |tile: &Tile| Some(left.remove(left.iter().rposition(|it| it.0 == *tile)?).1);
        tiles.iter().filter_map(take).collect()
    }
}
