//! Moving money between invoices, and money or debts between customers.

use std::collections::BTreeSet;

use super::book::{Book, InvoiceAt, PaymentAt};
use super::{EntryKind, QuestionKind};
use crate::books::{Claim, Invoice, Payment, PaymentKind};
use crate::id::{CustomerId, InvoiceId, PaymentId};
use crate::{Cents, Error};

impl Book<'_> {
    /// Reallocates a received payment, or part of it, to these invoices, which must all be one customer's.
    pub(super) fn move_payment(
        &mut self,
        id: &PaymentId,
        invoice_ids: &[InvoiceId],
        amount: Option<Cents>,
    ) -> Result<(), Error> {
        let (at, targets) = (self.find_payment(id)?, self.find_invoices(invoice_ids)?);
        let refuse = |field: &str, problem: &str| Err(Error::invalid_field(field, problem));
        let payment = self.payment(at).clone();
        if payment.claim() != Claim::Paid || matches!(payment.kind, PaymentKind::WriteOff | PaymentKind::Goodwill) {
            return Err(Error::conflict("Only money that has been received, or a credit note, can be moved."));
        }
        let amount = amount.unwrap_or(payment.value());
        if amount > payment.value() || !amount.is_positive() {
            return refuse("amountCents", &format!("is more than the {} that is left of the payment", payment.value()));
        }
        let Some(customer_id) = targets.first().map(|&first| self.invoice(first).customer_id.clone()) else {
            return refuse("invoiceIds", "is required");
        };
        if targets.iter().any(|&target| self.invoice(target).customer_id != customer_id) {
            return refuse("invoiceIds", "must all be one customer's");
        }
        let room: Cents = targets.iter().map(|&target| self.invoice(target).balance()).sum();
        if !room.is_positive() {
            return refuse("invoiceIds", "has nothing left to pay");
        }

        if customer_id == payment.customer_id {
            let mut left = amount.min(room);
            for &target in &targets {
                self.allocate(at, target, left.take(self.unallocated(at).min(self.invoice(target).balance())));
                for source in self.invoices_under(at).into_iter().rev().filter(|source| !targets.contains(source)) {
                    self.reallocate(
                        at,
                        source,
                        target,
                        left.take(self.share(at, source).min(self.invoice(target).balance())),
                    );
                }
            }
            return Ok(());
        }
        let moved = self.move_to_customer(at, &customer_id, amount);
        self.fill(moved, &targets, Invoice::balance);
        Ok(())
    }

    /// Returns `amount` of moved money to the payment that it came from or, if it is negative, moves it out again.
    pub(super) fn move_back(&mut self, moved: PaymentAt, amount: Cents) {
        let origin = self.payment(moved).origin_id.as_ref().and_then(|id| self.find_payment(id).ok());
        let Some(origin) = origin.filter(|_| amount != Cents::ZERO) else { return };
        let (out, back) = ("To another customer", "Back from another customer");
        self.move_out(origin, -amount, if amount.is_positive() { back } else { out });
        self.revalue(moved, |payment| payment.received_cents -= amount);
        let note = amount.is_positive().then(|| "Back to the customer that it came from".to_owned());
        self.enter_on_payment(moved, EntryKind::Moved, amount).note = note;
    }

    /// Moves money between two of a customer's invoices. The total that they owe is the same, so any debit's
    /// reservation that it displaces moves the other way.
    pub(super) fn reallocate(&mut self, payment: PaymentAt, from: InvoiceAt, to: InvoiceAt, amount: Cents) {
        self.allocate(payment, from, -amount);
        self.allocate(payment, to, amount);
        let mut displaced = amount.min(-self.invoice(to).unreserved());
        for debit in self.payments_on(to, Claim::Pending).into_iter().rev() {
            let part = displaced.take(self.share(debit, to));
            self.allocate(debit, to, -part);
            self.allocate(debit, from, part);
        }
    }

    /// Moves invoices to another customer, with what the accounts show as paid on them. Any other money, and every
    /// debit, stays with the customer who gave it.
    pub(super) fn readdress(&mut self, invoice_ids: &[InvoiceId], customer_id: &CustomerId) -> Result<(), Error> {
        let mut customers = BTreeSet::from([customer_id.to_owned()]);
        for at in self.find_invoices(invoice_ids)? {
            self.invoice_mut(at).stated_customer_id = None;
            if self.invoice(at).customer_id != *customer_id {
                customers.insert(self.invoice(at).customer_id.clone());
                self.readdress_invoice(at, customer_id);
            }
        }
        customers.iter().for_each(|id| self.compare_again(id));
        Ok(())
    }

    fn readdress_invoice(&mut self, at: InvoiceAt, customer_id: &CustomerId) {
        const WHY: &str = "Its invoice went to another customer";
        self.cut_reservations(at, self.invoice(at).pending_cents, false);
        for payment in self.payments_on(at, Claim::Released) {
            self.allocate(payment, at, -self.share(payment, at));
        }
        let mut payments = self.payments_on(at, Claim::Paid);
        payments.sort_by_key(|&payment| self.payment(payment).uncounted().is_positive());
        let shares: Vec<(PaymentAt, Cents)> = payments.into_iter().map(|it| (it, self.share(it, at))).collect();
        shares.iter().for_each(|&(payment, share)| self.allocate(payment, at, -share));
        self.transfer_invoice(at, customer_id, "The invoice was addressed to another customer");
        self.invoice_mut(at).merged_from = None;

        let mut shown = self.invoice(at).stated_paid();
        for (payment, share) in shares {
            let before = self.payment(payment).clone();
            let part = if before.kind.can_move() { shown.take(share) } else { share };
            if !part.is_positive() {
                continue;
            } else if before.is_from_accounts() || !before.kind.can_move() {
                // The accounts still show this amount, so the next comparison enters it for the new customer.
                self.take_back(payment, part, WHY);
            } else {
                let moved = self.move_to_customer(payment, customer_id, part);
                self.allocate(moved, at, part);
                self.payment_mut(moved).counted_cents = part;
            }
            let payment = self.payment_mut(payment);
            (payment.counted_cents, payment.unreversed_cents) =
                ((before.counted_cents - part).or_zero(), before.unreversed_cents);
        }
    }

    /// Moves `amount` of a payment to another customer, and returns the `Moved` payment that holds it there.
    fn move_to_customer(&mut self, at: PaymentAt, customer_id: &CustomerId, amount: Cents) -> PaymentAt {
        let moved = self.settled(customer_id, PaymentKind::Moved, amount, self.context.today, "From another customer");
        let (origin_id, entry_key) = (Some(self.payment(at).id.clone()), Some(moved.id.to_string()));
        let moved = self.add_payment(Payment { origin_id, entry_key, ..moved });
        self.move_back(moved, -amount);
        moved
    }

    /// Changes an invoice's customer, with a `Moved` entry on each side.
    fn transfer_invoice(&mut self, at: InvoiceAt, customer_id: &CustomerId, note: &str) {
        let owed = self.invoice(at).owed();
        let enter = |book: &mut Self, amount: Cents| {
            if amount != Cents::ZERO {
                book.enter_on_invoice(at, EntryKind::Moved, amount).note = Some(note.to_owned());
            }
        };
        enter(self, -owed);
        customer_id.clone_into(&mut self.invoice_mut(at).customer_id);
        enter(self, owed);
    }

    /// Moves all of one customer's rows to another. Each invoice records its first customer in `merged_from`.
    pub(super) fn merge(&mut self, from_id: &CustomerId, into_id: &CustomerId) {
        const NOTE: &str = "Two customers were merged";
        let payments = self.payments_where(|payment| payment.customer_id == *from_id);
        let uncounted = self.payments_where(|it| it.uncounted().is_positive() && it.kind.is_money());
        let mut allocations: Vec<(PaymentAt, InvoiceAt, Cents)> = Vec::new();
        for &payment in &payments {
            if self.payment(payment).claim() == Claim::Paid {
                let lifted = self.unallocate(payment, self.placed(payment));
                allocations.extend(lifted.into_iter().map(|(invoice, amount)| (payment, invoice, amount)));
            }
        }
        for invoice in self.invoices_of(from_id) {
            self.transfer_invoice(invoice, into_id, NOTE);
            self.invoice_mut(invoice).merged_from.get_or_insert_with(|| from_id.to_owned());
        }
        let has_unidentified = |id: &CustomerId| {
            !self.payments_where(|it| it.customer_id == *id && it.kind == PaymentKind::Unidentified).is_empty()
        };
        // The accounts may have shown one customer's payment as the other's unidentified money.
        let other_of = |at: &PaymentAt| if self.payment(*at).customer_id == *from_id { into_id } else { from_id };
        let doubled: Vec<PaymentAt> = uncounted.into_iter().filter(|at| has_unidentified(other_of(at))).collect();
        for payment in payments {
            let value = self.payment(payment).value();
            for (customer_id, amount) in [(from_id, value), (into_id, -value)] {
                customer_id.clone_into(&mut self.payment_mut(payment).customer_id);
                if amount != Cents::ZERO {
                    self.enter_on_payment(payment, EntryKind::Moved, amount).note = Some(NOTE.to_owned());
                }
            }
        }
        allocations.into_iter().for_each(|(payment, invoice, amount)| self.allocate(payment, invoice, amount));
        self.merge_evidence(from_id, into_id);
        doubled.into_iter().for_each(|at| self.ask_if_same_payment(at));
    }

    /// Moves imported credits and open questions to the remaining customer, and drops the identity questions that the
    /// merge settles. A credit that both had is one credit, so the owner is asked about its second count.
    fn merge_evidence(&mut self, from_id: &CustomerId, into_id: &CustomerId) {
        let notes = self.credit_notes.iter_mut().filter(|note| note.customer_id == *from_id);
        let moved: Vec<(String, Cents)> =
            notes.map(|note| (note.number.clone(), std::mem::take(&mut note.remaining_cents))).collect();
        let mut is_doubled = false;
        for (number, remaining) in moved {
            let kept = self.credit_note(into_id, &number);
            is_doubled |= kept.is_positive() && remaining.is_positive();
            *kept = remaining.max(*kept);
        }
        for at in self.invoices_of(into_id) {
            self.invoice_mut(at).stated_customer_id.take_if(|id| id == from_id || id == into_id);
        }
        for line in self.questions.iter_mut().filter(|line| line.customer_id == *from_id) {
            into_id.clone_into(&mut line.customer_id);
        }
        self.questions.retain(|line| {
            line.kind.question() != QuestionKind::Identity || (line.subject != **from_id && line.subject != **into_id)
        });
        if is_doubled {
            self.compare_again(into_id);
        }
    }
}
