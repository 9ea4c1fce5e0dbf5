//! Appending to the audit log, and reading it.

use std::collections::BTreeMap;

use jiff::civil::Date;
use settlemate_domain::Cents;
use settlemate_domain::audit::{AuditEntry, AuditFilter, Outcome};
use settlemate_domain::call::Call;
use settlemate_domain::fields::Arguments;
use settlemate_domain::page::{Page, PageRequest};

use crate::chain::Link;
use crate::paging::{into_page, position};
use crate::record::{FromRow, Row, from_json, from_row};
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

/// How many entries there are of some kind, and where in the log they lie.
struct Span {
    count: i64,
    first_seq: i64,
    last_seq: i64,
}

from_row!(Span { count, first_seq, last_seq });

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
        // The inserts differ with their number of rows, and would make a new script of all that follows.
        self.flush().await?;
        let mut groups: BTreeMap<(Date, &str, &str), Span> = BTreeMap::new();
        for link in &links {
            let first = Span { count: 0, first_seq: link.seq, last_seq: link.seq };
            let span = groups.entry((link.day, &link.agent_id, &link.outcome)).or_insert(first);
            (span.count, span.last_seq) = (span.count + 1, link.seq);
        }
        for ((day, agent_id, outcome), span) in groups {
            self.change(sql!(
                "INSERT INTO audit_totals VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (day, agent_id, outcome)
                 DO UPDATE SET count = audit_totals.count + $4, last_seq = $6",
                day,
                agent_id,
                outcome,
                span.count,
                span.first_seq,
                span.last_seq,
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
    /// What a call's agent did on its customer's account while it lasted, oldest first.
    pub async fn entries_during(&mut self, call: &Call) -> Result<Vec<AuditEntry>> {
        self.all(sql!(
            "SELECT *, (SELECT name FROM customers WHERE customers.id = audit.customer_id) AS payer_name FROM audit
             WHERE customer_id = $1 AND agent_id || '' = $2 AND ts BETWEEN $3 AND $4 ORDER BY seq",
            call.customer_id,
            call.agent_id,
            call.started_at,
            call.open_until,
        ))
        .await
    }

    /// Latest first.
    pub async fn audit_page(&mut self, filter: &AuditFilter, request: &PageRequest) -> Result<Page<AuditEntry>> {
        let span = sql!(if filter.payer_id.is_some() {
            "SELECT count(*) AS count, coalesce(min(seq), 0) AS first_seq, coalesce(max(seq), 0) AS last_seq
             FROM audit WHERE TRUE"
        } else {
            "SELECT CAST(coalesce(sum(count), 0) AS BIGINT) AS count, coalesce(min(first_seq), 0) AS first_seq,
                coalesce(max(last_seq), 0) AS last_seq
             FROM audit_totals WHERE TRUE"
        });
        let span: Span = self.one(matching(span, filter)).await?;
        let before = position::<i64, i64>(request)?.map_or(i64::MAX, |(seq, _)| seq);
        let select = sql!(
            "SELECT *, (SELECT name FROM customers WHERE customers.id = audit.customer_id) AS payer_name
             FROM audit WHERE seq BETWEEN $1 AND $2",
            span.first_seq,
            span.last_seq.min(before.saturating_sub(1)),
        );
        let entries =
            self.all(matching(select, filter).push(" ORDER BY seq DESC LIMIT ").bind(request.limit() + 1)).await?;
        Ok(into_page(entries, span.count, request, |entry: &AuditEntry| (entry.seq, 0)))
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
