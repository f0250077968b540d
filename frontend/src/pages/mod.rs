//! The screens of the site, in ordinary DOM.

mod badge;
mod by_invitation;
mod catalogue;
mod chapters;
mod cover;
mod easel;
mod frame;
mod front;
mod goods;
mod identity;
mod knobs;
mod ladder;
mod leaderboards;
mod learn;
mod loadout;
mod me;
mod my_tables;
mod passing_on;
mod quick_match;
mod replay;
mod rewards;
mod rooms;
mod running;
mod sayings;
mod settings;
mod table;
mod table_form;
mod totals;
mod variants;
mod watching;
pub(crate) mod wording;
mod workbench;

pub(crate) use frame::{framed, notice};
pub(crate) use goods::reward_words;
use leptos::prelude::*;
pub(crate) use me::bringing::offer as offer_to_bring_guest;

use paizhuo_shared::protocol::TableId;

use self::frame::not_found;
use self::table::{Setting, table_screen};
use crate::games;
use crate::platform::part::{EXTRAS, Part};
use crate::platform::route::Route;
use crate::platform::{api, appearance, embed, navigation, rated};
use crate::session::{LocalGame, Session};
use crate::widgets::{keyed, nothing};

type Page = Part<fn(Route) -> AnyView>;

static FRONT: Page = Part::new("front", |_| front::page());

static BROWSE: Page = Part::new("browse", |route| match route {
    Route::Game(rule) => front::game::page(rule),
    Route::Lobby => front::lobby::page(),
    _ => not_found(),
});

static PROFILE: Page = Part::new("profile", |route| match route {
    Route::Rewards(_) | Route::Leaderboards(_) if !appearance::shows_rewards() => not_found(),
    Route::Rewards(section) => rewards::page(section),
    Route::Leaderboards(rule) => leaderboards::page(rule),
    Route::Move => me::moving::page(),
    Route::Keep => me::keep::page(),
    Route::Key => me::key::page(),
    _ => me::page(),
});

static ROOMS: Page = Part::new(rooms::PART, |route| match route {
    Route::Room(id, rest) => rooms::page(id, rest),
    _ => rooms::list::page(),
});

static PRACTICE: Page = Part::new("practice", |route| match route {
    Route::Learn(rule, topic) => learn::page(rule, topic),
    Route::Local(rule) => table_screen(
        Session::local(LocalGame::new(rule), games::current_loadout),
        None,
        Setting::Site,
    ),
    _ => not_found(),
});

static REPLAY: Page = Part::new(replay::PART, |route| match route {
    Route::Replay(round) => replay::page(round, false, &TRIAL),
    Route::Review(round) => replay::page(Some(round), true, &TRIAL),
    _ => not_found(),
});

static TRIAL: replay::Trial = Part::new("practice", table::trial::trial_screen);

static QUEUE: Page = Part::new(EXTRAS, |route| match route {
    Route::QuickMatch(rule, pair) => quick_match::page(rule, pair),
    _ => not_found(),
});

static SIGNED_OUT: Part<fn() -> AnyView> = Part::new("profile", me::signed_out);
static BY_INVITATION: Part<fn() -> AnyView> = Part::new("profile", by_invitation::door);
static RUNNING: Part<fn(TableId) -> AnyView> = Part::new(EXTRAS, running::strip);
/// The end of its name has `boot.js` load the later styles with it.
static WORKBENCH: Part<fn() -> AnyView> = Part::new("workbench-editor", workbench::page);

/// All that `paizhuo dev` shows.
pub(crate) fn workbench() -> AnyView {
    whole(&WORKBENCH)
}

fn whole(page: &'static Part<fn() -> AnyView>) -> AnyView {
    page.show(|page| page())
}

/// The way back to a rated game, on every page but its own.
pub(crate) fn rated_game() -> AnyView {
    let elsewhere = |id: &TableId| navigation::route() != Route::Table(id.clone());
    keyed(
        move || rated::table().filter(elsewhere),
        |id| {
            id.map_or_else(nothing, |id| {
                RUNNING.show_or(nothing, move |strip| strip(id.clone()))
            })
        },
    )
}

/// `None` for a table, which is in the core.
fn part_for(route: &Route) -> Option<&'static Page> {
    match route {
        Route::Table(_) => None,
        Route::Front => Some(&FRONT),
        Route::Game(_) | Route::Lobby | Route::NotFound => Some(&BROWSE),
        Route::QuickMatch(..) => Some(&QUEUE),
        Route::Rooms | Route::Room(..) => Some(&ROOMS),
        Route::Rewards(_)
        | Route::Leaderboards(_)
        | Route::Me
        | Route::Move
        | Route::Keep
        | Route::Key => Some(&PROFILE),
        Route::Learn(..) | Route::Local(_) => Some(&PRACTICE),
        Route::Replay(_) | Route::Review(_) => Some(&REPLAY),
    }
}

/// Starts to download a page that is about to be shown.
pub(crate) fn prefetch(route: &Route) {
    if let Some(part) = part_for(route).filter(|_| !embed::is_framed()) {
        part.prefetch();
    }
    if let Route::Learn(id, _) | Route::Local(id) | Route::QuickMatch(id, _) = route
        && let Some(rule) = untrack(|| catalogue::rule(id))
    {
        match (route, games::guide(&rule.game)) {
            (Route::Learn(..), Some(guide)) => guide.chapters.prefetch(),
            _ => games::prefetch(&rule.game),
        }
    }
}

/// The page of `route`, unless the server has signed this browser out or turned it away. A frame says so by itself.
pub(crate) fn guarded_page(route: Route) -> AnyView {
    if matches!(route, Route::Move | Route::Keep | Route::Key) || embed::is_framed() {
        return page(route);
    }
    let is_public = route == Route::Me;
    keyed(
        move || {
            (
                api::signed_out().is_some(),
                !is_public && api::refusal().is_some(),
            )
        },
        move |barred| match barred {
            (true, _) => whole(&SIGNED_OUT),
            (_, true) => whole(&BY_INVITATION),
            _ => page(route.clone()),
        },
    )
}

fn page(route: Route) -> AnyView {
    // A table is in a hurry, and its round brings its own rule.
    if !(matches!(route, Route::Table(_)) && catalogue::is_fresh()) {
        catalogue::refresh();
    }
    if embed::is_framed() {
        return cover::page(route, site_page);
    }
    site_page(route)
}

fn site_page(route: Route) -> AnyView {
    if let Route::Table(id) = route {
        let session = Session::server(id.clone(), games::current_loadout);
        return table_screen(session, Some(id), Setting::Site);
    }
    part_for(&route).map_or_else(nothing, |part| part.show(move |page| page(route.clone())))
}
