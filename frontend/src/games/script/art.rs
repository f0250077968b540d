//! How each kind of piece is drawn, in a box of 100, and what it is called.

use super::colour::{BLACK, Colour, RED, WHITE};
use super::faces::{draw_worded, face, playing, write};
use super::words::hash;
use super::zone::{Kind, Piece};
use crate::platform::i18n::{t, tf};
use crate::stage::{Face, Flash, Ink, Names, Painter, Pen, Pose, Rect, Token, corner, paint_back};

const SHADOW: Token = "--card-shadow";
const SHEEN: Token = "--piece-sheen";
const SHADE: Token = "--piece-shade";

const STONE_RIM: &str = "M50 4a46 46 0 1 0 .01 0z";
const STONE_SHADE: &str = "M84 19A46 46 0 1 1 19 84A52 52 0 0 0 84 19z";
const DISC_RIM: &str = "M50 2a46 46 0 1 0 .01 0z";
const DISC_RING: &str = "M50 9a39 39 0 1 0 .01 0z";
const PAWN: &str = "M38 35A18 18 0 1 1 62 35C70 44 74 58 82 74C90 80 90 86 88 89C78 99 22 99 12 89C10 86 10 80 18 74C26 58 30 44 38 35z";
const PAWN_SHADE: &str =
    "M62 35C70 44 74 58 82 74C90 80 90 86 88 89C82 95 68 96 58 96C76 86 68 58 62 35z";
const DIE: &str = "M23 3H77Q97 3 97 23V77Q97 97 77 97H23Q3 97 3 77V23Q3 3 23 3z";
const DIE_SHADE: &str =
    "M97 23V77Q97 97 77 97H23Q8 97 4 85Q10 90 22 90H74Q91 90 91 73V22Q91 11 86 4Q97 8 97 23z";
const CHIP_SIDE: &str = "M10 70v9a40 17 0 0 0 80 0v-9z";
const CHIP_TOP: &str = "M10 70a40 17 0 1 0 80 0a40 17 0 1 0 -80 0z";
const CHIP_STRIPES: &str = "M20 83v5M50 89v5M80 83v5";
const CHIP_INLAY: &str = "M22 70a28 11 0 1 0 56 0a28 11 0 1 0 -56 0z";

/// A piece with its words in the language on screen.
#[derive(Clone)]
pub(super) struct Look {
    kind: Kind,
    /// Its glyph is the piece's text.
    pub(super) face: Face,
    colour: Option<&'static Colour>,
    value: Option<i64>,
    hidden: bool,
    dim: bool,
    is_suited: bool,
}

impl Kind {
    /// Its height, in widths.
    pub(super) fn aspect(self) -> f64 {
        match self {
            Self::Card => 1.4,
            Self::Tile => 1.3,
            _ => 1.0,
        }
    }
}

/// For a screen reader.
fn name(piece: &Piece, face: &Face, names: &Names) -> String {
    if let Some(name) = piece.name.given() {
        return name.show(names);
    }
    let (shown, is_short) = (&face.name, face.glyph.chars().count() <= 1);
    let what = match piece.kind {
        Kind::Die if piece.hidden => tf!("盖着的骰子", "hidden die"),
        _ if piece.hidden => tf!("背面朝上", "face down"),
        Kind::Die => tf!("骰子 {shown}", "die {shown}"),
        Kind::Chips => tf!("{shown} 个筹码", "{shown} chips"),
        Kind::Stone => tf!("子 {shown}", "stone {shown}"),
        Kind::Pawn => tf!("棋子 {shown}", "pawn {shown}"),
        Kind::Card if !is_short || playing(piece).is_some() => return shown.clone(),
        _ => shown.clone(),
    };
    let colour = piece.colour.map_or("", |colour| colour.name.get());
    tf!("{colour}{what}", "{colour} {what}").trim().to_owned()
}

impl Look {
    pub(super) fn of(piece: &Piece, names: &Names) -> Self {
        let mut face = face(piece, names);
        face.name = name(piece, &face, names);
        Self {
            kind: piece.kind,
            face,
            colour: piece.colour,
            value: piece.value.filter(|_| !piece.hidden),
            hidden: piece.hidden,
            dim: piece.dim,
            is_suited: playing(piece).is_some(),
        }
    }

