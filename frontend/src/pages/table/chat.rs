//! Table talk: quick phrases that each reader sees in their own language, typed lines, and muting.

use leptos::prelude::*;
use paizhuo_shared::protocol::{ChatLine, UserId};
use serde::{Deserialize, Serialize};

use super::lines::lines;
use super::{Drawer, Screen};
use crate::platform::i18n::{Text, t, tf};
use crate::platform::signals::{self, Sound};
use crate::platform::toast::toast;
use crate::platform::{api, storage};
use crate::session::{Link, TableRequest};
use crate::widgets::{attempt, button, dynamic, group, several, switch, text, words};

const CHAT_LIMIT: usize = 200;
const MUTED: &str = "muted";
/// The count of characters left appears when it falls to this.
const NEARLY_FULL: usize = 30;

/// The keys are sent and kept, so they never change.
const PHRASES: [(&str, Text); 8] = [
    (":hello:", t("大家好", "Hello")),
    (":good_luck:", t("祝好运", "Good luck")),
    (":well_played:", t("打得好", "Well played")),
    (":thanks:", t("谢谢", "Thank you")),
    (":one_moment:", t("等我一下", "One moment")),
    (":your_turn:", t("该你了", "Your turn")),
    (":one_more:", t("再来一局", "One more?")),
    (":goodbye:", t("先走了，再见", "Goodbye")),
];

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Muted {
    everyone: bool,
    users: Vec<UserId>,
}

#[derive(Clone, Copy)]
pub(super) struct Chat {
    screen: Screen,
    muted: RwSignal<Muted>,
    /// It outlasts the panel, so that closing that loses nothing.
    typed: RwSignal<String>,
    pub(super) unread: RwSignal<bool>,
}

impl Chat {
    /// Announces others' lines that come while the panel is shut.
    pub(super) fn follow(screen: Screen) -> Self {
        let chat = Self {
            screen,
            muted: RwSignal::new(storage::get(MUTED).unwrap_or_default()),
            typed: RwSignal::default(),
            unread: RwSignal::default(),
        };
        // Its value is the last line's id. That is `None` until the link is up, so old lines are no news.
        Effect::new(move |seen: Option<Option<Option<u64>>>| {
            let last = screen.session.chat.read().last().cloned();
            let open = screen.drawer.get() == Some(Drawer::Chat);
            let (seen, live) = (seen.flatten(), screen.session.link.get() == Link::Live);
            let news = last
                .as_ref()
                .filter(|line| seen.is_some_and(|seen| seen != Some(line.id)));
            if open {
                chat.unread.set(false);
            } else if let Some(line) = news
                .filter(|line| untrack(|| screen.is_inside() && !is_mine(line) && chat.shows(line)))
            {
                chat.unread.set(true);
                let (name, said) = (&line.nickname, said(line));
                signals::play(Sound::Chat);
                toast(tf!("{name}：{said}", "{name}: {said}"));
            }
            (live || seen.is_some()).then(|| last.map(|line| line.id))
        });
        chat
    }

    fn shows(self, line: &ChatLine) -> bool {
        let muted = self.muted.read();
        is_mine(line) || !(muted.everyone || muted.users.contains(&line.user_id))
    }

    pub(super) fn panel(self) -> Vec<AnyView> {
        let items = move || {
            self.screen
                .session
                .chat
                .read()
                .iter()
                .filter(|line| self.shows(line))
                .map(spoken)
                .collect()
        };
        let phrases = PHRASES.map(|(key, phrase)| {
            button("button", phrase, move || {
                self.screen.ask(TableRequest::Say(key.to_owned()))
            })
        });
        let muting = vec![
            text("summary", "", t("屏蔽", "Mute")),
            dynamic(move || self.muting()),
        ];
        vec![
            group("details", "muting", muting),
            lines(
                Drawer::Chat,
                t("还没有人说话。", "Nobody has said anything yet."),
                Box::new(items),
            ),
            group("div", "phrases", phrases.into()),
            self.composer(),
        ]
    }

    /// A switch for everyone, and one for each other person who has spoken.
    fn muting(self) -> AnyView {
        let change = move |change: &dyn Fn(&mut Muted)| {
            self.muted.update(change);
            storage::set(MUTED, &*self.muted.read_untracked());
        };
        let everyone = move |on| change(&|muted| muted.everyone = on);
        let mut switches = vec![switch(
            t("屏蔽所有人", "Mute everyone"),
            None,
            move || self.muted.read().everyone,
            everyone,
        )];
        let mut listed = Vec::new();
        for line in self
            .screen
            .session
            .chat
            .read()
            .iter()
            .filter(|line| !is_mine(line))
        {
            if !listed.contains(&line.user_id) {
                listed.push(line.user_id.clone());
                let (name, user, same) =
                    (&line.nickname, line.user_id.clone(), line.user_id.clone());
                let set = move |on: bool| {
                    change(&|muted| {
                        muted.users.retain(|other| *other != user);
                        muted.users.extend(on.then(|| user.clone()));
                    });
                };
                switches.push(switch(
                    tf!("屏蔽 {name}", "Mute {name}"),
                    None,
                    move || self.muted.read().users.contains(&same),
                    set,
                ));
            }
        }
        several(switches)
    }

    fn composer(self) -> AnyView {
        let Self { screen, typed, .. } = self;
        let send = move |event: web_sys::SubmitEvent| {
            event.prevent_default();
            let line = typed.get_untracked();
            if line.trim().is_empty() {
                return;
            }
            typed.set(String::new());
            attempt(async move {
                let sent = screen
                    .session
                    .request(TableRequest::Say(line.clone()))
                    .await;
                sent.inspect_err(|_| _ = typed.try_update(|typed| typed.insert_str(0, &line)))
            });
        };
        // The browser's own limit counts UTF-16 units.
        let left =
            words(
                move || match CHAT_LIMIT.saturating_sub(typed.read().encode_utf16().count()) {
                    left @ ..=NEARLY_FULL => tf!("还能写 {left} 字", "{left} left"),
                    _ => String::new(),
                },
            );
        let label = t("说点什么", "Say something");
        view! {
            <form class="composer" on:submit=send>
                <input class="input" maxlength=CHAT_LIMIT enterkeyhint="send" aria-label=label.live() placeholder=label.live() prop:value=typed on:input=move |event| typed.set(event_target_value(&event)) />
                {text("span", "soft small", left)}
                <button class="button primary">{t("发送", "Send").live()}</button>
            </form>
        }
        .into_any()
    }
}

fn is_mine(line: &ChatLine) -> bool {
    api::user().is_some_and(|me| me.id == line.user_id)
}

fn said(line: &ChatLine) -> &str {
    let phrase = PHRASES.iter().find(|(key, _)| *key == line.text);
    phrase.map_or(&line.text, |(_, phrase)| phrase.get())
}

fn spoken(line: &ChatLine) -> AnyView {
    let mut parts = vec![text("bdi", "speaker", line.nickname.clone())];
    if line.seat.is_none() {
        parts.push(text("span", "tag", t("观众", "Spectator")));
    }
    parts.push(text("bdi", "said", said(line).to_owned()));
    group("li", if is_mine(line) { "mine" } else { "" }, parts)
}
