//! What an agent can learn of its own grant.

use jiff::Timestamp;
use jiff::civil::Date;
use settlemate_domain::decision::{AccessRequest, Reach, check_grant};
use settlemate_domain::id::CustomerId;
use settlemate_domain::json::{Day, Instant};
use settlemate_domain::{Cents, Error, ErrorCode, Tool, input, replies};
use settlemate_store::{BusinessSnapshot, StoredGrant};

use super::People;
use crate::attempt::{Access, Attempt};
use crate::operation::{Hints, Operation};
use crate::{Actor, Result};

input! {
    /// # Check your limits
    /// Shows your limits, what is left of them today, your tools, and today's date for the business.
    pub struct GetAgentLimits {}
}

replies! {
    pub struct Limits {
        pub agent_id: String,
        /// When false, there is only a message that says why.
        pub active: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub message: Option<String>,
        #[serde(flatten)]
        pub allowance: Option<Allowance>,
    }

    pub struct Allowance {
        pub allowed_tools: Vec<Tool>,
        #[schemars(with = "Day")]
        pub today: Date,
        pub max_per_transaction_cents: Cents,
        pub max_per_transaction_display: String,
        pub max_daily_cents: Cents,
        pub max_daily_display: String,
        pub spent_today_cents: Cents,
        pub spent_today_display: String,
        pub remaining_today_cents: Cents,
        pub remaining_today_display: String,
        #[serde(flatten)]
        pub monthly: Option<MonthlyLimit>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[schemars(with = "Option<Instant>")]
        pub expires_at: Option<Timestamp>,
        /// The only customers that you may reach.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub payer_ids: Option<Vec<CustomerId>>,
    }

    pub struct MonthlyLimit {
        pub max_monthly_cents: Cents,
        pub max_monthly_display: String,
        pub spent_this_month_cents: Cents,
        pub spent_this_month_display: String,
        pub remaining_this_month_cents: Cents,
        pub remaining_this_month_display: String,
    }
}

impl Operation for GetAgentLimits {
    type Area = People;
    type Output = Limits;
    const ACCESS: Access = Access::Tool(Tool::GetAgentLimits);
    const HINTS: Hints = Hints::READS;

    async fn run(self, people: &People, attempt: &Attempt) -> Result<Limits> {
        // Always allowed, and not audited: it tells an agent only about itself.
        let (stored, snapshot) = people.own_grant(&attempt.actor).await?;
        let agent_id = attempt.actor.id().to_owned();
        let access = AccessRequest {
            grant: stored.as_ref().map(|stored| &stored.grant),
            agents_stopped: snapshot.business.agents_stopped,
            now: snapshot.moment.now,
            tool: Tool::GetAgentLimits,
            reach: Reach::Nobody,
            call: None,
        };
        let grant = match check_grant(&access) {
            Ok(grant) => grant,
            Err(decline) => {
                return Ok(Limits { agent_id, active: false, message: Some(decline.message), allowance: None });
            }
        };
        let spend = stored.as_ref().map(|stored| stored.spend).unwrap_or_default();
        let monthly = grant.max_monthly_cents.zip(grant.remaining_this_month(spend)).map(|(most, left)| MonthlyLimit {
            max_monthly_cents: most,
            max_monthly_display: most.to_string(),
            spent_this_month_cents: spend.this_month,
            spent_this_month_display: spend.this_month.to_string(),
            remaining_this_month_cents: left,
            remaining_this_month_display: left.to_string(),
        });
        let left_today = grant.remaining_today(spend);
        let allowance = Allowance {
            allowed_tools: grant.allowed_tools.clone(),
            today: snapshot.moment.today,
            max_per_transaction_cents: grant.max_per_transaction_cents,
            max_per_transaction_display: grant.max_per_transaction_cents.to_string(),
            max_daily_cents: grant.max_daily_cents,
            max_daily_display: grant.max_daily_cents.to_string(),
            spent_today_cents: spend.today,
            spent_today_display: spend.today.to_string(),
            remaining_today_cents: left_today,
            remaining_today_display: left_today.to_string(),
            monthly,
            expires_at: grant.expires_at,
            payer_ids: grant.payer_ids.clone(),
        };
        Ok(Limits { agent_id, active: true, message: None, allowance: Some(allowance) })
    }
}

impl People {
    /// The tools that this agent's grant allows.
    pub async fn tools_for(&self, actor: &Actor) -> Result<Vec<Tool>> {
        let (stored, _) = self.own_grant(actor).await?;
        let is_allowed = |tool: &Tool| stored.as_ref().is_some_and(|stored| stored.grant.allows(*tool));
        Ok(Tool::grantable().filter(is_allowed).collect())
    }

    async fn own_grant(&self, actor: &Actor) -> Result<(Option<StoredGrant>, BusinessSnapshot)> {
        if !actor.is_agent() {
            return Err(Error::new(ErrorCode::Forbidden, "Only an agent has a grant.").into());
        }
        let (mut db, snapshot) = self.store.read_briefly_with_snapshot().await?;
        actor.live_call(&mut db, snapshot.moment.now).await?;
        let stored = db.grant_on(actor.id(), snapshot.moment.today).await?;
        actor.check_key(stored.as_ref())?;
        Ok((stored, snapshot))
    }
}
