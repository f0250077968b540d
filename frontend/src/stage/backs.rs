//! The back of a card, in the pattern that the player has chosen.

use leptos::prelude::untrack;

use super::card::paint_blank;
use super::{Ink, Painter, Pen, Pose, Rect, Token};
use crate::platform::prefs::{self, Back};

const LINE: Token = "--card-back-line";

/// In a box of 100.
pub(crate) fn motif(back: Back) -> Ink {
    let path = match back {
        Back::Lattice => "M50 4L96 50L50 96L4 50zM27 27L73 73M73 27L27 73M27 27H73V73H27z",
        Back::Waves => {
            "M4 46a46 40 0 0 1 92 0M22 46a28 24 0 0 1 56 0M40 46a10 9 0 0 1 20 0M4 66q12 14 23 0t23 0t23 0t23 0M4 86q12 14 23 0t23 0t23 0t23 0"
        }
        Back::Coin => "M50 5a45 45 0 1 0 .1 0M36 36H64V64H36zM50 14v12M50 74v12M14 50h12M74 50h12",
    };
    Ink::line(LINE, 6, path)
}

pub(crate) fn paint_back(painter: &Painter, place: Rect) {
    let card = paint_blank(painter, place, "--card-face", "--card-edge");
    let side = card.w.min(card.h);
    let field = card.inset((side * 0.07).max(1.2));
    painter.fill(field, side * 0.08, "--card-back");
    if side > 16.0 {
        painter.outline(field.inset(side * 0.06), side * 0.04, 0.7, LINE);
        let pose = Pose::icon(field.inset(side * 0.14));
        painter.draw(&[motif(untrack(prefs::get).back)], pose);
    }
}
