//! Reads a row of `users`, whatever it was joined with.

use paizhuo_shared::protocol::{User, first_face};

use super::{Row, Stored};

pub(super) fn user(row: &Row) -> Stored<User> {
    let username: Option<String> = row.try_get("username")?;
    let id = row.try_get::<&str, _>("id")?.into();
    let face = row.try_get::<Option<i64>, _>("face")?;
    Ok(User {
        face: (face.and_then(|it| it.try_into().ok())).unwrap_or_else(|| first_face(&id)),
        id,
        unnamed: row.try_get("unnamed")?,
        nickname: row.try_get("nickname")?,
        guest: username.is_none(),
        username,
        admin: row.try_get("admin")?,
    })
}
