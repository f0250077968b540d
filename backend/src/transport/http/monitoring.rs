//! What the host's monitors ask: whether play is possible, and the metrics.

use std::time::Instant;

use axum::extract::{MatchedPath, Request};
use axum::http::header;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router};
use paizhuo_shared::engine::brief;
use tokio::net::TcpListener;

use super::pages::Health;
use super::routes::routes;
use super::{Client, Reply, Routes, Use, Wired};
use crate::base::metrics::{METRICS, resident_memory};
use crate::services::cluster::Cluster;
use crate::services::roster::Roster;
use crate::services::tables::Tables;
use crate::store::Store;

/// Kept apart, since no rate limit applies to it.
pub(super) fn readiness_route() -> Routes {
    routes![readiness]
}

/// Says that play is possible: the database can be read and written, no background task is down, and a node can reach NATS.
#[utoipa::path(get, path = "/readyz", tag = "site", security(()), responses((status = OK, body = Health)))]
pub(super) async fn readiness(store: Use<Store>, cluster: Option<Use<Cluster>>) -> Reply<Health> {
    store.check().await?;
    crate::base::supervisor::check()?;
    if let Some(cluster) = cluster {
        cluster.check()?;
    }
    Ok(Json(Health::OK))
}

/// Counts and logs a request by its route. Its path and query may hold an invite or a private table's id.
pub(super) async fn observe(Client(client): Client, request: Request, next: Next) -> Response {
    let (began, method) = (Instant::now(), request.method().clone());
    let route = request.extensions().get::<MatchedPath>().cloned();
    let response = next.run(request).await;
    let route = route.as_ref().map_or("", MatchedPath::as_str);
    let (status, time) = (response.status().as_u16(), began.elapsed());
    METRICS.note_request(route, status, time);
    tracing::debug!(method = %brief(method.as_str()), route, status, %client, micros = time.as_micros() as u64, "request");
    response
}

/// On an address of their own, so that no proxy in front of the site can make them public.
pub(crate) async fn serve_metrics(wiring: Wired, listener: TcpListener) {
    let router = Router::new().route("/metrics", get(metrics));
    let _ = axum::serve(listener, router.with_state(wiring)).await;
}

async fn metrics(
    roster: Use<Roster>,
    tables: Use<Tables>,
    store: Use<Store>,
    cluster: Option<Use<Cluster>>,
) -> impl IntoResponse {
    let tasks = tokio::runtime::Handle::current()
        .metrics()
        .num_alive_tasks();
    let mut readings = vec![
        (
            "users_online",
            "Users with a socket",
            roster.online_here().into(),
        ),
        ("tables_loaded", "Tables in memory", tables.loaded() as u64),
    ];
    if let Ok(bytes) = store.size().await {
        readings.push(("database_bytes", "The database's size", bytes));
    }
    readings.push(("tasks", "Tasks alive", tasks as u64));
    if let Some(cluster) = cluster {
        readings.push(("nodes", "Live nodes in the cluster", cluster.size() as u64));
    }
    if let Some(bytes) = resident_memory() {
        readings.push(("resident_bytes", "The server's memory", bytes));
    }
    let format = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    ([(header::CONTENT_TYPE, format)], METRICS.report(readings))
}
