//! The rules: their list, and the way to each one's editor.

mod draft;
mod editing;
mod editor;
mod history;
mod trial;

use leptos::prelude::*;
use paizhuo_shared::protocol::{List, ManagedRule, RuleId};

use super::calls::{self, Done};
use super::listing::Fetched;
use super::{Listing, Tab, ask, entry, place};
use crate::platform::i18n::{Text, localised, t, tf};
use crate::widgets::{button, keyed, several, text};

pub(super) const TAB: Tab = Tab {
    slug: "rules",
    name: t("规则", "Rules"),
    view,
};

const ALL: &str = "admin/rules?perPage=200";
const RECORDS: &str = "collections/rules/records";

fn record(id: &RuleId) -> String {
    format!("{RECORDS}/{}", calls::segment(id.as_str()))
}

/// The names of all rules, the retired ones too. Its readers are reactive.
#[derive(Clone, Copy)]
pub(super) struct RuleNames(Memo<Vec<(String, String)>>);

impl RuleNames {
    pub(super) fn new() -> Self {
        let rules = Fetched::new(|| ALL.to_owned());
        Self(Memo::new(move |_| {
            let list = rules.get::<List<ManagedRule>>().and_then(Result::ok);
            let rules = list.into_iter().flat_map(|list| list.items);
            rules
                .map(|rule| {
                    (
                        rule.newest.id.to_string(),
                        localised(&rule.newest.names).to_owned(),
                    )
                })
                .collect()
        }))
    }

    /// Each id with its name.
    pub(super) fn all(self) -> Vec<(String, String)> {
        self.0.get()
    }

    pub(super) fn of(self, id: &RuleId) -> String {
        let found = self
            .all()
            .into_iter()
            .find(|(known, _)| known == id.as_str());
        found.map_or_else(|| id.to_string(), |(_, name)| name)
    }
}

fn view() -> AnyView {
    keyed(
        || (place::part(1), place::part(2).is_some()),
        |(id, copying)| match id {
            Some(id) => editor::view(id.into(), copying),
            None => list(),
        },
    )
}

fn list() -> AnyView {
    let list = Listing::new(|| ALL.to_owned());
    let advice = t(
        "要做一种新玩法，先复制一个相近的规则。",
        "To make a new rule, copy the one that is nearest to it.",
    );
    several(vec![
        text("p", "soft small", advice),
        list.view(t("还没有规则。", "There are no rules."), move |rule| {
            row(rule, list)
        }),
    ])
}

fn row(rule: ManagedRule, list: Listing<ManagedRule>) -> AnyView {
    let (id, revision) = (&rule.newest.id, rule.newest.revision);
    let mut notes = vec![
        id.to_string(),
        tf!("第 {revision} 版", "Revision {revision}"),
    ];
    notes.extend(
        rule.retired
            .then(|| t("已下架", "Retired").get().to_owned()),
    );
    let to = |label: Text, rest: &str| {
        let path = format!("rules/{}{rest}", calls::segment(id.as_str()));
        place::link("button", path, || None, vec![text("span", "", label)])
    };
    let path = record(id);
    let toggle = if rule.retired {
        button("button", t("上架", "Restore"), move || {
            let path = format!("{path}/restore");
            list.change(async move { calls::post::<Done>(&path, &Done {}).await.map(drop) });
        })
    } else {
        let retire = move || {
            let path = path.clone();
            list.change(async move { calls::delete::<Done>(&path).await.map(drop) });
        };
        let consequence = t(
            "大厅不再显示它，也不能再开新桌。已开的牌桌和回放不受影响，随时可以重新上架。",
            "It leaves the lobby, and no new table can be opened for it. Open tables and replays stay, and you can restore it.",
        );
        button("button", t("下架", "Retire"), move || {
            ask(
                t("下架规则", "Retire the rule"),
                consequence,
                retire.clone(),
            );
        })
    };
    let actions = vec![
        to(t("编辑", "Edit"), ""),
        to(t("复制", "Copy"), "/copy"),
        toggle,
    ];
    let mut parts = vec![entry(
        localised(&rule.newest.names).to_owned(),
        notes,
        actions,
    )];
    parts.extend(rule.error.map(|error| {
        let said = tf!(
            "这个版本无法运行：{error}",
            "This revision cannot be played: {error}"
        );
        text("p", "problem small console-under", said)
    }));
    several(parts)
}
