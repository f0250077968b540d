//! The table's public part: each seat's mat with its melds and discards, the stock, and the card on offer.

use paizhuo_shared::engine::Seat;
use paizhuo_shared::games::four_color::{Card, Offer, Phase, Player, SEATS, arrange};

use super::Sight;
use super::faces::{card_names, face, kind};
use super::layout::{Layout, Mat};
use crate::i18n::{t, tf};
use crate::stage::{Picture, Plate, Rect, Setting, Sprite, corner, paint_back};

/// Where a card lies, so that the stage can tell which of several alike has moved.
#[derive(Clone, Copy)]
pub(super) enum Zone {
    Hand,
    Offer,
    Melds(Seat),
    Discards(Seat),
}

impl Zone {
    pub(super) fn number(self) -> u32 {
        match self {
            Self::Hand => 0,
            Self::Offer => 1,
            Self::Melds(seat) => 2 + 2 * u32::from(seat.0),
            Self::Discards(seat) => 3 + 2 * u32::from(seat.0),
        }
    }
}

/// The seat at the bottom. A spectator looks over the shoulder of the first.
pub(super) fn bottom_seat(view: &Sight) -> Seat {
    view.seat().unwrap_or_default()
}

/// A seat's concealed cards, if the viewer may see them.
pub(super) fn visible_hand<'a>(
    view: &'a Sight,
    open: &'a [Sight],
    seat: Seat,
) -> Option<&'a [Card]> {
    let mut owners = std::iter::once(view)
        .chain(open)
        .filter_map(|view| view.own.as_ref());
    owners
        .find(|(at, _)| *at == seat)
        .map(|(_, private)| private.hand.as_slice())
}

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
            place.lay_mat(picture, setting);
            place.lay_cards(
                picture,
                visible_hand(view, open, seat).filter(|_| seat != bottom_seat(view)),
            );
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

struct Place<'a> {
    view: &'a Sight,
    seat: Seat,
    player: &'a Player,
    mat: Mat,
    layout: &'a Layout,
}

impl Place<'_> {
    fn lay_mat(&self, picture: &mut Picture, setting: &Setting<'_>) {
        let Self {
            view,
            seat,
            player,
            mat,
            ..
        } = *self;
        let due = view.public.phase.turn() == Some(seat)
            || (setting.interactive && view.seat() == Some(seat));
        let won = view
            .public
            .settlement()
            .and_then(|end| end.win.as_ref())
            .is_some_and(|win| win.seat == seat);
        let caption = if player.discards.is_empty() {
            t("弃牌", "Discards").get()
        } else {
            ""
        };
        picture
            .sprites
            .push(Sprite::scenery(mat.whole, move |painter, whole| {
                painter.fill(whole, 9.0, "--mat");
                painter.fill(mat.discards, 5.0, "--mat-tray");
                painter.text(
                    caption,
                    mat.discards.centred(mat.discards.w, 11.0),
                    "--mat-caption",
                );
                if due || won {
                    painter.outline(whole.inset(-1.0), 10.0, 2.0, "--highlight");
                }
            }));
        let (count, kans) = (player.concealed, player.kans);
        picture.overlay.plates.push(Plate {
            seat,
            rect: mat.plate,
            call: mat.whole,
            mark: (seat == view.public.dealer && view.public.stock > 0)
                .then(|| (t("庄", "D").get(), t("庄家", "Dealer").get())),
            detail: match kans {
                0 => tf!("{count}张", "{count} held"),
                _ => tf!("{count}张 {kans}坎", "{count} · {kans} kan"),
            },
            due,
        });
        let name = setting.names.of(seat);
        let melds: Vec<_> = player
            .melds
            .iter()
            .map(|meld| card_names(&meld.group.cards))
            .collect();
        let discards: Vec<_> = player.discards.iter().map(|offer| offer.card).collect();
        let description = &mut picture.overlay.description;
        if !melds.is_empty() {
            description.push(tf!(
                "{name}亮出：{}。",
                "{name} laid: {}.",
                melds.join("; ")
            ));
        }
        if !discards.is_empty() {
            description.push(tf!(
                "{name}的弃牌：{}。",
                "{name} discarded: {}.",
                card_names(&discards)
            ));
        }
    }

    /// `hand` is the seat's concealed cards, to be shown beside its melds.
    fn lay_cards(&self, picture: &mut Picture, hand: Option<&[Card]>) {
        let Self {
            view,
            seat,
            player,
            mat,
            layout,
        } = *self;
        let public = &view.public;
        let mut groups: Vec<_> = player
            .melds
            .iter()
            .map(|meld| meld.group.cards.clone())
            .collect();
        let mut face_up = groups.iter().map(Vec::len).sum();
        let win = public.settlement().and_then(|end| end.win.as_ref());
        if let Some(win) = win.filter(|win| win.seat == seat) {
            groups = win
                .score
                .groups
                .iter()
                .map(|scored| scored.group.cards.clone())
                .collect();
            face_up = usize::MAX;
        } else if let Some(hand) = hand {
            groups.extend(
                arrange(&view.config, hand)
                    .into_iter()
                    .map(|column| column.cards),
            );
        } else if seat == public.dealer && seat != bottom_seat(view) {
            groups.extend(public.dealer_card.map(|card| vec![card]));
        }
        let lengths: Vec<_> = groups.iter().map(Vec::len).collect();
        let places = layout.tiles(mat.melds, &lengths);
        for (index, (card, rect)) in groups.into_iter().flatten().zip(places).enumerate() {
            let origin = mat.plate.centred(rect.w, rect.h);
            picture
                .sprites
                .push(tile(card, rect, index >= face_up).piece(
                    kind(card),
                    Zone::Melds(seat).number(),
                    Some(origin),
                ));
        }
        let places = layout.tiles(mat.discards.inset(2.0), &[player.discards.len()]);
        for (offer, rect) in player.discards.iter().zip(places) {
            picture.sprites.push(tile(offer.card, rect, false).piece(
                kind(offer.card),
                Zone::Discards(seat).number(),
                None,
            ));
        }
    }
}

/// A card that is still `held` shows the edge of a card's back, which sets it apart from the melds.
fn tile(card: Card, rect: Rect, held: bool) -> Sprite {
    let face = face(card);
    Sprite::scenery(rect, move |painter, rect| {
        if held {
            paint_back(painter, rect);
            face.paint(
                painter,
                Rect {
                    h: rect.h * 0.84,
                    ..rect
                },
            );
        } else {
            face.paint(painter, rect);
        }
    })
}

/// The count is of the flips that remain, since the last few cards are never turned.
fn lay_stock(picture: &mut Picture, view: &Sight, stock: Rect) {
    let flips = view.public.stock.saturating_sub(view.config.draw_limit);
    let label = tf!("余 {flips} 张", "{flips} left");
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
            painter.fill(rect, corner(rect), "--card-veil");
            painter.dashed(&|| {
                painter.outline(rect.inset(-3.0), corner(rect) + 3.0, 2.0, "--on-table")
            });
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
        t("打出", "discard")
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
