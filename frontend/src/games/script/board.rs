//! A board's spots, lines and marks, and where they are on the screen.

use paizhuo_shared::engine::Seat;
use serde_json::Value;

use super::colour::Colour;
use super::index::Index;
use super::sight::MOST_SEATS;
use super::words::{Words, plain};
use super::zone::{Budget, Piece, items, within};
use crate::stage::Rect;

/// In spots, with `y` going up.
pub(super) type Point = (f64, f64);

const MOST_COLUMNS: u64 = 26;
/// No place is further from the origin, and no mark is larger.
const FURTHEST: f64 = 10_000.0;
/// Round the outer spots, in spots.
const MARGIN: f64 = 0.16;

#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub(super) columns: u8,
    pub(super) rows: u8,
    pub(super) first_row: i32,
    pub(super) on_crossings: bool,
    pub(super) checkered: bool,
    pub(super) ruled: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Dot,
    Ring,
    Cross,
    Corners,
    Circle,
    Square,
    Triangle,
    Star,
}

pub(super) struct Spot {
    pub(super) id: String,
    pub(super) at: Point,
    pub(super) colour: Option<&'static Colour>,
    pub(super) shape: Option<Shape>,
    pub(super) name: Words,
}

pub(super) struct Line {
    pub(super) through: Vec<Point>,
    pub(super) colour: Option<&'static Colour>,
    pub(super) dashed: bool,
    pub(super) arrow: bool,
}

pub(super) struct Mark {
    pub(super) at: Point,
    pub(super) shape: Option<Shape>,
    pub(super) text: Words,
    pub(super) colour: Option<&'static Colour>,
    pub(super) size: Option<(f64, f64)>,
    pub(super) turn: f64,
}

#[derive(Default)]
pub(super) struct Board {
    pub(super) grid: Option<Grid>,
    pub(super) spots: Vec<Spot>,
    named: Index<String, usize>,
    pub(super) lines: Vec<Line>,
    pub(super) marks: Vec<Mark>,
    facing: Vec<u8>,
    pub(super) last: Vec<usize>,
    pub(super) placing: Option<Piece>,
    /// All that is on it, with the margin.
    extent: Rect,
}

fn number(value: &Value) -> Option<f64> {
    value.as_f64().map(|it| it.clamp(-FURTHEST, FURTHEST))
}

impl Shape {
    fn read(value: &Value, default: Option<Self>) -> Option<Self> {
        Some(match value.as_str().unwrap_or_default() {
            "dot" => Self::Dot,
            "ring" => Self::Ring,
            "cross" => Self::Cross,
            "corners" => Self::Corners,
            "circle" => Self::Circle,
            "square" => Self::Square,
            "triangle" => Self::Triangle,
            "star" => Self::Star,
            "none" => return None,
            _ => return default,
        })
    }
}

impl Grid {
    fn read(zone: &Value) -> Self {
        let side = |key: &str| zone[key].as_u64().unwrap_or(1).clamp(1, MOST_COLUMNS) as u8;
        Self {
            columns: side("columns"),
            rows: side("rows"),
            first_row: number(&zone["firstRow"]).unwrap_or(1.0) as i32,
            on_crossings: zone["on"] == "crossings",
            checkered: zone["checkered"] == true,
            ruled: zone["ruled"] != false,
        }
    }

    pub(super) fn letter(column: u8) -> String {
        char::from(b'a' + column).into()
    }

    pub(super) fn numeral(self, row: u8) -> String {
        (i32::from(row) + self.first_row).to_string()
    }

    pub(super) fn cells(self) -> impl Iterator<Item = (u8, u8)> {
        (0..self.rows).flat_map(move |row| (0..self.columns).map(move |column| (column, row)))
    }

    fn spot(self, (column, row): (u8, u8)) -> Spot {
        Spot {
            id: Self::letter(column) + &self.numeral(row),
            at: (column.into(), row.into()),
            colour: None,
            shape: None,
            name: Words::default(),
        }
    }
}

