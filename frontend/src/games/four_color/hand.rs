//! The hand at the bottom: grouped, with its kans marked.

use paizhuo_shared::engine::Game;
use paizhuo_shared::games::four_color::{Action, Card, FourColor, Phase, arrange};

use super::faces::{card_name, face, kind};
use super::layout::Layout;
use super::sight::{bottom_seat, visible_hand, win_of};
use super::{Sight, choices, story};
use crate::platform::i18n::{t, tf};
use crate::stage::{
    Badge, Control, Face, Hand, Intent, Painter, Pick, Picture, Piece, Rect, Setting, Treatment,
    corner,
};

const LOCK: Badge = (paint_lock, t("，坎，不能拆", ", locked in a kan"));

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
            badge: columns
                .get(column)
                .filter(|it| it.is_locked())
                .map(|_| LOCK),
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

/// A padlock on the card's lower right corner.
fn paint_lock(painter: &Painter, card: Rect) {
    let side = card.w * 0.36;
    let badge = Rect::new(card.right() - side - 0.5, card.bottom() - side, side, side);
    painter.fill(badge, corner(card), "--card-ink");
    let shackle = badge
        .centred(side * 0.42, side * 0.56)
        .moved(0.0, -side * 0.08);
    painter.outline(shackle, side * 0.21, side * 0.09, "--highlight");
    let body = badge
        .centred(side * 0.6, side * 0.4)
        .moved(0.0, side * 0.14);
    painter.fill(body, side * 0.07, "--highlight");
}
