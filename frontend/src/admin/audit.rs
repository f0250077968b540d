//! The audit log: who did what, and when.

use leptos::prelude::*;
use paizhuo_shared::protocol::AuditEntry;
use serde_json::Value;

use super::listing::search_box;
use super::{Listing, Tab, entry, moment};
use crate::platform::i18n::{Text, t};
use crate::widgets::several;

pub(super) const TAB: Tab = Tab {
    slug: "audit",
    name: t("操作记录", "Audit log"),
    view,
};

/// An action that is not here shows as its key.
const ACTIONS: &[(&str, Text)] = &[
    ("admin.grant", t("任命管理员", "Made an admin")),
    ("admin.revoke", t("撤销管理员", "Removed an admin")),
    ("code.create", t("生成兑换码", "Made a code")),
    ("code.withdraw", t("作废兑换码", "Withdrew a code")),
    ("economy.edit", t("修改经济配置", "Changed the economy")),
    (
        "economy.picture",
        t("更换赞助图片", "Changed the sponsor's picture"),
    ),
    ("invite.create", t("新建邀请", "Made an invite")),
    ("invite.revoke", t("撤销邀请", "Revoked an invite")),
    (
        "logic_file.upload",
        t("上传逻辑文件", "Uploaded a logic file"),
    ),
    ("profile.grant", t("发放奖励", "Granted a reward")),
    ("rule.create", t("新建规则", "Made a rule")),
    ("rule.restore", t("重新上架规则", "Restored a rule")),
    ("rule.retire", t("下架规则", "Retired a rule")),
    ("rule.revise", t("修改规则", "Changed a rule")),
    ("rule.try", t("试打规则", "Tried a rule")),
    ("site.issue", t("签发网站密钥", "Issued a site's secret")),
    ("site.hook", t("设置网站的结果地址", "Set a site's hook")),
    (
        "site.unhook",
        t("取消网站的结果地址", "Removed a site's hook"),
    ),
    ("site.resend", t("重发结果", "Resent a result")),
    ("site.revoke", t("撤销网站密钥", "Revoked a site's secret")),
    ("table.close", t("关闭牌桌", "Closed a table")),
    ("user.ban", t("封禁用户", "Banned a user")),
    ("user.mute", t("禁言用户", "Muted a user")),
    ("user.reset_password", t("重置密码", "Reset a password")),
    ("user.unban", t("解除封禁", "Lifted a ban")),
    ("user.unmute", t("解除禁言", "Lifted a mute")),
];

fn view() -> AnyView {
    let search = RwSignal::new(String::new());
    let list = Listing::new(move || format!("admin/audit?search={}", search.get()));
    several(vec![
        search_box(
            t(
                "搜索管理员、对象或详情",
                "Search by admin, target or detail",
            ),
            search,
        ),
        list.view(t("没有找到记录。", "No entry was found."), row),
    ])
}

fn row(logged: AuditEntry) -> AnyView {
    let known = ACTIONS.iter().find(|(key, _)| *key == logged.action);
    let action = known.map_or(logged.action.as_str(), |(_, name)| name.get());
    let command_line = || t("命令行", "Command line").get().to_owned();
    let mut notes = vec![
        moment(logged.time),
        logged.admin_name.unwrap_or_else(command_line),
    ];
    match logged.detail.parse().unwrap_or_default() {
        Value::Object(fields) => {
            let told = fields.iter().map(|(key, value)| (key, plain(value)));
            let told = told.filter(|(_, value)| !value.is_empty());
            notes.extend(told.map(|(key, value)| format!("{key}: {value}")));
        }
        other => notes.push(plain(&other)),
    }
    entry(format!("{action} · {}", logged.target), notes, Vec::new())
}

fn plain(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(plain).collect::<Vec<_>>().join(", "),
        other => other.to_string(),
    }
}
