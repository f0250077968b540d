//! Draws a board without its pieces: the wood or the paper, its spots, lines and marks.

use super::board::{Board, Frame, Grid, Line, Mark, Shape, Spot};
use super::colour::{Colour, WHITE};
use super::words::length;
use crate::stage::{Ink, Names, Pen, Pose, Rect, Token};

const LINE: Token = "--board-line";
/// In a box of 100.
const SQUARE: &str = "M0 0H100V100H0z";
const CIRCLE: &str = "M50 0a50 50 0 1 0 .01 0z";
const RING: &str = "M50 4a46 46 0 1 0 .01 0z";
const TRIANGLE: &str = "M50 0L100 100H0z";
const STAR: &str = "M50 0L62 35L99 36L70 58L80 94L50 73L20 94L30 58L1 36L38 35z";
const CROSS: &str = "M8 8L92 92M92 8L8 92";
const CORNERS: &str = "M4 34H34V4M66 4V34H96M96 66H66V96M34 96V66H4";
const BRACKETS: &str = "M3 28V3H28M72 3H97V28M97 72V97H72M28 97H3V72";
const GRAIN: &str = "M6 1C9 30 3 60 7 99C5 60 11 30 6 1zM17 1C14 35 21 62 17 99C23 62 15 35 17 1zM29 1C33 25 27 70 31 99C28 70 34 25 29 1zM43 1C38 40 48 55 44 99C51 55 40 40 43 1zM55 1C57 30 53 70 56 99C54 70 58 30 55 1zM68 1C72 38 63 58 67 99C65 58 75 38 68 1zM81 1C78 28 84 72 80 99C85 72 79 28 81 1zM93 1C95 35 90 65 94 99C92 65 96 35 93 1z";
/// A dashed line has no more dashes between two places.
const MOST_DASHES: f64 = 24.0;

pub(super) struct Ground<'a> {
    pub(super) pen: &'a dyn Pen,
    pub(super) board: &'a Board,
    pub(super) frame: Frame,
    pub(super) names: &'a Names,
}

/// Marks the spots of the last move.
pub(super) fn draw_brackets(pen: &dyn Pen, spot: Rect, colour: Token) {
    pen.draw(&[Ink::line(colour, 8, BRACKETS)], Pose::icon(spot));
}

