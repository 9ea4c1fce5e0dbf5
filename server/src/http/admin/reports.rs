//! `recovered`, `payments/status`, `audit` and `alerts`.

use axum::Json;
use serde_json::{Value, json};
use settlemate_domain::audit::AuditEntry;
use settlemate_domain::books::{Alert, PaymentState, PaymentTotal};
use settlemate_domain::page::PageRequest;
use settlemate_domain::report::Tally;
use settlemate_domain::{Cents, replies};
use settlemate_engine::inputs;

use super::{Call, Done, ONE_PAYER, Paging, Reply, Routes, paged};

pub fn routes() -> Routes {
    Routes::new("Reports")
        .get("/payments/status", "Count and total payments by status", ONE_PAYER, payment_statuses)
        .get("/recovered", "Total what SettleMate collected and Pinch paid out", ONE_PAYER, recovered)
        .list("/audit", "Read the audit log, latest first", inputs::AUDIT_FILTERS, audit)
        .list("/alerts", "List what needs the owner", &[], alerts)
        .post("/alerts/{alertId}/dismiss", "Dismiss an alert", &[], dismiss_alert)
}

replies! {
    struct Recovered {
        recovered_cents: Cents,
        recovered_display: String,
        count: i64,
        /// The payerId in an object, or "all-scheduled" for every customer.
        scope: Value,
        source: &'static str,
    }
    struct Statuses { total_payments: i64, statuses: Vec<StatusTotal> }
    struct StatusTotal { status: PaymentState, count: i64, total_cents: Cents, total_display: String }
    struct AuditLog { entries: Vec<AuditEntry>, #[serde(flatten)] paging: Paging, limit: i64 }
    struct Alerts { alerts: Vec<Alert>, #[serde(flatten)] paging: Paging }
}

async fn recovered(call: Call) -> Reply<Json<Recovered>> {
    let (totals, payer_id) = call.engine.payment_totals(&call.actor, &call.arguments).await?;
    let Tally { count, cents } = Tally::of_payments(&totals, &[PaymentState::Settled]);
    Ok(Json(Recovered {
        recovered_cents: cents,
        recovered_display: cents.to_string(),
        count,
        scope: payer_id.map_or(json!("all-scheduled"), |id| json!({ "payerId": id })),
        source: "webhook-events",
    }))
}

async fn payment_statuses(call: Call) -> Reply<Json<Statuses>> {
    let (totals, _) = call.engine.payment_totals(&call.actor, &call.arguments).await?;
    let row = |&PaymentTotal { status, count, total_cents, .. }: &PaymentTotal| StatusTotal {
        status,
        count,
        total_cents,
        total_display: total_cents.to_string(),
    };
    let total_payments = totals.iter().map(|total| total.count).sum();
    Ok(Json(Statuses { total_payments, statuses: totals.iter().map(row).collect() }))
}

async fn audit(call: Call) -> Reply<Json<AuditLog>> {
    let (entries, paging) = paged(call.engine.audit_log(&call.actor, &call.arguments).await?);
    let limit = PageRequest { limit: call.text("limit").trim().parse().ok(), cursor: None }.limit();
    Ok(Json(AuditLog { entries, paging, limit }))
}

async fn alerts(call: Call) -> Reply<Json<Alerts>> {
    let (alerts, paging) = paged(call.engine.alerts(&call.actor, &call.arguments).await?);
    Ok(Json(Alerts { alerts, paging }))
}

async fn dismiss_alert(call: Call) -> Reply<Json<Done>> {
    call.engine.dismiss_alert(&call.actor, &call.arguments).await?;
    Ok(Json(Done { ok: true }))
}
