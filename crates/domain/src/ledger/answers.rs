//! Applies the owner's answers to questions about the accounts. Answers about a customer's identity are posted as
//! merges or readdressed invoices instead.

use jiff::civil::Date;

use super::book::Book;
use super::{Answers, LineKind, QuestionKind, QuestionLine, Source};
use crate::Cents;
use crate::id::CustomerId;

impl Book<'_> {
    /// Records and applies the answers to one customer's open lines, and shares the remaining doubt among the rest.
    pub(super) fn answer(&mut self, customer_id: &CustomerId, answers: &Answers) {
        let answer = |line: &QuestionLine| answers.to(line.kind, &line.id);
        self.ask_about_presumptions(customer_id);
        let (lines, mut doubt) = self.take_total_lines(customer_id);
        let (mut answered, open): (Vec<QuestionLine>, Vec<QuestionLine>) =
            lines.into_iter().partition(|line| answer(line).is_some());
        answered.extend(self.questions.extract_if(.., |line| {
            line.customer_id == *customer_id && line.kind.question() == QuestionKind::Accounts && answer(line).is_some()
        }));
        let as_at = open.iter().chain(&answered).map(|line| line.as_at).max().unwrap_or(self.context.today);
        self.has_answers = !answered.is_empty();
        answered.sort_by_key(|line| line.kind);
        for line in &answered {
            let is_so = answer(line) == Some(true);
            let entry = self.remark(customer_id, format!("{}: {}", if is_so { "Yes" } else { "No" }, line.statement));
            (entry.source, entry.source_id) = (Source::Question, Some(line.id.clone()));
            let confirms_it = |it: &&QuestionLine| {
                it.kind == LineKind::SamePayment && it.subject == line.subject && answer(it) == Some(true)
            };
            let had_on = answered.iter().find(confirms_it).map_or(line.as_at, |it| it.as_at.min(line.as_at));
            self.act_on(line, is_so, had_on, &mut doubt);
        }
        self.ask_about_total(customer_id, as_at, open, doubt);
        if self.context.is_linked {
            return;
        }
        // A file of only unpaid invoices hides the money on any invoice raised and paid since the last file, so this
        // check waits for the next one.
        if self.has_answers && !self.context.file_hides_paid {
            self.uncount_excess(customer_id, &self.left_out(customer_id));
        }
        self.follow_accounts(customer_id);
    }

    /// Applies one answer (`is_so` is a yes), and reduces `doubt` by whatever it explains. For a yes about a payment,
    /// `had_on` is the earliest day on which the owner says that the accounts had it.
    fn act_on(&mut self, line: &QuestionLine, is_so: bool, had_on: Date, doubt: &mut Cents) {
        let amount = line.amount_cents;
        match (line.kind, is_so, self.find_invoice(&line.subject_id()), self.find_payment(&line.subject_id())) {
            (LineKind::LeftOut, true, Ok(at), _) => self.invoice_mut(at).stated_owing_cents = Some(Cents::ZERO),
            (LineKind::Absent, _, Ok(at), _) => self.settle_absent(at, is_so),
            (LineKind::SameMoney, ..) => self.settle_same_money(line, is_so),
            (LineKind::LeftOut, false, ..) | (LineKind::StillCounted, true, ..) => drop(doubt.take(amount)),
            (LineKind::CreditUsed, true, ..) => {
                doubt.take(self.credit_note(&line.customer_id, &line.subject).take(amount));
            }
            (LineKind::StillCounted, false, _, Ok(at)) => drop(self.payment_mut(at).unreversed_cents.take(amount)),
            (LineKind::Presumed, _, _, Ok(at)) => {
                let payment = self.payment_mut(at);
                payment.shown_on = None;
                *doubt += if is_so { Cents::ZERO } else { std::mem::take(&mut payment.counted_cents) };
            }
            (LineKind::Included | LineKind::SamePayment, true, _, Ok(at)) => {
                // The payment may have bounced since the line was asked, or had another line answered.
                let payment = self.payment_mut(at);
                let amount = if line.kind == LineKind::Included { amount } else { amount.min(payment.uncounted()) };
                let explained = doubt.take(amount);
                (payment.counted_cents, payment.shown_on) =
                    ((payment.counted_cents + explained).min(payment.countable()), None);
                // The accounts include the whole payment, so the rest was entered earlier as other money.
                self.count_once(at, (amount - explained).min(self.payment(at).uncounted()), had_on);
            }
            (LineKind::Included | LineKind::SamePayment, false, _, Ok(at)) => self.payment_mut(at).is_ruled_out = true,
            (LineKind::NeverPaid, true, _, Ok(at)) => {
                let mut left = amount.min(self.payment(at).uncounted());
                if left.is_positive() {
                    self.take_back(at, left, "Your accounts no longer show it");
                }
                left = left.min(-self.unallocated(at));
                for invoice in self.invoices_under(at).into_iter().rev() {
                    let surplus = self.invoice(invoice).settled() - self.invoice(invoice).stated_paid();
                    self.allocate(at, invoice, -left.take(surplus.min(self.share(at, invoice))));
                }
            }
            _ => {}
        }
    }
}