impl Ground<'_> {
    pub(super) fn draw(&self) {
        let (pen, board, Frame { area, pitch, .. }) = (self.pen, self.board, self.frame);
        let radius = (pitch * 0.25).min(8.0);
        pen.fill(area.moved(0.0, radius * 0.6), radius, "--card-shadow");
        pen.fill(area.moved(0.0, radius * 0.3), radius, "--board-edge");
        if board.grid.is_some() {
            pen.fill(area, radius, "--board-wood");
            let grain = [Ink::solid("--board-grain", GRAIN).flat()];
            pen.draw(&grain, Pose::stretched(area, 0.0));
        } else {
            pen.fill(area, radius, "--board-paper");
        }
        pen.outline(area, radius, (pitch * 0.06).min(2.0), "--board-edge");
        board.grid.iter().for_each(|grid| self.checks(*grid));
        // An area lies under the spots, and a sign lies on one.
        let is_area = |mark: &&Mark| mark.size.is_some_and(|(w, h)| w.max(h) > 1.0);
        let (areas, signs): (Vec<_>, Vec<_>) = board.marks.iter().partition(is_area);
        areas.iter().for_each(|mark| self.shape(mark, true));
        board.grid.iter().for_each(|grid| self.rules(*grid));
        board.lines.iter().for_each(|line| self.line(line));
        board.spots.iter().for_each(|spot| self.spot(spot));
        signs.iter().for_each(|mark| self.shape(mark, false));
        board.marks.iter().for_each(|mark| self.words(mark));
    }

    fn hair(&self) -> f64 {
        (self.frame.pitch * 0.036).min(1.5)
    }

    fn cell(&self, column: u8, row: u8) -> Rect {
        self.frame.spot((column.into(), row.into()))
    }

    fn checks(&self, grid: Grid) {
        for (column, row) in grid.cells().filter(|_| grid.checkered) {
            let colour = ["--board-dark", "--board-light"][usize::from((column + row) % 2)];
            self.pen.fill(self.cell(column, row), 0.0, colour);
        }
    }

    fn rules(&self, grid: Grid) {
        if !grid.ruled {
            return;
        }
        let (pitch, hair) = (self.frame.pitch, self.hair());
        let all = (self.cell(0, 0)).joined(self.cell(grid.columns - 1, grid.rows - 1));
        let field = all.inset(if grid.on_crossings { pitch / 2.0 } else { 0.0 });
        if !grid.checkered || grid.on_crossings {
            let lines =
                |side: f64| (1..(side / pitch).round() as u8).map(|it| pitch * f64::from(it));
            for x in lines(field.w) {
                let line = Rect::new(field.x + x - hair / 2.0, field.y, hair, field.h);
                self.pen.fill(line, 0.0, LINE);
            }
            for y in lines(field.h) {
                let line = Rect::new(field.x, field.y + y - hair / 2.0, field.w, hair);
                self.pen.fill(line, 0.0, LINE);
            }
        }
        self.pen.outline(field.inset(-hair), 0.0, hair * 2.0, LINE);
        if pitch >= 18.0 {
            self.coordinates(grid, all);
        }
    }

    /// Along the left and the bottom, by which the log names its spots.
    fn coordinates(&self, grid: Grid, all: Rect) {
        let pitch = self.frame.pitch;
        let size = (pitch * 0.34).min(10.0);
        let is_sideways = self.frame.turns % 2 == 1;
        let (inward, along) = match grid.on_crossings {
            true => (pitch * 0.16, 0.0),
            false => (size * 0.75, pitch / 2.0 - size * 0.7),
        };
        let label = |is_letter: bool, column: u8, row: u8| match is_letter {
            true => Grid::letter(column),
            false => grid.numeral(row),
        };
        for (column, row) in grid.cells() {
            let cell = self.cell(column, row);
            let place = cell.centred(size * 1.4, size);
            if cell.x < all.x + 0.1 {
                let place = place.moved(inward - pitch / 2.0, -along);
                let label = label(is_sideways, column, row);
                self.pen.text(&label, place, "--board-label");
            }
            if cell.bottom() > all.bottom() - 0.1 {
                let place = place.moved(along, pitch / 2.0 - inward);
                let label = label(!is_sideways, column, row);
                self.pen.text(&label, place, "--board-label");
            }
        }
    }

    fn line(&self, line: &Line) {
        let (pitch, colour) = (self.frame.pitch, line.colour.map_or(LINE, |it| it.paint));
        let width = match (line.colour, self.board.grid) {
            (None, Some(_)) => self.hair(),
            (None, None) => self.hair() * 1.6,
            (Some(_), _) => pitch * 0.11,
        };
        let legs = line.through.iter().zip(line.through.iter().skip(1));
        for (nth, (from, to)) in legs.enumerate() {
            let (from, to) = (self.frame.spot(*from), self.frame.spot(*to));
            let long = from.distance(to);
            if long < 0.01 {
                continue;
            }
            let at = |far: f64| from.towards(to, far / long).centre();
            let piece = |path, start, end, width| {
                let pose = Pose::between(at(start), at(end), width);
                self.pen.draw(&[Ink::solid(colour, path).flat()], pose);
            };
            let mut end = long + width / 2.0;
            if line.arrow && nth + 2 == line.through.len() {
                // The head stops short of the spot that it points at.
                let tip = long - (pitch * 0.48).min(long * 0.3);
                end = tip - (pitch * 0.4).min(long * 0.4);
                piece("M0 0L100 50L0 100z", end, tip, pitch * 0.42);
            }
            if !line.dashed {
                piece(SQUARE, -width / 2.0, end, width);
                continue;
            }
            let dashes = (end / (pitch * 0.42)).round().clamp(1.0, MOST_DASHES);
            for dash in 0..dashes as u8 {
                let start = end / dashes * (f64::from(dash) + 0.2);
                piece(SQUARE, start, start + end / dashes * 0.6, width);
            }
        }
    }

    fn spot(&self, spot: &Spot) {
        let Some(shape) = spot.shape else { return };
        let (pen, pitch) = (self.pen, self.frame.pitch);
        let rect = self.frame.spot(spot.at).inset(pitch * 0.03);
        let radius = pitch * if shape == Shape::Square { 0.12 } else { 0.5 };
        pen.fill(rect, radius, WHITE.paint);
        match spot.colour.filter(|colour| *colour != WHITE) {
            Some(Colour { paint, .. }) => {
                pen.faded(0.6, &|| pen.fill(rect, radius, paint));
                pen.outline(rect, radius, pitch * 0.07, paint);
            }
            None => pen.outline(rect, radius, self.hair(), "--board-label"),
        }
    }

    fn shape(&self, mark: &Mark, is_area: bool) {
        let Some(shape) = mark.shape else { return };
        let colour = mark.colour.map_or(LINE, |colour| colour.paint);
        let filled = |path| Ink::solid(colour, path).flat();
        let (ink, usual) = match shape {
            Shape::Dot => (filled(CIRCLE), 0.24),
            Shape::Ring => (Ink::line(colour, 8, RING), 0.7),
            Shape::Cross => (Ink::line(colour, 10, CROSS), 0.5),
            Shape::Corners => (Ink::line(colour, 7, CORNERS), 0.52),
            Shape::Circle => (filled(CIRCLE), 0.9),
            Shape::Square => (filled(SQUARE), 1.0),
            Shape::Triangle => (filled(TRIANGLE), 0.7),
            Shape::Star => (filled(STAR), 0.7),
        };
        let (rect, turns) = (self.room(mark, (usual, usual)), f64::from(self.frame.turns));
        let is_wash = is_area && matches!(shape, Shape::Circle | Shape::Square | Shape::Triangle);
        self.pen
            .faded(if is_wash { 0.5 } else { 1.0 }, &|| match shape {
                Shape::Square if self.board.grid.is_none() => {
                    self.pen.fill(rect, self.frame.pitch * 0.25, colour);
                }
                Shape::Triangle => {
                    let pose = Pose::stretched(rect, turns + mark.turn);
                    self.pen.draw(&[ink], pose);
                }
                _ => self.pen.draw(&[ink], Pose::stretched(rect, 0.0)),
            });
    }

    fn room(&self, mark: &Mark, usual: (f64, f64)) -> Rect {
        let (pitch, (w, h)) = (self.frame.pitch, mark.size.unwrap_or(usual));
        let (w, h) = if self.frame.turns % 2 == 1 {
            (h, w)
        } else {
            (w, h)
        };
        self.frame.spot(mark.at).centred(w * pitch, h * pitch)
    }

    fn words(&self, mark: &Mark) {
        let Some(text) = mark.text.given().map(|text| text.show(self.names)) else {
            return;
        };
        let (room, long) = (self.room(mark, (0.55, 0.55)), length(&text).max(1.0));
        let is_box = mark.shape.is_some() || mark.size.is_some_and(|(w, h)| w != h);
        let size = match mark.shape {
            _ if !is_box => room.h,
            Some(_) => room.h.min(room.w / long) * if mark.size.is_some() { 0.7 } else { 1.0 },
            None => room.h.min(room.w / long),
        };
        let ink = match (mark.shape, mark.colour) {
            (Some(Shape::Circle | Shape::Square), colour) if room.w <= self.frame.pitch => {
                colour.map_or("--card-ink-light", |colour| colour.on_paint)
            }
            (None, Some(colour)) if colour == WHITE => colour.paint,
            (None, Some(colour)) => colour.ink,
            _ => LINE,
        };
        self.pen
            .text(&text, room.centred(size * long * 1.2, size), ink);
    }
}
