-- Money that came or went another way, and what ties the books to the bank.

-- An entry that takes back some of a payment. The payment itself is never deleted.
CREATE TABLE reversals (
    id TEXT COLLATE "C" PRIMARY KEY,
    payment_id TEXT COLLATE "C" NOT NULL REFERENCES payments,
    kind TEXT NOT NULL,
    state TEXT NOT NULL,
    amount_cents BIGINT NOT NULL CHECK (amount_cents > 0),
    reason TEXT NOT NULL,
    made_on TEXT COLLATE "C" NOT NULL,
    reopens BOOLEAN NOT NULL,
    credit_id TEXT COLLATE "C" REFERENCES payments,
    pinch_id TEXT COLLATE "C" UNIQUE,
    entry_key TEXT COLLATE "C" UNIQUE,
    failure TEXT,
    created_at BIGINT NOT NULL
);
CREATE INDEX reversals_by_payment ON reversals (payment_id, id);

-- The credits on bank statements. The rest of a statement is not kept.
CREATE TABLE bank_lines (
    id TEXT COLLATE "C" PRIMARY KEY,
    fingerprint TEXT COLLATE "C" NOT NULL UNIQUE,
    date TEXT COLLATE "C" NOT NULL,
    amount_cents BIGINT NOT NULL CHECK (amount_cents > 0),
    description TEXT NOT NULL,
    state TEXT COLLATE "C" NOT NULL,
    why TEXT NOT NULL,
    customer_id TEXT COLLATE "C" REFERENCES customers,
    -- With commas between them.
    invoice_ids TEXT NOT NULL,
    payment_id TEXT COLLATE "C" UNIQUE REFERENCES payments,
    payout_id TEXT COLLATE "C",
    CHECK ((state = 'confirmed') = (payment_id IS NOT NULL))
);
CREATE INDEX bank_lines_by_state ON bank_lines (state, date, id);
CREATE INDEX bank_lines_by_customer ON bank_lines (customer_id) WHERE state = 'likely';
CREATE INDEX bank_lines_by_payout ON bank_lines (payout_id) WHERE payout_id IS NOT NULL;
CREATE TRIGGER bank_line_counted AFTER INSERT OR UPDATE OF state ON bank_lines
    FOR EACH ROW EXECUTE FUNCTION count_by_state();

-- Pinch's transfers to the business, as Pinch gave them.
CREATE TABLE payouts (
    id TEXT COLLATE "C" PRIMARY KEY,
    date TEXT COLLATE "C" NOT NULL,
    status TEXT NOT NULL,
    reference TEXT,
    amount_cents BIGINT NOT NULL,
    fees_cents BIGINT NOT NULL,
    items_cents BIGINT NOT NULL,
    exceptions BIGINT NOT NULL,
    -- Sorts by date, and those with exceptions after all the rest.
    urgency TEXT COLLATE "C" GENERATED ALWAYS AS (CASE WHEN exceptions > 0 THEN 'a' ELSE '' END || date) STORED
);
CREATE INDEX payouts_by_date ON payouts (date, id);
CREATE INDEX payouts_by_urgency ON payouts (urgency, id);
CREATE TRIGGER payout_added AFTER INSERT ON payouts
    FOR EACH ROW EXECUTE FUNCTION row_added();

CREATE TABLE payout_items (
    payout_id TEXT COLLATE "C" NOT NULL REFERENCES payouts,
    -- Made from what the item is, so that it outlasts a second reading of the payout.
    id TEXT COLLATE "C" PRIMARY KEY,
    kind TEXT NOT NULL,
    pinch_id TEXT COLLATE "C",
    gross_cents BIGINT NOT NULL,
    fees_cents BIGINT NOT NULL,
    total_cents BIGINT NOT NULL
);
CREATE INDEX payout_items_by_payout ON payout_items (payout_id);
CREATE INDEX payout_items_by_pinch_id ON payout_items (pinch_id);

-- What the owner said of an exception. It stands only while the amount at stake is what they saw.
CREATE TABLE resolutions (
    id TEXT COLLATE "C" PRIMARY KEY,
    subject TEXT COLLATE "C" NOT NULL,
    at_stake_cents BIGINT NOT NULL,
    action TEXT NOT NULL,
    note TEXT NOT NULL,
    resolved_by TEXT NOT NULL,
    resolved_on TEXT COLLATE "C" NOT NULL
);
CREATE INDEX resolutions_by_subject ON resolutions (subject, id);

-- Bank accounts that Pinch already had. None can be debited until the owner records an authority for it.
CREATE TABLE found_accounts (
    pinch_source_id TEXT COLLATE "C" PRIMARY KEY,
    customer_id TEXT COLLATE "C" NOT NULL REFERENCES customers,
    account_name TEXT NOT NULL,
    account TEXT NOT NULL CONSTRAINT found_account_is_masked CHECK (length(replace(account, '•', '')) <= 3),
    agreed_on TEXT COLLATE "C"
);
CREATE INDEX found_accounts_by_customer ON found_accounts (customer_id);

-- The payers that were pulled from Pinch. One customer may have been entered there more than once.
CREATE TABLE shared_payers (
    id TEXT COLLATE "C" PRIMARY KEY,
    customer_id TEXT COLLATE "C" NOT NULL REFERENCES customers
);
CREATE INDEX shared_payers_by_customer ON shared_payers (customer_id);

-- The latest reports on uploaded files, as JSON.
CREATE TABLE report_parts (
    report_id TEXT COLLATE "C" NOT NULL,
    parts_left BIGINT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (report_id, parts_left)
);

CREATE INDEX invoices_from_pinch ON invoices (customer_id) WHERE origin = 'pinch' AND NOT is_void;
CREATE INDEX transfers_by_date ON payments (debit_date) WHERE kind = 'transfer';
