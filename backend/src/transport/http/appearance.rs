//! Routes for the host's own name, logo, notice and choice of games.

use axum::Json;
use paizhuo_shared::protocol::{Appearance, NewLogo};

use super::extract::{Admin, Body, Upload};
use super::routes::routes;
use super::users::Done;
use super::{Reply, Routes, Use};
use crate::base::input;
use crate::services::appearance::Wardrobe;

pub(super) fn routes() -> Routes {
    routes![appearance, change_appearance, change_logo]
}

/// Gives what the host has made of the site.
#[utoipa::path(get, path = "/api/appearance", tag = "site", security(()), responses((status = OK, body = Appearance)))]
async fn appearance(wardrobe: Use<Wardrobe>) -> Json<Appearance> {
    Json(wardrobe.current().appearance.clone())
}

/// Replaces all of it but the logo.
#[utoipa::path(put, path = "/api/admin/appearance", tag = "admin", request_body = Appearance, responses((status = OK, body = Appearance)))]
async fn change_appearance(
    wardrobe: Use<Wardrobe>,
    Admin(actor): Admin,
    Body(asked): Body<Appearance>,
) -> Reply<Appearance> {
    Ok(Json(wardrobe.change(&actor, asked).await?))
}

/// Replaces the logo.
#[utoipa::path(put, path = "/api/admin/appearance/logo", tag = "admin", request_body = NewLogo, responses((status = OK, body = Done)))]
async fn change_logo(
    wardrobe: Use<Wardrobe>,
    Admin(actor): Admin,
    Upload(bytes): Upload,
) -> Reply<Done> {
    let NewLogo { png } = input::body(&bytes)?;
    wardrobe.set_logo(&actor, png).await?;
    Ok(Json(Done {}))
}
