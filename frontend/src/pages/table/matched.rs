//! What is different at a table that quick match made, and at a site's: forfeits and ratings.

use leptos::prelude::*;
use leptos::task::spawn_local;
use paizhuo_shared::engine::Seat;
use paizhuo_shared::protocol::{Matched, RatingChange, TableStatus};

use super::{Screen, ready};
use crate::pages::frame::{notice, way_home};
use crate::pages::{quick_match, running, wording};
use crate::platform::effect::effect;
use crate::platform::i18n::{t, tf};
use crate::platform::navigation::redirect;
use crate::platform::route::Route;
use crate::platform::toast::toast;
use crate::platform::{api, rated};
use crate::session::Link;
use crate::widgets::{element, link, nothing, seconds, text, when, words};

impl Screen {
    pub(super) fn matched(self) -> Option<Matched> {
        self.of_table(|table| table.matched.clone())
    }

    pub(super) fn is_dissolved(self) -> bool {
        self.matched()
            .is_some_and(|matched| !matched.missing.is_empty())
    }

    /// The way back to the queue, with the partner who came from it.
    fn queue(self) -> Route {
        let pair = self.of_table(|table| quick_match::pair_at(&table.id));
        Route::QuickMatch(self.of_table(|table| table.rule_id.clone()), pair)
    }

    /// Whether the viewer has a seat in a rated round.
    pub(super) fn in_rated_round(self) -> bool {
        self.session.is_rated() && self.session.in_play() && self.me().is_some()
    }

    /// Whether giving up the seat, or staying away, loses the round in play.
    pub(super) fn in_rated_duel(self) -> bool {
        self.in_rated_round()
            && self.matched().is_some_and(|matched| !matched.preparing)
            && self.of_table(|table| table.players.len()) == 2
    }
}

/// Says `ready` for the first round, which asking for a match was. If the table is then dissolved
/// for somebody else's absence, it goes back to the queue.
pub(super) fn follow(screen: Screen) {
    effect(move || {
        if let Some(table) = &*screen.session.table.read() {
            rated::note(&table.id, running::is_running(table));
        }
    });
    let expected = Memo::new(move |_| {
        screen.matched().is_some()
            && screen.of_table(|table| table.status == TableStatus::Waiting)
            && screen.session.round.read().is_none()
            && screen.session.link.get() == Link::Live
            && screen.me().is_some_and(|me| !me.ready)
    });
    effect(move || {
        if expected.get() {
            untrack(|| screen.ask(ready(true)));
        }
    });
    effect(move |was_on: Option<bool>| {
        let missing = screen.matched().map(|matched| matched.missing);
        let seat = screen.session.seat.get();
        let stood_up = missing
            .as_ref()
            .zip(seat)
            .is_some_and(|(missing, seat)| !missing.is_empty() && !missing.contains(&seat));
        if stood_up && was_on == Some(true) {
            let news = t(
                "有人掉线了，正在重新匹配。",
                "A player dropped out. Looking for another game.",
            );
            toast(news.get().to_owned());
            redirect(&screen.queue());
        }
        missing.is_some_and(|missing| missing.is_empty())
    });
}

pub(super) fn dissolved(screen: Screen) -> AnyView {
    let cause = t(
        "开局前有人掉线，这一局不算，等级分不变。",
        "A player dropped out before play began. No rating has changed.",
    );
    notice(
        t("这一桌散了", "This table was dissolved"),
        cause.into(),
        vec![new_opponent(screen, "button primary"), way_home()],
    )
}

pub(super) fn new_opponent(screen: Screen, class: &'static str) -> AnyView {
    when(
        move || screen.matched().is_some(),
        move || {
            let label = text("span", "", quick_match::TITLE);
            link(class, screen.queue().href(), vec![label])
        },
    )
}

/// Counts down to a forfeit: the opponent's by the server's word, and one's own from the loss of the link.
pub(super) fn countdown(screen: Screen) -> AnyView {
    let cut_off = Memo::new(move |since: Option<&Option<f64>>| {
        let down = matches!(
            screen.session.link.get(),
            Link::Reconnecting | Link::Offline | Link::Connecting
        );
        (down && screen.in_rated_duel()).then(|| {
            since
                .copied()
                .flatten()
                .unwrap_or_else(crate::platform::clock::now)
        })
    });
    let forfeit = move || {
        let of_site = || screen.of_table(|table| table.locked.as_ref()?.forfeit);
        (screen.matched().map_or_else(of_site, |it| it.forfeit))
            .filter(|_| screen.session.link.get() == Link::Live)
    };
    when(
        move || cut_off.read().is_some() || forfeit().is_some(),
        move || {
            let now = seconds();
            let left = move |end: f64| ((end - now.get()) / 1000.0).ceil().max(0.0) as u32;
            let line = words(move || match (cut_off.get(), forfeit(), screen.matched()) {
                (Some(since), _, Some(matched)) => {
                    let left = left(since + f64::from(matched.grace_seconds) * 1000.0);
                    tf!(
                        "大约 {left} 秒内连不上就算你输。",
                        "You forfeit unless you are back in about {left} s."
                    )
                }
                (_, Some(forfeit), _) => {
                    let left = left(screen.session.device_time(forfeit.at));
                    let name = screen.of_table(|table| {
                        let absent = table.players.iter().find(|each| each.seat == forfeit.seat);
                        absent.map(wording::player_name).unwrap_or_default()
                    });
                    match screen.session.in_play() {
                        true => tf!(
                            "{name} 掉线了，{left} 秒后判负。",
                            "{name} is offline, and forfeits in {left} s."
                        ),
                        false => tf!(
                            "{name} 还没准备好，{left} 秒后判负。",
                            "{name} is not ready, and forfeits in {left} s."
                        ),
                    }
                }
                _ => String::new(),
            });
            element("div", "banner")
                .attr("role", "timer")
                .holding(vec![text("p", "", line)])
        },
    )
}

/// What the round that has just ended did to the ratings. It stays empty unless that was rated.
pub(super) fn rating_changes(screen: Screen) -> RwSignal<Vec<RatingChange>> {
    let changes = RwSignal::new(Vec::new());
    let round = untrack(|| {
        screen
            .session
            .round
            .get()
            .filter(|_| screen.session.is_rated())
    });
    if let Some(round) = round {
        spawn_local(async move {
            if let Ok(list) = api::rating_changes(&round.id).await {
                changes.try_set(list.items);
            }
        });
    }
    changes
}

pub(super) fn rating_tag(changes: &[RatingChange], seat: Seat) -> AnyView {
    let Some(change) = changes.iter().find(|change| change.seat == seat) else {
        return nothing();
    };
    let (rating, gain) = (
        change.after,
        i64::from(change.after) - i64::from(change.before),
    );
    let class = if gain > 0 {
        "tag good rating"
    } else {
        "tag rating"
    };
    let gain = wording::score(gain);
    text(
        "span",
        class,
        tf!("等级分 {rating}（{gain}）", "Rating {rating} ({gain})"),
    )
}
