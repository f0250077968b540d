//! Lays a view's zones around the seats, with a twin for each card that the player holds or may pick.

use paizhuo_shared::engine::Seat;

use super::Scripted;
use super::choices::Offer;
use super::faces::{face, paint_worded, playing};
use super::layout::{ASPECT, LIFT, Layout, Mat, Need, share};
use super::sight::{Card, Sight, Zone, cards_in, length};
use crate::platform::i18n::{t, tf};
use crate::stage::{
    Control, Fan, Picture, Plate, Rect, Rows, Setting, Spread as _, Sprite, Turning, corner,
    exposed, paint_back, paint_pending, paint_ring,
};

/// The kind of sprite of every card that is face down.
const BACK: u32 = 1;
/// The most backs that are drawn of a zone that has nothing else. Its caption has the count.
const MOST_BACKS: usize = 14;

/// A zone with its box on the table.
struct Laid<'a> {
    zone: &'a Zone,
    /// Its place among the zones of its seat.
    index: usize,
    rect: Rect,
    /// The height of its caption, which may be 0.
    caption: f64,
    is_hand: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Spread {
    /// Face down, in the middle.
    Stock,
    /// Face down, at a seat.
    Backs,
    /// Playing cards, which can be read when they overlap.
    Fan,
    Rows,
}

impl Spread {
    fn of(zone: &Zone) -> Self {
        match (zone.faces().next(), zone.seat) {
            (None, None) => Self::Stock,
            (None, Some(_)) => Self::Backs,
            _ if zone.faces().all(|card| playing(card).is_some()) => Self::Fan,
            _ => Self::Rows,
        }
    }

    /// How long a row of this many is, in card widths.
    fn length(self, count: usize) -> f64 {
        let (step, most) = match self {
            Self::Stock => (0.015, MOST_BACKS),
            Self::Backs => (0.25, MOST_BACKS),
            Self::Fan => (0.5, count),
            Self::Rows => (1.01, count),
        };
        1.0 + step * count.min(most).saturating_sub(1) as f64
    }

    fn places(self, area: Rect, count: usize, widest: f64) -> Vec<Rect> {
        match self {
            Self::Fan => Fan {
                widest,
                enough: widest,
                most_rows: 4,
            }
            .places(area, &[count]),
            Self::Rows => {
                let rows = Rows {
                    widest,
                    aspect: (1.2, ASPECT),
                    most: count,
                    gap: 3.0,
                    held: true,
                };
                let places = rows.fit(area, &[count]);
                let spare = places.first().map_or(0.0, |first| first.y - area.y);
                places
                    .iter()
                    .map(|place| place.moved(0.0, -spare / 2.0))
                    .collect()
            }
            Self::Stock | Self::Backs => {
                let w = widest.min(area.h / ASPECT).min(area.w / self.length(count));
                let first = Rect {
                    w,
                    ..area.centred(w * self.length(count), w * ASPECT)
                };
                let place = |nth| first.moved(w * (self.length(nth) - 1.0), 0.0);
                (1..=count.min(MOST_BACKS)).map(place).collect()
            }
        }
    }
}

struct Table<'a> {
    scene: &'a Scripted,
    offer: &'a Offer<'a>,
    setting: &'a Setting<'a>,
    layout: Layout,
    picture: Picture,
}

