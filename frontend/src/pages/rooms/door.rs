//! Where a room's link leads somebody who is not a member yet: a name and a face, or "that's me".

use leptos::prelude::*;
use paizhuo_shared::protocol::{ApiError, ErrorCode, Member, RoomDoor};

use super::claims;
use crate::pages::identity;
use crate::platform::api;
use crate::platform::api::rooms::{self, Place};
use crate::platform::i18n::{t, tf};
use crate::widgets::{attempt, form, group, text, words};

pub(super) fn door(
    RoomDoor { id, name, members }: RoomDoor,
    code: String,
    entered: impl Fn() + Copy + Send + 'static,
) -> AnyView {
    let (code, id) = (StoredValue::new(code), StoredValue::new(id));
    let known = api::user().filter(|user| !user.unnamed);
    let chosen = RwSignal::new(api::user().map(|user| user.face));
    let nickname = RwSignal::new(known.map(|user| user.nickname).unwrap_or_default());
    let names = StoredValue::new(Vec::from_iter(members.iter().map(|it| it.nickname.clone())));
    let is_taken = move |name: &str| {
        let mut names = names.get_value().into_iter();
        names.any(|it| it.eq_ignore_ascii_case(name.trim()))
    };
    let shows_names = RwSignal::new(false);
    let come_in = move || async move {
        if is_taken(&nickname.get_untracked()) {
            shows_names.set(true);
            let advice = t(
                "房间里已经有人叫这个名字。是你的话，点上面的名字；不是的话，换一个。",
                "A member has that name. If it is you, tap it above. If not, choose another.",
            );
            return Err(api::worded(ErrorCode::NameTaken, advice));
        }
        let code = code.get_value();
        api::introduce(&nickname.get_untracked(), chosen.get_untracked()).await?;
        rooms::join(code).await.map(|_| entered())
    };
    let claim = move |member: &Member| {
        let (member, code, place) = (
            member.clone(),
            code.get_value(),
            Place::room(&id.get_value()),
        );
        attempt(async move {
            let user = api::ensure_user().await?;
            // After a claim that came to nothing, they still have that name.
            if user.unnamed || is_taken(&user.nickname) {
                api::introduce(&member.nickname, Some(member.face)).await?;
            }
            rooms::join(code).await?;
            let asked = place.claim(member.user_id).await;
            entered();
            asked as Result<(), ApiError>
        });
    };
    let count = members.len();
    let head = vec![
        text("h1", "", name),
        text(
            "p",
            "soft",
            words(move || {
                tf!(
                    "房间里有 {count} 个人。起个名字，选个头像，就能进来。",
                    "Members: {count}. Pick a name and a face to come in."
                )
            }),
        ),
    ];
    let mut parts = vec![group("div", "stack centred", head)];
    let away = Vec::from_iter(members.into_iter().filter(|it| !it.online));
    if !away.is_empty() {
        let person = |member: Member| {
            claims::name_button(&member.nickname.clone(), Some(member.face), move || {
                claim(&member)
            })
        };
        let before = vec![
            text(
                "summary",
                "",
                t("以前来过？点你的名字", "Been here before? Tap your name"),
            ),
            group("div", "room-people", away.into_iter().map(person).collect()),
        ];
        let names = view! { <details class="more panel" prop:open=shows_names>{before}</details> };
        parts.push(names.into_any());
    }
    parts.push(form(
        identity::fields(nickname, chosen),
        t("进房间", "Come in"),
        come_in,
    ));
    group("div", "stack room-narrow room-door", parts)
}
