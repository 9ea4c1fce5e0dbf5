-- The tables of the ledger. Until the next migration has entered the old books in it, no invoice has anything on it.

-- What the next migration needs of the old amounts.
CREATE TABLE old_invoices AS SELECT id, credited_cents, stated_cents, doubted_cents FROM invoices;
CREATE UNIQUE INDEX old_invoices_by_id ON old_invoices (id);

DROP TRIGGER invoice_changed ON invoices;
DROP TRIGGER invoice_part_covered ON invoices;
ALTER TABLE invoices
    DROP COLUMN balance_cents, DROP COLUMN collectable_cents, DROP COLUMN is_open, DROP COLUMN standing,
    DROP COLUMN stated_cents, DROP COLUMN doubted_cents, DROP COLUMN is_overrun,
    DROP CONSTRAINT never_more_than_is_owed, DROP CONSTRAINT invoices_number_key_number_customer_id_key;
UPDATE invoices SET paid_cents = 0, credited_cents = 0, pending_cents = 0;
-- The amounts after the first are caches of the entries and of the debits that may yet be taken.
ALTER TABLE invoices
    ADD COLUMN written_off_cents BIGINT NOT NULL DEFAULT 0 CHECK (written_off_cents >= 0),
    ADD COLUMN doubt_cents BIGINT NOT NULL DEFAULT 0 CHECK (doubt_cents >= 0),
    ADD COLUMN stated_total_cents BIGINT,
    ADD COLUMN stated_owing_cents BIGINT,
    ADD COLUMN net_as_at TEXT COLLATE "C",
    ADD COLUMN stated_customer_id TEXT COLLATE "C",
    ADD COLUMN merged_from TEXT COLLATE "C";
ALTER TABLE invoices
    ADD COLUMN balance_cents BIGINT GENERATED ALWAYS AS (
        CASE WHEN is_void THEN 0 ELSE amount_cents END - paid_cents - credited_cents - written_off_cents
    ) STORED,
    ADD COLUMN collectable_cents BIGINT GENERATED ALWAYS AS (
        CASE WHEN is_void THEN 0 ELSE amount_cents END - paid_cents - credited_cents - written_off_cents
        - pending_cents - doubt_cents
    ) STORED,
    ADD COLUMN is_open BOOLEAN GENERATED ALWAYS AS (
        NOT is_void AND paid_cents + credited_cents + written_off_cents < amount_cents
    ) STORED,
    ADD COLUMN standing TEXT GENERATED ALWAYS AS (CASE
        WHEN is_void OR paid_cents + credited_cents + written_off_cents = amount_cents THEN 'closed'
        WHEN paid_cents + credited_cents + written_off_cents + pending_cents + doubt_cents = amount_cents THEN 'covered'
        ELSE 'collectable'
    END) STORED,
    ADD CONSTRAINT never_more_than_is_owed CHECK (
        paid_cents + credited_cents + written_off_cents + pending_cents + doubt_cents
        <= CASE WHEN is_void THEN 0 ELSE amount_cents END
    );
CREATE INDEX invoices_by_customer ON invoices (customer_id, is_open, due_date, id);
CREATE INDEX part_paid_invoices ON invoices (due_date, id) WHERE balance_cents > 0 AND balance_cents < amount_cents;
CREATE INDEX open_invoices ON invoices (due_date, id) WHERE is_open = TRUE;
CREATE INDEX invoices_in_doubt ON invoices (customer_id) WHERE doubt_cents > 0;
-- A voided number can be used again.
CREATE UNIQUE INDEX invoices_by_number ON invoices (number_key, number, customer_id, (CASE WHEN is_void THEN id ELSE '' END));

CREATE OR REPLACE FUNCTION invoice_changed() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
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
    UPDATE customers SET
        balance_cents = balance_cents + NEW.balance_cents - CASE WHEN id = OLD.customer_id THEN OLD.balance_cents ELSE 0 END,
        collectable_cents = collectable_cents + NEW.collectable_cents
            - CASE WHEN id = OLD.customer_id THEN OLD.collectable_cents ELSE 0 END
    WHERE id = NEW.customer_id;
    UPDATE customers SET
        balance_cents = balance_cents - OLD.balance_cents, collectable_cents = collectable_cents - OLD.collectable_cents
    WHERE id = OLD.customer_id AND OLD.customer_id <> NEW.customer_id;
    RETURN NULL;
