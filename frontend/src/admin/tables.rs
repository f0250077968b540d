//! The tables in use. The console is told who sits at each, and nothing of the cards.

use leptos::prelude::*;
use paizhuo_shared::protocol::Table;

use super::calls::{self, Done};
use super::rules::RuleNames;
use super::{Listing, Tab, ask, entry};
use crate::pages::wording;
use crate::platform::i18n::{t, tf};
use crate::platform::route::Route;
use crate::widgets::{button, choice, dropdown, group, link, several, text};

pub(super) const TAB: Tab = Tab {
    slug: "tables",
    name: t("牌桌", "Tables"),
    view,
};

fn view() -> AnyView {
    let (rule, idle, names) = (
        RwSignal::new(String::new()),
        RwSignal::new(false),
        RuleNames::new(),
    );
    let list = Listing::<Table>::new(move || {
        format!(
            "admin/tables?rule={}&idle={}",
            calls::segment(&rule.get()),
            idle.get()
        )
    });
    list.keep_fresh();
    let options = move || {
        let any = (String::new(), t("全部", "All").get().to_owned());
        [vec![any], names.all()].concat()
    };
    let states = vec![
        (false, t("使用中", "In use").into()),
        (true, t("闲置", "Idle").into()),
    ];
    let filters = vec![
        dropdown("field", t("规则", "Rule"), options, rule),
        choice(
            t("状态", "State"),
            states,
            move || idle.get(),
            move |on| idle.set(on),
        ),
    ];
    let rows = list.view(
        t("没有这样的牌桌。", "There is no such table."),
        move |table| row(table, names, list),
    );
    several(vec![group("div", "console-pair", filters), rows])
}

fn row(table: Table, names: RuleNames, list: Listing<Table>) -> AnyView {
    let rule = names.of(&table.rule_id);
    let title = match table.name.as_str() {
        "" => rule,
        name => format!("{name} · {rule}"),
    };
    let played = table.rounds_played;
    let mut notes = vec![
        wording::progress(&table),
        wording::company(&table),
        tf!("已打 {played} 局", "{played} played"),
    ];
    let marks = [
        (table.is_private, t("私人牌桌", "Private")),
        (table.has_password, t("有密码", "Password")),
    ];
    let marks = marks.iter().filter(|(on, _)| *on);
    notes.extend(marks.map(|(_, mark)| mark.get().to_owned()));

    let path = format!("admin/tables/{}", table.id);
    let close = button("button", t("关闭", "Close"), move || {
        let path = path.clone();
        let consequence = t(
            "所有人都会离座，正在打的一局作废。已打完的牌局仍可回放。",
            "Everybody leaves, and a round in play is void. Finished rounds keep their replays.",
        );
        ask(
            t("关闭牌桌", "Close the table"),
            consequence,
            move || {
                let path = path.clone();
                list.change(async move { calls::delete::<Done>(&path).await.map(drop) });
            },
        );
    });
    let label = vec![text("span", "", t("查看", "Visit"))];
    let visit = link("button", Route::Table(table.id).href(), label);
    entry(title, notes, vec![visit, close])
}
