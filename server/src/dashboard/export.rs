//! The dashboard's downloads.

use std::sync::Arc;

use axum::Router;
use axum::body::Body;
use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::response::Response;
use axum::routing::get;
use settlemate_app::server::{Caller, Narrator, Site, audit_filters, invoice_filters, reconciliation_filter};
use settlemate_app::{
    AGED_EXPORT_PATH, AUDIT_EXPORT_PATH, FILES_REPORT_PATH, INVOICES_EXPORT_PATH, PAYMENTS_EXPORT_PATH,
    RECONCILIATION_EXPORT_PATH, Values,
};
use settlemate_domain::ageing::{AGE_BANDS, AgedCustomer};
use settlemate_domain::audit::AuditEntry;
use settlemate_domain::books::{InvoiceRow, ReconciledRow};
use settlemate_domain::fields::Arguments;
use settlemate_domain::page::Page;
use settlemate_domain::{Cents, Error};
use settlemate_engine::entries::CashLine;

use super::spreadsheet::{attachment, download};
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
    let (name, period) =
        (format!("payments-{}", caller.moment.today), ["from", "to"].map(|name| (name, query.get(name))));
    download(&name, headings, &period, move |arguments: Arguments| {
        let caller = caller.clone();
        async move { Ok(caller.engine.cashbook(&caller.actor, &arguments).await?.map(cells)) }
    })
    .await
}

async fn aged(Asking(caller, query): Asking) -> Result<Response, Refused> {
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
    let asked = Arguments::from_iter([("asAt".to_owned(), query.get("asAt").into())]);
    let report = caller.engine.aged_receivables(&caller.actor, &asked).await?;
    let page = Page { items: report.customers, count: 0, next_cursor: None }.map(cells);
    download(&format!("aged-receivables-{}", report.as_at), headings, &[], move |_| {
        std::future::ready(Ok(page.clone()))
    })
    .await
}

async fn invoices(Asking(caller, query): Asking) -> Result<Response, Refused> {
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
            row.invoice_id,
        ]
    };
    let (name, filters) = (format!("invoices-{}", caller.moment.today), invoice_filters(&query, caller.moment.today));
    download(&name, headings, &filters.pairs(), move |arguments: Arguments| {
        let caller = caller.clone();
        async move { Ok(caller.engine.invoices(&caller.actor, &arguments).await?.0.map(cells)) }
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
