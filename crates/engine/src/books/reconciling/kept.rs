//! Reports on uploaded files. They are no part of the books, but are in the database so that any server can
//! show them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};
use settlemate_domain::books::ListedReport;
use settlemate_domain::sensitive::mask_digit_runs;
use settlemate_domain::{Error, ErrorCode, input};
use settlemate_reconcile::{Amount, Counted, Entry, Orphan, Report, Summary, Text};
use settlemate_store::{Tx, from_json, text_parts, to_json};

use super::files::BillingFiles;
use crate::attempt::{Access, Attempt};
use crate::background::off_thread;
use crate::books::Books;
use crate::ids::new_id;
use crate::ledger::present;
use crate::operation::Operation;
use crate::{Actor, Result};

const MOST_KEPT: usize = 200;
/// The most lines in a kept report, since showing any page of it reads all of it.
const MOST_LINES: usize = 200_000;
/// The fields of a payment that the reconciler reads. Any other could hold a bank number, and is masked.
const READ_FIELDS: [&str; 9] =
    ["payment_id", "invoice_id", "amount", "asset", "network", "tx_hash", "log_index", "status", "paid_at"];

type Members = BTreeMap<String, Box<RawValue>>;

/// A stored report of the reconciler on uploaded files.
#[derive(Serialize, Deserialize)]
pub struct KeptReport {
    pub summary: Summary,
    pub ledger: Vec<Entry>,
    pub orphans: Vec<KeptOrphan>,
}

/// A payment in a stored report that belongs to no invoice.
#[derive(Serialize, Deserialize)]
pub struct KeptOrphan {
    pub payment_id: Option<Text>,
    pub invoice_id: Option<Text>,
    pub amount: Amount,
    pub asset: Option<Text>,
    pub is_settled: bool,
    written: Members,
}

/// A report as the command writes it.
#[derive(Serialize)]
struct Download<'a> {
    summary: &'a Summary,
    ledger: &'a [Entry],
    orphan_payments: Vec<&'a Members>,
}

/// The id under which the transfers that a report has credited are stored.
fn counted_id(report_id: &str) -> String {
    format!("{report_id} counted")
}

fn is_read(name: &str) -> bool {
    READ_FIELDS.contains(&name.trim().to_lowercase().replace([' ', '-'], "_").as_str())
}

fn masked(value: Box<RawValue>) -> Result<Box<RawValue>> {
    let text: String = from_json(value.get()).unwrap_or_else(|_| value.get().to_owned());
    let masked = mask_digit_runs(&text);
    if masked == text { Ok(value) } else { present(to_raw_value(&masked).ok()) }
}

fn kept_orphan(orphan: &Orphan) -> Result<KeptOrphan> {
    let Orphan { payment_id, invoice_id, amount, asset, is_settled, written } = orphan;
    let keep = |(name, value): (String, Box<RawValue>)| {
        let value = if is_read(&name) { value } else { masked(value)? };
        Ok((name, value))
    };
    Ok(KeptOrphan {
        payment_id: payment_id.clone(),
        invoice_id: invoice_id.clone(),
        amount: *amount,
        asset: asset.clone(),
        is_settled: *is_settled,
        written: from_json::<Members>(written)?.into_iter().map(keep).collect::<Result<Members>>()?,
    })
}

fn kept_json(report: &Report) -> Result<String> {
    if report.summary().invoices + report.orphans().len() > MOST_LINES {
        let message = format!("This report has over {MOST_LINES} lines, so use the command settlemate reconcile.");
        return Err(Error::new(ErrorCode::InvalidBody, message).into());
    }
    let orphans = report.orphans().iter().map(kept_orphan).collect::<Result<Vec<KeptOrphan>>>()?;
    Ok(to_json(&KeptReport { summary: report.summary().clone(), ledger: report.entries().collect(), orphans })?)
}

impl KeptReport {
    pub async fn into_json(self) -> Result<String> {
        let write = move || {
            let orphan_payments = self.orphans.iter().map(|orphan| &orphan.written).collect();
            to_json(&Download { summary: &self.summary, ledger: &self.ledger, orphan_payments })
        };
        Ok(off_thread(write).await??)
    }
}

