//! Where an invite link leads: a look at the table, and one tap to sit down or to watch.

use leptos::prelude::*;
use paizhuo_shared::engine::Seat;
use paizhuo_shared::protocol::{ApiError, Join, RuleId, TableStatus};

use super::seat_map::seat_map;
use super::{Screen, THATS_ME};
use crate::pages::watching::remember_watching;
use crate::pages::{catalogue, wording};
use crate::platform::effect::effect;
use crate::platform::i18n::{t, tf};
use crate::platform::route::Route;
use crate::platform::toast::toast;
use crate::platform::{api, embed};
use crate::session::{Link, TableRequest};
use crate::widgets::{
    Field, attempt, button, dynamic, emblem, form, group, keyed, nothing, several, text, when,
};

/// Says so when the seat goes without its holder having left it.
pub(super) fn notice_removal(screen: Screen) {
    effect(move |before: Option<Option<RuleId>>| {
        let rule = screen.of_table(|table| table.rule_id.clone());
        let seated = screen.session.seat.read().is_some();
        if let Some(played) = before
            .flatten()
            .filter(|_| !seated && !screen.watching.get_untracked())
        {
            let cause = if played != rule || untrack(|| screen.way_out()) != Route::Front {
                screen.watching.set(true);
                remember_watching(screen.id.get_value().as_ref());
                t("你现在在旁边看。", "You are watching now.")
            } else if untrack(|| screen.of_table(|table| table.has_removed)) {
                t(
                    "房主请你离座了。",
                    "The host has removed you from your seat.",
                )
            } else {
                t(
                    "你已不在这一桌了。",
                    "You no longer have a seat at this table.",
                )
            };
            toast(cause.get().to_owned());
        }
        seated.then_some(rule)
    });
}

#[derive(Clone, Copy)]
struct Knock {
    screen: Screen,
    nickname: RwSignal<String>,
    password: RwSignal<String>,
    seat: StoredValue<Option<Seat>>,
}

impl Knock {
    async fn enter(self, to_watch: bool) -> Result<(), ApiError> {
        let Screen {
            session,
            watching,
            id,
            ..
        } = self.screen;
        let nickname = self.nickname.get_untracked();
        let password = Some(self.password.get_untracked()).filter(|typed| !typed.is_empty());
        let (table, locked) = (id.get_value(), untrack(|| is_locked(self.screen)));
        // Leaving it blank is an answer too, and they are not asked again.
        if !nickname.trim().is_empty() || !to_watch && untrack(lacks_a_name) {
            api::introduce(&nickname, None).await?;
        }
        let join = Join {
            password,
            seat: self.seat.try_update_value(Option::take).flatten(),
            ..Join::default()
        };
        if !to_watch {
            return session.request(TableRequest::Join(join)).await;
        }
        if locked {
            session.request(TableRequest::Watch(join)).await?;
        }
        remember_watching(table.as_ref());
        watching.try_set(true);
        Ok(())
    }
}

fn lacks_a_name() -> bool {
    !embed::signs_in() && api::user().is_none_or(|user| user.unnamed)
}

fn is_locked(screen: Screen) -> bool {
    screen.session.link.get() == Link::Outside
}

pub(super) fn door(screen: Screen) -> AnyView {
    let knock = Knock {
        screen,
        nickname: RwSignal::default(),
        password: RwSignal::default(),
        seat: StoredValue::new(None),
    };
    let has_room = move || is_locked(screen) || screen.of_table(wording::has_room);
    let company = dynamic(move || match screen.of_table(wording::company) {
        names if names.is_empty() => nothing(),
        names => text("p", "", tf!("在座的有：{names}", "At the table: {names}")),
    });
    let ways_in = keyed(has_room, move |has_room| {
        let watch = t("只看看", "Just watch");
        if !has_room {
            let full = text(
                "p",
                "soft",
                t("现在没有位子可坐。", "No seat is open just now."),
            );
            return several(vec![
                full,
                button("button primary big", watch, move || {
                    attempt(knock.enter(true))
                }),
            ]);
        }
        let fields = vec![
            when(
                move || is_locked(screen),
                move || Field::required(t("牌桌密码", "Table password"), "off", knock.password),
            ),
            when(lacks_a_name, move || {
                Field::optional(
                    t("怎么称呼你？（可不填）", "Your nickname (optional)"),
                    "nickname",
                    knock.nickname,
                )
            }),
        ];
        if embed::only_watches() {
            return form(fields, watch, move || knock.enter(true));
        }
        let later = when(
            move || screen.of_table(|table| table.status == TableStatus::Playing),
            || {
                text(
                    "p",
                    "soft small centred",
                    t(
                        "牌局已经开始，下一局你接替电脑。",
                        "The game has begun. You take a bot's seat at the next deal.",
                    ),
                )
            },
        );
        let sit = move |seat| {
            knock.seat.set_value(Some(seat));
            attempt(knock.enter(false));
        };
        several(vec![
            form(fields, t("入座", "Take a seat"), move || {
                knock.enter(false)
            }),
            later,
            button("button", watch, move || attempt(knock.enter(true))),
            when(move || !is_locked(screen), move || seat_map(screen, sit)),
        ])
    });
    let thats_me = when(
        move || screen.may_claim(),
        move || THATS_ME.show_or(nothing, move |offer| offer(screen)),
    );
    group(
        "div",
        "table-card door stack",
        vec![
            heading(screen),
            group("div", "stack", vec![company, thats_me, ways_in]),
        ],
    )
}

/// The table's game, name and terms.
pub(super) fn heading(screen: Screen) -> AnyView {
    dynamic(move || {
        let Some(table) = screen.session.table.get() else {
            return text(
                "h1",
                "centred",
                t("这张牌桌要密码", "This table has a password"),
            );
        };
        let emblem = catalogue::rule(&table.rule_id).map_or_else(nothing, |rule| emblem(&rule));
        let mut lines = vec![text("h1", "", wording::table_name(&table))];
        if !table.name.is_empty() {
            lines.push(text("p", "", catalogue::rule_name(&table.rule_id)));
        }
        let lid = group(
            "div",
            "game-lid",
            vec![
                group("div", "grow", lines),
                group("div", "game-emblem", vec![emblem]),
            ],
        );
        let terms = wording::terms(&table)
            .into_iter()
            .map(|term| text("li", "tag", term));
        group(
            "div",
            "stack",
            vec![lid, group("ul", "terms", terms.collect())],
        )
    })
}
