//! The hand at the bottom, with a twin for each card, and what a selection of them comes to.

use paizhuo_shared::engine::{Game, SeatView};
use paizhuo_shared::games::doudizhu::{Action, Cards, DouDizhu, Rank};

use super::Sight;
use super::faces::{self, number};
use super::layout::{LIFT, Layout};
use super::sight::{bottom_seat, visible_hand};
use crate::platform::i18n::t;
use crate::stage::{
    Control, Fan, Intent, Picture, Selection, Setting, Sprite, paint_back, paint_ring,
};

pub(super) fn selection(cards: Cards) -> Selection {
    cards.iter().map(number).collect()
}

pub(super) fn selected(hand: Cards, selection: &[u32]) -> Cards {
    hand.iter()
        .filter(|card| selection.contains(&number(*card)))
        .collect()
}

/// The play in a sweep: all of it, or else as many of each rank as make one. So a sweep from the
/// first card of a straight to its last leaves the doubles in the hand.
pub(super) fn meant(view: SeatView<'_, DouDizhu>, swept: &[u32]) -> Option<Cards> {
    let swept = selected(view.private.hand, swept);
    let thinned = |most| {
        let of_rank = |rank| {
            swept
                .iter()
                .filter(move |card| card.rank() == rank)
                .take(most)
        };
        Rank::all().flat_map(of_rank).collect()
    };
    let ranks = Cards::len(thinned(1));
    // One or two ranks are more likely the start of a play, which waits for its kickers.
    let mut plays = (1..=4).rev().map(thinned).filter(|_| ranks > 2);
    plays.find(|cards| DouDizhu::check(view, &Action::PlayCards { cards: *cards }).is_ok())
}

pub(super) fn compose(
    picture: &mut Picture,
    view: &Sight,
    open: &[Sight],
    setting: &Setting<'_>,
    layout: &Layout,
) {
    let seat = bottom_seat(view);
    picture.overlay.twins_label = t("手牌", "Hand").get();
    let Some(hand) = visible_hand(view, open, seat) else {
        let backs = layout.hand(view.public.seat(seat).held.into()).into_iter();
        let backs = backs.map(|rect| Sprite::scenery(rect, paint_back));
        return picture.sprites.extend(backs);
    };
    let cards = faces::held(hand);
    let places = layout.hand(cards.len());
    let top = places.first().map(|place| place.y);
    let choosing = setting.interactive && view.public.landlord.is_some();
    for ((card, place), mut target) in cards.into_iter().zip(&places).zip(Fan::exposed(&places)) {
        let (face, number) = (faces::face(card), number(card));
        let selected = choosing && setting.selection.contains(&number);
        // A twin stays put as its card rises, or a sweep would lose the cards that it has just picked.
        if Some(place.y) == top {
            target = target.joined(target.moved(0.0, -LIFT));
        }
        let intent = choosing.then_some(Intent::Toggle(number));
        picture.overlay.twins.push(Control {
            rect: target,
            selected,
            ..Control::new(card.to_string(), face.name.clone(), intent)
        });
        let rect = place.moved(0.0, if selected { -LIFT } else { 0.0 });
        let sprite = Sprite::scenery(rect, move |painter, rect| {
            face.paint_cornered(painter, rect);
            if selected {
                paint_ring(painter, rect);
            }
        });
        let dealt_from = layout.kitty.centred(20.0, 28.0);
        picture
            .sprites
            .push(sprite.piece(number, 0, Some(dealt_from)));
    }
}
