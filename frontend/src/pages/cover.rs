//! What an embedded table shows before a tap. Until then it makes no user and no table.

use std::cell::Cell;

use leptos::prelude::*;
use leptos::task::spawn_local;
use paizhuo_shared::protocol::{
    ApiError, ErrorCode, Join, LadderLine, Rule, RuleId, Table, TableId, TableStatus,
};

use super::front::open_with_bots;
use super::loadout::loadout_line;
use super::table::{Setting, table_screen};
use super::watching::{remember_watching, was_watching};
use super::{catalogue, ladder, notice, wording};
use crate::games;
use crate::platform::embed::{self, Target};
use crate::platform::i18n::{localised, t};
use crate::platform::navigation::navigate;
use crate::platform::part::Part;
use crate::platform::route::Route;
use crate::platform::{api, storage};
use crate::session::Session;
use crate::widgets::{
    Field, attempt, button, dynamic, emblem, form, group, keyed, language_button, nothing, text,
    words,
};

/// The table that this frame was last at.
const LAST_TABLE: &str = "last_table";
/// The same for all frames of this browser, each with its key.
const FRAMES: &str = "frames";

thread_local! {
    /// The site could not sign the visitor in, and they have chosen to go on without it.
    static AS_GUEST: Cell<bool> = const { Cell::new(false) };
}

static RULE: Part<fn(RuleId) -> AnyView> =
    Part::new("cover", |rule| cover(move || offer_rule(rule.clone())));
static TABLE: Part<fn(TableId) -> AnyView> =
    Part::new("cover", |table| cover(move || offer_table(table.clone())));

