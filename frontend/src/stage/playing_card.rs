//! The French deck, drawn with an index in the corner so that it can be read in a [`Fan`].

use paizhuo_shared::pieces::cards::{Card, Rank, Suit};

use super::card::paint_blank;
use super::{Face, Fan, Ink, Painter, Pen, Piece, Pose, Rect, Token, courts};
use crate::platform::i18n::{Text, t, tf};

// The selector after each sign asks for text, where a phone would show an emoji.
const SPADE: &str = "♠\u{fe0e}";
const HEART: &str = "♥\u{fe0e}";
const DIAMOND: &str = "♦\u{fe0e}";
const CLUB: &str = "♣\u{fe0e}";
/// A narrower card has one large sign in place of its pips.
const LEAST_FOR_PIPS: f64 = 34.0;

/// The canvas draws these signs itself, so that they are the same whatever fonts a device has.
const OUTLINES: [(&str, &str); 4] = [
    (
        SPADE,
        "M12 1C9 6 2 9 2 14.5c0 5 6.5 6 9 2.5c0 3-1.5 5-3 6h8c-1.5-1-3-3-3-6c2.5 3.5 9 2.5 9-2.5C22 9 15 6 12 1z",
    ),
    (
        HEART,
        "M12 23C9 17 1.5 13.5 1.5 7.5C1.5 1 10 0 12 6.5C14 0 22.5 1 22.5 7.5C22.5 13.5 15 17 12 23z",
    ),
    (
        DIAMOND,
        "M12 0q4 7 9.5 12q-5.5 5-9.5 12q-4-7-9.5-12q5.5-5 9.5-12z",
    ),
    (
        CLUB,
        "M8 23q3-2 3-7.5A5.2 5.2 0 1 1 8.5 10A5.2 5.2 0 1 1 15.5 10A5.2 5.2 0 1 1 13 15.5q0 5.5 3 7.5z",
    ),
];

/// Each pip's column, from -1 to 1, and its height, from -6 to 6.
#[rustfmt::skip]
fn pips(rank: &str) -> &'static [(i8, i8)] {
    match rank {
        "2" => &[(0, -5), (0, 5)],
        "3" => &[(0, -6), (0, 0), (0, 6)],
        "4" => &[(-1, -5), (1, -5), (-1, 5), (1, 5)],
        "5" => &[(-1, -5), (1, -5), (0, 0), (-1, 5), (1, 5)],
        "6" => &[(-1, -6), (1, -6), (-1, 0), (1, 0), (-1, 6), (1, 6)],
        "7" => &[(-1, -6), (1, -6), (0, -3), (-1, 0), (1, 0), (-1, 6), (1, 6)],
        "8" => &[(-1, -6), (1, -6), (0, -3), (-1, 0), (1, 0), (0, 3), (-1, 6), (1, 6)],
        "9" => &[(-1, -6), (1, -6), (-1, -2), (1, -2), (0, 0), (-1, 2), (1, 2), (-1, 6), (1, 6)],
        "10" => &[(-1, -6), (1, -6), (0, -4), (-1, -2), (1, -2), (-1, 2), (1, 2), (0, 4), (-1, 6), (1, 6)],
        _ => &[],
    }
}

fn look(suit: Suit) -> (Text, &'static str, Token) {
    match suit {
        Suit::Spades => (t("黑桃", "spades"), SPADE, "--card-ink"),
        Suit::Hearts => (t("红桃", "hearts"), HEART, "--card-red"),
        Suit::Diamonds => (t("方块", "diamonds"), DIAMOND, "--card-red"),
        Suit::Clubs => (t("梅花", "clubs"), CLUB, "--card-ink"),
    }
}

/// A rank in one or two signs.
pub(crate) fn rank_sign(rank: Rank) -> String {
    match rank {
        Rank::TEN => "10".to_owned(),
        Rank::SMALL_JOKER => tf!("小", "jk"),
        Rank::BIG_JOKER => tf!("大", "JK"),
        _ => rank.to_string(),
    }
}

pub(crate) fn rank_name(rank: Rank) -> String {
    if rank < Rank::SMALL_JOKER {
        rank_sign(rank)
    } else {
        Face::joker(rank == Rank::BIG_JOKER).name
    }
}

impl Piece for Card {
    const PAINT: fn(&Face, &Painter, Rect) = Face::paint_cornered;

    fn kind(self) -> u32 {
        self.number().into()
    }

    fn face(self) -> Face {
        match self.suit() {
            Some(suit) => Face::playing(&rank_sign(self.rank()), suit),
            None => Face::joker(self.rank() == Rank::BIG_JOKER),
        }
    }
}

impl Face {
    /// `rank` is as it is printed: `7`, `10` or `Q`.
    pub(crate) fn playing(rank: &str, suit: Suit) -> Self {
        let (suit, pip, ink) = look(suit);
        let suit = suit.get();
        Self {
            glyph: rank.to_owned(),
            pip,
            aid: "",
            name: tf!("{suit}{rank}", "{rank} of {suit}"),
            picture: None,
            paper: "--card-face",
            ink,
        }
    }

    pub(crate) fn joker(big: bool) -> Self {
        let (word, name, ink) = match big {
            true => (t("大王", "Big"), t("大王", "big joker"), "--card-red"),
            false => (t("小王", "Small"), t("小王", "small joker"), "--card-ink"),
        };
        Self {
            glyph: String::new(),
            pip: word.get(),
            aid: "",
            name: name.get().to_owned(),
            picture: None,
            paper: "--card-face",
            ink,
        }
    }

    fn is_red(&self) -> bool {
        self.ink == "--card-red"
    }

