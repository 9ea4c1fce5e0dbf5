-- The tables of the ledger. Until the next migration has entered the old books in it, no invoice has anything on it,
-- and the running totals are out of date.

-- What the next migration needs of the old amounts.
CREATE TABLE old_invoices AS SELECT id, credited_cents, stated_cents, doubted_cents FROM invoices;
CREATE UNIQUE INDEX old_invoices_by_id ON old_invoices (id);

-- SQLite cannot change a generated column or a constraint, so two tables are made again.
-- SQLite only: their rows are missed until they are back, and these indexes shorten the search for what refers to them.
PRAGMA defer_foreign_keys = ON;
CREATE INDEX for_rebuilding_1 ON requests (invoice_id);
CREATE INDEX for_rebuilding_2 ON credit_notes (payment_id);
CREATE INDEX for_rebuilding_3 ON reversals (credit_id);
-- PostgreSQL only:
ALTER TABLE requests DROP CONSTRAINT requests_invoice_id_fkey;
ALTER TABLE allocations DROP CONSTRAINT allocations_invoice_id_fkey;
ALTER TABLE exempt_invoices DROP CONSTRAINT exempt_invoices_invoice_id_fkey;
ALTER TABLE allocations DROP CONSTRAINT allocations_payment_id_fkey;
ALTER TABLE bank_lines DROP CONSTRAINT bank_lines_payment_id_fkey;
ALTER TABLE bounces DROP CONSTRAINT bounces_payment_id_fkey;
ALTER TABLE reversals DROP CONSTRAINT reversals_payment_id_fkey;
ALTER TABLE reversals DROP CONSTRAINT reversals_credit_id_fkey;
ALTER TABLE credit_notes DROP CONSTRAINT credit_notes_payment_id_fkey;
-- Both:
CREATE TABLE kept_invoices AS SELECT * FROM invoices;
CREATE TABLE kept_payments AS SELECT * FROM payments;
DROP TABLE invoices;
DROP TABLE payments;

-- The amounts after the first are caches of the entries and of the debits that may yet be taken.
CREATE TABLE invoices (
    id TEXT PRIMARY KEY,
    number TEXT NOT NULL,
    -- The number without the case and leading zeros that a spreadsheet may lose.
    number_key TEXT NOT NULL,
    customer_id TEXT NOT NULL REFERENCES customers,
    description TEXT NOT NULL,
    issued_on TEXT,
    due_date TEXT NOT NULL,
    amount_cents INTEGER NOT NULL CHECK (amount_cents > 0),
    paid_cents INTEGER NOT NULL DEFAULT 0 CHECK (paid_cents >= 0),
    credited_cents INTEGER NOT NULL DEFAULT 0 CHECK (credited_cents >= 0),
    pending_cents INTEGER NOT NULL DEFAULT 0 CHECK (pending_cents >= 0),
    written_off_cents INTEGER NOT NULL DEFAULT 0 CHECK (written_off_cents >= 0),
    doubt_cents INTEGER NOT NULL DEFAULT 0 CHECK (doubt_cents >= 0),
    stated_total_cents INTEGER,
    stated_owing_cents INTEGER,
    net_as_at TEXT,
    stated_customer_id TEXT,
    merged_from TEXT,
    is_void BOOLEAN NOT NULL,
    origin TEXT NOT NULL,
    batch INTEGER NOT NULL DEFAULT 0,
    created_at INTEGER NOT NULL,
    balance_cents INTEGER GENERATED ALWAYS AS (
        CASE WHEN is_void THEN 0 ELSE amount_cents END - paid_cents - credited_cents - written_off_cents
    ) STORED,
    collectable_cents INTEGER GENERATED ALWAYS AS (
        CASE WHEN is_void THEN 0 ELSE amount_cents END - paid_cents - credited_cents - written_off_cents
        - pending_cents - doubt_cents
    ) STORED,
    is_open BOOLEAN GENERATED ALWAYS AS (
        NOT is_void AND paid_cents + credited_cents + written_off_cents < amount_cents
    ) STORED,
    standing TEXT GENERATED ALWAYS AS (CASE
        WHEN is_void OR paid_cents + credited_cents + written_off_cents = amount_cents THEN 'closed'
        WHEN paid_cents + credited_cents + written_off_cents + pending_cents + doubt_cents = amount_cents THEN 'covered'
        ELSE 'collectable'
    END) STORED,
    CONSTRAINT never_more_than_is_owed CHECK (
        paid_cents + credited_cents + written_off_cents + pending_cents + doubt_cents
        <= CASE WHEN is_void THEN 0 ELSE amount_cents END
    )
);
INSERT INTO invoices (id, number, number_key, customer_id, description, issued_on, due_date, amount_cents, is_void, origin, batch, created_at)
SELECT id, number, number_key, customer_id, description, issued_on, due_date, amount_cents, is_void, origin, batch, created_at
FROM kept_invoices ORDER BY id;
CREATE INDEX invoices_by_due_date ON invoices (due_date, id);
CREATE INDEX invoices_raised_by_hand ON invoices (created_at) WHERE origin = 'owner';
CREATE INDEX invoices_from_pinch ON invoices (customer_id) WHERE origin = 'pinch' AND NOT is_void;
CREATE INDEX invoices_by_customer ON invoices (customer_id, is_open, due_date, id, batch);
CREATE INDEX part_paid_invoices ON invoices (due_date, id) WHERE balance_cents > 0 AND balance_cents < amount_cents;
CREATE INDEX open_invoices ON invoices (due_date, id) WHERE is_open = TRUE;
CREATE INDEX invoices_in_doubt ON invoices (customer_id) WHERE doubt_cents > 0;
-- A voided number can be used again.
CREATE UNIQUE INDEX invoices_by_number ON invoices (number_key, number, customer_id, (CASE WHEN is_void THEN id ELSE '' END));

