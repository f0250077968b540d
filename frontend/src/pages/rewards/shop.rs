//! The day's offers.

use leptos::prelude::*;
use paizhuo_shared::progression::{Offer, Operation};

use super::{heading, offer_button, purse};
use crate::pages::goods;
use crate::platform::growth::Standing;
use crate::platform::i18n::{t, tf};
use crate::widgets::{group, icon, text};

pub(super) fn shop(standing: &Standing) -> AnyView {
    let Standing {
        terms,
        profile,
        day,
        ..
    } = standing;
    let bought = standing.today().bought;
    let card = |(Offer { price, goods }, offer): (Offer, u32)| {
        let sold = bought.contains(&offer);
        let gear = goods
            .shards
            .keys()
            .next()
            .and_then(|key| terms.collectible(key));
        let note = match gear {
            Some(it) if !profile.can_use_shards(terms, it) => {
                t("已满级", "At its top level").get().to_owned()
            }
            Some(it) => {
                let held = profile.shards_of(&it.key);
                tf!("已有 {held} 片", "You have {held}")
            }
            None => String::new(),
        };
        let face = match sold {
            true => vec![icon(goods::TICK), text("span", "", t("已购买", "Bought"))],
            false => super::gear::price_tag(t("购买", "Buy"), price),
        };
        let ready = !sold && profile.gold >= price;
        let buy = Operation::Buy {
            day: *day,
            offer,
            price,
        };
        group(
            "li",
            if sold { "ware sold" } else { "ware" },
            vec![
                goods::display(goods::of_reward(terms, &goods)),
                text("span", "soft small", note),
                offer_button("button", ready, face, buy),
            ],
        )
    };
    let cards: Vec<_> = terms.offers(*day).into_iter().zip(0..).map(card).collect();
    let shelf = match cards.is_empty() {
        true => text(
            "p",
            "empty",
            t("今天没有货。", "Nothing is on offer today."),
        ),
        false => group("ul", "wares", cards),
    };
    group(
        "section",
        "stack",
        vec![
            heading(t("今日商店", "Today's offers"), purse::time_left()),
            shelf,
        ],
    )
}
