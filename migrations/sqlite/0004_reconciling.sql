-- Money that came or went another way, and what ties the books to the bank.

-- An entry that takes back some of a payment. The payment itself is never deleted.
CREATE TABLE reversals (
    id TEXT PRIMARY KEY,
    payment_id TEXT NOT NULL REFERENCES payments,
    kind TEXT NOT NULL,
    state TEXT NOT NULL,
    amount_cents INTEGER NOT NULL CHECK (amount_cents > 0),
    reason TEXT NOT NULL,
    made_on TEXT NOT NULL,
    reopens BOOLEAN NOT NULL,
    credit_id TEXT REFERENCES payments,
    pinch_id TEXT UNIQUE,
    entry_key TEXT UNIQUE,
    failure TEXT,
    created_at INTEGER NOT NULL
);
CREATE INDEX reversals_by_payment ON reversals (payment_id, id);

-- The credits on bank statements. The rest of a statement is not kept.
CREATE TABLE bank_lines (
    id TEXT PRIMARY KEY,
    fingerprint TEXT NOT NULL UNIQUE,
    date TEXT NOT NULL,
    amount_cents INTEGER NOT NULL CHECK (amount_cents > 0),
    description TEXT NOT NULL,
    state TEXT NOT NULL,
    why TEXT NOT NULL,
    customer_id TEXT REFERENCES customers,
    -- With commas between them.
    invoice_ids TEXT NOT NULL,
    payment_id TEXT UNIQUE REFERENCES payments,
    payout_id TEXT,
    CHECK ((state = 'confirmed') = (payment_id IS NOT NULL))
);
CREATE INDEX bank_lines_by_state ON bank_lines (state, date, id);
CREATE INDEX bank_lines_by_customer ON bank_lines (customer_id) WHERE state = 'likely';
CREATE INDEX bank_lines_by_payout ON bank_lines (payout_id) WHERE payout_id IS NOT NULL;
CREATE TRIGGER bank_line_added AFTER INSERT ON bank_lines BEGIN
    INSERT INTO row_counts VALUES ('bank_lines ' || NEW.state, 1) ON CONFLICT (name) DO UPDATE SET count = count + 1;
END;
CREATE TRIGGER bank_line_changed AFTER UPDATE OF state ON bank_lines BEGIN
    UPDATE row_counts SET count = count - 1 WHERE name = 'bank_lines ' || OLD.state;
    INSERT INTO row_counts VALUES ('bank_lines ' || NEW.state, 1) ON CONFLICT (name) DO UPDATE SET count = count + 1;
END;

-- Pinch's transfers to the business, as Pinch gave them.
CREATE TABLE payouts (
    id TEXT PRIMARY KEY,
    date TEXT NOT NULL,
    status TEXT NOT NULL,
    reference TEXT,
    amount_cents INTEGER NOT NULL,
    fees_cents INTEGER NOT NULL,
    items_cents INTEGER NOT NULL,
    exceptions INTEGER NOT NULL,
    -- Sorts by date, and those with exceptions after all the rest.
    urgency TEXT GENERATED ALWAYS AS (CASE WHEN exceptions > 0 THEN 'a' ELSE '' END || date) STORED
);
CREATE INDEX payouts_by_date ON payouts (date, id);
CREATE INDEX payouts_by_urgency ON payouts (urgency, id);
CREATE TRIGGER payout_added AFTER INSERT ON payouts BEGIN
    UPDATE row_counts SET count = count + 1 WHERE name = 'payouts';
END;

CREATE TABLE payout_items (
    payout_id TEXT NOT NULL REFERENCES payouts,
    -- Made from what the item is, so that it outlasts a second reading of the payout.
    id TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    pinch_id TEXT,
    gross_cents INTEGER NOT NULL,
    fees_cents INTEGER NOT NULL,
    total_cents INTEGER NOT NULL
);
CREATE INDEX payout_items_by_payout ON payout_items (payout_id);
CREATE INDEX payout_items_by_pinch_id ON payout_items (pinch_id);

-- What the owner said of an exception. It stands only while the amount at stake is what they saw.
CREATE TABLE resolutions (
    id TEXT PRIMARY KEY,
    subject TEXT NOT NULL,
    at_stake_cents INTEGER NOT NULL,
    action TEXT NOT NULL,
    note TEXT NOT NULL,
    resolved_by TEXT NOT NULL,
    resolved_on TEXT NOT NULL
);
CREATE INDEX resolutions_by_subject ON resolutions (subject, id);

-- Bank accounts that Pinch already had. None can be debited until the owner records an authority for it.
CREATE TABLE found_accounts (
    pinch_source_id TEXT PRIMARY KEY,
    customer_id TEXT NOT NULL REFERENCES customers,
    account_name TEXT NOT NULL,
    account TEXT NOT NULL CONSTRAINT found_account_is_masked CHECK (length(replace(account, '•', '')) <= 3),
    agreed_on TEXT
);
CREATE INDEX found_accounts_by_customer ON found_accounts (customer_id);

-- The payers that were pulled from Pinch. One customer may have been entered there more than once.
CREATE TABLE shared_payers (
    id TEXT PRIMARY KEY,
    customer_id TEXT NOT NULL REFERENCES customers
);
CREATE INDEX shared_payers_by_customer ON shared_payers (customer_id);

-- The latest reports on uploaded files, as JSON.
CREATE TABLE report_parts (
    report_id TEXT NOT NULL,
    parts_left INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (report_id, parts_left)
);

CREATE INDEX invoices_from_pinch ON invoices (customer_id) WHERE origin = 'pinch' AND NOT is_void;
CREATE INDEX transfers_by_date ON payments (debit_date) WHERE kind = 'transfer';
