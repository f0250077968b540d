//! The front page: the games, the way back to one's tables, and the lobby.

mod lobby;
mod shelf;

pub(super) use self::shelf::open_with_bots;
use leptos::prelude::*;
use paizhuo_shared::protocol::RuleId;

use super::frame::{SITE_NAME, framed};
use super::table_form::{Draft, table_form};
use super::{ROOM, my_tables};
use crate::platform::api;
use crate::platform::i18n::t;
use crate::platform::navigation::navigate;
use crate::platform::part::Part;
use crate::platform::route::Route;
use crate::widgets::{Icon, group, icon_button, keyed, nothing, text};

/// The new table that is being described: its rule, and whether it is private.
type Opening = RwSignal<Option<(RuleId, bool)>>;

static NEW_TABLE: Part<fn(&RuleId, bool, Opening) -> AnyView> =
    Part::new(ROOM, |rule, private, opening| {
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
    let opening = Opening::new(None);
    let mine = my_tables::fetch();
    let welcome = vec![
        text("h1", "", t("坐下来，打一局", "Sit down and play")),
        text(
            "p",
            "soft",
            t("不用注册，点一下就开始。", "One tap, and no sign-up."),
        ),
    ];
    let to_lobby = icon_button(
        "button quiet accented to-lobby",
        Icon::DOWN,
        lobby::TITLE,
        || {
            if let Ok(Some(lobby)) = document().query_selector(".lobby") {
                lobby.scroll_into_view();
            }
        },
    );
    let new_table = keyed(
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
    );
    let content = vec![
        group(
            "div",
            "welcome row",
            vec![group("div", "grow", welcome), to_lobby],
        ),
        my_tables::my_tables(mine),
        shelf::shelf(mine, opening),
        lobby::lobby(opening),
        new_table,
    ];
    framed(SITE_NAME, content)
}
