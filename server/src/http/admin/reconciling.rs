//! The reconciler over the live books and over files, and Pinch's payouts.

use axum::Json;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use schemars::{Schema, SchemaGenerator, json_schema};
use settlemate_app::server::billing_files;
use settlemate_domain::books::{BooksSummary, Payout, PayoutDetail, ReconciledRow, Resolution};
use settlemate_domain::replies;
use settlemate_engine::reconciling::{RECONCILIATION_FILTERS, RESOLVE, report_json};

use super::{Answer, Call, Paging, Reply, Routes, paged};

const FILES: &[(&str, bool)] = &[("invoices", true), ("payments", true), ("service_calls", false)];

pub fn routes() -> Routes {
    Routes::new("Reconciliation")
        .list("/reconciliation", "Reconcile the books; what needs a person comes first", RECONCILIATION_FILTERS, table)
        .get("/reconciliation/{id}", "Explain one invoice, by id or number, or one orphan", &[], row)
        .post("/reconciliation/{id}/resolve", "Resolve an exception, with a note", RESOLVE, resolve)
        .upload("/reconcile", "Reconcile billing files, apart from the books", FILES, files)
        .list("/payouts", "List Pinch's payouts, those with exceptions first", &[], payouts)
        .get("/payouts/{payoutId}", "Explain one payout, item by item", &[], payout)
}

replies! {
    struct Reconciliation { rows: Vec<ReconciledRow>, summary: BooksSummary, #[serde(flatten)] paging: Paging }
    struct Payouts { payouts: Vec<Payout>, #[serde(flatten)] paging: Paging }
}

/// The same bytes as `settlemate reconcile` writes.
struct FilesReport(Vec<u8>);

impl IntoResponse for FilesReport {
    fn into_response(self) -> Response {
        ([(header::CONTENT_TYPE, Self::MEDIA_TYPE)], self.0).into_response()
    }
}

impl Answer for FilesReport {
    fn schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "type": "object",
            "description": "The report that settlemate reconcile writes.",
            "properties": { "summary": { "type": "object" }, "ledger": { "type": "array" }, "orphan_payments": { "type": "array" } },
            "required": ["summary", "ledger", "orphan_payments"],
        })
    }
}

async fn table(call: Call) -> Reply<Json<Reconciliation>> {
    let (page, summary) = call.engine.reconciliation(&call.actor, &call.arguments).await?;
    let (rows, paging) = paged(page);
    Ok(Json(Reconciliation { rows, summary, paging }))
}

async fn row(call: Call) -> Reply<Json<ReconciledRow>> {
    Ok(Json(call.engine.reconciled_row(&call.actor, call.text("id")).await?))
}

async fn resolve(call: Call) -> Reply<Json<Resolution>> {
    Ok(Json(call.engine.resolve_exception(&call.actor, &call.arguments).await?))
}

async fn files(call: Call) -> Reply<FilesReport> {
    let report = call.engine.reconcile_files(&call.actor, billing_files(call.files)).await?;
    Ok(FilesReport(report_json(report.into()).await?))
}

async fn payouts(call: Call) -> Reply<Json<Payouts>> {
    let (payouts, paging) = paged(call.engine.payouts(&call.actor, &call.arguments).await?);
    Ok(Json(Payouts { payouts, paging }))
}

async fn payout(call: Call) -> Reply<Json<PayoutDetail>> {
    Ok(Json(call.engine.payout(&call.actor, call.text("payoutId")).await?))
}
