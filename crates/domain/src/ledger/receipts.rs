//! Posts money received outside Pinch, credit notes and write-offs, and their reversals. Also matches payments to
//! unidentified money from the accounts, so that nothing counts twice.

use jiff::civil::Date;

use super::book::{Book, InvoiceAt, PaymentAt};
use super::{Entry, EntryKind, LineKind, QuestionLine};
use crate::books::{Invoice, Payment, PaymentKind, PaymentState};
use crate::calendar::long_date;
use crate::id::InvoiceId;
use crate::{Cents, Error};

impl Book<'_> {
    /// Enters `amount` as received, credited or written off, by the payment's kind.
    pub(super) fn credit(&mut self, at: PaymentAt, amount: Cents) -> &mut Entry {
        self.revalue(at, |payment| payment.received_cents += amount);
        self.enter_on_payment(at, self.payment(at).kind.entry_kind(), amount)
    }

    /// Enters `amount` of a payment as returned, or undoes that much of a credit or a write-off.
    pub(super) fn take_back(&mut self, at: PaymentAt, amount: Cents, why: &str) -> &mut Entry {
        self.revalue(at, |payment| payment.received_cents -= amount);
        let (kind, amount) = match self.payment(at).kind.entry_kind() {
            EntryKind::Received => (EntryKind::Returned, amount),
            kind => (kind, -amount),
        };
        let entry = self.enter_on_payment(at, kind, amount);
        entry.note = Some(why.to_owned());
        entry
    }

    /// Applies a change to a payment's value. Any fall is noted as unreversed, since the accounts may still count it.
    pub(super) fn revalue(&mut self, at: PaymentAt, change: impl FnOnce(&mut Payment)) {
        let payment = self.payment_mut(at);
        let before = payment.value().or_zero();
        change(payment);
        let after = payment.value().or_zero();
        if after < before {
            payment.counted_cents = payment.counted_cents.min(after);
        }
        if !payment.is_from_accounts() {
            payment.unreversed_cents = (payment.unreversed_cents + before - after).or_zero();
        }
    }

    /// Enters a receipt, credit note or write-off, and allocates it to the named invoices, or else to the oldest.
    pub(super) fn receive(
        &mut self,
        payment: Payment,
        invoice_ids: &[InvoiceId],
        is_from_bank: bool,
    ) -> Result<(), Error> {
        let named = self.find_invoices(invoice_ids)?;
        let invoices = if named.is_empty() { self.invoices_of(&payment.customer_id) } else { named.clone() };
        let (kind, amount, date, today) = (payment.kind, payment.amount_cents, payment.debit_date, self.context.today);
        let at = self.add_payment(payment);
        self.credit(at, amount).date = date;
        if kind == PaymentKind::WriteOff {
            // A write-off never displaces a debit, and leaves no credit behind.
            self.on_day(date, |book| book.fill(at, &invoices, Invoice::unreserved));
            if self.unallocated(at).is_positive() {
                let problem = format!("is more than the {} that is owing and not being collected", self.placed(at));
                return Err(Error::invalid_field("amountCents", problem));
            }
            return Ok(());
        }
        if is_from_bank && !self.context.is_linked {
            self.replace_unidentified(at, &named);
        }
        self.on_day(date, |book| {
            if named.is_empty() {
                book.fill(at, &invoices, |it| if it.due_date <= today { it.unreserved() } else { Cents::ZERO });
            }
            book.fill(at, &invoices, Invoice::balance);
        });
        // A payment dated before a file may be money that the file already showed. It counts in full until the owner
        // confirms that.
        self.explain_doubt(at);
        self.ask_if_same_payment(at);
        Ok(())
    }

    /// Replaces unidentified money with a payment from a bank statement, where their dates and invoices fit.
    fn replace_unidentified(&mut self, at: PaymentAt, named: &[InvoiceAt]) {
        let (amount, mut unidentified) = (self.payment(at).amount_cents, self.unidentified_candidates(at));
        unidentified.retain(|&it| {
            self.payment(it).kind.is_money() && self.payment(it).debit_date >= self.payment(at).debit_date
        });
        let fits = |book: &Self, payment: PaymentAt, invoice: InvoiceAt| match named {
            [] => book.invoice(invoice).balance().is_positive() || book.share(payment, invoice) == amount,
            named => named.contains(&invoice),
        };
        let fitting = |&payment: &PaymentAt| -> Cents {
            let invoices = self.invoices_under(payment).into_iter().filter(|&invoice| fits(self, payment, invoice));
            invoices.map(|invoice| self.share(payment, invoice)).chain([self.unallocated(payment)]).sum()
        };
        let pays_only_those = !named.is_empty() && named.iter().all(|&it| !self.invoice(it).balance().is_positive());
        if unidentified.iter().map(fitting).sum::<Cents>() >= amount || pays_only_those {
            self.identify(at, amount, unidentified, fits);
        }
    }

    /// The receipts known only from the accounts that could be this payment: those last shown on or after its date.
    fn unidentified_candidates(&self, at: PaymentAt) -> Vec<PaymentAt> {
        let Payment { customer_id, debit_date, .. } = self.payment(at);
        self.payments_where(|it| {
            let is_theirs = it.is_from_accounts() && it.customer_id == *customer_id;
            is_theirs && it.last_shown() >= *debit_date && it.value().is_positive()
        })
    }

    /// The invoices under a payment that a report imported as an amount owing, on or after `since`. If the accounts had
    /// the payment by then, that amount may already have had it taken off.
    fn net_invoices_under(&self, at: PaymentAt, since: Date) -> Vec<InvoiceAt> {
        let is_later = |&it: &InvoiceAt| self.invoice(it).net_as_at >= Some(since.max(self.payment(at).debit_date));
        self.invoices_under(at).into_iter().filter(is_later).filter(|&it| self.share(at, it).is_positive()).collect()
    }

    /// Asks whether a payment has been counted twice: as itself, and as unidentified money or in a report's amount
    /// owing.
    pub(super) fn ask_if_same_payment(&mut self, at: PaymentAt) {
        self.ask_if_same_payment_since(at, Date::MIN);
    }

    /// The same, leaving out reports from before `since`. The line names one day, and covers only what an answer about
    /// that day can settle.
    pub(super) fn ask_if_same_payment_since(&mut self, at: PaymentAt, since: Date) {
        if self.payment(at).is_from_accounts() || self.payment(at).is_ruled_out || self.context.is_linked {
            return;
        }
        let unidentified = self.unidentified_candidates(at).into_iter().map(|it| self.payment(it));
        let shown = unidentified.clone().map(|it| it.last_shown().max(self.context.books_as_at));
        let reported = self.net_invoices_under(at, since).into_iter().filter_map(|it| self.invoice(it).net_as_at);
        let Some(as_at) = shown.chain(reported).max() else { return };
        let net = self.net_invoices_under(at, as_at).into_iter().map(|it| self.share(at, it));
        let payment = self.payment(at);
        let amount = payment.uncounted().min(unidentified.map(Payment::value).chain(net).sum());
        if amount.is_positive() {
            let statement = format!(
                "On {}, your accounts had already allowed for {}, so it has been counted twice.",
                long_date(as_at),
                payment.in_words()
            );
            self.ask(QuestionLine::new(
                LineKind::SamePayment,
                &payment.customer_id,
                &payment.id,
                amount,
                as_at,
                statement,
            ));
        }
    }

    /// Removes the double count of up to `amount` of a payment that the accounts had on the day `had_on`. That says
    /// nothing of an earlier report, so none of its invoices is raised.
    pub(super) fn count_once(&mut self, at: PaymentAt, mut amount: Cents, had_on: Date) {
        let counted = self.payment(at).counted_cents + amount;
        // First take it from transfers that may have been presumed in its place, which raises no debt.
        for other in self.presumed_in_place_of(at) {
            amount -= self.payment_mut(other).counted_cents.take(amount);
        }
        let unidentified = self.unidentified_candidates(at);
        let identified = amount.take(unidentified.iter().map(|&it| self.payment(it).value()).sum());
        for invoice in self.net_invoices_under(at, had_on) {
            let part = amount.take(self.share(at, invoice));
            let raised = self.invoice_mut(invoice);
            raised.amount_cents += part;
            raised.stated_total_cents = raised.stated_total_cents.map(|total| total + part);
            let note = "The report that brought it in had already taken a payment off it".to_owned();
            self.enter_on_invoice(invoice, EntryKind::Adjusted, part).note = Some(note);
        }
        self.identify(at, identified, unidentified, |_, _, _| true);
        let payment = self.payment_mut(at);
        (payment.counted_cents, payment.shown_on) = (counted, None);
    }

    /// Puts up to `amount` of a payment in the place of unidentified money, on the invoices that `fits` allows.
    fn identify(
        &mut self,
        at: PaymentAt,
        mut amount: Cents,
        unidentified: Vec<PaymentAt>,
        fits: impl Fn(&Self, PaymentAt, InvoiceAt) -> bool,
    ) {
        let mut places: Vec<(PaymentAt, Option<InvoiceAt>)> = Vec::new();
        for old in unidentified {
            let invoices = self.invoices_under(old).into_iter().filter(|&invoice| fits(self, old, invoice));
            places.extend(invoices.map(|invoice| (old, Some(invoice))).chain([(old, None)]));
        }
        // A share of exactly this amount is the best match, and unallocated money the weakest.
        places.sort_by_key(|&(old, invoice)| invoice.map_or(2, |it| u8::from(self.share(old, it) != amount)));
        let why = format!("Now known to be {}", self.payment(at).in_words());
        for (old, invoice) in places {
            let part = amount.take(invoice.map_or(self.unallocated(old), |invoice| self.share(old, invoice)));
            if !part.is_positive() {
                continue;
            }
            let counted = part.min(self.payment(old).counted_cents);
            self.payment_mut(old).counted_cents -= counted;
            self.presume(at, counted, self.payment(old).last_shown());
            // Backdated to the unidentified receipt, so that each day's closing balance counts the money once.
            self.take_back(old, part, &why).date = self.payment(old).debit_date;
            if let Some(invoice) = invoice {
                self.allocate(old, invoice, -part);
                self.allocate(at, invoice, part.min(self.unallocated(at)));
            }
        }
    }

    /// Cancels a payment that was recorded by mistake. Its shares are kept, as a record of what it was for.
    pub(super) fn reverse(&mut self, at: PaymentAt, reason: &str, is_still_paid: bool) {
        let before = self.payment(at).clone();
        let was_on = self.unallocate(at, self.placed(at));
        if before.kind == PaymentKind::Moved {
            self.move_back(at, before.received_cents);
        } else {
            self.take_back(at, before.received_cents - before.refunded_cents, reason);
        }
        self.carry_shortfall(at);
        let payment = self.payment_mut(at);
        (payment.state, payment.cancel_reason) = (PaymentState::Cancelled, Some(reason.to_owned()));
        // The accounts can still include only the part that they were known to count.
        payment.unreversed_cents = if is_still_paid { Cents::ZERO } else { before.counted_cents };
        was_on.into_iter().for_each(|(invoice, amount)| self.allocate(at, invoice, amount));
        if before.counted_cents.is_positive() {
            self.compare_again(&before.customer_id);
        }
    }
}
