//! What comes each day: the sign-in, the tasks and the sponsor. Codes are redeemed here too.

use leptos::prelude::*;
use paizhuo_shared::progression::{Operation, Reward};

use super::{goals, heading, offer_button, purse, sponsor};
use crate::pages::badge::live;
use crate::pages::goods;
use crate::platform::api;
use crate::platform::growth::{self, Standing};
use crate::platform::i18n::{t, tf};
use crate::widgets::{Field, form, group, icon, nothing, text};

pub(super) fn today() -> AnyView {
    let tasks = vec![
        heading(t("每日任务", "Daily tasks"), purse::time_left()),
        live(goals::tasks),
    ];
    let first = vec![live(sign_in), group("section", "stack", tasks)];
    let second = vec![
        sponsor::sponsor(),
        redeem(),
        group("div", "panel", vec![purse::quiet_switch()]),
    ];
    group(
        "div",
        "columns",
        vec![
            group("div", "column", first),
            group("div", "column", second),
        ],
    )
}

fn sign_in(standing: &Standing) -> AnyView {
    let cycle = &standing.terms.economy.sign_in;
    let total = standing.profile.lifetime.sign_ins;
    let due = standing.today().progress.sign_ins == 0;
    // The cycle stays in sight on the day that completes it.
    let today = total.saturating_sub((!due).into()) as usize % cycle.len().max(1);
    let tile = |(place, reward): (usize, &Reward)| {
        let taken = place < today || (place == today && !due);
        let class = match taken {
            true => "tile taken",
            false if place == today => "tile ready",
            false => "tile",
        };
        let number = place + 1;
        let mut head = vec![text("span", "", tf!("第 {number} 天", "Day {number}"))];
        if taken {
            head.extend([
                icon(goods::TICK),
                text("span", "visually-hidden", goals::CLAIMED),
            ]);
        }
        let goods = goods::display(goods::of_reward(&standing.terms, reward));
        group("li", class, vec![group("span", "tile-head", head), goods])
    };
    let (class, label) = match due {
        true => (
            "button primary big",
            t("领取今日奖励", "Claim today's reward"),
        ),
        false => ("button big", t("今天已签到", "Claimed. Come back tomorrow")),
    };
    let day = standing.day;
    let days = match total {
        0 | 1 => nothing(),
        _ => text(
            "span",
            "soft small",
            tf!("累计 {total} 天", "{total} days so far"),
        ),
    };
    group(
        "section",
        "stack sign-in",
        vec![
            heading(t("每日签到", "Daily sign-in"), days),
            group("ol", "week", cycle.iter().enumerate().map(tile).collect()),
            offer_button(
                class,
                due,
                vec![text("span", "", label)],
                Operation::SignIn { day },
            ),
        ],
    )
}

fn redeem() -> AnyView {
    let code = RwSignal::new(String::new());
    let field = Field::required(t("兑换码", "Code"), "off", code);
    let form = form(vec![field], t("兑换", "Redeem"), move || async move {
        goods::announce(&api::redeem(code.get_untracked()).await?);
        code.try_set(String::new());
        growth::send();
        Ok(())
    });
    group(
        "section",
        "stack redeem",
        vec![
            text("h2", "", t("兑换礼包", "Redeem a code")),
            group("div", "panel", vec![form]),
        ],
    )
}
