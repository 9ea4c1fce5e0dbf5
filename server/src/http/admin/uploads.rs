//! The two routes whose bodies are files, and not JSON.

use axum::Json;
use axum::extract::Request;
use axum::http::header;
use axum::response::IntoResponse;
use settlemate_app::server::File;
use settlemate_domain::ErrorCode;
use settlemate_domain::books::StatementReport;
use settlemate_engine::Actor;
use settlemate_engine::books::bank::statement::StatementOutcome;
use settlemate_engine::books::reconciling::files::report_json;

use super::Chosen;
use crate::http::reply::Refused;
use crate::http::upload::{is_upload, read_upload, upload_permit};

pub const STATEMENT: &str = "/bank/statements";
pub const BILLING_FILES: &str = "/reconcile";

async fn files(request: Request) -> Result<Vec<File>, Refused> {
    if !is_upload(request.headers()) {
        return Err(Refused::new(ErrorCode::InvalidBody, "Send the files as multipart/form-data."));
    }
    Ok(read_upload(request).await?.1)
}

pub(super) async fn statement(Chosen(engine): Chosen, request: Request) -> Result<Json<StatementReport>, Refused> {
    let _turn = upload_permit(&engine).await;
    let (name, bytes) =
        files(request).await?.into_iter().next().map(|file| (file.name, file.bytes)).unwrap_or_default();
    match engine.books.add_statement(&Actor::AdminKey, name, bytes).await? {
        StatementOutcome::Added(report) => Ok(Json(report)),
        StatementOutcome::Unclear { columns_id, why } => Err(Refused::new(
            ErrorCode::InvalidBody,
            format!("{why}\nAnswer with POST /admin/bank/columns/{columns_id}."),
        )),
    }
}

/// Answers with the same bytes as `settlemate reconcile` writes.
pub(super) async fn billing_files(Chosen(engine): Chosen, request: Request) -> Result<impl IntoResponse, Refused> {
    let _turn = upload_permit(&engine).await;
    let files = settlemate_app::server::billing_files(files(request).await?);
    let report = engine.books.reconcile_files(&Actor::AdminKey, files).await?;
    Ok(([(header::CONTENT_TYPE, "application/json")], report_json(report.into()).await?))
}
