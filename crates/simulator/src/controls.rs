//! What a test or a demo can do to the simulator.

use crate::books::{Books, Payer, Status};
use crate::{Card, Effect, Fault, LinkPayment, Settings, Simulator};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ControlError {
    #[error("there is no {0} {1}")]
    NoSuch(&'static str, String),
    #[error("{0}")]
    Invalid(String),
    #[error("{0}")]
    NotPossible(&'static str),
}

impl Simulator {
    /// Where several faults match a request, the earliest injected is used.
    pub fn inject(&self, fault: Fault) {
        self.shared.faults.lock().add(fault);
    }

    pub fn clear_faults(&self) {
        self.shared.faults.lock().clear();
    }

    /// Cuts short the delays that faults have started, and returns once those requests have been handled.
    pub async fn finish_delayed_requests(&self) {
        let delayed = self.shared.faults.lock().take_delayed();
        for request in delayed {
            request.finish().await;
        }
    }

    /// Requests received for exactly this path, faulted ones included. A path ending in `/` counts all under it.
    pub fn request_count(&self, method: impl AsRef<str>, path: &str) -> u64 {
        self.shared.faults.lock().count(method.as_ref(), path)
    }

    /// Requests that have met a fault with this effect.
    pub fn spoiled_count(&self, effect: Effect) -> u64 {
        self.shared.faults.lock().spoiled.get(&effect).copied().unwrap_or_default()
    }

    pub fn revoke_tokens(&self) {
        self.shared.tokens.lock().revoke_all();
    }

    pub fn tokens_issued(&self) -> u64 {
        self.shared.tokens.lock().issued
    }

    pub fn settings(&self) -> Settings {
        self.shared.books.lock().settings.clone()
    }

    pub fn configure(&self, change: impl FnOnce(&mut Settings)) {
        self.transact(|books| books.configure(change));
    }

    /// Enters a payer as the merchant would at Pinch, from the body of `POST /payers`. Gives its id.
    pub fn add_payer(&self, payer: serde_json::Value) -> Result<String, ControlError> {
        let request = serde_json::from_value(payer).map_err(|error| ControlError::Invalid(error.to_string()))?;
        let saved = self.transact(|books| books.save_payer(request));
        saved.map(|(payer, _)| payer.id).map_err(|refusal| ControlError::Invalid(refusal.message))
    }

    pub fn cancel_agreement(&self, payer_id: &str) -> Result<(), ControlError> {
        let cancelled = self.transact(|books| books.payers.edit(payer_id).map(Payer::cancel_agreements));
        cancelled.ok_or_else(|| ControlError::NoSuch("payer", payer_id.to_owned()))
    }

    /// Fails a refund that has not yet completed.
    pub async fn fail_refund(&self, refund_id: &str) -> Result<(), ControlError> {
        self.announced(|books| books.fail_refund(refund_id)).await
    }

    /// Does what the payer does on a link's page, short of following the way back.
    pub async fn pay_link(&self, link_id: &str, card: Card) -> Result<LinkPayment, ControlError> {
        self.announced(|books| books.pay_link(link_id, card)).await
    }

    /// Fails a payment at any stage. One that was paid out is deducted from the next transfer.
    pub async fn dishonour(&self, payment_id: &str, code: &str) -> Result<(), ControlError> {
        self.control(payment_id, |books, row, status| match status {
            Status::Dishonoured => Err(ControlError::NotPossible("the payment is dishonoured already")),
            _ => {
                books.dishonour_now(row, code);
                Ok(())
            }
        })
        .await
    }

    /// Sends a dishonoured payment to the bank again, under its id. This attempt ignores any `#code`.
    pub async fn reattempt(&self, payment_id: &str) -> Result<(), ControlError> {
        self.control(payment_id, |books, row, status| match status {
            Status::Dishonoured => {
                books.reattempt_now(row);
                Ok(())
            }
            _ => Err(ControlError::NotPossible("only a dishonoured payment can be re-attempted")),
        })
        .await
    }

    /// Gives a payment any status but `dishonoured`, with an event. It carries on from there if it can.
    pub async fn set_status(&self, payment_id: &str, status: &str) -> Result<(), ControlError> {
        self.control(payment_id, |books, row, current| match (current, Status::named(status)) {
            (Status::Dishonoured, _) => Err(ControlError::NotPossible("re-attempt a dishonoured payment first")),
            (_, Status::Dishonoured) => Err(ControlError::NotPossible("use dishonour, which takes a code")),
            (_, status) => {
                books.force_status(row, status);
                Ok(())
            }
        })
        .await
    }

    async fn control(
        &self,
        payment_id: &str,
        act: impl FnOnce(&mut Books, usize, Status) -> Result<(), ControlError>,
    ) -> Result<(), ControlError> {
        self.announced(|books| {
            let found = books.payments.find(payment_id).filter(|(_, payment)| !payment.is_deleted);
            let (row, payment) = found.ok_or_else(|| ControlError::NoSuch("payment", payment_id.to_owned()))?;
            let status = payment.attempt.status.clone();
            act(books, row, status)
        })
        .await
    }

    /// Returns once the webhooks that `work` raised have been attempted.
    async fn announced<T>(&self, work: impl FnOnce(&mut Books) -> T) -> T {
        let result = self.transact(work);
        self.deliver_webhooks().await;
        result
    }
}
