//! The routes of rooms, and of what only they and "that's me" ask of a table, with words for their refusals.

use paizhuo_shared::protocol::{
    ApiError, Called, ClaimAnswer, EnteredRound, List, NextRule, PushKey, PushSubscription, Role,
    Room, RoomCode, RoomDoor, RoomId, RoomRound, RoomSettings, RoundId, RuleId, Say, ScoreSheet,
    Switch, TableId, UserId, Whom,
};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use super::account::own_list;
use super::http::Call;
use crate::platform::address::segment;
use crate::platform::i18n::{Text, t};

/// As much of a room as a list of them shows.
#[derive(Clone, Deserialize)]
pub(crate) struct Glimpse {
    pub(crate) id: RoomId,
    pub(crate) name: String,
    pub(crate) members: Vec<Presence>,
}

#[derive(Clone, Deserialize)]
pub(crate) struct Presence {
    pub(crate) online: bool,
}

/// Where a claim is made, as the start of its routes.
#[derive(Clone, PartialEq)]
pub(crate) struct Place(String);

impl Place {
    pub(crate) fn room(id: &RoomId) -> Self {
        Self(path(id, ""))
    }

    pub(crate) fn table(id: &TableId) -> Self {
        Self(format!("tables/{}", segment(id.as_str())))
    }

    fn post(&self, verb: &str) -> Call {
        Call::post(&format!("{}/{verb}", self.0))
    }

    pub(crate) async fn claim(self, user_id: UserId) -> Result<(), ApiError> {
        tell(self.post("claim").with(&Whom { user_id })).await
    }

    pub(crate) async fn answer(self, claimant: UserId, confirm: bool) -> Result<(), ApiError> {
        tell(
            self.post("answer-claim")
                .with(&ClaimAnswer { claimant, confirm }),
        )
        .await
    }

    pub(crate) async fn take_back(self) -> Result<(), ApiError> {
        tell(self.post("take-back")).await
    }
}

pub(crate) fn path(id: &RoomId, rest: &str) -> String {
    format!("rooms/{}{rest}", segment(id.as_str()))
}

async fn ask<T: DeserializeOwned>(call: Call) -> Result<T, ApiError> {
    call.by_user().await.map_err(worded)
}

async fn tell(call: Call) -> Result<(), ApiError> {
    ask::<IgnoredAny>(call).await.map(drop)
}

pub(crate) async fn mine() -> Result<List<Glimpse>, ApiError> {
    own_list("rooms").await
}

pub(crate) async fn found(settings: &RoomSettings) -> Result<Room, ApiError> {
    ask(Call::post("rooms").with(settings)).await
}

pub(crate) async fn door(code: String) -> Result<RoomDoor, ApiError> {
    (Call::post("rooms/door")
        .with(&RoomCode { code })
        .by_anyone()
        .await)
        .map_err(worded)
}

pub(crate) async fn join(code: String) -> Result<Room, ApiError> {
    ask(Call::post("rooms/join").with(&RoomCode { code })).await
}

pub(crate) async fn room(id: &RoomId) -> Result<Room, ApiError> {
    ask(Call::get(&path(id, ""))).await
}

pub(crate) async fn change(id: &RoomId, settings: &RoomSettings) -> Result<(), ApiError> {
    tell(Call::patch(&path(id, "")).with(settings)).await
}

pub(crate) async fn replace_code(id: RoomId) -> Result<(), ApiError> {
    tell(Call::post(&path(&id, "/code"))).await
}

pub(crate) async fn set_role(id: RoomId, user: UserId, keeper: bool) -> Result<(), ApiError> {
    tell(Call::patch(&path(&id, &format!("/members/{user}"))).with(&Role { keeper })).await
}

pub(crate) async fn remove(id: RoomId, user: UserId) -> Result<(), ApiError> {
    tell(Call::new(
        "DELETE",
        &path(&id, &format!("/members/{user}")),
        None,
    ))
    .await
}

pub(crate) async fn say(id: RoomId, text: String) -> Result<(), ApiError> {
    tell(Call::post(&path(&id, "/chat")).with(&Say { text, to: None })).await
}

/// Calls one member, or else everyone.
pub(crate) async fn call(id: RoomId, whom: Option<UserId>) -> Result<Called, ApiError> {
    ask(match whom {
        Some(user_id) => Call::post(&path(&id, "/nudge")).with(&Whom { user_id }),
        None => Call::post(&path(&id, "/call")),
    })
    .await
}

