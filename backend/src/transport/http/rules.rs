//! Routes for rules.

use axum::Json;
use axum::extract::State;
use axum::http::HeaderMap;
use axum::response::Response;
use paizhuo_shared::protocol::{List, Rule, RuleId};

use super::extract::{Id, Paging};
use super::routes::routes;
use super::{Reply, Routes, Shared};
use crate::store::Page;

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_rules))
        .routes(routes!(get_rule))
}

/// Lists the rules, each at its newest revision.
#[utoipa::path(get, path = "/api/collections/rules/records", tag = "rules", security(()), params(Paging), responses((status = OK, body = List<Rule>)))]
async fn list_rules(State(app): Shared, page: Page, headers: HeaderMap) -> Response {
    let rules: List<Rule> = page.of(app.rulebook.rules());
    app.site.common_json(&rules, &headers)
}

/// Gives one rule.
#[utoipa::path(get, path = "/api/collections/rules/records/{id}", tag = "rules", security(()), params(("id" = String, Path)), responses((status = OK, body = Rule)))]
async fn get_rule(State(app): Shared, Id(id): Id<RuleId>) -> Reply<Rule> {
    Ok(Json(app.rulebook.rule(&id)?))
}
