//! A pile or a board, and the pieces in it.

use std::rc::Rc;

use paizhuo_shared::engine::Seat;
use serde_json::Value;

use super::board::Board;
use super::colour::Colour;
use super::sight::seat_of;
use super::words::{Words, plain};

/// A piece hops along no more spots than these, which are the last.
const LONGEST_WAY: usize = 24;

/// How much more of one view is read.
pub(super) struct Budget {
    pieces: usize,
    pub(super) spots: usize,
    /// Marks, and the places that lines go through.
    pub(super) strokes: usize,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            pieces: 1500,
            spots: 2100,
            strokes: 4000,
        }
    }
}

/// Nothing, unless it is a list.
pub(super) fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// As many of the items as there is `room` for, which they use up.
pub(super) fn within<'a>(list: &'a Value, room: &mut usize) -> &'a [Value] {
    let taken = items(list).get(..*room).unwrap_or(items(list));
    *room -= taken.len();
    taken
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Kind {
    #[default]
    Card,
    Tile,
    Disc,
    Stone,
    Pawn,
    Die,
    Chips,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Piece {
    pub(super) id: Option<String>,
    pub(super) kind: Kind,
    pub(super) text: Words,
    pub(super) colour: Option<&'static Colour>,
    pub(super) value: Option<i64>,
    pub(super) roll: Option<i64>,
    pub(super) hidden: bool,
    pub(super) dim: bool,
    /// In a row, it begins a group.
    pub(super) apart: bool,
    pub(super) name: Words,
    /// On a board: the index of its spot, and of those that it has just passed.
    pub(super) at: Option<usize>,
    pub(super) via: Vec<usize>,
    /// It is where the viewer's own move has put it, which is not confirmed yet.
    pub(super) pending: bool,
}

impl Piece {
    pub(super) fn read(piece: &Value, board: Option<&Board>) -> Self {
        let spot = |name: &Value| board?.find(&plain(name)?);
        let way = items(&piece["via"]).rchunks(LONGEST_WAY).next();
        Self {
            id: plain(&piece["id"]),
            kind: match piece["kind"].as_str().unwrap_or_default() {
                "tile" => Kind::Tile,
                "disc" => Kind::Disc,
                "stone" => Kind::Stone,
                "pawn" => Kind::Pawn,
                "die" => Kind::Die,
                "chips" => Kind::Chips,
                _ => Kind::Card,
            },
            text: Words::read(&piece["text"]),
            colour: Colour::read(&piece["color"]),
            value: piece["value"].as_i64(),
            roll: piece["roll"].as_i64(),
            hidden: !piece.is_object() || piece["hidden"] == true,
            dim: piece["dim"] == true,
            apart: piece["apart"] == true,
            name: Words::read(&piece["name"]),
            at: spot(&piece["at"]),
            via: way.into_iter().flatten().filter_map(spot).collect(),
            pending: false,
        }
    }
}

/// How a script asks for a pile to lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lie {
    Row,
    Fan,
    Stack,
}

#[derive(Clone)]
pub(super) struct Zone {
    pub(super) id: Option<String>,
    pub(super) label: Words,
    pub(super) seat: Option<Seat>,
    pub(super) lie: Option<Lie>,
    pub(super) board: Option<Rc<Board>>,
    /// On a board, each has a spot.
    pub(super) pieces: Vec<Piece>,
    pub(super) may_sort: bool,
}

impl Zone {
    pub(super) fn read(zone: &Value, budget: &mut Budget) -> Self {
        let board = Board::read(zone, budget).map(Rc::new);
        let mut lists = [&zone["pieces"], &zone["cards"]].into_iter();
        let listed = lists.find(|list| list.is_array()).unwrap_or(&Value::Null);
        let pieces = within(listed, &mut budget.pieces).iter();
        Self {
            id: plain(&zone["id"]),
            label: Words::read(&zone["label"]),
            seat: seat_of(&zone["seat"]),
            lie: match zone["layout"].as_str().unwrap_or_default() {
                "row" => Some(Lie::Row),
                "fan" => Some(Lie::Fan),
                "stack" => Some(Lie::Stack),
                _ => None,
            },
            pieces: pieces
                .map(|piece| Piece::read(piece, board.as_deref()))
                .filter(|piece| board.is_none() || piece.at.is_some())
                .collect(),
            board,
            may_sort: zone["sort"] != false,
        }
    }

    /// Those that are face up.
    pub(super) fn faces(&self) -> impl Iterator<Item = &Piece> {
        self.pieces.iter().filter(|piece| !piece.hidden)
    }

    /// Whether it has anything that is held in the hand.
    pub(super) fn has_cards(&self) -> bool {
        let is_held = |piece: &Piece| matches!(piece.kind, Kind::Card | Kind::Tile);
        self.board.is_none() && self.pieces.iter().any(is_held)
    }
}
