//! The hand at the bottom: grouped, with its kans marked, and a twin for each card.

use paizhuo_shared::engine::Game;
use paizhuo_shared::games::four_color::{Action, Card, FourColor, Phase, arrange};

use super::faces::{card_name, face, kind};
use super::layout::{LIFT, Layout};
use super::sight::{Zone, bottom_seat, visible_hand, win_of};
use super::{Sight, choices, story};
use crate::platform::i18n::{t, tf};
use crate::stage::{
    Control, Intent, Painter, Picture, Rect, Setting, Sprite, corner, paint_back, paint_ring,
};

/// Names one copy of a card in the hand, in a selection.
pub(super) fn slot(card: Card, copy: usize) -> u32 {
    kind(card) + 64 * copy as u32
}

/// Returns the card that is selected.
pub(super) fn compose(
    picture: &mut Picture,
    view: &Sight,
    open: &[Sight],
    setting: &Setting<'_>,
    layout: &Layout,
) -> Option<Card> {
    let seat = bottom_seat(view);
    picture.overlay.twins_label = t("手牌", "Hand").get();
    if win_of(view, seat).is_some() {
        return None;
    }
    let Some(hand) = visible_hand(view, open, seat) else {
        let count = view
            .public
            .player(seat)
            .map_or(0, |player| player.concealed);
        let backs = layout.hand(&[count.into()]).into_iter();
        picture
            .sprites
            .extend(backs.map(|rect| Sprite::scenery(rect, paint_back)));
        return None;
    };
    let columns = arrange(&view.config, hand);
    let lengths: Vec<_> = columns.iter().map(|column| column.cards.len()).collect();
    let cards = columns
        .iter()
        .flat_map(|column| column.cards.iter().map(|card| (*card, column.is_locked())));
    let discarding = view
        .due()
        .filter(|_| setting.interactive && matches!(view.public.phase, Phase::Discard { .. }));
    let claimable = if setting.interactive {
        choices::cards_in_claims(view)
    } else {
        Vec::new()
    };
    let (mut selected_card, mut earlier) = (None, Vec::new());
    for ((card, locked), place) in cards.zip(layout.hand(&lengths)) {
        let copy = earlier.iter().filter(|other| **other == card).count();
        earlier.push(card);
        let verdict =
            discarding.map(|view| FourColor::check(view, &Action::PlayCards { cards: vec![card] }));
        let playable = verdict == Some(Ok(()));
        let refusal = verdict.and_then(Result::err);
        let selected = playable && setting.selection.contains(&slot(card, copy));
        let look = Look {
            locked,
            dimmed: refusal.is_some(),
            ringed: selected || claimable.contains(&card),
        };
        let rect = if look.ringed {
            place.moved(0.0, -LIFT)
        } else {
            place
        };
        let sprite = look.sprite(card, rect);
        picture.sprites.push(sprite.piece(
            kind(card),
            Zone::Hand.number(),
            Some(layout.stock.centred(20.0, 30.0)),
        ));
        let intent = if selected {
            selected_card = Some(card);
            choices::discard(card)
        } else {
            Intent::Select(vec![slot(card, copy)])
        };
        let name = card_name(card);
        let label = if locked {
            tf!("{name}，坎，不能拆", "{name}, locked in a kan")
        } else {
            name
        };
        picture.overlay.twins.push(Control {
            rect: Rect {
                h: place.bottom() - rect.y,
                ..rect
            },
            selected,
            excuse: refusal.map(story::refusal),
            ..Control::new(format!("{card}-{copy}"), label, playable.then_some(intent))
        });
    }
    if let Some(card) = choices::pending_discard(setting) {
        picture.overlay.twins.push(Control {
            rect: layout.offer,
            pending: true,
            ..Control::new(
                "pending",
                tf!("{}，发送中", "{}, being sent", card_name(card)),
                None,
            )
        });
    }
    selected_card
}

#[derive(Clone, Copy)]
struct Look {
    locked: bool,
    /// It cannot be discarded, and a discard is due.
    dimmed: bool,
    ringed: bool,
}

impl Look {
    fn sprite(self, card: Card, rect: Rect) -> Sprite {
        let face = face(card);
        Sprite::scenery(rect, move |painter, rect| {
            face.paint(painter, rect);
            if self.dimmed {
                painter.fill(
                    rect.centred(rect.w - 1.0, rect.h),
                    corner(rect),
                    "--card-dim",
                );
            }
            if self.locked {
                paint_lock(painter, rect);
            }
            if self.ringed {
                paint_ring(painter, rect);
            }
        })
    }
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
