//! The front page, which is one screen: the user's rooms, what can be continued, and the games. Behind it are each
//! game's own page and the lobby.

pub(super) mod game;
pub(super) mod lobby;
mod shelf;
mod start;

use leptos::prelude::*;
use paizhuo_shared::protocol::RuleId;

use self::start::Starter;
pub(super) use self::start::open_with_bots;
use super::frame::{SITE_NAME, framed};
use super::table_form::{Draft, table_form};
use super::variants;
use super::{EXTRAS, me::keep, my_tables, rooms};
use crate::platform::effect::effect;
use crate::platform::i18n::{Text, t};
use crate::platform::navigation::navigate;
use crate::platform::part::Part;
use crate::platform::route::Route;
use crate::platform::{api, appearance};
use crate::widgets::{Icon, group, icon, icon_button, keyed, link, nothing, text};

const FRIENDS: Text = t("约朋友", "With friends");
/// The others are on the user's own page.
const TABLES_SHOWN: usize = 2;

/// The new table that is being described: its rule, and whether it is private.
type Opening = RwSignal<Option<(RuleId, bool)>>;

static NEW_TABLE: Part<fn(&RuleId, bool, Opening) -> AnyView> =
    Part::new(EXTRAS, |rule, private, opening| {
        table_form(
            Draft::new(rule, private),
            move || opening.set(None),
            |settings| async move {
                navigate(&Route::Table(api::create_table(&settings).await?.id));
                Ok(())
            },
        )
    });

pub(super) fn page() -> AnyView {
    let (opening, mine) = (Opening::new(None), my_tables::fetch());
    let with_friends = move || {
        let first = variants::one_of_each_game().into_iter().next();
        opening.set(first.map(|rule| (rule.id, true)));
    };
    let lobby = vec![icon(Icon::LIST), text("span", "", lobby::TITLE)];
    let ways = vec![
        icon_button("button grow", Icon::INVITE, FRIENDS, with_friends),
        link(
            "button grow",
            Route::Rooms.href(),
            vec![icon(Icon::HOME), text("span", "", rooms::TITLE)],
        ),
        link("button grow", Route::Lobby.href(), lobby),
    ];
    let content = vec![
        text(
            "h1",
            "visually-hidden",
            t("坐下来，打一局", "Sit down and play"),
        ),
        host_notice(),
        keep::offer(),
        group(
            "div",
            "own-places",
            vec![
                rooms::list::at_the_front(),
                my_tables::my_tables(mine, TABLES_SHOWN),
            ],
        ),
        shelf::shelf(Starter::new(mine)),
        group("div", "row", ways),
    ];
    framed(
        SITE_NAME,
        vec![group("div", "front", content), new_table(opening)],
    )
}

/// A site that is by invitation leaves it out of the page, and tells only those who are let in.
fn host_notice() -> AnyView {
    let notice = RwSignal::new(appearance::chosen("notice"));
    effect(move || {
        if api::invite::is_needed() {
            leptos::task::spawn_local(async move { _ = notice.try_set(api::host_notice().await) });
        }
    });
    keyed(
        move || notice.get(),
        |notice| notice.map_or_else(nothing, |words| text("p", "host-notice", words)),
    )
}

fn new_table(opening: Opening) -> AnyView {
    keyed(
        move || opening.get(),
        move |wanted| {
            let Some((rule, private)) = wanted else {
                return nothing();
            };
            NEW_TABLE.show_over(
                move || opening.set(None),
                move |form| form(&rule, private, opening),
            )
        },
    )
}