impl Spot {
    fn read(spot: &Value) -> Option<Self> {
        Some(Self {
            id: plain(&spot["id"])?,
            at: (number(&spot["x"])?, number(&spot["y"])?),
            colour: Colour::read(&spot["color"]),
            shape: Shape::read(&spot["shape"], Some(Shape::Circle)),
            name: Words::read(&spot["name"]),
        })
    }
}

impl Board {
    /// `None` for a pile.
    pub(super) fn read(zone: &Value, budget: &mut Budget) -> Option<Self> {
        let mut board = Self::default();
        match zone["layout"].as_str()? {
            "grid" => {
                let grid = Grid::read(zone);
                budget.spots = budget.spots.checked_sub(grid.cells().count())?;
                board.spots = grid.cells().map(|cell| grid.spot(cell)).collect();
                board.grid = Some(grid);
            }
            "spots" => {
                let spots = within(&zone["spots"], &mut budget.spots).iter();
                board.spots = spots.filter_map(Spot::read).collect();
            }
            _ => return None,
        }
        for (index, spot) in board.spots.iter().enumerate() {
            board.named.entry(spot.id.clone(), index);
        }
        for line in within(&zone["lines"], &mut budget.strokes) {
            let through = within(&line["through"], &mut budget.strokes).iter();
            board.lines.push(Line {
                through: through.filter_map(|place| board.place(place)).collect(),
                colour: Colour::read(&line["color"]),
                dashed: line["dashed"] == true,
                arrow: line["arrow"] == true,
            });
        }
        let marks = within(&zone["marks"], &mut budget.strokes).iter();
        board.marks = marks.filter_map(|mark| board.mark(mark)).collect();
        let last = within(&zone["last"], &mut budget.strokes).iter();
        board.last = last.filter_map(|it| board.find(&plain(it)?)).collect();
        let facing = items(&zone["facing"]).iter().take(MOST_SEATS.into());
        let turns = |turns: &Value| turns.as_i64().unwrap_or(0).rem_euclid(4) as u8;
        board.facing = facing.map(turns).collect();
        let placing = Some(&zone["placing"]).filter(|it| it.is_object());
        board.placing = placing.map(|piece| Piece::read(piece, None));
        board.extent = board.measure();
        Some(board)
    }

    pub(super) fn find(&self, name: &str) -> Option<usize> {
        self.named.get(name).copied()
    }

    fn place(&self, place: &Value) -> Option<Point> {
        match plain(place) {
            Some(name) => Some(self.spots.get(self.find(&name)?)?.at),
            None => number(&place[0]).zip(number(&place[1])),
        }
    }

    fn mark(&self, mark: &Value) -> Option<Mark> {
        let (text, size) = (Words::read(&mark["text"]), &mark["size"]);
        let side = |nth: usize| number(size).or_else(|| number(&size[nth])).map(f64::abs);
        Some(Mark {
            at: self.place(&mark["at"])?,
            shape: Shape::read(
                &mark["shape"],
                text.given().map_or(Some(Shape::Dot), |_| None),
            ),
            text,
            colour: Colour::read(&mark["color"]),
            size: side(0).zip(side(1)),
            turn: number(&mark["turn"]).unwrap_or(0.0),
        })
    }

    fn measure(&self) -> Rect {
        let around = |(x, y): Point, (w, h)| Rect::new(x, y, 0.0, 0.0).centred(w, h);
        let spots = self.spots.iter().map(|spot| around(spot.at, (1.0, 1.0)));
        let marks = (self.marks.iter()).map(|it| around(it.at, it.size.unwrap_or((0.6, 0.6))));
        let places = self.lines.iter().flat_map(|line| &line.through);
        let all = spots
            .chain(marks)
            .chain(places.map(|at| around(*at, (0.0, 0.0))));
        let extent = all.reduce(Rect::joined).unwrap_or_default();
        extent.inset(-MARGIN * if self.grid.is_some() { 1.0 } else { 2.0 })
    }

