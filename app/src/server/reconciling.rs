//! Turns the reconciler's results into the filters, totals and rows that the pages show.

use settlemate_engine::books::reconciling::kept::{KeptOrphan, KeptReport};
use settlemate_reconcile::{Amount, Entry, RiskDirection, Status, UNSPECIFIED_ASSET};

use super::Paging;
use crate::Values;
use crate::components::{FilesReport, LedgerLine};
use crate::format::number;

const ORPHANS: &str = "orphans";

/// The filter of the reconciliation table and of its export, as the engine names it.
pub fn reconciliation_filter(query: &Values) -> (&'static str, &str) {
    match query.get("status") {
        "needs_person" => ("needsPerson", "true"),
        status => ("status", status),
    }
}

fn money(amount: Amount, asset: Option<&str>) -> String {
    settlemate_reconcile::money(amount, asset.unwrap_or(UNSPECIFIED_ASSET))
}

fn entry_line(entry: &Entry) -> LedgerLine {
    let at_risk = |direction: RiskDirection| {
        if entry.risk_direction == direction {
            money(entry.amount_at_risk, entry.asset.as_deref())
        } else {
            String::new()
        }
    };
    LedgerLine {
        title: entry.invoice_id.to_string(),
        party: entry.buyer.as_deref().unwrap_or_default().to_owned(),
        status: entry.status.label().to_owned(),
        is_closed: entry.status == Status::Reconciled,
        needs_person: entry.escalation_required,
        due: money(entry.amount_due, entry.asset.as_deref()),
        owed: at_risk(RiskDirection::Owed),
        held: at_risk(RiskDirection::Held),
        explanation: entry.explain_in_dollars().to_string(),
        ..LedgerLine::default()
    }
}

fn orphan_line(orphan: &KeptOrphan) -> LedgerLine {
    LedgerLine {
        title: orphan.payment_id.as_deref().unwrap_or("A payment with no id").to_owned(),
        status: "Orphan".to_owned(),
        needs_person: true,
        held: if orphan.is_settled { money(orphan.amount, orphan.asset.as_deref()) } else { String::new() },
        explanation: match orphan.invoice_id.as_deref() {
            Some(id) => format!("It names invoice {id}, which is not in the file."),
            None => "It names no invoice.".to_owned(),
        },
        ..LedgerLine::default()
    }
}

fn totals(report: &KeptReport) -> Values {
    let summary = &report.summary;
    let counts = [
        ("Invoices", summary.invoices),
        ("Need a person", summary.escalations),
        ("Orphan payments", report.orphans.len()),
    ];
    let mut totals: Vec<(String, String)> = counts.map(|(name, count)| (name.to_owned(), number(count))).into();
    let at_risk = summary.amount_at_risk_by_asset.iter();
    let at_risk =
        at_risk.flat_map(|(asset, exposure)| [("Owed", asset, exposure.owed), ("Held", asset, exposure.held)]);
    let uncredited = summary.amount_uncredited_by_asset.iter().map(|(asset, amount)| ("Not credited", asset, *amount));
    let amounts = at_risk.chain(uncredited).filter(|(.., amount)| !amount.is_zero());
    totals.extend(amounts.map(|(name, asset, amount)| (name.to_owned(), money(amount, Some(asset)))));
    Values(totals)
}

/// One page of a report on uploaded files, filtered by the query. Entries that need a person come first.
pub(crate) fn files_report(report: &KeptReport, query: &Values) -> FilesReport {
    let (summary, wanted) = (&report.summary, query.get("status"));
    let filter = |value: &str, label: &str, count: usize| (value.to_owned(), format!("{label} ({})", number(count)));
    let mut filters = vec![filter("", "All", summary.invoices)];
    filters.extend(summary.by_status.iter().map(|(status, count)| filter(status.as_str(), status.label(), *count)));
    filters.extend((!report.orphans.is_empty()).then(|| filter(ORPHANS, "Orphans", report.orphans.len())));

    let (paging, status) = (Paging::new(query, 25), wanted.parse::<Status>().ok());
    let lines = if wanted == ORPHANS {
        paging.of_rows(report.orphans.iter(), report.orphans.len(), orphan_line)
    } else {
        let those = |needs_person: bool| {
            report.ledger.iter().filter(move |entry| {
                entry.escalation_required == needs_person && status.is_none_or(|it| it == entry.status)
            })
        };
        let count =
            status.map_or(summary.invoices, |status| summary.by_status.get(&status).copied().unwrap_or_default());
        paging.of_rows(those(true).chain(those(false)), count, entry_line)
    };
    FilesReport { filters, totals: totals(report), lines }
}
