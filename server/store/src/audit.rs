//! Appending to the audit log, and reading it.

use std::collections::BTreeMap;

use jiff::civil::Date;
use settlemate_domain::Cents;
use settlemate_domain::audit::{AuditEntry, AuditFilter, Outcome};
use settlemate_domain::fields::Arguments;
use settlemate_domain::page::{Page, PageRequest};

use crate::chain::Link;
use crate::paging::into_page;
use crate::record::{FromRow, Row, from_json};
use crate::sql::{Sql, sql};
use crate::{Db, Result, Tx};

#[derive(Clone, Debug)]
pub struct NewEntry {
    pub agent_id: String,
    pub actor_name: Option<String>,
    pub tool: &'static str,
    pub params: Arguments,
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
        let stored = |text: String| if text.contains('\0') { text.replace('\0', "\u{fffd}") } else { text };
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
        let mut counts: BTreeMap<(Date, &str, &str), i64> = BTreeMap::new();
        for link in &links {
            *counts.entry((link.day, &link.agent_id, &link.outcome)).or_default() += 1;
        }
        for ((day, agent_id, outcome), count) in counts {
            self.change(sql!(
                "INSERT INTO audit_totals VALUES ($1, $2, $3, $4)
                 ON CONFLICT (day, agent_id, outcome) DO UPDATE SET count = audit_totals.count + excluded.count",
                day,
                agent_id,
                outcome,
                count,
            ))
            .await?;
        }
        self.change(sql!(
            "UPDATE business SET audit_seq = $1, audit_hash = $2",
            self.head.audit_seq,
            self.head.audit_hash
        ))
        .await
    }
}

impl Db {
    /// Latest first.
    pub async fn audit_page(&mut self, filter: &AuditFilter, request: &PageRequest) -> Result<Page<AuditEntry>> {
        let select = sql!(
            "SELECT *, (SELECT name FROM customers WHERE customers.id = audit.customer_id) AS payer_name
             FROM audit WHERE TRUE"
        );
        let page =
            matching(select, filter).page::<Date, i64>(request, " AND (day, seq) <", " ORDER BY day DESC, seq DESC")?;
        let entries: Vec<AuditEntry> = self.all(page).await?;
        let count = sql!(if filter.payer_id.is_some() {
            "SELECT count(*) AS value FROM audit WHERE TRUE"
        } else {
            "SELECT CAST(coalesce(sum(count), 0) AS BIGINT) AS value FROM audit_totals WHERE TRUE"
        });
        let count = self.value(matching(count, filter)).await?;
        Ok(into_page(entries, count, request, |entry| (entry.day, entry.seq)))
    }
}

fn matching(sql: Sql, filter: &AuditFilter) -> Sql {
    // Joining on empty text keeps a planner off the wide indexes when the customer's own is there to use.
    let (agent, outcome) = match filter.payer_id {
        Some(_) => (" AND agent_id || '' = ", " AND outcome || '' = "),
        None => (" AND agent_id = ", " AND outcome = "),
    };
    sql.when(" AND customer_id = ", filter.payer_id.as_ref())
        .when(agent, filter.agent_id.as_ref())
        .when(outcome, filter.outcome)
        .when(" AND day >= ", filter.from)
        .when(" AND day <= ", filter.to)
}
