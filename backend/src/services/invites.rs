//! Invite mode. A user who shows an invite is admitted until that invite is revoked.

use std::sync::Arc;
use std::time::Duration;

use axum::http::Uri;
use paizhuo_shared::protocol::{Access, Invite, NewInvite, User, UserId, link};

use crate::base::errors::{Answer, bad_request, forbidden, not_found};
use crate::base::{input, random, wall_clock};
use crate::services::roster::Roster;
use crate::store::{Actor, Store, Stored};

const LABEL_CHARS: usize = 100;
const DAY: Duration = Duration::from_secs(86_400);
const MOST_DAYS: u32 = 36_500;
/// How soon the sockets of a revoked invite close. A command can revoke one from another process.
const WATCH: Duration = Duration::from_secs(1);

pub(crate) struct Invites {
    pub(crate) store: Arc<Store>,
    pub(crate) access: Access,
}

impl Invites {
    /// The invite with this code, if it still lets people in.
    pub(crate) async fn check(&self, code: Option<&str>) -> Answer<Invite> {
        let required = || {
            forbidden(
                "invite_required",
                "this site is by invitation; send an invite's code as `X-Invite`",
            )
        };
        let code = input::folded(code.ok_or_else(required)?);
        let code = link::word(&code);
        let invite = self.store.invite(code).await?;
        invite
            .filter(|invite| invite.code == code && invite.lets_in_at(wall_clock::now()))
            .ok_or_else(|| forbidden("invite_invalid", "this invite is wrong, too old or revoked"))
    }

    /// Whether whoever has only this URL may be told about a table.
    pub(crate) async fn lets_in(&self, uri: &Uri) -> bool {
        self.access == Access::Open || self.check(code_in(uri)).await.is_ok()
    }

    /// The invite that a user's links carry. An admin, who came by none, is given one that lasts a week.
    pub(crate) async fn own(&self, user: User) -> Answer<Option<Invite>> {
        if self.access == Access::Open {
            return Ok(None);
        }
        // An admin's is replaced before a link would be of little use.
        let needed_until = wall_clock::after(DAY * u32::from(user.admin));
        let own = self.store.invite_of(&user.id).await?;
        let own = own.filter(|invite| invite.lets_in_at(needed_until));
        if own.is_some() || !user.admin {
            return Ok(own);
        }
        let (id, label) = (user.id.clone(), user.username.clone().unwrap_or_default());
        let new = NewInvite {
            label,
            days: Some(7),
        };
        let invite = create(&self.store, &Actor::User(user), &new).await?;
        self.store.admit(&id, &invite.id).await?;
        Ok(Some(invite))
    }

    /// Closes the sockets of those who are no longer admitted. It never ends.
    pub(crate) async fn enforce(&self, roster: &Roster) {
        if self.access == Access::Open {
            return std::future::pending().await;
        }
        loop {
            tokio::time::sleep(WATCH).await;
            // After a failure, the next look tries again.
            for user in self.unwelcome(roster).await.unwrap_or_default() {
                roster.cut_off(&user);
            }
        }
    }

    async fn unwelcome(&self, roster: &Roster) -> Stored<Vec<UserId>> {
        let mut unwelcome = Vec::new();
        for user in self.store.users_of_revoked_invites().await? {
            if roster.has(&user) && !self.store.is_admitted(&user).await? {
                unwelcome.push(user);
            }
        }
        Ok(unwelcome)
    }
}

/// The `invite` parameter of a query. A code has no character that would be escaped.
pub(crate) fn code_in(uri: &Uri) -> Option<&str> {
    let pairs = uri.query()?.split('&');
    let codes = pairs.filter_map(|pair| pair.strip_prefix("invite="));
    codes.map(link::word).find(|code| !code.is_empty())
}

pub(crate) async fn create(store: &Store, actor: &Actor, new: &NewInvite) -> Answer<Invite> {
    if !matches!(new.days, None | Some(1..=MOST_DAYS)) {
        return Err(bad_request("days", format!("must be 1 to {MOST_DAYS}")));
    }
    let expiry = |days| wall_clock::after(DAY * days);
    let invite = Invite {
        id: random::id().chars().take(8).collect(),
        code: random::id(),
        label: input::line("label", &new.label, LABEL_CHARS)?,
        created: wall_clock::now(),
        expires: new.days.map(expiry),
        revoked: None,
        users: 0,
    };
    let detail = serde_json::json!({"label": invite.label, "days": new.days});
    let deed = actor.deed("invite.create", &invite.id).with(&detail);
    store.add_invite(&invite, &deed).await?;
    Ok(invite)
}

/// `key` is the invite's id, or its code.
pub(crate) async fn revoke(store: &Store, actor: &Actor, key: &str) -> Answer<Invite> {
    let Invite { id, label, .. } = find(store, link::word(&input::folded(key))).await?;
    let detail = serde_json::json!({"label": label});
    let deed = actor.deed("invite.revoke", &id).with(&detail);
    store.revoke_invite(&id, &deed).await?;
    find(store, &id).await
}

async fn find(store: &Store, key: &str) -> Answer<Invite> {
    store.invite(key).await?.ok_or_else(|| not_found("invite"))
}
