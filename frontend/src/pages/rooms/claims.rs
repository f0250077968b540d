//! "That's me", in a room and at a private table: asking, confirming, and taking a place back.

use leptos::prelude::*;
use paizhuo_shared::protocol::{ApiError, Claim, UserId};

use super::{me, name_of};
use crate::pages::frame::{notice, way_home};
use crate::platform::api;
use crate::platform::api::rooms::Place;
use crate::platform::effect::effect;
use crate::platform::i18n::{Text, t, tf};
use crate::platform::toast::toast;
use crate::session::LiveRoom;
use crate::widgets::{attempt, button, face, group, initial, keyed, nothing, several, text, words};

pub(in crate::pages) const THATS_ME: Text = t("这是我", "That's me");
pub(in crate::pages) const MEANING: Text = t(
    "换了手机或浏览器？别人确认之后，座位和积分就回到你这里。",
    "On another phone or browser? Once somebody confirms it, the seat and the points are yours again.",
);
const TAKE_BACK: Text = t("拿回来", "Take it back");

/// A claim, with the name of whoever it is about and whether the user may confirm it.
pub(in crate::pages) type Row = (Claim, String, bool);

pub(in crate::pages) fn has_moved(error: &ApiError) -> bool {
    error.reason.as_deref() == Some("place_moved")
}

/// Somebody who has no name of their own yet goes by the one that they claim.
pub(in crate::pages) async fn take_the_name(
    nickname: &str,
    face: Option<u8>,
) -> Result<(), ApiError> {
    if api::ensure_user().await?.unnamed {
        api::introduce(nickname, face).await?;
    }
    Ok(())
}

pub(in crate::pages) fn name_button(
    name: &str,
    number: Option<u8>,
    press: impl Fn() + 'static,
) -> AnyView {
    let parts = (
        number.map_or_else(|| initial(name), face),
        text("bdi", "", name.to_owned()),
    );
    view! { <button type="button" class="person" on:click=move |_| press()>{parts}</button> }
        .into_any()
}

/// In place of a room or its table, on the device from which the place has gone.
pub(in crate::pages) fn moved(place: Place, then: impl Fn() + Copy + 'static) -> AnyView {
    let detail = t(
        "有人在另一台设备上认领了你的座位和积分，并得到了确认。要在这里继续，或者那不是你，就拿回来。",
        "Your seat and your line on the score sheet were claimed on another device, and that was confirmed. To play here, or if that was not you, take them back.",
    );
    let take_back = button("button primary", TAKE_BACK, move || {
        let taking = place.clone().take_back();
        attempt(async move { taking.await.map(|()| then()) });
    });
    notice(
        t(
            "你的位子换到了另一台设备",
            "Your place has moved to another device",
        ),
        detail.into(),
        vec![take_back, way_home()],
    )
}

pub(super) fn tell_of_refusal() {
    toast(untrack(|| tf!("没有得到确认。", "That was not confirmed.")));
}

pub(in crate::pages) fn in_room(live: LiveRoom) -> AnyView {
    banners(
        move || Place::room(&live.id()),
        move || {
            live.of(|room| {
                let row = |it: &Claim| {
                    (
                        it.clone(),
                        name_of(room, &it.user_id),
                        room.may_confirm(&me(), it),
                    )
                };
                room.claims.iter().map(row).collect()
            })
        },
    )
}

/// A line for each claim that the user has a part in.
pub(in crate::pages) fn banners(
    place: impl Fn() -> Place + Copy + Send + 'static,
    rows: impl Fn() -> Vec<Row> + Copy + Send + Sync + 'static,
) -> AnyView {
    let withdrew = StoredValue::new(false);
    effect(move |was_waiting: Option<bool>| {
        let own = rows()
            .into_iter()
            .map(|row| row.0)
            .filter(|it| it.claimant == me());
        let is_confirmed = own.map(|it| it.confirmed).min();
        if was_waiting == Some(true) && is_confirmed.is_none() && !withdrew.get_value() {
            tell_of_refusal();
        }
        withdrew.set_value(false);
        is_confirmed == Some(false)
    });
    let answer = move |label: Text, claimant: &UserId, confirm| {
        let claimant = claimant.clone();
        button("button quiet", label, move || {
            withdrew.set_value(claimant == untrack(me));
            attempt(place().answer(claimant.clone(), confirm));
        })
    };
    let banner = move |(claim, name, may_confirm): Row| {
        let Claim {
            claimant,
            user_id,
            confirmed,
        } = claim;
        let parts = match confirmed {
            true if user_id == me() => vec![
                text(
                    "p",
                    "",
                    t(
                        "你的位子换到了另一台设备。",
                        "Your place has moved to another device.",
                    ),
                ),
                button("button quiet", TAKE_BACK, move || {
                    attempt(place().take_back())
                }),
            ],
            false if claimant == me() => vec![
                text(
                    "p",
                    "",
                    words(move || {
                        tf!(
                            "正在等管家或桌主确认你是 {name}。",
                            "Waiting for a keeper or the host to confirm that you are {name}."
                        )
                    }),
                ),
                answer(t("取消", "Cancel"), &claimant, false),
            ],
            false if user_id == me() => vec![
                text(
                    "p",
                    "",
                    t(
                        "有人在另一台设备上说自己是你。",
                        "Somebody on another device says that they are you.",
                    ),
                ),
                answer(t("拒绝", "Refuse"), &claimant, false),
            ],
            false if may_confirm => vec![
                text(
                    "p",
                    "",
                    words(move || {
                        tf!(
                            "有人在另一台设备上说自己是 {name}。问问本人：是真的吗？",
                            "Somebody on another device says that they are {name}. Ask them: is it true?"
                        )
                    }),
                ),
                group(
                    "span",
                    "answers",
                    vec![
                        answer(t("是本人", "It is them"), &claimant, true),
                        answer(t("不是", "It is not"), &claimant, false),
                    ],
                ),
            ],
            _ => return nothing(),
        };
        group("div", "banner", parts)
    };
    keyed(rows, move |rows| {
        several(rows.into_iter().map(banner).collect())
    })
}
