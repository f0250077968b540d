//! The server's figures.

use leptos::prelude::*;
use paizhuo_shared::protocol::{Figures, RuleCount};

use super::listing::Fetched;
use super::rules::RuleNames;
use super::{Tab, moment};
use crate::platform::i18n::{Text, t, tf};
use crate::widgets::{group, several, text};

pub(super) const TAB: Tab = Tab {
    slug: "server",
    name: t("概况", "Server"),
    view,
};

fn view() -> AnyView {
    let (figures, names) = (
        Fetched::new(|| "admin/figures".to_owned()),
        RuleNames::new(),
    );
    figures.keep_fresh();
    figures.view(move |figures: Figures| {
        let (version, since) = (&figures.version, moment(figures.started));
        let about = tf!(
            "版本 {version}，启动于 {since}",
            "Version {version}, running since {since}"
        );
        several(vec![
            group("dl", "console-figures", tiles(&figures)),
            text("h2", "", t("近七天的局数", "Rounds in the last seven days")),
            by_rule(&figures.counts.rounds_in_week, names),
            text("p", "soft small", about),
        ])
    })
}

fn tiles(figures: &Figures) -> Vec<AnyView> {
    let counts = &figures.counts;
    let tile = |name: Text, value: String, note: String| {
        let parts = vec![
            text("dt", "soft small", name),
            text("dd", "figure", value),
            text("dd", "soft small", note),
        ];
        group("div", "panel", parts)
    };
    let in_day = |count: u64| tf!("24 小时内新增 {count}", "{count} in 24 hours");
    let size = |bytes: u64| format!("{:.1} MB", bytes as f64 / 1e6);
    let (playing, accounts) = (counts.tables_playing, counts.accounts);
    let mut tiles = vec![
        tile(
            t("在线", "Online"),
            figures.online.to_string(),
            String::new(),
        ),
        tile(
            t("使用中的牌桌", "Tables in use"),
            counts.tables_in_use.to_string(),
            tf!("{playing} 桌进行中", "{playing} playing"),
        ),
        tile(
            t("用户", "Users"),
            counts.users.to_string(),
            tf!("{accounts} 人已注册，", "{accounts} registered, ")
                + &in_day(counts.new_users_in_day),
        ),
        tile(
            t("牌局", "Rounds"),
            counts.rounds.to_string(),
            in_day(counts.rounds_in_day),
        ),
        tile(
            t("数据库", "Database"),
            size(figures.database_bytes),
            String::new(),
        ),
    ];
    let memory = |bytes| tile(t("内存", "Memory"), size(bytes), String::new());
    tiles.extend(figures.memory_bytes.map(memory));
    tiles
}

fn by_rule(counts: &[RuleCount], names: RuleNames) -> AnyView {
    if counts.is_empty() {
        return text("p", "empty", t("还没有人玩。", "Nobody has played."));
    }
    let row = |count: &RuleCount| {
        let parts = vec![
            text("span", "grow", names.of(&count.rule_id)),
            text("span", "figure", count.rounds.to_string()),
        ];
        group("li", "entry", parts)
    };
    group("ul", "list", counts.iter().map(row).collect())
}
