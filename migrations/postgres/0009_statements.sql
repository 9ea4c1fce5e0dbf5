-- Every way in which a statement has told of a credit, and each debit that takes one back.
CREATE TABLE bank_rows (
    id TEXT COLLATE "C" PRIMARY KEY,
    -- For a debit, the credit that it takes back, once that is known.
    line_id TEXT COLLATE "C",
    -- The last three digits of the business's own.
    account TEXT,
    date TEXT COLLATE "C" NOT NULL,
    amount_cents BIGINT NOT NULL,
    description TEXT NOT NULL,
    bank_id TEXT,
    is_pending BOOLEAN NOT NULL
);
CREATE INDEX bank_rows_by_date ON bank_rows (date);
CREATE INDEX pending_bank_rows ON bank_rows (line_id) WHERE is_pending;
INSERT INTO bank_rows
SELECT 'row_' || substr(id, 6), id, NULL, date, amount_cents, description, NULL, lower(description) LIKE '%pending%'
FROM bank_lines;

-- A credit that is several payments is a line for each. They all have the first one's id, and the whole amount.
ALTER TABLE bank_lines DROP COLUMN fingerprint, ADD COLUMN part_of TEXT COLLATE "C", ADD COLUMN whole_cents BIGINT;
CREATE INDEX bank_lines_by_credit ON bank_lines (part_of) WHERE part_of IS NOT NULL;

-- The columns of statements that the owner has been asked about, as JSON.
CREATE TABLE statement_columns (
    id TEXT COLLATE "C" PRIMARY KEY,
    file_name TEXT NOT NULL,
    columns TEXT NOT NULL,
    is_chosen BOOLEAN NOT NULL
);

-- What a payout's failure took from the bank, and what came back if it then went through.
CREATE TABLE payout_returns (
    payout_id TEXT COLLATE "C" NOT NULL REFERENCES payouts,
    date TEXT COLLATE "C" NOT NULL,
    amount_cents BIGINT NOT NULL
);
INSERT INTO payout_returns
SELECT id, date, -amount_cents FROM payouts WHERE status NOT IN ('processing', 'complete', 'negative-balance');

-- The reports in report_parts. Nothing but its id was kept of an older one.
CREATE TABLE reports (
    id TEXT COLLATE "C" PRIMARY KEY,
    file_names TEXT,
    made_by TEXT,
    made_on TEXT,
    invoices BIGINT,
    escalations BIGINT
);
INSERT INTO reports (id) SELECT DISTINCT report_id FROM report_parts;
