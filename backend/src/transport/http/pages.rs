//! All that is not about users or play: the page and its files, link previews, and health.

use axum::Json;
use axum::extract::State;
use axum::http::{HeaderMap, Method, Uri, header};
use axum::response::Response;
use paizhuo_shared::link;
use paizhuo_shared::protocol::{Access, RuleId, TableStatus};
use percent_encoding::percent_decode_str;
use serde::Serialize;
use utoipa::ToSchema;

use super::routes::routes;
use super::{Client, Failure, Routes, Shared, oembed};
use crate::app::App;
use crate::base::errors::not_found;
use crate::services::invites;
use crate::transport::site::{HeadStart, Preview};

/// How the page's own paths begin. A browser gets the page for any other too, and is told there.
const SECTIONS: [&str; 12] = [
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
    Routes::new().routes(routes!(site))
}

/// Kept apart, since no rate limit applies to it.
pub(super) fn health_route() -> Routes {
    Routes::new().routes(routes!(health))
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
async fn site(State(app): Shared) -> Json<About> {
    Json(About {
        build: app.site.build(),
        public_url: app.address.public_url(),
        access: app.invites.access,
    })
}

pub(super) async fn page(
    State(app): Shared,
    Client(client): Client,
    method: Method,
    uri: Uri,
    headers: HeaderMap,
) -> Result<Response, Failure> {
    let path = uri.path().trim_matches('/');
    let section = path.split('/').next().unwrap_or(path);
    if section == "api" || !matches!(method, Method::GET | Method::HEAD) {
        return Err(not_found("route").into());
    }
    if let Some(file) = app.site.asset(path, &headers) {
        return file
            .status()
            .is_success()
            .then_some(file)
            .ok_or_else(|| not_found("route").into());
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
        "t" | "replay" if app.rates.anonymous_request("a card", client).is_err() => None,
        "t" | "replay" if !app.invites.lets_in(&uri).await => None,
        "t" => table_card(&app, id).await,
        "replay" => replay_card(&app, id).await,
        _ => None,
    };
    let root = app.address.root(&headers);
    // Some chat apps lead to the card's URL, and not to the link that was sent.
    let invite = invites::code_in(&uri).map_or_else(String::new, |code| format!("?invite={code}"));
    let url = || (!app.address.may_lack_port(&headers)).then(|| format!("{root}/{path}{invite}"));
    Ok(app.site.page(
        card.map(|(title, description)| Preview {
            title,
            description,
            url: url(),
        })
        .as_ref(),
        oembed::discovery(&root, &path, uri.query()).as_deref(),
        match section {
            "admin" => HeadStart::NONE,
            _ => HeadStart::of_page(app.invites.access, &headers),
        },
    ))
}

/// A link's path, decoded, with no slash at either end and nothing of the sentence that it stood in.
pub(super) fn meant_path(path: &str) -> String {
    let decoded = percent_decode_str(path).decode_utf8_lossy();
    link::path(&decoded).trim_matches('/').to_owned()
}

/// A card is fetched by the chat app and not by its reader, so it is in both languages.
pub(super) fn rule_name(app: &App, id: &RuleId) -> String {
    match app.rulebook.rule(id) {
        Ok(rule) if rule.names.zh == rule.names.en => rule.name,
        Ok(rule) => format!("{} {}", rule.names.zh, rule.names.en),
        Err(_) => id.to_string(),
    }
}

pub(super) async fn table_card(app: &App, id: &str) -> Option<(String, String)> {
    let table = app.tables.preview(&id.into()).await?;
    let people: Vec<_> = table
        .players
        .iter()
        .filter(|player| player.user_id.is_some())
        .map(|player| player.nickname.as_str())
        .collect();
    let has_room = people.len() + table.newcomers.len() < table.seats.max.into()
        && table.status != TableStatus::Finished;
    let call = if has_room {
        "来一起玩 Come and play"
    } else {
        "来观战 Come and watch"
    };
    let title = format!("{} · {}", table.name, rule_name(app, &table.rule_id));
    let description = format!(
        "{call} · {} ({}/{})",
        people.join(", "),
        people.len(),
        table.seats.max
    );
    Some((title.trim_start_matches(" · ").to_owned(), description))
}

pub(super) async fn replay_card(app: &App, id: &str) -> Option<(String, String)> {
    let round = app.tables.finished_round(&id.into(), None).await.ok()?;
    let mut people = round.nicknames();
    people.retain(|nickname| !nickname.is_empty());
    Some((
        format!(
            "回放 Replay · {}",
            rule_name(app, &round.opening.rule.id.into())
        ),
        people.join(", "),
    ))
}
