//! Reconciles the total that the accounts show as paid with the payments recorded here.
//!
//! A file gives a total, and does not say which payments are in it. So each payment records, in `counted_cents`, how
//! much of it the total is known to include. A transfer or cash is presumed to be included if the file shows its
//! invoice as paid, or exactly its amount. The owner is asked about anything else, and until they answer the smaller
//! amount is collectable. What is left over is entered as an unidentified receipt.

use std::collections::BTreeMap;

use jiff::civil::Date;
use sha2::{Digest, Sha256};

use super::book::{Book, InvoiceAt, PaymentAt};
use super::{CreditNote, LineKind, QuestionLine};
use crate::Cents;
use crate::books::{Claim, Payment, PaymentKind, PaymentState};
use crate::calendar::long_date;
use crate::id::CustomerId;

impl Book<'_> {
    /// Adds a question line, replacing any with the same id.
    pub(super) fn ask(&mut self, line: QuestionLine) {
        self.questions.retain(|asked| asked.id != line.id);
        self.questions.push(line);
    }

    /// What the accounts show as paid or credited, beyond the payments that they are known to include.
    fn unexplained(&self, customer_id: &CustomerId) -> Cents {
        let invoices = self.invoices_of(customer_id).into_iter().map(|at| self.invoice(at).stated_paid());
        invoices.sum::<Cents>() + self.unapplied(customer_id) - self.counted(customer_id)
    }

    /// How much of a customer's payments the accounts are known to count.
    pub(super) fn counted(&self, customer_id: &CustomerId) -> Cents {
        let payments = self.payments_where(|payment| payment.customer_id == *customer_id);
        payments.into_iter().map(|at| self.payment(at).counted_cents).sum()
    }

    /// Handles a `fall` in what the accounts show as paid, on one invoice or in all. It is put down first to bounces
    /// and refunds that they have caught up with, then to payments that they no longer count. No debt rises unless the
    /// owner confirms it.
    pub(super) fn uncount(&mut self, customer_id: &CustomerId, invoice: Option<InvoiceAt>, mut fall: Cents) {
        let mut payments = self.payments_where(|payment| payment.customer_id == *customer_id);
        let share = |book: &Self, at: PaymentAt| invoice.map_or(book.payment(at).value(), |it| book.share(at, it));
        if invoice.is_some() {
            payments.iter().for_each(|&at| fall -= self.payment_mut(at).unreversed_cents.take(fall));
        }
        payments.sort_by_key(|&at| (invoice.is_some() && share(self, at) == fall, self.payment(at).is_from_accounts()));
        for at in payments.into_iter().rev() {
            let part = fall.take(share(self, at).min(self.payment(at).counted_cents));
            self.payment_mut(at).counted_cents -= part;
            let (payment, today) = (self.payment(at), self.context.today);
            if part.is_positive() && payment.is_from_accounts() {
                let place = invoice.map(|it| format!(" on invoice {}", self.invoice(it).number)).unwrap_or_default();
                let amount = payment.uncounted();
                let statement = format!(
                    "{amount} that your accounts once showed as paid or credited{place} was taken off for good, and is \
                     owing again."
                );
                self.ask(QuestionLine::new(LineKind::NeverPaid, customer_id, &payment.id, amount, today, statement));
            } else if part.is_positive() && payment.counted_cents.is_positive() {
                // They may have dropped all of it, so the rest is now only presumed.
                self.payment_mut(at).shown_on = Some(today);
            }
        }
    }

    /// Caps what the accounts are known to count at what they show, assuming that every `left_out` invoice was paid.
    pub(super) fn uncount_excess(&mut self, customer_id: &CustomerId, left_out: &[InvoiceAt]) {
        self.uncount(customer_id, None, -(self.unexplained(customer_id) + self.last_owing(left_out)));
    }

    /// What the accounts last showed as owing on these invoices.
    fn last_owing(&self, invoices: &[InvoiceAt]) -> Cents {
        invoices.iter().filter_map(|&at| self.invoice(at).stated_owing_cents).sum()
    }

    /// Reconciles a customer's total paid in the accounts with the payments here, and asks about what is uncertain.
    /// `new_credit` is the amount of the file's new credit notes that match nothing here.
    pub(super) fn compare_with_accounts(
        &mut self,
        customer_id: &CustomerId,
        as_at: Date,
        (left_out, left_out_credits): (&[InvoiceAt], &[String]),
        new_credit: Cents,
    ) {
        self.questions.retain(|line| line.customer_id != *customer_id || !line.kind.explains_total());
        let mut lines: Vec<QuestionLine> = left_out.iter().map(|&at| self.left_out_line(at, as_at)).collect();
        self.uncount_excess(customer_id, left_out);
        let mut certain = self.unexplained(customer_id);
        let mut possible = certain + self.last_owing(left_out);

        let payments = self.payments_where(|payment| payment.customer_id == *customer_id);
        let credit = certain.take(new_credit);
        if credit.is_positive() {
            possible -= credit;
            self.enter_from_accounts(customer_id, PaymentKind::Credit, credit, as_at);
        }
        for (at, shown) in self.shown_in_accounts(customer_id, as_at, certain) {
            let counted = certain.take(shown);
            self.presume(at, counted, as_at);
            possible -= counted;
        }
        lines.extend(left_out_credits.iter().filter_map(|number| self.credit_line(customer_id, number, as_at)));
        lines.extend(payments.into_iter().flat_map(|at| self.uncertain_lines(at, as_at)));
        self.ask_about_total(customer_id, as_at, lines, possible);
    }

    /// The transfers and cash that the accounts evidently include, and how much of each: those on invoices shown as
    /// paid, and any others that come to exactly the rest of `unexplained`.
    fn shown_in_accounts(&self, customer_id: &CustomerId, as_at: Date, unexplained: Cents) -> Vec<(PaymentAt, Cents)> {
        // A report hides what was paid on the invoices that it brings in, so any one payment could pass for another.
        let is_net = self.invoices_of(customer_id).into_iter().any(|at| self.invoice(at).net_as_at == Some(as_at));
        if is_net && self.payments_where(|it| it.customer_id == *customer_id && it.uncounted().is_positive()).len() > 1
        {
            return Vec::new();
        }
        // What the accounts show as paid on each invoice and as unapplied (`None`), less what they are known to count
        // there.
        let invoices = self.invoices_of(customer_id).into_iter().map(|at| (Some(at), self.invoice(at).stated_paid()));
        let mut room: BTreeMap<Option<InvoiceAt>, Cents> =
            invoices.chain([(None, self.unapplied(customer_id))]).collect();
        let mut direct: Vec<(PaymentAt, Option<InvoiceAt>, Cents)> = Vec::new();
        for at in self.payments_where(|it| it.customer_id == *customer_id && it.claim() == Claim::Paid) {
            let (payment, mut counted) = (self.payment(at), self.payment(at).counted_cents);
            let shares = self.invoices_under(at).into_iter().map(|invoice| (Some(invoice), self.share(at, invoice)));
            for (place, share) in shares.chain([(None, self.unallocated(at))]) {
                let known = counted.take(room.entry(place).or_default().take(share.min(counted)));
                direct.extend((payment.kind.is_direct() && payment.debit_date <= as_at).then_some((
                    at,
                    place,
                    share - known,
                )));
            }
        }
        let mut shown: BTreeMap<PaymentAt, Cents> = BTreeMap::new();
        for (at, place, share) in direct {
            let so_far = shown.entry(at).or_default();
            *so_far += room.entry(place).or_default().take(share.min(self.payment(at).uncounted() - *so_far));
        }
        let rest = unexplained - shown.values().copied().sum();
        let lacked = |(&at, &shown): (&PaymentAt, &Cents)| (at, self.payment(at).uncounted() - shown);
        let mut others: Vec<(PaymentAt, Cents)> = shown.iter().map(lacked).collect();
        if others.iter().map(|&(_, amount)| amount).sum::<Cents>() != rest {
            others = Vec::from_iter(others.into_iter().find(|&(_, amount)| amount == rest));
        }
        shown.into_iter().chain(others).collect()
    }

    /// The total of a customer's credit notes and overpayments that are unapplied in the accounts.
    pub(super) fn unapplied(&self, customer_id: &CustomerId) -> Cents {
        self.credit_notes.iter().filter(|note| note.customer_id == *customer_id).map(|note| note.remaining_cents).sum()
    }

    /// The invoices that a file left out, and that the owner has yet to answer for.
    pub(super) fn left_out(&self, customer_id: &CustomerId) -> Vec<InvoiceAt> {
        let lines = self.questions.iter().filter(|it| it.customer_id == *customer_id && it.kind == LineKind::LeftOut);
        lines.filter_map(|line| self.find_invoice(&line.subject_id()).ok()).collect()
    }

    fn left_out_line(&self, at: InvoiceAt, as_at: Date) -> QuestionLine {
        let invoice = self.invoice(at);
        let owing = invoice.stated_owing_cents.unwrap_or_default();
        let statement = format!(
            "Invoice {}, which had {owing} owing and is not in the file, has been paid, credited or voided.",
            invoice.number
        );
        QuestionLine::new(LineKind::LeftOut, &invoice.customer_id, &invoice.id, owing, as_at, statement)
    }

    fn credit_line(&self, customer_id: &CustomerId, number: &str, as_at: Date) -> Option<QuestionLine> {
        let is_it = |note: &&CreditNote| note.customer_id == *customer_id && note.number == number;
        let amount = Some(self.credit_notes.iter().find(is_it)?.remaining_cents).filter(|it| it.is_positive())?;
        let statement = format!("Credit {number} of {amount}, which is not in the file, has been used or removed.");
        // The id is a hash, because a credit's number may be long, and another customer may have the same one.
        let id = LineKind::CreditUsed
            .line_id(&format!("{:.16}", hex::encode(Sha256::digest(format!("{customer_id} {number}")))));
        Some(QuestionLine {
            id,
            ..QuestionLine::new(LineKind::CreditUsed, customer_id, number, amount, as_at, statement)
        })
    }

    /// The lines that ask whether the accounts include a payment, and whether they still count any part that went back.
    fn uncertain_lines(&self, at: PaymentAt, as_at: Date) -> Vec<QuestionLine> {
        let payment = self.payment(at);
        if payment.is_from_accounts() || payment.debit_date > as_at {
            return Vec::new();
        }
        let uncounted = match payment.state {
            // The accounts may hear of a debit's approval before we do.
            PaymentState::Processing => payment.expected() - payment.counted_cents - payment.unreversed_cents,
            _ => payment.uncounted(),
        };
        let part = |amount: Cents| match amount == payment.amount_cents {
            true => payment.in_words(),
            false => format!("{amount} of {}", payment.in_words()),
        };
        let fate = match (payment.state, payment.claim()) {
            (PaymentState::Cancelled, _) if payment.pinch_id.is_none() => "was reversed",
            (PaymentState::Cancelled, _) | (_, Claim::Paid) => "was refunded or moved",
            _ => "bounced",
        };
        let (day, unreversed) = (long_date(as_at), payment.unreversed_cents);
        let included = format!("On {day}, your accounts included {}.", part(uncounted));
        let counted =
            format!("On {day}, your accounts still counted {} as paid, although it {fate}.", part(unreversed));
        let lines = [(LineKind::Included, uncounted, included), (LineKind::StillCounted, unreversed, counted)];
        let line = |(kind, amount, statement): (LineKind, Cents, String)| {
            QuestionLine::new(kind, &payment.customer_id, &payment.id, amount, as_at, statement)
        };
        lines.into_iter().filter(|(_, amount, _)| amount.is_positive()).map(line).collect()
    }

    /// Asks these lines, and shares the unexplained `amount` among them as doubt. What they cannot explain is entered
    /// as an unidentified receipt.
    pub(super) fn ask_about_total(
        &mut self,
        customer_id: &CustomerId,
        as_at: Date,
        mut lines: Vec<QuestionLine>,
        mut amount: Cents,
    ) {
        // A credit that has gone from the accounts is worth asking about whatever their total.
        lines.retain(|line| amount.is_positive() || line.kind == LineKind::CreditUsed);
        self.questions
            .extend(lines.into_iter().map(|it| QuestionLine { doubt_cents: amount.take(it.amount_cents), ..it }));
        self.enter_unidentified(customer_id, amount, as_at);
    }

    /// Removes and returns a customer's lines about the accounts' total, with the sum of their doubt.
    pub(super) fn take_total_lines(&mut self, customer_id: &CustomerId) -> (Vec<QuestionLine>, Cents) {
        let is_theirs = |line: &mut QuestionLine| line.customer_id == *customer_id && line.kind.explains_total();
        let lines: Vec<QuestionLine> = self.questions.extract_if(.., is_theirs).collect();
        let doubt = lines.iter().map(|line| line.doubt_cents).sum();
        (lines, doubt)
    }

    /// Uses a new payment dated on or before a file to explain the doubt that the file left. It does so where it pays
    /// invoices in doubt, or is exactly that amount. Otherwise the payment is asked about too.
    pub(super) fn explain_doubt(&mut self, at: PaymentAt) {
        let Payment { customer_id, debit_date, .. } = self.payment(at).clone();
        let left_out = self.left_out(&customer_id);
        let (mut lines, mut doubt) = self.take_total_lines(&customer_id);
        let Some(as_at) = lines.first().map(|line| line.as_at) else { return };
        if debit_date <= as_at {
            let in_doubt = |invoice: InvoiceAt| self.share(at, invoice).min(self.invoice(invoice).doubt_cents);
            let is_plain =
                |&invoice: &InvoiceAt| left_out.is_empty() && self.invoice(invoice).stated_paid().is_positive();
            let on_doubt: Cents = self.invoices_under(at).into_iter().filter(is_plain).map(in_doubt).sum();
            let uncounted = self.payment(at).uncounted();
            let explained =
                doubt.take(if left_out.is_empty() && uncounted == doubt { uncounted } else { on_doubt.min(uncounted) });
            self.presume(at, explained, as_at);
            for invoice in left_out {
                let owing = self.invoice(invoice).stated_owing_cents.unwrap_or_default();
                if self.share(at, invoice).min(self.payment(at).uncounted()) >= owing {
                    self.invoice_mut(invoice).stated_owing_cents = Some(Cents::ZERO);
                    self.presume(at, doubt.take(owing), as_at);
                    lines.retain(|line| line.subject != *self.invoice(invoice).id);
                }
            }
            lines.extend(self.uncertain_lines(at, as_at));
        }
        self.ask_about_total(&customer_id, as_at, lines, doubt);
        // The payments that the doubt was about may be in the accounts all the same, as money that was unidentified.
        if !doubt.is_positive() {
            self.ask_about_unidentified(&customer_id, as_at);
        }
    }

    /// Asks, of each payment that the accounts seem to lack, whether the file dated `as_at` counted it twice.
    pub(super) fn ask_about_unidentified(&mut self, customer_id: &CustomerId, as_at: Date) {
        for at in self.payments_where(|it| it.customer_id == *customer_id && it.uncounted().is_positive()) {
            let id = &self.payment(at).id;
            if !self.questions.iter().any(|line| line.kind == LineKind::Included && line.subject == **id) {
                self.ask_if_same_payment_since(at, as_at);
            }
        }
    }

    /// Repeats the comparison with the accounts, after a change here to what they were known to count.
    pub(super) fn compare_again(&mut self, customer_id: &CustomerId) {
        if self.context.is_linked {
            return;
        }
        let left_out = self.left_out(customer_id);
        let credits =
            self.questions.iter().filter(|it| it.customer_id == *customer_id && it.kind == LineKind::CreditUsed);
        let credits: Vec<String> = credits.map(|line| line.subject.clone()).collect();
        self.compare_with_accounts(customer_id, self.context.books_as_at, (&left_out, &credits), Cents::ZERO);
        self.ask_about_unidentified(customer_id, self.context.books_as_at);
        self.follow_accounts(customer_id);
    }

    /// Enters `amount` as an unidentified receipt. Money that the accounts dropped and now show again is counted first,
    /// since it is not new.
    fn enter_unidentified(&mut self, customer_id: &CustomerId, mut amount: Cents, as_at: Date) {
        for at in self.payments_where(|it| it.customer_id == *customer_id && it.is_from_accounts()) {
            let payment = self.payment_mut(at);
            let found = amount.take(payment.uncounted());
            if found.is_positive() {
                (payment.counted_cents, payment.debit_date) =
                    (payment.counted_cents + found, as_at.max(payment.debit_date));
            }
        }
        if amount.is_positive() {
            self.enter_from_accounts(customer_id, PaymentKind::Unidentified, amount, as_at);
        }
    }

    /// Enters a receipt or a credit note that is known only from a file.
    fn enter_from_accounts(&mut self, customer_id: &CustomerId, kind: PaymentKind, amount: Cents, as_at: Date) {
        let text = if kind.is_money() { "Paid or credited in your accounts" } else { "Credit note in your accounts" };
        let payment = self.settled(customer_id, kind, amount, as_at, text);
        let at = self.add_payment(Payment { counted_cents: amount, ..payment });
        self.credit(at, amount).date = as_at;
    }
}
