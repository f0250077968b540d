//! The parts of a request, each refused in the API's own error shape.

use std::convert::Infallible;
use std::net::{IpAddr, Ipv6Addr};

use axum::extract::{
    FromRequest, FromRequestParts, OptionalFromRequestParts, Path, Query, Request,
};
use axum::http::request::Parts;
use axum::http::{HeaderMap, header};
use futures_util::StreamExt;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use utoipa::IntoParams;

use super::{Failure, Wired, files};
use crate::base::errors::{Answer, bad_request, forbidden, too_large, unauthenticated};
use crate::base::input;
use crate::base::limits::Limits;
use crate::services::accounts::{Accounts, Caller, digest};
use crate::store::{Actor, Page};

/// This much of an oversized body is read and dropped. A client that is cut off while it sends
/// would see a broken connection in place of the error.
const DISCARDED_BYTES: usize = 32 << 20;
const UPLOAD_BYTES: usize = 1 << 20;
/// Where the page sends its token, which leaves `Authorization` to a proxy that asks for a password.
const TOKEN: &str = "x-token";
/// The schemes that a browser answers by itself.
const PROXY_SCHEMES: [&str; 4] = ["basic", "digest", "negotiate", "ntlm"];
const PAGE_SIZE: u32 = 30;
const LARGEST_PAGE: u32 = 200;

/// The signed-in caller. As an `Option`, a request may have no token, but not a bad one.
pub(super) struct Auth(pub(super) Caller);

impl Auth {
    pub(super) async fn of(parts: &Parts, accounts: &Accounts) -> Answer<Option<Self>> {
        let caller = match (files::key_in(parts), token_in(&parts.headers)?) {
            (Some(key), _) => accounts.downloader(key, parts.uri.path()).await?,
            (None, Some(token)) => accounts.authenticate(digest(token)).await?,
            (None, None) => return Ok(None),
        };
        Ok(Some(Self(caller)))
    }
}

impl OptionalFromRequestParts<Wired> for Auth {
    type Rejection = Failure;

    async fn from_request_parts(
        parts: &mut Parts,
        wiring: &Wired,
    ) -> Result<Option<Self>, Failure> {
        Ok(Self::of(parts, &wiring.accounts).await?)
    }
}

impl FromRequestParts<Wired> for Auth {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, wiring: &Wired) -> Result<Self, Failure> {
        let auth = Self::of(parts, &wiring.accounts).await?;
        Ok(auth.ok_or_else(unauthenticated)?)
    }
}

/// A caller who is an admin. The role is read from the database, so it ends as soon as it is revoked.
pub(super) struct Admin(pub(super) Actor);

impl FromRequestParts<Wired> for Admin {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, wiring: &Wired) -> Result<Self, Failure> {
        let Auth(caller) = <Auth as FromRequestParts<_>>::from_request_parts(parts, wiring).await?;
        match wiring.store.standing(&caller.user.id).await? {
            Some(user) if user.admin => Ok(Self(Actor::User(caller.user))),
            _ => Err(forbidden("not_admin", "only an admin may do this").into()),
        }
    }
}

/// The token in a request's headers. It is an error if what stands in its place is unreadable.
pub(super) fn token_in(headers: &HeaderMap) -> Answer<Option<&str>> {
    if let Some(token) = headers.get(TOKEN) {
        return Ok(Some(token.to_str().map_err(|_| unauthenticated())?));
    }
    match authorization(headers) {
        Some((scheme, token)) if scheme.eq_ignore_ascii_case("bearer") => Ok(Some(token.trim())),
        _ if is_for_proxy(headers) || !headers.contains_key(header::AUTHORIZATION) => Ok(None),
        _ => Err(unauthenticated()),
    }
}

/// Whether a page asks, whose browser has given a proxy its password.
pub(super) fn is_page_behind_password(headers: &HeaderMap) -> bool {
    is_for_proxy(headers) && (headers.contains_key(TOKEN) || headers.contains_key(header::ORIGIN))
}

fn is_for_proxy(headers: &HeaderMap) -> bool {
    authorization(headers).is_some_and(|(scheme, _)| {
        (PROXY_SCHEMES.iter()).any(|known| known.eq_ignore_ascii_case(scheme))
    })
}

fn authorization(headers: &HeaderMap) -> Option<(&str, &str)> {
    let line = headers.get(header::AUTHORIZATION)?.to_str().ok()?;
    line.trim().split_once(' ')
}

/// Whom rate limits count a request against. The listener puts it in each request.
#[derive(Clone, Copy)]
pub(super) struct Client(pub(super) IpAddr);

impl Client {
    /// One household has a whole /64 of IPv6 addresses.
    pub(super) fn at(address: IpAddr) -> Self {
        Self(match address.to_canonical() {
            IpAddr::V6(address) => {
                Ipv6Addr::from_bits(address.to_bits() & (u128::MAX << 64)).into()
            }
            address => address,
        })
    }
}

