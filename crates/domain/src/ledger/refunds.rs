//! Posts refunds, and recovers the shortfall when a payment bounces after some of it was refunded or moved.

use super::book::{Book, InvoiceAt, PaymentAt};
use super::{EntryKind, Refund, RefundTerms};
use crate::books::{Invoice, InvoiceOrigin, Payment, PaymentKind, PaymentState};
use crate::id::{InvoiceId, PaymentId};
use crate::{Cents, Error};

const CARRIED: &str = "The refund of a payment that then bounced";

/// The id of the `REFUND-…` invoice for a payment, whether or not it exists yet.
pub fn refund_debt_id(payment_id: &PaymentId) -> InvoiceId {
    payment_id.replacen("pay_", "inv_", 1).into()
}

impl Book<'_> {
    /// Enters a refund. It comes out of the payment's credit first, and then off the latest invoices that it paid.
    pub(super) fn refund(&mut self, refund: &Refund) -> Result<(), Error> {
        let (at, amount) = (self.find_payment(&refund.payment_id)?, refund.amount);
        let before = self.payment(at).clone();
        if amount > before.value() {
            let problem = format!("is more than the {} that is left of the payment", before.value().or_zero());
            return Err(Error::invalid_field("amountCents", problem));
        }
        self.revalue(at, |payment| payment.refunded_cents += amount);
        self.enter_on_payment(at, EntryKind::Refunded, amount).note = Some(refund.reason.clone());
        let reopened = self.unallocate(at, -self.unallocated(at));
        let forgiven: Cents = reopened.iter().map(|&(_, amount)| amount).sum();
        match &refund.terms {
            RefundTerms::OwingAgain => self.payment_mut(at).refunding_cents += amount,
            RefundTerms::Goodwill(id) if forgiven.is_positive() => {
                let (today, text) = (self.context.today, "In place of a refunded payment");
                let credit = self.settled(&before.customer_id, PaymentKind::Goodwill, forgiven, today, text);
                let credit = self.add_payment(Payment { id: id.clone(), origin_id: Some(before.id), ..credit });
                self.credit(credit, forgiven);
                reopened.into_iter().for_each(|(invoice, amount)| self.allocate(credit, invoice, amount));
                // Those invoices stay paid in the accounts, whether or not they have heard of the refund.
                let uncounted = before.counted_cents - self.payment(at).counted_cents;
                self.payment_mut(credit).counted_cents = uncounted.min(forgiven);
                self.payment_mut(at).unreversed_cents -= forgiven;
            }
            RefundTerms::Goodwill(_) => {}
        }
        Ok(())
    }

    /// Finishes a refund. If it failed, the refund and any goodwill are undone.
    pub(super) fn end_refund(&mut self, refund: &Refund, has_failed: bool) -> Result<(), Error> {
        let at = self.find_payment(&refund.payment_id)?;
        match &refund.terms {
            RefundTerms::OwingAgain => drop(self.payment_mut(at).refunding_cents.take(refund.amount)),
            RefundTerms::Goodwill(id) => {
                if let (true, Ok(credit)) = (has_failed, self.find_payment(id)) {
                    self.withdraw_goodwill(credit, at);
                }
            }
        }
        if has_failed {
            self.revalue(at, |payment| payment.refunded_cents -= refund.amount);
            self.enter_on_payment(at, EntryKind::Refunded, -refund.amount).note = Some("The refund failed".to_owned());
            self.restore_carried(at);
        }
        Ok(())
    }

    /// Cancels the goodwill credit of a refund that failed.
    fn withdraw_goodwill(&mut self, credit: PaymentAt, refunded: PaymentAt) {
        let Payment { counted_cents, unreversed_cents, received_cents, .. } = *self.payment(credit);
        self.unallocate(credit, self.placed(credit));
        if received_cents.is_positive() {
            self.take_back(credit, received_cents, "The refund failed");
        }
        let credit = self.payment_mut(credit);
        (credit.state, credit.unreversed_cents) = (PaymentState::Cancelled, Cents::ZERO);
        credit.cancel_reason = Some("The refund failed".to_owned());
        let refunded = self.payment_mut(refunded);
        refunded.counted_cents += counted_cents;
        refunded.unreversed_cents += unreversed_cents;
    }

    /// The goodwill credits or moved payments, by `kind`, that came out of a payment, earliest first.
    fn linked_payments(&self, at: PaymentAt, kind: PaymentKind) -> Vec<PaymentAt> {
        self.payments_where(|it| it.kind == kind && it.origin_id.as_ref() == Some(&self.payment(at).id))
    }

    /// Enters `amount` as moved out of a payment or, if it is negative, into it.
    pub(super) fn move_out(&mut self, at: PaymentAt, amount: Cents, note: &str) {
        if amount != Cents::ZERO {
            self.revalue(at, |payment| payment.moved_cents += amount);
            self.enter_on_payment(at, EntryKind::Moved, amount).note = Some(note.to_owned());
        }
    }

    /// Clears the negative value of a payment that bounced or was reversed after some of it was moved or refunded.
    /// Moved money comes back. A refund becomes owed: by using up its goodwill, or else as a new invoice.
    pub(super) fn carry_shortfall(&mut self, at: PaymentAt) {
        let mut short = -self.payment(at).value();
        for moved in self.linked_payments(at, PaymentKind::Moved).into_iter().rev() {
            self.move_back(moved, short.take(self.payment(moved).received_cents));
            self.carry_shortfall(moved);
        }
        for credit in self.linked_payments(at, PaymentKind::Goodwill) {
            let part = short.take(self.payment(credit).value());
            self.move_out(credit, part, CARRIED);
            self.move_out(at, -part, CARRIED);
        }
        self.carry_as_debt(at, short.or_zero());
    }

    /// Undoes [`Self::carry_shortfall`], as far as the payment has value again.
    pub(super) fn restore_carried(&mut self, at: PaymentAt) {
        let mut value = self.payment(at).value();
        let debt = self
            .find_invoice(&refund_debt_id(&self.payment(at).id))
            .map_or(Cents::ZERO, |debt| self.invoice(debt).owed());
        self.carry_as_debt(at, -value.take(debt));
        for credit in self.linked_payments(at, PaymentKind::Goodwill) {
            let part = value.take(self.payment(credit).moved_cents);
            self.move_out(credit, -part, CARRIED);
            self.move_out(at, part, CARRIED);
        }
        for moved in self.linked_payments(at, PaymentKind::Moved) {
            let Payment { state, amount_cents, received_cents, .. } = *self.payment(moved);
            if state != PaymentState::Cancelled {
                self.move_back(moved, -value.take(amount_cents - received_cents));
                self.restore_carried(moved);
            }
        }
    }

    /// When an invoice is voided, withdraws any goodwill on it that carried a bounced payment's refund. The refund then
    /// becomes an invoice of its own.
    pub(super) fn withdraw_carried_goodwill(&mut self, invoice: InvoiceAt) {
        for credit in self.payments_where(|it| it.kind == PaymentKind::Goodwill && it.moved_cents.is_positive()) {
            let origin = self.payment(credit).origin_id.as_ref().and_then(|id| self.find_payment(id).ok());
            let Some(origin) = origin.filter(|_| self.invoices_under(credit).contains(&invoice)) else { continue };
            let amount = self.payment(credit).moved_cents;
            self.take_back(credit, amount, "Its invoice was voided");
            self.move_out(credit, -amount, CARRIED);
            self.move_out(origin, amount, CARRIED);
            self.carry_as_debt(origin, amount);
        }
    }

    /// Moves `amount` of debt from a payment to its `REFUND-…` invoice, or back if it is negative.
    fn carry_as_debt(&mut self, at: PaymentAt, amount: Cents) {
        if amount == Cents::ZERO {
            return;
        }
        self.move_out(at, -amount, CARRIED);
        let (id, today) = (refund_debt_id(&self.payment(at).id), self.context.today);
        let debt = self.find_invoice(&id).unwrap_or_else(|_| {
            let number = format!("REFUND-{}", id.chars().rev().take(8).collect::<String>().to_uppercase());
            let blank = Invoice::new(id, number, &self.payment(at).customer_id, today, Cents::ZERO, self.context.now);
            let (description, origin) = (CARRIED.to_owned(), InvoiceOrigin::Refund);
            self.add_invoice(Invoice { description, origin, issued_on: Some(today), ..blank })
        });
        let invoice = self.invoice_mut(debt);
        let owed = invoice.owed() + amount;
        // An invoice cannot be for zero, so one that is no longer needed keeps its amount and is voided.
        (invoice.is_void, invoice.amount_cents) =
            if owed.is_positive() { (false, owed) } else { (true, invoice.amount_cents) };
        self.enter_on_invoice(debt, EntryKind::Moved, amount).note = Some(CARRIED.to_owned());
        self.free_excess(debt);
    }
}
