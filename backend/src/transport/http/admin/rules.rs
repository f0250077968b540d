//! Routes that make, try, change and retire rules.

use axum::Json;
use axum::extract::State;
use paizhuo_shared::protocol::{
    List, ManagedRule, Revision, Rule, RuleDraft, RuleId, Trial, TrialRequest,
};

use crate::app::App;
use crate::base::input;
use crate::services::admin::{RuleDesk, read_draft};
use crate::store::Page;
use crate::transport::http::extract::{Admin, Id, Paging, Upload};
use crate::transport::http::routes::routes;
use crate::transport::http::users::Done;
use crate::transport::http::{Reply, Routes, Shared};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(all_rules))
        .routes(routes!(create_rule))
        .routes(routes!(revise_rule, retire_rule))
        .routes(routes!(restore_rule))
        .routes(routes!(list_revisions))
        .routes(routes!(try_rule))
}

fn desk(app: &App, Admin(actor): Admin) -> RuleDesk<'_> {
    RuleDesk {
        store: &app.store,
        rulebook: &app.rulebook,
        actor,
    }
}

/// Lists every rule, the retired and the unplayable too.
#[utoipa::path(get, path = "/api/admin/rules", tag = "admin", params(Paging), responses((status = OK, body = List<ManagedRule>)))]
async fn all_rules(State(app): Shared, _: Admin, page: Page) -> Json<List<ManagedRule>> {
    Json(page.of(app.rulebook.managed()))
}

/// Makes a rule, or a copy of one, and puts it on offer.
#[utoipa::path(post, path = "/api/collections/rules/records", tag = "admin", request_body = RuleDraft, responses((status = OK, body = Rule)))]
async fn create_rule(State(app): Shared, admin: Admin, Upload(body): Upload) -> Reply<Rule> {
    let draft = read_draft("body", &body)?;
    Ok(Json(desk(&app, admin).create(draft).await?))
}

/// Adds a revision, by which every round is played from its next deal on.
#[utoipa::path(patch, path = "/api/collections/rules/records/{id}", tag = "admin", params(("id" = String, Path)), request_body = RuleDraft, responses((status = OK, body = Rule)))]
async fn revise_rule(
    State(app): Shared,
    admin: Admin,
    Id(id): Id<RuleId>,
    Upload(body): Upload,
) -> Reply<Rule> {
    let draft = read_draft("body", &body)?;
    Ok(Json(desk(&app, admin).revise(&id, draft).await?))
}

/// Retires a rule: no new table can be opened for it.
#[utoipa::path(delete, path = "/api/collections/rules/records/{id}", tag = "admin", params(("id" = String, Path)), responses((status = OK, body = Done)))]
async fn retire_rule(State(app): Shared, admin: Admin, Id(id): Id<RuleId>) -> Reply<Done> {
    desk(&app, admin).set_retired(&id, true).await?;
    Ok(Json(Done {}))
}

/// Puts a retired rule on offer again.
#[utoipa::path(post, path = "/api/collections/rules/records/{id}/restore", tag = "admin", params(("id" = String, Path)), responses((status = OK, body = Done)))]
async fn restore_rule(State(app): Shared, admin: Admin, Id(id): Id<RuleId>) -> Reply<Done> {
    desk(&app, admin).set_retired(&id, false).await?;
    Ok(Json(Done {}))
}

/// Lists a rule's revisions, newest first.
#[utoipa::path(get, path = "/api/collections/rules/records/{id}/revisions", tag = "admin", params(("id" = String, Path), Paging), responses((status = OK, body = List<Revision>)))]
async fn list_revisions(
    State(app): Shared,
    _: Admin,
    Id(id): Id<RuleId>,
    page: Page,
) -> Reply<List<Revision>> {
    app.rulebook.stored(&id)?;
    Ok(Json(app.store.revisions(&id, page).await?))
}

/// Has bots play a rule, or another config for it, and reports how that went.
#[utoipa::path(post, path = "/api/collections/rules/records/{id}/trial", tag = "admin", params(("id" = String, Path)), request_body = Option<TrialRequest>, responses((status = OK, body = Trial)))]
async fn try_rule(
    State(app): Shared,
    Admin(actor): Admin,
    Id(id): Id<RuleId>,
    Upload(body): Upload,
) -> Reply<Trial> {
    let asked = input::body(&body)?;
    Ok(Json(
        app.console.trials.run(&app, &actor, &id, asked).await?,
    ))
}
