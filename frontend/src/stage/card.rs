//! A card's face for any card game: on the canvas, and in the DOM for buttons, results and rules.

use leptos::prelude::*;

use super::{Painter, Rect, Token};
use crate::widgets::{element, group, text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Face {
    /// The rank, as large as the card allows.
    pub(crate) glyph: String,
    /// The suit as a shape or a word, so that colour is never the only sign of it.
    pub(crate) pip: &'static str,
    /// The rank once more, for someone who cannot read the glyph. It may be empty.
    pub(crate) aid: &'static str,
    /// What a screen reader says.
    pub(crate) name: String,
    pub(crate) paper: Token,
    pub(crate) ink: Token,
    /// In the DOM, it takes the place of the glyph and the pip.
    pub(crate) picture: Option<Drawn>,
}

/// One of a game's own pictures, by its number, and what draws those.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Drawn(pub(crate) usize, pub(crate) fn(usize) -> AnyView);

impl PartialEq for Drawn {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

/// The rounding of a card's corners.
pub(crate) fn corner(card: Rect) -> f64 {
    card.w.min(card.h) * 0.12
}

/// A card with nothing on it, and its shadow. Returns the card without the margin to its neighbours.
pub(super) fn paint_blank(painter: &Painter, place: Rect, paper: Token, rim: Token) -> Rect {
    let card = place.centred(place.w - 1.0, place.h);
    let radius = corner(card);
    painter.fill(card.moved(0.0, radius * 0.3), radius, "--card-shadow");
    painter.fill(card, radius, paper);
    painter.outline(card, radius, (radius * 0.17).max(0.7), rim);
    card
}

/// Marks a card as selected.
pub(crate) fn paint_ring(painter: &Painter, card: Rect) {
    painter.outline(card.inset(0.5), corner(card), 2.0, "--card-ink");
    painter.outline(card.inset(-1.5), corner(card) + 2.0, 2.5, "--highlight");
}

/// Marks a card, or a row of them, as played but not confirmed yet.
pub(crate) fn paint_pending(painter: &Painter, card: Rect) {
    painter.fill(card, corner(card), "--card-veil");
    painter.dashed(&|| painter.outline(card.inset(-3.0), corner(card) + 3.0, 2.0, "--on-table"));
}

impl Face {
    /// Fits any shape from a squat tile to a long slip, which reads the same from both ends.
    pub(crate) fn paint(&self, painter: &Painter, place: Rect) {
        let card = paint_blank(painter, place, self.paper, "--card-rim");
        if card.w > 26.0 && card.h > card.w * 1.7 {
            let frame = card.inset(card.w * 0.06);
            painter.faint(&|| painter.outline(frame, corner(card) * 0.5, 0.9, self.ink));
        }
        self.paint_end(painter, card);
        if card.h > card.w * 2.75 {
            let (context, (x, y)) = (&painter.context, card.centre());
            let turn = || _ = context.transform(-1.0, 0.0, 0.0, -1.0, 2.0 * x, 2.0 * y);
            turn();
            self.paint_end(painter, card);
            turn();
            // Where the printed ones have their picture.
            let panel = card.centred(card.w * 0.56, card.h - card.w * 2.85);
            painter.faint(&|| {
                painter.outline(panel, 2.0, 0.9, self.ink);
                painter.fill(panel.inset(card.w * 0.09), 1.0, self.ink);
            });
        }
    }

    /// The rank, and the suit under it.
    fn paint_end(&self, painter: &Painter, card: Rect) {
        let mut rest = card.inset(card.w * 0.07);
        let size = (card.w * 0.74).min(card.h * 0.58);
        rest.cut_top(
            ((card.h - card.w * 1.3) * 0.2).min(card.w * 0.08).max(0.0),
            0.0,
        );
        painter.text(&self.glyph, rest.cut_top(size, size * 0.08), self.ink);
        let least = painter.least_text.get();
        // Large print leaves the rank alone on a card with no room for more.
        if rest.h >= least * 0.8 {
            let worded = !self.aid.is_empty() || self.is_pip_a_word();
            let small = card.w * if worded { 0.38 } else { 0.32 };
            let line = rest.cut_top(small.max(least).min(rest.h), 0.0);
            painter.text(&self.footer(), line, self.ink);
        }
    }

    /// A joker has a picture in place of a rank.
    pub(super) fn is_joker(&self) -> bool {
        self.glyph.is_empty() && !self.pip.is_empty()
    }

    /// In either language. `char::is_alphabetic` would bring Unicode's tables into the page.
    fn is_pip_a_word(&self) -> bool {
        self.pip
            .starts_with(|it| matches!(it, 'A'..='Z' | 'a'..='z' | '一'..='鿿'))
    }

    fn footer(&self) -> String {
        let apart = !self.aid.is_empty() && self.is_pip_a_word();
        [self.aid, self.pip].join(if apart { " " } else { "" })
    }

    /// The card as an inline element, sized by the font around it.
    pub(crate) fn view(&self) -> AnyView {
        if let Some(Drawn(number, draw)) = self.picture {
            return draw(number);
        }
        let colours = format!("background:var({});color:var({})", self.paper, self.ink);
        let class = match (self.is_joker(), self.ink) {
            (false, _) => "card-face",
            (true, "--card-red") => "card-face joker big",
            (true, _) => "card-face joker",
        };
        let parts = vec![
            text("b", "", self.glyph.clone()),
            text("small", "", self.footer()),
        ];
        element("span", class)
            .attr("role", "img")
            .attr("aria-label", &self.name)
            .style(colours)
            .holding(parts)
    }
}

/// Cards side by side, as one group.
pub(crate) fn faces_view(faces: &[Face]) -> AnyView {
    group("span", "card-faces", faces.iter().map(Face::view).collect())
}
