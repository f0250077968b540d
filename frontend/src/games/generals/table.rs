//! The two camps on the canvas: hands, fields, lords and provisions.

use paizhuo_shared::engine::Seat;
use paizhuo_shared::games::generals::{CardId, Config, Fact, Target, Unit};

use super::aim::Aiming;
use super::art::{self, GOLD};
use super::choice::{Choice, Spot};
use super::face::{self, Badge, CardFace};
use super::{Board, words};
use crate::platform::i18n::{t, tf};
use crate::stage::{Painter, Pen, Picture, Plate, Pose, Rect, Sprite, paint_back, paint_pending};

/// Where a card is, so that the stage can tell its copies apart.
const HAND_ZONE: u32 = 0;
pub(super) const READING_ZONE: u32 = 2;
const FIELD_ZONE: u32 = 3;
/// The kind of a card's back.
const HIDDEN: u32 = u32::MAX;

/// Copies of a card are sprites of one kind, so one glides from the hand to the field and back.
pub(super) fn kind(config: &Config, card: CardId) -> u32 {
    config.cards().partition_point(|it| it.id < card) as u32
}

pub(super) fn ring(painter: &Painter, card: Rect, width: f64) {
    painter.outline(
        card.inset(-width),
        card.w * 0.11 + width,
        width,
        "--highlight",
    );
}

