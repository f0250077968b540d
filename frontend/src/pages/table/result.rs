//! How the round ended, how the table stands, and the one tap that leads on.

use leptos::prelude::*;
use paizhuo_shared::engine::{Ending, Outcome, Seat};
use paizhuo_shared::protocol::{
    ApiError, Join, Match, Player, RatingChange, Table, TableStatus, Voided,
};

use super::{Screen, Sheet, matched, menu, next_loadout, ready, waiting};
use crate::pages::{replay, rewards, wording};
use crate::platform::i18n::{t, tf};
use crate::session::TableRequest;
use crate::widgets::{
    Icon, attempt, button, dynamic, group, icon_button, keyed, nothing, spotlight, text, when,
    words,
};

/// `cast` is who played the round. A newcomer may have one of their seats by now.
pub(super) fn result(screen: Screen, cast: Memo<Vec<Player>>) -> AnyView {
    let aside = RwSignal::new(false);
    let ratings = matched::rating_changes(screen);
    // A rematch clears the totals, while others may still be reading them.
    let totals = Memo::new(move |last: Option<&Vec<i64>>| {
        screen.of_table(|table| match table.rounds_played {
            0 => last.cloned().unwrap_or_default(),
            _ => table.players.iter().map(|player| player.score).collect(),
        })
    });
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
                text("h2", "grow", words(move || verdict(screen, &cast.read()))),
                icon_button(
                    "button quiet",
                    Icon::DOWN,
                    t("看牌桌", "See the table"),
                    move || aside.set(true),
                ),
            ];
            let standings = vec![
                keyed(move || screen.of_table(|table| table.voided), why_void),
                dynamic(move || scores(screen, &totals.read(), &ratings.read())),
                dynamic(move || {
                    screen
                        .session
                        .table
                        .read()
                        .as_ref()
                        .map_or_else(nothing, standing)
                }),
                rewards::payout(screen.session),
                replay::FAIRNESS.show(move |fairness| fairness(screen.session)),
                next_loadout(screen),
            ];
            let body = vec![
                group("div", "stack", standings),
                group(
                    "div",
                    "result-breakdown",
                    vec![dynamic(move || screen.status.breakdown())],
                ),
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

/// A line for each side, where the rounds make up a match.
fn standing(table: &Table) -> AnyView {
    let Some(Match { scores, winners }) = &table.r#match else {
        return nothing();
    };
    let line = |(side, score): (&Vec<Seat>, &i64)| {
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

fn why_void(cause: Option<Voided>) -> AnyView {
    let words = match cause {
        None => return nothing(),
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

fn verdict(screen: Screen, cast: &[Player]) -> String {
    let Some(outcome) = screen.session.outcome.get() else {
        return String::new();
    };
    let winners = cast
        .iter()
        .filter(|player| outcome.winners.contains(&player.seat));
    let won = screen
        .me()
        .is_some_and(|me| winners.clone().any(|winner| winner.user_id == me.user_id));
    let winners: Vec<_> = winners.map(wording::player_name).collect();
    let (count, names) = (winners.len(), wording::with_bots(winners, 0));
    match outcome.ending {
        Ending::Void => t("本局作废，不计分", "This round is void").get().to_owned(),
        Ending::Surrender if won => t("对方认输，你赢了！", "You win by surrender!")
            .get()
            .to_owned(),
        _ if won => t("你赢了！", "You win!").get().to_owned(),
        _ if count == 0 => t("不分胜负", "Nobody wins").get().to_owned(),
        _ if count == 1 => tf!("{names} 赢了", "{names} wins"),
        _ => tf!("{names} 赢了", "{names} win"),
    }
}

fn scores(screen: Screen, totals: &[i64], ratings: &[RatingChange]) -> AnyView {
    let (Some(table), Some(outcome)) = (screen.session.table.get(), screen.session.outcome.get())
    else {
        return nothing();
    };
    let row = |(index, player): (usize, &Player)| {
        let mine = screen.session.seat.get() == Some(player.seat);
        let name = vec![
            text("span", "", wording::player_name(player)),
            matched::rating_tag(ratings, player.seat),
            waiting::presence(player).unwrap_or_else(nothing),
        ];
        let total = totals
            .get(index)
            .copied()
            .map(wording::score)
            .unwrap_or_default();
        group(
            "tr",
            if mine { "mine" } else { "" },
            vec![
                group("th", "", name),
                round_score(&outcome, player),
                text("td", "", total),
            ],
        )
    };
    let total = match table.status {
        TableStatus::Finished => t("最终", "Final"),
        _ => t("累计", "Total"),
    };
    let head = [t("玩家", "Player"), t("本局", "Round"), total].map(|label| text("th", "", label));
    let head = group("thead", "", vec![group("tr", "", head.into())]);
    group(
        "table",
        "scores",
        vec![
            head,
            group(
                "tbody",
                "",
                table.players.iter().enumerate().map(row).collect(),
            ),
        ],
    )
}

fn round_score(outcome: &Outcome, player: &Player) -> AnyView {
    let points = outcome
        .scores
        .get(player.seat.index())
        .copied()
        .unwrap_or_default();
    text(
        "td",
        if points > 0 { "gain" } else { "" },
        wording::score(points),
    )
}

#[derive(Clone, Copy, PartialEq)]
enum Next {
    Round,
    Rematch,
    Others,
    Seat,
    Nothing,
}

fn way_on(screen: Screen) -> AnyView {
    const MAIN: &str = "button primary big grow";
    let next = move || match screen.me() {
        Some(me) => match screen.of_table(|table| Some(table.status)) {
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
        Next::Others => text(
            "p",
            "result-waiting grow",
            t("等其他人准备……", "Waiting for the others…"),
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
