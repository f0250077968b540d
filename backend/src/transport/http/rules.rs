//! Routes for rules.

use axum::Json;
use axum::http::HeaderMap;
use axum::response::Response;
use paizhuo_shared::engine::{ActError, Schemas};
use paizhuo_shared::protocol::{List, LogicSource, Rule, RuleId, RulesPage};
use serde::Deserialize;
use utoipa::IntoParams;

use super::extract::{Id, Paging, Params};
use super::routes::routes;
use super::{Reply, Routes, Use};
use crate::base::errors::{bad_request, busy, not_found};
use crate::services::rules::Rulebook;
use crate::store::{Page, Store};
use crate::transport::site::Site;

pub(super) fn routes() -> Routes {
    routes![list_rules, get_rule, get_schemas, get_page, get_source]
}

/// Lists the rules, each at its newest revision.
#[utoipa::path(get, path = "/api/collections/rules/records", tag = "rules", security(()), params(Paging), responses((status = OK, body = List<Rule>)))]
async fn list_rules(
    rulebook: Use<Rulebook>,
    site: Use<Site>,
    page: Page,
    headers: HeaderMap,
) -> Response {
    let rules: List<Rule> = page.of(rulebook.rules());
    site.common_json(&rules, &headers)
}

/// Gives one rule.
#[utoipa::path(get, path = "/api/collections/rules/records/{id}", tag = "rules", security(()), params(("id" = String, Path)), responses((status = OK, body = Rule)))]
async fn get_rule(rulebook: Use<Rulebook>, Id(id): Id<RuleId>) -> Reply<Rule> {
    Ok(Json(rulebook.rule(&id)?))
}

/// Gives JSON Schemas of a rule's config, views, actions and events.
#[utoipa::path(get, path = "/api/collections/rules/records/{id}/schemas", tag = "rules", security(()), params(("id" = String, Path)), responses((status = OK, body = Schemas)))]
async fn get_schemas(rulebook: Use<Rulebook>, Id(id): Id<RuleId>) -> Reply<Schemas> {
    Ok(Json(rulebook.for_table(&id, None)?.rules.schemas()))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct PageQuery {
    /// A table's house rules, as JSON.
    house_rules: Option<String>,
}

/// Gives the chapters of a logic file's rules page. A built-in game's are part of the page.
#[utoipa::path(get, path = "/api/collections/rules/records/{id}/page", tag = "rules", security(()), params(("id" = String, Path), PageQuery), responses((status = OK, body = RulesPage)))]
async fn get_page(
    rulebook: Use<Rulebook>,
    Id(id): Id<RuleId>,
    Params(asked): Params<PageQuery>,
) -> Reply<RulesPage> {
    let chosen = asked
        .house_rules
        .as_deref()
        .map(paizhuo_shared::Json::canonical_text);
    let chosen = chosen
        .transpose()
        .map_err(|error| bad_request("house_rules", error))?;
    match rulebook.for_table(&id, chosen.as_ref())?.rules.chapters() {
        Ok(chapters) => Ok(Json(RulesPage { chapters })),
        Err(ActError::Unavailable(_)) => Err(busy().into()),
        // The host has been told what the script threw.
        Err(_) => Err(not_found("rules page").into()),
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct SourceQuery {
    /// The default is the newest.
    revision: Option<u32>,
}

/// Gives the JavaScript of a rule that is a logic file.
#[utoipa::path(get, path = "/api/collections/rules/records/{id}/source", tag = "rules", security(()), params(("id" = String, Path), SourceQuery), responses((status = OK, body = LogicSource)))]
async fn get_source(
    store: Use<Store>,
    Id(id): Id<RuleId>,
    Params(asked): Params<SourceQuery>,
) -> Reply<LogicSource> {
    let found = store.revision(&id, asked.revision).await?;
    let found = found.ok_or_else(|| not_found("rule"))?;
    Ok(Json(LogicSource {
        revision: found.revision,
        source: found.rule.source.ok_or_else(|| not_found("logic file"))?,
    }))
}
