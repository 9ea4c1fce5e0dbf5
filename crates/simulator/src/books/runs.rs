//! Pinch's runs, which take a payment through the bank: scheduled, processing, then approved and settled, or
//! dishonoured. A refund is sent in the next run, and completes two business days later.

use jiff::Timestamp;

use super::Books;
use super::payments::RETRYABLE_CODES;
use crate::calendar::add_business_days;
use crate::model::pinch::{Attempt, Dishonour, Payer, Payment, RefundStatus, Status};

const BUSINESS_DAYS_TO_REFUND: usize = 2;
const FINAL_CODES: [&str; 4] = ["blocked-by-bank", "invalid-account", "invalid-card", "unsupported-card"];

impl Books {
    pub fn advance_to(&mut self, instant: Timestamp) {
        self.clock.advance_to(instant);
        self.has_unsaved_clock = true;
        self.catch_up();
    }

    /// Makes each run that the clock has passed, at its own time.
    pub fn catch_up(&mut self) {
        let now = self.clock.now();
        while let Some(run) = self.next_run().filter(|run| *run <= now) {
            self.now = run;
            self.run_refunds(run);
            self.run_payments(run);
        }
        self.now = now;
    }

    fn next_run(&self) -> Option<Timestamp> {
        [self.index.payments_due.next_run(), self.index.refunds_due.next_run()].into_iter().flatten().min()
    }

    fn run_refunds(&mut self, run: Timestamp) {
        while let Some(row) = self.index.refunds_due.pop(run) {
            if self.refunds.at(row).is_some_and(|refund| refund.status == RefundStatus::Requested) {
                let day = add_business_days(self.today(), BUSINESS_DAYS_TO_REFUND);
                let due = day.and_then(|day| self.calendar.next_run(day, run));
                self.set_refund_status(row, RefundStatus::Processing, due);
            } else {
                self.set_refund_status(row, RefundStatus::Completed, None);
                self.index.refunds_to_deduct.insert(row);
            }
        }
    }

    fn run_payments(&mut self, run: Timestamp) {
        let (mut sent, mut answered, mut payable) = (Vec::new(), Vec::new(), Vec::new());
        // One at a time, because a dishonour can cancel other instalments of this same run.
        while let Some(row) = self.index.payments_due.pop(run) {
            let Some(payment) = self.payments.at(row) else { continue };
            match payment.attempt.status {
                Status::Dishonoured if !self.may_debit(payment) => {
                    self.payments.edit_at(row).into_iter().for_each(|payment| payment.due = None);
                }
                Status::Scheduled | Status::Dishonoured => {
                    self.send_to_bank(row, false);
                    sent.push(row);
                }
                Status::Processing => {
                    self.apply_bank_result(row);
                    answered.push(row);
                }
                Status::Approved => payable.push(row),
                Status::Settled | Status::Other(_) => {}
            }
        }
        self.raise_for_payments("scheduled-process", &sent);
        self.raise_for_payments("bank-results", &answered);
        self.pay_out(&payable);
    }

    /// Charges a payment in real time, and gives its row. A `decline` is the code to dishonour it with.
    pub fn charge_realtime(&mut self, payment: Payment, decline: Option<&str>) -> usize {
        let id = payment.id.clone();
        let row = self.insert_payment(Payment { taken_at: Some(self.now), ..payment });
        match decline {
            Some(code) => self.dishonour(row, code),
            None => self.apply_bank_result(row),
        }
        self.raise_event("realtime-payment", vec![id]);
        row
    }

    /// Whether Pinch still has the account behind a payment, and an agreement to debit it.
    fn may_debit(&self, payment: &Payment) -> bool {
        let has_it = |payer: &Payer| payer.sources.iter().any(|source| source.id == payment.source_id);
        self.payers.get(&payment.payer_id).is_some_and(|payer| payer.is_authorised() && has_it(payer))
    }

    pub fn send_to_bank(&mut self, row: usize, ignores_forced_code: bool) {
        let today = self.today();
        let Some(payment) = self.payments.edit_at(row) else { return };
        if payment.attempt.status == Status::Dishonoured {
            let next = Attempt { ignores_forced_code, ..Attempt::scheduled(today) };
            payment.earlier_attempts.push(std::mem::replace(&mut payment.attempt, next));
        }
        payment.attempt.date = today;
        self.set_status(row, Status::Processing);
    }

    fn apply_bank_result(&mut self, row: usize) {
        match self.payments.at(row).and_then(|payment| self.forced_code(payment)) {
            Some(code) => self.dishonour(row, code),
            None => self.set_status(row, Status::Approved),
        }
    }

    /// Pinch's sandbox fails a payment that has `#code` in its description or its payer's first name.
    fn forced_code(&self, payment: &Payment) -> Option<&'static str> {
        let first_name = self.payers.get(&payment.payer_id).map_or("", |payer| &payer.first_name);
        let mut tags = [&payment.description, first_name].into_iter().flat_map(|text| text.split('#').skip(1));
        let code =
            tags.find_map(|tag| RETRYABLE_CODES.into_iter().chain(FINAL_CODES).find(|code| tag.starts_with(code)));
        code.filter(|_| !payment.attempt.ignores_forced_code)
    }

    pub fn dishonour(&mut self, row: usize, code: &str) {
        let Some(payment) = self.payments.edit_at(row) else { return };
        payment.attempt.dishonour = Some(Dishonour { code: code.to_owned(), at: self.now, transfer_id: None });
        if !payment.is_card
            && FINAL_CODES.contains(&code)
            && let Some(payer) = self.payers.edit(&payment.payer_id)
        {
            payer.cancel_agreements();
        }
        self.index.dishonours_to_deduct.insert(row);
        self.set_status(row, Status::Dishonoured);
        if let Some(id) = self.subscription_cancelled_by(row) {
            self.cancel_subscription(&id);
        }
    }
}