CREATE TABLE payments (
    id TEXT PRIMARY KEY,
    customer_id TEXT NOT NULL REFERENCES customers,
    kind TEXT NOT NULL,
    state TEXT NOT NULL CHECK (
        state = 'held' OR state = 'unknown' OR state = 'scheduled' OR state = 'processing'
        OR state = 'approved' OR state = 'settled' OR state = 'dishonoured' OR state = 'cancelled'
    ),
    amount_cents INTEGER NOT NULL CHECK (amount_cents > 0),
    unallocated_cents INTEGER NOT NULL CHECK (unallocated_cents BETWEEN 0 AND amount_cents),
    refunded_cents INTEGER NOT NULL DEFAULT 0 CHECK (refunded_cents >= 0),
    set_aside_cents INTEGER NOT NULL DEFAULT 0 CHECK (set_aside_cents >= 0),
    description TEXT NOT NULL,
    debit_date TEXT NOT NULL,
    authority_id TEXT,
    request_id TEXT REFERENCES requests,
    plan_id TEXT REFERENCES plans,
    agent_id TEXT NOT NULL,
    counted_on TEXT,
    pinch_id TEXT,
    dishonour_code TEXT,
    retry_until INTEGER,
    settled_on TEXT,
    cancel_reason TEXT,
    replaced_by TEXT REFERENCES requests,
    entry_key TEXT,
    version INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    received_cents INTEGER NOT NULL DEFAULT 0 CHECK (received_cents BETWEEN 0 AND amount_cents),
    moved_cents INTEGER NOT NULL DEFAULT 0,
    refunding_cents INTEGER NOT NULL DEFAULT 0 CHECK (refunding_cents >= 0),
    counted_cents INTEGER NOT NULL DEFAULT 0 CHECK (counted_cents >= 0),
    shown_on TEXT,
    is_ruled_out BOOLEAN NOT NULL DEFAULT FALSE,
    unreversed_cents INTEGER NOT NULL DEFAULT 0 CHECK (unreversed_cents >= 0),
    origin_id TEXT,
    lower_to_cents INTEGER CHECK (lower_to_cents BETWEEN 0 AND amount_cents),
    batch INTEGER NOT NULL DEFAULT 0,
    is_pending BOOLEAN GENERATED ALWAYS AS (
        state = 'held' OR state = 'unknown' OR state = 'scheduled' OR state = 'processing' OR retry_until IS NOT NULL
    ) STORED,
    -- Collected through SettleMate, and not only recorded here.
    is_ours BOOLEAN GENERATED ALWAYS AS (kind = 'debit' OR kind = 'realtime' OR kind = 'instalment' OR kind = 'link') STORED,
    CONSTRAINT no_debit_without_authority CHECK (NOT is_ours OR kind = 'link' OR authority_id IS NOT NULL),
    CONSTRAINT never_more_than_was_paid CHECK (refunded_cents + moved_cents <= received_cents),
    -- The authority has to be this customer's own. A merge moves both.
    FOREIGN KEY (customer_id, authority_id) REFERENCES authorities (customer_id, id) ON UPDATE CASCADE
);
INSERT INTO payments (
    id, customer_id, kind, state, amount_cents, unallocated_cents, refunded_cents, set_aside_cents, description, debit_date,
    authority_id, request_id, plan_id, agent_id, counted_on, pinch_id, dishonour_code, retry_until, settled_on,
    cancel_reason, replaced_by, entry_key, version, created_at, received_cents
)
SELECT
    id, customer_id, kind, state, amount_cents, unallocated_cents, refunded_cents, set_aside_cents, description, debit_date,
    authority_id, request_id, plan_id, agent_id, counted_on, pinch_id, dishonour_code, retry_until, settled_on,
    cancel_reason, replaced_by, entry_key, version, created_at, refunded_cents
