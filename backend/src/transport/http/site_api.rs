//! What a site's own server may ask, with a JWT that it has signed. Also a member's view of their ladder.

use axum::Json;
use axum::extract::FromRequestParts;
use axum::http::HeaderMap;
use axum::http::request::Parts;
use paizhuo_shared::protocol::{
    LadderLine, List, NewSiteTable, RuleId, SiteResults, Table, TableId,
};
use serde::Deserialize;
use utoipa::IntoParams;

use super::extract::{Auth, Body, Client, Id, Paging, Params, token_in};
use super::routes::routes;
use super::users::{Done, tongue};
use super::{Failure, Reply, Routes, Use, Wired};
use crate::base::errors::{bad_request, unauthenticated};
use crate::base::input;
use crate::services::accounts::Accounts;
use crate::services::clubs;
use crate::services::other_sites::{self, Warrant};
use crate::services::tables::Tables;
use crate::store::{Page, Store, WantedResults};

pub(super) fn routes() -> Routes {
    routes![
        site_results,
        open_site_table,
        site_tables,
        site_table,
        end_site_table,
        site_ladder,
        own_ladder
    ]
}

impl FromRequestParts<Wired> for Warrant {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, wiring: &Wired) -> Result<Self, Failure> {
        let token = token_in(&parts.headers)?.ok_or_else(unauthenticated)?;
        Ok(other_sites::check_server(&wiring.store, token).await?)
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct WhichResults {
    /// The `cursor` of the last answer, or of a result.
    after: Option<u64>,
    /// Only this member's.
    sub: Option<String>,
    rule: Option<String>,
    /// 30 unless given. More than 200 counts as 200.
    #[serde(rename = "perPage")]
    #[param(minimum = 1)]
    _per_page: Option<u32>,
}

/// Lists the results of the site's users, oldest first.
#[utoipa::path(get, path = "/api/site/results", tag = "site", params(WhichResults), responses((status = OK, body = SiteResults)))]
async fn site_results(
    store: Use<Store>,
    warrant: Warrant,
    Params(which): Params<WhichResults>,
    page: Page,
) -> Reply<SiteResults> {
    let subject = which
        .sub
        .map(|sub| other_sites::subject(sub.into()))
        .transpose();
    let subject = subject.map_err(|cause| bad_request("sub", cause))?;
    let rule = which.rule.as_deref().map(input::folded);
    let wanted = WantedResults {
        after: which.after.unwrap_or(0),
        subject: subject.as_deref(),
        rule: rule.as_deref(),
        most: page.size,
    };
    Ok(Json(store.site_results(&warrant.site, wanted).await?))
}

/// Opens a locked table, with seats for the members that it names.
#[utoipa::path(post, path = "/api/site/tables", tag = "site", request_body = NewSiteTable, responses((status = OK, body = Table)))]
async fn open_site_table(
    accounts: Use<Accounts>,
    tables: Use<Tables>,
    warrant: Warrant,
    Client(client): Client,
    headers: HeaderMap,
    Body(asked): Body<NewSiteTable>,
) -> Reply<Table> {
    let from = (client, tongue(&headers));
    Ok(Json(
        clubs::open_table((&accounts, &tables), &warrant, from, asked).await?,
    ))
}

/// Lists the site's unfinished tables, newest first.
#[utoipa::path(get, path = "/api/site/tables", tag = "site", params(Paging), responses((status = OK, body = List<Table>)))]
async fn site_tables(tables: Use<Tables>, warrant: Warrant, page: Page) -> Reply<List<Table>> {
    Ok(Json(tables.of_site(&warrant.site, page).await?))
}

/// Gives a table that the site opened.
#[utoipa::path(get, path = "/api/site/tables/{id}", tag = "site", params(("id" = String, Path)), responses((status = OK, body = Table)))]
async fn site_table(tables: Use<Tables>, warrant: Warrant, Id(id): Id<TableId>) -> Reply<Table> {
    Ok(Json(tables.look_for_site(&warrant.site, &id).await?))
}

/// Closes such a table. A round in play is void.
#[utoipa::path(delete, path = "/api/site/tables/{id}", tag = "site", params(("id" = String, Path)), responses((status = OK, body = Done)))]
async fn end_site_table(tables: Use<Tables>, warrant: Warrant, Id(id): Id<TableId>) -> Reply<Done> {
    tables.close_for_site(&warrant.site, &id).await?;
    Ok(Json(Done {}))
}

/// Lists the site's ladder for a rule, the best first.
#[utoipa::path(get, path = "/api/site/ladders/{id}", tag = "site", params(("id" = String, Path, description = "The rule"), Paging), responses((status = OK, body = List<LadderLine>)))]
async fn site_ladder(
    store: Use<Store>,
    warrant: Warrant,
    Id(rule): Id<RuleId>,
    page: Page,
) -> Reply<List<LadderLine>> {
    Ok(Json(store.ladder(&warrant.site, &rule, page).await?))
}

/// Lists the same for the site that signs the caller in.
#[utoipa::path(get, path = "/api/users/me/ladders/{id}", tag = "users", params(("id" = String, Path, description = "The rule"), Paging), responses((status = OK, body = List<LadderLine>)))]
async fn own_ladder(
    store: Use<Store>,
    Auth(caller): Auth,
    Id(rule): Id<RuleId>,
    page: Page,
) -> Reply<List<LadderLine>> {
    Ok(Json(
        clubs::own_ladder(&store, &caller.user.id, &rule, page).await?,
    ))
}
