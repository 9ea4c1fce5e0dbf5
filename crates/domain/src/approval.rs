//! Requests over an agent's limits that wait for the owner's yes or no.

use jiff::{SignedDuration, Timestamp};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::id::{ApprovalId, CustomerId, RequestId};
use crate::json::{Instant, Object};
pub use crate::refusal::ApprovalState;
use crate::{Cents, DeclineReason, Tool};

/// How long a request waits for the owner: long enough to be in two morning e-mails, and short enough that the customer
/// still expects the debit.
pub const APPROVAL_LASTS: SignedDuration = SignedDuration::from_hours(48);
/// The most approvals that one agent can have waiting. Past this, its requests are only declined.
pub const MOST_WAITING_APPROVALS: i64 = 100;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Approval {
    #[serde(rename = "approvalId")]
    pub id: ApprovalId,
    pub agent_id: String,
    pub agent_name: String,
    pub tool: Tool,
    #[serde(rename = "payerId")]
    pub customer_id: CustomerId,
    #[serde(rename = "payerName")]
    pub customer_name: String,
    pub amount_cents: Cents,
    /// The request, as the engine read it.
    pub arguments: Object,
    /// The limits that it was over when it was made. A yes waives these and no others.
    pub limits: Vec<DeclineReason>,
    #[serde(rename = "status")]
    pub state: ApprovalState,
    pub decided_by: Option<String>,
    /// The request that a yes led to.
    #[serde(skip)]
    pub request_id: Option<RequestId>,
    #[schemars(with = "Instant")]
    pub created_at: Timestamp,
    #[schemars(with = "Instant")]
    pub expires_at: Timestamp,
}

impl Approval {
    /// The approval as it stands at `now`. Expiry is never stored: it follows from the time.
    pub fn as_of(self, now: Timestamp) -> Self {
        let has_expired = self.state == ApprovalState::Pending && now >= self.expires_at;
        if has_expired { Self { state: ApprovalState::Expired, ..self } } else { self }
    }
}
