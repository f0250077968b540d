//! Invite mode's guard, in front of every route of the API, and the routes for invites.

use std::convert::Infallible;
use std::sync::Arc;

use axum::Json;
use axum::extract::{FromRequestParts, MatchedPath, Request};
use axum::http::request::Parts;
use axum::middleware::Next;
use axum::response::Response;
use paizhuo_shared::protocol::{Access, Invite, List, NewInvite, OwnInvite, User};

use super::extract::{Admin, Auth, Body, Id, Paging};
use super::routes::routes;
use super::{Failure, Reply, Routes, Use};
use crate::base::errors::Answer;
use crate::services::accounts::Accounts;
use crate::services::invites::{self, Invites};
use crate::services::progression::PICTURE_PATH;
use crate::store::{Page, Store};

/// What needs no invite: what tells nothing, what a site's secret guards, the ways for a known user to sign in, and what a user
/// who has been shut out may still do about their own account. Any other route is guarded.
const UNGUARDED: &[&str] = &[
    PICTURE_PATH,
    super::files::EXPORT,
    "/api/downloads",
    "/api/openapi.json",
    "/api/site",
    "/api/site/ladders/{id}",
    "/api/site/results",
    "/api/site/tables",
    "/api/site/tables/{id}",
    "/api/socket",
    "/api/users/key",
    "/api/users/login",
    "/api/users/logout",
    "/api/users/me",
    "/api/users/me/bring",
    "/api/users/me/delete",
    "/api/users/me/export",
    "/api/users/me/password",
    "/api/users/session",
    "/api/users/transfer/accept",
];

pub(super) fn routes() -> Routes {
    routes![own_invite, list_invites, create_invite, revoke_invite]
}

/// The id of the invite that let this request in, if one did.
#[derive(Clone, Default)]
pub(super) struct Invited(Option<(Arc<Invites>, String)>);

impl Invited {
    pub(super) async fn admit(&self, user: &User) -> Answer<()> {
        if let Some((invites, invite)) = &self.0 {
            invites.store.admit(&user.id, invite).await?;
        }
        Ok(())
    }
}

impl<S: Sync> FromRequestParts<S> for Invited {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        Ok(parts.extensions.remove().unwrap_or_default())
    }
}

pub(super) async fn keep_strangers_out(
    invites: Use<Invites>,
    accounts: Use<Accounts>,
    request: Request,
    next: Next,
) -> Result<Response, Failure> {
    let route = request.extensions().get::<MatchedPath>();
    if invites.access == Access::Open
        || route.is_some_and(|route| UNGUARDED.contains(&route.as_str()))
    {
        return Ok(next.run(request).await);
    }
    let (mut parts, body) = request.into_parts();
    let auth = Auth::of(&parts, &accounts).await?;
    let user = auth.map(|Auth(caller)| caller.user);
    let admitted = match &user {
        Some(user) => invites.store.is_admitted(&user.id).await?,
        None => false,
    };
    if !admitted {
        let sent = parts.headers.get("x-invite");
        let sent = sent.map(|code| String::from_utf8_lossy(code.as_bytes()));
        let code = sent.as_deref().or(invites::code_in(&parts.uri));
        let invited = Invited(Some((invites.clone(), invites.check(code).await?.id)));
        if let Some(user) = &user {
            invited.admit(user).await?;
        }
        parts.extensions.insert(invited);
    }
    Ok(next.run(Request::from_parts(parts, body)).await)
}

/// Gives the code for the caller's links to tables.
#[utoipa::path(post, path = "/api/users/me/invite", tag = "users", responses((status = OK, body = OwnInvite)))]
async fn own_invite(invites: Use<Invites>, Auth(caller): Auth) -> Reply<OwnInvite> {
    let invite = invites.own(caller.user).await?;
    Ok(Json(OwnInvite {
        expires: invite.as_ref().and_then(|it| it.expires),
        code: invite.map(|it| it.code),
    }))
}

/// Lists the invites, newest first, with the revoked ones last.
#[utoipa::path(get, path = "/api/admin/invites", tag = "admin", params(Paging), responses((status = OK, body = List<Invite>)))]
async fn list_invites(store: Use<Store>, _: Admin, page: Page) -> Reply<List<Invite>> {
    Ok(Json(store.invites(page).await?))
}

/// Makes an invite.
#[utoipa::path(post, path = "/api/admin/invites", tag = "admin", request_body = Option<NewInvite>, responses((status = OK, body = Invite)))]
async fn create_invite(
    store: Use<Store>,
    Admin(actor): Admin,
    Body(new): Body<NewInvite>,
) -> Reply<Invite> {
    Ok(Json(invites::create(&store, &actor, &new).await?))
}

/// Revokes an invite. Those who came by it are shut out until they show another.
#[utoipa::path(delete, path = "/api/admin/invites/{id}", tag = "admin", params(("id" = String, Path)), responses((status = OK, body = Invite)))]
async fn revoke_invite(
    store: Use<Store>,
    Admin(actor): Admin,
    Id(id): Id<String>,
) -> Reply<Invite> {
    Ok(Json(invites::revoke(&store, &actor, &id).await?))
}
