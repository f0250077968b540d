//! What an embedded table shows before a tap. Until then it makes no user and no table.

use leptos::prelude::*;
use leptos::task::spawn_local;
use paizhuo_shared::protocol::{ApiError, Join, Rule, RuleId, Table, TableId};

use super::front::open_with_bots;
use super::loadout::loadout_line;
use super::table::{Setting, table_screen};
use super::watching::{remember_watching, was_watching};
use super::{catalogue, notice, wording};
use crate::games;
use crate::platform::embed::{self, Target};
use crate::platform::i18n::{localised, t};
use crate::platform::navigation::navigate;
use crate::platform::part::Part;
use crate::platform::route::Route;
use crate::platform::{api, storage};
use crate::session::Session;
use crate::widgets::{
    Field, attempt, button, dynamic, emblem, form, group, language_button, nothing, text, words,
};

/// The table that this frame was last at.
const LAST_TABLE: &str = "last_table";

static RULE: Part<fn(RuleId) -> AnyView> =
    Part::new("cover", |rule| cover(move || offer_rule(rule.clone())));
static TABLE: Part<fn(TableId) -> AnyView> =
    Part::new("cover", |table| cover(move || offer_table(table.clone())));

/// A frame's page for `route`. Any that it may not show leads back to what it was asked for.
pub(super) fn page(route: Route, site_page: fn(Route) -> AnyView) -> AnyView {
    match (route, embed::target()) {
        (Route::Table(id), _) => {
            storage::set(&embed::own_key(LAST_TABLE), &id);
            table_screen(
                Session::server(id.clone(), games::current_loadout),
                Some(id),
                Setting::Frame,
            )
        }
        (Route::Replay(Some(round)), _) | (_, Some(Target::Replay(round))) => {
            site_page(Route::Replay(Some(round)))
        }
        (_, Some(Target::Rule(rule))) => RULE.show(move |cover| cover(rule.clone())),
        (_, Some(Target::Table(table))) => TABLE.show(move |cover| cover(table.clone())),
        (_, None) => {
            let advice = t(
                "嵌入代码里要写上 rule、table 或 replay。",
                "The embed code has to name a rule, a table or a replay.",
            );
            let title = t("没有可显示的牌桌", "There is nothing to show");
            sheet(notice(title, advice.into(), Vec::new()))
        }
    }
}

#[derive(Clone)]
enum Offer {
    Rule(Box<Rule>),
    Table(Box<Table>),
    /// The visitor was at this table before the page was loaded again.
    Return(TableId),
}

fn cover<F>(fetch: impl Fn() -> F + Clone + Send + 'static) -> AnyView
where
    F: Future<Output = Result<Offer, ApiError>> + 'static,
{
    let found = RwSignal::new(None);
    let load = move || {
        let fetching = fetch();
        found.set(None);
        spawn_local(async move {
            match fetching.await {
                Ok(Offer::Return(table)) => navigate(&Route::Table(table)),
                other => _ = found.try_set(Some(other)),
            }
        });
    };
    load();
    sheet(dynamic(move || match found.get() {
        Some(Ok(Offer::Rule(rule))) => game(*rule),
        Some(Ok(Offer::Table(table))) => company(*table),
        Some(Err(error)) => notice(
            t("进不了这张牌桌", "This table is not open"),
            words(move || api::explain(&error)),
            vec![button("button", t("再试一次", "Try again"), load.clone())],
        ),
        _ => nothing(),
    }))
}

fn sheet(content: AnyView) -> AnyView {
    let card = group("div", "cover-card", vec![content]);
    group("main", "cover", vec![language_button(), card])
}

async fn offer_rule(id: RuleId) -> Result<Offer, ApiError> {
    match last_table().await? {
        Some(table) => Ok(Offer::Return(table)),
        None => Ok(Offer::Rule(Box::new(api::rule(&id).await?))),
    }
}

async fn offer_table(id: TableId) -> Result<Offer, ApiError> {
    match last_table().await? {
        Some(table) => Ok(Offer::Return(table)),
        None => Ok(Offer::Table(Box::new(api::look_at_table(&id).await?))),
    }
}

/// The table at which this frame's visitor still sits or watches.
async fn last_table() -> Result<Option<TableId>, ApiError> {
    let Some(table) = storage::get::<TableId>(&embed::own_key(LAST_TABLE)) else {
        return Ok(None);
    };
    if embed::signs_in() {
        api::ensure_user().await?;
    }
    let mine = api::my_tables().await?.items;
    let seated = mine.iter().any(|each| each.id == table);
    let watching = was_watching(&table)
        && untrack(api::user).is_some()
        && api::look_at_table(&table).await.is_ok();
    Ok((seated || watching).then_some(table))
}

fn heading(rule: Option<&Rule>, name: String, about: String) -> AnyView {
    let emblem = rule.map_or_else(nothing, |rule| emblem(&rule.game));
    let lines = vec![text("h1", "", name), text("p", "", about)];
    let parts = vec![
        group("div", "cover-emblem", vec![emblem]),
        group("div", "stack", lines),
    ];
    group("div", "cover-heading", parts)
}

fn game(rule: Rule) -> AnyView {
    let name = localised(&rule.names).to_owned();
    let head = heading(Some(&rule), name, localised(&rule.descriptions).to_owned());
    let loadout = loadout_line(rule.clone(), false, || true);
    let play = form(Vec::new(), t("开始玩", "Play"), move || {
        let rule = rule.clone();
        async move {
            navigate(&Route::Table(open_with_bots(&rule).await?));
            Ok(())
        }
    });
    let note = t(
        "和电脑打，也可以邀请朋友。不用注册。",
        "Play against bots, or invite friends. You need no account.",
    );
    let ways_in = group(
        "div",
        "stack",
        vec![loadout, play, text("p", "small", note)],
    );
    vec![head, ways_in].into_any()
}

fn company(table: Table) -> AnyView {
    let rule = catalogue::rule(&table.rule_id);
    let head = heading(
        rule.as_ref(),
        wording::table_name(&table),
        wording::company(&table),
    );
    let id = StoredValue::new(table.id.clone());
    let enter = move || navigate(&Route::Table(id.get_value()));
    let watch = move || {
        attempt(async move {
            let table = id.get_value();
            // Any refusal of a site's token is told here, and not as a lost connection.
            api::ensure_user().await?;
            remember_watching(Some(&table));
            navigate(&Route::Table(table));
            Ok(())
        });
    };
    const MAIN: &str = "button primary big";
    let ways_in = if table.has_password {
        vec![button(MAIN, t("输入密码", "Enter the password"), enter)]
    } else if wording::has_room(&table) {
        let look_on = button("button", t("只看看", "Just watch"), watch);
        vec![seat_form(table.id), look_on]
    } else {
        vec![button(MAIN, t("观战", "Watch"), watch)]
    };
    vec![head, group("div", "stack", ways_in)].into_any()
}

fn seat_form(table: TableId) -> AnyView {
    let nickname = RwSignal::new(String::new());
    let label = t("怎么称呼你？（可不填）", "Your nickname (optional)");
    let field = (!embed::signs_in()).then(|| Field::optional(label, "nickname", nickname));
    let sit = move || {
        let (table, nickname) = (table.clone(), nickname.get_untracked());
        async move {
            if !nickname.trim().is_empty() || !embed::signs_in() {
                api::introduce(&nickname, None).await?;
            }
            api::join(&table, &Join::default()).await?;
            navigate(&Route::Table(table));
            Ok(())
        }
    };
    form(field.into_iter().collect(), t("入座", "Take a seat"), sit)
}
