//! A strip over every other page while the user has a rated game running, with the way back to it.

use gloo_timers::callback::Interval;
use leptos::prelude::*;
use leptos::task::spawn_local;
use paizhuo_shared::protocol::{Table, TableId, TableStatus};

use crate::platform::i18n::{t, tf};
use crate::platform::route::Route;
use crate::platform::{api, clock, rated};
use crate::widgets::{link, seconds, text, when, words};

const LOOK_MS: u32 = 2_000;

/// Whether it is a rated game that the user stands to lose by staying away. It is reactive.
pub(super) fn is_running(table: &Table) -> bool {
    let me = api::user().map(|user| user.id);
    table.status == TableStatus::Playing
        && table.matched.as_ref().is_some_and(|it| it.rated)
        && me.is_some()
        && table.players.iter().any(|it| it.user_id == me)
}

pub(super) fn strip(id: TableId) -> AnyView {
    let (href, table) = (
        Route::Table(id.clone()).href(),
        RwSignal::new(None::<Table>),
    );
    let look = move || {
        let id = id.clone();
        spawn_local(async move {
            match api::look_at_table(&id).await {
                Ok(now) if untrack(|| is_running(&now)) => _ = table.try_set(Some(now)),
                Err(error) if api::is_passing(error.code) => {}
                _ => rated::note(&id, false),
            }
        });
    };
    look();
    StoredValue::new_local(Interval::new(LOOK_MS, look));
    let now = seconds();
    let forfeit = move || {
        let table = table.get()?;
        let (matched, me) = (table.matched?, api::user()?.id);
        let mine = table
            .players
            .iter()
            .find(|it| it.user_id.as_ref() == Some(&me))?;
        let forfeit = matched.forfeit.filter(|it| it.seat == mine.seat)?;
        let left = (forfeit.at as f64 - clock::SERVER_AHEAD.get() - now.get()) / 1000.0;
        Some((left.ceil() as u32).min(matched.grace_seconds))
    };
    let line = words(move || match forfeit() {
        Some(left) => tf!(
            "排位赛还在进行，{left} 秒内不回去就算你输。",
            "Your rated game is running. You forfeit in {left} s."
        ),
        None => tf!("你的排位赛还在进行。", "Your rated game is running."),
    });
    when(
        move || table.read().is_some(),
        move || {
            let back = vec![text("span", "", t("回到牌桌", "Return"))];
            let back = link("button quiet", href.clone(), back);
            view! { <div class="banner running" role="timer"><p>{line}</p>{back}</div> }.into_any()
        },
    )
}
