//! The result's headline: who won the round, or after the last of several, the sitting.

use leptos::prelude::*;
use paizhuo_shared::engine::{Ending, Lapse, Outcome, Seat};
use paizhuo_shared::protocol::{SheetLine, Table, TableStatus, UserId};

use super::Screen;
use crate::pages::{totals, wording};
use crate::platform::i18n::tf;

/// Whether the table has played its last round, and the totals of several make its result.
pub(super) fn ends_sitting(table: &Table) -> bool {
    table.status != TableStatus::Playing && table.sheet.rounds > 1 && table.r#match.is_none()
}

pub(super) fn verdict(screen: Screen) -> String {
    as_told_to(screen, screen.me().and_then(|me| me.user_id))
}

/// With the viewer's name in place of "you".
pub(super) fn for_others(screen: Screen) -> String {
    as_told_to(screen, None)
}

fn as_told_to(screen: Screen, me: Option<UserId>) -> String {
    let (Some(table), Some(outcome)) = (screen.session.table.get(), screen.session.outcome.get())
    else {
        return String::new();
    };
    let is_me = |line: &SheetLine| me.is_some() && line.user_id == me;
    match ends_sitting(&table) {
        true => of_sitting(&table.sheet.lines, &is_me),
        false => of_round(&table, &outcome, &is_me),
    }
}

type IsMe<'a> = &'a dyn Fn(&SheetLine) -> bool;

fn of_sitting(lines: &[SheetLine], is_me: IsMe<'_>) -> String {
    let best = lines.iter().map(|line| line.total).max();
    let leaders: Vec<_> = lines
        .iter()
        .filter(|line| Some(line.total) == best)
        .collect();
    let names = wording::with_bots(leaders.iter().copied().map(totals::name).collect(), 0);
    match leaders[..] {
        _ if leaders.len() == lines.len() => tf!("总分打平", "All level overall"),
        [only] if is_me(only) => tf!("你总分第一！", "You win overall!"),
        [_] => tf!("{names} 总分第一", "{names} wins overall"),
        _ => tf!("{names} 并列第一", "{names} share first place"),
    }
}

/// The winners, unless one of them has lost points all the same, as can happen in mahjong.
fn those_ahead(outcome: &Outcome) -> Vec<Seat> {
    let score = |seat: &Seat| outcome.scores.get(seat.index()).copied().unwrap_or(0);
    let ahead = Vec::from_iter(Seat::all(outcome.scores.len() as u8).filter(|it| score(it) > 0));
    match outcome.winners.iter().any(|seat| score(seat) < 0) && !ahead.is_empty() {
        true => ahead,
        false => outcome.winners.clone(),
    }
}

fn of_round(table: &Table, outcome: &Outcome, is_me: IsMe<'_>) -> String {
    let (mut winners, mut won) = (Vec::new(), false);
    for seat in those_ahead(outcome) {
        let line = table
            .sheet
            .dealt(seat)
            .filter(|it| it.lapse != Some(Lapse::Left));
        won |= line.is_some_and(is_me);
        let name = line.map_or_else(|| wording::bot_name(seat), totals::name);
        winners.push(name.replace(' ', "\u{a0}"));
    }
    let (count, names) = (winners.len(), wording::with_bots(winners, 0));
    let mut losers = table
        .sheet
        .lines
        .iter()
        .filter(|it| !outcome.winners.contains(&it.seat));
    let gone = losers.find(|it| it.lapse > Some(Lapse::BotPlayed));
    match (outcome.ending, gone) {
        (Ending::Void, _) => tf!("本局作废，不计分", "This round is void"),
        (Ending::Surrender, Some(line)) => {
            let name = totals::name(line);
            match line.lapse {
                _ if is_me(line) => {
                    tf!("你掉线太久，判负", "You were away too long, and forfeited")
                }
                Some(Lapse::Left) if won => tf!("{name} 离开了，你赢了！", "{name} left. You win!"),
                _ if won => tf!("{name} 掉线判负，你赢了！", "{name} forfeited. You win!"),
                _ => tf!("{names} 不战而胜", "A win by forfeit for {names}"),
            }
        }
        (Ending::Surrender, _) if won => tf!("对方认输，你赢了！", "You win by surrender!"),
        _ if won => tf!("你赢了！", "You win!"),
        _ if count == 0 => tf!("不分胜负", "Nobody wins"),
        _ if count == 1 => tf!("{names} 赢了", "{names} wins"),
        _ => tf!("{names} 赢了", "{names} win"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nobody_is_told_that_they_won_a_round_in_which_they_lost_points() {
        let named = |scores: &[i64], winners: &[u8]| {
            let outcome =
                serde_json::json!({"scores": scores, "winners": winners, "ending": "played"});
            those_ahead(&serde_json::from_value(outcome).unwrap())
        };
        assert_eq!(named(&[-3, 8, 1, -6], &[0, 1]), [Seat(1), Seat(2)]);
        assert_eq!(named(&[2, 8, 1, -11], &[0, 1]), [Seat(0), Seat(1)]);
        assert_eq!(named(&[-1, -5], &[0]), [Seat(0)]);
    }
}
