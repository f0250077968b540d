//! How the round ended, how the table stands, and the one tap that leads on.

use leptos::prelude::*;
use paizhuo_shared::engine::{Ending, Seat};
use paizhuo_shared::protocol::{ApiError, Join, Liberty, Match, Table, TableStatus, Voided};

use super::scores::{count_up, holder, scores};
use super::verdict::{ends_sitting, verdict};
use super::{Screen, Sheet, matched, menu, next_loadout, ready};
use crate::games;
use crate::pages::{easel, replay, rewards, totals, wording};
use crate::platform::i18n::{t, tf};
use crate::session::TableRequest;
use crate::widgets::{
    Icon, attempt, button, dynamic, group, icon_button, keyed, nothing, several, spotlight, text,
    when, words,
};

pub(super) fn result(screen: Screen) -> AnyView {
    let aside = RwSignal::new(false);
    let (ratings, steps_left) = (matched::rating_changes(screen), count_up());
    // Somebody who came for cards earns rewards too, and is not troubled with them.
    let round = screen.session.round.get_untracked();
    let has_gear = round.is_some_and(|round| games::loadouts(&round.rule.game).is_some());
    let is_void = move || {
        screen
            .session
            .outcome
            .read()
            .iter()
            .any(|it| it.ending == Ending::Void)
    };
    keyed(
        move || aside.get(),
        move |put_aside| {
            if put_aside {
                let show = button("button", t("看结果", "Show the result"), move || {
                    aside.set(false)
                });
                return spotlight("result-aside", vec![show, way_on(screen)]);
            }
            let head = vec![
                text("h2", "grow", words(move || verdict(screen))),
                icon_button(
                    "button quiet",
                    Icon::DOWN,
                    t("看牌桌", "See the table"),
                    move || aside.set(true),
                ),
            ];
            let standings = vec![
                keyed(
                    move || {
                        is_void()
                            .then(|| screen.of_table(|table| (table.voided, is_called_off(table))))
                    },
                    |void| void.map_or_else(nothing, why_void),
                ),
                dynamic(move || scores(screen, &ratings.read(), steps_left.get())),
                dynamic(move || {
                    screen
                        .session
                        .table
                        .read()
                        .as_ref()
                        .map_or_else(nothing, |table| standing(screen, table))
                }),
                when(move || has_gear, move || rewards::payout(screen.session)),
                next_loadout(screen),
                dynamic(move || replay::review_link(screen.session)),
            ];
            let in_room = move || screen.of_table(|table| table.room_id.is_some());
            let tools = vec![
                when(in_room, move || {
                    dynamic(move || several(menu::between_rounds(screen)))
                }),
                replay::FAIRNESS.show(move |fairness| fairness(screen.session)),
                icon_button("button quiet", Icon::SHARE, easel::SHARE, move || {
                    screen.open(Sheet::Keepsake)
                }),
            ];
            let body = vec![
                group("div", "stack", standings),
                group(
                    "div",
                    "result-breakdown",
                    vec![
                        when(
                            move || screen.of_table(ends_sitting),
                            || text("p", "soft", t("最后一局", "The last round")),
                        ),
                        dynamic(move || screen.status.breakdown()),
                    ],
                ),
                replay::HANDS.show(move |hands| hands(screen.session, screen.status)),
                group("div", "result-tools", tools),
            ];
            let invite = when(
                move || screen.session.can.invite && screen.of_table(wording::has_room),
                move || {
                    icon_button("button", Icon::INVITE, menu::INVITE, move || {
                        screen.open(Sheet::Invite)
                    })
                },
            );
            let body = view! { <div class="result-body" tabindex="0" role="group" aria-label=t("本局结果", "This round's result").live()>{body}</div> };
            let panel = spotlight(
                "result",
                vec![
                    group("div", "result-head", head),
                    body.into_any(),
                    group(
                        "div",
                        "result-foot",
                        vec![
                            invite,
                            matched::new_opponent(screen, "button"),
                            way_on(screen),
                        ],
                    ),
                ],
            );
            group("div", "result-layer", vec![panel])
        },
    )
}

