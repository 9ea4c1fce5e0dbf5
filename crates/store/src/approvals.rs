//! Requests that wait for the owner.

use jiff::Timestamp;
use serde_json::json;
use settlemate_domain::approval::{Approval, ApprovalState};
use settlemate_domain::page::{Page, PageRequest};

use crate::paging::into_page;
use crate::record::{FromRow, Row, from_json};
use crate::sql::{Sql, sql};
use crate::totals::count_in_state;
use crate::{Db, Result, Tx};

const SELECT_NAMED: &str = "SELECT *, (SELECT name FROM customers WHERE customers.id = customer_id) AS customer_name,
    (SELECT name FROM grants WHERE grants.agent_id = approvals.agent_id) AS agent_name FROM approvals WHERE TRUE";

impl FromRow for Approval {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self {
            id: row.get("id")?,
            agent_id: row.get("agent_id")?,
            agent_name: row.get("agent_name")?,
            tool: row.get("tool")?,
            customer_id: row.get("customer_id")?,
            customer_name: row.get("customer_name")?,
            amount_cents: row.get("amount_cents")?,
            arguments: from_json(&row.get::<String>("arguments")?)?,
            limits: from_json(&row.get::<String>("limits")?)?,
            state: row.get("state")?,
            decided_by: row.get("decided_by")?,
            request_id: row.get("request_id")?,
            created_at: row.get("created_at")?,
            expires_at: row.get("expires_at")?,
        })
    }
}

/// An approval that has expired is still stored as pending.
fn waiting(sql: Sql, now: Timestamp) -> Sql {
    sql.push(" FROM approvals WHERE state = 'pending' AND expires_at > ").bind(now)
}

fn in_state(sql: Sql, state: Option<ApprovalState>, now: Timestamp) -> Sql {
    match state {
        Some(ApprovalState::Pending) => waiting(sql.push(" AND id IN (SELECT id"), now).push(")"),
        Some(ApprovalState::Expired) => sql.push(" AND state = 'pending' AND expires_at <= ").bind(now),
        _ => sql.when(" AND state = ", state),
    }
}

impl Db {
    pub async fn was_approved(&mut self, request_id: &str) -> Result<bool> {
        self.value(sql!("SELECT EXISTS (SELECT 1 FROM approvals WHERE request_id = $1) AS value", request_id)).await
    }

    pub async fn approval(&mut self, id: &str, now: Timestamp) -> Result<Option<Approval>> {
        let found: Option<Approval> = self.optional(sql!(SELECT_NAMED).push(" AND id = ").bind(id)).await?;
        Ok(found.map(|approval| approval.as_of(now)))
    }

    /// The latest for the same request, unless it is past its time.
    pub async fn approval_like(&mut self, identity: &str, now: Timestamp) -> Result<Option<Approval>> {
        let select = sql!(SELECT_NAMED).push(" AND identity = ").bind(identity).push(" AND expires_at > ").bind(now);
        self.optional(select.push(" ORDER BY id DESC LIMIT 1")).await
    }

    pub async fn waiting_approvals(&mut self, agent_id: Option<&str>, now: Timestamp) -> Result<i64> {
        self.value(waiting(sql!("SELECT count(*) AS value"), now).when(" AND agent_id = ", agent_id)).await
    }

    async fn approvals_in(&mut self, state: ApprovalState, now: Timestamp) -> Result<i64> {
        match state {
            ApprovalState::Pending => self.waiting_approvals(None, now).await,
            ApprovalState::Expired => {
                let undecided: i64 = self.value(count_in_state("approvals", ApprovalState::Pending)).await?;
                Ok((undecided - self.waiting_approvals(None, now).await?).max(0))
            }
            ApprovalState::Approved | ApprovalState::Denied => self.value(count_in_state("approvals", state)).await,
        }
    }

    /// Latest first.
    pub async fn approval_page(
        &mut self,
        state: Option<ApprovalState>,
        now: Timestamp,
        request: &PageRequest,
    ) -> Result<Page<Approval>> {
        let mut count: i64 = 0;
        for counted in state.as_ref().map_or(ApprovalState::ALL, std::slice::from_ref) {
            count += self.approvals_in(*counted, now).await?;
        }
        let (select, order) = (in_state(sql!(SELECT_NAMED), state, now), " ORDER BY created_at DESC, id DESC");
        let found = self.all(select.page::<Timestamp, String>(request, " AND (created_at, id) <", order)?).await?;
        let page = into_page(found, count, request, |approval: &Approval| (approval.created_at, approval.id.clone()));
        Ok(page.map(|approval| approval.as_of(now)))
    }
}

impl Tx {
    pub async fn add_approval(&mut self, approval: &Approval, identity: &str) -> Result<()> {
        self.change(sql!(
            "INSERT INTO approvals (id, agent_id, tool, customer_id, amount_cents, arguments, limits, identity, state,
                created_at, expires_at) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)",
            approval.id,
            approval.agent_id,
            approval.tool,
            approval.customer_id,
            approval.amount_cents,
            json!(approval.arguments).to_string(),
            json!(approval.limits).to_string(),
            identity,
            approval.state,
            approval.created_at,
            approval.expires_at,
        ))
        .await
    }

    pub async fn save_decision(&mut self, approval: &Approval) -> Result<()> {
        self.change(sql!(
            "UPDATE approvals SET state = $2, decided_by = $3, request_id = $4, expires_at = $5 WHERE id = $1",
            approval.id,
            approval.state,
            approval.decided_by,
            approval.request_id,
            approval.expires_at,
        ))
        .await
    }
}