pub(super) fn compose(scene: &Scripted, offer: &Offer<'_>, setting: &Setting<'_>) -> Picture {
    let seats = Seat::all(scene.seats);
    let zones = seats
        .clone()
        .map(|seat| scene.now.zones_of(Some(seat)).count());
    let layout = Layout::new(
        setting.space,
        setting.large_print,
        scene.seats,
        zones.max().unwrap_or(0),
    );
    let mut table = Table {
        scene,
        offer,
        setting,
        layout,
        picture: Picture::default(),
    };
    let ring = table.layout.middle;
    let ring = ring.centred(ring.w.min(ring.h * 2.6), ring.h.min(ring.w));
    let ring = (scene.seats > 2).then(|| Turning::Clockwise.ring(ring));
    table.picture.sprites.extend(ring);
    let middle = scene.now.zones_of(None).enumerate().collect();
    let mut laid = table.arrange(middle, table.layout.middle, 84.0);
    // A spectator looks over the shoulder of the first seat.
    let bottom = scene.seat.unwrap_or_default();
    for (places, mat) in seats.zip(table.layout.mats.clone()) {
        let seat = bottom.after(places.0, scene.seats);
        let open = scene.open.iter().find(|(owner, _)| *owner == seat);
        let sight = open.map_or(&scene.now, |(_, sight)| sight);
        let mut zones = sight.zones_of(Some(seat)).enumerate();
        if seat == bottom
            && let Some((index, zone)) = zones.next()
        {
            laid.push(Laid {
                zone,
                index,
                rect: table.layout.hand,
                caption: 0.0,
                is_hand: true,
            });
        }
        table.lay_mat(seat, mat);
        laid.extend(table.arrange(zones.collect(), mat.zones, 42.0));
    }
    let source = laid
        .iter()
        .max_by_key(|laid| laid.loss_since(&scene.before));
    let source = source.filter(|laid| laid.loss_since(&scene.before) > (false, 0));
    let source = source.map_or(table.layout.middle, |laid| laid.rect);
    for laid in &laid {
        table.lay_caption(laid);
        table.lay_cards(laid, source.centred(26.0, 26.0 * ASPECT));
    }
    table.lay_news();
    let overlay = &mut table.picture.overlay;
    overlay.places = table.layout.places;
    overlay.prompt = scene.now.status.show(setting.names);
    overlay.twins_label = t("牌", "Cards").get();
    table.picture
}

impl Laid<'_> {
    /// Whether it has lost a card that was face down, and how many cards in all. A card that the
    /// viewer has not seen before most likely comes from the zone for which this is greatest.
    fn loss_since(&self, before: &Sight) -> (bool, usize) {
        let backs = |zone: &Zone| zone.cards.len() - zone.faces().count();
        let earlier = before
            .zones_of(self.zone.seat)
            .nth(self.index)
            .unwrap_or(self.zone);
        (
            backs(earlier) > backs(self.zone),
            earlier.cards.len().saturating_sub(self.zone.cards.len()),
        )
    }

    /// Tells it from the other zones, so that the stage knows which of several backs has moved.
    fn number(&self) -> u32 {
        let seat = self.zone.seat.map_or(0, |seat| u32::from(seat.0) + 1);
        self.index as u32 * 16 + seat
    }
}

impl<'a> Table<'a> {
    fn caption(&self, zone: &Zone) -> String {
        let label = zone.label.show(self.setting.names);
        match zone.cards.len() {
            count @ 2.. if zone.faces().next().is_none() => format!("{label} {count}"),
            _ => label,
        }
    }

