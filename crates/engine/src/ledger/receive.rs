//! Money that has already arrived, and other things that lower a debt at once.

use settlemate_domain::books::{Allocation, Payment, PaymentKind};
use settlemate_domain::decision::{OpenInvoice, named_invoices};
use settlemate_domain::{Cents, Error};
use settlemate_store::Tx;

use super::displace::{make_room, rehouse};
use super::{add_payment, present};
use crate::Result;

/// Adds a paid payment to the books. It goes to the invoices named; or else to what is due and that nothing is
/// collecting, and then to the oldest. Debits that it leaves no room for are stopped, and what is over is held.
pub(crate) async fn receive(tx: &mut Tx, mut payment: Payment, named: &[String]) -> Result<Payment> {
    let open = payable_invoices(tx, &payment.customer_id).await?;
    let invoices = named_invoices(&open, named)?;
    let (today, is_write_off) = (tx.today(), payment.kind == PaymentKind::WriteOff);
    let collectable: Cents = invoices.iter().map(|invoice| invoice.collectable).sum();
    // A write-off never displaces a debit, and leaves no credit behind.
    if is_write_off && payment.amount_cents > collectable {
        let problem = format!("is more than the {collectable} that is owing and not being collected");
        return Err(Error::invalid_field("amountCents", problem).into());
    }
    let is_first = |invoice: &OpenInvoice| is_write_off || (named.is_empty() && invoice.due_date <= today);
    let mut shares = shares(&invoices, payment.amount_cents, is_first);
    let mut displaced: Vec<Payment> = Vec::new();
    for (invoice, share) in invoices.iter().zip(&shares) {
        let wanted = share.amount_cents - invoice.collectable;
        displaced.extend(make_room(tx, &invoice.id, wanted).await?);
    }
    add_payment(tx, &mut payment, &mut shares).await?;
    rehouse(tx, &payment.customer_id, &displaced).await?;
    present(tx.payment(&payment.id).await?)
}

/// A void invoice has a balance for as long as a debit covers it, but taking that debit off makes no room.
async fn payable_invoices(tx: &mut Tx, customer_id: &str) -> Result<Vec<OpenInvoice>> {
    let mut payable: Vec<OpenInvoice> = Vec::new();
    for invoice in tx.open_invoices(customer_id).await? {
        if invoice.collectable.is_positive() || !present(tx.invoice(&invoice.id).await?)?.is_void {
            payable.push(invoice);
        }
    }
    Ok(payable)
}

/// Each invoice's share of `amount`, which fills what is collectable of the `is_first` ones before any balance.
fn shares(invoices: &[&OpenInvoice], amount: Cents, is_first: impl Fn(&OpenInvoice) -> bool) -> Vec<Allocation> {
    let mut left = amount;
    let mut take = |room: Cents| {
        let share = left.min(room);
        left -= share;
        share
    };
    let first: Vec<Cents> = invoices
        .iter()
        .map(|invoice| take(if is_first(invoice) { invoice.collectable } else { Cents::ZERO }))
        .collect();
    let share = |(invoice, first): (&&OpenInvoice, Cents)| Allocation {
        invoice_id: invoice.id.clone(),
        amount_cents: first + take(invoice.balance - first),
    };
    invoices.iter().zip(first).map(share).collect()
}
