-- Money is whole cents, an instant is milliseconds since 1970, and a date is YYYY-MM-DD in the business's zone.
-- Lists are written with OR, because SQLite builds a temporary index for a long IN each time a statement runs.

-- One row. Every write transaction locks it first, because it holds the head of the audit chain.
CREATE TABLE business (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    mode TEXT CHECK (
        mode = 'demo' OR mode = 'simulator' OR mode = 'sandbox' OR mode = 'live'
    ),
    name TEXT,
    abn TEXT,
    email TEXT,
    phone TEXT,
    time_zone TEXT NOT NULL DEFAULT 'Australia/Sydney',
    pinch_retry_days INTEGER NOT NULL DEFAULT 7 CHECK (pinch_retry_days >= 0),
    agents_stopped BOOLEAN NOT NULL DEFAULT FALSE,
    call_agent_id TEXT,
    target_payer_id TEXT,
    imported_at INTEGER,
    pinch_checked_at INTEGER,
    live_confirmed_at INTEGER,
    probes INTEGER NOT NULL DEFAULT 0,
    clock_offset_ms INTEGER NOT NULL DEFAULT 0,
    audit_seq INTEGER NOT NULL DEFAULT 0,
    audit_hash TEXT NOT NULL DEFAULT '',
    CHECK (clock_offset_ms = 0 OR coalesce(mode, '') IN ('demo', 'simulator'))
);
INSERT INTO business (id) VALUES (1);

CREATE TABLE customers (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL,
    email TEXT,
    mobile TEXT,
    state TEXT,
    postcode TEXT,
    pinch_payer_id TEXT UNIQUE,
    hold_reason TEXT,
    is_demo BOOLEAN NOT NULL,
    identity_waived BOOLEAN NOT NULL DEFAULT FALSE,
    identity_failures INTEGER NOT NULL DEFAULT 0,
    has_bank_match BOOLEAN NOT NULL DEFAULT FALSE,
    shares_pinch BOOLEAN NOT NULL DEFAULT FALSE,
    -- See the table imported.
    batch INTEGER NOT NULL DEFAULT 0,
    -- Kept by the triggers on invoices.
    balance_cents INTEGER NOT NULL,
    collectable_cents INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    CHECK (collectable_cents BETWEEN 0 AND balance_cents)
);
-- It holds all that a search compares.
CREATE INDEX customers_by_name ON customers (name_key, id, batch, email, mobile);
CREATE INDEX customers_by_balance ON customers (balance_cents, id);
CREATE INDEX customers_by_mobile ON customers (mobile) WHERE mobile IS NOT NULL;
CREATE INDEX customers_by_email ON customers (lower(email));
CREATE INDEX demo_customers ON customers (id) WHERE is_demo;

CREATE TABLE authorities (
    id TEXT PRIMARY KEY,
    customer_id TEXT NOT NULL REFERENCES customers,
    pinch_source_id TEXT NOT NULL,
    account_name TEXT NOT NULL,
    account TEXT NOT NULL CONSTRAINT account_is_masked CHECK (length(replace(account, '•', '')) <= 3),
    supports_realtime BOOLEAN NOT NULL,
    given_by TEXT NOT NULL,
    given_on TEXT NOT NULL,
    method TEXT NOT NULL,
    recorded_by TEXT NOT NULL,
    max_debit_cents INTEGER CHECK (max_debit_cents > 0),
    ends_on TEXT,
    terms TEXT,
    withdrawn_at INTEGER,
    withdrawn_reason TEXT,
    created_at INTEGER NOT NULL,
    UNIQUE (customer_id, id)
);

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
    credited_cents INTEGER NOT NULL CHECK (credited_cents >= 0),
    paid_cents INTEGER NOT NULL CHECK (paid_cents >= 0),
    pending_cents INTEGER NOT NULL CHECK (pending_cents >= 0),
    is_void BOOLEAN NOT NULL,
    origin TEXT NOT NULL,
    batch INTEGER NOT NULL DEFAULT 0,
    -- The least that the accounts have shown as owing. Null until an export lists the invoice.
    stated_cents INTEGER,
    -- The part of credited_cents that was taken off to be safe, and that the owner may put back.
    doubted_cents INTEGER NOT NULL DEFAULT 0,
    -- The accounts have shown more money from elsewhere than the balance had room for.
    is_overrun BOOLEAN NOT NULL DEFAULT FALSE,
    created_at INTEGER NOT NULL,
    balance_cents INTEGER GENERATED ALWAYS AS (amount_cents - credited_cents - paid_cents) STORED,
    collectable_cents INTEGER GENERATED ALWAYS AS (amount_cents - credited_cents - paid_cents - pending_cents) STORED,
    -- The same as a standing other than closed, but a hold does not touch it, and so leaves its indexes alone.
    is_open BOOLEAN GENERATED ALWAYS AS (credited_cents + paid_cents < amount_cents) STORED,
    standing TEXT GENERATED ALWAYS AS (CASE
        WHEN credited_cents + paid_cents + pending_cents < amount_cents THEN 'collectable'
        WHEN pending_cents > 0 THEN 'covered'
        ELSE 'closed'
    END) STORED,
    CONSTRAINT never_more_than_is_owed CHECK (credited_cents + paid_cents + pending_cents <= amount_cents),
    UNIQUE (number_key, number, customer_id)
);
CREATE INDEX invoices_by_due_date ON invoices (due_date, id);
CREATE INDEX invoices_by_customer ON invoices (customer_id, is_open, due_date, id);
CREATE INDEX part_paid_invoices ON invoices (due_date, id) WHERE balance_cents > 0 AND balance_cents < amount_cents;
CREATE INDEX open_invoices ON invoices (due_date, id) WHERE is_open = TRUE;

