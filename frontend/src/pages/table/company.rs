//! A table among other people: its room's chat and claims, the queue for a seat, and "that's me".

use leptos::prelude::*;
use paizhuo_shared::protocol::{
    ChatLine, Claim, LineKind, Player, RoomId, RoomLine, Table, TableId, UserId,
};

use super::chat::Chat;
use super::{Drawer, Screen};
use crate::pages::rooms::{claims, me, name_of, talk};
use crate::platform::api::rooms::{self, Place};
use crate::platform::effect::effect;
use crate::platform::i18n::{t, tf};
use crate::platform::signals::{self, Sound};
use crate::platform::toast::toast;
use crate::session::LiveRoom;
use crate::widgets::{attempt, button, group, keyed, nothing, several, text, words};

pub(super) fn follow(screen: Screen, chat: Chat) -> AnyView {
    let parts = match untrack(|| screen.of_table(|table| table.room_id.clone())) {
        Some(room) => in_room(screen, chat, room),
        None => seat_claims(screen),
    };
    view! { <div role="status">{parts}</div> }.into_any()
}

fn id(screen: Screen) -> TableId {
    screen.id.get_value().unwrap_or_default()
}

fn in_room(screen: Screen, chat: Chat, room: RoomId) -> AnyView {
    let live = LiveRoom::follow(room, None);
    effect(move || screen.room.set(live.room.get()));
    effect(move || {
        let heard = |line: &RoomLine| ChatLine {
            table_id: TableId::default(),
            id: line.at,
            user_id: line.user_id.clone(),
            nickname: line.nickname.clone(),
            seat: None,
            text: match line.kind {
                LineKind::Said => line.text.clone(),
                _ => untrack(|| live.of(|room| talk::words(room, line))),
            },
            to: None,
        };
        chat.elsewhere
            .set(live.chat.read().iter().map(heard).collect());
    });
    talk::listen(live, move |line, words| {
        let is_for_others = line.kind == LineKind::Nudged && line.about != Some(me());
        if line.table_id == Some(id(screen))
            || is_for_others
            || screen.drawer.get() == Some(Drawer::Chat)
        {
            return;
        }
        chat.unread.set(true);
        // Talk at another table does not break in on this one.
        if line.table_id.is_none() {
            signals::play(Sound::Chat);
            toast(words);
        }
    });
    several(vec![claims::in_room(live), queue(screen, live)])
}

/// For a watcher, where the loser makes way.
fn queue(screen: Screen, live: LiveRoom) -> AnyView {
    let standing = move || {
        let table = screen
            .session
            .table
            .get()
            .filter(|it| it.rotates && screen.is_inside() && screen.is_visitor())?;
        let waiting = Vec::from_iter(table.queue.iter().filter(|it| table.watchers.contains(it)));
        let place = waiting.iter().position(|it| **it == me());
        Some(place.map(|place| {
            place
                .checked_sub(1)
                .map(|before| live.of(|room| name_of(room, waiting[before])))
        }))
    };
    keyed(standing, move |standing| {
        let Some(place) = standing else {
            return nothing();
        };
        let (label, on) = match place {
            None => (t("我要排队", "Join the line"), true),
            Some(_) => (t("不排了", "Leave the line"), false),
        };
        let line = words(move || match &place {
            None => tf!("这一桌输家让位。", "Here the loser makes way."),
            Some(None) => tf!("下一个上桌的是你。", "You are next to play."),
            Some(Some(name)) => tf!("你排在 {name} 后面。", "You are in line after {name}."),
        });
        let change = button("button quiet", label, move || {
            attempt(rooms::queue(id(screen), on))
        });
        group("div", "banner", vec![text("p", "", line), change])
    })
}

/// At a private table that is in no room.
fn seat_claims(screen: Screen) -> AnyView {
    let name = |table: &Table, user: &UserId| {
        let mut players = table.players.iter();
        players
            .find(|it| it.user_id.as_ref() == Some(user))
            .map(|it| it.nickname.clone())
    };
    effect(move |before: Option<Vec<Claim>>| {
        let now = screen.of_table(|table| table.claims.clone());
        if let (Some(before), Some(table)) = (before, screen.session.table.get_untracked()) {
            let moved = now.iter().filter(|it| it.confirmed && !before.contains(it));
            for name in moved.filter_map(|it| name(&table, &it.claimant)) {
                toast(untrack(|| {
                    tf!(
                        "{name} 换到了另一台设备。",
                        "{name} is on another device now."
                    )
                }));
            }
            let returned = before.iter().filter(|it| it.confirmed && !now.contains(it));
            for name in returned.filter_map(|it| name(&table, &it.user_id)) {
                toast(untrack(|| {
                    tf!(
                        "{name} 在原来的设备上拿回了座位。",
                        "{name} took their seat back on their old device."
                    )
                }));
            }
        }
        now
    });
    claims::banners(
        move || Place::table(&id(screen)),
        move || {
            screen.of_table(|table| {
                let row = |it: &Claim| {
                    let player = table
                        .players
                        .iter()
                        .find(|player| player.user_id.as_ref() == Some(&it.user_id));
                    (
                        it.clone(),
                        player.map(|it| it.nickname.clone()).unwrap_or_default(),
                        table.may_confirm(&me(), it),
                    )
                };
                table.claims.iter().map(row).collect()
            })
        },
    )
}

/// The names of those who are missed, for somebody who has no seat.
pub(super) fn thats_me(screen: Screen) -> AnyView {
    let missed = move || {
        screen
            .of_table(|table| Vec::from_iter(table.players.iter().filter(|it| !it.online).cloned()))
    };
    let person = move |player: Player| {
        claims::name_button(&player.nickname.clone(), player.face, move || {
            let (player, place) = (player.clone(), Place::table(&id(screen)));
            screen.sheet.set(None);
            attempt(async move {
                claims::take_the_name(&player.nickname, player.face).await?;
                place.claim(player.user_id.unwrap_or_default()).await
            });
        })
    };
    let parts = vec![
        text(
            "b",
            "",
            t(
                "本来就坐在这一桌？点你的名字。",
                "Already at this table? Tap your name.",
            ),
        ),
        keyed(missed, move |missed| {
            group(
                "div",
                "room-people",
                missed.into_iter().map(person).collect(),
            )
        }),
        text("p", "soft small", claims::MEANING),
    ];
    group("div", "panel stack thats-me", parts)
}

pub(super) fn moved(screen: Screen) -> AnyView {
    claims::moved(Place::table(&id(screen)), move || {
        screen.session.take_back()
    })
}
