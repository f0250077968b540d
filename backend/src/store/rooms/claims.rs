//! "That's me" in a room: a member's place and lines go to another user, and can go back.

use paizhuo_shared::protocol::{Claim, LineKind, RoomId, UserId};
use serde::{Deserialize, Serialize};

use super::members::{self, REMOVE};
use super::{NewLine, about, chat, rounds};
use crate::base::wall_clock;
use crate::store::{Store, Stored, Transaction, signed, sql};

/// How things stood before a claim was confirmed.
#[derive(Serialize, Deserialize)]
struct Formerly {
    /// Whether the claimed member was a keeper.
    keeper: bool,
    /// The same of the claimant, and the lines that were their own.
    claimant_keeper: bool,
    claimant_lines: Vec<String>,
}

const CLAIMS: &str =
    "SELECT claimant, user_id, formerly IS NOT NULL FROM room_claims WHERE room_id = $1";

impl Store {
    pub(crate) async fn claims(&self, room: &RoomId) -> Stored<Vec<Claim>> {
        let query = sql::query_as(CLAIMS).push(" ORDER BY user_id, claimant");
        let rows = query.bind(room.as_str()).fetch_all(&self.readers).await?;
        let claim = |(claimant, user, confirmed): (String, String, bool)| Claim {
            claimant: claimant.into(),
            user_id: user.into(),
            confirmed,
        };
        Ok(rows.into_iter().map(claim).collect())
    }

    /// Who has the place that was claimed from this user.
    pub(crate) async fn successor(&self, room: &RoomId, user: &UserId) -> Stored<Option<UserId>> {
        let query = about(CLAIMS, room, user).push(" AND user_id = $2 AND formerly IS NOT NULL");
        Ok(query.fetch_ids(&self.readers).await?.pop())
    }

    pub(crate) async fn has_line(&self, room: &RoomId, user: &UserId) -> Stored<bool> {
        let query = "SELECT 1 FROM room_lines WHERE room_id = $1 AND user_id = $2";
        about(query, room, user).exists(&self.readers).await
    }

    /// It replaces the claimant's unanswered one. `None` only withdraws that.
    pub(crate) async fn set_claim(
        &self,
        room: &RoomId,
        claimant: &UserId,
        whose: Option<&UserId>,
    ) -> Stored<()> {
        let mut transaction = self.begin_in(room).await?;
        let withdraw =
            "DELETE FROM room_claims WHERE room_id = $1 AND claimant = $2 AND formerly IS NULL";
        about(withdraw, room, claimant)
            .execute(&mut transaction)
            .await?;
        if let Some(whose) = whose {
            let insert = "INSERT INTO room_claims (room_id, claimant, user_id) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";
            about(insert, room, claimant)
                .bind(whose.as_str())
                .execute(&mut transaction)
                .await?;
        }
        Ok(transaction.commit().await?)
    }

    /// The keeper's role goes with the place only if a keeper confirms. Otherwise its holder stays a member.
    pub(crate) async fn confirm_claim(
        &self,
        room: &RoomId,
        claim: &Claim,
        by: &UserId,
    ) -> Stored<bool> {
        let (from, to) = (&claim.user_id, &claim.claimant);
        let mut transaction = self.begin_in(room).await?;
        let role = members::role(&mut transaction, room, from).await?;
        let Some((keeper, claimant_keeper)) =
            role.zip(members::role(&mut transaction, room, to).await?)
        else {
            return Ok(false);
        };
        let formerly = serde_json::to_string(&Formerly {
            keeper,
            claimant_keeper,
            claimant_lines: rounds::lines_of(&mut transaction, room, to).await?,
        })?;
        // So that what the claimant plays from now on would go back with the place.
        rounds::line_of(&mut transaction, room, from).await?;
        move_lines(&mut transaction, room, (from, to), &[]).await?;
        let ended = "DELETE FROM room_claims WHERE room_id = $1 AND (user_id = $2 OR user_id = $3 AND claimant = $2 \
             OR formerly IS NULL AND claimant IN ($2, $3))";
        // Whoever could take the place back from the claimed member now can from the claimant.
        let passed_on = "INSERT INTO room_claims (room_id, user_id, claimant, formerly) \
             SELECT room_id, user_id, $3, formerly FROM room_claims WHERE room_id = $1 AND claimant = $2 ON CONFLICT DO NOTHING";
        for statement in [ended, passed_on] {
            about(statement, room, from)
                .bind(to.as_str())
                .execute(&mut transaction)
                .await?;
        }
        about(FORGET, room, from).execute(&mut transaction).await?;
        let insert = "INSERT INTO room_claims (room_id, user_id, claimant, formerly) VALUES ($1, $2, $3, $4)";
        about(insert, room, from)
            .bind(to.as_str())
            .bind(formerly)
            .execute(&mut transaction)
            .await?;
        if !keeper || members::role(&mut transaction, room, by).await? == Some(true) {
            members::add(&mut transaction, room, to, keeper).await?;
            pass_seniority(&mut transaction, room, (from, to)).await?;
            about(REMOVE, room, from).execute(&mut transaction).await?;
        }
        chat::add(
            &mut transaction,
            room,
            &NewLine::deed(LineKind::Confirmed, by, Some(to)),
        )
        .await?;
        transaction.commit().await?;
        Ok(true)
    }

