//! Table talk: quick phrases that each reader sees in their own language, emotes, typed lines, and muting.

use leptos::prelude::*;
use paizhuo_shared::protocol::{ChatLine, Say};

use super::emotes;
use super::lines::lines;
use super::{Drawer, Screen, Sheet};
use crate::pages::sayings::{EMOTES, MUTED, Muted, PHRASES, as_read};
use crate::pages::{EXTRAS, wording};
use crate::platform::effect::effect;
use crate::platform::i18n::{t, tf};
use crate::platform::part::Part;
use crate::platform::signals::{self, Sound};
use crate::platform::toast::toast;
use crate::platform::{api, storage};
use crate::session::{Link, TableRequest};
use crate::stage::Bubble;
use crate::widgets::{
    Icon, attempt, button, dynamic, emote, group, icon_button, several, switch, text, words,
};

const CHAT_LIMIT: usize = 200;
const SMILE: Icon = Icon("M12 3a9 9 0 100 18 9 9 0 000-18M9 9v1M15 9v1M8 14q4 5 8 0");
/// The count of characters left appears when it falls to this.
const NEARLY_FULL: usize = 30;

static ANNOUNCER: Part<fn(Chat, &ChatLine)> = Part::new(EXTRAS, Chat::announce);

#[derive(Clone, Copy)]
pub(super) struct Chat {
    screen: Screen,
    muted: RwSignal<Muted>,
    /// It outlasts the panel, so that closing that loses nothing.
    typed: RwSignal<String>,
    pub(super) unread: RwSignal<bool>,
    /// The lines of the table's room, with no table named.
    pub(super) elsewhere: RwSignal<Vec<ChatLine>>,
}

impl Chat {
    /// Announces each line as it comes.
    pub(super) fn follow(screen: Screen) -> Self {
        let chat = Self {
            screen,
            muted: RwSignal::new(storage::get(MUTED).unwrap_or_default()),
            typed: RwSignal::default(),
            unread: RwSignal::default(),
            elsewhere: RwSignal::default(),
        };
        // Its value is the last line's id. That is `None` until the link is up, so old lines are no news.
        effect(move |seen: Option<Option<Option<u64>>>| {
            let lines = screen.session.chat.read();
            let (seen, live) = (seen.flatten(), screen.session.link.get() == Link::Live);
            if screen.drawer.get() == Some(Drawer::Chat) {
                chat.unread.set(false);
            }
            let is_news = |line: &&ChatLine| seen.is_some_and(|seen| seen < Some(line.id));
            for line in lines.iter().filter(is_news) {
                let line = line.clone();
                leptos::task::spawn_local(async move {
                    if let Ok(announce) = ANNOUNCER.load().await
                        && !chat.unread.is_disposed()
                    {
                        untrack(|| announce(chat, &line));
                    }
                });
            }
            (live || seen.is_some()).then(|| lines.last().map(|line| line.id))
        });
        chat
    }

    /// At the speaker's seat while a round is played, and otherwise in a toast.
    fn announce(self, line: &ChatLine) {
        let screen = self.screen;
        if !screen.is_inside() || !self.shows(line) {
            return;
        }
        let (words, emote) = (self.words(line), emote_in(line));
        let seat = line.seat.filter(|_| screen.session.in_play());
        if !is_mine(line) && screen.drawer.get() != Some(Drawer::Chat) {
            self.unread.update(|unread| *unread |= emote.is_none());
            signals::play(Sound::Chat);
            if seat.is_none() {
                toast(tf!("{}：{words}", "{}: {words}", line.nickname));
            }
        }
        if let Some(seat) = line.seat {
            screen.status.show_bubble(Bubble {
                seat,
                words,
                is_talk: true,
                emote,
                to: line.to,
            });
        }
    }

    /// With who it is for.
    fn words(self, line: &ChatLine) -> String {
        let words = as_read(&line.text);
        let hearer = self.screen.of_table(|table| {
            let mut players = table.players.iter();
            players
                .find(|it| Some(it.seat) == line.to)
                .map(wording::player_name)
        });
        hearer.map_or_else(|| words.to_owned(), |name| format!("{words} → {name}"))
    }

    fn spoken(self, line: &ChatLine) -> AnyView {
        let mut parts = vec![text("bdi", "speaker", line.nickname.clone())];
        if line.seat.is_none() && !line.table_id.as_str().is_empty() {
            parts.push(text("span", "tag", t("观众", "Spectator")));
        }
        parts.extend(emote_in(line).map(emote));
        parts.push(text("bdi", "said", self.words(line)));
        group("li", if is_mine(line) { "mine" } else { "" }, parts)
    }

    fn shows(self, line: &ChatLine) -> bool {
        is_mine(line) || !self.muted.read().has(&line.user_id)
    }

    /// The table's own, with the room's among them.
    fn lines(self) -> Vec<ChatLine> {
        let mut lines = self.screen.session.chat.get();
        for line in self.elsewhere.get() {
            if !lines
                .iter()
                .any(|it| it.id == line.id && it.user_id == line.user_id)
            {
                lines.insert(lines.partition_point(|it| it.id <= line.id), line);
            }
        }
        lines
    }

    pub(super) fn panel(self) -> Vec<AnyView> {
        let items = move || {
            self.lines()
                .iter()
                .filter(|line| self.shows(line))
                .map(|line| self.spoken(line))
                .collect()
        };
        let phrases = PHRASES
            .map(|(key, phrase)| button("button", phrase, move || self.screen.ask(to_all(key))));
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
        for line in self.lines().iter().filter(|line| !is_mine(line)) {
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
                let sent = screen.session.request(to_all(&line)).await;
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
                {icon_button("button quiet wordless", SMILE, emotes::TITLE, move || screen.open(Sheet::Emotes(None)))}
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

fn emote_in(line: &ChatLine) -> Option<usize> {
    EMOTES.iter().position(|(key, _)| *key == line.text)
}

fn to_all(text: &str) -> TableRequest {
    let (text, to) = (text.to_owned(), None);
    TableRequest::Say(Say { text, to })
}
