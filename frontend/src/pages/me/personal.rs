//! The user's say over their data: a new password, a copy of it all, and deleting the account.

use leptos::prelude::*;
use paizhuo_shared::protocol::{Confirmation, PasswordChange};

use crate::platform::api;
use crate::platform::i18n::{Text, t};
use crate::platform::toast::toast;
use crate::widgets::{
    Field, button, dialog, form, keyed, nothing, save_from_server, several, text,
};

const CHANGE: Text = t("修改密码", "Change password");
const DELETE: Text = t("删除账号", "Delete account");

#[derive(Clone, Copy, PartialEq)]
enum Errand {
    Change,
    Delete,
}

/// Nothing for a visitor who is nobody yet.
pub(super) fn personal() -> AnyView {
    keyed(
        || api::user().map(|user| user.username.is_some()),
        |has_password| has_password.map_or_else(nothing, choices),
    )
}

fn choices(has_password: bool) -> AnyView {
    let errand = RwSignal::new(None);
    let close = move || _ = errand.try_set(None);
    let starts = |label: Text, wanted| button("button", label, move || errand.set(Some(wanted)));
    let mut buttons = vec![
        button("button", t("下载我的数据", "Download my data"), export),
        starts(DELETE, Errand::Delete),
    ];
    if has_password {
        buttons.insert(0, starts(CHANGE, Errand::Change));
    }
    let dialogs = keyed(
        move || errand.get(),
        move |errand| match errand {
            None => nothing(),
            Some(Errand::Change) => change_password(close),
            Some(Errand::Delete) => delete(has_password, close),
        },
    );
    several(vec![
        super::section(t("我的数据", "My data"), buttons),
        dialogs,
    ])
}

fn export() {
    save_from_server("users/me/export", "paizhuo-my-data.json".to_owned());
}

fn change_password(close: impl Fn() + Copy + 'static) -> AnyView {
    let (current, new) = (RwSignal::default(), RwSignal::default());
    let consequence = t(
        "其他设备会退出登录，“我的钥匙”也要重新做。",
        "Your other devices will be logged out, and you will need a new personal key.",
    );
    let fields = vec![
        Field::required(
            t("现在的密码", "Current password"),
            "current-password",
            current,
        ),
        Field::required(
            t(
                "新密码（至少 8 位）",
                "New password (at least 8 characters)",
            ),
            "new-password",
            new,
        ),
        text("p", "soft small", consequence),
    ];
    let send = move || async move {
        let change = PasswordChange {
            current_password: current.get_untracked(),
            password: new.get_untracked(),
        };
        api::change_password(&change).await?;
        toast(t("密码已修改", "Password changed").get().to_owned());
        close();
        Ok(())
    };
    dialog(CHANGE, close, vec![form(fields, CHANGE, send)])
}

fn delete(has_password: bool, close: impl Fn() + Copy + 'static) -> AnyView {
    let password = RwSignal::default();
    let consequence = t(
        "你会离开所有牌桌，账号、战绩和进度都会永久删除。别人的回放还在，但不再有你的昵称。",
        "You leave all your tables, and your account, history and progress are gone for good. Other people keep their replays, without your nickname.",
    );
    let mut fields = vec![text("p", "", consequence)];
    if has_password {
        fields.push(Field::required(
            t("密码", "Password"),
            "current-password",
            password,
        ));
    }
    let send = move || async move {
        let password = has_password.then(|| password.get_untracked());
        api::delete_user(&Confirmation { password }).await?;
        toast(t("账号已删除", "Your account is deleted").get().to_owned());
        Ok(())
    };
    let forever = t("永久删除", "Delete for good");
    dialog(DELETE, close, vec![form(fields, forever, send)])
}
