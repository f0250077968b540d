//! All that is kept about one user: giving it to them, and taking it away.

use std::collections::BTreeSet;

use paizhuo_shared::engine::Digest;
use paizhuo_shared::protocol::UserId;
use paizhuo_shared::table::{GONE, Participant};
use serde_json::{Map, Value};

use super::{Row, Store, Stored, Transaction, rooms, site_results, sql};

/// Changes one player of a round, given all of them.
pub(super) type Edit<'a> = &'a (dyn Fn(&mut Participant, &[Option<Participant>]) + Sync);

/// The lists of an export, each with the query for its rows. None may hold a secret.
const SECTIONS: &[(&str, &str)] = &[
    (
        "account",
        "SELECT created_at, seen_at, banned, muted FROM users WHERE id = $1",
    ),
    (
        "sign_ins",
        "SELECT expires_at FROM tokens WHERE user_id = $1",
    ),
    (
        "tables",
        "SELECT id, rule_id, status, created_at FROM table_members JOIN tables ON id = table_id WHERE user_id = $1 ORDER BY created_at",
    ),
    (
        "personal_key",
        "SELECT created_at FROM personal_keys WHERE user_id = $1",
    ),
    (
        "push_devices",
        "SELECT added_at, chinese FROM tokens JOIN push_devices ON token = hash WHERE user_id = $1",
    ),
    (
        "rooms",
        "SELECT id, name, keeper, joined_at FROM room_members JOIN rooms ON id = room_id WHERE user_id = $1 ORDER BY joined_at",
    ),
    (
        "room_chat",
        "SELECT said_at, text FROM room_chat WHERE user_id = $1 AND kind = 'said' ORDER BY said_at",
    ),
    (
        "ratings",
        "SELECT rule_id, rating, deviation, rounds FROM ratings WHERE user_id = $1",
    ),
    (
        "site",
        "SELECT site, subject AS sub FROM site_users WHERE user_id = $1",
    ),
    (
        "site_ratings",
        "SELECT rule_id, rating, deviation, rounds FROM site_users JOIN site_ratings USING (site, subject) WHERE user_id = $1",
    ),
    (
        "profile",
        "SELECT document AS profile_json FROM profiles WHERE user_id = $1",
    ),
    (
        "saved_values",
        "SELECT key, value AS value_json, saved_at FROM saved_values WHERE user_id = $1 ORDER BY key",
    ),
    (
        "ledger",
        "SELECT version, currency, amount, cause, written_at FROM ledger WHERE user_id = $1 ORDER BY version, currency",
    ),
    (
        "points",
        "SELECT rule_id, board, points, rounds FROM points WHERE user_id = $1",
    ),
    (
        "redemptions",
        "SELECT code_id, redeemed_at FROM redemptions WHERE user_id = $1 ORDER BY redeemed_at",
    ),
];

impl Store {
    pub(crate) async fn export(&self, user: &UserId) -> Stored<Map<String, Value>> {
        let mut sections = Map::new();
        for (name, sql) in SECTIONS {
            let query = sql::query(sql).bind(user.as_str());
            let rows = query.fetch_all(&self.readers).await?;
            sections.insert(
                (*name).to_owned(),
                rows.iter().map(object).collect::<Stored<_>>()?,
            );
        }
        Ok(sections)
    }