    /// How many quarter turns clockwise it makes for the seat at the bottom.
    pub(super) fn turns(&self, seat: Seat) -> u8 {
        self.facing.get(seat.index()).copied().unwrap_or(0)
    }

    /// Its width and height in spots, after so many turns.
    pub(super) fn size(&self, turns: u8) -> (f64, f64) {
        let Rect { w, h, .. } = self.extent;
        if turns % 2 == 1 { (h, w) } else { (w, h) }
    }

    /// As large as fits in the middle of `room`.
    pub(super) fn frame(&self, room: Rect, turns: u8) -> Frame {
        let (w, h) = self.size(turns);
        let pitch = (room.w / w).min(room.h / h).max(0.0);
        Frame {
            area: room.centred(w * pitch, h * pitch),
            pitch,
            turns,
            middle: self.extent.centre(),
        }
    }
}

/// A board's place on the screen.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    pub(super) area: Rect,
    /// The side of a spot.
    pub(super) pitch: f64,
    pub(super) turns: u8,
    middle: Point,
}

impl Frame {
    /// The square of a spot that is at this point.
    pub(super) fn spot(self, (x, y): Point) -> Rect {
        let from_middle = (x - self.middle.0, self.middle.1 - y);
        let (x, y) = (0..self.turns).fold(from_middle, |(x, y), _| (-y, x));
        let square = self.area.centred(self.pitch, self.pitch);
        square.moved(x * self.pitch, y * self.pitch)
    }
}

/// The place of the `nth` of `count` pieces that share a spot. They overlap a little.
pub(super) fn shared(spot: Rect, nth: usize, count: usize) -> Rect {
    if count < 2 {
        return spot;
    }
    let across = (count as f64).sqrt().ceil();
    let side = spot.w * if count == 2 { 0.78 } else { 1.36 / across };
    let cell = if count == 2 { 3 * nth } else { nth };
    let (column, row) = (cell % across as usize, cell / across as usize);
    let step = (spot.w * 1.12 - side) / (across - 1.0);
    let shift = |line: usize| step * (line as f64 - (across - 1.0) / 2.0);
    spot.centred(side, side).moved(shift(column), shift(row))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn board(zone: &Value) -> Board {
        Board::read(zone, &mut Budget::default()).unwrap()
    }

    #[test]
    fn a_board_turns_clockwise_to_face_each_seat() {
        let zone = json!({"layout": "grid", "columns": 9, "rows": 10, "firstRow": 0, "facing": [0, 1, 2, -1]});
        let (board, room) = (board(&zone), Rect::new(0.0, 0.0, 400.0, 400.0));
        let corner = |seat| {
            let frame = board.frame(room, board.turns(Seat(seat)));
            let spot = frame.spot(board.spots[board.find("a0").unwrap()].at);
            assert!(frame.area.contains(spot.x, spot.y));
            assert!(frame.area.contains(spot.right(), spot.bottom()));
            (spot.x < 200.0, spot.y < 200.0)
        };
        let left_and_top = [(true, false), (true, true), (false, true), (false, false)];
        assert_eq!([0, 1, 2, 3].map(corner), left_and_top);
        assert_eq!(corner(9), corner(0));
        assert!(board.find("i9").is_some() && board.find("a10").is_none());
    }

    #[test]
    fn pieces_that_share_a_spot_stay_on_it_and_can_each_be_seen() {
        let spot = Rect::new(100.0, 100.0, 30.0, 30.0);
        for count in 1..20 {
            let places: Vec<_> = (0..count).map(|nth| shared(spot, nth, count)).collect();
            for (nth, place) in places.iter().enumerate() {
                let (x, y) = place.centre();
                assert!(spot.contains(x, y), "{nth} of {count}");
                let covers = |later: &Rect| later.distance(*place) < place.w / 2.0;
                assert!(!places[nth + 1..].iter().any(covers), "{nth} of {count}");
            }
        }
    }
}