CREATE TABLE grants (
    agent_id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    key_hash TEXT NOT NULL UNIQUE,
    max_per_transaction_cents INTEGER NOT NULL CHECK (max_per_transaction_cents > 0),
    max_daily_cents INTEGER NOT NULL CHECK (max_daily_cents > 0),
    max_monthly_cents INTEGER CHECK (max_monthly_cents > 0),
    allowed_tools TEXT NOT NULL,
    is_scoped BOOLEAN NOT NULL,
    active BOOLEAN NOT NULL,
    ask_owner BOOLEAN NOT NULL,
    expires_at INTEGER,
    created_at INTEGER NOT NULL,
    updated_at INTEGER NOT NULL
);

CREATE TABLE grant_customers (
    agent_id TEXT NOT NULL REFERENCES grants,
    customer_id TEXT NOT NULL REFERENCES customers,
    PRIMARY KEY (agent_id, customer_id)
) WITHOUT ROWID;

-- What is held or spent of an agent's allowance on one day. The ceiling is what its limits left room for at the
-- latest hold.
CREATE TABLE allowances (
    agent_id TEXT NOT NULL REFERENCES grants,
    day TEXT NOT NULL,
    spent_cents INTEGER NOT NULL,
    ceiling_cents INTEGER NOT NULL,
    CONSTRAINT within_the_grant CHECK (spent_cents BETWEEN 0 AND ceiling_cents),
    PRIMARY KEY (agent_id, day)
) WITHOUT ROWID;

-- A money call that was allowed, and how far it has got.
CREATE TABLE requests (
    id TEXT PRIMARY KEY,
    agent_id TEXT NOT NULL,
    tool TEXT NOT NULL,
    customer_id TEXT NOT NULL REFERENCES customers,
    nonce TEXT NOT NULL,
    idempotency_key TEXT,
    fingerprint TEXT NOT NULL,
    step TEXT NOT NULL CHECK (
        step = 'replacing' OR step = 'sending' OR step = 'searching' OR step = 'done'
        OR step = 'failed' OR step = 'abandoned'
    ),
    step_at INTEGER NOT NULL,
    invoice_id TEXT REFERENCES invoices,
    replaces_id TEXT,
    failure TEXT,
    created_at INTEGER NOT NULL
) WITHOUT ROWID;
CREATE UNIQUE INDEX one_request_for_a_key ON requests (agent_id, idempotency_key) WHERE idempotency_key IS NOT NULL;
CREATE INDEX requests_by_fingerprint ON requests (fingerprint, id);

