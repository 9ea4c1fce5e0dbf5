//! Phone calls.

use jiff::Timestamp;
use settlemate_domain::call::{Call, CallRow, Turn};
use settlemate_domain::page::{Page, PageRequest};

use crate::paging::into_page;
use crate::record::{FromRow, Row, from_json, from_row};
use crate::sql::sql;
use crate::totals::count_of;
use crate::{Db, Result, Tx};

from_row!(Call {
    id,
    customer_id,
    agent_id,
    is_inbound,
    number,
    state,
    is_verified,
    needs_code,
    conversation_id,
    call_sid,
    summary,
    duration_secs,
    started_at,
    open_until
});

impl FromRow for CallRow {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self { call: Call::from_row(row)?, payer_name: row.get("payer_name")?, agent_name: row.get("agent_name")? })
    }
}

const SELECT_NAMED: &str = "SELECT *, (SELECT name FROM customers WHERE customers.id = customer_id) AS payer_name,
    coalesce((SELECT name FROM grants WHERE grants.agent_id = calls.agent_id), agent_id) AS agent_name
    FROM calls WHERE TRUE";

impl Db {
    pub async fn call(&mut self, id: &str) -> Result<Option<Call>> {
        self.optional(sql!("SELECT * FROM calls WHERE id = $1", id)).await
    }

    pub async fn call_with_token(&mut self, id: &str, token_hash: &str) -> Result<Option<Call>> {
        self.optional(sql!("SELECT * FROM calls WHERE id = $1 AND token_hash = $2", id, token_hash)).await
    }

    pub async fn call_with_conversation(&mut self, conversation_id: &str) -> Result<Option<Call>> {
        self.optional(sql!("SELECT * FROM calls WHERE conversation_id = $1", conversation_id)).await
    }

    pub async fn call_with_transcript(&mut self, id: &str) -> Result<Option<(CallRow, Vec<Turn>)>> {
        let rows = self.rows(sql!(SELECT_NAMED).push(" AND id = ").bind(id)).await?;
        rows.first().map(|row| Ok((CallRow::from_row(row)?, from_json(&row.get::<String>("transcript")?)?))).transpose()
    }

    /// Outbound calls that began after `since` and have not ended.
    pub async fn calls_under_way(&mut self, since: Timestamp) -> Result<i64> {
        self.value(sql!(
            "SELECT count(*) AS value FROM calls
             WHERE started_at > $1 AND NOT is_inbound AND (state = 'dialling' OR state = 'in_progress')",
            since
        ))
        .await
    }

    /// Latest first.
    pub async fn call_page(&mut self, customer_id: Option<&str>, request: &PageRequest) -> Result<Page<CallRow>> {
        let count = count_of("calls", customer_id);
        let select = sql!(SELECT_NAMED).when(" AND customer_id = ", customer_id);
        let order = " ORDER BY started_at DESC, id DESC";
        let calls = self.all(select.page::<Timestamp, String>(request, " AND (started_at, id) <", order)?).await?;
        Ok(into_page(calls, self.value(count).await?, request, |row: &CallRow| {
            (row.call.started_at, row.call.id.clone())
        }))
    }
}

impl Tx {
    /// Adds the call, or gives one that is here already a new token.
    pub async fn open_call(&mut self, call: &Call, token_hash: &str) -> Result<()> {
        self.change(sql!(
            "INSERT INTO calls (id, customer_id, agent_id, is_inbound, number, state, is_verified, conversation_id,
                call_sid, started_at, open_until, token_hash, needs_code)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13) ON CONFLICT (id) DO UPDATE SET token_hash = $12",
            call.id,
            call.customer_id,
            call.agent_id,
            call.is_inbound,
            call.number,
            call.state,
            call.is_verified,
            call.conversation_id,
            call.call_sid,
            call.started_at,
            call.open_until,
            token_hash,
            call.needs_code,
        ))
        .await
    }

    pub async fn set_call_code(&mut self, call_id: &str, code_hash: &str) -> Result<()> {
        self.change(sql!("UPDATE calls SET code_hash = $2 WHERE id = $1", call_id, code_hash)).await
    }

    pub async fn is_call_code(&mut self, call_id: &str, code_hash: &str) -> Result<bool> {
        self.value(sql!(
            "SELECT EXISTS (SELECT 1 FROM calls WHERE id = $1 AND code_hash = $2) AS value",
            call_id,
            code_hash
        ))
        .await
    }

    pub async fn save_call(&mut self, call: &Call) -> Result<()> {
        self.change(sql!(
            "UPDATE calls SET state = $2, is_verified = $3, conversation_id = $4, call_sid = $5, summary = $6,
                duration_secs = $7, open_until = $8, needs_code = $9
             WHERE id = $1",
            call.id,
            call.state,
            call.is_verified,
            call.conversation_id,
            call.call_sid,
            call.summary,
            call.duration_secs,
            call.open_until,
            call.needs_code,
        ))
        .await
    }

    pub async fn save_transcript(&mut self, call_id: &str, transcript: &[Turn]) -> Result<()> {
        self.change(sql!(
            "UPDATE calls SET transcript = $2 WHERE id = $1",
            call_id,
            serde_json::json!(transcript).to_string()
        ))
        .await
    }
}
