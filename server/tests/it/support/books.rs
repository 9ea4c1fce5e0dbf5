//! What must be true of the books after any test, worked out apart from the engine.

use settlemate_domain::audit::ChainVerdict;
use settlemate_engine::Actor;

use super::World;

/// Each query finds the rows that break a rule.
const RULES: [(&str, &str); 5] = [
    (
        "a customer's entries come to what they owe, less their credit",
        "SELECT id FROM customers c WHERE balance_cents
            - (SELECT coalesce(sum(unallocated_cents), 0) FROM payments WHERE customer_id = c.id AND state IN ('approved', 'settled'))
            <> (SELECT coalesce(sum(CASE
                WHEN kind IN ('invoiced', 'adjusted', 'returned', 'refunded', 'moved') THEN amount_cents
                WHEN kind IN ('voided', 'credited', 'written_off', 'received') THEN -amount_cents
            END), 0) FROM entries WHERE customer_id = c.id)",
    ),
    (
        "an allowance is the sum of the live payments that count against it",
        "SELECT agent_id FROM allowances a WHERE spent_cents <> (SELECT coalesce(sum(amount_cents), 0) FROM payments
            WHERE agent_id = a.agent_id AND counted_on = a.day AND (is_pending OR state IN ('approved', 'settled')))",
    ),
    (
        "the running totals are right",
        "SELECT 'audit' WHERE (SELECT count(*) FROM audit) <> (SELECT coalesce(sum(count), 0) FROM audit_totals WHERE day = '')
         UNION ALL SELECT name FROM row_counts WHERE count <> CASE name
            WHEN 'calls' THEN (SELECT count(*) FROM calls) WHEN 'messages' THEN (SELECT count(*) FROM messages)
            WHEN 'imports' THEN (SELECT count(*) FROM imports) WHEN 'payouts' THEN (SELECT count(*) FROM payouts)
            WHEN 'customers' THEN (SELECT count(*) FROM customers)
            ELSE (SELECT count(*) FROM approvals WHERE 'approvals ' || state = row_counts.name)
                + (SELECT count(*) FROM bank_lines WHERE 'bank_lines ' || state = row_counts.name) END",
    ),
    (
        "every debit was audited as allowed",
        "SELECT id FROM payments p WHERE is_ours AND NOT EXISTS (SELECT 1 FROM audit
            WHERE result_id = coalesce(p.plan_id, p.id) AND agent_id = p.agent_id AND outcome = 'allowed')",
    ),
    (
        "every unresolved request has a job",
        "SELECT id FROM requests WHERE step IN ('replacing', 'sending', 'searching')
            AND id NOT IN (SELECT subject FROM jobs)",
    ),
];

impl World {
    pub async fn check_books(&self) {
        for ((rule, _), broken) in RULES.iter().zip(self.database.texts(&RULES.map(|(_, query)| query)).await) {
            assert!(broken.is_empty(), "{rule}, but not for {broken:?}");
        }
        assert_eq!(self.engine.books.verify_books(&Actor::System).await.unwrap().problems, [""; 0]);
        assert!(matches!(self.engine.books.verify_audit(&Actor::System).await.unwrap(), ChainVerdict::Intact { .. }));
    }

    /// Pinch is taking exactly the payments that we think it is.
    pub async fn check_against_pinch(&self) {
        let live = "SELECT coalesce(pinch_id, id) || ' ' || amount_cents FROM payments
            WHERE (is_ours OR kind = 'external') AND state IN ('scheduled', 'processing', 'approved', 'settled')";
        let mut ours = self.database.column(live).await;
        let mut theirs: Vec<String> =
            self.debits().iter().map(|debit| format!("{} {}", debit.id, debit.amount.0)).collect();
        ours.sort();
        theirs.sort();
        assert_eq!(ours, theirs, "our live payments, and Pinch's");
    }
}
