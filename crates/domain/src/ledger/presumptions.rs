//! Presumed payments: transfers that a file's total is assumed to include, without the owner confirming it.
//!
//! Presuming the wrong one of two payments changes no balance, until the owner says that the total includes the other
//! too. So whenever the other is asked about, the presumed one is as well.

use jiff::civil::Date;

use super::book::{Book, PaymentAt};
use super::{LineKind, QuestionLine};
use crate::Cents;
use crate::books::Payment;
use crate::calendar::long_date;
use crate::id::CustomerId;

impl Book<'_> {
    /// Records that the file dated `as_at` is presumed to include `amount` of a payment.
    pub(super) fn presume(&mut self, at: PaymentAt, amount: Cents, as_at: Date) {
        if amount.is_positive() {
            let payment = self.payment_mut(at);
            (payment.counted_cents, payment.shown_on) = (payment.counted_cents + amount, Some(as_at));
        }
    }

    /// The customer's other presumed payments that may have been mistaken for this one.
    pub(super) fn presumed_in_place_of(&self, at: PaymentAt) -> Vec<PaymentAt> {
        let Payment { id, customer_id, debit_date, .. } = self.payment(at);
        self.payments_where(|it| {
            let is_presumed =
                !it.is_from_accounts() && it.counted_cents.is_positive() && it.shown_on >= Some(*debit_date);
            is_presumed && it.customer_id == *customer_id && it.id != *id
        })
    }

    /// Rebuilds a customer's `Presumed` lines: one for each presumed payment that may have been mistaken for a payment
    /// that is being asked about.
    pub(super) fn ask_about_presumptions(&mut self, customer_id: &CustomerId) {
        self.questions.retain(|line| line.customer_id != *customer_id || line.kind != LineKind::Presumed);
        let theirs = || self.questions.iter().filter(|line| line.customer_id == *customer_id);
        let included = theirs().filter(|line| line.kind == LineKind::Included);
        let is_short = included.clone().any(|line| line.doubt_cents < line.amount_cents);
        let rivals = included.filter(|_| is_short).chain(theirs().filter(|line| line.kind == LineKind::SamePayment));
        let mut lines: Vec<QuestionLine> = Vec::new();
        for (rival, as_at) in rivals.filter_map(|line| Some((self.find_payment(&line.subject_id()).ok()?, line.as_at)))
        {
            lines.extend(self.presumed_in_place_of(rival).into_iter().map(|at| {
                let payment = self.payment(at);
                // The rival's line may be about an earlier report than the file that this was presumed from.
                let as_at = as_at.max(payment.last_shown());
                let statement = format!("On {}, your accounts did have {}.", long_date(as_at), payment.in_words());
                QuestionLine::new(LineKind::Presumed, customer_id, &payment.id, payment.counted_cents, as_at, statement)
            }));
        }
        lines.into_iter().for_each(|line| self.ask(line));
    }
}
