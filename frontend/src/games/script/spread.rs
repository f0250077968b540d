//! How the pieces of a pile lie in its box.

use super::faces::playing;
use super::layout::Need;
use super::zone::{Kind, Lie, Piece, Zone};
use crate::stage::{Fan, Rect, Rows, Spread as _};

/// The most pieces that are drawn of a stack and of a row of backs. The count is written beside them.
const MOST_STACKED: usize = 5;
const MOST_BACKS: usize = 14;
/// For any piece but a card.
pub(super) const WIDEST_TRINKET: f64 = 64.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Spread {
    Stack,
    /// Cards face down, at a seat.
    Backs,
    /// Cards that can be read when they overlap.
    Fan,
    Rows,
}

/// The height of its pieces, in their widths.
pub(super) fn aspect(pile: &Zone) -> f64 {
    let aspects = pile.pieces.iter().map(|piece| piece.kind.aspect());
    aspects.reduce(f64::max).unwrap_or(Kind::Card.aspect())
}

impl Spread {
    pub(super) fn of(pile: &Zone) -> Self {
        let all = |holds: fn(&Piece) -> bool| pile.pieces.iter().all(holds);
        let are_backs = all(|it| it.kind == Kind::Card && it.hidden && it.id.is_none());
        // A joker does not break up a fan.
        let suited = pile
            .pieces
            .iter()
            .filter(|it| it.hidden || playing(it).is_some());
        let are_suited = suited.count() * 5 >= pile.pieces.len() * 4;
        match pile.lie {
            Some(Lie::Stack) => Self::Stack,
            Some(Lie::Row) => Self::Rows,
            None if are_backs && pile.seat.is_none() => Self::Stack,
            _ if are_backs => Self::Backs,
            _ if !all(|piece| piece.kind == Kind::Card) => Self::Rows,
            None if !are_suited => Self::Rows,
            _ => Self::Fan,
        }
    }

    /// Whether some of the pieces cannot be seen, or cannot be counted at a glance.
    pub(super) fn needs_count(self, pile: &Zone) -> bool {
        let are_cards = pile.has_cards() && pile.faces().next().is_none();
        pile.pieces.len() > 1 && (self == Self::Stack || are_cards)
    }

    /// How long a row of this many is, in the width of one.
    fn length(self, count: usize) -> f64 {
        let (step, most) = match self {
            Self::Stack => (0.035, MOST_STACKED),
            Self::Backs => (0.25, MOST_BACKS),
            Self::Fan => (0.5, count),
            Self::Rows => (1.01, count),
        };
        1.0 + step * count.min(most).saturating_sub(1) as f64
    }

    /// What a pile needs, with a caption that is so many units long.
    pub(super) fn need(self, pile: &Zone, caption: f64) -> Need {
        Need {
            across: self.length(pile.pieces.len())
                + 0.3 * pile.pieces.iter().skip(1).filter(|it| it.apart).count() as f64,
            down: aspect(pile),
            wraps: true,
            caption,
        }
    }

    /// The places of the last of `count` pieces, or of all of them.
    pub(super) fn places(self, pile: &Zone, count: usize, area: Rect, widest: f64) -> Vec<Rect> {
        let (aspect, whole) = (aspect(pile), [count]);
        match self {
            Self::Fan => Fan {
                widest,
                enough: widest,
                most_rows: 4,
            }
            .places(area, &[count]),
            Self::Rows => {
                let rows = Rows {
                    widest: if aspect < 1.35 {
                        widest.min(WIDEST_TRINKET)
                    } else {
                        widest
                    },
                    aspect: (aspect.min(1.2), aspect),
                    most: count,
                    gap: 3.0,
                    held: true,
                };
                let groups = pile.pieces.chunk_by(|_, next| !next.apart);
                let groups = Vec::from_iter(groups.map(<[_]>::len));
                let is_whole = groups.len() < 2;
                let mut places = rows.fit(area, if is_whole { &whole } else { &groups });
                if let Some(first) = places.first().filter(|_| is_whole) {
                    // Rows of about one length, with no piece left alone in the last.
                    let across = places.iter().filter(|it| it.y == first.y).count().max(1);
                    let even = count.div_ceil(count.div_ceil(across)) as f64;
                    let rows = Rows {
                        widest: first.w,
                        ..rows
                    };
                    places = rows.fit(area.centred(first.w * (even + 0.01), area.h), &[count]);
                }
                let spare = places.first().map_or(0.0, |first| first.y - area.y);
                let centred = places.iter().map(|it| it.moved(0.0, -spare / 2.0));
                centred.collect()
            }
            Self::Stack | Self::Backs => {
                let w = widest.min(area.h / aspect).min(area.w / self.length(count));
                let first = Rect {
                    w: w.max(0.0),
                    ..area.centred(w * self.length(count), w * aspect)
                };
                let place = |nth| first.moved(w * (self.length(nth) - 1.0), 0.0);
                let most = if self == Self::Stack {
                    MOST_STACKED
                } else {
                    MOST_BACKS
                };
                (1..=count.min(most)).map(place).collect()
            }
        }
    }
}
