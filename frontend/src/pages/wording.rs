//! Tables and their people, in the words that every screen uses for them.

use paizhuo_shared::engine::{Lapse, Pace};
use paizhuo_shared::protocol::{Absence, Liberty, Rating, Table, TableStatus};

use super::catalogue;
use crate::platform::i18n::{Text, t, tf};
pub(super) use crate::stage::{bot_name, level_name as level, player_name, signed as score};

pub(super) fn lapse(lapse: Lapse) -> Text {
    match lapse {
        Lapse::BotPlayed => t("电脑代打过", "A bot stood in"),
        Lapse::Forfeited => t("掉线判负", "Forfeited"),
        Lapse::Left => t("中途离开", "Left early"),
    }
}

/// With a question mark while it rests on few rounds.
pub(super) fn rating(rating: Rating) -> String {
    let doubt = if rating.provisional { "?" } else { "" };
    format!("{}{doubt}", rating.value)
}

/// Its own name, or else its rule's.
pub(super) fn table_name(table: &Table) -> String {
    if table.name.is_empty() {
        catalogue::rule_name(&table.rule_id)
    } else {
        table.name.clone()
    }
}

/// The nicknames of the people there, and how many bots.
pub(crate) fn company(table: &Table) -> String {
    let people = table
        .players
        .iter()
        .filter(|player| player.user_id.is_some());
    let names: Vec<_> = people.map(|player| player.nickname.clone()).collect();
    let bots = table.players.len() - names.len();
    with_bots(names, bots)
}

pub(super) fn with_bots(mut names: Vec<String>, bots: usize) -> String {
    match bots {
        0 => {}
        1 => names.push(t("1 个电脑", "1 bot").get().to_owned()),
        _ => names.push(tf!("{bots} 个电脑", "{bots} bots")),
    }
    names.join(t("、", ", ").get())
}

pub(crate) fn progress(table: &Table) -> String {
    let (seated, seats) = (table.players.len(), table.seats.max);
    match table.status {
        TableStatus::Waiting => tf!("等人 {seated}/{seats}", "Waiting {seated}/{seats}"),
        TableStatus::Playing => t("进行中", "Playing").get().to_owned(),
        TableStatus::Finished => t("已结束", "Finished").get().to_owned(),
    }
}

/// In the device's own time zone.
pub(crate) fn moment(milliseconds: u64) -> String {
    let date = js_sys::Date::new(&(milliseconds as f64).into());
    let (year, month, day) = (date.get_full_year(), date.get_month() + 1, date.get_date());
    let time = format!("{:02}:{:02}", date.get_hours(), date.get_minutes());
    tf!(
        "{year}年{month}月{day}日 {time}",
        "{year}-{month:02}-{day:02} {time}"
    )
}

pub(super) fn round_of(number: u32, rounds: u32) -> String {
    if rounds > 1 {
        tf!("第 {number}/{rounds} 局", "Round {number}/{rounds}")
    } else {
        tf!("第 {number} 局", "Round {number}")
    }
}

/// What a newcomer would want to know, a phrase each.
pub(super) fn terms(table: &Table) -> Vec<String> {
    let mut terms = vec![match table.rounds {
        0 => t("不限局数", "No limit on rounds").get().to_owned(),
        1 => t("打 1 局", "1 round").get().to_owned(),
        rounds => tf!("打 {rounds} 局", "{rounds} rounds"),
    }];
    terms.push(match table.turn_seconds {
        None => t("标准计时", "Standard clock").get().to_owned(),
        Some(0) => t("不计时", "No clock").get().to_owned(),
        Some(seconds) => tf!("每步 {seconds} 秒", "{seconds} s a turn"),
    });
    let is_ordinary = table.matched.is_none() && table.locked.is_none();
    let house_rules = table
        .house_rules
        .as_ref()
        .is_some_and(|rules| !rules.is_null() && rules.as_str() != "{}");
    let flags = [
        (table.pace == Pace::Strict, t("严格节奏", "Strict pace")),
        (table.pace == Pace::Instant, t("快速节奏", "Fast pace")),
        (
            table.absence == Absence::Wait && is_ordinary,
            t("掉线等人", "Waits for absent players"),
        ),
        (house_rules, t("有自定规矩", "House rules")),
        (
            table.is_private && is_ordinary && table.room_id.is_none(),
            t("私人牌桌", "Private"),
        ),
        (table.is_rated(), t("计等级分", "Rated")),
        (table.rotates, t("输家让位", "Loser makes way")),
        (table.has_password, t("有密码", "Password")),
    ];
    terms.extend(
        flags
            .iter()
            .filter(|(on, _)| *on)
            .map(|(_, term)| term.get().to_owned()),
    );
    terms
}

/// Whether somebody new could sit down, now or in place of a bot at the next deal. Nobody can
/// through a frame that is for watching.
pub(super) fn has_room(table: &Table) -> bool {
    let bots = table
        .players
        .iter()
        .filter(|player| player.user_id.is_none())
        .count();
    let empty =
        table.status == TableStatus::Waiting && table.players.len() < table.seats.max.into();
    table.matched.is_none()
        && table.allows(Liberty::Invite)
        && !crate::platform::embed::only_watches()
        && table.status != TableStatus::Finished
        && (empty || bots > table.newcomers.len())
}
