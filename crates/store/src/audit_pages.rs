//! Reading the audit log a page at a time, at a cost that does not depend on its length or on the filter.
//!
//! The entries of one agent with one outcome are a strand. Running totals say which strands match and where they lie,
//! and an index gives the latest entries of each.

use std::collections::BTreeMap;

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use settlemate_domain::audit::{AuditEntry, AuditFilter};
use settlemate_domain::calendar::add_days;
use settlemate_domain::call::Call;
use settlemate_domain::page::{Page, PageRequest};

use crate::audit::SELECT_NAMED;
use crate::chain::Link;
use crate::paging::{into_page, position};
use crate::record::from_row;
use crate::sql::{Sql, sql};
use crate::{Db, Result, Tx};

/// Customers' totals are brought up to date each time the log reaches a multiple of this, which costs far less than
/// at every commit.
const TOTALLED_EVERY: i64 = 256;
const ADD_TO_TOTALS: &str = " DO UPDATE SET count = totals.count + excluded.count, last_seq = excluded.last_seq";

struct Strand {
    agent_id: String,
    outcome: String,
    count: i64,
    first_seq: i64,
    last_seq: i64,
}

from_row!(Strand { agent_id, outcome, count, first_seq, last_seq });

impl Tx {
    /// `links` have just been inserted.
    pub(crate) async fn add_to_audit_totals(&mut self, links: &[Link]) -> Result<()> {
        let mut groups: BTreeMap<(Date, &str, &str), (i64, i64, i64)> = BTreeMap::new();
        for link in links {
            let (count, _, last) = groups.entry((link.day, &link.agent_id, &link.outcome)).or_insert((0, link.seq, 0));
            (*count, *last) = (*count + 1, link.seq);
        }
        // By their last entry, so that the row for all days ends at the latest even if the clock has gone back.
        let mut groups = Vec::from_iter(groups);
        groups.sort_unstable_by_key(|(_, (.., last))| *last);
        for ((day, agent_id, outcome), (count, first, last)) in groups {
            let add = sql!(
                "INSERT INTO audit_totals AS totals VALUES ($1, $2, $3, $4, $5, $6), ('', $2, $3, $4, $5, $6)
                 ON CONFLICT (day, agent_id, outcome)",
                day,
                agent_id,
                outcome,
                count,
                first,
                last
            );
            self.change(add.push(ADD_TO_TOTALS)).await?;
        }

        let totalled = |seq: i64| seq / TOTALLED_EVERY * TOTALLED_EVERY;
        let (from, to) = (totalled(links.first().map_or(0, |link| link.seq - 1)), totalled(self.head.audit_seq));
        if from == to {
            return Ok(());
        }
        // The customer's id is joined to empty text to keep a planner off its index.
        let add = sql!(
            "INSERT INTO customer_audit_totals AS totals
             SELECT customer_id || '', day, agent_id, outcome, count(*), min(seq), max(seq) FROM audit
             WHERE seq > $1 AND seq <= $2 AND length(customer_id) > 0 GROUP BY 1, 2, 3, 4
             ON CONFLICT (customer_id, day, agent_id, outcome)",
            from,
            to
        );
        self.change(add.push(ADD_TO_TOTALS)).await
    }
}

impl Db {
    /// Latest first.
    pub async fn audit_page(&mut self, filter: &AuditFilter, request: &PageRequest) -> Result<Page<AuditEntry>> {
        let strands: Vec<Strand> = self.all(strands(filter)).await?;
        let last = position::<i64, i64>(request)?.map_or(i64::MAX, |(seq, _)| seq.saturating_sub(1));
        let wanted = request.limit() + 1;
        let entries = if filter.payer_id.is_none() && filter.agent_id.is_none() && filter.outcome.is_none() {
            let first = strands.iter().map(|strand| strand.first_seq).min();
            let last = last.min(strands.first().map_or(0, |strand| strand.last_seq));
            let select = sql!(SELECT_NAMED, first, last).push(" WHERE seq BETWEEN $1 AND $2");
            self.all(in_period(select, filter).push(" ORDER BY seq DESC LIMIT ").bind(wanted)).await?
        } else {
            match self.latest_of(&strands, filter, last, wanted).await?.as_slice() {
                [] => Vec::new(),
                seqs => {
                    self.all(sql!(SELECT_NAMED).push(" WHERE seq IN ").list(seqs).push(" ORDER BY seq DESC")).await?
                }
            }
        };
        let count = strands.iter().map(|strand| strand.count).sum();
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
        for Strand { agent_id, outcome, first_seq, last_seq, .. } in self.all(strands(&filter)).await? {
            let (from, to) = (call.started_at, call.open_until);
            let select = sql!(SELECT_NAMED, customer_id, agent_id, outcome, first_seq, last_seq, from, to)
                .push(" WHERE customer_id = $1 AND agent_id = $2 AND outcome = $3")
                .push(" AND seq + 0 BETWEEN $4 AND $5 AND ts BETWEEN $6 AND $7");
            entries.extend(self.all::<AuditEntry>(select).await?);
        }
        entries.sort_unstable_by_key(|entry| entry.seq);
        Ok(entries)
    }

    /// The numbers of the latest `wanted` entries in these strands, up to `last`.
    async fn latest_of(
        &mut self,
        strands: &[Strand],
        filter: &AuditFilter,
        last: i64,
        wanted: i64,
    ) -> Result<Vec<i64>> {
        let (mut seqs, most) = (Vec::<i64>::new(), usize::try_from(wanted).unwrap_or_default());
        for Strand { agent_id, outcome, first_seq, last_seq, .. } in strands {
            let floor = seqs.last().filter(|_| seqs.len() == most).map_or(0, |lowest| lowest + 1);
            let (first, last) = (floor.max(*first_seq), last.min(*last_seq));
            if first > last {
                continue;
            }
            let select =
                "SELECT seq AS value FROM audit WHERE agent_id = $1 AND outcome = $2 AND seq + 0 BETWEEN $3 AND $4";
            let select =
                sql!(select, agent_id, outcome, first, last).when(" AND customer_id = ", filter.payer_id.as_ref());
            seqs.extend(
                self.values::<i64>(in_period(select, filter).push(" ORDER BY seq + 0 DESC LIMIT ").bind(wanted))
                    .await?,
            );
            seqs.sort_unstable_by(|one, other| other.cmp(one));
            seqs.truncate(most);
        }
        Ok(seqs)
    }
}

/// Those that end latest come first.
fn strands(filter: &AuditFilter) -> Sql {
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