    /// The same for pieces that look the same.
    pub(super) fn likeness(&self) -> u32 {
        hash(&self.face.name).wrapping_add(self.kind as u32)
    }

    pub(super) fn is_round(&self) -> bool {
        !matches!(self.kind, Kind::Card | Kind::Tile | Kind::Die)
    }

    /// As large as fits in the middle of `room`.
    pub(super) fn fitted(&self, room: Rect) -> Rect {
        let w = room.w.min(room.h / self.kind.aspect());
        room.centred(w, w * self.kind.aspect())
    }

    /// The same on a board, where a pawn stands up from its spot.
    pub(super) fn standing(&self, spot: Rect) -> Rect {
        match self.kind {
            Kind::Pawn => spot.inset(-spot.w * 0.11).moved(0.0, -spot.w * 0.08),
            _ => self.fitted(spot),
        }
    }

    /// On the canvas, where playing cards and backs are those of every other game.
    pub(super) fn paint(&self, painter: &Painter, rect: Rect, overlapped: bool) {
        if self.kind != Kind::Card {
            return self.draw(painter, rect);
        }
        match () {
            () if self.hidden => paint_back(painter, rect),
            () if !self.is_suited => {
                draw_worded(painter, &self.face, self.colour, rect, overlapped)
            }
            () if overlapped || rect.w > 44.0 => self.face.paint_cornered(painter, rect),
            () => self.face.paint_small(painter, rect),
        }
        if self.dim {
            veil(painter, rect, "--card-veil");
        }
    }

    pub(super) fn draw(&self, pen: &dyn Pen, room: Rect) {
        let rect = self.fitted(room);
        pen.faded(if self.dim { 0.4 } else { 1.0 }, &|| match self.kind {
            Kind::Card => self.card(pen, rect),
            Kind::Tile => self.tile(pen, room),
            Kind::Disc => self.disc(pen, rect),
            Kind::Stone => self.stone(pen, rect),
            Kind::Pawn => self.pawn(pen, rect),
            Kind::Die => self.die(pen, rect.inset(rect.w * 0.04), self.value, 0.0),
            Kind::Chips => self.chips(pen, rect),
        });
    }

    /// Its text, in a box of this size whose middle is so far down, all in widths of the piece.
    fn label(&self, pen: &dyn Pen, rect: Rect, [w, h, down]: [f64; 3], ink: Token) {
        let room = rect.centred(rect.w * w, rect.w * h);
        write(pen, &self.face.glyph, room.moved(0.0, rect.w * down), ink);
    }

    fn card(&self, pen: &dyn Pen, rect: Rect) {
        let mut face = self.face.clone();
        face.glyph = [face.glyph.as_str(), face.pip].join(" ");
        draw_worded(pen, &face, self.colour, rect, false);
        if self.hidden {
            pen.fill(rect.inset(rect.w * 0.08), corner(rect), "--card-back");
        }
    }

    fn tile(&self, pen: &dyn Pen, room: Rect) {
        let rect = room.centred(room.w - 1.0, room.h.min(room.w * 1.3));
        let (radius, depth) = (rect.w * 0.14, rect.h * 0.1);
        let top = Rect {
            h: rect.h - depth,
            ..rect
        };
        let (side, face) = match self.hidden {
            true => ("--card-face", "--tile-back"),
            false => ("--tile-back", "--card-face"),
        };
        pen.fill(rect.moved(0.0, depth * 0.4), radius, SHADOW);
        pen.fill(rect, radius, side);
        pen.fill(top.moved(0.0, depth * 0.4), radius, "--card-edge");
        pen.fill(top, radius, face);
        let mut room = top.inset(rect.w * 0.12);
        // Inks alone are hard to tell apart.
        if let Some(colour) = self.colour.filter(|_| !self.hidden) {
            let band = room.cut_bottom(rect.h * 0.14, rect.h * 0.03);
            pen.fill(band, radius * 0.6, colour.paint);
            pen.outline(band, radius * 0.6, 0.7, SHADOW);
        }
        write(pen, &self.face.glyph, room, self.face.ink);
    }

