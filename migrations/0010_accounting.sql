-- A service that an owner has connected. Its secrets are encrypted under a key that is not in the database.
CREATE TABLE connections (
    service TEXT PRIMARY KEY,
    -- As JSON.
    settings TEXT NOT NULL
);

ALTER TABLE business ADD COLUMN is_linked BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE business ADD COLUMN synced_at INTEGER;
ALTER TABLE business ADD COLUMN withholds_from_agents BOOLEAN NOT NULL DEFAULT FALSE;

-- The linked accounts' contacts and documents, as they were last read.
CREATE TABLE accounting_contacts (
    id TEXT PRIMARY KEY,
    name_key TEXT NOT NULL,
    -- As JSON: the contact, and the contact as it was when its customer last took its details.
    details TEXT NOT NULL,
    applied TEXT,
    customer_id TEXT,
    -- It or one of its documents has changed since its customer was last queued.
    is_changed BOOLEAN NOT NULL
);
CREATE INDEX accounting_contacts_by_customer ON accounting_contacts (customer_id) WHERE customer_id IS NOT NULL;
CREATE INDEX accounting_contacts_by_name ON accounting_contacts (name_key);
CREATE INDEX changed_accounting_contacts ON accounting_contacts (id) WHERE is_changed;

CREATE TABLE accounting_documents (
    id TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    contact_id TEXT NOT NULL,
    number TEXT NOT NULL,
    number_key TEXT NOT NULL,
    reference TEXT NOT NULL,
    issued_on TEXT NOT NULL,
    due_date TEXT NOT NULL,
    total_cents INTEGER NOT NULL,
    open_cents INTEGER NOT NULL,
    -- Both as JSON.
    payments TEXT NOT NULL,
    allocations TEXT NOT NULL,
    updated_at INTEGER NOT NULL
);
CREATE INDEX accounting_documents_by_contact ON accounting_documents (contact_id);

-- Which record here each document, or each payment on one, is.
CREATE TABLE accounting_links (
    document_id TEXT NOT NULL,
    external_id TEXT NOT NULL,
    record_id TEXT NOT NULL,
    paired_cents INTEGER NOT NULL,
    PRIMARY KEY (document_id, external_id, record_id)
) WITHOUT ROWID;
CREATE INDEX accounting_links_by_record ON accounting_links (record_id);

-- Records to read again by their ids.
CREATE TABLE accounting_rereads (
    kind TEXT NOT NULL,
    id TEXT NOT NULL,
    PRIMARY KEY (kind, id)
) WITHOUT ROWID;

-- Customers to compare with the accounts.
CREATE TABLE accounting_queue (
    customer_id TEXT PRIMARY KEY,
    -- They have been compared, and something is to be written for them.
    has_write BOOLEAN NOT NULL
) WITHOUT ROWID;

-- Each change to the accounts, saved before it is sent. Its id is its idempotency key.
CREATE TABLE accounting_writes (
    id TEXT PRIMARY KEY,
    -- A customer's id, a payout's, or 'note'.
    subject TEXT NOT NULL,
    -- Pinch's id for the payment or the payout.
    pinch_id TEXT,
    -- As JSON.
    write TEXT NOT NULL,
    state TEXT NOT NULL,
    created_at INTEGER NOT NULL
);
CREATE INDEX accounting_writes_by_subject ON accounting_writes (subject, id);

-- Payments and payouts, by Pinch's id, that are from before the link or are not to be posted.
CREATE TABLE accounting_marks (
    pinch_id TEXT PRIMARY KEY,
    is_earlier BOOLEAN NOT NULL,
    -- It is left to the bookkeeper or, if it is a payout, has been posted.
    is_closed BOOLEAN NOT NULL
) WITHOUT ROWID;

CREATE TABLE accounting_differences (
    customer_id TEXT PRIMARY KEY,
    here_cents INTEGER NOT NULL,
    accounts_cents INTEGER NOT NULL,
    -- As JSON.
    causes TEXT NOT NULL
);
