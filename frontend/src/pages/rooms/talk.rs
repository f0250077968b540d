//! A room's chat, calling its members, and being called.

use leptos::html::Div;
use leptos::prelude::*;
use leptos::task::spawn_local;
use paizhuo_shared::protocol::{LineKind, Room, RoomLine, UserId};

use super::{me, name_of};
use crate::pages::{sayings, wording};
use crate::platform::api::rooms;
use crate::platform::effect::effect;
use crate::platform::i18n::{t, tf};
use crate::platform::signals::{self, Sound};
use crate::platform::toast::toast;
use crate::platform::{device, push};
use crate::session::{Link, LiveRoom};
use crate::widgets::{attempt, dynamic, group, several, switch, text};

/// After such a pause, a line has its time over it.
const LULL_MS: u64 = 1_800_000;

/// What follows the speaker's name.
pub(in crate::pages) fn words(room: &Room, line: &RoomLine) -> String {
    let whom = line
        .about
        .as_ref()
        .map(|it| name_of(room, it))
        .filter(|name| !name.is_empty());
    let whom = whom.unwrap_or_else(|| tf!("一位成员", "a member"));
    match line.kind {
        LineKind::Said => sayings::as_read(&line.text).to_owned(),
        LineKind::Called => tf!("叫大家来玩。", "is calling everyone to play."),
        LineKind::Nudged => tf!("在等 {whom}。", "is waiting for {whom}."),
        LineKind::Confirmed => tf!(
            "确认了 {whom} 换到另一台设备。",
            "confirmed that {whom} is on another device now."
        ),
        LineKind::TookBack => tf!(
            "在原来的设备上拿回了位子。",
            "took their place back on their old device."
        ),
    }
}

/// Hands `hear` each line that comes from now on, unless it is the user's own or a muted speaker's.
pub(in crate::pages) fn listen(live: LiveRoom, hear: impl Fn(&RoomLine, String) + 'static) {
    effect(move |seen: Option<Option<u64>>| {
        let (seen, lines) = (seen.flatten(), live.chat.read());
        let is_news = |line: &&RoomLine| seen.is_some_and(|seen| seen < line.id);
        untrack(|| {
            for line in lines
                .iter()
                .filter(is_news)
                .filter(|it| it.user_id != me() && is_heard(it))
            {
                let (name, words) = (&line.nickname, live.of(|room| words(room, line)));
                hear(
                    line,
                    match line.kind {
                        LineKind::Said => tf!("{name}：{words}", "{name}: {words}"),
                        _ => format!("{name} {words}"),
                    },
                );
            }
        });
        (seen.is_some() || live.link.get() == Link::Live)
            .then(|| lines.last().map_or(0, |it| it.id))
    });
}

/// Everybody is told of a place that has moved.
fn is_heard(line: &RoomLine) -> bool {
    matches!(line.kind, LineKind::Confirmed | LineKind::TookBack)
        || !sayings::is_muted(&line.user_id)
}

pub(super) fn chat(live: LiveRoom) -> AnyView {
    let (typed, frame) = (RwSignal::new(String::new()), NodeRef::<Div>::new());
    listen(live, |line, words| {
        signals::play(Sound::Chat);
        if line.kind != LineKind::Said {
            toast(words);
        }
    });
    effect(move || {
        live.chat.track();
        if let Some(frame) = frame.get() {
            request_animation_frame(move || frame.set_scroll_top(frame.scroll_height()));
        }
    });
    let lines = dynamic(move || {
        let (mut items, mut last) = (Vec::new(), 0);
        for line in live
            .chat
            .read()
            .iter()
            .filter(|it| it.user_id == me() || is_heard(it))
        {
            if std::mem::replace(&mut last, line.at) + LULL_MS < line.at {
                items.push(text("li", "room-time", wording::moment(line.at)));
            }
            let said = untrack(|| live.room.get())
                .map(|room| words(&room, line))
                .unwrap_or_default();
            let class = match line.kind {
                LineKind::Said if line.user_id == me() => "mine",
                LineKind::Said => "",
                _ => "soft",
            };
            items.push(group(
                "li",
                class,
                vec![
                    text("bdi", "speaker", line.nickname.clone()),
                    text("bdi", "said", said),
                ],
            ));
        }
        match items.is_empty() {
            true => text(
                "p",
                "soft",
                t(
                    "还没有人说话。在牌桌上说的话也会在这里。",
                    "Nobody has said anything yet. Table talk shows here too.",
                ),
            ),
            false => group("ol", "", items),
        }
    });
    let send = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        let line = typed.try_update(std::mem::take).unwrap_or_default();
        if !line.trim().is_empty() {
            let sending = rooms::say(live.id(), line.clone());
            attempt(async move {
                sending
                    .await
                    .inspect_err(|_| _ = typed.try_update(|typed| typed.insert_str(0, &line)))
            });
        }
    };
    let (title, label) = (t("聊天", "Chat"), t("说点什么", "Say something"));
    let panel = view! {
        <div class="room-chat">
            <div class="drawer-lines" role="log" tabindex="0" aria-label=title.live() node_ref=frame>{lines}</div>
            <form class="composer" on:submit=send>
                <input class="input" maxlength="200" enterkeyhint="send" aria-label=label.live() placeholder=label.live() prop:value=typed on:input=move |event| typed.set(event_target_value(&event)) />
                <button class="button primary">{t("发送", "Send").live()}</button>
            </form>
        </div>
    };
    group(
        "section",
        "stack",
        vec![text("h2", "", title), panel.into_any()],
    )
}

/// Calls one member, or else everyone, and says who will hear of it.
pub(super) fn call(live: LiveRoom, whom: Option<UserId>) {
    let is_called = |user: &UserId| *user != me() && whom.as_ref().is_none_or(|it| it == user);
    let away = untrack(|| {
        live.of(|room| {
            room.members
                .iter()
                .filter(|it| !it.online && is_called(&it.user_id))
                .count()
        })
    });
    let calling = rooms::call(live.id(), whom);
    attempt(async move {
        let notified = calling.await?.notified as usize;
        toast(untrack(|| match away.saturating_sub(notified) {
            0 => tf!("叫过了。", "They have been called."),
            deaf => tf!(
                "叫过了。有 {deaf} 人不在线又没开通知，得另外告诉他们。",
                "Called. Away with notices off: {deaf}. Tell them another way."
            ),
        }));
        Ok(())
    });
}

/// The switch for Web Push, or why there is none.
pub(super) fn notices() -> AnyView {
    if !push::is_possible() {
        let cause = match device::is_ios() && !device::is_wechat() {
            true => t(
                "把本站加到主屏幕，就能在别人叫你时收到通知。",
                "Add this site to your Home Screen to be notified when somebody calls you.",
            ),
            false => t(
                "这个浏览器收不到通知：页面关着时，别人叫不到你。",
                "This browser takes no notices, so nobody can call you while the page is closed.",
            ),
        };
        return text("p", "soft small", cause);
    }
    let on = RwSignal::new(false);
    spawn_local(async move {
        if push::resume().await {
            on.try_set(true);
        }
    });
    let set = move |wanted| {
        on.set(wanted);
        attempt(async move {
            let done = if wanted {
                push::start().await
            } else {
                push::stop().await
            };
            done.inspect_err(|_| _ = on.try_set(false))
        });
    };
    let meaning = t(
        "有人叫你，或者牌桌等了你一分钟时。",
        "When somebody calls you, or a table has waited a minute for you.",
    );
    several(vec![switch(
        t("页面关着也通知我", "Notify me when the page is closed"),
        Some(meaning),
        move || on.get(),
        set,
    )])
}
