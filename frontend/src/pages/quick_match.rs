//! Waiting for other people to play with.

use leptos::prelude::*;
use paizhuo_shared::protocol::{PAIR_FULL, Queued, RuleId, TableId};

use super::frame::{framed, way_home};
use super::loadout::loadout_line;
use super::passing_on::pass_on;
use super::{catalogue, wording};
use crate::platform::effect::effect;
use crate::platform::i18n::{Text, t, tf};
use crate::platform::navigation::redirect;
use crate::platform::route::Route;
use crate::platform::{api, storage, upgrade};
use crate::session::{Link, Queue};
use crate::widgets::{
    Icon, button, dynamic, emblem, group, icon, keyed, nothing, seconds, text, words,
};

pub(super) const TITLE: Text = t("快速匹配", "Quick match");

/// The last table that the user was matched to in a pair, and the pair's code, with a space between.
const PAIR: &str = "pair";

/// The code with which the user queued for this table, or else an empty one.
pub(super) fn pair_at(table: &TableId) -> String {
    let kept: String = storage::get(PAIR).unwrap_or_default();
    let code = kept.strip_prefix(table.as_str()).unwrap_or_default();
    code.trim_start().to_owned()
}

pub(super) fn page(rule: RuleId, pair: String) -> AnyView {
    let is_pair = !pair.is_empty();
    let queue = Queue::join(rule.clone(), is_pair.then(|| pair.clone()));
    let invitation = StoredValue::new((rule.clone(), pair.clone()));
    effect(move || {
        if let Some(table) = queue.seated.get() {
            if is_pair {
                storage::set(PAIR, &format!("{table} {pair}"));
            }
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
    let is_half = move || is_pair && queue.place.get().is_none_or(|it| it.partner.is_none());
    let body = keyed(
        move || (stopped(), is_half()),
        move |stage| match stage {
            (Some(link), _) => halted(queue, &link),
            (None, true) => awaiting_partner(queue, invitation.get_value()),
            (None, false) => searching(queue),
        },
    );
    framed(
        TITLE,
        vec![group(
            "div",
            "table-card queue stack",
            vec![group("div", "stack", vec![lid, loadout]), body],
        )],
    )
}

fn awaiting_partner(queue: Queue, (rule, pair): (RuleId, String)) -> AnyView {
    let state = t("等你的搭档……", "Waiting for your partner…");
    let advice = t(
        "把链接发给搭档。对方点开后，你们就一起排队，坐对家。",
        "Send this link to your partner. Once they open it, you wait together and play as a team.",
    );
    let link = dynamic(move || {
        let game = catalogue::rule_name(&rule);
        let words = tf!("来和我搭档玩{game}吧！", "Be my partner at {game}!");
        pass_on(Route::QuickMatch(rule.clone(), pair.clone()).href(), words)
    });
    let parts = vec![
        status(state.into()),
        text("p", "centred", advice),
        link,
        cancel(queue),
    ];
    group("div", "stack", parts)
}

fn status(state: Signal<String>) -> AnyView {
    view! { <p class="queue-state" role="status">{state}</p> }.into_any()
}

fn cancel(queue: Queue) -> AnyView {
    button("button", t("取消", "Cancel"), move || {
        queue.cancel();
        redirect(&Route::Front);
    })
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
    let partner = dynamic(move || match queue.place.get().and_then(|it| it.partner) {
        Some(name) => text("p", "centred", tf!("搭档：{name}", "Your partner: {name}")),
        None => nothing(),
    });
    let parts = vec![
        seats,
        status(state),
        partner,
        text("p", "soft small centred", details),
        offer,
        cancel(queue),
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
        Link::Refused(error) if error.reason.as_deref() == Some(PAIR_FULL) => (
            t(
                "已经有两个人用这个链接组队了。",
                "Two others have paired up with this link.",
            )
            .into(),
            again(t("再试一次", "Try again")),
        ),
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
