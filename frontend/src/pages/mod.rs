//! The screens of the site, in ordinary DOM.

mod frame;
pub(crate) mod replay;

pub(crate) use frame::{framed, notice};
use leptos::prelude::*;

use crate::app::Route;
use crate::i18n::t;

pub(crate) fn page(route: Route) -> AnyView {
    match route {
        Route::Replay(round) => replay::page(round),
        _ => not_found(),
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
