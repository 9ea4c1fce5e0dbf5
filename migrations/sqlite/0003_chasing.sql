-- One row. Until the owner changes something, settings is NULL and the defaults stand.
CREATE TABLE chasing (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    settings TEXT,
    -- The last audit entry that a morning e-mail has covered.
    reported_seq INTEGER NOT NULL DEFAULT 0
);
INSERT INTO chasing (id) VALUES (1);

-- Only those that the owner has changed.
CREATE TABLE templates (
    kind TEXT PRIMARY KEY,
    subject TEXT NOT NULL,
    email TEXT NOT NULL,
    sms TEXT NOT NULL
);

-- How one customer may be chased, and how far the autopilot has got with them.
CREATE TABLE chases (
    customer_id TEXT PRIMARY KEY REFERENCES customers,
    refused_channels TEXT,
    is_exempt BOOLEAN NOT NULL DEFAULT FALSE,
    began_on TEXT,
    step_days INTEGER,
    stepped_on TEXT,
    is_handed_over BOOLEAN NOT NULL DEFAULT FALSE
);

CREATE TABLE exempt_invoices (
    invoice_id TEXT PRIMARY KEY REFERENCES invoices
);

-- A STOP belongs to the number, whichever customers have it.
CREATE TABLE stopped_numbers (
    number TEXT PRIMARY KEY
);

-- The outbox, and the record of what was said.
CREATE TABLE messages (
    id TEXT PRIMARY KEY,
    customer_id TEXT REFERENCES customers,
    agent_id TEXT NOT NULL,
    kind TEXT NOT NULL,
    channel TEXT NOT NULL,
    about TEXT,
    is_asked_for BOOLEAN NOT NULL,
    is_contact BOOLEAN NOT NULL,
    step_days INTEGER,
    state TEXT NOT NULL,
    reason TEXT,
    recipient TEXT,
    subject TEXT,
    body TEXT,
    text_id TEXT,
    created_at INTEGER NOT NULL,
    sent_at INTEGER
);
CREATE INDEX messages_by_time ON messages (created_at, id);
CREATE INDEX messages_by_customer ON messages (customer_id, created_at, id);
CREATE INDEX contacts_by_time ON messages (sent_at) WHERE is_contact AND state <> 'withdrawn';
CREATE UNIQUE INDEX one_message_of_a_kind ON messages (about, kind) WHERE state <> 'withdrawn';
CREATE TRIGGER message_added AFTER INSERT ON messages BEGIN
    UPDATE row_counts SET count = count + 1 WHERE name = 'messages';
END;

-- Links to a customer's own page. One works only while the address that it went to is still theirs.
CREATE TABLE customer_links (
    token_hash TEXT PRIMARY KEY,
    customer_id TEXT NOT NULL REFERENCES customers,
    recipient TEXT NOT NULL,
    expires_at INTEGER NOT NULL
);
CREATE INDEX customer_links_by_customer ON customer_links (customer_id);

-- A visit to Pinch's hosted payment page.
CREATE TABLE checkouts (
    id TEXT PRIMARY KEY,
    customer_id TEXT NOT NULL REFERENCES customers,
    amount_cents INTEGER NOT NULL CHECK (amount_cents > 0),
    return_hash TEXT NOT NULL UNIQUE,
    pinch_link_id TEXT NOT NULL,
    url TEXT NOT NULL,
    -- What it took, as far as Pinch has said.
    paid_cents INTEGER NOT NULL,
    expires_at INTEGER NOT NULL,
    -- When Pinch confirmed that its link was gone.
    closed_at INTEGER
);
CREATE INDEX open_checkouts ON checkouts (customer_id) WHERE closed_at IS NULL;

-- Our own debits that bounced, once Pinch can no longer retry them.
CREATE TABLE bounces (
    payment_id TEXT PRIMARY KEY REFERENCES payments,
    released_on TEXT NOT NULL,
    -- This one, and those that it was a retry of.
    failures INTEGER NOT NULL,
    may_retry BOOLEAN NOT NULL,
    retry_on TEXT
);
CREATE INDEX bounces_by_day ON bounces (released_on);

CREATE TABLE approvals (
    id TEXT PRIMARY KEY,
    agent_id TEXT NOT NULL REFERENCES grants,
    tool TEXT NOT NULL,
    customer_id TEXT NOT NULL REFERENCES customers,
    amount_cents INTEGER NOT NULL,
    arguments TEXT NOT NULL,
    limits TEXT NOT NULL,
    -- A digest of the request's fingerprint and its key.
    identity TEXT NOT NULL,
    state TEXT NOT NULL,
    decided_by TEXT,
    request_id TEXT REFERENCES requests,
    created_at INTEGER NOT NULL,
    expires_at INTEGER NOT NULL
);
CREATE INDEX approvals_by_identity ON approvals (identity);
CREATE INDEX approvals_by_time ON approvals (created_at, id);
CREATE INDEX approvals_by_state ON approvals (state, created_at, id);
CREATE INDEX approvals_by_expiry ON approvals (state, expires_at);
CREATE TRIGGER approval_added AFTER INSERT ON approvals BEGIN
    INSERT INTO row_counts VALUES ('approvals ' || NEW.state, 1) ON CONFLICT (name) DO UPDATE SET count = count + 1;
END;
CREATE TRIGGER approval_changed AFTER UPDATE OF state ON approvals BEGIN
    UPDATE row_counts SET count = count - 1 WHERE name = 'approvals ' || OLD.state;
    INSERT INTO row_counts VALUES ('approvals ' || NEW.state, 1) ON CONFLICT (name) DO UPDATE SET count = count + 1;
END;
