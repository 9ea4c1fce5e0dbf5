//! Payments. In Pinch each one is an order to debit.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use settlemate_domain::Cents;

use super::de::{Reference, id, text};
use super::error::{require, require_amount};
use super::{Metadata, Pinch, PinchDate, PinchError};

/// A debit to make from a payer's bank account.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct NewPayment {
    pub payer_id: String,
    pub source_id: String,
    pub amount: Cents,
    pub description: String,
    /// Pinch makes one payment for a nonce, however often it is sent.
    pub nonce: String,
    /// `None` takes the payment in real time.
    #[serde(rename = "transactionDate", skip_serializing_if = "Option::is_none")]
    pub date: Option<Date>,
}

/// An update to a scheduled payment. Pinch replaces every field, so unchanged ones are given too.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PaymentChange {
    pub payer_id: String,
    pub source_id: String,
    pub amount: Cents,
    pub description: String,
    #[serde(rename = "transactionDate")]
    pub date: Date,
}

/// A debit, or a card payment made through a link, as Pinch has it.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(from = "WirePayment")]
pub struct Payment {
    pub id: String,
    pub amount: Cents,
    pub status: PaymentStatus,
    pub transaction_date: PinchDate,
    pub payer_id: Option<String>,
    pub subscription_id: Option<String>,
    pub description: Option<String>,
    pub metadata: Metadata,
    /// The latest attempt's. It is there exactly when the status is `Dishonoured`.
    pub dishonour: Option<Dishonour>,
    /// How many attempts it has had, counting one that is scheduled. It is 0 in a paged list, which does not say.
    pub attempts: usize,
    /// When it was paid out; never the estimate.
    pub transfer_date: Option<PinchDate>,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PaymentStatus {
    Scheduled,
    #[serde(alias = "pending-action")]
    Processing,
    /// Collected, not yet paid out.
    #[serde(alias = "cleared-settlements-disabled")]
    Approved,
    /// Paid out. A late dishonour can still reverse it.
    #[serde(alias = "transferred")]
    Settled,
    Dishonoured,
    Cancelled,
    #[serde(rename = "cleared-pending-dispute")]
    Disputed,
    /// Refunded before payout.
    #[serde(rename = "returned-without-settlement")]
    Returned,
    #[serde(untagged)]
    Other(String),
}

/// Why and when the bank refused a payment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dishonour {
    /// Such as `insufficient-funds`; `unknown` where Pinch gives none, as a list may not.
    pub code: String,
    pub at: Option<PinchDate>,
}

impl Dishonour {
    /// The account cannot be debited again. A code that we do not know is neither this nor retryable.
    pub fn is_final(&self) -> bool {
        matches!(self.code.as_str(), "blocked-by-bank" | "invalid-account" | "invalid-card" | "unsupported-card")
    }

    /// The bank may accept another attempt.
    pub fn is_retryable(&self) -> bool {
        matches!(self.code.as_str(), "insufficient-funds" | "temporary-problem" | "technical-error")
    }
}

impl Pinch {
    /// A repeated nonce gives the first payment. A decline is `Ok` too, so read the status.
    pub async fn create_payment(&self, payment: &NewPayment) -> Result<Payment, PinchError> {
        require("payer id", &payment.payer_id)?;
        require("source id", &payment.source_id)?;
        require("nonce", &payment.nonce)?;
        require_amount(payment.amount)?;
        let path: &[&str] = if payment.date.is_some() { &["payments"] } else { &["payments", "realtime"] };
        self.create_once(path, payment, |first: &Payment| {
            (first.amount != payment.amount || first.payer_id.as_ref().is_some_and(|payer| *payer != payment.payer_id))
                .then(|| format!("{}, which has another amount or payer ({})", first.id, first.amount))
        })
        .await
    }

    /// `Rejected` once the payment has gone to the bank, or has been deleted. It is safe to send again.
    pub async fn update_payment(&self, id: &str, payment: &PaymentChange) -> Result<Payment, PinchError> {
        #[derive(Serialize)]
        struct Body<'a> {
            id: &'a str,
            #[serde(flatten)]
            payment: &'a PaymentChange,
        }
        // Without an id, this request would make a second debit.
        require("payment id", id)?;
        require("payer id", &payment.payer_id)?;
        require("source id", &payment.source_id)?;
        require_amount(payment.amount)?;
        let saved: Payment = self.post(&["payments"], &Body { id, payment }).await?;
        if saved.id != id || saved.amount != payment.amount {
            return Err(PinchError::unknown(format!(
                "Pinch answered with {} for {}, which is not the change that was sent",
                saved.id, saved.amount
            )));
        }
        Ok(saved)
    }

    /// `None` proves nothing while a request with this nonce may still be travelling.
    pub async fn payment_by_nonce(&self, nonce: &str) -> Result<Option<Payment>, PinchError> {
        self.by_nonce("payments", nonce).await
    }

    /// Every debit that is waiting, instalments included.
    pub async fn scheduled_payments(&self) -> Result<Vec<Payment>, PinchError> {
        self.list(&["payments", "scheduled"], |payment: &Payment| &payment.id).await
    }

    pub async fn payment(&self, id: &str) -> Result<Payment, PinchError> {
        self.get_by_id(&["payments", id]).await
    }

    pub async fn payer_payments(&self, payer_id: &str) -> Result<Vec<Payment>, PinchError> {
        self.get_by_id(&["payments", "payer", payer_id]).await
    }

    /// `Rejected` once the payment has gone to the bank.
    pub async fn delete_payment(&self, id: &str) -> Result<(), PinchError> {
        self.delete_by_id(&["payments", id]).await
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct WirePayment {
    #[serde(deserialize_with = "id")]
    id: String,
    attempt_id: Option<String>,
    amount: Cents,
    status: PaymentStatus,
    transaction_date: PinchDate,
    actual_transfer_date: Option<PinchDate>,
    dishonour_type: Option<String>,
    #[serde(default, deserialize_with = "text")]
    description: Option<String>,
    #[serde(default)]
    metadata: Metadata,
    payer: Option<Reference>,
    subscription: Option<Reference>,
    attempts: Option<Vec<WireAttempt>>,
}

#[derive(Deserialize)]
struct WireAttempt {
    id: Option<String>,
    dishonour: Option<WireDishonour>,
}

#[derive(Default, Deserialize)]
struct WireDishonour {
    #[serde(rename = "type")]
    code: Option<String>,
    date: Option<String>,
}

impl From<WirePayment> for Payment {
    fn from(wire: WirePayment) -> Self {
        let attempts = wire.attempts.as_ref().map_or(0, Vec::len);
        // `attemptId` names the latest attempt. Their order is not documented, so it only breaks ties.
        let latest = wire.attempts.into_iter().flatten().max_by_key(|attempt| attempt.id == wire.attempt_id);
        let dishonour = (wire.status == PaymentStatus::Dishonoured).then(|| {
            let WireDishonour { code, date } = latest.and_then(|attempt| attempt.dishonour).unwrap_or_default();
            Dishonour {
                code: code.or(wire.dishonour_type).unwrap_or_else(|| "unknown".into()),
                at: date.and_then(|date| date.parse().ok()),
            }
        });
        Self {
            id: wire.id,
            amount: wire.amount,
            status: wire.status,
            transaction_date: wire.transaction_date,
            payer_id: wire.payer.map(|payer| payer.id),
            subscription_id: wire.subscription.map(|subscription| subscription.id),
            description: wire.description,
            metadata: wire.metadata,
            dishonour,
            attempts,
            transfer_date: wire.actual_transfer_date,
        }
    }
}
