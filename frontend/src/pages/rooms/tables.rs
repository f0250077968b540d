//! A room's tables, each with its seats, and one tap to sit, to watch or to open another.

use leptos::prelude::*;
use paizhuo_shared::engine::Seat;
use paizhuo_shared::protocol::{
    ApiError, Join, Player, Rule, Table, TableId, TableSettings, TableStatus,
};

use super::{me, name_of};
use crate::games;
use crate::pages::variants;
use crate::pages::{catalogue, watching, wording};
use crate::platform::api;
use crate::platform::api::rooms;
use crate::platform::i18n::{localised, t, tf};
use crate::platform::navigation::navigate;
use crate::platform::route::Route;
use crate::session::LiveRoom;
use crate::widgets::{
    attempt, button, dynamic, emblem, group, keyed, link, nothing, portrait, several, text,
};

pub(super) fn tables(live: LiveRoom) -> AnyView {
    let ids = move || live.of(|room| Vec::from_iter(room.tables.iter().map(|it| it.id.clone())));
    let all = keyed(ids, move |ids| {
        if ids.is_empty() {
            return nothing();
        }
        let card = |id: TableId| {
            let table = Memo::new(move |_| {
                live.of(|room| room.tables.iter().find(|it| it.id == id).cloned())
            });
            group(
                "li",
                "room-table",
                vec![dynamic(move || {
                    table
                        .read()
                        .as_ref()
                        .map_or_else(nothing, |it| card(live, it))
                })],
            )
        };
        several(vec![
            text("h2", "", t("牌桌", "Tables")),
            group("ul", "list", ids.into_iter().map(card).collect()),
        ])
    });
    let opening = RwSignal::new(false);
    let games = dynamic(move || {
        let tile = |rule: Rule| {
            let parts = (
                emblem(&rule),
                text("span", "", localised(&rule.names).to_owned()),
            );
            let id = rule.id.to_string();
            let open = move |_| attempt(open(live, rule.clone(), opening));
            view! { <button type="button" class="room-game" data-open=id aria-busy=move || opening.get().to_string() on:click=open>{parts}</button> }.into_any()
        };
        group(
            "div",
            "room-games",
            variants::one_of_each_game().into_iter().map(tile).collect(),
        )
    });
    group(
        "section",
        "stack",
        vec![all, text("h2", "", t("开一桌", "Open a table")), games],
    )
}

fn card(live: LiveRoom, table: &Table) -> AnyView {
    let seats = match table.status {
        TableStatus::Waiting => table.seats.max,
        _ => table.players.len() as u8,
    };
    let seat = |seat| {
        let player = table.players.iter().find(|it| it.seat == seat);
        let away = player.is_some_and(|it: &Player| !it.online);
        let (picture, name) = match player {
            Some(player) => (portrait(player), wording::player_name(player)),
            None => (group("span", "avatar", Vec::new()), tf!("空位", "Free")),
        };
        let parts = vec![
            picture,
            text("bdi", "", name),
            if away {
                text("small", "", t("不在", "Away"))
            } else {
                nothing()
            },
        ];
        group(
            "li",
            if player.is_none() {
                "person vacant"
            } else if away {
                "person away"
            } else {
                "person"
            },
            parts,
        )
    };
    let mut facts = vec![wording::progress(table)];
    facts.extend((!table.name.is_empty()).then(|| catalogue::rule_name(&table.rule_id)));
    let watchers: Vec<_> =
        untrack(|| live.of(|room| table.watchers.iter().map(|it| name_of(room, it)).collect()));
    if !watchers.is_empty() {
        let names = wording::with_bots(watchers, 0);
        facts.push(tf!("{names} 在看", "Watching: {names}"));
    }
    let about = group(
        "span",
        "grow",
        vec![
            text("b", "", wording::table_name(table)),
            text("small", "", facts.join(" · ")),
        ],
    );
    let head = group(
        "div",
        "entry",
        [about].into_iter().chain(ways_in(live, table)).collect(),
    );
    several(vec![
        head,
        group("ul", "room-people", Seat::all(seats).map(seat).collect()),
    ])
}

fn ways_in(live: LiveRoom, table: &Table) -> Vec<AnyView> {
    let (id, me) = (table.id.clone(), me());
    if table.is_seated(&me) || table.newcomers.iter().any(|it| it.user_id == me) {
        return vec![link(
            "button primary",
            Route::Table(id).href(),
            vec![text("span", "", t("回桌", "Return"))],
        )];
    }
    let watched = id.clone();
    let mut ways = vec![button("button", t("观战", "Watch"), move || {
        watching::remember_watching(Some(&watched));
        navigate(&Route::Table(watched.clone()));
    })];
    if wording::has_room(table) {
        ways.push(button("button primary", t("入座", "Sit"), move || {
            let id = id.clone();
            attempt(async move {
                api::join(&id, &Join::default())
                    .await
                    .map(|_| go_to(live, id))
            });
        }));
    }
    ways
}

/// A family plays for as long, and as slowly, as it likes.
async fn open(live: LiveRoom, rule: Rule, opening: RwSignal<bool>) -> Result<(), ApiError> {
    if opening.try_update(|it| std::mem::replace(it, true)) != Some(false) {
        return Ok(());
    }
    games::prefetch(&rule.game);
    let settings = TableSettings {
        rule_id: Some(rule.id),
        room_id: Some(live.id()),
        rounds: Some(0),
        turn_seconds: Some(0),
        ..TableSettings::default()
    };
    let opened = api::create_table(&settings)
        .await
        .inspect_err(|_| _ = opening.try_set(false));
    opened
        .map(|table| go_to(live, table.id))
        .map_err(rooms::worded)
}

/// A seat at another table that is not playing is given up, or the people there would wait for it.
fn go_to(live: LiveRoom, id: TableId) {
    let Some(Some(room)) = live.room.try_get_untracked() else {
        return;
    };
    let is_left =
        |it: &Table| it.id != id && it.status != TableStatus::Playing && it.is_seated(&untrack(me));
    for table in room.tables.into_iter().filter(is_left) {
        leptos::task::spawn_local(async move { _ = api::leave(&table.id).await });
    }
    navigate(&Route::Table(id));
}
