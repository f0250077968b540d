//! The table's public part: the four mats, the stock, and the card on offer.

use paizhuo_shared::engine::Seat;
use paizhuo_shared::games::four_color::{Event, GroupKind, Offer, Phase, SEATS};

use super::Sight;
use super::faces::{face, kind};
use super::layout::{Layout, Mat};
use super::mat::Place;
use super::sight::{Zone, bottom_seat, card_before_the_deal, is_dealt};
use crate::platform::i18n::{t, tf};
use crate::stage::{
    Flash, Picture, Rect, Setting, Sprite, Turning, corner, paint_back, paint_pending,
};

pub(super) fn compose(
    picture: &mut Picture,
    view: &Sight,
    open: &[Sight],
    setting: &Setting<'_>,
    layout: &Layout,
) {
    let seats = Seat::all(SEATS).map(|places| bottom_seat(view).after(places.0, SEATS));
    let mats: Vec<_> = seats.zip(layout.mats).collect();
    picture.sprites.push(Turning::Clockwise.ring(layout.ring()));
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
    if let Some(card) = card_before_the_deal(view) {
        let (face, stock) = (face(card), layout.holder().source);
        let sprite = Sprite::scenery(slot, move |painter, rect| face.paint(painter, rect));
        let sprite = sprite.piece(kind(card), Zone::Offer.number(), Some(stock));
        picture.sprites.push(sprite);
    }
    mark_the_moment(picture, setting, &mats);
}

fn mark_the_moment(picture: &mut Picture, setting: &Setting<'_>, mats: &[(Seat, Mat)]) {
    let mat = |seat| mats.iter().find(|it| it.0 == seat).map(|it| it.1);
    let at = |seat| mat(seat).map(|it| it.plate).unwrap_or_default();
    // Where its first meld will lie, which is next to its name.
    let before = |seat| {
        let Rect { x, y, w, .. } = mat(seat).map(|it| it.melds).unwrap_or_default();
        Rect::new(x, y, w.min(130.0), 36.0).centred(36.0, 36.0)
    };
    let id = setting.past.count();
    match setting.past.newest_first().next() {
        Some(Event::DealerChosen {
            dealer, flipper, ..
        }) => {
            let flipper = flipper.unwrap_or(dealer);
            let counted = 0..=dealer.places_from(flipper, SEATS);
            let stops = counted.map(|places| before(flipper.after(places, SEATS)));
            picture.sprites.extend(dealer_token(stops.collect()));
        }
        Some(Event::Claimed { seat, group, .. }) if group.kind == GroupKind::Kai => {
            picture.flashes.push(Flash::glory(id, at(seat)));
        }
        Some(Event::Won { seat, .. }) => picture.flashes.extend([
            Flash::glory(id, at(seat)),
            Flash::shower(usize::MAX, setting.space.bounds()),
        ]),
        _ => {}
    }
}

/// It is counted off from seat to seat, by the colour of the card.
fn dealer_token(mut stops: Vec<Rect>) -> Option<Sprite> {
    let (origin, word) = (stops.first().copied(), t("庄", "D").get());
    let token = Sprite::scenery(stops.pop()?, move |painter, disc| {
        painter.fill(disc, disc.w, "--highlight");
        painter.fill(disc.inset(2.5), disc.w, "--accent");
        painter.text(word, disc.inset(9.0), "--on-accent");
    });
    Some(Sprite {
        via: stops,
        ..token.piece(1000, 1000, origin)
    })
}

/// The count is of the flips that remain, since the last few cards are never turned.
fn lay_stock(picture: &mut Picture, view: &Sight, stock: Rect) {
    let flips = view.public.stock.saturating_sub(view.config.draw_limit);
    let label = is_dealt(view).then(|| tf!("可翻 {flips}", "{flips} left"));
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
            if let Some(label) = &label {
                painter.fill(top.inset(5.0), 3.0, "--card-back");
                painter.text(label, top.centred(top.w - 14.0, 14.0), "--card-ink-light");
            }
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
