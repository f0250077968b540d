//! oEmbed: turns a link to a table or a replay into a frame, for WordPress and the like.

use std::num::NonZeroU32;

use axum::Json;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use paizhuo_shared::protocol::link::word;
use serde::{Deserialize, Serialize};
use url::{Url, form_urlencoded};
use utoipa::{IntoParams, ToSchema};

use super::cards::Cards;
use super::extract::Params;
use super::pages::meant_path;
use super::routes::routes;
use super::{Failure, Routes, Use};
use crate::base::address::Address;
use crate::base::errors::{bad_request, not_found};
use crate::base::input;
use crate::services::appearance::Wardrobe;
use crate::transport::site::{escape, site_name};

const WIDTH: u32 = 800;
/// A narrower frame is upright.
const NARROWEST_WIDE: u32 = 560;
/// What a link passes on to its frame.
const OPTIONS: [&str; 4] = ["lang", "theme", "mode", "invite"];

pub(super) fn routes() -> Routes {
    routes![oembed]
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Wanted {
    /// A link to a table, to a replay, or to anything under `/embed/`.
    url: String,
    #[param(value_type = Option<u32>, minimum = 1)]
    maxwidth: Option<NonZeroU32>,
    #[param(value_type = Option<u32>, minimum = 1)]
    maxheight: Option<NonZeroU32>,
    /// Only `json`.
    format: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct Embedded {
    version: &'static str,
    r#type: &'static str,
    title: String,
    provider_name: String,
    provider_url: String,
    html: String,
    width: u32,
    height: u32,
}

/// The kind and the id of what a page shows, as `/embed/` names them.
fn target(path: &str) -> Option<(&str, &str)> {
    match path.split('/').collect::<Vec<_>>()[..] {
        ["t", id] => Some(("table", id)),
        ["replay", id] => Some(("replay", id)),
        ["embed", kind @ ("rule" | "table" | "replay"), id] => Some((kind, id)),
        _ => None,
    }
}

/// Those of a query's parameters that are named, after a `?` unless there are none.
fn only(names: &[&str], query: Option<&str>) -> String {
    let pairs = form_urlencoded::parse(query.unwrap_or_default().as_bytes());
    let mut kept = form_urlencoded::Serializer::new(String::new());
    for (name, value) in pairs.filter(|(name, _)| names.contains(&&**name)) {
        kept.append_pair(&name, word(value.trim()));
    }
    match kept.finish() {
        none if none.is_empty() => none,
        some => format!("?{some}"),
    }
}

/// Where the page at `path` tells others to ask for its frame, if it has one.
pub(super) fn discovery(root: &str, path: &str, query: Option<&str>) -> Option<String> {
    target(path)?;
    let link = format!("{root}/{path}{}", only(&OPTIONS, query));
    let link: String = form_urlencoded::byte_serialize(link.as_bytes()).collect();
    let invite = only(&["invite"], query).replace('?', "&");
    Some(format!("{root}/api/oembed?url={link}{invite}"))
}

/// Gives the HTML that embeds a link, as oEmbed 1.0 has it.
#[utoipa::path(get, path = "/api/oembed", tag = "site", security(()), params(Wanted), responses((status = OK, body = Embedded)))]
async fn oembed(
    address: Use<Address>,
    wardrobe: Use<Wardrobe>,
    cards: Cards,
    headers: HeaderMap,
    Params(wanted): Params<Wanted>,
) -> Result<Response, Failure> {
    if (wanted.format).is_some_and(|format| input::folded(&format) != "json") {
        let error = Failure(bad_request("format", "only json is offered"));
        return Ok((StatusCode::NOT_IMPLEMENTED, error).into_response());
    }
    let link = Url::parse(&input::typed(&wanted.url)).map_err(|error| bad_request("url", error))?;
    let root = address.root_like(&headers, Some(&link));
    let ours = Url::parse(&root).is_ok_and(|root| root.authority() == link.authority());
    let path = link.path().strip_prefix(address.base_path());
    let path = path.filter(|path| ours && path.starts_with('/'));
    let path = path.map(meant_path).unwrap_or_default();
    let (kind, id) = target(&path).ok_or_else(|| not_found("route"))?;
    let id = input::folded(id);
    let title = cards.title(kind, &id).await?;

    let at_most =
        |size: u32, most: Option<NonZeroU32>| most.map_or(size, |most| size.min(most.get()));
    let width = at_most(WIDTH, wanted.maxwidth);
    let tenths = if width < NARROWEST_WIDE { 15 } else { 7 };
    let height = at_most(width * tenths / 10, wanted.maxheight);
    let source = format!("{root}/embed/{kind}/{id}{}", only(&OPTIONS, link.query()));
    let html = format!(
        r#"<iframe src="{}" title="{}" width="{width}" height="{height}" frameborder="0" allow="autoplay; clipboard-write; screen-wake-lock"></iframe>"#,
        escape(&source),
        escape(&title),
    );
    let embedded = Embedded {
        version: "1.0",
        r#type: "rich",
        title,
        provider_name: site_name(&wardrobe.current()).to_owned(),
        provider_url: format!("{root}/"),
        html,
        width,
        height,
    };
    Ok(Json(embedded).into_response())
}
