//! Bans, mutes and password resets. Admins cannot use them on one another: the role comes from the
//! command line, and only there can it be taken away.

use paizhuo_shared::protocol::{ManagedUser, NewPassword, Sanctions, User, UserId};

use crate::app::App;
use crate::base::errors::{Answer, forbidden, not_found};
use crate::base::random;
use crate::store::{Actor, Deed, Flag};

pub(crate) async fn sanction(
    app: &App,
    actor: &Actor,
    id: &UserId,
    asked: Sanctions,
) -> Answer<ManagedUser> {
    let user = find(app, id).await?;
    if [asked.banned, asked.muted].contains(&Some(true)) {
        check_ordinary(&user)?;
    }
    for (flag, wanted, imposed, lifted) in [
        (Flag::Muted, asked.muted, "user.mute", "user.unmute"),
        (Flag::Banned, asked.banned, "user.ban", "user.unban"),
    ] {
        if let Some(on) = wanted {
            let deed = deed(actor, if on { imposed } else { lifted }, &user);
            app.store.set_flag(id, flag, on, &deed).await?;
        }
    }
    if asked.banned == Some(true) {
        shut_out(app, id);
        unseat(app, user).await?;
    }
    find(app, id).await
}

pub(crate) async fn reset_password(app: &App, actor: &Actor, id: &UserId) -> Answer<NewPassword> {
    let user = find(app, id).await?;
    check_ordinary(&user)?;
    if user.username.is_none() {
        return Err(forbidden("user_is_guest", "a guest has no password"));
    }
    let password = fresh_password();
    let hash = app.accounts.hash_password(&password).await?;
    let deed = deed(actor, "user.reset_password", &user);
    app.store.reset_password(id, &hash, &deed).await?;
    shut_out(app, id);
    Ok(NewPassword { password })
}

pub(crate) async fn check_unmuted(app: &App, id: &UserId) -> Answer<()> {
    match app.store.standing(id).await? {
        Some(user) if user.muted => Err(forbidden("muted", "an admin has muted this user")),
        _ => Ok(()),
    }
}

/// 60 random bits, in groups that can be read out over the phone.
pub(crate) fn fresh_password() -> String {
    let symbols = random::id();
    [&symbols[..4], &symbols[4..8], &symbols[8..12]].join("-")
}

async fn find(app: &App, id: &UserId) -> Answer<ManagedUser> {
    let user = app.store.standing(id).await?;
    let mut user = user.ok_or_else(|| not_found("user"))?;
    app.mark_online(std::slice::from_mut(&mut user)).await;
    Ok(user)
}

fn check_ordinary(user: &ManagedUser) -> Answer<()> {
    if user.admin {
        let message = "this user is an admin; `paizhuo admin revoke` comes first";
        return Err(forbidden("user_is_admin", message));
    }
    Ok(())
}

fn deed(actor: &Actor, action: &'static str, user: &ManagedUser) -> Deed {
    let name = user.username.as_ref().unwrap_or(&user.nickname);
    let detail = serde_json::json!({"user_id": user.id});
    actor.deed(action, name).with(&detail)
}

fn shut_out(app: &App, id: &UserId) {
    app.accounts.forget(|user| user.id == *id);
    app.roster.cut_off(id);
    app.spread_sign_out(id);
}

/// Bots take the user's seats, so that the others can play on.
async fn unseat(app: &App, user: ManagedUser) -> Answer<()> {
    let user = User {
        id: user.id,
        nickname: user.nickname,
        guest: user.username.is_none(),
        username: user.username,
        admin: false,
    };
    // The ban holds regardless, and a table that cannot take this now treats them as absent.
    let _ = app.tables.leave_all(&user).await;
    Ok(())
}
