//! The screens of progression. Elsewhere it shows only as a badge in the header and a line under a
//! round's result, and a player can put both away.

mod gear;
mod goals;
mod purse;
mod shop;
mod sponsor;
mod today;

use leptos::prelude::*;
use paizhuo_shared::progression::Operation;

pub(super) use self::purse::payout;
use super::frame::way_home;
use super::{framed, notice};
use crate::pages::badge::{TITLE, live, red_dot};
use crate::pages::goods;
use crate::platform::api;
use crate::platform::growth::{self, Standing};
use crate::platform::i18n::{Text, t};
use crate::platform::route::{Route, Section};
use crate::platform::toast::toast;
use crate::session;
use crate::widgets::{Icon, group, icon, keyed, link, several, text, when};

pub(super) const LEADERBOARDS: Text = t("排行榜", "Leaderboards");
const CUP: Icon =
    Icon("M7 4h10v6a5 5 0 01-10 0zM7 6H3c0 4 2 5 4 5M17 6h4c0 4-2 5-4 5M12 15v5M8 20h8");

pub(super) fn page(section: Section) -> AnyView {
    session::stay_connected();
    let content = move |on: bool| {
        if !on {
            let advice = t(
                "这个站点没有开启奖励，或者还没有连上服务器。",
                "This site has no rewards, or the server has not been reached yet.",
            );
            return notice(TITLE, advice.into(), vec![way_home()]);
        }
        let body = match section {
            Section::Today => today::today(),
            Section::Shop => live(shop::shop),
            Section::Gear => live(gear::gear),
            Section::Milestones => live(goals::milestones),
        };
        let unsaved = t(
            "还没有保存到服务器，连上后会自动补上。",
            "Not saved to the server yet. It will be sent when there is a connection.",
        );
        several(vec![
            text("h1", "visually-hidden", TITLE),
            group(
                "div",
                "stack",
                vec![
                    purse::bar(),
                    when(growth::is_stuck, move || text("p", "unsaved", unsaved)),
                    live(move |standing| tabs(standing, section)),
                ],
            ),
            body,
        ])
    };
    framed(TITLE, vec![keyed(|| growth::standing().is_some(), content)])
}

/// The ways here from the user's own page, which remain when the badge has been put away.
pub(super) fn ways() -> AnyView {
    let way = |picture, label: Text, route: Route| {
        link(
            "button grow",
            route.href(),
            vec![icon(picture), text("span", "", label)],
        )
    };
    let rewards = live(move |_| way(goods::COIN, TITLE, Route::Rewards(Section::Today)));
    group(
        "div",
        "row",
        vec![rewards, way(CUP, LEADERBOARDS, Route::Leaderboards(None))],
    )
}

fn tabs(standing: &Standing, shown: Section) -> AnyView {
    let tab = |section: Section| {
        let name = match section {
            Section::Today => t("今日", "Today"),
            Section::Shop => t("商店", "Shop"),
            Section::Gear => t("装备", "Gear"),
            Section::Milestones => t("成就", "Milestones"),
        };
        let face = vec![text("span", "", name), red_dot(standing.has_dot(section))];
        let (href, current) = (
            Route::Rewards(section).href(),
            (section == shown).then_some("page"),
        );
        view! { <a href=href aria-current=current>{face}</a> }.into_any()
    };
    let has_gear = !standing.terms.collectibles.is_empty();
    let sections = Section::ALL
        .into_iter()
        .filter(|it| has_gear || *it != Section::Gear);
    group("nav", "reward-tabs", sections.map(tab).collect())
}

/// A heading with a remark beside it.
fn heading(title: Text, remark: AnyView) -> AnyView {
    group("div", "row", vec![text("h2", "grow", title), remark])
}

/// A button that asks for an operation. It keeps the focus once it is spent, and until it is `ready`
/// a press says what is missing.
fn offer_button(class: &'static str, ready: bool, face: Vec<AnyView>, asked: Operation) -> AnyView {
    let waiting = (!ready).then_some("true");
    view! { <button type="button" class=class aria-disabled=waiting on:click=move |_| ask(asked.clone())>{face}</button> }
        .into_any()
}

fn ask(operation: Operation) {
    let raised = matches!(operation, Operation::Raise { .. });
    match growth::ask(operation) {
        Ok(_) if raised => {}
        Ok(change) => goods::announce(&change),
        Err(refusal) => toast(api::explain(&refusal)),
    }
}

/// How far `count` is on its way to `goal`, for the eye alone.
fn meter(count: u32, goal: u32) -> AnyView {
    let width = format!(
        "{}%",
        (u64::from(count) * 100 / u64::from(goal.max(1))).min(100)
    );
    view! { <span class="meter"><span style:width=width></span></span> }.into_any()
}
