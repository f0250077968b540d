//! A site's own ladder, in an embed.

use leptos::prelude::*;
use paizhuo_shared::protocol::{LadderLine, Rule};

use super::{totals, wording};
use crate::platform::i18n::{Text, localised, t, tf};
use crate::widgets::{group, text};

const COLUMNS: [Text; 3] = [
    t("玩家", "Player"),
    t("局数", "Rounds"),
    t("等级分", "Rating"),
];

pub(super) fn ladder(rule: &Rule, lines: &[LadderLine]) -> AnyView {
    let row = |(rank, line): (u32, &LadderLine)| {
        let name = vec![
            text("span", "soft ladder-rank", rank.to_string()),
            text("bdi", "", line.nickname.clone()),
        ];
        let cells = vec![
            group("th", "", name),
            text("td", "", line.rounds.to_string()),
            text("td", "", wording::rating(line.rating)),
        ];
        group("tr", if line.sub.is_some() { "mine" } else { "" }, cells)
    };
    let body = match lines {
        [] => text(
            "p",
            "",
            t(
                "还没有人打过排位赛。",
                "Nobody has played a rated round yet.",
            ),
        ),
        _ => totals::table(&COLUMNS, (1..).zip(lines).map(row).collect()),
    };
    let game = localised(&rule.names);
    let title = text("h1", "", tf!("{game}排行榜", "{game} ladder"));
    group(
        "div",
        "stack",
        vec![title, group("div", "panel ladder", vec![body])],
    )
}