CREATE TABLE plans (
    id TEXT PRIMARY KEY,
    customer_id TEXT NOT NULL REFERENCES customers,
    request_id TEXT NOT NULL UNIQUE REFERENCES requests,
    state TEXT NOT NULL CHECK (
        state = 'pending' OR state = 'active' OR state = 'cancelling' OR state = 'cancelled'
        OR state = 'complete' OR state = 'failed'
    ),
    total_cents INTEGER NOT NULL CHECK (total_cents > 0),
    instalments INTEGER NOT NULL CHECK (instalments BETWEEN 2 AND 6),
    frequency TEXT NOT NULL,
    start_date TEXT NOT NULL,
    description TEXT NOT NULL,
    pinch_plan_id TEXT,
    pinch_subscription_id TEXT UNIQUE,
    created_at INTEGER NOT NULL
);
CREATE INDEX plans_by_customer ON plans (customer_id, id);
CREATE UNIQUE INDEX one_live_plan ON plans (customer_id) WHERE state = 'pending' OR state = 'active' OR state = 'cancelling';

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
    is_pending BOOLEAN GENERATED ALWAYS AS (
        state = 'held' OR state = 'unknown' OR state = 'scheduled' OR state = 'processing' OR retry_until IS NOT NULL
    ) STORED,
    -- Collected through SettleMate, and not only recorded here.
    is_ours BOOLEAN GENERATED ALWAYS AS (
        kind <> 'credit' AND kind <> 'transfer' AND kind <> 'cash' AND kind <> 'write_off' AND kind <> 'external'
    ) STORED,
    CONSTRAINT no_debit_without_authority CHECK (NOT is_ours OR kind = 'link' OR authority_id IS NOT NULL),
    CONSTRAINT never_more_than_was_paid CHECK (unallocated_cents + refunded_cents + set_aside_cents <= amount_cents),
    -- The authority has to be this customer's own.
    FOREIGN KEY (customer_id, authority_id) REFERENCES authorities (customer_id, id)
);
CREATE UNIQUE INDEX payments_by_pinch_id ON payments (pinch_id) WHERE pinch_id IS NOT NULL;
CREATE UNIQUE INDEX one_entry_for_a_key ON payments (entry_key) WHERE entry_key IS NOT NULL;
CREATE INDEX payments_by_request ON payments (request_id, id);
CREATE INDEX payments_by_customer ON payments (customer_id, is_pending, debit_date, id);
CREATE INDEX payments_in_excess ON payments (customer_id) WHERE unallocated_cents > 0;
CREATE INDEX payments_in_flight ON payments (debit_date)
    WHERE state = 'scheduled' OR state = 'processing' OR state = 'approved';

CREATE TABLE allocations (
    payment_id TEXT NOT NULL REFERENCES payments,
    invoice_id TEXT NOT NULL REFERENCES invoices,
    amount_cents INTEGER NOT NULL CHECK (amount_cents >= 0),
    PRIMARY KEY (payment_id, invoice_id)
) WITHOUT ROWID;
CREATE INDEX allocations_by_invoice ON allocations (invoice_id);

-- What has been seen of each credit note in the accounting system, so that an old export cannot bring one back.
CREATE TABLE credit_notes (
    customer_id TEXT NOT NULL REFERENCES customers,
    number TEXT NOT NULL,
    remaining_cents INTEGER NOT NULL CHECK (remaining_cents >= 0),
    payment_id TEXT REFERENCES payments,
    PRIMARY KEY (customer_id, number)
) WITHOUT ROWID;

CREATE TABLE calls (
    id TEXT PRIMARY KEY,
    customer_id TEXT REFERENCES customers,
    agent_id TEXT NOT NULL,
    is_inbound BOOLEAN NOT NULL,
    number TEXT NOT NULL,
    state TEXT NOT NULL,
    is_verified BOOLEAN NOT NULL,
    conversation_id TEXT UNIQUE,
    call_sid TEXT,
    summary TEXT,
    duration_secs INTEGER,
    started_at INTEGER NOT NULL,
    open_until INTEGER NOT NULL,
    token_hash TEXT NOT NULL,
    transcript TEXT NOT NULL DEFAULT '[]',
    CHECK (customer_id IS NOT NULL OR (is_inbound AND NOT is_verified))
);
CREATE INDEX calls_by_time ON calls (started_at, id);
CREATE INDEX calls_by_customer ON calls (customer_id, started_at, id);

CREATE TABLE promises (
    id TEXT PRIMARY KEY,
    customer_id TEXT NOT NULL REFERENCES customers,
    amount_cents INTEGER NOT NULL CHECK (amount_cents > 0),
    due_date TEXT NOT NULL,
    -- What is left to collect of the invoices that they had then, once it is kept.
    leaves_cents INTEGER NOT NULL,
    created_at INTEGER NOT NULL
);
CREATE INDEX promises_by_customer ON promises (customer_id, id);
CREATE INDEX promises_by_due_date ON promises (due_date);

-- Only the ids that an event names are kept, because its body can hold bank numbers.
CREATE TABLE events (
    id TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    subjects TEXT,
    received_at INTEGER NOT NULL
) WITHOUT ROWID;

