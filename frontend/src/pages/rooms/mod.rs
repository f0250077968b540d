//! A room: its door for somebody who has the link, and for a member its hall and its score sheet.

pub(super) mod claims;
mod door;
mod hall;
mod keeping;
pub(super) mod list;
mod people;
mod scores;
pub(super) mod sharing;
mod tables;
pub(super) mod talk;

use leptos::prelude::*;
use leptos::task::spawn_local;
use paizhuo_shared::protocol::{ApiError, Claim, ErrorCode, Room, RoomDoor, RoomId, UserId};

use super::frame::{framed, name_tab, notice, way_home};
use crate::platform::api::rooms::{self, Place};
use crate::platform::effect::effect;
use crate::platform::i18n::{Text, t};
use crate::platform::route::SCORES;
use crate::platform::{api, upgrade};
use crate::session::{Link, LiveRoom};
use crate::widgets::{button, group, keyed, nothing, several, text, words};

pub(super) const PART: &str = "rooms";
pub(super) const TITLE: Text = t("房间", "Rooms");

/// How the user stands with the room.
#[derive(Clone, PartialEq)]
enum Standing {
    Unknown,
    Member(Box<Room>),
    Invited(RoomDoor),
    /// Their place has gone to another device.
    Moved,
    Outside(ApiError),
}

pub(super) fn page(id: RoomId, rest: String) -> AnyView {
    let (standing, asked) = (
        RwSignal::new(Standing::Unknown),
        StoredValue::new((id, rest)),
    );
    let look = move || {
        let Some((id, code)) = asked.try_get_value() else {
            return;
        };
        spawn_local(async move { _ = standing.try_set(find_standing(&id, code).await) });
    };
    look();
    let content = keyed(
        move || standing.get(),
        move |known| {
            let (id, rest) = asked.get_value();
            match known {
                Standing::Unknown => text("p", "notice soft patient", t("正在加载……", "Loading…")),
                Standing::Member(room) => inside(*room, rest == SCORES, look),
                Standing::Invited(door) => door::door(door, rest, look),
                Standing::Moved => claims::moved(Place::room(&id), look),
                Standing::Outside(error) => {
                    let again = api::is_passing(error.code)
                        .then(|| button("button primary", t("再试一次", "Try again"), look));
                    let cause = words(move || api::explain(&error));
                    notice(
                        t("进不了这个房间", "This room is not open to you"),
                        cause,
                        again.into_iter().chain([way_home()]).collect(),
                    )
                }
            }
        },
    );
    framed(TITLE, vec![content])
}

/// Looking makes no user.
async fn find_standing(id: &RoomId, code: String) -> Standing {
    let found = async {
        if api::is_somebody().await? {
            match rooms::room(id).await {
                Ok(room) => return Ok(Standing::Member(Box::new(room))),
                Err(error) if claims::has_moved(&error) => return Ok(Standing::Moved),
                Err(error) if error.code != ErrorCode::NotFound => return Err(error),
                Err(_) => {}
            }
        }
        let door = Some(rooms::door(code).await?).filter(|door| door.id == *id);
        door.map(Standing::Invited)
            .ok_or_else(|| api::worded(ErrorCode::NotFound, rooms::NO_SUCH_ROOM))
    };
    found.await.unwrap_or_else(Standing::Outside)
}

fn inside(room: Room, at_scores: bool, look_again: impl Fn() + 'static) -> AnyView {
    let live = LiveRoom::follow(room.id.clone(), Some(room));
    effect(move || {
        if matches!(*live.link.read(), Link::Refused(_)) {
            let is_own = |it: &Claim| !it.confirmed && it.claimant == me();
            if untrack(|| live.of(|room| room.claims.iter().any(is_own))) {
                claims::tell_of_refusal();
            }
            look_again();
        }
    });
    name_tab(Memo::new(move |_| live.of(|room| room.name.clone())).into());
    let trouble = keyed(
        move || live.link.get(),
        |link| {
            let parts = match link {
                Link::Reconnecting => vec![text(
                    "p",
                    "",
                    t("连接断了，正在重连……", "Connection lost. Reconnecting…"),
                )],
                Link::Offline => vec![text(
                    "p",
                    "",
                    t(
                        "没有网络。有网后会自动连上。",
                        "You are offline. The room comes back with the network.",
                    ),
                )],
                Link::Outdated => vec![
                    text("p", "", api::OUTDATED),
                    button("button quiet", t("刷新", "Reload"), upgrade::reload),
                ],
                _ => return nothing(),
            };
            group("div", "banner", parts)
        },
    );
    let banners =
        view! { <div class="room-banners" role="status">{trouble} {claims::in_room(live)}</div> };
    several(vec![
        banners.into_any(),
        if at_scores {
            scores::page(live)
        } else {
            hall::hall(live)
        },
    ])
}

/// It is reactive, as is the next.
pub(super) fn me() -> UserId {
    api::user().map(|user| user.id).unwrap_or_default()
}

fn keeps(live: LiveRoom) -> bool {
    live.of(|room| room.is_keeper(&me()))
}

/// Empty for somebody who has left.
pub(super) fn name_of(room: &Room, user: &UserId) -> String {
    room.member(user)
        .map(|it| it.nickname.clone())
        .unwrap_or_default()
}