pub(crate) async fn sheet(id: &RoomId, query: &str) -> Result<ScoreSheet, ApiError> {
    ask(Call::get(&path(id, &format!("/sheet?{query}")))).await
}

pub(crate) async fn rounds(id: &RoomId, query: &str) -> Result<List<RoomRound>, ApiError> {
    ask(Call::get(&path(id, &format!("/rounds?{query}")))).await
}

pub(crate) async fn enter_round(id: &RoomId, round: &EnteredRound) -> Result<(), ApiError> {
    tell(Call::post(&path(id, "/rounds")).with(round)).await
}

pub(crate) async fn strike(id: RoomId, round: RoundId, on: bool) -> Result<(), ApiError> {
    tell(Call::post(&path(&id, &format!("/rounds/{round}/strike"))).with(&Switch { on })).await
}

pub(crate) async fn change_rule(table: TableId, rule_id: RuleId) -> Result<(), ApiError> {
    tell(
        Place::table(&table)
            .post("rule")
            .with(&NextRule { rule_id }),
    )
    .await
}

pub(crate) async fn give_seat(table: TableId, user_id: UserId) -> Result<(), ApiError> {
    tell(
        Place::table(&table)
            .post("give-seat")
            .with(&Whom { user_id }),
    )
    .await
}

pub(crate) async fn queue(table: TableId, on: bool) -> Result<(), ApiError> {
    tell(Place::table(&table).post("queue").with(&Switch { on })).await
}

pub(crate) async fn push_key() -> Result<PushKey, ApiError> {
    ask(Call::get("push")).await
}

pub(crate) async fn start_push(subscription: &PushSubscription) -> Result<(), ApiError> {
    tell(Call::new("PUT", "users/me/push", None).with(subscription)).await
}

pub(crate) async fn stop_push() -> Result<(), ApiError> {
    tell(Call::new("DELETE", "users/me/push", None)).await
}

pub(crate) const NO_SUCH_ROOM: Text = t(
    "这个链接不完整、已经换掉，或者你已不在这个房间里。请向房间里的人要新链接。",
    "The link is incomplete or has been replaced, or you are no longer a member. Ask somebody in the room for its link.",
);

pub(crate) fn worded(error: ApiError) -> ApiError {
    let words = match error.reason.as_deref().unwrap_or_default() {
        "no_such_room" => NO_SUCH_ROOM,
        "no_such_member" => t(
            "这个人已经不在房间里了。",
            "They are no longer in the room.",
        ),
        "no_such_claim" => t("这件事已经处理过了。", "That has been dealt with already."),
        "not_keeper" => t("只有管家才能这样做。", "Only a keeper can do that."),
        "name_empty" => t("请起个名字。", "Give it a name."),
        "time_zone_unknown" => t(
            "不认识这个时区，请写成 Asia/Shanghai 这样。",
            "That time zone is unknown. Write it like Europe/London.",
        ),
        "room_full" => t("房间满员了。", "The room is full."),
        "too_many_rooms" => t(
            "你的房间太多了，请先退出一个。",
            "You are in too many rooms. Leave one first.",
        ),
        "room_has_many_tables" => t("这个房间的牌桌太多了。", "The room has too many tables."),
        "called_lately" => t(
            "刚刚叫过了，过几分钟再叫吧。",
            "They were called just now. Try again in a few minutes.",
        ),
        "not_watching" => t(
            "对方没在看这一桌了。",
            "They are no longer watching this table.",
        ),
        "still_online" => t(
            "这个人现在在线。请先关掉另一台设备上的页面，稍等再试。",
            "That person is online. Close the page on the other device, and try again in a moment.",
        ),
        "seated_together" => t(
            "两个身份坐在同一桌，请先让新的那个离座。",
            "Both have a seat at one table. The newer one must leave it first.",
        ),
        "cannot_confirm" => t(
            "要由管家或桌主来确认。",
            "A keeper or the table's host must answer that.",
        ),
        "scores_invalid" => t(
            "至少要填两个人的分数。",
            "Fill in the points of at least two people.",
        ),
        "date_invalid" => t(
            "日期要写成 2026-01-31 这样。",
            "Write the date like 2026-01-31.",
        ),
        "date_ahead" => t("那一天还没到。", "That evening has not come yet."),
        "span_reversed" => t(
            "结束日期比开始日期还早。",
            "The last date is before the first.",
        ),
        "push_service_unknown" => t(
            "本站不支持这个浏览器的推送服务。",
            "This site does not send to this browser's push service.",
        ),
        _ => return error,
    };
    super::worded(error.code, words)
}
