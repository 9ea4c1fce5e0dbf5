//! Refunds: requested, sent in the next run, and completed two business days later.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use settlemate_domain::Cents;

use super::runs::RETURNED;
use super::table::new_id;
use super::{Books, Created, Index, Status, file_under, filed_under};
use crate::ControlError;
use crate::calendar::add_business_days;
use crate::refusal::{Refusal, ensure, given, required};

const BUSINESS_DAYS_TO_COMPLETE: usize = 2;

#[derive(Clone, Serialize, Deserialize)]
pub struct Refund {
    pub id: String,
    pub payment_id: String,
    pub amount: Cents,
    pub reason: String,
    pub nonce: Option<String>,
    pub status: RefundStatus,
    pub requested_at: Timestamp,
    /// The transfer that it was taken out of.
    pub transfer_id: Option<String>,
    /// The run that takes its next step.
    due: Option<Timestamp>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RefundStatus {
    Requested,
    Processing,
    Completed,
    Failed,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RefundRequest {
    payment_id: Option<String>,
    amount: Option<i32>,
    reason: Option<String>,
    nonce: Option<String>,
}

impl Index {
    pub(super) fn add_refund(&mut self, row: usize, refund: &Refund) {
        file_under(&mut self.refunds_by_payment, &refund.payment_id, row);
        self.refunds_by_nonce.extend(refund.nonce.clone().map(|nonce| (nonce, row)));
        self.refunds_due.extend(refund.due.map(|run| (run, row)));
        if refund.status == RefundStatus::Completed && refund.transfer_id.is_none() {
            self.refunds_to_deduct.insert(row);
        }
    }
}

impl Books {
    /// A used nonce replays its refund, whatever else the request says.
    pub fn create_refund(&mut self, request: RefundRequest) -> Result<Created, Refusal> {
        let nonce = given(request.nonce);
        if let Some((nonce, &row)) = nonce.as_ref().and_then(|it| self.index.refunds_by_nonce.get_key_value(it)) {
            return Ok(Created::Replay { row, nonce: nonce.clone() });
        }
        let reason = required("Reason", request.reason)?;
        let (payment_row, payment) = self.find_payment(&required("PaymentId", request.payment_id)?)?;
        let is_collected = matches!(payment.attempt.status, Status::Approved | Status::Settled);
        ensure(is_collected, "PaymentId", "Only a successful payment can be refunded.")?;
        let amount = Cents(request.amount.unwrap_or_default().into());
        let left = payment.amount - self.refunded(&payment.id);
        ensure(amount.is_positive(), "Amount", "'Amount' must be greater than 0.")?;
        ensure(amount <= left, "Amount", "The refund is more than what is left of the payment.")?;

        let is_returned = amount == left && payment.attempt.settlement.is_none();
        let refund = Refund {
            id: new_id("ref"),
            payment_id: payment.id.clone(),
            amount,
            reason,
            nonce,
            status: RefundStatus::Requested,
            requested_at: self.now,
            transfer_id: None,
            due: self.calendar.next_run(self.today(), self.now),
        };
        let row = self.refunds.put(refund.id.clone(), refund.clone());
        self.index.add_refund(row, &refund);
        if is_returned {
            self.move_to(payment_row, Status::named(RETURNED));
        }
        self.raise("refund-created", vec![refund.id]);
        Ok(Created::New { row })
    }

    pub fn refund_by_nonce(&self, nonce: &str) -> Option<&Refund> {
        self.refunds.at(*self.index.refunds_by_nonce.get(nonce)?)
    }

    pub fn fail_refund(&mut self, id: &str) -> Result<(), ControlError> {
        let (row, refund) = self.refunds.find(id).ok_or_else(|| ControlError::NoSuch("refund", id.to_owned()))?;
        if refund.due.is_none() {
            return Err(ControlError::NotPossible("the refund has ended already"));
        }
        let returned =
            self.payments.find(&refund.payment_id).filter(|it| it.1.attempt.status == Status::named(RETURNED));
        if let Some((payment_row, _)) = returned {
            self.move_to(payment_row, Status::Approved);
        }
        self.move_refund(row, RefundStatus::Failed, None);
        Ok(())
    }

    pub(super) fn run_refunds(&mut self, run: Timestamp) {
        while let Some(&(_, row)) = self.index.refunds_due.first().filter(|(due, _)| *due == run) {
            self.index.refunds_due.pop_first();
            if self.refunds.at(row).is_some_and(|refund| refund.status == RefundStatus::Requested) {
                let day = add_business_days(self.today(), BUSINESS_DAYS_TO_COMPLETE);
                self.move_refund(row, RefundStatus::Processing, day.and_then(|day| self.calendar.next_run(day, run)));
            } else {
                self.move_refund(row, RefundStatus::Completed, None);
                self.index.refunds_to_deduct.insert(row);
            }
        }
    }

    fn move_refund(&mut self, row: usize, status: RefundStatus, due: Option<Timestamp>) {
        let Some(refund) = self.refunds.edit_at(row) else { return };
        refund.status = status;
        if let Some(run) = std::mem::replace(&mut refund.due, due) {
            self.index.refunds_due.remove(&(run, row));
        }
        self.index.refunds_due.extend(due.map(|run| (run, row)));
        let id = refund.id.clone();
        self.raise("refund-updated", vec![id]);
    }

    fn refunded(&self, payment_id: &str) -> Cents {
        let refunds =
            filed_under(&self.index.refunds_by_payment, payment_id).iter().filter_map(|&row| self.refunds.at(row));
        refunds.filter(|refund| refund.status != RefundStatus::Failed).map(|refund| refund.amount).sum()
    }
}
