//! The hand at the bottom of a game of cards or tiles: its order, its rows, and a twin for each piece.

mod spread;
#[cfg(test)]
mod tests;

use std::fmt::Display;

pub(crate) use self::spread::{Abreast, Fan, Spread, exposed};
use super::{
    Control, Face, Intent, Painter, Picture, Rect, Selection, Sprite, corner, paint_back,
    paint_ring,
};
use crate::platform::i18n::{Text, t};

/// In a selection, a piece is its kind, and this much more for each piece like it that comes before it.
const COPY: u32 = 256;

/// Whether a number in a selection is a piece's, and not a control's.
pub(super) fn is_piece(number: u32) -> bool {
    number < COPY * COPY
}

/// A card or a tile. It displays as its code, which names its twin.
pub(crate) trait Piece: Copy + Display + 'static {
    const PAINT: fn(&Face, &Painter, Rect);

    /// Its kind of sprite: below 256, and the same for pieces that look the same.
    fn kind(self) -> u32;

    fn face(self) -> Face;
}

/// What a tap on a piece does.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Pick {
    #[default]
    Nothing,
    /// It is dimmed, and says why.
    Barred(Text),
    /// It joins the selection or leaves it, as do all the pieces that a finger sweeps.
    Among,
    /// It is selected alone, as is each piece that a finger slides to. A second tap does this.
    Alone(Intent),
}

/// A sign on a piece, and what a screen reader adds to the piece's name for it.
pub(crate) type Badge = (fn(&Painter, Rect), Text);

/// What a game makes of one piece just now.
#[derive(Default)]
pub(crate) struct Treatment {
    pub(crate) pick: Pick,
    /// It stands out as if it were selected, as the pieces that a claim would use do.
    pub(crate) lit: bool,
    pub(crate) badge: Option<Badge>,
}

/// A layout's room for the hand.
pub(crate) struct Holder<S> {
    pub(crate) area: Rect,
    /// How far a selected piece rises. That much must be free above the area.
    pub(crate) lift: f64,
    pub(crate) spread: S,
    /// Where new pieces fly in from.
    pub(crate) source: Rect,
}

impl<S: Spread> Holder<S> {
    /// For each piece of groups with these lengths.
    pub(crate) fn places(&self, groups: &[usize]) -> Vec<Rect> {
        self.spread.places(self.area, groups)
    }

    /// A hand that the viewer may not see.
    pub(crate) fn lay_backs(&self, picture: &mut Picture, count: usize) {
        for place in self.places(&[count]) {
            let back = Sprite::scenery(place, paint_back);
            picture.sprites.push(back.piece(COPY, 0, Some(self.source)));
        }
    }
}

/// Its sprites are in zone 0.
pub(crate) struct Hand<P> {
    /// From the left, each with its number in a selection and its group.
    held: Vec<(P, u32, usize)>,
    lengths: Vec<usize>,
}

impl<P: Piece> Hand<P> {
    /// Groups stay together where the spread can keep them so.
    pub(crate) fn grouped<'a>(groups: impl IntoIterator<Item = &'a [P]>) -> Self {
        let (mut held, mut lengths) = (Vec::<(P, u32, usize)>::new(), Vec::new());
        for group in groups {
            for &piece in group {
                let copies = held.iter().filter(|it| it.1 % COPY == piece.kind()).count();
                held.push((piece, piece.kind() + COPY * copies as u32, lengths.len()));
            }
            lengths.push(group.len());
        }
        Self { held, lengths }
    }

    /// One run, with the highest on the left.
    pub(crate) fn sorted(pieces: impl Iterator<Item = P>, height: impl Fn(P) -> u32) -> Self {
        // The library's sort would add kilobytes to the download.
        let mut run = Vec::new();
        for piece in pieces {
            let place = run.partition_point(|other| height(*other) >= height(piece));
            run.insert(place, piece);
        }
        Self::grouped([&run[..]])
    }

    /// From the left, each with its number in a selection.
    pub(crate) fn pieces(&self) -> impl Iterator<Item = (P, u32)> {
        self.held.iter().map(|&(piece, number, _)| (piece, number))
    }

    /// Those that are in `selection`, from the left, each with its number there.
    pub(crate) fn picked(&self, selection: &[u32]) -> impl DoubleEndedIterator<Item = (P, u32)> {
        let held = self.held.iter().map(|&(piece, number, _)| (piece, number));
        held.filter(|(_, number)| selection.contains(number))
    }

    /// The selection of these pieces in any hand that has them.
    pub(crate) fn selection(pieces: &[P]) -> Selection {
        let held = Self::grouped([pieces]).held;
        held.iter().map(|(_, number, _)| *number).collect()
    }

    /// `treat` is given each piece with the index of its group.
    pub(crate) fn lay(
        &self,
        picture: &mut Picture,
        holder: &Holder<impl Spread>,
        selection: &[u32],
        treat: impl Fn(P, usize) -> Treatment,
    ) {
        picture.overlay.twins_label = t("手牌", "Hand").get();
        let places = holder.places(&self.lengths);
        let targets = exposed(&places);
        for ((&(piece, number, group), place), target) in self.held.iter().zip(places).zip(&targets)
        {
            let Treatment { pick, lit, badge } = treat(piece, group);
            let sweeps = pick == Pick::Among;
            let selected =
                (sweeps || matches!(pick, Pick::Alone(_))) && selection.contains(&number);
            let offer = match pick {
                Pick::Nothing => Err(None),
                Pick::Barred(excuse) => Err(Some(excuse)),
                Pick::Among => Ok(Intent::Toggle(number)),
                Pick::Alone(intent) if selected => Ok(intent),
                Pick::Alone(_) => Ok(Intent::Select(vec![number])),
            };
            let (face, raised) = (piece.face(), selected || lit);
            let dimmed = matches!(offer, Err(Some(_)));
            // A twin that can be swept stays put as its piece rises, or the sweep would lose it again.
            let reach = if raised || sweeps { holder.lift } else { 0.0 };
            let above = targets.iter().filter(|other| other.y < target.y);
            let top = above.fold(target.y - reach, |top, other| top.max(other.bottom()));
            let label = face.name.clone() + badge.map_or("", |(_, words)| words.get());
            picture.overlay.twins.push(Control {
                rect: Rect::new(target.x, top, target.w, target.bottom() - top),
                selected,
                ..Control::offering(format!("{piece}-{}", number / COPY), label, offer)
            });
            let rect = place.moved(0.0, if raised { -holder.lift } else { 0.0 });
            let sprite = Sprite::scenery(rect, move |painter, rect| {
                P::PAINT(&face, painter, rect);
                if dimmed {
                    let card = rect.centred(rect.w - 1.0, rect.h);
                    painter.fill(card, corner(rect), "--card-dim");
                }
                if raised {
                    paint_ring(painter, rect);
                }
                if let Some((paint, _)) = badge {
                    paint(painter, rect);
                }
            });
            let sprite = sprite.piece(piece.kind(), 0, Some(holder.source));
            picture.sprites.push(sprite);
        }
    }
}
