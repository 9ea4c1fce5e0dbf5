-- Money is whole cents, an instant is milliseconds since 1970, and a date is YYYY-MM-DD in the business's zone.

-- One row. Every write transaction locks it first, because it holds the head of the audit chain.
CREATE TABLE business (
    id BIGINT PRIMARY KEY CHECK (id = 1),
    mode TEXT CHECK (mode IN ('demo', 'simulator', 'sandbox', 'live')),
    name TEXT,
    abn TEXT,
    email TEXT,
    phone TEXT,
    time_zone TEXT NOT NULL DEFAULT 'Australia/Sydney',
    pinch_retry_days BIGINT NOT NULL DEFAULT 7 CHECK (pinch_retry_days >= 0),
    agents_stopped BOOLEAN NOT NULL DEFAULT FALSE,
    call_agent_id TEXT COLLATE "C",
    target_payer_id TEXT COLLATE "C",
    imported_at BIGINT,
    pinch_checked_at BIGINT,
    live_confirmed_at BIGINT,
    probes BIGINT NOT NULL DEFAULT 0,
    clock_offset_ms BIGINT NOT NULL DEFAULT 0,
    audit_seq BIGINT NOT NULL DEFAULT 0,
    audit_hash TEXT NOT NULL DEFAULT '',
    CHECK (clock_offset_ms = 0 OR coalesce(mode, '') IN ('demo', 'simulator'))
);
INSERT INTO business (id) VALUES (1);

CREATE TABLE customers (
    id TEXT COLLATE "C" PRIMARY KEY,
    name TEXT NOT NULL,
    name_key TEXT COLLATE "C" NOT NULL,
    email TEXT,
    mobile TEXT,
    state TEXT,
    postcode TEXT,
    pinch_payer_id TEXT COLLATE "C" UNIQUE,
    hold_reason TEXT,
    is_demo BOOLEAN NOT NULL,
    identity_waived BOOLEAN NOT NULL DEFAULT FALSE,
    identity_failures BIGINT NOT NULL DEFAULT 0,
    has_bank_match BOOLEAN NOT NULL DEFAULT FALSE,
    shares_pinch BOOLEAN NOT NULL DEFAULT FALSE,
    -- See the table imported.
    batch BIGINT NOT NULL DEFAULT 0,
    -- Kept by the triggers on invoices.
    balance_cents BIGINT NOT NULL,
    collectable_cents BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    CHECK (collectable_cents BETWEEN 0 AND balance_cents)
);
-- It holds all that a search compares.
CREATE INDEX customers_by_name ON customers (name_key, id, batch, email, mobile);
CREATE INDEX customers_by_balance ON customers (balance_cents, id);
CREATE INDEX customers_by_mobile ON customers (mobile) WHERE mobile IS NOT NULL;
CREATE INDEX customers_by_email ON customers (lower(email));
CREATE INDEX demo_customers ON customers (id) WHERE is_demo;

CREATE TABLE authorities (
    id TEXT COLLATE "C" PRIMARY KEY,
    customer_id TEXT COLLATE "C" NOT NULL REFERENCES customers,
    pinch_source_id TEXT NOT NULL,
    account_name TEXT NOT NULL,
    account TEXT NOT NULL CONSTRAINT account_is_masked CHECK (length(replace(account, '•', '')) <= 3),
    supports_realtime BOOLEAN NOT NULL,
    given_by TEXT NOT NULL,
    given_on TEXT COLLATE "C" NOT NULL,
    method TEXT NOT NULL,
    recorded_by TEXT NOT NULL,
    max_debit_cents BIGINT CHECK (max_debit_cents > 0),
    ends_on TEXT COLLATE "C",
    terms TEXT,
    withdrawn_at BIGINT,
    withdrawn_reason TEXT,
    created_at BIGINT NOT NULL,
    UNIQUE (customer_id, id)
);

