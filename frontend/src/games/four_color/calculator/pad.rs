//! The dialog in which cards are entered: a key for each card of the deck.

use leptos::prelude::*;
use paizhuo_shared::games::four_color::{Card, Group, GroupKind};

use super::super::faces::{cards, group_name};
use super::{Calculator, Place, card_button};
use crate::platform::i18n::{t, tf};
use crate::widgets::{button, dialog, dynamic, group, keyed, several, spotlight, text, words};

pub(super) fn pad(this: Calculator, place: Place) -> AnyView {
    let close = move || _ = this.filling.try_set(None);
    let body = match place {
        Place::Hand => hand(this, close),
        Place::WinningCard => {
            let usable = move |card| this.spare(card) > 0 || this.entered.read().card == Some(card);
            keys(this, usable, move |card| {
                this.entered.update(|entered| entered.card = Some(card));
                close();
            })
        }
        Place::Melds | Place::Sets(_) => groups(this, place, close),
    };
    dialog(place.title(), close, vec![body])
}

/// It stays open, since a hand has many cards.
fn hand(this: Calculator, close: impl Fn() + 'static) -> AnyView {
    let keys = keys(
        this,
        move |card| this.spare(card) > 0,
        move |card| this.entered.update(|entered| entered.hand.push(card)),
    );
    let so_far = dynamic(move || cards(&this.entered.read().hand));
    let done = words(move || tf!("好了（{} 张）", "Done ({})", this.entered.read().hand.len()));
    let ways_on = vec![
        button("button", t("退一张", "Undo"), move || {
            this.entered.update(|entered| _ = entered.hand.pop());
        }),
        button("button primary grow", done, close),
    ];
    let advice = t(
        "点手里的每一张，胡的那张不算在内。",
        "Tap each card in the hand, but not the winning card.",
    );
    let foot = vec![
        group("div", "pad-entered", vec![so_far]),
        group("div", "row", ways_on),
    ];
    several(vec![
        text("p", "", advice),
        keys,
        group("div", "pad-foot", foot),
    ])
}

/// One tap for a card of the group, and a second for the group.
fn groups(this: Calculator, place: Place, close: impl Fn() + Copy + Send + 'static) -> AnyView {
    let possible = move |card: Card| {
        let mut groups = this.config.read_value().groups_with(card);
        groups.retain(|group| {
            let belongs = match place {
                Place::Sets(_) => group.kind.is_set(),
                _ => group.kind != GroupKind::Kan,
            };
            let needed = |card: &Card| {
                let alike = group
                    .cards
                    .iter()
                    .filter(|other| other.face() == card.face());
                alike.count()
            };
            belongs
                && group
                    .cards
                    .iter()
                    .all(|card| needed(card) <= this.spare(*card))
        });
        groups
    };
    let option = move |chosen: Group| {
        let (shown, name) = (chosen.cards.clone(), group_name(chosen.kind));
        let add = move || {
            this.entered.update(|entered| match place {
                Place::Sets(seat) => entered.others[seat.index()].push(chosen.clone()),
                _ => entered.melds.push(chosen.clone()),
            });
            close();
        };
        card_button(&shown, Some(name), None, true, Box::new(add))
    };
    let tapped = RwSignal::new(None);
    keyed(
        move || tapped.get(),
        move |card| match card {
            None => several(vec![
                text(
                    "p",
                    "",
                    t("点这一组里的任意一张。", "Tap any card of the group."),
                ),
                keys(
                    this,
                    move |card| !possible(card).is_empty(),
                    move |card| tapped.set(Some(card)),
                ),
            ]),
            Some(card) => {
                let options = possible(card).into_iter().map(option);
                let parts = vec![
                    text("p", "", t("是哪一组？", "Which group is it?")),
                    group("div", "card-buttons", options.collect()),
                    button("button", t("返回", "Back"), move || tapped.set(None)),
                ];
                spotlight("stack", parts)
            }
        },
    )
}

fn keys(
    this: Calculator,
    usable: impl Fn(Card) -> bool + Copy + Send + Sync + 'static,
    press: impl Fn(Card) + Copy + 'static,
) -> AnyView {
    let mut deck = this.config.read_value().deck().to_vec();
    deck.dedup();
    let key = |card: &Card| {
        let card = *card;
        let usable = Signal::derive(move || usable(card));
        card_button(&[card], None, None, usable, Box::new(move || press(card)))
    };
    let suits = deck
        .chunk_by(|one, next| (one.colour(), one.is_gold()) == (next.colour(), next.is_gold()))
        .map(|suit| group("div", "", suit.iter().map(key).collect()));
    group("div", "pad repeats", suits.collect())
}
