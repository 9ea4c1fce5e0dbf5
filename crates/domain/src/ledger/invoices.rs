//! Raising, changing and voiding invoices.

use jiff::civil::Date;

use super::EntryKind;
use super::book::{Book, InvoiceAt};
use crate::books::{Claim, Invoice, PaymentKind};
use crate::calendar::long_date;
use crate::id::InvoiceId;
use crate::{Cents, Error};

/// A change to an invoice. A field that is `None` is left as it is.
#[derive(Clone, Debug, Default)]
pub struct Amendment {
    pub invoice_id: InvoiceId,
    pub amount: Option<Cents>,
    pub due_date: Option<Date>,
    pub number: Option<String>,
    pub description: Option<String>,
}

impl Book<'_> {
    pub(super) fn raise(&mut self, invoice: Invoice) -> InvoiceAt {
        let (amount, today) = (invoice.amount_cents, self.context.today);
        let date = invoice.issued_on.unwrap_or(invoice.due_date).min(today);
        let at = self.add_invoice(invoice);
        self.enter_on_invoice(at, EntryKind::Invoiced, amount).date = date;
        at
    }

    pub(super) fn amend(&mut self, amendment: Amendment) -> Result<(), Error> {
        let at = self.find_invoice(&amendment.invoice_id)?;
        let invoice = self.invoice_mut(at);
        if invoice.is_void {
            return Err(Error::conflict("That invoice is void, so it cannot be changed. Raise another."));
        }
        let mut notes: Vec<String> = Vec::new();
        if let Some(number) = amendment.number.filter(|number| *number != invoice.number) {
            notes.push(format!("Its number was {}.", std::mem::replace(&mut invoice.number, number)));
        }
        if let Some(date) = amendment.due_date.filter(|date| *date != invoice.due_date) {
            notes.push(format!("It was due on {}.", long_date(std::mem::replace(&mut invoice.due_date, date))));
        }
        if let Some(text) = amendment.description.filter(|text| *text != invoice.description) {
            notes.push(format!("It was for \"{}\".", std::mem::replace(&mut invoice.description, text)));
        }
        let change = amendment.amount.map_or(Cents::ZERO, |amount| amount - invoice.amount_cents);
        if change != Cents::ZERO {
            notes.insert(0, format!("Its amount was {}.", invoice.amount_cents));
            invoice.amount_cents += change;
        }
        if !notes.is_empty() {
            self.enter_on_invoice(at, EntryKind::Adjusted, change).note = Some(notes.join(" "));
            self.free_excess(at);
        }
        Ok(())
    }

    pub(super) fn void(&mut self, at: InvoiceAt) {
        if !std::mem::replace(&mut self.invoice_mut(at).is_void, true) {
            self.enter_on_invoice(at, EntryKind::Voided, self.invoice(at).amount_cents);
            self.invoice_mut(at).stated_customer_id = None;
            self.free_excess(at);
            self.withdraw_carried_goodwill(at);
        }
    }

    /// Voids a superseded invoice, and asks about each payment on it, which the accounts may have counted already.
    pub(super) fn supersede(&mut self, at: InvoiceAt) {
        let payments = self.payments_on(at, Claim::Paid);
        self.void(at);
        payments.into_iter().for_each(|payment| self.ask_if_same_payment(payment));
    }

    /// Unallocates whatever exceeds an invoice's amount. Write-offs and goodwill go first, and are undone, since they
    /// were only for this invoice. Money stays the customer's.
    pub(super) fn free_excess(&mut self, at: InvoiceAt) {
        let mut excess = -self.invoice(at).balance();
        let mut payments = self.payments_on(at, Claim::Paid);
        let is_waiver = |kind: PaymentKind| matches!(kind, PaymentKind::WriteOff | PaymentKind::Goodwill);
        payments.sort_by_key(|&payment| is_waiver(self.payment(payment).kind));
        for payment in payments.into_iter().rev() {
            let part = excess.take(self.share(payment, at));
            self.allocate(payment, at, -part);
            if part.is_positive() && is_waiver(self.payment(payment).kind) {
                self.take_back(payment, part, "Its invoice was voided or lowered");
            }
        }
    }
}
