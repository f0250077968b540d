//! HTTP: the routes, and the OpenAPI document that is generated from them.

mod access;
mod admin;
mod appearance;
mod calls;
mod cards;
mod claims;
mod extract;
mod failure;
mod files;
mod listener;
mod monitoring;
mod oembed;
mod origins;
mod pages;
mod personal;
mod play;
mod policy;
mod progression;
mod proxies;
mod push;
mod rooms;
mod routes;
mod rules;
mod scores;
mod session;
mod site_api;
mod sites;
mod tables;
mod unread;
mod users;
mod wiring;

use axum::Router;
use axum::extract::{MatchedPath, Request};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use paizhuo_shared::protocol::{ApiError, ErrorBody, ErrorCode};
use tower_http::catch_panic::CatchPanicLayer;
use utoipa::OpenApi;
use utoipa::openapi::Server;
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};

use self::extract::Client;
use self::failure::Failure;
pub(crate) use self::listener::serve;
pub(crate) use self::monitoring::serve_metrics;
pub(crate) use self::origins::Origins;
pub(crate) use self::proxies::Proxies;
use self::routes::Routes;
pub(crate) use self::wiring::{Started, Wiring};
use self::wiring::{Use, Wired};
use crate::base::address::Address;
use crate::base::errors::{Answer, busy};
use crate::base::rates::Rates;

type Reply<T> = Result<axum::Json<T>, Failure>;

#[derive(OpenApi)]
#[openapi(
    info(title = "Paizhuo", description = "Turn-based card and board games. docs/api.md describes the WebSocket."),
    components(schemas(ErrorBody)),
    security(("token" = []))
)]
struct Document;

fn routes() -> Routes {
    let parts = [
        users::routes(),
        session::routes(),
        personal::routes(),
        files::routes(),
        access::routes(),
        rules::routes(),
        admin::routes(),
        tables::routes(),
        rooms::routes(),
        scores::routes(),
        claims::routes(),
        push::routes(),
        appearance::routes(),
        play::routes(),
        progression::routes(),
        pages::routes(),
        calls::routes(),
        oembed::routes(),
        sites::routes(),
        site_api::routes(),
    ];
    parts.into_iter().fold(Routes::default(), Routes::routes)
}

fn router(wiring: &Wired) -> Router {
    routes()
        .into_router()
        .route("/api/openapi.json", get(openapi))
        .method_not_allowed_fallback(wrong_method)
        .layer(middleware::from_fn_with_state(
            wiring.clone(),
            access::keep_strangers_out,
        ))
        .layer(middleware::from_fn_with_state(wiring.clone(), guard))
        .layer(wiring.origins.cors())
        .layer(middleware::from_fn(monitoring::observe))
        .route("/healthz", get(pages::health).fallback(wrong_method))
        .route("/readyz", get(monitoring::readiness).fallback(wrong_method))
        .fallback(pages::page)
        .layer(CatchPanicLayer::custom(|_| Failure(busy()).into_response()))
        .layer(middleware::from_fn_with_state(
            wiring.clone(),
            policy::apply,
        ))
        .with_state(wiring.clone())
}

/// Counts each API request, and keeps its answer out of caches.
async fn guard(
    rates: Use<Rates>,
    Client(client): Client,
    request: Request,
    next: Next,
) -> Result<Response, Failure> {
    match extract::token_in(request.headers()) {
        Ok(Some(token)) => rates.request(token, client)?,
        _ => {
            let route = request.extensions().get::<MatchedPath>();
            rates.anonymous_request(route.map_or("", MatchedPath::as_str), client)?;
        }
    }
    let behind_password = extract::is_page_behind_password(request.headers());
    let mut response = next.run(request).await;
    // The browser would take a 401 for the proxy's, forget its password, and ask for it again.
    if behind_password && response.status() == StatusCode::UNAUTHORIZED {
        *response.status_mut() = StatusCode::FORBIDDEN;
    }
    let headers = response.headers_mut();
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    headers.insert(
        header::X_CONTENT_TYPE_OPTIONS,
        HeaderValue::from_static("nosniff"),
    );
    Ok(response)
}

/// Does `work` in a task of its own, which goes on to the end if the client hangs up.
async fn to_the_end<T: Send + 'static>(
    work: impl Future<Output = Answer<T>> + Send + 'static,
) -> Answer<T> {
    tokio::spawn(work).await.unwrap_or_else(|_| Err(busy()))
}

async fn wrong_method(request: Request) -> impl IntoResponse {
    let error = ApiError::new(
        ErrorCode::BadRequest,
        format!("method: this route does not take {}", request.method()),
    );
    (StatusCode::METHOD_NOT_ALLOWED, Failure(error))
}

/// It is made anew for each request, since it is seldom wanted and large to keep.
async fn openapi(address: Use<Address>) -> axum::Json<utoipa::openapi::OpenApi> {
    let mut document = routes()
        .routes(pages::health_route())
        .routes(monitoring::readiness_route())
        .describe(Document::openapi());
    document.servers = Some(vec![Server::new(format!("{}/", address.base_path()))]);
    let scheme = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
    document
        .components
        .get_or_insert_default()
        .add_security_scheme("token", scheme);
    axum::Json(document)
}
