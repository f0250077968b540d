//! A room's own page: who is here, its tables, and its chat.

use leptos::prelude::*;
use paizhuo_shared::protocol::UserId;

use super::{keeping, people, sharing, tables, talk};
use crate::pages::me::key;
use crate::platform::back;
use crate::platform::effect::effect;
use crate::platform::i18n::t;
use crate::platform::route::{Route, SCORES};
use crate::session::LiveRoom;
use crate::widgets::{
    Icon, dialog, group, icon, icon_button, keyed, link, nothing, several, text, words,
};

/// The one dialog that is open.
#[derive(Clone, PartialEq)]
pub(super) enum Errand {
    Invite,
    Settings,
    Key,
    ReplaceLink,
    Leave,
    Member(UserId),
    Remove(UserId),
}

pub(super) type Errands = RwSignal<Option<Errand>>;

pub(super) fn hall(live: LiveRoom) -> AnyView {
    let errand = Errands::new(None);
    let opens = move |wanted: Errand| move || errand.set(Some(wanted.clone()));
    // So that a chat app's own "send to friends" passes on a link that lets them in.
    let address =
        Memo::new(move |_| live.of(|room| Route::Room(room.id.clone(), room.code.clone()).href()));
    effect(move || {
        let address = address.get();
        if errand.read().is_none()
            && !window()
                .location()
                .href()
                .is_ok_and(|it| it.contains(&address))
        {
            _ = back::record(&address, true);
        }
    });
    let head = vec![
        text(
            "h1",
            "grow",
            words(move || live.of(|room| room.name.clone())),
        ),
        icon_button(
            "button quiet wordless",
            Icon::SLIDERS,
            keeping::TITLE,
            opens(Errand::Settings),
        ),
    ];
    let scores = vec![icon(Icon::CHART), text("span", "", super::scores::TITLE)];
    let tools = vec![
        icon_button(
            "button",
            Icon::INVITE,
            t("邀请", "Invite"),
            opens(Errand::Invite),
        ),
        icon_button(
            "button",
            Icon::BELL,
            t("叫大家", "Call everyone"),
            move || talk::call(live, None),
        ),
        link(
            "button",
            Route::Room(live.id(), SCORES.to_owned()).href(),
            scores,
        ),
    ];
    let left = vec![
        group(
            "div",
            "stack",
            vec![
                group("div", "room-head", head),
                people::people(live, errand),
                group("div", "room-tools", tools),
            ],
        ),
        tables::tables(live),
    ];
    let right = vec![talk::chat(live), talk::notices()];
    several(vec![
        group(
            "div",
            "columns room",
            vec![group("div", "column", left), group("div", "column", right)],
        ),
        keyed(
            move || errand.get(),
            move |open| open.map_or_else(nothing, |open| dialog_for(live, open, errand)),
        ),
    ])
}

fn dialog_for(live: LiveRoom, open: Errand, errand: Errands) -> AnyView {
    let close = move || _ = errand.try_set(None);
    match open {
        Errand::Invite => dialog(sharing::TITLE, close, vec![sharing::invitation(live.room)]),
        Errand::Settings => dialog(keeping::TITLE, close, keeping::settings(live, errand)),
        Errand::Key => dialog(key::TITLE, close, vec![key::offer()]),
        Errand::ReplaceLink => keeping::replace_link(live, close),
        Errand::Leave => keeping::leave(live, close),
        Errand::Member(user) => people::member(live, user, errand),
        Errand::Remove(user) => people::remove(live, user, close),
    }
}
