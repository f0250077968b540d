//! Routes that make, try, change and retire rules.

use axum::Json;
use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use paizhuo_shared::protocol::{
    List, ManagedRule, Revision, Rule, RuleDraft, RuleId, Trial, TrialRequest,
};

use crate::base::input;
use crate::services::admin::{RuleDesk, Trials, read_draft};
use crate::services::rules::Rulebook;
use crate::store::{Page, Store};
use crate::transport::http::extract::{Admin, Id, Paging, Upload};
use crate::transport::http::routes::routes;
use crate::transport::http::users::Done;
use crate::transport::http::{Failure, Reply, Routes, Use, Wired};

pub(super) fn routes() -> Routes {
    routes![
        all_rules,
        create_rule,
        revise_rule,
        retire_rule,
        restore_rule,
        list_revisions,
        try_rule
    ]
}

/// For an admin alone, as [`Admin`] is.
impl FromRequestParts<Wired> for RuleDesk {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, wiring: &Wired) -> Result<Self, Failure> {
        let Admin(actor) = Admin::from_request_parts(parts, wiring).await?;
        Ok(Self {
            store: wiring.store.clone(),
            rulebook: wiring.rulebook.clone(),
            actor,
        })
    }
}

/// Lists every rule, the retired and the unplayable too.
#[utoipa::path(get, path = "/api/admin/rules", tag = "admin", params(Paging), responses((status = OK, body = List<ManagedRule>)))]
async fn all_rules(rulebook: Use<Rulebook>, _: Admin, page: Page) -> Json<List<ManagedRule>> {
    Json(page.of(rulebook.managed()))
}

/// Makes a rule, or a copy of one, and puts it on offer.
#[utoipa::path(post, path = "/api/collections/rules/records", tag = "admin", request_body = RuleDraft, responses((status = OK, body = Rule)))]
async fn create_rule(desk: RuleDesk, Upload(body): Upload) -> Reply<Rule> {
    let draft = read_draft("body", &body)?;
    Ok(Json(desk.create(draft).await?))
}

/// Adds a revision, by which every round is played from its next deal on.
#[utoipa::path(patch, path = "/api/collections/rules/records/{id}", tag = "admin", params(("id" = String, Path)), request_body = RuleDraft, responses((status = OK, body = Rule)))]
async fn revise_rule(desk: RuleDesk, Id(id): Id<RuleId>, Upload(body): Upload) -> Reply<Rule> {
    let draft = read_draft("body", &body)?;
    Ok(Json(desk.revise(&id, draft).await?))
}

/// Retires a rule: no new table can be opened for it.
#[utoipa::path(delete, path = "/api/collections/rules/records/{id}", tag = "admin", params(("id" = String, Path)), responses((status = OK, body = Done)))]
async fn retire_rule(desk: RuleDesk, Id(id): Id<RuleId>) -> Reply<Done> {
    desk.set_retired(&id, true).await?;
    Ok(Json(Done {}))
}

/// Puts a retired rule on offer again.
#[utoipa::path(post, path = "/api/collections/rules/records/{id}/restore", tag = "admin", params(("id" = String, Path)), responses((status = OK, body = Done)))]
async fn restore_rule(desk: RuleDesk, Id(id): Id<RuleId>) -> Reply<Done> {
    desk.set_retired(&id, false).await?;
    Ok(Json(Done {}))
}

/// Lists a rule's revisions, newest first.
#[utoipa::path(get, path = "/api/collections/rules/records/{id}/revisions", tag = "admin", params(("id" = String, Path), Paging), responses((status = OK, body = List<Revision>)))]
async fn list_revisions(
    rulebook: Use<Rulebook>,
    store: Use<Store>,
    _: Admin,
    Id(id): Id<RuleId>,
    page: Page,
) -> Reply<List<Revision>> {
    rulebook.stored(&id)?;
    Ok(Json(store.revisions(&id, page).await?))
}

/// Has bots play a rule, or another config for it, and reports how that went.
#[utoipa::path(post, path = "/api/collections/rules/records/{id}/trial", tag = "admin", params(("id" = String, Path)), request_body = Option<TrialRequest>, responses((status = OK, body = Trial)))]
async fn try_rule(
    trials: Use<Trials>,
    desk: RuleDesk,
    Id(id): Id<RuleId>,
    Upload(body): Upload,
) -> Reply<Trial> {
    let asked = input::body(&body)?;
    Ok(Json(trials.run(desk, &id, asked).await?))
}
