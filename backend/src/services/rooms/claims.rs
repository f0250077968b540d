//! "That's me". Seats move while both users are members, since a table turns out anybody who is not.

use paizhuo_shared::protocol::{Claim, ClaimAnswer, Room, RoomId, User, UserId};

use super::Rooms;
use crate::base::errors::{
    Answer, cannot_confirm, no_such_claim, not_found, seated_together, still_online,
};

impl Rooms {
    pub(crate) async fn claim(
        &self,
        id: &RoomId,
        claimant: &UserId,
        whose: UserId,
    ) -> Answer<Room> {
        let claim = Claim {
            claimant: claimant.clone(),
            user_id: whose,
            confirmed: false,
        };
        self.check_claim(&self.look(id, claimant).await?, &claim)
            .await?;
        self.store
            .set_claim(id, claimant, Some(&claim.user_id))
            .await?;
        self.changed(id, claimant).await
    }

    pub(crate) async fn answer_claim(
        &self,
        id: &RoomId,
        by: &UserId,
        answer: ClaimAnswer,
    ) -> Answer<Room> {
        let room = self.look(id, by).await?;
        let claim = (room.claims.iter()).find(|it| it.claimant == answer.claimant && !it.confirmed);
        let claim = claim.ok_or_else(no_such_claim)?;
        let is_party = [&claim.claimant, &claim.user_id].contains(&by);
        if !(room.may_confirm(by, claim) || is_party && !answer.confirm) {
            return Err(cannot_confirm());
        }
        if !answer.confirm {
            self.store.set_claim(id, &claim.claimant, None).await?;
            let room = self.changed(id, by).await?;
            self.turn_out_double(&room, claim).await?;
            return Ok(room);
        }
        self.check_claim(&room, claim).await?;
        let heir = self.store.user(&claim.claimant).await?;
        (self.tables)
            .hand_over_in(id, &claim.user_id, &heir.ok_or_else(no_such_claim)?)
            .await?;
        if !self.store.confirm_claim(id, claim, by).await? {
            return Err(no_such_claim());
        }
        self.changed(id, by).await
    }

    /// After a failure, the same request does the rest.
    pub(crate) async fn take_back(&self, id: &RoomId, user: &User) -> Answer<Room> {
        let Some(successor) = self.store.successor(id, &user.id).await? else {
            self.check_member(id, &user.id).await?;
            return Err(no_such_claim());
        };
        self.check_apart(id, &successor, &user.id).await?;
        self.store.readmit(id, &user.id).await?;
        self.tables.hand_over_in(id, &successor, user).await?;
        self.store.take_back(id, &user.id).await?;
        if self.store.role(id, &successor).await?.is_none() {
            self.tables.expel(id, &successor).await?;
        }
        self.changed(id, &user.id).await
    }

    /// Somebody who came in under the name that they claimed, and has nothing of their own there,
    /// would stay as that member's double.
    async fn turn_out_double(&self, room: &Room, claim: &Claim) -> Answer<()> {
        let (id, claimant) = (&room.id, &claim.claimant);
        let is_double = (room.member(claimant).zip(room.member(&claim.user_id)))
            .is_some_and(|(one, other)| !one.keeper && one.nickname == other.nickname);
        let tables = self.store.table_ids_of_room(id, claimant).await?;
        let has_seat = tables.iter().any(|(_, seated)| *seated);
        if is_double && !has_seat && !self.store.has_line(id, claimant).await? {
            self.remove(id, claimant, claimant).await?;
        }
        Ok(())
    }

    async fn check_claim(&self, room: &Room, claim: &Claim) -> Answer<()> {
        let member = room
            .member(&claim.user_id)
            .filter(|_| claim.user_id != claim.claimant);
        if member.ok_or_else(|| not_found("member"))?.online {
            return Err(still_online());
        }
        self.check_apart(&room.id, &claim.claimant, &claim.user_id)
            .await
    }

    /// Nobody may come to see two hands of one round.
    async fn check_apart(&self, id: &RoomId, one: &UserId, other: &UserId) -> Answer<()> {
        for (table, _) in (self.store.table_ids_of_room(id, one).await?)
            .iter()
            .filter(|it| it.1)
        {
            let table = self.store.table(table).await?;
            if table.is_some_and(|it| it.seat_of(one).and(it.seat_of(other)).is_some()) {
                return Err(seated_together());
            }
        }
        Ok(())
    }
}
