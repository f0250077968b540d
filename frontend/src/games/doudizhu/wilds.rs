//! How a wild card looks: marked in a hand, and on the table as the rank that it stands for.

use paizhuo_shared::games::doudizhu::{Card, Cards, Pattern, Rank, Ranks};

use super::faces::held;
use crate::platform::i18n::t;
use crate::stage::{Badge, Face, Painter, Piece, Rect, Sprite, corner, rank_sign};

pub(super) const BADGE: Badge = (paint_badge, t("，癞子", ", wild"));

/// A card as it is shown.
#[derive(Clone, Copy)]
pub(super) struct Shown {
    pub(super) card: Card,
    /// Its own, or the one that it stands for.
    pub(super) rank: Rank,
    pub(super) is_wild: bool,
}

/// Over the suit, which never matters, and so in view in the tightest fan.
fn paint_badge(painter: &Painter, card: Rect) {
    let unit = card.w;
    painter.outline(
        card.inset(unit * 0.02),
        corner(card),
        unit * 0.05,
        "--gear-brass",
    );
    let seal = Rect::new(
        card.x + unit * 0.04,
        card.y + unit * 0.49,
        unit * 0.36,
        unit * 0.38,
    );
    painter.fill(seal, unit * 0.08, "--card-bar");
    let sign = t("癞", "W").get();
    painter.text(sign, seal.inset(unit * 0.04), "--card-bar-ink");
}

impl Shown {
    pub(super) fn of(card: Card, wild: Option<Rank>) -> Self {
        let rank = card.rank();
        let is_wild = wild == Some(rank);
        Self {
            card,
            rank,
            is_wild,
        }
    }

    /// For the DOM, where a wild has its sign in place of its suit.
    pub(super) fn face(self) -> Face {
        let mut face = self.drawn();
        if self.is_wild {
            face.pip = t("癞", "wild").get();
            face.name += BADGE.1.get();
        }
        face
    }

    fn drawn(self) -> Face {
        match self.card.suit().filter(|_| self.is_wild) {
            Some(suit) => Face {
                paper: "--flash-core",
                ..Face::playing(&rank_sign(self.rank), suit)
            },
            None => self.card.face(),
        }
    }

    pub(super) fn sprite(self, rect: Rect, veiled: bool) -> Sprite {
        let face = self.drawn();
        Sprite::scenery(rect, move |painter, rect| {
            face.paint_cornered(painter, rect);
            if self.is_wild {
                paint_badge(painter, rect);
            }
            if veiled {
                painter.fill(rect, corner(rect), "--card-veil");
            }
        })
    }
}

/// The order of a play: its body, and then its kickers, with each wild in the place that it fills.
pub(super) fn played(cards: Cards, stands_for: Option<Ranks>, wild: Option<Rank>) -> Vec<Shown> {
    let meant = stands_for.map_or(cards, |ranks| Cards::DECK.pick(ranks.0));
    let order = Pattern::of(meant).map_or_else(|| held(meant), |pattern| pattern.arrange(meant));
    let mut left = cards;
    let fill = |place: Card| {
        let own = held(left.of_rank(place.rank())).first().copied();
        let card = own.or_else(|| left.of_rank(wild?).iter().next())?;
        left = left.without(Cards::from_iter([card]));
        Some(Shown {
            rank: place.rank(),
            ..Shown::of(card, wild)
        })
    };
    order.into_iter().filter_map(fill).collect()
}

#[cfg(test)]
mod tests {
    use super::super::faces::read;
    use super::*;

    #[test]
    fn a_wild_lies_in_the_place_that_it_fills() {
        let cards = Cards::from_iter(read("4S 7S 7H 9S 9H"));
        let shown = played(cards, "44999".parse().ok(), "7".parse().ok());
        let written = shown.iter().map(|it| format!("{}={}", it.card, it.rank));
        assert_eq!(
            Vec::from_iter(written),
            ["9H=9", "9S=9", "7S=9", "4S=4", "7H=4"]
        );
    }
}
