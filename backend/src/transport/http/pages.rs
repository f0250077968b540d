//! All that is not about users or play: the page and its files, link previews, and health.

use axum::Json;
use axum::http::request::Parts;
use axum::http::{Method, header};
use axum::response::Response;
use paizhuo_shared::protocol::{Access, link};
use percent_encoding::percent_decode_str;
use serde::Serialize;
use utoipa::ToSchema;

use super::cards::Cards;
use super::routes::routes;
use super::{Client, Failure, Routes, Use, oembed};
use crate::base::address::Address;
use crate::base::errors::not_found;
use crate::base::rates::Rates;
use crate::services::appearance::Wardrobe;
use crate::services::invites::{self, Invites};
use crate::transport::site::{Dressing, HeadStart, Preview, Site};

/// How the page's own paths begin. A browser gets the page for any other too, and is told there.
const SECTIONS: [&str; 17] = [
    "r",
    "key",
    "games",
    "lobby",
    "keep",
    "rewards",
    "leaderboards",
    "match",
    "",
    "t",
    "local",
    "replay",
    "me",
    "move",
    "learn",
    "admin",
    "embed",
];

pub(super) fn routes() -> Routes {
    routes![site]
}

/// Kept apart, since no rate limit applies to it.
pub(super) fn health_route() -> Routes {
    routes![health]
}

#[derive(Serialize, ToSchema)]
pub(super) struct Health {
    status: &'static str,
}

impl Health {
    pub(super) const OK: Self = Self { status: "ok" };
}

/// Says that requests can be served.
#[utoipa::path(get, path = "/healthz", tag = "site", security(()), responses((status = OK, body = Health)))]
pub(super) async fn health() -> Json<Health> {
    Json(Health::OK)
}

#[derive(Serialize, ToSchema)]
struct About {
    /// Names the page that this server serves.
    build: String,
    /// The root of links to share, with no slash at its end. `null` unless the host has set it.
    public_url: Option<String>,
    access: Access,
}

/// Describes this site.
#[utoipa::path(get, path = "/api/site", tag = "site", security(()), responses((status = OK, body = About)))]
async fn site(site: Use<Site>, address: Use<Address>, invites: Use<Invites>) -> Json<About> {
    Json(About {
        build: site.build(),
        public_url: address.public_url(),
        access: invites.access,
    })
}

#[expect(
    clippy::too_many_arguments,
    reason = "each is a part of the request, or a service"
)]
pub(super) async fn page(
    wardrobe: Use<Wardrobe>,
    site: Use<Site>,
    rates: Use<Rates>,
    invites: Use<Invites>,
    address: Use<Address>,
    Client(client): Client,
    cards: Cards,
    Parts {
        method,
        uri,
        headers,
        ..
    }: Parts,
) -> Result<Response, Failure> {
    let path = uri.path().trim_matches('/');
    let section = path.split('/').next().unwrap_or(path);
    if section == "api" || !matches!(method, Method::GET | Method::HEAD) {
        return Err(not_found("route").into());
    }
    let dress = wardrobe.current();
    if let Some(file) = (site.dressed_file(path, &dress)).or_else(|| site.asset(path, &headers)) {
        let found = Some(file).filter(|file| file.status().is_success());
        return Ok(found.ok_or_else(|| not_found("route"))?);
    }
    let wants_html = headers
        .get(header::ACCEPT)
        .and_then(|accept| accept.to_str().ok())
        .is_some_and(|accept| accept.contains("text/html"));
    if !SECTIONS.contains(&section) && !wants_html {
        return Err(not_found("route").into());
    }
    let path = meant_path(path);
    let id = path.split_once('/').map_or("", |(_, id)| id);
    // A card costs a query, so past the limit the page comes without one.
    let card = match section {
        "t" | "r" | "replay" if rates.anonymous_request("a card", client).is_err() => None,
        "t" | "r" | "replay" | "games" if !invites.lets_in(&uri).await => None,
        "r" => cards.room(id).await,
        "t" => cards.table(id).await,
        "replay" => cards.replay(id).await,
        "games" => cards.rule(id),
        _ => None,
    };
    let root = address.root(&headers);
    // Some chat apps lead to the card's URL, and not to the link that was sent.
    let invite = invites::code_in(&uri).map_or_else(String::new, |code| format!("?invite={code}"));
    let known_root = (!address.may_lack_port(&headers)).then_some(root.as_str());
    let picture = site.picture(card.as_ref().map_or("", |card| &card.game), &dress);
    let preview = Preview {
        url: (card.as_ref().and(known_root)).map(|root| format!("{root}/{path}{invite}")),
        image: format!("{}/{picture}", known_root.unwrap_or(address.base_path())),
        words: card.map(|card| (card.title, card.description)),
    };
    let discovery = oembed::discovery(&root, &path, uri.query());
    let head_start = match section {
        "admin" => HeadStart::NONE,
        _ => HeadStart::of_page(invites.access, &headers),
    };
    let opens_here = section == "keep";
    let dressing = Dressing {
        dress: &dress,
        with_notice: invites.access == Access::Open,
    };
    Ok(site.page(
        &preview,
        discovery.as_deref(),
        head_start,
        opens_here,
        &dressing,
    ))
}

/// A link's path, decoded, with no slash at either end and nothing of the sentence that it stood in.
pub(super) fn meant_path(path: &str) -> String {
    let decoded = percent_decode_str(path).decode_utf8_lossy();
    link::path(&decoded).trim_matches('/').to_owned()
}
