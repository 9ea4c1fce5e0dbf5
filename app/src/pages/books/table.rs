//! The reconciliation table: every invoice, and whether it is safe to close.

use leptos::prelude::*;
use leptos::server_fn::codec::Json;
use settlemate_domain::Cents;
use settlemate_domain::books::{BookStatus, BooksSummary, ReconciledRow};
use settlemate_domain::words::counted;

use super::BooksTabs;
use crate::components::{
    Address, Callout, Download, Ledger, LedgerLine, PageHeader, Paged, Pager, Stat, Tabs, Tone, loaded,
};
use crate::format::{capitalised, customer_path, number, resolution};
use crate::{Problem, RECONCILIATION_EXPORT_PATH, Values};

const STATUSES: &[(&str, &str)] = &[
    ("", "All"),
    ("needs_person", "Needs you"),
    ("overpaid", "Overpaid"),
    ("orphan", "Orphans"),
    ("underpaid", "Underpaid"),
    ("unpaid", "Unpaid"),
    ("reconciled", "Reconciled"),
];

#[server(prefix = "/ui", endpoint = "reconciliation", input = Json)]
async fn load_table(address: Address) -> Result<(Values, Paged<ReconciledRow>, BooksSummary), Problem> {
    use settlemate_engine::books::reconciling::{Reconcile, Reconciliation};
    crate::server::signed_in(|caller| async move {
        let query = address.values();
        let paging = crate::server::Paging::new(&query, 25);
        let filter = crate::server::reconciliation_filter(&query);
        let Reconciliation { page: rows, summary } = caller.call::<Reconcile>(&paging.query(&[filter])).await?;
        Ok((query.without(&["page"]), paging.of(rows), summary))
    })
    .await
}

#[component]
pub fn Reconciliation() -> impl IntoView {
    loaded(load_table, draw)
}

fn line(row: ReconciledRow) -> LedgerLine {
    let shown = |amount: Cents| if amount.is_positive() { amount.to_string() } else { String::new() };
    let can_resolve = row.needs_person || row.held_cents.is_positive();
    LedgerLine {
        title: row.number.unwrap_or_else(|| "No invoice".to_owned()),
        party: row.payer_name,
        party_href: Some(customer_path(&row.payer_id)),
        status: capitalised(row.status.as_str()),
        is_closed: row.status == BookStatus::Reconciled,
        needs_person: row.needs_person,
        due: shown(row.amount_due_cents),
        owed: shown(row.owed_cents),
        held: shown(row.held_cents),
        explanation: row.explanation,
        payments: row.payments,
        resolution: row.resolution.as_ref().map(resolution),
        resolve_href: can_resolve.then(|| format!("/books/resolve/{}", row.id)),
    }
}

fn draw((query, Paged { items, place }, summary): (Values, Paged<ReconciledRow>, BooksSummary)) -> AnyView {
    let lines = items.into_iter().map(line).collect();
    let payouts = (summary.payouts_with_exceptions > 0).then(|| {
        view! {
            <Callout tone=Tone::Warning text=format!("Something is unexplained in {}.", counted(summary.payouts_with_exceptions, "payout"))>
                <a class="button button-small" href="/books/payouts">"See payouts"</a>
            </Callout>
        }
    });
    let reconciled = summary.by_status.get(BookStatus::Reconciled.as_str()).copied().unwrap_or_default();
    let export = view! { <Download href=query.link(RECONCILIATION_EXPORT_PATH) label="Export CSV" /> };
    view! {
        <BooksTabs />
        <PageHeader title="Books" about="Which invoices are safe to close, and which need a person.">{export}</PageHeader>
        <div class="stack">
            {payouts}
            <dl class="stats">
                <Stat label="Needs you" figure=number(summary.needs_person) note=format!("{} safe to close", number(reconciled)) />
                <Stat label="Owed" figure=summary.owed_cents.to_string() note="Not yet received" />
                <Stat label="Held" figure=summary.held_cents.to_string() note="May have to go back" />
            </dl>
            <section class="card min-w-0" aria-label="Invoices">
                <div class="mb-4"><Tabs label="Status" query=query name="status" choices=STATUSES /></div>
                <Ledger lines=lines />
                <Pager label="the table" place=place />
            </section>
        </div>
    }
    .into_any()
}
