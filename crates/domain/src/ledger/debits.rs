//! Posts changes to direct debits. A pending debit only reserves invoices, and counts as received once it is approved.

use super::EntryKind;
use super::book::{Book, PaymentAt};
use crate::books::{Claim, Invoice, Payment, PaymentState};
use crate::id::{InvoiceId, PaymentId};
use crate::{Cents, Error};

impl Book<'_> {
    /// Adds a pending payment, and reserves for it what is unreserved of the named invoices.
    pub(super) fn take_in_debit(&mut self, payment: Payment, invoice_ids: &[InvoiceId]) -> Result<(), Error> {
        let named = self.find_invoices(invoice_ids)?;
        let at = self.add_payment(payment);
        self.fill(at, &named, Invoice::unreserved);
        Ok(())
    }

    /// Applies a debit's new state or amount: enters what was received or returned, and redoes its allocations.
    pub(super) fn restate_debit(&mut self, after: Payment) -> Result<(), Error> {
        let at = self.find_payment(&after.id)?;
        let was_on =
            if after.claim() == self.payment(at).claim() { Vec::new() } else { self.unallocate(at, self.placed(at)) };
        *self.payment_mut(at) = after;

        let payment = self.payment(at);
        let received = match payment.state {
            PaymentState::Approved | PaymentState::Settled => payment.expected(),
            // Pinch makes a refund before payout by cancelling the payment, so that part has gone back already.
            PaymentState::Cancelled => payment.received_cents.min(payment.refunded_cents),
            _ => Cents::ZERO,
        };
        let (change, why) = (received - payment.received_cents, payment.why_returned());
        if change.is_positive() {
            self.credit(at, change);
            self.restore_carried(at);
        } else if change < Cents::ZERO {
            self.take_back(at, -change, &why);
            self.carry_shortfall(at);
        }
        let payment = self.payment_mut(at);
        if matches!(payment.state, PaymentState::Dishonoured | PaymentState::Cancelled) {
            // The accounts may have recorded the debit as paid while it was with the bank.
            payment.unreversed_cents += std::mem::take(&mut payment.counted_cents);
        }

        let is_released = payment.claim() == Claim::Released;
        for (invoice, amount) in was_on.into_iter().rev() {
            let is_theirs = self.invoice(invoice).customer_id == self.payment(at).customer_id;
            let room = if is_theirs { self.invoice(invoice).balance().min(self.unallocated(at)) } else { Cents::ZERO };
            self.allocate(at, invoice, if is_released { amount } else { amount.min(room).or_zero() });
        }
        Ok(())
    }

    /// Passes the reservations of replaced debits to their replacements.
    pub(super) fn transfer_reservations(&mut self, old_ids: &[PaymentId], new_ids: &[PaymentId]) -> Result<(), Error> {
        let new: Vec<PaymentAt> = new_ids.iter().map(|id| self.find_payment(id)).collect::<Result<_, _>>()?;
        for id in old_ids {
            let old = self.find_payment(id)?;
            for (invoice, mut freed) in self.unallocate(old, self.placed(old)).into_iter().rev() {
                new.iter().for_each(|&new| self.allocate(new, invoice, freed.take(self.unallocated(new))));
            }
            let old = self.payment_mut(old);
            (old.state, old.pinch_id) = (PaymentState::Held, None);
        }
        Ok(())
    }

    /// Restores a debit whose replacement failed, reserving what is still collectable of its old invoices.
    pub(super) fn put_back(&mut self, payment: Payment) -> Result<(), Error> {
        let at = self.find_payment(&payment.id)?;
        *self.payment_mut(at) = payment;
        self.fill(at, &self.invoices_under(at), Invoice::collectable);
        if self.unallocated(at).is_positive() {
            self.lost_reservations.insert(at, false);
        }
        Ok(())
    }

    /// Excludes `amount` of a payment from the customer's account, as being for something else.
    pub(super) fn set_aside(&mut self, at: PaymentAt, amount: Cents) {
        self.payment_mut(at).set_aside_cents += amount;
        if self.payment(at).claim() == Claim::Paid {
            self.revalue(at, |payment| payment.received_cents -= amount);
            self.payment_mut(at).unreversed_cents = Cents::ZERO;
            let note = "Set aside, since it is not for these invoices".to_owned();
            self.enter_on_payment(at, EntryKind::Adjusted, amount).note = Some(note);
        }
    }
}
