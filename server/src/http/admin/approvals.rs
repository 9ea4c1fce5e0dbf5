//! `approvals`.

use axum::Json;
use settlemate_domain::approval::Approval;
use settlemate_domain::fields::Arguments;
use settlemate_domain::replies;
use settlemate_engine::inputs;

use super::{Call, Paging, Reply, Routes, paged};

pub fn routes() -> Routes {
    Routes::new("Approvals")
        .list("/approvals", "List requests that were over an agent's limits, latest first", inputs::APPROVALS, list)
        .get("/approvals/{approvalId}", "Show one", &[], show)
        .post("/approvals/{approvalId}/approve", "Run it once, and give its tool's result", &[], approve)
        .post("/approvals/{approvalId}/deny", "Refuse it", &[], deny)
}

replies! {
    struct Approvals { approvals: Vec<Approval>, #[serde(flatten)] paging: Paging }
    struct Approved { approval_id: String, #[serde(flatten)] result: Arguments }
}

async fn list(call: Call) -> Reply<Json<Approvals>> {
    let (approvals, paging) = paged(call.engine.approvals(&call.actor, &call.arguments).await?);
    Ok(Json(Approvals { approvals, paging }))
}

async fn show(call: Call) -> Reply<Json<Approval>> {
    Ok(Json(call.engine.approval(&call.actor, call.text("approvalId")).await?))
}

async fn approve(call: Call) -> Reply<Json<Approved>> {
    let result = settlemate_domain::fields::arguments(call.engine.approve(&call.actor, &call.arguments).await?);
    Ok(Json(Approved { approval_id: call.text("approvalId").to_owned(), result }))
}

async fn deny(call: Call) -> Reply<Json<Approval>> {
    Ok(Json(call.engine.deny(&call.actor, &call.arguments).await?))
}
