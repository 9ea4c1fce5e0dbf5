//! A payment's way through the bank: scheduled, processing, then approved and settled, or dishonoured.

use jiff::Timestamp;
use jiff::civil::Date;

use super::payments::Dishonour;
use super::{Attempt, Books, Payment, Status};
use crate::calendar::{add_business_days, add_days};

const BUSINESS_DAYS_TO_RESULT: usize = 2;
const BUSINESS_DAYS_TO_PAYOUT: usize = 4;
const BUSINESS_DAYS_TO_REALTIME_PAYOUT: usize = 2;
const RETRYABLE_CODES: [&str; 3] = ["insufficient-funds", "temporary-problem", "technical-error"];
const FINAL_CODES: [&str; 4] = ["blocked-by-bank", "invalid-account", "invalid-card", "unsupported-card"];
const DISPUTED: &str = "cleared-pending-dispute";
pub(super) const RETURNED: &str = "returned-without-settlement";

impl Payment {
    pub fn payout_day(&self, attempt: &Attempt) -> Option<Date> {
        let wait = if self.taken_at.is_some() { BUSINESS_DAYS_TO_REALTIME_PAYOUT } else { BUSINESS_DAYS_TO_PAYOUT };
        add_business_days(attempt.date, wait)
    }
}

impl Books {
    /// Makes each run that the clock has passed, at its own time.
    pub fn catch_up(&mut self) {
        let now = self.clock.now();
        while let Some(run) = self.next_run().filter(|run| *run <= now) {
            self.now = run;
            self.run_refunds(run);
            self.make_run(run);
        }
        self.now = now;
    }

    fn next_run(&self) -> Option<Timestamp> {
        [&self.index.due, &self.index.refunds_due].into_iter().filter_map(|due| Some(due.first()?.0)).min()
    }

    fn make_run(&mut self, run: Timestamp) {
        let (mut sent, mut answered, mut payable) = (Vec::new(), Vec::new(), Vec::new());
        // One at a time, because a failure can withdraw other instalments of this same run.
        while let Some(&(_, row)) = self.index.due.first().filter(|(due, _)| *due == run) {
            self.index.due.pop_first();
            match self.payments.at(row).map(|payment| &payment.attempt.status) {
                Some(Status::Dishonoured) if self.payments.at(row).is_some_and(|payment| !self.may_debit(payment)) => {
                    self.payments.edit_at(row).into_iter().for_each(|payment| payment.due = None);
                }
                Some(Status::Scheduled | Status::Dishonoured) => {
                    self.send_to_bank(row, false);
                    sent.push(row);
                }
                Some(Status::Processing) => {
                    self.hear_from_bank(row);
                    answered.push(row);
                }
                Some(Status::Approved) => payable.push(row),
                Some(Status::Settled | Status::Resting(_)) | None => {}
            }
        }
        self.raise_for_payments("scheduled-process", &sent);
        self.raise_for_payments("bank-results", &answered);
        self.pay_out(&payable);
    }

    fn send_to_bank(&mut self, row: usize, ignores_forced_code: bool) {
        let today = self.today();
        let Some(payment) = self.payments.edit_at(row) else { return };
        if payment.attempt.status == Status::Dishonoured {
            let next = Attempt { ignores_forced_code, ..Attempt::scheduled(today) };
            payment.earlier_attempts.push(std::mem::replace(&mut payment.attempt, next));
        }
        payment.attempt.date = today;
        self.move_to(row, Status::Processing);
    }

    pub(super) fn hear_from_bank(&mut self, row: usize) {
        match self.payments.at(row).and_then(|payment| self.forced_code(payment)) {
            Some(code) => self.dishonour(row, code),
            None => self.move_to(row, Status::Approved),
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

    pub(super) fn dishonour(&mut self, row: usize, code: &str) {
        let Some(payment) = self.payments.edit_at(row) else { return };
        payment.attempt.dishonour = Some(Dishonour { code: code.to_owned(), at: self.now, transfer_id: None });
        if !payment.is_card
            && FINAL_CODES.contains(&code)
            && let Some(payer) = self.payers.edit(&payment.payer_id)
        {
            payer.cancel_agreements();
        }
        self.index.to_deduct.insert(row);
        self.move_to(row, Status::Dishonoured);
        self.cancel_subscription_on_failure(row);
    }

    /// Sets the status, and books the payment into the run that takes its next step.
    pub(super) fn move_to(&mut self, row: usize, status: Status) {
        let next_day = self.payments.at(row).and_then(|payment| self.day_of_next_step(payment, &status));
        let due = next_day.and_then(|day| self.calendar.next_run(day, self.now));
        let Some(payment) = self.payments.edit_at(row) else { return };
        payment.attempt.status = status;
        if let Some(run) = std::mem::replace(&mut payment.due, due) {
            self.index.due.remove(&(run, row));
        }
        self.index.due.extend(due.map(|run| (run, row)));
    }

    fn day_of_next_step(&self, payment: &Payment, status: &Status) -> Option<Date> {
        let attempt = &payment.attempt;
        match status {
            Status::Scheduled => Some(attempt.date),
            Status::Processing => add_business_days(attempt.date, BUSINESS_DAYS_TO_RESULT),
            Status::Approved => payment.payout_day(attempt),
            Status::Dishonoured => {
                let policy = self.settings.reattempts.filter(|_| payment.taken_at.is_none())?;
                let is_retryable = RETRYABLE_CODES.contains(&attempt.dishonour.as_ref()?.code.as_str());
                let has_attempts_left = payment.earlier_attempts.len() < policy.maximum.into();
                add_days(self.today(), policy.after_days).filter(|_| is_retryable && has_attempts_left)
            }
            Status::Settled | Status::Resting(_) => None,
        }
    }

    pub fn dishonour_now(&mut self, row: usize, code: &str) {
        self.dishonour(row, code);
        self.raise_for_payments("bank-results", &[row]);
    }

    pub fn reattempt_now(&mut self, row: usize) {
        self.send_to_bank(row, true);
        self.raise_for_payments("scheduled-process", &[row]);
    }

    pub fn force_status(&mut self, row: usize, status: Status) {
        let Some(payment) = self.payments.at(row) else { return };
        let kind = match (payment.attempt.status.spelled(&self.settings), status.spelled(&self.settings)) {
            (_, DISPUTED) => "dispute-created",
            (DISPUTED, _) => "dispute-updated",
            (_, RETURNED) => "refund-created",
            _ => "bank-results",
        };
        if status == Status::Settled {
            self.pay_out(&[row]);
        } else {
            self.move_to(row, status);
        }
        self.raise_for_payments(kind, &[row]);
    }
}
