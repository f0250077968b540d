//! The French deck, drawn with an index in the corner so that it can be read in a [`Fan`].

use paizhuo_shared::pieces::cards::{Card, Rank, Suit};

use super::card::paint_blank;
use super::{Face, Fan, Painter, Piece, Rect, Token};
use crate::platform::i18n::{Text, t, tf};

// The selector after each sign asks for text, where a phone would show an emoji.
const SPADE: &str = "♠\u{fe0e}";
const HEART: &str = "♥\u{fe0e}";
const DIAMOND: &str = "♦\u{fe0e}";
const CLUB: &str = "♣\u{fe0e}";
const BIG_STAR: &str = "★";
const SMALL_STAR: &str = "☆";

/// The canvas draws these signs itself, so that they are the same whatever fonts a device has.
const OUTLINES: [(&str, &str); 6] = [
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
    (
        BIG_STAR,
        "M12 1l3 8h8.5l-6.7 5.3l2.4 8.2l-7.2-4.8l-7.2 4.8l2.4-8.2L.5 9H9z",
    ),
    (
        SMALL_STAR,
        "M12 1l3 8h8.5l-6.7 5.3l2.4 8.2l-7.2-4.8l-7.2 4.8l2.4-8.2L.5 9H9zM12 7l-1.5 4H6.3l3.3 2.7l-1.2 4.1l3.6-2.4l3.6 2.4l-1.2-4.1l3.3-2.7h-4.2z",
    ),
];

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
        Rank::SMALL_JOKER => tf!("小", "☆"),
        Rank::BIG_JOKER => tf!("大", "★"),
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
            paper: "--card-face",
            ink,
        }
    }

    pub(crate) fn joker(big: bool) -> Self {
        let (glyph, word, name, ink) = if big {
            let name = t("大王", "big joker");
            (BIG_STAR, t("大王", "BIG"), name, "--card-red")
        } else {
            let name = t("小王", "small joker");
            (SMALL_STAR, t("小王", "SML"), name, "--card-ink")
        };
        Self {
            glyph: glyph.to_owned(),
            pip: word.get(),
            aid: "",
            name: name.get().to_owned(),
            paper: "--card-face",
            ink,
        }
    }

    fn paint_sign(&self, painter: &Painter, sign: &str, rect: Rect) {
        match OUTLINES.iter().find(|(known, _)| *known == sign) {
            Some((_, outline)) => painter.shape(outline, rect, self.ink),
            None => painter.text(sign, rect, self.ink),
        }
    }

    /// The rank over the suit, for a small card that nothing covers.
    pub(crate) fn paint_small(&self, painter: &Painter, place: Rect) {
        let card = paint_blank(painter, place, self.paper, "--card-edge");
        let mut rest = card.inset(card.w * 0.1);
        self.paint_sign(
            painter,
            &self.glyph,
            rest.cut_top(card.h * 0.48, card.h * 0.04),
        );
        self.paint_sign(painter, self.pip, rest.cut_top(card.h * 0.3, 0.0));
    }

    /// The rank and the suit down the left edge, and the suit again, large, in the far corner.
    pub(crate) fn paint_cornered(&self, painter: &Painter, place: Rect) {
        let card = paint_blank(painter, place, self.paper, "--card-edge");
        let sign = |sign: &str, rect| self.paint_sign(painter, sign, rect);
        let unit = card.w;
        let mut index = Rect {
            w: unit * (Fan::INDEX - 0.06),
            ..card.inset(unit * 0.04)
        };
        index.cut_top(unit * 0.04, 0.0);
        let worded = self.pip.starts_with(char::is_alphabetic);
        if worded {
            sign(&self.glyph, index.cut_top(unit * 0.3, unit * 0.02));
            let size = (index.h / self.pip.chars().count() as f64).min(unit * 0.26);
            for letter in self.pip.chars() {
                sign(&letter.to_string(), index.cut_top(size, 0.0));
            }
        } else {
            sign(&self.glyph, index.cut_top(unit * 0.42, unit * 0.04));
            sign(self.pip, index.cut_top(unit * 0.28, 0.0));
        }
        // Small enough for the next card of a fan to hide all of it.
        let mut large = card.inset(unit * 0.07).cut_right(unit * 0.38, 0.0);
        let large = large.cut_bottom(unit * 0.38, 0.0);
        sign(if worded { &self.glyph } else { self.pip }, large);
    }
}