FROM kept_payments ORDER BY id;
CREATE UNIQUE INDEX payments_by_pinch_id ON payments (pinch_id) WHERE pinch_id IS NOT NULL;
CREATE UNIQUE INDEX one_entry_for_a_key ON payments (entry_key) WHERE entry_key IS NOT NULL;
CREATE INDEX payments_by_request ON payments (request_id, id);
CREATE INDEX payments_by_customer ON payments (customer_id, is_pending, debit_date, id, batch);
CREATE INDEX payments_in_excess ON payments (customer_id) WHERE unallocated_cents > 0;
CREATE INDEX payments_in_flight ON payments (debit_date)
    WHERE state = 'scheduled' OR state = 'processing' OR state = 'approved';
CREATE INDEX payments_by_origin ON payments (origin_id) WHERE origin_id IS NOT NULL;
CREATE INDEX payments_being_refunded ON payments (customer_id) WHERE refunding_cents > 0;
CREATE INDEX payments_unreversed ON payments (customer_id) WHERE unreversed_cents > 0;
CREATE INDEX payments_being_replaced ON payments (replaced_by) WHERE replaced_by IS NOT NULL;
CREATE INDEX bounces_being_retried ON payments (retry_until) WHERE retry_until IS NOT NULL;
CREATE INDEX transfers_by_date ON payments (debit_date) WHERE kind = 'transfer' OR kind = 'cash' OR kind = 'unidentified';

DROP TABLE kept_invoices;
DROP TABLE kept_payments;
-- SQLite only:
DROP INDEX for_rebuilding_1;
DROP INDEX for_rebuilding_2;
DROP INDEX for_rebuilding_3;
DROP TRIGGER customer_added;
-- PostgreSQL only:
DROP TRIGGER customer_added ON customers;
ALTER TABLE requests ADD FOREIGN KEY (invoice_id) REFERENCES invoices;
ALTER TABLE allocations ADD FOREIGN KEY (invoice_id) REFERENCES invoices;
ALTER TABLE exempt_invoices ADD FOREIGN KEY (invoice_id) REFERENCES invoices;
ALTER TABLE allocations ADD FOREIGN KEY (payment_id) REFERENCES payments;
ALTER TABLE bank_lines ADD FOREIGN KEY (payment_id) REFERENCES payments;
ALTER TABLE bounces ADD FOREIGN KEY (payment_id) REFERENCES payments;
ALTER TABLE reversals ADD FOREIGN KEY (payment_id) REFERENCES payments;
ALTER TABLE reversals ADD FOREIGN KEY (credit_id) REFERENCES payments;
-- A search finds an accented letter in either case.
ALTER TABLE invoices ALTER COLUMN description TYPE TEXT COLLATE "default";
-- The triggers that keep these can use their keys only if those sort as the columns that they are compared with do.
ALTER TABLE invoice_totals ALTER COLUMN standing TYPE TEXT COLLATE "C";
ALTER TABLE payment_totals ALTER COLUMN state TYPE TEXT COLLATE "C";
ANALYZE invoices, payments;
-- Both:

-- These tables also hold the rows of an unfinished import. Their old names go to views that leave those rows out.
ALTER TABLE allocations ADD COLUMN batch INTEGER NOT NULL DEFAULT 0;
ALTER TABLE customers RENAME TO all_customers;
ALTER TABLE invoices RENAME TO all_invoices;
ALTER TABLE payments RENAME TO all_payments;
ALTER TABLE allocations RENAME TO all_allocations;
-- With the batch in it, the index alone still says who owes anything.
DROP INDEX customers_by_balance;
CREATE INDEX customers_by_balance ON all_customers (balance_cents, id, batch);

-- An import's batch is added to the running totals all at once, when it is shown.
CREATE TRIGGER customer_added AFTER INSERT ON all_customers FOR EACH ROW WHEN (NEW.batch = 0) BEGIN
    UPDATE row_counts SET count = count + 1 WHERE name = 'customers';
END;

-- The ledger. An entry names an invoice or a payment, or both if it allocates one to the other.
CREATE TABLE all_entries (
    customer_id TEXT NOT NULL,
    id TEXT NOT NULL,
    kind TEXT NOT NULL,
    amount_cents INTEGER NOT NULL,
    invoice_id TEXT,
    payment_id TEXT,
    date TEXT NOT NULL,
    actor TEXT NOT NULL,
    source TEXT NOT NULL,
    source_id TEXT,
    undoes TEXT,
    note TEXT,
    -- See the table imported.
    batch INTEGER NOT NULL DEFAULT 0,
    created_at INTEGER NOT NULL,
    PRIMARY KEY (customer_id, id)
) WITHOUT ROWID;

