-- Enters the books that were kept before the ledger.
-- An id is made from the id of the row that it comes from, so that entries sort in the order in which things happened.

-- An import that had not finished never will, and previews were saved in another form.
DELETE FROM all_invoices WHERE batch > (SELECT shown_batch FROM imported);
DELETE FROM all_customers WHERE batch > (SELECT shown_batch FROM imported);
UPDATE imported SET staged_from = NULL;
UPDATE imports SET state = 'ended', problem = 'SettleMate was upgraded before it was imported. Choose the file again.'
WHERE state IN ('unread', 'previewed', 'running');

UPDATE all_payments AS payments SET kind = 'goodwill', origin_id = reversals.payment_id
FROM reversals WHERE reversals.credit_id = payments.id;

-- A refund that is to be owing again was covered by a credit until it had gone through. It is now in doubt until then.
UPDATE all_payments AS payments SET state = 'cancelled', unallocated_cents = 0, cancel_reason = 'The refund is owing again'
WHERE id IN (SELECT credit_id FROM reversals WHERE reopens AND state IN ('held', 'unknown', 'accepted'));
UPDATE all_payments AS payments SET refunding_cents = waiting.cents
FROM (
    SELECT payment_id, sum(amount_cents) AS cents FROM reversals
    WHERE reopens AND state IN ('held', 'unknown', 'accepted') GROUP BY payment_id
) AS waiting WHERE waiting.payment_id = payments.id;

-- Money that was matched to another invoice is tied to the payment that it came from, so that it follows a bounce.
CREATE TABLE old_moves AS
SELECT min(reversals.payment_id) AS origin_id, moved.id AS moved_id, moved.amount_cents AS cents
FROM payments AS moved
JOIN reversals ON reversals.kind = 'move' AND reversals.created_at = moved.created_at AND reversals.amount_cents = moved.amount_cents
JOIN payments AS origin ON origin.id = reversals.payment_id AND origin.state IN ('approved', 'settled')
WHERE moved.description = 'Moved from another payment' AND moved.state = 'settled'
GROUP BY moved.id, moved.amount_cents HAVING count(*) = 1;
UPDATE all_payments AS payments SET kind = 'moved', origin_id = old_moves.origin_id FROM old_moves WHERE moved_id = payments.id;
UPDATE all_payments AS payments SET received_cents = amount_cents - set_aside_cents WHERE state IN ('approved', 'settled');
UPDATE all_payments AS payments SET
    moved_cents = moves.cents, set_aside_cents = set_aside_cents - moves.cents, received_cents = received_cents + moves.cents
FROM (SELECT origin_id AS id, sum(cents) AS cents FROM old_moves GROUP BY origin_id) AS moves WHERE moves.id = payments.id;
DROP TABLE old_moves;

-- What the accounts had shown as paid becomes an unidentified receipt. On a void invoice, that is all that is known.
UPDATE all_invoices AS invoices SET stated_total_cents = amount_cents, stated_owing_cents = CASE
    -- It was closed because a report left it out.
    WHEN old.credited_cents = amount_cents THEN 0
    WHEN old.stated_cents > amount_cents THEN amount_cents
    ELSE old.stated_cents
END
FROM old_invoices AS old WHERE old.id = invoices.id AND old.stated_cents IS NOT NULL AND NOT is_void;
UPDATE all_invoices AS invoices SET stated_total_cents = amount_cents, stated_owing_cents = amount_cents
FROM old_invoices AS old WHERE old.id = invoices.id AND old.stated_cents IS NOT NULL AND is_void;
INSERT INTO all_payments (
    id, customer_id, kind, state, amount_cents, unallocated_cents, received_cents, counted_cents, description, debit_date,
    agent_id, version, created_at
)
SELECT 'pay_' || substr(invoices.id, 5), customer_id, 'unidentified', 'settled', old.credited_cents, 0, old.credited_cents,
    CASE
        WHEN old.credited_cents = amount_cents THEN old.credited_cents
        WHEN old.doubted_cents < old.credited_cents THEN old.credited_cents - old.doubted_cents
        ELSE 0
    END,
    'Paid or credited in your accounts', coalesce((SELECT as_at FROM imported), (SELECT max(day) FROM audit_totals), due_date),
    'admin', 0, created_at
FROM invoices JOIN old_invoices AS old ON old.id = invoices.id WHERE old.credited_cents > 0 AND NOT is_void;
INSERT INTO all_allocations (payment_id, invoice_id, amount_cents)
SELECT id, 'inv_' || substr(id, 5), amount_cents FROM payments WHERE kind = 'unidentified';

