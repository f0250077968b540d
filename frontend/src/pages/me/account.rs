//! The nickname, and becoming or ceasing to be a registered user.

use leptos::prelude::*;
use paizhuo_shared::protocol::{Credentials, User};

use super::{bringing, keep, key, moving};
use crate::pages::{framed, identity, notice};
use crate::platform::api;
use crate::platform::i18n::{Text, t, tf};
use crate::widgets::{
    Field, Icon, attempt, button, dialog, dynamic, face, form, group, icon, keyed, link, nothing,
    several, text, when,
};

const REGISTER: Text = t("注册", "Register");
const LOG_IN: Text = t("登录", "Log in");

#[derive(Clone, Copy, PartialEq)]
enum Errand {
    Rename,
    Register,
    LogIn,
    Move,
    Key,
}

pub(super) fn account() -> Vec<AnyView> {
    let errand = RwSignal::new(None);
    let close = move || _ = errand.try_set(None);
    let dialogs = keyed(
        move || errand.get(),
        move |errand| match errand {
            None => nothing(),
            Some(Errand::Rename) => identity::choose(identity::TITLE, close),
            Some(Errand::Move) => dialog(moving::TITLE, close, vec![moving::offer()]),
            Some(Errand::Key) => dialog(key::TITLE, close, vec![key::offer()]),
            Some(errand) => sign_in(errand == Errand::Register, close),
        },
    );
    vec![dynamic(move || summary(api::user(), errand)), dialogs]
}

/// In place of any page, until the owner of an account whose sign-in has ended has chosen how to go on.
pub(in crate::pages) fn signed_out() -> AnyView {
    let (title, asking) = (
        t("你已退出登录", "You have been signed out"),
        RwSignal::new(false),
    );
    let cause = t(
        "密码被修改或重置了，也可能是登录过期了。重新登录，座位和战绩都还在。",
        "Your password was changed or reset, or your sign-in has expired. Log in, and you have your seats and history again.",
    );
    let ways_on = vec![
        button("button primary", LOG_IN, move || asking.set(true)),
        button(
            "button",
            t("先用游客身份", "Go on as a guest"),
            || api::set_signed_out(None),
        ),
    ];
    let form = when(
        move || asking.get(),
        move || sign_in(false, move || _ = asking.try_set(false)),
    );
    framed(title, vec![notice(title, cause.into(), ways_on), form])
}

fn summary(user: Option<User>, errand: RwSignal<Option<Errand>>) -> AnyView {
    let starts =
        |class, label: Text, wanted| button(class, label, move || errand.set(Some(wanted)));
    let username = user
        .as_ref()
        .filter(|user| !user.guest)
        .map(|user| user.username.clone().unwrap_or_default());
    let guest = t("游客", "Guest").get().to_owned();
    let who = match (&user, &username) {
        (Some(user), Some(name)) => vec![
            text("b", "", user.nickname.clone()),
            text("small", "", tf!("用户名：{name}", "Username: {name}")),
        ],
        (Some(user), None) => vec![
            text("b", "", user.nickname.clone()),
            text("small", "", guest),
        ],
        (None, _) => vec![text("b", "", guest)],
    };
    let head = vec![
        (user.as_ref()).map_or_else(
            || group("span", "avatar", vec![icon(Icon::PERSON)]),
            |user| face(user.face),
        ),
        group("span", "grow", who),
        starts("button", t("修改", "Change"), Errand::Rename),
    ];
    let mut parts = vec![group("div", "entry", head)];
    if username.is_none() {
        let why = t(
            "不注册也能玩。注册后，在任何设备上登录都能找回牌桌和战绩。",
            "You can play without an account. With one, your tables and history follow you to any device.",
        );
        let ways = vec![
            starts("button primary grow", REGISTER, Errand::Register),
            starts("button grow", LOG_IN, Errand::LogIn),
        ];
        parts.extend([text("p", "soft small", why), group("div", "row", ways)]);
    }
    if user.as_ref().is_some_and(|user| user.admin) {
        let label = text("span", "", t("管理后台", "Admin console"));
        parts.push(link("button", "admin".to_owned(), vec![label]));
    }
    if user.is_some() {
        parts.push(starts("button", moving::TITLE, Errand::Move));
        parts.push(starts("button", key::TITLE, Errand::Key));
    }
    if keep::is_needed() {
        parts.push(button("button", keep::TITLE, keep::begin));
    }
    if username.is_some() {
        parts.push(button("button", t("退出登录", "Log out"), || {
            attempt(api::logout())
        }));
    }
    several(parts)
}

fn sign_in(new: bool, close: impl Fn() + Copy + 'static) -> AnyView {
    let username = RwSignal::new(api::signed_out().unwrap_or_default());
    let password = RwSignal::default();
    let bring = RwSignal::new(true);
    let mut fields = vec![Field::required(
        t("用户名", "Username"),
        "username",
        username,
    )];
    if new {
        fields.push(Field::required(
            t("密码（至少 8 位）", "Password (at least 8 characters)"),
            "new-password",
            password,
        ));
        fields.push(text(
            "p",
            "soft small",
            t(
                "现在的牌桌和战绩都会保留。请记好密码。",
                "You keep your tables and history. Keep the password safe.",
            ),
        ));
    } else {
        fields.push(Field::required(
            t("密码", "Password"),
            "current-password",
            password,
        ));
        fields.push(bringing::offer(bring));
        let remedy = t(
            "打开你存的“我的钥匙”（链接或图片），就能登录并设新密码。没有钥匙的话，请站长给你一个登录链接或新密码。",
            "Open the personal key that you saved, as a link or a picture. It signs you in and can set a new password. Without one, ask the site's admin for a sign-in link or a new password.",
        );
        let forgotten = vec![
            text("summary", "", t("忘了密码？", "Forgot it?")),
            text("p", "soft small", remedy),
        ];
        fields.push(group("details", "", forgotten));
    }
    let send = move || async move {
        let credentials = Credentials {
            username: username.get_untracked(),
            password: password.get_untracked(),
            nickname: None,
        };
        let user = if new {
            api::register(&credentials).await?
        } else {
            api::login(&credentials, bring.get_untracked()).await?
        };
        bringing::greet(&user);
        close();
        Ok(())
    };
    let title = if new { REGISTER } else { LOG_IN };
    dialog(title, close, vec![form(fields, title, send)])
}
