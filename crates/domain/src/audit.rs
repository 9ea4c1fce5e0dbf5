//! The audit log: a hash-chained record of every attempt and every change.

use jiff::Timestamp;
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Cents;
use crate::id::CustomerId;
use crate::json::{Day, Instant};

/// The `agentId` of whatever the owner or their staff did.
pub const OWNER: &str = "admin";
/// The `agentId` of what SettleMate did by itself.
pub const SYSTEM: &str = "system";
/// The `agentId` of what a customer did on their own page.
pub const CUSTOMER: &str = "customer";
/// The `agentId` of the grant that `seed` makes.
pub const DEMO_AGENT: &str = "demo-agent";
/// The `agentId` of what Pinch reported.
pub const PINCH: &str = "pinch-webhook";

crate::words! {
    pub enum Outcome { Allowed, Declined, Error, DuplicateSuppressed, Processing, Settled, Failed, Cancelled }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct AuditEntry {
    pub seq: i64,
    #[schemars(with = "Instant")]
    pub ts: Timestamp,
    /// The business's day at `ts`.
    #[schemars(with = "Day")]
    pub day: Date,
    pub agent_id: String,
    /// The agent's or the user's name at the time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub actor_name: Option<String>,
    pub tool: String,
    pub params_summary: Value,
    pub outcome: Outcome,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    pub amount_cents: Cents,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub result_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub payer_id: Option<CustomerId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub payer_name: Option<String>,
    pub hash: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct AuditFilter {
    pub agent_id: Option<String>,
    pub payer_id: Option<CustomerId>,
    pub outcome: Option<Outcome>,
    #[schemars(with = "Option<Day>")]
    pub from: Option<Date>,
    #[schemars(with = "Option<Day>")]
    pub to: Option<Date>,
}

/// The result of checking the audit log's hash chain.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ChainVerdict {
    Intact { entries: i64, head: String },
    Broken { seq: i64, problem: String },
}
