//! The games on offer, each of which starts against bots in one tap.

use gloo_timers::callback::Timeout;
use leptos::prelude::*;
use paizhuo_shared::protocol::{
    ApiError, Rule, RuleId, Table, TableId, TableSettings, TableStatus,
};

use super::Opening;
use crate::pages::loadout::loadout_line;
use crate::pages::{catalogue, learn};
use crate::platform::i18n::{localised, t, tf};
use crate::platform::navigation::{announce_navigation, navigate};
use crate::platform::route::{Route, Topic};
use crate::platform::toast::toast;
use crate::platform::{api, signals};
use crate::widgets::{attempt, button, dynamic, group, link, text};
use crate::{games, session};

pub(super) fn shelf(mine: RwSignal<Vec<Table>>, opening: Opening) -> AnyView {
    let starting = RwSignal::new(None);
    dynamic(move || {
        if let Some(error) = catalogue::failure() {
            let again = button("button", t("再试一次", "Try again"), catalogue::refresh);
            return group(
                "div",
                "panel row",
                vec![text("p", "grow", api::explain(&error)), again],
            );
        }
        let boxes = catalogue::rules()
            .into_iter()
            .map(|rule| game_box(rule, mine, starting, opening));
        group("ul", "shelf", boxes.collect())
    })
}

fn game_box(
    rule: Rule,
    mine: RwSignal<Vec<Table>>,
    starting: RwSignal<Option<RuleId>>,
    opening: Opening,
) -> AnyView {
    let (least, most) = (rule.seats.min, rule.seats.max);
    let seats = if least == most {
        most.to_string()
    } else {
        format!("{least}–{most}")
    };
    let about = vec![
        text("h2", "", localised(&rule.names).to_owned()),
        text("p", "small", tf!("{seats} 人", "{seats} players")),
    ];
    let lid = group(
        "div",
        "game-lid",
        vec![
            group("div", "grow", about),
            group("div", "game-emblem", vec![games::emblem(&rule.game)]),
        ],
    );
    let description = text(
        "p",
        "soft small grow",
        localised(&rule.descriptions).to_owned(),
    );

    let id = rule.id.clone();
    let quiet =
        |route: Route, label| link("button quiet", route.href(), vec![text("span", "", label)]);
    let mut others = vec![button(
        "button quiet",
        t("约朋友", "With friends"),
        move || opening.set(Some((id.clone(), true))),
    )];
    if rule.seats.max > 1 {
        let route = Route::QuickMatch(rule.id.clone());
        others.insert(0, quiet(route, t("找对手", "Match")));
    }
    if plays_on_device(&rule) {
        others.push(quiet(Route::Local(rule.id.clone()), t("单机玩", "Offline")));
    }
    others.push(quiet(
        Route::Learn(rule.id.clone(), Topic::Rules),
        t("看规则", "Rules"),
    ));

    let learning = learn::shelf_links(&rule);
    let loadout = loadout_line(rule.clone(), false, || true);

    let id = rule.id.to_string();
    let name = localised(&rule.names).to_owned();
    let rule = StoredValue::new(rule);
    let unfinished = move || {
        mine.read()
            .iter()
            .find(|table| is_solo(table, &rule.read_value().id))
            .map(|table| table.id.clone())
    };
    let play = move |_| {
        if let Some(table) = unfinished() {
            navigate(&Route::Table(table));
        } else if starting.get_untracked().is_none() {
            attempt(start(rule.get_value(), starting));
        }
    };
    let label = move || match unfinished() {
        Some(_) => t("接着玩", "Continue").get(),
        None => t("开始玩", "Play").get(),
    };
    let busy = move || (starting.read().as_ref() == Some(&rule.read_value().id)).to_string();
    let play = view! {
        <button type="button" class="button primary big game-play" data-play=id aria-busy=busy on:click=play>
            {label} {text("span", "visually-hidden", format!(" {name}"))}
        </button>
    };
    let face = group(
        "div",
        "game-face",
        vec![
            lid,
            group("div", "game-start", vec![description, play.into_any()]),
        ],
    );
    group(
        "li",
        "game-box",
        vec![face, loadout, group("div", "game-others", others), learning],
    )
}

fn plays_on_device(rule: &Rule) -> bool {
    rule.logic_file.is_none() && !rule.levels.is_empty()
}

/// A tap goes back to such a table, so that abandoned ones do not pile up.
fn is_solo(table: &Table, rule: &RuleId) -> bool {
    let people = table
        .players
        .iter()
        .filter(|player| player.user_id.is_some())
        .count();
    table.rule_id == *rule
        && table.is_private
        && table.matched.is_none()
        && table.status == TableStatus::Playing
        && people == 1
}

async fn start(rule: Rule, starting: RwSignal<Option<RuleId>>) -> Result<(), ApiError> {
    starting.set(Some(rule.id.clone()));
    let route = match open_with_bots(&rule).await {
        Ok(table) => Route::Table(table),
        Err(error) if api::is_down(&error) && plays_on_device(&rule) => {
            toast(
                t(
                    "连不上服务器，先玩单机。",
                    "The server cannot be reached, so this game is on your device.",
                )
                .get()
                .to_owned(),
            );
            Route::Local(rule.id)
        }
        Err(error) => {
            starting.try_set(None);
            return Err(error);
        }
    };
    // Whoever has gone to another page meanwhile stays there.
    if !starting.is_disposed() {
        navigate(&route);
    }
    Ok(())
}

pub(crate) async fn open_with_bots(rule: &Rule) -> Result<TableId, ApiError> {
    let settings = TableSettings {
        rule_id: Some(rule.id.clone()),
        is_private: Some(true),
        rounds: Some(0),
        turn_seconds: Some(0),
        ..TableSettings::default()
    };
    games::prefetch(&rule.game);
    // Starting the audio is slow, and the page is about to wait for the server anyway.
    Timeout::new(0, signals::warm_up).forget();
    api::ensure_user().await?;
    session::dial_ahead();
    announce_navigation();
    let table = api::create_table(&settings).await?;
    let id = table.id.clone();
    if !rule.levels.is_empty() {
        attempt(session::deal_with_bots(table, games::current_loadout));
    }
    Ok(id)
}
