//! Routes that list and upload logic files.

use axum::Json;
use paizhuo_shared::protocol::{List, LogicFile, LogicUpload};

use crate::base::input;
use crate::services::scripts::LogicFiles;
use crate::store::Page;
use crate::transport::http::extract::{Admin, Paging, Upload};
use crate::transport::http::routes::routes;
use crate::transport::http::{Reply, Routes, Use};

pub(super) fn routes() -> Routes {
    routes![list_logic_files, upload_logic_file]
}

/// Lists the logic files, each with its errors and what it has printed.
#[utoipa::path(get, path = "/api/admin/logic-files", tag = "admin", params(Paging), responses((status = OK, body = List<LogicFile>)))]
async fn list_logic_files(
    logic_files: Use<LogicFiles>,
    _: Admin,
    page: Page,
) -> Json<List<LogicFile>> {
    Json(page.of(logic_files.list()))
}

/// Publishes a logic file, as a new rule or as a revision of the one that has its name.
#[utoipa::path(post, path = "/api/admin/logic-files", tag = "admin", request_body = LogicUpload, responses((status = OK, body = LogicFile)))]
async fn upload_logic_file(
    logic_files: Use<LogicFiles>,
    Admin(actor): Admin,
    Upload(body): Upload,
) -> Reply<LogicFile> {
    let upload = input::body(&body)?;
    Ok(Json(logic_files.upload(&actor, &upload).await?))
}
