//! Waiting for other people to play with.

use leptos::prelude::*;
use paizhuo_shared::protocol::{Queued, RuleId};

use super::frame::{framed, way_home};
use super::loadout::loadout_line;
use super::{catalogue, wording};
use crate::platform::i18n::{Text, t, tf};
use crate::platform::navigation::redirect;
use crate::platform::route::Route;
use crate::platform::{api, upgrade};
use crate::session::{Link, Queue};
use crate::widgets::{
    Icon, button, dynamic, emblem, group, icon, keyed, nothing, seconds, text, words,
};

pub(super) const TITLE: Text = t("快速匹配", "Quick match");

pub(super) fn page(rule: RuleId) -> AnyView {
    let queue = Queue::join(rule.clone());
    Effect::new(move || {
        if let Some(table) = queue.seated.get() {
            redirect(&Route::Table(table));
        }
    });
    let id = rule.clone();
    let loadout = keyed(
        move || catalogue::rule(&id),
        |rule| rule.map_or_else(nothing, |rule| loadout_line(rule, true, || true)),
    );
    let lid = dynamic(move || {
        let emblem = catalogue::rule(&rule).map_or_else(nothing, |rule| emblem(&rule));
        let lines = vec![
            text("h1", "", TITLE),
            text("p", "", catalogue::rule_name(&rule)),
        ];
        let parts = vec![
            group("div", "grow", lines),
            group("div", "game-emblem", vec![emblem]),
        ];
        group("div", "game-lid", parts)
    });
    let stopped = move || Some(queue.link.get()).filter(Link::has_ended);
    let body = keyed(stopped, move |stopped| match stopped {
        None => searching(queue),
        Some(link) => halted(queue, &link),
    });
    framed(
        TITLE,
        vec![group(
            "div",
            "table-card queue stack",
            vec![group("div", "stack", vec![lid, loadout]), body],
        )],
    )
}

fn searching(queue: Queue) -> AnyView {
    let now = seconds();
    let seats = dynamic(move || {
        let place = queue.place.get();
        let (waiting, needed) = place.map_or((1, 1), |place| (place.waiting, place.needed));
        let seat = |number| match number < waiting.min(u32::from(needed).saturating_sub(1).max(1)) {
            true => group("span", "avatar", vec![icon(Icon::PERSON)]),
            false => group("span", "avatar sought", Vec::new()),
        };
        group("div", "queue-seats", (0..needed.into()).map(seat).collect())
    });
    let state = words(move || match (queue.link.get(), queue.place.get()) {
        (Link::Live, Some(place)) => progress(&place),
        (Link::Offline, _) => t("没有网络。", "You are offline.").get().to_owned(),
        _ => t("正在连接……", "Connecting…").get().to_owned(),
    });
    let details = words(move || {
        let Some(place) = queue.place.get() else {
            return String::new();
        };
        let waited = ((now.get() - place.since as f64) / 1000.0).max(0.0) as u32;
        let waited = format!("{}:{:02}", waited / 60, waited % 60);
        let rating = wording::rating(place.rating);
        tf!(
            "已等 {waited} · 你的等级分 {rating}",
            "Waited {waited} · Your rating {rating}"
        )
    });
    let offered = move || {
        let place = queue.place.get();
        place.is_some_and(|place| place.bots_offered && !place.bots_accepted)
    };
    let offer = keyed(offered, move |offered| {
        if !offered {
            return nothing();
        }
        let label = t("不等了，和电脑玩", "Play with bots instead");
        let note = t("有电脑的牌局不计等级分。", "A game with bots is not rated.");
        let parts = vec![
            button("button primary big", label, move || queue.take_bots()),
            text("p", "soft small centred", note),
        ];
        group("div", "stack", parts)
    });
    let cancel = button("button", t("取消", "Cancel"), move || {
        queue.cancel();
        redirect(&Route::Front);
    });
    let parts = vec![
        seats,
        view! { <p class="queue-state" role="status">{state}</p> }.into_any(),
        text("p", "soft small centred", details),
        offer,
        cancel,
    ];
    group("div", "stack", parts)
}

fn progress(place: &Queued) -> String {
    let short = u32::from(place.needed).saturating_sub(place.waiting);
    let words = match short {
        _ if place.bots_accepted => t("马上开始……", "Starting in a moment…"),
        0 => t(
            "正在找水平相近的对手……",
            "Looking for players near your level…",
        ),
        1 => t("还差 1 个人……", "Waiting for 1 more player…"),
        _ => return tf!("还差 {short} 个人……", "Waiting for {short} more players…"),
    };
    words.get().to_owned()
}

fn halted(queue: Queue, link: &Link) -> AnyView {
    let again = |label| button("button primary", label, move || queue.retry());
    let (cause, remedy) = match link.clone() {
        Link::Refused(error) => (
            words(move || api::explain(&error)),
            again(t("再试一次", "Try again")),
        ),
        Link::Outdated => (
            api::OUTDATED.into(),
            button("button primary", t("刷新", "Reload"), upgrade::reload),
        ),
        _ => (
            t(
                "你在另一个窗口换了或取消了匹配。",
                "Another window has taken over your search.",
            )
            .into(),
            again(t("在这里继续", "Search here")),
        ),
    };
    group(
        "div",
        "stack",
        vec![text("p", "centred", cause), remedy, way_home()],
    )
}
