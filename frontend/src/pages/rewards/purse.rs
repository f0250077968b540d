//! The balances: the bar on the reward screens, and what a round paid.

use leptos::prelude::*;
use paizhuo_shared::progression::{Payout, Terms, Unpaid};

use super::{CUP, LEADERBOARDS};
use crate::pages::badge::{QUIET, gold, is_quiet, live};
use crate::pages::goods;
use crate::platform::growth::{self, Standing, saved};
use crate::platform::i18n::{t, tf};
use crate::platform::route::Route;
use crate::session::Session;
use crate::widgets::{group, icon, link, nothing, seconds, switch, text, words};

pub(super) fn quiet_switch() -> AnyView {
    switch(
        t(
            "在带装备的游戏里显示奖励",
            "Show rewards in games that have gear",
        ),
        Some(t(
            "关掉后照样有奖励，可以从“我的”回到这里。",
            "You earn them either way. Your own page leads back here.",
        )),
        || !is_quiet(),
        |shown| saved::set(QUIET, &!shown),
    )
}

pub(super) fn bar() -> AnyView {
    let clock = seconds();
    let stamina = move |part: fn(u32, u32, u64) -> String| {
        words(move || {
            clock.track();
            let Some(standing) = growth::standing() else {
                return String::new();
            };
            let (rules, now) = (&standing.terms.economy.stamina, growth::calendar().now);
            let stamina = standing.profile.stamina.refilled(rules, now);
            let wait = (stamina.at + rules.refill_ms()).saturating_sub(now);
            part(stamina.amount, rules.cap, wait.div_ceil(1000))
        })
    };
    let refill = stamina(|amount, cap, seconds| {
        let wait = format!("{}:{:02}", seconds / 60, seconds % 60);
        match amount < cap {
            true => tf!("体力 · {wait}", "Stamina · {wait}"),
            false => t("体力", "Stamina").get().to_owned(),
        }
    });
    let balance = |picture, amount, name| {
        let figures = group("span", "", vec![amount, text("small", "", name)]);
        group("div", "balance", vec![picture, figures])
    };
    let amount = text("b", "", stamina(|amount, cap, _| format!("{amount}/{cap}")));
    let boards = vec![icon(CUP), text("span", "label", LEADERBOARDS)];
    group(
        "div",
        "purse",
        vec![
            balance(
                goods::coin(),
                gold("pop purse-gold"),
                t("金币", "Gold").into(),
            ),
            balance(goods::bolt(), amount, refill),
            link(
                "button quiet purse-boards",
                Route::Leaderboards(None).href(),
                boards,
            ),
        ],
    )
}

/// How long today's tasks and offers last.
pub(super) fn time_left() -> AnyView {
    let clock = seconds();
    let left = words(move || {
        clock.track();
        let calendar = growth::calendar();
        let minutes = calendar
            .day_ends
            .saturating_sub(calendar.now)
            .div_ceil(60_000);
        let (hours, minutes) = (minutes / 60, minutes % 60);
        tf!(
            "{hours} 小时 {minutes} 分后刷新",
            "New in {hours} h {minutes} min"
        )
    });
    text("span", "soft small", left)
}

/// One line for the result of the session's last round, once it is known what that paid.
pub(in crate::pages) fn payout(session: Session) -> AnyView {
    live(move |Standing { terms, profile, .. }| {
        let commitment = session.round.with(|round| Some(round.as_ref()?.commitment));
        match &profile.last_round {
            Some(paid) if Some(paid.commitment) == commitment && !is_quiet() => {
                let (outcome, seat) = (session.outcome.read(), session.seat.get());
                let won = outcome
                    .iter()
                    .flat_map(|it| &it.winners)
                    .any(|it| Some(*it) == seat);
                line(terms, paid, won)
            }
            _ => nothing(),
        }
    })
}

fn line(terms: &Terms, Payout { change, unpaid, .. }: &Payout, won: bool) -> AnyView {
    let mut parts = Vec::new();
    for good in goods::of_change(terms, change) {
        let words = text("span", "", format!("+{}", good.words));
        parts.push(group("span", "payout-good", vec![good.picture(), words]));
    }
    if let points @ 1.. = change.points {
        parts.push(text(
            "span",
            "payout-good",
            tf!("+{points} 积分", "+{points} points"),
        ));
    }
    let remark = match unpaid {
        Some(Unpaid::NoStamina) => Some(t(
            "体力用完了，这一局没有奖励。",
            "No stamina was left, so this round earned nothing.",
        )),
        Some(Unpaid::OfflineCap) => Some(t(
            "今天的单机奖励已经领满。",
            "Today's rewards for offline rounds are used up.",
        )),
        Some(Unpaid::Surrendered) if won => Some(t(
            "这一局结束得太早，没有奖励。",
            "The round was too short to earn anything.",
        )),
        Some(Unpaid::Surrendered) => Some(t(
            "没打完的一局没有奖励。",
            "A round that is given up earns nothing.",
        )),
        None if growth::is_stuck() => Some(t("联网后保存", "Not saved yet")),
        None => None,
    };
    parts.extend(remark.map(|remark| text("span", "soft", remark)));
    group("p", "payout", parts)
}
