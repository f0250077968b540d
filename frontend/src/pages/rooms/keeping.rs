//! A room's settings: what its keepers may change, and leaving it.

use leptos::prelude::*;
use paizhuo_shared::protocol::{ApiError, RoomSettings};

use super::hall::{Errand, Errands};
use super::{keeps, me};
use crate::pages::me::{keep, key};
use crate::pages::wording;
use crate::platform::api::rooms;
use crate::platform::i18n::{Text, t, tf};
use crate::platform::navigation::navigate;
use crate::platform::route::Route;
use crate::platform::toast::toast;
use crate::session::LiveRoom;
use crate::widgets::{Field, attempt, button, confirm, form, text};

pub(super) const TITLE: Text = t("房间设置", "Room settings");
const REPLACE: Text = t("换一个链接", "Replace the link");
const LEAVE: Text = t("退出房间", "Leave the room");

pub(super) fn settings(live: LiveRoom, errand: Errands) -> Vec<AnyView> {
    let opens = |label: Text, wanted: Errand| {
        button("button", label, move || errand.set(Some(wanted.clone())))
    };
    let keepers = live.of(|room| {
        room.members
            .iter()
            .filter(|it| it.keeper)
            .map(|it| it.nickname.clone())
            .collect()
    });
    let keepers = wording::with_bots(keepers, 0);
    let mut parts = vec![text(
        "p",
        "soft",
        tf!("管家：{keepers}", "Kept by {keepers}"),
    )];
    if keeps(live) {
        let (name, zone) = live.of(|room| (room.name.clone(), room.time_zone.clone()));
        let (name, zone) = (RwSignal::new(name), RwSignal::new(zone));
        let evening = t(
            "一晚算到这个时区的第二天早上 5 点。",
            "An evening lasts until 5 the next morning in this time zone.",
        );
        let fields = vec![
            Field::required(t("房间名", "The room's name"), "off", name),
            Field::required(t("时区", "Time zone"), "off", zone),
            text("p", "soft small", evening),
        ];
        parts.push(form(fields, t("保存", "Save"), move || async move {
            let settings = RoomSettings {
                name: Some(name.get_untracked()),
                time_zone: Some(zone.get_untracked()),
            };
            rooms::change(&live.id(), &settings)
                .await
                .map(|()| _ = errand.try_set(None))
        }));
        parts.push(opens(REPLACE, Errand::ReplaceLink));
    }
    parts.push(opens(key::TITLE, Errand::Key));
    parts.extend(keep::is_needed().then(|| button("button", keep::TITLE, keep::begin)));
    parts.push(opens(LEAVE, Errand::Leave));
    parts
}

pub(super) fn replace_link(live: LiveRoom, close: impl Fn() + Copy + 'static) -> AnyView {
    let consequence = t(
        "旧链接和二维码不能再让新人进来。已经在房间里的人不受影响。",
        "The old link and QR code let nobody new in. Those who are members stay, and can go on using them.",
    );
    confirm(REPLACE, consequence, close, move || {
        let replacing = rooms::replace_code(live.id());
        attempt(async move {
            replacing.await.map(|()| {
                toast(untrack(|| {
                    tf!(
                        "链接换好了，点“邀请”可以看到。",
                        "The link is replaced. Invite shows the new one."
                    )
                }))
            })
        });
    })
}

pub(super) fn leave(live: LiveRoom, close: impl Fn() + Copy + 'static) -> AnyView {
    let consequence = match live.of(|room| room.members.len()) {
        1 => t(
            "你是最后一个人。房间、聊天和积分表都会永久删除。",
            "You are the last member. The room, its chat and its score sheet are deleted for good.",
        ),
        _ => t(
            "你会离座，分数还留在积分表上。用链接可以再进来。",
            "You give up your seats, and your rounds stay on the score sheet. The link lets you back in.",
        ),
    };
    confirm(LEAVE, consequence, close, move || {
        let leaving = rooms::remove(live.id(), untrack(me));
        attempt(async move {
            leaving.await?;
            navigate(&Route::Front);
            Ok::<_, ApiError>(())
        });
    })
}
