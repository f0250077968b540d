//! Giving one user gold, stamina or shards, and what has been given.

use leptos::prelude::*;
use paizhuo_shared::progression::Reward;
use paizhuo_shared::protocol::{AuditEntry, Grant, Granted};
use serde::Deserialize;

use super::reward::RewardFields;
use crate::admin::{Listing, Tab, calls, entry, moment};
use crate::platform::i18n::{t, tf};
use crate::platform::random::random_id;
use crate::platform::toast::toast;
use crate::widgets::{Field, form, group, several};

pub(in crate::admin) const TAB: Tab = Tab {
    slug: "grants",
    name: t("发放", "Grants"),
    view,
};

/// What the audit log has of a grant.
#[derive(Default, Deserialize)]
struct Detail {
    nickname: String,
    reward: Reward,
    note: String,
}

fn view() -> AnyView {
    let list = Listing::<AuditEntry>::new(|| "admin/audit?search=profile.grant".to_owned());
    let (user, note, reward) = (
        RwSignal::default(),
        RwSignal::default(),
        RewardFields::new(),
    );
    // It stays the same until an answer comes, so that trying again cannot give twice.
    let id = StoredValue::new(random_id());
    let fields = vec![
        Field::required(t("用户名或用户 ID", "Username or user id"), "off", user),
        reward.view(),
        Field::required(
            t("原因（记入操作记录）", "Reason (for the audit log)"),
            "off",
            note,
        ),
    ];
    let give = form(fields, t("发放", "Grant"), move || async move {
        let grant = Grant {
            id: Some(id.get_value()),
            user: user.get_untracked(),
            reward: reward.read()?,
            note: note.get_untracked(),
        };
        let Granted { nickname, .. } = calls::post("admin/grants", &grant).await?;
        toast(untrack(|| {
            tf!("已发给 {nickname}。", "Granted to {nickname}.")
        }));
        id.try_set_value(random_id());
        user.try_set(String::new());
        list.reload();
        Ok(())
    });
    let row = move |logged: AuditEntry| {
        let detail: Detail = logged.detail.parse().unwrap_or_default();
        let by = logged.admin_name.unwrap_or_default();
        let notes = vec![detail.nickname, detail.note, by, moment(logged.time)];
        entry(reward.describe(&detail.reward), notes, Vec::new())
    };
    several(vec![
        group("div", "panel", vec![give]),
        list.view(t("还没有发放过。", "Nothing has been granted yet."), row),
    ])
}
