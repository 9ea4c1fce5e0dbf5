//! Adds an export's new invoices, and lowers those that have been paid or credited since the last one.

use std::collections::{HashMap, HashSet};

use settlemate_domain::books::{Claim, Invoice, InvoiceOrigin, number_key};
use settlemate_domain::words::counted;
use settlemate_domain::{Cents, Error, ErrorCode};
use settlemate_importer::{self as importer, Export};
use settlemate_store::Tx;

use super::ImportReport;
use crate::Result;
use crate::ledger::{self, NewInvoice, present};

/// Invoices are matched and added this many at a time, which bounds the memory that a large file takes.
const BATCH: usize = 4096;

pub(super) async fn apply(
    tx: &mut Tx,
    export: &Export,
    customer_ids: &[String],
    report: &mut ImportReport,
) -> Result<()> {
    let listed: HashSet<&str> = export.invoices.iter().map(|invoice| invoice.number.as_str()).collect();
    let mut higher: Vec<&str> = Vec::new();
    for batch in export.invoices.chunks(BATCH) {
        let numbers: Vec<&str> = batch.iter().map(|invoice| invoice.number.as_str()).collect();
        let mut by_key: HashMap<String, Vec<Invoice>> = HashMap::new();
        for ours in tx.invoices_numbered(&numbers).await? {
            by_key.entry(number_key(&ours.number)).or_default().push(ours);
        }
        let mut added: Vec<Invoice> = Vec::new();
        for theirs in batch {
            let customer_id = present(customer_ids.get(theirs.customer))?;
            let alike = by_key.get(&number_key(&theirs.number)).map_or(&[][..], Vec::as_slice);
            match same_invoice(theirs, customer_id, alike, &listed) {
                Some(ours) if ours.customer_id != *customer_id && theirs.owing.is_positive() => {
                    return Err(changed_hands(tx, export, theirs, ours).await?.into());
                }
                Some(ours) => {
                    if theirs.owing > ours.amount_cents - ours.credited_cents && !ours.is_void {
                        higher.push(&theirs.number);
                    }
                    update(tx, ours, theirs.owing, theirs.due, report).await?;
                }
                // Kept, though it owes nothing, so that an older export cannot bring it in as a debt.
                None => added.push(new_invoice(tx, customer_id, theirs, report)),
            }
        }
        tx.add_invoices(&added).await?;
    }

    for row in export.skipped.iter().filter(|row| row.owes_nothing && !row.number.is_empty()) {
        let is_named =
            |ours: &Invoice| ours.origin == InvoiceOrigin::Import && ours.number.eq_ignore_ascii_case(&row.number);
        if let Some(ours) = tx.invoices_numbered(&[&row.number]).await?.into_iter().find(is_named) {
            update(tx, &ours, Cents::ZERO, ours.due_date, report).await?;
        }
    }
    if let Some(first) = higher.first() {
        report.notes.push(format!(
            "The file shows more owing than SettleMate does on {}, starting with {first}. An import never raises a \
             balance, in case the export is an old one.",
            counted(higher.len(), "invoice")
        ));
    }
    Ok(())
}

/// Ours with the same number or, where a spreadsheet has dropped leading zeros, with the same customer and total.
fn same_invoice<'a>(
    theirs: &importer::Invoice,
    customer_id: &str,
    alike: &'a [Invoice],
    listed: &HashSet<&str>,
) -> Option<&'a Invoice> {
    let is_their_customer = |ours: &Invoice| ours.customer_id == customer_id;
    let mut exact = alike.iter().filter(|ours| ours.number.to_lowercase() == theirs.number.to_lowercase());
    let lost_zeros = |ours: &&Invoice| {
        let is_same_debt = ours.amount_cents == theirs.total || ours.due_date == theirs.due;
        is_their_customer(ours) && is_same_debt && !listed.contains(ours.number.as_str())
    };
    let theirs_exactly = exact.clone().find(|ours| is_their_customer(ours));
    theirs_exactly.or_else(|| exact.find(|ours| !ours.is_void)).or_else(|| alike.iter().find(lost_zeros))
}

fn new_invoice(tx: &Tx, customer_id: &str, theirs: &importer::Invoice, report: &mut ImportReport) -> Invoice {
    if theirs.owing.is_positive() {
        report.new_invoices += 1;
        report.new_owing_cents += theirs.owing;
    } else {
        report.closed_invoices += 1;
    }
    let invoice = NewInvoice {
        customer_id,
        number: Some(&theirs.number),
        description: &theirs.description,
        due_date: theirs.due,
        amount: theirs.total,
        origin: InvoiceOrigin::Import,
    };
    Invoice {
        issued_on: theirs.issued,
        credited_cents: theirs.total - theirs.owing,
        ..invoice.issued(tx.head().moment)
    }
}

async fn update(
    tx: &mut Tx,
    ours: &Invoice,
    owing: Cents,
    due: jiff::civil::Date,
    report: &mut ImportReport,
) -> Result<()> {
    let newly_accounted = ours.amount_cents - ours.credited_cents - owing;
    if !newly_accounted.is_positive() && due <= ours.due_date {
        report.unchanged_invoices += 1;
        return Ok(());
    }
    // An earlier row may have moved a payment on to or off this invoice.
    let ours = present(tx.invoice(&ours.id).await?)?;
    let is_ours = newly_accounted.is_positive() && is_our_own_money(tx, &ours, newly_accounted).await?;
    let lowered_by = if is_ours { Cents::ZERO } else { newly_accounted.clamp(Cents::ZERO, ours.balance()) };
    if lowered_by == Cents::ZERO && due <= ours.due_date {
        report.unchanged_invoices += 1;
        return Ok(());
    }
    report.changed_invoices += 1;
    report.lowered_by_cents += lowered_by;
    ledger::credit_invoice(tx, Invoice { due_date: due.max(ours.due_date), ..ours }, lowered_by).await
}

/// Whether `amount` is exactly the first few payments that SettleMate collected, which the accounts have now caught
/// up with. Any other amount is taken as more money, because that mistake cannot debit anyone too much.
async fn is_our_own_money(tx: &mut Tx, invoice: &Invoice, amount: Cents) -> Result<bool> {
    if !invoice.paid_cents.is_positive() {
        return Ok(false);
    }
    let mut collected = Cents::ZERO;
    let shares = tx.invoice_shares(&invoice.customer_id, &invoice.id).await?;
    Ok(shares.iter().filter(|(payment, _)| payment.claim() == Claim::Paid).any(|(_, share)| {
        collected += *share;
        collected == amount
    }))
}

async fn changed_hands(tx: &mut Tx, export: &Export, theirs: &importer::Invoice, ours: &Invoice) -> Result<Error> {
    let our_name = present(tx.customer(&ours.customer_id).await?)?.name;
    let their_name = &present(export.customers.get(theirs.customer))?.name;
    let message = format!(
        "Line {}: invoice {} is for \"{their_name}\" in the file, but for \"{our_name}\" in SettleMate. Nothing was \
         imported. If they are one customer, make the names agree; if not, void the invoice in SettleMate.",
        theirs.line, theirs.number
    );
    Ok(Error::new(ErrorCode::Conflict, message))
}
