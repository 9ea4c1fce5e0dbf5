//! Customers, and their authority to be debited.

use jiff::Timestamp;
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Cents;
use crate::call::IDENTITY_TRIES;
use crate::chase::Channel;
use crate::contact::State;
use crate::id::{AuthorityId, CustomerId};
use crate::json::{Day, Instant};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Customer {
    #[serde(rename = "payerId")]
    pub id: CustomerId,
    pub name: String,
    pub email: Option<String>,
    pub mobile: Option<String>,
    pub state: Option<State>,
    pub postcode: Option<String>,
    pub pinch_payer_id: Option<String>,
    /// Why nothing may be collected from this customer for now.
    pub hold_reason: Option<String>,
    /// A line of a bank statement is likely to be their payment, and is waiting to be confirmed.
    pub has_bank_match: bool,
    /// Whether their Pinch payer existed before SettleMate recorded it, so that another system may also debit it.
    pub shares_pinch: bool,
    pub is_demo: bool,
    /// They are left out of the list of customers for as long as they owe nothing.
    pub is_archived: bool,
    /// The customer whom they became part of. Their own id then leads to that one.
    pub merged_into: Option<CustomerId>,
    /// The owner has said that a call to them needs no identity check.
    pub identity_waived: bool,
    /// Wrong answers to the identity check since the last right one.
    pub identity_failures: i64,
    /// The hour of their day from which they have asked to be contacted, until `contactUntilHour`.
    pub contact_from_hour: Option<i64>,
    pub contact_until_hour: Option<i64>,
    pub balance_cents: Cents,
    pub collectable_cents: Cents,
    #[schemars(with = "Instant")]
    pub created_at: Timestamp,
}

impl Customer {
    /// Whether they have used up their tries at the identity check. No call passes it until the owner allows more.
    pub fn is_identity_locked(&self) -> bool {
        self.identity_failures >= IDENTITY_TRIES && !self.identity_waived
    }

    /// Why they may be neither chased nor debited for now.
    pub fn pause_reason(&self) -> Option<&str> {
        let bank_match = "A bank transfer that looks like theirs is waiting to be confirmed";
        self.hold_reason.as_deref().or(self.has_bank_match.then_some(bank_match))
    }

    /// Their e-mail address or phone number for this channel. A text message needs a mobile number.
    pub fn address(&self, channel: Channel) -> Option<&str> {
        match channel {
            Channel::Email => self.email.as_deref(),
            Channel::Sms => self.mobile.as_deref().filter(|number| crate::contact::is_mobile(number)),
            Channel::Call => self.mobile.as_deref(),
        }
    }

    /// The first word and the rest, which is how Pinch wants a name.
    pub fn first_and_last_name(&self) -> (&str, Option<&str>) {
        self.name.split_once(' ').map_or((&self.name, None), |(first, last)| (first, Some(last)))
    }
}

crate::words! {
    pub enum CustomerOrder { Name, Balance }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct CustomerFilter {
    /// Part of a name, e-mail address or mobile number, or a whole invoice number.
    pub search: Option<String>,
    pub sort: Option<CustomerOrder>,
    /// Lists the archived customers instead of the others. A search finds both.
    pub archived: Option<bool>,
}

crate::words! {
    /// How an authority was given. `Agent` is an agent's word that it took one, and `Pinch` is the owner's word for an
    /// agreement that Pinch already had.
    pub enum AuthorityMethod { Written, Verbal, Online, Agent, Pinch }
}

/// A customer's authority to debit one bank account: who gave it, when, how, and on what terms.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Authority {
    #[serde(rename = "authorityId")]
    pub id: AuthorityId,
    #[serde(rename = "payerId")]
    pub customer_id: CustomerId,
    #[serde(rename = "sourceId")]
    pub pinch_source_id: String,
    pub account_name: String,
    /// All but the last three digits are masked.
    pub account: String,
    /// The BSB, masked but for its last three digits. It is not known for an account that Pinch already had.
    pub bsb: Option<String>,
    /// An agent added it, and nothing is debited under it until the customer has confirmed it from their link.
    pub awaits_confirmation: bool,
    pub supports_realtime: bool,
    pub given_by: String,
    #[schemars(with = "Day")]
    pub given_on: Date,
    pub method: AuthorityMethod,
    pub recorded_by: String,
    pub max_debit_cents: Option<Cents>,
    #[schemars(with = "Option<Day>")]
    pub ends_on: Option<Date>,
    /// The words that the customer agreed to online. They cover one plan, so nothing else is debited under them.
    pub terms: Option<String>,
    /// Set by a merge, to the customer who gave it. It then covers only the debts that were theirs.
    pub giver_id: Option<CustomerId>,
    /// The payer whom the account belongs to at Pinch, if a merge has made that another than the customer's own.
    pub pinch_payer_id: Option<String>,
    #[schemars(with = "Option<Instant>")]
    pub withdrawn_at: Option<Timestamp>,
    pub withdrawn_reason: Option<String>,
    #[schemars(with = "Instant")]
    pub created_at: Timestamp,
}

impl Authority {
    pub fn is_in_force(&self, today: Date) -> bool {
        self.withdrawn_at.is_none() && !self.awaits_confirmation && self.ends_on.is_none_or(|end| end >= today)
    }

    /// Whether two authorities may be for one bank account. An account that is given again keeps its source at Pinch;
    /// where a BSB is not known, only the last digits can be compared.
    pub fn may_be_same_account(&self, other: &Self) -> bool {
        let is_vague = self.bsb.is_none() || other.bsb.is_none();
        self.pinch_source_id == other.pinch_source_id || (is_vague && self.account == other.account)
    }
}

/// A bank account that Pinch already had for a customer. Pinch's agreement is no proof that they consented.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct FoundAccount {
    #[serde(rename = "sourceId")]
    pub pinch_source_id: String,
    #[serde(rename = "payerId")]
    pub customer_id: CustomerId,
    pub account_name: String,
    pub account: String,
    /// When Pinch says that its agreement with them began, if one is in force.
    #[schemars(with = "Option<Day>")]
    pub agreed_on: Option<Date>,
}
