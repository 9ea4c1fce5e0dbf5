//! Setting what the accounts show as paid against the receipts that are here.
//!
//! A file gives a total, and does not say which payments are in it. Each payment here records how much of it that total
//! is known to count. Transfers and cash are taken to be in it as soon as there is room. Whether anything else is, only
//! the owner can say, and until then the smaller amount is collectable. What is left over is an unidentified receipt.

use jiff::civil::Date;

use super::book::{Book, InvoiceAt, PaymentAt};
use super::{LineKind, QuestionLine};
use crate::Cents;
use crate::books::{Claim, Payment, PaymentKind, PaymentState};
use crate::calendar::long_date;

impl Book<'_> {
    pub(super) fn ask(&mut self, line: QuestionLine) {
        self.questions.retain(|asked| asked.id != line.id);
        self.questions.push(line);
    }

    /// What the accounts show as paid or credited, beyond what they are known to count.
    fn unexplained(&self, customer_id: &str) -> Cents {
        let invoices = self.invoices_of(customer_id).into_iter().map(|at| self.invoice(at).stated_paid());
        let notes = self.credit_notes.iter().filter(|note| note.customer_id == customer_id);
        let payments = self.payments_where(|payment| payment.customer_id == customer_id);
        let counted: Cents = payments.into_iter().map(|at| self.payment(at).counted_cents).sum();
        invoices.chain(notes.map(|note| note.remaining_cents)).sum::<Cents>() - counted
    }

    /// The accounts show `fall` less as paid, on one invoice or in all. That is first a bounce or a refund that they have
    /// caught up with, and then money that they no longer count. No debt rises for it without the owner's word.
    pub(super) fn uncount(&mut self, customer_id: &str, invoice: Option<InvoiceAt>, mut fall: Cents) {
        let mut payments = self.payments_where(|payment| payment.customer_id == customer_id);
        let share = |book: &Self, at: PaymentAt| invoice.map_or(book.payment(at).value(), |it| book.share(at, it));
        if invoice.is_some() {
            payments.iter().for_each(|&at| fall -= self.payment_mut(at).unreversed_cents.take(fall));
        }
        payments.sort_by_key(|&at| (share(self, at) == fall, self.payment(at).is_from_accounts()));
        for at in payments.into_iter().rev() {
            let part = fall.take(share(self, at).min(self.payment(at).counted_cents));
            self.payment_mut(at).counted_cents -= part;
            let payment = self.payment(at);
            if part.is_positive() && payment.is_from_accounts() {
                let place = invoice.map(|it| format!(" on invoice {}", self.invoice(it).number)).unwrap_or_default();
                let amount = payment.uncounted();
                let statement = format!(
                    "{amount} that your accounts once showed as paid or credited{place} was taken off for good, and is \
                     owing again."
                );
                let today = self.context.today;
                self.ask(QuestionLine::new(LineKind::NeverPaid, customer_id, &payment.id, amount, today, statement));
            }
        }
    }

    /// `new_credit` is what the file has in credit notes that it did not have before.
    pub(super) fn compare_with_accounts(
        &mut self,
        customer_id: &str,
        as_at: Date,
        left_out: &[InvoiceAt],
        new_credit: Cents,
    ) {
        self.questions.retain(|line| line.customer_id != customer_id || !line.kind.explains_total());
        let mut lines: Vec<QuestionLine> = left_out.iter().map(|&at| self.left_out_line(at, as_at)).collect();
        let if_closed: Cents = lines.iter().map(|line| line.amount_cents).sum();
        self.uncount(customer_id, None, -(self.unexplained(customer_id) + if_closed));
        let mut certain = self.unexplained(customer_id);
        let mut possible = certain + if_closed;

        let payments = self.payments_where(|payment| payment.customer_id == customer_id);
        let waived = payments.iter().map(|&at| self.payment(at)).filter(|it| !it.kind.is_money());
        let credit = certain.take(new_credit - waived.map(Payment::uncounted).sum());
        if credit.is_positive() {
            possible -= credit;
            self.enter_from_accounts(customer_id, PaymentKind::Credit, credit, as_at);
        }
        for at in payments {
            let presumed = self.presumed(at, as_at);
            possible -= presumed;
            self.payment_mut(at).counted_cents += certain.take(presumed);
            lines.extend(self.uncertain_lines(at, as_at));
        }
        self.ask_about_total(customer_id, as_at, lines, possible);
    }

    /// How much of a transfer or of cash the accounts may be taken to have. They lack an invoice that only we have.
    fn presumed(&self, at: PaymentAt, as_at: Date) -> Cents {
        let payment = self.payment(at);
        if !matches!(payment.kind, PaymentKind::Transfer | PaymentKind::Cash) || payment.debit_date > as_at {
            return Cents::ZERO;
        }
        (payment.uncounted() - self.on_unlisted_invoices(at)).or_zero()
    }

    fn on_unlisted_invoices(&self, at: PaymentAt) -> Cents {
        let unlisted = self.invoices_under(at).into_iter().filter(|&it| self.invoice(it).stated_total_cents.is_none());
        unlisted.map(|invoice| self.share(at, invoice)).sum()
    }

    /// The invoices that a file left out, and that the owner has yet to answer for.
    pub(super) fn left_out(&self, customer_id: &str) -> Vec<InvoiceAt> {
        let lines = self.questions.iter().filter(|it| it.customer_id == customer_id && it.kind == LineKind::LeftOut);
        lines.filter_map(|line| self.find_invoice(&line.subject).ok()).collect()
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

    /// What of a payment the accounts may or may not be counting.
    fn uncertain_lines(&self, at: PaymentAt, as_at: Date) -> Vec<QuestionLine> {
        let payment = self.payment(at);
        if payment.is_from_accounts() || payment.debit_date > as_at {
            return Vec::new();
        }
        let uncounted = match (payment.state, payment.kind) {
            // They may hear of its approval before we do.
            (PaymentState::Processing, _) => payment.expected() - payment.counted_cents - payment.unreversed_cents,
            (_, PaymentKind::Transfer | PaymentKind::Cash) => payment.uncounted().min(self.on_unlisted_invoices(at)),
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

    /// Asks these lines if they could explain any of `amount`. What they could not is money that came another way.
    pub(super) fn ask_about_total(
        &mut self,
        customer_id: &str,
        as_at: Date,
        lines: Vec<QuestionLine>,
        mut amount: Cents,
    ) {
        if amount.is_positive() {
            self.questions
                .extend(lines.into_iter().map(|it| QuestionLine { doubt_cents: amount.take(it.amount_cents), ..it }));
            self.enter_unidentified(customer_id, amount, as_at);
        }
    }

    /// Takes a customer's lines about their total out of the book, with the doubt that they hold.
    pub(super) fn take_total_lines(&mut self, customer_id: &str) -> (Vec<QuestionLine>, Cents) {
        let is_theirs = |line: &mut QuestionLine| line.customer_id == customer_id && line.kind.explains_total();
        let lines: Vec<QuestionLine> = self.questions.extract_if(.., is_theirs).collect();
        let doubt = lines.iter().map(|line| line.doubt_cents).sum();
        (lines, doubt)
    }

    /// Sets a payment of `date` against the doubt that a file left, and returns how much of that it explains.
    pub(super) fn explain_doubt(&mut self, customer_id: &str, date: Date, amount: Cents) -> Cents {
        let (lines, mut doubt) = self.take_total_lines(customer_id);
        let Some(as_at) = lines.first().map(|line| line.as_at) else { return Cents::ZERO };
        let explained = if date <= as_at { doubt.take(amount) } else { Cents::ZERO };
        self.ask_about_total(customer_id, as_at, lines, doubt);
        explained
    }

    /// Money that the accounts took off and have put back is not new.
    pub(super) fn enter_unidentified(&mut self, customer_id: &str, mut amount: Cents, as_at: Date) {
        for at in self.payments_where(|it| it.customer_id == customer_id && it.is_from_accounts()) {
            let payment = self.payment_mut(at);
            payment.counted_cents += amount.take(payment.uncounted());
        }
        if amount.is_positive() {
            self.enter_from_accounts(customer_id, PaymentKind::Unidentified, amount, as_at);
        }
    }

    fn enter_from_accounts(&mut self, customer_id: &str, kind: PaymentKind, amount: Cents, as_at: Date) {
        let text = if kind.is_money() { "Paid or credited in your accounts" } else { "Credit note in your accounts" };
        let payment = self.settled(customer_id, kind, amount, as_at, text);
        let at = self.add_payment(Payment { counted_cents: amount, ..payment });
        self.credit(at, amount).date = as_at;
    }
}
