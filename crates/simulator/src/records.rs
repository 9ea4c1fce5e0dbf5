//! What a test or a demo can see of the simulator's Pinch account.

use jiff::civil::Date;
use serde::Serialize;
use settlemate_domain::Cents;

use crate::books::Status;
use crate::{RefundStatus, Simulator};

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
                    total: books
                        .instalments(subscription)
                        .filter(|it| !it.is_deleted)
                        .map(|payment| payment.amount)
                        .sum(),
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
}
