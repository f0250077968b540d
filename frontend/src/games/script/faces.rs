//! What a script's cards look like.

use paizhuo_shared::pieces::cards::Suit;

use super::sight::{Card, SUITS, length};
use crate::stage::{Face, Names, Painter, Rect, Token};

/// Each with the colour that it stands nearest to. Only these are used, so that a card can always be read.
const INKS: [(&str, [i32; 3], Token); 7] = [
    ("black", [40, 40, 40], "--card-ink"),
    ("red", [210, 30, 30], "--card-red"),
    ("orange", [240, 130, 0], "--card-orange-ink"),
    ("yellow", [230, 210, 0], "--card-yellow-ink"),
    ("green", [20, 150, 50], "--card-green"),
    ("blue", [30, 80, 220], "--card-blue-ink"),
    ("purple", [140, 30, 170], "--card-purple-ink"),
];

/// The rank and the suit of a text such as `10♥` or `♠A`.
pub(super) fn playing(card: &Card) -> Option<(String, Suit)> {
    let text = card.text.written();
    let (sign, suit) = SUITS
        .into_iter()
        .zip(Suit::ALL)
        .find(|(sign, _)| text.contains(*sign))?;
    let rank = text.trim_matches([sign, ' ', '\u{fe0e}', '\u{fe0f}']);
    (1..=2)
        .contains(&rank.chars().count())
        .then(|| (rank.to_owned(), suit))
}

pub(super) fn face(card: &Card, names: &Names) -> Face {
    let plain = || Face {
        glyph: card.text.show(names),
        pip: "",
        aid: "",
        name: card.text.show(names),
        paper: "--card-face",
        ink: "--card-ink",
    };
    let face = playing(card).map_or_else(plain, |(rank, suit)| Face::playing(&rank, suit));
    let ink = card.color.as_deref().and_then(ink).unwrap_or(face.ink);
    Face { ink, ..face }
}

fn ink(colour: &str) -> Option<Token> {
    let colour = colour.trim().to_ascii_lowercase();
    let Some(hex) = colour.strip_prefix('#') else {
        return INKS
            .iter()
            .find(|(name, ..)| colour.contains(name))
            .map(|(.., ink)| *ink);
    };
    let stride = if hex.len() < 6 { 1 } else { 2 };
    let leading = hex
        .chars()
        .step_by(stride)
        .filter_map(|digit| digit.to_digit(16));
    let distance = |rgb: &[i32; 3]| -> i32 {
        let channels = rgb.iter().zip(leading.clone());
        channels
            .map(|(known, digit)| (known - 17 * digit as i32).pow(2))
            .sum()
    };
    INKS.iter()
        .min_by_key(|(_, rgb, _)| distance(rgb))
        .map(|(.., ink)| *ink)
}

/// A card that is only its text, as large as fits, a word to a line.
pub(super) fn paint_worded(face: &Face, painter: &Painter, card: Rect) {
    Face {
        glyph: String::new(),
        ..face.clone()
    }
    .paint(painter, card);
    let room = card.inset(card.w * 0.1);
    let words: Vec<_> = face.glyph.split_whitespace().collect();
    let longest = words.iter().map(|word| length(word)).fold(1.0, f64::max);
    let lines = words.len().max(1) as f64;
    // A word may be narrowed a little, to be taller.
    let size = (room.w * 1.25 / longest)
        .min(room.w * 0.8)
        .min(room.h / lines / 1.15);
    let mut block = room.centred(room.w, size * (1.15 * lines - 0.15));
    for word in words {
        painter.text(word, block.cut_top(size, size * 0.15), face.ink);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_colour_is_drawn_in_the_nearest_ink() {
        for (colour, token) in [
            (" DarkRed", Some("--card-red")),
            ("#c00", Some("--card-red")),
            ("#0000FF", Some("--card-blue-ink")),
            ("#222222", Some("--card-ink")),
            ("url(x)", None),
        ] {
            assert_eq!(ink(colour), token, "{colour}");
        }
    }
}
