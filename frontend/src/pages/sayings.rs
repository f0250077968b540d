//! What every chat shares: the phrases and emotes, and whom this browser has muted.

use paizhuo_shared::protocol::UserId;
use serde::{Deserialize, Serialize};

use crate::platform::i18n::{Text, t};
use crate::platform::storage;

pub(super) const MUTED: &str = "muted";

/// The keys are sent and kept, so they never change.
pub(super) const PHRASES: [(&str, Text); 8] = [
    (":hello:", t("大家好", "Hello")),
    (":good_luck:", t("祝好运", "Good luck")),
    (":well_played:", t("打得好", "Well played")),
    (":thanks:", t("谢谢", "Thank you")),
    (":one_moment:", t("等我一下", "One moment")),
    (":your_turn:", t("该你了", "Your turn")),
    (":one_more:", t("再来一局", "One more?")),
    (":goodbye:", t("先走了，再见", "Goodbye")),
];

/// In the order of `frontend/art/emotes.svg`. The keys are sent, so they never change.
pub(super) const EMOTES: [(&str, Text); 8] = [
    (":thumbs_up:", t("点赞", "Thumbs up")),
    (":laugh:", t("大笑", "Laugh")),
    (":wow:", t("吃惊", "Wow")),
    (":cry:", t("大哭", "Tears")),
    (":tea:", t("请喝茶", "Tea")),
    (":flower:", t("送花", "A flower")),
    (":heart:", t("爱心", "A heart")),
    (":thinking:", t("想一想", "Thinking")),
];

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Muted {
    pub(super) everyone: bool,
    pub(super) users: Vec<UserId>,
}

impl Muted {
    pub(super) fn has(&self, user: &UserId) -> bool {
        self.everyone || self.users.contains(user)
    }
}

pub(super) fn is_muted(user: &UserId) -> bool {
    storage::get::<Muted>(MUTED).is_some_and(|muted| muted.has(user))
}

/// A line's text, or for a phrase or an emote its words in the reader's language.
pub(super) fn as_read(text: &str) -> &str {
    let known = PHRASES.iter().chain(&EMOTES).find(|it| it.0 == text);
    known.map_or(text, |(_, phrase)| phrase.get())
}
