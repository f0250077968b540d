//! Accepts connections, takes the base path off each request, and drains when told to stop.

use std::convert::Infallible;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::Body;
use axum::extract::Request;
use axum::response::{IntoResponse, Redirect, Response};
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpStream};
use tower::ServiceExt;

use super::unread::ReadToEnd;
use super::{Client, Failure, Proxies, Wired, router};
use crate::base::crowd::Place;
use crate::base::errors::{Answer, not_found};

/// How long requests in progress may take to finish when the server stops.
const DRAIN: Duration = Duration::from_secs(5);
/// How long a connection that is one too many has to ask, and so to be told why it is closed.
const REFUSAL: Duration = Duration::from_secs(1);
const HEADER_BYTES: usize = 64 << 10;

/// Serves until `stop` completes, and then until the open connections have ended.
pub(crate) async fn serve(
    wiring: &Wired,
    listener: TcpListener,
    proxies: Proxies,
    stop: impl Future<Output = ()>,
) {
    let (router, proxies) = (router(wiring), Arc::new(proxies));
    let accept = async {
        loop {
            match listener.accept().await {
                Ok((stream, peer)) => {
                    // Counted here, since tasks start in any order, and a later connection must not take an earlier one's place.
                    let Client(address) = Client::at(peer.ip());
                    let place = (!proxies.trusts(peer.ip()))
                        .then(|| wiring.rates.connections.enter(address));
                    let (wiring, router, proxies) =
                        (wiring.clone(), router.clone(), proxies.clone());
                    tokio::spawn(connection(wiring, router, proxies, stream, peer, place));
                }
                Err(error) => {
                    // Most likely there are no file descriptors left, and trying again at once would spin.
                    tracing::warn!(%error, "a connection could not be accepted");
                    tokio::time::sleep(Duration::from_millis(100)).await;
                }
            }
        }
    };
    tokio::select! {
        () = accept => {}
        () = stop => {}
    }
    drop(listener);
    wiring.sockets.stop.send_replace(true);
    if tokio::time::timeout(DRAIN, wiring.sockets.stop.closed())
        .await
        .is_err()
    {
        tracing::warn!("some connections did not end in time");
    }
}

async fn connection(
    wiring: Wired,
    router: Router,
    proxies: Arc<Proxies>,
    stream: TcpStream,
    peer: SocketAddr,
    place: Option<Answer<Place>>,
) {
    let mut stop = wiring.sockets.stop.subscribe();
    let _ = stream.set_nodelay(true);
    let crowded = place.as_ref().and_then(|it| it.as_ref().err().cloned());
    let patience = match crowded {
        Some(_) => REFUSAL,
        None => wiring.limits.request_time,
    };
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new())
        .header_read_timeout(patience)
        .keep_alive(crowded.is_none())
        .max_buf_size(HEADER_BYTES);
    let service = service_fn(move |mut request: Request<Incoming>| {
        let client = Client::at(proxies.client(peer.ip(), request.headers()));
        request.extensions_mut().insert(client);
        let refusal = crowded.clone().map(|error| Failure(error).into_response());
        let outside = refusal.or_else(|| enter(wiring.address.base_path(), &mut request));
        let request = request.map(|body| ReadToEnd(Body::new(body)));
        let router = router.clone();
        async move {
            match outside {
                Some(response) => Ok::<_, Infallible>(response),
                None => router.oneshot(request).await,
            }
        }
    });
    let mut connection = pin!(
        http.serve_connection(TokioIo::new(stream), service)
            .with_upgrades()
    );
    tokio::select! {
        _ = connection.as_mut() => return,
        _ = stop.wait_for(|stop| *stop) => {}
    }
    connection.as_mut().graceful_shutdown();
    let _ = connection.await;
}

/// Takes the base path off a request, or answers one that is outside it.
fn enter(base_path: &str, request: &mut Request<Incoming>) -> Option<Response> {
    let path = request.uri().path();
    if base_path.is_empty() || ["/healthz", "/readyz"].contains(&path) {
        return None;
    }
    if path == "/" || path == base_path {
        let root = match request.uri().query().filter(|query| query.is_ascii()) {
            Some(query) => format!("{base_path}/?{query}"),
            None => format!("{base_path}/"),
        };
        return Some(Redirect::temporary(&root).into_response());
    }
    let whole = request.uri().path_and_query();
    let rest = whole.and_then(|whole| whole.as_str().strip_prefix(base_path));
    let Some(Ok(inside)) = rest.filter(|rest| rest.starts_with('/')).map(str::parse) else {
        return Some(Failure(not_found("route")).into_response());
    };
    *request.uri_mut() = inside;
    None
}
