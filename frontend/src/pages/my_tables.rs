//! The way back to every game that the user is in, on the server and on this device.

use leptos::prelude::*;
use leptos::task::spawn_local;
use paizhuo_shared::protocol::{Table, TableStatus};

use super::{catalogue, running, wording};
use crate::platform::effect::effect;
use crate::platform::i18n::{t, tf};
use crate::platform::route::Route;
use crate::platform::{api, rated};
use crate::session;
use crate::widgets::{Icon, dynamic, group, icon, link, nothing, text};

/// The user's tables on the server. It follows a change of user, and is empty with no network.
pub(super) fn fetch() -> RwSignal<Vec<Table>> {
    let tables = RwSignal::new(Vec::new());
    let user = Memo::new(|_| api::user().map(|user| user.id));
    effect(move || {
        let asked_for = user.get();
        spawn_local(async move {
            let mut found = api::my_tables()
                .await
                .map(|list| list.items)
                .unwrap_or_default();
            found.retain(|table| table.status != TableStatus::Finished);
            if user.try_get_untracked() == Some(asked_for) {
                // It may have begun on another device.
                if let Some(table) = found.iter().find(|it| untrack(|| running::is_running(it))) {
                    rated::note(&table.id, true);
                }
                tables.set(found);
            }
        });
    });
    tables
}

/// With more than `most`, the last line leads to the user's own page, which has them all.
pub(super) fn my_tables(tables: RwSignal<Vec<Table>>, most: usize) -> AnyView {
    dynamic(move || {
        let on_server = |table: &Table| {
            let detail = format!("{} · {}", wording::progress(table), wording::company(table));
            entry(
                &Route::Table(table.id.clone()),
                wording::table_name(table),
                detail,
                nothing(),
            )
        };
        let mut entries: Vec<_> = tables.read().iter().map(on_server).collect();
        entries.extend(session::saved_local_games().into_iter().map(|rule| {
            let name = catalogue::rule_name(&rule);
            entry(
                &Route::Local(rule),
                name,
                t("单机", "On this device").get().to_owned(),
                nothing(),
            )
        }));
        if entries.is_empty() {
            return nothing();
        }
        if entries.len() > most {
            let more = entries.len() + 1 - most;
            entries.truncate(most - 1);
            let name = tf!("还有 {more} 桌", "{more} more of your tables");
            entries.push(entry(&Route::Me, name, String::new(), nothing()));
        }
        group(
            "section",
            "stack my-tables",
            vec![
                text("h2", "", t("我的牌桌", "My tables")),
                group("ul", "list", entries),
            ],
        )
    })
}

/// A row of a list that leads somewhere.
pub(super) fn entry(route: &Route, name: String, detail: String, figure: AnyView) -> AnyView {
    let words = group(
        "span",
        "grow",
        vec![text("b", "", name), text("small", "", detail)],
    );
    group(
        "li",
        "",
        vec![link(
            "entry",
            route.href(),
            vec![words, figure, icon(Icon::NEXT)],
        )],
    )
}