CREATE TABLE invoices (
    id TEXT COLLATE "C" PRIMARY KEY,
    number TEXT COLLATE "C" NOT NULL,
    -- The number without the case and leading zeros that a spreadsheet may lose.
    number_key TEXT COLLATE "C" NOT NULL,
    customer_id TEXT COLLATE "C" NOT NULL REFERENCES customers,
    description TEXT NOT NULL,
    issued_on TEXT COLLATE "C",
    due_date TEXT COLLATE "C" NOT NULL,
    amount_cents BIGINT NOT NULL CHECK (amount_cents > 0),
    credited_cents BIGINT NOT NULL CHECK (credited_cents >= 0),
    paid_cents BIGINT NOT NULL CHECK (paid_cents >= 0),
    pending_cents BIGINT NOT NULL CHECK (pending_cents >= 0),
    is_void BOOLEAN NOT NULL,
    origin TEXT NOT NULL,
    batch BIGINT NOT NULL DEFAULT 0,
    -- The least that the accounts have shown as owing. Null until an export lists the invoice.
    stated_cents BIGINT,
    -- The part of credited_cents that was taken off to be safe, and that the owner may put back.
    doubted_cents BIGINT NOT NULL DEFAULT 0,
    -- The accounts have shown more money from elsewhere than the balance had room for.
    is_overrun BOOLEAN NOT NULL DEFAULT FALSE,
    created_at BIGINT NOT NULL,
    balance_cents BIGINT GENERATED ALWAYS AS (amount_cents - credited_cents - paid_cents) STORED,
    collectable_cents BIGINT GENERATED ALWAYS AS (amount_cents - credited_cents - paid_cents - pending_cents) STORED,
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
    agent_id TEXT COLLATE "C" PRIMARY KEY,
    name TEXT NOT NULL,
    key_hash TEXT NOT NULL UNIQUE,
    max_per_transaction_cents BIGINT NOT NULL CHECK (max_per_transaction_cents > 0),
    max_daily_cents BIGINT NOT NULL CHECK (max_daily_cents > 0),
    max_monthly_cents BIGINT CHECK (max_monthly_cents > 0),
    allowed_tools TEXT NOT NULL,
    is_scoped BOOLEAN NOT NULL,
    active BOOLEAN NOT NULL,
    ask_owner BOOLEAN NOT NULL,
    expires_at BIGINT,
    created_at BIGINT NOT NULL,
    updated_at BIGINT NOT NULL
);

CREATE TABLE grant_customers (
    agent_id TEXT COLLATE "C" NOT NULL REFERENCES grants,
    customer_id TEXT COLLATE "C" NOT NULL REFERENCES customers,
    PRIMARY KEY (agent_id, customer_id)
);

-- What is held or spent of an agent's allowance on one day. The ceiling is what its limits left room for at the
-- latest hold.
CREATE TABLE allowances (
    agent_id TEXT COLLATE "C" NOT NULL REFERENCES grants,
    day TEXT COLLATE "C" NOT NULL,
    spent_cents BIGINT NOT NULL,
    ceiling_cents BIGINT NOT NULL,
    CONSTRAINT within_the_grant CHECK (spent_cents BETWEEN 0 AND ceiling_cents),
    PRIMARY KEY (agent_id, day)
);

-- A money call that was allowed, and how far it has got.
CREATE TABLE requests (
    id TEXT COLLATE "C" PRIMARY KEY,
    agent_id TEXT COLLATE "C" NOT NULL,
    tool TEXT NOT NULL,
    customer_id TEXT COLLATE "C" NOT NULL REFERENCES customers,
    nonce TEXT NOT NULL,
    idempotency_key TEXT COLLATE "C",
    fingerprint TEXT COLLATE "C" NOT NULL,
    step TEXT NOT NULL CHECK (step IN ('replacing', 'sending', 'searching', 'done', 'failed', 'abandoned')),
    step_at BIGINT NOT NULL,
    invoice_id TEXT COLLATE "C" REFERENCES invoices,
    replaces_id TEXT COLLATE "C",
    failure TEXT,
    created_at BIGINT NOT NULL
);
CREATE UNIQUE INDEX one_request_for_a_key ON requests (agent_id, idempotency_key) WHERE idempotency_key IS NOT NULL;
CREATE INDEX requests_by_fingerprint ON requests (fingerprint, id);

CREATE TABLE plans (
    id TEXT COLLATE "C" PRIMARY KEY,
    customer_id TEXT COLLATE "C" NOT NULL REFERENCES customers,
    request_id TEXT COLLATE "C" NOT NULL UNIQUE REFERENCES requests,
    state TEXT NOT NULL CHECK (state IN ('pending', 'active', 'cancelling', 'cancelled', 'complete', 'failed')),
    total_cents BIGINT NOT NULL CHECK (total_cents > 0),
    instalments BIGINT NOT NULL CHECK (instalments BETWEEN 2 AND 6),
    frequency TEXT NOT NULL,
    start_date TEXT COLLATE "C" NOT NULL,
    description TEXT NOT NULL,
    pinch_plan_id TEXT,
    pinch_subscription_id TEXT COLLATE "C" UNIQUE,
    created_at BIGINT NOT NULL
);
CREATE INDEX plans_by_customer ON plans (customer_id, id);
CREATE UNIQUE INDEX one_live_plan ON plans (customer_id) WHERE state IN ('pending', 'active', 'cancelling');

