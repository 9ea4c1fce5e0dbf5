//! The dashboard's downloads.

use std::sync::Arc;

use axum::Router;
use axum::body::Body;
use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::response::Response;
use axum::routing::get;
use futures::stream;
use serde_json::json;
use settlemate_app::server::{Caller, Narrator, Site, audit_filters, invoice_filters, reconciliation_filter};
use settlemate_app::{
    AGED_EXPORT_PATH, AUDIT_EXPORT_PATH, FILES_REPORT_PATH, INVOICES_EXPORT_PATH, PAYMENTS_EXPORT_PATH,
    RECONCILIATION_EXPORT_PATH, Values,
};
use settlemate_domain::ageing::{AGE_BANDS, AgedCustomer};
use settlemate_domain::audit::AuditEntry;
use settlemate_domain::books::{InvoiceRow, ReconciledRow};
use settlemate_domain::json::object;
use settlemate_domain::page::Page;
use settlemate_domain::{Cents, Error};
use settlemate_engine::books::ageing::AgeReceivables;
use settlemate_engine::books::audit::{AuditLog, ReadAuditLog};
use settlemate_engine::books::cashbook::CashLine;
use settlemate_engine::books::export::ReadCashbook;
use settlemate_engine::books::invoices::{Invoices, ListInvoices};
use settlemate_engine::books::reconciling::{Reconcile, Reconciliation};

use super::spreadsheet::{attachment, download, download_list};
use crate::http::Refused;

pub fn routes() -> Router<Site> {
    Router::new()
        .route(AUDIT_EXPORT_PATH, get(audit))
        .route(RECONCILIATION_EXPORT_PATH, get(reconciliation))
        .route(PAYMENTS_EXPORT_PATH, get(payments))
        .route(AGED_EXPORT_PATH, get(aged))
        .route(INVOICES_EXPORT_PATH, get(invoices))
        .route(FILES_REPORT_PATH, get(files_report))
}

/// Someone who is signed in, and the query that they sent.
struct SignedIn(Arc<Caller>, Values);

impl FromRequestParts<Site> for SignedIn {
    type Rejection = Refused;

    async fn from_request_parts(request: &mut Parts, site: &Site) -> Result<Self, Refused> {
        let query = Values::parse(request.uri.query().unwrap_or_default().as_bytes());
        Ok(Self(Arc::new(site.caller(&request.headers).await?), query))
    }
}

async fn audit(SignedIn(caller, query): SignedIn) -> Result<Response, Refused> {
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
    let narrator = Arc::new(Narrator::new(&caller).await?);
    let rows = move |log: AuditLog| Page::from(log.page).map(|entry| audit_cells(&narrator, entry));
    download_list::<ReadAuditLog, _>(caller, "audit", headings, &audit_filters(&query), rows).await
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

async fn reconciliation(SignedIn(caller, query): SignedIn) -> Result<Response, Refused> {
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
    let rows = move |table: Reconciliation| Page::from(table.page).map(cells);
    download_list::<Reconcile, _>(caller, "reconciliation", headings, &[reconciliation_filter(&query)], rows).await
}

async fn payments(SignedIn(caller, query): SignedIn) -> Result<Response, Refused> {
    let headings = [
        "Date",
        "Type",
        "Customer",
        "Invoice",
        "Description",
        "Paid on",
        "Amount",
        "Fees",
        "GST on fees",
        "Net",
        "Payout",
        "Payout date",
        "Pinch ID",
        "ID",
    ];
    let cells = |line: CashLine| {
        let (gst, payout_date) = (line.gst_on_fees(), line.payout_id.as_ref().map(|_| line.date.to_string()));
        [
            line.date.to_string(),
            line.kind,
            line.customer,
            line.invoice,
            line.description,
            line.paid_on.map(|day| day.to_string()).unwrap_or_default(),
            line.amount.plain(),
            line.fees.plain(),
            gst.plain(),
            line.net.plain(),
            line.payout_id.unwrap_or_default(),
            payout_date.unwrap_or_default(),
            line.pinch_id.unwrap_or_default(),
            line.id,
        ]
    };
    let period = ["from", "to"].map(|name| (name, query.get(name)));
    download_list::<ReadCashbook, _>(caller, "payments", headings, &period, move |page| page.map(cells)).await
}

async fn aged(SignedIn(caller, query): SignedIn) -> Result<Response, Refused> {
    let [current, month, two_months, three_months, older] = AGE_BANDS.map(|band| band.name);
    let headings = ["Customer", current, month, two_months, three_months, older, "Credit", "Total"];
    let cells = |AgedCustomer { payer_name, debt, .. }: AgedCustomer| {
        let [current, month, two_months, three_months, older] = debt.bands_cents.map(Cents::plain);
        [
            payer_name,
            current,
            month,
            two_months,
            three_months,
            older,
            (-debt.credit_cents).plain(),
            debt.total_cents.plain(),
        ]
    };
    let report = caller.call::<AgeReceivables>(&object(json!({ "asAt": query.get("asAt") }))).await?;
    let rows = report.customers.into_iter().map(cells).collect();
    Ok(download(&format!("aged-receivables-{}", report.as_at), headings, stream::iter([Ok(rows)])))
}

async fn invoices(SignedIn(caller, query): SignedIn) -> Result<Response, Refused> {
    let headings = [
        "Invoice",
        "Customer",
        "Description",
        "Due date",
        "Status",
        "Amount",
        "Paid",
        "Credited",
        "Written off",
        "Owing",
        "Collectable",
        "ID",
    ];
    let cells = |row: InvoiceRow| {
        [
            row.number,
            row.payer_name,
            row.description,
            row.due_date.to_string(),
            row.status.to_string(),
            row.amount_cents.plain(),
            row.paid_cents.plain(),
            row.credited_cents.plain(),
            row.written_off_cents.plain(),
            row.balance_cents.plain(),
            row.collectable_cents.plain(),
            row.invoice_id.into(),
        ]
    };
    let (filters, rows) =
        (invoice_filters(&query, caller.moment.today), move |list: Invoices| Page::from(list.page).map(cells));
    download_list::<ListInvoices, _>(caller, "invoices", headings, &filters.pairs(), rows).await
}

async fn files_report(SignedIn(caller, query): SignedIn) -> Result<Response, Refused> {
    let report = caller
        .engine
        .books
        .kept_report(&caller.actor, query.get("report"))
        .await?
        .ok_or_else(|| Error::not_found("report"))?;
    Ok(attachment("application/json", "reconciliation.json", Body::from(report.into_json().await?)))
}