impl<S: Sync> FromRequestParts<S> for Client {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        let unknown = Self(Ipv6Addr::UNSPECIFIED.into());
        Ok(parts.extensions.get().copied().unwrap_or(unknown))
    }
}

/// A JSON object, whatever the content type says. No body counts as `{}`.
pub(super) struct Body<T>(pub(super) T);

impl<T: DeserializeOwned> FromRequest<Wired> for Body<T> {
    type Rejection = Failure;

    async fn from_request(request: Request, wiring: &Wired) -> Result<Self, Failure> {
        let bytes = read_body(request, &wiring.limits, wiring.limits.body_bytes).await?;
        input::check_depth(&bytes, wiring.limits.json_depth)?;
        Ok(Self(input::body(&bytes)?))
    }
}

/// The bytes of an admin's body, which may be a whole rule or a logic file.
pub(super) struct Upload(pub(super) Vec<u8>);

impl FromRequest<Wired> for Upload {
    type Rejection = Failure;

    async fn from_request(request: Request, wiring: &Wired) -> Result<Self, Failure> {
        let limit = wiring.limits.body_bytes.max(UPLOAD_BYTES);
        Ok(Self(read_body(request, &wiring.limits, limit).await?))
    }
}

async fn read_body(request: Request, limits: &Limits, limit: usize) -> Answer<Vec<u8>> {
    let (mut bytes, mut length) = (Vec::new(), 0usize);
    let read = async {
        let mut chunks = request.into_body().into_data_stream();
        while length <= limit.saturating_add(DISCARDED_BYTES)
            && let Some(chunk) = chunks.next().await
        {
            let chunk = chunk.ok()?;
            length += chunk.len();
            if length <= limit {
                bytes.extend_from_slice(&chunk);
            }
        }
        Some(())
    };
    let whole = tokio::time::timeout(limits.request_time, read).await;
    if length > limit {
        return Err(too_large("a body", limit));
    }
    match whole {
        Ok(Some(())) => Ok(bytes),
        _ => Err(bad_request("body", "it did not all arrive")),
    }
}

/// The `{id}` of a path. Ids are lower case, whatever a link has been through.
pub(super) struct Id<T>(pub(super) T);

impl<T: From<String>, S: Send + Sync> FromRequestParts<S> for Id<T> {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Failure> {
        let id = <Path<String> as FromRequestParts<S>>::from_request_parts(parts, state).await;
        let Path(id) = id.map_err(|_| bad_request("id", "expected UTF-8"))?;
        Ok(Self(input::folded(&id).into()))
    }
}

/// The same for a path with two.
pub(super) struct Ids<A, B>(pub(super) A, pub(super) B);

impl<A: From<String>, B: From<String>, S: Send + Sync> FromRequestParts<S> for Ids<A, B> {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Failure> {
        let ids =
            <Path<(String, String)> as FromRequestParts<S>>::from_request_parts(parts, state).await;
        let Path((first, second)) = ids.map_err(|_| bad_request("id", "expected UTF-8"))?;
        Ok(Self(
            input::folded(&first).into(),
            input::folded(&second).into(),
        ))
    }
}

/// The query string. A parameter with no value counts as left out.
pub(super) struct Params<T>(pub(super) T);

impl<T: DeserializeOwned, S: Sync> FromRequestParts<S> for Params<T> {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Failure> {
        let pairs = parts.uri.query().unwrap_or_default().split('&');
        let given: Vec<_> = pairs
            .filter(|pair| {
                pair.split_once('=')
                    .is_some_and(|(_, value)| !value.is_empty())
            })
            .collect();
        let uri = format!("/?{}", given.join("&"))
            .parse()
            .map_err(|error| bad_request("query", error))?;
        let Query(params) =
            Query::try_from_uri(&uri).map_err(|error| bad_request("query", error.body_text()))?;
        Ok(Self(params))
    }
}

#[derive(Deserialize, IntoParams)]
#[serde(rename_all = "camelCase")]
#[into_params(parameter_in = Query)]
pub(super) struct Paging {
    /// Counted from 1.
    #[param(minimum = 1)]
    page: Option<u32>,
    /// 30 unless given. More than 200 counts as 200.
    #[param(minimum = 1)]
    per_page: Option<u32>,
}

impl<S: Sync> FromRequestParts<S> for Page {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Failure> {
        let Params(Paging { page, per_page }) = Params::from_request_parts(parts, state).await?;
        match (page.unwrap_or(1), per_page.unwrap_or(PAGE_SIZE)) {
            (0, _) => Err(bad_request("page", "pages count from 1").into()),
            (_, 0) => Err(bad_request("perPage", "must be 1 or more").into()),
            (number, size) => Ok(Self {
                number,
                size: size.min(LARGEST_PAGE),
            }),
        }
    }
}