    fn disc(&self, pen: &dyn Pen, rect: Rect) {
        let face = if self.hidden { "--disc-side" } else { "--disc" };
        let inks = [
            Ink::disc(SHADOW, 52, 56, 46).flat(),
            Ink::disc("--disc-side", 50, 53, 46).flat(),
            Ink::disc(face, 50, 48, 46).flat(),
            Ink::disc(SHEEN, 47, 44, 38).flat(),
            Ink::line("--disc-side", 2, DISC_RIM),
            Ink::line(self.face.ink, 3, DISC_RING),
        ];
        pen.draw(&inks, Pose::icon(rect));
        self.label(pen, rect, [0.57, 0.57, -0.025], self.face.ink);
    }

    fn stone(&self, pen: &dyn Pen, rect: Rect) {
        let colour = self.colour.unwrap_or(BLACK);
        let sheen = |x, y, radius| Ink::disc(SHEEN, x, y, radius).flat();
        let inks = [
            Ink::disc(SHADOW, 53, 55, 46).flat(),
            Ink::disc(colour.paint, 50, 50, 46).flat(),
            Ink::solid(SHADE, STONE_SHADE).flat(),
            sheen(45, 44, 36),
            sheen(42, 40, 29),
            sheen(40, 37, 23),
            sheen(38, 35, 17),
            sheen(36, 33, 12),
            sheen(35, 31, 7),
            Ink::line(SHADOW, 2, STONE_RIM),
        ];
        pen.draw(&inks, Pose::icon(rect));
        self.label(pen, rect, [0.56, 0.54, 0.0], colour.on_paint);
    }

    /// It has a pale edge, since it often stands on a spot of its own colour.
    fn pawn(&self, pen: &dyn Pen, rect: Rect) {
        let colour = self.colour.unwrap_or(WHITE);
        let rect = rect.inset(rect.w * 0.03);
        let shadow = [Ink::line(SHADOW, 13, PAWN)];
        pen.draw(
            &shadow,
            Pose::icon(rect.moved(rect.w * 0.03, rect.w * 0.04)),
        );
        let inks = [
            Ink::line("--paint-white", 13, PAWN),
            Ink::solid(colour.paint, PAWN),
            Ink::solid(SHADE, PAWN_SHADE).flat(),
            Ink::disc("--card-rim", 44, 16, 5).flat(),
        ];
        pen.draw(&inks, Pose::icon(rect));
        self.label(pen, rect, [0.48, 0.46, 0.18], colour.on_paint);
    }

    /// As on a Chinese die, the one is large, and it and the four are red.
    fn die(&self, pen: &dyn Pen, rect: Rect, value: Option<i64>, turns: f64) {
        let colour = self.colour.unwrap_or(WHITE);
        let body = match self.colour {
            None if self.hidden => "--die-hidden",
            _ => colour.paint,
        };
        let shadow = [Ink::solid(SHADOW, DIE).flat()];
        pen.draw(
            &shadow,
            Pose::turned_icon(rect.moved(0.0, rect.w * 0.06), turns),
        );
        let ink = match value {
            Some(1 | 4) if colour == WHITE => RED.ink,
            _ => colour.on_paint,
        };
        let pips: &[(i16, i16)] = match value {
            Some(1) => &[(0, 0)],
            Some(2) => &[(19, -19), (-19, 19)],
            Some(3) => &[(22, -22), (0, 0), (-22, 22)],
            Some(4) => &[(-19, -19), (19, -19), (-19, 19), (19, 19)],
            Some(5) => &[(-22, -22), (22, -22), (0, 0), (-22, 22), (22, 22)],
            Some(6) => &[
                (-19, -25),
                (19, -25),
                (-19, 0),
                (19, 0),
                (-19, 25),
                (19, 25),
            ],
            _ => &[],
        };
        let radius = if pips.len() == 1 { 18 } else { 10 };
        let mut inks = vec![
            Ink::solid(body, DIE).flat(),
            Ink::solid(SHADE, DIE_SHADE).flat(),
            Ink::line(SHADOW, 2, DIE),
        ];
        let pip = |(x, y): &(i16, i16)| Ink::disc(ink, 48 + x, 48 + y, radius).flat();
        inks.extend(pips.iter().map(pip));
        pen.draw(&inks, Pose::turned_icon(rect, turns));
        if self.hidden {
            let ink = self.colour.map_or("--card-ink-light", |it| it.on_paint);
            write(pen, "?", rect.inset(rect.w * 0.22), ink);
        } else if pips.is_empty() {
            self.label(pen, rect, [0.7, 0.6, 0.0], ink);
        }
    }

