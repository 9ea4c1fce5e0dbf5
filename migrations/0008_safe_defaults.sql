-- Each queue has workers of its own, so that a service which hangs holds up only its own jobs.
ALTER TABLE jobs ADD COLUMN queue TEXT NOT NULL DEFAULT 'hearing';
UPDATE jobs SET queue = 'sending' WHERE kind IN ('resolve_request', 'sync_refund', 'update_payer');
UPDATE jobs SET queue = 'messages' WHERE kind IN ('send_message', 'sync_call');
UPDATE jobs SET queue = 'chasing' WHERE kind = 'run_autopilot';
UPDATE jobs SET queue = 'books' WHERE kind IN ('match_bank', 'morning_email', 'clear_import', 'review_account');
DROP INDEX jobs_by_time;
CREATE INDEX jobs_by_queue ON jobs (queue, run_at);

-- Stands for this business in the nonces that Pinch is sent. It is set at the first start.
ALTER TABLE business ADD COLUMN identity TEXT;
ALTER TABLE business ADD COLUMN texts_checked_at INTEGER;
-- The latest that the clock has read, to within a few minutes.
ALTER TABLE business ADD COLUMN clock_seen_at INTEGER;
ALTER TABLE business ADD COLUMN restored_at INTEGER;
ALTER TABLE business ADD COLUMN awaits_review BOOLEAN NOT NULL DEFAULT FALSE;

ALTER TABLE grants ADD COLUMN takes_authorities BOOLEAN NOT NULL DEFAULT FALSE;
-- Masked, like the account.
ALTER TABLE authorities ADD COLUMN bsb TEXT;
ALTER TABLE authorities ADD COLUMN awaits_confirmation BOOLEAN NOT NULL DEFAULT FALSE;

-- A call on which no money moves until a code is given.
ALTER TABLE calls ADD COLUMN needs_code BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE calls ADD COLUMN code_hash TEXT;

-- The hours that a customer has asked to be contacted in, by their own clock.
ALTER TABLE all_customers ADD COLUMN contact_from_hour INTEGER;
ALTER TABLE all_customers ADD COLUMN contact_until_hour INTEGER;
DROP VIEW customers;
CREATE VIEW customers AS SELECT * FROM all_customers
WHERE CASE WHEN batch <= (SELECT shown_batch FROM imported WHERE id = 1) THEN 1 END IS NOT NULL;

-- Whoever is at one of these has said that the account is not theirs.
CREATE TABLE wrong_addresses (
    customer_id TEXT NOT NULL REFERENCES all_customers,
    address TEXT NOT NULL
);
CREATE INDEX wrong_addresses_by_customer ON wrong_addresses (customer_id);

-- Browsers that have signed in. Each has tries at the password of its own, which no stranger can use up.
CREATE TABLE known_browsers (
    token_hash TEXT PRIMARY KEY,
    user_id TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    expires_at INTEGER NOT NULL
);

ALTER TABLE business ADD COLUMN backed_up_at INTEGER;
ALTER TABLE business ADD COLUMN debit_user_id TEXT;

-- What the latest run of the contract suite found.
CREATE TABLE contract_checks (
    seq BIGINT PRIMARY KEY,
    name TEXT NOT NULL,
    verdict TEXT NOT NULL,
    detail TEXT NOT NULL,
    mode TEXT NOT NULL,
    checked_at INTEGER NOT NULL
);
