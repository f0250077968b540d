//! The result's list: everybody who has played in the sitting, and anybody who has sat down since.

use leptos::prelude::*;
use paizhuo_shared::protocol::{Liberty, Player, RatingChange, SheetLine, Table, TableStatus};

use super::{Screen, matched, waiting};
use crate::pages::{totals, wording};
use crate::platform::effect::effect;
use crate::platform::i18n::t;
use crate::platform::prefs;
use crate::widgets::{bot_face, face, group, initial, nothing, portrait, text};

const COUNT_STEPS: u8 = 12;
const COUNT_STEP: std::time::Duration = std::time::Duration::from_millis(70);

/// How many steps the round's points have still to be counted up by.
pub(super) fn count_up() -> RwSignal<u8> {
    let left = RwSignal::new(if untrack(prefs::motion) {
        COUNT_STEPS
    } else {
        0
    });
    effect(move || {
        if let Some(next) = left.get().checked_sub(1) {
            set_timeout(move || _ = left.try_set(next), COUNT_STEP);
        }
    });
    left
}

pub(super) fn scores(screen: Screen, ratings: &[RatingChange], steps_left: u8) -> AnyView {
    let Some(table) = screen.session.table.get() else {
        return nothing();
    };
    let mut lines = table.sheet.lines.clone();
    for player in &table.players {
        // A bot that only keeps a leaver's seat has nothing to show until it has played.
        let is_new = !lines
            .iter()
            .any(|it| it.is_of(player.user_id.as_ref(), player.seat));
        if is_new && (player.user_id.is_some() || table.sheet.is_empty()) {
            lines.push(SheetLine {
                user_id: player.user_id.clone(),
                nickname: player.nickname.clone(),
                seat: player.seat,
                total: 0,
                last: None,
                lapse: None,
            });
        }
    }
    let total = match table.status {
        TableStatus::Playing => t("累计", "Total"),
        _ => t("最终", "Final"),
    };
    let rows = lines
        .iter()
        .map(|line| row(screen, &table, line, ratings, steps_left));
    totals::table(
        &[t("玩家", "Player"), t("本局", "Round"), total],
        rows.collect(),
    )
}

pub(super) fn holder<'a>(table: &'a Table, line: &SheetLine) -> Option<&'a Player> {
    let mut players = table.players.iter();
    players.find(|it| line.is_of(it.user_id.as_ref(), it.seat))
}

fn row(
    screen: Screen,
    table: &Table,
    line: &SheetLine,
    ratings: &[RatingChange],
    steps_left: u8,
) -> AnyView {
    let share = i128::from(line.last.unwrap_or(0)) * i128::from(steps_left);
    let uncounted = (share / i128::from(COUNT_STEPS)) as i64;
    let (seated, me) = (holder(table, line), screen.me());
    let mine = seated.is_some() && seated == me.as_ref();
    let gone = (seated.is_none() && line.user_id.is_some()).then_some(t("已离开", "Left"));
    let face = match line.user_id {
        Some(_) => seated.map_or_else(|| initial(&line.nickname), portrait),
        None => face(bot_face(line.seat)),
    };
    let mut name = vec![face, text("span", "", totals::name(line))];
    if table.sheet.dealt(line.seat) == Some(line) {
        name.push(matched::rating_tag(ratings, line.seat));
    }
    name.extend(
        line.lapse
            .map(wording::lapse)
            .or(gone)
            .map(|it| text("span", "tag", it)),
    );
    name.extend(seated.and_then(waiting::presence));
    // Once the host is ready, whoever is not holds the table up.
    let is_waiting = me.is_some_and(|me| me.ready) && screen.may(Liberty::Remove);
    name.extend(
        (seated.filter(|it| is_waiting && !it.ready)).map(|it| waiting::remove_button(screen, it)),
    );
    let cells = vec![
        group("th", "", name),
        totals::points(line.last.map(|points| points - uncounted)),
        text(
            "td",
            "",
            wording::score(line.total.saturating_sub(uncounted)),
        ),
    ];
    group("tr", if mine { "mine" } else { "" }, cells)
}
