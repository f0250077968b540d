//! The table's public part: the four mats, the stock, and the card on offer.

use paizhuo_shared::engine::Seat;
use paizhuo_shared::games::four_color::{Offer, Phase, SEATS};

use super::Sight;
use super::faces::{face, kind};
use super::layout::Layout;
use super::mat::Place;
use super::sight::{Zone, bottom_seat};
use crate::platform::i18n::{t, tf};
use crate::stage::{Picture, Rect, Setting, Sprite, corner, paint_back, paint_pending};

pub(super) fn compose(
    picture: &mut Picture,
    view: &Sight,
    open: &[Sight],
    setting: &Setting<'_>,
    layout: &Layout,
) {
    let seats = Seat::all(SEATS).map(|places| bottom_seat(view).after(places.0, SEATS));
    let mats: Vec<_> = seats.zip(layout.mats).collect();
    for &(seat, mat) in &mats {
        if let Some(player) = view.public.player(seat) {
            let place = Place {
                view,
                seat,
                player,
                mat,
                layout,
            };
            place.compose(picture, open, setting);
        }
    }
    lay_stock(picture, view, layout.stock);
    let offer = match &view.public.phase {
        Phase::Won { offer, .. } => *offer,
        phase => phase.offer(),
    };
    let slot = layout.offer;
    picture.sprites.push(Sprite::scenery(slot, |painter, slot| {
        painter.outline(slot, corner(slot), 1.0, "--table-line");
        let size = (slot.w * 0.45).min(slot.h / 4.0);
        for (glyph, line) in ["四", "色", "牌"].into_iter().zip([-1.15, 0.0, 1.15]) {
            painter.text(
                glyph,
                slot.centred(size, size).moved(0.0, line * size),
                "--table-line",
            );
        }
    }));
    if let Some(offer) = offer {
        let from = mats
            .iter()
            .find(|(seat, _)| *seat == offer.source && !offer.flipped);
        let origin = from
            .map_or(layout.stock, |(_, mat)| mat.plate)
            .centred(20.0, 30.0);
        lay_offer(picture, offer, origin, view, setting, layout);
    }
}

/// The count is of the flips that remain, since the last few cards are never turned.
fn lay_stock(picture: &mut Picture, view: &Sight, stock: Rect) {
    let flips = view.public.stock.saturating_sub(view.config.draw_limit);
    let label = tf!("可翻 {flips}", "{flips} left");
    picture
        .overlay
        .description
        .push(tf!("还可翻 {flips} 张。", "Cards left to flip: {flips}."));
    picture
        .sprites
        .push(Sprite::scenery(stock, move |painter, stock| {
            let top = Rect {
                h: stock.h - 6.0,
                ..stock
            };
            for layer in (0..=flips.div_ceil(10).min(3)).rev() {
                paint_back(painter, top.moved(0.0, 2.0 * f64::from(layer)));
            }
            painter.text(&label, top.centred(top.w - 14.0, 14.0), "--card-ink-light");
        }));
}

fn lay_offer(
    picture: &mut Picture,
    offer: Offer,
    origin: Rect,
    view: &Sight,
    setting: &Setting<'_>,
    layout: &Layout,
) {
    let pending = super::choices::pending_discard(setting).is_some();
    let face = face(offer.card);
    let sprite = Sprite::scenery(layout.offer, move |painter, rect| {
        face.paint(painter, rect);
        if pending {
            paint_pending(painter, rect);
        }
    });
    picture
        .sprites
        .push(sprite.piece(kind(offer.card), Zone::Offer.number(), Some(origin)));
    // An arrow to the seat reads faster than a name, and always fits.
    let places = offer.source.places_from(bottom_seat(view), SEATS);
    let verb = if offer.flipped {
        t("翻出", "flipped")
    } else {
        t("打出", "played")
    }
    .get();
    let source = match places {
        0 => format!("↓ {verb}"),
        1 => format!("← {verb}"),
        2 => format!("↑ {verb}"),
        _ => format!("{verb} →"),
    };
    picture
        .sprites
        .push(Sprite::scenery(layout.source, move |painter, line| {
            painter.text(&source, line, "--on-table");
        }));
}
