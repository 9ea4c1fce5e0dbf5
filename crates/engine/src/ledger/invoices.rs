//! Raising invoices, and lowering them for reasons outside SettleMate.

use jiff::civil::Date;
use settlemate_domain::Cents;
use settlemate_domain::books::{Allocation, Claim, Invoice, InvoiceOrigin};
use settlemate_domain::calendar::Moment;
use settlemate_store::Tx;

use super::displace::{make_room, rehouse};
use super::{present, rebalance, stop_payment, uncover};
use crate::Result;
use crate::ids::{new_id, new_invoice_number};

pub(crate) struct NewInvoice<'a> {
    pub customer_id: &'a str,
    pub number: Option<&'a str>,
    pub description: &'a str,
    pub due_date: Date,
    pub amount: Cents,
    pub origin: InvoiceOrigin,
}

impl NewInvoice<'_> {
    pub fn issued(self, moment: Moment) -> Invoice {
        Invoice {
            id: new_id("inv"),
            number: self.number.map_or_else(new_invoice_number, str::to_owned),
            customer_id: self.customer_id.to_owned(),
            description: self.description.to_owned(),
            issued_on: Some(moment.today),
            due_date: self.due_date,
            amount_cents: self.amount,
            credited_cents: Cents::ZERO,
            paid_cents: Cents::ZERO,
            pending_cents: Cents::ZERO,
            is_void: false,
            origin: self.origin,
            created_at: moment.now,
        }
    }
}

/// Lowers an invoice's balance by `amount`, which was paid or credited elsewhere. Debits that no longer fit are
/// stopped, the latest first; one that is already with the bank becomes money held for the customer.
pub(crate) async fn credit_invoice(tx: &mut Tx, mut invoice: Invoice, amount: Cents) -> Result<()> {
    let displaced = make_room(tx, &invoice.id, amount - invoice.collectable()).await?;
    invoice.credited_cents += amount;
    tx.save_invoice(&invoice).await?;
    if displaced.is_empty() {
        return Ok(());
    }
    rehouse(tx, &invoice.customer_id, &displaced).await
}

/// Closes an invoice for good, and stops the debits that are waiting to pay it.
pub(crate) async fn void_invoice(tx: &mut Tx, mut invoice: Invoice) -> Result<()> {
    invoice.credited_cents += invoice.collectable();
    invoice.is_void = true;
    tx.save_invoice(&invoice).await?;
    for (payment, _) in tx.invoice_shares(&invoice.id).await? {
        stop_payment(tx, &payment.id, "Its invoice was voided").await?;
    }
    Ok(())
}

/// Voids an invoice that should never have been raised. Other money that had gone to it is still the customer's.
pub(crate) async fn retract_invoice(tx: &mut Tx, customer_id: &str, invoice_id: &str) -> Result<()> {
    for (mut payment, amount_cents) in tx.invoice_shares(invoice_id).await? {
        if payment.claim() != Claim::Released {
            uncover(tx, &mut payment, &[Allocation { invoice_id: invoice_id.to_owned(), amount_cents }]).await?;
            tx.save_payment(&mut payment).await?;
        }
    }
    let invoice = present(tx.invoice(invoice_id).await?)?;
    void_invoice(tx, invoice).await?;
    rebalance(tx, customer_id).await
}