-- What was held back, in case it had been counted twice, is a question.
INSERT INTO question_lines
SELECT payments.customer_id, 'never_paid.' || payments.id, 'never_paid', payments.id,
    'What was held back on invoice ' || number || ', in case it had been counted twice, is owing.',
    received_cents - counted_cents, 0, debit_date
FROM payments JOIN invoices ON invoices.id = 'inv_' || substr(payments.id, 5)
WHERE kind = 'unidentified' AND counted_cents < received_cents;
DROP TABLE old_invoices;

-- The rest of what the accounts show on an invoice is the payments here, the earliest first.
UPDATE all_payments AS payments SET counted_cents = entered.cents
FROM (
    SELECT payment_id, sum(CASE WHEN room <= 0 THEN 0 WHEN room < cents THEN room ELSE cents END) AS cents FROM (
        SELECT payment_id, allocations.amount_cents AS cents,
            stated_total_cents - stated_owing_cents + allocations.amount_cents
                - coalesce((SELECT counted_cents FROM payments AS theirs WHERE theirs.id = 'pay_' || substr(invoice_id, 5)), 0)
                - sum(allocations.amount_cents) OVER (PARTITION BY invoice_id ORDER BY debit_date, payment_id) AS room
        FROM allocations JOIN payments ON payments.id = payment_id JOIN invoices ON invoices.id = invoice_id
        WHERE state IN ('approved', 'settled') AND stated_total_cents IS NOT NULL
            AND kind <> 'unidentified' AND NOT (kind = 'credit' AND entry_key IS NULL)
    ) AS shares GROUP BY payment_id
) AS entered WHERE entered.payment_id = payments.id;
UPDATE all_payments AS payments SET counted_cents = received_cents - refunded_cents - moved_cents
WHERE kind = 'credit' AND entry_key IS NULL AND state = 'settled';
UPDATE all_payments AS payments SET unreversed_cents = amount_cents WHERE state = 'dishonoured' AND id IN (
    SELECT payment_id FROM allocations JOIN invoices ON invoices.id = invoice_id WHERE is_open AND stated_total_cents IS NOT NULL
);

-- Money that was left on a void invoice is the customer's. A write-off or goodwill there is undone.
CREATE TABLE stranded AS
SELECT payment_id, payments.customer_id, kind, is_pending, CAST(sum(allocations.amount_cents) AS BIGINT) AS cents,
    min(number) AS number
FROM allocations JOIN payments ON payments.id = payment_id JOIN invoices ON invoices.id = invoice_id
WHERE is_void AND allocations.amount_cents > 0 AND (is_pending OR state IN ('approved', 'settled'))
GROUP BY payment_id, payments.customer_id, kind, is_pending;
UPDATE all_allocations AS allocations SET amount_cents = 0
WHERE payment_id IN (SELECT payment_id FROM stranded) AND invoice_id IN (SELECT id FROM invoices WHERE is_void);
UPDATE all_payments AS payments SET received_cents = received_cents - cents
FROM stranded WHERE payment_id = id AND stranded.kind IN ('write_off', 'goodwill');
UPDATE all_payments AS payments SET unallocated_cents = unallocated_cents + cents
FROM stranded WHERE payment_id = id AND stranded.kind NOT IN ('write_off', 'goodwill');
INSERT INTO alerts (id, kind, subject, customer_id, message, created_at)
SELECT 'alert_' || substr(payment_id, 5), 'money_found', payment_id, customer_id,
    '$' || (cents / 100) || '.' || substr(CAST(100 + cents % 100 AS TEXT), 2) || ' had been paid on invoice ' || number
        || ', which was then voided. It is this customer''s again, and goes to their open invoices or waits as credit.',
    coalesce((SELECT ts FROM audit WHERE seq = (SELECT audit_seq FROM business)), 0)
FROM stranded WHERE NOT is_pending AND kind NOT IN ('write_off', 'goodwill');
DROP TABLE stranded;
-- A bounced debit that Pinch may try again is for its whole amount, whatever was refunded of it.
UPDATE all_payments AS payments SET unallocated_cents = amount_cents - set_aside_cents
    - (SELECT coalesce(sum(amount_cents), 0) FROM allocations WHERE payment_id = payments.id)
WHERE is_pending;

