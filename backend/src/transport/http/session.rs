//! The cookie from which the site's own page gets its token back, after the browser has cleared
//! the page's storage. No other route takes it for a token, so nothing can be done in its name.

use std::convert::Infallible;
use std::time::Duration;

use axum::Json;
use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderName, header};
use axum::response::{AppendHeaders, IntoResponse};
use paizhuo_shared::engine::Digest;
use paizhuo_shared::protocol::{ApiError, SignedIn};

use super::extract::token_in;
use super::routes::routes;
use super::{Failure, Routes, Use, Wired};
use crate::base::limits::Limits;
use crate::services::accounts::{Accounts, TokenError, digest};

pub(super) fn routes() -> Routes {
    routes![session]
}

pub(super) type SetCookie = AppendHeaders<Option<(HeaderName, String)>>;

/// The cookie of the page that asks. `None` unless that is a page of the site, outside any embed.
pub(super) struct Jar(Option<Cookie>);

struct Cookie {
    name: String,
    /// The attributes that say where it is sent.
    scope: String,
    token: Option<String>,
}

impl FromRequestParts<Wired> for Jar {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, wiring: &Wired) -> Result<Self, Infallible> {
        Ok(Self(Cookie::of(&parts.headers, wiring.address.base_path())))
    }
}

impl Cookie {
    /// It is named after the page's origin, which every browser sends with a POST and no script
    /// can change. So a page of another scheme, host or port finds none, whatever a proxy does to
    /// `Host` and whether or not the browser sends `Sec-Fetch-Site`.
    fn of(headers: &HeaderMap, base_path: &str) -> Option<Self> {
        let text = |name: &str| headers.get(name).and_then(|value| value.to_str().ok());
        let origin = text("origin").filter(|origin| origin.starts_with("http"))?;
        let root = format!("{origin}{base_path}/");
        let is_own = |page: &str| {
            let path = page.strip_prefix(&root);
            // A strict referrer policy gives the origin alone.
            page.trim_end_matches('/') == origin
                || path.is_some_and(|path| !path.starts_with("embed/"))
        };
        if text("sec-fetch-site").is_some_and(|site| site != "same-origin")
            || !text("referer").is_none_or(is_own)
        {
            return None;
        }
        let site = hex::encode(&Digest::of(&[root.as_bytes()]).0[..8]);
        // The prefix keeps a sibling sub-domain from planting one, and asks for the whole host.
        let (name, scope) = match origin.starts_with("https:") {
            true => (format!("__Host-paizhuo-{site}"), "/; Secure".to_owned()),
            false => (format!("paizhuo-{site}"), format!("{base_path}/api/users")),
        };
        // Other programs on the host may have cookies that are not ASCII.
        let lines = headers.get_all(header::COOKIE).iter();
        let pairs = lines.flat_map(|line| line.as_bytes().split(|byte| *byte == b';'));
        let mut values = pairs
            .filter_map(|pair| str::from_utf8(pair).ok()?.trim().split_once('='))
            .filter_map(|(key, value)| (key == name).then_some(value));
        // Of two, one was planted.
        let token = values.next().filter(|_| values.next().is_none());
        Some(Self {
            token: token.map(str::to_owned),
            name,
            scope,
        })
    }

    fn header(&self, token: &str, life: Duration) -> (HeaderName, String) {
        let (Self { name, scope, .. }, seconds) = (self, life.as_secs());
        let line =
            format!("{name}={token}; Max-Age={seconds}; Path={scope}; HttpOnly; SameSite=Strict");
        (header::SET_COOKIE, line)
    }
}

impl Jar {
    fn token(&self) -> Option<&str> {
        self.0.as_ref()?.token.as_deref()
    }

    /// Removes the cookie, if it holds the token with this hash.
    pub(super) fn end(&self, ended: Digest) -> SetCookie {
        let holds_it = self.token().map(digest) == Some(ended);
        let cookie = self.0.as_ref().filter(|_| holds_it);
        AppendHeaders(cookie.map(|cookie| cookie.header("", Duration::ZERO)))
    }
}

/// For the site's own page. Keeps the token that is sent in a cookie, or else gives back the
/// cookie's, and renews the cookie. The answer is `null` if there is neither.
#[utoipa::path(post, path = "/api/users/session", tag = "users", security((), ("token" = [])), responses((status = OK, description = "The session", body = Option<SignedIn>)))]
async fn session(
    accounts: Use<Accounts>,
    limits: Use<Limits>,
    jar: Jar,
    headers: HeaderMap,
) -> Result<impl IntoResponse, Failure> {
    let sent = token_in(&headers)?;
    let Some(token) = sent.or(jar.token()) else {
        return Ok((AppendHeaders(None), Json(None)));
    };
    match accounts.resume(token).await {
        Ok(signed_in) => {
            let keep = |cookie: &Cookie| cookie.header(token, limits.token_life);
            let kept = AppendHeaders(jar.0.as_ref().map(keep));
            Ok((kept, Json(Some(signed_in))))
        }
        // The cookie stays: its token may only seem too old, by a clock that is wrong.
        Err(TokenError::Unknown | TokenError::Banned) if sent.is_none() => {
            Ok((AppendHeaders(None), Json(None)))
        }
        Err(error) => Err(ApiError::from(error).into()),
    }
}
