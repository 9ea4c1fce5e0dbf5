//! What a test or a demo can do to the simulator, and see in it.

use jiff::civil::Date;
use serde::Serialize;
use settlemate_domain::Cents;

use crate::books::{Books, Payer, Status};
use crate::{Card, Effect, Fault, LinkPayment, RefundStatus, Settings, Simulator};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ControlError {
    #[error("there is no {0} {1}")]
    NoSuch(&'static str, String),
    #[error("{0}")]
    Invalid(String),
    #[error("{0}")]
    NotPossible(&'static str),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PaymentRecord {
    pub id: String,
    pub payer_id: String,
    pub source_id: String,
    pub amount: Cents,
    pub status: String,
    /// The day that was asked for.
    pub date: Date,
    pub description: String,
    pub subscription_id: Option<String>,
    pub attempts: usize,
    /// It bounced, and Pinch is going to try it again.
    pub will_retry: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SubscriptionRecord {
    pub id: String,
    pub plan_id: String,
    pub payer_id: String,
    pub status: String,
    pub start_date: Date,
    pub total: Cents,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct RefundRecord {
    pub id: String,
    pub payment_id: String,
    pub amount: Cents,
    pub reason: String,
    pub status: RefundStatus,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct LinkRecord {
    pub id: String,
    pub payer_id: String,
    pub amount: Cents,
    /// The payment that succeeded.
    pub payment_id: Option<String>,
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

    /// Oldest first, without deleted ones.
    pub fn payments(&self) -> Vec<PaymentRecord> {
        self.payment_records(false)
    }

    /// With the deleted ones, which are `cancelled`.
    pub fn every_payment(&self) -> Vec<PaymentRecord> {
        self.payment_records(true)
    }

    fn payment_records(&self, with_deleted: bool) -> Vec<PaymentRecord> {
        self.transact(|books| {
            let payments = books.payments.iter().filter(|payment| with_deleted || !payment.is_deleted);
            payments
                .map(|payment| PaymentRecord {
                    id: payment.id.clone(),
                    payer_id: payment.payer_id.clone(),
                    source_id: payment.source_id.clone(),
                    amount: payment.amount,
                    status: payment.attempt.status.spelled(&books.settings).to_owned(),
                    date: payment.date,
                    description: payment.description.clone(),
                    subscription_id: payment.subscription_id.clone(),
                    attempts: payment.attempts().count(),
                    will_retry: payment.attempt.status == Status::Dishonoured && payment.due.is_some(),
                })
                .collect()
        })
    }

    /// Oldest first, without deleted (cancelled) ones.
    pub fn subscriptions(&self) -> Vec<SubscriptionRecord> {
        self.transact(|books| {
            let subscriptions = books.subscriptions.iter().filter(|subscription| !subscription.is_cancelled);
            subscriptions
                .map(|subscription| SubscriptionRecord {
                    id: subscription.id.clone(),
                    plan_id: subscription.plan_id.clone(),
                    payer_id: subscription.payer_id.clone(),
                    status: books.subscription_status(subscription).to_owned(),
                    start_date: subscription.start_date,
                    total: books.instalments(subscription).map(|payment| payment.amount).sum(),
                })
                .collect()
        })
    }

    /// Oldest first.
    pub fn refunds(&self) -> Vec<RefundRecord> {
        self.transact(|books| {
            let refunds = books.refunds.iter().cloned();
            refunds
                .map(|it| RefundRecord {
                    id: it.id,
                    payment_id: it.payment_id,
                    amount: it.amount,
                    reason: it.reason,
                    status: it.status,
                })
                .collect()
        })
    }

    /// Oldest first, without deleted ones.
    pub fn links(&self) -> Vec<LinkRecord> {
        self.transact(|books| {
            let links = books.links.iter().filter(|link| !link.is_deleted).cloned();
            links
                .map(|it| LinkRecord { id: it.id, payer_id: it.payer_id, amount: it.amount, payment_id: it.payment_id })
                .collect()
        })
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
