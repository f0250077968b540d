//! A room's members, and what can be done about each.

use leptos::prelude::*;
use paizhuo_shared::protocol::{Member, Room, UserId};

use super::claims::{self, THATS_ME};
use super::hall::{Errand, Errands};
use super::{keeps, me, talk};
use crate::pages::identity;
use crate::platform::api::rooms::{self, Place};
use crate::platform::i18n::{Text, t, tf};
use crate::session::LiveRoom;
use crate::widgets::{
    Icon, attempt, button, confirm, dialog, face, group, icon_button, keyed, nothing, several,
    text, words,
};

const REMOVE: Text = t("移出房间", "Remove from the room");
const KEEPER: Text = t("管家", "Keeper");

/// Those who are here come first.
pub(super) fn people(live: LiveRoom, errand: Errands) -> AnyView {
    let members = move || {
        let (here, away): (Vec<_>, Vec<_>) = live
            .of(|room| room.members.clone())
            .into_iter()
            .partition(|it| it.online);
        [here, away].concat()
    };
    let count = words(move || {
        let (here, all) = live.of(|room: &Room| {
            (
                room.members.iter().filter(|it| it.online).count(),
                room.members.len(),
            )
        });
        tf!("{all} 人，{here} 人在线", "{here} of {all} here now")
    });
    let person = move |member: Member| {
        let state = text(
            "small",
            "",
            if member.online {
                t("在线", "Here")
            } else {
                t("不在", "Away")
            },
        );
        let open = move |_| errand.set(Some(Errand::Member(member.user_id.clone())));
        let parts = (face(member.face), text("bdi", "", member.nickname), state);
        view! { <button type="button" class="person" class:away=!member.online on:click=open>{parts}</button> }.into_any()
    };
    let all = keyed(members, move |members| {
        group(
            "div",
            "room-people",
            members.into_iter().map(person).collect(),
        )
    });
    several(vec![text("h2", "room-count", count), all])
}

pub(super) fn member(live: LiveRoom, user: UserId, errand: Errands) -> AnyView {
    let close = move || _ = errand.try_set(None);
    if user == me() {
        return identity::choose(identity::TITLE, close);
    }
    let state = move || (live.of(|room| room.member(&user).cloned()), keeps(live));
    let body = keyed(state, move |(member, keeps)| match member {
        Some(member) => several(about(live, &member, keeps, errand)),
        None => text(
            "p",
            "",
            t(
                "这个人已经不在房间里了。",
                "They are no longer in the room.",
            ),
        ),
    });
    dialog(t("成员", "Member"), close, vec![body])
}

fn about(live: LiveRoom, member: &Member, keeps: bool, errand: Errands) -> Vec<AnyView> {
    let (user, keeper) = (StoredValue::new(member.user_id.clone()), member.keeper);
    let marks = [
        keeper.then_some(KEEPER),
        Some(if member.online {
            t("在线", "Here")
        } else {
            t("不在", "Away")
        }),
    ];
    let marks = Vec::from_iter(marks.into_iter().flatten().map(Text::get)).join(" · ");
    let who = group(
        "span",
        "grow",
        vec![
            text("b", "", member.nickname.clone()),
            text("small", "", marks),
        ],
    );
    let nudge = icon_button(
        "button primary",
        Icon::BELL,
        t("叫一下", "Nudge"),
        move || {
            talk::call(live, Some(user.get_value()));
            errand.set(None);
        },
    );
    let mut parts = vec![group("div", "entry", vec![face(member.face), who]), nudge];
    if !member.online {
        parts.push(button("button", THATS_ME, move || {
            attempt(Place::room(&live.id()).claim(user.get_value()));
            errand.set(None);
        }));
        parts.push(text("p", "soft small", claims::MEANING));
    }
    if keeps {
        let role = if keeper {
            t("不再当管家", "No longer a keeper")
        } else {
            t("设为管家", "Make a keeper")
        };
        parts.push(button("button", role, move || {
            attempt(rooms::set_role(live.id(), user.get_value(), !keeper))
        }));
        parts.push(button("button", REMOVE, move || {
            errand.set(Some(Errand::Remove(user.get_value())))
        }));
    }
    parts
}

pub(super) fn remove(live: LiveRoom, user: UserId, close: impl Fn() + Copy + 'static) -> AnyView {
    let consequence = t(
        "对方会离座，再也看不到这个房间，打过的分数还留在积分表上。对方换个身份仍能用旧链接进来，不放心就再换一个链接。",
        "They lose their seat and all sight of the room. Their rounds stay on the score sheet. They could come back by the link as somebody new, so you may want to replace it too.",
    );
    if live.of(|room| room.member(&user).is_none()) {
        return nothing();
    }
    confirm(REMOVE, consequence, close, move || {
        attempt(rooms::remove(live.id(), user.clone()))
    })
}