/// A line for each side, where the rounds make up a match. A sitting of several ends in a settle-up.
fn standing(screen: Screen, table: &Table) -> AnyView {
    if ends_sitting(table) {
        return totals::settle_up(&table.sheet);
    }
    let Some(Match { scores, winners }) = &table.r#match else {
        return nothing();
    };
    let round = screen.session.round.read();
    let game = round.as_ref().map_or("", |round| &round.rule.game);
    let line = |(side, score): (&Vec<Seat>, &i64)| {
        let score = games::match_score(game, *score);
        let players = table.players.iter().filter(|it| side.contains(&it.seat));
        let names = wording::with_bots(players.map(wording::player_name).collect(), 0);
        let line = match winners.iter().flatten().any(|seat| side.contains(seat)) {
            true => tf!(
                "{names}：{score}，赢得比赛",
                "{names}: {score}, and the match"
            ),
            false => tf!("{names}：{score}", "{names}: {score}"),
        };
        text("p", "", line)
    };
    let sides = table.teams.sides(table.players.len() as u8);
    let mut lines = vec![text("h3", "", t("比赛", "The match"))];
    lines.extend(sides.iter().zip(scores).map(line));
    group("section", "standing", lines)
}

/// A site's table that cannot begin a round for want of players ends in a void one.
fn is_called_off(table: &Table) -> bool {
    table.locked.is_some() && table.status == TableStatus::Finished
}

fn why_void((cause, is_called_off): (Option<Voided>, bool)) -> AnyView {
    let words = match cause {
        None if is_called_off => t(
            "有人没到或者离开了，这一局不算。",
            "Players were missing, so this round does not count.",
        ),
        None => t(
            "游戏程序出了错，这一局没法接着打。座位和累计分数都还在。",
            "The game went wrong, and this round could not go on. Seats and totals are kept.",
        ),
        Some(Voided::Upgrade) => t(
            "游戏升级了，这一局没法接着打。座位和累计分数都还在。",
            "The game was updated, and this round could not go on. Seats and totals are kept.",
        ),
        Some(Voided::Damage) => t(
            "服务器上这一局的记录损坏了。座位和累计分数都还在。",
            "The server's record of the round was damaged. Seats and totals are kept.",
        ),
    };
    text("p", "", words)
}

/// Nobody can fill a seat at a table that quick match made.
fn is_deserted(table: &Table) -> bool {
    let mut people = table.sheet.lines.iter().filter(|it| it.user_id.is_some());
    (table.matched.is_some() || !table.allows(Liberty::Invite))
        && people.any(|line| holder(table, line).is_none())
}

#[derive(Clone, Copy, PartialEq)]
enum Next {
    Round,
    Rematch,
    Others,
    Deserted,
    Over,
    Seat,
    Nothing,
}

fn way_on(screen: Screen) -> AnyView {
    const MAIN: &str = "button primary big grow";
    let next = move || match screen.me() {
        Some(me) => match screen.of_table(|table| Some(table.status)) {
            Some(TableStatus::Finished) if screen.of_table(is_deserted) => Next::Deserted,
            Some(TableStatus::Finished) if !screen.session.allows(Liberty::Rematch) => Next::Over,
            Some(TableStatus::Finished) => Next::Rematch,
            _ if me.ready => Next::Others,
            Some(TableStatus::Waiting) => Next::Rematch,
            _ => Next::Round,
        },
        None if screen.is_visitor() && screen.of_table(wording::has_room) => Next::Seat,
        None => Next::Nothing,
    };
    keyed(next, move |next| match next {
        Next::Round => button(MAIN, t("下一局", "Next round"), move || {
            screen.ask(ready(true))
        }),
        Next::Rematch => button(MAIN, t("再来一场", "Rematch"), move || {
            attempt(rematch(screen))
        }),
        Next::Others => several(vec![
            text(
                "p",
                "result-waiting grow",
                t("等其他人准备……", "Waiting for the others…"),
            ),
            button("button", t("取消", "Cancel"), move || {
                screen.ask(ready(false))
            }),
        ]),
        Next::Deserted => text(
            "p",
            "result-waiting grow",
            t("对手已经离开了。", "An opponent has left."),
        ),
        Next::Over => text(
            "p",
            "result-waiting grow",
            t("这一场打完了。", "This game is over."),
        ),
        Next::Seat => button(MAIN, t("入座", "Take a seat"), move || {
            screen.ask(TableRequest::Join(Join::default()))
        }),
        Next::Nothing => nothing(),
    })
}

async fn rematch(screen: Screen) -> Result<(), ApiError> {
    if untrack(|| screen.of_table(|table| table.status == TableStatus::Finished)) {
        screen.session.request(TableRequest::Rematch).await?;
    }
    screen.session.request(ready(true)).await
}
