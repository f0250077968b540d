//! Keeping the site on a phone's home screen.
//!
//! WeChat, the phone's browser and, on iOS, the icon each have a storage of their own. So the guide's
//! address holds a transfer code, which goes along when the page is opened in the next of them.

use leptos::prelude::*;
use leptos::task::spawn_local;
use paizhuo_shared::protocol::{ApiError, link};

use super::bringing;
use crate::pages::frame::{framed, notice, way_home};
use crate::platform::i18n::{Text, t};
use crate::platform::navigation::redirect;
use crate::platform::route::Route;
use crate::platform::{address, api, device, embed, storage};
use crate::widgets::{
    Icon, attempt, button, form, group, icon, icon_button, keyed, nothing, text, when,
};

pub(crate) const TITLE: Text = t("放到手机桌面", "Keep on your home screen");

/// The last code that this browser made, or an empty one if the offer was declined.
const KEEPING: &str = "keeping";

/// Other browsers offer it by themselves, and share their storage with the icon.
pub(crate) fn is_needed() -> bool {
    (device::is_wechat() || device::is_ios()) && !device::is_installed() && !embed::is_framed()
}

/// The page is loaded afresh, since both WeChat and iOS go by the address at which it was.
pub(crate) fn begin() {
    attempt(async {
        let code = api::transfer().await?.code;
        storage::set(KEEPING, &code);
        let (location, href) = (window().location(), Route::Keep.href());
        // A change of fragment alone would load nothing.
        let step = if device::is_wechat() { "out" } else { "add" };
        let url = address::own_url(&format!(
            "{href}?{step}={}#{code}",
            js_sys::Date::now() as u64
        ));
        _ = location.assign(&url);
        Ok(())
    });
}

/// For the front page, once somebody has played and until they have answered.
pub(crate) fn offer() -> AnyView {
    let open = RwSignal::new(is_needed() && storage::get::<String>(KEEPING).is_none());
    let decline = move || {
        storage::set(KEEPING, "");
        open.set(false);
    };
    when(
        move || open.get() && api::user().is_some(),
        move || {
            let ways = vec![
                icon_button("button quiet grow", Icon::HOME, TITLE, begin),
                icon_button(
                    "button quiet wordless",
                    Icon::CLOSE,
                    t("不用", "No"),
                    decline,
                ),
            ];
            group("div", "banner keep-offer", ways)
        },
    )
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// In the browser that made the code.
    Guide,
    /// In the next one.
    Arrival,
    /// From the icon.
    Launch,
    Spent,
}

fn code() -> String {
    let hash = window().location().hash().unwrap_or_default();
    link::word(hash.trim_start_matches('#')).to_owned()
}

pub(crate) fn page() -> AnyView {
    let stage = RwSignal::new(match code() {
        _ if device::is_installed() => Stage::Launch,
        code if code.is_empty() => Stage::Spent,
        code if storage::get(KEEPING).as_ref() == Some(&code) => Stage::Guide,
        _ => Stage::Arrival,
    });
    let content = keyed(
        move || stage.get(),
        move |now| match now {
            Stage::Guide => guide(),
            Stage::Arrival => arrival(stage),
            Stage::Launch => launch(stage),
            Stage::Spent => spent(),
        },
    );
    framed(TITLE, vec![content])
}

fn guide() -> AnyView {
    const DOTS: Icon = Icon("M4 12h2M11 12h2M18 12h2");
    let steps: &[(Icon, Text)] = match (device::is_wechat(), device::is_ios()) {
        (true, _) => &[
            (DOTS, t("点右上角的“…”。", "Tap “…” at the top right.")),
            (
                Icon::LEAVE,
                t("选“在浏览器打开”。", "Choose “Open in Browser”."),
            ),
            (
                Icon::HOME,
                t(
                    "到了浏览器里，再照着提示做。",
                    "The page there shows you the rest.",
                ),
            ),
        ],
        (_, true) => &[
            (
                Icon::SHARE,
                t("点浏览器的“分享”按钮。", "Tap the browser's Share button."),
            ),
            (
                Icon::PLUS,
                t("选“添加到主屏幕”。", "Choose “Add to Home Screen”."),
            ),
            (
                Icon::HOME,
                t(
                    "马上打开一次新图标，你就还是你。",
                    "Open the new icon right away, and it will know you.",
                ),
            ),
        ],
        _ => &[
            (
                Icon::MENU,
                t("打开浏览器的菜单。", "Open the browser's menu."),
            ),
            (
                Icon::PLUS,
                t(
                    "选“添加到主屏幕”或“添加到桌面”。",
                    "Choose “Add to Home screen”.",
                ),
            ),
        ],
    };
    let step = |&(picture, words): &(Icon, Text)| {
        let picture = group("span", "avatar", vec![icon(picture)]);
        group("li", "entry", vec![picture, text("span", "grow", words)])
    };
    let warning = t(
        "别把这一页发给别人：打开它的人就成了你。",
        "Do not send this page to anyone: whoever opens it becomes you.",
    );
    let parts = vec![
        text("h1", "", TITLE),
        group("ol", "list", steps.iter().map(step).collect()),
        text("p", "soft", warning),
        way_home(),
    ];
    group("div", "table-card stack", parts)
}

/// It waits for a tap, since this browser may be somebody else.
fn arrival(stage: RwSignal<Stage>) -> AnyView {
    let bring = RwSignal::new(true);
    let accept = move || async move {
        match api::accept_transfer(&code(), bring.get_untracked()).await? {
            Some(_) => begin(),
            None => _ = stage.try_set(Stage::Spent),
        }
        Ok(())
    };
    let about = t(
        "你的牌桌和战绩会跟过来。",
        "Your tables and history come with you.",
    );
    let parts = vec![
        text("h1", "", TITLE),
        text("p", "soft", about),
        form(
            vec![bringing::offer(bring)],
            t("在这里继续玩", "Continue here"),
            accept,
        ),
    ];
    group("div", "notice stack", parts)
}

/// The icon opens this address for good, and needs its code only the first time.
fn launch(stage: RwSignal<Stage>) -> AnyView {
    let failure = RwSignal::new(None::<ApiError>);
    let enter = move || {
        spawn_local(async move {
            let known = async {
                Ok(api::is_somebody().await?
                    || api::accept_transfer(&code(), false).await?.is_some())
            };
            match known.await {
                Ok(true) => redirect(&Route::Front),
                Ok(false) => _ = stage.try_set(Stage::Spent),
                Err(error) => _ = failure.try_set(Some(error)),
            }
        });
    };
    enter();
    keyed(
        move || failure.get(),
        move |error| {
            error.map_or_else(nothing, |error| {
                let again = button("button primary", t("再试一次", "Try again"), enter);
                notice(TITLE, api::explain(&error).into(), vec![again])
            })
        },
    )
}

fn spent() -> AnyView {
    let advice = t(
        "它已经用过或过期了。请回到原来玩的地方，在“我的”里再点一次“放到手机桌面”。",
        "It has been used, or has expired. Go back to where you played, and choose “Keep on your home screen” again on your own page.",
    );
    let title = t("这个链接不能用了", "This link no longer works");
    notice(title, advice.into(), vec![way_home()])
}
