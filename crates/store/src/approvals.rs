//! Requests that wait for the owner.

use jiff::Timestamp;
use settlemate_domain::approval::{Approval, ApprovalState};
use settlemate_domain::id::{ApprovalId, RequestId};
use settlemate_domain::page::{Page, PageRequest};

use crate::db::{FromRow, Order, Sql, columns, from_row, sql, to_json};
use crate::totals::count_in_state;
use crate::{Db, Result, Tx};

const SELECT_NAMED: &str = "SELECT *, (SELECT name FROM customers WHERE customers.id = customer_id) AS customer_name,
    (SELECT name FROM grants WHERE grants.agent_id = approvals.agent_id) AS agent_name FROM approvals WHERE TRUE";

from_row!(Approval {
    id, agent_id, agent_name, tool, customer_id, customer_name, amount_cents, state, decided_by, request_id, created_at,
    expires_at
}, row => arguments: row.json("arguments")?, limits: row.json("limits")?);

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
    pub async fn was_approved(&mut self, request_id: &RequestId) -> Result<bool> {
        self.exists(sql!("SELECT 1 FROM approvals WHERE request_id = $1", request_id)).await
    }

    pub async fn approval(&mut self, id: &ApprovalId, now: Timestamp) -> Result<Option<Approval>> {
        let found: Option<Approval> = self.optional(sql!(SELECT_NAMED).push(" AND id = ").bind(id)).await?;
        Ok(found.map(|approval| approval.as_of(now)))
    }

    /// The latest approval that was asked for the same request, unless it has expired.
    pub async fn approval_like(&mut self, identity: &str, now: Timestamp) -> Result<Option<Approval>> {
        let select = sql!(SELECT_NAMED).push(" AND identity = ").bind(identity).push(" AND expires_at > ").bind(now);
        self.optional(select.push(" ORDER BY id DESC LIMIT 1")).await
    }

    pub async fn waiting_approvals(&mut self, agent_id: Option<&str>, now: Timestamp) -> Result<i64> {
        self.one(waiting(sql!("SELECT count(*)"), now).when(" AND agent_id = ", agent_id)).await
    }

    async fn approvals_in(&mut self, state: ApprovalState, now: Timestamp) -> Result<i64> {
        match state {
            ApprovalState::Pending => self.waiting_approvals(None, now).await,
            ApprovalState::Expired => {
                let undecided: i64 = self.one(count_in_state("approvals", ApprovalState::Pending)).await?;
                Ok((undecided - self.waiting_approvals(None, now).await?).max(0))
            }
            ApprovalState::Approved | ApprovalState::Denied => self.one(count_in_state("approvals", state)).await,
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
        let (select, order) =
            (in_state(sql!(SELECT_NAMED), state, now), Order::<Timestamp>::descending("created_at", "id"));
        let page = self.page(select, order, count, request, Approval::from_row).await?;
        Ok(page.map(|approval| approval.as_of(now)))
    }
}

impl Tx {
    pub async fn add_approval(&mut self, approval: &Approval, identity: &str) -> Result<()> {
        let columns = columns!(approval => id, agent_id, tool, customer_id, amount_cents, state, created_at, expires_at;
            arguments = to_json(&approval.arguments)?, limits = to_json(&approval.limits)?, identity = identity);
        self.change(Sql::insert("approvals", columns)).await
    }

    /// Denies every request of this agent's that is waiting.
    pub async fn deny_waiting_approvals(&mut self, agent_id: &str, by: &str) -> Result<()> {
        let now = self.now();
        let deny = "UPDATE approvals SET state = 'denied', decided_by = $2
            WHERE agent_id = $1 AND state = 'pending' AND expires_at > $3";
        self.change(sql!(deny, agent_id, by, now)).await
    }

    pub async fn save_decision(&mut self, approval: &Approval) -> Result<()> {
        self.update("approvals", &approval.id, columns!(approval => state, decided_by, request_id, expires_at)).await
    }
}
