//! What a script's cards look like.

use paizhuo_shared::pieces::cards::Suit;

use super::colour::Colour;
use super::words::{SUITS, length};
use super::zone::{Kind, Piece};
use crate::stage::{Face, Names, Pen, Rect, Token, corner};

/// The rank and the suit of a card such as `10♥` or `♠A`.
pub(super) fn playing(card: &Piece) -> Option<(&str, Suit)> {
    let text = card.text.written();
    let mut suits = SUITS.into_iter().zip(Suit::ALL);
    let (sign, suit) = suits.find(|(sign, _)| text.contains(*sign))?;
    let rank = text.trim_matches([sign, ' ', '\u{fe0e}', '\u{fe0f}']);
    let is_card = card.kind == Kind::Card && !card.hidden;
    (is_card && (1..=2).contains(&rank.chars().count())).then_some((rank, suit))
}

/// Any piece as a card, which is how a button shows it.
pub(super) fn face(piece: &Piece, names: &Names) -> Face {
    let plain = || {
        let value = piece.value.map(|value| value.to_string());
        let text = piece.text.given().map(|text| text.show(names));
        let glyph = text.or(value).filter(|_| !piece.hidden).unwrap_or_default();
        Face {
            name: glyph.clone(),
            glyph,
            pip: "",
            aid: "",
            picture: None,
            paper: "--card-face",
            ink: "--card-ink",
        }
    };
    let face = playing(piece).map_or_else(plain, |(rank, suit)| Face::playing(rank, suit));
    let ink = piece.colour.map_or(face.ink, |colour| colour.ink);
    Face { ink, ..face }
}

/// As large as fits, a word to a line.
pub(super) fn write(pen: &dyn Pen, text: &str, room: Rect, ink: Token) {
    let words: Vec<_> = text.split_whitespace().take(6).collect();
    let longest = words.iter().map(|word| length(word)).fold(1.0, f64::max);
    let lines = words.len().max(1) as f64;
    let size = (room.w * 1.05 / longest)
        .min(room.w)
        .min(room.h / (1.15 * lines - 0.15));
    let mut block = room.centred(room.w, size * (1.15 * lines - 0.15));
    for word in words {
        pen.text(word, block.cut_top(size, size * 0.15), ink);
    }
}

/// A card that is only its text, over a band of its colour. If it is `overlapped`, the text runs
/// down its left edge.
pub(super) fn draw_worded(
    pen: &dyn Pen,
    face: &Face,
    colour: Option<&Colour>,
    place: Rect,
    overlapped: bool,
) {
    let card = place.centred(place.w - 1.0, place.h);
    let radius = corner(card);
    pen.fill(card.moved(0.0, radius * 0.3), radius, "--card-shadow");
    pen.fill(card, radius, face.paper);
    pen.outline(card, radius, (radius * 0.17).max(0.7), "--card-edge");
    let mut room = card.inset(card.w * if overlapped { 0.04 } else { 0.1 });
    if let Some(colour) = colour {
        let band = room.cut_bottom(card.h * 0.2, card.h * 0.03);
        pen.fill(band, radius * 0.6, colour.paint);
        pen.outline(band, radius * 0.6, 0.7, "--card-shadow");
    }
    if !overlapped {
        return write(
            pen,
            &face.glyph,
            room.centred(room.w * 0.94, room.h),
            face.ink,
        );
    }
    let strip = room.cut_left(card.w * 0.38, 0.0);
    if length(&face.glyph) <= 1.2 {
        let index = Rect::new(strip.x, strip.y + 2.0, strip.w, strip.w);
        return pen.text(&face.glyph, index, face.ink);
    }
    let letters: Vec<_> = face
        .glyph
        .chars()
        .filter(|it| *it != '\u{fe0e}')
        .take(8)
        .collect();
    let size = strip.w.min(strip.h / letters.len().max(1) as f64);
    for (letter, nth) in letters.into_iter().zip(0..) {
        let line = Rect::new(strip.x, strip.y + size * f64::from(nth), strip.w, size);
        pen.text(&letter.to_string(), line, face.ink);
    }
}
