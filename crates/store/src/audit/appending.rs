//! Appending to the audit log.

use settlemate_domain::Cents;
use settlemate_domain::audit::Outcome;
use settlemate_domain::id::CustomerId;
use settlemate_domain::json::Object;

use crate::audit_chain::ChainEntry;
use crate::db::{columns, storable};
use crate::{Result, Tx};

/// An audit entry, before it has its number, its time and its hash.
#[derive(Clone, Debug)]
pub struct NewAuditEntry {
    pub agent_id: String,
    pub actor_name: Option<String>,
    pub tool: &'static str,
    pub params: Object,
    pub outcome: Outcome,
    pub reason: Option<String>,
    pub amount_cents: Cents,
    pub result_id: Option<String>,
    pub customer_id: Option<CustomerId>,
}

impl Tx {
    /// Adds an entry to the chain. It is committed with the rest of this transaction.
    pub fn audit(&mut self, entry: NewAuditEntry) {
        // The hash has to cover the text as it will be stored.
        let stored = |text: String| storable(&text);
        let mut chained = ChainEntry {
            seq: self.snapshot.audit_seq + 1,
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
            customer_id: entry.customer_id.map(|id| storable(&id).into()),
            hash: String::new(),
        };
        chained.hash = chained.hash_after(&self.snapshot.audit_hash);
        (self.snapshot.audit_seq, self.snapshot.audit_hash) = (chained.seq, chained.hash.clone());
        self.unwritten_audit.push(chained);
        self.changes += 1;
    }

    /// Inserts the whole group's entries at once, which costs far less than one at a time.
    pub(crate) async fn write_audit(&mut self) -> Result<()> {
        let entries = std::mem::take(&mut self.unwritten_audit);
        if entries.is_empty() {
            return Ok(());
        }
        self.insert(&entries).await?;
        self.add_to_audit_totals(&entries).await?;
        self.update("business", 1, columns!(self.snapshot => audit_seq, audit_hash)).await
    }
}
