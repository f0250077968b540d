//! One line that says the most pressing thing about the link or the seat, with its remedy.

use leptos::prelude::*;
use paizhuo_shared::protocol::{Absence, TableSettings};

use super::{Phase, Screen};
use crate::pages::wording;
use crate::platform::i18n::{Text, t, tf};
use crate::platform::{api, prefs, storage, upgrade};
use crate::session::{Link, TableRequest};
use crate::widgets::{button, element, group, keyed, nothing, text};

#[derive(Clone, PartialEq)]
enum Remedy {
    TakeBack,
    Reload,
    Ask(TableRequest),
    Dismiss,
    AlwaysWait(bool),
}

type News = (String, Vec<(Text, Remedy)>);

pub(super) fn banner(screen: Screen) -> AnyView {
    let warned = RwSignal::new(false);
    let news = move || {
        let pressing = of_link(screen).or_else(|| of_seat(screen));
        pressing.or_else(|| of_missed_claim(screen)).or_else(|| {
            let words = t(
                "浏览器存不了数据。可以接着玩，但请别刷新或关闭页面。",
                "This browser cannot save. You can play on, but do not reload or close the page.",
            );
            (storage::failing() && !warned.get())
                .then(|| say(words, Some((t("知道了", "OK"), Remedy::Dismiss))))
        })
    };
    let line = keyed(news, move |news| {
        let Some((words, remedy)) = news else {
            return nothing();
        };
        let mut parts = vec![text("p", "", words)];
        parts.extend(remedy.into_iter().map(|(label, remedy)| {
            button("button quiet", label, move || match &remedy {
                Remedy::TakeBack => screen.session.take_back(),
                Remedy::Reload => upgrade::reload(),
                Remedy::Ask(request) => screen.ask(request.clone()),
                Remedy::Dismiss => warned.set(true),
                Remedy::AlwaysWait(on) => screen.session.claims.choose(*on),
            })
        }));
        group("div", "banner", parts)
    });
    element("div", "")
        .attr("role", "status")
        .holding(vec![line])
}

fn say(words: Text, remedy: Option<(Text, Remedy)>) -> News {
    (words.get().to_owned(), Vec::from_iter(remedy))
}

fn of_missed_claim(screen: Screen) -> Option<News> {
    let answers = vec![
        (t("都等我", "Yes"), Remedy::AlwaysWait(true)),
        (t("不用", "No"), Remedy::AlwaysWait(false)),
    ];
    let offer = t(
        "刚才那张牌没来得及要。以后都等你吗？别人会看出你有牌可要。",
        "You missed a claim. Always wait for you? Others will see when you have one.",
    );
    let unasked = screen.session.claims.missed.get() && prefs::get().always_wait.is_none();
    unasked.then(|| (offer.get().to_owned(), answers))
}

fn of_link(screen: Screen) -> Option<News> {
    let again = Some((t("马上重试", "Try now"), Remedy::TakeBack));
    Some(match screen.session.link.get() {
        Link::Live if screen.session.stalled.get() => say(
            t(
                "服务器暂时没有回应，恢复后会自动继续。",
                "The server is not answering. Play goes on when it does.",
            ),
            None,
        ),
        Link::Live | Link::Outside | Link::Gone(_) | Link::Refused(_) => return None,
        Link::Connecting if screen.phase() == Phase::Connecting => return None,
        Link::Connecting => say(t("正在连接……", "Connecting…"), None),
        Link::Reconnecting => say(
            t("连接断了，正在重连……", "Connection lost. Reconnecting…"),
            again,
        ),
        Link::Offline => say(
            t(
                "没有网络。有网后会自动连上。",
                "You are offline. The table comes back with the network.",
            ),
            again,
        ),
        Link::Replaced => say(
            t(
                "你在另一个窗口打开了这一桌。",
                "This table is open in another window.",
            ),
            Some((t("在这里继续", "Play here"), Remedy::TakeBack)),
        ),
        Link::Outdated => say(api::OUTDATED, Some((t("刷新", "Reload"), Remedy::Reload))),
    })
}

fn of_seat(screen: Screen) -> Option<News> {
    let table = screen.session.table.get().filter(|_| screen.is_inside())?;
    let me = screen.me();
    let remedy = |label, request| Some((label, Remedy::Ask(request)));
    if let Some(seat) = table.paused_by {
        let name = table
            .players
            .iter()
            .find(|player| player.seat == seat)
            .map(wording::player_name);
        let words = match name.filter(|_| screen.session.seat.get() != Some(seat)) {
            Some(name) => tf!("{name} 暂停了牌局。", "{name} has paused the game."),
            None => t("牌局已暂停。", "The game is paused.").get().to_owned(),
        };
        return Some((
            words,
            Vec::from_iter(me.and(remedy(t("继续", "Resume"), TableRequest::Pause(false)))),
        ));
    }
    if me.is_some_and(|me| me.autoplay || me.stand_in) {
        let back = remedy(t("我自己来", "Play myself"), TableRequest::Autoplay(false));
        return Some(say(
            t("电脑正在替你打。", "A bot is playing for you."),
            back,
        ));
    }
    if screen.is_newcomer() {
        return Some(say(
            t(
                "下一局发牌时你就上桌。",
                "You take a seat at the next deal.",
            ),
            None,
        ));
    }
    let waits = table.absence == Absence::Wait
        && table.locked.is_none()
        && screen.phase() == Phase::Playing;
    let mine = screen.session.seat.get();
    let absent = table.players.iter().find(|player| {
        waits
            && Some(player.seat) != mine
            && player.user_id.is_some()
            && !player.online
            && !player.autoplay
            && !player.bot
    })?;
    let name = &absent.nickname;
    let stand_in = TableSettings {
        absence: Some(Absence::StandIn),
        ..TableSettings::default()
    };
    let remedy = remedy(
        t("让电脑代打", "Let a bot stand in"),
        TableRequest::Settings(stand_in),
    );
    Some((
        tf!(
            "{name} 掉线了，正在等。",
            "Waiting for {name}, who is offline."
        ),
        Vec::from_iter(remedy.filter(|_| mine.is_some())),
    ))
}
