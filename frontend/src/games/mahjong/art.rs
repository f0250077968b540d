//! The tiles, drawn by one routine on the canvas and in the pages. Every face is strokes and
//! shapes, so it needs no font.

use leptos::prelude::*;
use paizhuo_shared::games::mahjong::{Suit, Tile};

use super::words::tile_name;
use crate::platform::i18n::{Language, language};
use crate::stage::{Drawn, Face, Ink, Pen, Pose, Rect, Token, drawing};
use crate::widgets::{dynamic, group};

/// A tile's height, in its widths.
pub(super) const ASPECT: f64 = 1.38;

/// The box in which a face is drawn.
const FACE: (f64, f64) = (100.0, 130.0);
const IVORY: Token = "--card-face";
const R: Token = "--card-red";
const G: Token = "--card-green";
const B: Token = "--gear-blue";

const NUMERALS: [&str; 9] = [
    "M18 36Q50 32 82 35",
    "M28 20H72M16 48H84",
    "M26 13H74M31 32H69M16 52H84",
    "M18 15V52M18 16H82V52M18 49H82M41 16Q41 31 31 38M58 16V32Q58 37 70 36",
    "M24 12H76M46 12L38 53M27 31H66L64 53M15 53H85",
    "M47 8L52 16M16 25H84M39 37Q33 47 22 54M61 37Q70 44 77 54",
    "M16 33L82 23M43 9V45Q43 53 52 53H72Q79 53 80 44",
    "M40 16Q38 41 17 53M57 12Q61 41 84 53",
    "M20 23H61V46Q61 53 68 53H78Q84 53 84 43M42 8Q42 41 17 54",
];
/// 萬
const MYRIAD: &str = "M19 72H81M38 66V77M62 66V77M30 82H70V99H30zM30 90.5H70M50 82V115\
    M22 124V106H78V119Q78 124 70 123M34 116L63 114M60 111L65 118";

/// A cane of bamboo: its length, its outline in a box 20 wide, and its groove.
type Cane = (f64, &'static str, &'static str);
const LONG: Cane = (
    52.0,
    "M3 0h14q4 3-1 7v15q5 4 0 8v15q5 4 1 7H3q-4-3 1-7V30q-5-4 0-8V7q-5-4-1-7z",
    "M10 7V20M10 32V45",
);
const SHORT: Cane = (
    36.0,
    "M3 0h14q4 3-1 6v9q5 3 0 6v9q5 3 1 6H3q-4-3 1-6V21q-5-3 0-6V6q-5-3-1-6z",
    "M10 6V13M10 23V30",
);

/// The one of bamboo.
const BIRD: &[Ink] = &[
    Ink::line(G, 7, "M14 116H62"),
    Ink::line(R, 4, "M36 86L33 113M48 88L46 113"),
    Ink::line(B, 7, "M62 76Q88 70 88 38"),
    Ink::line(R, 7, "M62 80Q82 86 90 74"),
    Ink::line(G, 7, "M60 82Q80 96 80 120"),
    Ink::solid(
        G,
        "M23 34Q20 18 36 18Q50 19 48 38Q72 50 70 82Q50 98 30 84Q12 68 23 34z",
    )
    .flat(),
    Ink::solid(IVORY, "M34 52Q58 52 62 78Q38 80 34 52z").flat(),
    Ink::line(B, 4, "M41 59Q47 69 55 72"),
    Ink::solid(R, "M24 25L7 33L24 37z").flat(),
    Ink::line(R, 4, "M36 17L34 7M41 19L47 9"),
    Ink::disc(IVORY, 33, 30, 5).flat(),
    Ink::disc("--card-ink", 32, 30, 2).flat(),
];

