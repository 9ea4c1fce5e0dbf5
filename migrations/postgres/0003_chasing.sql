-- One row. Until the owner changes something, settings is NULL and the defaults stand.
CREATE TABLE chasing (
    id BIGINT PRIMARY KEY CHECK (id = 1),
    settings TEXT,
    -- The last audit entry that a morning e-mail has covered.
    reported_seq BIGINT NOT NULL DEFAULT 0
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
    customer_id TEXT COLLATE "C" PRIMARY KEY REFERENCES customers,
    refused_channels TEXT,
    is_exempt BOOLEAN NOT NULL DEFAULT FALSE,
    began_on TEXT COLLATE "C",
    step_days BIGINT,
    stepped_on TEXT COLLATE "C",
    is_handed_over BOOLEAN NOT NULL DEFAULT FALSE
);

CREATE TABLE exempt_invoices (
    invoice_id TEXT COLLATE "C" PRIMARY KEY REFERENCES invoices
);

-- A STOP belongs to the number, whichever customers have it.
CREATE TABLE stopped_numbers (
    number TEXT PRIMARY KEY
);

-- The outbox, and the record of what was said.
CREATE TABLE messages (
    id TEXT COLLATE "C" PRIMARY KEY,
    customer_id TEXT COLLATE "C" REFERENCES customers,
    agent_id TEXT COLLATE "C" NOT NULL,
    kind TEXT NOT NULL,
    channel TEXT NOT NULL,
    about TEXT COLLATE "C",
    is_asked_for BOOLEAN NOT NULL,
    is_contact BOOLEAN NOT NULL,
    step_days BIGINT,
    state TEXT NOT NULL,
    reason TEXT,
    recipient TEXT,
    subject TEXT,
    body TEXT,
    text_id TEXT,
    created_at BIGINT NOT NULL,
    sent_at BIGINT
);
CREATE INDEX messages_by_time ON messages (created_at, id);
CREATE INDEX messages_by_customer ON messages (customer_id, created_at, id);
CREATE INDEX contacts_by_time ON messages (sent_at) WHERE is_contact AND state <> 'withdrawn';
CREATE UNIQUE INDEX one_message_of_a_kind ON messages (about, kind) WHERE state <> 'withdrawn';
CREATE TRIGGER message_added AFTER INSERT ON messages
    FOR EACH ROW EXECUTE FUNCTION row_added();

-- Links to a customer's own page. One works only while the address that it went to is still theirs.
CREATE TABLE customer_links (
    token_hash TEXT COLLATE "C" PRIMARY KEY,
    customer_id TEXT COLLATE "C" NOT NULL REFERENCES customers,
    recipient TEXT NOT NULL,
    expires_at BIGINT NOT NULL
);
CREATE INDEX customer_links_by_customer ON customer_links (customer_id);

-- A visit to Pinch's hosted payment page.
CREATE TABLE checkouts (
    id TEXT COLLATE "C" PRIMARY KEY,
    customer_id TEXT COLLATE "C" NOT NULL REFERENCES customers,
    amount_cents BIGINT NOT NULL CHECK (amount_cents > 0),
    return_hash TEXT COLLATE "C" NOT NULL UNIQUE,
    pinch_link_id TEXT NOT NULL,
    url TEXT NOT NULL,
    -- What it took, as far as Pinch has said.
    paid_cents BIGINT NOT NULL,
    expires_at BIGINT NOT NULL,
    -- When Pinch confirmed that its link was gone.
    closed_at BIGINT
);
CREATE INDEX open_checkouts ON checkouts (customer_id) WHERE closed_at IS NULL;

-- Our own debits that bounced, once Pinch can no longer retry them.
CREATE TABLE bounces (
    payment_id TEXT COLLATE "C" PRIMARY KEY REFERENCES payments,
    released_on TEXT COLLATE "C" NOT NULL,
    -- This one, and those that it was a retry of.
    failures BIGINT NOT NULL,
    may_retry BOOLEAN NOT NULL,
    retry_on TEXT COLLATE "C"
);
CREATE INDEX bounces_by_day ON bounces (released_on);

CREATE TABLE approvals (
    id TEXT COLLATE "C" PRIMARY KEY,
    agent_id TEXT COLLATE "C" NOT NULL REFERENCES grants,
    tool TEXT NOT NULL,
    customer_id TEXT COLLATE "C" NOT NULL REFERENCES customers,
    amount_cents BIGINT NOT NULL,
    arguments TEXT NOT NULL,
    limits TEXT NOT NULL,
    -- A digest of the request's fingerprint and its key.
    identity TEXT COLLATE "C" NOT NULL,
    state TEXT NOT NULL,
    decided_by TEXT,
    request_id TEXT COLLATE "C" REFERENCES requests,
    created_at BIGINT NOT NULL,
    expires_at BIGINT NOT NULL
);
CREATE INDEX approvals_by_identity ON approvals (identity);
CREATE INDEX approvals_by_time ON approvals (created_at, id);
CREATE INDEX approvals_by_state ON approvals (state, created_at, id);
CREATE INDEX approvals_by_expiry ON approvals (state, expires_at);
CREATE TRIGGER approval_counted AFTER INSERT OR UPDATE OF state ON approvals
    FOR EACH ROW EXECUTE FUNCTION count_by_state();
