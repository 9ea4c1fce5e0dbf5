//! Phone calls.

use jiff::Timestamp;
use settlemate_domain::call::{Call, CallRow, Turn};
use settlemate_domain::id::{CallId, CustomerId};
use settlemate_domain::page::{Page, PageRequest};

use crate::db::{FromRow, Order, Record, Sql, ToValue, columns, from_row, record, sql, to_json};
use crate::totals::count_of;
use crate::{Db, Result, Tx};

record!(Call => "calls" {
    id, customer_id, agent_id, is_inbound, number, state, is_verified, needs_code, conversation_id, call_sid, summary,
    duration_secs, started_at, open_until
});
from_row!(CallRow { payer_name, agent_name }, row => call: Call::from_row(row)?);

const SELECT_NAMED: &str = "SELECT *, (SELECT name FROM customers WHERE customers.id = customer_id) AS payer_name,
    coalesce((SELECT name FROM grants WHERE grants.agent_id = calls.agent_id), agent_id) AS agent_name
    FROM calls WHERE TRUE";

impl Db {
    pub async fn call(&mut self, id: &CallId) -> Result<Option<Call>> {
        self.optional(sql!("SELECT * FROM calls WHERE id = $1", id)).await
    }

    pub async fn call_with_token(&mut self, id: &CallId, token_hash: &str) -> Result<Option<Call>> {
        self.optional(sql!("SELECT * FROM calls WHERE id = $1 AND token_hash = $2", id, token_hash)).await
    }

    pub async fn call_with_conversation(&mut self, conversation_id: &str) -> Result<Option<Call>> {
        self.optional(sql!("SELECT * FROM calls WHERE conversation_id = $1", conversation_id)).await
    }

    pub async fn call_with_transcript(&mut self, id: &CallId) -> Result<Option<(CallRow, Vec<Turn>)>> {
        let rows = self.rows(sql!(SELECT_NAMED).push(" AND id = ").bind(id)).await?;
        rows.first().map(|row| Ok((CallRow::from_row(row)?, row.json("transcript")?))).transpose()
    }

    /// Outbound calls that began after `since` and have not ended.
    pub async fn calls_under_way(&mut self, since: Timestamp) -> Result<i64> {
        self.one(sql!(
            "SELECT count(*) FROM calls
             WHERE started_at > $1 AND NOT is_inbound AND (state = 'dialling' OR state = 'in_progress')",
            since
        ))
        .await
    }

    /// Latest first.
    pub async fn call_page(
        &mut self,
        customer_id: Option<&CustomerId>,
        request: &PageRequest,
    ) -> Result<Page<CallRow>> {
        let count = self.one(count_of("calls", customer_id)).await?;
        let select = sql!(SELECT_NAMED).when(" AND customer_id = ", customer_id);
        self.page(select, Order::<Timestamp>::descending("started_at", "id"), count, request, CallRow::from_row).await
    }
}

impl Tx {
    /// Adds the call, or gives one that is here already a new token.
    pub async fn open_call(&mut self, call: &Call, token_hash: &str) -> Result<()> {
        let mut columns = call.columns();
        columns.push(("token_hash", token_hash.to_value()));
        let on_conflict = " ON CONFLICT (id) DO UPDATE SET token_hash = excluded.token_hash";
        self.change(Sql::insert("calls", columns).push(on_conflict)).await
    }

    pub async fn set_call_code(&mut self, call_id: &CallId, code_hash: &str) -> Result<()> {
        self.change(sql!("UPDATE calls SET code_hash = $2 WHERE id = $1", call_id, code_hash)).await
    }

    pub async fn is_call_code(&mut self, call_id: &CallId, code_hash: &str) -> Result<bool> {
        self.exists(sql!("SELECT 1 FROM calls WHERE id = $1 AND code_hash = $2", call_id, code_hash)).await
    }

    pub async fn save_call(&mut self, call: &Call) -> Result<()> {
        let columns = columns!(call => state, is_verified, conversation_id, call_sid, summary, duration_secs,
            open_until, needs_code);
        self.update("calls", &call.id, columns).await
    }

    pub async fn save_transcript(&mut self, call_id: &CallId, transcript: &[Turn]) -> Result<()> {
        self.change(sql!("UPDATE calls SET transcript = $2 WHERE id = $1", call_id, to_json(&transcript)?)).await
    }
}
