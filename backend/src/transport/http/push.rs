//! Routes by which a browser asks for Web Push, and stops it.

use axum::Json;
use axum::http::HeaderMap;
use paizhuo_shared::protocol::{PushKey, PushSubscription};

use super::extract::{Auth, Body};
use super::routes::routes;
use super::users::Done;
use super::{Reply, Routes, Use};
use crate::base::address::Address;
use crate::services::push::Push;
use crate::store::Store;

pub(super) fn routes() -> Routes {
    routes![push_key, start_push, stop_push]
}

/// Gives the key with which a browser subscribes.
#[utoipa::path(get, path = "/api/push", tag = "users", security(()), responses((status = OK, body = PushKey)))]
async fn push_key(push: Use<Push>) -> Reply<PushKey> {
    Ok(Json(push.key().await?))
}

/// Has notices for the caller sent to a browser, for as long as this token lasts.
#[utoipa::path(put, path = "/api/users/me/push", tag = "users", request_body = PushSubscription, responses((status = OK, body = Done)))]
async fn start_push(
    push: Use<Push>,
    address: Use<Address>,
    Auth(caller): Auth,
    headers: HeaderMap,
    Body(asked): Body<PushSubscription>,
) -> Reply<Done> {
    push.subscribe(&caller.user.id, caller.token, asked, address.root(&headers))
        .await?;
    Ok(Json(Done {}))
}

/// Stops the notices that were asked for with this token.
#[utoipa::path(delete, path = "/api/users/me/push", tag = "users", responses((status = OK, body = Done)))]
async fn stop_push(store: Use<Store>, Auth(caller): Auth) -> Reply<Done> {
    store.remove_devices_of(caller.token).await?;
    Ok(Json(Done {}))
}
