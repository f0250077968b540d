//! The user's rooms, and the making of a new one.

use js_sys::{Array, Intl, Object, Reflect};
use leptos::prelude::*;
use leptos::task::spawn_local;
use paizhuo_shared::protocol::{ApiError, RoomSettings};

use super::TITLE;
use crate::pages::{framed, my_tables};
use crate::platform::api;
use crate::platform::api::rooms::{self, Glimpse};
use crate::platform::i18n::{t, tf};
use crate::platform::navigation::navigate;
use crate::platform::part::Part;
use crate::platform::route::Route;
use crate::widgets::{Field, Icon, dynamic, form, group, icon, nothing, text, when};

/// The others are on the page of rooms.
const AT_THE_FRONT: usize = 2;

static SHORT_LIST: Part<fn() -> AnyView> = Part::new("my_rooms", || list(AT_THE_FRONT));

/// A first visit has no user, and so does not download it.
pub(in crate::pages) fn at_the_front() -> AnyView {
    when(
        || api::user().is_some(),
        || SHORT_LIST.show_or(nothing, |list| list()),
    )
}

fn list(most: usize) -> AnyView {
    let mine = RwSignal::new(Vec::<Glimpse>::new());
    spawn_local(async move {
        if api::is_somebody().await == Ok(true)
            && let Ok(list) = rooms::mine().await
        {
            mine.try_set(list.items);
        }
    });
    let entry = |room: &Glimpse| {
        let (all, here) = (
            room.members.len(),
            room.members.iter().filter(|it| it.online).count(),
        );
        let detail = tf!("{all} 人，{here} 人在线", "{here} of {all} here now");
        my_tables::entry(
            &Route::room(&room.id),
            room.name.clone(),
            detail,
            icon(Icon::HOME),
        )
    };
    dynamic(
        move || match Vec::from_iter(mine.read().iter().take(most).map(entry)) {
            entries if entries.is_empty() => nothing(),
            entries => group("ul", "list my-rooms", entries),
        },
    )
}

pub(in crate::pages) fn page() -> AnyView {
    let (name, nickname, link) = (
        RwSignal::default(),
        RwSignal::new(String::new()),
        RwSignal::default(),
    );
    let about = t(
        "给一家人或一个俱乐部用：一个长期有效的链接，大家的牌桌、聊天和积分都在里面。外人看不到。",
        "For a family or a club: one lasting link to everybody's tables, a chat and a score sheet. Nobody else can see it.",
    );
    let fields = vec![
        Field::required(t("房间名", "The room's name"), "off", name),
        when(
            || api::user().is_none_or(|user| user.unnamed),
            move || Field::optional(t("怎么称呼你？", "Your name"), "nickname", nickname),
        ),
    ];
    let found = move || async move {
        let (name, nickname) = (name.get_untracked(), nickname.get_untracked());
        if !nickname.trim().is_empty() {
            api::introduce(&nickname, None).await?;
        }
        let room = rooms::found(&RoomSettings {
            name: Some(name),
            time_zone: own_zone(),
        })
        .await?;
        navigate(&Route::Room(room.id, room.code));
        Ok(())
    };
    let follow = move || async move {
        let typed: String = link.get_untracked();
        let door = rooms::door(typed.clone()).await?;
        let path = typed.split(['?', '#']).next().unwrap_or_default();
        let code = path
            .trim()
            .trim_end_matches('/')
            .rsplit('/')
            .next()
            .unwrap_or_default();
        navigate(&Route::Room(
            door.id,
            paizhuo_shared::protocol::link::word(code).to_owned(),
        ));
        Ok::<_, ApiError>(())
    };
    let new = vec![
        text("h2", "", t("建一个房间", "Start a room")),
        text("p", "soft", about),
        form(fields, t("建房间", "Create the room"), found),
    ];
    let pasted = vec![
        text("summary", "", t("别人给了我链接", "I was sent a link")),
        form(
            vec![Field::required(
                t("粘贴房间链接", "Paste the room's link"),
                "off",
                link,
            )],
            t("打开", "Open"),
            follow,
        ),
    ];
    let parts = vec![
        text("h1", "", TITLE),
        list(usize::MAX),
        group("section", "panel stack", new),
        group("details", "more", pasted),
    ];
    framed(TITLE, vec![group("div", "stack room-narrow", parts)])
}

fn own_zone() -> Option<String> {
    let options = Intl::DateTimeFormat::new(&Array::new(), &Object::new()).resolved_options();
    Reflect::get(&options, &"timeZone".into())
        .ok()?
        .as_string()
        .filter(|zone| zone != "Etc/Unknown")
}
