//! Reading the audit log a page at a time, at a cost that does not depend on its length or on the filter.
//!
//! Entries are grouped by agent and outcome. Running totals say which groups match and where they lie, and an index
//! gives the latest entries of each.

use jiff::Timestamp;
use jiff::tz::TimeZone;
use settlemate_domain::audit::{AuditEntry, AuditFilter};
use settlemate_domain::calendar::add_days;
use settlemate_domain::call::Call;
use settlemate_domain::page::{Page, PageRequest};

use super::totals::TOTALLED_EVERY;
use crate::db::{Sql, cursor_position, from_row, into_page, row_struct, sql};
use crate::{Db, Result};

pub(crate) const SELECT_ENTRIES: &str =
    "SELECT *, (SELECT name FROM customers WHERE customers.id = audit.customer_id) AS payer_name FROM audit";

from_row!(AuditEntry {
    seq, ts, day, agent_id, actor_name, tool, outcome, reason, amount_cents, result_id, payer_name, hash
}, row => params_summary: row.json("params")?, payer_id: row.get("customer_id")?);

row_struct! {
    /// One agent's entries with one outcome.
    struct Group {
        agent_id: String,
        outcome: String,
        count: i64,
        first_seq: i64,
        last_seq: i64,
    }
}

impl Db {
    /// Latest first.
    pub async fn audit_page(&mut self, filter: &AuditFilter, request: &PageRequest) -> Result<Page<AuditEntry>> {
        let groups: Vec<Group> = self.all(groups(filter)).await?;
        let last = cursor_position::<i64, i64>(request)?.map_or(i64::MAX, |(seq, _)| seq.saturating_sub(1));
        let wanted = request.limit() + 1;
        let entries = if filter.payer_id.is_none() && filter.agent_id.is_none() && filter.outcome.is_none() {
            let first = groups.iter().map(|group| group.first_seq).min();
            let last = last.min(groups.first().map_or(0, |group| group.last_seq));
            let select = sql!(SELECT_ENTRIES, first, last).push(" WHERE seq BETWEEN $1 AND $2");
            self.all(in_period(select, filter).push(" ORDER BY seq DESC LIMIT ").bind(wanted)).await?
        } else {
            let seqs = self.latest_of(&groups, filter, last, wanted).await?;
            self.all_in(sql!(SELECT_ENTRIES).push(" WHERE seq"), &seqs, " ORDER BY seq DESC").await?
        };
        let count = groups.iter().map(|group| group.count).sum();
        Ok(into_page(entries, count, request, |entry: &AuditEntry| (entry.seq, 0)))
    }

    /// What a call's agent did on its customer's account while it lasted, oldest first.
    pub async fn entries_during(&mut self, call: &Call) -> Result<Vec<AuditEntry>> {
        let Some(customer_id) = &call.customer_id else { return Ok(Vec::new()) };
        // An entry's day is in the business's zone at the time, which is within a day of UTC.
        let day = |at: Timestamp, shift: i16| Some(add_days(TimeZone::UTC.to_datetime(at).date(), shift));
        let filter = AuditFilter {
            agent_id: Some(call.agent_id.clone()),
            payer_id: Some(customer_id.clone()),
            outcome: None,
            from: day(call.started_at, -1),
            to: day(call.open_until, 1),
        };
        let mut entries: Vec<AuditEntry> = Vec::new();
        for Group { agent_id, outcome, first_seq, last_seq, .. } in self.all(groups(&filter)).await? {
            let (from, to) = (call.started_at, call.open_until);
            let select = sql!(SELECT_ENTRIES, customer_id, agent_id, outcome, first_seq, last_seq, from, to)
                .push(" WHERE customer_id = $1 AND agent_id = $2 AND outcome = $3")
                .push(" AND seq + 0 BETWEEN $4 AND $5 AND ts BETWEEN $6 AND $7");
            entries.extend(self.all::<AuditEntry>(select).await?);
        }
        entries.sort_unstable_by_key(|entry| entry.seq);
        Ok(entries)
    }

    /// The numbers of the latest `wanted` entries in these groups, up to `last`.
    async fn latest_of(&mut self, groups: &[Group], filter: &AuditFilter, last: i64, wanted: i64) -> Result<Vec<i64>> {
        let (mut seqs, most) = (Vec::<i64>::new(), usize::try_from(wanted).unwrap_or_default());
        for Group { agent_id, outcome, first_seq, last_seq, .. } in groups {
            let floor = seqs.last().filter(|_| seqs.len() == most).map_or(0, |lowest| lowest + 1);
            let (first, last) = (floor.max(*first_seq), last.min(*last_seq));
            if first > last {
                continue;
            }
            let select = "SELECT seq FROM audit WHERE agent_id = $1 AND outcome = $2 AND seq + 0 BETWEEN $3 AND $4";
            let select =
                sql!(select, agent_id, outcome, first, last).when(" AND customer_id = ", filter.payer_id.as_ref());
            seqs.extend(
                self.all::<i64>(in_period(select, filter).push(" ORDER BY seq + 0 DESC LIMIT ").bind(wanted)).await?,
            );
            seqs.sort_unstable_by(|one, other| other.cmp(one));
            seqs.truncate(most);
        }
        Ok(seqs)
    }
}

/// The groups that match a filter. Those that end latest come first.
fn groups(filter: &AuditFilter) -> Sql {
    let sums = sql!(
        "SELECT agent_id, outcome, CAST(sum(count) AS BIGINT) AS count, min(first_seq) AS first_seq,
            max(last_seq) AS last_seq FROM "
    );
    let totals = match (&filter.payer_id, filter.from, filter.to) {
        (Some(id), ..) => sums
            .push("(SELECT day, agent_id, outcome, count, first_seq, last_seq FROM customer_audit_totals WHERE customer_id = ")
            .bind(id)
            .push(" UNION ALL SELECT day, agent_id, outcome, 1, seq, seq FROM audit WHERE customer_id || '' = $1")
            .push(" AND seq > (SELECT audit_seq / ")
            .bind(TOTALLED_EVERY)
            // Without an upper end, PostgreSQL expects a third of the log and starts parallel workers.
            .push(" * $2 FROM business) AND seq <= (SELECT audit_seq FROM business)) AS totals WHERE TRUE"),
        (None, None, None) => sums.push("audit_totals WHERE day = ''"),
        (None, None, Some(_)) => sums.push("audit_totals WHERE day > ''"),
        (None, Some(_), _) => sums.push("audit_totals WHERE TRUE"),
    };
    let totals =
        totals.when(" AND agent_id || '' = ", filter.agent_id.as_ref()).when(" AND outcome = ", filter.outcome);
    in_period(totals, filter).push(" GROUP BY agent_id, outcome ORDER BY last_seq DESC")
}

fn in_period(sql: Sql, filter: &AuditFilter) -> Sql {
    sql.when(" AND day >= ", filter.from).when(" AND day <= ", filter.to)
}