UPDATE all_invoices AS invoices SET paid_cents = paid, credited_cents = credited, written_off_cents = written_off, pending_cents = pending
FROM (
    SELECT invoice_id,
        sum(CASE WHEN NOT is_pending AND kind NOT IN ('credit', 'goodwill', 'write_off') THEN allocations.amount_cents ELSE 0 END) AS paid,
        sum(CASE WHEN kind IN ('credit', 'goodwill') THEN allocations.amount_cents ELSE 0 END) AS credited,
        sum(CASE WHEN kind = 'write_off' THEN allocations.amount_cents ELSE 0 END) AS written_off,
        sum(CASE WHEN is_pending THEN allocations.amount_cents ELSE 0 END) AS pending
    FROM allocations JOIN payments ON payments.id = payment_id
    WHERE is_pending OR state IN ('approved', 'settled') GROUP BY invoice_id
) AS covered WHERE invoice_id = id;

INSERT INTO all_entries (customer_id, id, kind, amount_cents, invoice_id, date, actor, source, created_at)
SELECT customer_id, 'ent_' || substr(id, 5) || 'a', 'invoiced', amount_cents, id, coalesce(issued_on, due_date), 'admin',
    'upgrade', created_at
FROM invoices;
INSERT INTO all_entries (customer_id, id, kind, amount_cents, invoice_id, date, actor, source, undoes, created_at)
SELECT customer_id, 'ent_' || substr(id, 5) || 'b', 'voided', amount_cents, id, coalesce(issued_on, due_date), 'admin',
    'upgrade', 'ent_' || substr(id, 5) || 'a', created_at
FROM invoices WHERE is_void;
INSERT INTO all_entries (customer_id, id, kind, amount_cents, payment_id, date, actor, source, source_id, created_at)
SELECT customer_id, 'ent_' || substr(id, 5) || 'c',
    CASE kind WHEN 'write_off' THEN 'written_off' WHEN 'credit' THEN 'credited' WHEN 'goodwill' THEN 'credited'
        WHEN 'moved' THEN 'moved' ELSE 'received' END,
    CASE kind WHEN 'moved' THEN -received_cents ELSE received_cents END, id, debit_date, agent_id, 'upgrade', pinch_id, created_at
FROM payments WHERE received_cents > 0;
INSERT INTO all_entries (customer_id, id, kind, amount_cents, payment_id, date, actor, source, created_at)
SELECT customer_id, 'ent_' || substr(id, 5) || 'd', 'moved', moved_cents, id, debit_date, 'admin', 'upgrade', created_at
FROM payments WHERE moved_cents > 0;
INSERT INTO all_entries (customer_id, id, kind, amount_cents, payment_id, date, actor, source, source_id, note, created_at)
SELECT customer_id, 'ent_' || substr(reversals.id, 5) || 'e', 'refunded', reversals.amount_cents, payment_id, made_on, 'admin',
    'upgrade', reversals.id, reason, reversals.created_at
FROM reversals JOIN payments ON payments.id = payment_id
WHERE reversals.kind IN ('refund', 'refund_elsewhere') AND reversals.state <> 'failed';
INSERT INTO all_entries (customer_id, id, kind, amount_cents, invoice_id, payment_id, date, actor, source, created_at)
SELECT customer_id, 'ent_' || substr(id, 5) || 'f' || substr(invoice_id, 5), 'allocated', allocations.amount_cents, invoice_id,
    id, debit_date, agent_id, 'upgrade', created_at
FROM allocations JOIN payments ON payments.id = payment_id WHERE allocations.amount_cents > 0 AND state IN ('approved', 'settled');

-- The ledger puts what was freed against their open invoices, and stops the debits that would then take too much.
INSERT INTO jobs (kind, subject, run_at)
SELECT DISTINCT 'review_account', customer_id, 0 FROM payments WHERE unallocated_cents > 0 OR refunding_cents > 0;

-- The running totals are summed once, and the triggers come last. Row by row, large books would take minutes.
DELETE FROM invoice_totals;
INSERT INTO invoice_totals
SELECT standing, due_date, count(*), sum(balance_cents), sum(collectable_cents) FROM invoices
GROUP BY standing, due_date;
UPDATE all_customers SET (balance_cents, collectable_cents) = (
    SELECT coalesce(sum(balance_cents), 0), coalesce(sum(collectable_cents), 0) FROM invoices
    WHERE customer_id = all_customers.id
);
DELETE FROM payment_totals;
INSERT INTO payment_totals
SELECT state, coalesce(settled_on, ''), agent_id, count(*), sum(amount_cents - refunded_cents) FROM payments
WHERE is_ours GROUP BY 1, 2, 3;