pub(super) fn compose(
    picture: &mut Picture,
    board: &Board<'_>,
    spots: &[(Spot, Rect)],
    aiming: &Aiming,
) {
    for seat in board.seats() {
        lay_camp(picture, board, seat);
    }
    // Whatever is lifted comes last, and so lies over the rest.
    let mut lifted = Vec::new();
    for &(spot, rect) in spots {
        let is_chosen = aiming.choice.source == Some(spot);
        let can_act = board
            .turn()
            .map(|turn| Choice::of(spot).actor(turn).is_ok());
        let sprite = match spot {
            Spot::Card(seat, index) => {
                let held = aiming.carried.filter(|_| is_chosen);
                let raised = if is_chosen {
                    rect.moved(0.0, -7.0)
                } else {
                    rect
                };
                let place = held.map_or(raised, |it| it.centred(rect.w, rect.h));
                card(
                    board,
                    seat,
                    index,
                    place,
                    Glow::of(is_chosen, can_act),
                    held.is_some(),
                )
            }
            Spot::Piece(Target::Unit(id)) => (board.view.public.unit(id))
                .and_then(|it| unit(board, it, rect, Glow::of(is_chosen, can_act))),
            _ => None,
        };
        let has_moved = sprite.as_ref().is_some_and(|sprite| sprite.rect != rect);
        if has_moved {
            &mut lifted
        } else {
            &mut picture.sprites
        }
        .extend(sprite);
    }
    picture.sprites.extend(lifted);
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Glow {
    /// It is not the viewer's move.
    None,
    Idle,
    Ready,
    Chosen,
}

impl Glow {
    fn of(is_chosen: bool, can_act: Option<bool>) -> Self {
        match can_act {
            None => Self::None,
            _ if is_chosen => Self::Chosen,
            Some(true) => Self::Ready,
            Some(false) => Self::Idle,
        }
    }

    fn paint(self, painter: &Painter, rect: Rect) {
        match self {
            Self::Ready => ring(painter, rect, 1.5),
            Self::Chosen => ring(painter, rect, 3.5),
            Self::None | Self::Idle => {}
        }
    }
}

/// One that is `carried` keeps up with the pointer, and does not glide after it.
fn card(
    board: &Board<'_>,
    seat: Seat,
    index: usize,
    place: Rect,
    glow: Glow,
    carried: bool,
) -> Option<Sprite> {
    let config = &board.view.config;
    let card = config.card(*board.hand(seat)?.get(index)?)?;
    let face = CardFace::of(card);
    let sprite = Sprite::scenery(place, move |painter, rect| {
        let rect = if carried { place } else { rect };
        glow.paint(painter, rect);
        face.paint(painter, rect);
        if glow == Glow::Idle {
            painter.fill(rect, rect.w * 0.11, "--card-veil");
        }
    });
    let zone = HAND_ZONE + u32::from(seat.0 % 2);
    Some(sprite.piece(kind(config, card.id), zone, Some(deck(board, seat))))
}

/// Cards are drawn from beside the plate, which tells how many are left.
fn deck(board: &Board<'_>, seat: Seat) -> Rect {
    board.camp(seat).plate.centred(20.0, 28.0)
}

fn unit(board: &Board<'_>, unit: &Unit, home: Rect, glow: Glow) -> Option<Sprite> {
    let (config, latest) = (&board.view.config, board.playing());
    let face = CardFace::on_field(config, config.card(unit.card)?, unit);
    let place = match latest {
        Some(&(Fact::Attacked { attacker, target } | Fact::Struck { attacker, target }))
            if attacker == unit.id =>
        {
            let foe = board.place_of(target).unwrap_or(home);
            home.towards(foe.centred(home.w, home.h), 0.7)
        }
        _ => home,
    };
    let acts =
        matches!(latest, Some(Fact::Triggered { source, .. }) if source.unit == Some(unit.id));
    let is_newest = unit.id.0.saturating_add(1) == board.view.public.next_unit.0;
    let is_pending = board.setting.pending.is_some()
        && match latest {
            Some(Fact::Played { card, .. }) => *card == unit.card && is_newest,
            _ => place != home,
        };
    let (glow, is_dying) = (if acts { Glow::Chosen } else { glow }, unit.is_dying());
    let is_ready =
        board.turn().is_some_and(|turn| turn.seat == unit.seat) && unit.readiness(config).is_ok();
    let sprite = Sprite::scenery(place, move |painter, rect| {
        glow.paint(painter, rect);
        face.paint(painter, rect);
        let mark = rect.centred(rect.w * 0.2, rect.w * 0.2);
        if is_ready {
            painter.draw(
                art::READY,
                Pose::icon(mark.moved(0.0, rect.h / 2.0 - mark.h * 0.75)),
            );
        }
        if is_dying {
            painter.fill(rect, rect.w * 0.11, "--card-veil");
        }
        if is_pending {
            paint_pending(painter, rect);
        }
    });
    let mut causes = board.recent.iter().map(|event| &event.fact).take(3);
    let was_played =
        causes.any(|fact| matches!(fact, Fact::Played { card, .. } if *card == unit.card));
    let origin = was_played.then(|| board.camp(unit.seat).hand.centred(home.w, home.h));
    Some(sprite.piece(
        kind(config, unit.card),
        FIELD_ZONE.saturating_add(unit.id.0),
        origin,
    ))
}

/// All of a camp but its open cards.
fn lay_camp(picture: &mut Picture, board: &Board<'_>, seat: Seat) {
    let (public, numbers) = (&board.view.public, board.view.config.numbers);
    let (camp, side, is_near) = (board.camp(seat), public.side(seat), seat == board.near);
    for slot in 0..numbers.slots {
        picture
            .sprites
            .push(Sprite::scenery(board.slot(seat, slot), |painter, rect| {
                painter.fill(rect, rect.w * 0.11, "--mat");
            }));
    }
    let troops = Badge::troops(side.troops, false);
    picture
        .sprites
        .push(Sprite::scenery(camp.lord, move |painter, rect| {
            face::paint_lord(painter, rect, is_near, troops);
        }));
    let refill = side.turns.min(numbers.provisions_limit.into()) as u8;
    let stock = [side.provisions, refill, numbers.provisions_limit];
    let caption = t("粮草", "Provisions").get();
    picture
        .sprites
        .push(Sprite::scenery(camp.provisions, move |painter, rect| {
            paint_provisions(painter, rect, caption, stock);
        }));
    if board.hand(seat).is_none() {
        lay_backs(picture, board, seat, side.hand_size);
    }
    let (hand, deck) = (side.hand_size, side.deck_size);
    picture.overlay.plates.push(Plate {
        seat,
        rect: camp.plate,
        call: board.layout.far.field.joined(board.layout.near.field),
        mark: None,
        detail: tf!("手牌{hand}·牌库{deck}", "Hand {hand}·Deck {deck}"),
        due: public.turn > 0 && public.active == seat && !public.over && !board.setting.ended,
    });
    picture
        .overlay
        .description
        .push(words::camp(board.view, board.setting.names, seat));
}

fn lay_backs(picture: &mut Picture, board: &Board<'_>, seat: Seat, count: u8) {
    let hand = board.camp(seat).hand;
    let mut middle = hand.centred(38.0, 54.0);
    if hand.h < middle.h {
        middle.y = hand.bottom() - middle.h;
    }
    for index in 0..count {
        let place = middle.moved(26.0 * (f64::from(index) - f64::from(count - 1) / 2.0), 0.0);
        let zone = HAND_ZONE + u32::from(seat.0 % 2);
        let back = Sprite::scenery(place, paint_back);
        picture
            .sprites
            .push(back.piece(HIDDEN - zone, zone, Some(deck(board, seat))));
    }
}

/// The number, and a grain for each: full if it is left, and hollow if it is spent.
fn paint_provisions(
    painter: &Painter,
    mut rect: Rect,
    caption: &str,
    [left, refill, limit]: [u8; 3],
) {
    let badge = Badge::provisions(left);
    if rect.w < 90.0 {
        badge.paint(painter, rect.cut_top(30.0, 2.0).centred(30.0, 30.0));
    } else {
        badge.paint(painter, rect.cut_left(rect.h, 5.0));
    }
    let label = rect.cut_top(12.0, 3.0).centred(rect.w, 11.0);
    painter.text(caption, label, "--on-table-soft");
    let pitch = (rect.w / f64::from(limit)).min(12.0);
    let mut row = rect.cut_top(rect.h.min(12.0), 0.0);
    row = row.centred(pitch * f64::from(limit), row.h);
    for index in 0..limit {
        let grain = row.cut_left(pitch, 0.0).centred(pitch * 0.76, row.h);
        if index < left {
            painter.fill(grain, pitch, GOLD);
        } else if index < refill {
            painter.outline(grain, pitch, 1.0, GOLD);
        } else {
            painter.fill(grain, pitch, "--mat");
        }
    }
}
