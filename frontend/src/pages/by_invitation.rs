//! What a stranger sees of a site that is in invite mode.

use leptos::prelude::*;

use super::framed;
use crate::platform::api;
use crate::platform::i18n::t;
use crate::platform::route::Route;
use crate::widgets::{Field, form, group, link, text};

pub(super) fn door() -> AnyView {
    let title = t("这里需要邀请", "By invitation only");
    let had_one =
        api::refusal().is_some_and(|error| error.reason.as_deref() == Some("invite_invalid"));
    let advice = if had_one {
        t(
            "你的邀请已经不能用了。请向邀请你的人要一个新链接。",
            "Your invite no longer works. Ask whoever invited you for a new link.",
        )
    } else {
        t(
            "请向这里的牌友要一个邀请链接，点开就能进来。",
            "Ask someone who plays here for a link. Opening it lets you in.",
        )
    };
    let typed = RwSignal::new(String::new());
    let field = Field::required(t("邀请链接或邀请码", "Invite link or code"), "off", typed);
    let enter = move || async move { api::invite::accept(&typed.get_untracked()).await };
    let log_in = text("span", "", t("已有账号？去登录", "Have an account? Log in"));
    let parts = vec![
        text("h1", "", title),
        text("p", "soft", advice),
        form(vec![field], t("进入", "Come in"), enter),
        link("button quiet", Route::Me.href(), vec![log_in]),
    ];
    framed(title, vec![group("div", "notice stack", parts)])
}
