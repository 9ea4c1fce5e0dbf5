//! Payments, and the plans that some of them belong to.

use jiff::Timestamp;
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Cents;
use crate::fields::{Day, Instant};
use crate::schedule::{Debit, Frequency};

crate::words! {
    pub enum PaymentKind {
        /// One debit, on a set day.
        Debit,
        /// One debit, taken while the caller waits.
        Realtime,
        Instalment,
        /// Paid by the customer, on Pinch's hosted page.
        Link,
        /// A credit note, or an unapplied payment from the accounting system.
        Credit,
        /// A bank transfer that the business has recorded.
        Transfer,
        /// Cash, a cheque, or a card payment taken elsewhere.
        Cash,
        WriteOff,
        /// A payment in the business's Pinch account that SettleMate did not ask for, and so never stops or retries.
        External,
    }
}

impl PaymentKind {
    pub fn label(self) -> &'static str {
        match self {
            Self::Debit | Self::Realtime => "Direct debit",
            Self::Instalment => "Plan instalment",
            Self::Link => "Card, by link",
            Self::Credit => "Credit",
            Self::Transfer => "Bank transfer",
            Self::Cash => "Cash or cheque",
            Self::WriteOff => "Write-off",
            Self::External => "Set up in Pinch",
        }
    }

    /// Whether the customer parted with anything.
    pub fn is_money(self) -> bool {
        !matches!(self, Self::Credit | Self::WriteOff)
    }
}

crate::words! {
    pub enum PaymentState { Held, Unknown, Scheduled, Processing, Approved, Settled, Dishonoured, Cancelled }
}

impl PaymentState {
    /// Not yet with the bank, so it can still be stopped.
    pub fn is_waiting(self) -> bool {
        matches!(self, Self::Held | Self::Unknown | Self::Scheduled)
    }
}

/// What a payment does to the invoices that it covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    /// Nothing: the money is not coming.
    Released,
    /// It keeps them from being collected another way.
    Pending,
    /// It lowers their balance.
    Paid,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Payment {
    pub id: String,
    #[serde(rename = "payerId")]
    pub customer_id: String,
    pub kind: PaymentKind,
    #[serde(rename = "status")]
    pub state: PaymentState,
    pub amount_cents: Cents,
    /// The part that no invoice has room for.
    pub unallocated_cents: Cents,
    pub refunded_cents: Cents,
    /// The part that the owner has said is not for this customer's invoices.
    pub set_aside_cents: Cents,
    pub description: String,
    #[schemars(with = "Day")]
    pub debit_date: Date,
    pub authority_id: Option<String>,
    pub request_id: Option<String>,
    pub plan_id: Option<String>,
    /// Who asked for it: an agent, or the owner.
    pub agent_id: String,
    /// The day whose allowance it counts against.
    #[schemars(with = "Option<Day>")]
    pub counted_on: Option<Date>,
    pub pinch_id: Option<String>,
    pub dishonour_code: Option<String>,
    /// Set while Pinch may still try a dishonoured debit again by itself.
    #[schemars(with = "Option<Instant>")]
    pub retry_until: Option<Timestamp>,
    #[schemars(with = "Option<Day>")]
    pub settled_on: Option<Date>,
    /// Set once it should not be taken. It is cancelled when Pinch confirms that.
    pub cancel_reason: Option<String>,
    /// The request that is taking this debit's place.
    pub replaced_by: Option<String>,
    /// Set if the owner recorded it by hand. Sending the same key again records nothing more.
    pub entry_key: Option<String>,
    /// Rises with every change, so that a slow look-up cannot overwrite a newer one.
    pub version: i64,
    #[schemars(with = "Instant")]
    pub created_at: Timestamp,
}

impl Payment {
    /// A payment that is held, and not yet put against any invoice.
    pub fn new(
        id: String,
        customer_id: &str,
        agent_id: &str,
        kind: PaymentKind,
        debit: Debit,
        description: &str,
        now: Timestamp,
    ) -> Self {
        Self {
            id,
            customer_id: customer_id.to_owned(),
            kind,
            state: PaymentState::Held,
            amount_cents: debit.amount,
            unallocated_cents: debit.amount,
            refunded_cents: Cents::ZERO,
            set_aside_cents: Cents::ZERO,
            description: description.to_owned(),
            debit_date: debit.date,
            authority_id: None,
            request_id: None,
            plan_id: None,
            agent_id: agent_id.to_owned(),
            counted_on: None,
            pinch_id: None,
            dishonour_code: None,
            retry_until: None,
            settled_on: None,
            cancel_reason: None,
            replaced_by: None,
            entry_key: None,
            version: 0,
            created_at: now,
        }
    }

    /// SettleMate can still stop it.
    pub fn is_ours_and_waiting(&self) -> bool {
        self.state.is_waiting() && self.kind != PaymentKind::External
    }

    /// What is left of it to pay invoices with.
    pub fn usable(&self) -> Cents {
        self.amount_cents - self.refunded_cents - self.set_aside_cents
    }

    pub fn claim(&self) -> Claim {
        match self.state {
            PaymentState::Held | PaymentState::Unknown | PaymentState::Scheduled | PaymentState::Processing => {
                Claim::Pending
            }
            PaymentState::Dishonoured if self.retry_until.is_some() => Claim::Pending,
            PaymentState::Approved | PaymentState::Settled => Claim::Paid,
            PaymentState::Dishonoured | PaymentState::Cancelled => Claim::Released,
        }
    }
}

crate::words! {
    pub enum PlanState { Pending, Active, Cancelling, Cancelled, Complete, Failed }
}

impl PlanState {
    /// A customer has one such plan at most.
    pub fn is_live(self) -> bool {
        matches!(self, Self::Pending | Self::Active | Self::Cancelling)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Plan {
    #[serde(rename = "planId")]
    pub id: String,
    #[serde(rename = "payerId")]
    pub customer_id: String,
    pub request_id: String,
    #[serde(rename = "status")]
    pub state: PlanState,
    #[serde(rename = "totalAmountCents")]
    pub total_cents: Cents,
    pub instalments: i64,
    pub frequency: Frequency,
    #[schemars(with = "Day")]
    pub start_date: Date,
    pub description: String,
    pub pinch_plan_id: Option<String>,
    #[serde(rename = "subscriptionId")]
    pub pinch_subscription_id: Option<String>,
    #[schemars(with = "Instant")]
    pub created_at: Timestamp,
}