    fn arrange(&self, zones: Vec<(usize, &'a Zone)>, area: Rect, widest: f64) -> Vec<Laid<'a>> {
        let size = if widest > 50.0 { 14.0 } else { 11.0 } * self.layout.print;
        let caption = if area.h > 3.5 * size { size + 3.0 } else { 0.0 };
        let need = |(_, zone): &(usize, &Zone)| Need {
            cards: Spread::of(zone).length(zone.cards.len()),
            caption: (length(&self.caption(zone)) * caption * 0.75).min(7.0 * size),
        };
        let needs: Vec<_> = zones.iter().map(need).collect();
        let boxes = share(area, &needs, widest * self.layout.print, caption);
        let lay = |((index, zone), rect)| Laid {
            zone,
            index,
            rect,
            caption,
            is_hand: false,
        };
        zones.into_iter().zip(boxes).map(lay).collect()
    }

    fn lay_mat(&mut self, seat: Seat, mat: Mat) {
        let sight = &self.scene.now;
        let due = sight.awaits(seat) || self.scene.seat == Some(seat) && !sight.legal().is_empty();

        self.picture.overlay.plates.push(Plate {
            seat,
            rect: mat.plate,
            call: mat.whole,
            mark: None,
            detail: sight
                .note(seat)
                .map(|note| note.show(self.setting.names))
                .unwrap_or_default(),
            due,
        });
    }

    fn lay_caption(&mut self, laid: &Laid<'_>) {
        let (zone, names) = (laid.zone, self.setting.names);
        let mut parts: Vec<_> = zone.faces().map(|card| face(card, names).name).collect();
        match zone.cards.len() - parts.len() {
            0 if parts.is_empty() => parts.push(t("没有牌", "no cards").get().to_owned()),
            0 => {}
            backs => parts.push(tf!("{backs} 张背面朝上", "{backs} face down")),
        }
        let owner = zone
            .seat
            .map(|seat| names.of(seat) + " ")
            .unwrap_or_default();
        let (label, cards) = (zone.label.show(names), parts.join(t("、", ", ").get()));
        let description = tf!("{owner}{label}：{cards}。", "{owner}{label}: {cards}.");
        self.picture.overlay.description.push(description);
        if laid.caption > 0.0 {
            let line = { laid.rect }.cut_bottom(laid.caption - 3.0, 0.0);
            let caption = self.caption(zone);
            let paint = Sprite::scenery(line, move |painter, line| {
                painter.text(&caption, line, "--on-table-soft")
            });
            self.picture.sprites.push(paint);
        }
    }

    fn lay_cards(&mut self, laid: &Laid<'_>, origin: Rect) {
        let (zone, spread) = (laid.zone, Spread::of(laid.zone));
        let area = Rect {
            h: laid.rect.h - laid.caption,
            ..laid.rect
        };
        let widest = 96.0 * self.layout.print;
        if zone.cards.is_empty() && !laid.is_hand {
            let slots = spread.places(area, 1, widest).into_iter();
            self.picture.sprites.extend(slots.map(|slot| {
                Sprite::scenery(slot, |painter, slot| {
                    painter.outline(slot, corner(slot), 1.0, "--table-line")
                })
            }));
        }
        let places = spread.places(area, zone.cards.len(), widest);
        let exposed = exposed(&places);
        let overlaps = spread == Spread::Fan && zone.cards.len() > 1;
        for ((card, place), exposed) in zone.cards.iter().zip(places).zip(exposed) {
            let (sprite, kind) = match card {
                None => (Sprite::scenery(place, paint_back), BACK),
                Some(card) => {
                    self.add_twin(card, exposed, laid);
                    (
                        self.sprite(card, place, laid.is_hand, overlaps),
                        card.number(),
                    )
                }
            };
            self.picture
                .sprites
                .push(sprite.piece(kind, laid.number(), Some(origin)));
        }
    }

    fn is_pending(&self, card: &Card) -> bool {
        let pending = self.setting.pending;
        pending.is_some_and(|action| cards_in(action).contains(&card.number()))
    }

    fn sprite(&self, card: &Card, place: Rect, in_hand: bool, overlapped: bool) -> Sprite {
        let (face, suited) = (face(card, self.setting.names), playing(card).is_some());
        let (selected, pending) = (self.offer.is_selected(card.number()), self.is_pending(card));
        let dimmed = in_hand && self.offer.is_open() && self.offer.tap(card.number()).is_none();
        let lift = if selected || pending { LIFT } else { 0.0 };
        Sprite::scenery(place.moved(0.0, -lift), move |painter, rect| {
            match suited {
                true if overlapped || rect.w > 44.0 => face.paint_cornered(painter, rect),
                true => face.paint_small(painter, rect),
                false => paint_worded(&face, painter, rect),
            }
            if dimmed {
                painter.fill(
                    rect.centred(rect.w - 1.0, rect.h),
                    corner(rect),
                    "--card-veil",
                );
            } else if pending {
                paint_pending(painter, rect);
            } else if selected {
                paint_ring(painter, rect);
            }
        })
    }

    fn add_twin(&mut self, card: &Card, rect: Rect, laid: &Laid<'_>) {
        let intent = self.offer.tap(card.number());
        if intent.is_none() && !laid.is_hand {
            return;
        }
        let twins = &self.picture.overlay.twins;
        let mut key = format!("card-{}", card.id.as_str().trim_matches('"'));
        // A script may give two cards one id, and the stage needs a key for each.
        if twins.iter().any(|twin| twin.key == key) {
            key = format!("{key}-{}", twins.len());
        }
        let twin = Control {
            rect,
            selected: self.offer.is_selected(card.number()),
            pending: self.is_pending(card),
            excuse: self
                .offer
                .is_open()
                .then_some(t("这张牌现在不能出", "That card cannot be played now")),
            ..Control::new(key, face(card, self.setting.names).name, intent)
        };
        self.picture.overlay.twins.push(twin);
    }

    fn lay_news(&mut self) {
        let (mut room, size) = (self.layout.news, 13.0 * self.layout.print);
        for line in self.scene.now.latest() {
            let line = line.show(self.setting.names);
            let place = room.cut_top(size, room.h.min(size * 0.25));
            let paint = Sprite::scenery(place, move |painter, place| {
                painter.text(&line, place, "--on-table")
            });
            self.picture.sprites.push(paint);
        }
    }
}
