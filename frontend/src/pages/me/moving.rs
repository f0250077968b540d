//! Carrying a user to another browser by a link that works once.

use leptos::prelude::*;
use leptos::task::spawn_local;
use paizhuo_shared::protocol::{ApiError, Transfer, link};

use super::bringing::{self, greet};
use crate::pages::frame::{framed, notice, way_home};
use crate::platform::api;
use crate::platform::i18n::{Text, t};
use crate::platform::navigation::redirect;
use crate::platform::route::Route;
use crate::widgets::{dynamic, form, group, keyed, several, share_link, text};

pub(super) const TITLE: Text = t("换到另一部手机", "Move to another phone");

/// A fresh link, on the old device.
pub(super) fn offer() -> AnyView {
    let transfer = RwSignal::new(None::<Result<Transfer, ApiError>>);
    spawn_local(async move { _ = transfer.try_set(Some(api::transfer().await)) });
    dynamic(move || match transfer.get() {
        None => text("p", "soft", t("正在生成链接……", "Making a link…")),
        Some(Err(error)) => text("p", "problem", api::explain(&error)),
        Some(Ok(Transfer { code, .. })) => several(vec![
            text(
                "p",
                "",
                t(
                    "用另一部手机扫码或打开链接，牌桌和战绩就跟过去了。",
                    "Scan the code or open the link on the other phone. Your tables and history go with you.",
                ),
            ),
            // After the `#`, the code reaches no server log and no link preview.
            share_link(api::site_url(&format!("{}#{code}", Route::Move.href()))),
            text(
                "p",
                "soft small",
                t(
                    "链接只能用一次，很快过期。打开它的人就成了你，别发给别人。",
                    "It works once, and not for long. Whoever opens it becomes you, so do not share it.",
                ),
            ),
        ]),
    })
}

/// Where the link leads, on the new device. It waits for a tap, since the code can be used only once.
pub(crate) fn page() -> AnyView {
    let code = || {
        let hash = window().location().hash().unwrap_or_default();
        link::word(hash.trim_start_matches('#')).to_owned()
    };
    let spent = RwSignal::new(code().is_empty());
    let bring = RwSignal::new(true);
    let accept = move || async move {
        match api::accept_transfer(&code(), bring.get_untracked()).await? {
            Some(user) => {
                greet(&user);
                redirect(&Route::Front);
            }
            None => _ = spent.try_set(true),
        }
        Ok(())
    };
    let content = keyed(
        move || spent.get(),
        move |spent| {
            if spent {
                let advice = t(
                    "它已经用过、过期或不完整。请在原来的手机上重新生成一个，或者向站长要一个。",
                    "It has been used, has expired or is incomplete. Make a new one on your old phone, or ask the site's admin for one.",
                );
                return notice(
                    t("这个链接不能用了", "This link no longer works"),
                    advice.into(),
                    vec![way_home()],
                );
            }
            let parts = vec![
                text("h1", "", t("换到这部手机", "Move to this phone")),
                text(
                    "p",
                    "soft",
                    t(
                        "你的牌桌和战绩会跟过来。",
                        "Your tables and history come with you.",
                    ),
                ),
                form(
                    vec![bringing::offer(bring)],
                    t("在这里继续玩", "Continue here"),
                    accept,
                ),
            ];
            group("div", "notice stack", parts)
        },
    );
    framed(TITLE, vec![content])
}
