//! The public tables as they come and go.

use leptos::prelude::*;
use paizhuo_shared::protocol::{Join, Table, TableStatus};

use super::{Opening, new_table};
use crate::pages::{catalogue, framed, watching, wording};
use crate::platform::i18n::{Text, t, tf};
use crate::platform::navigation::navigate;
use crate::platform::route::Route;
use crate::platform::{api, upgrade};
use crate::session::{self, Link};
use crate::widgets::{
    Icon, attempt, button, dropdown, dynamic, group, icon, icon_button, link, text, words,
};

pub(super) const TITLE: Text = t("大厅", "Lobby");

pub(crate) fn page() -> AnyView {
    let opening = Opening::new(None);
    framed(TITLE, vec![lobby(opening), new_table(opening)])
}

fn lobby(opening: Opening) -> AnyView {
    let lobby = session::lobby();
    let filter = RwSignal::new(String::new());
    let online = words(move || {
        lobby
            .online
            .get()
            .map(|count| tf!("{count} 人在线", "{count} online"))
            .unwrap_or_default()
    });
    let rules = || {
        let mut options = catalogue::options();
        options.insert(
            0,
            (String::new(), t("全部游戏", "All games").get().to_owned()),
        );
        options
    };
    let open = move || {
        let rule = catalogue::rule(&filter.get().into())
            .or_else(|| catalogue::offered().into_iter().next());
        opening.set(rule.map(|rule| (rule.id, false)));
    };
    let head = vec![
        group(
            "div",
            "lobby-title",
            vec![text("h1", "", TITLE), text("p", "online", online)],
        ),
        dropdown(
            "lobby-filter",
            t("只看这种游戏", "Show tables of"),
            rules,
            filter,
        ),
        icon_button("button", Icon::PLUS, t("开一桌", "New table"), open),
    ];
    let list = dynamic(move || {
        let (filter, mut tables) = (filter.get(), lobby.tables.get());
        if let Some(tables) = &mut tables {
            tables.retain(|table| {
                table.status != TableStatus::Finished
                    && (filter.is_empty() || table.rule_id.as_str() == filter)
            });
        }
        let instead = match (lobby.link.get(), tables) {
            (Link::Outdated, _) => {
                return button(
                    "button",
                    t("有新版本，点这里刷新", "There is a new version. Reload"),
                    upgrade::reload,
                );
            }
            (Link::Offline, _) => t(
                "没有网络，看不到大厅。单机照样能玩。",
                "The lobby needs a connection. You can still play offline.",
            ),
            (Link::Reconnecting, _) => t("正在重新连接……", "Reconnecting…"),
            (_, None) => t("正在连接……", "Connecting…"),
            (_, Some(tables)) if tables.is_empty() => t(
                "现在没有公开的牌桌，开一桌吧。",
                "No public tables just now. Open one.",
            ),
            (_, Some(tables)) => {
                let (waiting, playing): (Vec<_>, Vec<_>) = tables
                    .iter()
                    .partition(|table| table.status == TableStatus::Waiting);
                return group(
                    "ul",
                    "list",
                    waiting.into_iter().chain(playing).map(row).collect(),
                );
            }
        };
        text("p", "empty", instead)
    });
    group(
        "section",
        "stack lobby",
        vec![group("div", "row", head), list],
    )
}

fn row(table: &Table) -> AnyView {
    let mut name = vec![text("span", "", wording::table_name(table))];
    if table.has_password {
        name.extend([
            icon(Icon::LOCK),
            text("span", "visually-hidden", t("有密码", "Password")),
        ]);
    }
    let mut facts = vec![wording::progress(table), wording::company(table)];
    if !table.name.is_empty() {
        facts.insert(0, catalogue::rule_name(&table.rule_id));
    }
    let about = group(
        "span",
        "grow",
        vec![group("b", "", name), text("small", "", facts.join(" · "))],
    );
    group("li", "entry", vec![about, way_in(table)])
}

fn way_in(table: &Table) -> AnyView {
    let id = table.id.clone();
    let route = Route::Table(id.clone());
    let me = api::user().map(|user| user.id);
    let plain = |label| link("button", route.href(), vec![text("span", "", label)]);
    if me.is_some() && table.players.iter().any(|player| player.user_id == me) {
        plain(t("回桌", "Return"))
    } else if !wording::has_room(table) {
        button("button", t("观战", "Watch"), move || {
            watching::remember_watching(Some(&id));
            navigate(&route);
        })
    } else if me.is_none() || table.has_password || table.status != TableStatus::Waiting {
        // The table's door asks for a nickname or the password, and offers watching too.
        plain(t("加入", "Join"))
    } else {
        button("button", t("加入", "Join"), move || {
            let id = id.clone();
            attempt(async move {
                api::join(&id, &Join::default())
                    .await
                    .map(|_| navigate(&Route::Table(id)))
            });
        })
    }
}
