//! Bans, mutes, password resets and sign-in links. Admins cannot use them on one another: the role comes from the
//! command line, and only there can it be taken away.

use std::sync::Arc;
use std::time::Duration;

use paizhuo_shared::protocol::{ManagedUser, NewPassword, Sanctions, Transfer, User, UserId};

use crate::base::errors::{Answer, forbidden, not_found};
use crate::base::random;
use crate::services::accounts::Accounts;
use crate::services::cluster::Cluster;
use crate::services::roster::Roster;
use crate::services::tables::Tables;
use crate::store::{Actor, Deed, Flag, Store};

/// Whoever asked for it may not look at their messages until the evening.
const LINK_LIFE: Duration = Duration::from_secs(86_400);

pub(crate) struct Moderation {
    pub(crate) store: Arc<Store>,
    pub(crate) accounts: Arc<Accounts>,
    pub(crate) tables: Arc<Tables>,
    pub(crate) roster: Arc<Roster>,
    pub(crate) cluster: Option<Arc<Cluster>>,
}

impl Moderation {
    pub(crate) async fn sanction(
        &self,
        actor: &Actor,
        id: &UserId,
        asked: Sanctions,
    ) -> Answer<ManagedUser> {
        let user = self.find(id).await?;
        if [asked.banned, asked.muted].contains(&Some(true)) {
            check_ordinary(&user)?;
        }
        for (flag, wanted, imposed, lifted) in [
            (Flag::Muted, asked.muted, "user.mute", "user.unmute"),
            (Flag::Banned, asked.banned, "user.ban", "user.unban"),
        ] {
            if let Some(on) = wanted {
                let deed = deed(actor, if on { imposed } else { lifted }, &user);
                self.store.set_flag(id, flag, on, &deed).await?;
            }
        }
        if asked.banned == Some(true) {
            self.accounts.shut_out(id);
            self.unseat(user).await;
        }
        self.find(id).await
    }

    pub(crate) async fn reset_password(&self, actor: &Actor, id: &UserId) -> Answer<NewPassword> {
        let user = self.find(id).await?;
        check_ordinary(&user)?;
        if user.username.is_none() {
            return Err(forbidden("user_is_guest", "a guest has no password"));
        }
        let password = fresh_password();
        let hash = self.accounts.hash_password(&password).await?;
        let deed = deed(actor, "user.reset_password", &user);
        self.store.reset_password(id, &hash, &deed).await?;
        self.accounts.shut_out(id);
        Ok(NewPassword { password })
    }

    /// The code of a link that signs one browser in as this user.
    pub(crate) async fn sign_in_link(&self, actor: &Actor, id: &UserId) -> Answer<Transfer> {
        let user = self.find(id).await?;
        check_ordinary(&user)?;
        self.accounts.check_is_ours(id).await?;
        let deed = deed(actor, "user.sign_in_link", &user);
        self.accounts.offer_code(id, LINK_LIFE, Some(&deed)).await
    }

    /// Says of each whether they have a socket, at any node.
    pub(crate) async fn mark_online(&self, users: &mut [ManagedUser]) {
        let ids: Vec<_> = users.iter().map(|user| user.id.clone()).collect();
        let elsewhere = match &self.cluster {
            Some(cluster) => cluster.online(&ids).await,
            None => Vec::new(),
        };
        for user in users {
            user.online = self.roster.has(&user.id) || elsewhere.contains(&user.id);
        }
    }

    async fn find(&self, id: &UserId) -> Answer<ManagedUser> {
        let user = self.store.standing(id).await?;
        let mut user = user.ok_or_else(|| not_found("user"))?;
        self.mark_online(std::slice::from_mut(&mut user)).await;
        Ok(user)
    }

    /// Bots take the user's seats, so that the others can play on.
    async fn unseat(&self, user: ManagedUser) {
        let user = User {
            guest: user.username.is_none(),
            username: user.username,
            ..User::guest(user.id, user.nickname)
        };
        // The ban holds regardless, and a table that cannot take this now treats them as absent.
        let _ = self.tables.leave_all(&user).await;
    }
}

/// 60 random bits, in groups that can be read out over the phone.
pub(crate) fn fresh_password() -> String {
    let symbols = random::id();
    [&symbols[..4], &symbols[4..8], &symbols[8..12]].join("-")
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