CREATE TRIGGER invoice_added AFTER INSERT ON all_invoices FOR EACH ROW WHEN (NEW.batch = 0) BEGIN
    INSERT INTO invoice_totals VALUES (NEW.standing, NEW.due_date, 1, NEW.balance_cents, NEW.collectable_cents)
    ON CONFLICT (standing, due_date) DO UPDATE SET
        count = invoice_totals.count + excluded.count,
        balance_cents = invoice_totals.balance_cents + excluded.balance_cents,
        collectable_cents = invoice_totals.collectable_cents + excluded.collectable_cents;
    UPDATE all_customers SET
        balance_cents = balance_cents + NEW.balance_cents,
        collectable_cents = collectable_cents + NEW.collectable_cents
    WHERE id = NEW.customer_id;
END;

CREATE TRIGGER invoice_changed AFTER UPDATE ON all_invoices FOR EACH ROW WHEN ((NEW.standing, NEW.due_date, NEW.balance_cents, NEW.customer_id) <> (OLD.standing, OLD.due_date, OLD.balance_cents, OLD.customer_id)) BEGIN
    INSERT INTO invoice_totals VALUES (OLD.standing, OLD.due_date, -1, -OLD.balance_cents, -OLD.collectable_cents)
    ON CONFLICT (standing, due_date) DO UPDATE SET
        count = invoice_totals.count + excluded.count,
        balance_cents = invoice_totals.balance_cents + excluded.balance_cents,
        collectable_cents = invoice_totals.collectable_cents + excluded.collectable_cents;
    INSERT INTO invoice_totals VALUES (NEW.standing, NEW.due_date, 1, NEW.balance_cents, NEW.collectable_cents)
    ON CONFLICT (standing, due_date) DO UPDATE SET
        count = invoice_totals.count + excluded.count,
        balance_cents = invoice_totals.balance_cents + excluded.balance_cents,
        collectable_cents = invoice_totals.collectable_cents + excluded.collectable_cents;
    UPDATE all_customers SET
        balance_cents = balance_cents + NEW.balance_cents - CASE WHEN id = OLD.customer_id THEN OLD.balance_cents ELSE 0 END,
        collectable_cents = collectable_cents + NEW.collectable_cents
            - CASE WHEN id = OLD.customer_id THEN OLD.collectable_cents ELSE 0 END
    WHERE id = NEW.customer_id;
    UPDATE all_customers SET
        balance_cents = balance_cents - OLD.balance_cents, collectable_cents = collectable_cents - OLD.collectable_cents
    WHERE id = OLD.customer_id AND OLD.customer_id <> NEW.customer_id;
END;

CREATE TRIGGER invoice_part_covered AFTER UPDATE ON all_invoices FOR EACH ROW WHEN ((NEW.standing, NEW.due_date, NEW.balance_cents, NEW.customer_id) = (OLD.standing, OLD.due_date, OLD.balance_cents, OLD.customer_id)) BEGIN
    UPDATE invoice_totals SET collectable_cents = collectable_cents + NEW.collectable_cents - OLD.collectable_cents
    WHERE standing = NEW.standing AND due_date = NEW.due_date;
    UPDATE all_customers SET collectable_cents = collectable_cents + NEW.collectable_cents - OLD.collectable_cents
    WHERE id = NEW.customer_id;
END;

CREATE TRIGGER payment_added AFTER INSERT ON all_payments FOR EACH ROW WHEN (NEW.is_ours) BEGIN
    INSERT INTO payment_totals VALUES (NEW.state, coalesce(NEW.settled_on, ''), NEW.agent_id, 1,
        NEW.amount_cents - NEW.refunded_cents)
    ON CONFLICT (state, settled_on, agent_id) DO UPDATE SET
        count = payment_totals.count + excluded.count,
        total_cents = payment_totals.total_cents + excluded.total_cents;
END;

CREATE TRIGGER payment_changed AFTER UPDATE OF state, settled_on, amount_cents, refunded_cents ON all_payments FOR EACH ROW WHEN (NEW.is_ours) BEGIN
    INSERT INTO payment_totals VALUES (OLD.state, coalesce(OLD.settled_on, ''), OLD.agent_id, -1,
        OLD.refunded_cents - OLD.amount_cents)
    ON CONFLICT (state, settled_on, agent_id) DO UPDATE SET
        count = payment_totals.count + excluded.count,
        total_cents = payment_totals.total_cents + excluded.total_cents;
    INSERT INTO payment_totals VALUES (NEW.state, coalesce(NEW.settled_on, ''), NEW.agent_id, 1,
        NEW.amount_cents - NEW.refunded_cents)
    ON CONFLICT (state, settled_on, agent_id) DO UPDATE SET
        count = payment_totals.count + excluded.count,
        total_cents = payment_totals.total_cents + excluded.total_cents;
END;
