//! The content security policy of every answer, which also says who may frame it.

use axum::extract::Request;
use axum::http::{HeaderMap, HeaderValue, header};
use axum::middleware::Next;
use axum::response::Response;

use super::Use;
use super::origins::{Origins, fits_a_policy};
use crate::base::address::Address;
use crate::services::cluster::Cluster;

/// For all that is neither a page nor a worker.
const INERT: HeaderValue = HeaderValue::from_static("default-src 'none'; frame-ancestors 'none'");

pub(super) async fn apply(
    address: Use<Address>,
    origins: Use<Origins>,
    cluster: Option<Use<Cluster>>,
    request: Request,
    next: Next,
) -> Response {
    let path = request.uri().path();
    let embedded = path.starts_with("/embed/");
    // A worker runs under the policy of its own script.
    let worker = path == "/sw.js" || path.starts_with("/assets/start-worker");
    let (in_cluster, sent) = (cluster.is_some(), request.headers());
    let running = || running(&address, &origins, in_cluster, sent, embedded);
    let policy = (!path.starts_with("/api/")).then(running);

    let mut response = next.run(request).await;
    let headers = response.headers_mut();
    let kind = headers.get(header::CONTENT_TYPE);
    let page = kind.is_some_and(|kind| kind.as_bytes().starts_with(b"text/html"));
    let policy = policy
        .filter(|_| page || worker)
        .and_then(|policy| HeaderValue::try_from(policy).ok());
    if policy.is_some() {
        headers.append(header::VARY, HeaderValue::from_static("user-agent"));
    }
    if !(embedded && page) {
        headers.insert(header::X_FRAME_OPTIONS, HeaderValue::from_static("DENY"));
    }
    headers.insert(header::CONTENT_SECURITY_POLICY, policy.unwrap_or(INERT));
    response
}

/// The policy under which the site's own code runs.
fn running(
    address: &Address,
    origins: &Origins,
    in_cluster: bool,
    request: &HeaderMap,
    embedded: bool,
) -> String {
    let root = address.root(request);
    let (scheme, rest) = root.split_once("://").unwrap_or_default();
    let host = rest.split('/').next().filter(|host| fits_a_policy(host));
    // In older browsers `'self'` covers no socket, and in a sandbox it may cover nothing.
    let own = match host {
        Some(host) if embedded => format!("'self' {scheme}://{host}"),
        _ => "'self'".to_owned(),
    };
    let any_port = |host: &str| address.may_lack_port(request) && !host.contains(':');
    let port = if host.is_some_and(any_port) { ":*" } else { "" };
    let socket = match host {
        // A page may be sent to a node that joins after it was served.
        _ if in_cluster => "ws: wss:".to_owned(),
        Some(host) if scheme == "https" => format!("wss://{host}{port}"),
        // A proxy may have added TLS without saying so.
        Some(host) => format!("ws://{host}{port} wss://{host}{port}"),
        None => "ws: wss:".to_owned(),
    };
    let agent = request.get(header::USER_AGENT);
    let agent = agent.and_then(|agent| agent.to_str().ok());
    let wasm = if agent.is_some_and(predates_wasm_keyword) {
        "'unsafe-eval'"
    } else {
        "'wasm-unsafe-eval'"
    };
    // A sandboxed frame has no origin to start a worker from, so it starts one from a blob.
    let blob = if embedded { " blob:" } else { "" };
    let ancestors = match origins.framers() {
        _ if !embedded => "; frame-ancestors 'none'".to_owned(),
        // `*` would leave out a local file and a sandboxed page.
        None => String::new(),
        Some(others) => others.fold("; frame-ancestors 'self'".to_owned(), |list, other| {
            format!("{list} {other}")
        }),
    };
    // A result's picture is `data:`, the only kind that a chat app's browser lets a long press save.
    // `child-src` stands for frames and for workers: Safari 15 has no `worker-src`.
    format!(
        "default-src 'none'; script-src {own} {wasm}; style-src {own}; img-src {own} data:; \
         connect-src {own} {socket}; child-src {own}{blob}; manifest-src {own}; base-uri {own}; \
         form-action 'none'{ancestors}"
    )
}

/// Whether a browser is older than `'wasm-unsafe-eval'`, and so runs wasm only under `'unsafe-eval'`.
fn predates_wasm_keyword(agent: &str) -> bool {
    let version = |name: &str| {
        let (_, after) = agent.split_once(name)?;
        let digits = after.split(|c: char| !c.is_ascii_digit()).next()?;
        digits.parse::<u32>().ok()
    };
    if let Some(chrome) = version("Chrome/") {
        chrome < 97
    } else if let Some(firefox) = version("Firefox/") {
        firefox < 102
    } else {
        // Every browser on iOS is the system's Safari. A web view on a Mac gives no version.
        let safari = version("iPhone OS ")
            .or_else(|| version("CPU OS "))
            .or_else(|| version("Version/"));
        agent.contains("AppleWebKit/") && safari.is_none_or(|safari| safari < 16)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_old_browsers_may_eval() {
        let android = |chrome| {
            format!(
                "Mozilla/5.0 (Linux; Android 10; wv) AppleWebKit/537.36 (KHTML, like Gecko) Version/4.0 Chrome/{chrome}.0.4240.99 Mobile Safari/537.36 MicroMessenger/8.0.2"
            )
        };
        let iphone = |ios| {
            format!(
                "Mozilla/5.0 (iPhone; CPU iPhone OS {ios}_6 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) CriOS/120.0.6099.119 Mobile/15E148 Safari/604.1"
            )
        };
        let mac = |safari| {
            format!(
                "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/{safari}.1 Safari/605.1.15"
            )
        };
        let firefox = |version| {
            format!(
                "Mozilla/5.0 (X11; Linux x86_64; rv:{version}.0) Gecko/20100101 Firefox/{version}.0"
            )
        };
        for old in [android(86), android(96), iphone(15), mac(15), firefox(101)] {
            assert!(predates_wasm_keyword(&old), "{old}");
        }
        let unknown = "curl/8.5.0".to_owned();
        for new in [android(97), iphone(16), mac(16), firefox(102), unknown] {
            assert!(!predates_wasm_keyword(&new), "{new}");
        }
    }
}
