//! A room's link, to pass on.

use leptos::prelude::*;
use paizhuo_shared::protocol::Room;

use crate::platform::api;
use crate::platform::device::Parcel;
use crate::platform::i18n::{Text, t, tf};
use crate::platform::route::Route;
use crate::widgets::{keyed, nothing, several, share_button, share_link, text};

pub(super) const TITLE: Text = t("邀请进房间", "Invite to the room");

pub(in crate::pages) fn invitation(room: RwSignal<Option<Room>>) -> AnyView {
    let link = move || {
        let room = room.read();
        let room = room.as_ref()?;
        let url = api::site_url(&Route::Room(room.id.clone(), room.code.clone()).href());
        Some((room.name.clone(), api::invite::carried(url)))
    };
    keyed(link, |link| {
        let Some((name, url)) = link else {
            return nothing();
        };
        let advice = t(
            "把链接发到群里并置顶。它一直有效，点开就能进来，不用注册。",
            "Send the link to your group, and pin it. It goes on working, and nobody needs an account.",
        );
        let site_too = t(
            "这个链接也是本站的邀请，点开的人都能进来。",
            "This link is also an invite to the whole site, for anyone who opens it.",
        );
        let words = tf!("来“{name}”一起玩吧！", "Come and play in {name}!");
        several(vec![
            text("p", "", advice),
            Parcel::link(&words, &url).map_or_else(nothing, share_button),
            share_link(url),
            if api::invite::is_needed() {
                text("p", "soft", site_too)
            } else {
                nothing()
            },
        ])
    })
}
