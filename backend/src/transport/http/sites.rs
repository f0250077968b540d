//! Routes for other sites: signing their users in, and the admin's care of their secrets and deliveries.

use axum::Json;
use axum::http::HeaderMap;
use paizhuo_shared::protocol::{Delivery, List, NewSite, SignedIn, Site, SiteSecret, SiteSignIn};
use serde::Deserialize;
use utoipa::IntoParams;

use super::extract::{Admin, Body, Client, Id, Paging, Params};
use super::routes::routes;
use super::users::{Done, tongue};
use super::{Reply, Routes, Use};
use crate::base::input;
use crate::base::rates::Rates;
use crate::services::accounts::Accounts;
use crate::services::other_sites;
use crate::services::tables::Tables;
use crate::store::{Page, Store};

pub(super) fn routes() -> Routes {
    routes![
        sign_in_by_site,
        list_sites,
        issue_site_secret,
        revoke_site_secret,
        list_deliveries,
        resend_delivery
    ]
}

/// Exchanges a site's JWT for a token of the user whom it names.
#[utoipa::path(post, path = "/api/users/site", tag = "users", security(()), request_body = SiteSignIn, responses((status = OK, body = SignedIn)))]
async fn sign_in_by_site(
    rates: Use<Rates>,
    accounts: Use<Accounts>,
    tables: Use<Tables>,
    Client(client): Client,
    headers: HeaderMap,
    Body(body): Body<SiteSignIn>,
) -> Reply<SignedIn> {
    rates.sign_ups.spend(&body.token, client)?;
    let (signed_in, renamed) = accounts.sign_in_by_site(&body, tongue(&headers)).await?;
    if renamed {
        // They are signed in by now, so the answer must not be an error.
        let _ = tables.rename(&signed_in.user).await;
    }
    Ok(Json(signed_in))
}

/// Lists the sites that have or had a secret.
#[utoipa::path(get, path = "/api/admin/sites", tag = "admin", params(Paging), responses((status = OK, body = List<Site>)))]
async fn list_sites(store: Use<Store>, _: Admin, page: Page) -> Reply<List<Site>> {
    Ok(Json(store.sites(page).await?))
}

/// Gives a site a secret, which is shown this once.
#[utoipa::path(post, path = "/api/admin/sites", tag = "admin", request_body = NewSite, responses((status = OK, body = SiteSecret)))]
async fn issue_site_secret(
    store: Use<Store>,
    Admin(admin): Admin,
    Body(new): Body<NewSite>,
) -> Reply<SiteSecret> {
    Ok(Json(other_sites::issue(&store, &admin, &new.name).await?))
}

/// Revokes a site's secret, and signs its users out.
#[utoipa::path(delete, path = "/api/admin/sites/{id}", tag = "admin", params(("id" = String, Path, description = "The site's name")), responses((status = OK, body = Done)))]
async fn revoke_site_secret(
    store: Use<Store>,
    accounts: Use<Accounts>,
    Admin(admin): Admin,
    Id(name): Id<String>,
) -> Reply<Done> {
    other_sites::revoke(&store, &admin, &name).await?;
    accounts.shut_out_revoked().await?;
    Ok(Json(Done {}))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct WhichDeliveries {
    site: Option<String>,
    undelivered: Option<bool>,
}

/// Lists the results that are for sites, with how the posting of each stands. Newest first.
#[utoipa::path(get, path = "/api/admin/deliveries", tag = "admin", params(WhichDeliveries, Paging), responses((status = OK, body = List<Delivery>)))]
async fn list_deliveries(
    store: Use<Store>,
    _: Admin,
    Params(which): Params<WhichDeliveries>,
    page: Page,
) -> Reply<List<Delivery>> {
    let (site, undelivered) = (
        which.site.as_deref().map(input::folded),
        which.undelivered == Some(true),
    );
    Ok(Json(
        store.deliveries(site.as_deref(), undelivered, page).await?,
    ))
}

/// Posts a result to its site again.
#[utoipa::path(post, path = "/api/admin/deliveries/{id}/resend", tag = "admin", params(("id" = String, Path)), responses((status = OK, body = Delivery)))]
async fn resend_delivery(
    store: Use<Store>,
    Admin(admin): Admin,
    Id(id): Id<String>,
) -> Reply<Delivery> {
    Ok(Json(other_sites::resend(&store, &admin, &id).await?))
}
