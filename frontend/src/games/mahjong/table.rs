//! The table's public part: the mats, the wall, the tile on offer, and points on their way.

use paizhuo_shared::engine::Seat;
use paizhuo_shared::games::mahjong::{Event, Line, Offer, Tile};

use super::Sight;
use super::art;
use super::choices::pending_discard;
use super::layout::{Layout, Mat};
use super::mat::Place;
use super::sight::{Zone, near_seat};
use crate::platform::i18n::{t, tf};
use crate::stage::{Flash, Ink, Pen, Picture, Pose, Rect, Setting, Sprite, paint_pending, signed};

/// It points down, at the near seat.
const ARROW: &[Ink] = &[Ink::solid("--highlight", "M4 24H96L50 84z").flat()];
const COIN: &[Ink] = &[
    Ink::disc("--gear-brass", 50, 50, 46),
    Ink::solid("--art-contour", "M38 38H62V62H38z"),
];
/// The wall's count turns yellow from here.
const FEW: u8 = 8;

fn mat_of(view: &Sight, layout: &Layout, seat: Seat) -> Mat {
    let seats = view.public.seat_count();
    layout.mat(seat.places_from(near_seat(view), seats), seats)
}

pub(super) fn compose(
    picture: &mut Picture,
    view: &Sight,
    open: &[Sight],
    setting: &Setting<'_>,
    layout: &Layout,
    touched: Option<Tile>,
) {
    for (seat, player) in view.public.seats().zip(&view.public.players) {
        let mat = mat_of(view, layout, seat);
        Place {
            view,
            seat,
            player,
            mat,
            touched,
        }
        .compose(picture, open, setting);
    }
    lay_wall(picture, view.public.stock, layout.wall);
    picture
        .sprites
        .push(Sprite::scenery(layout.offer, |painter, slot| {
            painter.outline(slot, art::corner(slot), 1.0, "--table-line");
            painter.text(
                "川",
                slot.centred(slot.w * 0.55, slot.w * 0.55),
                "--table-line",
            );
        }));
    let offer = view.public.phase.offer();
    if let Some(offer) = offer {
        lay_offer(
            picture,
            view,
            offer,
            pending_discard(setting).is_some(),
            layout,
        );
    }
    if let Some(seat) = offer.map(|offer| offer.source).or(view.public.phase.turn()) {
        point_at(picture, view, seat, layout.offer);
    }
    mark_the_moment(picture, view, setting, layout);
}

fn lay_wall(picture: &mut Picture, stock: u8, place: Rect) {
    let line = tf!("还剩 {stock} 张牌。", "Tiles left in the wall: {stock}.");
    picture.overlay.description.push(line);
    let caption = t("剩余", "Wall").get();
    picture
        .sprites
        .push(Sprite::scenery(place, move |painter, mut place| {
            painter.fill(place, 8.0, "--mat");
            place.cut_top(3.0, 0.0);
            painter.text(caption, place.cut_top(11.0, 2.0), "--on-table-soft");
            let colour = if stock <= FEW {
                "--highlight"
            } else {
                "--on-table"
            };
            painter.text(&stock.to_string(), place.cut_top(21.0, 0.0), colour);
        }));
}

fn lay_offer(picture: &mut Picture, view: &Sight, offer: Offer, pending: bool, layout: &Layout) {
    let sprite = Sprite::scenery(layout.offer, move |painter, place| {
        art::paint(painter, place, offer.card);
        if pending {
            paint_pending(painter, place);
        }
    });
    let origin = mat_of(view, layout, offer.source).plate.centred(20.0, 28.0);
    let kind = offer.card.index() as u32;
    picture
        .sprites
        .push(sprite.piece(kind, Zone::Offer.number(), Some(origin)));
}

/// An arrow from the middle, to the seat on turn or to the one whose tile is on offer.
fn point_at(picture: &mut Picture, view: &Sight, seat: Seat, middle: Rect) {
    let seats = view.public.seat_count();
    let side = Layout::side(seat.places_from(near_seat(view), seats), seats);
    let (x, y) = [(0.0, 1.0), (1.0, 0.0), (0.0, -1.0), (-1.0, 0.0)][side];
    let place = middle.centred(14.0, 14.0);
    let place = place.moved(x * (middle.w / 2.0 + 6.0), y * (middle.h / 2.0 + 7.0));
    picture
        .sprites
        .push(Sprite::scenery(place, move |painter, place| {
            painter.draw(ARROW, Pose::turned_icon(place, -(side as f64)));
        }));
}

fn mark_the_moment(picture: &mut Picture, view: &Sight, setting: &Setting<'_>, layout: &Layout) {
    let mat = |seat| mat_of(view, layout, seat);
    let mut ids = (16 * setting.past.count())..;
    let mut id = || ids.next().unwrap_or_default();
    let flashes = &mut picture.flashes;
    match setting.past.newest_first().next() {
        Some(Event::Won { win }) => {
            flashes.push(Flash::glory(id(), mat(win.seat).plate));
            if setting.names.is_own(win.seat) || win.fan >= view.config.house_rules.cap {
                flashes.push(Flash::shower(id(), setting.space.bounds()));
            }
        }
        Some(Event::Paid { line }) => {
            flashes.push(coins(id(), &line, |seat| mat(seat).plate));
            for seat in view.public.seats().filter(|seat| line.net(*seat) != 0) {
                let (net, place) = (line.net(seat), mat(seat).discards.centred(30.0, 30.0));
                let colour = if net > 0 {
                    "--card-red"
                } else {
                    "--gear-black"
                };
                flashes.push(Flash::rising(id(), place, signed(net), colour));
            }
        }
        _ => {}
    }
}

/// A few coins fly from each payer to whoever is paid.
fn coins(id: usize, line: &Line, plate: impl Fn(Seat) -> Rect) -> Flash {
    let end = |seat| plate(seat).centred(20.0, 20.0);
    let flights = line
        .payments
        .iter()
        .map(|it| (end(it.from), end(it.to), it.points.min(5)));
    let flights = Vec::from_iter(flights);
    Flash::new(id, 750.0, move |painter, part| {
        for &(from, to, count) in &flights {
            let parts = (0..count).map(|coin| part * 1.4 - 0.1 * f64::from(coin));
            for part in parts.filter(|part| (0.0..1.0).contains(part)) {
                painter.draw(
                    COIN,
                    Pose::icon(from.towards(to, part * part * (3.0 - 2.0 * part))),
                );
            }
        }
    })
}
