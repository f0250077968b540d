//! The offer to bring this browser's guest along, on becoming somebody else.

use leptos::prelude::*;
use paizhuo_shared::protocol::User;

use crate::platform::api;
use crate::platform::i18n::{t, tf};
use crate::platform::toast::toast;
use crate::widgets::{switch, when, words};

/// Nothing unless the present user is a guest.
pub(crate) fn offer(wanted: RwSignal<bool>) -> AnyView {
    let guest = || api::user().filter(|user| user.guest);
    let label = move || {
        let name = guest().map(|user| user.nickname).unwrap_or_default();
        tf!(
            "带上“{name}”的牌桌和战绩",
            "Bring along the tables and history of {name}"
        )
    };
    let note = t(
        "不带的话，这位游客就找不回来了。",
        "Otherwise this browser forgets that guest.",
    );
    when(
        move || guest().is_some(),
        move || {
            switch(
                words(label),
                Some(note),
                move || wanted.get(),
                move |on| wanted.set(on),
            )
        },
    )
}

pub(super) fn greet(user: &User) {
    let name = &user.nickname;
    toast(if api::is_bringing_unfinished(user) {
        tf!(
            "欢迎，{name}！游客的牌桌和战绩还没带完，下次打开时会接着带。",
            "Welcome, {name}! The rest of the guest's tables and history will follow on your next visit."
        )
    } else {
        tf!("欢迎，{name}！", "Welcome, {name}!")
    });
}
