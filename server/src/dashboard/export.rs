//! The dashboard's downloads.

use std::sync::Arc;

use axum::Router;
use axum::body::Body;
use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::response::Response;
use axum::routing::get;
use settlemate_app::server::{Caller, Narrator, Site, audit_filters, reconciliation_filter};
use settlemate_app::{AUDIT_EXPORT_PATH, FILES_REPORT_PATH, PAYMENTS_EXPORT_PATH, RECONCILIATION_EXPORT_PATH, Values};
use settlemate_domain::audit::AuditEntry;
use settlemate_domain::books::ReconciledRow;
use settlemate_domain::fields::Arguments;
use settlemate_domain::{Cents, Error};
use settlemate_engine::entries::EntryLine;

use super::spreadsheet::{attachment, download};
use crate::http::Refused;

pub fn routes() -> Router<Site> {
    Router::new()
        .route(AUDIT_EXPORT_PATH, get(audit))
        .route(RECONCILIATION_EXPORT_PATH, get(reconciliation))
        .route(PAYMENTS_EXPORT_PATH, get(payments))
        .route(FILES_REPORT_PATH, get(files_report))
}

/// Someone who is signed in, and the query that they sent.
struct Asking(Arc<Caller>, Values);

impl FromRequestParts<Site> for Asking {
    type Rejection = Refused;

    async fn from_request_parts(request: &mut Parts, site: &Site) -> Result<Self, Refused> {
        let query = Values::parse(request.uri.query().unwrap_or_default().as_bytes());
        Ok(Self(Arc::new(site.caller(&request.headers).await?), query))
    }
}

async fn audit(Asking(caller, query): Asking) -> Result<Response, Refused> {
    let headings = [
        "Entry",
        "Time",
        "UTC time",
        "Who",
        "What happened",
        "Outcome",
        "Reason",
        "Customer",
        "Amount",
        "Action",
        "Reference",
        "Details",
        "Fingerprint",
    ];
    let (name, narrator) = (format!("audit-{}", caller.moment.today), Arc::new(Narrator::new(&caller).await?));
    download(&name, headings, &audit_filters(&query), move |arguments: Arguments| {
        let (caller, narrator) = (caller.clone(), narrator.clone());
        async move {
            Ok(caller.engine.audit_log(&caller.actor, &arguments).await?.map(|entry| audit_cells(&narrator, entry)))
        }
    })
    .await
}

fn audit_cells(narrator: &Narrator, entry: AuditEntry) -> [String; 13] {
    [
        entry.seq.to_string(),
        narrator.local(entry.ts).strftime("%F %T").to_string(),
        entry.ts.to_string(),
        narrator.who(&entry).to_owned(),
        narrator.sentence(&entry),
        narrator.outcome(&entry).to_owned(),
        entry.reason.unwrap_or_default(),
        entry.payer_name.unwrap_or_default(),
        if entry.amount_cents.is_positive() { entry.amount_cents.plain() } else { String::new() },
        entry.tool,
        entry.result_id.unwrap_or_default(),
        entry.params_summary.to_string(),
        entry.hash,
    ]
}

async fn reconciliation(Asking(caller, query): Asking) -> Result<Response, Refused> {
    let headings = [
        "Invoice",
        "Customer",
        "Date",
        "Status",
        "Needs a person",
        "Due",
        "Paid",
        "Owed",
        "Held",
        "Explanation",
        "Note",
        "ID",
    ];
    let cells = |row: ReconciledRow| {
        let explanation = row.in_full();
        [
            row.number.unwrap_or_default(),
            row.payer_name,
            row.date.to_string(),
            row.status.to_string(),
            if row.needs_person { "yes" } else { "no" }.to_owned(),
            row.amount_due_cents.plain(),
            row.amount_paid_cents.plain(),
            row.owed_cents.plain(),
            row.held_cents.plain(),
            explanation,
            row.resolution.map(|resolution| resolution.note).unwrap_or_default(),
            row.id,
        ]
    };
    let name = format!("reconciliation-{}", caller.moment.today);
    download(&name, headings, &[reconciliation_filter(&query)], move |arguments: Arguments| {
        let caller = caller.clone();
        async move { Ok(caller.engine.reconciliation(&caller.actor, &arguments).await?.0.map(cells)) }
    })
    .await
}

async fn payments(Asking(caller, query): Asking) -> Result<Response, Refused> {
    let headings = [
        "Date",
        "Type",
        "Status",
        "Customer",
        "Invoices",
        "Description",
        "Amount",
        "Fees",
        "Net",
        "Payout",
        "Pinch ID",
        "ID",
    ];
    let cells = |line: EntryLine| {
        [
            line.date.to_string(),
            line.kind,
            line.status,
            line.customer,
            line.invoices,
            line.description,
            line.amount.plain(),
            line.fees.map(Cents::plain).unwrap_or_default(),
            line.net.map(Cents::plain).unwrap_or_default(),
            line.payouts,
            line.pinch_id,
            line.id,
        ]
    };
    let (name, period) =
        (format!("payments-{}", caller.moment.today), ["from", "to"].map(|name| (name, query.get(name))));
    download(&name, headings, &period, move |arguments: Arguments| {
        let caller = caller.clone();
        async move { Ok(caller.engine.entry_lines(&caller.actor, &arguments).await?.map(cells)) }
    })
    .await
}

async fn files_report(Asking(caller, query): Asking) -> Result<Response, Refused> {
    let report = caller
        .engine
        .kept_report(&caller.actor, query.get("report"))
        .await?
        .ok_or_else(|| Error::not_found("report"))?;
    Ok(attachment("application/json", "reconciliation.json", Body::from(report.into_json().await?)))
}
