//! Who belongs to a room. One that has members has a keeper, and one that has none is deleted.

use paizhuo_shared::protocol::{Member, RoomId, UserId};

use super::about;
use crate::base::wall_clock;
use crate::store::sql::Via;
use crate::store::{Row, Store, Stored, Transaction, signed, sql, user_row};

#[derive(PartialEq)]
pub(crate) enum Joining {
    Joined,
    Full,
    /// The code has been replaced meanwhile, or the user removed.
    Refused,
}

impl Store {
    /// Whether the user is a keeper, or `None` if they are no member.
    pub(crate) async fn role(&self, room: &RoomId, user: &UserId) -> Stored<Option<bool>> {
        role(&self.readers, room, user).await
    }

    /// In the order in which they joined, and all as offline.
    pub(crate) async fn room_members(&self, room: &RoomId) -> Stored<Vec<Member>> {
        let query = sql::query(
            "SELECT users.*, keeper FROM room_members JOIN users ON id = user_id WHERE room_id = $1 ORDER BY joined_at, id",
        );
        let rows = query.bind(room.as_str()).fetch_all(&self.readers).await?;
        let member = |row: &Row| {
            let user = user_row::user(row)?;
            Ok(Member {
                user_id: user.id,
                nickname: user.nickname,
                face: user.face,
                keeper: row.try_get("keeper")?,
                online: false,
            })
        };
        rows.iter().map(member).collect()
    }

    pub(crate) async fn rooms_of(&self, user: &UserId) -> Stored<Vec<RoomId>> {
        of_user(&self.readers, user.as_str()).await
    }

    pub(crate) async fn join_room(
        &self,
        room: &RoomId,
        user: &UserId,
        code: &str,
        most: u32,
    ) -> Stored<Joining> {
        let mut transaction = self.begin_in(room).await?;
        let members = sql::query_scalar::<i64>(
            "SELECT (SELECT COUNT(*) FROM room_members WHERE room_id = $1) FROM rooms WHERE id = $1 AND code = $3 \
             AND NOT EXISTS (SELECT 1 FROM room_removals WHERE room_id = $1 AND user_id = $2)",
        );
        let members = members.bind(room.as_str()).bind(user.as_str()).bind(code);
        match members.fetch_optional(&mut transaction).await? {
            None => return Ok(Joining::Refused),
            Some(members) if members >= most.into() => return Ok(Joining::Full),
            Some(_) => add(&mut transaction, room, user, false).await?,
        }
        transaction.commit().await?;
        Ok(Joining::Joined)
    }

    /// False if they are no member.
    pub(crate) async fn set_role(
        &self,
        room: &RoomId,
        user: &UserId,
        keeper: bool,
    ) -> Stored<bool> {
        let mut transaction = self.begin_in(room).await?;
        let set = about(
            "UPDATE room_members SET keeper = $3 WHERE room_id = $1 AND user_id = $2",
            room,
            user,
        );
        let found = set.bind(keeper).execute(&mut transaction).await? > 0;
        tidy(&mut transaction, room).await?;
        transaction.commit().await?;
        Ok(found)
    }

    /// If a keeper has `removed` them, the present code no longer lets them in, and nor does it
    /// any user whose place they had been given.
    pub(crate) async fn part_from_room(
        &self,
        room: &RoomId,
        user: &UserId,
        removed: bool,
    ) -> Stored<()> {
        let mut transaction = self.begin_in(room).await?;
        let bar = "INSERT INTO room_removals (room_id, user_id) \
             SELECT room_id, user_id FROM room_members WHERE room_id = $1 AND user_id = $2 \
             UNION SELECT room_id, user_id FROM room_claims WHERE room_id = $1 AND claimant = $2 AND formerly IS NOT NULL \
             AND user_id NOT IN (SELECT user_id FROM room_members WHERE room_id = $1) ON CONFLICT DO NOTHING";
        let claims =
            "DELETE FROM room_claims WHERE room_id = $1 AND (user_id = $2 OR claimant = $2)";
        for statement in [bar, claims, REMOVE]
            .into_iter()
            .skip(usize::from(!removed))
        {
            about(statement, room, user)
                .execute(&mut transaction)
                .await?;
        }
        tidy(&mut transaction, room).await?;
        Ok(transaction.commit().await?)
    }

