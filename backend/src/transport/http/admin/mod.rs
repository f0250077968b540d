//! Routes for the console. Each takes [`Admin`] first, so that nothing else is read for anybody else.

mod logic_files;
mod rules;

use axum::Json;
use paizhuo_shared::protocol::{
    AuditEntry, Figures, List, ManagedUser, NewPassword, Sanctions, Table, TableId, Transfer,
    UserId,
};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use super::extract::{Admin, Body, Id, Paging, Params};
use super::users::Done;
use super::wiring::Started;
use super::{Reply, Routes, Use};
use crate::base::input;
use crate::base::metrics::resident_memory;
use crate::services::admin::Moderation;
use crate::services::roster::Roster;
use crate::services::tables::Tables;
use crate::store::{Flag, Page, Store};
use crate::transport::http::routes::routes;

pub(super) fn routes() -> Routes {
    routes![
        server_figures,
        audit_log,
        find_users,
        sanction_user,
        reset_password,
        sign_in_link,
        all_tables,
        close_table
    ]
    .routes(rules::routes())
    .routes(logic_files::routes())
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Search {
    /// Text to look for, in any letter case.
    search: Option<String>,
}

impl Search {
    fn text(&self) -> String {
        input::folded(self.search.as_deref().unwrap_or_default())
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct UserFilter {
    #[param(inline)]
    only: Option<Only>,
}

#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum Only {
    Admins,
    Banned,
    Muted,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct TableFilter {
    /// A rule's id.
    rule: Option<String>,
    /// Lists the open tables that are idle, in place of those in use.
    idle: Option<bool>,
}

/// Gives the server's figures.
#[utoipa::path(get, path = "/api/admin/figures", tag = "admin", responses((status = OK, body = Figures)))]
async fn server_figures(
    Use(started): Use<Started>,
    roster: Use<Roster>,
    store: Use<Store>,
    _: Admin,
) -> Reply<Figures> {
    Ok(Json(Figures {
        version: env!("CARGO_PKG_VERSION").to_owned(),
        started: started.0,
        online: roster.online(),
        memory_bytes: resident_memory(),
        database_bytes: store.size().await?,
        counts: store.counts().await?,
    }))
}

/// Lists what admins have done, newest first.
#[utoipa::path(get, path = "/api/admin/audit", tag = "admin", params(Search, Paging), responses((status = OK, body = List<AuditEntry>)))]
async fn audit_log(
    store: Use<Store>,
    _: Admin,
    Params(search): Params<Search>,
    page: Page,
) -> Reply<List<AuditEntry>> {
    Ok(Json(store.audit_log(&search.text(), page).await?))
}

/// Lists users by a part of a name, or by an id.
#[utoipa::path(get, path = "/api/admin/users", tag = "admin", params(Search, UserFilter, Paging), responses((status = OK, body = List<ManagedUser>)))]
async fn find_users(
    store: Use<Store>,
    moderation: Use<Moderation>,
    _: Admin,
    Params(search): Params<Search>,
    Params(filter): Params<UserFilter>,
    page: Page,
) -> Reply<List<ManagedUser>> {
    let only = filter.only.map(|only| match only {
        Only::Admins => Flag::Admin,
        Only::Banned => Flag::Banned,
        Only::Muted => Flag::Muted,
    });
    let mut users = store.find_users(&search.text(), only, page).await?;
    moderation.mark_online(&mut users.items).await;
    Ok(Json(users))
}

/// Bans or mutes a user, or lifts that.
#[utoipa::path(patch, path = "/api/admin/users/{id}", tag = "admin", params(("id" = String, Path)), request_body = Sanctions, responses((status = OK, body = ManagedUser)))]
async fn sanction_user(
    moderation: Use<Moderation>,
    Admin(actor): Admin,
    Id(id): Id<UserId>,
    Body(asked): Body<Sanctions>,
) -> Reply<ManagedUser> {
    Ok(Json(moderation.sanction(&actor, &id, asked).await?))
}

/// Gives an account a new password, and signs it out everywhere.
#[utoipa::path(post, path = "/api/admin/users/{id}/password", tag = "admin", params(("id" = String, Path)), responses((status = OK, body = NewPassword)))]
async fn reset_password(
    moderation: Use<Moderation>,
    Admin(actor): Admin,
    Id(id): Id<UserId>,
) -> Reply<NewPassword> {
    Ok(Json(moderation.reset_password(&actor, &id).await?))
}

/// Gives a code that signs one browser in as this user, within a day.
#[utoipa::path(post, path = "/api/admin/users/{id}/sign-in", tag = "admin", params(("id" = String, Path)), responses((status = OK, body = Transfer)))]
async fn sign_in_link(
    moderation: Use<Moderation>,
    Admin(actor): Admin,
    Id(id): Id<UserId>,
) -> Reply<Transfer> {
    Ok(Json(moderation.sign_in_link(&actor, &id).await?))
}

/// Lists the tables in use, the private ones too, newest first.
#[utoipa::path(get, path = "/api/admin/tables", tag = "admin", params(TableFilter, Paging), responses((status = OK, body = List<Table>)))]
async fn all_tables(
    tables: Use<Tables>,
    _: Admin,
    Params(filter): Params<TableFilter>,
    page: Page,
) -> Reply<List<Table>> {
    let (rule, idle) = (filter.rule.as_deref().map(input::folded), filter.idle);
    let found = tables.all(rule.as_deref(), idle == Some(true), page);
    Ok(Json(found.await?))
}

/// Closes a table for good. A round in play is void.
#[utoipa::path(delete, path = "/api/admin/tables/{id}", tag = "admin", params(("id" = String, Path)), responses((status = OK, body = Done)))]
async fn close_table(tables: Use<Tables>, Admin(actor): Admin, Id(id): Id<TableId>) -> Reply<Done> {
    tables.close(&id, &actor).await?;
    Ok(Json(Done {}))
}