-- The lines of the questions that are open. An answer is an entry.
CREATE TABLE question_lines (
    -- Blank for a line about a payout.
    customer_id TEXT NOT NULL,
    id TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    statement TEXT NOT NULL,
    amount_cents INTEGER NOT NULL,
    doubt_cents INTEGER NOT NULL CHECK (doubt_cents >= 0),
    as_at TEXT NOT NULL
);
CREATE INDEX question_lines_by_customer ON question_lines (customer_id, id);

-- How a customer was known before a change or a merge, which is how a file may go on naming them.
CREATE TABLE former_names (
    name_key TEXT NOT NULL,
    customer_id TEXT NOT NULL REFERENCES all_customers,
    email TEXT,
    mobile TEXT,
    -- The customer who had this name, if they have been merged into that one.
    merged_from TEXT
);
CREATE INDEX former_names_by_name ON former_names (name_key);
CREATE INDEX former_names_by_customer ON former_names (customer_id);

-- Likewise, the number that the accounts have for an invoice that was renumbered here.
CREATE TABLE former_numbers (
    invoice_id TEXT PRIMARY KEY REFERENCES all_invoices,
    number TEXT NOT NULL
);

-- What a request with an idempotency key made, where that is not a payment.
CREATE TABLE created_by_key (
    key TEXT PRIMARY KEY,
    fingerprint TEXT NOT NULL,
    record_id TEXT NOT NULL
);

ALTER TABLE business ADD COLUMN import_hides_paid BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE all_customers ADD COLUMN is_archived BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE all_customers ADD COLUMN merged_into TEXT;
CREATE INDEX archived_customers ON all_customers (id) WHERE is_archived;
ALTER TABLE authorities ADD COLUMN giver_id TEXT;
ALTER TABLE authorities ADD COLUMN pinch_payer_id TEXT;
ALTER TABLE bank_lines ADD COLUMN recorded_as TEXT;
CREATE UNIQUE INDEX one_line_for_a_payment ON bank_lines (recorded_as) WHERE recorded_as IS NOT NULL;

-- The CASE keeps the condition from changing PostgreSQL's plans. It would expect a bare comparison to drop two rows in
-- three, and could read a whole index for it.
CREATE VIEW customers AS SELECT * FROM all_customers
WHERE CASE WHEN batch <= (SELECT shown_batch FROM imported WHERE id = 1) THEN 1 END IS NOT NULL;
CREATE VIEW invoices AS SELECT * FROM all_invoices
WHERE CASE WHEN batch <= (SELECT shown_batch FROM imported WHERE id = 1) THEN 1 END IS NOT NULL;
CREATE VIEW payments AS SELECT * FROM all_payments
WHERE CASE WHEN batch <= (SELECT shown_batch FROM imported WHERE id = 1) THEN 1 END IS NOT NULL;
CREATE VIEW allocations AS SELECT * FROM all_allocations
WHERE CASE WHEN batch <= (SELECT shown_batch FROM imported WHERE id = 1) THEN 1 END IS NOT NULL;
CREATE VIEW entries AS SELECT * FROM all_entries
WHERE CASE WHEN batch <= (SELECT shown_batch FROM imported WHERE id = 1) THEN 1 END IS NOT NULL;

-- The entries of an import that did not finish were never in the ledger, and can be deleted.
-- SQLite only:
CREATE TRIGGER entry_is_never_changed BEFORE UPDATE ON all_entries BEGIN
    SELECT RAISE(ABORT, 'the ledger is append-only');
END;
CREATE TRIGGER entry_is_never_deleted BEFORE DELETE ON all_entries WHEN OLD.batch <= (SELECT shown_batch FROM imported) BEGIN
    SELECT RAISE(ABORT, 'the ledger is append-only');
END;
-- PostgreSQL only:
CREATE FUNCTION ledger_is_append_only() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    IF TG_OP = 'DELETE' AND OLD.batch > (SELECT shown_batch FROM imported) THEN
        RETURN OLD;
    END IF;
    RAISE EXCEPTION 'the ledger is append-only';
END $$;
CREATE TRIGGER ledger_is_append_only BEFORE UPDATE OR DELETE ON all_entries
    FOR EACH ROW EXECUTE FUNCTION ledger_is_append_only();
CREATE TRIGGER ledger_is_never_emptied BEFORE TRUNCATE ON all_entries
    FOR EACH STATEMENT EXECUTE FUNCTION ledger_is_append_only();
-- Both:

ALTER TABLE credit_notes DROP COLUMN payment_id;
ALTER TABLE requests DROP COLUMN replaces_id;
