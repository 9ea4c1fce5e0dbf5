//! Injects faults, and does what the merchant or the bank could do without SettleMate.

use crate::books::Books;
use crate::error::ControlError;
use crate::faults::{Effect, Fault};
use crate::model::pinch::{Payer, RETURNED, RefundStatus, Status};
use crate::simulator::Simulator;

const DISPUTED: &str = "cleared-pending-dispute";

impl Simulator {
    /// Where several faults match a request, the earliest injected is used.
    pub fn inject(&self, fault: Fault) {
        if fault.times > 0 {
            self.shared.faults.lock().waiting.push(fault);
        }
    }

    pub fn clear_faults(&self) {
        self.shared.faults.lock().waiting.clear();
    }

    /// Cuts short the delays that faults have started, and returns once those requests have been handled.
    pub async fn finish_delayed_requests(&self) {
        let delayed = std::mem::take(&mut self.shared.faults.lock().delayed);
        for request in delayed {
            request.finish().await;
        }
    }

    /// Requests received for exactly this path, faulted ones included. A path ending in `/` counts all under it.
    pub fn request_count(&self, method: impl AsRef<str>, path: &str) -> u64 {
        self.shared.faults.lock().count(method.as_ref(), path)
    }

    /// Requests that have met a fault with this effect.
    pub fn fault_count(&self, effect: Effect) -> u64 {
        self.shared.faults.lock().counts_by_effect.get(&effect).copied().unwrap_or_default()
    }

    pub fn revoke_tokens(&self) {
        self.shared.tokens.lock().revoke_all();
    }

    pub fn tokens_issued(&self) -> u64 {
        self.shared.tokens.lock().issued
    }

    /// Enters a payer as the merchant would at Pinch, from the body of `POST /payers`. Gives its id.
    pub fn add_payer(&self, payer: serde_json::Value) -> Result<String, ControlError> {
        let request = serde_json::from_value(payer).map_err(|error| ControlError::Invalid(error.to_string()))?;
        let saved = self.transact(|books| books.save_payer(request));
        saved.map(|(payer, _)| payer.id).map_err(|error| ControlError::Invalid(error.message))
    }

    pub fn cancel_agreement(&self, payer_id: &str) -> Result<(), ControlError> {
        let cancelled = self.transact(|books| books.payers.edit(payer_id).map(Payer::cancel_agreements));
        cancelled.ok_or_else(|| ControlError::NoSuch("payer", payer_id.to_owned()))
    }

    /// Fails a refund that has not yet completed. A payment that it had returned is approved again.
    pub async fn fail_refund(&self, id: &str) -> Result<(), ControlError> {
        self.transact_and_deliver(|books| {
            let (row, refund) = books.refunds.find(id).ok_or_else(|| ControlError::NoSuch("refund", id.to_owned()))?;
            refund.due.is_some().ok_or(ControlError::NotPossible("the refund has ended already"))?;
            if let Some((payment_row, payment)) = books.payments.find(&refund.payment_id)
                && payment.attempt.status == Status::from_name(RETURNED)
            {
                books.set_status(payment_row, Status::Approved);
            }
            books.set_refund_status(row, RefundStatus::Failed, None);
            Ok(())
        })
        .await
    }

    /// Fails a payment at any stage. One that was paid out is deducted from the next transfer.
    pub async fn dishonour(&self, payment_id: &str, code: &str) -> Result<(), ControlError> {
        self.transact_and_deliver(|books| {
            let (row, status) = row_and_status(books, payment_id)?;
            (status != Status::Dishonoured).ok_or(ControlError::NotPossible("the payment is dishonoured already"))?;
            books.dishonour(row, code);
            books.raise_for_payments("bank-results", &[row]);
            Ok(())
        })
        .await
    }

    /// Sends a dishonoured payment to the bank again, under its id. This attempt ignores any `#code`.
    pub async fn reattempt(&self, payment_id: &str) -> Result<(), ControlError> {
        self.transact_and_deliver(|books| {
            let (row, status) = row_and_status(books, payment_id)?;
            (status == Status::Dishonoured)
                .ok_or(ControlError::NotPossible("only a dishonoured payment can be re-attempted"))?;
            books.send_to_bank(row, true);
            books.raise_for_payments("scheduled-process", &[row]);
            Ok(())
        })
        .await
    }

    /// Gives a payment any status but `dishonoured`, with an event. It carries on from there if it can.
    pub async fn set_status(&self, payment_id: &str, status: &str) -> Result<(), ControlError> {
        self.transact_and_deliver(|books| {
            let (row, old) = row_and_status(books, payment_id)?;
            (old != Status::Dishonoured).ok_or(ControlError::NotPossible("re-attempt a dishonoured payment first"))?;
            let event = match (old.name(&books.settings), status) {
                (_, DISPUTED) => "dispute-created",
                (DISPUTED, _) => "dispute-updated",
                (_, RETURNED) => "refund-created",
                _ => "bank-results",
            };
            match Status::from_name(status) {
                Status::Dishonoured => return Err(ControlError::NotPossible("use dishonour, which takes a code")),
                Status::Settled => books.pay_out(&[row]),
                new => books.set_status(row, new),
            }
            books.raise_for_payments(event, &[row]);
            Ok(())
        })
        .await
    }
}

fn row_and_status(books: &Books, payment_id: &str) -> Result<(usize, Status), ControlError> {
    let found = books.payments.find(payment_id).filter(|(_, payment)| !payment.is_deleted);
    let (row, payment) = found.ok_or_else(|| ControlError::NoSuch("payment", payment_id.to_owned()))?;
    Ok((row, payment.attempt.status.clone()))
}