    /// The first half of taking a place back, after which the user can be given its seats.
    pub(crate) async fn readmit(&self, room: &RoomId, user: &UserId) -> Stored<()> {
        let mut transaction = self.begin_in(room).await?;
        if let Some((successor, formerly)) = confirmed(&mut transaction, room, user).await? {
            // A role that has been taken from the place since does not come back.
            let keeper = formerly.keeper
                && members::role(&mut transaction, room, &successor).await? == Some(true);
            members::add(&mut transaction, room, user, keeper).await?;
            pass_seniority(&mut transaction, room, (&successor, user)).await?;
        }
        Ok(transaction.commit().await?)
    }

    /// The second half. A claimant who had nothing of their own in the room leaves it.
    pub(crate) async fn take_back(&self, room: &RoomId, user: &UserId) -> Stored<()> {
        let mut transaction = self.begin_in(room).await?;
        let Some((successor, formerly)) = confirmed(&mut transaction, room, user).await? else {
            return Ok(());
        };
        move_lines(
            &mut transaction,
            room,
            (&successor, user),
            &formerly.claimant_lines,
        )
        .await?;
        about(FORGET, room, &successor)
            .execute(&mut transaction)
            .await?;
        let query = match formerly.claimant_keeper || !formerly.claimant_lines.is_empty() {
            true => about("UPDATE room_members SET keeper = keeper AND $3 WHERE room_id = $1 AND user_id = $2", room, &successor)
                .bind(formerly.claimant_keeper),
            false => about(REMOVE, room, &successor),
        };
        query.execute(&mut transaction).await?;
        members::tidy(&mut transaction, room).await?;
        chat::add(
            &mut transaction,
            room,
            &NewLine::deed(LineKind::TookBack, user, None),
        )
        .await?;
        Ok(transaction.commit().await?)
    }
}

const FORGET: &str = "DELETE FROM room_claims WHERE room_id = $1 AND claimant = $2";

async fn confirmed(
    transaction: &mut Transaction,
    room: &RoomId,
    user: &UserId,
) -> Stored<Option<(UserId, Formerly)>> {
    let query = "SELECT claimant, formerly FROM room_claims WHERE room_id = $1 AND user_id = $2 AND formerly IS NOT NULL";
    let read = |row: &sql::Row| {
        Ok((
            row.try_get::<&str, _>(0)?.into(),
            serde_json::from_str(row.try_get(1)?)?,
        ))
    };
    about(query, room, user).fetch_as(transaction, read).await
}

/// The order of the members, from which a keeper's heir follows, goes with a place.
async fn pass_seniority(
    transaction: &mut Transaction,
    room: &RoomId,
    (from, to): (&UserId, &UserId),
) -> Stored<()> {
    let update = "UPDATE room_members SET joined_at = (SELECT MIN(joined_at) FROM room_members WHERE room_id = $1 AND user_id IN ($2, $3)) \
         WHERE room_id = $1 AND user_id = $2";
    let update = about(update, room, to).bind(from.as_str());
    update.execute(transaction).await?;
    Ok(())
}

async fn move_lines(
    transaction: &mut Transaction,
    room: &RoomId,
    (from, to): (&UserId, &UserId),
    kept: &[String],
) -> Stored<()> {
    for line in rounds::lines_of(transaction, room, from).await? {
        if !kept.contains(&line) {
            let query =
                sql::query("UPDATE room_lines SET user_id = $2, given_at = $3 WHERE id = $1");
            let query = query
                .bind(line)
                .bind(to.as_str())
                .bind(signed(wall_clock::now()));
            query.execute(&mut *transaction).await?;
        }
    }
    Ok(())
}