-- Claiming a job moves its run_at to the end of the lease. Whoever holds the latest generation may finish it.
CREATE TABLE jobs (
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    cause TEXT,
    run_at INTEGER NOT NULL,
    failures INTEGER NOT NULL DEFAULT 0,
    generation INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (kind, subject)
) WITHOUT ROWID;
CREATE INDEX jobs_by_time ON jobs (run_at);

CREATE TABLE alerts (
    id TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    customer_id TEXT REFERENCES customers,
    message TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    is_dismissed BOOLEAN NOT NULL DEFAULT FALSE,
    UNIQUE (subject, kind)
);
CREATE INDEX open_alerts ON alerts (id) WHERE NOT is_dismissed;

CREATE TABLE audit (
    seq INTEGER PRIMARY KEY,
    ts INTEGER NOT NULL,
    day TEXT NOT NULL,
    agent_id TEXT NOT NULL,
    actor_name TEXT,
    tool TEXT NOT NULL,
    params TEXT NOT NULL,
    outcome TEXT NOT NULL,
    reason TEXT,
    amount_cents INTEGER NOT NULL,
    result_id TEXT,
    customer_id TEXT,
    hash TEXT NOT NULL
);
-- Asking for seq + 0 keeps a planner off the primary key, where it could pass the whole log to find a rare agent.
CREATE INDEX audit_by_agent ON audit (agent_id, outcome, (seq + 0));
CREATE INDEX audit_by_customer ON audit (customer_id, agent_id, outcome, (seq + 0)) WHERE customer_id IS NOT NULL;

CREATE TABLE users (
    id TEXT PRIMARY KEY,
    email TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    role TEXT NOT NULL CHECK (role IN ('owner', 'bookkeeper')),
    password_hash TEXT NOT NULL,
    created_at INTEGER NOT NULL
);

CREATE TABLE sessions (
    token_hash TEXT PRIMARY KEY,
    user_id TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    expires_at INTEGER NOT NULL
);

-- Links that create the first owner.
CREATE TABLE setup_links (
    token_hash TEXT PRIMARY KEY,
    expires_at INTEGER NOT NULL
);

-- Tries at a password, and forms sent from a customer's page.
CREATE TABLE sign_in_attempts (
    subject TEXT PRIMARY KEY,
    count INTEGER NOT NULL,
    expires_at INTEGER NOT NULL
);
CREATE INDEX sign_in_attempts_by_expiry ON sign_in_attempts (expires_at);

-- Running totals, so that no count or sum has to read all of history.

CREATE TABLE invoice_totals (
    standing TEXT NOT NULL,
    due_date TEXT NOT NULL,
    count INTEGER NOT NULL,
    balance_cents INTEGER NOT NULL,
    collectable_cents INTEGER NOT NULL,
    PRIMARY KEY (standing, due_date)
) WITHOUT ROWID;

CREATE TABLE payment_totals (
    state TEXT NOT NULL,
    -- Empty until it is paid out.
    settled_on TEXT NOT NULL,
    agent_id TEXT NOT NULL,
    count INTEGER NOT NULL,
    total_cents INTEGER NOT NULL,
    PRIMARY KEY (state, settled_on, agent_id)
) WITHOUT ROWID;

CREATE TABLE row_counts (
    -- A table's, or that and a state: 'approvals denied'. A name that is not here has no rows.
    name TEXT PRIMARY KEY,
    count INTEGER NOT NULL
) WITHOUT ROWID;
INSERT INTO row_counts VALUES ('customers', 0), ('calls', 0), ('messages', 0), ('imports', 0), ('payouts', 0);

-- These lag a little behind the log.
CREATE TABLE customer_audit_totals (
    customer_id TEXT NOT NULL,
    day TEXT NOT NULL,
    agent_id TEXT NOT NULL,
    outcome TEXT NOT NULL,
    count INTEGER NOT NULL,
    first_seq INTEGER NOT NULL,
    last_seq INTEGER NOT NULL,
    PRIMARY KEY (customer_id, day, agent_id, outcome)
) WITHOUT ROWID;

CREATE TABLE audit_totals (
    -- Empty for all days together.
    day TEXT NOT NULL,
    agent_id TEXT NOT NULL,
    outcome TEXT NOT NULL,
    count INTEGER NOT NULL,
    first_seq INTEGER NOT NULL,
    last_seq INTEGER NOT NULL,
    PRIMARY KEY (day, agent_id, outcome)
) WITHOUT ROWID;

