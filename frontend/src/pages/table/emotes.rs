//! Pictures to send to the table or to one seat. They are lines of the chat, under its limits and its mute.

use leptos::prelude::*;
use paizhuo_shared::engine::Seat;
use paizhuo_shared::protocol::{Player, Say};

use super::Screen;
use crate::pages::sayings::EMOTES;
use crate::pages::wording;
use crate::platform::i18n::{Text, t};
use crate::session::TableRequest;
use crate::widgets::{choice, emote, group, text, words};

pub(super) const TITLE: Text = t("表情", "Emotes");

pub(super) fn picker(screen: Screen, to: Option<Seat>) -> Vec<AnyView> {
    let own = screen.session.seat.get_untracked();
    let to = RwSignal::new(to.filter(|seat| Some(*seat) != own));
    let option = |player: Player| {
        (
            Some(player.seat),
            words(move || wording::player_name(&player)),
        )
    };
    let players = screen.of_table(|table| table.players.clone()).into_iter();
    let mut options = vec![(None, t("大家", "Everyone").into())];
    options.extend(players.filter(|it| Some(it.seat) != own).map(option));
    let button = |(number, (key, name)): (usize, (&'static str, Text))| {
        let send = move |_| {
            let (text, to) = (key.to_owned(), to.get_untracked());
            screen.ask(TableRequest::Say(Say { text, to }));
            screen.sheet.set(None);
            screen.drawer.set(None);
        };
        let face = (emote(number), text("span", "", name));
        view! { <button type="button" class="button quiet" on:click=send>{face}</button> }
            .into_any()
    };
    vec![
        choice(
            t("发给", "To"),
            options,
            move || to.get(),
            move |seat| to.set(seat),
        ),
        group(
            "div",
            "emotes",
            EMOTES.into_iter().enumerate().map(button).collect(),
        ),
    ]
}
