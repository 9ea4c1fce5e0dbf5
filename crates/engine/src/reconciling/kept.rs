//! The latest reports on uploaded files. They are no part of the books, but are in the database so that any server can
//! show them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};
use settlemate_domain::sensitive::mask_digit_runs;
use settlemate_domain::{Error, ErrorCode};
use settlemate_reconcile::{Amount, Entry, Orphan, Report, Summary, Text};
use settlemate_store::{Tx, from_json, text_parts, to_json};

use crate::blocking::off_thread;
use crate::ids::new_id;
use crate::ledger::present;
use crate::{Actor, Engine, Result};

const MOST_KEPT: i64 = 3;
/// Each page of a report reads all of it.
const MOST_LINES: usize = 200_000;
/// The reconciler's own fields of a payment. Any other could hold a bank number.
const READ_FIELDS: [&str; 9] =
    ["payment_id", "invoice_id", "amount", "asset", "network", "tx_hash", "log_index", "status", "paid_at"];

type Members = BTreeMap<String, Box<RawValue>>;

#[derive(Serialize, Deserialize)]
pub struct KeptReport {
    pub summary: Summary,
    pub ledger: Vec<Entry>,
    pub orphans: Vec<KeptOrphan>,
}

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

impl Engine {
    /// Returns the id to ask for it by.
    pub async fn keep_report(&self, report: Report) -> Result<String> {
        let json = self.inner.reconciling.turn().await.run(move || kept_json(&report)).await??;
        let (store, id) = (self.store().clone(), new_id("report"));
        self.detached(async move {
            let parts = text_parts(&json);
            for (index, part) in parts.iter().enumerate() {
                let (id, part, left) = (id.clone(), (*part).to_owned(), parts.len() - index - 1);
                store.write(async move |tx: &mut Tx| tx.add_report_part(&id, left, &part).await).await?;
            }
            while store.write(async |tx: &mut Tx| tx.drop_old_report_part(MOST_KEPT).await).await? {}
            Ok(id)
        })
        .await
    }

    pub async fn kept_report(&self, actor: &Actor, id: &str) -> Result<Option<KeptReport>> {
        actor.may_read_books()?;
        if id.is_empty() {
            return Ok(None);
        }
        let turn = self.inner.reconciling.turn().await;
        let Some(json) = self.store().read().await?.report(id).await? else { return Ok(None) };
        Ok(Some(turn.run(move || from_json(&json)).await??))
    }
}
