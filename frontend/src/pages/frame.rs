//! What surrounds every page but a table: the site's name, the language switch and the way to one's account.

use leptos::html::Main;
use leptos::prelude::*;

use crate::platform::effect::effect;
use crate::platform::i18n::{Text, t};
use crate::platform::route::Route;
use crate::platform::{api, appearance, embed};
use crate::widgets::{
    Icon, dynamic, element, face, group, icon, language_button, link, nothing, several, text, words,
};

pub(super) const SITE_NAME: Text = t("牌桌", "Paizhuo");

/// The host's own, if there is one.
pub(super) fn site_name() -> String {
    appearance::chosen("name").unwrap_or_else(|| SITE_NAME.get().to_owned())
}

/// A page under the site's header. `title` goes on the browser's tab.
pub(crate) fn framed(title: Text, content: Vec<AnyView>) -> AnyView {
    name_tab(title.into());
    let main = NodeRef::<Main>::new();
    // After a link was followed the focus is nowhere, and a screen reader would say nothing.
    effect(move || {
        if let Some(main) = main.get() {
            _ = main.focus();
            window().scroll_to_with_x_and_y(0.0, 0.0);
        }
    });
    let me = words(|| {
        api::user().map_or_else(|| t("我的", "Me").get().to_owned(), |user| user.nickname)
    });
    let portrait = dynamic(|| api::user().map_or_else(|| icon(Icon::PERSON), |it| face(it.face)));
    let header = vec![
        link(
            "brand",
            Route::Front.href(),
            vec![seal(), text("span", "", words(site_name))],
        ),
        language_button(),
        link(
            "button quiet me",
            Route::Me.href(),
            vec![portrait, text("span", "label", me)],
        ),
    ];
    let header = (!embed::is_framed()).then(|| group("header", "site-head", header));
    let main = element("main", "page")
        .attr("tabindex", "-1")
        .known_as(main);
    several(vec![header.unwrap_or_else(nothing), main.holding(content)])
}

fn seal() -> AnyView {
    let logo = appearance::chosen("logo").map(|url| format!("background-image:url({url})"));
    element("span", "seal")
        .style(logo.unwrap_or_default())
        .empty()
}

/// Keeps the tab's title in step with `title` while the caller is on screen.
pub(crate) fn name_tab(title: Signal<String>) {
    effect(move || {
        let (title, site) = (title.get(), site_name());
        if title.is_empty() || title == SITE_NAME.get() {
            document().set_title(&site);
        } else {
            document().set_title(&format!("{title} · {site}"));
        }
    });
}

/// A page's whole content when there is only one thing to say.
pub(crate) fn notice(title: Text, detail: Signal<String>, ways_on: Vec<AnyView>) -> AnyView {
    let parts = vec![
        text("h1", "", title),
        text("p", "soft", detail),
        group("div", "row", ways_on),
    ];
    group("div", "notice stack", parts)
}

/// What to call a link to [`Route::Front`], which in a frame leads to the frame's own start.
/// `None` in a frame that shows nothing but one replay.
pub(super) fn home_label() -> Option<Text> {
    match embed::target() {
        None => Some(t("回首页", "Front page")),
        Some(embed::Target::Replay(_)) => None,
        Some(_) => Some(t("返回", "Back")),
    }
}

pub(super) fn way_home() -> AnyView {
    home_label().map_or_else(nothing, |label| {
        link("button", Route::Front.href(), vec![text("span", "", label)])
    })
}

pub(super) fn not_found() -> AnyView {
    let title = t("找不到这个页面", "There is no such page");
    let advice = t(
        "链接可能不完整，或者已经失效。",
        "The link may be incomplete, or no longer in use.",
    );
    framed(title, vec![notice(title, advice.into(), vec![way_home()])])
}
