//! Finding users, and banning, muting or helping them.

use leptos::prelude::*;
use paizhuo_shared::protocol::{ApiError, ManagedUser, NewPassword, Sanctions, Transfer};

use super::calls::{self, Done};
use super::listing::search_box;
use super::{Listing, Tab, ask, entry, moment, show_copyable};
use crate::platform::api;
use crate::platform::i18n::{Text, t, tf};
use crate::platform::route::Route;
use crate::widgets::{button, choice, several};

pub(super) const TAB: Tab = Tab {
    slug: "users",
    name: t("用户", "Users"),
    view,
};

const BANNED: Text = t("已封禁", "Banned");
const LINK: Text = t("登录链接", "Sign-in link");
const MUTED: Text = t("已禁言", "Muted");

fn view() -> AnyView {
    let (search, only) = (RwSignal::new(String::new()), RwSignal::new(""));
    let list = Listing::<ManagedUser>::new(move || {
        format!("admin/users?search={}&only={}", search.get(), only.get())
    });
    let kinds = vec![
        ("", t("全部", "All").into()),
        ("admins", t("管理员", "Admins").into()),
        ("banned", BANNED.into()),
        ("muted", MUTED.into()),
    ];
    several(vec![
        search_box(
            t("搜索昵称、用户名、网站或 ID", "Search by name, site or id"),
            search,
        ),
        choice(
            t("显示", "Show"),
            kinds,
            move || only.get(),
            move |kind| only.set(kind),
        ),
        list.view(
            t("没有找到用户。", "Nobody was found."),
            move |user| row(user, list),
        ),
    ])
}

fn row(user: ManagedUser, list: Listing<ManagedUser>) -> AnyView {
    let seen = moment(user.seen);
    let mut notes = vec![
        match (&user.username, user.site.as_ref().zip(user.sub.as_ref())) {
            (Some(name), _) => tf!("用户名：{name}", "Username: {name}"),
            (_, Some((site, sub))) => tf!("{site} 的用户 {sub}", "User {sub} of {site}"),
            _ => t("游客", "Guest").get().to_owned(),
        },
    ];
    let marks = [
        (user.admin, t("管理员", "Admin")),
        (user.banned, BANNED),
        (user.muted, MUTED),
        (user.online, t("在线", "Online")),
    ];
    let marks = marks.iter().filter(|(on, _)| *on);
    notes.extend(marks.map(|(_, mark)| mark.get().to_owned()));
    if !user.online {
        notes.push(tf!("{seen} 来过", "Seen {seen}"));
    }
    let actions = if user.admin {
        Vec::new()
    } else {
        actions(&user, list)
    };
    entry(user.nickname, notes, actions)
}

fn actions(user: &ManagedUser, list: Listing<ManagedUser>) -> Vec<AnyView> {
    let path = format!("admin/users/{}", user.id);
    let sanction = |banned, muted| {
        let path = path.clone();
        move || {
            let (path, asked) = (path.clone(), Sanctions { banned, muted });
            list.change(async move { calls::patch::<Done>(&path, &asked).await.map(drop) });
        }
    };
    let mute = if user.muted {
        t("解除禁言", "Unmute")
    } else {
        t("禁言", "Mute")
    };
    let mut actions = vec![button("button", mute, sanction(None, Some(!user.muted)))];
    let ban = sanction(Some(!user.banned), None);
    actions.push(if user.banned {
        button("button", t("解除封禁", "Unban"), ban)
    } else {
        let consequence = t(
            "对方会立即掉线，无法再登录，座位由电脑接手。",
            "They are disconnected at once and cannot log in. Bots take their seats.",
        );
        button("button", t("封禁", "Ban"), move || {
            ask(t("封禁用户", "Ban the user"), consequence, ban.clone());
        })
    });
    if user.site.is_none() {
        let link = format!("{path}/sign-in");
        actions.push(button("button", LINK, move || {
            list.change(sign_in_link(link.clone()))
        }));
    }
    if user.username.is_some() {
        let path = format!("{path}/password");
        let reset = move || list.change(reset_password(path.clone()));
        let consequence = t(
            "旧密码立即失效，对方在所有设备上都会退出登录。",
            "The old password stops working, and they are logged out everywhere.",
        );
        actions.push(button(
            "button",
            t("重置密码", "Reset password"),
            move || {
                ask(
                    t("重置密码", "Reset the password"),
                    consequence,
                    reset.clone(),
                );
            },
        ));
    }
    actions
}

async fn sign_in_link(path: String) -> Result<(), ApiError> {
    let Transfer { code, .. } = calls::post(&path, &Done {}).await?;
    let note = t(
        "打开它的人就成了这个用户，所以只发给本人。只能用一次，一天内有效。",
        "Whoever opens it becomes this user, so send it to them alone. It works once, within a day.",
    );
    show_copyable(
        LINK,
        note,
        untrack(|| api::site_url(&format!("{}#{code}", Route::Move.href()))),
    );
    Ok(())
}

async fn reset_password(path: String) -> Result<(), ApiError> {
    let NewPassword { password } = calls::post(&path, &Done {}).await?;
    let note = t(
        "请转告对方。密码只显示这一次。",
        "Pass it on to them. It is shown only this once.",
    );
    show_copyable(t("新密码", "New password"), note, password);
    Ok(())
}