static LADDER: Part<fn(RuleId) -> AnyView> =
    Part::new("cover", |rule| cover(move || offer_ladder(rule.clone())));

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
        (review @ Route::Review(_), _) => site_page(review),
        (Route::Replay(Some(round)), _) | (_, Some(Target::Replay(round))) => {
            site_page(Route::Replay(Some(round)))
        }
        (_, Some(Target::Rule(rule))) => RULE.show(move |cover| cover(rule.clone())),
        (_, Some(Target::Table(table))) => TABLE.show(move |cover| cover(table.clone())),
        (_, Some(Target::Ladder(rule))) => LADDER.show(move |cover| cover(rule.clone())),
        (_, None) => {
            let advice = t(
                "嵌入代码里要写上 rule、table、replay 或 ladder。",
                "The embed code has to name a rule, a table, a replay or a ladder.",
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
    Ladder(Box<Rule>, Vec<LadderLine>),
    /// The visitor has a seat at this table, or was watching it before the page was loaded again.
    Return(TableId),
}

fn cover<F>(fetch: impl Fn() -> F + Clone + Send + 'static) -> AnyView
where
    F: Future<Output = Result<Offer, ApiError>> + 'static,
{
    let is_unknown = RwSignal::new(embed::sign_in_failed() && !AS_GUEST.get());
    sheet(keyed(
        move || is_unknown.get(),
        move |unknown| match unknown {
            true => not_signed_in(move || is_unknown.set(false)),
            false => offer(fetch.clone()),
        },
    ))
}

fn not_signed_in(go_on: impl Fn() + 'static) -> AnyView {
    let again = button("button primary", t("再试一次", "Try again"), || {
        _ = window().location().reload()
    });
    let as_guest = button(
        "button",
        t("以游客身份继续", "Go on as a guest"),
        move || {
            AS_GUEST.set(true);
            go_on();
        },
    );
    notice(
        t("没能登录", "You are not signed in"),
        api::NO_SITE_TOKEN.into(),
        vec![again, as_guest],
    )
}

fn offer<F>(fetch: impl Fn() -> F + Clone + Send + 'static) -> AnyView
where
    F: Future<Output = Result<Offer, ApiError>> + 'static,
{
    let found = RwSignal::new(None);
    let load = move || {
        let fetching = fetch();
        found.set(None);
        spawn_local(async move {
            match fetching.await {
                Ok(Offer::Return(table)) => enter(table),
                other => _ = found.try_set(Some(other)),
            }
        });
    };
    load();
    let title = match embed::target() {
        Some(Target::Ladder(_)) => t("看不了排行榜", "The ladder cannot be shown"),
        _ => t("进不了这张牌桌", "This table is not open"),
    };
    dynamic(move || match found.get() {
        Some(Ok(Offer::Ladder(rule, lines))) => ladder::ladder(&rule, &lines),
        Some(Ok(Offer::Rule(rule))) if rule.retired => notice(
            t("这种玩法已经下架", "This game is no longer offered"),
            words(move || localised(&rule.names).to_owned()),
            Vec::new(),
        ),
        Some(Ok(Offer::Rule(rule))) => game(*rule),
        Some(Ok(Offer::Table(table))) => company(*table),
        Some(Err(error)) => notice(
            title,
            words(move || api::explain(&error)),
            vec![button("button", t("再试一次", "Try again"), load.clone())],
        ),
        _ => nothing(),
    })
}

fn enter(table: TableId) {
    let (own, mut frames) = (embed::own_key(LAST_TABLE), frames());
    frames.retain(|(frame, _)| *frame != own);
    frames.push((own, table.clone()));
    storage::set(FRAMES, &frames);
    navigate(&Route::Table(table));
}

fn frames() -> Vec<(String, TableId)> {
    storage::get(FRAMES).unwrap_or_default()
}

fn sheet(content: AnyView) -> AnyView {
    let card = group("div", "cover-card", vec![content]);
    group("main", "cover", vec![language_button(), card])
}

async fn offer_rule(id: RuleId) -> Result<Offer, ApiError> {
    match own_table(&id).await? {
        Some(table) => Ok(Offer::Return(table)),
        None => Ok(Offer::Rule(Box::new(api::rule(&id).await?))),
    }
}

async fn offer_table(id: TableId) -> Result<Offer, ApiError> {
    api::recognise().await?;
    let table = api::look_at_table(&id).await?;
    let is_theirs = untrack(api::user).is_some_and(|me| {
        let is_next = table.newcomers.iter().any(|it| it.user_id == me.id);
        was_watching(&id) || !embed::only_watches() && (table.is_seated(&me.id) || is_next)
    });
    if is_theirs {
        return Ok(Offer::Return(id));
    }
    if table.locked.as_ref().is_some_and(|it| it.members_only) {
        check_signed_in()?;
    }
    Ok(Offer::Table(Box::new(table)))
}

async fn offer_ladder(id: RuleId) -> Result<Offer, ApiError> {
    check_signed_in()?;
    let rule = Box::new(api::rule(&id).await?);
    Ok(Offer::Ladder(rule, api::my_ladder(&id).await?.items))
}

fn check_signed_in() -> Result<(), ApiError> {
    let guest = || ApiError::new(ErrorCode::Forbidden, "a guest").because("members_only");
    embed::signs_in().then_some(()).ok_or_else(guest)
}

/// The table at which this frame's visitor still sits, or else a game of a site's user that no
/// frame of this browser has, and so was begun on another device.
async fn own_table(rule: &RuleId) -> Result<Option<TableId>, ApiError> {
    let last = storage::get::<TableId>(&embed::own_key(LAST_TABLE));
    if last.is_none() && !embed::signs_in() {
        return Ok(None);
    }
    api::recognise().await?;
    let (mine, frames) = (api::my_tables().await?.items, frames());
    let is_from_elsewhere = |table: &&Table| {
        embed::signs_in()
            && table.rule_id == *rule
            && table.status != TableStatus::Finished
            && table.locked.is_none()
            && frames.iter().all(|(_, held)| *held != table.id)
    };
    let own = mine.iter().find(|it| Some(&it.id) == last.as_ref());
    Ok(own
        .or(mine.iter().find(is_from_elsewhere))
        .map(|it| it.id.clone()))
}

fn heading(rule: Option<&Rule>, name: String, about: String) -> AnyView {
    let emblem = rule.map_or_else(nothing, emblem);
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
            // They may have begun a game on another device since this page was loaded.
            enter(match own_table(&rule.id).await? {
                Some(table) => table,
                None => open_with_bots(&rule).await?,
            });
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
    let knock = move || enter(id.get_value());
    let watch = move || {
        attempt(async move {
            let table = id.get_value();
            // Any refusal of a site's token is told here, and not as a lost connection.
            api::ensure_user().await?;
            remember_watching(Some(&table));
            enter(table);
            Ok(())
        });
    };
    const MAIN: &str = "button primary big";
    let ways_in = if table.has_password {
        vec![button(MAIN, t("输入密码", "Enter the password"), knock)]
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
            enter(table);
            Ok(())
        }
    };
    form(field.into_iter().collect(), t("入座", "Take a seat"), sit)
}
