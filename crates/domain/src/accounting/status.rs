//! The link as its owner sees it: how far it has got, and what there is to choose.

use jiff::Timestamp;
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Difference;
use crate::Cents;
use crate::json::Instant;

crate::words! {
    /// In the order of setting up. Nothing in either system changes before `linked`.
    #[derive(Default)]
    pub enum LinkState {
        #[default]
        NotLinked,
        ChoosingOrganisation,
        Reading,
        Previewing,
        Linked,
        /// The accounts no longer accept the connection, so an owner has to sign in again.
        Lost,
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct LinkStatus {
    pub state: LinkState,
    pub organisation: Option<String>,
    /// When everything that had changed was last read.
    #[schemars(with = "Option<Instant>")]
    pub last_sync_at: Option<Timestamp>,
    /// The time that the books date from, for debits.
    #[schemars(with = "Option<Instant>")]
    pub books_as_at: Option<Timestamp>,
    /// Why the last sync did not finish.
    pub problem: Option<String>,
    /// How far the first reading has got.
    pub progress: Option<Progress>,
    /// Customers whose changes have yet to be taken in or posted.
    pub waiting_customers: i64,
    pub waiting_payouts: i64,
    pub waiting_notes: i64,
    /// The count and the total cover every difference, and the list has the largest 500.
    pub difference_count: i64,
    pub difference_cents: Cents,
    pub differences: Vec<Difference>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Progress {
    /// What is being read, such as "invoices".
    pub list: String,
    /// How many of those are still to come.
    pub left: i64,
    /// How many records of every kind have been read.
    pub read: i64,
}

/// An organisation that a sign-in gives access to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tenant {
    pub id: String,
    pub name: String,
    pub connection_id: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Organisation {
    pub id: String,
    pub name: String,
    pub currency: String,
    /// The last day on which nothing can be entered.
    pub locked_until: Option<Date>,
    pub is_demo: bool,
}

crate::words! {
    /// `TakesPayments` is any other account that payments can be put into.
    pub enum AccountClass { Bank, Expense, Revenue, TakesPayments }
}

/// An account in the organisation's chart.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChartAccount {
    pub id: String,
    pub code: Option<String>,
    pub name: String,
    pub class: AccountClass,
}

/// Where SettleMate posts. A blank is still to be made, or to be chosen.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PostingAccounts {
    /// Holds payments until Pinch pays them out.
    pub clearing: Option<ChartAccount>,
    /// Where payouts arrive.
    pub bank: Option<ChartAccount>,
    pub fees: Option<ChartAccount>,
    /// Takes the credit notes for goodwill.
    pub refunds: Option<ChartAccount>,
}

/// What confirming a link would bring in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LinkPreview {
    pub customers: i64,
    pub open_invoices: i64,
    pub owing_cents: Cents,
    pub credit_cents: Cents,
    /// Invoices here that have the number of one in the accounts.
    pub adopted: i64,
    /// Unpaid invoices here that do not.
    pub absent: i64,
    /// Payments that Pinch has already collected.
    pub earlier_payments: i64,
}

/// The app, the choices and the preview, for setting a link up.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LinkSetup {
    pub client_id: Option<String>,
    pub is_custom: bool,
    pub is_set_by_server: bool,
    pub redirect_url: String,
    pub webhook_url: String,
    pub has_webhook_key: bool,

    pub tenants: Vec<Tenant>,
    pub chart: Vec<ChartAccount>,
    pub accounts: PostingAccounts,
    pub pinch_posts: bool,
    pub shares_with_agents: bool,
    pub preview: Option<LinkPreview>,
}
