//! Appending to the audit log.

use settlemate_domain::Cents;
use settlemate_domain::audit::{AuditEntry, Outcome};
use settlemate_domain::json::Object;

use crate::chain::Link;
use crate::record::{FromRow, Row, from_json};
use crate::sql::{sql, storable};
use crate::{Result, Tx};

pub(crate) const SELECT_NAMED: &str =
    "SELECT *, (SELECT name FROM customers WHERE customers.id = audit.customer_id) AS payer_name FROM audit";

#[derive(Clone, Debug)]
pub struct NewEntry {
    pub agent_id: String,
    pub actor_name: Option<String>,
    pub tool: &'static str,
    pub params: Object,
    pub outcome: Outcome,
    pub reason: Option<String>,
    pub amount_cents: Cents,
    pub result_id: Option<String>,
    pub customer_id: Option<String>,
}

impl FromRow for AuditEntry {
    fn from_row(row: &Row) -> Result<Self> {
        let link = Link::from_row(row)?;
        Ok(Self {
            seq: link.seq,
            ts: link.ts,
            day: link.day,
            agent_id: link.agent_id,
            actor_name: link.actor_name,
            tool: link.tool,
            params_summary: from_json(&link.params)?,
            outcome: row.get("outcome")?,
            reason: link.reason,
            amount_cents: link.amount_cents,
            result_id: link.result_id,
            payer_id: link.customer_id,
            payer_name: row.get("payer_name")?,
            hash: link.hash,
        })
    }
}

impl Tx {
    /// Adds an entry to the chain. It is committed with the rest of this transaction.
    pub fn audit(&mut self, entry: NewEntry) {
        // The hash has to cover the text as it will be stored.
        let stored = |text: String| storable(&text);
        let mut link = Link {
            seq: self.head.audit_seq + 1,
            ts: self.now(),
            day: self.today(),
            agent_id: stored(entry.agent_id),
            actor_name: entry.actor_name.map(stored),
            tool: entry.tool.to_owned(),
            params: serde_json::to_string(&entry.params).unwrap_or_default(),
            outcome: entry.outcome.to_string(),
            reason: entry.reason.map(stored),
            amount_cents: entry.amount_cents,
            result_id: entry.result_id.map(stored),
            customer_id: entry.customer_id.map(stored),
            hash: String::new(),
        };
        link.hash = link.hash_after(&self.head.audit_hash);
        (self.head.audit_seq, self.head.audit_hash) = (link.seq, link.hash.clone());
        self.new_links.push(link);
        self.changes += 1;
    }

    /// Inserts the whole group's entries at once, which costs far less than one at a time.
    pub(crate) async fn write_audit(&mut self) -> Result<()> {
        let links = std::mem::take(&mut self.new_links);
        if links.is_empty() {
            return Ok(());
        }
        self.insert(&links).await?;
        self.add_to_audit_totals(&links).await?;
        self.change(sql!(
            "UPDATE business SET audit_seq = $1, audit_hash = $2",
            self.head.audit_seq,
            self.head.audit_hash
        ))
        .await
    }
}