/// The radius of a rank's dots, and each with its place and colour.
#[rustfmt::skip]
fn dots(rank: u8) -> (f64, &'static [(u8, u8, Token)]) {
    match rank {
        1 => (43.0, &[(50, 65, G)]),
        2 => (24.0, &[(50, 36, G), (50, 94, B)]),
        3 => (19.0, &[(25, 27, B), (50, 65, R), (75, 103, G)]),
        4 => (20.0, &[(27, 36, B), (73, 36, G), (27, 94, G), (73, 94, B)]),
        5 => (18.0, &[(25, 27, B), (75, 27, G), (50, 65, R), (25, 103, G), (75, 103, B)]),
        6 => (17.0, &[(30, 24, G), (70, 24, G), (30, 71, R), (70, 71, R), (30, 107, R), (70, 107, R)]),
        7 => (14.5, &[(20, 19, G), (50, 31, G), (80, 43, G), (33, 79, R), (67, 79, R), (33, 110, R), (67, 110, R)]),
        8 => (14.5, &[(32, 19, B), (68, 19, B), (32, 50, B), (68, 50, B), (32, 81, B), (68, 81, B), (32, 112, B), (68, 112, B)]),
        _ => (14.5, &[(19, 27, B), (50, 27, B), (81, 27, B), (19, 65, R), (50, 65, R), (81, 65, R), (19, 103, G), (50, 103, G), (81, 103, G)]),
    }
}

/// A rank's cane, and each with its place and colour.
#[rustfmt::skip]
fn canes(rank: u8) -> (Cane, &'static [(u8, u8, Token)]) {
    match rank {
        2 => (LONG, &[(50, 35, G), (50, 95, G)]),
        3 => (LONG, &[(50, 35, G), (28, 95, G), (72, 95, G)]),
        4 => (LONG, &[(29, 35, G), (71, 35, G), (29, 95, G), (71, 95, G)]),
        5 => (LONG, &[(21, 35, G), (79, 35, G), (50, 65, R), (21, 95, G), (79, 95, G)]),
        6 => (LONG, &[(21, 35, G), (50, 35, G), (79, 35, G), (21, 95, G), (50, 95, G), (79, 95, G)]),
        7 => (SHORT, &[(50, 24, R), (21, 65, G), (50, 65, B), (79, 65, G), (21, 106, G), (50, 106, B), (79, 106, G)]),
        8 => (LONG, &[(14, 35, G), (38, 37, G), (62, 37, G), (86, 35, G), (14, 95, G), (38, 93, G), (62, 93, G), (86, 95, G)]),
        _ => (SHORT, &[(21, 24, G), (50, 24, R), (79, 24, G), (21, 65, G), (50, 65, R), (79, 65, G), (21, 106, G), (50, 106, R), (79, 106, G)]),
    }
}

pub(super) fn corner(tile: Rect) -> f64 {
    tile.w * 0.13
}

/// A block of two layers, seen a little from below. Returns its upper side.
fn block(pen: &dyn Pen, place: Rect, upper: Token, lower: Token) -> Rect {
    let whole = place.centred(place.w * 0.97, place.h);
    let (radius, depth) = (corner(whole), whole.h * 0.1);
    let layer = |sunk: f64| Rect {
        h: whole.h - depth * (1.0 - sunk),
        ..whole
    };
    pen.fill(whole.moved(0.0, depth * 0.3), radius, "--card-shadow");
    pen.fill(whole, radius, lower);
    pen.fill(layer(0.45), radius, "--card-edge");
    pen.fill(layer(0.0), radius, upper);
    pen.outline(
        layer(0.0),
        radius,
        (whole.w * 0.015).max(0.5),
        "--card-edge",
    );
    layer(0.0)
}

pub(super) fn paint_back(pen: &dyn Pen, place: Rect) {
    block(pen, place, "--card-back", IVORY);
}

