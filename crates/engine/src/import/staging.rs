//! Writes an import's new customers and invoices, unseen, in transactions so short that agents' calls get between them.

use std::time::{Duration, Instant};

use jiff::Timestamp;
use settlemate_domain::Cents;
use settlemate_domain::books::{Customer, Invoice, InvoiceOrigin};
use settlemate_domain::calendar::Moment;
use settlemate_importer::{self as importer, Export};
use settlemate_store::Tx;
use settlemate_store::imports::{BatchTotals, Imported, StagedCustomer, StagedInvoice};

use super::customers::with_blanks_filled;
use super::plan::Plan;
use super::running::Run;
use crate::Result;
use crate::blocking::off_thread;
use crate::ids::new_id;
use crate::ledger::{NewInvoice, new_customer, present};

/// The rows in one transaction. Larger pieces cost less in all, so they grow for as long as no one else is writing.
const SMALLEST_PIECE: usize = 512;
const LARGEST_PIECE: usize = 8192;
/// Sorting this many invoices at a time by customer saves a third of what a large import writes to disk: a piece then
/// touches few pages of the index by customer, and still few of the index by number.
const SORTED_TOGETHER: usize = 8192;
/// Long enough between pieces for another process that is waiting to take the lock.
const PAUSE: Duration = Duration::from_micros(600);
/// What is done when the first piece starts, and when the last one ends.
const PERCENT: (usize, usize) = (5, 95);

pub(super) struct Staged {
    pub batch: i64,
    pub totals: BatchTotals,
    /// For each of the export's customers who is here now.
    pub customer_ids: Vec<Option<String>>,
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
        let write = async move |tx: &mut Tx| change(tx).await.map(|()| tx.head().audit_seq);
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

pub(super) async fn stage(run: &Run<'_>, export: &Export, plan: &Plan, since: Timestamp) -> Result<Staged> {
    let begin = async |tx: &mut Tx| {
        let imported = Imported { staged_from: Some(new_id("")), ..tx.imported().await? };
        tx.save_imported(&imported).await?;
        Ok((imported.shown_batch + 1, tx.head().moment, tx.head().audit_seq))
    };
    let (batch, moment, audit_seq) = run.write(PERCENT.0, begin).await?;

    let mut added: Vec<&importer::Invoice> =
        plan.added.iter().filter_map(|&index| export.invoices.get(index)).collect();
    let (mut totals, mut balances) = (BatchTotals::default(), vec![Cents::ZERO; export.customers.len()]);
    for invoice in &added {
        totals.add(invoice.due, invoice.owing, present(plan.customer_ids.get(invoice.customer))?.as_deref());
        *present(balances.get_mut(invoice.customer))? += invoice.owing;
    }
    let (mut customer_ids, mut customers) = (plan.customer_ids.clone(), Vec::<StagedCustomer>::new());
    let listed = export.customers.iter().zip(balances).zip(&mut customer_ids).zip(plan.new_customers(export));
    for (((theirs, balance), id), _) in listed.filter(|(_, is_new)| *is_new) {
        let customer = with_blanks_filled(new_customer(&theirs.name, moment.now), theirs);
        *id = Some(customer.id.clone());
        totals.new_customers += 1;
        customers
            .push(StagedCustomer(Customer { balance_cents: balance, collectable_cents: balance, ..customer }, batch));
    }

    for window in added.as_chunks_mut::<SORTED_TOGETHER>().0 {
        window.sort_by_key(|invoice| customer_ids.get(invoice.customer));
    }
    let rows = customers.len() + added.len();
    let mut pieces = Pieces {
        run,
        size: SMALLEST_PIECE,
        audit_seq,
        is_shared: false,
        last_commit: Instant::now(),
        rows_done: 0,
        rows,
    };
    let (mut customers, mut added) = (customers.into_iter(), added.into_iter());
    while customers.len() > 0 {
        let piece: Vec<StagedCustomer> = customers.by_ref().take(pieces.size).collect();
        pieces.write(piece.len(), async move |tx: &mut Tx| Ok(tx.stage_customers(&piece).await?)).await?;
    }
    while added.len() > 0 {
        let mut piece: Vec<StagedInvoice> = Vec::with_capacity(pieces.size.min(added.len()));
        for theirs in added.by_ref().take(pieces.size) {
            let customer_id = present(customer_ids.get(theirs.customer).and_then(Option::as_deref))?;
            piece.push(StagedInvoice(new_invoice(theirs, customer_id, moment), batch));
        }
        pieces.write(piece.len(), async move |tx: &mut Tx| Ok(tx.stage_invoices(&piece).await?)).await?;
    }
    Ok(Staged { batch, totals, customer_ids, since })
}

fn new_invoice(theirs: &importer::Invoice, customer_id: &str, moment: Moment) -> Invoice {
    let invoice = NewInvoice {
        customer_id,
        number: Some(&theirs.number),
        description: &theirs.description,
        due_date: theirs.due,
        amount: theirs.total,
        origin: InvoiceOrigin::Import,
    };
    Invoice { issued_on: theirs.issued, credited_cents: theirs.total - theirs.owing, ..invoice.issued(moment) }
}
