//! The mats, the kitty, the hand, the stake and the card counter.

use paizhuo_shared::engine::Seat;
use paizhuo_shared::games::doudizhu::{Bidding, Cards, Rank};

use super::Sight;
use super::faces::{self, rank_names};
use super::layout::Layout;
use super::mat::Place;
use super::sight::{bottom_seat, in_order, visible_hand};
use super::story::spring;
use super::wilds::BADGE;
use crate::platform::i18n::{Text, t, tf};
use crate::stage::{
    Figure, Flash, Pick, Picture, Piece, Rect, Setting, Sprite, Tally, Tone, Treatment, Turning,
    paint_back, rank_name, rank_sign,
};

pub(super) fn compose(
    picture: &mut Picture,
    view: &Sight,
    open: &[Sight],
    setting: &Setting<'_>,
    layout: &Layout,
) {
    let seats = view.public.size();
    if seats > 2 {
        let ring = Turning::Anticlockwise.ring(layout.ring);
        picture.sprites.push(ring);
    }
    for (places, mat) in (0..seats).zip(layout.mats) {
        let seat = bottom_seat(view).after(places, seats);
        let place = Place {
            view,
            seat,
            mat,
            layout,
        };
        place.compose(picture, open, setting);
    }
    lay_kitty(picture, view.public.kitty, layout.kitty);
    lay_hand(picture, view, open, setting, layout);
    let overlay = &mut picture.overlay;
    overlay.tallies.push(stake(view, layout.stake));
    if view.config.house_rules.card_counter {
        overlay
            .tallies
            .push(counter(view, layout.counter, setting.large_print));
    }
    if view.public.settlement.as_deref().and_then(spring).is_some() {
        let petals = Flash::shower(usize::MAX, setting.space.bounds());
        picture.flashes.push(petals);
    }
}

fn lay_hand(
    picture: &mut Picture,
    view: &Sight,
    open: &[Sight],
    setting: &Setting<'_>,
    layout: &Layout,
) {
    let (seat, mut holder) = (bottom_seat(view), layout.holder());
    holder.source = layout.source(view.public.landlord.is_some());
    let Some(cards) = visible_hand(view, open, seat) else {
        return holder.lay_backs(picture, view.public.seat(seat).held.into());
    };
    let choosing = setting.picking && view.public.landlord.is_some();
    let wild = view.public.wild;
    in_order(cards, wild).lay(picture, &holder, setting.selection, |card, _| Treatment {
        pick: if choosing { Pick::Among } else { Pick::Nothing },
        badge: (wild == Some(card.rank())).then_some(BADGE),
        ..Treatment::default()
    });
}

fn lay_kitty(picture: &mut Picture, kitty: Cards, area: Rect) {
    let cards = faces::held(kitty);
    for index in 0..3 {
        let slot = Rect {
            w: area.w / 3.0 - 1.0,
            ..area.moved(area.w / 3.0 * index as f64, 0.0)
        };
        picture
            .sprites
            .push(match cards.get(index).copied().map(Piece::face) {
                Some(face) => {
                    Sprite::scenery(slot, move |painter, slot| face.paint_small(painter, slot))
                }
                None => Sprite::scenery(slot, paint_back),
            });
    }
    if !cards.is_empty() {
        let line = tf!("底牌：{}。", "The kitty: {}.", rank_names(&cards));
        picture.overlay.description.push(line);
    }
}

/// It counts the factors that bear on the viewer: the landlord's, and a peasant's own.
fn stake(view: &Sight, rect: Rect) -> Tally {
    let public = &view.public;
    let stake =
        (public.settlement.as_ref()).map_or_else(|| public.stake(&view.config), |end| end.stake);
    let viewer = view.seat().or(public.landlord).unwrap_or_default();
    let peasant = || Seat::all(2).find(|seat| public.landlord != Some(*seat));
    let payer = peasant().filter(|_| public.size() == 2).unwrap_or(viewer);
    let stake = stake.saturating_mul(public.doubled(payer));
    let plain = i64::from(public.bid) * i64::from(view.config.base_points);
    let multiplier = stake.checked_div(plain).unwrap_or(1);
    let figure = |label: Text, value, tone| Figure {
        label: label.get().to_owned(),
        name: label.get().to_owned(),
        value,
        tone,
    };
    let once_bid = |number: i64| match public.bid {
        0 => "–".to_owned(),
        _ => number.to_string(),
    };
    let raised = if multiplier > 1 {
        Tone::Strong
    } else {
        Tone::Plain
    };
    let bid = match view.config.landlord_by() {
        Bidding::Rob => figure(
            t("底分", "Base"),
            view.config.base_points.to_string(),
            Tone::Plain,
        ),
        _ => figure(t("叫分", "Bid"), once_bid(public.bid.into()), Tone::Plain),
    };
    let (mut figures, house_rules) = (Vec::new(), view.config.house_rules);
    if house_rules.wild {
        let rank = public.wild.map_or_else(|| "–".to_owned(), rank_sign);
        figures.push(figure(t("癞子", "Wild"), rank, Tone::Strong));
    }
    if public.size() == 2 && view.config.landlord_by() == Bidding::Rob {
        let spared = public.robs.to_string();
        figures.push(figure(t("让牌", "Handicap"), spared, Tone::Plain));
    }
    // There is room for three, and the bid follows from the other two.
    figures.extend(figures.is_empty().then_some(bid));
    if figures.len() < 2 {
        figures.push(figure(t("倍数", "Times"), format!("×{multiplier}"), raised));
    }
    let paid = house_rules.capped(stake);
    let label = match paid < stake {
        true => t("封顶", "Cap"),
        false => t("输赢", "Stake"),
    };
    figures.push(figure(label, once_bid(paid), raised));
    Tally {
        key: "stake",
        label: t("本局输赢", "What is at stake").get(),
        rect,
        figures,
    }
}

/// A rank of which all four are out there stands out, since it may be a bomb.
fn counter(view: &Sight, rect: Rect, large_print: bool) -> Tally {
    let own = view.seated().map(|view| view.private.hand);
    let unseen = view.public.unseen(own.unwrap_or_default());
    let in_deck = |rank: &Rank| view.public.deck().count(*rank) > 0;
    let figure = |rank| {
        let count = unseen.count(rank);
        Figure {
            label: rank_sign(rank),
            name: rank_name(rank),
            value: count.to_string(),
            tone: match count {
                0 => Tone::Quiet,
                4 => Tone::Strong,
                _ => Tone::Plain,
            },
        }
    };
    // Its words would be too small for somebody who needs large print.
    let heading = (!large_print).then(|| Figure {
        label: tf!("记牌", "Card"),
        name: tf!("记牌", "Card"),
        value: tf!("还剩", "left"),
        tone: Tone::Quiet,
    });
    Tally {
        key: "counter",
        label: t("记牌器：还没见到的牌", "Card counter: cards not yet seen").get(),
        rect,
        figures: heading
            .into_iter()
            .chain(Rank::all().rev().filter(in_deck).map(figure))
            .collect(),
    }
}
