//! Tells of what other people do to the table, which would otherwise change without a word.

use leptos::prelude::*;
use leptos::task::spawn_local;
use paizhuo_shared::protocol::{Table, TableStatus, UserId};

use super::{Screen, Sheet, ready};
use crate::games::house_rules;
use crate::pages::{catalogue, wording};
use crate::platform::api;
use crate::platform::effect::effect;
use crate::platform::i18n::{localised, t, tf};
use crate::platform::toast::toast;
use crate::widgets::nothing;

/// It shows nothing of its own.
pub(super) fn follow(screen: Screen) -> AnyView {
    effect(move |before: Option<Option<Table>>| {
        let now = screen.session.table.get();
        if let Some((before, now)) = before.flatten().zip(now.as_ref()) {
            let news = untrack(|| {
                new_game(&before, now)
                    .or_else(|| departure(&before, now))
                    .or_else(|| new_terms(screen, &before, now))
            });
            if let Some(news) = news.filter(|_| untrack(|| screen.is_inside())) {
                toast(news);
            }
        }
        now
    });
    // Now that there is company, but not over another dialog or in mid-round.
    effect(move |asked: Option<bool>| {
        let is_time = api::user().is_some_and(|user| user.unnamed)
            && screen.me().is_some()
            && screen.sheet.read().is_none()
            && !screen.session.in_play()
            && screen.status.settled.get();
        if is_time && asked != Some(true) {
            screen.open(Sheet::Introduction);
            // Closing the dialog is an answer too.
            spawn_local(async { _ = api::introduce("", None).await });
        }
        is_time || asked == Some(true)
    });
    // Whoever looks away must not be dealt into a rated game.
    let hiding = leptos::ev::Custom::<web_sys::Event>::new("visibilitychange");
    let listener = window_event_listener(hiding, move |_| {
        let has_asked = || {
            screen.session.is_rated()
                && screen.session.outcome.read().is_some()
                && screen.of_table(|table| table.status == TableStatus::Waiting)
                && screen.me().is_some_and(|me| me.ready)
        };
        if document().hidden() && untrack(has_asked) {
            screen.ask(ready(false));
        }
    });
    on_cleanup(move || listener.remove());
    nothing()
}

fn new_game(before: &Table, now: &Table) -> Option<String> {
    let game = (before.rule_id != now.rule_id).then(|| catalogue::rule_name(&now.rule_id))?;
    Some(tf!("换成{game}了。", "The game is now {game}."))
}

fn departure(before: &Table, now: &Table) -> Option<String> {
    let me = api::user().map(|user| user.id);
    let has_gone =
        |id: &Option<UserId>| *id != me && now.players.iter().all(|it| it.user_id != *id);
    let mut people = before.players.iter().filter(|it| it.user_id.is_some());
    let gone = people.find(|it| has_gone(&it.user_id))?;
    // A guest who logs in is another user in the same seat.
    let heir = now.players.iter().find(|it| it.seat == gone.seat);
    let name = &gone.nickname;
    match heir.map(|it| it.user_id.is_some()) {
        Some(true)
            if now
                .watchers
                .iter()
                .any(|it| Some(it) == gone.user_id.as_ref()) =>
        {
            let heir = &heir?.nickname;
            Some(tf!(
                "{heir} 接替了 {name}。",
                "{heir} has taken over from {name}."
            ))
        }
        Some(true) => None,
        Some(false) if now.status == TableStatus::Playing => Some(tf!(
            "{name} 离开了，由电脑接替。",
            "{name} has left, and a bot has their seat."
        )),
        _ => Some(tf!("{name} 离开了。", "{name} has left.")),
    }
}

fn new_terms(screen: Screen, before: &Table, now: &Table) -> Option<String> {
    let pacing = |it: &Table| (it.rounds, it.turn_seconds, it.pace);
    let is_same = pacing(before) == pacing(now) && before.house_rules == now.house_rules;
    if is_same || screen.session.is_owner() {
        return None;
    }
    let mut changes = house_rule_changes(before, now);
    let old = wording::terms(before);
    changes.extend(
        wording::terms(now)
            .into_iter()
            .filter(|it| !old.contains(it) && pacing(before) != pacing(now)),
    );
    Some(match changes.join(t("；", "; ").get()) {
        changes if changes.is_empty() => tf!("桌主改了规矩。", "The host has changed the terms."),
        changes => tf!(
            "桌主改了规矩：{changes}。",
            "The host has changed the terms. {changes}."
        ),
    })
}

fn house_rule_changes(before: &Table, now: &Table) -> Vec<String> {
    let [old, new] = [before, now].map(|table| house_rules::chosen(table.house_rules.as_ref()));
    let rule = catalogue::rule(&now.rule_id);
    let knobs = rule.iter().flat_map(house_rules::of);
    let changed = knobs.filter(|knob| knob.value(&old) != knob.value(&new));
    let changes = changed.map(|knob| {
        let (label, value) = (localised(&knob.label), knob.name(knob.value(&new)));
        tf!("{label}：{value}", "{label}: {value}")
    });
    changes.collect()
}