CREATE TABLE payments (
    id TEXT COLLATE "C" PRIMARY KEY,
    customer_id TEXT COLLATE "C" NOT NULL REFERENCES customers,
    kind TEXT NOT NULL,
    state TEXT NOT NULL CHECK (
        state IN ('held', 'unknown', 'scheduled', 'processing', 'approved', 'settled', 'dishonoured', 'cancelled')
    ),
    amount_cents BIGINT NOT NULL CHECK (amount_cents > 0),
    unallocated_cents BIGINT NOT NULL CHECK (unallocated_cents BETWEEN 0 AND amount_cents),
    refunded_cents BIGINT NOT NULL DEFAULT 0 CHECK (refunded_cents >= 0),
    set_aside_cents BIGINT NOT NULL DEFAULT 0 CHECK (set_aside_cents >= 0),
    description TEXT NOT NULL,
    debit_date TEXT COLLATE "C" NOT NULL,
    authority_id TEXT COLLATE "C",
    request_id TEXT COLLATE "C" REFERENCES requests,
    plan_id TEXT COLLATE "C" REFERENCES plans,
    agent_id TEXT COLLATE "C" NOT NULL,
    counted_on TEXT COLLATE "C",
    pinch_id TEXT COLLATE "C",
    dishonour_code TEXT,
    retry_until BIGINT,
    settled_on TEXT COLLATE "C",
    cancel_reason TEXT,
    replaced_by TEXT COLLATE "C" REFERENCES requests,
    entry_key TEXT COLLATE "C",
    version BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    is_pending BOOLEAN GENERATED ALWAYS AS (
        state IN ('held', 'unknown', 'scheduled', 'processing') OR retry_until IS NOT NULL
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
    payment_id TEXT COLLATE "C" NOT NULL REFERENCES payments,
    invoice_id TEXT COLLATE "C" NOT NULL REFERENCES invoices,
    amount_cents BIGINT NOT NULL CHECK (amount_cents >= 0),
    PRIMARY KEY (payment_id, invoice_id)
);
CREATE INDEX allocations_by_invoice ON allocations (invoice_id);

-- What has been seen of each credit note in the accounting system, so that an old export cannot bring one back.
CREATE TABLE credit_notes (
    customer_id TEXT COLLATE "C" NOT NULL REFERENCES customers,
    number TEXT COLLATE "C" NOT NULL,
    remaining_cents BIGINT NOT NULL CHECK (remaining_cents >= 0),
    payment_id TEXT COLLATE "C" REFERENCES payments,
    PRIMARY KEY (customer_id, number)
);

CREATE TABLE calls (
    id TEXT COLLATE "C" PRIMARY KEY,
    customer_id TEXT COLLATE "C" REFERENCES customers,
    agent_id TEXT COLLATE "C" NOT NULL,
    is_inbound BOOLEAN NOT NULL,
    number TEXT NOT NULL,
    state TEXT NOT NULL,
    is_verified BOOLEAN NOT NULL,
    conversation_id TEXT COLLATE "C" UNIQUE,
    call_sid TEXT,
    summary TEXT,
    duration_secs BIGINT,
    started_at BIGINT NOT NULL,
    open_until BIGINT NOT NULL,
    token_hash TEXT NOT NULL,
    transcript TEXT NOT NULL DEFAULT '[]',
    CHECK (customer_id IS NOT NULL OR (is_inbound AND NOT is_verified))
);
CREATE INDEX calls_by_time ON calls (started_at, id);
CREATE INDEX calls_by_customer ON calls (customer_id, started_at, id);

CREATE TABLE promises (
    id TEXT COLLATE "C" PRIMARY KEY,
    customer_id TEXT COLLATE "C" NOT NULL REFERENCES customers,
    amount_cents BIGINT NOT NULL CHECK (amount_cents > 0),
    due_date TEXT COLLATE "C" NOT NULL,
    -- What is left to collect of the invoices that they had then, once it is kept.
    leaves_cents BIGINT NOT NULL,
    created_at BIGINT NOT NULL
);
CREATE INDEX promises_by_customer ON promises (customer_id, id);
CREATE INDEX promises_by_due_date ON promises (due_date);

-- Only the ids that an event names are kept, because its body can hold bank numbers.
CREATE TABLE events (
    id TEXT COLLATE "C" PRIMARY KEY,
    kind TEXT NOT NULL,
    subjects TEXT,
    received_at BIGINT NOT NULL
);

-- Claiming a job moves its run_at to the end of the lease. Whoever holds the latest generation may finish it.
CREATE TABLE jobs (
    kind TEXT COLLATE "C" NOT NULL,
    subject TEXT COLLATE "C" NOT NULL,
    cause TEXT,
    run_at BIGINT NOT NULL,
    failures BIGINT NOT NULL DEFAULT 0,
    generation BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (kind, subject)
);
CREATE INDEX jobs_by_time ON jobs (run_at);

CREATE TABLE alerts (
    id TEXT COLLATE "C" PRIMARY KEY,
    kind TEXT NOT NULL,
    subject TEXT COLLATE "C" NOT NULL,
    customer_id TEXT COLLATE "C" REFERENCES customers,
    message TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    is_dismissed BOOLEAN NOT NULL DEFAULT FALSE,
    UNIQUE (subject, kind)
);
CREATE INDEX open_alerts ON alerts (id) WHERE NOT is_dismissed;

CREATE TABLE audit (
    seq BIGINT PRIMARY KEY,
    ts BIGINT NOT NULL,
    day TEXT COLLATE "C" NOT NULL,
    agent_id TEXT COLLATE "C" NOT NULL,
    actor_name TEXT,
    tool TEXT NOT NULL,
    params TEXT NOT NULL,
    outcome TEXT COLLATE "C" NOT NULL,
    reason TEXT,
    amount_cents BIGINT NOT NULL,
    result_id TEXT,
    customer_id TEXT COLLATE "C",
    hash TEXT NOT NULL
);
-- Asking for seq + 0 keeps a planner off the primary key, where it could pass the whole log to find a rare agent.
CREATE INDEX audit_by_agent ON audit (agent_id, outcome, (seq + 0));
CREATE INDEX audit_by_customer ON audit (customer_id, agent_id, outcome, (seq + 0)) WHERE customer_id IS NOT NULL;

CREATE TABLE users (
    id TEXT COLLATE "C" PRIMARY KEY,
    email TEXT COLLATE "C" NOT NULL UNIQUE,
    name TEXT NOT NULL,
    role TEXT NOT NULL CHECK (role IN ('owner', 'bookkeeper')),
    password_hash TEXT NOT NULL,
    created_at BIGINT NOT NULL
);

CREATE TABLE sessions (
    token_hash TEXT COLLATE "C" PRIMARY KEY,
    user_id TEXT COLLATE "C" NOT NULL REFERENCES users ON DELETE CASCADE,
    expires_at BIGINT NOT NULL
);

-- Links that create the first owner.
CREATE TABLE setup_links (
    token_hash TEXT COLLATE "C" PRIMARY KEY,
    expires_at BIGINT NOT NULL
);

-- Tries at a password, and forms sent from a customer's page.
CREATE TABLE sign_in_attempts (
    subject TEXT COLLATE "C" PRIMARY KEY,
    count BIGINT NOT NULL,
    expires_at BIGINT NOT NULL
);
CREATE INDEX sign_in_attempts_by_expiry ON sign_in_attempts (expires_at);

-- Running totals, so that no count or sum has to read all of history.

CREATE TABLE invoice_totals (
    standing TEXT NOT NULL,
    due_date TEXT COLLATE "C" NOT NULL,
    count BIGINT NOT NULL,
    balance_cents BIGINT NOT NULL,
    collectable_cents BIGINT NOT NULL,
    PRIMARY KEY (standing, due_date)
);

CREATE TABLE payment_totals (
    state TEXT NOT NULL,
    -- Empty until it is paid out.
    settled_on TEXT COLLATE "C" NOT NULL,
    agent_id TEXT COLLATE "C" NOT NULL,
    count BIGINT NOT NULL,
    total_cents BIGINT NOT NULL,
    PRIMARY KEY (state, settled_on, agent_id)
);

CREATE TABLE row_counts (
    -- A table's, or that and a state: 'approvals denied'. A name that is not here has no rows.
    name TEXT PRIMARY KEY,
    count BIGINT NOT NULL
);
INSERT INTO row_counts VALUES ('customers', 0), ('calls', 0), ('messages', 0), ('imports', 0), ('payouts', 0);

-- These lag a little behind the log.
CREATE TABLE customer_audit_totals (
    customer_id TEXT COLLATE "C" NOT NULL,
    day TEXT COLLATE "C" NOT NULL,
    agent_id TEXT COLLATE "C" NOT NULL,
    outcome TEXT COLLATE "C" NOT NULL,
    count BIGINT NOT NULL,
    first_seq BIGINT NOT NULL,
    last_seq BIGINT NOT NULL,
    PRIMARY KEY (customer_id, day, agent_id, outcome)
);

CREATE TABLE audit_totals (
    -- Empty for all days together.
    day TEXT COLLATE "C" NOT NULL,
    agent_id TEXT COLLATE "C" NOT NULL,
    outcome TEXT COLLATE "C" NOT NULL,
    count BIGINT NOT NULL,
    first_seq BIGINT NOT NULL,
    last_seq BIGINT NOT NULL,
    PRIMARY KEY (day, agent_id, outcome)
);

CREATE FUNCTION invoice_added() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    INSERT INTO invoice_totals VALUES (NEW.standing, NEW.due_date, 1, NEW.balance_cents, NEW.collectable_cents)
    ON CONFLICT (standing, due_date) DO UPDATE SET
        count = invoice_totals.count + excluded.count,
        balance_cents = invoice_totals.balance_cents + excluded.balance_cents,
        collectable_cents = invoice_totals.collectable_cents + excluded.collectable_cents;
    UPDATE customers SET
        balance_cents = balance_cents + NEW.balance_cents,
        collectable_cents = collectable_cents + NEW.collectable_cents
    WHERE id = NEW.customer_id;
    RETURN NULL;
END $$;
-- An import's batch is added to the totals all at once, when it is shown.
CREATE TRIGGER invoice_added AFTER INSERT ON invoices
    FOR EACH ROW WHEN (NEW.batch = 0) EXECUTE FUNCTION invoice_added();

CREATE FUNCTION invoice_changed() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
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
    RETURN NULL;
END $$;
CREATE TRIGGER invoice_changed AFTER UPDATE ON invoices
    FOR EACH ROW WHEN ((NEW.standing, NEW.due_date, NEW.balance_cents) <> (OLD.standing, OLD.due_date, OLD.balance_cents)) EXECUTE FUNCTION invoice_changed();

CREATE FUNCTION invoice_part_covered() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    UPDATE invoice_totals SET collectable_cents = collectable_cents + NEW.collectable_cents - OLD.collectable_cents
    WHERE standing = NEW.standing AND due_date = NEW.due_date;
    UPDATE customers SET collectable_cents = collectable_cents + NEW.collectable_cents - OLD.collectable_cents
    WHERE id = NEW.customer_id;
    RETURN NULL;
END $$;
CREATE TRIGGER invoice_part_covered AFTER UPDATE ON invoices
    FOR EACH ROW WHEN ((NEW.standing, NEW.due_date, NEW.balance_cents) = (OLD.standing, OLD.due_date, OLD.balance_cents)) EXECUTE FUNCTION invoice_part_covered();

CREATE FUNCTION row_added() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    UPDATE row_counts SET count = count + 1 WHERE name = TG_TABLE_NAME;
    RETURN NULL;
END $$;
CREATE TRIGGER customer_added AFTER INSERT ON customers
    FOR EACH ROW WHEN (NEW.batch = 0) EXECUTE FUNCTION row_added();
CREATE TRIGGER call_added AFTER INSERT ON calls
    FOR EACH ROW EXECUTE FUNCTION row_added();

CREATE FUNCTION count_by_state() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    UPDATE row_counts SET count = count - 1 WHERE name = TG_TABLE_NAME || ' ' || OLD.state;
    INSERT INTO row_counts VALUES (TG_TABLE_NAME || ' ' || NEW.state, 1)
    ON CONFLICT (name) DO UPDATE SET count = row_counts.count + 1;
    RETURN NULL;
END $$;

CREATE FUNCTION payment_added() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    INSERT INTO payment_totals VALUES (NEW.state, coalesce(NEW.settled_on, ''), NEW.agent_id, 1,
        NEW.amount_cents - NEW.refunded_cents)
    ON CONFLICT (state, settled_on, agent_id) DO UPDATE SET
        count = payment_totals.count + excluded.count,
        total_cents = payment_totals.total_cents + excluded.total_cents;
    RETURN NULL;
END $$;
CREATE TRIGGER payment_added AFTER INSERT ON payments
    FOR EACH ROW WHEN (NEW.is_ours) EXECUTE FUNCTION payment_added();

CREATE FUNCTION payment_changed() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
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
    RETURN NULL;
END $$;
CREATE TRIGGER payment_changed AFTER UPDATE OF state, settled_on, refunded_cents ON payments
    FOR EACH ROW WHEN (NEW.is_ours) EXECUTE FUNCTION payment_changed();

CREATE FUNCTION audit_is_append_only() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    RAISE EXCEPTION 'the audit log is append-only';
END $$;
CREATE TRIGGER audit_is_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON audit
    FOR EACH STATEMENT EXECUTE FUNCTION audit_is_append_only();
