//! What must be true of the books after any test, worked out apart from the engine.

use settlemate_domain::audit::ChainVerdict;
use settlemate_engine::Actor;

use super::World;

/// Each query finds the rows that break a rule.
const RULES: [(&str, &str); 8] = [
    (
        "an invoice's pending and paid amounts are those of its payments",
        "SELECT id FROM invoices i WHERE
            pending_cents <> (SELECT coalesce(sum(a.amount_cents), 0) FROM allocations a JOIN payments p ON p.id = payment_id
                WHERE invoice_id = i.id AND p.is_pending)
            OR paid_cents <> (SELECT coalesce(sum(a.amount_cents), 0) FROM allocations a JOIN payments p ON p.id = payment_id
                WHERE invoice_id = i.id AND p.state IN ('approved', 'settled'))",
    ),
    (
        "every cent of a live payment is allocated or marked as not",
        "SELECT id FROM payments p WHERE (is_pending OR state IN ('approved', 'settled')) AND amount_cents
            <> unallocated_cents + refunded_cents + set_aside_cents
            + (SELECT coalesce(sum(amount_cents), 0) FROM allocations WHERE payment_id = p.id)",
    ),
    (
        "a payment pays only its own customer's invoices",
        "SELECT p.id FROM allocations JOIN payments p ON p.id = payment_id JOIN invoices i ON i.id = invoice_id
         WHERE p.customer_id <> i.customer_id",
    ),
    (
        "an allowance is the sum of the live payments that count against it",
        "SELECT agent_id FROM allowances a WHERE spent_cents <> (SELECT coalesce(sum(amount_cents), 0) FROM payments
            WHERE agent_id = a.agent_id AND counted_on = a.day AND (is_pending OR state IN ('approved', 'settled')))",
    ),
    (
        "a customer's balances are those of their invoices",
        "SELECT id FROM customers c WHERE
            balance_cents <> (SELECT coalesce(sum(balance_cents), 0) FROM invoices WHERE customer_id = c.id)
            OR collectable_cents <> (SELECT coalesce(sum(collectable_cents), 0) FROM invoices WHERE customer_id = c.id)",
    ),
    (
        "the running totals are right",
        "SELECT due_date FROM invoice_totals t WHERE (count, collectable_cents) <> (
            SELECT count(*), coalesce(sum(collectable_cents), 0) FROM invoices WHERE (standing, due_date) = (t.standing, t.due_date))
         UNION ALL SELECT state FROM payment_totals t WHERE total_cents <> (
            SELECT coalesce(sum(amount_cents - refunded_cents), 0) FROM payments
            WHERE (state, coalesce(settled_on, ''), agent_id) = (t.state, t.settled_on, t.agent_id) AND is_ours)
         UNION ALL SELECT 'audit' WHERE (SELECT count(*) FROM audit) <> (SELECT coalesce(sum(count), 0) FROM audit_totals WHERE day = '')
         UNION ALL SELECT name FROM row_counts WHERE count <> CASE name
            WHEN 'calls' THEN (SELECT count(*) FROM calls) WHEN 'messages' THEN (SELECT count(*) FROM messages)
            WHEN 'imports' THEN (SELECT count(*) FROM imports) WHEN 'payouts' THEN (SELECT count(*) FROM payouts)
            WHEN 'customers' THEN (SELECT count(*) FROM customers WHERE batch <= (SELECT shown_batch FROM imported))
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
        assert!(matches!(self.engine.verify_audit(&Actor::System).await.unwrap(), ChainVerdict::Intact { .. }));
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
