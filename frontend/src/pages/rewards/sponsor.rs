//! The host's sponsor: a picture and a link, shown only to a player who asks for them.

use gloo_timers::callback::Interval;
use leptos::prelude::*;
use paizhuo_shared::progression::Operation;

use super::{ask, heading};
use crate::pages::badge::live;
use crate::pages::goods;
use crate::platform::growth::{self, Standing};
use crate::platform::i18n::{Text, t, tf};
use crate::widgets::{button, dialog, group, nothing, several, text, when, words};

const TITLE: Text = t("赞助", "Sponsor");

pub(super) fn sponsor() -> AnyView {
    let open = RwSignal::new(false);
    let card = live(move |standing| {
        let sponsor = &standing.terms.economy.sponsor;
        if !sponsor.on {
            return nothing();
        }
        let left = sponsor
            .views_a_day
            .saturating_sub(standing.today().sponsor_views);
        let way = match left {
            0 => text("span", "soft", t("明天再来", "Come back tomorrow")),
            _ => button("button", t("看一看", "Take a look"), move || {
                open.set(true)
            }),
        };
        let goods = goods::display(goods::of_reward(&standing.terms, &sponsor.reward));
        let left = text(
            "span",
            "soft small",
            tf!("今天还剩 {left} 次", "{left} left today"),
        );
        let offer = group("div", "panel row sponsor", vec![goods, way]);
        group("section", "stack", vec![heading(TITLE, left), offer])
    });
    let shown = move || growth::standing().map_or_else(nothing, |it| viewing(&it, open));
    several(vec![card, when(move || open.get(), shown)])
}

fn viewing(standing: &Standing, open: RwSignal<bool>) -> AnyView {
    let sponsor = &standing.terms.economy.sponsor;
    let wait = RwSignal::new(sponsor.seconds);
    let tick = move || {
        if !document().hidden() {
            wait.try_update(|wait| *wait = wait.saturating_sub(1));
        }
    };
    StoredValue::new_local(Interval::new(1_000, tick));
    let picture = standing
        .sponsor_picture
        .clone()
        .map(|src| view! { <img src=src alt="" /> });
    let (href, name) = (sponsor.link.clone(), sponsor.name.clone());
    let advert = view! { <a class="advert" href=href target="_blank" rel="noopener noreferrer sponsored">{picture}{name}</a> };
    let label = words(move || match wait.get() {
        0 => t("领取奖励", "Claim the reward").get().to_owned(),
        seconds => tf!("{seconds} 秒后可领取", "Ready in {seconds} s"),
    });
    let claim = move || {
        if let Some(standing) = growth::standing().filter(|_| wait.get() == 0) {
            let (day, view) = (standing.day, standing.today().sponsor_views + 1);
            ask(Operation::ViewSponsor { day, view });
            open.set(false);
        }
    };
    let body = vec![
        advert.into_any(),
        button("button primary big", label, claim),
    ];
    dialog(TITLE, move || open.set(false), body)
}