    fn chips(&self, pen: &dyn Pen, rect: Rect) {
        let colour = self.colour.unwrap_or(RED);
        let chip = [
            Ink::solid(colour.paint, CHIP_SIDE),
            Ink::line(colour.on_paint, 7, CHIP_STRIPES),
            Ink::solid(colour.paint, CHIP_TOP),
            Ink::line(colour.on_paint, 2, CHIP_INLAY),
        ];
        let height = match self.value.unwrap_or(3) {
            ..=0 => 0,
            count @ 1..=3 => count as u32,
            count => (2 + count.ilog(4)).min(6),
        };
        let shadow = [Ink::solid(SHADOW, CHIP_TOP).flat()];
        pen.draw(&shadow, Pose::icon(rect.moved(0.0, rect.w * 0.13)));
        for nth in 0..height {
            let place = rect.moved(0.0, -rect.w * 0.1 * f64::from(nth));
            pen.draw(&chip, Pose::icon(place));
        }
        let count = self
            .value
            .map_or(self.face.glyph.clone(), |it| it.to_string());
        if !count.is_empty() {
            let w = rect.w * (0.2 + 0.2 * count.chars().count() as f64).min(1.0);
            let tag = rect.centred(w, rect.w * 0.4).moved(0.0, rect.w * 0.28);
            pen.fill(tag, tag.h, "--card-face");
            pen.outline(tag, tag.h, rect.w * 0.03, "--art-contour");
            write(pen, &count, tag.inset(rect.w * 0.04), "--card-ink");
        }
    }

    /// A die that tumbles and comes to rest. It is lifted enough to hide the one that lies there.
    pub(super) fn throw(&self, id: usize, room: Rect) -> Flash {
        let (die, rect) = (self.clone(), self.fitted(room));
        Flash::new(id, 650.0, move |painter, part| {
            let way = if id.is_multiple_of(2) { 4.0 } else { -4.0 };
            let turns = way * (1.0 - part).powi(2);
            let side = rect.w * (0.92 + 0.26 * (turns.abs() * 4.0).min(1.0));
            let tumble = (id % 6 + 5 * (turns.abs() * 2.0) as usize) % 6 + 1;
            let value = match turns.abs() > 0.5 && !die.hidden {
                true => Some(tumble as i64),
                false => die.value,
            };
            die.die(painter, rect.centred(side, side), value, turns);
        })
    }
}

/// Over a card that does not count or cannot be played.
pub(super) fn veil(painter: &Painter, card: Rect, colour: Token) {
    painter.fill(card.centred(card.w - 1.0, card.h), corner(card), colour);
}

/// How the pieces of a pile are named, with those that are face down counted.
pub(super) fn listing(pieces: &[Piece], names: &Names) -> String {
    let faces = pieces.iter().filter(|piece| !piece.hidden);
    let mut parts: Vec<_> = faces.map(|it| Look::of(it, names).face.name).collect();
    match pieces.len() - parts.len() {
        0 if parts.is_empty() => parts.push(tf!("空", "empty")),
        0 => {}
        backs if pieces.iter().any(|piece| piece.kind == Kind::Card) => {
            parts.push(tf!("{backs} 张背面朝上", "{backs} face down"));
        }
        backs => parts.push(tf!("{backs} 个盖着", "{backs} hidden")),
    }
    parts.join(t("、", ", ").get())
}
