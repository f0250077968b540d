//! A room's link, to pass on.

use leptos::prelude::*;
use paizhuo_shared::protocol::Room;

use crate::pages::passing_on::pass_on;
use crate::platform::i18n::{Text, t, tf};
use crate::platform::route::Route;
use crate::widgets::{keyed, nothing, several, text};

pub(super) const TITLE: Text = t("邀请进房间", "Invite to the room");

pub(in crate::pages) fn invitation(room: RwSignal<Option<Room>>) -> AnyView {
    let link = move || {
        let room = room.read();
        let room = room.as_ref()?;
        let path = Route::Room(room.id.clone(), room.code.clone()).href();
        Some((room.name.clone(), path))
    };
    keyed(link, |link| {
        let Some((name, path)) = link else {
            return nothing();
        };
        let advice = t(
            "把链接发到群里并置顶。它一直有效，点开就能进来，不用注册。",
            "Send the link to your group, and pin it. It goes on working, and nobody needs an account.",
        );
        let words = tf!("来“{name}”一起玩吧！", "Come and play in {name}!");
        several(vec![text("p", "", advice), pass_on(path, words)])
    })
}