END $$;
CREATE TRIGGER invoice_changed AFTER UPDATE ON invoices FOR EACH ROW WHEN (
    (NEW.standing, NEW.due_date, NEW.balance_cents, NEW.customer_id) <> (OLD.standing, OLD.due_date, OLD.balance_cents, OLD.customer_id)
) EXECUTE FUNCTION invoice_changed();
CREATE TRIGGER invoice_part_covered AFTER UPDATE ON invoices FOR EACH ROW WHEN (
    (NEW.standing, NEW.due_date, NEW.balance_cents, NEW.customer_id) = (OLD.standing, OLD.due_date, OLD.balance_cents, OLD.customer_id)
) EXECUTE FUNCTION invoice_part_covered();

DROP TRIGGER payment_added ON payments;
DROP TRIGGER payment_changed ON payments;
DROP INDEX transfers_by_date;
ALTER TABLE payments
    DROP CONSTRAINT no_debit_without_authority, DROP CONSTRAINT never_more_than_was_paid,
    DROP CONSTRAINT payments_customer_id_authority_id_fkey, DROP COLUMN is_ours;
ALTER TABLE payments
    ADD COLUMN received_cents BIGINT NOT NULL DEFAULT 0 CHECK (received_cents BETWEEN 0 AND amount_cents),
    ADD COLUMN moved_cents BIGINT NOT NULL DEFAULT 0,
    ADD COLUMN refunding_cents BIGINT NOT NULL DEFAULT 0 CHECK (refunding_cents >= 0),
    ADD COLUMN counted_cents BIGINT NOT NULL DEFAULT 0 CHECK (counted_cents >= 0),
    ADD COLUMN shown_on TEXT,
    ADD COLUMN is_ruled_out BOOLEAN NOT NULL DEFAULT FALSE,
    ADD COLUMN unreversed_cents BIGINT NOT NULL DEFAULT 0 CHECK (unreversed_cents >= 0),
    ADD COLUMN origin_id TEXT COLLATE "C",
    ADD COLUMN lower_to_cents BIGINT CHECK (lower_to_cents BETWEEN 0 AND amount_cents),
    ADD COLUMN batch BIGINT NOT NULL DEFAULT 0,
    ADD COLUMN is_ours BOOLEAN GENERATED ALWAYS AS (kind = 'debit' OR kind = 'realtime' OR kind = 'instalment' OR kind = 'link') STORED;
UPDATE payments SET received_cents = refunded_cents WHERE refunded_cents > 0;
ALTER TABLE payments
    ADD CONSTRAINT no_debit_without_authority CHECK (NOT is_ours OR kind = 'link' OR authority_id IS NOT NULL),
    ADD CONSTRAINT never_more_than_was_paid CHECK (refunded_cents + moved_cents <= received_cents),
    -- The authority has to be this customer's own. A merge moves both.
    ADD FOREIGN KEY (customer_id, authority_id) REFERENCES authorities (customer_id, id) ON UPDATE CASCADE;
CREATE INDEX payments_by_origin ON payments (origin_id) WHERE origin_id IS NOT NULL;
CREATE INDEX payments_being_refunded ON payments (customer_id) WHERE refunding_cents > 0;
CREATE INDEX payments_unreversed ON payments (customer_id) WHERE unreversed_cents > 0;
CREATE INDEX payments_being_replaced ON payments (replaced_by) WHERE replaced_by IS NOT NULL;
CREATE INDEX bounces_being_retried ON payments (retry_until) WHERE retry_until IS NOT NULL;
CREATE INDEX transfers_by_date ON payments (debit_date) WHERE kind = 'transfer' OR kind = 'cash' OR kind = 'unidentified';
CREATE TRIGGER payment_added AFTER INSERT ON payments
    FOR EACH ROW WHEN (NEW.is_ours) EXECUTE FUNCTION payment_added();
CREATE TRIGGER payment_changed AFTER UPDATE OF state, settled_on, amount_cents, refunded_cents ON payments
    FOR EACH ROW WHEN (NEW.is_ours) EXECUTE FUNCTION payment_changed();

