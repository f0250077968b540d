//! Joining a room by its link, and leaving it or being removed.

use paizhuo_shared::protocol::{Room, RoomDoor, RoomId, UserId, link};

use super::Rooms;
use crate::base::errors::{Answer, forbidden, not_found};
use crate::base::input;
use crate::store::{Joining, RoomRow};

impl Rooms {
    pub(crate) async fn door(&self, code: &str, user: Option<&UserId>) -> Answer<RoomDoor> {
        let RoomRow { id, name, .. } = self.by_code(code, user).await?;
        let members = self.members(&id).await?;
        Ok(RoomDoor { id, name, members })
    }

    pub(crate) async fn join(&self, code: &str, user: &UserId) -> Answer<Room> {
        let RoomRow { id, code, .. } = self.by_code(code, Some(user)).await?;
        if self.store.role(&id, user).await?.is_none() {
            self.check_has_space(user).await?;
            let most = self.limits.members_per_room;
            match self.store.join_room(&id, user, &code, most).await? {
                Joining::Joined => self.feed.touch(&id),
                Joining::Full => {
                    return Err(forbidden(
                        "room_full",
                        &format!("a room may have {most} members"),
                    ));
                }
                Joining::Refused => return Err(not_found("room")),
            }
        }
        self.look(&id, user).await
    }

    pub(crate) async fn set_role(
        &self,
        id: &RoomId,
        by: &UserId,
        user: &UserId,
        keeper: bool,
    ) -> Answer<Room> {
        self.check_keeper(id, by).await?;
        if !self.store.set_role(id, user, keeper).await? {
            return Err(not_found("member"));
        }
        self.changed(id, by).await
    }

    /// After a failure, the same request does the rest.
    pub(crate) async fn remove(&self, id: &RoomId, by: &UserId, user: &UserId) -> Answer<()> {
        match by == user {
            true => self.check_member(id, by).await.map(drop)?,
            false => self.check_keeper(id, by).await?,
        }
        self.store.part_from_room(id, user, by != user).await?;
        self.feed.touch(id);
        self.tables.expel(id, user).await
    }

    /// `typed` is a code, or a link that ends in one.
    async fn by_code(&self, typed: &str, user: Option<&UserId>) -> Answer<RoomRow> {
        let typed = input::folded(typed);
        let path = typed.split(['?', '#']).next().unwrap_or_default();
        let code = link::word(
            path.trim_end_matches('/')
                .rsplit('/')
                .next()
                .unwrap_or_default(),
        );
        let room = self.store.room_by_code(code, user).await?;
        room.ok_or_else(|| not_found("room"))
    }
}
