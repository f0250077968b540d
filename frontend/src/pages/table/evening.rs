//! Between rounds: another game for the same people, or one's seat for somebody who is watching.

use leptos::prelude::*;
use paizhuo_shared::protocol::{Member, Rule, TableId};

use super::Screen;
use crate::pages::catalogue;
use crate::pages::rooms::claims::name_button;
use crate::pages::variants;
use crate::platform::api::rooms;
use crate::platform::i18n::{Text, localised, t, tf};
use crate::widgets::{attempt, dynamic, emblem, group, keyed, text};

pub(super) const CHANGE_GAME: Text = t("换个游戏", "Change game");
pub(super) const GIVE_SEAT: Text = t("让座", "Give my seat");

fn id(screen: Screen) -> TableId {
    screen.id.get_value().unwrap_or_default()
}

pub(super) fn games(screen: Screen) -> Vec<AnyView> {
    let option = move |rule: Rule| {
        let people = untrack(|| {
            screen.of_table(|table| table.players.iter().flat_map(|it| &it.user_id).count())
        });
        let seats = match (rule.seats.max, people.saturating_sub(rule.seats.max.into())) {
            (most, 0) => tf!("最多 {most} 人", "Up to {most} players"),
            (most, extra) => tf!(
                "最多 {most} 人，{extra} 人观战",
                "Up to {most} players, so {extra} would watch"
            ),
        };
        let about = vec![
            text("b", "", localised(&rule.names).to_owned()),
            text("small", "", seats),
        ];
        let parts = (emblem(&rule), group("span", "grow", about));
        let name = rule.id.to_string();
        let choose = move |_| {
            let among = Vec::from_iter(variants::of(&rule).into_iter().map(|it| it.id));
            variants::choose(&rule.id, &among);
            attempt(rooms::change_rule(id(screen), rule.id.clone()));
            screen.sheet.set(None);
        };
        let button = view! { <button type="button" class="entry game-choice" data-rule=name on:click=choose>{parts}</button> };
        group("li", "", vec![button.into_any()])
    };
    let list = dynamic(move || {
        let present = untrack(|| screen.of_table(|table| table.rule_id.clone()));
        group(
            "ul",
            "list",
            catalogue::offered()
                .into_iter()
                .filter(|it| it.id != present)
                .map(option)
                .collect(),
        )
    });
    let advice = t(
        "大家留在这一桌，电脑离座，桌上的总分重新算。",
        "Everybody stays at this table. Bots go, and the table's totals start afresh.",
    );
    vec![text("p", "soft", advice), list]
}

pub(super) fn watchers(screen: Screen) -> Vec<AnyView> {
    let watchers = move || {
        let (room, ids) = (
            screen.room.read(),
            screen.of_table(|table| table.watchers.clone()),
        );
        Vec::from_iter(
            ids.iter()
                .filter_map(|user| room.as_ref()?.member(user).cloned()),
        )
    };
    let person = move |member: Member| {
        name_button(&member.nickname.clone(), Some(member.face), move || {
            attempt(rooms::give_seat(id(screen), member.user_id.clone()));
            screen.sheet.set(None);
        })
    };
    let list = keyed(watchers, move |watchers| match watchers.is_empty() {
        true => text(
            "p",
            "empty",
            t(
                "现在没有人在看这一桌。",
                "Nobody is watching this table just now.",
            ),
        ),
        false => group(
            "div",
            "room-people",
            watchers.into_iter().map(person).collect(),
        ),
    });
    let advice = t(
        "把座位让给谁？你的分数还是你的。",
        "Who is to have your seat? Your points stay yours.",
    );
    vec![text("p", "", advice), list]
}
