//! Payments, and the plans that some of them belong to.

use jiff::Timestamp;
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Cents;
use crate::calendar::long_date;
use crate::id::{AuthorityId, CustomerId, PaymentId, PlanId, RequestId};
use crate::json::{Day, Instant};
use crate::ledger::EntryKind;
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
        /// A credit note.
        Credit,
        /// A bank transfer that the business has recorded, or any receipt in its linked accounts.
        Transfer,
        /// Cash, a cheque, or a card payment taken elsewhere.
        Cash,
        WriteOff,
        /// A payment in the business's Pinch account that SettleMate did not ask for, and so never stops or retries.
        External,
        /// What the accounts show as paid, beyond the payments that are known here.
        Unidentified,
        /// A credit that keeps invoices closed in place of a refunded payment.
        Goodwill,
        /// Money that came from another customer's payment.
        Moved,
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
            Self::Unidentified => "Paid, by your accounts",
            Self::Goodwill => "Goodwill",
            Self::Moved => "Moved from another customer",
        }
    }

    /// Whether it is money from the customer, rather than a credit or a write-off.
    pub fn is_money(self) -> bool {
        self.entry_kind() == EntryKind::Received
    }

    /// Whether the customer paid the business itself, so that its accounts hear of it as soon as we do.
    pub fn is_direct(self) -> bool {
        matches!(self, Self::Transfer | Self::Cash)
    }

    /// Whether it can go to any invoice. A write-off and goodwill are for particular ones.
    pub fn can_move(self) -> bool {
        !matches!(self, Self::WriteOff | Self::Goodwill)
    }

    /// The kind of ledger entry that records a payment of this kind.
    pub(crate) fn entry_kind(self) -> EntryKind {
        match self {
            Self::Credit | Self::Goodwill => EntryKind::Credited,
            Self::WriteOff => EntryKind::WrittenOff,
            _ => EntryKind::Received,
        }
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

/// What a payment does to the invoices that it is allocated to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    /// Nothing: the money is not coming.
    Released,
    /// Reserves them, so that they are not collected another way.
    Pending,
    /// Lowers their balance.
    Paid,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Payment {
    pub id: PaymentId,
    #[serde(rename = "payerId")]
    pub customer_id: CustomerId,
    pub kind: PaymentKind,
    #[serde(rename = "status")]
    pub state: PaymentState,
    pub amount_cents: Cents,
    /// The part that no invoice has room for.
    pub unallocated_cents: Cents,
    /// What has been received of it, less what was returned.
    pub received_cents: Cents,
    pub refunded_cents: Cents,
    /// What has gone to another customer. It is negative while the refund of a bounced payment is owed elsewhere.
    pub moved_cents: Cents,
    /// What is being refunded, and will be owing again once that has gone through.
    pub refunding_cents: Cents,
    /// How much of it the accounts' total paid is known to include.
    pub counted_cents: Cents,
    /// What has bounced or gone back, and may still be in the accounts' total paid.
    pub unreversed_cents: Cents,
    /// The date of the latest file that is presumed, not confirmed, to include this payment. A file's total does not
    /// name its payments, so that money could be any other payment up to this day.
    #[serde(skip)]
    pub shown_on: Option<Date>,
    /// The owner has said that the latest file does not include this payment, and is not asked again until the next.
    #[serde(skip)]
    pub is_ruled_out: bool,
    /// The payment that this goodwill or moved money came out of.
    pub origin_id: Option<PaymentId>,
    /// The amount that this debit is being lowered to. Its amount changes when Pinch confirms that.
    pub lower_to_cents: Option<Cents>,
    /// The part that the owner has said is not for this customer's invoices.
    pub set_aside_cents: Cents,
    pub description: String,
    #[schemars(with = "Day")]
    pub debit_date: Date,
    pub authority_id: Option<AuthorityId>,
    pub request_id: Option<RequestId>,
    pub plan_id: Option<PlanId>,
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
    /// Why the payment is being stopped, or was. A debit is cancelled when Pinch confirms the stop.
    pub cancel_reason: Option<String>,
    /// The request that is taking this debit's place.
    pub replaced_by: Option<RequestId>,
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
        id: PaymentId,
        customer_id: &CustomerId,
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
            received_cents: Cents::ZERO,
            refunded_cents: Cents::ZERO,
            moved_cents: Cents::ZERO,
            refunding_cents: Cents::ZERO,
            counted_cents: Cents::ZERO,
            unreversed_cents: Cents::ZERO,
            shown_on: None,
            is_ruled_out: false,
            origin_id: None,
            lower_to_cents: None,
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

    /// Whether SettleMate can still stop this debit.
    pub fn is_ours_and_waiting(&self) -> bool {
        self.state.is_waiting() && !self.is_set_up_elsewhere()
    }

    /// Whether it was set up in Pinch by someone else, so that only the owner can have it stopped. A debit that
    /// SettleMate made and a restore lost is also `External`, but is still ours to stop.
    pub fn is_set_up_elsewhere(&self) -> bool {
        self.kind == PaymentKind::External && self.agent_id != crate::audit::SYSTEM
    }

    /// The amount received, less what was refunded or moved: what is available to pay invoices.
    pub fn value(&self) -> Cents {
        self.received_cents - self.refunded_cents - self.moved_cents
    }

    /// What it adds to the account if it is collected: its amount, less any part set aside.
    pub fn expected(&self) -> Cents {
        self.amount_cents - self.set_aside_cents
    }

    /// The amount that it should take, after any stop or lowering that has been asked of Pinch.
    pub fn wanted(&self) -> Cents {
        if self.cancel_reason.is_some() { Cents::ZERO } else { self.lower_to_cents.unwrap_or(self.expected()) }
    }

    /// The received amount that is allocated to no invoice. A debit is never credit until it is approved.
    pub fn credit(&self) -> Cents {
        if self.claim() == Claim::Paid { self.unallocated_cents } else { Cents::ZERO }
    }

    /// The later of its own date and `shown_on`.
    pub(crate) fn last_shown(&self) -> Date {
        self.shown_on.map_or(self.debit_date, |day| day.max(self.debit_date))
    }

    /// The part of its value that the accounts are not known to include.
    pub fn uncounted(&self) -> Cents {
        (self.value() - self.counted_cents).or_zero()
    }

    /// The most of it that the accounts may include without our knowing. They can hear of a debit's approval first.
    pub(crate) fn unknown_to_accounts(&self) -> Cents {
        (self.countable() - self.counted_cents).max(self.uncounted() + self.unreversed_cents)
    }

    /// The most of it that the accounts can correctly count as paid.
    pub(crate) fn countable(&self) -> Cents {
        if self.state == PaymentState::Processing { self.expected() } else { self.value().or_zero() }
    }

    /// Whether it is known only from the accounts: unidentified money, or a receipt or credit note that was read there.
    pub fn is_from_accounts(&self) -> bool {
        let may_be_read = matches!(self.kind, PaymentKind::Credit | PaymentKind::Transfer);
        self.kind == PaymentKind::Unidentified || (may_be_read && self.entry_key.is_none())
    }

    /// Names it for a sentence: `the direct debit of $500.00 of 3 March 2027`.
    pub fn in_words(&self) -> String {
        let noun = match self.kind {
            PaymentKind::Debit | PaymentKind::Realtime | PaymentKind::External => "direct debit",
            PaymentKind::Instalment => "instalment",
            PaymentKind::Link => "card payment",
            PaymentKind::Credit => "credit",
            PaymentKind::Transfer => "transfer",
            PaymentKind::Cash => "cash or cheque",
            PaymentKind::WriteOff => "write-off",
            PaymentKind::Unidentified | PaymentKind::Moved => "payment",
            PaymentKind::Goodwill => "goodwill credit",
        };
        format!("the {noun} of {} of {}", self.amount_cents, long_date(self.debit_date))
    }

    /// The note for the entry that takes back money which had been received.
    pub(crate) fn why_returned(&self) -> String {
        match (&self.dishonour_code, self.state) {
            (Some(code), _) => format!("Bounced: {}", code.replace('-', " ")),
            (None, PaymentState::Dishonoured) => "Bounced".to_owned(),
            (None, _) => "Taken back in Pinch".to_owned(),
        }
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
    /// Whether the plan has yet to end. A customer has at most one live plan.
    pub fn is_live(self) -> bool {
        matches!(self, Self::Pending | Self::Active | Self::Cancelling)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Plan {
    #[serde(rename = "planId")]
    pub id: PlanId,
    #[serde(rename = "payerId")]
    pub customer_id: CustomerId,
    pub request_id: RequestId,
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
    /// What its instalments that bounced come to.
    pub bounced_cents: Cents,
    #[schemars(with = "Instant")]
    pub created_at: Timestamp,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct PaymentFilter {
    pub payer_id: Option<CustomerId>,
    pub status: Option<PaymentState>,
    pub kind: Option<PaymentKind>,
    /// The earliest debitDate.
    #[schemars(with = "Option<Day>")]
    pub from: Option<Date>,
    /// The latest debitDate.
    #[schemars(with = "Option<Day>")]
    pub to: Option<Date>,
}