-- The ledger. An entry names an invoice or a payment, or both if it allocates one to the other.
CREATE TABLE entries (
    customer_id TEXT COLLATE "C" NOT NULL,
    id TEXT COLLATE "C" NOT NULL,
    kind TEXT NOT NULL,
    amount_cents BIGINT NOT NULL,
    invoice_id TEXT COLLATE "C",
    payment_id TEXT COLLATE "C",
    date TEXT COLLATE "C" NOT NULL,
    actor TEXT NOT NULL,
    source TEXT NOT NULL,
    source_id TEXT,
    undoes TEXT COLLATE "C",
    note TEXT,
    -- See the table imported.
    batch BIGINT NOT NULL DEFAULT 0,
    created_at BIGINT NOT NULL,
    PRIMARY KEY (customer_id, id)
);

-- The lines of the questions that are open. An answer is an entry.
CREATE TABLE question_lines (
    customer_id TEXT COLLATE "C" NOT NULL REFERENCES customers,
    id TEXT COLLATE "C" PRIMARY KEY,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    statement TEXT NOT NULL,
    amount_cents BIGINT NOT NULL,
    doubt_cents BIGINT NOT NULL CHECK (doubt_cents >= 0),
    as_at TEXT COLLATE "C" NOT NULL
);
CREATE INDEX question_lines_by_customer ON question_lines (customer_id, id);

-- How a customer was known before a change or a merge, which is how a file may go on naming them.
CREATE TABLE former_names (
    name_key TEXT COLLATE "C" NOT NULL,
    customer_id TEXT COLLATE "C" NOT NULL REFERENCES customers,
    email TEXT,
    mobile TEXT,
    -- The customer who had this name, if they have been merged into that one.
    merged_from TEXT
);
CREATE INDEX former_names_by_name ON former_names (name_key);
CREATE INDEX former_names_by_customer ON former_names (customer_id);

-- Likewise, the number that the accounts have for an invoice that was renumbered here.
CREATE TABLE former_numbers (
    invoice_id TEXT COLLATE "C" PRIMARY KEY REFERENCES invoices,
    number TEXT NOT NULL
);

-- What a request with an idempotency key made, where that is not a payment.
CREATE TABLE created_by_key (
    key TEXT COLLATE "C" PRIMARY KEY,
    fingerprint TEXT NOT NULL,
    record_id TEXT NOT NULL
);

ALTER TABLE business ADD COLUMN import_hides_paid BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE customers ADD COLUMN is_archived BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE customers ADD COLUMN merged_into TEXT COLLATE "C";
CREATE INDEX archived_customers ON customers (id) WHERE is_archived;
ALTER TABLE authorities ADD COLUMN giver_id TEXT;
ALTER TABLE authorities ADD COLUMN pinch_payer_id TEXT;
ALTER TABLE bank_lines ADD COLUMN recorded_as TEXT COLLATE "C";
CREATE UNIQUE INDEX one_line_for_a_payment ON bank_lines (recorded_as) WHERE recorded_as IS NOT NULL;

-- The entries of an import that did not finish were never in the ledger, and can be deleted.
CREATE FUNCTION ledger_is_append_only() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    IF TG_OP = 'DELETE' AND OLD.batch > (SELECT shown_batch FROM imported) THEN
        RETURN OLD;
    END IF;
    RAISE EXCEPTION 'the ledger is append-only';
END $$;
CREATE TRIGGER ledger_is_append_only BEFORE UPDATE OR DELETE ON entries
    FOR EACH ROW EXECUTE FUNCTION ledger_is_append_only();
CREATE TRIGGER ledger_is_never_emptied BEFORE TRUNCATE ON entries
    FOR EACH STATEMENT EXECUTE FUNCTION ledger_is_append_only();

DELETE FROM invoice_totals;
INSERT INTO invoice_totals
SELECT standing, due_date, count(*), sum(balance_cents), sum(collectable_cents) FROM invoices
WHERE batch <= (SELECT shown_batch FROM imported) GROUP BY standing, due_date;
UPDATE customers SET (balance_cents, collectable_cents) = (
    SELECT coalesce(sum(balance_cents), 0), coalesce(sum(collectable_cents), 0) FROM invoices
    WHERE customer_id = customers.id AND batch <= (SELECT shown_batch FROM imported)
);
ALTER TABLE credit_notes DROP COLUMN payment_id;
ALTER TABLE requests DROP COLUMN replaces_id;
