//! The screens of the site, in ordinary DOM.

mod by_invitation;
mod catalogue;
mod cover;
mod frame;
mod front;
mod leaderboards;
mod learn;
mod loadout;
mod me;
mod my_tables;
mod quick_match;
mod replay;
mod rewards;
mod settings;
mod table;
mod table_form;
pub(crate) mod wording;

pub(crate) use by_invitation::guarded_page;
pub(crate) use frame::{framed, notice};
use leptos::prelude::*;
pub(crate) use rewards::reward_words;

use self::table::{Setting, table_screen};
use crate::app::Route;
use crate::i18n::t;
use crate::session::{LocalGame, Session};

fn page(route: Route) -> AnyView {
    catalogue::refresh();
    if crate::embed::is_framed() {
        return cover::page(route);
    }
    match route {
        Route::Replay(round) => replay::page(round),
        Route::Front => front::page(),
        Route::QuickMatch(rule) => quick_match::page(rule),
        Route::Table(id) => table_screen(Session::server(id.clone()), Some(id), Setting::Site),
        Route::Local(rule) => {
            table_screen(Session::local(LocalGame::new(rule)), None, Setting::Site)
        }
        Route::Rewards(section) => rewards::page(section),
        Route::Leaderboards(rule) => leaderboards::page(rule),
        Route::Me => me::page(),
        Route::Move => me::moving::page(),
        Route::Learn(rule, topic) => learn::page(rule, topic),
        Route::NotFound => not_found(),
    }
}

fn not_found() -> AnyView {
    let title = t("找不到这个页面", "There is no such page");
    let advice = t(
        "链接可能不完整，或者已经失效。",
        "The link may be incomplete, or no longer in use.",
    );
    framed(
        title,
        vec![notice(title, advice.into(), vec![frame::way_home()])],
    )
}
