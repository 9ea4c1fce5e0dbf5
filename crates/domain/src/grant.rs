//! Grants: what the owner has allowed each agent to do, and its limits.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::id::CustomerId;
use crate::json::Instant;
use crate::{Cents, Tool};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Grant {
    pub agent_id: String,
    pub name: String,
    pub max_per_transaction_cents: Cents,
    pub max_daily_cents: Cents,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_monthly_cents: Option<Cents>,
    pub allowed_tools: Vec<Tool>,
    /// The only customers that the agent may reach. `None` is all of them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub payer_ids: Option<Vec<CustomerId>>,
    pub active: bool,
    /// A request over a limit waits for the owner, as well as being declined.
    #[serde(default)]
    pub ask_owner: bool,
    /// An account that it adds can be debited on its word. Otherwise the customer first confirms it from their link.
    #[serde(default)]
    pub takes_authorities: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<Instant>")]
    pub expires_at: Option<Timestamp>,
    #[schemars(with = "Instant")]
    pub created_at: Timestamp,
    #[schemars(with = "Instant")]
    pub updated_at: Timestamp,
}

/// The name of an agent that the books have now, or once had.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AgentName {
    pub agent_id: String,
    pub name: String,
    pub is_removed: bool,
}

/// `id`, then `id-2`, `id-3` and so on: the ids to try in turn, since a removed agent's cannot be used again.
pub fn ids_like(id: &str) -> impl Iterator<Item = String> {
    std::iter::once(id.to_owned()).chain((2_u32..).map(move |number| format!("{id}-{number}")))
}

/// What counts against an agent's limits: money that it has taken, and money that is held for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spend {
    pub today: Cents,
    pub this_month: Cents,
}

/// Why a grant allows nothing for now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lapse {
    Paused,
    Expired,
}

impl Grant {
    /// Whether the agent may act on this customer's account.
    pub fn reaches(&self, customer_id: &CustomerId) -> bool {
        self.payer_ids.as_ref().is_none_or(|scope| scope.iter().any(|id| id == customer_id))
    }

    /// Why the grant allows nothing at `now`, if that is so.
    pub fn lapse(&self, agents_stopped: bool, now: Timestamp) -> Option<Lapse> {
        if !self.active || agents_stopped {
            Some(Lapse::Paused)
        } else {
            self.has_expired(now).then_some(Lapse::Expired)
        }
    }

    pub fn allows(&self, tool: Tool) -> bool {
        tool == Tool::GetAgentLimits || self.allowed_tools.contains(&tool)
    }

    pub fn has_expired(&self, now: Timestamp) -> bool {
        self.expires_at.is_some_and(|expiry| now >= expiry)
    }

    pub fn remaining_this_month(&self, spend: Spend) -> Option<Cents> {
        self.max_monthly_cents.map(|limit| (limit - spend.this_month).max(Cents::ZERO))
    }

    /// The most that the agent could still take today, under both its daily and its monthly limit.
    pub fn remaining_today(&self, spend: Spend) -> Cents {
        let daily = (self.max_daily_cents - spend.today).max(Cents::ZERO);
        self.remaining_this_month(spend).map_or(daily, |monthly| daily.min(monthly))
    }
}
