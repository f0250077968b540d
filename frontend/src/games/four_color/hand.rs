//! The hand at the bottom: grouped, with its kans marked, and the discards that would leave it ready.

use leptos::prelude::untrack;
use paizhuo_shared::engine::Game;
use paizhuo_shared::games::four_color::{Action, Card, FourColor, Phase, arrange, ready_discards};

use super::faces::{card_name, face, kind};
use super::layout::Layout;
use super::sight::{bottom_seat, visible_hand, win_of};
use super::{Sight, choices, story};
use crate::platform::i18n::{Language, language, t, tf};
use crate::stage::{
    Badge, Control, Face, Hand, Ink, Intent, Painter, Pen, Pick, Picture, Piece, Pose, Rect,
    Setting, Treatment,
};

const LOCK: Badge = (paint_lock, t("，坎，不能拆", ", locked in a kan"));

const READY: Badge = (paint_ready, t("，打出就听牌", ", leaves a ready hand"));

impl Piece for Card {
    const PAINT: fn(&Face, &Painter, Rect) = Face::paint;

    fn kind(self) -> u32 {
        kind(self)
    }

    fn face(self) -> Face {
        face(self)
    }
}

/// Returns the card that is selected.
pub(super) fn compose(
    picture: &mut Picture,
    view: &Sight,
    open: &[Sight],
    setting: &Setting<'_>,
    layout: &Layout,
) -> Option<Card> {
    let (seat, holder) = (bottom_seat(view), layout.holder());
    if win_of(view, seat).is_some() {
        return None;
    }
    let Some(cards) = visible_hand(view, open, seat) else {
        holder.lay_backs(picture, view.public.player(seat)?.concealed.into());
        return None;
    };
    let columns = arrange(&view.config, cards);
    let hand = Hand::grouped(columns.iter().map(|column| &column.cards[..]));
    let discarding = view
        .due()
        .filter(|_| setting.interactive && matches!(view.public.phase, Phase::Discard { .. }));
    let claimable = if setting.interactive {
        choices::cards_in_claims(view)
    } else {
        Vec::new()
    };
    let ready = discarding.map(ready_discards).unwrap_or_default();
    let verdict = |card| {
        Some(FourColor::check(
            discarding?,
            &Action::PlayCards { cards: vec![card] },
        ))
    };
    hand.lay(picture, &holder, setting.selection, |card, column| {
        Treatment {
            pick: match verdict(card) {
                None if setting.picking => Pick::Alone(Intent::Select(Vec::new())),
                None => Pick::Nothing,
                Some(Ok(())) => Pick::Alone(choices::discard(card)),
                Some(Err(refusal)) => Pick::Barred(story::refusal(refusal)),
            },
            lit: claimable.contains(&card),
            badge: match columns.get(column).is_some_and(|it| it.is_locked()) {
                true => Some(LOCK),
                false => ready.contains(&card).then_some(READY),
            },
        }
    });
    if let Some(card) = choices::pending_discard(setting) {
        let label = tf!("{}，发送中", "{}, being sent", card_name(card));
        picture.overlay.twins.push(Control {
            rect: layout.offer,
            pending: true,
            ..Control::new("pending", label, None)
        });
    }
    let (card, _) = hand.picked(setting.selection).next()?;
    verdict(card)?.is_ok().then_some(card)
}

/// On the top edge, which the next row leaves in sight.
fn badge_on(card: Rect, share: f64) -> Rect {
    let side = (card.w * share).max(14.0);
    Rect::new(card.right() - side - 0.5, card.y - side * 0.3, side, side)
}

fn paint_ready(painter: &Painter, card: Rect) {
    let badge = badge_on(card, 0.46);
    painter.fill(badge, badge.w, "--highlight");
    painter.outline(badge, badge.w, 1.2, "--card-ink");
    if untrack(language) == Language::Zh {
        painter.text("听", badge.inset(badge.w * 0.17), "--card-ink");
    } else {
        let tick = Ink::line("--card-ink", 13, "M29 52L44 67L72 35");
        painter.draw(&[tick], Pose::icon(badge));
    }
}

fn paint_lock(painter: &Painter, card: Rect) {
    let badge = badge_on(card, 0.36);
    let side = badge.w;
    painter.fill(badge, side * 0.3, "--card-ink");
    let shackle = badge
        .centred(side * 0.42, side * 0.56)
        .moved(0.0, -side * 0.08);
    painter.outline(shackle, side * 0.21, side * 0.09, "--highlight");
    let body = badge
        .centred(side * 0.6, side * 0.4)
        .moved(0.0, side * 0.14);
    painter.fill(body, side * 0.07, "--highlight");
}