    /// Also ends every way to be this user, but for the token `kept` and the personal key `by`.
    pub(crate) async fn change_password(
        &self,
        user: &UserId,
        password_hash: &str,
        kept: Digest,
        by: Option<Digest>,
    ) -> Stored<()> {
        let mut transaction = self.writers.begin().await?;
        for query in [
            sql::query("UPDATE users SET password_hash = $1 WHERE id = $2").bind(password_hash),
            sql::query("DELETE FROM tokens WHERE hash <> $1 AND user_id = $2")
                .bind(kept.to_string()),
            sql::query("DELETE FROM transfer_codes WHERE user_id = $1"),
            sql::query("DELETE FROM personal_keys WHERE hash <> $1 AND user_id = $2")
                .bind(by.map(|key| key.to_string()).unwrap_or_default()),
        ] {
            query.bind(user.as_str()).execute(&mut transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    /// The rounds stay, without the user's nickname. No hash covers a name, so they still verify.
    pub(crate) async fn delete_user(&self, user: &UserId) -> Stored<()> {
        self.edit_rounds_of(user, &|player, _| GONE.clone_into(&mut player.nickname))
            .await?;
        let mut transaction = self.writers.begin().await?;
        delete(&mut transaction, user.as_str()).await?;
        Ok(transaction.commit().await?)
    }

    /// Changes how each of the user's rounds names them, a few rounds at a time.
    pub(super) async fn edit_rounds_of(&self, user: &UserId, edit: Edit<'_>) -> Stored<()> {
        let ids = |query| sql::query_scalar::<String>(query).bind(user.as_str());
        let played = ids("SELECT round_id FROM round_players WHERE user_id = $1");
        let mut rounds = played.fetch_all(&self.readers).await?;
        let tables = ids("SELECT table_id FROM table_members WHERE user_id = $1");
        for table in tables.fetch_all(&self.readers).await? {
            let there = self.round_ids(&table.into()).await?;
            rounds.extend(there.iter().map(ToString::to_string));
        }
        rounds.sort();
        rounds.dedup();
        let mut lots: Vec<_> = rounds.chunks(100).collect();
        while let Some(few) = lots.pop() {
            match (self.edit_rounds(few, user, edit).await, few) {
                // Nobody can read the name there either.
                (Err(error), [round]) if error.is_damage() => {
                    tracing::error!(round, %error, "a round is damaged");
                }
                (Err(error), _) if error.is_damage() => lots.extend(few.chunks(1)),
                (done, _) => done?,
            }
        }
        Ok(())
    }

    async fn edit_rounds(&self, rounds: &[String], user: &UserId, edit: Edit<'_>) -> Stored<()> {
        let mut transaction = self.writers.begin().await?;
        transaction.guard("names").await?;
        for round in rounds {
            edit_round(&mut transaction, round, user, edit).await?;
        }
        Ok(transaction.commit().await?)
    }
}

/// Every other table that is about a user refers to `users`, and follows by itself. A seat
/// that they have only just taken stays on the list, so that its table can be found and told.
pub(super) async fn delete(transaction: &mut Transaction, user: &str) -> Stored<()> {
    let rooms = rooms::of_user(&mut *transaction, user).await?;
    site_results::note_leaver(transaction, user).await?;
    for sql in [
        // First, since on PostgreSQL it waits for a round of theirs that is ending.
        "DELETE FROM users WHERE id = $1",
        "DELETE FROM round_players WHERE user_id = $1",
        "DELETE FROM table_members WHERE user_id = $1 AND NOT seated",
    ] {
        sql::query(sql)
            .bind(user)
            .execute(&mut *transaction)
            .await?;
    }
    for room in BTreeSet::from_iter(rooms) {
        transaction.guard(room.as_str()).await?;
        rooms::tidy(transaction, &room).await?;
    }
    Ok(())
}

async fn edit_round(
    transaction: &mut Transaction,
    round: &str,
    user: &UserId,
    edit: Edit<'_>,
) -> Stored<()> {
    let stored: Option<String> = sql::query_scalar("SELECT players FROM game_states WHERE id = $1")
        .bind(round)
        .fetch_optional(&mut *transaction)
        .await?;
    let Some(stored) = stored else { return Ok(()) };
    let mut players: Vec<Option<Participant>> = serde_json::from_str(&stored)?;
    let dealt_in = players.clone();
    let mut people = players.iter_mut().flatten();
    let Some(player) = people.find(|player| player.user_id == *user) else {
        return Ok(());
    };
    edit(player, &dealt_in);
    sql::query("UPDATE game_states SET players = $2 WHERE id = $1")
        .bind(round)
        .bind(serde_json::to_string(&players)?)
        .execute(transaction)
        .await?;
    Ok(())
}

/// A column whose name ends in `_json` holds JSON, and is given as that.
fn object(row: &Row) -> Stored<Value> {
    let field = |(name, value): (&str, sql::Value)| match (value, name.strip_suffix("_json")) {
        (sql::Value::Text(Some(text)), Some(name)) => (
            name.to_owned(),
            // What cannot be read, such as a number out of range, is given as its text.
            serde_json::from_str(&text).unwrap_or_else(|_| text.into()),
        ),
        (sql::Value::Text(text), _) => (name.to_owned(), text.into()),
        (sql::Value::Whole(number), _) => (name.to_owned(), number.into()),
        (sql::Value::Real(number), _) => (name.to_owned(), number.into()),
        (sql::Value::Flag(flag), _) => (name.to_owned(), flag.into()),
        (sql::Value::Bytes(bytes), _) => (name.to_owned(), bytes.map(hex::encode).into()),
    };
    Ok(Value::Object(
        row.fields()?.into_iter().map(field).collect(),
    ))
}