-- An import's batch is added to the totals all at once, when it is shown.
CREATE TRIGGER invoice_added AFTER INSERT ON invoices WHEN NEW.batch = 0 BEGIN
    INSERT INTO invoice_totals VALUES (NEW.standing, NEW.due_date, 1, NEW.balance_cents, NEW.collectable_cents)
    ON CONFLICT (standing, due_date) DO UPDATE SET
        count = invoice_totals.count + excluded.count,
        balance_cents = invoice_totals.balance_cents + excluded.balance_cents,
        collectable_cents = invoice_totals.collectable_cents + excluded.collectable_cents;
    UPDATE customers SET
        balance_cents = balance_cents + NEW.balance_cents,
        collectable_cents = collectable_cents + NEW.collectable_cents
    WHERE id = NEW.customer_id;
END;

CREATE TRIGGER invoice_changed AFTER UPDATE ON invoices WHEN (NEW.standing, NEW.due_date, NEW.balance_cents) <> (OLD.standing, OLD.due_date, OLD.balance_cents) BEGIN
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
        balance_cents = balance_cents + NEW.balance_cents - OLD.balance_cents,
        collectable_cents = collectable_cents + NEW.collectable_cents - OLD.collectable_cents
    WHERE id = NEW.customer_id;
END;

CREATE TRIGGER invoice_part_covered AFTER UPDATE ON invoices WHEN (NEW.standing, NEW.due_date, NEW.balance_cents) = (OLD.standing, OLD.due_date, OLD.balance_cents) BEGIN
    UPDATE invoice_totals SET collectable_cents = collectable_cents + NEW.collectable_cents - OLD.collectable_cents
    WHERE standing = NEW.standing AND due_date = NEW.due_date;
    UPDATE customers SET collectable_cents = collectable_cents + NEW.collectable_cents - OLD.collectable_cents
    WHERE id = NEW.customer_id;
END;

CREATE TRIGGER customer_added AFTER INSERT ON customers WHEN NEW.batch = 0 BEGIN
    UPDATE row_counts SET count = count + 1 WHERE name = 'customers';
END;

CREATE TRIGGER call_added AFTER INSERT ON calls BEGIN
    UPDATE row_counts SET count = count + 1 WHERE name = 'calls';
END;

CREATE TRIGGER payment_added AFTER INSERT ON payments WHEN NEW.is_ours BEGIN
    INSERT INTO payment_totals VALUES (NEW.state, coalesce(NEW.settled_on, ''), NEW.agent_id, 1,
        NEW.amount_cents - NEW.refunded_cents)
    ON CONFLICT (state, settled_on, agent_id) DO UPDATE SET
        count = payment_totals.count + excluded.count,
        total_cents = payment_totals.total_cents + excluded.total_cents;
END;

CREATE TRIGGER payment_changed AFTER UPDATE OF state, settled_on, refunded_cents ON payments WHEN NEW.is_ours BEGIN
    INSERT INTO payment_totals VALUES (OLD.state, coalesce(OLD.settled_on, ''), OLD.agent_id, -1,
        OLD.refunded_cents - OLD.amount_cents)
    ON CONFLICT (state, settled_on, agent_id) DO UPDATE SET
        count = payment_totals.count + excluded.count,
        total_cents = payment_totals.total_cents + excluded.total_cents;
    INSERT INTO payment_totals VALUES (NEW.state, coalesce(NEW.settled_on, ''), NEW.agent_id, 1,
        NEW.amount_cents - NEW.refunded_cents)
    ON CONFLICT (state, settled_on, agent_id) DO UPDATE SET
        count = payment_totals.count + excluded.count,
        total_cents = payment_totals.total_cents + excluded.total_cents;
END;

CREATE TRIGGER audit_is_never_changed BEFORE UPDATE ON audit BEGIN
    SELECT RAISE(ABORT, 'the audit log is append-only');
END;

CREATE TRIGGER audit_is_never_deleted BEFORE DELETE ON audit BEGIN
    SELECT RAISE(ABORT, 'the audit log is append-only');
END;

-- INSERT OR REPLACE deletes a row without firing the trigger above.
CREATE TRIGGER audit_is_never_replaced BEFORE INSERT ON audit WHEN NEW.seq <= (SELECT max(seq) FROM audit) BEGIN
    SELECT RAISE(ABORT, 'the audit log is append-only');
END;
