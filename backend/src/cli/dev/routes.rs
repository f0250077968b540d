//! The workbench's page and its few routes, for a browser on this machine and no other site's page.

use std::sync::mpsc;
use std::time::Duration;

use axum::extract::rejection::JsonRejection;
use axum::extract::{Query, Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, StatusCode, Uri, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use paizhuo_shared::engine::Seat;
use paizhuo_shared::protocol::refusals::{Answer, bad_request, busy, forbidden};
use paizhuo_shared::protocol::workbench::Command;
use paizhuo_shared::protocol::{Clips, ErrorBody, ErrorCode};
use serde::{Deserialize, Serialize};
use tokio::sync::{oneshot, watch};

use super::Job;
use super::workbench::{Published, Workbench};
use crate::services::appearance::Dress;
use crate::transport::site::{Dressing, HeadStart, Preview, Site};

/// Less than the time that the page gives a call.
const LONGEST_WAIT: Duration = Duration::from_secs(10);
const POLICY: &str = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data:; frame-ancestors 'none'";

#[derive(Clone)]
struct Shared {
    jobs: mpsc::Sender<Job>,
    published: watch::Receiver<Published>,
    site: Site,
}

pub(super) fn router(jobs: mpsc::Sender<Job>, published: watch::Receiver<Published>) -> Router {
    let site = Site::new("/");
    // The site's own would answer for the next program on this port.
    let idle_worker = ([(header::CONTENT_TYPE, "text/javascript")], "");
    Router::new()
        .route("/", get(page))
        .route("/sw.js", get(idle_worker))
        // The stage asks for these before it speaks.
        .route("/api/users/session", post(async || Json(())))
        .route("/api/calls", get(async || Json(Clips::default())))
        .route("/api/workbench", get(snapshot).post(command))
        .route("/api/workbench/hint", post(hint))
        .fallback(asset)
        .layer(middleware::from_fn(guard))
        .with_state(Shared {
            jobs,
            published,
            site,
        })
}

/// Another site's page reaches loopback under its own `Host` by rebinding a name, or else names itself in `Origin`.
fn is_own(headers: &HeaderMap) -> bool {
    let Some(host) = headers.get(header::HOST).and_then(|it| it.to_str().ok()) else {
        return false;
    };
    let is_local = host.parse::<Authority>().is_ok_and(|authority| {
        let name = authority.host();
        name == "127.0.0.1" || name == "[::1]" || name.eq_ignore_ascii_case("localhost")
    });
    let mut origins = headers.get_all(header::ORIGIN).iter();
    is_local && origins.all(|origin| *origin == format!("http://{host}"))
}

async fn guard(request: Request, next: Next) -> Response {
    if !is_own(request.headers()) {
        let message = "the workbench answers only its own page, at 127.0.0.1 or localhost";
        return answer::<()>(Err(forbidden("foreign_origin", message)));
    }
    let mut response = next.run(request).await;
    let policy = HeaderValue::from_static(POLICY);
    (response.headers_mut()).insert(header::CONTENT_SECURITY_POLICY, policy);
    response
}

fn answer<T: Serialize>(answer: Answer<T>) -> Response {
    let unkept = [(header::CACHE_CONTROL, "no-store")];
    let error = match answer {
        Ok(value) => return (unkept, Json(value)).into_response(),
        Err(error) => error,
    };
    let status = match error.code {
        ErrorCode::BadRequest => StatusCode::BAD_REQUEST,
        ErrorCode::Forbidden => StatusCode::FORBIDDEN,
        _ => StatusCode::CONFLICT,
    };
    (status, Json(ErrorBody { error })).into_response()
}

/// The site's page, with the mark that has it show the workbench.
async fn page(State(shared): State<Shared>) -> Response {
    let preview = Preview {
        words: None,
        image: String::new(),
        url: None,
    };
    let dressing = Dressing {
        dress: &Dress::default(),
        with_notice: false,
    };
    let page = (shared.site).page(&preview, None, HeadStart::NONE, false, &dressing);
    let (head, body) = page.into_parts();
    let html = axum::body::to_bytes(body, usize::MAX)
        .await
        .unwrap_or_default();
    let html = String::from_utf8_lossy(&html).replacen("<html", "<html data-site-workbench", 1);
    Response::from_parts(head, html.into())
}

async fn asset(State(shared): State<Shared>, uri: Uri, headers: HeaderMap) -> Response {
    let found = shared.site.asset(uri.path(), &headers);
    found.unwrap_or_else(|| StatusCode::NOT_FOUND.into_response())
}

#[derive(Deserialize)]
struct Known {
    #[serde(default)]
    after: u64,
}

/// `null` if no later version comes in time.
async fn snapshot(State(mut shared): State<Shared>, Query(known): Query<Known>) -> Response {
    let later = shared
        .published
        .wait_for(|(version, _)| *version > known.after);
    answer(match tokio::time::timeout(LONGEST_WAIT, later).await {
        Ok(Ok(published)) => Ok(Some(published.1.clone())),
        Ok(Err(_)) => Err(busy()),
        Err(_) => Ok(None),
    })
}

async fn command(
    State(shared): State<Shared>,
    body: Result<Json<Command>, JsonRejection>,
) -> Response {
    answer(shared.run(body, Workbench::obey).await)
}

async fn hint(State(shared): State<Shared>, body: Result<Json<Seat>, JsonRejection>) -> Response {
    answer(shared.run(body, |bench, seat| Ok(bench.hint(seat))).await)
}

impl Shared {
    async fn run<B: Send + 'static, T: Send + 'static>(
        &self,
        body: Result<Json<B>, JsonRejection>,
        job: fn(&mut Workbench, B) -> Answer<T>,
    ) -> Answer<T> {
        let Json(body) = body.map_err(|error| bad_request("body", error.body_text()))?;
        let (reply, replied) = oneshot::channel();
        let job: Job = Box::new(move |bench| _ = reply.send(job(bench, body)));
        self.jobs.send(job).map_err(|_| busy())?;
        replied.await.map_err(|_| busy())?
    }
}