pub(super) fn paint(pen: &dyn Pen, place: Rect, tile: Tile) {
    let face = block(pen, place, IVORY, "--card-back");
    paint_face(pen, face.inset(face.w * 0.04), tile);
    // For a reader who does not know the Chinese numerals.
    if tile.suit() == Suit::Characters && untrack(language) != Language::Zh {
        let side = face.w * 0.3;
        let index = Rect::new(
            face.x + face.w * 0.025,
            face.y + face.h * 0.47,
            side * 0.7,
            side,
        );
        pen.text(&tile.rank().to_string(), index, B);
    }
}

pub(super) fn paint_face(pen: &dyn Pen, room: Rect, tile: Tile) {
    let scale = (room.w / FACE.0).min(room.h / FACE.1);
    let face = room.centred(FACE.0 * scale, FACE.1 * scale);
    let at = |x: u8, y: u8| (face.x + f64::from(x) * scale, face.y + f64::from(y) * scale);
    let whole = Pose::new(FACE, face.centre(), scale, 0.0);
    match (tile.suit(), tile.rank()) {
        (Suit::Characters, rank) => {
            let numeral = Ink::line("--card-ink", 9, NUMERALS[usize::from(rank - 1)]);
            pen.draw(&[numeral, Ink::line(R, 5, MYRIAD)], whole);
        }
        (Suit::Dots, rank) => {
            let (radius, dots) = dots(rank);
            for &(x, y, colour) in dots {
                let rings = [
                    (colour, 50),
                    (IVORY, 31),
                    (if rank == 1 { R } else { colour }, 21),
                ];
                let rings = rings.map(|(colour, radius)| Ink::disc(colour, 50, 50, radius).flat());
                let pose = Pose::new((100.0, 100.0), at(x, y), scale * radius / 50.0, 0.0);
                pen.draw(&rings, pose);
            }
        }
        (Suit::Bamboo, 1) => pen.draw(BIRD, whole),
        (Suit::Bamboo, rank) => {
            let ((length, outline, groove), canes) = canes(rank);
            for &(x, y, colour) in canes {
                // The inner canes of the eight lean, to make its W and M.
                let lean = match (x, y) {
                    (38, 37) | (62, 93) => 0.36,
                    (62, 37) | (38, 93) => -0.36,
                    _ => 0.0,
                };
                let cane = [
                    Ink::solid(colour, outline).flat(),
                    Ink::line(IVORY, 2, groove),
                ];
                pen.draw(&cane, Pose::new((20.0, length), at(x, y), scale, lean));
            }
        }
    }
}

pub(super) fn suit_colour(suit: Suit) -> Token {
    match suit {
        Suit::Characters => R,
        Suit::Dots => B,
        Suit::Bamboo => G,
    }
}

/// For the stage's buttons and sheets.
pub(super) fn face(tile: Tile) -> Face {
    Face {
        glyph: tile.rank().to_string(),
        pip: ["万", "筒", "条"][tile.suit() as usize],
        aid: "",
        name: tile_name(tile),
        paper: IVORY,
        ink: suit_colour(tile.suit()),
        picture: Some(Drawn(tile.index(), |index| {
            tiles(Tile::all().nth(index).as_slice())
        })),
    }
}

/// Tiles side by side in the DOM, sized by the font around them. They follow the language.
pub(super) fn tiles(tiles: &[Tile]) -> AnyView {
    let tiles = tiles.to_vec();
    let one = |&tile: &Tile| {
        let picture = drawing("", (100, 142), &|pen, all| {
            paint(pen, Rect { h: 138.0, ..all }, tile)
        });
        view! { <span class="mahjong-tile" role="img" aria-label=tile_name(tile)>{picture}</span> }
            .into_any()
    };
    dynamic(move || group("span", "mahjong-tiles", tiles.iter().map(one).collect()))
}

/// Groups of tiles with gaps between them.
pub(super) fn tile_groups(groups: &[Vec<Tile>]) -> AnyView {
    let groups = groups.iter().map(|group| tiles(group));
    group("div", "mahjong-groups", groups.collect())
}
