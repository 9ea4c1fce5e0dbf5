//! What a test or a demo can see of the simulated Pinch account.

use jiff::civil::Date;
use serde::Serialize;
use settlemate_domain::Cents;

use crate::books::Books;
use crate::model::pinch::{Link, Payment, Refund, RefundStatus, Status, Subscription};
use crate::simulator::Simulator;

/// A payment as Pinch has it, for checking SettleMate's books against.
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
        self.transact(|books| books.payments.iter().filter(|it| !it.is_deleted).map(|it| payment(books, it)).collect())
    }

    /// Oldest first, with the deleted ones, which are `cancelled`.
    pub fn every_payment(&self) -> Vec<PaymentRecord> {
        self.transact(|books| books.payments.iter().map(|it| payment(books, it)).collect())
    }

    /// Oldest first, without cancelled ones.
    pub fn subscriptions(&self) -> Vec<SubscriptionRecord> {
        self.transact(|books| {
            books.subscriptions.iter().filter(|it| !it.is_cancelled).map(|it| subscription(books, it)).collect()
        })
    }

    /// Oldest first.
    pub fn refunds(&self) -> Vec<RefundRecord> {
        let record = |Refund { id, payment_id, amount, reason, status, .. }| RefundRecord {
            id,
            payment_id,
            amount,
            reason,
            status,
        };
        self.transact(|books| books.refunds.iter().cloned().map(record).collect())
    }

    /// Oldest first, without deleted ones.
    pub fn links(&self) -> Vec<LinkRecord> {
        let record = |Link { id, payer_id, amount, payment_id, .. }| LinkRecord { id, payer_id, amount, payment_id };
        self.transact(|books| books.links.iter().filter(|link| !link.is_deleted).cloned().map(record).collect())
    }
}

fn payment(books: &Books, payment: &Payment) -> PaymentRecord {
    PaymentRecord {
        id: payment.id.clone(),
        payer_id: payment.payer_id.clone(),
        source_id: payment.source_id.clone(),
        amount: payment.amount,
        status: payment.attempt.status.name(&books.settings).to_owned(),
        date: payment.date,
        description: payment.description.clone(),
        subscription_id: payment.subscription_id.clone(),
        attempts: payment.attempts().count(),
        will_retry: payment.attempt.status == Status::Dishonoured && payment.due.is_some(),
    }
}

fn subscription(books: &Books, subscription: &Subscription) -> SubscriptionRecord {
    SubscriptionRecord {
        id: subscription.id.clone(),
        plan_id: subscription.plan_id.clone(),
        payer_id: subscription.payer_id.clone(),
        status: books.subscription_status(subscription).to_owned(),
        start_date: subscription.start_date,
        total: books.instalments(subscription).filter(|it| !it.is_deleted).map(|payment| payment.amount).sum(),
    }
}
