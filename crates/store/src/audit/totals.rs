//! Running totals of the audit log, by which a page of it is found without reading the rest.

use std::collections::BTreeMap;

use jiff::civil::Date;

use crate::audit_chain::ChainEntry;
use crate::db::sql;
use crate::{Result, Tx};

/// Customers' totals are brought up to date each time the log reaches a multiple of this, which costs far less than
/// at every commit.
pub(super) const TOTALLED_EVERY: i64 = 256;
const ADD_TO_TOTALS: &str = " DO UPDATE SET count = totals.count + excluded.count, last_seq = excluded.last_seq";

impl Tx {
    /// Counts entries that have just been inserted.
    pub(super) async fn add_to_audit_totals(&mut self, entries: &[ChainEntry]) -> Result<()> {
        let mut groups: BTreeMap<(Date, &str, &str), (i64, i64, i64)> = BTreeMap::new();
        for entry in entries {
            let (count, _, last) =
                groups.entry((entry.day, &entry.agent_id, &entry.outcome)).or_insert((0, entry.seq, 0));
            (*count, *last) = (*count + 1, entry.seq);
        }
        // By their last entry, so that the row for all days ends at the latest even if the clock has gone back.
        let mut groups = Vec::from_iter(groups);
        groups.sort_unstable_by_key(|(_, (.., last))| *last);
        for ((day, agent_id, outcome), (count, first, last)) in groups {
            let add = "INSERT INTO audit_totals AS totals VALUES ($1, $2, $3, $4, $5, $6), ('', $2, $3, $4, $5, $6)
                ON CONFLICT (day, agent_id, outcome)";
            let add = sql!(add, day, agent_id, outcome, count, first, last);
            self.change(add.push(ADD_TO_TOTALS)).await?;
        }

        let totalled = |seq: i64| seq / TOTALLED_EVERY * TOTALLED_EVERY;
        let (from, to) =
            (totalled(entries.first().map_or(0, |entry| entry.seq - 1)), totalled(self.snapshot.audit_seq));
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
