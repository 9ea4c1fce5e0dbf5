//! Keeps the status of each payment and refund in step with the run that it is next due in.

use jiff::Timestamp;
use jiff::civil::Date;

use super::Books;
use crate::calendar::{add_business_days, add_days};
use crate::model::pinch::{Payment, RefundStatus, Status};

const BUSINESS_DAYS_TO_RESULT: usize = 2;
pub(super) const RETRYABLE_CODES: [&str; 3] = ["insufficient-funds", "temporary-problem", "technical-error"];

impl Books {
    pub fn schedule_payment(&mut self, payment: Payment) -> usize {
        let id = payment.id.clone();
        let row = self.insert_payment(payment);
        self.set_status(row, Status::Scheduled);
        self.raise_event("payment-created", vec![id]);
        row
    }

    pub(super) fn insert_payment(&mut self, payment: Payment) -> usize {
        let row = self.payments.put(payment.id.clone(), payment);
        if let Some(payment) = self.payments.at(row) {
            self.index.add_payment(row, payment);
        }
        row
    }

    pub fn cancel_payment(&mut self, row: usize) {
        self.set_status(row, Status::from_name("cancelled"));
        if let Some(payment) = self.payments.edit_at(row) {
            payment.is_deleted = true;
        }
    }

    /// Sets the status, and schedules the payment for the run that takes its next step.
    pub fn set_status(&mut self, row: usize, status: Status) {
        let next_day = self.payments.at(row).and_then(|payment| self.day_of_next_step(payment, &status));
        let due = next_day.and_then(|day| self.calendar.next_run(day, self.now));
        let Some(payment) = self.payments.edit_at(row) else { return };
        self.index.payments_due.reschedule(row, payment.due, due);
        (payment.attempt.status, payment.due) = (status, due);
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
            Status::Settled | Status::Other(_) => None,
        }
    }

    pub fn set_refund_status(&mut self, row: usize, status: RefundStatus, due: Option<Timestamp>) {
        let Some(refund) = self.refunds.edit_at(row) else { return };
        self.index.refunds_due.reschedule(row, refund.due, due);
        (refund.status, refund.due) = (status, due);
        let id = refund.id.clone();
        self.raise_event("refund-updated", vec![id]);
    }
}
