//! The route that describes a rule's JSON to programs.

use axum::Json;
use paizhuo_shared::engine::Schemas;
use paizhuo_shared::protocol::RuleId;

use super::extract::Id;
use super::routes::routes;
use super::{Reply, Routes, Use};
use crate::services::rules::Rulebook;

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(get_schemas))
}

/// Gives JSON Schemas of a rule's config, views, actions and events.
#[utoipa::path(get, path = "/api/collections/rules/records/{id}/schemas", tag = "rules", security(()), params(("id" = String, Path)), responses((status = OK, body = Schemas)))]
async fn get_schemas(rulebook: Use<Rulebook>, Id(id): Id<RuleId>) -> Reply<Schemas> {
    Ok(Json(rulebook.for_table(&id, None)?.rules.schemas()))
}