    /// Its suit, or a joker's sun or moon.
    fn paint_sign(&self, painter: &Painter, rect: Rect, upside_down: bool) {
        let outline = match OUTLINES.iter().find(|(known, _)| *known == self.pip) {
            Some((_, outline)) => outline,
            None if self.is_red() => courts::SUN,
            None => courts::MOON,
        };
        let turns = if upside_down { 2.0 } else { 0.0 };
        let pose = Pose::new(
            (24.0, 24.0),
            rect.centre(),
            rect.w.min(rect.h) / 24.0,
            turns,
        );
        painter.draw(&[Ink::solid(self.ink, outline).flat()], pose);
    }

    fn paint_jester(&self, painter: &Painter, room: Rect) {
        let inks = match self.is_red() {
            true => courts::jester("--gear-red", "--gear-brass", "--gear-skin"),
            false => courts::jester("--gear-black", "--gear-steel", "--gear-white"),
        };
        let (w, h) = courts::JESTER;
        let scale = (room.w / w).min(room.h / h);
        painter.draw(&inks, Pose::new((w, h), room.centre(), scale, 0.0));
    }

    /// The rank over the suit, for a small card that nothing covers.
    pub(crate) fn paint_small(&self, painter: &Painter, place: Rect) {
        if self.is_joker() {
            return self.paint_cornered(painter, place);
        }
        let card = paint_blank(painter, place, self.paper, "--card-edge");
        let mut rest = card.inset(card.w * 0.1);
        let rank = rest.cut_top(card.h * 0.48, card.h * 0.04);
        painter.text(&self.glyph, rank, self.ink);
        self.paint_sign(painter, rest.cut_top(card.h * 0.3, 0.0), false);
    }

    /// The rank beside the suit along the top, for a card of which a `strip` shows in a column.
    pub(crate) fn paint_stacked(&self, painter: &Painter, place: Rect, strip: f64) {
        let card = paint_blank(painter, place, self.paper, "--card-edge");
        let mut body = card;
        let head = body.cut_top(strip.min(card.w * 0.6), 0.0);
        let mut head = head.centred(card.w * 0.88, head.h * 0.8);
        if self.is_joker() {
            painter.text(self.pip, head.inset(head.h * 0.08), self.ink);
        } else {
            painter.text(&self.glyph, head.cut_left(head.w * 0.56, 1.0), self.ink);
            self.paint_sign(painter, head.inset(head.h * 0.04), false);
        }
        // Nothing of the picture may show in the strip.
        let room = body.inset(card.w * 0.08);
        if self.is_joker() && room.h > 12.0 {
            self.paint_jester(painter, room);
        } else if room.h > 14.0 {
            self.paint_sign(painter, room.centred(card.w * 0.5, room.h), false);
        }
    }

    /// A large index down the left edge, and beside it the pips or the figure.
    pub(crate) fn paint_cornered(&self, painter: &Painter, place: Rect) {
        let card = paint_blank(painter, place, self.paper, "--card-edge");
        let unit = card.w;
        let mut field = card.inset(unit * 0.04);
        let mut index = field.cut_left(unit * (Fan::INDEX - 0.07), unit * 0.03);
        let field = field.centred(unit * 0.5, field.h - unit * 0.12);
        index.cut_top(unit * 0.04, 0.0);
        if self.is_joker() {
            let (word, sign) = (index.cut_top(unit * 0.9, 0.0), index);
            let pose = Pose::new((20.0, 150.0), word.centre(), word.h / 150.0, 0.0);
            painter.draw(&[Ink::line(self.ink, 5, courts::JOKER)], pose);
            self.paint_sign(painter, sign.inset(unit * 0.06), false);
            return self.paint_jester(painter, field.moved(unit * 0.02, 0.0));
        }
        painter.text(
            &self.glyph,
            index.cut_top(unit * 0.4, unit * 0.04),
            self.ink,
        );
        self.paint_sign(painter, index.cut_top(unit * 0.26, 0.0), false);
        match self.glyph.as_str() {
            "K" => self.paint_court(painter, field, courts::king),
            "Q" => self.paint_court(painter, field, courts::queen),
            "J" => self.paint_court(painter, field, courts::jack),
            rank => self.paint_pips(painter, field, pips(rank), unit >= LEAST_FOR_PIPS),
        }
    }

    fn paint_pips(&self, painter: &Painter, field: Rect, pips: &[(i8, i8)], has_room: bool) {
        if pips.is_empty() || !has_room {
            return self.paint_sign(painter, field, false);
        }
        let side = field.w * if pips.len() > 6 { 0.4 } else { 0.46 };
        let (across, down) = ((field.w - side) / 2.0, (field.h - side * 1.3) / 12.0);
        for &(column, height) in pips {
            let place = field.centred(side, side);
            let place = place.moved(f64::from(column) * across, f64::from(height) * down);
            self.paint_sign(painter, place, height > 0);
        }
    }

    /// The same bust at both ends, in the suit's own robe.
    fn paint_court(&self, painter: &Painter, field: Rect, bust: fn(Token) -> Vec<Ink>) {
        let inks = bust(match self.pip {
            HEART => "--gear-red",
            DIAMOND => "--flash-fire",
            CLUB => "--gear-green",
            _ => "--gear-blue",
        });
        let (frame, (w, h)) = (field.centred(field.w * 1.04, field.h), courts::BUST);
        let scale = frame.w / w;
        painter.fill(frame, frame.w * 0.06, "--card-court");
        for (shift, turns) in [(-0.5, 0.0), (0.5, 2.0)] {
            let centre = frame.moved(0.0, shift * h * scale).centre();
            painter.draw(&inks, Pose::new((w, h), centre, scale, turns));
        }
        painter.outline(frame, frame.w * 0.06, frame.w * 0.02, self.ink);
    }
}
