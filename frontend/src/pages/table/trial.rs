//! A finished round that is played on from one of its positions, against bots.

use leptos::prelude::*;

use super::{Setting, screen_with};
use crate::games;
use crate::platform::embed;
use crate::platform::i18n::t;
use crate::session::{LocalGame, Session};
use crate::widgets::{button, group, text};

pub(in crate::pages) fn trial_screen(game: LocalGame, back: Callback<()>) -> AnyView {
    let session = Session::local(game, games::current_loadout);
    let setting = match embed::is_framed() {
        true => Setting::Frame,
        false => Setting::Site,
    };
    screen_with(session, None, setting, &|_| {
        let parts = vec![
            text("p", "", t("试打，不计分", "Not scored")),
            button(
                "button quiet",
                t("回到复盘", "Back to the review"),
                move || back.run(()),
            ),
        ];
        group("div", "trial", parts)
    })
}