input! {
    /// Remove a report that was kept.
    pub struct RemoveReport {
        pub report_id: String,
    }
}

impl Operation for RemoveReport {
    type Area = Books;
    type Output = ();
    const ACCESS: Access = Access::Bookkeeper("admin_remove_report");

    async fn run(self, books: &Books, attempt: &Attempt) -> Result<()> {
        let remove = async |tx: &mut Tx, attempt: &mut Attempt, Self { report_id }: &Self| {
            attempt.entry.result_id = Some(report_id.clone());
            let was_there = tx.remove_report(report_id, &[report_id, &counted_id(report_id)]).await?;
            if was_there { Ok(()) } else { Err(Error::not_found("report").into()) }
        };
        attempt.commit(&books.store, self, remove).await
    }
}

impl Books {
    /// Reconciles files and keeps the report, whose id it returns. A transfer that a kept report has credited to some
    /// other invoice is not counted again.
    pub async fn check_files(&self, actor: &Actor, files: BillingFiles) -> Result<String> {
        let (mut db, snapshot) = actor.read(&self.store).await?;
        let (kept, mut earlier) = (db.reports().await?, Counted::default());
        if kept.len() >= MOST_KEPT {
            return Err(Error::conflict(format!("{MOST_KEPT} reports are kept already. Remove one first.")).into());
        }
        for report in kept.iter().rev() {
            if let Some(text) = db.report(&counted_id(&report.id)).await? {
                let add = move || {
                    hex::decode(text).ok().and_then(|bytes| Counted::from_bytes(&bytes)).map(|it| {
                        earlier.extend(&it);
                        earlier
                    })
                };
                earlier = present(off_thread(add).await?)?;
            }
        }
        drop(db);
        let names = [&files.invoices, &files.payments, &files.service_calls].into_iter().flatten();
        let file_names =
            Some(Vec::from_iter(names.map(|file| file.name.as_str())).join(", ").chars().take(300).collect());
        let report = self.reconcile_after(actor, files, Some(earlier)).await?;
        let [invoices, escalations] =
            [report.summary().invoices, report.summary().escalations].map(|it| it.try_into().ok());
        let (id, made_by, made_on) = (new_id::<String>("report"), actor.name(), Some(snapshot.moment.today));
        let listed = ListedReport { id: id.clone(), file_names, made_by, made_on, invoices, escalations };
        let texts = move || kept_json(&report).map(|json| [hex::encode(report.counted().to_bytes()), json]);
        let (texts, store) = (self.reconciling.turn().await.run(texts).await??, self.store.clone());
        self.tasks
            .detach(async move {
                // The report is listed before its parts are written, so that one which is cut short can be removed.
                store.write(async move |tx: &mut Tx| tx.add_report(&listed).await).await?;
                for (id, text) in [counted_id(&id), id.clone()].into_iter().zip(texts) {
                    let parts = text_parts(&text);
                    for (index, part) in parts.iter().enumerate() {
                        let (id, part, left) = (id.clone(), (*part).to_owned(), parts.len() - index - 1);
                        store.write(async move |tx: &mut Tx| tx.add_report_part(&id, left, &part).await).await?;
                    }
                }
                Ok(id)
            })
            .await
    }

    /// The reports that are kept, latest first.
    pub async fn kept_reports(&self, actor: &Actor) -> Result<Vec<ListedReport>> {
        Ok(actor.read(&self.store).await?.0.reports().await?)
    }

    pub async fn kept_report(&self, actor: &Actor, id: &str) -> Result<Option<KeptReport>> {
        if self.kept_reports(actor).await?.iter().all(|report| report.id != id) {
            return Ok(None);
        }
        let turn = self.reconciling.turn().await;
        let Some(json) = self.store.read().await?.report(id).await? else { return Ok(None) };
        Ok(Some(turn.run(move || from_json(&json)).await??))
    }
}
