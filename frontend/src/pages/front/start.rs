//! Starting a game against bots in one tap.

use gloo_timers::callback::Timeout;
use leptos::ev;
use leptos::prelude::*;
use paizhuo_shared::protocol::{
    ApiError, Rule, RuleId, Table, TableId, TableSettings, TableStatus,
};

use crate::platform::i18n::{localised, t};
use crate::platform::navigation::{announce_navigation, navigate};
use crate::platform::route::Route;
use crate::platform::toast::toast;
use crate::platform::{api, signals};
use crate::widgets::{attempt, element, several, text, words};
use crate::{games, session};

/// What a page's Play buttons share.
#[derive(Clone, Copy)]
pub(super) struct Starter {
    mine: RwSignal<Vec<Table>>,
    starting: RwSignal<Option<RuleId>>,
}

impl Starter {
    pub(super) fn new(mine: RwSignal<Vec<Table>>) -> Self {
        let starting = RwSignal::new(None);
        Self { mine, starting }
    }

    pub(super) fn button(self, class: &'static str, rule: Rule, picture: Vec<AnyView>) -> AnyView {
        let Self { mine, starting } = self;
        let (id, rule) = (rule.id.to_string(), StoredValue::new(rule));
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
        let label = words(move || match unfinished() {
            Some(_) => t("接着玩", "Continue").get().to_owned(),
            None => t("开始玩", "Play").get().to_owned(),
        });
        let name = words(move || format!(" {}", localised(&rule.read_value().names)));
        let busy = move || starting.read().as_ref() == Some(&rule.read_value().id);
        let face = vec![
            several(picture),
            text("b", "", label),
            text("span", "visually-hidden", name),
        ];
        element("button", class)
            .attr("type", "button")
            .attr("data-play", &id)
            .state("aria-busy", busy)
            .on(ev::click, play)
            .holding(face)
    }
}

pub(super) fn plays_on_device(rule: &Rule) -> bool {
    !rule.levels.is_empty()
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
        && table.locked.is_none()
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
