//! The user's own page: who they are, their tables and rounds, and their settings.

mod account;
pub(super) mod bringing;
mod history;
pub(super) mod keep;
pub(super) mod key;
pub(super) mod moving;
mod on_device;
mod personal;

use leptos::prelude::*;

pub(super) use self::account::signed_out;
use super::settings::settings;
use super::{framed, my_tables, rewards};
use crate::platform::i18n::{Text, t};
use crate::platform::{api, appearance};
use crate::widgets::{group, keyed, text, when};

pub(super) fn page() -> AnyView {
    let title = t("我的", "Me");
    let history = keyed(|| api::user().map(|user| user.id), |_| history::history());
    let own = vec![
        section(t("账号", "Account"), account::account()),
        section(t("设置", "Settings"), settings()),
        personal::personal(),
    ];
    let games = vec![
        when(appearance::shows_rewards, rewards::ways),
        my_tables::my_tables(my_tables::fetch(), usize::MAX),
        history,
        on_device::rounds(),
    ];
    let columns = vec![group("div", "column", own), group("div", "column", games)];
    framed(
        title,
        vec![
            text("h1", "visually-hidden", title),
            group("div", "columns", columns),
        ],
    )
}

fn section(title: Text, content: Vec<AnyView>) -> AnyView {
    group(
        "section",
        "stack",
        vec![text("h2", "", title), group("div", "panel stack", content)],
    )
}