    /// Makes `heir` a member wherever `guest` is, before the guest's seats go to them.
    pub(crate) async fn share_rooms(&self, guest: &UserId, heir: &UserId) -> Stored<()> {
        let query = sql::query(
            "INSERT INTO room_members (room_id, user_id, keeper, joined_at) SELECT room_id, $2, keeper, joined_at FROM room_members \
             WHERE user_id = $1 ON CONFLICT (room_id, user_id) DO UPDATE SET keeper = room_members.keeper OR excluded.keeper",
        );
        let query = query.bind(guest.as_str()).bind(heir.as_str());
        Ok(query.execute(&self.writers).await.map(drop)?)
    }

    /// Notes that one member, or else everyone, is called now. False if that has been done since `time`.
    pub(crate) async fn note_call(
        &self,
        room: &RoomId,
        whom: Option<&UserId>,
        time: u64,
    ) -> Stored<bool> {
        let query = match whom {
            Some(user) => about(
                "UPDATE room_members SET nudged_at = $4 WHERE room_id = $1 AND user_id = $2 AND nudged_at <= $3",
                room,
                user,
            ),
            None => sql::query("UPDATE rooms SET called_at = $3 WHERE id = $1 AND called_at <= $2")
                .bind(room.as_str()),
        };
        let query = query.bind(signed(time)).bind(signed(wall_clock::certain()));
        Ok(query.execute(&self.writers).await? > 0)
    }
}

pub(super) const REMOVE: &str = "DELETE FROM room_members WHERE room_id = $1 AND user_id = $2";

pub(super) async fn role(
    via: impl Into<Via<'_>>,
    room: &RoomId,
    user: &UserId,
) -> Stored<Option<bool>> {
    let query = about(
        "SELECT keeper FROM room_members WHERE room_id = $1 AND user_id = $2",
        room,
        user,
    );
    query.fetch_as(via, |row| Ok(row.try_get(0)?)).await
}

/// In the order in which the user joined them.
pub(in crate::store) async fn of_user(via: impl Into<Via<'_>>, user: &str) -> Stored<Vec<RoomId>> {
    let query = sql::query(
        "SELECT room_id FROM room_members WHERE user_id = $1 ORDER BY joined_at, room_id",
    );
    query.bind(user).fetch_ids(via).await
}

/// One who is a member already can only gain the role.
pub(super) async fn add(
    transaction: &mut Transaction,
    room: &RoomId,
    user: &UserId,
    keeper: bool,
) -> Stored<()> {
    let insert = "INSERT INTO room_members (room_id, user_id, keeper, joined_at) VALUES ($1, $2, $3, $4) \
         ON CONFLICT (room_id, user_id) DO UPDATE SET keeper = room_members.keeper OR $3";
    let insert = about(insert, room, user)
        .bind(keeper)
        .bind(signed(wall_clock::now()));
    Ok(insert.execute(transaction).await.map(drop)?)
}

/// After a member or a keeper has gone. The longest-standing member keeps a room that nobody does.
pub(in crate::store) async fn tidy(transaction: &mut Transaction, room: &RoomId) -> Stored<()> {
    for statement in [
        "UPDATE room_members SET keeper = TRUE WHERE room_id = $1 AND NOT keeper AND user_id = \
         (SELECT user_id FROM room_members WHERE room_id = $1 ORDER BY keeper DESC, joined_at, user_id LIMIT 1)",
        "DELETE FROM rooms WHERE id = $1 AND NOT EXISTS (SELECT 1 FROM room_members WHERE room_id = $1)",
    ] {
        sql::query(statement)
            .bind(room.as_str())
            .execute(&mut *transaction)
            .await?;
    }
    Ok(())
}
