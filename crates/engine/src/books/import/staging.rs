//! Writes an import's new customers and invoices, unseen, in transactions so short that agents' calls get between them.

use std::time::{Duration, Instant};

use jiff::Timestamp;
use settlemate_domain::Cents;
use settlemate_domain::books::Customer;
use settlemate_domain::ledger::{Accounts, Event, Extract, Posting, post};
use settlemate_importer as importer;
use settlemate_importer::Export;
use settlemate_store::Tx;
use settlemate_store::imports::{BatchTotals, Imported};

use super::conflict;
use super::customers::with_blanks_filled;
use super::plan::{Contact, Plan, new_invoice};
use crate::Result;
use crate::background::off_thread;
use crate::books::Books;
use crate::ledger::{Origin, new_customer, present};

/// The rows in one transaction. Larger pieces cost less in all, so they grow for as long as no one else is writing.
const SMALLEST_PIECE: usize = 512;
const LARGEST_PIECE: usize = 8192;
/// Sorting this many invoices at a time by customer saves a third of what a large import writes to disk: a piece then
/// touches few pages of the index by customer, and still few of the index by number.
const SORTED_TOGETHER: usize = 8192;
/// The pause between pieces: long enough for another process that is waiting to take the write lock.
const PAUSE: Duration = Duration::from_micros(600);
/// The progress, in percent, when the first piece starts and when the last one ends.
const PERCENT: (usize, usize) = (5, 95);

pub(super) struct Staged {
    pub batch: i64,
    pub totals: BatchTotals,
    pub origin: Origin,
    /// When the import began to read the books.
    pub since: Timestamp,
}

struct Pieces<'a> {
    run: &'a Run<'a>,
    size: usize,
    audit_seq: i64,
    is_shared: bool,
    last_commit: Instant,
    rows_done: usize,
    rows: usize,
}

impl Pieces<'_> {
    async fn write(&mut self, rows: usize, change: impl AsyncFn(&mut Tx) -> Result<()> + Send + 'static) -> Result<()> {
        self.rows_done += rows;
        let percent = PERCENT.0 + (PERCENT.1 - PERCENT.0) * self.rows_done / self.rows;
        let write = async move |tx: &mut Tx| change(tx).await.map(|()| tx.snapshot().audit_seq);
        if let Some(left) = PAUSE.checked_sub(self.last_commit.elapsed()) {
            // Tokio's timer would round it up to two milliseconds, and there are hundreds of pieces.
            off_thread(move || std::thread::sleep(left)).await?;
        }
        let audit_seq = self.run.write(percent, write).await?;
        self.is_shared |= std::mem::replace(&mut self.audit_seq, audit_seq) != audit_seq;
        self.size = if self.is_shared { SMALLEST_PIECE } else { (2 * self.size).min(LARGEST_PIECE) };
        self.last_commit = Instant::now();
        Ok(())
    }
}

pub(super) async fn stage(
    run: &Run<'_>,
    origin: Origin,
    export: &Export,
    plan: &Plan,
    since: Timestamp,
) -> Result<Staged> {
    let staged_from = Some(plan.staged_from.clone());
    let begin = async move |tx: &mut Tx| {
        let imported = Imported { staged_from: staged_from.clone(), ..tx.imported().await? };
        tx.save_imported(&imported).await?;
        Ok((imported.shown_batch + 1, tx.snapshot().clone()))
    };
    let (batch, snapshot) = run.write(PERCENT.0, begin).await?;
    let mut added: Vec<&importer::Invoice> =
        plan.staged.iter().filter_map(|&index| export.invoices.get(index)).collect();
    let mut balances = vec![Cents::ZERO; export.customers.len()];
    for invoice in &added {
        *present(balances.get_mut(invoice.customer))? += invoice.owing;
    }
    let listed = export.customers.iter().zip(balances).zip(&plan.contacts);
    let customer = |((theirs, balance), contact): ((&importer::Customer, Cents), &Contact)| {
        let customer = with_blanks_filled(new_customer(&theirs.name, snapshot.moment.now), theirs);
        Customer { id: contact.id.clone(), balance_cents: balance, collectable_cents: balance, ..customer }
    };
    let customers: Vec<Customer> = listed.filter(|(_, it)| it.is_new && it.is_needed).map(customer).collect();
    let mut totals = BatchTotals::default();
    totals.new_customers = customers.len().try_into().unwrap_or_default();
    added.chunks_mut(SORTED_TOGETHER).for_each(|window| window.sort_by_key(|invoice| invoice.customer));

    let rows = customers.len() + added.len();
    let (audit_seq, last_commit) = (snapshot.audit_seq, Instant::now());
    let mut pieces = Pieces { run, size: SMALLEST_PIECE, audit_seq, is_shared: false, last_commit, rows_done: 0, rows };
    let (mut customers, mut added) = (customers.into_iter(), added.as_slice());
    while customers.len() > 0 {
        let piece: Vec<Customer> = customers.by_ref().take(pieces.size).collect();
        pieces
            .write(piece.len(), async move |tx: &mut Tx| Ok(tx.stage(batch, &piece, &Posting::default()).await?))
            .await?;
    }
    let as_at = export.as_at.unwrap_or(snapshot.moment.today).min(snapshot.moment.today);
    while let Some(rows) = added.split_off(..pieces.size.min(added.len())).filter(|rows| !rows.is_empty()) {
        let mut piece = Posting::default();
        for rows in rows.chunk_by(|one, other| one.customer == other.customer) {
            let contact = present(plan.contacts.get(present(rows.first())?.customer))?;
            let new_invoices = rows.iter().map(|theirs| new_invoice(theirs, contact, snapshot.moment, as_at)).collect();
            let event = Event::Extracted(Extract { new_invoices, ..Extract::new(&contact.id, as_at) }.into());
            let posting = post(event, Accounts::default(), &origin.context(&snapshot))?;
            posting.invoices.iter().for_each(|change| totals.add(&change.after, !contact.is_new));
            piece.append(posting);
        }
        pieces.write(rows.len(), async move |tx: &mut Tx| Ok(tx.stage(batch, &[], &piece).await?)).await?;
    }
    Ok(Staged { batch, totals, origin, since })
}

pub(super) struct Run<'a> {
    pub books: &'a Books,
    pub id: &'a str,
    pub report: &'a (dyn Fn(usize) + Sync),
}

impl Run<'_> {
    /// Makes a change, unless the import has been given up.
    pub async fn write<T: Send + 'static>(
        &self,
        percent: usize,
        change: impl AsyncFn(&mut Tx) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let id = self.id.to_owned();
        let written = self.books.store.write(async move |tx: &mut Tx| -> Result<T> {
            keep_turn(tx, &id, percent).await?;
            change(tx).await
        });
        written.await.inspect(|_| (self.report)(percent))
    }
}

pub(super) async fn keep_turn(tx: &mut Tx, id: &str, percent: usize) -> Result<()> {
    let is_running = tx.touch_import(id, i64::try_from(percent).unwrap_or_default()).await?;
    if is_running { Ok(()) } else { Err(conflict(INTERRUPTED)) }
}

pub(super) const INTERRUPTED: &str = "The import was interrupted, and nothing was imported. Try again.";
