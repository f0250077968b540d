//! A room's chat, and calling its members.

use paizhuo_shared::engine::Localised;
use paizhuo_shared::protocol::{Called, ChatLine, LineKind, RoomId, RoomLine, User, UserId};

use super::Rooms;
use crate::base::errors::{Answer, not_found, too_many};
use crate::base::{input, wall_clock};
use crate::services::push::Notice;
use crate::store::NewLine;

/// How many times as often one member can be nudged as everyone can be called.
const NUDGES_TO_A_CALL: u32 = 5;

impl Rooms {
    pub(crate) async fn chat(&self, id: &RoomId, user: &UserId) -> Answer<Vec<RoomLine>> {
        self.check_member(id, user).await?;
        Ok(self.store.room_chat(id, 0).await?)
    }

    pub(crate) async fn say(&self, id: &RoomId, user: User, text: &str) -> Answer<RoomLine> {
        self.check_member(id, &user.id).await?;
        let text = input::chat_line(text, self.limits.chat_chars)?;
        let line = NewLine {
            text: &text,
            ..NewLine::deed(LineKind::Said, &user.id, None)
        };
        Ok(RoomLine {
            id: self.add_line(id, &line).await?,
            at: line.at,
            kind: line.kind,
            user_id: user.id,
            nickname: user.nickname,
            text,
            about: None,
            table_id: None,
        })
    }

    /// What is said at one of a room's tables is in its chat too, unless it is meant for one seat.
    pub(crate) async fn overhear(&self, said: &ChatLine) -> Answer<()> {
        let room = self.tables.room_of(&said.table_id).await?;
        if let Some(room) = room.filter(|_| said.to.is_none()) {
            let line = NewLine {
                at: said.id,
                text: &said.text,
                table: Some(&said.table_id),
                ..NewLine::deed(LineKind::Said, &said.user_id, None)
            };
            self.add_line(&room, &line).await?;
        }
        Ok(())
    }

    /// Calls one member, or else everyone. Those who are online see it in the chat.
    pub(crate) async fn call(
        &self,
        id: &RoomId,
        caller: &User,
        whom: Option<&UserId>,
    ) -> Answer<Called> {
        let room = self.look(id, &caller.id).await?;
        let (kind, pause) = match whom {
            Some(user) if room.member(user).is_none() => return Err(not_found("member")),
            Some(_) => (LineKind::Nudged, self.limits.call_pause / NUDGES_TO_A_CALL),
            None => (LineKind::Called, self.limits.call_pause),
        };
        if !self
            .store
            .note_call(id, whom, wall_clock::before(pause))
            .await?
        {
            let message = format!("they can be called once in {} s", pause.as_secs());
            return Err(too_many("called_lately", message));
        }
        self.add_line(id, &NewLine::deed(kind, &caller.id, whom))
            .await?;
        let name = &caller.nickname;
        let notice = Notice {
            title: Localised::new(&room.name, &room.name),
            body: match whom {
                Some(_) => Localised::new(
                    &format!("{name} 在等你。"),
                    &format!("{name} is waiting for you."),
                ),
                None => Localised::new(
                    &format!("{name} 叫大家来玩。"),
                    &format!("{name} is calling everyone to play."),
                ),
            },
            path: format!("r/{id}"),
        };
        let mut notified = 0;
        for member in room
            .members
            .iter()
            .filter(|it| !it.online && it.user_id != caller.id)
        {
            if whom.is_none_or(|whom| *whom == member.user_id) {
                notified += u32::from(self.push.notify(&member.user_id, &notice).await?);
            }
        }
        Ok(Called { notified })
    }

    async fn add_line(&self, id: &RoomId, line: &NewLine<'_>) -> Answer<u64> {
        let number = self.store.add_line(id, line).await?;
        self.feed.touch(id);
        Ok(number)
    }
}
