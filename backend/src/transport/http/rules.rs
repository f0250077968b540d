//! Routes for rules.

use axum::Json;
use axum::http::HeaderMap;
use axum::response::Response;
use paizhuo_shared::engine::Schemas;
use paizhuo_shared::protocol::{List, Rule, RuleId};

use super::extract::{Id, Paging};
use super::routes::routes;
use super::{Reply, Routes, Use};
use crate::services::rules::Rulebook;
use crate::store::Page;
use crate::transport::site::Site;

pub(super) fn routes() -> Routes {
    routes![list_rules, get_rule, get_schemas]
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
