//! Gives each zone its box on the table, and each piece its place in that.

use paizhuo_shared::engine::Seat;

use super::board::{Frame, shared};
use super::layout::{Layout, Need, share};
use super::spread::{Spread, WIDEST_TRINKET, aspect};
use super::words::length;
use super::zone::{Piece, Zone};
use crate::stage::{Names, Rect, exposed};

/// A zone with its box on the table.
pub(super) struct Laid {
    pub(super) zone: Zone,
    /// Its place among all the zones of the view.
    pub(super) index: usize,
    pub(super) rect: Rect,
    /// Its words, and the line that they are on, which may have no height.
    pub(super) caption: (String, Rect),
    pub(super) is_hand: bool,
    /// It must be counted, and has no caption to say how many.
    pub(super) wears_count: bool,
    pub(super) frame: Option<Frame>,
    /// The pieces that can be seen, back to front.
    pub(super) places: Vec<Place>,
}

#[derive(Clone, Copy)]
pub(super) struct Place {
    /// Its index in its zone.
    pub(super) piece: usize,
    pub(super) rect: Rect,
    /// The part that a finger can reach.
    pub(super) exposed: Rect,
}

pub(super) struct Seating<'a> {
    pub(super) layout: &'a Layout,
    pub(super) names: &'a Names,
    /// The seat that boards face.
    pub(super) bottom: Seat,
}

impl Laid {
    pub(super) fn piece(&self, place: &Place) -> &Piece {
        &self.zone.pieces[place.piece]
    }

    /// The square of one of a board's spots.
    pub(super) fn spot(&self, spot: usize) -> Option<Rect> {
        let at = self.zone.board.as_ref()?.spots.get(spot)?.at;
        Some(self.frame?.spot(at))
    }

    /// A piece that is only expected on a spot does not push aside what it may be about to take.
    fn place_on_board(&mut self) {
        let spots = self.zone.board.as_ref().map_or(0, |it| it.spots.len());
        let mut counts = vec![(0, 0); spots];
        let settled = self.zone.pieces.iter().filter(|piece| !piece.pending);
        for at in settled.filter_map(|piece| piece.at) {
            counts[at].1 += 1;
        }
        for (index, piece) in self.zone.pieces.iter().enumerate() {
            let Some((at, spot)) = piece.at.and_then(|at| Some((at, self.spot(at)?))) else {
                continue;
            };
            let (nth, count) = counts[at];
            let rect = shared(spot, nth, if piece.pending { 1 } else { count });
            counts[at].0 += 1;
            self.places.push(Place {
                piece: index,
                rect,
                exposed: if count > 1 {
                    rect.inset(rect.w * 0.18)
                } else {
                    rect
                },
            });
        }
    }

    fn place_in_pile(&mut self, area: Rect, widest: f64) {
        let count = self.zone.pieces.len();
        let rects = Spread::of(&self.zone).places(&self.zone, count, area, widest);
        let pieces = count - rects.len()..;
        let place = |((rect, exposed), piece): ((&Rect, Rect), usize)| Place {
            piece,
            rect: *rect,
            exposed,
        };
        self.places = (rects.iter().zip(exposed(&rects)).zip(pieces).map(place)).collect();
    }
}

fn needs_count(zone: &Zone) -> bool {
    zone.board.is_none() && Spread::of(zone).needs_count(zone)
}

impl Seating<'_> {
    fn caption(&self, zone: &Zone) -> String {
        let label = zone.label.show(self.names);
        match needs_count(zone) && !label.is_empty() {
            true => format!("{label} {}", zone.pieces.len()),
            false => label,
        }
    }

    /// `caption` is the height of its caption.
    pub(super) fn lay(&self, (index, zone): (usize, Zone), rect: Rect, caption: f64) -> Laid {
        let mut area = rect;
        let line = area.cut_bottom((caption - 3.0).max(0.0), caption.min(3.0));
        let board = zone.board.as_ref();
        let mut laid = Laid {
            frame: board.map(|board| board.frame(area, board.turns(self.bottom))),
            caption: (self.caption(&zone), line),
            wears_count: needs_count(&zone)
                && zone.pieces.last().is_some_and(|top| top.hidden)
                && (caption == 0.0 || zone.label.given().is_none()),
            zone,
            index,
            rect,
            is_hand: false,
            places: Vec::new(),
        };
        match laid.frame {
            Some(_) => laid.place_on_board(),
            None => laid.place_in_pile(area, 96.0 * self.layout.print),
        }
        laid
    }

    /// Several zones in one area, with pieces up to `widest`.
    pub(super) fn arrange(&self, zones: Vec<(usize, Zone)>, area: Rect, widest: f64) -> Vec<Laid> {
        let size = if widest > 70.0 { 14.0 } else { 11.0 } * self.layout.print;
        let captions: Vec<_> = zones
            .iter()
            .map(|it| length(&self.caption(&it.1)))
            .collect();
        let is_captioned = area.h > 3.5 * size && captions.iter().any(|it| *it > 0.0);
        let caption = if is_captioned { size + 3.0 } else { 0.0 };
        let longest = (area.w / zones.len() as f64 - 20.0).max(7.0 * size);
        let need = |((_, zone), words): (&(usize, Zone), &f64)| {
            let caption = (words * caption * 0.82).min(longest);
            let Some(board) = &zone.board else {
                return Spread::of(zone).need(zone, caption);
            };
            let (w, h) = board.size(board.turns(self.bottom));
            // Its spots are smaller than a card, and many spots smaller still.
            let scale = 0.7_f64.min(5.0 / w.max(h));
            Need {
                across: w * scale,
                down: h * scale,
                wraps: false,
                caption,
            }
        };
        let needs: Vec<_> = zones.iter().zip(&captions).map(need).collect();
        let is_small = |(_, zone): &(usize, Zone)| zone.board.is_none() && aspect(zone) < 1.35;
        let widest = match zones.iter().all(is_small) {
            true => WIDEST_TRINKET.min(widest * self.layout.print),
            false => widest * self.layout.print,
        };
        let boxes = share(area, &needs, widest, caption);
        let lay = |(zone, rect)| self.lay(zone, rect, caption);
        zones.into_iter().zip(boxes).map(lay).collect()
    }
}
