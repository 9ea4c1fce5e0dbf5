-- Every way in which a statement has told of a credit, and each debit that takes one back.
CREATE TABLE bank_rows (
    id TEXT PRIMARY KEY,
    -- For a debit, the credit that it takes back, once that is known.
    line_id TEXT,
    -- The last three digits of the business's own.
    account TEXT,
    date TEXT NOT NULL,
    amount_cents INTEGER NOT NULL,
    description TEXT NOT NULL,
    bank_id TEXT,
    is_pending BOOLEAN NOT NULL
);
CREATE INDEX bank_rows_by_date ON bank_rows (date);
CREATE INDEX pending_bank_rows ON bank_rows (line_id) WHERE is_pending;
INSERT INTO bank_rows
SELECT 'row_' || substr(id, 6), id, NULL, date, amount_cents, description, NULL, lower(description) LIKE '%pending%'
FROM bank_lines;

-- SQLite cannot drop a unique column, so the table is made again.
CREATE TABLE kept_bank_lines AS SELECT * FROM bank_lines;
DROP TABLE bank_lines;
CREATE TABLE bank_lines (
    id TEXT PRIMARY KEY,
    date TEXT NOT NULL,
    amount_cents INTEGER NOT NULL CHECK (amount_cents > 0),
    description TEXT NOT NULL,
    state TEXT NOT NULL,
    why TEXT NOT NULL,
    customer_id TEXT REFERENCES all_customers,
    -- With commas between them.
    invoice_ids TEXT NOT NULL,
    payment_id TEXT UNIQUE REFERENCES all_payments,
    payout_id TEXT,
    recorded_as TEXT,
    -- A credit that is several payments is a line for each. They all have the first one's id, and the whole amount.
    part_of TEXT,
    whole_cents INTEGER,
    CHECK ((state = 'confirmed') = (payment_id IS NOT NULL))
);
INSERT INTO bank_lines
SELECT id, date, amount_cents, description, state, why, customer_id, invoice_ids, payment_id, payout_id, recorded_as,
    NULL, NULL
FROM kept_bank_lines;
DROP TABLE kept_bank_lines;
CREATE INDEX bank_lines_by_state ON bank_lines (state, date, id);
CREATE INDEX bank_lines_by_customer ON bank_lines (customer_id) WHERE state = 'likely';
CREATE INDEX bank_lines_by_payout ON bank_lines (payout_id) WHERE payout_id IS NOT NULL;
CREATE TRIGGER bank_line_added AFTER INSERT ON bank_lines FOR EACH ROW BEGIN
    INSERT INTO row_counts VALUES ('bank_lines ' || NEW.state, 1) ON CONFLICT (name) DO UPDATE SET count = row_counts.count + 1;
END;
CREATE TRIGGER bank_line_changed AFTER UPDATE OF state ON bank_lines FOR EACH ROW BEGIN
    UPDATE row_counts SET count = count - 1 WHERE name = 'bank_lines ' || OLD.state;
    INSERT INTO row_counts VALUES ('bank_lines ' || NEW.state, 1) ON CONFLICT (name) DO UPDATE SET count = row_counts.count + 1;
END;
CREATE UNIQUE INDEX one_line_for_a_payment ON bank_lines (recorded_as) WHERE recorded_as IS NOT NULL;
CREATE INDEX bank_lines_by_credit ON bank_lines (part_of) WHERE part_of IS NOT NULL;

-- The columns of statements that the owner has been asked about, as JSON.
CREATE TABLE statement_columns (
    id TEXT PRIMARY KEY,
    file_name TEXT NOT NULL,
    columns TEXT NOT NULL,
    is_chosen BOOLEAN NOT NULL
);

-- What a payout's failure took from the bank, and what came back if it then went through.
CREATE TABLE payout_returns (
    payout_id TEXT NOT NULL REFERENCES payouts,
    date TEXT NOT NULL,
    amount_cents INTEGER NOT NULL
);
INSERT INTO payout_returns
SELECT id, date, -amount_cents FROM payouts WHERE status NOT IN ('processing', 'complete', 'negative-balance');

-- The reports in report_parts. Nothing but its id was kept of an older one.
CREATE TABLE reports (
    id TEXT PRIMARY KEY,
    file_names TEXT,
    made_by TEXT,
    made_on TEXT,
    invoices INTEGER,
    escalations INTEGER
);
INSERT INTO reports (id) SELECT DISTINCT report_id FROM report_parts;
