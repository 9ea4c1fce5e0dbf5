CREATE FUNCTION audit_is_append_only() RETURNS trigger
    LANGUAGE plpgsql
    AS $$ BEGIN
    RAISE EXCEPTION 'the audit log is append-only';
END $$;

CREATE FUNCTION count_by_state() RETURNS trigger
    LANGUAGE plpgsql
    AS $$ BEGIN
    UPDATE row_counts SET count = count - 1 WHERE name = TG_TABLE_NAME || ' ' || OLD.state;
    INSERT INTO row_counts VALUES (TG_TABLE_NAME || ' ' || NEW.state, 1)
    ON CONFLICT (name) DO UPDATE SET count = row_counts.count + 1;
    RETURN NULL;
END $$;

CREATE FUNCTION invoice_added() RETURNS trigger
    LANGUAGE plpgsql
    AS $$ BEGIN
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

CREATE FUNCTION invoice_changed() RETURNS trigger
    LANGUAGE plpgsql
    AS $$ BEGIN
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

CREATE FUNCTION invoice_part_covered() RETURNS trigger
    LANGUAGE plpgsql
    AS $$ BEGIN
    UPDATE invoice_totals SET collectable_cents = collectable_cents + NEW.collectable_cents - OLD.collectable_cents
    WHERE standing = NEW.standing AND due_date = NEW.due_date;
    UPDATE customers SET collectable_cents = collectable_cents + NEW.collectable_cents - OLD.collectable_cents
    WHERE id = NEW.customer_id;
    RETURN NULL;
END $$;

CREATE FUNCTION payment_added() RETURNS trigger
    LANGUAGE plpgsql
    AS $$ BEGIN
    INSERT INTO payment_totals VALUES (NEW.state, coalesce(NEW.settled_on, ''), NEW.agent_id, 1,
        NEW.amount_cents - NEW.refunded_cents)
    ON CONFLICT (state, settled_on, agent_id) DO UPDATE SET
        count = payment_totals.count + excluded.count,
        total_cents = payment_totals.total_cents + excluded.total_cents;
    RETURN NULL;
END $$;

CREATE FUNCTION payment_changed() RETURNS trigger
    LANGUAGE plpgsql
    AS $$ BEGIN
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

CREATE FUNCTION row_added() RETURNS trigger
    LANGUAGE plpgsql
    AS $$ BEGIN
    UPDATE row_counts SET count = count + 1 WHERE name = TG_TABLE_NAME;
    RETURN NULL;
END $$;


CREATE TABLE _sqlx_migrations (
    version bigint NOT NULL,
    description text NOT NULL,
    installed_on timestamp with time zone DEFAULT now() NOT NULL,
    success boolean NOT NULL,
    checksum bytea NOT NULL,
    execution_time bigint NOT NULL
);

CREATE TABLE alerts (
    id text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL,
    subject text NOT NULL COLLATE pg_catalog."C",
    customer_id text COLLATE pg_catalog."C",
    message text NOT NULL,
    created_at bigint NOT NULL,
    is_dismissed boolean DEFAULT false NOT NULL
);

CREATE TABLE allocations (
    payment_id text NOT NULL COLLATE pg_catalog."C",
    invoice_id text NOT NULL COLLATE pg_catalog."C",
    amount_cents bigint NOT NULL,
    CONSTRAINT allocations_amount_cents_check CHECK ((amount_cents >= 0))
);

CREATE TABLE allowances (
    agent_id text NOT NULL COLLATE pg_catalog."C",
    day text NOT NULL COLLATE pg_catalog."C",
    spent_cents bigint NOT NULL,
    ceiling_cents bigint NOT NULL,
    CONSTRAINT within_the_grant CHECK (((spent_cents >= 0) AND (spent_cents <= ceiling_cents)))
);

CREATE TABLE approvals (
    id text NOT NULL COLLATE pg_catalog."C",
    agent_id text NOT NULL COLLATE pg_catalog."C",
    tool text NOT NULL,
    customer_id text NOT NULL COLLATE pg_catalog."C",
    amount_cents bigint NOT NULL,
    arguments text NOT NULL,
    limits text NOT NULL,
    identity text NOT NULL COLLATE pg_catalog."C",
    state text NOT NULL,
    decided_by text,
    request_id text COLLATE pg_catalog."C",
    created_at bigint NOT NULL,
    expires_at bigint NOT NULL
);

CREATE TABLE audit (
    seq bigint NOT NULL,
    ts bigint NOT NULL,
    day text NOT NULL COLLATE pg_catalog."C",
    agent_id text NOT NULL COLLATE pg_catalog."C",
    actor_name text,
    tool text NOT NULL,
    params text NOT NULL,
    outcome text NOT NULL COLLATE pg_catalog."C",
    reason text,
    amount_cents bigint NOT NULL,
    result_id text,
    customer_id text COLLATE pg_catalog."C",
    hash text NOT NULL
);

CREATE TABLE audit_totals (
    day text NOT NULL COLLATE pg_catalog."C",
    agent_id text NOT NULL COLLATE pg_catalog."C",
    outcome text NOT NULL COLLATE pg_catalog."C",
    count bigint NOT NULL,
    first_seq bigint NOT NULL,
    last_seq bigint NOT NULL
);

CREATE TABLE authorities (
    id text NOT NULL COLLATE pg_catalog."C",
    customer_id text NOT NULL COLLATE pg_catalog."C",
    pinch_source_id text NOT NULL,
    account_name text NOT NULL,
    account text NOT NULL,
    supports_realtime boolean NOT NULL,
    given_by text NOT NULL,
    given_on text NOT NULL COLLATE pg_catalog."C",
    method text NOT NULL,
    recorded_by text NOT NULL,
    max_debit_cents bigint,
    ends_on text COLLATE pg_catalog."C",
    terms text,
    withdrawn_at bigint,
    withdrawn_reason text,
    created_at bigint NOT NULL,
    CONSTRAINT account_is_masked CHECK ((length(replace(account, '•'::text, ''::text)) <= 3)),
    CONSTRAINT authorities_max_debit_cents_check CHECK ((max_debit_cents > 0))
);

CREATE TABLE bank_lines (
    id text NOT NULL COLLATE pg_catalog."C",
    fingerprint text NOT NULL COLLATE pg_catalog."C",
    date text NOT NULL COLLATE pg_catalog."C",
    amount_cents bigint NOT NULL,
    description text NOT NULL,
    state text NOT NULL COLLATE pg_catalog."C",
    why text NOT NULL,
    customer_id text COLLATE pg_catalog."C",
    invoice_ids text NOT NULL,
    payment_id text COLLATE pg_catalog."C",
    payout_id text COLLATE pg_catalog."C",
    CONSTRAINT bank_lines_amount_cents_check CHECK ((amount_cents > 0)),
    CONSTRAINT bank_lines_check CHECK (((state = 'confirmed'::text) = (payment_id IS NOT NULL)))
);

CREATE TABLE bounces (
    payment_id text NOT NULL COLLATE pg_catalog."C",
    released_on text NOT NULL COLLATE pg_catalog."C",
    failures bigint NOT NULL,
    may_retry boolean NOT NULL,
    retry_on text COLLATE pg_catalog."C"
);

CREATE TABLE business (
    id bigint NOT NULL,
    mode text,
    name text,
    abn text,
    email text,
    phone text,
    time_zone text DEFAULT 'Australia/Sydney'::text NOT NULL,
    pinch_retry_days bigint DEFAULT 7 NOT NULL,
    agents_stopped boolean DEFAULT false NOT NULL,
    call_agent_id text COLLATE pg_catalog."C",
    target_payer_id text COLLATE pg_catalog."C",
    imported_at bigint,
    pinch_checked_at bigint,
    live_confirmed_at bigint,
    probes bigint DEFAULT 0 NOT NULL,
    clock_offset_ms bigint DEFAULT 0 NOT NULL,
    audit_seq bigint DEFAULT 0 NOT NULL,
    audit_hash text DEFAULT ''::text NOT NULL,
    CONSTRAINT business_check CHECK (((clock_offset_ms = 0) OR (COALESCE(mode, ''::text) = ANY (ARRAY['demo'::text, 'simulator'::text])))),
    CONSTRAINT business_id_check CHECK ((id = 1)),
    CONSTRAINT business_mode_check CHECK ((mode = ANY (ARRAY['demo'::text, 'simulator'::text, 'sandbox'::text, 'live'::text]))),
    CONSTRAINT business_pinch_retry_days_check CHECK ((pinch_retry_days >= 0))
);

CREATE TABLE calls (
    id text NOT NULL COLLATE pg_catalog."C",
    customer_id text COLLATE pg_catalog."C",
    agent_id text NOT NULL COLLATE pg_catalog."C",
    is_inbound boolean NOT NULL,
    number text NOT NULL,
    state text NOT NULL,
    is_verified boolean NOT NULL,
    conversation_id text COLLATE pg_catalog."C",
    call_sid text,
    summary text,
    duration_secs bigint,
    started_at bigint NOT NULL,
    open_until bigint NOT NULL,
    token_hash text NOT NULL,
    transcript text DEFAULT '[]'::text NOT NULL,
    CONSTRAINT calls_check CHECK (((customer_id IS NOT NULL) OR (is_inbound AND (NOT is_verified))))
);

CREATE TABLE chases (
    customer_id text NOT NULL COLLATE pg_catalog."C",
    refused_channels text,
    is_exempt boolean DEFAULT false NOT NULL,
    began_on text COLLATE pg_catalog."C",
    step_days bigint,
    stepped_on text COLLATE pg_catalog."C",
    is_handed_over boolean DEFAULT false NOT NULL
);

CREATE TABLE chasing (
    id bigint NOT NULL,
    settings text,
    reported_seq bigint DEFAULT 0 NOT NULL,
    CONSTRAINT chasing_id_check CHECK ((id = 1))
);

CREATE TABLE checkouts (
    id text NOT NULL COLLATE pg_catalog."C",
    customer_id text NOT NULL COLLATE pg_catalog."C",
    amount_cents bigint NOT NULL,
    return_hash text NOT NULL COLLATE pg_catalog."C",
    pinch_link_id text NOT NULL,
    url text NOT NULL,
    paid_cents bigint NOT NULL,
    expires_at bigint NOT NULL,
    closed_at bigint,
    CONSTRAINT checkouts_amount_cents_check CHECK ((amount_cents > 0))
);

CREATE TABLE credit_notes (
    customer_id text NOT NULL COLLATE pg_catalog."C",
    number text NOT NULL COLLATE pg_catalog."C",
    remaining_cents bigint NOT NULL,
    payment_id text COLLATE pg_catalog."C",
    CONSTRAINT credit_notes_remaining_cents_check CHECK ((remaining_cents >= 0))
);

CREATE TABLE customer_audit_totals (
    customer_id text NOT NULL COLLATE pg_catalog."C",
    day text NOT NULL COLLATE pg_catalog."C",
    agent_id text NOT NULL COLLATE pg_catalog."C",
    outcome text NOT NULL COLLATE pg_catalog."C",
    count bigint NOT NULL,
    first_seq bigint NOT NULL,
    last_seq bigint NOT NULL
);

CREATE TABLE customer_links (
    token_hash text NOT NULL COLLATE pg_catalog."C",
    customer_id text NOT NULL COLLATE pg_catalog."C",
    recipient text NOT NULL,
    expires_at bigint NOT NULL
);

CREATE TABLE customers (
    id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL,
    name_key text NOT NULL COLLATE pg_catalog."C",
    email text,
    mobile text,
    state text,
    postcode text,
    pinch_payer_id text COLLATE pg_catalog."C",
    hold_reason text,
    is_demo boolean NOT NULL,
    identity_waived boolean DEFAULT false NOT NULL,
    identity_failures bigint DEFAULT 0 NOT NULL,
    has_bank_match boolean DEFAULT false NOT NULL,
    shares_pinch boolean DEFAULT false NOT NULL,
    batch bigint DEFAULT 0 NOT NULL,
    balance_cents bigint NOT NULL,
    collectable_cents bigint NOT NULL,
    created_at bigint NOT NULL,
    CONSTRAINT customers_check CHECK (((collectable_cents >= 0) AND (collectable_cents <= balance_cents)))
);

CREATE TABLE events (
    id text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL,
    subjects text,
    received_at bigint NOT NULL
);

CREATE TABLE exempt_invoices (
    invoice_id text NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE found_accounts (
    pinch_source_id text NOT NULL COLLATE pg_catalog."C",
    customer_id text NOT NULL COLLATE pg_catalog."C",
    account_name text NOT NULL,
    account text NOT NULL,
    agreed_on text COLLATE pg_catalog."C",
    CONSTRAINT found_account_is_masked CHECK ((length(replace(account, '•'::text, ''::text)) <= 3))
);

CREATE TABLE grant_customers (
    agent_id text NOT NULL COLLATE pg_catalog."C",
    customer_id text NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE grants (
    agent_id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL,
    key_hash text NOT NULL,
    max_per_transaction_cents bigint NOT NULL,
    max_daily_cents bigint NOT NULL,
    max_monthly_cents bigint,
    allowed_tools text NOT NULL,
    is_scoped boolean NOT NULL,
    active boolean NOT NULL,
    ask_owner boolean NOT NULL,
    expires_at bigint,
    created_at bigint NOT NULL,
    updated_at bigint NOT NULL,
    CONSTRAINT grants_max_daily_cents_check CHECK ((max_daily_cents > 0)),
    CONSTRAINT grants_max_monthly_cents_check CHECK ((max_monthly_cents > 0)),
    CONSTRAINT grants_max_per_transaction_cents_check CHECK ((max_per_transaction_cents > 0))
);

CREATE TABLE import_choices (
    signature_hash text NOT NULL,
    signature text NOT NULL,
    choices text NOT NULL,
    chosen_at bigint NOT NULL
);

CREATE TABLE import_parts (
    import_id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL,
    seq bigint NOT NULL,
    body text NOT NULL
);

CREATE TABLE imported (
    id bigint NOT NULL,
    shown_batch bigint DEFAULT 0 NOT NULL,
    staged_from text,
    as_at text,
    newest_invoice_on text,
    reported_on text,
    CONSTRAINT imported_id_check CHECK ((id = 1))
);

CREATE TABLE imports (
    id text NOT NULL COLLATE pg_catalog."C",
    file_name text NOT NULL,
    actor_name text,
    state text NOT NULL,
    outline text,
    summary text,
    problem text,
    chosen_sheet text,
    percent bigint NOT NULL,
    created_at bigint NOT NULL,
    touched_at bigint NOT NULL
);

CREATE TABLE invoice_totals (
    standing text NOT NULL,
    due_date text NOT NULL COLLATE pg_catalog."C",
    count bigint NOT NULL,
    balance_cents bigint NOT NULL,
    collectable_cents bigint NOT NULL
);

CREATE TABLE invoices (
    id text NOT NULL COLLATE pg_catalog."C",
    number text NOT NULL COLLATE pg_catalog."C",
    number_key text NOT NULL COLLATE pg_catalog."C",
    customer_id text NOT NULL COLLATE pg_catalog."C",
    description text NOT NULL,
    issued_on text COLLATE pg_catalog."C",
    due_date text NOT NULL COLLATE pg_catalog."C",
    amount_cents bigint NOT NULL,
    credited_cents bigint NOT NULL,
    paid_cents bigint NOT NULL,
    pending_cents bigint NOT NULL,
    is_void boolean NOT NULL,
    origin text NOT NULL,
    batch bigint DEFAULT 0 NOT NULL,
    stated_cents bigint,
    doubted_cents bigint DEFAULT 0 NOT NULL,
    is_overrun boolean DEFAULT false NOT NULL,
    created_at bigint NOT NULL,
    balance_cents bigint GENERATED ALWAYS AS (((amount_cents - credited_cents) - paid_cents)) STORED,
    collectable_cents bigint GENERATED ALWAYS AS ((((amount_cents - credited_cents) - paid_cents) - pending_cents)) STORED,
    is_open boolean GENERATED ALWAYS AS (((credited_cents + paid_cents) < amount_cents)) STORED,
    standing text GENERATED ALWAYS AS (
CASE
    WHEN (((credited_cents + paid_cents) + pending_cents) < amount_cents) THEN 'collectable'::text
    WHEN (pending_cents > 0) THEN 'covered'::text
    ELSE 'closed'::text
END) STORED,
    CONSTRAINT invoices_amount_cents_check CHECK ((amount_cents > 0)),
    CONSTRAINT invoices_credited_cents_check CHECK ((credited_cents >= 0)),
    CONSTRAINT invoices_paid_cents_check CHECK ((paid_cents >= 0)),
    CONSTRAINT invoices_pending_cents_check CHECK ((pending_cents >= 0)),
    CONSTRAINT never_more_than_is_owed CHECK ((((credited_cents + paid_cents) + pending_cents) <= amount_cents))
);

CREATE TABLE jobs (
    kind text NOT NULL COLLATE pg_catalog."C",
    subject text NOT NULL COLLATE pg_catalog."C",
    cause text,
    run_at bigint NOT NULL,
    failures bigint DEFAULT 0 NOT NULL,
    generation bigint DEFAULT 0 NOT NULL
);

CREATE TABLE lost_days (
    first_day text NOT NULL COLLATE pg_catalog."C",
    last_day text NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE messages (
    id text NOT NULL COLLATE pg_catalog."C",
    customer_id text COLLATE pg_catalog."C",
    agent_id text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL,
    channel text NOT NULL,
    about text COLLATE pg_catalog."C",
    is_asked_for boolean NOT NULL,
    is_contact boolean NOT NULL,
    step_days bigint,
    state text NOT NULL,
    reason text,
    recipient text,
    subject text,
    body text,
    text_id text,
    created_at bigint NOT NULL,
    sent_at bigint
);

CREATE TABLE payment_totals (
    state text NOT NULL,
    settled_on text NOT NULL COLLATE pg_catalog."C",
    agent_id text NOT NULL COLLATE pg_catalog."C",
    count bigint NOT NULL,
    total_cents bigint NOT NULL
);

CREATE TABLE payments (
    id text NOT NULL COLLATE pg_catalog."C",
    customer_id text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL,
    state text NOT NULL,
    amount_cents bigint NOT NULL,
    unallocated_cents bigint NOT NULL,
    refunded_cents bigint DEFAULT 0 NOT NULL,
    set_aside_cents bigint DEFAULT 0 NOT NULL,
    description text NOT NULL,
    debit_date text NOT NULL COLLATE pg_catalog."C",
    authority_id text COLLATE pg_catalog."C",
    request_id text COLLATE pg_catalog."C",
    plan_id text COLLATE pg_catalog."C",
    agent_id text NOT NULL COLLATE pg_catalog."C",
    counted_on text COLLATE pg_catalog."C",
    pinch_id text COLLATE pg_catalog."C",
    dishonour_code text,
    retry_until bigint,
    settled_on text COLLATE pg_catalog."C",
    cancel_reason text,
    replaced_by text COLLATE pg_catalog."C",
    entry_key text COLLATE pg_catalog."C",
    version bigint NOT NULL,
    created_at bigint NOT NULL,
    is_pending boolean GENERATED ALWAYS AS (((state = ANY (ARRAY['held'::text, 'unknown'::text, 'scheduled'::text, 'processing'::text])) OR (retry_until IS NOT NULL))) STORED,
    is_ours boolean GENERATED ALWAYS AS (((kind <> 'credit'::text) AND (kind <> 'transfer'::text) AND (kind <> 'cash'::text) AND (kind <> 'write_off'::text) AND (kind <> 'external'::text))) STORED,
    CONSTRAINT never_more_than_was_paid CHECK ((((unallocated_cents + refunded_cents) + set_aside_cents) <= amount_cents)),
    CONSTRAINT no_debit_without_authority CHECK (((NOT is_ours) OR (kind = 'link'::text) OR (authority_id IS NOT NULL))),
    CONSTRAINT payments_amount_cents_check CHECK ((amount_cents > 0)),
    CONSTRAINT payments_check CHECK (((unallocated_cents >= 0) AND (unallocated_cents <= amount_cents))),
    CONSTRAINT payments_refunded_cents_check CHECK ((refunded_cents >= 0)),
    CONSTRAINT payments_set_aside_cents_check CHECK ((set_aside_cents >= 0)),
    CONSTRAINT payments_state_check CHECK ((state = ANY (ARRAY['held'::text, 'unknown'::text, 'scheduled'::text, 'processing'::text, 'approved'::text, 'settled'::text, 'dishonoured'::text, 'cancelled'::text])))
);

CREATE TABLE payout_items (
    payout_id text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL,
    pinch_id text COLLATE pg_catalog."C",
    gross_cents bigint NOT NULL,
    fees_cents bigint NOT NULL,
    total_cents bigint NOT NULL
);

CREATE TABLE payouts (
    id text NOT NULL COLLATE pg_catalog."C",
    date text NOT NULL COLLATE pg_catalog."C",
    status text NOT NULL,
    reference text,
    amount_cents bigint NOT NULL,
    fees_cents bigint NOT NULL,
    items_cents bigint NOT NULL,
    exceptions bigint NOT NULL,
    urgency text GENERATED ALWAYS AS ((
CASE
    WHEN (exceptions > 0) THEN 'a'::text
    ELSE ''::text
END || date)) STORED COLLATE pg_catalog."C"
);

CREATE TABLE plans (
    id text NOT NULL COLLATE pg_catalog."C",
    customer_id text NOT NULL COLLATE pg_catalog."C",
    request_id text NOT NULL COLLATE pg_catalog."C",
    state text NOT NULL,
    total_cents bigint NOT NULL,
    instalments bigint NOT NULL,
    frequency text NOT NULL,
    start_date text NOT NULL COLLATE pg_catalog."C",
    description text NOT NULL,
    pinch_plan_id text,
    pinch_subscription_id text COLLATE pg_catalog."C",
    created_at bigint NOT NULL,
    CONSTRAINT plans_instalments_check CHECK (((instalments >= 2) AND (instalments <= 6))),
    CONSTRAINT plans_state_check CHECK ((state = ANY (ARRAY['pending'::text, 'active'::text, 'cancelling'::text, 'cancelled'::text, 'complete'::text, 'failed'::text]))),
    CONSTRAINT plans_total_cents_check CHECK ((total_cents > 0))
);

CREATE TABLE promises (
    id text NOT NULL COLLATE pg_catalog."C",
    customer_id text NOT NULL COLLATE pg_catalog."C",
    amount_cents bigint NOT NULL,
    due_date text NOT NULL COLLATE pg_catalog."C",
    leaves_cents bigint NOT NULL,
    created_at bigint NOT NULL,
    CONSTRAINT promises_amount_cents_check CHECK ((amount_cents > 0))
);

CREATE TABLE report_parts (
    report_id text NOT NULL COLLATE pg_catalog."C",
    parts_left bigint NOT NULL,
    body text NOT NULL
);

CREATE TABLE requests (
    id text NOT NULL COLLATE pg_catalog."C",
    agent_id text NOT NULL COLLATE pg_catalog."C",
    tool text NOT NULL,
    customer_id text NOT NULL COLLATE pg_catalog."C",
    nonce text NOT NULL,
    idempotency_key text COLLATE pg_catalog."C",
    fingerprint text NOT NULL COLLATE pg_catalog."C",
    step text NOT NULL,
    step_at bigint NOT NULL,
    invoice_id text COLLATE pg_catalog."C",
    replaces_id text COLLATE pg_catalog."C",
    failure text,
    created_at bigint NOT NULL,
    CONSTRAINT requests_step_check CHECK ((step = ANY (ARRAY['replacing'::text, 'sending'::text, 'searching'::text, 'done'::text, 'failed'::text, 'abandoned'::text])))
);

CREATE TABLE resolutions (
    id text NOT NULL COLLATE pg_catalog."C",
    subject text NOT NULL COLLATE pg_catalog."C",
    at_stake_cents bigint NOT NULL,
    action text NOT NULL,
    note text NOT NULL,
    resolved_by text NOT NULL,
    resolved_on text NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE reversals (
    id text NOT NULL COLLATE pg_catalog."C",
    payment_id text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL,
    state text NOT NULL,
    amount_cents bigint NOT NULL,
    reason text NOT NULL,
    made_on text NOT NULL COLLATE pg_catalog."C",
    reopens boolean NOT NULL,
    credit_id text COLLATE pg_catalog."C",
    pinch_id text COLLATE pg_catalog."C",
    entry_key text COLLATE pg_catalog."C",
    failure text,
    created_at bigint NOT NULL,
    CONSTRAINT reversals_amount_cents_check CHECK ((amount_cents > 0))
);

CREATE TABLE row_counts (
    name text NOT NULL,
    count bigint NOT NULL
);

CREATE TABLE sessions (
    token_hash text NOT NULL COLLATE pg_catalog."C",
    user_id text NOT NULL COLLATE pg_catalog."C",
    expires_at bigint NOT NULL
);

CREATE TABLE setup_links (
    token_hash text NOT NULL COLLATE pg_catalog."C",
    expires_at bigint NOT NULL
);

CREATE TABLE shared_payers (
    id text NOT NULL COLLATE pg_catalog."C",
    customer_id text NOT NULL COLLATE pg_catalog."C",
    is_pulled boolean DEFAULT true NOT NULL
);

CREATE TABLE sign_in_attempts (
    subject text NOT NULL COLLATE pg_catalog."C",
    count bigint NOT NULL,
    expires_at bigint NOT NULL
);

CREATE TABLE stopped_numbers (
    number text NOT NULL
);

CREATE TABLE templates (
    kind text NOT NULL,
    subject text NOT NULL,
    email text NOT NULL,
    sms text NOT NULL
);

CREATE TABLE users (
    id text NOT NULL COLLATE pg_catalog."C",
    email text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL,
    role text NOT NULL,
    password_hash text NOT NULL,
    created_at bigint NOT NULL,
    CONSTRAINT users_role_check CHECK ((role = ANY (ARRAY['owner'::text, 'bookkeeper'::text])))
);

INSERT INTO _sqlx_migrations VALUES (1, 'books', '2027-01-05 18:33:26.227425+00', true, '\x38adeef50d24429d7e8e3bcec299970068c1b5f1a16f8d765ee86b997048c7f8683e71d167bd40284347620dadf53e83', 80746511);
INSERT INTO _sqlx_migrations VALUES (2, 'imports', '2027-01-05 18:33:26.310226+00', true, '\x295e7561d90d6871638fdb55db24537f6402cfb29dd2e65258727c2b2a3f5aae42b8628f17aa59e9fd12712d4b76aa12', 18517730);
INSERT INTO _sqlx_migrations VALUES (3, 'chasing', '2027-01-05 18:33:26.328129+00', true, '\xea4849619f2d539a174b03f42af75dd45288373468f67a1c596d60afbc7c87a06d2d54d028970d9a7445318d62dec29d', 29298080);
INSERT INTO _sqlx_migrations VALUES (4, 'reconciling', '2027-01-05 18:33:26.358029+00', true, '\xf8abf330159a88cc1f735dbf67afdfbb26c680ccc0254723d150c9e5fe566ac1a5ad98c52ccf3734b5de85083b1e35a1', 24942162);
INSERT INTO _sqlx_migrations VALUES (5, 'restores', '2027-01-05 18:33:26.386215+00', true, '\x94f115742ab055788c32399f826c55e85eeb062dafac7359518ee87fef3bc1e79a18aba31a2a4f3be6e69c219611ec28', 5205793);

INSERT INTO alerts VALUES ('alert_66456d7869771c5c036df', 'restored', 'restore_66456d78696d2b135c794', NULL, 'These books were restored from a backup that ends on Monday 1 March 2027, so agents and the autopilot are stopped. Later payments are read back from Pinch. Before you start them again, import your latest invoices and bank statement, pull in from Pinch, and redo any later holds, disputes, withdrawn authorities, opt-outs, and changes to agents, keys and users.', 1803855901121, false);
INSERT INTO alerts VALUES ('alert_66456d7c03a8e99969e98', 'overpaid', 'pay_66456d7c010fc8338b5be', 'cus_66456d7bfba7ed1e3bb92', 'A payment of $260.00 is $60.00 more than this customer owes. It will go towards their next invoice, unless you refund it.', 1803856502563, false);
INSERT INTO alerts VALUES ('alert_66456d8002eb1f0fbd7c9', 'differs_at_pinch', 'rev_66456d7f68ca134f8ec55', 'cus_66456d7b6b34efdb60e62', 'A refund of $100.00 failed, so the customer has not had it.', 1804461000024, false);
INSERT INTO alerts VALUES ('alert_66456d80562a3148d52be', 'account_flagged', 'cus_66456d804bf8890f9945a:dispute', 'cus_66456d804bf8890f9945a', 'They dispute the debt, so their account is on hold.', 1804461000386, false);
INSERT INTO alerts VALUES ('alert_66456d82735526a941cab', 'dishonoured', 'pay_66456d7a0791d6c0b9d05', 'cus_66456d79f581b79fd46e1', 'A debit of $180.00 bounced (insufficient funds). It can be collected again.', 1804730400028, false);
INSERT INTO alerts VALUES ('alert_66456d82c9de25fb7b11b', 'dishonoured', 'pay_66456d80ecdc9b39461ff', 'cus_66456d80deee8e7252a91', 'A debit of $170.00 bounced (insufficient funds). Pinch may try it again, so it cannot be collected another way until 20 March 2027.', 1804806000153, false);
INSERT INTO alerts VALUES ('alert_66456d834ff1fe250f2ab', 'dishonoured', 'pay_66456d7b0d4c9cf21c763', 'cus_66456d7afc24aae8deb07', 'A debit of $300.00 bounced (blocked by bank). That bank account cannot be debited again without a new authority.', 1804892400698, false);

INSERT INTO allocations VALUES ('pay_66456d7748ac45dd34937', 'inv_66456d77287a843a429dc', 0);
INSERT INTO allocations VALUES ('pay_66456d774d5fa2c72bce6', 'inv_66456d771888da878a8ae', 30000);
INSERT INTO allocations VALUES ('pay_66456d797f6cd040a9b98', 'inv_66456d7777a2b606b08aa', 21000);
INSERT INTO allocations VALUES ('pay_66456d79ee73daafc2f3b', 'inv_66456d79dfb1094a4bbd6', 15000);
INSERT INTO allocations VALUES ('pay_66456d7a0791d6c0b9d05', 'inv_66456d79f7983ae4be832', 18000);
INSERT INTO allocations VALUES ('pay_66456d7a2a05e9d46ac57', 'inv_66456d7a1a0e678a76096', 20000);
INSERT INTO allocations VALUES ('pay_66456d7a2af705d73ab36', 'inv_66456d7a1a0e678a76096', 20000);
INSERT INTO allocations VALUES ('pay_66456d7a2b5a7252436b3', 'inv_66456d7a1a0e678a76096', 20000);
INSERT INTO allocations VALUES ('pay_66456d7a2cb523473a031', 'inv_66456d7a1a0e678a76096', 20000);
INSERT INTO allocations VALUES ('pay_66456d7b956c37c3dd07a', 'inv_66456d7b863a6e15b432e', 40000);
INSERT INTO allocations VALUES ('pay_66456d7bad3945efb3820', 'inv_66456d7b9e69b4f806b0a', 40000);
INSERT INTO allocations VALUES ('pay_66456d7bbcff44e357534', 'inv_66456d7bbaf83d58539be', 20000);
INSERT INTO allocations VALUES ('pay_66456d7bc7f8138dbec93', 'inv_66456d7bc47903d59ad81', 5000);
INSERT INTO allocations VALUES ('pay_66456d7bd5903fad25fc4', 'inv_66456d7bd12349dbe86c8', 6000);
INSERT INTO allocations VALUES ('pay_66456d7bf4ae375fe22e7', 'inv_66456d7bf142f981cbd2c', 20000);
INSERT INTO allocations VALUES ('pay_66456d7c010fc8338b5be', 'inv_66456d7bff2e2c70f1983', 20000);
INSERT INTO allocations VALUES ('pay_66456d7c0dc7130020cc6', 'inv_66456d7c0b033afd310e8', 20000);
INSERT INTO allocations VALUES ('pay_66456d7c176983733d57d', 'inv_66456d7c1424b9e852841', 20000);
INSERT INTO allocations VALUES ('pay_66456d7c1fed150838b4f', 'inv_66456d7c1d4147e035254', 20000);
INSERT INTO allocations VALUES ('pay_66456d7c2a2c4c9f33e2e', 'inv_66456d7c275105272b33a', 12500);
INSERT INTO allocations VALUES ('pay_66456d7c42f90a44acd67', 'inv_66456d7c3453c3f8fd1da', 7000);
INSERT INTO allocations VALUES ('pay_66456d7c9a37cd378dd65', 'inv_66456d7c9625262467cd6', 12000);
INSERT INTO allocations VALUES ('pay_66456d7cb80d90ebacbe0', 'inv_66456d7c9625605d737c1', 10000);
INSERT INTO allocations VALUES ('pay_66456d7cc6d736270110c', 'inv_66456d7c962588e7ea485', 10000);
INSERT INTO allocations VALUES ('pay_66456d7cd732423e5f082', 'inv_66456d7c9625a506a8cc6', 10000);
INSERT INTO allocations VALUES ('pay_66456d7cfb7b06214e3ff', 'inv_66456d7a3898c7bf4c1a4', 19000);
INSERT INTO allocations VALUES ('pay_66456d7b65df8b0207e30', 'inv_66456d7b57568f10147a4', 0);
INSERT INTO allocations VALUES ('pay_66456d7e13d60d9c07821', 'inv_66456d7b57568f10147a4', 30000);
INSERT INTO allocations VALUES ('pay_66456d7ade9b959d65aec', 'inv_66456d7acee4498f02d4a', 20000);
INSERT INTO allocations VALUES ('pay_66456d7f49554d00ea269', 'inv_66456d7acee4498f02d4a', 10000);
INSERT INTO allocations VALUES ('pay_66456d7b0d4c9cf21c763', 'inv_66456d7afeba6dd145768', 20000);
INSERT INTO allocations VALUES ('pay_66456d7f5444af6e2ff6b', 'inv_66456d7afeba6dd145768', 10000);
INSERT INTO allocations VALUES ('pay_66456d7b22c3a8147940d', 'inv_66456d7b16fcdf49b7e53', 20000);
INSERT INTO allocations VALUES ('pay_66456d7f5eebda9c7aab9', 'inv_66456d7b16fcdf49b7e53', 10000);
INSERT INTO allocations VALUES ('pay_66456d7f69b57ebf676da', 'inv_66456d7b6efc6437ea1a9', 10000);
INSERT INTO allocations VALUES ('pay_66456d7b7c11b1036dadc', 'inv_66456d7b6efc6437ea1a9', 30000);
INSERT INTO allocations VALUES ('pay_66456d80d9c89efe31d9f', 'inv_66456d80ce0e84212aa2b', 14000);
INSERT INTO allocations VALUES ('pay_66456d80ecdc9b39461ff', 'inv_66456d80e22df2c4259b0', 17000);
INSERT INTO allocations VALUES ('pay_66456d82f60cc5f132adf', 'inv_66456d82e4e8425dfe2a0', 13000);
INSERT INTO allocations VALUES ('pay_66456d830c5f1f953426c', 'inv_66456d83002a82e2518e6', 45000);
INSERT INTO allocations VALUES ('pay_66456d7af660ba40cfff1', 'inv_66456d7ae7d0476aa5065', 20000);
INSERT INTO allocations VALUES ('pay_66456d83c6a10e71955bc', 'inv_66456d7ae7d0476aa5065', 10000);
INSERT INTO allocations VALUES ('pay_66456d7b4b66ccfa74a04', 'inv_66456d7b2d4dbdd5b7a13', 20000);
INSERT INTO allocations VALUES ('pay_66456d83cef26fbe94be3', 'inv_66456d7b2d4dbdd5b7a13', 10000);
INSERT INTO allocations VALUES ('pay_66456d83e3cc2070695dd', 'inv_66456d83d8bf1f6221880', 12000);
INSERT INTO allocations VALUES ('pay_66456d8425218bc9ff9da', 'inv_66456d79d2c42b6898234', 34400);
INSERT INTO allocations VALUES ('pay_66456d8466b3dac088058', 'inv_66456d84304e2b4e8cce3', 36000);

INSERT INTO allowances VALUES ('collector', '2027-03-10', 31000, 4000000);
INSERT INTO allowances VALUES ('collector', '2027-03-12', 58000, 4000000);
INSERT INTO allowances VALUES ('collector', '2027-03-01', 355000, 4000000);
INSERT INTO allowances VALUES ('collector', '2027-03-15', 12000, 4000000);
INSERT INTO allowances VALUES ('scoped', '2027-03-15', 36000, 36000);

INSERT INTO approvals VALUES ('approval_66456d8461ec6205496ea', 'scoped', 'charge_now', 'cus_66456d842bf1554805b95', 36000, '{"amountCents":36000,"description":"Repairs","payerId":"cus_66456d842bf1554805b95"}', '["exceeds_per_transaction_limit"]', 'bcbede69a0fdcd280b41668430ea47641dbde756adcd83430e2e72d9e29a5c99', 'approved', 'The admin key', 'req_66456d846685a4926a1a2', 1805065200971, 1805238000994);
INSERT INTO approvals VALUES ('approval_66456d846fd18795c86c9', 'scoped', 'charge_now', 'cus_66456d843bbb17809d8fb', 36000, '{"amountCents":36000,"description":"Repairs","payerId":"cus_66456d843bbb17809d8fb"}', '["exceeds_per_transaction_limit"]', '5a55cd1819f1f8bb4835ba046b62496e0f43f5dae8a9e63c9da9f6ff69067f8f', 'denied', 'The admin key', NULL, 1805065201030, 1805238001081);
INSERT INTO approvals VALUES ('approval_66456d84817185ad3d75e', 'scoped', 'charge_now', 'cus_66456d8446fcb2124e9ce', 36000, '{"amountCents":36000,"description":"Repairs","payerId":"cus_66456d8446fcb2124e9ce"}', '["exceeds_per_transaction_limit"]', '568a598408af0b424b33034d866e7c4bf7845a3afc9cdc2a5786802094ecd218', 'pending', NULL, NULL, 1805065201104, 1805238001104);

INSERT INTO audit VALUES (1, 1803855600277, '2027-03-01', 'admin', 'Owner', 'first_owner_created', '{"email":"owner@example.com"}', 'allowed', NULL, 0, NULL, NULL, '667d7da8a96f04903d90adb8020c1a67908be7565724fbf1599c0b927cd951b5');
INSERT INTO audit VALUES (2, 1803855600461, '2027-03-01', 'admin', 'Owner', 'sign_in', '{"email":"owner@example.com"}', 'allowed', NULL, 0, NULL, NULL, '30dd51c9d406171a4b1efb2d6f6797fad9138f689cd1954ecd6b51f1796700c7');
INSERT INTO audit VALUES (3, 1803855600534, '2027-03-01', 'admin', 'Owner', 'admin_add_user', '{"email":"bookkeeper@example.com","name":"Bookkeeper","role":"bookkeeper"}', 'allowed', NULL, 0, 'user_66456d77035c006bc964a', NULL, '27629caef1d45378ad0c5bf897658c74ae5855fa10c708cd50c166ae26801fcf');
INSERT INTO audit VALUES (4, 1803855600545, '2027-03-01', 'admin', 'The admin key', 'admin_create_grant', '{"agentId":"collector","maxDailyCents":4000000,"maxPerTransactionCents":200000,"name":"Collector"}', 'allowed', NULL, 0, 'collector', NULL, 'fd1d0e111e3e56fb6e9943fdbc4325ca7d0ea4a9f49094ca71bf852832f99b0d');
INSERT INTO audit VALUES (5, 1803855600568, '2027-03-01', 'admin', 'The admin key', 'admin_update_settings', '{"callAgentId":"collector","email":"accounts@example.com","name":"Format One Plumbing"}', 'allowed', NULL, 0, NULL, NULL, 'c01a3bb897e9188d49cacbaa247a63d59d024f16f274eaa0a4c5ef9c36dbc95d');
INSERT INTO audit VALUES (6, 1803855600579, '2027-03-01', 'admin', 'The admin key', 'admin_save_template', '{"kind":"reminder"}', 'allowed', NULL, 0, NULL, NULL, '38e5f00f8a483a47221754d31074e95385e1dc055c9dc1b9cf1669d2521beb4d');
INSERT INTO audit VALUES (7, 1803855600597, '2027-03-01', 'admin', 'The admin key', 'admin_create_payer', '{"email":"external.debit.co@example.com","name":"External Debit Co","state":"NSW"}', 'allowed', NULL, 0, 'cus_66456d771293ef8e74a49', 'cus_66456d771293ef8e74a49', 'dd5eed407c97622b9dc56dae2d5f3f5e68fdc43d980c4d2e478c66bc461035f2');
INSERT INTO audit VALUES (8, 1803855600618, '2027-03-01', 'admin', 'The admin key', 'admin_create_invoice', '{"amountCents":50000,"description":"Repairs","dueDate":"2027-02-15","number":"INV-1001","payerId":"cus_66456d771293ef8e74a49"}', 'allowed', NULL, 50000, 'inv_66456d771888da878a8ae', 'cus_66456d771293ef8e74a49', 'cddf76c23cbd249e0123f8af3f16998326f5dcb454d9b3383968d11b84c96a25');
INSERT INTO audit VALUES (9, 1803855600668, '2027-03-01', 'admin', 'The admin key', 'admin_create_payer', '{"email":"external.set.aside.co@example.com","name":"External Set Aside Co","state":"NSW"}', 'allowed', NULL, 0, 'cus_66456d7723e17485f6439', 'cus_66456d7723e17485f6439', '7833cc2868880124523c9ca7f0f17fff6922c5f33a06ef9e7fd0b13b45097f15');
INSERT INTO audit VALUES (10, 1803855600685, '2027-03-01', 'admin', 'The admin key', 'admin_create_invoice', '{"amountCents":50000,"description":"Repairs","dueDate":"2027-02-15","number":"INV-1002","payerId":"cus_66456d7723e17485f6439"}', 'allowed', NULL, 50000, 'inv_66456d77287a843a429dc', 'cus_66456d7723e17485f6439', '6d127eba72fc57adcd53b00eb7f6b99ab7de3e0ef3af207db2840f044fb2cf04');
INSERT INTO audit VALUES (11, 1803855600723, '2027-03-01', 'admin', 'The admin key', 'admin_pull_pinch', '{}', 'allowed', NULL, 0, NULL, NULL, '672da1a8d5bd7e09af5e1c99b98a8ff517cb076d0d20e1e60f03cfbd89a68e07');
INSERT INTO audit VALUES (12, 1803855600741, '2027-03-01', 'system', NULL, 'payer_linked', '{"pinchPayerId":"pyr_CHJn1NeRpDu6MJ"}', 'allowed', NULL, 0, NULL, 'cus_66456d771293ef8e74a49', '928785fac38564f2f6af1145e1d9799ee5699fccdf51876c94399e0d761e5f62');
INSERT INTO audit VALUES (13, 1803855600741, '2027-03-01', 'system', NULL, 'payer_linked', '{"pinchPayerId":"pyr_9kCoe6eIzP4kev"}', 'allowed', NULL, 0, NULL, 'cus_66456d7723e17485f6439', 'e773d6ebb247f4e43234df78881833139944d02b9342000d0f7e85487b61205c');
INSERT INTO audit VALUES (14, 1803855600769, '2027-03-01', 'admin', 'The admin key', 'admin_advance_clock', '{"to":"2027-02-28T23:05:00Z"}', 'allowed', NULL, 0, NULL, NULL, '7a723c79e159053e6b3acd3af554f3dc7eb0c6b0b1a0914e1fce326e2546e200');
INSERT INTO audit VALUES (15, 1803855600798, '2027-03-01', 'system', NULL, 'payment_found', '{"pinchId":"pmt_HZcLu6RqIOW19T"}', 'allowed', NULL, 9900, 'pay_66456d7748ac45dd34937', 'cus_66456d7723e17485f6439', 'ca57f908a9344225583eb398a394d515b588eb6c9c8e3dba1f1cdb536eb44568');
INSERT INTO audit VALUES (16, 1803855600832, '2027-03-01', 'system', NULL, 'payment_found', '{"pinchId":"pmt_E9W1erxMnlBo1Q"}', 'allowed', NULL, 30000, 'pay_66456d774d5fa2c72bce6', 'cus_66456d771293ef8e74a49', '4b148b64d3ac2d6596e453be0496351ee5ab1b8ba9ae12dee203fe27f7c12e27');
INSERT INTO audit VALUES (17, 1803855900095, '2027-03-01', 'admin', 'The admin key', 'admin_set_aside', '{"paymentId":"pay_66456d7748ac45dd34937"}', 'allowed', NULL, 9900, 'pay_66456d7748ac45dd34937', 'cus_66456d7723e17485f6439', '5c5797a4efbbf18ed13053e91c53bd6be14aaf19e2dd059e7ffa1e2413e5f60a');
INSERT INTO audit VALUES (18, 1803855900119, '2027-03-01', 'admin', 'The admin key', 'admin_create_payer', '{"email":"restored.debit.co@example.com","name":"Restored Debit Co","state":"NSW"}', 'allowed', NULL, 0, 'cus_66456d77748692eded003', 'cus_66456d77748692eded003', 'cf5d94c9e4526ac033fb8209efb44b688bcab41fa42a5f1dcfa2a92e1e9acfb3');
INSERT INTO audit VALUES (19, 1803855900131, '2027-03-01', 'admin', 'The admin key', 'admin_create_invoice', '{"amountCents":21000,"description":"Repairs","dueDate":"2027-02-15","number":"INV-1003","payerId":"cus_66456d77748692eded003"}', 'allowed', NULL, 21000, 'inv_66456d7777a2b606b08aa', 'cus_66456d77748692eded003', 'aee59c5add9f14b3f93c552cfac88710ed411b87154448a784393dcee3daf50c');
INSERT INTO audit VALUES (20, 1803855900143, '2027-03-01', 'admin', 'The admin key', 'admin_record_authority', '{"accountName":"Restored Debit Co","accountNumber":"•••••123","bsb":"•••000","givenBy":"Accounts office","method":"written","payerId":"cus_66456d77748692eded003"}', 'allowed', NULL, 0, NULL, 'cus_66456d77748692eded003', '702660d8dee94dc244631552a96db5b37fae2a3f094e4fbed7845c5114355f7e');
INSERT INTO audit VALUES (21, 1803855900174, '2027-03-01', 'system', NULL, 'authority_recorded', '{"account":"•••••123","givenBy":"Accounts office","method":"written","takenBy":"admin","termsHash":null}', 'allowed', NULL, 0, 'auth_66456d7782eca3339a53c', 'cus_66456d77748692eded003', '563cff6bf17c535473cd3d06e134c12f0248c4e0b2d646582230e6bad769839f');
INSERT INTO audit VALUES (22, 1803855901121, '2027-03-01', 'admin', 'The command line', 'admin_restore', '{"knownTo":"2027-03-01"}', 'allowed', NULL, 0, NULL, NULL, '8a3a4ae09821c68f94ebcb56f694bbeddc62480eec63c03ec6556a94895220d6');
INSERT INTO audit VALUES (23, 1803855902217, '2027-03-01', 'admin', 'The admin key', 'admin_advance_clock', '{"to":"2027-02-28T23:15:00Z"}', 'allowed', NULL, 0, NULL, NULL, '2069d4cde18f7a7b9970808ea81c9d45a6358a0d91ba126d3156573db531311c');
INSERT INTO audit VALUES (24, 1803855902217, '2027-03-01', 'system', NULL, 'payment_found', '{"pinchId":"pmt_OkPlbJRVGdiUdN"}', 'allowed', NULL, 21000, 'pay_66456d797f6cd040a9b98', 'cus_66456d77748692eded003', '3c8665f37b2370ca5c31f8f268013c9c45427f85a1874c4a3b7fbbda3bba737d');
INSERT INTO audit VALUES (25, 1803855902285, '2027-03-01', 'system', NULL, 'message_status', '{"channel":"email","kind":"authority_confirmed","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d77842ab18480018', 'cus_66456d77748692eded003', '91e6dba0e14f00709119520781adc5733d7d86e7e1c73f998eb1406cd9de3a19');
INSERT INTO audit VALUES (26, 1803856500078, '2027-03-01', 'admin', 'The admin key', 'admin_update_settings', '{"agentsStopped":false}', 'allowed', NULL, 0, NULL, NULL, 'd74c90d43004ec5a80d60f92f772745211c136fd875784f1db5768caaaf37c6d');
INSERT INTO audit VALUES (27, 1803856500169, '2027-03-01', 'admin', 'Owner', 'sign_in', '{"email":"owner@example.com"}', 'allowed', NULL, 0, NULL, NULL, '9067c102912b69c38a9cdbf62ce2ebed996f23935d7bc5dbe512fc1eeb7cff34');
INSERT INTO audit VALUES (28, 1803856500196, '2027-03-01', 'admin', 'The admin key', 'admin_create_payer', '{"email":"unpaid.co@example.com","name":"Unpaid Co","state":"NSW"}', 'allowed', NULL, 0, 'cus_66456d79bf2ebb3cf865a', 'cus_66456d79bf2ebb3cf865a', 'f7388c3316e61a2cd41681cddca8491130007f6a25463ea4dc5d75d3cf64208a');
INSERT INTO audit VALUES (29, 1803856500208, '2027-03-01', 'admin', 'The admin key', 'admin_create_invoice', '{"amountCents":11000,"description":"Repairs","dueDate":"2027-02-15","number":"INV-1004","payerId":"cus_66456d79bf2ebb3cf865a"}', 'allowed', NULL, 11000, 'inv_66456d79c28a70e170dce', 'cus_66456d79bf2ebb3cf865a', '65227a98de213fe951a590786d7e25d6b2ec78f0d7cdb9856ba298d21f532d7b');
INSERT INTO audit VALUES (30, 1803856500222, '2027-03-01', 'admin', 'The admin key', 'admin_create_payer', '{"email":"bank.likely.co@example.com","name":"Bank Likely Co","state":"NSW"}', 'allowed', NULL, 0, 'cus_66456d79c56d8c859d461', 'cus_66456d79c56d8c859d461', '899bf741b49bde8c56048abe9c52217a5813126552b5a6bde894b779e1525114');
INSERT INTO audit VALUES (31, 1803856500240, '2027-03-01', 'admin', 'The admin key', 'admin_create_invoice', '{"amountCents":33300,"description":"Repairs","dueDate":"2027-02-15","number":"INV-1005","payerId":"cus_66456d79c56d8c859d461"}', 'allowed', NULL, 33300, 'inv_66456d79cbd0e68766b66', 'cus_66456d79c56d8c859d461', 'aaea60ab3ec54014c06aa4a14692893542328d15331d52ecacc3187f7501d133');
INSERT INTO audit VALUES (32, 1803856500264, '2027-03-01', 'admin', 'The admin key', 'admin_create_payer', '{"email":"bank.confirmed.co@example.com","name":"Bank Confirmed Co","state":"NSW"}', 'allowed', NULL, 0, 'cus_66456d79cfb0457b79f3e', 'cus_66456d79cfb0457b79f3e', 'f4bd4127338fd9464bec37ca81970a897419c7f72e10f6311107528a679e20c0');
INSERT INTO audit VALUES (33, 1803856500275, '2027-03-01', 'admin', 'The admin key', 'admin_create_invoice', '{"amountCents":34400,"description":"Repairs","dueDate":"2027-02-15","number":"INV-1006","payerId":"cus_66456d79cfb0457b79f3e"}', 'allowed', NULL, 34400, 'inv_66456d79d2c42b6898234', 'cus_66456d79cfb0457b79f3e', '9cd14f06970bb3835add4e6513f3c2a5c00d0790631b40ae4e43a3e4da3f1299');
INSERT INTO audit VALUES (34, 1803856500295, '2027-03-01', 'admin', 'The admin key', 'admin_create_payer', '{"email":"bank.possible.co@example.com","name":"Bank Possible Co","state":"NSW"}', 'allowed', NULL, 0, 'cus_66456d79d750f9bec8ca7', 'cus_66456d79d750f9bec8ca7', 'db700c9a2e501473c2145ecc8bbe16d739baca4d67f86580461496ad17dfccf7');
INSERT INTO audit VALUES (35, 1803856500305, '2027-03-01', 'admin', 'The admin key', 'admin_create_invoice', '{"amountCents":35700,"description":"Repairs","dueDate":"2027-02-15","number":"INV-1007","payerId":"cus_66456d79d750f9bec8ca7"}', 'allowed', NULL, 35700, 'inv_66456d79d9fb7738d1662', 'cus_66456d79d750f9bec8ca7', 'cfbcb5415e79a2e3c5e8cf56d41e797b339be23400d7304653849d3219f5cf71');
INSERT INTO audit VALUES (36, 1803856500321, '2027-03-01', 'admin', 'The admin key', 'admin_create_payer', '{"email":"settled.co@example.com","name":"Settled Co","state":"NSW"}', 'allowed', NULL, 0, 'cus_66456d79dda9208cda0c6', 'cus_66456d79dda9208cda0c6', '328a659c3a255b35035c00f9d7bd09d66fe9763fbda4dca19fe4a96fabd79a36');
INSERT INTO audit VALUES (37, 1803856500328, '2027-03-01', 'admin', 'The admin key', 'admin_create_invoice', '{"amountCents":15000,"description":"Repairs","dueDate":"2027-02-15","number":"INV-1008","payerId":"cus_66456d79dda9208cda0c6"}', 'allowed', NULL, 15000, 'inv_66456d79dfb1094a4bbd6', 'cus_66456d79dda9208cda0c6', '3c1f2ac70473a7865651afc62ee39bfd921aa58dea52dc445d6fe0601ec235b0');
INSERT INTO audit VALUES (38, 1803856500344, '2027-03-01', 'admin', 'The admin key', 'admin_record_authority', '{"accountName":"Settled Co","accountNumber":"•••••123","bsb":"•••000","givenBy":"Accounts office","method":"written","payerId":"cus_66456d79dda9208cda0c6"}', 'allowed', NULL, 0, NULL, 'cus_66456d79dda9208cda0c6', 'f96fdc0d945efb6166c541ce31bca6a71363f0009a2f4b988cc3ef1d2703858b');
INSERT INTO audit VALUES (39, 1803856500357, '2027-03-01', 'system', NULL, 'authority_recorded', '{"account":"•••••123","givenBy":"Accounts office","method":"written","takenBy":"admin","termsHash":null}', 'allowed', NULL, 0, 'auth_66456d79e68d426a198da', 'cus_66456d79dda9208cda0c6', 'a0ae7166150ffbd27849b8061cec310efa45267b34d0d97554b473efcbad6caa');
INSERT INTO audit VALUES (40, 1803856500377, '2027-03-01', 'collector', 'Collector', 'charge_now', '{"amountCents":15000,"description":"Repairs","payerId":"cus_66456d79dda9208cda0c6"}', 'allowed', NULL, 15000, 'pay_66456d79ee73daafc2f3b', 'cus_66456d79dda9208cda0c6', '56ed3a778b717e8f21a8a7fdc406f2a2622e363e4bd486c75c959b18bbf15df8');
INSERT INTO audit VALUES (41, 1803856500419, '2027-03-01', 'admin', 'The admin key', 'admin_create_payer', '{"email":"bounce.released.co@example.com","name":"Bounce Released Co","state":"NSW"}', 'allowed', NULL, 0, 'cus_66456d79f581b79fd46e1', 'cus_66456d79f581b79fd46e1', 'a2d2558f9a18b59fb574e384c45fbdbb8b82a9b0a2c48ce3605678a2543ad85f');
INSERT INTO audit VALUES (42, 1803856500426, '2027-03-01', 'admin', 'The admin key', 'admin_create_invoice', '{"amountCents":18000,"description":"Repairs","dueDate":"2027-02-15","number":"INV-1009","payerId":"cus_66456d79f581b79fd46e1"}', 'allowed', NULL, 18000, 'inv_66456d79f7983ae4be832', 'cus_66456d79f581b79fd46e1', 'f325be4bdb105ec8f64c3da3de58c564931805c49c80a1676509132a3bc52879');
INSERT INTO audit VALUES (43, 1803856500438, '2027-03-01', 'admin', 'The admin key', 'admin_record_authority', '{"accountName":"Bounce Released Co","accountNumber":"•••••123","bsb":"•••000","givenBy":"Accounts office","method":"written","payerId":"cus_66456d79f581b79fd46e1"}', 'allowed', NULL, 0, NULL, 'cus_66456d79f581b79fd46e1', '4b480e433e6349c566c21a18aeff0fbf92fa5ca268f580d59c8968ef7245bb4c');
INSERT INTO audit VALUES (44, 1803856500461, '2027-03-01', 'system', NULL, 'authority_recorded', '{"account":"•••••123","givenBy":"Accounts office","method":"written","takenBy":"admin","termsHash":null}', 'allowed', NULL, 0, 'auth_66456d7a009daeddd3e27', 'cus_66456d79f581b79fd46e1', '83bd216d446f91b6fc86813b1ba720c25abf9d1fe6acf706d2056699489d354d');
INSERT INTO audit VALUES (45, 1803856500486, '2027-03-01', 'collector', 'Collector', 'charge_now', '{"amountCents":18000,"description":"Repairs #insufficient-funds","payerId":"cus_66456d79f581b79fd46e1"}', 'allowed', NULL, 18000, 'pay_66456d7a0791d6c0b9d05', 'cus_66456d79f581b79fd46e1', '52088bbdc17eb34a17e0af71a427c7b956ba2d0af8f0b190e3a38958d475ac0c');
INSERT INTO audit VALUES (46, 1803856500514, '2027-03-01', 'admin', 'The admin key', 'admin_create_payer', '{"email":"plan.part.way.co@example.com","name":"Plan Part Way Co","state":"NSW"}', 'allowed', NULL, 0, 'cus_66456d7a13d7e378e3f63', 'cus_66456d7a13d7e378e3f63', 'a8a693f4f0855b680f14b3a41d082c83797b6c9cfae5214bc855541ea9e38563');
INSERT INTO audit VALUES (47, 1803856500559, '2027-03-01', 'admin', 'The admin key', 'admin_create_invoice', '{"amountCents":80000,"description":"Repairs","dueDate":"2027-02-15","number":"INV-1010","payerId":"cus_66456d7a13d7e378e3f63"}', 'allowed', NULL, 80000, 'inv_66456d7a1a0e678a76096', 'cus_66456d7a13d7e378e3f63', 'd2f2eb24f1be6860a7441b51324491213cd7a3d240fccdeef707f70a11eaf72e');
INSERT INTO audit VALUES (48, 1803856500574, '2027-03-01', 'system', NULL, 'message_status', '{"channel":"email","kind":"authority_confirmed","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d79e713ab0daff5e', 'cus_66456d79dda9208cda0c6', 'd90a37b85e1f664cfec1904c4f0b48b2fee4a724dc3e2621f8ddeb58842a97c0');
INSERT INTO audit VALUES (49, 1803856500574, '2027-03-01', 'system', NULL, 'message_status', '{"channel":"email","kind":"authority_confirmed","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d7a011f581d37547', 'cus_66456d79f581b79fd46e1', '9eee29426a8602363a4977545ccdddabd4e054e686ea0142cd5d91553d60d34f');
INSERT INTO audit VALUES (50, 1803856500586, '2027-03-01', 'admin', 'The admin key', 'admin_record_authority', '{"accountName":"Plan Part Way Co","accountNumber":"•••••123","bsb":"•••000","givenBy":"Accounts office","method":"written","payerId":"cus_66456d7a13d7e378e3f63"}', 'allowed', NULL, 0, NULL, 'cus_66456d7a13d7e378e3f63', 'd537aadbf49532f82a53b8150c5310eacba144fd5e211123d3920b2bb1ad506e');
INSERT INTO audit VALUES (51, 1803856500613, '2027-03-01', 'system', NULL, 'authority_recorded', '{"account":"•••••123","givenBy":"Accounts office","method":"written","takenBy":"admin","termsHash":null}', 'allowed', NULL, 0, 'auth_66456d7a2521b02a75705', 'cus_66456d7a13d7e378e3f63', 'e3fe7873d350449e47ba704d5562d04a63832bf19b270518fc2190ff5aa98108');
INSERT INTO audit VALUES (52, 1803856500629, '2027-03-01', 'collector', 'Collector', 'create_payment_plan', '{"description":"Repairs","frequency":"weekly","instalments":4,"payerId":"cus_66456d7a13d7e378e3f63","startDate":"2027-03-02","totalAmountCents":80000}', 'allowed', NULL, 80000, 'plan_66456d7a29cc401500da5', 'cus_66456d7a13d7e378e3f63', 'ffb727a9915d6b158e32e6a4efa19ab7ffa7a6e92bbb481cb230c027f4896b68');
INSERT INTO audit VALUES (53, 1803856500684, '2027-03-01', 'admin', 'The admin key', 'admin_create_payer', '{"email":"card.payment.co@example.com","name":"Card Payment Co","state":"NSW"}', 'allowed', NULL, 0, 'cus_66456d7a365b5872c6156', 'cus_66456d7a365b5872c6156', 'c88c43873926fee03f59cafa5030c6c68bfce5376e2ed60c43019cbc0588cec6');
INSERT INTO audit VALUES (54, 1803856500693, '2027-03-01', 'admin', 'The admin key', 'admin_create_invoice', '{"amountCents":19000,"description":"Repairs","dueDate":"2027-02-15","number":"INV-1011","payerId":"cus_66456d7a365b5872c6156"}', 'allowed', NULL, 19000, 'inv_66456d7a3898c7bf4c1a4', 'cus_66456d7a365b5872c6156', '6f1d610980294fc3fe7a5fe272aa12b9312beba9a05bbfa0006b9c999f679206');
INSERT INTO audit VALUES (55, 1803856500707, '2027-03-01', 'admin', 'The admin key', 'send_payment_link', '{"channel":"email","payerId":"cus_66456d7a365b5872c6156"}', 'allowed', NULL, 0, 'msg_66456d7a3dc343b43a3c9', 'cus_66456d7a365b5872c6156', '946e9d366c9b000e70cc9f25a32692c66799e27259684fa6493be6963ff362d8');
INSERT INTO audit VALUES (56, 1803856501172, '2027-03-01', 'system', NULL, 'message_status', '{"channel":"email","kind":"authority_confirmed","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d7a259dfd8d30491', 'cus_66456d7a13d7e378e3f63', '80a845905c5eccb3c038aa47abef904073968e5d0f66be6f4c6fb65459f1d199');
INSERT INTO audit VALUES (57, 1803856501172, '2027-03-01', 'system', NULL, 'message_status', '{"channel":"email","kind":"plan_confirmed","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d7a3293c7d70011a', 'cus_66456d7a13d7e378e3f63', '5badd5279094c7a25aad899812265457f8079bd5190cbd853dec2add379e59b9');
INSERT INTO audit VALUES (58, 1803856501188, '2027-03-01', 'system', NULL, 'message_status', '{"channel":"email","kind":"payment_link","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d7a3dc343b43a3c9', 'cus_66456d7a365b5872c6156', 'd112810e47dffcca5c494a7ad3734ad34d200367eff9e0f26e3b636e98e8efea');
INSERT INTO audit VALUES (59, 1803856501253, '2027-03-01', 'customer', 'The customer', 'customer_checkout', '{"amountCents":19000}', 'allowed', NULL, 19000, NULL, 'cus_66456d7a365b5872c6156', '8a020836acdbafbd4b32e8140857c6189f0ebd975cbb90829f75f5442faabb8f');
INSERT INTO audit VALUES (60, 1803856501301, '2027-03-01', 'admin', 'The admin key', 'admin_create_payer', '{"email":"refund.goodwill.completed.co@example.com","name":"Refund Goodwill Completed Co","state":"NSW"}', 'allowed', NULL, 0, 'cus_66456d7accec08a5e6e0d', 'cus_66456d7accec08a5e6e0d', 'd432d82e920cec9234a227133c3a791504b864c718516fd26188e8797594864e');
INSERT INTO audit VALUES (61, 1803856501308, '2027-03-01', 'admin', 'The admin key', 'admin_create_invoice', '{"amountCents":30000,"description":"Repairs","dueDate":"2027-02-15","number":"INV-1012","payerId":"cus_66456d7accec08a5e6e0d"}', 'allowed', NULL, 30000, 'inv_66456d7acee4498f02d4a', 'cus_66456d7accec08a5e6e0d', '3bcd5c49fe6eb02ae1715010128010af9f4407efda61422d15acfc1ad758564d');
INSERT INTO audit VALUES (62, 1803856501320, '2027-03-01', 'admin', 'The admin key', 'admin_record_authority', '{"accountName":"Refund Goodwill Completed Co","accountNumber":"•••••123","bsb":"•••000","givenBy":"Accounts office","method":"written","payerId":"cus_66456d7accec08a5e6e0d"}', 'allowed', NULL, 0, NULL, 'cus_66456d7accec08a5e6e0d', 'b6a11bf6f801102c1d96d82c868db8cdfb36b365acacbfd4e5889c293dd16902');
INSERT INTO audit VALUES (63, 1803856501356, '2027-03-01', 'system', NULL, 'authority_recorded', '{"account":"•••••123","givenBy":"Accounts office","method":"written","takenBy":"admin","termsHash":null}', 'allowed', NULL, 0, 'auth_66456d7ada64fc83edeef', 'cus_66456d7accec08a5e6e0d', 'e95704ad35d869ec1dff534c383ed59b8aab09a1020ece9a0d049c5645f5311d');
INSERT INTO audit VALUES (64, 1803856501367, '2027-03-01', 'collector', 'Collector', 'charge_now', '{"amountCents":30000,"description":"Repairs","payerId":"cus_66456d7accec08a5e6e0d"}', 'allowed', NULL, 30000, 'pay_66456d7ade9b959d65aec', 'cus_66456d7accec08a5e6e0d', '504e5b1af6ed998a190581bd7ea4620a20facbe321e1cc3486a7c8c16c852ab4');
INSERT INTO audit VALUES (65, 1803856501401, '2027-03-01', 'admin', 'The admin key', 'admin_create_payer', '{"email":"refund.goodwill.pending.co@example.com","name":"Refund Goodwill Pending Co","state":"NSW"}', 'allowed', NULL, 0, 'cus_66456d7ae5432434fe404', 'cus_66456d7ae5432434fe404', '0bccef5b9065d7578fa212f498731fd2023ce00524ae6dbbd7433536920041fb');
INSERT INTO audit VALUES (66, 1803856501410, '2027-03-01', 'admin', 'The admin key', 'admin_create_invoice', '{"amountCents":30000,"description":"Repairs","dueDate":"2027-02-15","number":"INV-1013","payerId":"cus_66456d7ae5432434fe404"}', 'allowed', NULL, 30000, 'inv_66456d7ae7d0476aa5065', 'cus_66456d7ae5432434fe404', 'fceb25845d2cfb78f8a5478868bf06197580559ad54bf4e6d6ec44f9b70da426');
INSERT INTO audit VALUES (67, 1803856501425, '2027-03-01', 'admin', 'The admin key', 'admin_record_authority', '{"accountName":"Refund Goodwill Pending Co","accountNumber":"•••••123","bsb":"•••000","givenBy":"Accounts office","method":"written","payerId":"cus_66456d7ae5432434fe404"}', 'allowed', NULL, 0, NULL, 'cus_66456d7ae5432434fe404', '3aaf2244bf68a1c350fa581eef8e6109b4d4cf49ed01cdfa3fe0c5b360a12bcb');
INSERT INTO audit VALUES (68, 1803856501446, '2027-03-01', 'system', NULL, 'authority_recorded', '{"account":"•••••123","givenBy":"Accounts office","method":"written","takenBy":"admin","termsHash":null}', 'allowed', NULL, 0, 'auth_66456d7af0656b7e1d99f', 'cus_66456d7ae5432434fe404', '83088c52980360a631715528ce44d58b70857f290e33189423bf0988180fc801');
INSERT INTO audit VALUES (69, 1803856501464, '2027-03-01', 'collector', 'Collector', 'charge_now', '{"amountCents":30000,"description":"Repairs","payerId":"cus_66456d7ae5432434fe404"}', 'allowed', NULL, 30000, 'pay_66456d7af660ba40cfff1', 'cus_66456d7ae5432434fe404', '8fc8ca78e6c4aa7f0f860c407701c6b1316ab9c5e8cdfd14c3a60d58ef45a2ad');
INSERT INTO audit VALUES (70, 1803856501494, '2027-03-01', 'admin', 'The admin key', 'admin_create_payer', '{"email":"refund.goodwill.bounced.co@example.com","name":"Refund Goodwill Bounced Co","state":"NSW"}', 'allowed', NULL, 0, 'cus_66456d7afc24aae8deb07', 'cus_66456d7afc24aae8deb07', 'ef5d14ae2a1b289de35de48fe717cebfdbb8483709adb4fa83786200e1cbfe9e');
INSERT INTO audit VALUES (71, 1803856501504, '2027-03-01', 'admin', 'The admin key', 'admin_create_invoice', '{"amountCents":30000,"description":"Repairs","dueDate":"2027-02-15","number":"INV-1014","payerId":"cus_66456d7afc24aae8deb07"}', 'allowed', NULL, 30000, 'inv_66456d7afeba6dd145768', 'cus_66456d7afc24aae8deb07', '46ac3552a6bd3c2f60e48c8e067142b54a6132d92bdef5832d001bb7403efa06');
INSERT INTO audit VALUES (72, 1803856501515, '2027-03-01', 'admin', 'The admin key', 'admin_record_authority', '{"accountName":"Refund Goodwill Bounced Co","accountNumber":"•••••123","bsb":"•••000","givenBy":"Accounts office","method":"written","payerId":"cus_66456d7afc24aae8deb07"}', 'allowed', NULL, 0, NULL, 'cus_66456d7afc24aae8deb07', '7c358379789ff09d1a6e6907b2fbbdd1179a4e71ad65fd78c7ed589ab314827f');
INSERT INTO audit VALUES (73, 1803856501537, '2027-03-01', 'system', NULL, 'authority_recorded', '{"account":"•••••123","givenBy":"Accounts office","method":"written","takenBy":"admin","termsHash":null}', 'allowed', NULL, 0, 'auth_66456d7b06a02a5b50180', 'cus_66456d7afc24aae8deb07', '8b5344df8986d2ca4b659c5c623d438ff41183b7d21bb63b75ea48e5e13ea27b');
INSERT INTO audit VALUES (74, 1803856501557, '2027-03-01', 'collector', 'Collector', 'charge_now', '{"amountCents":30000,"description":"Repairs","payerId":"cus_66456d7afc24aae8deb07"}', 'allowed', NULL, 30000, 'pay_66456d7b0d4c9cf21c763', 'cus_66456d7afc24aae8deb07', 'e57938a41341c4b58bbf7dcd6e7913a855c8c3e1113a729888b9536937a22d3e');
INSERT INTO audit VALUES (75, 1803856501587, '2027-03-01', 'admin', 'The admin key', 'admin_create_payer', '{"email":"refund.reopen.completed.co@example.com","name":"Refund Reopen Completed Co","state":"NSW"}', 'allowed', NULL, 0, 'cus_66456d7b12b944788f926', 'cus_66456d7b12b944788f926', '187a2511dd131815c30b274c43f0d066099a53d76771dc97185d0cc09f114ba3');
INSERT INTO audit VALUES (76, 1803856501603, '2027-03-01', 'admin', 'The admin key', 'admin_create_invoice', '{"amountCents":30000,"description":"Repairs","dueDate":"2027-02-15","number":"INV-1015","payerId":"cus_66456d7b12b944788f926"}', 'allowed', NULL, 30000, 'inv_66456d7b16fcdf49b7e53', 'cus_66456d7b12b944788f926', '3eaf7051f64e23e2ad8af44069ffddca66caaff85e0d4f3d0454ae852a188afc');
INSERT INTO audit VALUES (77, 1803856501619, '2027-03-01', 'admin', 'The admin key', 'admin_record_authority', '{"accountName":"Refund Reopen Completed Co","accountNumber":"•••••123","bsb":"•••000","givenBy":"Accounts office","method":"written","payerId":"cus_66456d7b12b944788f926"}', 'allowed', NULL, 0, NULL, 'cus_66456d7b12b944788f926', '0510893d7e12b2a550ef0c547aa4abe9df13638946339076ec7f369dc44644cf');
INSERT INTO audit VALUES (78, 1803856501634, '2027-03-01', 'system', NULL, 'authority_recorded', '{"account":"•••••123","givenBy":"Accounts office","method":"written","takenBy":"admin","termsHash":null}', 'allowed', NULL, 0, 'auth_66456d7b1e7048c1e1d58', 'cus_66456d7b12b944788f926', '586636615e4ac468d80b3a254c99f4387f7a1087ff432995d30131f4240bf0b8');
INSERT INTO audit VALUES (79, 1803856501648, '2027-03-01', 'collector', 'Collector', 'charge_now', '{"amountCents":30000,"description":"Repairs","payerId":"cus_66456d7b12b944788f926"}', 'allowed', NULL, 30000, 'pay_66456d7b22c3a8147940d', 'cus_66456d7b12b944788f926', 'ef963e593193bb20c78836e07d655c21873fda9bf5daf8051131f93c7e109ff4');
INSERT INTO audit VALUES (80, 1803856501678, '2027-03-01', 'admin', 'The admin key', 'admin_create_payer', '{"email":"refund.reopen.pending.co@example.com","name":"Refund Reopen Pending Co","state":"NSW"}', 'allowed', NULL, 0, 'cus_66456d7b28e881783ab88', 'cus_66456d7b28e881783ab88', 'd9d2b1cf220163ffc9b67579ebbaf7266910e400c3a9e2ea3e0998bfef2e307d');
INSERT INTO audit VALUES (81, 1803856501694, '2027-03-01', 'admin', 'The admin key', 'admin_create_invoice', '{"amountCents":30000,"description":"Repairs","dueDate":"2027-02-15","number":"INV-1016","payerId":"cus_66456d7b28e881783ab88"}', 'allowed', NULL, 30000, 'inv_66456d7b2d4dbdd5b7a13', 'cus_66456d7b28e881783ab88', '58383c222d5c13e1712cf83feb2b0c954db661c7af6608e73d5071acaa6f0f0f');
INSERT INTO audit VALUES (82, 1803856501719, '2027-03-01', 'admin', 'The admin key', 'admin_record_authority', '{"accountName":"Refund Reopen Pending Co","accountNumber":"•••••123","bsb":"•••000","givenBy":"Accounts office","method":"written","payerId":"cus_66456d7b28e881783ab88"}', 'allowed', NULL, 0, NULL, 'cus_66456d7b28e881783ab88', 'bfc996b538b36728dd561bd684409650a01f0e8b752cf602b8acd7c22b29671a');
INSERT INTO audit VALUES (83, 1803856501782, '2027-03-01', 'system', NULL, 'message_status', '{"channel":"email","kind":"authority_confirmed","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d7af0e916f47d6e0', 'cus_66456d7ae5432434fe404', '46e2d09c49ce47d053659453e01c1c023cec5fc26bd9906c4ba0ed8209b25fe9');
INSERT INTO audit VALUES (84, 1803856501782, '2027-03-01', 'system', NULL, 'message_status', '{"channel":"email","kind":"authority_confirmed","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d7b070dbabba4e64', 'cus_66456d7afc24aae8deb07', '41419611538e7c8a2fa7e344bf6d054ff9c727062133f2bfb6b198b5699ad251');
INSERT INTO audit VALUES (85, 1803856501798, '2027-03-01', 'system', NULL, 'message_status', '{"channel":"email","kind":"authority_confirmed","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d7adb59f5201646a', 'cus_66456d7accec08a5e6e0d', '92948037b6b584ff98f7027d39655d4996c22625b75fb77d396cd38fcd8f48e6');
INSERT INTO audit VALUES (86, 1803856501798, '2027-03-01', 'system', NULL, 'message_status', '{"channel":"email","kind":"authority_confirmed","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d7b2014e6a8a55ab', 'cus_66456d7b12b944788f926', '1e60068109c0874cc6943c41633fd14cc0f2caf7e6ee26510151196d98b1b218');
INSERT INTO audit VALUES (87, 1803856501798, '2027-03-01', 'system', NULL, 'authority_recorded', '{"account":"•••••123","givenBy":"Accounts office","method":"written","takenBy":"admin","termsHash":null}', 'allowed', NULL, 0, 'auth_66456d7b46a5180d56915', 'cus_66456d7b28e881783ab88', '8f881b5609876099abdfce6c883e93d2b108c079c8cf182f11dfbd88f8a58544');
INSERT INTO audit VALUES (88, 1803856501811, '2027-03-01', 'collector', 'Collector', 'charge_now', '{"amountCents":30000,"description":"Repairs","payerId":"cus_66456d7b28e881783ab88"}', 'allowed', NULL, 30000, 'pay_66456d7b4b66ccfa74a04', 'cus_66456d7b28e881783ab88', 'bf745d1d322655400d07b9b2df3a6a33dd5071329b6d913109faf84951ed1d2c');
INSERT INTO audit VALUES (89, 1803856501845, '2027-03-01', 'system', NULL, 'message_status', '{"channel":"email","kind":"authority_confirmed","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d7b46f5e779ea164', 'cus_66456d7b28e881783ab88', '25220424c94b554cbaa3433cae1041d0d96c304e41678b7c15be8b050822be61');
INSERT INTO audit VALUES (90, 1803856501853, '2027-03-01', 'admin', 'The admin key', 'admin_create_payer', '{"email":"refund.before.payout.co@example.com","name":"Refund Before Payout Co","state":"NSW"}', 'allowed', NULL, 0, 'cus_66456d7b539bfb04b52cd', 'cus_66456d7b539bfb04b52cd', '3f043359ab00cd06f31620ba647d23a0d22a435706042e9f0c780b620d399aa1');
INSERT INTO audit VALUES (91, 1803856501865, '2027-03-01', 'admin', 'The admin key', 'admin_create_invoice', '{"amountCents":30000,"description":"Repairs","dueDate":"2027-02-15","number":"INV-1017","payerId":"cus_66456d7b539bfb04b52cd"}', 'allowed', NULL, 30000, 'inv_66456d7b57568f10147a4', 'cus_66456d7b539bfb04b52cd', '8a82f0e5c729453bc66f51463261d2e70eec1df7c19e41d61bc39196d72864cc');
INSERT INTO audit VALUES (92, 1803856501881, '2027-03-01', 'admin', 'The admin key', 'admin_record_authority', '{"accountName":"Refund Before Payout Co","accountNumber":"•••••123","bsb":"•••000","givenBy":"Accounts office","method":"written","payerId":"cus_66456d7b539bfb04b52cd"}', 'allowed', NULL, 0, NULL, 'cus_66456d7b539bfb04b52cd', '426aa884bf299931ff047f6614b2a2cb7addc4e383e816b40991d6bf4fd18a07');
INSERT INTO audit VALUES (93, 1803856501906, '2027-03-01', 'system', NULL, 'authority_recorded', '{"account":"•••••123","givenBy":"Accounts office","method":"written","takenBy":"admin","termsHash":null}', 'allowed', NULL, 0, 'auth_66456d7b60c0d211929b8', 'cus_66456d7b539bfb04b52cd', '3e4ace87a0f6aa97069c0887d3157d5840667d4fbef08156dd3aca37d66a1252');
INSERT INTO audit VALUES (94, 1803856501924, '2027-03-01', 'collector', 'Collector', 'charge_now', '{"amountCents":30000,"description":"Repairs","payerId":"cus_66456d7b539bfb04b52cd"}', 'allowed', NULL, 30000, 'pay_66456d7b65df8b0207e30', 'cus_66456d7b539bfb04b52cd', 'b894d43e2ba0c5c79d73a619b7317ccc07a44cb5abb14e641d5621ead4406eed');
INSERT INTO audit VALUES (95, 1803856501949, '2027-03-01', 'admin', 'The admin key', 'admin_create_payer', '{"email":"refund.failed.co@example.com","name":"Refund Failed Co","state":"NSW"}', 'allowed', NULL, 0, 'cus_66456d7b6b34efdb60e62', 'cus_66456d7b6b34efdb60e62', 'b228ae470779b0ac9f2dd3eb7e891218984ca5ce51bb69d5d7d7a5d640df4999');
INSERT INTO audit VALUES (96, 1803856501958, '2027-03-01', 'admin', 'The admin key', 'admin_create_invoice', '{"amountCents":30000,"description":"Repairs","dueDate":"2027-02-15","number":"INV-1018","payerId":"cus_66456d7b6b34efdb60e62"}', 'allowed', NULL, 30000, 'inv_66456d7b6efc6437ea1a9', 'cus_66456d7b6b34efdb60e62', '4036984eed03517358583f25a1f3fa63f785698555ac9da6ddb046dedb71444d');
INSERT INTO audit VALUES (97, 1803856501975, '2027-03-01', 'admin', 'The admin key', 'admin_record_authority', '{"accountName":"Refund Failed Co","accountNumber":"•••••123","bsb":"•••000","givenBy":"Accounts office","method":"written","payerId":"cus_66456d7b6b34efdb60e62"}', 'allowed', NULL, 0, NULL, 'cus_66456d7b6b34efdb60e62', '75b65e200f7c5265b4e2d5c1b78c4864169d1b586a47b8af3d3c056151deb069');
INSERT INTO audit VALUES (98, 1803856501999, '2027-03-01', 'system', NULL, 'authority_recorded', '{"account":"•••••123","givenBy":"Accounts office","method":"written","takenBy":"admin","termsHash":null}', 'allowed', NULL, 0, 'auth_66456d7b778bdd431d8f2', 'cus_66456d7b6b34efdb60e62', 'd9ddf9e7c4b0a8448f5db14289c071744253b88485460ffe3969df52470502df');
INSERT INTO audit VALUES (99, 1803856502013, '2027-03-01', 'collector', 'Collector', 'charge_now', '{"amountCents":30000,"description":"Repairs","payerId":"cus_66456d7b6b34efdb60e62"}', 'allowed', NULL, 30000, 'pay_66456d7b7c11b1036dadc', 'cus_66456d7b6b34efdb60e62', '23c7cbe3f463db9c50516def584e89dafc319a3fcdd07e18b219f774f6287d45');
INSERT INTO audit VALUES (100, 1803856502045, '2027-03-01', 'admin', 'The admin key', 'admin_create_payer', '{"email":"void.paid.co@example.com","name":"Void Paid Co","state":"NSW"}', 'allowed', NULL, 0, 'cus_66456d7b8278dff1c0cd2', 'cus_66456d7b8278dff1c0cd2', 'a445e50f66806bb5208f22adb5a63f55cc49594db548d64c9e51a7b18a44f9ea');
INSERT INTO audit VALUES (101, 1803856502055, '2027-03-01', 'admin', 'The admin key', 'admin_create_invoice', '{"amountCents":40000,"description":"Repairs","dueDate":"2027-02-15","number":"INV-1019","payerId":"cus_66456d7b8278dff1c0cd2"}', 'allowed', NULL, 40000, 'inv_66456d7b863a6e15b432e', 'cus_66456d7b8278dff1c0cd2', '5f83a52aea1dd5c99cc9794bea7e91eb900856732516411ca281a3de59bce1ac');
INSERT INTO audit VALUES (102, 1803856502069, '2027-03-01', 'admin', 'The admin key', 'admin_record_authority', '{"accountName":"Void Paid Co","accountNumber":"•••••123","bsb":"•••000","givenBy":"Accounts office","method":"written","payerId":"cus_66456d7b8278dff1c0cd2"}', 'allowed', NULL, 0, NULL, 'cus_66456d7b8278dff1c0cd2', '30c1557c65ad7adb200fb8eb1a9bda4adc09be86d3ffb7285eeaed5861b8a6d5');
INSERT INTO audit VALUES (103, 1803856502094, '2027-03-01', 'system', NULL, 'authority_recorded', '{"account":"•••••123","givenBy":"Accounts office","method":"written","takenBy":"admin","termsHash":null}', 'allowed', NULL, 0, 'auth_66456d7b8e93c77219287', 'cus_66456d7b8278dff1c0cd2', '8cb9d0072d023e9f77f8f843fafedece5dd6d4fe599c8c9a09c15ee5b98d54d6');
INSERT INTO audit VALUES (104, 1803856502114, '2027-03-01', 'collector', 'Collector', 'charge_now', '{"amountCents":40000,"description":"Repairs","payerId":"cus_66456d7b8278dff1c0cd2"}', 'allowed', NULL, 40000, 'pay_66456d7b956c37c3dd07a', 'cus_66456d7b8278dff1c0cd2', '54f61f50942c7a3307284578e132ac5d197d00e04a42cdc6e3249dd7c43c69c6');
INSERT INTO audit VALUES (105, 1803856502149, '2027-03-01', 'admin', 'The admin key', 'admin_create_payer', '{"email":"void.paid.other.open.co@example.com","name":"Void Paid Other Open Co","state":"NSW"}', 'allowed', NULL, 0, 'cus_66456d7b9bf039c1c938c', 'cus_66456d7b9bf039c1c938c', '9416ee02882bdb06707206651fa16b6f3682b107549bbb5613f6229a57e3c4e5');
INSERT INTO audit VALUES (106, 1803856502158, '2027-03-01', 'admin', 'The admin key', 'admin_create_invoice', '{"amountCents":40000,"description":"Repairs","dueDate":"2027-02-15","number":"INV-1020","payerId":"cus_66456d7b9bf039c1c938c"}', 'allowed', NULL, 40000, 'inv_66456d7b9e69b4f806b0a', 'cus_66456d7b9bf039c1c938c', '54173be032587dd2c7052c335405c306cc3e454cfbcd510a38002f1e796e9621');
INSERT INTO audit VALUES (107, 1803856502177, '2027-03-01', 'admin', 'The admin key', 'admin_record_authority', '{"accountName":"Void Paid Other Open Co","accountNumber":"•••••123","bsb":"•••000","givenBy":"Accounts office","method":"written","payerId":"cus_66456d7b9bf039c1c938c"}', 'allowed', NULL, 0, NULL, 'cus_66456d7b9bf039c1c938c', 'b3658e99e6c90e4e673930efd92e9d4601e642698ce3b42c7ac318ff026a6b1c');
INSERT INTO audit VALUES (108, 1803856502200, '2027-03-01', 'system', NULL, 'authority_recorded', '{"account":"•••••123","givenBy":"Accounts office","method":"written","takenBy":"admin","termsHash":null}', 'allowed', NULL, 0, 'auth_66456d7ba8948d3334514', 'cus_66456d7b9bf039c1c938c', 'a008203a49a0f6cb9db04df6663d8f641c33cf17913df65684b9a2e32aa193b9');
INSERT INTO audit VALUES (109, 1803856502217, '2027-03-01', 'collector', 'Collector', 'charge_now', '{"amountCents":40000,"description":"Repairs","payerId":"cus_66456d7b9bf039c1c938c"}', 'allowed', NULL, 40000, 'pay_66456d7bad3945efb3820', 'cus_66456d7b9bf039c1c938c', '04d7a952ccd5f2634774c99e8838824d3165387ad1cf1301facee585963efcd1');
INSERT INTO audit VALUES (110, 1803856502244, '2027-03-01', 'admin', 'The admin key', 'admin_create_invoice', '{"amountCents":100000,"description":"Repairs","dueDate":"2027-02-15","number":"INV-1021","payerId":"cus_66456d7b9bf039c1c938c"}', 'allowed', NULL, 100000, 'inv_66456d7bb33dd9e7668fe', 'cus_66456d7b9bf039c1c938c', '1b456eb8b5b23d6eeefc2feb3ce0da42f64fd652b018e33263b7bdcbb40c2f32');
INSERT INTO audit VALUES (111, 1803856502259, '2027-03-01', 'admin', 'The admin key', 'admin_create_payer', '{"email":"recorded.transfer.co@example.com","name":"Recorded Transfer Co","state":"NSW"}', 'allowed', NULL, 0, 'cus_66456d7bb6c0384a32ea4', 'cus_66456d7bb6c0384a32ea4', '4e0f0209101e8800df499c9015cf736417f8a55bbc4169405e78c0073573e212');
INSERT INTO audit VALUES (112, 1803856502270, '2027-03-01', 'admin', 'The admin key', 'admin_create_invoice', '{"amountCents":20000,"description":"Repairs","dueDate":"2027-02-15","number":"INV-1022","payerId":"cus_66456d7bb6c0384a32ea4"}', 'allowed', NULL, 20000, 'inv_66456d7bbaf83d58539be', 'cus_66456d7bb6c0384a32ea4', '31e9f569bb2e00876af1ffd32ea685dc2fe6100b67b98828249c2779eff81a11');
INSERT INTO audit VALUES (113, 1803856502284, '2027-03-01', 'admin', 'The admin key', 'admin_record_payment', '{"amountCents":20000,"kind":"transfer","payerId":"cus_66456d7bb6c0384a32ea4"}', 'allowed', NULL, 20000, 'pay_66456d7bbcff44e357534', 'cus_66456d7bb6c0384a32ea4', '56a96d6684e6e265c9a5e4add9000618a467003a631e565aa73b4413f126cdb3');
INSERT INTO audit VALUES (114, 1803856502301, '2027-03-01', 'admin', 'The admin key', 'admin_create_payer', '{"email":"recorded.cash.co@example.com","name":"Recorded Cash Co","state":"NSW"}', 'allowed', NULL, 0, 'cus_66456d7bc103bee1a5cf8', 'cus_66456d7bc103bee1a5cf8', '1be27f3fa2f6ecb372667dd9d0efac90ceb350189c3ce430557d1685b09b9bf8');
INSERT INTO audit VALUES (115, 1803856502314, '2027-03-01', 'admin', 'The admin key', 'admin_create_invoice', '{"amountCents":20000,"description":"Repairs","dueDate":"2027-02-15","number":"INV-1023","payerId":"cus_66456d7bc103bee1a5cf8"}', 'allowed', NULL, 20000, 'inv_66456d7bc47903d59ad81', 'cus_66456d7bc103bee1a5cf8', 'a5e44791558b5024878aac2377f385aab9af33a4fd98dc75e497cb1fceebbc1e');
INSERT INTO audit VALUES (116, 1803856502329, '2027-03-01', 'admin', 'The admin key', 'admin_record_payment', '{"amountCents":5000,"kind":"cash","payerId":"cus_66456d7bc103bee1a5cf8"}', 'allowed', NULL, 5000, 'pay_66456d7bc7f8138dbec93', 'cus_66456d7bc103bee1a5cf8', 'b633a507e7c414b0ccb7e96bd14cf8b34954f8064fd392daab212468aabf55dc');
INSERT INTO audit VALUES (117, 1803856502351, '2027-03-01', 'admin', 'The admin key', 'admin_create_payer', '{"email":"recorded.credit.co@example.com","name":"Recorded Credit Co","state":"NSW"}', 'allowed', NULL, 0, 'cus_66456d7bcd3b30e134ce7', 'cus_66456d7bcd3b30e134ce7', '49ff8edb4f57174c4a0eb61a12589fef3cd65c917ace521bd16c5b28564c8325');
INSERT INTO audit VALUES (118, 1803856502366, '2027-03-01', 'admin', 'The admin key', 'admin_create_invoice', '{"amountCents":20000,"description":"Repairs","dueDate":"2027-02-15","number":"INV-1024","payerId":"cus_66456d7bcd3b30e134ce7"}', 'allowed', NULL, 20000, 'inv_66456d7bd12349dbe86c8', 'cus_66456d7bcd3b30e134ce7', '9a4b6e3508914024c90d52759fcd4a08b2859369c2408140265658d21766dd52');
INSERT INTO audit VALUES (119, 1803856502383, '2027-03-01', 'admin', 'The admin key', 'admin_record_payment', '{"amountCents":6000,"kind":"credit","payerId":"cus_66456d7bcd3b30e134ce7"}', 'allowed', NULL, 6000, 'pay_66456d7bd5903fad25fc4', 'cus_66456d7bcd3b30e134ce7', '21ffbb5b4a550ee419962f8384211d077b04c3b9fb5057cfc133061642cd5e76');
INSERT INTO audit VALUES (120, 1803856502455, '2027-03-01', 'system', NULL, 'message_status', '{"channel":"email","kind":"authority_confirmed","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d7b8ee91fa0c02aa', 'cus_66456d7b8278dff1c0cd2', '920d8319ffb26abffefbbfa57493d7acf898f4cf0f0b68c5832cd4f1612b3f32');
INSERT INTO audit VALUES (121, 1803856502455, '2027-03-01', 'admin', 'The admin key', 'admin_create_payer', '{"email":"recorded.write.off.co@example.com","name":"Recorded Write Off Co","state":"NSW"}', 'allowed', NULL, 0, 'cus_66456d7be94d6258a969a', 'cus_66456d7be94d6258a969a', 'bf95700f3ba1bf80eb024d5bc6df61dc96df07b2061bad3b7ae49e711aedd6c1');
INSERT INTO audit VALUES (122, 1803856502478, '2027-03-01', 'system', NULL, 'message_status', '{"channel":"email","kind":"authority_confirmed","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d7ba8f78bad38c81', 'cus_66456d7b9bf039c1c938c', '5a2a32d8151f549a8f8fb7f1ec9b94a2d3a9b56e3b0952d54de1de5f0075fe4c');
INSERT INTO audit VALUES (123, 1803856502492, '2027-03-01', 'system', NULL, 'message_status', '{"channel":"email","kind":"authority_confirmed","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d7b612176642354b', 'cus_66456d7b539bfb04b52cd', 'cd0772cb7354bfdc48b2ec115f6944e256ffac2526ffedb228bc3b071256faf6');
INSERT INTO audit VALUES (124, 1803856502492, '2027-03-01', 'system', NULL, 'message_status', '{"channel":"email","kind":"authority_confirmed","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d7b781178af71525', 'cus_66456d7b6b34efdb60e62', '2b4c5ae16dd058a8a75ed805832679728620bd54660e74631b7972a97587509d');
INSERT INTO audit VALUES (125, 1803856502498, '2027-03-01', 'admin', 'The admin key', 'admin_create_invoice', '{"amountCents":20000,"description":"Repairs","dueDate":"2027-02-15","number":"INV-1025","payerId":"cus_66456d7be94d6258a969a"}', 'allowed', NULL, 20000, 'inv_66456d7bf142f981cbd2c', 'cus_66456d7be94d6258a969a', 'd9462e20f7f65bb2e6e15f740e73a089d24c195fe6fb4367dfdddd4c77969464');
INSERT INTO audit VALUES (126, 1803856502512, '2027-03-01', 'admin', 'The admin key', 'admin_record_payment', '{"amountCents":20000,"kind":"write_off","payerId":"cus_66456d7be94d6258a969a"}', 'allowed', NULL, 20000, 'pay_66456d7bf4ae375fe22e7', 'cus_66456d7be94d6258a969a', '5a553ee9495b12afd32be82c087a2ce0b77ccc56c5680e64d029ac982544c53f');
INSERT INTO audit VALUES (127, 1803856502541, '2027-03-01', 'admin', 'The admin key', 'admin_create_payer', '{"email":"overpaid.credit.co@example.com","name":"Overpaid Credit Co","state":"NSW"}', 'allowed', NULL, 0, 'cus_66456d7bfba7ed1e3bb92', 'cus_66456d7bfba7ed1e3bb92', '127f688aa8102d2675bc852462daa068d02353fae25a87440bbbcbca5071ac01');
INSERT INTO audit VALUES (128, 1803856502555, '2027-03-01', 'admin', 'The admin key', 'admin_create_invoice', '{"amountCents":20000,"description":"Repairs","dueDate":"2027-02-15","number":"INV-1026","payerId":"cus_66456d7bfba7ed1e3bb92"}', 'allowed', NULL, 20000, 'inv_66456d7bff2e2c70f1983', 'cus_66456d7bfba7ed1e3bb92', 'ca8852c5184d94cefc457e7973541476fa10c3815dc5e616e52e38a3aa5ade28');
INSERT INTO audit VALUES (129, 1803856502563, '2027-03-01', 'admin', 'The admin key', 'admin_record_payment', '{"amountCents":26000,"kind":"transfer","payerId":"cus_66456d7bfba7ed1e3bb92"}', 'allowed', NULL, 26000, 'pay_66456d7c010fc8338b5be', 'cus_66456d7bfba7ed1e3bb92', '43c739a7545c01b880603c89700c5b8f8bdd4b56271466958749c56f41eb2000');
INSERT INTO audit VALUES (130, 1803856502591, '2027-03-01', 'admin', 'The admin key', 'admin_create_payer', '{"email":"excess.matched.from.co@example.com","name":"Excess Matched From Co","state":"NSW"}', 'allowed', NULL, 0, 'cus_66456d7c07f08e48bb94f', 'cus_66456d7c07f08e48bb94f', '3d46791e45fb5f1554a165d6f2aa75cbcb22ad0cb29759d16040397f93cffe54');
INSERT INTO audit VALUES (131, 1803856502601, '2027-03-01', 'admin', 'The admin key', 'admin_create_invoice', '{"amountCents":20000,"description":"Repairs","dueDate":"2027-02-15","number":"INV-1027","payerId":"cus_66456d7c07f08e48bb94f"}', 'allowed', NULL, 20000, 'inv_66456d7c0b033afd310e8', 'cus_66456d7c07f08e48bb94f', '9dff612dd320240fbd8d4e68898431f21b62653de0f7ea963e35cbb3f275024e');
INSERT INTO audit VALUES (132, 1803856502615, '2027-03-01', 'admin', 'The admin key', 'admin_record_payment', '{"amountCents":27000,"kind":"transfer","payerId":"cus_66456d7c07f08e48bb94f"}', 'allowed', NULL, 27000, 'pay_66456d7c0dc7130020cc6', 'cus_66456d7c07f08e48bb94f', '4c0d8399977134361c0a343be410335b6f310b1c89af3100eb1ae12269e61f91');
INSERT INTO audit VALUES (133, 1803856502633, '2027-03-01', 'admin', 'The admin key', 'admin_create_payer', '{"email":"excess.refunded.co@example.com","name":"Excess Refunded Co","state":"NSW"}', 'allowed', NULL, 0, 'cus_66456d7c120fe9b1f8776', 'cus_66456d7c120fe9b1f8776', '17fb33b13476c35d6fccee31521253026348245afbdae2e3f087eaf476987031');
INSERT INTO audit VALUES (134, 1803856502641, '2027-03-01', 'admin', 'The admin key', 'admin_create_invoice', '{"amountCents":20000,"description":"Repairs","dueDate":"2027-02-15","number":"INV-1028","payerId":"cus_66456d7c120fe9b1f8776"}', 'allowed', NULL, 20000, 'inv_66456d7c1424b9e852841', 'cus_66456d7c120fe9b1f8776', '1374720f10ad9771442ada272c323fdec7841a0a288810a14aee7bd5260d5a50');
INSERT INTO audit VALUES (135, 1803856502654, '2027-03-01', 'admin', 'The admin key', 'admin_record_payment', '{"amountCents":28000,"kind":"transfer","payerId":"cus_66456d7c120fe9b1f8776"}', 'allowed', NULL, 28000, 'pay_66456d7c176983733d57d', 'cus_66456d7c120fe9b1f8776', '457e97b71019b30a52724948fe607ef59f807e6e5426e17c9b380aba58cec3d8');
INSERT INTO audit VALUES (136, 1803856502667, '2027-03-01', 'admin', 'The admin key', 'admin_create_payer', '{"email":"void.written.off.co@example.com","name":"Void Written Off Co","state":"NSW"}', 'allowed', NULL, 0, 'cus_66456d7c1a621d9377ed5', 'cus_66456d7c1a621d9377ed5', '54ab0fb908dc95de6b09c89ddbdd1fcf7bee35b3c853cac0ecf548b52ee2e46f');
INSERT INTO audit VALUES (137, 1803856502678, '2027-03-01', 'admin', 'The admin key', 'admin_create_invoice', '{"amountCents":20000,"description":"Repairs","dueDate":"2027-02-15","number":"INV-1029","payerId":"cus_66456d7c1a621d9377ed5"}', 'allowed', NULL, 20000, 'inv_66456d7c1d4147e035254', 'cus_66456d7c1a621d9377ed5', '76cf56f2ae92e187665575f4c72969d7ff2a058fa9b29c3e69c62c2c22429433');
INSERT INTO audit VALUES (138, 1803856502689, '2027-03-01', 'admin', 'The admin key', 'admin_record_payment', '{"amountCents":20000,"kind":"write_off","payerId":"cus_66456d7c1a621d9377ed5"}', 'allowed', NULL, 20000, 'pay_66456d7c1fed150838b4f', 'cus_66456d7c1a621d9377ed5', '277e0bfc31a96d1e8bcba546a64c51a1fe763103ed214208798fc18cbeee62ab');
INSERT INTO audit VALUES (139, 1803856502707, '2027-03-01', 'admin', 'The admin key', 'admin_create_payer', '{"email":"reversed.entry.co@example.com","name":"Reversed Entry Co","state":"NSW"}', 'allowed', NULL, 0, 'cus_66456d7c24360c21a1cd4', 'cus_66456d7c24360c21a1cd4', 'a7b208fafb2f6aa5c64fb7ff6dd72a2abafa512364d99051433564806d631b38');
INSERT INTO audit VALUES (140, 1803856502719, '2027-03-01', 'admin', 'The admin key', 'admin_create_invoice', '{"amountCents":20000,"description":"Repairs","dueDate":"2027-02-15","number":"INV-1030","payerId":"cus_66456d7c24360c21a1cd4"}', 'allowed', NULL, 20000, 'inv_66456d7c275105272b33a', 'cus_66456d7c24360c21a1cd4', 'c42682c059566aeef9220e76e21073915e4b95616c5b6cb95bce9b6fdd2adbad');
INSERT INTO audit VALUES (141, 1803856502731, '2027-03-01', 'admin', 'The admin key', 'admin_record_payment', '{"amountCents":12500,"kind":"transfer","payerId":"cus_66456d7c24360c21a1cd4"}', 'allowed', NULL, 12500, 'pay_66456d7c2a2c4c9f33e2e', 'cus_66456d7c24360c21a1cd4', '9083cfadf524540d5ddfe1b6a10ca9b72846f91cd2d1367caf54ac5d17c75e00');
INSERT INTO audit VALUES (142, 1803856502748, '2027-03-01', 'system', NULL, 'payment_status', '{"eventType":null,"kind":"transfer","payerId":"cus_66456d7c24360c21a1cd4","paymentId":"pay_66456d7c2a2c4c9f33e2e","previousStatus":"settled","status":"cancelled"}', 'cancelled', 'Entered by mistake', 12500, 'pay_66456d7c2a2c4c9f33e2e', 'cus_66456d7c24360c21a1cd4', '7eb3b6f80b0311fcca16cf301683a3e3bcf773bb1fa1de3e228756d04cb7cd61');
INSERT INTO audit VALUES (143, 1803856502748, '2027-03-01', 'admin', 'The admin key', 'admin_reverse_payment', '{"paymentId":"pay_66456d7c2a2c4c9f33e2e","reason":"Entered by mistake"}', 'allowed', NULL, 12500, 'rev_66456d7c2e9b1d51dccee', 'cus_66456d7c24360c21a1cd4', '12a80ef8423f0e1577d7f6ed8bc8dd553160140e69c0cb21895ec4b432d86108');
INSERT INTO audit VALUES (144, 1803856502765, '2027-03-01', 'admin', 'The admin key', 'admin_create_payer', '{"email":"excess.matched.to.co@example.com","name":"Excess Matched To Co","state":"NSW"}', 'allowed', NULL, 0, 'cus_66456d7c32580b2d9eeb1', 'cus_66456d7c32580b2d9eeb1', 'a2d7a8aad79153d334e33cdc39da3eb14ad68fad5aeb0ca00c5a9b8416821abe');
INSERT INTO audit VALUES (145, 1803856502771, '2027-03-01', 'admin', 'The admin key', 'admin_create_invoice', '{"amountCents":25000,"description":"Repairs","dueDate":"2027-02-15","number":"INV-1031","payerId":"cus_66456d7c32580b2d9eeb1"}', 'allowed', NULL, 25000, 'inv_66456d7c3453c3f8fd1da', 'cus_66456d7c32580b2d9eeb1', 'c8ed78ddc9b53864208f9d04d1ce2892806be54a311daafc8dcdfca5c2f31cab');
INSERT INTO audit VALUES (146, 1803856502806, '2027-03-01', 'admin', 'The admin key', 'admin_resolve', '{"action":"match","id":"inv_66456d7c0b033afd310e8","invoiceId":"inv_66456d7c3453c3f8fd1da","note":"Same group","number":"INV-1027"}', 'allowed', NULL, 7000, 'res_66456d7c407ae936446eb', 'cus_66456d7c07f08e48bb94f', '9833b394adc4194e261b381c2fa0f74e752f1b97d381b3a88dbbfcdf75114d24');
INSERT INTO audit VALUES (147, 1803856502866, '2027-03-01', 'admin', 'The admin key', 'admin_resolve', '{"action":"refunded","id":"inv_66456d7c1424b9e852841","note":"Sent back by transfer","number":"INV-1028"}', 'allowed', NULL, 8000, 'res_66456d7c4d0e908e2a3dd', 'cus_66456d7c120fe9b1f8776', '354c276baf2993c18b0073504d01e5a135f90f340705d34b89a658804420160b');
INSERT INTO audit VALUES (148, 1803856502909, '2027-03-01', 'admin', 'The admin key', 'admin_resolve', '{"action":"accept","id":"inv_66456d7bc47903d59ad81","note":"The rest is coming","number":"INV-1023"}', 'allowed', NULL, 15000, 'res_66456d7c59468df842641', 'cus_66456d7bc103bee1a5cf8', 'aa4491f625270d9aeb6956ff0a483901f2dca8312eee364a1f464b03f353abc6');
INSERT INTO audit VALUES (149, 1803856502933, '2027-03-01', 'admin', 'The admin key', 'admin_create_payer', '{"email":"void.unpaid.co@example.com","name":"Void Unpaid Co","state":"NSW"}', 'allowed', NULL, 0, 'cus_66456d7c5b646f239e64c', 'cus_66456d7c5b646f239e64c', '5538062a0efb8b0db1860392f860fed001cdf9edffded6e478bb0e438685aed3');
INSERT INTO audit VALUES (150, 1803856502945, '2027-03-01', 'admin', 'The admin key', 'admin_create_invoice', '{"amountCents":23000,"description":"Repairs","dueDate":"2027-02-15","number":"INV-1032","payerId":"cus_66456d7c5b646f239e64c"}', 'allowed', NULL, 23000, 'inv_66456d7c5f2b076e21456', 'cus_66456d7c5b646f239e64c', 'd4e2f83bb047615b22533740f403d310716dfef3dd34ffc6a840de2122bbcee0');
INSERT INTO audit VALUES (151, 1803856503067, '2027-03-01', 'admin', 'Owner', 'admin_import_upload', '{"file":"invoices.csv"}', 'allowed', NULL, 0, 'imp_66456d7c7a86c8bca98d0', NULL, 'f787e0a72808a4b9041919f6c3cb91f72acce07cc344cbc52478bdb3a9604bc5');
INSERT INTO audit VALUES (152, 1803856503202, '2027-03-01', 'admin', 'Owner', 'admin_import', '{"changed":0,"closed":0,"confirmed":0,"file":"invoices.csv","newCustomers":8,"newInvoices":7,"nowPaid":0}', 'allowed', NULL, 480000, 'imp_66456d7c7a86c8bca98d0', NULL, '8d8d2c3666922a51b647c1ff3d8ee55f4494e71d9afef0fc4eadf9c0f81bb112');
INSERT INTO audit VALUES (153, 1803856503252, '2027-03-01', 'admin', 'The admin key', 'admin_record_authority', '{"accountName":"Imported Not Caught Up Co","accountNumber":"•••••123","bsb":"•••000","givenBy":"Accounts office","method":"written","payerId":"cus_66456d7c945f988e0c5e8"}', 'allowed', NULL, 0, NULL, 'cus_66456d7c945f988e0c5e8', 'cc72d3ad8360dada8634aed4b6b844aa0a445eda896b84ca4aacf0eb0bbb7343');
INSERT INTO audit VALUES (154, 1803856503284, '2027-03-01', 'system', NULL, 'authority_recorded', '{"account":"•••••123","givenBy":"Accounts office","method":"written","takenBy":"admin","termsHash":null}', 'allowed', NULL, 0, 'auth_66456d7cb110d63df3042', 'cus_66456d7c945f988e0c5e8', '4c113f68664a4a539d9b6804c3b20c8ea093696d9bcc39994f50a684c0b93a84');
INSERT INTO audit VALUES (155, 1803856503300, '2027-03-01', 'collector', 'Collector', 'charge_now', '{"amountCents":10000,"description":"Repairs","payerId":"cus_66456d7c945f988e0c5e8"}', 'allowed', NULL, 10000, 'pay_66456d7cb80d90ebacbe0', 'cus_66456d7c945f988e0c5e8', 'a57403b0b731cfbcc4442962a827d01c50b5e27c35db116d74ad1dd30a22922a');
INSERT INTO audit VALUES (156, 1803856503334, '2027-03-01', 'admin', 'The admin key', 'admin_record_authority', '{"accountName":"Imported Caught Up Co","accountNumber":"•••••123","bsb":"•••000","givenBy":"Accounts office","method":"written","payerId":"cus_66456d7c945fbfeee1303"}', 'allowed', NULL, 0, NULL, 'cus_66456d7c945fbfeee1303', '57ae302c7bde6024bdfc6dbac5cda8587e0977ab78d0b79205adb97111cd17c1');
INSERT INTO audit VALUES (157, 1803856503349, '2027-03-01', 'system', NULL, 'authority_recorded', '{"account":"•••••123","givenBy":"Accounts office","method":"written","takenBy":"admin","termsHash":null}', 'allowed', NULL, 0, 'auth_66456d7cc110b00db9318', 'cus_66456d7c945fbfeee1303', 'a6d5705338ffe6b9b781795999c8fde146273fe41225d429086b40d62527a46a');
INSERT INTO audit VALUES (158, 1803856503371, '2027-03-01', 'collector', 'Collector', 'charge_now', '{"amountCents":10000,"description":"Repairs","payerId":"cus_66456d7c945fbfeee1303"}', 'allowed', NULL, 10000, 'pay_66456d7cc6d736270110c', 'cus_66456d7c945fbfeee1303', '5c03bd1ef375df30b6328a0feb89d04ac1269d6425efdc306ec74e198a38b81f');
INSERT INTO audit VALUES (159, 1803856503396, '2027-03-01', 'admin', 'The admin key', 'admin_record_authority', '{"accountName":"Imported Held Back Co","accountNumber":"•••••123","bsb":"•••000","givenBy":"Accounts office","method":"written","payerId":"cus_66456d7c945fdfb155c54"}', 'allowed', NULL, 0, NULL, 'cus_66456d7c945fdfb155c54', 'ead2ac64b3e9cd6def4a5a7158a24f84e0063f978a0f5f8756db0a8ab5c436d8');
INSERT INTO audit VALUES (160, 1803856503419, '2027-03-01', 'system', NULL, 'authority_recorded', '{"account":"•••••123","givenBy":"Accounts office","method":"written","takenBy":"admin","termsHash":null}', 'allowed', NULL, 0, 'auth_66456d7cd1fe73df486bd', 'cus_66456d7c945fdfb155c54', '5e66bdbfe04c30ad352a9e5511cd8e605766cb47f36aa3724076af4b4a739fc4');
INSERT INTO audit VALUES (161, 1803856503437, '2027-03-01', 'collector', 'Collector', 'charge_now', '{"amountCents":10000,"description":"Repairs","payerId":"cus_66456d7c945fdfb155c54"}', 'allowed', NULL, 10000, 'pay_66456d7cd732423e5f082', 'cus_66456d7c945fdfb155c54', 'fd4d4256fb2b025f64ce8ddee12fda1030c4087287bc96fa2f8b4003b18f7134');
INSERT INTO audit VALUES (162, 1803856503461, '2027-03-01', 'admin', 'The admin key', 'admin_advance_clock', '{"to":"2027-03-02T23:00:00Z"}', 'allowed', NULL, 0, NULL, NULL, 'b816604da164137764d42ca990ab1e4622f8dee54dc5de03249005f17b2a94e3');
INSERT INTO audit VALUES (163, 1803856503521, '2027-03-01', 'system', NULL, 'message_status', '{"channel":"email","kind":"authority_confirmed","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d7cd250565338991', 'cus_66456d7c945fdfb155c54', '85baf2e349eeba68cb50dae828d617a51ee91d265f3b9933d9e7e69ba9442fb3');
INSERT INTO audit VALUES (164, 1803856503521, '2027-03-01', 'system', NULL, 'message_status', '{"channel":"email","kind":"authority_confirmed","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d7cc15ff86250e72', 'cus_66456d7c945fbfeee1303', 'a1e1a1f0423d10afcabecb788c953b63428e09422347f4922a80ef952a8b9896');
INSERT INTO audit VALUES (165, 1803856503527, '2027-03-01', 'system', NULL, 'message_status', '{"channel":"email","kind":"authority_confirmed","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d7cb14e1969b1a3a', 'cus_66456d7c945f988e0c5e8', 'f04f64ddddb607cf57b60b3a2f877b82a089fc284a89476259b12e2d4e4b2f45');
INSERT INTO audit VALUES (166, 1803942903585, '2027-03-02', 'customer', NULL, 'customer_paid', '{"checkoutId":"checkout_66456d7ac23c77fa55389"}', 'allowed', NULL, 19000, 'pay_66456d7cfb7b06214e3ff', 'cus_66456d7a365b5872c6156', 'bf93064be89abf217dbc02b2864c1d5c2ae00d1bc715e7a908444bb908c8089c');
INSERT INTO audit VALUES (167, 1803942903585, '2027-03-02', 'pinch-webhook', NULL, 'webhook_payment_status', '{"eventType":null,"kind":"link","payerId":"cus_66456d7a365b5872c6156","paymentId":"pay_66456d7cfb7b06214e3ff","previousStatus":"processing","status":"approved"}', 'processing', NULL, 19000, 'pay_66456d7cfb7b06214e3ff', 'cus_66456d7a365b5872c6156', 'a2efbf7ae2b618d838c4b4b6ddd8fba16b3d4ce6c5a572ee9be22200ac88062f');
INSERT INTO audit VALUES (168, 1803942903725, '2027-03-02', 'pinch-webhook', NULL, 'webhook_payment_status', '{"eventType":null,"kind":"debit","payerId":"cus_66456d7c945fbfeee1303","paymentId":"pay_66456d7cc6d736270110c","previousStatus":"scheduled","status":"processing"}', 'processing', NULL, 10000, 'pay_66456d7cc6d736270110c', 'cus_66456d7c945fbfeee1303', 'b18b20ca32c04b39327e35f3cce5d1d67ce95d94e4563e0fd2deffc4fa97ff8d');
INSERT INTO audit VALUES (169, 1803942903725, '2027-03-02', 'pinch-webhook', NULL, 'webhook_payment_status', '{"eventType":null,"kind":"debit","payerId":"cus_66456d7b539bfb04b52cd","paymentId":"pay_66456d7b65df8b0207e30","previousStatus":"scheduled","status":"processing"}', 'processing', NULL, 30000, 'pay_66456d7b65df8b0207e30', 'cus_66456d7b539bfb04b52cd', 'fc1c76df4f443e839694fce7cb38ba43aa8347f7b1a5b8e72442f11640d2b954');
INSERT INTO audit VALUES (170, 1803942903725, '2027-03-02', 'pinch-webhook', NULL, 'webhook_payment_status', '{"eventType":null,"kind":"debit","payerId":"cus_66456d7b9bf039c1c938c","paymentId":"pay_66456d7bad3945efb3820","previousStatus":"scheduled","status":"processing"}', 'processing', NULL, 40000, 'pay_66456d7bad3945efb3820', 'cus_66456d7b9bf039c1c938c', 'e4d628ecd24e57fbee93735c82bde7e3e0bfe72f8ccc81776a7f43e7a35a160d');
INSERT INTO audit VALUES (215, 1804028400640, '2027-03-03', 'system', NULL, 'message_status', '{"channel":"email","kind":"receipt","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d7d98e119a3dc406', 'cus_66456d7b6b34efdb60e62', '3d24e64a4a2599177ca6a76d1b7453a37bcbd5f1a384a012993cfa1a92cacc8f');
INSERT INTO audit VALUES (171, 1803942903725, '2027-03-02', 'pinch-webhook', NULL, 'webhook_payment_status', '{"eventType":null,"kind":"debit","payerId":"cus_66456d7afc24aae8deb07","paymentId":"pay_66456d7b0d4c9cf21c763","previousStatus":"scheduled","status":"processing"}', 'processing', NULL, 30000, 'pay_66456d7b0d4c9cf21c763', 'cus_66456d7afc24aae8deb07', '2bffce7cedad0bebcec72b673f8125c32bc4973ef34894d352892514d51735eb');
INSERT INTO audit VALUES (172, 1803942903773, '2027-03-02', 'pinch-webhook', NULL, 'webhook_payment_status', '{"eventType":null,"kind":"debit","payerId":"cus_66456d7b12b944788f926","paymentId":"pay_66456d7b22c3a8147940d","previousStatus":"scheduled","status":"processing"}', 'processing', NULL, 30000, 'pay_66456d7b22c3a8147940d', 'cus_66456d7b12b944788f926', 'a5afe7dd53100ef2f347fb5c75f89c620b3607d6f85570fa25e288b05486b4e7');
INSERT INTO audit VALUES (173, 1803942903773, '2027-03-02', 'pinch-webhook', NULL, 'webhook_payment_status', '{"eventType":null,"kind":"debit","payerId":"cus_66456d7b28e881783ab88","paymentId":"pay_66456d7b4b66ccfa74a04","previousStatus":"scheduled","status":"processing"}', 'processing', NULL, 30000, 'pay_66456d7b4b66ccfa74a04', 'cus_66456d7b28e881783ab88', '138211247e94603da254ac061e211c29e8ec250ad419ca67cbc87b9fb8e1f559');
INSERT INTO audit VALUES (174, 1803942903773, '2027-03-02', 'pinch-webhook', NULL, 'webhook_payment_status', '{"eventType":null,"kind":"debit","payerId":"cus_66456d7c945fdfb155c54","paymentId":"pay_66456d7cd732423e5f082","previousStatus":"scheduled","status":"processing"}', 'processing', NULL, 10000, 'pay_66456d7cd732423e5f082', 'cus_66456d7c945fdfb155c54', '820cca2b9001e871ed33b3c8152f7652179cc2d36764100505a565fc25728896');
INSERT INTO audit VALUES (175, 1803942903773, '2027-03-02', 'pinch-webhook', NULL, 'webhook_payment_status', '{"eventType":null,"kind":"debit","payerId":"cus_66456d7b6b34efdb60e62","paymentId":"pay_66456d7b7c11b1036dadc","previousStatus":"scheduled","status":"processing"}', 'processing', NULL, 30000, 'pay_66456d7b7c11b1036dadc', 'cus_66456d7b6b34efdb60e62', '5b30e2e64c409ef67893786524cd9bb381bead6105e0a6567fb917c8f8f4d7c4');
INSERT INTO audit VALUES (176, 1803942903773, '2027-03-02', 'pinch-webhook', NULL, 'webhook_payment_status', '{"eventType":null,"kind":"debit","payerId":"cus_66456d79dda9208cda0c6","paymentId":"pay_66456d79ee73daafc2f3b","previousStatus":"scheduled","status":"processing"}', 'processing', NULL, 15000, 'pay_66456d79ee73daafc2f3b', 'cus_66456d79dda9208cda0c6', '607bb8b5dcf14b8c115875cd9878258df610bddbba71f02928e2ea8920bc5e6c');
INSERT INTO audit VALUES (177, 1803942903773, '2027-03-02', 'pinch-webhook', NULL, 'webhook_payment_status', '{"eventType":null,"kind":"external","payerId":"cus_66456d77748692eded003","paymentId":"pay_66456d797f6cd040a9b98","previousStatus":"scheduled","status":"processing"}', 'processing', NULL, 21000, 'pay_66456d797f6cd040a9b98', 'cus_66456d77748692eded003', '8557c415691c79ddab0842025fc68a415a8984c9ef73fafa15cc5db114740c02');
INSERT INTO audit VALUES (178, 1803942903773, '2027-03-02', 'pinch-webhook', NULL, 'webhook_payment_status', '{"eventType":null,"kind":"debit","payerId":"cus_66456d7c945f988e0c5e8","paymentId":"pay_66456d7cb80d90ebacbe0","previousStatus":"scheduled","status":"processing"}', 'processing', NULL, 10000, 'pay_66456d7cb80d90ebacbe0', 'cus_66456d7c945f988e0c5e8', 'eb3df2e47373842feaf3848b871b8aaeb7c2eae0516d1205075aedd57a37d318');
INSERT INTO audit VALUES (179, 1803942903773, '2027-03-02', 'pinch-webhook', NULL, 'webhook_payment_status', '{"eventType":null,"kind":"debit","payerId":"cus_66456d7ae5432434fe404","paymentId":"pay_66456d7af660ba40cfff1","previousStatus":"scheduled","status":"processing"}', 'processing', NULL, 30000, 'pay_66456d7af660ba40cfff1', 'cus_66456d7ae5432434fe404', '5809f3c68e2d57008275b91233a8ec10ae884f141fdcde41d3557bd90cc4b2d6');
INSERT INTO audit VALUES (180, 1803942903773, '2027-03-02', 'pinch-webhook', NULL, 'webhook_payment_status', '{"eventType":null,"kind":"debit","payerId":"cus_66456d7accec08a5e6e0d","paymentId":"pay_66456d7ade9b959d65aec","previousStatus":"scheduled","status":"processing"}', 'processing', NULL, 30000, 'pay_66456d7ade9b959d65aec', 'cus_66456d7accec08a5e6e0d', '8d1cd24ce24a0f5757d5bf2e073413aaf72fc296f90b785c987e0caf9c522711');
INSERT INTO audit VALUES (181, 1803942903773, '2027-03-02', 'pinch-webhook', NULL, 'webhook_payment_status', '{"eventType":null,"kind":"debit","payerId":"cus_66456d79f581b79fd46e1","paymentId":"pay_66456d7a0791d6c0b9d05","previousStatus":"scheduled","status":"processing"}', 'processing', NULL, 18000, 'pay_66456d7a0791d6c0b9d05', 'cus_66456d79f581b79fd46e1', '9f0baf15f537fb845c1ce7dd5be632d6c38387e11911ce28e318fde5ee274f64');
INSERT INTO audit VALUES (182, 1803942903773, '2027-03-02', 'pinch-webhook', NULL, 'webhook_payment_status', '{"eventType":null,"kind":"debit","payerId":"cus_66456d7b8278dff1c0cd2","paymentId":"pay_66456d7b956c37c3dd07a","previousStatus":"scheduled","status":"processing"}', 'processing', NULL, 40000, 'pay_66456d7b956c37c3dd07a', 'cus_66456d7b8278dff1c0cd2', '723ebd50652bd58fffdc7d0984613836f8e0478a9b06c6595297c273ba4e18fc');
INSERT INTO audit VALUES (183, 1803942903876, '2027-03-02', 'system', NULL, 'message_status', '{"channel":"email","kind":"receipt","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d7cff93d983f40f6', 'cus_66456d7a365b5872c6156', '092886f1016b54b361dd17b38d1431a56e803be08db7f1e8a4ca00f18d98f00a');
INSERT INTO audit VALUES (184, 1803942903888, '2027-03-02', 'system', NULL, 'message_status', '{"channel":"email","kind":"morning","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d7d10b8443927807', NULL, '6a85751b91c36f790d4d4d9e70756832d15058bb5bc90651a61dc9b1514be721');
INSERT INTO audit VALUES (185, 1803942903922, '2027-03-02', 'pinch-webhook', NULL, 'webhook_payment_status', '{"eventType":"scheduled-process","kind":"instalment","payerId":"cus_66456d7a13d7e378e3f63","paymentId":"pay_66456d7a2a05e9d46ac57","previousStatus":"scheduled","status":"processing"}', 'processing', NULL, 20000, 'pay_66456d7a2a05e9d46ac57', 'cus_66456d7a13d7e378e3f63', '7de8e967a6e24401fc50a526ea45fd5ac9bb6d6aab7edf190ca04268fb8db7f5');
INSERT INTO audit VALUES (186, 1804028400151, '2027-03-03', 'pinch-webhook', NULL, 'webhook_payment_status', '{"eventType":null,"kind":"link","payerId":"cus_66456d7a365b5872c6156","paymentId":"pay_66456d7cfb7b06214e3ff","previousStatus":"approved","status":"settled"}', 'settled', NULL, 19000, 'pay_66456d7cfb7b06214e3ff', 'cus_66456d7a365b5872c6156', '8adb2a9ab29e51046e55fc420654153200b9782363dcf601ad3b90e2dcedc5a4');
INSERT INTO audit VALUES (187, 1804028400151, '2027-03-03', 'pinch-webhook', NULL, 'webhook_payment_status', '{"eventType":null,"kind":"debit","payerId":"cus_66456d7b28e881783ab88","paymentId":"pay_66456d7b4b66ccfa74a04","previousStatus":"processing","status":"approved"}', 'processing', NULL, 30000, 'pay_66456d7b4b66ccfa74a04', 'cus_66456d7b28e881783ab88', 'e14f9a2aa3a0aa336ca43d28505ee9e568916ac74db609eace2fcad8ae97abcd');
INSERT INTO audit VALUES (188, 1804028400151, '2027-03-03', 'pinch-webhook', NULL, 'webhook_payment_status', '{"eventType":null,"kind":"debit","payerId":"cus_66456d7c945fbfeee1303","paymentId":"pay_66456d7cc6d736270110c","previousStatus":"processing","status":"approved"}', 'processing', NULL, 10000, 'pay_66456d7cc6d736270110c', 'cus_66456d7c945fbfeee1303', 'ae838231dd5a5696702810007c84ef8200636784a9ddf2b25ac6b050c7d6b10c');
INSERT INTO audit VALUES (189, 1804028400151, '2027-03-03', 'pinch-webhook', NULL, 'webhook_payment_status', '{"eventType":null,"kind":"debit","payerId":"cus_66456d7b539bfb04b52cd","paymentId":"pay_66456d7b65df8b0207e30","previousStatus":"processing","status":"approved"}', 'processing', NULL, 30000, 'pay_66456d7b65df8b0207e30', 'cus_66456d7b539bfb04b52cd', '10e25c85ebba635e155ac5ba2282f6f9f1ac2bd28497a844b84fd87a494d4576');
INSERT INTO audit VALUES (190, 1804028400151, '2027-03-03', 'pinch-webhook', NULL, 'webhook_payment_status', '{"eventType":null,"kind":"debit","payerId":"cus_66456d7afc24aae8deb07","paymentId":"pay_66456d7b0d4c9cf21c763","previousStatus":"processing","status":"approved"}', 'processing', NULL, 30000, 'pay_66456d7b0d4c9cf21c763', 'cus_66456d7afc24aae8deb07', 'f50f718a412d03029aff5722352e91eae113a99e1229fc4ea95a968b02d73e95');
INSERT INTO audit VALUES (191, 1804028400196, '2027-03-03', 'pinch-webhook', NULL, 'webhook_payment_status', '{"eventType":null,"kind":"debit","payerId":"cus_66456d7c945fdfb155c54","paymentId":"pay_66456d7cd732423e5f082","previousStatus":"processing","status":"approved"}', 'processing', NULL, 10000, 'pay_66456d7cd732423e5f082', 'cus_66456d7c945fdfb155c54', '79fd1348edfbe4f337bf035461f3385e8eb2159614e2c830a24e14a5143e3552');
INSERT INTO audit VALUES (192, 1804028400196, '2027-03-03', 'pinch-webhook', NULL, 'webhook_payment_status', '{"eventType":null,"kind":"debit","payerId":"cus_66456d79dda9208cda0c6","paymentId":"pay_66456d79ee73daafc2f3b","previousStatus":"processing","status":"approved"}', 'processing', NULL, 15000, 'pay_66456d79ee73daafc2f3b', 'cus_66456d79dda9208cda0c6', '04c5caacc8d9b4ba2ab8d7dc8ead8a116671080d2cb77190ce424986a99226ca');
INSERT INTO audit VALUES (193, 1804028400196, '2027-03-03', 'pinch-webhook', NULL, 'webhook_payment_status', '{"eventType":null,"kind":"debit","payerId":"cus_66456d7c945f988e0c5e8","paymentId":"pay_66456d7cb80d90ebacbe0","previousStatus":"processing","status":"approved"}', 'processing', NULL, 10000, 'pay_66456d7cb80d90ebacbe0', 'cus_66456d7c945f988e0c5e8', '6ff33b394e9e113817e5eaf4e9fc6015a1996871fd427a13a0e33a6868cf1068');
INSERT INTO audit VALUES (194, 1804028400196, '2027-03-03', 'pinch-webhook', NULL, 'webhook_payment_status', '{"eventType":null,"kind":"debit","payerId":"cus_66456d7b12b944788f926","paymentId":"pay_66456d7b22c3a8147940d","previousStatus":"processing","status":"approved"}', 'processing', NULL, 30000, 'pay_66456d7b22c3a8147940d', 'cus_66456d7b12b944788f926', 'f868d6c6a2a381c2fe2e63491e737b979f6cbdc642af463bdbad79b286cb1e47');
INSERT INTO audit VALUES (195, 1804028400196, '2027-03-03', 'pinch-webhook', NULL, 'webhook_payment_status', '{"eventType":null,"kind":"external","payerId":"cus_66456d77748692eded003","paymentId":"pay_66456d797f6cd040a9b98","previousStatus":"processing","status":"approved"}', 'processing', NULL, 21000, 'pay_66456d797f6cd040a9b98', 'cus_66456d77748692eded003', 'd9cbe1b519d0ee5711e28e4258fcbcf259c4d0b3ee50dbfc670c401767177685');
INSERT INTO audit VALUES (196, 1804028400196, '2027-03-03', 'pinch-webhook', NULL, 'webhook_payment_status', '{"eventType":null,"kind":"debit","payerId":"cus_66456d7b8278dff1c0cd2","paymentId":"pay_66456d7b956c37c3dd07a","previousStatus":"processing","status":"approved"}', 'processing', NULL, 40000, 'pay_66456d7b956c37c3dd07a', 'cus_66456d7b8278dff1c0cd2', '264851ae16630f46c9ec29be00f8fcfc36880c01caa0c6af538cd85269561cac');
INSERT INTO audit VALUES (197, 1804028400196, '2027-03-03', 'pinch-webhook', NULL, 'webhook_payment_status', '{"eventType":null,"kind":"debit","payerId":"cus_66456d7b9bf039c1c938c","paymentId":"pay_66456d7bad3945efb3820","previousStatus":"processing","status":"approved"}', 'processing', NULL, 40000, 'pay_66456d7bad3945efb3820', 'cus_66456d7b9bf039c1c938c', '70389886ff46ea5f4402becf4e060cf7338a509eaaccc61948622c9a1d644d35');
INSERT INTO audit VALUES (198, 1804028400196, '2027-03-03', 'pinch-webhook', NULL, 'webhook_payment_status', '{"eventType":null,"kind":"debit","payerId":"cus_66456d7b6b34efdb60e62","paymentId":"pay_66456d7b7c11b1036dadc","previousStatus":"processing","status":"approved"}', 'processing', NULL, 30000, 'pay_66456d7b7c11b1036dadc', 'cus_66456d7b6b34efdb60e62', 'f5a869f04184e7b65a87dbd2850d08d56168ffae7b99a0b73020014101afe020');
INSERT INTO audit VALUES (199, 1804028400196, '2027-03-03', 'pinch-webhook', NULL, 'webhook_payment_status', '{"eventType":null,"kind":"debit","payerId":"cus_66456d7ae5432434fe404","paymentId":"pay_66456d7af660ba40cfff1","previousStatus":"processing","status":"approved"}', 'processing', NULL, 30000, 'pay_66456d7af660ba40cfff1', 'cus_66456d7ae5432434fe404', '24f8ee539fbf54d6f934cc61e3deaad1667b17ba5be108d403369f3e8d438c83');
INSERT INTO audit VALUES (200, 1804028400196, '2027-03-03', 'pinch-webhook', NULL, 'webhook_payment_status', '{"eventType":null,"kind":"debit","payerId":"cus_66456d79f581b79fd46e1","paymentId":"pay_66456d7a0791d6c0b9d05","previousStatus":"processing","status":"dishonoured"}', 'failed', 'insufficient-funds', 18000, 'pay_66456d7a0791d6c0b9d05', 'cus_66456d79f581b79fd46e1', '0db6e4acac1115c52516f9b16c5cb04d8b73badea20c11ad3e4e32d72669ff7d');
INSERT INTO audit VALUES (201, 1804028400196, '2027-03-03', 'pinch-webhook', NULL, 'webhook_payment_status', '{"eventType":null,"kind":"debit","payerId":"cus_66456d7accec08a5e6e0d","paymentId":"pay_66456d7ade9b959d65aec","previousStatus":"processing","status":"approved"}', 'processing', NULL, 30000, 'pay_66456d7ade9b959d65aec', 'cus_66456d7accec08a5e6e0d', '908e03ef95898c7187148ce8ff65efa7753af41d9cd03ff8e9026320811ca3b2');
INSERT INTO audit VALUES (202, 1804028400451, '2027-03-03', 'system', NULL, 'message_status', '{"channel":"email","kind":"receipt","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d7d8728bc790a71d', 'cus_66456d7b28e881783ab88', '4a6bf9ee0949bfb9d435ff05b6c3638552278004415f44c54caf2dce0eea60c7');
INSERT INTO audit VALUES (203, 1804028400451, '2027-03-03', 'system', NULL, 'message_status', '{"channel":"email","kind":"receipt","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d7d93a284a6d749a', 'cus_66456d7c945f988e0c5e8', '47da420d321769d4d87dd598099a822cd1f81e9a7fb6fffafa874ac89c7608d5');
INSERT INTO audit VALUES (204, 1804028400451, '2027-03-03', 'system', NULL, 'message_status', '{"channel":"email","kind":"receipt","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d7d92f55c3e179c7', 'cus_66456d79dda9208cda0c6', '46cff150dc3254de95f5ae903df381de41f9d7a8f3c5dec472da6f677ccabfec');
INSERT INTO audit VALUES (205, 1804028400451, '2027-03-03', 'system', NULL, 'message_status', '{"channel":"email","kind":"receipt","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d7d8c1a78fcbe90a', 'cus_66456d7b539bfb04b52cd', '1ac5792de6a1a215d691dbde8bd968d705feb6bb2a0fa2b504b21b5ffb739118');
INSERT INTO audit VALUES (206, 1804028400451, '2027-03-03', 'system', NULL, 'message_status', '{"channel":"email","kind":"receipt","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d7d949286b20f84c', 'cus_66456d7b12b944788f926', '1c24cf430a5f51dc4fd2d87bc07a6acff22789dcd1ed4d1ce3f72a293b0e9572');
INSERT INTO audit VALUES (207, 1804028400451, '2027-03-03', 'system', NULL, 'message_status', '{"channel":"email","kind":"receipt","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d7d8cc1b2787e668', 'cus_66456d7afc24aae8deb07', 'c88759043145b2f3192794aebfd3eb55e92093c0dbf9b5403f13ea2d21a5ccf9');
INSERT INTO audit VALUES (208, 1804028400476, '2027-03-03', 'system', NULL, 'message_status', '{"channel":"email","kind":"receipt","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d7d8f1c0ed7b1d6e', 'cus_66456d7c945fdfb155c54', 'e568a4f25572ba45f123b72d38cdca90ebc84e2b772fc58150260314bdf466c6');
INSERT INTO audit VALUES (209, 1804028400494, '2027-03-03', 'system', NULL, 'message_status', '{"channel":"email","kind":"morning","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d7d7105b6bccb86b', NULL, 'b45245bf81ccf2c0753d31147bccdefa7acebe94c4d9f363c9a1600efc4e76a9');
INSERT INTO audit VALUES (210, 1804028400494, '2027-03-03', 'system', NULL, 'message_status', '{"channel":"email","kind":"receipt","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d7d8a81bbccfa7b3', 'cus_66456d7c945fbfeee1303', '88081fd7da497b2a84fd816c1de30cb3c6a3f466f037bf855976e13d4ada3901');
INSERT INTO audit VALUES (211, 1804028400617, '2027-03-03', 'system', NULL, 'message_status', '{"channel":"email","kind":"receipt","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d7d969aac0a1a119', 'cus_66456d7b8278dff1c0cd2', '925903c028b1144a7d7e3dd36eb508e789f59f7312b05619e0f1d3570a74132e');
INSERT INTO audit VALUES (212, 1804028400617, '2027-03-03', 'system', NULL, 'message_status', '{"channel":"email","kind":"receipt","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d7d9a726c95ff399', 'cus_66456d7ae5432434fe404', '16992613c547eb51892c577db3ca16cbcb835ab42199633033bbb0d5139cf4bf');
INSERT INTO audit VALUES (213, 1804028400617, '2027-03-03', 'system', NULL, 'message_status', '{"channel":"email","kind":"receipt","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d7d9778fa5acb194', 'cus_66456d7b9bf039c1c938c', 'f707fe0c2e120fa11a8848f1f4b30f0b624befb985e72be5932b21655e80ca41');
INSERT INTO audit VALUES (214, 1804028400640, '2027-03-03', 'system', NULL, 'message_status', '{"channel":"email","kind":"receipt","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d7d9c573dd7d8e05', 'cus_66456d7accec08a5e6e0d', 'aac121be448b3c50e2c10caff7789db16cadf5d4e54193e054699bbc7ffdb855');
INSERT INTO audit VALUES (216, 1804028400737, '2027-03-03', 'admin', 'The admin key', 'admin_refund', '{"amountCents":30000,"paymentId":"pay_66456d7b65df8b0207e30","reason":"Goodwill","reopen":false}', 'allowed', NULL, 30000, 'rev_66456d7e12b485b9e6b00', 'cus_66456d7b539bfb04b52cd', '8f35d65f9eca8650d9488bd6b13f1ef879b7b0c769ad7600c99efafb04b42363');
INSERT INTO audit VALUES (217, 1804028400768, '2027-03-03', 'system', NULL, 'refund_status', '{"paymentId":"pay_66456d7b65df8b0207e30","status":"accepted"}', 'processing', NULL, 30000, 'rev_66456d7e12b485b9e6b00', 'cus_66456d7b539bfb04b52cd', '52adc8f22f4b228f89e3b2ded7fd2f84b82531ec4ba84d7a8623b0ed682838f9');
INSERT INTO audit VALUES (218, 1804028400785, '2027-03-03', 'admin', 'The admin key', 'admin_advance_clock', '{"to":"2027-03-07T23:00:00Z"}', 'allowed', NULL, 0, NULL, NULL, '5e85e327741960bab783de164d4c8c7f7182409ce836250abc7e6758dc31769f');
INSERT INTO audit VALUES (219, 1804114800981, '2027-03-04', 'pinch-webhook', NULL, 'webhook_payment_status', '{"eventType":null,"kind":"instalment","payerId":"cus_66456d7a13d7e378e3f63","paymentId":"pay_66456d7a2a05e9d46ac57","previousStatus":"processing","status":"approved"}', 'processing', NULL, 20000, 'pay_66456d7a2a05e9d46ac57', 'cus_66456d7a13d7e378e3f63', 'cba99a5a4da63a03fe094aa24eb7347b9e0f09f33c6739cb43e7a90cff22cbb5');
INSERT INTO audit VALUES (220, 1804114800995, '2027-03-04', 'system', NULL, 'payment_status', '{"eventType":null,"kind":"debit","payerId":"cus_66456d7b539bfb04b52cd","paymentId":"pay_66456d7b65df8b0207e30","previousStatus":"approved","status":"cancelled"}', 'cancelled', NULL, 30000, 'pay_66456d7b65df8b0207e30', 'cus_66456d7b539bfb04b52cd', 'd83cfb2d6509bf4d819893516c9f30387e7e90b560dbea76a8ab9a23dc962cfc');
INSERT INTO audit VALUES (221, 1804114801098, '2027-03-04', 'system', NULL, 'message_status', '{"channel":"email","kind":"morning","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d7e41ea83ba065c8', NULL, '7feee20c47123d89125f59ac039e4a620fee1a47b6f8e76505ea1940b040b4cd');
INSERT INTO audit VALUES (222, 1804201201195, '2027-03-05', 'system', NULL, 'refund_status', '{"paymentId":"pay_66456d7b65df8b0207e30","status":"completed"}', 'settled', NULL, 30000, 'rev_66456d7e12b485b9e6b00', 'cus_66456d7b539bfb04b52cd', '0351ffc1886f29da71424e128e5c7dd3126a83b939768669165a176be80cf4b8');
INSERT INTO audit VALUES (223, 1804201201298, '2027-03-05', 'pinch-webhook', NULL, 'webhook_payment_status', '{"eventType":null,"kind":"debit","payerId":"cus_66456d7b12b944788f926","paymentId":"pay_66456d7b22c3a8147940d","previousStatus":"approved","status":"settled"}', 'settled', NULL, 30000, 'pay_66456d7b22c3a8147940d', 'cus_66456d7b12b944788f926', 'c553931c7e701ac6d84fba530dec49f56475ae97ecad9af58afc5b2abbdfa6fb');
INSERT INTO audit VALUES (224, 1804201201298, '2027-03-05', 'pinch-webhook', NULL, 'webhook_payment_status', '{"eventType":null,"kind":"debit","payerId":"cus_66456d7c945fdfb155c54","paymentId":"pay_66456d7cd732423e5f082","previousStatus":"approved","status":"settled"}', 'settled', NULL, 10000, 'pay_66456d7cd732423e5f082', 'cus_66456d7c945fdfb155c54', '9ca6b9c78e9f0f192c99290ece889aeb74d4296241510da76b274ce970cc4e76');
INSERT INTO audit VALUES (225, 1804201201298, '2027-03-05', 'pinch-webhook', NULL, 'webhook_payment_status', '{"eventType":null,"kind":"debit","payerId":"cus_66456d79dda9208cda0c6","paymentId":"pay_66456d79ee73daafc2f3b","previousStatus":"approved","status":"settled"}', 'settled', NULL, 15000, 'pay_66456d79ee73daafc2f3b', 'cus_66456d79dda9208cda0c6', '122a57849380da89fc6d550d0ef0f9d28ecc0e7dff9919377c6179f14987b16b');
INSERT INTO audit VALUES (226, 1804201201298, '2027-03-05', 'pinch-webhook', NULL, 'webhook_payment_status', '{"eventType":null,"kind":"debit","payerId":"cus_66456d7b6b34efdb60e62","paymentId":"pay_66456d7b7c11b1036dadc","previousStatus":"approved","status":"settled"}', 'settled', NULL, 30000, 'pay_66456d7b7c11b1036dadc', 'cus_66456d7b6b34efdb60e62', 'a7ee25406b592cb35913ee8b2f3ee5811dafb50b9c2142fbe84c387650e27a43');
INSERT INTO audit VALUES (227, 1804201201339, '2027-03-05', 'pinch-webhook', NULL, 'webhook_payment_status', '{"eventType":null,"kind":"debit","payerId":"cus_66456d7b9bf039c1c938c","paymentId":"pay_66456d7bad3945efb3820","previousStatus":"approved","status":"settled"}', 'settled', NULL, 40000, 'pay_66456d7bad3945efb3820', 'cus_66456d7b9bf039c1c938c', '0f025aaafe17227ce1e7da7852d7f60495a06f406f7969fe1e25dd2e002b40ba');
INSERT INTO audit VALUES (228, 1804201201339, '2027-03-05', 'pinch-webhook', NULL, 'webhook_payment_status', '{"eventType":null,"kind":"debit","payerId":"cus_66456d7afc24aae8deb07","paymentId":"pay_66456d7b0d4c9cf21c763","previousStatus":"approved","status":"settled"}', 'settled', NULL, 30000, 'pay_66456d7b0d4c9cf21c763', 'cus_66456d7afc24aae8deb07', 'e7b266c45f04ec224a6298b9d2c43b56d03a1810df8aa5831c545bb8cad22aab');
INSERT INTO audit VALUES (229, 1804201201339, '2027-03-05', 'pinch-webhook', NULL, 'webhook_payment_status', '{"eventType":null,"kind":"debit","payerId":"cus_66456d7c945f988e0c5e8","paymentId":"pay_66456d7cb80d90ebacbe0","previousStatus":"approved","status":"settled"}', 'settled', NULL, 10000, 'pay_66456d7cb80d90ebacbe0', 'cus_66456d7c945f988e0c5e8', '60761206e4af8492412262429fe86ba051bca9744e7c22094b16849e770d9105');
INSERT INTO audit VALUES (230, 1804201201339, '2027-03-05', 'pinch-webhook', NULL, 'webhook_payment_status', '{"eventType":null,"kind":"external","payerId":"cus_66456d77748692eded003","paymentId":"pay_66456d797f6cd040a9b98","previousStatus":"approved","status":"settled"}', 'settled', NULL, 21000, 'pay_66456d797f6cd040a9b98', 'cus_66456d77748692eded003', '2e864ef7a1a00759f1d0791ba9ee587789cec61f30e2917a3373a24786a09ed7');
INSERT INTO audit VALUES (231, 1804201201380, '2027-03-05', 'pinch-webhook', NULL, 'webhook_payment_status', '{"eventType":null,"kind":"debit","payerId":"cus_66456d7accec08a5e6e0d","paymentId":"pay_66456d7ade9b959d65aec","previousStatus":"approved","status":"settled"}', 'settled', NULL, 30000, 'pay_66456d7ade9b959d65aec', 'cus_66456d7accec08a5e6e0d', 'e5df6d952efd30defcd9d7a3238e4464a83ae07160d8c81f47c05eef42be89c7');
INSERT INTO audit VALUES (232, 1804201201380, '2027-03-05', 'pinch-webhook', NULL, 'webhook_payment_status', '{"eventType":null,"kind":"debit","payerId":"cus_66456d7ae5432434fe404","paymentId":"pay_66456d7af660ba40cfff1","previousStatus":"approved","status":"settled"}', 'settled', NULL, 30000, 'pay_66456d7af660ba40cfff1', 'cus_66456d7ae5432434fe404', '303675306d9597c7a60bd16d6a412e0691c1220d8860f42ae05b156e1b5eae0c');
INSERT INTO audit VALUES (233, 1804201201380, '2027-03-05', 'pinch-webhook', NULL, 'webhook_payment_status', '{"eventType":null,"kind":"debit","payerId":"cus_66456d7c945fbfeee1303","paymentId":"pay_66456d7cc6d736270110c","previousStatus":"approved","status":"settled"}', 'settled', NULL, 10000, 'pay_66456d7cc6d736270110c', 'cus_66456d7c945fbfeee1303', '7308a9382cf3bfc9b0a4d618efec1805ab40f4d490efbbf0a537ac9a096a3c65');
INSERT INTO audit VALUES (234, 1804201201380, '2027-03-05', 'pinch-webhook', NULL, 'webhook_payment_status', '{"eventType":null,"kind":"debit","payerId":"cus_66456d7b8278dff1c0cd2","paymentId":"pay_66456d7b956c37c3dd07a","previousStatus":"approved","status":"settled"}', 'settled', NULL, 40000, 'pay_66456d7b956c37c3dd07a', 'cus_66456d7b8278dff1c0cd2', 'e49ee16b31aefd9905b9eadd011888b7f777dac73415ac1f8b1f1c6615637413');
INSERT INTO audit VALUES (235, 1804201201380, '2027-03-05', 'pinch-webhook', NULL, 'webhook_payment_status', '{"eventType":null,"kind":"debit","payerId":"cus_66456d7b28e881783ab88","paymentId":"pay_66456d7b4b66ccfa74a04","previousStatus":"approved","status":"settled"}', 'settled', NULL, 30000, 'pay_66456d7b4b66ccfa74a04', 'cus_66456d7b28e881783ab88', '2f1b1e56f4e2b576388a9d1823d0b008ed833bc19c77024cdaab88762753439c');
INSERT INTO audit VALUES (236, 1804201201436, '2027-03-05', 'system', NULL, 'message_status', '{"channel":"email","kind":"morning","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d7e8eaba6bcc30db', NULL, '42804ef5f4e785a46a3c27b24004e31449dbe3993c3a9024a6212f5663195709');
INSERT INTO audit VALUES (237, 1804287601647, '2027-03-06', 'system', NULL, 'message_status', '{"channel":"email","kind":"morning","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d7ee3e95b2be80d3', NULL, '8f97dc53b78ae18b841771fcf36d9709ae949541ce09a6b612742cc8112ca69c');
INSERT INTO audit VALUES (238, 1804374001781, '2027-03-07', 'system', NULL, 'message_status', '{"channel":"email","kind":"morning","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d7f07e922ae43d50', NULL, '9b7abb115d77c36338de36de03f923b4ccde4616ac9357e0432e0450f8dd1282');
INSERT INTO audit VALUES (239, 1804460400117, '2027-03-08', 'pinch-webhook', NULL, 'webhook_payment_status', '{"eventType":null,"kind":"instalment","payerId":"cus_66456d7a13d7e378e3f63","paymentId":"pay_66456d7a2a05e9d46ac57","previousStatus":"approved","status":"settled"}', 'settled', NULL, 20000, 'pay_66456d7a2a05e9d46ac57', 'cus_66456d7a13d7e378e3f63', '26eca92024f36a5b55836ef36f96603daa0dcf97cbe634eab5d875165214b27b');
INSERT INTO audit VALUES (240, 1804460400140, '2027-03-08', 'system', NULL, 'message_status', '{"channel":"email","kind":"morning","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d7f1fc25bdf9ac74', NULL, '5d48764e22e7b6b1c935f41de6a3641c2514452745bed95d95b040b655ca45e5');
INSERT INTO audit VALUES (241, 1804460400204, '2027-03-08', 'admin', 'The admin key', 'admin_refund', '{"amountCents":10000,"paymentId":"pay_66456d7ade9b959d65aec","reason":"Goodwill","reopen":false}', 'allowed', NULL, 10000, 'rev_66456d7f48d39a83d8d23', 'cus_66456d7accec08a5e6e0d', '2501f1a352df5344ec1b8386f817e47ddb2e8250e08d2a9133432d5e1a32746e');
INSERT INTO audit VALUES (242, 1804460400226, '2027-03-08', 'system', NULL, 'refund_status', '{"paymentId":"pay_66456d7ade9b959d65aec","status":"accepted"}', 'processing', NULL, 10000, 'rev_66456d7f48d39a83d8d23', 'cus_66456d7accec08a5e6e0d', 'b28653410ace34ce4495c3fdc1ccf8006b6a706842fd913cb2247df35b6740f1');
INSERT INTO audit VALUES (243, 1804460400248, '2027-03-08', 'admin', 'The admin key', 'admin_refund', '{"amountCents":10000,"paymentId":"pay_66456d7b0d4c9cf21c763","reason":"Goodwill","reopen":false}', 'allowed', NULL, 10000, 'rev_66456d7f5386b6239557a', 'cus_66456d7afc24aae8deb07', '238fc7e33e85642959bb14555b2bb005e19232d9cd87f5a9e4cadca83e9ae457');
INSERT INTO audit VALUES (244, 1804460400272, '2027-03-08', 'system', NULL, 'refund_status', '{"paymentId":"pay_66456d7b0d4c9cf21c763","status":"accepted"}', 'processing', NULL, 10000, 'rev_66456d7f5386b6239557a', 'cus_66456d7afc24aae8deb07', '8530eedfed50e69da43677c75759f1a9ba37c42e4da0a42367dd29dab970b97d');
INSERT INTO audit VALUES (245, 1804460400288, '2027-03-08', 'admin', 'The admin key', 'admin_refund', '{"amountCents":10000,"paymentId":"pay_66456d7b22c3a8147940d","reason":"Taken from the wrong account","reopen":true}', 'allowed', NULL, 10000, 'rev_66456d7f5d2db01e46fc6', 'cus_66456d7b12b944788f926', '054f7976f9440c8a78a1a6e20844b382d5f32ea70155a098f34eb98e6923a96a');
INSERT INTO audit VALUES (246, 1804460400313, '2027-03-08', 'system', NULL, 'refund_status', '{"paymentId":"pay_66456d7b22c3a8147940d","status":"accepted"}', 'processing', NULL, 10000, 'rev_66456d7f5d2db01e46fc6', 'cus_66456d7b12b944788f926', 'f0de32120538bb7ee04ef64e9c4b596b4b43b5a7af3ec48a9b3e7f3893886d75');
INSERT INTO audit VALUES (247, 1804460400335, '2027-03-08', 'admin', 'The admin key', 'admin_refund', '{"amountCents":10000,"paymentId":"pay_66456d7b7c11b1036dadc","reason":"Goodwill","reopen":false}', 'allowed', NULL, 10000, 'rev_66456d7f68ca134f8ec55', 'cus_66456d7b6b34efdb60e62', '522bdf5f068ea3fea94640b0297688fffab19c8a7961453086f6b6de0a4fc038');
INSERT INTO audit VALUES (248, 1804460400354, '2027-03-08', 'system', NULL, 'refund_status', '{"paymentId":"pay_66456d7b7c11b1036dadc","status":"accepted"}', 'processing', NULL, 10000, 'rev_66456d7f68ca134f8ec55', 'cus_66456d7b6b34efdb60e62', 'f43f4fd4e1697231c24dab59d6fb8d714e916542017cb457576fcc7f26f12daa');
INSERT INTO audit VALUES (249, 1804460400384, '2027-03-08', 'admin', 'The admin key', 'admin_void_invoice', '{"invoiceId":"inv_66456d7b863a6e15b432e","number":"INV-1019"}', 'allowed', NULL, 0, NULL, 'cus_66456d7b8278dff1c0cd2', '21ab619de00e877ff1a9c8aa7ffef24a9b29347b6a5585e254ce67cd5bdaf5bb');
INSERT INTO audit VALUES (250, 1804460400411, '2027-03-08', 'admin', 'The admin key', 'admin_void_invoice', '{"invoiceId":"inv_66456d7b9e69b4f806b0a","number":"INV-1020"}', 'allowed', NULL, 0, NULL, 'cus_66456d7b9bf039c1c938c', 'adfd06ea9ddc805fcae90bdc2b767faa5f8e0f1f6eca658e30f7287f57576709');
INSERT INTO audit VALUES (251, 1804460400443, '2027-03-08', 'admin', 'The admin key', 'admin_void_invoice', '{"invoiceId":"inv_66456d7c1d4147e035254","number":"INV-1029"}', 'allowed', NULL, 0, NULL, 'cus_66456d7c1a621d9377ed5', '70d0494166fff167205fb343bc4b02370c45b0473e86f2e5cbff0ea6b341168c');
INSERT INTO audit VALUES (252, 1804460400476, '2027-03-08', 'admin', 'The admin key', 'admin_void_invoice', '{"invoiceId":"inv_66456d7c5f2b076e21456","number":"INV-1032"}', 'allowed', NULL, 23000, NULL, 'cus_66456d7c5b646f239e64c', 'f8f05475aa5d635b9b79667add2579222f55db74b60550bb90e92b9cf426c1c2');
INSERT INTO audit VALUES (253, 1804460400542, '2027-03-08', 'admin', 'Owner', 'admin_import_upload', '{"file":"aged-receivables.csv"}', 'allowed', NULL, 0, 'imp_66456d7f973f0ae47732c', NULL, 'a30c129988f09b75613c6ba3ccc2df67557fe5a9408a0a477e05f374af335a96');
INSERT INTO audit VALUES (254, 1804460400642, '2027-03-08', 'admin', 'Owner', 'admin_import', '{"changed":2,"closed":1,"confirmed":0,"file":"aged-receivables.csv","newCustomers":0,"newInvoices":0,"nowPaid":0}', 'allowed', NULL, 0, 'imp_66456d7f973f0ae47732c', NULL, '87f7cc073b3c1a52a4c687ec6b702fd42ac482b58be6146cc1df1168fa0c5c88');
INSERT INTO audit VALUES (255, 1804460400708, '2027-03-08', 'admin', 'The admin key', 'admin_create_payer', '{"email":"phone.promise.co@example.com","mobile":"0491570156","name":"Phone Promise Co","postcode":"2042","state":"NSW"}', 'allowed', NULL, 0, 'cus_66456d7fc39c8829c0801', 'cus_66456d7fc39c8829c0801', '9103bae5272d2411b4aa0883ecb4f434dc8a51fc403aaf0a5e22717d8ffcc8ae');
INSERT INTO audit VALUES (256, 1804460400716, '2027-03-08', 'admin', 'The admin key', 'admin_create_invoice', '{"amountCents":24000,"description":"Repairs","dueDate":"2027-02-15","number":"INV-1033","payerId":"cus_66456d7fc39c8829c0801"}', 'allowed', NULL, 24000, 'inv_66456d7fc5cedfb89776a', 'cus_66456d7fc39c8829c0801', 'e6e66c90f41f1ff950e12e708bd8f9aec56c2e014da867ae7a1bd3873260b31a');
INSERT INTO audit VALUES (257, 1804460400737, '2027-03-08', 'admin', 'The admin key', 'admin_trigger_call', '{"agentName":"Collector","payerId":"cus_66456d7fc39c8829c0801"}', 'allowed', NULL, 0, 'call_66456d7fcde76e03718cd', 'cus_66456d7fc39c8829c0801', '79aa43227736d1bd407d6c64fd48e4f4fd777f73c34dd64d318448f43e7fe97d');
INSERT INTO audit VALUES (258, 1804460400785, '2027-03-08', 'collector', 'Collector', 'verify_identity', '{"payerId":"cus_66456d7fc39c8829c0801"}', 'allowed', NULL, 0, NULL, 'cus_66456d7fc39c8829c0801', 'a9a592b324c1f6ff58fd2a7d6a406a3d61e82fbb1e8ac45684a1c04e04f5c639');
INSERT INTO audit VALUES (259, 1804460400810, '2027-03-08', 'collector', 'Collector', 'record_promise_to_pay', '{"date":"2027-03-24","payerId":"cus_66456d7fc39c8829c0801"}', 'allowed', NULL, 24000, 'promise_66456d7fdd3bee19d99cc', 'cus_66456d7fc39c8829c0801', '0355324cdb2207ad73c8b2c2c1d920fdd4bbdffd52a6d66739c25dc6f43d0c55');
INSERT INTO audit VALUES (260, 1804460400828, '2027-03-08', 'admin', 'The admin key', 'admin_create_payer', '{"email":"stopped.texts.co@example.com","mobile":"0491570157","name":"Stopped Texts Co","state":"NSW"}', 'allowed', NULL, 0, 'cus_66456d7fe0f174a087c24', 'cus_66456d7fe0f174a087c24', '4e1e4d40d187ab314e9c418e36d287ef72285b8e98c6e82bbe346f856cddf952');
INSERT INTO audit VALUES (261, 1804460400837, '2027-03-08', 'admin', 'The admin key', 'admin_create_invoice', '{"amountCents":24500,"description":"Repairs","dueDate":"2027-02-15","number":"INV-1034","payerId":"cus_66456d7fe0f174a087c24"}', 'allowed', NULL, 24500, 'inv_66456d7fe37a903282646', 'cus_66456d7fe0f174a087c24', 'bf9dca23c2b057985ebdb274cfa1c1bd2226e71b9225c86845fffadf3b48465f');
INSERT INTO audit VALUES (262, 1804460400859, '2027-03-08', 'admin', 'The admin key', 'send_payment_link', '{"channel":"sms","payerId":"cus_66456d7fe0f174a087c24"}', 'allowed', NULL, 0, 'msg_66456d7fe9521ee274d79', 'cus_66456d7fe0f174a087c24', 'de28da9b5e4f19c57d186b5865d549e5506b7c5d8a8645ff7778f69d79fa488d');
INSERT INTO audit VALUES (263, 1804460400870, '2027-03-08', 'admin', 'The admin key', 'admin_advance_clock', '{"to":"2027-03-07T23:10:00Z"}', 'allowed', NULL, 0, NULL, NULL, 'bdb89f6c6d3b95e3ac28594c1df462a00ac166dde3b130675b0b2914078999b1');
INSERT INTO audit VALUES (264, 1804460400904, '2027-03-08', 'system', NULL, 'message_status', '{"channel":"sms","kind":"payment_link","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d7fe9521ee274d79', 'cus_66456d7fe0f174a087c24', 'ff7fbc3155e38a830acaef65e889e551d3360e838afe0152ecb903821c173610');
INSERT INTO audit VALUES (265, 1804461000024, '2027-03-08', 'system', NULL, 'payment_status', '{"eventType":null,"kind":"credit","payerId":"cus_66456d7b6b34efdb60e62","paymentId":"pay_66456d7f69b57ebf676da","previousStatus":"settled","status":"cancelled"}', 'cancelled', 'The refund failed', 10000, 'pay_66456d7f69b57ebf676da', 'cus_66456d7b6b34efdb60e62', '734c4f53cbeb58dc938015f8e4eef485a2090ed6a9fcf04c5475a2bb027bfc02');
INSERT INTO audit VALUES (266, 1804461000024, '2027-03-08', 'system', NULL, 'refund_status', '{"paymentId":"pay_66456d7b7c11b1036dadc","status":"failed"}', 'failed', 'Pinch declined the refund.', 10000, 'rev_66456d7f68ca134f8ec55', 'cus_66456d7b6b34efdb60e62', 'eb2382a402a7432fef94bf28ea35e5309c3efa3a31e096414d2238a4a974ca03');
INSERT INTO audit VALUES (267, 1804461000071, '2027-03-08', 'system', NULL, 'call_ended', '{"status":"answered","summary":"Promised a transfer."}', 'allowed', NULL, 0, 'call_66456d7fcde76e03718cd', 'cus_66456d7fc39c8829c0801', '857a561b2f982a9339d0e5a20670ca2aefdfc33e794817c8a896d01a1dbecd9e');
INSERT INTO audit VALUES (268, 1804461000226, '2027-03-08', 'admin', 'The admin key', 'admin_create_payer', '{"email":"exempt.co@example.com","name":"Exempt Co","state":"NSW"}', 'allowed', NULL, 0, 'cus_66456d802d90ee31e5258', 'cus_66456d802d90ee31e5258', '8834a27210f94b2692ef9609fa909ed21be7a23114be1e5346387e30cc184966');
INSERT INTO audit VALUES (269, 1804461000234, '2027-03-08', 'admin', 'The admin key', 'admin_create_invoice', '{"amountCents":25500,"description":"Repairs","dueDate":"2027-02-15","number":"INV-1035","payerId":"cus_66456d802d90ee31e5258"}', 'allowed', NULL, 25500, 'inv_66456d803099ac82d6608', 'cus_66456d802d90ee31e5258', '0f376c9737230535a0354256055baaf16a39ed7b364e1b0cf1857a4f9372452a');
INSERT INTO audit VALUES (270, 1804461000254, '2027-03-08', 'admin', 'The admin key', 'admin_update_chase', '{"isExempt":true,"payerId":"cus_66456d802d90ee31e5258"}', 'allowed', NULL, 0, NULL, 'cus_66456d802d90ee31e5258', '4cfdfca9d5e3e977b23c1487e607693e74d54b46755bdb13f1c422d2139bd1bf');
INSERT INTO audit VALUES (271, 1804461000303, '2027-03-08', 'admin', 'The admin key', 'admin_exempt_invoice', '{"invoiceId":"inv_66456d803099ac82d6608","isExempt":true,"number":"INV-1035"}', 'allowed', NULL, 0, NULL, 'cus_66456d802d90ee31e5258', '826f2fc56aace45dfc318f6d83e824db5f37508a80bb514c70bcc35d94e1f8e6');
INSERT INTO audit VALUES (272, 1804461000350, '2027-03-08', 'admin', 'The admin key', 'admin_create_payer', '{"email":"disputed.co@example.com","name":"Disputed Co","state":"NSW"}', 'allowed', NULL, 0, 'cus_66456d804bf8890f9945a', 'cus_66456d804bf8890f9945a', 'f61162c7931823139f8d0fc320956de4b912464fd6351ec967f95a5a50249641');
INSERT INTO audit VALUES (273, 1804461000363, '2027-03-08', 'admin', 'The admin key', 'admin_create_invoice', '{"amountCents":26500,"description":"Repairs","dueDate":"2027-02-15","number":"INV-1036","payerId":"cus_66456d804bf8890f9945a"}', 'allowed', NULL, 26500, 'inv_66456d804f658cf5fcad0', 'cus_66456d804bf8890f9945a', 'f7cbfbbe33f09c793f64c37017fe277457d72c99dafe33e76715f9b44a1bd336');
INSERT INTO audit VALUES (274, 1804461000386, '2027-03-08', 'collector', 'Collector', 'flag_account', '{"payerId":"cus_66456d804bf8890f9945a","reason":"dispute"}', 'allowed', NULL, 0, NULL, 'cus_66456d804bf8890f9945a', 'ee3902335bdc4340316bf9615c660b935e5ccd1fa6377ba5c13d15e048bb381d');
INSERT INTO audit VALUES (275, 1804461000403, '2027-03-08', 'admin', 'The admin key', 'admin_advance_clock', '{"to":"2027-03-09T23:00:00Z"}', 'allowed', NULL, 0, NULL, NULL, '875a8f149631156d90329926029cbbf5cf3a08ab136d5477e727f75f246b196d');
INSERT INTO audit VALUES (276, 1804547400472, '2027-03-09', 'customer', NULL, 'customer_stop_texts', '{"text":"STOP"}', 'allowed', NULL, 0, NULL, 'cus_66456d7fe0f174a087c24', '6b84a1d6ee5612ff94e2cff4806979fa573ef6c78791f14244db910f758ce364');
INSERT INTO audit VALUES (277, 1804547400631, '2027-03-09', 'system', NULL, 'message_status', '{"channel":"email","kind":"morning","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d8073ea29d48b1a8', NULL, '8ac286a0710e95365d5c5d0d185dc50128025058f1f2c3126745791f8bf43a65');
INSERT INTO audit VALUES (278, 1804547400683, '2027-03-09', 'pinch-webhook', NULL, 'webhook_payment_status', '{"eventType":"scheduled-process","kind":"instalment","payerId":"cus_66456d7a13d7e378e3f63","paymentId":"pay_66456d7a2af705d73ab36","previousStatus":"scheduled","status":"processing"}', 'processing', NULL, 20000, 'pay_66456d7a2af705d73ab36', 'cus_66456d7a13d7e378e3f63', 'c0be91c1491755c0ca290a02b7b25023efea437d2e0395ba46256ea02acb0a6a');
INSERT INTO audit VALUES (279, 1804633200036, '2027-03-10', 'system', NULL, 'refund_status', '{"paymentId":"pay_66456d7ade9b959d65aec","status":"completed"}', 'settled', NULL, 10000, 'rev_66456d7f48d39a83d8d23', 'cus_66456d7accec08a5e6e0d', '8510cd1549df229af927f4784597914afad7ccf4f6476f8d24f30b45dc637cae');
INSERT INTO audit VALUES (280, 1804633200036, '2027-03-10', 'system', NULL, 'refund_status', '{"paymentId":"pay_66456d7b0d4c9cf21c763","status":"completed"}', 'settled', NULL, 10000, 'rev_66456d7f5386b6239557a', 'cus_66456d7afc24aae8deb07', 'caaa73449f7875bcd5e6cf6f5acf359a97d5450e057bc0769e1c0fb0bacdd693');
INSERT INTO audit VALUES (281, 1804633200054, '2027-03-10', 'system', NULL, 'payment_status', '{"eventType":null,"kind":"credit","payerId":"cus_66456d7b12b944788f926","paymentId":"pay_66456d7f5eebda9c7aab9","previousStatus":"settled","status":"cancelled"}', 'cancelled', 'The refund has gone through', 10000, 'pay_66456d7f5eebda9c7aab9', 'cus_66456d7b12b944788f926', '3cb198327f4d411f965a0c22ec4778417a86ef4132df33a753637aa6260f8ca7');
INSERT INTO audit VALUES (282, 1804633200054, '2027-03-10', 'system', NULL, 'refund_status', '{"paymentId":"pay_66456d7b22c3a8147940d","status":"completed"}', 'settled', NULL, 10000, 'rev_66456d7f5d2db01e46fc6', 'cus_66456d7b12b944788f926', '69c6fad82cb62579543d10da0eacd9012c7aa51d4411d64741c4e7baff095b89');
INSERT INTO audit VALUES (283, 1804633200117, '2027-03-10', 'system', NULL, 'message_status', '{"channel":"email","kind":"morning","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d80b038ed206a878', NULL, '07ffecf1820785c959f04d4904048b6a8b9b7c7038443f7f91773733558cfba0');
INSERT INTO audit VALUES (284, 1804633200172, '2027-03-10', 'admin', 'The admin key', 'admin_create_payer', '{"email":"approved.debit.co@example.com","name":"Approved Debit Co","state":"NSW"}', 'allowed', NULL, 0, 'cus_66456d80cbab7b932f35c', 'cus_66456d80cbab7b932f35c', '308b0d883fb439f5c1a25c92acf0fcffe974a5492982a836461073528bad3ab7');
INSERT INTO audit VALUES (285, 1804633200182, '2027-03-10', 'admin', 'The admin key', 'admin_create_invoice', '{"amountCents":14000,"description":"Repairs","dueDate":"2027-02-15","number":"INV-1037","payerId":"cus_66456d80cbab7b932f35c"}', 'allowed', NULL, 14000, 'inv_66456d80ce0e84212aa2b', 'cus_66456d80cbab7b932f35c', 'a74bac1bfef6d972aada40ddbf16930e24bf586febd87d7646a028e0cf721ea2');
INSERT INTO audit VALUES (286, 1804633200197, '2027-03-10', 'admin', 'The admin key', 'admin_record_authority', '{"accountName":"Approved Debit Co","accountNumber":"•••••123","bsb":"•••000","givenBy":"Accounts office","method":"written","payerId":"cus_66456d80cbab7b932f35c"}', 'allowed', NULL, 0, NULL, 'cus_66456d80cbab7b932f35c', '2f89b022a9b330f5a9c4354933f11ab6fdb71e5785303cb0097ece4e13ff0848');
INSERT INTO audit VALUES (287, 1804633200211, '2027-03-10', 'system', NULL, 'authority_recorded', '{"account":"•••••123","givenBy":"Accounts office","method":"written","takenBy":"admin","termsHash":null}', 'allowed', NULL, 0, 'auth_66456d80d58b1183de90c', 'cus_66456d80cbab7b932f35c', '3378ea2c8c8f7b9d346b409b352742a593b8a50900936744c4aca57b6150f481');
INSERT INTO audit VALUES (288, 1804633200228, '2027-03-10', 'collector', 'Collector', 'charge_now', '{"amountCents":14000,"description":"Repairs","payerId":"cus_66456d80cbab7b932f35c"}', 'allowed', NULL, 14000, 'pay_66456d80d9c89efe31d9f', 'cus_66456d80cbab7b932f35c', 'ab1e8cccb907cca6a640ffa5a3249339011e3a3c5bde3aef88dbc785093aea0d');
INSERT INTO audit VALUES (343, 1804806000194, '2027-03-12', 'system', NULL, 'message_status', '{"channel":"email","kind":"morning","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d82b141602565f8e', NULL, '12d303d825432c5a19551478cda761c9ef24c858bb092736b526710a45611b03');
INSERT INTO audit VALUES (289, 1804633200251, '2027-03-10', 'admin', 'The admin key', 'admin_create_payer', '{"email":"bounce.waiting.co@example.com","name":"Bounce Waiting Co","state":"NSW"}', 'allowed', NULL, 0, 'cus_66456d80deee8e7252a91', 'cus_66456d80deee8e7252a91', '3f15bac6283d2445c44d0e81e58a3a99af7e3fc27545dbb4324ca38d7f37726f');
INSERT INTO audit VALUES (290, 1804633200261, '2027-03-10', 'admin', 'The admin key', 'admin_create_invoice', '{"amountCents":17000,"description":"Repairs","dueDate":"2027-02-15","number":"INV-1038","payerId":"cus_66456d80deee8e7252a91"}', 'allowed', NULL, 17000, 'inv_66456d80e22df2c4259b0', 'cus_66456d80deee8e7252a91', 'd0eeed944b514213a8aecfd5d69e69cce42a7be2f827b0e856adea6467c0dc30');
INSERT INTO audit VALUES (291, 1804633200274, '2027-03-10', 'admin', 'The admin key', 'admin_record_authority', '{"accountName":"Bounce Waiting Co","accountNumber":"•••••123","bsb":"•••000","givenBy":"Accounts office","method":"written","payerId":"cus_66456d80deee8e7252a91"}', 'allowed', NULL, 0, NULL, 'cus_66456d80deee8e7252a91', '95d36ed016cb5a0949cfe2d5642cff04925b886911486960bb3a67e90e5d4327');
INSERT INTO audit VALUES (292, 1804633200294, '2027-03-10', 'system', NULL, 'authority_recorded', '{"account":"•••••123","givenBy":"Accounts office","method":"written","takenBy":"admin","termsHash":null}', 'allowed', NULL, 0, 'auth_66456d80e98ae18eaa24f', 'cus_66456d80deee8e7252a91', '3ba601af0252b5d094037d9aefdeae3bd84f2cc85993fbddcd10afe136a5d8a4');
INSERT INTO audit VALUES (293, 1804633200306, '2027-03-10', 'collector', 'Collector', 'charge_now', '{"amountCents":17000,"description":"Repairs #insufficient-funds","payerId":"cus_66456d80deee8e7252a91"}', 'allowed', NULL, 17000, 'pay_66456d80ecdc9b39461ff', 'cus_66456d80deee8e7252a91', '796ee26db831e35c4d627385820e7997b17b3d827cda9170ae9f92122d0dc9b4');
INSERT INTO audit VALUES (294, 1804633200333, '2027-03-10', 'admin', 'The admin key', 'admin_update_chasing', '{"isOn":true}', 'allowed', NULL, 0, NULL, NULL, '09bbdff6f6e0635f6aae78a648d3b1e5f53900d716d785f0c3ad961674db0db0');
INSERT INTO audit VALUES (295, 1804633200350, '2027-03-10', 'admin', 'The admin key', 'admin_advance_clock', '{"to":"2027-03-11T23:00:00Z"}', 'allowed', NULL, 0, NULL, NULL, '78b6805b3da7e21035b30e8b462ffa18847c67c57593f33918fd0f8f30edd7d3');
INSERT INTO audit VALUES (296, 1804633200386, '2027-03-10', 'autopilot', 'Autopilot', 'autopilot_message', '{"channel":"email","kind":"reminder"}', 'allowed', NULL, 100000, 'msg_66456d81018baf7c21816', 'cus_66456d7b9bf039c1c938c', '760548a397beca2c403308121efe748c52c3b7ad9760873cd0032fdd05ab83b5');
INSERT INTO audit VALUES (297, 1804633200386, '2027-03-10', 'autopilot', 'Autopilot', 'autopilot_message', '{"channel":"email","kind":"reminder"}', 'allowed', NULL, 90000, 'msg_66456d8105e0f38d6c026', 'cus_66456d7c945fbfeee1303', '641646de62a7c1cc7f656180f7ea4cb962487eae6a9eafb56807a80b95ca9235');
INSERT INTO audit VALUES (298, 1804633200386, '2027-03-10', 'autopilot', 'Autopilot', 'autopilot_message', '{"channel":"email","kind":"reminder"}', 'allowed', NULL, 90000, 'msg_66456d8106c2d39bd4084', 'cus_66456d7c945f988e0c5e8', '40a11fff262512707b0ad8a1235d6d7d316a581df8467d2c26dbb2575bfd08be');
INSERT INTO audit VALUES (299, 1804633200386, '2027-03-10', 'autopilot', 'Autopilot', 'autopilot_message', '{"channel":"email","kind":"reminder"}', 'allowed', NULL, 51000, 'msg_66456d8107ade3b010f52', 'cus_66456d7c945c589e542b6', '01717482511c359a0c243071bd301bfa170838566b3f4cab00ee01242a1b9138');
INSERT INTO audit VALUES (300, 1804633200386, '2027-03-10', 'autopilot', 'Autopilot', 'autopilot_message', '{"channel":"email","kind":"reminder"}', 'allowed', NULL, 50000, 'msg_66456d8108853b504879b', 'cus_66456d7c945fdfb155c54', '61eec77e01d9f55fd2c708c90e1545daf65ffa5a0476555bc1187be2805f1231');
INSERT INTO audit VALUES (301, 1804633200386, '2027-03-10', 'autopilot', 'Autopilot', 'autopilot_message', '{"channel":"email","kind":"reminder"}', 'allowed', NULL, 50000, 'msg_66456d810a242c88081ab', 'cus_66456d7723e17485f6439', '5062cf01920ed035226b2b843d71d903a0d46e46b6a20d6fee317f5e54b14d36');
INSERT INTO audit VALUES (302, 1804633200386, '2027-03-10', 'autopilot', 'Autopilot', 'autopilot_message', '{"channel":"email","kind":"reminder"}', 'allowed', NULL, 42000, 'msg_66456d810b6b523671de6', 'cus_66456d7c945f210e99100', 'd8b798da506198222fb1940173469e1ba670f18b7f4041099a82e84ea94c87d6');
INSERT INTO audit VALUES (303, 1804633200386, '2027-03-10', 'autopilot', 'Autopilot', 'autopilot_message', '{"channel":"email","kind":"reminder"}', 'allowed', NULL, 35700, 'msg_66456d810f7c7c2e673c0', 'cus_66456d79d750f9bec8ca7', '9413b3c0206d7131aec962bf91dc6ec322c3380a8c467140f6493f2406f94c17');
INSERT INTO audit VALUES (304, 1804633200386, '2027-03-10', 'autopilot', 'Autopilot', 'autopilot_message', '{"channel":"email","kind":"reminder"}', 'allowed', NULL, 34400, 'msg_66456d811140e7d0bc112', 'cus_66456d79cfb0457b79f3e', '6bd39ee70d57fedbb2217119d8984883c4e057fed6353b9b579522bd6f9daf6b');
INSERT INTO audit VALUES (305, 1804633200386, '2027-03-10', 'autopilot', 'Autopilot', 'autopilot_message', '{"channel":"email","kind":"reminder"}', 'allowed', NULL, 33300, 'msg_66456d811231a8d29ad0a', 'cus_66456d79c56d8c859d461', '61067cc2b06ccfb33b027f5e9e47932516e63e9bb6ceead082420da06f887e97');
INSERT INTO audit VALUES (306, 1804633200464, '2027-03-10', 'system', NULL, 'message_status', '{"channel":"email","kind":"authority_confirmed","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d80e9ce45a26f8f0', 'cus_66456d80deee8e7252a91', 'e769eefc76c292cb1a10253b111d799ec7a1f4e1c22e494409c65555a143a5c9');
INSERT INTO audit VALUES (307, 1804633200464, '2027-03-10', 'system', NULL, 'message_status', '{"channel":"email","kind":"authority_confirmed","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d80d5dc782023c10', 'cus_66456d80cbab7b932f35c', '47a02d53bd71754b58d70f8d39da0b36a0273f6f3ac2c60a71a3c53b1f2329d5');
INSERT INTO audit VALUES (308, 1804633200464, '2027-03-10', 'autopilot', 'Autopilot', 'autopilot_message', '{"channel":"email","kind":"reminder"}', 'allowed', NULL, 32000, 'msg_66456d811496a41a2dd31', 'cus_66456d7c945ece741b108', '90bb1abe55fc0c2e4190962e1fb3481b99d4a76bef145178ea3d48a6020855e7');
INSERT INTO audit VALUES (309, 1804633200464, '2027-03-10', 'autopilot', 'Autopilot', 'autopilot_message', '{"channel":"email","kind":"reminder"}', 'allowed', NULL, 20000, 'msg_66456d8115c7c42d10d79', 'cus_66456d7c24360c21a1cd4', '88bca35415f65117a33af1569ddb23f2811670a13139faecb910b86e2a902087');
INSERT INTO audit VALUES (310, 1804633200464, '2027-03-10', 'autopilot', 'Autopilot', 'autopilot_message', '{"channel":"email","kind":"reminder"}', 'allowed', NULL, 18000, 'msg_66456d8118159c6c71b61', 'cus_66456d7c32580b2d9eeb1', 'a1216b2dd4118246b3ca07d43af2a5f86fdcd2eabbcf6443301704da8baa319e');
INSERT INTO audit VALUES (311, 1804633200464, '2027-03-10', 'autopilot', 'Autopilot', 'autopilot_message', '{"channel":"email","kind":"reminder"}', 'allowed', NULL, 15000, 'msg_66456d8118f3e8cd3563e', 'cus_66456d7bc103bee1a5cf8', 'd0869e9a25b93809746131159052f64711dc874903d21d1ddfce5d4e2030c620');
INSERT INTO audit VALUES (312, 1804633200464, '2027-03-10', 'autopilot', 'Autopilot', 'autopilot_message', '{"channel":"email","kind":"reminder"}', 'allowed', NULL, 14000, 'msg_66456d8119a88850f5901', 'cus_66456d7bcd3b30e134ce7', '0dd2bf232804648afbe328bd9b03608e1ebe1e5ccec24dcafe761dddac4b2f46');
INSERT INTO audit VALUES (313, 1804633200464, '2027-03-10', 'autopilot', 'Autopilot', 'autopilot_message', '{"channel":"email","kind":"reminder"}', 'allowed', NULL, 11000, 'msg_66456d811b072594a9982', 'cus_66456d79bf2ebb3cf865a', '62da9bb0306824aa60e51ca19e035a47164898754feba62668d682d47f62bb37');
INSERT INTO audit VALUES (314, 1804633200464, '2027-03-10', 'autopilot', 'Autopilot', 'autopilot_message', '{"channel":"email","kind":"reminder"}', 'allowed', NULL, 10000, 'msg_66456d811c71a69e55786', 'cus_66456d7b12b944788f926', '55c6422b0b19564b6d1f3e9dd60280b68cf13fd5717b6282af62ceddc5133846');
INSERT INTO audit VALUES (315, 1804633200669, '2027-03-10', 'system', NULL, 'message_status', '{"channel":"email","kind":"reminder","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d8107ade3b010f52', 'cus_66456d7c945c589e542b6', 'b3b188e50f3b5a1b24c5a200eab9adf46d8bd2056d47fd2d0d50664e7c474fbd');
INSERT INTO audit VALUES (316, 1804633200669, '2027-03-10', 'system', NULL, 'message_status', '{"channel":"email","kind":"reminder","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d810b6b523671de6', 'cus_66456d7c945f210e99100', '5c29dde88415b5d3cba4118561ac56277aad86a559b5cc119fc2db553894f135');
INSERT INTO audit VALUES (317, 1804633200725, '2027-03-10', 'system', NULL, 'message_status', '{"channel":"email","kind":"reminder","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d8119a88850f5901', 'cus_66456d7bcd3b30e134ce7', '8e063beacd5eb49f0ce651aa269fa5ac0eee2116da4c019e2d882ce970ca40b0');
INSERT INTO audit VALUES (318, 1804633200725, '2027-03-10', 'system', NULL, 'message_status', '{"channel":"email","kind":"reminder","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d8118f3e8cd3563e', 'cus_66456d7bc103bee1a5cf8', 'dc6064aedd328c02ce1155956c39187bb8d5743c562cf0fd424cb278ccdafd26');
INSERT INTO audit VALUES (319, 1804633200725, '2027-03-10', 'system', NULL, 'message_status', '{"channel":"email","kind":"reminder","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d8108853b504879b', 'cus_66456d7c945fdfb155c54', '60577e1c513f928479115823d58204ded5b631774b3cf05a6bf1baf5d7b3c20b');
INSERT INTO audit VALUES (320, 1804633200725, '2027-03-10', 'system', NULL, 'message_status', '{"channel":"email","kind":"reminder","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d8115c7c42d10d79', 'cus_66456d7c24360c21a1cd4', 'afaefefa9922ffcc5977dca3aefd141aac969992699db3a2066665bff2520607');
INSERT INTO audit VALUES (321, 1804633200725, '2027-03-10', 'system', NULL, 'message_status', '{"channel":"email","kind":"reminder","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d811140e7d0bc112', 'cus_66456d79cfb0457b79f3e', 'a6b0cc10012f766502bbfa67693fe250b256f7b8ef3d85eaec8ce8a56fd69862');
INSERT INTO audit VALUES (322, 1804633200759, '2027-03-10', 'system', NULL, 'message_status', '{"channel":"email","kind":"reminder","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d810a242c88081ab', 'cus_66456d7723e17485f6439', '31457f8769a31644d0d400d74ef9c4c416c0088ccb4d3b3eceafd553f50f01c8');
INSERT INTO audit VALUES (323, 1804633201668, '2027-03-10', 'system', NULL, 'message_status', '{"channel":"email","kind":"reminder","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d811231a8d29ad0a', 'cus_66456d79c56d8c859d461', 'b758453c283b0ab7f5badf947d510496e4dcd89ad377e8d5aa9600523b819952');
INSERT INTO audit VALUES (324, 1804633201668, '2027-03-10', 'system', NULL, 'message_status', '{"channel":"email","kind":"reminder","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d8106c2d39bd4084', 'cus_66456d7c945f988e0c5e8', '00bdada92214352a1696cb77ad204b96826bae15dc80c63aabf86a243f3c54bd');
INSERT INTO audit VALUES (325, 1804633201703, '2027-03-10', 'system', NULL, 'message_status', '{"channel":"email","kind":"reminder","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d811b072594a9982', 'cus_66456d79bf2ebb3cf865a', '921aae4ad52955b3171528b0ccc1b4daf9caf198a72b6b23515cb48238e5856a');
INSERT INTO audit VALUES (326, 1804633201703, '2027-03-10', 'system', NULL, 'message_status', '{"channel":"email","kind":"reminder","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d8118159c6c71b61', 'cus_66456d7c32580b2d9eeb1', 'b6a349eb3c30bdff3d00c9e4211a449f69416a7b60a326aa501d7555f9d31d8b');
INSERT INTO audit VALUES (327, 1804633201733, '2027-03-10', 'system', NULL, 'message_status', '{"channel":"email","kind":"reminder","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d81018baf7c21816', 'cus_66456d7b9bf039c1c938c', '2c183162aa69c49b47a761094e6869a437e8951c8f4ca2c4d0b99ab8cf9f2aab');
INSERT INTO audit VALUES (328, 1804633201733, '2027-03-10', 'system', NULL, 'message_status', '{"channel":"email","kind":"reminder","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d8105e0f38d6c026', 'cus_66456d7c945fbfeee1303', 'ac087c01020bab2a48f90d76d7adbf4e0042cdfef55665459ffa0ee59b9c03e9');
INSERT INTO audit VALUES (329, 1804633201733, '2027-03-10', 'system', NULL, 'message_status', '{"channel":"email","kind":"reminder","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d811496a41a2dd31', 'cus_66456d7c945ece741b108', '7e3fe05d7a10d26d5777fa18f0e2e4cf15ad07a1055b0aaddceb3fbe5018da3d');
INSERT INTO audit VALUES (330, 1804633201733, '2027-03-10', 'system', NULL, 'message_status', '{"channel":"email","kind":"reminder","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d810f7c7c2e673c0', 'cus_66456d79d750f9bec8ca7', 'ff4d7df0bdff194585facebbd21f0563413fc029a2116e6c8f7711c37e4e396c');
INSERT INTO audit VALUES (331, 1804633201785, '2027-03-10', 'system', NULL, 'message_status', '{"channel":"email","kind":"reminder","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d811c71a69e55786', 'cus_66456d7b12b944788f926', '491b900b5d2378c03c57328514ded07d585a9523da1e37c9063f4967bc2753e7');
INSERT INTO audit VALUES (332, 1804730400028, '2027-03-11', 'system', NULL, 'payment_status', '{"eventType":null,"kind":"debit","payerId":"cus_66456d79f581b79fd46e1","paymentId":"pay_66456d7a0791d6c0b9d05","previousStatus":"dishonoured","status":"dishonoured"}', 'failed', 'insufficient-funds', 18000, 'pay_66456d7a0791d6c0b9d05', 'cus_66456d79f581b79fd46e1', 'fa5c88add582143b91afc94846b63f5144e1b6054e8eb4ae2859bc3e978b8013');
INSERT INTO audit VALUES (333, 1804730400057, '2027-03-11', 'autopilot', 'Autopilot', 'autopilot_message', '{"channel":"email","kind":"reminder"}', 'allowed', NULL, 24500, 'msg_66456d8278e17f643010d', 'cus_66456d7fe0f174a087c24', '5eec0bf7e7ed81b8411269cd3d6d4f76a65175ad7ceb906d0a09079c277a48b9');
INSERT INTO audit VALUES (334, 1804730400144, '2027-03-11', 'pinch-webhook', NULL, 'webhook_payment_status', '{"eventType":null,"kind":"debit","payerId":"cus_66456d80deee8e7252a91","paymentId":"pay_66456d80ecdc9b39461ff","previousStatus":"scheduled","status":"processing"}', 'processing', NULL, 17000, 'pay_66456d80ecdc9b39461ff', 'cus_66456d80deee8e7252a91', '5a85102f6fa04a26b09ea7bca0a8446282a4a3f2fbef5aa737c55590dac13b33');
INSERT INTO audit VALUES (335, 1804730400144, '2027-03-11', 'pinch-webhook', NULL, 'webhook_payment_status', '{"eventType":null,"kind":"debit","payerId":"cus_66456d80cbab7b932f35c","paymentId":"pay_66456d80d9c89efe31d9f","previousStatus":"scheduled","status":"processing"}', 'processing', NULL, 14000, 'pay_66456d80d9c89efe31d9f', 'cus_66456d80cbab7b932f35c', '9b394b4d95d55ad73b7abebbe7935a3e15e8a4da66096d2aeedc0fb587c79e6f');
INSERT INTO audit VALUES (336, 1804730400144, '2027-03-11', 'pinch-webhook', NULL, 'webhook_payment_status', '{"eventType":null,"kind":"instalment","payerId":"cus_66456d7a13d7e378e3f63","paymentId":"pay_66456d7a2af705d73ab36","previousStatus":"processing","status":"approved"}', 'processing', NULL, 20000, 'pay_66456d7a2af705d73ab36', 'cus_66456d7a13d7e378e3f63', '13caad408f356815014ce6039c9ce62e5a2ae2b019969bd2b9685d244d105f63');
INSERT INTO audit VALUES (337, 1804730400177, '2027-03-11', 'system', NULL, 'message_status', '{"channel":"email","kind":"reminder","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d8278e17f643010d', 'cus_66456d7fe0f174a087c24', 'c0334ed17aacf87b8b21fcc79c5a50dc83e66ec5396c35891264bf10bd6ac391');
INSERT INTO audit VALUES (338, 1804730400177, '2027-03-11', 'system', NULL, 'message_status', '{"channel":"email","kind":"morning","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d82797f1b0a39435', NULL, '7f6e0cec35095a283599b5ee7578421920249fb04ba14bb17a4a364ccdb7cd72');
INSERT INTO audit VALUES (339, 1804806000076, '2027-03-12', 'autopilot', 'Autopilot', 'autopilot_message', '{"channel":"email","kind":"bounced"}', 'allowed', NULL, 18000, 'msg_66456d82b52c204d32b1e', 'cus_66456d79f581b79fd46e1', 'a0785f8b3667e6232b3c02bf997d5858cc5b60bc36fff6219d0fe1af407a5670');
INSERT INTO audit VALUES (340, 1804806000153, '2027-03-12', 'pinch-webhook', NULL, 'webhook_payment_status', '{"eventType":null,"kind":"debit","payerId":"cus_66456d80deee8e7252a91","paymentId":"pay_66456d80ecdc9b39461ff","previousStatus":"processing","status":"dishonoured"}', 'failed', 'insufficient-funds', 17000, 'pay_66456d80ecdc9b39461ff', 'cus_66456d80deee8e7252a91', '3e263d86ae550de7270a5dd6cd1b744480105e355f7069a336d463c0ce0ea1b1');
INSERT INTO audit VALUES (341, 1804806000153, '2027-03-12', 'pinch-webhook', NULL, 'webhook_payment_status', '{"eventType":null,"kind":"debit","payerId":"cus_66456d80cbab7b932f35c","paymentId":"pay_66456d80d9c89efe31d9f","previousStatus":"processing","status":"approved"}', 'processing', NULL, 14000, 'pay_66456d80d9c89efe31d9f', 'cus_66456d80cbab7b932f35c', 'afebfd44408a5aeb7214c91d0fc34debdd634315c4c3ff0a98c48bedb6c6c4fa');
INSERT INTO audit VALUES (342, 1804806000194, '2027-03-12', 'system', NULL, 'message_status', '{"channel":"email","kind":"bounced","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d82b52c204d32b1e', 'cus_66456d79f581b79fd46e1', '96c3fc77a8a3c70e2db7939780fa6b58190b6bcf654a0344f29eed85c4568bd3');
INSERT INTO audit VALUES (344, 1804806000236, '2027-03-12', 'system', NULL, 'message_status', '{"channel":"email","kind":"receipt","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d82ceabfcc055b37', 'cus_66456d80cbab7b932f35c', 'aad4fbdcb6f6a7a59ccdfb83e1d04696d5bc9a85354d30b2e1950d37f2a73b3f');
INSERT INTO audit VALUES (345, 1804806000252, '2027-03-12', 'admin', 'The admin key', 'admin_update_chasing', '{"isOn":false}', 'allowed', NULL, 0, NULL, NULL, '4338b82aa9b50a4c431f831cad025026879fca8b28cc6f3c890aee7339f4f457');
INSERT INTO audit VALUES (346, 1804806000265, '2027-03-12', 'admin', 'The admin key', 'admin_create_payer', '{"email":"with.the.bank.co@example.com","name":"With The Bank Co","state":"NSW"}', 'allowed', NULL, 0, 'cus_66456d82e2b7f65ffeed3', 'cus_66456d82e2b7f65ffeed3', '93aeb81c97e4f201b9b883800d019481f882723417a4fa12f88aa9d15df98c41');
INSERT INTO audit VALUES (347, 1804806000273, '2027-03-12', 'admin', 'The admin key', 'admin_create_invoice', '{"amountCents":13000,"description":"Repairs","dueDate":"2027-02-15","number":"INV-1039","payerId":"cus_66456d82e2b7f65ffeed3"}', 'allowed', NULL, 13000, 'inv_66456d82e4e8425dfe2a0', 'cus_66456d82e2b7f65ffeed3', 'cf851b6c62d17c46d0ac735040193951f3e75dc1f4e7c78c990779772a05719f');
INSERT INTO audit VALUES (348, 1804806000292, '2027-03-12', 'admin', 'The admin key', 'admin_record_authority', '{"accountName":"With The Bank Co","accountNumber":"•••••123","bsb":"•••000","givenBy":"Accounts office","method":"written","payerId":"cus_66456d82e2b7f65ffeed3"}', 'allowed', NULL, 0, NULL, 'cus_66456d82e2b7f65ffeed3', '36009c83334f67b1cae1627c13191770d14ff6d6f81f6c5d479a226203c2bfa7');
INSERT INTO audit VALUES (349, 1804806000316, '2027-03-12', 'system', NULL, 'authority_recorded', '{"account":"•••••123","givenBy":"Accounts office","method":"written","takenBy":"admin","termsHash":null}', 'allowed', NULL, 0, 'auth_66456d82ef674eae976af', 'cus_66456d82e2b7f65ffeed3', '7b5e1423557831d61c25d39a1187a9bb6e90ec37284e5f6a27402210336e7f81');
INSERT INTO audit VALUES (350, 1804806000339, '2027-03-12', 'collector', 'Collector', 'charge_now', '{"amountCents":13000,"description":"Repairs","payerId":"cus_66456d82e2b7f65ffeed3"}', 'allowed', NULL, 13000, 'pay_66456d82f60cc5f132adf', 'cus_66456d82e2b7f65ffeed3', '97e6acbdba3bd5b2a9b6ac092145f187bc0e710247b5d353755fb540d44b9d4b');
INSERT INTO audit VALUES (351, 1804806000372, '2027-03-12', 'admin', 'The admin key', 'admin_create_payer', '{"email":"void.in.flight.co@example.com","name":"Void In Flight Co","state":"NSW"}', 'allowed', NULL, 0, 'cus_66456d82fce51248f7da5', 'cus_66456d82fce51248f7da5', 'c9b1a6bef954971113b9e097782e055e11a3627b1bd7eb29a3849e9ae04ad958');
INSERT INTO audit VALUES (352, 1804806000383, '2027-03-12', 'admin', 'The admin key', 'admin_create_invoice', '{"amountCents":45000,"description":"Repairs","dueDate":"2027-02-15","number":"INV-1040","payerId":"cus_66456d82fce51248f7da5"}', 'allowed', NULL, 45000, 'inv_66456d83002a82e2518e6', 'cus_66456d82fce51248f7da5', '2568cab2eaad4e68fb38adbdd077243b4d68f35da99b40faaae0d40815594e86');
INSERT INTO audit VALUES (353, 1804806000402, '2027-03-12', 'admin', 'The admin key', 'admin_record_authority', '{"accountName":"Void In Flight Co","accountNumber":"•••••123","bsb":"•••000","givenBy":"Accounts office","method":"written","payerId":"cus_66456d82fce51248f7da5"}', 'allowed', NULL, 0, NULL, 'cus_66456d82fce51248f7da5', 'caa1bf733735127f243dc928c1e87bbb05c9431f377b39f42e9e16353085dcce');
INSERT INTO audit VALUES (354, 1804806000419, '2027-03-12', 'system', NULL, 'authority_recorded', '{"account":"•••••123","givenBy":"Accounts office","method":"written","takenBy":"admin","termsHash":null}', 'allowed', NULL, 0, 'auth_66456d83088b4694ad3e1', 'cus_66456d82fce51248f7da5', '71cd93c1662be600c036faf3325f3ab9fd891c9d6d75d3d7e241d5a83ab831d5');
INSERT INTO audit VALUES (355, 1804806000433, '2027-03-12', 'collector', 'Collector', 'charge_now', '{"amountCents":45000,"description":"Repairs","payerId":"cus_66456d82fce51248f7da5"}', 'allowed', NULL, 45000, 'pay_66456d830c5f1f953426c', 'cus_66456d82fce51248f7da5', 'b61d8c33c236421b461b3704dade1c4fd279fe4d301cc9947cc947f75acfde44');
INSERT INTO audit VALUES (356, 1804806000479, '2027-03-12', 'admin', 'The admin key', 'admin_advance_clock', '{"to":"2027-03-14T23:00:00Z"}', 'allowed', NULL, 0, NULL, NULL, '6539fa12a1a0a8b0ba74e9fdb5dcb36d34513eaffeb7b3abc24cc46d21e64ac9');
INSERT INTO audit VALUES (357, 1804806000515, '2027-03-12', 'system', NULL, 'message_status', '{"channel":"email","kind":"authority_confirmed","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d8308e7fc08d364d', 'cus_66456d82fce51248f7da5', 'fe2beb64be8df4026d713375e705ccbb10c8f31bbac219b76985bfd20bffd036');
INSERT INTO audit VALUES (358, 1804806000515, '2027-03-12', 'system', NULL, 'message_status', '{"channel":"email","kind":"authority_confirmed","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d82efc48ffa3dafc', 'cus_66456d82e2b7f65ffeed3', 'ca6a5e3a3e0e80b7868d0157b90eae2622364786e9f6353f88f9cdfe5067c2b1');
INSERT INTO audit VALUES (359, 1804892400664, '2027-03-13', 'pinch-webhook', NULL, 'webhook_payment_status', '{"eventType":null,"kind":"debit","payerId":"cus_66456d82e2b7f65ffeed3","paymentId":"pay_66456d82f60cc5f132adf","previousStatus":"scheduled","status":"processing"}', 'processing', NULL, 13000, 'pay_66456d82f60cc5f132adf', 'cus_66456d82e2b7f65ffeed3', 'f8e4f4068d0277d75dcaf8490aa017f6d3688c450ad8271fa378850bb2d68dee');
INSERT INTO audit VALUES (360, 1804892400664, '2027-03-13', 'pinch-webhook', NULL, 'webhook_payment_status', '{"eventType":null,"kind":"debit","payerId":"cus_66456d82fce51248f7da5","paymentId":"pay_66456d830c5f1f953426c","previousStatus":"scheduled","status":"processing"}', 'processing', NULL, 45000, 'pay_66456d830c5f1f953426c', 'cus_66456d82fce51248f7da5', '7a4dbcc8f560f3fd2bbe4215b43d1e68c362eee2d087c703791dad11f98e82ae');
INSERT INTO audit VALUES (361, 1804892400671, '2027-03-13', 'system', NULL, 'message_status', '{"channel":"email","kind":"morning","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d832f99ff9d8592b', NULL, '8d9fdc112de243f1cf55355ae8a2be06ec4d0a2826a2da7bf6ef80358162148c');
INSERT INTO audit VALUES (362, 1804892400698, '2027-03-13', 'pinch-webhook', NULL, 'webhook_payment_status', '{"eventType":"bank-results","kind":"debit","payerId":"cus_66456d7afc24aae8deb07","paymentId":"pay_66456d7b0d4c9cf21c763","previousStatus":"settled","status":"dishonoured"}', 'failed', 'blocked-by-bank', 30000, 'pay_66456d7b0d4c9cf21c763', 'cus_66456d7afc24aae8deb07', '89289b610bd57e368852b55708b7ddd5828868525925553fa6ede9994b6e7d23');
INSERT INTO audit VALUES (363, 1804892400698, '2027-03-13', 'system', NULL, 'authority_withdrawn', '{"account":"•••••123","reason":"The bank refused a debit (blocked by bank)"}', 'allowed', NULL, 0, NULL, 'cus_66456d7afc24aae8deb07', '093d3db73755a3bea6bf65c32598a09a16e492af8ef20404932f169a18e91763');
INSERT INTO audit VALUES (364, 1804978800843, '2027-03-14', 'system', NULL, 'message_status', '{"channel":"email","kind":"morning","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d8367e65732e616c', NULL, 'add41137dc2436d37dc3316bad6bd905766b6a73f7d44f1629f641cd4e966f20');
INSERT INTO audit VALUES (365, 1805065200162, '2027-03-15', 'pinch-webhook', NULL, 'webhook_payment_status', '{"eventType":null,"kind":"instalment","payerId":"cus_66456d7a13d7e378e3f63","paymentId":"pay_66456d7a2af705d73ab36","previousStatus":"approved","status":"settled"}', 'settled', NULL, 20000, 'pay_66456d7a2af705d73ab36', 'cus_66456d7a13d7e378e3f63', '92cc891f42685a5df3059e32d3cfab1126a215713cde26fc1c91a6de825a4805');
INSERT INTO audit VALUES (366, 1805065200162, '2027-03-15', 'system', NULL, 'message_status', '{"channel":"email","kind":"morning","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d83804384a38e58c', NULL, '716eb0dba0dfc941c12159ff9ec218c5d1de90f70ccea14fec71159bbe22a305');
INSERT INTO audit VALUES (367, 1805065200300, '2027-03-15', 'admin', 'The admin key', 'admin_void_invoice', '{"invoiceId":"inv_66456d83002a82e2518e6","number":"INV-1040"}', 'allowed', NULL, 45000, NULL, 'cus_66456d82fce51248f7da5', '3b97ced28ce71ed09055438a6d8f68b06facf86f6a6a1c68f11676c66625188e');
INSERT INTO audit VALUES (368, 1805065200316, '2027-03-15', 'admin', 'The admin key', 'admin_create_invoice', '{"amountCents":45000,"description":"Repairs","dueDate":"2027-02-15","number":"INV-1041","payerId":"cus_66456d82fce51248f7da5"}', 'allowed', NULL, 45000, 'inv_66456d83c0a521b7dd392', 'cus_66456d82fce51248f7da5', '50b2e0e85a02f1c374a92058be3bedad036475be002ca6aef8cc28a36e091b87');
INSERT INTO audit VALUES (369, 1805065200338, '2027-03-15', 'admin', 'The admin key', 'admin_refund', '{"amountCents":10000,"paymentId":"pay_66456d7af660ba40cfff1","reason":"Goodwill","reopen":false}', 'allowed', NULL, 10000, 'rev_66456d83c60a158580745', 'cus_66456d7ae5432434fe404', '7694b56ca09cd4b5c94efde40fe0f37467f08975a3572020235d8afc34705719');
INSERT INTO audit VALUES (370, 1805065200354, '2027-03-15', 'system', NULL, 'refund_status', '{"paymentId":"pay_66456d7af660ba40cfff1","status":"accepted"}', 'processing', NULL, 10000, 'rev_66456d83c60a158580745', 'cus_66456d7ae5432434fe404', '7be36ca067a87339fb16d1241b6546d46abf7d226af51ce0b08406b9749a9e1f');
INSERT INTO audit VALUES (371, 1805065200371, '2027-03-15', 'admin', 'The admin key', 'admin_refund', '{"amountCents":10000,"paymentId":"pay_66456d7b4b66ccfa74a04","reason":"Taken from the wrong account","reopen":true}', 'allowed', NULL, 10000, 'rev_66456d83ce5e886eaaaba', 'cus_66456d7b28e881783ab88', 'fc6f296c2a9acf146882c4b892caa410050c83ba0b0a9504bf5909893a9a1b42');
INSERT INTO audit VALUES (372, 1805065200387, '2027-03-15', 'system', NULL, 'refund_status', '{"paymentId":"pay_66456d7b4b66ccfa74a04","status":"accepted"}', 'processing', NULL, 10000, 'rev_66456d83ce5e886eaaaba', 'cus_66456d7b28e881783ab88', '03bc17ed8166d9c8765df25b7417103ce134bd3d40081d5e6faef473f30afc71');
INSERT INTO audit VALUES (373, 1805065200402, '2027-03-15', 'admin', 'The admin key', 'admin_create_payer', '{"email":"scheduled.debit.co@example.com","name":"Scheduled Debit Co","state":"NSW"}', 'allowed', NULL, 0, 'cus_66456d83d5751a170cc54', 'cus_66456d83d5751a170cc54', '2d2f4e7faee274d11ebacd7fd865f9c69a946edb62ca18d287e7df3ff07ce57e');
INSERT INTO audit VALUES (374, 1805065200415, '2027-03-15', 'admin', 'The admin key', 'admin_create_invoice', '{"amountCents":12000,"description":"Repairs","dueDate":"2027-02-15","number":"INV-1042","payerId":"cus_66456d83d5751a170cc54"}', 'allowed', NULL, 12000, 'inv_66456d83d8bf1f6221880', 'cus_66456d83d5751a170cc54', 'e0ac5426f844d27679993f9d66b715094eff716a29a96ebbe10462311af4640d');
INSERT INTO audit VALUES (375, 1805065200426, '2027-03-15', 'admin', 'The admin key', 'admin_record_authority', '{"accountName":"Scheduled Debit Co","accountNumber":"•••••123","bsb":"•••000","givenBy":"Accounts office","method":"written","payerId":"cus_66456d83d5751a170cc54"}', 'allowed', NULL, 0, NULL, 'cus_66456d83d5751a170cc54', '480eed87f1de33f53be663c181031487ff4a0a7d3f0d26328be3d7f3600bc940');
INSERT INTO audit VALUES (376, 1805065200442, '2027-03-15', 'system', NULL, 'authority_recorded', '{"account":"•••••123","givenBy":"Accounts office","method":"written","takenBy":"admin","termsHash":null}', 'allowed', NULL, 0, 'auth_66456d83df291f063a855', 'cus_66456d83d5751a170cc54', 'd26d065b8ac9c0c3a571257099103e4231cd651071a2779fe4c2596f5f862261');
INSERT INTO audit VALUES (377, 1805065200456, '2027-03-15', 'collector', 'Collector', 'schedule_payment', '{"amountCents":12000,"date":"2027-03-22","description":"Repairs","idempotencyKey":"format-1","payerId":"cus_66456d83d5751a170cc54"}', 'allowed', NULL, 12000, 'pay_66456d83e3cc2070695dd', 'cus_66456d83d5751a170cc54', 'ef646054f7c66e9c930d22ae66f937500335cbbc10bcc6df69c107a3156a2963');
INSERT INTO audit VALUES (378, 1805065200506, '2027-03-15', 'admin', 'Owner', 'reconcile_files', '{"invoices":2}', 'allowed', NULL, 0, NULL, NULL, 'c27b728772b50fbb05774fc1a11bcede41910d0581def06584f6fb9dc17aa365');
INSERT INTO audit VALUES (379, 1805065200527, '2027-03-15', 'system', NULL, 'message_status', '{"channel":"email","kind":"authority_confirmed","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d83df61543ec7b9c', 'cus_66456d83d5751a170cc54', '916b6a574b037f728b08156b57c3a6c0db7368b189cb058f59009cc75161ec49');
INSERT INTO audit VALUES (380, 1805065200549, '2027-03-15', 'admin', 'Owner', 'admin_import_upload', '{"file":"debts.csv"}', 'allowed', NULL, 0, 'imp_66456d83f90976d61e71e', NULL, '1aa768ecb6a026a23bf549c070e71942b6a4c9819b24a59a0c9a5b967177e69c');
INSERT INTO audit VALUES (381, 1805065200594, '2027-03-15', 'admin', 'Owner', 'admin_import_columns', '{"file":"debts.csv"}', 'allowed', NULL, 0, 'imp_66456d83f90976d61e71e', NULL, 'b2ed3138efabfa8555c413fbd7660161c88b97c328bf8580499a4fa86fa1c5f6');
INSERT INTO audit VALUES (382, 1805065200614, '2027-03-15', 'admin', 'Owner', 'admin_import_upload', '{"file":"debts.csv"}', 'allowed', NULL, 0, 'imp_66456d8406e6ff71d0eb7', NULL, '7a19e4f0ed50f384fab19ab21e6286290623cb718c0f3399443270ae75b3ccdb');
INSERT INTO audit VALUES (383, 1805065200665, '2027-03-15', 'admin', 'The admin key', 'admin_add_statement', '{"file":"statement.csv","newCredits":7}', 'allowed', NULL, 0, NULL, NULL, 'c3b2c711ef388e9932e09af9c1ed3c782cfcafbec7cec5ba09ed750699cb1985');
INSERT INTO audit VALUES (384, 1805065200722, '2027-03-15', 'admin', 'The admin key', 'admin_confirm_bank_line', '{"lineId":"line_66456d84151a7d20e790d"}', 'allowed', NULL, 34400, 'pay_66456d8425218bc9ff9da', 'cus_66456d79cfb0457b79f3e', 'a4fa347a7fe8096c8b7e8a783b8cdf76b1668af070b9b68591f443ee45d51c3c');
INSERT INTO audit VALUES (385, 1805065200745, '2027-03-15', 'admin', 'The admin key', 'admin_dismiss_bank_line', '{"lineId":"line_66456d84151e1fe654b08"}', 'allowed', NULL, 123, 'line_66456d84151e1fe654b08', NULL, 'd96c4e733430f38ac98e54d8fbe9057f14b7d75eb10c1238ef52b613c136fcc0');
INSERT INTO audit VALUES (386, 1805065200756, '2027-03-15', 'admin', 'The admin key', 'admin_create_payer', '{"email":"approval.given.co@example.com","name":"Approval Given Co","state":"NSW"}', 'allowed', NULL, 0, 'cus_66456d842bf1554805b95', 'cus_66456d842bf1554805b95', '1fcccc342ff7134d4c63df19ff8d92d201fd5202d616ab53c7a62c7bd84f17a9');
INSERT INTO audit VALUES (387, 1805065200774, '2027-03-15', 'admin', 'The admin key', 'admin_create_invoice', '{"amountCents":36000,"description":"Repairs","dueDate":"2027-02-15","number":"INV-1043","payerId":"cus_66456d842bf1554805b95"}', 'allowed', NULL, 36000, 'inv_66456d84304e2b4e8cce3', 'cus_66456d842bf1554805b95', '4a66e9c488081249f9161757feefcc4bde988308d70728ca5a72680b84eb626d');
INSERT INTO audit VALUES (388, 1805065200785, '2027-03-15', 'admin', 'The admin key', 'admin_record_authority', '{"accountName":"Approval Given Co","accountNumber":"•••••123","bsb":"•••000","givenBy":"Accounts office","method":"written","payerId":"cus_66456d842bf1554805b95"}', 'allowed', NULL, 0, NULL, 'cus_66456d842bf1554805b95', '1076085d720958dc0285dd417e50b5272ad935d4cb83a5facb96c7d6fb565a33');
INSERT INTO audit VALUES (389, 1805065200804, '2027-03-15', 'system', NULL, 'authority_recorded', '{"account":"•••••123","givenBy":"Accounts office","method":"written","takenBy":"admin","termsHash":null}', 'allowed', NULL, 0, 'auth_66456d843868cdc86b274', 'cus_66456d842bf1554805b95', '54f13f2a517c7036f83d8180cb4f823faadb3d9955b943d89b74e79966410f0a');
INSERT INTO audit VALUES (390, 1805065200821, '2027-03-15', 'admin', 'The admin key', 'admin_create_payer', '{"email":"approval.denied.co@example.com","name":"Approval Denied Co","state":"NSW"}', 'allowed', NULL, 0, 'cus_66456d843bbb17809d8fb', 'cus_66456d843bbb17809d8fb', '8126a06c700c1f59dbfccec3ae6aa235960274a4749a955266007598cca9905e');
INSERT INTO audit VALUES (391, 1805065200830, '2027-03-15', 'admin', 'The admin key', 'admin_create_invoice', '{"amountCents":36000,"description":"Repairs","dueDate":"2027-02-15","number":"INV-1044","payerId":"cus_66456d843bbb17809d8fb"}', 'allowed', NULL, 36000, 'inv_66456d843df959b37ea2a', 'cus_66456d843bbb17809d8fb', '36e67821bfd2628d1f37ee45fef4bab9f53815a3e97b35e5124938d3c7d4add2');
INSERT INTO audit VALUES (392, 1805065200837, '2027-03-15', 'admin', 'The admin key', 'admin_record_authority', '{"accountName":"Approval Denied Co","accountNumber":"•••••123","bsb":"•••000","givenBy":"Accounts office","method":"written","payerId":"cus_66456d843bbb17809d8fb"}', 'allowed', NULL, 0, NULL, 'cus_66456d843bbb17809d8fb', '2cee24203d377faf2e99b02ef3b9eacd8fb3273fd0ae2568f99c05a9ca9474ca');
INSERT INTO audit VALUES (393, 1805065200858, '2027-03-15', 'system', NULL, 'authority_recorded', '{"account":"•••••123","givenBy":"Accounts office","method":"written","takenBy":"admin","termsHash":null}', 'allowed', NULL, 0, 'auth_66456d8444f361850b5cd', 'cus_66456d843bbb17809d8fb', 'a8fc796ed85b7f81f94a60886a03fd1d99bf3e91aca77fe74ca9d3db5c317c8f');
INSERT INTO audit VALUES (394, 1805065200867, '2027-03-15', 'admin', 'The admin key', 'admin_create_payer', '{"email":"approval.waiting.co@example.com","name":"Approval Waiting Co","state":"NSW"}', 'allowed', NULL, 0, 'cus_66456d8446fcb2124e9ce', 'cus_66456d8446fcb2124e9ce', '8e08d0e86a7d0c1ffb1f23684e20a9fccd9be1a3a7cfa5d93a01b569e5ca1958');
INSERT INTO audit VALUES (395, 1805065200885, '2027-03-15', 'admin', 'The admin key', 'admin_create_invoice', '{"amountCents":36000,"description":"Repairs","dueDate":"2027-02-15","number":"INV-1045","payerId":"cus_66456d8446fcb2124e9ce"}', 'allowed', NULL, 36000, 'inv_66456d844bbb20596da17', 'cus_66456d8446fcb2124e9ce', '7c12a03d7cb8eec0c2737728ff35ba135edf76de9925a53bb76e31b268084f6a');
INSERT INTO audit VALUES (396, 1805065200903, '2027-03-15', 'admin', 'The admin key', 'admin_record_authority', '{"accountName":"Approval Waiting Co","accountNumber":"•••••123","bsb":"•••000","givenBy":"Accounts office","method":"written","payerId":"cus_66456d8446fcb2124e9ce"}', 'allowed', NULL, 0, NULL, 'cus_66456d8446fcb2124e9ce', '472b5935da0f5016839a918134f9019ece1775fafa18052387229ee231ca5653');
INSERT INTO audit VALUES (397, 1805065200928, '2027-03-15', 'system', NULL, 'authority_recorded', '{"account":"•••••123","givenBy":"Accounts office","method":"written","takenBy":"admin","termsHash":null}', 'allowed', NULL, 0, 'auth_66456d8455f10e49fe056', 'cus_66456d8446fcb2124e9ce', '6a10d22c406d19639b9dbebb50d2085e59e25005ac0f39d45a7023a98b8de36d');
INSERT INTO audit VALUES (398, 1805065200945, '2027-03-15', 'admin', 'The admin key', 'admin_create_grant', '{"agentId":"scoped","askOwner":true,"maxDailyCents":200000,"maxPerTransactionCents":10000,"name":"Scoped","payerIds":["cus_66456d842bf1554805b95","cus_66456d843bbb17809d8fb","cus_66456d8446fcb2124e9ce"]}', 'allowed', NULL, 0, 'scoped', NULL, '1aa676b3ada8d57510b70bcf6d580572198a6c5a0f1c284a71b8de8a60b4a70f');
INSERT INTO audit VALUES (399, 1805065200971, '2027-03-15', 'scoped', 'Scoped', 'charge_now', '{"amountCents":36000,"description":"Repairs","payerId":"cus_66456d842bf1554805b95"}', 'declined', 'exceeds_per_transaction_limit', 36000, 'approval_66456d8461ec6205496ea', 'cus_66456d842bf1554805b95', '8df08f5d2246188e9e8164d6194afd6656343da59baa5dc5e9552bd3b56e192b');
INSERT INTO audit VALUES (400, 1805065200990, '2027-03-15', 'admin', 'The admin key', 'admin_approve', '{"agentName":"Scoped","approvalId":"approval_66456d8461ec6205496ea"}', 'allowed', NULL, 36000, 'approval_66456d8461ec6205496ea', 'cus_66456d842bf1554805b95', 'df24f5ecea0d0bbe885e85d0a0e0c0a12e23523f9ecd1d067f2cde6ec2e2a749');
INSERT INTO audit VALUES (401, 1805065200994, '2027-03-15', 'scoped', 'Scoped', 'charge_now', '{"amountCents":36000,"approvedBy":"The admin key","description":"Repairs","payerId":"cus_66456d842bf1554805b95"}', 'allowed', NULL, 36000, 'pay_66456d8466b3dac088058', 'cus_66456d842bf1554805b95', '84badcbfd04adfce42b50325ba58471b365b9a4073bd96201d2bb7c263755f07');
INSERT INTO audit VALUES (402, 1805065201030, '2027-03-15', 'scoped', 'Scoped', 'charge_now', '{"amountCents":36000,"description":"Repairs","payerId":"cus_66456d843bbb17809d8fb"}', 'declined', 'exceeds_per_transaction_limit', 36000, 'approval_66456d846fd18795c86c9', 'cus_66456d843bbb17809d8fb', '32042b0b13398c1cf8dc9b54939dcb5f86e38d96d09c9b0244ac65b18ee28f0b');
INSERT INTO audit VALUES (403, 1805065201081, '2027-03-15', 'admin', 'The admin key', 'admin_deny', '{"agentName":"Scoped","approvalId":"approval_66456d846fd18795c86c9"}', 'allowed', NULL, 36000, 'approval_66456d846fd18795c86c9', 'cus_66456d843bbb17809d8fb', '7fd1bc555e4b4ffddf35ec1a378b442593f08cfed40a947719e66712e2783af7');
INSERT INTO audit VALUES (404, 1805065201104, '2027-03-15', 'scoped', 'Scoped', 'charge_now', '{"amountCents":36000,"description":"Repairs","payerId":"cus_66456d8446fcb2124e9ce"}', 'declined', 'exceeds_per_transaction_limit', 36000, 'approval_66456d84817185ad3d75e', 'cus_66456d8446fcb2124e9ce', 'ac374ecc15bc3fc639563f6fbc18daa16f328d3129a7773494275cd61dd4efc9');
INSERT INTO audit VALUES (405, 1805065201104, '2027-03-15', 'system', NULL, 'message_status', '{"channel":"email","kind":"authority_confirmed","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d84573fcb0fb841a', 'cus_66456d8446fcb2124e9ce', 'b9c9da9040d0ab8bdd61098201a3310c904b6d360bcfd73715a80deb99d56de4');
INSERT INTO audit VALUES (406, 1805065201116, '2027-03-15', 'system', NULL, 'message_status', '{"channel":"email","kind":"authority_confirmed","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d8438cf6c00aeb2b', 'cus_66456d842bf1554805b95', '809a345e6ab0f8ea5bf8a03f5455992899ccd44231119b35112f1777c1ef1463');
INSERT INTO audit VALUES (407, 1805065201116, '2027-03-15', 'system', NULL, 'message_status', '{"channel":"email","kind":"authority_confirmed","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d84459f84d3c662a', 'cus_66456d843bbb17809d8fb', 'ab6363c5335e8eec4c7e3963a19b1b48d4b0e902a7f2f8d9786bec07876a23dc');
INSERT INTO audit VALUES (408, 1805065201130, '2027-03-15', 'admin', 'The admin key', 'admin_create_payer', '{"email":"open.checkout.co@example.com","name":"Open Checkout Co","state":"NSW"}', 'allowed', NULL, 0, 'cus_66456d848744dcb2486af', 'cus_66456d848744dcb2486af', 'dd923fb607dd5b96dc73ef1a9d1363979c5bda31667aad8f8dac4299ce02169b');
INSERT INTO audit VALUES (409, 1805065201141, '2027-03-15', 'admin', 'The admin key', 'admin_create_invoice', '{"amountCents":37000,"description":"Repairs","dueDate":"2027-02-15","number":"INV-1046","payerId":"cus_66456d848744dcb2486af"}', 'allowed', NULL, 37000, 'inv_66456d848a65b5ad4fe8b', 'cus_66456d848744dcb2486af', '6309ed8a9f37de1874d36d0b715e0d45dc89c8e9dcd432e5dc8f4ac4e6745263');
INSERT INTO audit VALUES (410, 1805065201158, '2027-03-15', 'admin', 'The admin key', 'send_payment_link', '{"channel":"email","payerId":"cus_66456d848744dcb2486af"}', 'allowed', NULL, 0, 'msg_66456d848f6705e28b9a7', 'cus_66456d848744dcb2486af', '516e843224f77e418ea93169fe2b68e846ebe05f01ce574617b28aeca61a3238');
INSERT INTO audit VALUES (411, 1805065201671, '2027-03-15', 'system', NULL, 'message_status', '{"channel":"email","kind":"payment_link","status":"sent"}', 'allowed', NULL, 0, 'msg_66456d848f6705e28b9a7', 'cus_66456d848744dcb2486af', 'cecf3f3195598041477b06256a646d70fcb396af08e0de5cad369306244c125d');
INSERT INTO audit VALUES (412, 1805065201698, '2027-03-15', 'customer', 'The customer', 'customer_checkout', '{"amountCents":37000}', 'allowed', NULL, 37000, NULL, 'cus_66456d848744dcb2486af', '6a9d7c6fd0afdf7863fdabd876adc10af5af7a5c72ca4a005ec68c21f7a75842');
INSERT INTO audit VALUES (413, 1805065201739, '2027-03-15', 'admin', 'The admin key', 'admin_advance_clock', '{"to":"2027-03-14T23:10:00Z"}', 'allowed', NULL, 0, NULL, NULL, 'cc09e69aebeea33a41c7c55d5b8570edc08b158e7ccd4fe46b4f9682a642dc03');

INSERT INTO audit_totals VALUES ('2027-03-09', 'pinch-webhook', 'processing', 1, 278, 278);
INSERT INTO audit_totals VALUES ('2027-03-01', 'system', 'allowed', 39, 12, 165);
INSERT INTO audit_totals VALUES ('2027-03-02', 'customer', 'allowed', 1, 166, 166);
INSERT INTO audit_totals VALUES ('2027-03-10', 'system', 'cancelled', 1, 281, 281);
INSERT INTO audit_totals VALUES ('', 'system', 'cancelled', 4, 142, 281);
INSERT INTO audit_totals VALUES ('2027-03-10', 'system', 'settled', 3, 279, 282);
INSERT INTO audit_totals VALUES ('', 'system', 'settled', 4, 222, 282);
INSERT INTO audit_totals VALUES ('2027-03-02', 'system', 'allowed', 2, 183, 184);
INSERT INTO audit_totals VALUES ('2027-03-02', 'pinch-webhook', 'processing', 17, 167, 185);
INSERT INTO audit_totals VALUES ('2027-03-03', 'pinch-webhook', 'settled', 1, 186, 186);
INSERT INTO audit_totals VALUES ('2027-03-03', 'pinch-webhook', 'failed', 1, 200, 200);
INSERT INTO audit_totals VALUES ('2027-03-03', 'pinch-webhook', 'processing', 14, 187, 201);
INSERT INTO audit_totals VALUES ('2027-03-10', 'system', 'allowed', 22, 283, 331);
INSERT INTO audit_totals VALUES ('2027-03-12', 'collector', 'allowed', 2, 350, 355);
INSERT INTO audit_totals VALUES ('2027-03-11', 'system', 'failed', 1, 332, 332);
INSERT INTO audit_totals VALUES ('', 'system', 'failed', 2, 266, 332);
INSERT INTO audit_totals VALUES ('2027-03-11', 'autopilot', 'allowed', 1, 333, 333);
INSERT INTO audit_totals VALUES ('2027-03-11', 'pinch-webhook', 'processing', 3, 334, 336);
INSERT INTO audit_totals VALUES ('2027-03-03', 'system', 'allowed', 14, 202, 215);
INSERT INTO audit_totals VALUES ('2027-03-12', 'admin', 'allowed', 8, 345, 356);
INSERT INTO audit_totals VALUES ('2027-03-03', 'system', 'processing', 1, 217, 217);
INSERT INTO audit_totals VALUES ('2027-03-03', 'admin', 'allowed', 2, 216, 218);
INSERT INTO audit_totals VALUES ('2027-03-11', 'system', 'allowed', 2, 337, 338);
INSERT INTO audit_totals VALUES ('2027-03-04', 'pinch-webhook', 'processing', 1, 219, 219);
INSERT INTO audit_totals VALUES ('2027-03-04', 'system', 'cancelled', 1, 220, 220);
INSERT INTO audit_totals VALUES ('2027-03-12', 'autopilot', 'allowed', 1, 339, 339);
INSERT INTO audit_totals VALUES ('2027-03-01', 'system', 'cancelled', 1, 142, 142);
INSERT INTO audit_totals VALUES ('2027-03-04', 'system', 'allowed', 1, 221, 221);
INSERT INTO audit_totals VALUES ('', 'autopilot', 'allowed', 19, 296, 339);
INSERT INTO audit_totals VALUES ('2027-03-05', 'system', 'settled', 1, 222, 222);
INSERT INTO audit_totals VALUES ('2027-03-12', 'pinch-webhook', 'failed', 1, 340, 340);
INSERT INTO audit_totals VALUES ('2027-03-15', 'system', 'processing', 2, 370, 372);
INSERT INTO audit_totals VALUES ('2027-03-12', 'pinch-webhook', 'processing', 1, 341, 341);
INSERT INTO audit_totals VALUES ('2027-03-05', 'pinch-webhook', 'settled', 13, 223, 235);
INSERT INTO audit_totals VALUES ('', 'system', 'processing', 7, 217, 372);
INSERT INTO audit_totals VALUES ('2027-03-05', 'system', 'allowed', 1, 236, 236);
INSERT INTO audit_totals VALUES ('2027-03-06', 'system', 'allowed', 1, 237, 237);
INSERT INTO audit_totals VALUES ('2027-03-10', 'collector', 'allowed', 2, 288, 293);
INSERT INTO audit_totals VALUES ('2027-03-07', 'system', 'allowed', 1, 238, 238);
INSERT INTO audit_totals VALUES ('2027-03-12', 'system', 'allowed', 7, 342, 358);
INSERT INTO audit_totals VALUES ('2027-03-08', 'pinch-webhook', 'settled', 1, 239, 239);
INSERT INTO audit_totals VALUES ('2027-03-01', 'customer', 'allowed', 1, 59, 59);
INSERT INTO audit_totals VALUES ('2027-03-13', 'pinch-webhook', 'processing', 2, 359, 360);
INSERT INTO audit_totals VALUES ('2027-03-10', 'admin', 'allowed', 8, 284, 295);
INSERT INTO audit_totals VALUES ('2027-03-08', 'system', 'cancelled', 1, 265, 265);
INSERT INTO audit_totals VALUES ('', 'pinch-webhook', 'processing', 39, 167, 360);
INSERT INTO audit_totals VALUES ('2027-03-08', 'system', 'failed', 1, 266, 266);
INSERT INTO audit_totals VALUES ('2027-03-08', 'system', 'allowed', 3, 240, 267);
INSERT INTO audit_totals VALUES ('2027-03-15', 'scoped', 'allowed', 1, 401, 401);
INSERT INTO audit_totals VALUES ('2027-03-08', 'system', 'processing', 4, 242, 248);
INSERT INTO audit_totals VALUES ('', 'scoped', 'allowed', 1, 401, 401);
INSERT INTO audit_totals VALUES ('2027-03-13', 'pinch-webhook', 'failed', 1, 362, 362);
INSERT INTO audit_totals VALUES ('2027-03-10', 'autopilot', 'allowed', 17, 296, 314);
INSERT INTO audit_totals VALUES ('', 'pinch-webhook', 'failed', 3, 200, 362);
INSERT INTO audit_totals VALUES ('2027-03-13', 'system', 'allowed', 2, 361, 363);
INSERT INTO audit_totals VALUES ('2027-03-01', 'collector', 'allowed', 15, 40, 161);
INSERT INTO audit_totals VALUES ('2027-03-01', 'admin', 'allowed', 109, 1, 162);
INSERT INTO audit_totals VALUES ('2027-03-14', 'system', 'allowed', 1, 364, 364);
INSERT INTO audit_totals VALUES ('2027-03-15', 'pinch-webhook', 'settled', 1, 365, 365);
INSERT INTO audit_totals VALUES ('2027-03-15', 'system', 'allowed', 10, 366, 411);
INSERT INTO audit_totals VALUES ('', 'pinch-webhook', 'settled', 16, 186, 365);
INSERT INTO audit_totals VALUES ('2027-03-08', 'collector', 'allowed', 3, 258, 274);
INSERT INTO audit_totals VALUES ('', 'system', 'allowed', 107, 12, 411);
INSERT INTO audit_totals VALUES ('2027-03-08', 'admin', 'allowed', 24, 241, 275);
INSERT INTO audit_totals VALUES ('2027-03-09', 'customer', 'allowed', 1, 276, 276);
INSERT INTO audit_totals VALUES ('2027-03-09', 'system', 'allowed', 1, 277, 277);
INSERT INTO audit_totals VALUES ('2027-03-15', 'collector', 'allowed', 1, 377, 377);
INSERT INTO audit_totals VALUES ('', 'collector', 'allowed', 23, 40, 377);
INSERT INTO audit_totals VALUES ('2027-03-15', 'scoped', 'declined', 3, 399, 404);
INSERT INTO audit_totals VALUES ('2027-03-15', 'customer', 'allowed', 1, 412, 412);
INSERT INTO audit_totals VALUES ('', 'customer', 'allowed', 4, 59, 412);
INSERT INTO audit_totals VALUES ('', 'scoped', 'declined', 3, 399, 404);
INSERT INTO audit_totals VALUES ('2027-03-15', 'admin', 'allowed', 30, 367, 413);
INSERT INTO audit_totals VALUES ('', 'admin', 'allowed', 181, 1, 413);

INSERT INTO authorities VALUES ('auth_66456d7782eca3339a53c', 'cus_66456d77748692eded003', 'src_X9Qz5jP0zB6ulL', 'Restored Debit Co', '•••••123', false, 'Accounts office', '2027-03-01', 'written', 'The admin key', NULL, NULL, NULL, NULL, NULL, 1803855900174);
INSERT INTO authorities VALUES ('auth_66456d79e68d426a198da', 'cus_66456d79dda9208cda0c6', 'src_hzus1gekWXjoBw', 'Settled Co', '•••••123', false, 'Accounts office', '2027-03-01', 'written', 'The admin key', NULL, NULL, NULL, NULL, NULL, 1803856500357);
INSERT INTO authorities VALUES ('auth_66456d7a009daeddd3e27', 'cus_66456d79f581b79fd46e1', 'src_4i9O71YxBxIkIF', 'Bounce Released Co', '•••••123', false, 'Accounts office', '2027-03-01', 'written', 'The admin key', NULL, NULL, NULL, NULL, NULL, 1803856500461);
INSERT INTO authorities VALUES ('auth_66456d7a2521b02a75705', 'cus_66456d7a13d7e378e3f63', 'src_yzcvohIOdvfxDC', 'Plan Part Way Co', '•••••123', false, 'Accounts office', '2027-03-01', 'written', 'The admin key', NULL, NULL, NULL, NULL, NULL, 1803856500613);
INSERT INTO authorities VALUES ('auth_66456d7ada64fc83edeef', 'cus_66456d7accec08a5e6e0d', 'src_JibPVUX1qrNhAj', 'Refund Goodwill Completed Co', '•••••123', false, 'Accounts office', '2027-03-01', 'written', 'The admin key', NULL, NULL, NULL, NULL, NULL, 1803856501356);
INSERT INTO authorities VALUES ('auth_66456d7af0656b7e1d99f', 'cus_66456d7ae5432434fe404', 'src_iSHMahHyy0UVyP', 'Refund Goodwill Pending Co', '•••••123', false, 'Accounts office', '2027-03-01', 'written', 'The admin key', NULL, NULL, NULL, NULL, NULL, 1803856501446);
INSERT INTO authorities VALUES ('auth_66456d7b1e7048c1e1d58', 'cus_66456d7b12b944788f926', 'src_p8SMs34Y1PcfH0', 'Refund Reopen Completed Co', '•••••123', false, 'Accounts office', '2027-03-01', 'written', 'The admin key', NULL, NULL, NULL, NULL, NULL, 1803856501634);
INSERT INTO authorities VALUES ('auth_66456d7b46a5180d56915', 'cus_66456d7b28e881783ab88', 'src_wPFhfJBpHV0Oc0', 'Refund Reopen Pending Co', '•••••123', false, 'Accounts office', '2027-03-01', 'written', 'The admin key', NULL, NULL, NULL, NULL, NULL, 1803856501798);
INSERT INTO authorities VALUES ('auth_66456d7b60c0d211929b8', 'cus_66456d7b539bfb04b52cd', 'src_6Ja4benmoEKcvK', 'Refund Before Payout Co', '•••••123', false, 'Accounts office', '2027-03-01', 'written', 'The admin key', NULL, NULL, NULL, NULL, NULL, 1803856501906);
INSERT INTO authorities VALUES ('auth_66456d7b778bdd431d8f2', 'cus_66456d7b6b34efdb60e62', 'src_NEG2If7YxDUxwE', 'Refund Failed Co', '•••••123', false, 'Accounts office', '2027-03-01', 'written', 'The admin key', NULL, NULL, NULL, NULL, NULL, 1803856501999);
INSERT INTO authorities VALUES ('auth_66456d7b8e93c77219287', 'cus_66456d7b8278dff1c0cd2', 'src_El30PG8u2RIm7Q', 'Void Paid Co', '•••••123', false, 'Accounts office', '2027-03-01', 'written', 'The admin key', NULL, NULL, NULL, NULL, NULL, 1803856502094);
INSERT INTO authorities VALUES ('auth_66456d7ba8948d3334514', 'cus_66456d7b9bf039c1c938c', 'src_6jyiQedHsaZ28b', 'Void Paid Other Open Co', '•••••123', false, 'Accounts office', '2027-03-01', 'written', 'The admin key', NULL, NULL, NULL, NULL, NULL, 1803856502200);
INSERT INTO authorities VALUES ('auth_66456d7cb110d63df3042', 'cus_66456d7c945f988e0c5e8', 'src_s2UFwycn1AdDkn', 'Imported Not Caught Up Co', '•••••123', false, 'Accounts office', '2027-03-01', 'written', 'The admin key', NULL, NULL, NULL, NULL, NULL, 1803856503284);
INSERT INTO authorities VALUES ('auth_66456d7cc110b00db9318', 'cus_66456d7c945fbfeee1303', 'src_zuBCR5RAjouHJs', 'Imported Caught Up Co', '•••••123', false, 'Accounts office', '2027-03-01', 'written', 'The admin key', NULL, NULL, NULL, NULL, NULL, 1803856503349);
INSERT INTO authorities VALUES ('auth_66456d7cd1fe73df486bd', 'cus_66456d7c945fdfb155c54', 'src_8NN9FFVyduZLEU', 'Imported Held Back Co', '•••••123', false, 'Accounts office', '2027-03-01', 'written', 'The admin key', NULL, NULL, NULL, NULL, NULL, 1803856503419);
INSERT INTO authorities VALUES ('auth_66456d80d58b1183de90c', 'cus_66456d80cbab7b932f35c', 'src_9rgneZXrR5BbQT', 'Approved Debit Co', '•••••123', false, 'Accounts office', '2027-03-10', 'written', 'The admin key', NULL, NULL, NULL, NULL, NULL, 1804633200211);
INSERT INTO authorities VALUES ('auth_66456d80e98ae18eaa24f', 'cus_66456d80deee8e7252a91', 'src_Bdm71mwbG38omB', 'Bounce Waiting Co', '•••••123', false, 'Accounts office', '2027-03-10', 'written', 'The admin key', NULL, NULL, NULL, NULL, NULL, 1804633200294);
INSERT INTO authorities VALUES ('auth_66456d82ef674eae976af', 'cus_66456d82e2b7f65ffeed3', 'src_fvx0NFRKwqbdTs', 'With The Bank Co', '•••••123', false, 'Accounts office', '2027-03-12', 'written', 'The admin key', NULL, NULL, NULL, NULL, NULL, 1804806000316);
INSERT INTO authorities VALUES ('auth_66456d83088b4694ad3e1', 'cus_66456d82fce51248f7da5', 'src_piT7K33FUrERyI', 'Void In Flight Co', '•••••123', false, 'Accounts office', '2027-03-12', 'written', 'The admin key', NULL, NULL, NULL, NULL, NULL, 1804806000419);
INSERT INTO authorities VALUES ('auth_66456d7b06a02a5b50180', 'cus_66456d7afc24aae8deb07', 'src_HNaOtjC1ohccnq', 'Refund Goodwill Bounced Co', '•••••123', false, 'Accounts office', '2027-03-01', 'written', 'The admin key', NULL, NULL, NULL, 1804892400698, 'The bank refused a debit (blocked by bank)', 1803856501537);
INSERT INTO authorities VALUES ('auth_66456d83df291f063a855', 'cus_66456d83d5751a170cc54', 'src_svc3WCH0dZHmqV', 'Scheduled Debit Co', '•••••123', false, 'Accounts office', '2027-03-15', 'written', 'The admin key', NULL, NULL, NULL, NULL, NULL, 1805065200442);
INSERT INTO authorities VALUES ('auth_66456d843868cdc86b274', 'cus_66456d842bf1554805b95', 'src_IuGbpEWyIl8Njt', 'Approval Given Co', '•••••123', false, 'Accounts office', '2027-03-15', 'written', 'The admin key', NULL, NULL, NULL, NULL, NULL, 1805065200804);
INSERT INTO authorities VALUES ('auth_66456d8444f361850b5cd', 'cus_66456d843bbb17809d8fb', 'src_IkSgqp9QTRRu4e', 'Approval Denied Co', '•••••123', false, 'Accounts office', '2027-03-15', 'written', 'The admin key', NULL, NULL, NULL, NULL, NULL, 1805065200858);
INSERT INTO authorities VALUES ('auth_66456d8455f10e49fe056', 'cus_66456d8446fcb2124e9ce', 'src_sF8tJq6YSBvMUQ', 'Approval Waiting Co', '•••••123', false, 'Accounts office', '2027-03-15', 'written', 'The admin key', NULL, NULL, NULL, NULL, NULL, 1805065200928);

INSERT INTO bank_lines VALUES ('line_66456d841504f6f03732f', '6c70fb28fcbbed2d009d6ded6eef906602d80375135ff91b6e0dc59bb71ba6c1', '2027-03-01', 20000, 'Transfer from Recorded Transfer Co', 'recorded', 'A transfer of this amount was recorded for 1 March 2027.', 'cus_66456d7bb6c0384a32ea4', '', NULL, NULL);
INSERT INTO bank_lines VALUES ('line_66456d84151797d781616', 'bce72b8b033dab2a4aba8b0e527482bd03362473a7a3efe3a8b86cfa64cdce83', '2027-03-03', 17995, 'Pinch Payments', 'payout', 'It is a payout from Pinch, whose payments are in the books.', NULL, '', NULL, 'tra_oTSJmxKdPsudif');
INSERT INTO bank_lines VALUES ('line_66456d841518f893f7df3', 'a2fd3312f4b40477db144b2a3d304b8fba3be351158aec266d54e02619c526f8', '2027-03-12', 33300, 'Transfer from Bank Likely Co', 'likely', 'The name agrees, and the amount is that of invoice INV-1005.', 'cus_66456d79c56d8c859d461', 'inv_66456d79cbd0e68766b66', NULL, NULL);
INSERT INTO bank_lines VALUES ('line_66456d84151c1a78571f6', 'f40a06bb532a28bcc34c4525553e9685e0ad39e60466dd719e999cc479fa2e43', '2027-03-12', 35700, 'Deposit', 'possible', 'Only the amount agrees: it is what is owing on invoice INV-1007, and on no other.', 'cus_66456d79d750f9bec8ca7', 'inv_66456d79d9fb7738d1662', NULL, NULL);
INSERT INTO bank_lines VALUES ('line_66456d84151d215589c0d', '9c2bb360a7ec6b15addb4c4ae12382539baa9a3fc58cd3e26b2977558705abed', '2027-03-12', 7115, 'Branch deposit', 'unmatched', 'No invoice or customer fits it.', NULL, '', NULL, NULL);
INSERT INTO bank_lines VALUES ('line_66456d84151a7d20e790d', 'a38f5446133e843dc21997c9f2718e76db3314a324bbbeea9a85f350dbc7ec70', '2027-03-12', 34400, 'Transfer from Bank Confirmed Co', 'confirmed', '', 'cus_66456d79cfb0457b79f3e', 'inv_66456d79d2c42b6898234', 'pay_66456d8425218bc9ff9da', NULL);
INSERT INTO bank_lines VALUES ('line_66456d84151e1fe654b08', '2c80d5c18ce374de39fece3a412dd772dbeadad0a5b658cf91f34b5ca2041665', '2027-03-12', 123, 'Interest', 'dismissed', '', NULL, '', NULL, NULL);

INSERT INTO bounces VALUES ('pay_66456d7a0791d6c0b9d05', '2027-03-11', 1, false, NULL);
INSERT INTO bounces VALUES ('pay_66456d7b0d4c9cf21c763', '2027-03-13', 1, false, NULL);

INSERT INTO business VALUES (1, 'simulator', 'Format One Plumbing', NULL, 'accounts@example.com', NULL, 'Australia/Sydney', 7, false, 'collector', NULL, 1804460400625, 1805065800026, NULL, 0, 5891780532, 413, 'cc09e69aebeea33a41c7c55d5b8570edc08b158e7ccd4fe46b4f9682a642dc03');

INSERT INTO calls VALUES ('call_66456d7fcde76e03718cd', 'cus_66456d7fc39c8829c0801', 'collector', false, '•••••••156', 'answered', true, 'conv_FBUrT6PpsMxySN', 'CA58c93c172a67122e31c0317621b4bd26', 'Promised a transfer.', 0, 1804460400737, 1804461000071, '426428d163c79e7d21e77b8d6ad72f25763ecad4751ea205a0e59d488b537070', '[{"isAgent":true,"text":"When can you pay?"},{"isAgent":false,"text":"On the twenty-fourth."}]');

INSERT INTO chases VALUES ('cus_66456d802d90ee31e5258', NULL, true, NULL, NULL, NULL, false);
INSERT INTO chases VALUES ('cus_66456d7c945c589e542b6', NULL, false, '2027-03-10', 3, '2027-03-10', false);
INSERT INTO chases VALUES ('cus_66456d7c945f210e99100', NULL, false, '2027-03-10', 3, '2027-03-10', false);
INSERT INTO chases VALUES ('cus_66456d7bcd3b30e134ce7', NULL, false, '2027-03-10', 3, '2027-03-10', false);
INSERT INTO chases VALUES ('cus_66456d7bc103bee1a5cf8', NULL, false, '2027-03-10', 3, '2027-03-10', false);
INSERT INTO chases VALUES ('cus_66456d7c945fdfb155c54', NULL, false, '2027-03-10', 3, '2027-03-10', false);
INSERT INTO chases VALUES ('cus_66456d7c24360c21a1cd4', NULL, false, '2027-03-10', 3, '2027-03-10', false);
INSERT INTO chases VALUES ('cus_66456d79cfb0457b79f3e', NULL, false, '2027-03-10', 3, '2027-03-10', false);
INSERT INTO chases VALUES ('cus_66456d7723e17485f6439', NULL, false, '2027-03-10', 3, '2027-03-10', false);
INSERT INTO chases VALUES ('cus_66456d79c56d8c859d461', NULL, false, '2027-03-10', 3, '2027-03-10', false);
INSERT INTO chases VALUES ('cus_66456d7c945f988e0c5e8', NULL, false, '2027-03-10', 3, '2027-03-10', false);
INSERT INTO chases VALUES ('cus_66456d79bf2ebb3cf865a', NULL, false, '2027-03-10', 3, '2027-03-10', false);
INSERT INTO chases VALUES ('cus_66456d7c32580b2d9eeb1', NULL, false, '2027-03-10', 3, '2027-03-10', false);
INSERT INTO chases VALUES ('cus_66456d7b9bf039c1c938c', NULL, false, '2027-03-10', 3, '2027-03-10', false);
INSERT INTO chases VALUES ('cus_66456d7c945fbfeee1303', NULL, false, '2027-03-10', 3, '2027-03-10', false);
INSERT INTO chases VALUES ('cus_66456d7c945ece741b108', NULL, false, '2027-03-10', 3, '2027-03-10', false);
INSERT INTO chases VALUES ('cus_66456d79d750f9bec8ca7', NULL, false, '2027-03-10', 3, '2027-03-10', false);
INSERT INTO chases VALUES ('cus_66456d7b12b944788f926', NULL, false, '2027-03-10', 3, '2027-03-10', false);
INSERT INTO chases VALUES ('cus_66456d7fe0f174a087c24', NULL, false, '2027-03-11', 3, '2027-03-11', false);

INSERT INTO chasing VALUES (1, '{"handOverDays":24,"hasMail":true,"hasSms":true,"isOn":false,"latestStartDays":14,"leastInstalmentCents":5000,"minimumCents":2000,"mostInstalments":4,"planFrequencies":["weekly","fortnightly"],"retriesDebits":true,"sendsMorningEmail":true,"steps":["email@3","sms@10","call@17"]}', 364);

INSERT INTO checkouts VALUES ('checkout_66456d7ac23c77fa55389', 'cus_66456d7a365b5872c6156', 19000, '49ac56d440872ce60a72911c39017c2ab1dbd26220e5d526c912a3df55129396', 'plk_2IweATSPEcd9Au', 'http://127.0.0.1:46303/pay/plk_2IweATSPEcd9Au', 19000, 1803860101258, 1803942903661);
INSERT INTO checkouts VALUES ('checkout_66456d8513802ef22584f', 'cus_66456d848744dcb2486af', 37000, '1d2840a7d06449b67dc690865926d929cbef59af955d1125ce537eae2aacfb4c', 'plk_tXH6uhAcNhNSZq', 'http://127.0.0.1:46303/pay/plk_tXH6uhAcNhNSZq', 0, 1805068801706, NULL);

INSERT INTO credit_notes VALUES ('cus_66456d7c945f210e99100', 'CN-205', 12000, 'pay_66456d7c9a37cd378dd65');

INSERT INTO customer_audit_totals VALUES ('cus_66456d7b6b34efdb60e62', '2027-03-05', 'pinch-webhook', 'settled', 1, 226, 226);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7accec08a5e6e0d', '2027-03-01', 'admin', 'allowed', 3, 60, 62);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7b28e881783ab88', '2027-03-05', 'pinch-webhook', 'settled', 1, 235, 235);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7afc24aae8deb07', '2027-03-01', 'collector', 'allowed', 1, 74, 74);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7b28e881783ab88', '2027-03-01', 'collector', 'allowed', 1, 88, 88);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7c945f988e0c5e8', '2027-03-01', 'system', 'allowed', 2, 154, 165);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7a13d7e378e3f63', '2027-03-01', 'system', 'allowed', 3, 51, 57);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7ae5432434fe404', '2027-03-01', 'system', 'allowed', 2, 68, 83);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7b8278dff1c0cd2', '2027-03-02', 'pinch-webhook', 'processing', 1, 182, 182);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7b8278dff1c0cd2', '2027-03-01', 'admin', 'allowed', 3, 100, 102);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7b539bfb04b52cd', '2027-03-01', 'admin', 'allowed', 3, 90, 92);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7c945fbfeee1303', '2027-03-03', 'pinch-webhook', 'processing', 1, 188, 188);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7c5b646f239e64c', '2027-03-08', 'admin', 'allowed', 1, 252, 252);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7afc24aae8deb07', '2027-03-03', 'system', 'allowed', 1, 207, 207);
INSERT INTO customer_audit_totals VALUES ('cus_66456d79dda9208cda0c6', '2027-03-03', 'system', 'allowed', 1, 204, 204);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7a365b5872c6156', '2027-03-02', 'system', 'allowed', 1, 183, 183);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7c945fdfb155c54', '2027-03-05', 'pinch-webhook', 'settled', 1, 224, 224);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7a365b5872c6156', '2027-03-02', 'pinch-webhook', 'processing', 1, 167, 167);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7c945fbfeee1303', '2027-03-01', 'collector', 'allowed', 1, 158, 158);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7accec08a5e6e0d', '2027-03-03', 'pinch-webhook', 'processing', 1, 201, 201);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7b12b944788f926', '2027-03-05', 'pinch-webhook', 'settled', 1, 223, 223);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7b6b34efdb60e62', '2027-03-01', 'system', 'allowed', 2, 98, 124);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7c24360c21a1cd4', '2027-03-01', 'admin', 'allowed', 4, 139, 143);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7b9bf039c1c938c', '2027-03-01', 'admin', 'allowed', 4, 105, 110);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7b539bfb04b52cd', '2027-03-01', 'system', 'allowed', 2, 93, 123);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7b12b944788f926', '2027-03-03', 'pinch-webhook', 'processing', 1, 194, 194);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7b539bfb04b52cd', '2027-03-04', 'system', 'cancelled', 1, 220, 220);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7accec08a5e6e0d', '2027-03-02', 'pinch-webhook', 'processing', 1, 180, 180);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7a13d7e378e3f63', '2027-03-04', 'pinch-webhook', 'processing', 1, 219, 219);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7afc24aae8deb07', '2027-03-02', 'pinch-webhook', 'processing', 1, 171, 171);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7be94d6258a969a', '2027-03-01', 'admin', 'allowed', 3, 121, 126);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7b9bf039c1c938c', '2027-03-01', 'system', 'allowed', 2, 108, 122);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7b8278dff1c0cd2', '2027-03-01', 'system', 'allowed', 2, 103, 120);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7b12b944788f926', '2027-03-08', 'system', 'processing', 1, 246, 246);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7accec08a5e6e0d', '2027-03-08', 'system', 'processing', 1, 242, 242);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7c945fbfeee1303', '2027-03-01', 'admin', 'allowed', 1, 156, 156);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7b28e881783ab88', '2027-03-02', 'pinch-webhook', 'processing', 1, 173, 173);
INSERT INTO customer_audit_totals VALUES ('cus_66456d79dda9208cda0c6', '2027-03-02', 'pinch-webhook', 'processing', 1, 176, 176);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7ae5432434fe404', '2027-03-05', 'pinch-webhook', 'settled', 1, 232, 232);
INSERT INTO customer_audit_totals VALUES ('cus_66456d77748692eded003', '2027-03-05', 'pinch-webhook', 'settled', 1, 230, 230);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7a13d7e378e3f63', '2027-03-02', 'pinch-webhook', 'processing', 1, 185, 185);
INSERT INTO customer_audit_totals VALUES ('cus_66456d79dda9208cda0c6', '2027-03-01', 'admin', 'allowed', 3, 36, 38);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7afc24aae8deb07', '2027-03-01', 'system', 'allowed', 2, 73, 84);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7a365b5872c6156', '2027-03-01', 'system', 'allowed', 1, 58, 58);
INSERT INTO customer_audit_totals VALUES ('cus_66456d79cfb0457b79f3e', '2027-03-01', 'admin', 'allowed', 2, 32, 33);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7b9bf039c1c938c', '2027-03-01', 'collector', 'allowed', 1, 109, 109);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7a365b5872c6156', '2027-03-01', 'customer', 'allowed', 1, 59, 59);
INSERT INTO customer_audit_totals VALUES ('cus_66456d77748692eded003', '2027-03-03', 'pinch-webhook', 'processing', 1, 195, 195);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7ae5432434fe404', '2027-03-02', 'pinch-webhook', 'processing', 1, 179, 179);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7accec08a5e6e0d', '2027-03-01', 'system', 'allowed', 2, 63, 85);
INSERT INTO customer_audit_totals VALUES ('cus_66456d79d750f9bec8ca7', '2027-03-01', 'admin', 'allowed', 2, 34, 35);
INSERT INTO customer_audit_totals VALUES ('cus_66456d79f581b79fd46e1', '2027-03-02', 'pinch-webhook', 'processing', 1, 181, 181);
INSERT INTO customer_audit_totals VALUES ('cus_66456d79f581b79fd46e1', '2027-03-01', 'system', 'allowed', 2, 44, 49);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7accec08a5e6e0d', '2027-03-05', 'pinch-webhook', 'settled', 1, 231, 231);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7723e17485f6439', '2027-03-01', 'system', 'allowed', 2, 13, 15);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7b9bf039c1c938c', '2027-03-02', 'pinch-webhook', 'processing', 1, 170, 170);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7b8278dff1c0cd2', '2027-03-05', 'pinch-webhook', 'settled', 1, 234, 234);
INSERT INTO customer_audit_totals VALUES ('cus_66456d79dda9208cda0c6', '2027-03-03', 'pinch-webhook', 'processing', 1, 192, 192);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7b28e881783ab88', '2027-03-03', 'pinch-webhook', 'processing', 1, 187, 187);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7a13d7e378e3f63', '2027-03-01', 'admin', 'allowed', 3, 46, 50);
INSERT INTO customer_audit_totals VALUES ('cus_66456d79f581b79fd46e1', '2027-03-01', 'collector', 'allowed', 1, 45, 45);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7b12b944788f926', '2027-03-08', 'admin', 'allowed', 1, 245, 245);
INSERT INTO customer_audit_totals VALUES ('cus_66456d79c56d8c859d461', '2027-03-01', 'admin', 'allowed', 2, 30, 31);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7b28e881783ab88', '2027-03-01', 'admin', 'allowed', 3, 80, 82);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7c945fdfb155c54', '2027-03-01', 'collector', 'allowed', 1, 161, 161);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7723e17485f6439', '2027-03-01', 'admin', 'allowed', 3, 9, 17);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7c945fbfeee1303', '2027-03-03', 'system', 'allowed', 1, 210, 210);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7bb6c0384a32ea4', '2027-03-01', 'admin', 'allowed', 3, 111, 113);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7b8278dff1c0cd2', '2027-03-03', 'pinch-webhook', 'processing', 1, 196, 196);
INSERT INTO customer_audit_totals VALUES ('cus_66456d77748692eded003', '2027-03-02', 'pinch-webhook', 'processing', 1, 177, 177);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7c945f988e0c5e8', '2027-03-01', 'admin', 'allowed', 1, 153, 153);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7c07f08e48bb94f', '2027-03-01', 'admin', 'allowed', 4, 130, 146);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7b8278dff1c0cd2', '2027-03-08', 'admin', 'allowed', 1, 249, 249);
INSERT INTO customer_audit_totals VALUES ('cus_66456d79dda9208cda0c6', '2027-03-01', 'collector', 'allowed', 1, 40, 40);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7b28e881783ab88', '2027-03-01', 'system', 'allowed', 2, 87, 89);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7a13d7e378e3f63', '2027-03-01', 'collector', 'allowed', 1, 52, 52);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7ae5432434fe404', '2027-03-01', 'collector', 'allowed', 1, 69, 69);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7ae5432434fe404', '2027-03-01', 'admin', 'allowed', 3, 65, 67);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7b6b34efdb60e62', '2027-03-08', 'admin', 'allowed', 1, 247, 247);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7b539bfb04b52cd', '2027-03-03', 'pinch-webhook', 'processing', 1, 189, 189);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7c120fe9b1f8776', '2027-03-01', 'admin', 'allowed', 4, 133, 147);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7c945f988e0c5e8', '2027-03-05', 'pinch-webhook', 'settled', 1, 229, 229);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7bcd3b30e134ce7', '2027-03-01', 'admin', 'allowed', 3, 117, 119);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7b8278dff1c0cd2', '2027-03-01', 'collector', 'allowed', 1, 104, 104);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7a365b5872c6156', '2027-03-02', 'customer', 'allowed', 1, 166, 166);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7b539bfb04b52cd', '2027-03-02', 'pinch-webhook', 'processing', 1, 169, 169);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7accec08a5e6e0d', '2027-03-01', 'collector', 'allowed', 1, 64, 64);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7afc24aae8deb07', '2027-03-05', 'pinch-webhook', 'settled', 1, 228, 228);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7c945fdfb155c54', '2027-03-03', 'pinch-webhook', 'processing', 1, 191, 191);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7bfba7ed1e3bb92', '2027-03-01', 'admin', 'allowed', 3, 127, 129);
INSERT INTO customer_audit_totals VALUES ('cus_66456d771293ef8e74a49', '2027-03-01', 'system', 'allowed', 2, 12, 16);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7b12b944788f926', '2027-03-01', 'collector', 'allowed', 1, 79, 79);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7b9bf039c1c938c', '2027-03-08', 'admin', 'allowed', 1, 250, 250);
INSERT INTO customer_audit_totals VALUES ('cus_66456d79dda9208cda0c6', '2027-03-01', 'system', 'allowed', 2, 39, 48);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7b539bfb04b52cd', '2027-03-01', 'collector', 'allowed', 1, 94, 94);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7afc24aae8deb07', '2027-03-03', 'pinch-webhook', 'processing', 1, 190, 190);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7b28e881783ab88', '2027-03-03', 'system', 'allowed', 1, 202, 202);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7c24360c21a1cd4', '2027-03-01', 'system', 'cancelled', 1, 142, 142);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7b539bfb04b52cd', '2027-03-05', 'system', 'settled', 1, 222, 222);
INSERT INTO customer_audit_totals VALUES ('cus_66456d79bf2ebb3cf865a', '2027-03-01', 'admin', 'allowed', 2, 28, 29);
INSERT INTO customer_audit_totals VALUES ('cus_66456d77748692eded003', '2027-03-01', 'admin', 'allowed', 3, 18, 20);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7b6b34efdb60e62', '2027-03-01', 'collector', 'allowed', 1, 99, 99);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7b9bf039c1c938c', '2027-03-03', 'pinch-webhook', 'processing', 1, 197, 197);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7b12b944788f926', '2027-03-01', 'admin', 'allowed', 3, 75, 77);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7b8278dff1c0cd2', '2027-03-03', 'system', 'allowed', 1, 211, 211);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7b6b34efdb60e62', '2027-03-01', 'admin', 'allowed', 3, 95, 97);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7b12b944788f926', '2027-03-02', 'pinch-webhook', 'processing', 1, 172, 172);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7c5b646f239e64c', '2027-03-01', 'admin', 'allowed', 2, 149, 150);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7b12b944788f926', '2027-03-01', 'system', 'allowed', 2, 78, 86);
INSERT INTO customer_audit_totals VALUES ('cus_66456d79f581b79fd46e1', '2027-03-03', 'pinch-webhook', 'failed', 1, 200, 200);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7c945fbfeee1303', '2027-03-01', 'system', 'allowed', 2, 157, 164);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7b539bfb04b52cd', '2027-03-03', 'system', 'processing', 1, 217, 217);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7c32580b2d9eeb1', '2027-03-01', 'admin', 'allowed', 2, 144, 145);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7a365b5872c6156', '2027-03-01', 'admin', 'allowed', 3, 53, 55);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7c1a621d9377ed5', '2027-03-08', 'admin', 'allowed', 1, 251, 251);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7accec08a5e6e0d', '2027-03-08', 'admin', 'allowed', 1, 241, 241);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7b9bf039c1c938c', '2027-03-05', 'pinch-webhook', 'settled', 1, 227, 227);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7c945fdfb155c54', '2027-03-02', 'pinch-webhook', 'processing', 1, 174, 174);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7ae5432434fe404', '2027-03-03', 'pinch-webhook', 'processing', 1, 199, 199);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7a365b5872c6156', '2027-03-03', 'pinch-webhook', 'settled', 1, 186, 186);
INSERT INTO customer_audit_totals VALUES ('cus_66456d77748692eded003', '2027-03-01', 'system', 'allowed', 3, 21, 25);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7a13d7e378e3f63', '2027-03-08', 'pinch-webhook', 'settled', 1, 239, 239);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7c945fdfb155c54', '2027-03-01', 'system', 'allowed', 2, 160, 163);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7afc24aae8deb07', '2027-03-01', 'admin', 'allowed', 3, 70, 72);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7afc24aae8deb07', '2027-03-08', 'admin', 'allowed', 1, 243, 243);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7b6b34efdb60e62', '2027-03-03', 'system', 'allowed', 1, 215, 215);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7b12b944788f926', '2027-03-03', 'system', 'allowed', 1, 206, 206);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7c945f988e0c5e8', '2027-03-01', 'collector', 'allowed', 1, 155, 155);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7ae5432434fe404', '2027-03-03', 'system', 'allowed', 1, 212, 212);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7c945fdfb155c54', '2027-03-03', 'system', 'allowed', 1, 208, 208);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7c945fbfeee1303', '2027-03-02', 'pinch-webhook', 'processing', 1, 168, 168);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7b6b34efdb60e62', '2027-03-03', 'pinch-webhook', 'processing', 1, 198, 198);
INSERT INTO customer_audit_totals VALUES ('cus_66456d79dda9208cda0c6', '2027-03-05', 'pinch-webhook', 'settled', 1, 225, 225);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7c945f988e0c5e8', '2027-03-02', 'pinch-webhook', 'processing', 1, 178, 178);
INSERT INTO customer_audit_totals VALUES ('cus_66456d771293ef8e74a49', '2027-03-01', 'admin', 'allowed', 2, 7, 8);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7bc103bee1a5cf8', '2027-03-01', 'admin', 'allowed', 4, 114, 148);
INSERT INTO customer_audit_totals VALUES ('cus_66456d79f581b79fd46e1', '2027-03-01', 'admin', 'allowed', 3, 41, 43);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7fc39c8829c0801', '2027-03-08', 'admin', 'allowed', 2, 255, 256);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7c945fbfeee1303', '2027-03-05', 'pinch-webhook', 'settled', 1, 233, 233);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7b9bf039c1c938c', '2027-03-03', 'system', 'allowed', 1, 213, 213);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7accec08a5e6e0d', '2027-03-03', 'system', 'allowed', 1, 214, 214);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7afc24aae8deb07', '2027-03-08', 'system', 'processing', 1, 244, 244);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7b539bfb04b52cd', '2027-03-03', 'system', 'allowed', 1, 205, 205);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7b6b34efdb60e62', '2027-03-02', 'pinch-webhook', 'processing', 1, 175, 175);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7c1a621d9377ed5', '2027-03-01', 'admin', 'allowed', 3, 136, 138);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7b6b34efdb60e62', '2027-03-08', 'system', 'processing', 1, 248, 248);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7b539bfb04b52cd', '2027-03-03', 'admin', 'allowed', 1, 216, 216);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7c945f988e0c5e8', '2027-03-03', 'system', 'allowed', 1, 203, 203);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7c945f988e0c5e8', '2027-03-03', 'pinch-webhook', 'processing', 1, 193, 193);
INSERT INTO customer_audit_totals VALUES ('cus_66456d7c945fdfb155c54', '2027-03-01', 'admin', 'allowed', 1, 159, 159);

INSERT INTO customer_links VALUES ('e1dad5d588300880474a18a466d1dcb104a6b29739c6562d90fc37aa434f31a6', 'cus_66456d77748692eded003', 'restored.debit.co@example.com', 1806447902089);
INSERT INTO customer_links VALUES ('4ee72743a4512a972adcfa6225c8e5309cbdec4ea00909b3582e1c80ab0ad7a3', 'cus_66456d79dda9208cda0c6', 'settled.co@example.com', 1806448500514);
INSERT INTO customer_links VALUES ('d716afe4562a9786fb2e622ddbd4c03acc6bb8571b2090dc3a169f22d3086893', 'cus_66456d79f581b79fd46e1', 'bounce.released.co@example.com', 1806448500514);
INSERT INTO customer_links VALUES ('f3428bd4d0f70f32e7b523a576cfaeabfd7eba257a4baa006d8dfd6b4639c979', 'cus_66456d7a13d7e378e3f63', 'plan.part.way.co@example.com', 1806448501106);
INSERT INTO customer_links VALUES ('efff8f679ab0fe0acdb67d92c261171abe56635d761ef891c7743cfb5a15951f', 'cus_66456d7a13d7e378e3f63', 'plan.part.way.co@example.com', 1808349301106);
INSERT INTO customer_links VALUES ('15a27ac5b9170263f873a9382d80863934e6e243b5c6b14cf13d2b2699090a92', 'cus_66456d7a365b5872c6156', 'card.payment.co@example.com', 1806448501106);
INSERT INTO customer_links VALUES ('ed29313cb0a5c8469cbc1eacbd189feff3a979d8f79800903631cc0323fa2fe0', 'cus_66456d7ae5432434fe404', 'refund.goodwill.pending.co@example.com', 1806448501719);
INSERT INTO customer_links VALUES ('668a74aaaffae6a1258a85d9c693d7ae8b04ad19612f81a4a5b8c262fe6dd2a3', 'cus_66456d7accec08a5e6e0d', 'refund.goodwill.completed.co@example.com', 1806448501719);
INSERT INTO customer_links VALUES ('64970b62bc661a01fc511658d798a3e3f78341ba7146e88f579359cc7c8835de', 'cus_66456d7b12b944788f926', 'refund.reopen.completed.co@example.com', 1806448501719);
INSERT INTO customer_links VALUES ('6a4b619e24b0c375640fae7679d4257c5def2fa2c1e932d8baa5e344c0cc00f4', 'cus_66456d7afc24aae8deb07', 'refund.goodwill.bounced.co@example.com', 1806448501719);
INSERT INTO customer_links VALUES ('751a8fad9cd4aa799f8337de491dce02151ec93b683f6b67fced938647ad2255', 'cus_66456d7b28e881783ab88', 'refund.reopen.pending.co@example.com', 1806448501823);
INSERT INTO customer_links VALUES ('abe3b15443ff7831502562b35c0a55672be87cef2aade53f2e6df9c849e5cae1', 'cus_66456d7b8278dff1c0cd2', 'void.paid.co@example.com', 1806448502383);
INSERT INTO customer_links VALUES ('54e33f97d13a1ae114150c4c190ec6cc2b4e2fdb9d7a0ab7c10238a231ec5fe2', 'cus_66456d7b6b34efdb60e62', 'refund.failed.co@example.com', 1806448502418);
INSERT INTO customer_links VALUES ('a6bdc48a079c05fc87268ac4fdcb3fa8dbde41d75f877a497e11f4b3f8dd895a', 'cus_66456d7b9bf039c1c938c', 'void.paid.other.open.co@example.com', 1806448502418);
INSERT INTO customer_links VALUES ('e22fb32e42d66b23369cea3dfdf7107e40ed6896df9d13a4d8a06fac8e95cc97', 'cus_66456d7b539bfb04b52cd', 'refund.before.payout.co@example.com', 1806448502418);
INSERT INTO customer_links VALUES ('05291bb4e11a7e1aea1ad7390fda9bb84de74ca8dc529ab4691f57cf1bf9d0bc', 'cus_66456d7c945fbfeee1303', 'imported.caught.up.co@example.com', 1806448503470);
INSERT INTO customer_links VALUES ('be2de792a5c93a74c1429b6509f6535180a2f72272561aea4f44fa8d77e90a7c', 'cus_66456d7c945f988e0c5e8', 'imported.not.caught.up.co@example.com', 1806448503470);
INSERT INTO customer_links VALUES ('544c34db1764fbb54576774ffc31a22dc2925a70d88335d6e4acb30d534dccc8', 'cus_66456d7c945fdfb155c54', 'imported.held.back.co@example.com', 1806448503470);
INSERT INTO customer_links VALUES ('9b71a27d85e7f54e065e84f9f086d7810bd5c17c6e457b3261c39e1e9008251e', 'cus_66456d7a365b5872c6156', 'card.payment.co@example.com', 1806534903809);
INSERT INTO customer_links VALUES ('d2002ebbdc66143ae2a0333404c4274b6482f40a1eeb8b031ab0b541761f6ca4', 'cus_66456d7b28e881783ab88', 'refund.reopen.pending.co@example.com', 1806620400275);
INSERT INTO customer_links VALUES ('0885b1659dd5fbcfa6a0ebf23d7ab33fb91bbfca8d3fac7d2f374fd341aa5006', 'cus_66456d7c945f988e0c5e8', 'imported.not.caught.up.co@example.com', 1806620400275);
INSERT INTO customer_links VALUES ('f02fe20e56aaf2f66423e939ad85376ab2562b705290aefc550fff7ad9604fef', 'cus_66456d7b539bfb04b52cd', 'refund.before.payout.co@example.com', 1806620400275);
INSERT INTO customer_links VALUES ('73e9481926bc75485821754386f8b631bc37652d230fa073d6c556747d8bd54d', 'cus_66456d7b12b944788f926', 'refund.reopen.completed.co@example.com', 1806620400275);
INSERT INTO customer_links VALUES ('b16dfea80c19525cfa30b1d7b19ef4616928168fa4362357c2d80b68dcf5030b', 'cus_66456d79dda9208cda0c6', 'settled.co@example.com', 1806620400275);
INSERT INTO customer_links VALUES ('8d391d7de954d1a3208239301849fead169167970d48c14632c2bf3bd083f450', 'cus_66456d7afc24aae8deb07', 'refund.goodwill.bounced.co@example.com', 1806620400275);
INSERT INTO customer_links VALUES ('fd95e13709f913cb3c4ca7b88e2693210703bb27e8cbc80876cb36e907893071', 'cus_66456d7c945fdfb155c54', 'imported.held.back.co@example.com', 1806620400346);
INSERT INTO customer_links VALUES ('d050d8b603372b5bbb51d9e259ae68fc5a49704277882b86e957137592c9b9b6', 'cus_66456d7c945fbfeee1303', 'imported.caught.up.co@example.com', 1806620400346);
INSERT INTO customer_links VALUES ('207612cd976eddf632dddf4284f2630985e7f3ca82061ccd20b43ac9226d2322', 'cus_66456d7b8278dff1c0cd2', 'void.paid.co@example.com', 1806620400511);
INSERT INTO customer_links VALUES ('d851d37470feb28052dbb8dd70d9af6494cab211eef1eb3384af3af7f2b62b91', 'cus_66456d7ae5432434fe404', 'refund.goodwill.pending.co@example.com', 1806620400511);
INSERT INTO customer_links VALUES ('828f8f91c48b228864f8bdb06330114beb8e1fb5b0e98174e6b5da00830414e5', 'cus_66456d7b9bf039c1c938c', 'void.paid.other.open.co@example.com', 1806620400511);
INSERT INTO customer_links VALUES ('bfb13f78ce92b0e1f04a22fe0777b6de2d18329a750cdbaa2ada01b1cee880bf', 'cus_66456d7accec08a5e6e0d', 'refund.goodwill.completed.co@example.com', 1806620400567);
INSERT INTO customer_links VALUES ('d784e28010108cb3e70801aeb5b97875f746ec0b461d05ffa493d54dfacd10e3', 'cus_66456d7b6b34efdb60e62', 'refund.failed.co@example.com', 1806620400567);
INSERT INTO customer_links VALUES ('1c98dc285cc79a84dc878f08f63c3b755ab728f392ae03aadb45a8dca6e4d0c6', 'cus_66456d7fe0f174a087c24', '0491570157', 1807052400886);
INSERT INTO customer_links VALUES ('aa3745aa2b32a4507c015113359e2c91dc21358c8a3f65ca7fe9f351aeab0d76', 'cus_66456d80deee8e7252a91', 'bounce.waiting.co@example.com', 1807225200359);
INSERT INTO customer_links VALUES ('efddf5ef04ef6a20d34fe1c55f9cfe7313a92a4be5c027db9f22826d7126061b', 'cus_66456d80cbab7b932f35c', 'approved.debit.co@example.com', 1807225200359);
INSERT INTO customer_links VALUES ('6ea061e59a3e1c1ef4d9dfead70de943f24b839bf44570f3367f3687bd3b07d2', 'cus_66456d7c945f210e99100', 'imported.credit.note.co@example.com', 1807225200514);
INSERT INTO customer_links VALUES ('b313eb0f4c787370fe2fa33ea4d557b477dda9687dc0806f098b0863d17f2a63', 'cus_66456d7c945c589e542b6', 'imported.unpaid.co@example.com', 1807225200514);
INSERT INTO customer_links VALUES ('46769ed44fc66bb969b04d002ce0799e6759f0b3e6aeac75a337c946ce7724c1', 'cus_66456d7bcd3b30e134ce7', 'recorded.credit.co@example.com', 1807225200514);
INSERT INTO customer_links VALUES ('0404195667ba42b47c1c0e4d5026136876d6cb5faddd52bda7ac24f15b89aefa', 'cus_66456d7bc103bee1a5cf8', 'recorded.cash.co@example.com', 1807225200514);
INSERT INTO customer_links VALUES ('11f7b5e33aa2b826a08b1d2879b229a13f016bf44114906653cd3833f7e78690', 'cus_66456d7c945fdfb155c54', 'imported.held.back.co@example.com', 1807225200514);
INSERT INTO customer_links VALUES ('63fa867663076fb1334f207f80007c9e9ee4b0d3a194418968542346e9aa13ba', 'cus_66456d7c24360c21a1cd4', 'reversed.entry.co@example.com', 1807225200514);
INSERT INTO customer_links VALUES ('920a82b9b9d42d2620cf34b475304dd2ffa2d16227ab5520889089e14b9523c0', 'cus_66456d79cfb0457b79f3e', 'bank.confirmed.co@example.com', 1807225200514);
INSERT INTO customer_links VALUES ('b03596f855df78b9df944e73186b0c1e6838c5c68fa2dcc4033363a8ccab9030', 'cus_66456d7c945f988e0c5e8', 'imported.not.caught.up.co@example.com', 1807225200514);
INSERT INTO customer_links VALUES ('1ac7abf9e712de962565dbd2b754ed5329ba8ab67af825df21771a71e2f918a0', 'cus_66456d79c56d8c859d461', 'bank.likely.co@example.com', 1807225200514);
INSERT INTO customer_links VALUES ('1732e8c53cddb09d8f962e4b15c868d3fbccfbe6ab7d17a016e358267ccd6f78', 'cus_66456d7723e17485f6439', 'external.set.aside.co@example.com', 1807225200514);
INSERT INTO customer_links VALUES ('90b2863cf76483bff07184f8c5f5b62a60e2e1de260e6ac61bb2d594328034c8', 'cus_66456d79d750f9bec8ca7', 'bank.possible.co@example.com', 1807225200514);
INSERT INTO customer_links VALUES ('3d30826c63c9f3fb876748868046d17cd7f9fd545e85f31f42c9919512ef8411', 'cus_66456d7c945ece741b108', 'imported.part.paid.co@example.com', 1807225200514);
INSERT INTO customer_links VALUES ('c475f94a7180f5aad271bbf92c56ba048cc047d5504f122ecc467856bd7743f3', 'cus_66456d7c945fbfeee1303', 'imported.caught.up.co@example.com', 1807225200514);
INSERT INTO customer_links VALUES ('ea192e692679792a1eed105d3038d3fd6b7ec3258d98ef5d33330ca45b35d72d', 'cus_66456d7b9bf039c1c938c', 'void.paid.other.open.co@example.com', 1807225200514);
INSERT INTO customer_links VALUES ('f37f1838e35ed8c2a42d5d6efb6a261bf1f64b37fa0f153d1572c952865bbc10', 'cus_66456d79bf2ebb3cf865a', 'unpaid.co@example.com', 1807225200514);
INSERT INTO customer_links VALUES ('67bcb0480eee6733559295fb7a98e077ec102e6e2bf96bf93f1f0a3a526cd352', 'cus_66456d7c32580b2d9eeb1', 'excess.matched.to.co@example.com', 1807225200514);
INSERT INTO customer_links VALUES ('24fb252239373c02ad8b93f9188dd611d009970e5d7f0ccb308a0e731d8d9ae1', 'cus_66456d7b12b944788f926', 'refund.reopen.completed.co@example.com', 1807225201770);
INSERT INTO customer_links VALUES ('90cdcba4eb9b2dd75500081be950dff61ad06b2ecc95560746945516c03fccca', 'cus_66456d7fe0f174a087c24', 'stopped.texts.co@example.com', 1807322400116);
INSERT INTO customer_links VALUES ('dccab06691cfd2af91f607e0427bd0e61222afb026f6605a7f842469345aff6f', 'cus_66456d79f581b79fd46e1', 'bounce.released.co@example.com', 1807398000124);
INSERT INTO customer_links VALUES ('d131972c9c668fb665938da57a550beee321009784579f34b4af1f3c80edd6f3', 'cus_66456d80cbab7b932f35c', 'approved.debit.co@example.com', 1807398000208);
INSERT INTO customer_links VALUES ('9a83f6bc467745e68f4338cc85bcdb2acdecac8ed23aac7b59a6c7d0c90deb9e', 'cus_66456d82e2b7f65ffeed3', 'with.the.bank.co@example.com', 1807398000492);
INSERT INTO customer_links VALUES ('687f2ff70bf3d9284e6ba08efb54fc37d4cfe03e244592ad78ad06e2fc280078', 'cus_66456d82fce51248f7da5', 'void.in.flight.co@example.com', 1807398000492);
INSERT INTO customer_links VALUES ('dbf470c3c033707b28f86f15c30e22926e391ec65e2f6223e36040d9b4f32859', 'cus_66456d83d5751a170cc54', 'scheduled.debit.co@example.com', 1807657200509);
INSERT INTO customer_links VALUES ('18f85c887e9702fe89539a3ee8537950dc73a2872de4091059f8ef7d71989e8a', 'cus_66456d8446fcb2124e9ce', 'approval.waiting.co@example.com', 1807657201047);
INSERT INTO customer_links VALUES ('6d89de634eb94e7af0d44a245654c9d325e541b7ad56e475531a64a02eb4244e', 'cus_66456d842bf1554805b95', 'approval.given.co@example.com', 1807657201047);
INSERT INTO customer_links VALUES ('fff1905f4fcd569e228cdaf1b6eb74c90d6786d85cfe097702d21a6d308903db', 'cus_66456d843bbb17809d8fb', 'approval.denied.co@example.com', 1807657201047);
INSERT INTO customer_links VALUES ('4ab02f0af354211ef5809228de2062b593990d073fd719838f00c77c90e507bf', 'cus_66456d848744dcb2486af', 'open.checkout.co@example.com', 1807657201654);

INSERT INTO customers VALUES ('cus_66456d771293ef8e74a49', 'External Debit Co', 'external debit co', 'external.debit.co@example.com', NULL, 'NSW', NULL, 'pyr_CHJn1NeRpDu6MJ', NULL, false, false, 0, false, true, 0, 50000, 20000, 1803855600597);
INSERT INTO customers VALUES ('cus_66456d7723e17485f6439', 'External Set Aside Co', 'external set aside co', 'external.set.aside.co@example.com', NULL, 'NSW', NULL, 'pyr_9kCoe6eIzP4kev', NULL, false, false, 0, false, true, 0, 50000, 50000, 1803855600668);
INSERT INTO customers VALUES ('cus_66456d79bf2ebb3cf865a', 'Unpaid Co', 'unpaid co', 'unpaid.co@example.com', NULL, 'NSW', NULL, NULL, NULL, false, false, 0, false, false, 0, 11000, 11000, 1803856500196);
INSERT INTO customers VALUES ('cus_66456d79d750f9bec8ca7', 'Bank Possible Co', 'bank possible co', 'bank.possible.co@example.com', NULL, 'NSW', NULL, NULL, NULL, false, false, 0, false, false, 0, 35700, 35700, 1803856500295);
INSERT INTO customers VALUES ('cus_66456d7b539bfb04b52cd', 'Refund Before Payout Co', 'refund before payout co', 'refund.before.payout.co@example.com', NULL, 'NSW', NULL, 'pyr_VeQgEP8knYr74Y', NULL, false, false, 0, false, false, 0, 0, 0, 1803856501853);
INSERT INTO customers VALUES ('cus_66456d7b28e881783ab88', 'Refund Reopen Pending Co', 'refund reopen pending co', 'refund.reopen.pending.co@example.com', NULL, 'NSW', NULL, 'pyr_zuyGykW0znK7vs', NULL, false, false, 0, false, false, 0, 0, 0, 1803856501678);
INSERT INTO customers VALUES ('cus_66456d79dda9208cda0c6', 'Settled Co', 'settled co', 'settled.co@example.com', NULL, 'NSW', NULL, 'pyr_00qHBO4SlKlUe5', NULL, false, false, 0, false, false, 0, 0, 0, 1803856500321);
INSERT INTO customers VALUES ('cus_66456d77748692eded003', 'Restored Debit Co', 'restored debit co', 'restored.debit.co@example.com', NULL, 'NSW', NULL, 'pyr_mcjrgYRQXOeSK4', NULL, false, false, 0, false, true, 0, 0, 0, 1803855900119);
INSERT INTO customers VALUES ('cus_66456d7c1a621d9377ed5', 'Void Written Off Co', 'void written off co', 'void.written.off.co@example.com', NULL, 'NSW', NULL, NULL, NULL, false, false, 0, false, false, 0, 0, 0, 1803856502667);
INSERT INTO customers VALUES ('cus_66456d7be94d6258a969a', 'Recorded Write Off Co', 'recorded write off co', 'recorded.write.off.co@example.com', NULL, 'NSW', NULL, NULL, NULL, false, false, 0, false, false, 0, 0, 0, 1803856502455);
INSERT INTO customers VALUES ('cus_66456d7bb6c0384a32ea4', 'Recorded Transfer Co', 'recorded transfer co', 'recorded.transfer.co@example.com', NULL, 'NSW', NULL, NULL, NULL, false, false, 0, false, false, 0, 0, 0, 1803856502259);
INSERT INTO customers VALUES ('cus_66456d7bc103bee1a5cf8', 'Recorded Cash Co', 'recorded cash co', 'recorded.cash.co@example.com', NULL, 'NSW', NULL, NULL, NULL, false, false, 0, false, false, 0, 15000, 15000, 1803856502301);
INSERT INTO customers VALUES ('cus_66456d7bcd3b30e134ce7', 'Recorded Credit Co', 'recorded credit co', 'recorded.credit.co@example.com', NULL, 'NSW', NULL, NULL, NULL, false, false, 0, false, false, 0, 14000, 14000, 1803856502351);
INSERT INTO customers VALUES ('cus_66456d7bfba7ed1e3bb92', 'Overpaid Credit Co', 'overpaid credit co', 'overpaid.credit.co@example.com', NULL, 'NSW', NULL, NULL, NULL, false, false, 0, false, false, 0, 0, 0, 1803856502541);
INSERT INTO customers VALUES ('cus_66456d7c07f08e48bb94f', 'Excess Matched From Co', 'excess matched from co', 'excess.matched.from.co@example.com', NULL, 'NSW', NULL, NULL, NULL, false, false, 0, false, false, 0, 0, 0, 1803856502591);
INSERT INTO customers VALUES ('cus_66456d7c120fe9b1f8776', 'Excess Refunded Co', 'excess refunded co', 'excess.refunded.co@example.com', NULL, 'NSW', NULL, NULL, NULL, false, false, 0, false, false, 0, 0, 0, 1803856502633);
INSERT INTO customers VALUES ('cus_66456d7c24360c21a1cd4', 'Reversed Entry Co', 'reversed entry co', 'reversed.entry.co@example.com', NULL, 'NSW', NULL, NULL, NULL, false, false, 0, false, false, 0, 20000, 20000, 1803856502707);
INSERT INTO customers VALUES ('cus_66456d7c32580b2d9eeb1', 'Excess Matched To Co', 'excess matched to co', 'excess.matched.to.co@example.com', NULL, 'NSW', NULL, NULL, NULL, false, false, 0, false, false, 0, 18000, 18000, 1803856502765);
INSERT INTO customers VALUES ('cus_66456d7c945c589e542b6', 'Imported Unpaid Co', 'imported unpaid co', 'imported.unpaid.co@example.com', NULL, 'NSW', NULL, NULL, NULL, false, false, 0, false, false, 1, 51000, 51000, 1803856503165);
INSERT INTO customers VALUES ('cus_66456d7c945ece741b108', 'Imported Part Paid Co', 'imported part paid co', 'imported.part.paid.co@example.com', NULL, 'NSW', NULL, NULL, NULL, false, false, 0, false, false, 1, 32000, 32000, 1803856503165);
INSERT INTO customers VALUES ('cus_66456d7c945efe6b1c389', 'Imported Paid Co', 'imported paid co', 'imported.paid.co@example.com', NULL, 'NSW', NULL, NULL, NULL, false, false, 0, false, false, 1, 0, 0, 1803856503165);
INSERT INTO customers VALUES ('cus_66456d7c945f210e99100', 'Imported Credit Note Co', 'imported credit note co', 'imported.credit.note.co@example.com', NULL, 'NSW', NULL, NULL, NULL, false, false, 0, false, false, 1, 42000, 42000, 1803856503165);
INSERT INTO customers VALUES ('cus_66456d7a365b5872c6156', 'Card Payment Co', 'card payment co', 'card.payment.co@example.com', NULL, 'NSW', NULL, 'pyr_4rHt5T7Vprn468', NULL, false, false, 0, false, false, 0, 0, 0, 1803856500684);
INSERT INTO customers VALUES ('cus_66456d7c5b646f239e64c', 'Void Unpaid Co', 'void unpaid co', 'void.unpaid.co@example.com', NULL, 'NSW', NULL, NULL, NULL, false, false, 0, false, false, 0, 0, 0, 1803856502933);
INSERT INTO customers VALUES ('cus_66456d7c945f5a41626ba', 'Imported Unlisted Co', 'imported unlisted co', 'imported.unlisted.co@example.com', NULL, 'NSW', NULL, NULL, NULL, false, false, 0, false, false, 1, 0, 0, 1803856503165);
INSERT INTO customers VALUES ('cus_66456d7b12b944788f926', 'Refund Reopen Completed Co', 'refund reopen completed co', 'refund.reopen.completed.co@example.com', NULL, 'NSW', NULL, 'pyr_pgMxj4kAGF5VF9', NULL, false, false, 0, false, false, 0, 10000, 10000, 1803856501587);
INSERT INTO customers VALUES ('cus_66456d79f581b79fd46e1', 'Bounce Released Co', 'bounce released co', 'bounce.released.co@example.com', NULL, 'NSW', NULL, 'pyr_isoX8EJ4GgHUfq', NULL, false, false, 0, false, false, 0, 18000, 18000, 1803856500419);
INSERT INTO customers VALUES ('cus_66456d7a13d7e378e3f63', 'Plan Part Way Co', 'plan part way co', 'plan.part.way.co@example.com', NULL, 'NSW', NULL, 'pyr_jSIQ25zqF8bsSw', NULL, false, false, 0, false, false, 0, 40000, 0, 1803856500514);
INSERT INTO customers VALUES ('cus_66456d7afc24aae8deb07', 'Refund Goodwill Bounced Co', 'refund goodwill bounced co', 'refund.goodwill.bounced.co@example.com', NULL, 'NSW', NULL, 'pyr_KYRwiSwEknJia9', NULL, false, false, 0, false, false, 0, 20000, 20000, 1803856501494);
INSERT INTO customers VALUES ('cus_66456d79c56d8c859d461', 'Bank Likely Co', 'bank likely co', 'bank.likely.co@example.com', NULL, 'NSW', NULL, NULL, NULL, false, false, 0, true, false, 0, 33300, 33300, 1803856500222);
INSERT INTO customers VALUES ('cus_66456d79cfb0457b79f3e', 'Bank Confirmed Co', 'bank confirmed co', 'bank.confirmed.co@example.com', NULL, 'NSW', NULL, NULL, NULL, false, false, 0, false, false, 0, 0, 0, 1803856500264);
INSERT INTO customers VALUES ('cus_66456d804bf8890f9945a', 'Disputed Co', 'disputed co', 'disputed.co@example.com', NULL, 'NSW', NULL, NULL, 'They dispute the debt', false, false, 0, false, false, 0, 26500, 26500, 1804461000350);
INSERT INTO customers VALUES ('cus_66456d7c945f988e0c5e8', 'Imported Not Caught Up Co', 'imported not caught up co', 'imported.not.caught.up.co@example.com', NULL, 'NSW', NULL, 'pyr_tyUk9YOAkjq8i7', NULL, false, false, 0, false, false, 1, 90000, 90000, 1803856503165);
INSERT INTO customers VALUES ('cus_66456d7accec08a5e6e0d', 'Refund Goodwill Completed Co', 'refund goodwill completed co', 'refund.goodwill.completed.co@example.com', NULL, 'NSW', NULL, 'pyr_dGeWTb9eZEzaZ8', NULL, false, false, 0, false, false, 0, 0, 0, 1803856501301);
INSERT INTO customers VALUES ('cus_66456d7b8278dff1c0cd2', 'Void Paid Co', 'void paid co', 'void.paid.co@example.com', NULL, 'NSW', NULL, 'pyr_Udmzr7bO44fBWU', NULL, false, false, 0, false, false, 0, 0, 0, 1803856502045);
INSERT INTO customers VALUES ('cus_66456d7b9bf039c1c938c', 'Void Paid Other Open Co', 'void paid other open co', 'void.paid.other.open.co@example.com', NULL, 'NSW', NULL, 'pyr_BIfmKPylFD1zrk', NULL, false, false, 0, false, false, 0, 100000, 100000, 1803856502149);
INSERT INTO customers VALUES ('cus_66456d7c945fbfeee1303', 'Imported Caught Up Co', 'imported caught up co', 'imported.caught.up.co@example.com', NULL, 'NSW', NULL, 'pyr_vUGMxvbc8eSUsF', NULL, false, false, 0, false, false, 1, 90000, 90000, 1803856503165);
INSERT INTO customers VALUES ('cus_66456d7c945fdfb155c54', 'Imported Held Back Co', 'imported held back co', 'imported.held.back.co@example.com', NULL, 'NSW', NULL, 'pyr_lDOYhqA0Orv9wJ', NULL, false, false, 0, false, false, 1, 50000, 50000, 1803856503165);
INSERT INTO customers VALUES ('cus_66456d7fc39c8829c0801', 'Phone Promise Co', 'phone promise co', 'phone.promise.co@example.com', '0491570156', 'NSW', '2042', NULL, NULL, false, false, 0, false, false, 0, 24000, 24000, 1804460400708);
INSERT INTO customers VALUES ('cus_66456d7fe0f174a087c24', 'Stopped Texts Co', 'stopped texts co', 'stopped.texts.co@example.com', '0491570157', 'NSW', NULL, NULL, NULL, false, false, 0, false, false, 0, 24500, 24500, 1804460400828);
INSERT INTO customers VALUES ('cus_66456d7b6b34efdb60e62', 'Refund Failed Co', 'refund failed co', 'refund.failed.co@example.com', NULL, 'NSW', NULL, 'pyr_c0JPlqCCjeMr4u', NULL, false, false, 0, false, false, 0, 0, 0, 1803856501949);
INSERT INTO customers VALUES ('cus_66456d802d90ee31e5258', 'Exempt Co', 'exempt co', 'exempt.co@example.com', NULL, 'NSW', NULL, NULL, NULL, false, false, 0, false, false, 0, 25500, 25500, 1804461000226);
INSERT INTO customers VALUES ('cus_66456d80deee8e7252a91', 'Bounce Waiting Co', 'bounce waiting co', 'bounce.waiting.co@example.com', NULL, 'NSW', NULL, 'pyr_XznD217DKr9YWn', NULL, false, false, 0, false, false, 0, 17000, 0, 1804633200251);
INSERT INTO customers VALUES ('cus_66456d80cbab7b932f35c', 'Approved Debit Co', 'approved debit co', 'approved.debit.co@example.com', NULL, 'NSW', NULL, 'pyr_K776HLWQpBWXJc', NULL, false, false, 0, false, false, 0, 0, 0, 1804633200172);
INSERT INTO customers VALUES ('cus_66456d82e2b7f65ffeed3', 'With The Bank Co', 'with the bank co', 'with.the.bank.co@example.com', NULL, 'NSW', NULL, 'pyr_5WJPmIGJU3QRrL', NULL, false, false, 0, false, false, 0, 13000, 0, 1804806000265);
INSERT INTO customers VALUES ('cus_66456d83d5751a170cc54', 'Scheduled Debit Co', 'scheduled debit co', 'scheduled.debit.co@example.com', NULL, 'NSW', NULL, 'pyr_M5zCAd0za6X29z', NULL, false, false, 0, false, false, 0, 12000, 0, 1805065200402);
INSERT INTO customers VALUES ('cus_66456d82fce51248f7da5', 'Void In Flight Co', 'void in flight co', 'void.in.flight.co@example.com', NULL, 'NSW', NULL, 'pyr_Z4P1NWi6u1C8fu', NULL, false, false, 0, false, false, 0, 90000, 45000, 1804806000372);
INSERT INTO customers VALUES ('cus_66456d7ae5432434fe404', 'Refund Goodwill Pending Co', 'refund goodwill pending co', 'refund.goodwill.pending.co@example.com', NULL, 'NSW', NULL, 'pyr_LHO5ZeHTv6p629', NULL, false, false, 0, false, false, 0, 0, 0, 1803856501401);
INSERT INTO customers VALUES ('cus_66456d843bbb17809d8fb', 'Approval Denied Co', 'approval denied co', 'approval.denied.co@example.com', NULL, 'NSW', NULL, 'pyr_W6VqpFpQJ9ot9K', NULL, false, false, 0, false, false, 0, 36000, 36000, 1805065200821);
INSERT INTO customers VALUES ('cus_66456d8446fcb2124e9ce', 'Approval Waiting Co', 'approval waiting co', 'approval.waiting.co@example.com', NULL, 'NSW', NULL, 'pyr_vvpuc65rLWVo0V', NULL, false, false, 0, false, false, 0, 36000, 36000, 1805065200867);
INSERT INTO customers VALUES ('cus_66456d842bf1554805b95', 'Approval Given Co', 'approval given co', 'approval.given.co@example.com', NULL, 'NSW', NULL, 'pyr_6XyTP9ja6Ayy7n', NULL, false, false, 0, false, false, 0, 36000, 0, 1805065200756);
INSERT INTO customers VALUES ('cus_66456d848744dcb2486af', 'Open Checkout Co', 'open checkout co', 'open.checkout.co@example.com', NULL, 'NSW', NULL, 'pyr_yoixy9dJp2HX78', NULL, false, false, 0, false, false, 0, 37000, 37000, 1805065201130);

INSERT INTO events VALUES ('evt_nCjUiwMEe0ut6o', 'scheduled-process', NULL, 1803942903585);
INSERT INTO events VALUES ('evt_gLw4BeijTfieoW', 'scheduled-process', NULL, 1803942903620);
INSERT INTO events VALUES ('evt_QE4kBf8CqaHOlJ', 'bank-results', NULL, 1804028400076);
INSERT INTO events VALUES ('evt_EnbJQX224alOTI', 'transfer', NULL, 1804028400089);
INSERT INTO events VALUES ('evt_53gbBqKLDY6m5X', 'bank-results', NULL, 1804114800859);
INSERT INTO events VALUES ('evt_ClVU3kkTuhcjoe', 'refund-created', NULL, 1804114800891);
INSERT INTO events VALUES ('evt_GOtyl9w6XSv43u', 'refund-updated', NULL, 1804114800915);
INSERT INTO events VALUES ('evt_clVC3sgYBmLaoK', 'transfer', NULL, 1804201201223);
INSERT INTO events VALUES ('evt_WMAAPcieukPacL', 'refund-updated', NULL, 1804201201250);
INSERT INTO events VALUES ('evt_MckTYbAeglmfsP', 'transfer', NULL, 1804460400057);
INSERT INTO events VALUES ('evt_EjSOZCNJYxp6ZO', 'refund-created', NULL, 1804461000088);
INSERT INTO events VALUES ('evt_iKD9T4dOdOrXRz', 'refund-created', NULL, 1804461000091);
INSERT INTO events VALUES ('evt_qQyqNvGbQRqX2P', 'refund-created', NULL, 1804461000095);
INSERT INTO events VALUES ('evt_lHcgpAtg2WDpgB', 'refund-created', NULL, 1804461000098);
INSERT INTO events VALUES ('evt_eEPUtbQN9sooUx', 'refund-updated', NULL, 1804461000106);
INSERT INTO events VALUES ('SM9250b24bdb0d47f7c161e1f7477dfc13', 'text', '', 1804547400472);
INSERT INTO events VALUES ('evt_OOkQPFhZfdMUkf', 'scheduled-process', NULL, 1804547400493);
INSERT INTO events VALUES ('evt_LgZIF1ReyOKpIP', 'refund-updated', NULL, 1804547400539);
INSERT INTO events VALUES ('evt_71gBbR0p4rk0zO', 'refund-updated', NULL, 1804547400544);
INSERT INTO events VALUES ('evt_NqLjO0wXI1GgZL', 'refund-updated', NULL, 1804547400545);
INSERT INTO events VALUES ('evt_7ZzigfWr8VheNe', 'refund-updated', NULL, 1804633200054);
INSERT INTO events VALUES ('evt_xxaHFGvvviuQUN', 'refund-updated', NULL, 1804633200068);
INSERT INTO events VALUES ('evt_WS3e12SFeuDfDO', 'refund-updated', NULL, 1804633200069);
INSERT INTO events VALUES ('evt_zklvxycsU9R171', 'scheduled-process', NULL, 1804730400057);
INSERT INTO events VALUES ('evt_t4Rnp9tVRlW9On', 'bank-results', NULL, 1804730400079);
INSERT INTO events VALUES ('evt_McqgEguGEj5o38', 'bank-results', NULL, 1804806000076);
INSERT INTO events VALUES ('evt_6g0VR8X18LRFWY', 'scheduled-process', NULL, 1804892400553);
INSERT INTO events VALUES ('evt_k4O0rIijFjNzkC', 'bank-results', NULL, 1804892400560);
INSERT INTO events VALUES ('evt_E1VGIjwYaVwGFh', 'transfer', NULL, 1805065200066);
INSERT INTO events VALUES ('evt_1H9iIbvMmjVtO4', 'refund-created', NULL, 1805065800056);
INSERT INTO events VALUES ('evt_T1FF7UklkJJlLq', 'refund-created', NULL, 1805065800057);

INSERT INTO exempt_invoices VALUES ('inv_66456d803099ac82d6608');

INSERT INTO found_accounts VALUES ('src_X9Qz5jP0zB6ulL', 'cus_66456d77748692eded003', 'Restored Debit Co', '•••••123', '2027-03-01');
INSERT INTO found_accounts VALUES ('src_2GEFy1U5Q94GT4', 'cus_66456d7723e17485f6439', 'External Set Aside Co', '•••••456', '2027-03-01');
INSERT INTO found_accounts VALUES ('src_RoOZOEHFsg81JJ', 'cus_66456d771293ef8e74a49', 'External Debit Co', '•••••456', '2027-03-01');

INSERT INTO grant_customers VALUES ('scoped', 'cus_66456d842bf1554805b95');
INSERT INTO grant_customers VALUES ('scoped', 'cus_66456d843bbb17809d8fb');
INSERT INTO grant_customers VALUES ('scoped', 'cus_66456d8446fcb2124e9ce');

INSERT INTO grants VALUES ('collector', 'Collector', '933b8a5733830dbccd7e98a4912a62f330da03dd52492659bfbaa3ef4ad03292', 200000, 4000000, NULL, '["create_payer","add_bank_account","charge_now","create_payment_plan","cancel_payment_plan","check_payment_status","list_overdue","get_agent_limits","find_payer","explain_invoice","schedule_payment","record_promise_to_pay","flag_account","send_payment_link"]', false, true, false, NULL, 1803855600545, 1803855600545);
INSERT INTO grants VALUES ('autopilot', 'Autopilot', '61da4dfdd5a44150bb0b0ae224fb32dd1e2ce7079844a56b5fa1ba39cb397d76', 200000, 1000000, NULL, '["list_overdue","charge_now","schedule_payment","create_payment_plan","cancel_payment_plan","check_payment_status","record_promise_to_pay","flag_account","send_payment_link"]', false, true, false, NULL, 1804633200333, 1804633200333);
INSERT INTO grants VALUES ('scoped', 'Scoped', '3e1485768ed203ba13d2cc710eed1c30fa77ad78a59edd5f6ebdd8d81764f07b', 10000, 200000, NULL, '["create_payer","add_bank_account","charge_now","create_payment_plan","cancel_payment_plan","check_payment_status","list_overdue","get_agent_limits","find_payer","explain_invoice","schedule_payment","record_promise_to_pay","flag_account","send_payment_link"]', true, true, true, NULL, 1805065200945, 1805065200945);

INSERT INTO import_choices VALUES ('5624455a87e54763fe0d1294999679cb2c61b88ffb6cc072fca8fbd40ba89760', 'who,ref,by,sum', '{"columns":[["customer","Who"],["number","Ref"],["due-date","By"],["amount","Sum"]],"date_order":null,"terms_days":null}', 1805065200594);

INSERT INTO import_parts VALUES ('imp_66456d7c7a86c8bca98d0', 'new', 0, '[{"line":2,"number":"ACC-201","customer":"Imported Unpaid Co","cents":51000,"reason":"Due 15 February 2027."},{"line":3,"number":"ACC-202","customer":"Imported Part Paid Co","cents":32000,"reason":"Due 15 February 2027."},{"line":5,"number":"ACC-204","customer":"Imported Credit Note Co","cents":54000,"reason":"Due 15 February 2027."},{"line":7,"number":"ACC-206","customer":"Imported Unlisted Co","cents":55000,"reason":"Due 15 February 2027."},{"line":8,"number":"ACC-207","customer":"Imported Not Caught Up Co","cents":100000,"reason":"Due 15 February 2027."},{"line":9,"number":"ACC-208","customer":"Imported Caught Up Co","cents":100000,"reason":"Due 15 February 2027."},{"line":10,"number":"ACC-209","customer":"Imported Held Back Co","cents":100000,"reason":"Due 15 February 2027."},{"line":6,"number":"CN-205","customer":"Imported Credit Note Co","cents":-12000,"reason":"A credit, which goes to the oldest invoices."}]');
INSERT INTO import_parts VALUES ('imp_66456d7f973f0ae47732c', 'changed', 0, '[{"line":9,"number":"ACC-208","customer":"Imported Caught Up Co","cents":0,"reason":"The accounts now show $100.00 that was already counted here."},{"line":10,"number":"ACC-209","customer":"Imported Held Back Co","cents":-40000,"reason":"Down from $900.00 to $500.00."}]');
INSERT INTO import_parts VALUES ('imp_66456d7f973f0ae47732c', 'unlisted', 0, '[{"line":null,"number":"ACC-206","customer":"Imported Unlisted Co","cents":-55000,"reason":"Taken to be paid, credited or voided."}]');
INSERT INTO import_parts VALUES ('imp_66456d7f973f0ae47732c', 'held', 0, '[{"line":10,"number":"ACC-209","customer":"Imported Held Back Co","cents":10000,"reason":"The file shows $600.00 owing and SettleMate $500.00: $100.00 was paid through SettleMate, and may have been counted twice."}]');
INSERT INTO import_parts VALUES ('imp_66456d8406e6ff71d0eb7', 'held', 0, '[{"line":2,"number":"007","customer":"Previewed Only Co","cents":1000,"reason":"It is not here, and may have been paid since this file was exported."}]');
INSERT INTO import_parts VALUES ('imp_66456d8406e6ff71d0eb7', 'export', 0, '{"layout":"spreadsheet","contents":"Invoices","as_at":null,"stated_total":null,"date_order":"DayFirst","customers":[{"name":"Previewed Only Co","email":null,"phone":null,"state":null,"postcode":null}],"invoices":[{"line":2,"customer":0,"number":"007","description":"","issued":null,"due":"2027-02-15","due_is_assumed":false,"total":1000,"owing":1000}],"credits":[],"skipped":[],"notes":["What was chosen for an earlier file with these columns is used again."]}');

INSERT INTO imported VALUES (1, 2, NULL, '2027-03-08', '2027-01-15', '2027-03-08');

INSERT INTO imports VALUES ('imp_66456d8406e6ff71d0eb7', 'debts.csv', 'Owner', 'previewed', '{"sheets":[],"sheet":null,"signature":"who,ref,by,sum","columns":["Who","Ref","By","Sum"],"matched":[],"choices":{"columns":[["customer","Who"],["number","Ref"],["due-date","By"],["amount","Sum"]],"date_order":null,"terms_days":null}}', '{"facts":[["Read as","spreadsheet"],["Dates","day-first"],["Customers","1"],["Invoices","1 invoice, with $10.00 owing"],["Total owing","$10.00"]],"owing":1000,"tallies":{"held":{"count":1,"cents":1000}},"new_customers":0,"new_invoices":0,"unchanged":0,"already_paid":0,"stops":0,"asks_to_close":false,"closes":false,"is_current":false,"asks_if_current":true,"as_at":"2027-03-08","warnings":["This file looks older than one that was imported before, so whatever would add to a debt is held back."],"notes":["What was chosen for an earlier file with these columns is used again."],"seal":9650137510645712613}', NULL, NULL, 0, 1805065200605, 1805065200624);
INSERT INTO imports VALUES ('imp_66456d7c7a86c8bca98d0', 'invoices.csv', 'Owner', 'done', '{"sheets":[],"sheet":null,"signature":"customer,email,state,invoicenumber,invoicedate,duedate,amount,amountdue","columns":["Customer","Email","State","Invoice Number","Invoice Date","Due Date","Amount","Amount Due"],"matched":[["customer","Customer"],["number","Invoice Number"],["due-date","Due Date"],["amount","Amount"],["amount-due","Amount Due"],["issue-date","Invoice Date"],["email","Email"],["state","State"]],"choices":{"columns":[],"date_order":null,"terms_days":null}}', '{"facts":[["Read as","spreadsheet"],["Dates","day-first"],["Customers","8"],["Invoices","8 invoices, with $4,920.00 owing"],["Credits","$120.00 unapplied"],["Total owing","$4,800.00"]],"owing":480000,"tallies":{"new":{"count":8,"cents":480000}},"new_customers":8,"new_invoices":7,"unchanged":0,"already_paid":1,"stops":0,"asks_to_close":false,"closes":false,"is_current":false,"asks_if_current":true,"as_at":"2027-01-15","warnings":[],"notes":["Columns matched by name: customer from \"Customer\", invoice number from \"Invoice Number\", due date from \"Due Date\", invoice total from \"Amount\", amount due from \"Amount Due\", invoice date from \"Invoice Date\", email from \"Email\", state from \"State\"."],"seal":16645495189245716349}', NULL, NULL, 100, 1803856503061, 1803856503202);
INSERT INTO imports VALUES ('imp_66456d7f973f0ae47732c', 'aged-receivables.csv', 'Owner', 'done', '{"sheets":[],"sheet":null,"signature":"contact,invoicedate,duedate,invoicenumber,older,total","columns":["Contact","Invoice Date","Due Date","Invoice Number","Older","Total"],"matched":[["customer","Contact"],["number","Invoice Number"],["due-date","Due Date"],["amount-due","Total"],["issue-date","Invoice Date"]],"choices":{"columns":[],"date_order":null,"terms_days":null}}', '{"facts":[["Read as","Xero Aged Receivables Detail"],["Report date","8 March 2027"],["Dates","day-first"],["Customers","6"],["Invoices","6 invoices, with $3,870.00 owing"],["Credits","$120.00 unapplied"],["Total owing","$3,750.00"],["The file''s own total","$3,750.00, which agrees"]],"owing":375000,"tallies":{"changed":{"count":2,"cents":-40000},"unlisted":{"count":1,"cents":-55000},"held":{"count":1,"cents":10000}},"new_customers":0,"new_invoices":0,"unchanged":4,"already_paid":0,"stops":0,"asks_to_close":true,"closes":true,"is_current":false,"asks_if_current":true,"as_at":"2027-03-08","warnings":[],"notes":[],"seal":2913870736275080573}', NULL, NULL, 100, 1804460400526, 1804460400642);
INSERT INTO imports VALUES ('imp_66456d83f90976d61e71e', 'debts.csv', 'Owner', 'ended', '{"sheets":[],"sheet":null,"signature":"who,ref,by,sum","columns":["Who","Ref","By","Sum"],"matched":[],"choices":{"columns":[],"date_order":null,"terms_days":null}}', NULL, 'Its columns were chosen again.', NULL, 0, 1805065200548, 1805065200594);

INSERT INTO invoice_totals VALUES ('closed', '2027-02-15', 21, 0, 0);
INSERT INTO invoice_totals VALUES ('covered', '2027-02-15', 6, 163000, 0);
INSERT INTO invoice_totals VALUES ('collectable', '2027-02-15', 27, 1004500, 974500);

INSERT INTO invoices VALUES ('inv_66456d771888da878a8ae', 'INV-1001', 'inv-1001', 'cus_66456d771293ef8e74a49', 'Repairs', '2027-03-01', '2027-02-15', 50000, 0, 0, 30000, false, 'owner', 0, NULL, 0, false, 1803855600618, DEFAULT, DEFAULT, DEFAULT, DEFAULT);
INSERT INTO invoices VALUES ('inv_66456d77287a843a429dc', 'INV-1002', 'inv-1002', 'cus_66456d7723e17485f6439', 'Repairs', '2027-03-01', '2027-02-15', 50000, 0, 0, 0, false, 'owner', 0, NULL, 0, false, 1803855600685, DEFAULT, DEFAULT, DEFAULT, DEFAULT);
INSERT INTO invoices VALUES ('inv_66456d79c28a70e170dce', 'INV-1004', 'inv-1004', 'cus_66456d79bf2ebb3cf865a', 'Repairs', '2027-03-01', '2027-02-15', 11000, 0, 0, 0, false, 'owner', 0, NULL, 0, false, 1803856500208, DEFAULT, DEFAULT, DEFAULT, DEFAULT);
INSERT INTO invoices VALUES ('inv_66456d79cbd0e68766b66', 'INV-1005', 'inv-1005', 'cus_66456d79c56d8c859d461', 'Repairs', '2027-03-01', '2027-02-15', 33300, 0, 0, 0, false, 'owner', 0, NULL, 0, false, 1803856500240, DEFAULT, DEFAULT, DEFAULT, DEFAULT);
INSERT INTO invoices VALUES ('inv_66456d79d9fb7738d1662', 'INV-1007', 'inv-1007', 'cus_66456d79d750f9bec8ca7', 'Repairs', '2027-03-01', '2027-02-15', 35700, 0, 0, 0, false, 'owner', 0, NULL, 0, false, 1803856500305, DEFAULT, DEFAULT, DEFAULT, DEFAULT);
INSERT INTO invoices VALUES ('inv_66456d7c1d4147e035254', 'INV-1029', 'inv-1029', 'cus_66456d7c1a621d9377ed5', 'Repairs', '2027-03-01', '2027-02-15', 20000, 0, 20000, 0, true, 'owner', 0, NULL, 0, false, 1803856502678, DEFAULT, DEFAULT, DEFAULT, DEFAULT);
INSERT INTO invoices VALUES ('inv_66456d79f7983ae4be832', 'INV-1009', 'inv-1009', 'cus_66456d79f581b79fd46e1', 'Repairs', '2027-03-01', '2027-02-15', 18000, 0, 0, 0, false, 'owner', 0, NULL, 0, false, 1803856500426, DEFAULT, DEFAULT, DEFAULT, DEFAULT);
INSERT INTO invoices VALUES ('inv_66456d7c5f2b076e21456', 'INV-1032', 'inv-1032', 'cus_66456d7c5b646f239e64c', 'Repairs', '2027-03-01', '2027-02-15', 23000, 23000, 0, 0, true, 'owner', 0, NULL, 0, false, 1803856502945, DEFAULT, DEFAULT, DEFAULT, DEFAULT);
INSERT INTO invoices VALUES ('inv_66456d7b16fcdf49b7e53', 'INV-1015', 'inv-1015', 'cus_66456d7b12b944788f926', 'Repairs', '2027-03-01', '2027-02-15', 30000, 0, 20000, 0, false, 'owner', 0, NULL, 0, false, 1803856501603, DEFAULT, DEFAULT, DEFAULT, DEFAULT);
INSERT INTO invoices VALUES ('inv_66456d79dfb1094a4bbd6', 'INV-1008', 'inv-1008', 'cus_66456d79dda9208cda0c6', 'Repairs', '2027-03-01', '2027-02-15', 15000, 0, 15000, 0, false, 'owner', 0, NULL, 0, false, 1803856500328, DEFAULT, DEFAULT, DEFAULT, DEFAULT);
INSERT INTO invoices VALUES ('inv_66456d7a1a0e678a76096', 'INV-1010', 'inv-1010', 'cus_66456d7a13d7e378e3f63', 'Repairs', '2027-03-01', '2027-02-15', 80000, 0, 40000, 40000, false, 'owner', 0, NULL, 0, false, 1803856500559, DEFAULT, DEFAULT, DEFAULT, DEFAULT);
INSERT INTO invoices VALUES ('inv_66456d7777a2b606b08aa', 'INV-1003', 'inv-1003', 'cus_66456d77748692eded003', 'Repairs', '2027-03-01', '2027-02-15', 21000, 0, 21000, 0, false, 'owner', 0, NULL, 0, false, 1803855900131, DEFAULT, DEFAULT, DEFAULT, DEFAULT);
INSERT INTO invoices VALUES ('inv_66456d7bb33dd9e7668fe', 'INV-1021', 'inv-1021', 'cus_66456d7b9bf039c1c938c', 'Repairs', '2027-03-01', '2027-02-15', 100000, 0, 0, 0, false, 'owner', 0, NULL, 0, false, 1803856502244, DEFAULT, DEFAULT, DEFAULT, DEFAULT);
INSERT INTO invoices VALUES ('inv_66456d7bbaf83d58539be', 'INV-1022', 'inv-1022', 'cus_66456d7bb6c0384a32ea4', 'Repairs', '2027-03-01', '2027-02-15', 20000, 0, 20000, 0, false, 'owner', 0, NULL, 0, false, 1803856502270, DEFAULT, DEFAULT, DEFAULT, DEFAULT);
INSERT INTO invoices VALUES ('inv_66456d7bc47903d59ad81', 'INV-1023', 'inv-1023', 'cus_66456d7bc103bee1a5cf8', 'Repairs', '2027-03-01', '2027-02-15', 20000, 0, 5000, 0, false, 'owner', 0, NULL, 0, false, 1803856502314, DEFAULT, DEFAULT, DEFAULT, DEFAULT);
INSERT INTO invoices VALUES ('inv_66456d7bd12349dbe86c8', 'INV-1024', 'inv-1024', 'cus_66456d7bcd3b30e134ce7', 'Repairs', '2027-03-01', '2027-02-15', 20000, 0, 6000, 0, false, 'owner', 0, NULL, 0, false, 1803856502366, DEFAULT, DEFAULT, DEFAULT, DEFAULT);
INSERT INTO invoices VALUES ('inv_66456d7bf142f981cbd2c', 'INV-1025', 'inv-1025', 'cus_66456d7be94d6258a969a', 'Repairs', '2027-03-01', '2027-02-15', 20000, 0, 20000, 0, false, 'owner', 0, NULL, 0, false, 1803856502498, DEFAULT, DEFAULT, DEFAULT, DEFAULT);
INSERT INTO invoices VALUES ('inv_66456d7bff2e2c70f1983', 'INV-1026', 'inv-1026', 'cus_66456d7bfba7ed1e3bb92', 'Repairs', '2027-03-01', '2027-02-15', 20000, 0, 20000, 0, false, 'owner', 0, NULL, 0, false, 1803856502555, DEFAULT, DEFAULT, DEFAULT, DEFAULT);
INSERT INTO invoices VALUES ('inv_66456d7c0b033afd310e8', 'INV-1027', 'inv-1027', 'cus_66456d7c07f08e48bb94f', 'Repairs', '2027-03-01', '2027-02-15', 20000, 0, 20000, 0, false, 'owner', 0, NULL, 0, false, 1803856502601, DEFAULT, DEFAULT, DEFAULT, DEFAULT);
INSERT INTO invoices VALUES ('inv_66456d7c1424b9e852841', 'INV-1028', 'inv-1028', 'cus_66456d7c120fe9b1f8776', 'Repairs', '2027-03-01', '2027-02-15', 20000, 0, 20000, 0, false, 'owner', 0, NULL, 0, false, 1803856502641, DEFAULT, DEFAULT, DEFAULT, DEFAULT);
INSERT INTO invoices VALUES ('inv_66456d7c275105272b33a', 'INV-1030', 'inv-1030', 'cus_66456d7c24360c21a1cd4', 'Repairs', '2027-03-01', '2027-02-15', 20000, 0, 0, 0, false, 'owner', 0, NULL, 0, false, 1803856502719, DEFAULT, DEFAULT, DEFAULT, DEFAULT);
INSERT INTO invoices VALUES ('inv_66456d7c3453c3f8fd1da', 'INV-1031', 'inv-1031', 'cus_66456d7c32580b2d9eeb1', 'Repairs', '2027-03-01', '2027-02-15', 25000, 0, 7000, 0, false, 'owner', 0, NULL, 0, false, 1803856502771, DEFAULT, DEFAULT, DEFAULT, DEFAULT);
INSERT INTO invoices VALUES ('inv_66456d7c962158f7d97a3', 'ACC-201', 'acc-201', 'cus_66456d7c945c589e542b6', '', '2027-01-15', '2027-02-15', 51000, 0, 0, 0, false, 'import', 1, 51000, 0, false, 1803856503165, DEFAULT, DEFAULT, DEFAULT, DEFAULT);
INSERT INTO invoices VALUES ('inv_66456d7b2d4dbdd5b7a13', 'INV-1016', 'inv-1016', 'cus_66456d7b28e881783ab88', 'Repairs', '2027-03-01', '2027-02-15', 30000, 0, 30000, 0, false, 'owner', 0, NULL, 0, false, 1803856501694, DEFAULT, DEFAULT, DEFAULT, DEFAULT);
INSERT INTO invoices VALUES ('inv_66456d79d2c42b6898234', 'INV-1006', 'inv-1006', 'cus_66456d79cfb0457b79f3e', 'Repairs', '2027-03-01', '2027-02-15', 34400, 0, 34400, 0, false, 'owner', 0, NULL, 0, false, 1803856500275, DEFAULT, DEFAULT, DEFAULT, DEFAULT);
INSERT INTO invoices VALUES ('inv_66456d7c9624cf9615ac6', 'ACC-202', 'acc-202', 'cus_66456d7c945ece741b108', '', '2027-01-15', '2027-02-15', 52000, 20000, 0, 0, false, 'import', 1, 32000, 0, false, 1803856503165, DEFAULT, DEFAULT, DEFAULT, DEFAULT);
INSERT INTO invoices VALUES ('inv_66456d7c96250568eff06', 'ACC-203', 'acc-203', 'cus_66456d7c945efe6b1c389', '', '2027-01-15', '2027-02-15', 53000, 53000, 0, 0, false, 'import', 1, 0, 0, false, 1803856503165, DEFAULT, DEFAULT, DEFAULT, DEFAULT);
INSERT INTO invoices VALUES ('inv_66456d7c9625262467cd6', 'ACC-204', 'acc-204', 'cus_66456d7c945f210e99100', '', '2027-01-15', '2027-02-15', 54000, 0, 12000, 0, false, 'import', 1, 54000, 0, false, 1803856503165, DEFAULT, DEFAULT, DEFAULT, DEFAULT);
INSERT INTO invoices VALUES ('inv_66456d7b863a6e15b432e', 'INV-1019', 'inv-1019', 'cus_66456d7b8278dff1c0cd2', 'Repairs', '2027-03-01', '2027-02-15', 40000, 0, 40000, 0, true, 'owner', 0, NULL, 0, false, 1803856502055, DEFAULT, DEFAULT, DEFAULT, DEFAULT);
INSERT INTO invoices VALUES ('inv_66456d7b9e69b4f806b0a', 'INV-1020', 'inv-1020', 'cus_66456d7b9bf039c1c938c', 'Repairs', '2027-03-01', '2027-02-15', 40000, 0, 40000, 0, true, 'owner', 0, NULL, 0, false, 1803856502158, DEFAULT, DEFAULT, DEFAULT, DEFAULT);
INSERT INTO invoices VALUES ('inv_66456d7c96254d5b5e4a7', 'ACC-206', 'acc-206', 'cus_66456d7c945f5a41626ba', '', '2027-01-15', '2027-02-15', 55000, 55000, 0, 0, false, 'import', 1, 55000, 55000, false, 1803856503165, DEFAULT, DEFAULT, DEFAULT, DEFAULT);
INSERT INTO invoices VALUES ('inv_66456d7a3898c7bf4c1a4', 'INV-1011', 'inv-1011', 'cus_66456d7a365b5872c6156', 'Repairs', '2027-03-01', '2027-02-15', 19000, 0, 19000, 0, false, 'owner', 0, NULL, 0, false, 1803856500693, DEFAULT, DEFAULT, DEFAULT, DEFAULT);
INSERT INTO invoices VALUES ('inv_66456d7c9625605d737c1', 'ACC-207', 'acc-207', 'cus_66456d7c945f988e0c5e8', '', '2027-01-15', '2027-02-15', 100000, 0, 10000, 0, false, 'import', 1, 100000, 0, false, 1803856503165, DEFAULT, DEFAULT, DEFAULT, DEFAULT);
INSERT INTO invoices VALUES ('inv_66456d7b57568f10147a4', 'INV-1017', 'inv-1017', 'cus_66456d7b539bfb04b52cd', 'Repairs', '2027-03-01', '2027-02-15', 30000, 0, 30000, 0, false, 'owner', 0, NULL, 0, false, 1803856501865, DEFAULT, DEFAULT, DEFAULT, DEFAULT);
INSERT INTO invoices VALUES ('inv_66456d7acee4498f02d4a', 'INV-1012', 'inv-1012', 'cus_66456d7accec08a5e6e0d', 'Repairs', '2027-03-01', '2027-02-15', 30000, 0, 30000, 0, false, 'owner', 0, NULL, 0, false, 1803856501308, DEFAULT, DEFAULT, DEFAULT, DEFAULT);
INSERT INTO invoices VALUES ('inv_66456d7c962588e7ea485', 'ACC-208', 'acc-208', 'cus_66456d7c945fbfeee1303', '', '2027-01-15', '2027-02-15', 100000, 0, 10000, 0, false, 'import', 1, 90000, 0, false, 1803856503165, DEFAULT, DEFAULT, DEFAULT, DEFAULT);
INSERT INTO invoices VALUES ('inv_66456d7c9625a506a8cc6', 'ACC-209', 'acc-209', 'cus_66456d7c945fdfb155c54', '', '2027-01-15', '2027-02-15', 100000, 40000, 10000, 0, false, 'import', 1, 60000, 10000, false, 1803856503165, DEFAULT, DEFAULT, DEFAULT, DEFAULT);
INSERT INTO invoices VALUES ('inv_66456d7fc5cedfb89776a', 'INV-1033', 'inv-1033', 'cus_66456d7fc39c8829c0801', 'Repairs', '2027-03-08', '2027-02-15', 24000, 0, 0, 0, false, 'owner', 0, NULL, 0, false, 1804460400716, DEFAULT, DEFAULT, DEFAULT, DEFAULT);
INSERT INTO invoices VALUES ('inv_66456d7fe37a903282646', 'INV-1034', 'inv-1034', 'cus_66456d7fe0f174a087c24', 'Repairs', '2027-03-08', '2027-02-15', 24500, 0, 0, 0, false, 'owner', 0, NULL, 0, false, 1804460400837, DEFAULT, DEFAULT, DEFAULT, DEFAULT);
INSERT INTO invoices VALUES ('inv_66456d7b6efc6437ea1a9', 'INV-1018', 'inv-1018', 'cus_66456d7b6b34efdb60e62', 'Repairs', '2027-03-01', '2027-02-15', 30000, 0, 30000, 0, false, 'owner', 0, NULL, 0, false, 1803856501958, DEFAULT, DEFAULT, DEFAULT, DEFAULT);
INSERT INTO invoices VALUES ('inv_66456d803099ac82d6608', 'INV-1035', 'inv-1035', 'cus_66456d802d90ee31e5258', 'Repairs', '2027-03-08', '2027-02-15', 25500, 0, 0, 0, false, 'owner', 0, NULL, 0, false, 1804461000234, DEFAULT, DEFAULT, DEFAULT, DEFAULT);
INSERT INTO invoices VALUES ('inv_66456d804f658cf5fcad0', 'INV-1036', 'inv-1036', 'cus_66456d804bf8890f9945a', 'Repairs', '2027-03-08', '2027-02-15', 26500, 0, 0, 0, false, 'owner', 0, NULL, 0, false, 1804461000363, DEFAULT, DEFAULT, DEFAULT, DEFAULT);
INSERT INTO invoices VALUES ('inv_66456d80e22df2c4259b0', 'INV-1038', 'inv-1038', 'cus_66456d80deee8e7252a91', 'Repairs', '2027-03-10', '2027-02-15', 17000, 0, 0, 17000, false, 'owner', 0, NULL, 0, false, 1804633200261, DEFAULT, DEFAULT, DEFAULT, DEFAULT);
INSERT INTO invoices VALUES ('inv_66456d80ce0e84212aa2b', 'INV-1037', 'inv-1037', 'cus_66456d80cbab7b932f35c', 'Repairs', '2027-03-10', '2027-02-15', 14000, 0, 14000, 0, false, 'owner', 0, NULL, 0, false, 1804633200182, DEFAULT, DEFAULT, DEFAULT, DEFAULT);
INSERT INTO invoices VALUES ('inv_66456d82e4e8425dfe2a0', 'INV-1039', 'inv-1039', 'cus_66456d82e2b7f65ffeed3', 'Repairs', '2027-03-12', '2027-02-15', 13000, 0, 0, 13000, false, 'owner', 0, NULL, 0, false, 1804806000273, DEFAULT, DEFAULT, DEFAULT, DEFAULT);
INSERT INTO invoices VALUES ('inv_66456d83d8bf1f6221880', 'INV-1042', 'inv-1042', 'cus_66456d83d5751a170cc54', 'Repairs', '2027-03-15', '2027-02-15', 12000, 0, 0, 12000, false, 'owner', 0, NULL, 0, false, 1805065200415, DEFAULT, DEFAULT, DEFAULT, DEFAULT);
INSERT INTO invoices VALUES ('inv_66456d7afeba6dd145768', 'INV-1014', 'inv-1014', 'cus_66456d7afc24aae8deb07', 'Repairs', '2027-03-01', '2027-02-15', 30000, 0, 10000, 0, false, 'owner', 0, NULL, 0, false, 1803856501504, DEFAULT, DEFAULT, DEFAULT, DEFAULT);
INSERT INTO invoices VALUES ('inv_66456d83002a82e2518e6', 'INV-1040', 'inv-1040', 'cus_66456d82fce51248f7da5', 'Repairs', '2027-03-12', '2027-02-15', 45000, 0, 0, 45000, true, 'owner', 0, NULL, 0, false, 1804806000383, DEFAULT, DEFAULT, DEFAULT, DEFAULT);
INSERT INTO invoices VALUES ('inv_66456d83c0a521b7dd392', 'INV-1041', 'inv-1041', 'cus_66456d82fce51248f7da5', 'Repairs', '2027-03-15', '2027-02-15', 45000, 0, 0, 0, false, 'owner', 0, NULL, 0, false, 1805065200316, DEFAULT, DEFAULT, DEFAULT, DEFAULT);
INSERT INTO invoices VALUES ('inv_66456d7ae7d0476aa5065', 'INV-1013', 'inv-1013', 'cus_66456d7ae5432434fe404', 'Repairs', '2027-03-01', '2027-02-15', 30000, 0, 30000, 0, false, 'owner', 0, NULL, 0, false, 1803856501410, DEFAULT, DEFAULT, DEFAULT, DEFAULT);
INSERT INTO invoices VALUES ('inv_66456d843df959b37ea2a', 'INV-1044', 'inv-1044', 'cus_66456d843bbb17809d8fb', 'Repairs', '2027-03-15', '2027-02-15', 36000, 0, 0, 0, false, 'owner', 0, NULL, 0, false, 1805065200830, DEFAULT, DEFAULT, DEFAULT, DEFAULT);
INSERT INTO invoices VALUES ('inv_66456d844bbb20596da17', 'INV-1045', 'inv-1045', 'cus_66456d8446fcb2124e9ce', 'Repairs', '2027-03-15', '2027-02-15', 36000, 0, 0, 0, false, 'owner', 0, NULL, 0, false, 1805065200885, DEFAULT, DEFAULT, DEFAULT, DEFAULT);
INSERT INTO invoices VALUES ('inv_66456d84304e2b4e8cce3', 'INV-1043', 'inv-1043', 'cus_66456d842bf1554805b95', 'Repairs', '2027-03-15', '2027-02-15', 36000, 0, 0, 36000, false, 'owner', 0, NULL, 0, false, 1805065200774, DEFAULT, DEFAULT, DEFAULT, DEFAULT);
INSERT INTO invoices VALUES ('inv_66456d848a65b5ad4fe8b', 'INV-1046', 'inv-1046', 'cus_66456d848744dcb2486af', 'Repairs', '2027-03-15', '2027-02-15', 37000, 0, 0, 0, false, 'owner', 0, NULL, 0, false, 1805065201141, DEFAULT, DEFAULT, DEFAULT, DEFAULT);

INSERT INTO jobs VALUES ('end_retry_wait', 'pay_66456d80ecdc9b39461ff', NULL, 1805461200000, 0, 0);
INSERT INTO jobs VALUES ('sweep_payments', '', NULL, 1805108400030, 0, 17);
INSERT INTO jobs VALUES ('morning_email', '', NULL, 1805140800000, 0, 15);
INSERT INTO jobs VALUES ('clear_import', 'imp_66456d8406e6ff71d0eb7', NULL, 1805151600605, 0, 0);
INSERT INTO jobs VALUES ('sync_checkout', 'checkout_66456d8513802ef22584f', NULL, 1805065860023, 0, 1);
INSERT INTO jobs VALUES ('poll_events', '', NULL, 1805065805026, 0, 22);
INSERT INTO jobs VALUES ('poll_texts', '', NULL, 1805066400094, 0, 21);
INSERT INTO jobs VALUES ('sync_refund', 'rev_66456d83ce5e886eaaaba', 'refund-created', 1805109000129, 0, 3);
INSERT INTO jobs VALUES ('sync_refund', 'rev_66456d83c60a158580745', 'refund-created', 1805109000132, 0, 3);

INSERT INTO lost_days VALUES ('2027-03-01', '2027-04-30');

INSERT INTO messages VALUES ('msg_66456d77842ab18480018', 'cus_66456d77748692eded003', 'system', 'authority_confirmed', 'email', 'auth_66456d7782eca3339a53c', false, false, NULL, 'sent', NULL, 'restored.debit.co@example.com', 'Your direct debit request to Format One Plumbing', 'Hello Restored Debit Co,

This confirms the direct debit request that you gave us on 1 March 2027. Please keep it.

Account: Restored Debit Co, •••••123
Given by: Accounts office

We may debit this account, through Pinch Payments, for your invoices. You can cancel this at any time, through us or through your bank. If you did not agree to it, please tell us at once.

You can see your account, or cancel a direct debit, here:
http://127.0.0.1:33667/pay/…

Format One Plumbing
accounts@example.com
', NULL, 1803855900174, 1803855902089);
INSERT INTO messages VALUES ('msg_66456d79e713ab0daff5e', 'cus_66456d79dda9208cda0c6', 'system', 'authority_confirmed', 'email', 'auth_66456d79e68d426a198da', false, false, NULL, 'sent', NULL, 'settled.co@example.com', 'Your direct debit request to Format One Plumbing', 'Hello Settled Co,

This confirms the direct debit request that you gave us on 1 March 2027. Please keep it.

Account: Settled Co, •••••123
Given by: Accounts office

We may debit this account, through Pinch Payments, for your invoices. You can cancel this at any time, through us or through your bank. If you did not agree to it, please tell us at once.

You can see your account, or cancel a direct debit, here:
http://127.0.0.1:33667/pay/…

Format One Plumbing
accounts@example.com
', NULL, 1803856500357, 1803856500514);
INSERT INTO messages VALUES ('msg_66456d7a011f581d37547', 'cus_66456d79f581b79fd46e1', 'system', 'authority_confirmed', 'email', 'auth_66456d7a009daeddd3e27', false, false, NULL, 'sent', NULL, 'bounce.released.co@example.com', 'Your direct debit request to Format One Plumbing', 'Hello Bounce Released Co,

This confirms the direct debit request that you gave us on 1 March 2027. Please keep it.

Account: Bounce Released Co, •••••123
Given by: Accounts office

We may debit this account, through Pinch Payments, for your invoices. You can cancel this at any time, through us or through your bank. If you did not agree to it, please tell us at once.

You can see your account, or cancel a direct debit, here:
http://127.0.0.1:33667/pay/…

Format One Plumbing
accounts@example.com
', NULL, 1803856500461, 1803856500514);
INSERT INTO messages VALUES ('msg_66456d7a259dfd8d30491', 'cus_66456d7a13d7e378e3f63', 'system', 'authority_confirmed', 'email', 'auth_66456d7a2521b02a75705', false, false, NULL, 'sent', NULL, 'plan.part.way.co@example.com', 'Your direct debit request to Format One Plumbing', 'Hello Plan Part Way Co,

This confirms the direct debit request that you gave us on 1 March 2027. Please keep it.

Account: Plan Part Way Co, •••••123
Given by: Accounts office

We may debit this account, through Pinch Payments, for your invoices. You can cancel this at any time, through us or through your bank. If you did not agree to it, please tell us at once.

You can see your account, or cancel a direct debit, here:
http://127.0.0.1:33667/pay/…

Format One Plumbing
accounts@example.com
', NULL, 1803856500613, 1803856501106);
INSERT INTO messages VALUES ('msg_66456d7a3293c7d70011a', 'cus_66456d7a13d7e378e3f63', 'system', 'plan_confirmed', 'email', 'plan_66456d7a29cc401500da5', false, false, NULL, 'sent', NULL, 'plan.part.way.co@example.com', 'Your arrangement with Format One Plumbing', 'Hello Plan Part Way Co,

Your plan to pay $800.00 is set up. These are its debits:

$200.00 on 2 March 2027
$200.00 on 9 March 2027
$200.00 on 16 March 2027
$200.00 on 23 March 2027

You can see your account, or cancel a direct debit, here:
http://127.0.0.1:33667/pay/…

Format One Plumbing
accounts@example.com
', NULL, 1803856500666, 1803856501106);
INSERT INTO messages VALUES ('msg_66456d7a3dc343b43a3c9', 'cus_66456d7a365b5872c6156', 'admin', 'payment_link', 'email', NULL, false, true, NULL, 'sent', NULL, 'card.payment.co@example.com', 'Your account with Format One Plumbing', 'Hello Card Payment Co,

Here is the link to your account. There is $190.00 to pay:

Invoice INV-1011, due 15 February 2027: $190.00

You can pay, or see your other options, here:
http://127.0.0.1:33667/pay/…

If you have paid, if something is wrong, or if money is tight, you can tell us on that page. You can also choose there how we contact you.

Format One Plumbing
accounts@example.com
', NULL, 1803856500707, 1803856501106);
INSERT INTO messages VALUES ('msg_66456d7adb59f5201646a', 'cus_66456d7accec08a5e6e0d', 'system', 'authority_confirmed', 'email', 'auth_66456d7ada64fc83edeef', false, false, NULL, 'sent', NULL, 'refund.goodwill.completed.co@example.com', 'Your direct debit request to Format One Plumbing', 'Hello Refund Goodwill Completed Co,

This confirms the direct debit request that you gave us on 1 March 2027. Please keep it.

Account: Refund Goodwill Completed Co, •••••123
Given by: Accounts office

We may debit this account, through Pinch Payments, for your invoices. You can cancel this at any time, through us or through your bank. If you did not agree to it, please tell us at once.

You can see your account, or cancel a direct debit, here:
http://127.0.0.1:33667/pay/…

Format One Plumbing
accounts@example.com
', NULL, 1803856501356, 1803856501719);
INSERT INTO messages VALUES ('msg_66456d7b2014e6a8a55ab', 'cus_66456d7b12b944788f926', 'system', 'authority_confirmed', 'email', 'auth_66456d7b1e7048c1e1d58', false, false, NULL, 'sent', NULL, 'refund.reopen.completed.co@example.com', 'Your direct debit request to Format One Plumbing', 'Hello Refund Reopen Completed Co,

This confirms the direct debit request that you gave us on 1 March 2027. Please keep it.

Account: Refund Reopen Completed Co, •••••123
Given by: Accounts office

We may debit this account, through Pinch Payments, for your invoices. You can cancel this at any time, through us or through your bank. If you did not agree to it, please tell us at once.

You can see your account, or cancel a direct debit, here:
http://127.0.0.1:33667/pay/…

Format One Plumbing
accounts@example.com
', NULL, 1803856501634, 1803856501719);
INSERT INTO messages VALUES ('msg_66456d7d7105b6bccb86b', NULL, 'system', 'morning', 'email', '2027-03-03 owner@example.com', false, false, NULL, 'sent', NULL, 'owner@example.com', 'SettleMate: $190.00 came in, 0 bounced, 2 for you', 'Wednesday 3 March 2027

Came in: $190.00
- Card Payment Co: $190.00

Needs you
- Overpaid Credit Co: A payment of $260.00 is $60.00 more than this customer owes. It will go towards their next invoice, unless you refund it.
- These books were restored from a backup that ends on Monday 1 March 2027, so agents and the autopilot are stopped. Later payments are read back from Pinch. Before you start them again, import your latest invoices and bank statement, pull in from Pinch, and redo any later holds, disputes, withdrawn authorities, opt-outs, and changes to agents, keys and users.

The autopilot is off. It would take 0 steps today.
http://127.0.0.1:33667/
', NULL, 1804028400076, 1804028400346);
INSERT INTO messages VALUES ('msg_66456d7af0e916f47d6e0', 'cus_66456d7ae5432434fe404', 'system', 'authority_confirmed', 'email', 'auth_66456d7af0656b7e1d99f', false, false, NULL, 'sent', NULL, 'refund.goodwill.pending.co@example.com', 'Your direct debit request to Format One Plumbing', 'Hello Refund Goodwill Pending Co,

This confirms the direct debit request that you gave us on 1 March 2027. Please keep it.

Account: Refund Goodwill Pending Co, •••••123
Given by: Accounts office

We may debit this account, through Pinch Payments, for your invoices. You can cancel this at any time, through us or through your bank. If you did not agree to it, please tell us at once.

You can see your account, or cancel a direct debit, here:
http://127.0.0.1:33667/pay/…

Format One Plumbing
accounts@example.com
', NULL, 1803856501446, 1803856501719);
INSERT INTO messages VALUES ('msg_66456d7b070dbabba4e64', 'cus_66456d7afc24aae8deb07', 'system', 'authority_confirmed', 'email', 'auth_66456d7b06a02a5b50180', false, false, NULL, 'sent', NULL, 'refund.goodwill.bounced.co@example.com', 'Your direct debit request to Format One Plumbing', 'Hello Refund Goodwill Bounced Co,

This confirms the direct debit request that you gave us on 1 March 2027. Please keep it.

Account: Refund Goodwill Bounced Co, •••••123
Given by: Accounts office

We may debit this account, through Pinch Payments, for your invoices. You can cancel this at any time, through us or through your bank. If you did not agree to it, please tell us at once.

You can see your account, or cancel a direct debit, here:
http://127.0.0.1:33667/pay/…

Format One Plumbing
accounts@example.com
', NULL, 1803856501537, 1803856501719);
INSERT INTO messages VALUES ('msg_66456d7b46f5e779ea164', 'cus_66456d7b28e881783ab88', 'system', 'authority_confirmed', 'email', 'auth_66456d7b46a5180d56915', false, false, NULL, 'sent', NULL, 'refund.reopen.pending.co@example.com', 'Your direct debit request to Format One Plumbing', 'Hello Refund Reopen Pending Co,

This confirms the direct debit request that you gave us on 1 March 2027. Please keep it.

Account: Refund Reopen Pending Co, •••••123
Given by: Accounts office

We may debit this account, through Pinch Payments, for your invoices. You can cancel this at any time, through us or through your bank. If you did not agree to it, please tell us at once.

You can see your account, or cancel a direct debit, here:
http://127.0.0.1:33667/pay/…

Format One Plumbing
accounts@example.com
', NULL, 1803856501798, 1803856501823);
INSERT INTO messages VALUES ('msg_66456d7b8ee91fa0c02aa', 'cus_66456d7b8278dff1c0cd2', 'system', 'authority_confirmed', 'email', 'auth_66456d7b8e93c77219287', false, false, NULL, 'sent', NULL, 'void.paid.co@example.com', 'Your direct debit request to Format One Plumbing', 'Hello Void Paid Co,

This confirms the direct debit request that you gave us on 1 March 2027. Please keep it.

Account: Void Paid Co, •••••123
Given by: Accounts office

We may debit this account, through Pinch Payments, for your invoices. You can cancel this at any time, through us or through your bank. If you did not agree to it, please tell us at once.

You can see your account, or cancel a direct debit, here:
http://127.0.0.1:33667/pay/…

Format One Plumbing
accounts@example.com
', NULL, 1803856502094, 1803856502383);
INSERT INTO messages VALUES ('msg_66456d7ba8f78bad38c81', 'cus_66456d7b9bf039c1c938c', 'system', 'authority_confirmed', 'email', 'auth_66456d7ba8948d3334514', false, false, NULL, 'sent', NULL, 'void.paid.other.open.co@example.com', 'Your direct debit request to Format One Plumbing', 'Hello Void Paid Other Open Co,

This confirms the direct debit request that you gave us on 1 March 2027. Please keep it.

Account: Void Paid Other Open Co, •••••123
Given by: Accounts office

We may debit this account, through Pinch Payments, for your invoices. You can cancel this at any time, through us or through your bank. If you did not agree to it, please tell us at once.

You can see your account, or cancel a direct debit, here:
http://127.0.0.1:33667/pay/…

Format One Plumbing
accounts@example.com
', NULL, 1803856502200, 1803856502418);
INSERT INTO messages VALUES ('msg_66456d7b612176642354b', 'cus_66456d7b539bfb04b52cd', 'system', 'authority_confirmed', 'email', 'auth_66456d7b60c0d211929b8', false, false, NULL, 'sent', NULL, 'refund.before.payout.co@example.com', 'Your direct debit request to Format One Plumbing', 'Hello Refund Before Payout Co,

This confirms the direct debit request that you gave us on 1 March 2027. Please keep it.

Account: Refund Before Payout Co, •••••123
Given by: Accounts office

We may debit this account, through Pinch Payments, for your invoices. You can cancel this at any time, through us or through your bank. If you did not agree to it, please tell us at once.

You can see your account, or cancel a direct debit, here:
http://127.0.0.1:33667/pay/…

Format One Plumbing
accounts@example.com
', NULL, 1803856501906, 1803856502418);
INSERT INTO messages VALUES ('msg_66456d7b781178af71525', 'cus_66456d7b6b34efdb60e62', 'system', 'authority_confirmed', 'email', 'auth_66456d7b778bdd431d8f2', false, false, NULL, 'sent', NULL, 'refund.failed.co@example.com', 'Your direct debit request to Format One Plumbing', 'Hello Refund Failed Co,

This confirms the direct debit request that you gave us on 1 March 2027. Please keep it.

Account: Refund Failed Co, •••••123
Given by: Accounts office

We may debit this account, through Pinch Payments, for your invoices. You can cancel this at any time, through us or through your bank. If you did not agree to it, please tell us at once.

You can see your account, or cancel a direct debit, here:
http://127.0.0.1:33667/pay/…

Format One Plumbing
accounts@example.com
', NULL, 1803856501999, 1803856502418);
INSERT INTO messages VALUES ('msg_66456d7cb14e1969b1a3a', 'cus_66456d7c945f988e0c5e8', 'system', 'authority_confirmed', 'email', 'auth_66456d7cb110d63df3042', false, false, NULL, 'sent', NULL, 'imported.not.caught.up.co@example.com', 'Your direct debit request to Format One Plumbing', 'Hello Imported Not Caught Up Co,

This confirms the direct debit request that you gave us on 1 March 2027. Please keep it.

Account: Imported Not Caught Up Co, •••••123
Given by: Accounts office

We may debit this account, through Pinch Payments, for your invoices. You can cancel this at any time, through us or through your bank. If you did not agree to it, please tell us at once.

You can see your account, or cancel a direct debit, here:
http://127.0.0.1:33667/pay/…

Format One Plumbing
accounts@example.com
', NULL, 1803856503284, 1803856503470);
INSERT INTO messages VALUES ('msg_66456d7cd250565338991', 'cus_66456d7c945fdfb155c54', 'system', 'authority_confirmed', 'email', 'auth_66456d7cd1fe73df486bd', false, false, NULL, 'sent', NULL, 'imported.held.back.co@example.com', 'Your direct debit request to Format One Plumbing', 'Hello Imported Held Back Co,

This confirms the direct debit request that you gave us on 1 March 2027. Please keep it.

Account: Imported Held Back Co, •••••123
Given by: Accounts office

We may debit this account, through Pinch Payments, for your invoices. You can cancel this at any time, through us or through your bank. If you did not agree to it, please tell us at once.

You can see your account, or cancel a direct debit, here:
http://127.0.0.1:33667/pay/…

Format One Plumbing
accounts@example.com
', NULL, 1803856503419, 1803856503470);
INSERT INTO messages VALUES ('msg_66456d7cc15ff86250e72', 'cus_66456d7c945fbfeee1303', 'system', 'authority_confirmed', 'email', 'auth_66456d7cc110b00db9318', false, false, NULL, 'sent', NULL, 'imported.caught.up.co@example.com', 'Your direct debit request to Format One Plumbing', 'Hello Imported Caught Up Co,

This confirms the direct debit request that you gave us on 1 March 2027. Please keep it.

Account: Imported Caught Up Co, •••••123
Given by: Accounts office

We may debit this account, through Pinch Payments, for your invoices. You can cancel this at any time, through us or through your bank. If you did not agree to it, please tell us at once.

You can see your account, or cancel a direct debit, here:
http://127.0.0.1:33667/pay/…

Format One Plumbing
accounts@example.com
', NULL, 1803856503349, 1803856503470);
INSERT INTO messages VALUES ('msg_66456d7cff93d983f40f6', 'cus_66456d7a365b5872c6156', 'system', 'receipt', 'email', 'pay_66456d7cfb7b06214e3ff', true, false, NULL, 'sent', NULL, 'card.payment.co@example.com', 'Your receipt from Format One Plumbing', 'Hello Card Payment Co,

Thank you. We have received $190.00, for:

Invoice INV-1011, due 15 February 2027: $190.00

Left to pay on your account: $0.00

You can see your account, or cancel a direct debit, here:
http://127.0.0.1:33667/pay/…

Format One Plumbing
accounts@example.com
', NULL, 1803942903585, 1803942903809);
INSERT INTO messages VALUES ('msg_66456d7d10b8443927807', NULL, 'system', 'morning', 'email', '2027-03-02 owner@example.com', false, false, NULL, 'sent', NULL, 'owner@example.com', 'SettleMate: $0.00 came in, 0 bounced, 2 for you', 'Tuesday 2 March 2027

Needs you
- Overpaid Credit Co: A payment of $260.00 is $60.00 more than this customer owes. It will go towards their next invoice, unless you refund it.
- These books were restored from a backup that ends on Monday 1 March 2027, so agents and the autopilot are stopped. Later payments are read back from Pinch. Before you start them again, import your latest invoices and bank statement, pull in from Pinch, and redo any later holds, disputes, withdrawn authorities, opt-outs, and changes to agents, keys and users.

The autopilot is off. It would take 0 steps today.
http://127.0.0.1:33667/
', NULL, 1803942903671, 1803942903844);
INSERT INTO messages VALUES ('msg_66456d7d8728bc790a71d', 'cus_66456d7b28e881783ab88', 'system', 'receipt', 'email', 'pay_66456d7b4b66ccfa74a04', false, false, NULL, 'sent', NULL, 'refund.reopen.pending.co@example.com', 'Your receipt from Format One Plumbing', 'Hello Refund Reopen Pending Co,

Thank you. We have received $300.00, for:

Invoice INV-1016, due 15 February 2027: $300.00

Left to pay on your account: $0.00

You can see your account, or cancel a direct debit, here:
http://127.0.0.1:33667/pay/…

Format One Plumbing
accounts@example.com
', NULL, 1804028400151, 1804028400275);
INSERT INTO messages VALUES ('msg_66456d7d93a284a6d749a', 'cus_66456d7c945f988e0c5e8', 'system', 'receipt', 'email', 'pay_66456d7cb80d90ebacbe0', false, false, NULL, 'sent', NULL, 'imported.not.caught.up.co@example.com', 'Your receipt from Format One Plumbing', 'Hello Imported Not Caught Up Co,

Thank you. We have received $100.00, for:

Invoice ACC-207, due 15 February 2027: $100.00

Left to pay on your account: $900.00

You can see your account, or cancel a direct debit, here:
http://127.0.0.1:33667/pay/…

Format One Plumbing
accounts@example.com
', NULL, 1804028400196, 1804028400275);
INSERT INTO messages VALUES ('msg_66456d7d8f1c0ed7b1d6e', 'cus_66456d7c945fdfb155c54', 'system', 'receipt', 'email', 'pay_66456d7cd732423e5f082', false, false, NULL, 'sent', NULL, 'imported.held.back.co@example.com', 'Your receipt from Format One Plumbing', 'Hello Imported Held Back Co,

Thank you. We have received $100.00, for:

Invoice ACC-209, due 15 February 2027: $100.00

Left to pay on your account: $900.00

You can see your account, or cancel a direct debit, here:
http://127.0.0.1:33667/pay/…

Format One Plumbing
accounts@example.com
', NULL, 1804028400196, 1804028400346);
INSERT INTO messages VALUES ('msg_66456d7d8a81bbccfa7b3', 'cus_66456d7c945fbfeee1303', 'system', 'receipt', 'email', 'pay_66456d7cc6d736270110c', false, false, NULL, 'sent', NULL, 'imported.caught.up.co@example.com', 'Your receipt from Format One Plumbing', 'Hello Imported Caught Up Co,

Thank you. We have received $100.00, for:

Invoice ACC-208, due 15 February 2027: $100.00

Left to pay on your account: $900.00

You can see your account, or cancel a direct debit, here:
http://127.0.0.1:33667/pay/…

Format One Plumbing
accounts@example.com
', NULL, 1804028400151, 1804028400346);
INSERT INTO messages VALUES ('msg_66456d7d9c573dd7d8e05', 'cus_66456d7accec08a5e6e0d', 'system', 'receipt', 'email', 'pay_66456d7ade9b959d65aec', false, false, NULL, 'sent', NULL, 'refund.goodwill.completed.co@example.com', 'Your receipt from Format One Plumbing', 'Hello Refund Goodwill Completed Co,

Thank you. We have received $300.00, for:

Invoice INV-1012, due 15 February 2027: $300.00

Left to pay on your account: $0.00

You can see your account, or cancel a direct debit, here:
http://127.0.0.1:33667/pay/…

Format One Plumbing
accounts@example.com
', NULL, 1804028400196, 1804028400567);
INSERT INTO messages VALUES ('msg_66456d7d98e119a3dc406', 'cus_66456d7b6b34efdb60e62', 'system', 'receipt', 'email', 'pay_66456d7b7c11b1036dadc', false, false, NULL, 'sent', NULL, 'refund.failed.co@example.com', 'Your receipt from Format One Plumbing', 'Hello Refund Failed Co,

Thank you. We have received $300.00, for:

Invoice INV-1018, due 15 February 2027: $300.00

Left to pay on your account: $0.00

You can see your account, or cancel a direct debit, here:
http://127.0.0.1:33667/pay/…

Format One Plumbing
accounts@example.com
', NULL, 1804028400196, 1804028400567);
INSERT INTO messages VALUES ('msg_66456d7d92f55c3e179c7', 'cus_66456d79dda9208cda0c6', 'system', 'receipt', 'email', 'pay_66456d79ee73daafc2f3b', false, false, NULL, 'sent', NULL, 'settled.co@example.com', 'Your receipt from Format One Plumbing', 'Hello Settled Co,

Thank you. We have received $150.00, for:

Invoice INV-1008, due 15 February 2027: $150.00

Left to pay on your account: $0.00

You can see your account, or cancel a direct debit, here:
http://127.0.0.1:33667/pay/…

Format One Plumbing
accounts@example.com
', NULL, 1804028400196, 1804028400275);
INSERT INTO messages VALUES ('msg_66456d7d8c1a78fcbe90a', 'cus_66456d7b539bfb04b52cd', 'system', 'receipt', 'email', 'pay_66456d7b65df8b0207e30', false, false, NULL, 'sent', NULL, 'refund.before.payout.co@example.com', 'Your receipt from Format One Plumbing', 'Hello Refund Before Payout Co,

Thank you. We have received $300.00, for:

Invoice INV-1017, due 15 February 2027: $300.00

Left to pay on your account: $0.00

You can see your account, or cancel a direct debit, here:
http://127.0.0.1:33667/pay/…

Format One Plumbing
accounts@example.com
', NULL, 1804028400151, 1804028400275);
INSERT INTO messages VALUES ('msg_66456d7d949286b20f84c', 'cus_66456d7b12b944788f926', 'system', 'receipt', 'email', 'pay_66456d7b22c3a8147940d', false, false, NULL, 'sent', NULL, 'refund.reopen.completed.co@example.com', 'Your receipt from Format One Plumbing', 'Hello Refund Reopen Completed Co,

Thank you. We have received $300.00, for:

Invoice INV-1015, due 15 February 2027: $300.00

Left to pay on your account: $0.00

You can see your account, or cancel a direct debit, here:
http://127.0.0.1:33667/pay/…

Format One Plumbing
accounts@example.com
', NULL, 1804028400196, 1804028400275);
INSERT INTO messages VALUES ('msg_66456d7d8cc1b2787e668', 'cus_66456d7afc24aae8deb07', 'system', 'receipt', 'email', 'pay_66456d7b0d4c9cf21c763', false, false, NULL, 'sent', NULL, 'refund.goodwill.bounced.co@example.com', 'Your receipt from Format One Plumbing', 'Hello Refund Goodwill Bounced Co,

Thank you. We have received $300.00, for:

Invoice INV-1014, due 15 February 2027: $300.00

Left to pay on your account: $0.00

You can see your account, or cancel a direct debit, here:
http://127.0.0.1:33667/pay/…

Format One Plumbing
accounts@example.com
', NULL, 1804028400151, 1804028400275);
INSERT INTO messages VALUES ('msg_66456d7d969aac0a1a119', 'cus_66456d7b8278dff1c0cd2', 'system', 'receipt', 'email', 'pay_66456d7b956c37c3dd07a', false, false, NULL, 'sent', NULL, 'void.paid.co@example.com', 'Your receipt from Format One Plumbing', 'Hello Void Paid Co,

Thank you. We have received $400.00, for:

Invoice INV-1019, due 15 February 2027: $400.00

Left to pay on your account: $0.00

You can see your account, or cancel a direct debit, here:
http://127.0.0.1:33667/pay/…

Format One Plumbing
accounts@example.com
', NULL, 1804028400196, 1804028400511);
INSERT INTO messages VALUES ('msg_66456d7d9a726c95ff399', 'cus_66456d7ae5432434fe404', 'system', 'receipt', 'email', 'pay_66456d7af660ba40cfff1', false, false, NULL, 'sent', NULL, 'refund.goodwill.pending.co@example.com', 'Your receipt from Format One Plumbing', 'Hello Refund Goodwill Pending Co,

Thank you. We have received $300.00, for:

Invoice INV-1013, due 15 February 2027: $300.00

Left to pay on your account: $0.00

You can see your account, or cancel a direct debit, here:
http://127.0.0.1:33667/pay/…

Format One Plumbing
accounts@example.com
', NULL, 1804028400196, 1804028400511);
INSERT INTO messages VALUES ('msg_66456d7d9778fa5acb194', 'cus_66456d7b9bf039c1c938c', 'system', 'receipt', 'email', 'pay_66456d7bad3945efb3820', false, false, NULL, 'sent', NULL, 'void.paid.other.open.co@example.com', 'Your receipt from Format One Plumbing', 'Hello Void Paid Other Open Co,

Thank you. We have received $400.00, for:

Invoice INV-1020, due 15 February 2027: $400.00

Left to pay on your account: $1,000.00

You can see your account, or cancel a direct debit, here:
http://127.0.0.1:33667/pay/…

Format One Plumbing
accounts@example.com
', NULL, 1804028400196, 1804028400511);
INSERT INTO messages VALUES ('msg_66456d80b038ed206a878', NULL, 'system', 'morning', 'email', '2027-03-10 owner@example.com', false, false, NULL, 'sent', NULL, 'owner@example.com', 'SettleMate: $0.00 came in, 0 bounced, 5 for you', 'Wednesday 10 March 2027

Needs you
- Disputed Co: They dispute the debt, so their account is on hold.
- Refund Failed Co: A refund of $100.00 failed, so the customer has not had it.
- Bounce Released Co: A debit of $180.00 bounced (insufficient funds). Pinch may try it again, so it cannot be collected another way until 11 March 2027.
- Overpaid Credit Co: A payment of $260.00 is $60.00 more than this customer owes. It will go towards their next invoice, unless you refund it.
- These books were restored from a backup that ends on Monday 1 March 2027, so agents and the autopilot are stopped. Later payments are read back from Pinch. Before you start them again, import your latest invoices and bank statement, pull in from Pinch, and redo any later holds, disputes, withdrawn authorities, opt-outs, and changes to agents, keys and users.

The autopilot is off. It would take 16 steps today.
http://127.0.0.1:33667/
', NULL, 1804633200054, 1804633200088);
INSERT INTO messages VALUES ('msg_66456d8107ade3b010f52', 'cus_66456d7c945c589e542b6', 'autopilot', 'reminder', 'email', NULL, false, true, 3, 'sent', NULL, 'imported.unpaid.co@example.com', 'A reminder from Format One Plumbing', 'Hello Imported Unpaid Co,

Our records show $510.00 overdue:

Invoice ACC-201, due 15 February 2027: $510.00

You can pay, or see your other options, here:
http://127.0.0.1:33667/pay/…

If you have paid, if something is wrong, or if money is tight, you can tell us on that page. You can also choose there how we contact you.

Format One Plumbing
accounts@example.com
', NULL, 1804633200386, 1804633200514);
INSERT INTO messages VALUES ('msg_66456d810b6b523671de6', 'cus_66456d7c945f210e99100', 'autopilot', 'reminder', 'email', NULL, false, true, 3, 'sent', NULL, 'imported.credit.note.co@example.com', 'A reminder from Format One Plumbing', 'Hello Imported Credit Note Co,

Our records show $420.00 overdue:

Invoice ACC-204, due 15 February 2027: $420.00

You can pay, or see your other options, here:
http://127.0.0.1:33667/pay/…

If you have paid, if something is wrong, or if money is tight, you can tell us on that page. You can also choose there how we contact you.

Format One Plumbing
accounts@example.com
', NULL, 1804633200386, 1804633200514);
INSERT INTO messages VALUES ('msg_66456d8108853b504879b', 'cus_66456d7c945fdfb155c54', 'autopilot', 'reminder', 'email', NULL, false, true, 3, 'sent', NULL, 'imported.held.back.co@example.com', 'A reminder from Format One Plumbing', 'Hello Imported Held Back Co,

Our records show $500.00 overdue:

Invoice ACC-209, due 15 February 2027: $500.00

You can pay, or see your other options, here:
http://127.0.0.1:33667/pay/…

If you have paid, if something is wrong, or if money is tight, you can tell us on that page. You can also choose there how we contact you.

Format One Plumbing
accounts@example.com
', NULL, 1804633200386, 1804633200514);
INSERT INTO messages VALUES ('msg_66456d7e41ea83ba065c8', NULL, 'system', 'morning', 'email', '2027-03-04 owner@example.com', false, false, NULL, 'sent', NULL, 'owner@example.com', 'SettleMate: $3,560.00 came in, 1 bounced, 3 for you', 'Thursday 4 March 2027

Came in: $3,560.00
- Refund Reopen Pending Co: $300.00
- Imported Caught Up Co: $100.00
- Refund Before Payout Co: $300.00
- Refund Goodwill Bounced Co: $300.00
- Imported Held Back Co: $100.00
- Settled Co: $150.00
- Imported Not Caught Up Co: $100.00
- Refund Reopen Completed Co: $300.00
- Restored Debit Co: $210.00
- Void Paid Co: $400.00
- Void Paid Other Open Co: $400.00
- Refund Failed Co: $300.00
- Refund Goodwill Pending Co: $300.00
- Refund Goodwill Completed Co: $300.00

Bounced: $180.00
- Bounce Released Co: $180.00 (insufficient funds)

Needs you
- Bounce Released Co: A debit of $180.00 bounced (insufficient funds). Pinch may try it again, so it cannot be collected another way until 11 March 2027.
- Overpaid Credit Co: A payment of $260.00 is $60.00 more than this customer owes. It will go towards their next invoice, unless you refund it.
- These books were restored from a backup that ends on Monday 1 March 2027, so agents and the autopilot are stopped. Later payments are read back from Pinch. Before you start them again, import your latest invoices and bank statement, pull in from Pinch, and redo any later holds, disputes, withdrawn authorities, opt-outs, and changes to agents, keys and users.

The autopilot is off. It would take 0 steps today.
http://127.0.0.1:33667/
', NULL, 1804114800931, 1804114801059);
INSERT INTO messages VALUES ('msg_66456d7e8eaba6bcc30db', NULL, 'system', 'morning', 'email', '2027-03-05 owner@example.com', false, false, NULL, 'sent', NULL, 'owner@example.com', 'SettleMate: $200.00 came in, 0 bounced, 3 for you', 'Friday 5 March 2027

Came in: $200.00
- Plan Part Way Co: $200.00

Needs you
- Bounce Released Co: A debit of $180.00 bounced (insufficient funds). Pinch may try it again, so it cannot be collected another way until 11 March 2027.
- Overpaid Credit Co: A payment of $260.00 is $60.00 more than this customer owes. It will go towards their next invoice, unless you refund it.
- These books were restored from a backup that ends on Monday 1 March 2027, so agents and the autopilot are stopped. Later payments are read back from Pinch. Before you start them again, import your latest invoices and bank statement, pull in from Pinch, and redo any later holds, disputes, withdrawn authorities, opt-outs, and changes to agents, keys and users.

The autopilot is off. It would take 0 steps today.
http://127.0.0.1:33667/
', NULL, 1804201201245, 1804201201404);
INSERT INTO messages VALUES ('msg_66456d7ee3e95b2be80d3', NULL, 'system', 'morning', 'email', '2027-03-06 owner@example.com', false, false, NULL, 'sent', NULL, 'owner@example.com', 'SettleMate: $0.00 came in, 0 bounced, 3 for you', 'Saturday 6 March 2027

Needs you
- Bounce Released Co: A debit of $180.00 bounced (insufficient funds). Pinch may try it again, so it cannot be collected another way until 11 March 2027.
- Overpaid Credit Co: A payment of $260.00 is $60.00 more than this customer owes. It will go towards their next invoice, unless you refund it.
- These books were restored from a backup that ends on Monday 1 March 2027, so agents and the autopilot are stopped. Later payments are read back from Pinch. Before you start them again, import your latest invoices and bank statement, pull in from Pinch, and redo any later holds, disputes, withdrawn authorities, opt-outs, and changes to agents, keys and users.

The autopilot is off. It would take 0 steps today.
http://127.0.0.1:33667/
', NULL, 1804287601589, 1804287601617);
INSERT INTO messages VALUES ('msg_66456d7f07e922ae43d50', NULL, 'system', 'morning', 'email', '2027-03-07 owner@example.com', false, false, NULL, 'sent', NULL, 'owner@example.com', 'SettleMate: $0.00 came in, 0 bounced, 3 for you', 'Sunday 7 March 2027

Needs you
- Bounce Released Co: A debit of $180.00 bounced (insufficient funds). Pinch may try it again, so it cannot be collected another way until 11 March 2027.
- Overpaid Credit Co: A payment of $260.00 is $60.00 more than this customer owes. It will go towards their next invoice, unless you refund it.
- These books were restored from a backup that ends on Monday 1 March 2027, so agents and the autopilot are stopped. Later payments are read back from Pinch. Before you start them again, import your latest invoices and bank statement, pull in from Pinch, and redo any later holds, disputes, withdrawn authorities, opt-outs, and changes to agents, keys and users.

The autopilot is off. It would take 0 steps today.
http://127.0.0.1:33667/
', NULL, 1804374001738, 1804374001751);
INSERT INTO messages VALUES ('msg_66456d7f1fc25bdf9ac74', NULL, 'system', 'morning', 'email', '2027-03-08 owner@example.com', false, false, NULL, 'sent', NULL, 'owner@example.com', 'SettleMate: $0.00 came in, 0 bounced, 3 for you', 'Monday 8 March 2027

Needs you
- Bounce Released Co: A debit of $180.00 bounced (insufficient funds). Pinch may try it again, so it cannot be collected another way until 11 March 2027.
- Overpaid Credit Co: A payment of $260.00 is $60.00 more than this customer owes. It will go towards their next invoice, unless you refund it.
- These books were restored from a backup that ends on Monday 1 March 2027, so agents and the autopilot are stopped. Later payments are read back from Pinch. Before you start them again, import your latest invoices and bank statement, pull in from Pinch, and redo any later holds, disputes, withdrawn authorities, opt-outs, and changes to agents, keys and users.

The autopilot is off. It would take 0 steps today.
http://127.0.0.1:33667/
', NULL, 1804460400036, 1804460400104);
INSERT INTO messages VALUES ('msg_66456d7fe9521ee274d79', 'cus_66456d7fe0f174a087c24', 'admin', 'payment_link', 'sms', NULL, false, true, NULL, 'sent', NULL, '0491570157', NULL, 'Format One Plumbing: Hi Stopped Texts Co, here is the link to your account: http://127.0.0.1:33667/pay/… Reply STOP to opt out.', 'SM0b58edfb0a276368d906230f57420fc4', 1804460400859, 1804460400886);
INSERT INTO messages VALUES ('msg_66456d8073ea29d48b1a8', NULL, 'system', 'morning', 'email', '2027-03-09 owner@example.com', false, false, NULL, 'sent', NULL, 'owner@example.com', 'SettleMate: $0.00 came in, 0 bounced, 5 for you', 'Tuesday 9 March 2027

Needs you
- Disputed Co: They dispute the debt, so their account is on hold.
- Refund Failed Co: A refund of $100.00 failed, so the customer has not had it.
- Bounce Released Co: A debit of $180.00 bounced (insufficient funds). Pinch may try it again, so it cannot be collected another way until 11 March 2027.
- Overpaid Credit Co: A payment of $260.00 is $60.00 more than this customer owes. It will go towards their next invoice, unless you refund it.
- These books were restored from a backup that ends on Monday 1 March 2027, so agents and the autopilot are stopped. Later payments are read back from Pinch. Before you start them again, import your latest invoices and bank statement, pull in from Pinch, and redo any later holds, disputes, withdrawn authorities, opt-outs, and changes to agents, keys and users.

The autopilot is off. It would take 16 steps today.
http://127.0.0.1:33667/
', NULL, 1804547400507, 1804547400589);
INSERT INTO messages VALUES ('msg_66456d80e9ce45a26f8f0', 'cus_66456d80deee8e7252a91', 'system', 'authority_confirmed', 'email', 'auth_66456d80e98ae18eaa24f', false, false, NULL, 'sent', NULL, 'bounce.waiting.co@example.com', 'Your direct debit request to Format One Plumbing', 'Hello Bounce Waiting Co,

This confirms the direct debit request that you gave us on 10 March 2027. Please keep it.

Account: Bounce Waiting Co, •••••123
Given by: Accounts office

We may debit this account, through Pinch Payments, for your invoices. You can cancel this at any time, through us or through your bank. If you did not agree to it, please tell us at once.

You can see your account, or cancel a direct debit, here:
http://127.0.0.1:33667/pay/…

Format One Plumbing
accounts@example.com
', NULL, 1804633200294, 1804633200359);
INSERT INTO messages VALUES ('msg_66456d80d5dc782023c10', 'cus_66456d80cbab7b932f35c', 'system', 'authority_confirmed', 'email', 'auth_66456d80d58b1183de90c', false, false, NULL, 'sent', NULL, 'approved.debit.co@example.com', 'Your direct debit request to Format One Plumbing', 'Hello Approved Debit Co,

This confirms the direct debit request that you gave us on 10 March 2027. Please keep it.

Account: Approved Debit Co, •••••123
Given by: Accounts office

We may debit this account, through Pinch Payments, for your invoices. You can cancel this at any time, through us or through your bank. If you did not agree to it, please tell us at once.

You can see your account, or cancel a direct debit, here:
http://127.0.0.1:33667/pay/…

Format One Plumbing
accounts@example.com
', NULL, 1804633200211, 1804633200359);
INSERT INTO messages VALUES ('msg_66456d8119a88850f5901', 'cus_66456d7bcd3b30e134ce7', 'autopilot', 'reminder', 'email', NULL, false, true, 3, 'sent', NULL, 'recorded.credit.co@example.com', 'A reminder from Format One Plumbing', 'Hello Recorded Credit Co,

Our records show $140.00 overdue:

Invoice INV-1024, due 15 February 2027: $140.00

You can pay, or see your other options, here:
http://127.0.0.1:33667/pay/…

If you have paid, if something is wrong, or if money is tight, you can tell us on that page. You can also choose there how we contact you.

Format One Plumbing
accounts@example.com
', NULL, 1804633200464, 1804633200514);
INSERT INTO messages VALUES ('msg_66456d810a242c88081ab', 'cus_66456d7723e17485f6439', 'autopilot', 'reminder', 'email', NULL, false, true, 3, 'sent', NULL, 'external.set.aside.co@example.com', 'A reminder from Format One Plumbing', 'Hello External Set Aside Co,

Our records show $500.00 overdue:

Invoice INV-1002, due 15 February 2027: $500.00

You can pay, or see your other options, here:
http://127.0.0.1:33667/pay/…

If you have paid, if something is wrong, or if money is tight, you can tell us on that page. You can also choose there how we contact you.

Format One Plumbing
accounts@example.com
', NULL, 1804633200386, 1804633200514);
INSERT INTO messages VALUES ('msg_66456d811231a8d29ad0a', 'cus_66456d79c56d8c859d461', 'autopilot', 'reminder', 'email', NULL, false, true, 3, 'sent', NULL, 'bank.likely.co@example.com', 'A reminder from Format One Plumbing', 'Hello Bank Likely Co,

Our records show $333.00 overdue:

Invoice INV-1005, due 15 February 2027: $333.00

You can pay, or see your other options, here:
http://127.0.0.1:33667/pay/…

If you have paid, if something is wrong, or if money is tight, you can tell us on that page. You can also choose there how we contact you.

Format One Plumbing
accounts@example.com
', NULL, 1804633200386, 1804633200514);
INSERT INTO messages VALUES ('msg_66456d8106c2d39bd4084', 'cus_66456d7c945f988e0c5e8', 'autopilot', 'reminder', 'email', NULL, false, true, 3, 'sent', NULL, 'imported.not.caught.up.co@example.com', 'A reminder from Format One Plumbing', 'Hello Imported Not Caught Up Co,

Our records show $900.00 overdue:

Invoice ACC-207, due 15 February 2027: $900.00

You can pay, or see your other options, here:
http://127.0.0.1:33667/pay/…

If you have paid, if something is wrong, or if money is tight, you can tell us on that page. You can also choose there how we contact you.

Format One Plumbing
accounts@example.com
', NULL, 1804633200386, 1804633200514);
INSERT INTO messages VALUES ('msg_66456d811496a41a2dd31', 'cus_66456d7c945ece741b108', 'autopilot', 'reminder', 'email', NULL, false, true, 3, 'sent', NULL, 'imported.part.paid.co@example.com', 'A reminder from Format One Plumbing', 'Hello Imported Part Paid Co,

Our records show $320.00 overdue:

Invoice ACC-202, due 15 February 2027: $320.00

You can pay, or see your other options, here:
http://127.0.0.1:33667/pay/…

If you have paid, if something is wrong, or if money is tight, you can tell us on that page. You can also choose there how we contact you.

Format One Plumbing
accounts@example.com
', NULL, 1804633200464, 1804633200514);
INSERT INTO messages VALUES ('msg_66456d810f7c7c2e673c0', 'cus_66456d79d750f9bec8ca7', 'autopilot', 'reminder', 'email', NULL, false, true, 3, 'sent', NULL, 'bank.possible.co@example.com', 'A reminder from Format One Plumbing', 'Hello Bank Possible Co,

Our records show $357.00 overdue:

Invoice INV-1007, due 15 February 2027: $357.00

You can pay, or see your other options, here:
http://127.0.0.1:33667/pay/…

If you have paid, if something is wrong, or if money is tight, you can tell us on that page. You can also choose there how we contact you.

Format One Plumbing
accounts@example.com
', NULL, 1804633200386, 1804633200514);
INSERT INTO messages VALUES ('msg_66456d811c71a69e55786', 'cus_66456d7b12b944788f926', 'autopilot', 'reminder', 'email', NULL, false, true, 3, 'sent', NULL, 'refund.reopen.completed.co@example.com', 'A reminder from Format One Plumbing', 'Hello Refund Reopen Completed Co,

Our records show $100.00 overdue:

Invoice INV-1015, due 15 February 2027: $100.00

You can pay, or see your other options, here:
http://127.0.0.1:33667/pay/…

If you have paid, if something is wrong, or if money is tight, you can tell us on that page. You can also choose there how we contact you.

Format One Plumbing
accounts@example.com
', NULL, 1804633200464, 1804633201770);
INSERT INTO messages VALUES ('msg_66456d8118f3e8cd3563e', 'cus_66456d7bc103bee1a5cf8', 'autopilot', 'reminder', 'email', NULL, false, true, 3, 'sent', NULL, 'recorded.cash.co@example.com', 'A reminder from Format One Plumbing', 'Hello Recorded Cash Co,

Our records show $150.00 overdue:

Invoice INV-1023, due 15 February 2027: $150.00

You can pay, or see your other options, here:
http://127.0.0.1:33667/pay/…

If you have paid, if something is wrong, or if money is tight, you can tell us on that page. You can also choose there how we contact you.

Format One Plumbing
accounts@example.com
', NULL, 1804633200464, 1804633200514);
INSERT INTO messages VALUES ('msg_66456d8115c7c42d10d79', 'cus_66456d7c24360c21a1cd4', 'autopilot', 'reminder', 'email', NULL, false, true, 3, 'sent', NULL, 'reversed.entry.co@example.com', 'A reminder from Format One Plumbing', 'Hello Reversed Entry Co,

Our records show $200.00 overdue:

Invoice INV-1030, due 15 February 2027: $200.00

You can pay, or see your other options, here:
http://127.0.0.1:33667/pay/…

If you have paid, if something is wrong, or if money is tight, you can tell us on that page. You can also choose there how we contact you.

Format One Plumbing
accounts@example.com
', NULL, 1804633200464, 1804633200514);
INSERT INTO messages VALUES ('msg_66456d811140e7d0bc112', 'cus_66456d79cfb0457b79f3e', 'autopilot', 'reminder', 'email', NULL, false, true, 3, 'sent', NULL, 'bank.confirmed.co@example.com', 'A reminder from Format One Plumbing', 'Hello Bank Confirmed Co,

Our records show $344.00 overdue:

Invoice INV-1006, due 15 February 2027: $344.00

You can pay, or see your other options, here:
http://127.0.0.1:33667/pay/…

If you have paid, if something is wrong, or if money is tight, you can tell us on that page. You can also choose there how we contact you.

Format One Plumbing
accounts@example.com
', NULL, 1804633200386, 1804633200514);
INSERT INTO messages VALUES ('msg_66456d811b072594a9982', 'cus_66456d79bf2ebb3cf865a', 'autopilot', 'reminder', 'email', NULL, false, true, 3, 'sent', NULL, 'unpaid.co@example.com', 'A reminder from Format One Plumbing', 'Hello Unpaid Co,

Our records show $110.00 overdue:

Invoice INV-1004, due 15 February 2027: $110.00

You can pay, or see your other options, here:
http://127.0.0.1:33667/pay/…

If you have paid, if something is wrong, or if money is tight, you can tell us on that page. You can also choose there how we contact you.

Format One Plumbing
accounts@example.com
', NULL, 1804633200464, 1804633200514);
INSERT INTO messages VALUES ('msg_66456d8118159c6c71b61', 'cus_66456d7c32580b2d9eeb1', 'autopilot', 'reminder', 'email', NULL, false, true, 3, 'sent', NULL, 'excess.matched.to.co@example.com', 'A reminder from Format One Plumbing', 'Hello Excess Matched To Co,

Our records show $180.00 overdue:

Invoice INV-1031, due 15 February 2027: $180.00

You can pay, or see your other options, here:
http://127.0.0.1:33667/pay/…

If you have paid, if something is wrong, or if money is tight, you can tell us on that page. You can also choose there how we contact you.

Format One Plumbing
accounts@example.com
', NULL, 1804633200464, 1804633200514);
INSERT INTO messages VALUES ('msg_66456d81018baf7c21816', 'cus_66456d7b9bf039c1c938c', 'autopilot', 'reminder', 'email', NULL, false, true, 3, 'sent', NULL, 'void.paid.other.open.co@example.com', 'A reminder from Format One Plumbing', 'Hello Void Paid Other Open Co,

Our records show $1,000.00 overdue:

Invoice INV-1021, due 15 February 2027: $1,000.00

You can pay, or see your other options, here:
http://127.0.0.1:33667/pay/…

If you have paid, if something is wrong, or if money is tight, you can tell us on that page. You can also choose there how we contact you.

Format One Plumbing
accounts@example.com
', NULL, 1804633200386, 1804633200514);
INSERT INTO messages VALUES ('msg_66456d8105e0f38d6c026', 'cus_66456d7c945fbfeee1303', 'autopilot', 'reminder', 'email', NULL, false, true, 3, 'sent', NULL, 'imported.caught.up.co@example.com', 'A reminder from Format One Plumbing', 'Hello Imported Caught Up Co,

Our records show $900.00 overdue:

Invoice ACC-208, due 15 February 2027: $900.00

You can pay, or see your other options, here:
http://127.0.0.1:33667/pay/…

If you have paid, if something is wrong, or if money is tight, you can tell us on that page. You can also choose there how we contact you.

Format One Plumbing
accounts@example.com
', NULL, 1804633200386, 1804633200514);
INSERT INTO messages VALUES ('msg_66456d8278e17f643010d', 'cus_66456d7fe0f174a087c24', 'autopilot', 'reminder', 'email', NULL, false, true, 3, 'sent', NULL, 'stopped.texts.co@example.com', 'A reminder from Format One Plumbing', 'Hello Stopped Texts Co,

Our records show $245.00 overdue:

Invoice INV-1034, due 15 February 2027: $245.00

You can pay, or see your other options, here:
http://127.0.0.1:33667/pay/…

If you have paid, if something is wrong, or if money is tight, you can tell us on that page. You can also choose there how we contact you.

Format One Plumbing
accounts@example.com
', NULL, 1804730400057, 1804730400116);
INSERT INTO messages VALUES ('msg_66456d82797f1b0a39435', NULL, 'system', 'morning', 'email', '2027-03-11 owner@example.com', false, false, NULL, 'sent', NULL, 'owner@example.com', 'SettleMate: $0.00 came in, 0 bounced, 5 for you', 'Thursday 11 March 2027

Needs you
- Disputed Co: They dispute the debt, so their account is on hold.
- Refund Failed Co: A refund of $100.00 failed, so the customer has not had it.
- Bounce Released Co: A debit of $180.00 bounced (insufficient funds). Pinch may try it again, so it cannot be collected another way until 11 March 2027.
- Overpaid Credit Co: A payment of $260.00 is $60.00 more than this customer owes. It will go towards their next invoice, unless you refund it.
- These books were restored from a backup that ends on Monday 1 March 2027, so agents and the autopilot are stopped. Later payments are read back from Pinch. Before you start them again, import your latest invoices and bank statement, pull in from Pinch, and redo any later holds, disputes, withdrawn authorities, opt-outs, and changes to agents, keys and users.

The autopilot plans 1 step today.
http://127.0.0.1:33667/
', NULL, 1804730400067, 1804730400116);
INSERT INTO messages VALUES ('msg_66456d82b52c204d32b1e', 'cus_66456d79f581b79fd46e1', 'autopilot', 'bounced', 'email', 'pay_66456d7a0791d6c0b9d05', false, true, NULL, 'sent', NULL, 'bounce.released.co@example.com', 'Your account with Format One Plumbing', 'Hello Bounce Released Co,

Your bank did not pay the debit of $180.00 that was set for 1 March 2027. This is still overdue:

Invoice INV-1009, due 15 February 2027: $180.00

You can pay, or see your other options, here:
http://127.0.0.1:33667/pay/…

If you have paid, if something is wrong, or if money is tight, you can tell us on that page. You can also choose there how we contact you.

Format One Plumbing
accounts@example.com
', NULL, 1804806000076, 1804806000124);
INSERT INTO messages VALUES ('msg_66456d82b141602565f8e', NULL, 'system', 'morning', 'email', '2027-03-12 owner@example.com', false, false, NULL, 'sent', NULL, 'owner@example.com', 'SettleMate: $200.00 came in, 0 bounced, 5 for you', 'Friday 12 March 2027

Came in: $200.00
- Plan Part Way Co: $200.00

Needs you
- Bounce Released Co: A debit of $180.00 bounced (insufficient funds). It can be collected again.
- Disputed Co: They dispute the debt, so their account is on hold.
- Refund Failed Co: A refund of $100.00 failed, so the customer has not had it.
- Overpaid Credit Co: A payment of $260.00 is $60.00 more than this customer owes. It will go towards their next invoice, unless you refund it.
- These books were restored from a backup that ends on Monday 1 March 2027, so agents and the autopilot are stopped. Later payments are read back from Pinch. Before you start them again, import your latest invoices and bank statement, pull in from Pinch, and redo any later holds, disputes, withdrawn authorities, opt-outs, and changes to agents, keys and users.

The autopilot plans 1 step today.
http://127.0.0.1:33667/
', NULL, 1804806000060, 1804806000124);
INSERT INTO messages VALUES ('msg_66456d82ceabfcc055b37', 'cus_66456d80cbab7b932f35c', 'system', 'receipt', 'email', 'pay_66456d80d9c89efe31d9f', false, false, NULL, 'sent', NULL, 'approved.debit.co@example.com', 'Your receipt from Format One Plumbing', 'Hello Approved Debit Co,

Thank you. We have received $140.00, for:

Invoice INV-1037, due 15 February 2027: $140.00

Left to pay on your account: $0.00

You can see your account, or cancel a direct debit, here:
http://127.0.0.1:33667/pay/…

Format One Plumbing
accounts@example.com
', NULL, 1804806000153, 1804806000208);
INSERT INTO messages VALUES ('msg_66456d8308e7fc08d364d', 'cus_66456d82fce51248f7da5', 'system', 'authority_confirmed', 'email', 'auth_66456d83088b4694ad3e1', false, false, NULL, 'sent', NULL, 'void.in.flight.co@example.com', 'Your direct debit request to Format One Plumbing', 'Hello Void In Flight Co,

This confirms the direct debit request that you gave us on 12 March 2027. Please keep it.

Account: Void In Flight Co, •••••123
Given by: Accounts office

We may debit this account, through Pinch Payments, for your invoices. You can cancel this at any time, through us or through your bank. If you did not agree to it, please tell us at once.

You can see your account, or cancel a direct debit, here:
http://127.0.0.1:33667/pay/…

Format One Plumbing
accounts@example.com
', NULL, 1804806000419, 1804806000492);
INSERT INTO messages VALUES ('msg_66456d82efc48ffa3dafc', 'cus_66456d82e2b7f65ffeed3', 'system', 'authority_confirmed', 'email', 'auth_66456d82ef674eae976af', false, false, NULL, 'sent', NULL, 'with.the.bank.co@example.com', 'Your direct debit request to Format One Plumbing', 'Hello With The Bank Co,

This confirms the direct debit request that you gave us on 12 March 2027. Please keep it.

Account: With The Bank Co, •••••123
Given by: Accounts office

We may debit this account, through Pinch Payments, for your invoices. You can cancel this at any time, through us or through your bank. If you did not agree to it, please tell us at once.

You can see your account, or cancel a direct debit, here:
http://127.0.0.1:33667/pay/…

Format One Plumbing
accounts@example.com
', NULL, 1804806000316, 1804806000492);
INSERT INTO messages VALUES ('msg_66456d832f99ff9d8592b', NULL, 'system', 'morning', 'email', '2027-03-13 owner@example.com', false, false, NULL, 'sent', NULL, 'owner@example.com', 'SettleMate: $140.00 came in, 1 bounced, 6 for you', 'Saturday 13 March 2027

Came in: $140.00
- Approved Debit Co: $140.00

Bounced: $170.00
- Bounce Waiting Co: $170.00 (insufficient funds)

Needs you
- Bounce Waiting Co: A debit of $170.00 bounced (insufficient funds). Pinch may try it again, so it cannot be collected another way until 20 March 2027.
- Bounce Released Co: A debit of $180.00 bounced (insufficient funds). It can be collected again.
- Disputed Co: They dispute the debt, so their account is on hold.
- Refund Failed Co: A refund of $100.00 failed, so the customer has not had it.
- Overpaid Credit Co: A payment of $260.00 is $60.00 more than this customer owes. It will go towards their next invoice, unless you refund it.
- These books were restored from a backup that ends on Monday 1 March 2027, so agents and the autopilot are stopped. Later payments are read back from Pinch. Before you start them again, import your latest invoices and bank statement, pull in from Pinch, and redo any later holds, disputes, withdrawn authorities, opt-outs, and changes to agents, keys and users.

The autopilot is off. It would take 0 steps today.
http://127.0.0.1:33667/
', NULL, 1804892400578, 1804892400596);
INSERT INTO messages VALUES ('msg_66456d8367e65732e616c', NULL, 'system', 'morning', 'email', '2027-03-14 owner@example.com', false, false, NULL, 'sent', NULL, 'owner@example.com', 'SettleMate: $0.00 came in, 1 bounced, 7 for you', 'Sunday 14 March 2027

Bounced: $300.00
- Refund Goodwill Bounced Co: $300.00 (blocked by bank)

Needs you
- Refund Goodwill Bounced Co: A debit of $300.00 bounced (blocked by bank). That bank account cannot be debited again without a new authority.
- Bounce Waiting Co: A debit of $170.00 bounced (insufficient funds). Pinch may try it again, so it cannot be collected another way until 20 March 2027.
- Bounce Released Co: A debit of $180.00 bounced (insufficient funds). It can be collected again.
- Disputed Co: They dispute the debt, so their account is on hold.
- Refund Failed Co: A refund of $100.00 failed, so the customer has not had it.
- Overpaid Credit Co: A payment of $260.00 is $60.00 more than this customer owes. It will go towards their next invoice, unless you refund it.
- These books were restored from a backup that ends on Monday 1 March 2027, so agents and the autopilot are stopped. Later payments are read back from Pinch. Before you start them again, import your latest invoices and bank statement, pull in from Pinch, and redo any later holds, disputes, withdrawn authorities, opt-outs, and changes to agents, keys and users.

The autopilot is off. It would take 1 step today.
http://127.0.0.1:33667/
', NULL, 1804978800809, 1804978800824);
INSERT INTO messages VALUES ('msg_66456d83804384a38e58c', NULL, 'system', 'morning', 'email', '2027-03-15 owner@example.com', false, false, NULL, 'sent', NULL, 'owner@example.com', 'SettleMate: $0.00 came in, 0 bounced, 7 for you', 'Monday 15 March 2027

Needs you
- Refund Goodwill Bounced Co: A debit of $300.00 bounced (blocked by bank). That bank account cannot be debited again without a new authority.
- Bounce Waiting Co: A debit of $170.00 bounced (insufficient funds). Pinch may try it again, so it cannot be collected another way until 20 March 2027.
- Bounce Released Co: A debit of $180.00 bounced (insufficient funds). It can be collected again.
- Disputed Co: They dispute the debt, so their account is on hold.
- Refund Failed Co: A refund of $100.00 failed, so the customer has not had it.
- Overpaid Credit Co: A payment of $260.00 is $60.00 more than this customer owes. It will go towards their next invoice, unless you refund it.
- These books were restored from a backup that ends on Monday 1 March 2027, so agents and the autopilot are stopped. Later payments are read back from Pinch. Before you start them again, import your latest invoices and bank statement, pull in from Pinch, and redo any later holds, disputes, withdrawn authorities, opt-outs, and changes to agents, keys and users.

The autopilot is off. It would take 2 steps today.
http://127.0.0.1:33667/
', NULL, 1805065200049, 1805065200111);
INSERT INTO messages VALUES ('msg_66456d83df61543ec7b9c', 'cus_66456d83d5751a170cc54', 'system', 'authority_confirmed', 'email', 'auth_66456d83df291f063a855', false, false, NULL, 'sent', NULL, 'scheduled.debit.co@example.com', 'Your direct debit request to Format One Plumbing', 'Hello Scheduled Debit Co,

This confirms the direct debit request that you gave us on 15 March 2027. Please keep it.

Account: Scheduled Debit Co, •••••123
Given by: Accounts office

We may debit this account, through Pinch Payments, for your invoices. You can cancel this at any time, through us or through your bank. If you did not agree to it, please tell us at once.

You can see your account, or cancel a direct debit, here:
http://127.0.0.1:33667/pay/…

Format One Plumbing
accounts@example.com
', NULL, 1805065200442, 1805065200509);
INSERT INTO messages VALUES ('msg_66456d84573fcb0fb841a', 'cus_66456d8446fcb2124e9ce', 'system', 'authority_confirmed', 'email', 'auth_66456d8455f10e49fe056', false, false, NULL, 'sent', NULL, 'approval.waiting.co@example.com', 'Your direct debit request to Format One Plumbing', 'Hello Approval Waiting Co,

This confirms the direct debit request that you gave us on 15 March 2027. Please keep it.

Account: Approval Waiting Co, •••••123
Given by: Accounts office

We may debit this account, through Pinch Payments, for your invoices. You can cancel this at any time, through us or through your bank. If you did not agree to it, please tell us at once.

You can see your account, or cancel a direct debit, here:
http://127.0.0.1:33667/pay/…

Format One Plumbing
accounts@example.com
', NULL, 1805065200928, 1805065201047);
INSERT INTO messages VALUES ('msg_66456d8438cf6c00aeb2b', 'cus_66456d842bf1554805b95', 'system', 'authority_confirmed', 'email', 'auth_66456d843868cdc86b274', false, false, NULL, 'sent', NULL, 'approval.given.co@example.com', 'Your direct debit request to Format One Plumbing', 'Hello Approval Given Co,

This confirms the direct debit request that you gave us on 15 March 2027. Please keep it.

Account: Approval Given Co, •••••123
Given by: Accounts office

We may debit this account, through Pinch Payments, for your invoices. You can cancel this at any time, through us or through your bank. If you did not agree to it, please tell us at once.

You can see your account, or cancel a direct debit, here:
http://127.0.0.1:33667/pay/…

Format One Plumbing
accounts@example.com
', NULL, 1805065200804, 1805065201047);
INSERT INTO messages VALUES ('msg_66456d84459f84d3c662a', 'cus_66456d843bbb17809d8fb', 'system', 'authority_confirmed', 'email', 'auth_66456d8444f361850b5cd', false, false, NULL, 'sent', NULL, 'approval.denied.co@example.com', 'Your direct debit request to Format One Plumbing', 'Hello Approval Denied Co,

This confirms the direct debit request that you gave us on 15 March 2027. Please keep it.

Account: Approval Denied Co, •••••123
Given by: Accounts office

We may debit this account, through Pinch Payments, for your invoices. You can cancel this at any time, through us or through your bank. If you did not agree to it, please tell us at once.

You can see your account, or cancel a direct debit, here:
http://127.0.0.1:33667/pay/…

Format One Plumbing
accounts@example.com
', NULL, 1805065200858, 1805065201047);
INSERT INTO messages VALUES ('msg_66456d848f6705e28b9a7', 'cus_66456d848744dcb2486af', 'admin', 'payment_link', 'email', NULL, false, true, NULL, 'sent', NULL, 'open.checkout.co@example.com', 'Your account with Format One Plumbing', 'Hello Open Checkout Co,

Here is the link to your account. There is $370.00 to pay:

Invoice INV-1046, due 15 February 2027: $370.00

You can pay, or see your other options, here:
http://127.0.0.1:33667/pay/…

If you have paid, if something is wrong, or if money is tight, you can tell us on that page. You can also choose there how we contact you.

Format One Plumbing
accounts@example.com
', NULL, 1805065201158, 1805065201654);

INSERT INTO payment_totals VALUES ('settled', '2027-03-05', 'collector', 11, 235000);
INSERT INTO payment_totals VALUES ('held', '', 'collector', 0, 0);
INSERT INTO payment_totals VALUES ('scheduled', '', 'collector', 3, 52000);
INSERT INTO payment_totals VALUES ('held', '', 'scoped', 0, 0);
INSERT INTO payment_totals VALUES ('scheduled', '', 'scoped', 1, 36000);
INSERT INTO payment_totals VALUES ('cancelled', '', 'collector', 1, 0);
INSERT INTO payment_totals VALUES ('settled', '2027-03-08', 'collector', 1, 20000);
INSERT INTO payment_totals VALUES ('processing', '', 'customer', 0, 0);
INSERT INTO payment_totals VALUES ('processing', '', 'collector', 2, 58000);
INSERT INTO payment_totals VALUES ('dishonoured', '', 'collector', 3, 55000);
INSERT INTO payment_totals VALUES ('approved', '', 'collector', 1, 14000);
INSERT INTO payment_totals VALUES ('approved', '', 'customer', 0, 0);
INSERT INTO payment_totals VALUES ('settled', '2027-03-03', 'customer', 1, 19000);
INSERT INTO payment_totals VALUES ('settled', '2027-03-15', 'collector', 1, 20000);

INSERT INTO payments VALUES ('pay_66456d774d5fa2c72bce6', 'cus_66456d771293ef8e74a49', 'external', 'scheduled', 30000, 0, 0, 0, 'Set up in Pinch', '2027-03-25', NULL, NULL, NULL, 'pinch-webhook', NULL, 'pmt_E9W1erxMnlBo1Q', NULL, NULL, NULL, NULL, NULL, NULL, 0, 1803855600832, DEFAULT, DEFAULT);
INSERT INTO payments VALUES ('pay_66456d7748ac45dd34937', 'cus_66456d7723e17485f6439', 'external', 'scheduled', 9900, 0, 0, 9900, 'Set up in Pinch', '2027-03-25', NULL, NULL, NULL, 'pinch-webhook', NULL, 'pmt_HZcLu6RqIOW19T', NULL, NULL, NULL, NULL, NULL, NULL, 1, 1803855600798, DEFAULT, DEFAULT);
INSERT INTO payments VALUES ('pay_66456d7a2b5a7252436b3', 'cus_66456d7a13d7e378e3f63', 'instalment', 'scheduled', 20000, 0, 0, 0, 'Repairs', '2027-03-16', 'auth_66456d7a2521b02a75705', 'req_66456d7a29a5185d179f7', 'plan_66456d7a29cc401500da5', 'collector', '2027-03-01', 'pmt_zXIyLr41Z4lIOn', NULL, NULL, NULL, NULL, NULL, NULL, 2, 1803856500629, DEFAULT, DEFAULT);
INSERT INTO payments VALUES ('pay_66456d7a2cb523473a031', 'cus_66456d7a13d7e378e3f63', 'instalment', 'scheduled', 20000, 0, 0, 0, 'Repairs', '2027-03-23', 'auth_66456d7a2521b02a75705', 'req_66456d7a29a5185d179f7', 'plan_66456d7a29cc401500da5', 'collector', '2027-03-01', 'pmt_UZJQwWSr4c4l2u', NULL, NULL, NULL, NULL, NULL, NULL, 2, 1803856500629, DEFAULT, DEFAULT);
INSERT INTO payments VALUES ('pay_66456d7bbcff44e357534', 'cus_66456d7bb6c0384a32ea4', 'transfer', 'settled', 20000, 0, 0, 0, '', '2027-03-01', NULL, NULL, NULL, 'admin', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'pay_66456d7bbcff44e357534', 0, 1803856502284, DEFAULT, DEFAULT);
INSERT INTO payments VALUES ('pay_66456d7bc7f8138dbec93', 'cus_66456d7bc103bee1a5cf8', 'cash', 'settled', 5000, 0, 0, 0, '', '2027-03-01', NULL, NULL, NULL, 'admin', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'pay_66456d7bc7f8138dbec93', 0, 1803856502329, DEFAULT, DEFAULT);
INSERT INTO payments VALUES ('pay_66456d7bd5903fad25fc4', 'cus_66456d7bcd3b30e134ce7', 'credit', 'settled', 6000, 0, 0, 0, '', '2027-03-01', NULL, NULL, NULL, 'admin', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'pay_66456d7bd5903fad25fc4', 0, 1803856502383, DEFAULT, DEFAULT);
INSERT INTO payments VALUES ('pay_66456d7bf4ae375fe22e7', 'cus_66456d7be94d6258a969a', 'write_off', 'settled', 20000, 0, 0, 0, '', '2027-03-01', NULL, NULL, NULL, 'admin', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'pay_66456d7bf4ae375fe22e7', 0, 1803856502512, DEFAULT, DEFAULT);
INSERT INTO payments VALUES ('pay_66456d7c010fc8338b5be', 'cus_66456d7bfba7ed1e3bb92', 'transfer', 'settled', 26000, 6000, 0, 0, '', '2027-03-01', NULL, NULL, NULL, 'admin', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'pay_66456d7c010fc8338b5be', 0, 1803856502563, DEFAULT, DEFAULT);
INSERT INTO payments VALUES ('pay_66456d7c1fed150838b4f', 'cus_66456d7c1a621d9377ed5', 'write_off', 'settled', 20000, 0, 0, 0, '', '2027-03-01', NULL, NULL, NULL, 'admin', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'pay_66456d7c1fed150838b4f', 0, 1803856502689, DEFAULT, DEFAULT);
INSERT INTO payments VALUES ('pay_66456d7c2a2c4c9f33e2e', 'cus_66456d7c24360c21a1cd4', 'transfer', 'cancelled', 12500, 0, 0, 0, '', '2027-03-01', NULL, NULL, NULL, 'admin', NULL, NULL, NULL, NULL, NULL, 'Entered by mistake', NULL, 'pay_66456d7c2a2c4c9f33e2e', 1, 1803856502731, DEFAULT, DEFAULT);
INSERT INTO payments VALUES ('pay_66456d7c0dc7130020cc6', 'cus_66456d7c07f08e48bb94f', 'transfer', 'settled', 27000, 0, 0, 7000, '', '2027-03-01', NULL, NULL, NULL, 'admin', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'pay_66456d7c0dc7130020cc6', 1, 1803856502615, DEFAULT, DEFAULT);
INSERT INTO payments VALUES ('pay_66456d7c42f90a44acd67', 'cus_66456d7c32580b2d9eeb1', 'transfer', 'settled', 7000, 0, 0, 0, 'Moved from another payment', '2027-03-01', NULL, NULL, NULL, 'admin', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'pay_66456d7c42f90a44acd67', 0, 1803856502806, DEFAULT, DEFAULT);
INSERT INTO payments VALUES ('pay_66456d7c176983733d57d', 'cus_66456d7c120fe9b1f8776', 'transfer', 'settled', 28000, 0, 8000, 0, '', '2027-03-01', NULL, NULL, NULL, 'admin', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'pay_66456d7c176983733d57d', 1, 1803856502654, DEFAULT, DEFAULT);
INSERT INTO payments VALUES ('pay_66456d7c9a37cd378dd65', 'cus_66456d7c945f210e99100', 'credit', 'settled', 12000, 0, 0, 0, 'Credit CN-205', '2027-03-01', NULL, NULL, NULL, 'admin', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, 1803856503183, DEFAULT, DEFAULT);
INSERT INTO payments VALUES ('pay_66456d7b7c11b1036dadc', 'cus_66456d7b6b34efdb60e62', 'debit', 'settled', 30000, 0, 0, 0, 'Repairs', '2027-03-01', 'auth_66456d7b778bdd431d8f2', 'req_66456d7b7be3faed9a216', NULL, 'collector', '2027-03-01', 'pmt_fi8yJyBshWYRwt', NULL, NULL, '2027-03-05', NULL, NULL, NULL, 6, 1803856502013, DEFAULT, DEFAULT);
INSERT INTO payments VALUES ('pay_66456d7b65df8b0207e30', 'cus_66456d7b539bfb04b52cd', 'debit', 'cancelled', 30000, 0, 30000, 0, 'Repairs', '2027-03-01', 'auth_66456d7b60c0d211929b8', 'req_66456d7b65b322f582f85', NULL, 'collector', '2027-03-01', 'pmt_ZY0nChF6Y40raF', NULL, NULL, NULL, NULL, NULL, NULL, 5, 1803856501924, DEFAULT, DEFAULT);
INSERT INTO payments VALUES ('pay_66456d7a2a05e9d46ac57', 'cus_66456d7a13d7e378e3f63', 'instalment', 'settled', 20000, 0, 0, 0, 'Repairs', '2027-03-02', 'auth_66456d7a2521b02a75705', 'req_66456d7a29a5185d179f7', 'plan_66456d7a29cc401500da5', 'collector', '2027-03-01', 'pmt_LeNEe8PowKCX8c', NULL, NULL, '2027-03-08', NULL, NULL, NULL, 5, 1803856500629, DEFAULT, DEFAULT);
INSERT INTO payments VALUES ('pay_66456d7b22c3a8147940d', 'cus_66456d7b12b944788f926', 'debit', 'settled', 30000, 0, 10000, 0, 'Repairs', '2027-03-01', 'auth_66456d7b1e7048c1e1d58', 'req_66456d7b229df2cb2c287', NULL, 'collector', '2027-03-01', 'pmt_C0hU3Wi5BcT4Rh', NULL, NULL, '2027-03-05', NULL, NULL, NULL, 5, 1803856501648, DEFAULT, DEFAULT);
INSERT INTO payments VALUES ('pay_66456d7a2af705d73ab36', 'cus_66456d7a13d7e378e3f63', 'instalment', 'settled', 20000, 0, 0, 0, 'Repairs', '2027-03-09', 'auth_66456d7a2521b02a75705', 'req_66456d7a29a5185d179f7', 'plan_66456d7a29cc401500da5', 'collector', '2027-03-01', 'pmt_aA79RPOtINod3E', NULL, NULL, '2027-03-15', NULL, NULL, NULL, 5, 1803856500629, DEFAULT, DEFAULT);
INSERT INTO payments VALUES ('pay_66456d7b4b66ccfa74a04', 'cus_66456d7b28e881783ab88', 'debit', 'settled', 30000, 0, 10000, 0, 'Repairs', '2027-03-01', 'auth_66456d7b46a5180d56915', 'req_66456d7b4b0643e03e7ec', NULL, 'collector', '2027-03-01', 'pmt_iYRGxbdhI1xHzA', NULL, NULL, '2027-03-05', NULL, NULL, NULL, 5, 1803856501811, DEFAULT, DEFAULT);
INSERT INTO payments VALUES ('pay_66456d7cfb7b06214e3ff', 'cus_66456d7a365b5872c6156', 'link', 'settled', 19000, 0, 0, 0, 'Paid online', '2027-03-01', NULL, NULL, NULL, 'customer', NULL, 'pmt_q0AqiaktYg73Wo', NULL, NULL, '2027-03-03', NULL, NULL, NULL, 2, 1803942903585, DEFAULT, DEFAULT);
INSERT INTO payments VALUES ('pay_66456d7e13d60d9c07821', 'cus_66456d7b539bfb04b52cd', 'credit', 'settled', 30000, 0, 0, 0, 'In place of a refunded payment', '2027-03-03', NULL, NULL, NULL, 'admin', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, 1804028400737, DEFAULT, DEFAULT);
INSERT INTO payments VALUES ('pay_66456d7cd732423e5f082', 'cus_66456d7c945fdfb155c54', 'debit', 'settled', 10000, 0, 0, 0, 'Repairs', '2027-03-01', 'auth_66456d7cd1fe73df486bd', 'req_66456d7cd708f7f290ad4', NULL, 'collector', '2027-03-01', 'pmt_8jLa2Nozv1HH5b', NULL, NULL, '2027-03-05', NULL, NULL, NULL, 4, 1803856503437, DEFAULT, DEFAULT);
INSERT INTO payments VALUES ('pay_66456d79ee73daafc2f3b', 'cus_66456d79dda9208cda0c6', 'debit', 'settled', 15000, 0, 0, 0, 'Repairs', '2027-03-01', 'auth_66456d79e68d426a198da', 'req_66456d79ee14aa3c7bc40', NULL, 'collector', '2027-03-01', 'pmt_fqs1s9w4ESmdEp', NULL, NULL, '2027-03-05', NULL, NULL, NULL, 4, 1803856500377, DEFAULT, DEFAULT);
INSERT INTO payments VALUES ('pay_66456d7bad3945efb3820', 'cus_66456d7b9bf039c1c938c', 'debit', 'settled', 40000, 0, 0, 0, 'Repairs', '2027-03-01', 'auth_66456d7ba8948d3334514', 'req_66456d7bad07ccd83719b', NULL, 'collector', '2027-03-01', 'pmt_vc1YJmwVFBar8C', NULL, NULL, '2027-03-05', NULL, NULL, NULL, 4, 1803856502217, DEFAULT, DEFAULT);
INSERT INTO payments VALUES ('pay_66456d7cb80d90ebacbe0', 'cus_66456d7c945f988e0c5e8', 'debit', 'settled', 10000, 0, 0, 0, 'Repairs', '2027-03-01', 'auth_66456d7cb110d63df3042', 'req_66456d7cb6f2586ef6162', NULL, 'collector', '2027-03-01', 'pmt_WGDtCGVgM2JCrM', NULL, NULL, '2027-03-05', NULL, NULL, NULL, 4, 1803856503300, DEFAULT, DEFAULT);
INSERT INTO payments VALUES ('pay_66456d797f6cd040a9b98', 'cus_66456d77748692eded003', 'external', 'settled', 21000, 0, 0, 0, 'Repairs', '2027-03-01', NULL, NULL, NULL, 'pinch-webhook', NULL, 'pmt_OkPlbJRVGdiUdN', NULL, NULL, '2027-03-05', NULL, NULL, NULL, 3, 1803855902217, DEFAULT, DEFAULT);
INSERT INTO payments VALUES ('pay_66456d7cc6d736270110c', 'cus_66456d7c945fbfeee1303', 'debit', 'settled', 10000, 0, 0, 0, 'Repairs', '2027-03-01', 'auth_66456d7cc110b00db9318', 'req_66456d7cc6b72971f0735', NULL, 'collector', '2027-03-01', 'pmt_kYOjzmK1IRiyMY', NULL, NULL, '2027-03-05', NULL, NULL, NULL, 4, 1803856503371, DEFAULT, DEFAULT);
INSERT INTO payments VALUES ('pay_66456d7b956c37c3dd07a', 'cus_66456d7b8278dff1c0cd2', 'debit', 'settled', 40000, 0, 0, 0, 'Repairs', '2027-03-01', 'auth_66456d7b8e93c77219287', 'req_66456d7b953b6ee93d730', NULL, 'collector', '2027-03-01', 'pmt_QTVR4zgEnslwAr', NULL, NULL, '2027-03-05', NULL, NULL, NULL, 4, 1803856502114, DEFAULT, DEFAULT);
INSERT INTO payments VALUES ('pay_66456d7ade9b959d65aec', 'cus_66456d7accec08a5e6e0d', 'debit', 'settled', 30000, 0, 10000, 0, 'Repairs', '2027-03-01', 'auth_66456d7ada64fc83edeef', 'req_66456d7ade57c6e48553c', NULL, 'collector', '2027-03-01', 'pmt_IOmaeuhScSy6kj', NULL, NULL, '2027-03-05', NULL, NULL, NULL, 5, 1803856501367, DEFAULT, DEFAULT);
INSERT INTO payments VALUES ('pay_66456d7f49554d00ea269', 'cus_66456d7accec08a5e6e0d', 'credit', 'settled', 10000, 0, 0, 0, 'In place of a refunded payment', '2027-03-08', NULL, NULL, NULL, 'admin', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, 1804460400204, DEFAULT, DEFAULT);
INSERT INTO payments VALUES ('pay_66456d83cef26fbe94be3', 'cus_66456d7b28e881783ab88', 'credit', 'settled', 10000, 0, 0, 0, 'In place of a refunded payment', '2027-03-15', NULL, NULL, NULL, 'admin', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, 1805065200371, DEFAULT, DEFAULT);
INSERT INTO payments VALUES ('pay_66456d7f5444af6e2ff6b', 'cus_66456d7afc24aae8deb07', 'credit', 'settled', 10000, 0, 0, 0, 'In place of a refunded payment', '2027-03-08', NULL, NULL, NULL, 'admin', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, 1804460400248, DEFAULT, DEFAULT);
INSERT INTO payments VALUES ('pay_66456d7f69b57ebf676da', 'cus_66456d7b6b34efdb60e62', 'credit', 'cancelled', 10000, 0, 0, 0, 'In place of a refunded payment', '2027-03-08', NULL, NULL, NULL, 'admin', NULL, NULL, NULL, NULL, NULL, 'The refund failed', NULL, NULL, 1, 1804460400335, DEFAULT, DEFAULT);
INSERT INTO payments VALUES ('pay_66456d7f5eebda9c7aab9', 'cus_66456d7b12b944788f926', 'credit', 'cancelled', 10000, 0, 0, 0, 'In place of a refunded payment', '2027-03-08', NULL, NULL, NULL, 'admin', NULL, NULL, NULL, NULL, NULL, 'The refund has gone through', NULL, NULL, 1, 1804460400288, DEFAULT, DEFAULT);
INSERT INTO payments VALUES ('pay_66456d7a0791d6c0b9d05', 'cus_66456d79f581b79fd46e1', 'debit', 'dishonoured', 18000, 0, 0, 0, 'Repairs #insufficient-funds', '2027-03-01', 'auth_66456d7a009daeddd3e27', 'req_66456d7a06793e2a5ce10', NULL, 'collector', '2027-03-01', 'pmt_6LtXQhtMuq3BG1', 'insufficient-funds', NULL, NULL, NULL, NULL, NULL, 4, 1803856500486, DEFAULT, DEFAULT);
INSERT INTO payments VALUES ('pay_66456d80ecdc9b39461ff', 'cus_66456d80deee8e7252a91', 'debit', 'dishonoured', 17000, 0, 0, 0, 'Repairs #insufficient-funds', '2027-03-10', 'auth_66456d80e98ae18eaa24f', 'req_66456d80ecb8562c3eec6', NULL, 'collector', '2027-03-10', 'pmt_yFDXYQHLi5SizB', 'insufficient-funds', 1805461200000, NULL, NULL, NULL, NULL, 3, 1804633200306, DEFAULT, DEFAULT);
INSERT INTO payments VALUES ('pay_66456d80d9c89efe31d9f', 'cus_66456d80cbab7b932f35c', 'debit', 'approved', 14000, 0, 0, 0, 'Repairs', '2027-03-10', 'auth_66456d80d58b1183de90c', 'req_66456d80d9aa4f3dff9c3', NULL, 'collector', '2027-03-10', 'pmt_uDgW88A0jT7Lf5', NULL, NULL, NULL, NULL, NULL, NULL, 3, 1804633200228, DEFAULT, DEFAULT);
INSERT INTO payments VALUES ('pay_66456d82f60cc5f132adf', 'cus_66456d82e2b7f65ffeed3', 'debit', 'processing', 13000, 0, 0, 0, 'Repairs', '2027-03-12', 'auth_66456d82ef674eae976af', 'req_66456d82f5e916efe16ff', NULL, 'collector', '2027-03-12', 'pmt_HbxpadMBkIoXiK', NULL, NULL, NULL, NULL, NULL, NULL, 2, 1804806000339, DEFAULT, DEFAULT);
INSERT INTO payments VALUES ('pay_66456d830c5f1f953426c', 'cus_66456d82fce51248f7da5', 'debit', 'processing', 45000, 0, 0, 0, 'Repairs', '2027-03-12', 'auth_66456d83088b4694ad3e1', 'req_66456d830c44f6670ccc0', NULL, 'collector', '2027-03-12', 'pmt_uEobhvEzvYLBDo', NULL, NULL, NULL, NULL, NULL, NULL, 2, 1804806000433, DEFAULT, DEFAULT);
INSERT INTO payments VALUES ('pay_66456d7b0d4c9cf21c763', 'cus_66456d7afc24aae8deb07', 'debit', 'dishonoured', 30000, 0, 10000, 0, 'Repairs', '2027-03-01', 'auth_66456d7b06a02a5b50180', 'req_66456d7b0c066d4fecae8', NULL, 'collector', '2027-03-01', 'pmt_FcAXgXJE9suzNB', 'blocked-by-bank', NULL, NULL, NULL, NULL, NULL, 6, 1803856501557, DEFAULT, DEFAULT);
INSERT INTO payments VALUES ('pay_66456d7af660ba40cfff1', 'cus_66456d7ae5432434fe404', 'debit', 'settled', 30000, 0, 10000, 0, 'Repairs', '2027-03-01', 'auth_66456d7af0656b7e1d99f', 'req_66456d7af632fb584c1e0', NULL, 'collector', '2027-03-01', 'pmt_c8mqbaFQDQeSSZ', NULL, NULL, '2027-03-05', NULL, NULL, NULL, 5, 1803856501464, DEFAULT, DEFAULT);
INSERT INTO payments VALUES ('pay_66456d83c6a10e71955bc', 'cus_66456d7ae5432434fe404', 'credit', 'settled', 10000, 0, 0, 0, 'In place of a refunded payment', '2027-03-15', NULL, NULL, NULL, 'admin', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, 1805065200338, DEFAULT, DEFAULT);
INSERT INTO payments VALUES ('pay_66456d83e3cc2070695dd', 'cus_66456d83d5751a170cc54', 'debit', 'scheduled', 12000, 0, 0, 0, 'Repairs', '2027-03-22', 'auth_66456d83df291f063a855', 'req_66456d83e33a5d078d29c', NULL, 'collector', '2027-03-15', 'pmt_zrjgqhAMp9tT8F', NULL, NULL, NULL, NULL, NULL, NULL, 1, 1805065200456, DEFAULT, DEFAULT);
INSERT INTO payments VALUES ('pay_66456d8425218bc9ff9da', 'cus_66456d79cfb0457b79f3e', 'transfer', 'settled', 34400, 0, 0, 0, 'Transfer from Bank Confirmed Co', '2027-03-12', NULL, NULL, NULL, 'admin', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'pay_66456d8425218bc9ff9da', 0, 1805065200722, DEFAULT, DEFAULT);
INSERT INTO payments VALUES ('pay_66456d8466b3dac088058', 'cus_66456d842bf1554805b95', 'debit', 'scheduled', 36000, 0, 0, 0, 'Repairs', '2027-03-15', 'auth_66456d843868cdc86b274', 'req_66456d846685a4926a1a2', NULL, 'scoped', '2027-03-15', 'pmt_rxVqjFZQzJoYAo', NULL, NULL, NULL, NULL, NULL, NULL, 1, 1805065200994, DEFAULT, DEFAULT);

INSERT INTO payout_items VALUES ('tra_oTSJmxKdPsudif', 'tra_oTSJmxKdPsudif.24c98eea0392a097', 'Settlement', 'pmt_q0AqiaktYg73Wo', 19000, 505, 18495);
INSERT INTO payout_items VALUES ('tra_oTSJmxKdPsudif', 'tra_oTSJmxKdPsudif.b0735e5ea867e3bb', 'Dishonour', 'pmt_6LtXQhtMuq3BG1', 0, 500, -500);
INSERT INTO payout_items VALUES ('tra_u8mJoBJXZv3wcA', 'tra_u8mJoBJXZv3wcA.3bc6a8ea7068c4f2', 'Settlement', 'pmt_OkPlbJRVGdiUdN', 21000, 240, 20760);
INSERT INTO payout_items VALUES ('tra_u8mJoBJXZv3wcA', 'tra_u8mJoBJXZv3wcA.38546d9242aac0ad', 'Settlement', 'pmt_fqs1s9w4ESmdEp', 15000, 180, 14820);
INSERT INTO payout_items VALUES ('tra_u8mJoBJXZv3wcA', 'tra_u8mJoBJXZv3wcA.5e471632377629ff', 'Settlement', 'pmt_IOmaeuhScSy6kj', 30000, 330, 29670);
INSERT INTO payout_items VALUES ('tra_u8mJoBJXZv3wcA', 'tra_u8mJoBJXZv3wcA.cd7a5b06bbdb297f', 'Settlement', 'pmt_c8mqbaFQDQeSSZ', 30000, 330, 29670);
INSERT INTO payout_items VALUES ('tra_u8mJoBJXZv3wcA', 'tra_u8mJoBJXZv3wcA.030fd46e1d2dfce0', 'Settlement', 'pmt_FcAXgXJE9suzNB', 30000, 330, 29670);
INSERT INTO payout_items VALUES ('tra_u8mJoBJXZv3wcA', 'tra_u8mJoBJXZv3wcA.d795310ad7734471', 'Settlement', 'pmt_C0hU3Wi5BcT4Rh', 30000, 330, 29670);
INSERT INTO payout_items VALUES ('tra_u8mJoBJXZv3wcA', 'tra_u8mJoBJXZv3wcA.f1da6c764e599d35', 'Settlement', 'pmt_iYRGxbdhI1xHzA', 30000, 330, 29670);
INSERT INTO payout_items VALUES ('tra_u8mJoBJXZv3wcA', 'tra_u8mJoBJXZv3wcA.bb3e266fb370d282', 'Settlement', 'pmt_fi8yJyBshWYRwt', 30000, 330, 29670);
INSERT INTO payout_items VALUES ('tra_u8mJoBJXZv3wcA', 'tra_u8mJoBJXZv3wcA.01fc909be18ac5f1', 'Settlement', 'pmt_QTVR4zgEnslwAr', 40000, 430, 39570);
INSERT INTO payout_items VALUES ('tra_u8mJoBJXZv3wcA', 'tra_u8mJoBJXZv3wcA.946eb3c312685257', 'Settlement', 'pmt_vc1YJmwVFBar8C', 40000, 430, 39570);
INSERT INTO payout_items VALUES ('tra_u8mJoBJXZv3wcA', 'tra_u8mJoBJXZv3wcA.4f5c94c2b13ad073', 'Settlement', 'pmt_WGDtCGVgM2JCrM', 10000, 130, 9870);
INSERT INTO payout_items VALUES ('tra_u8mJoBJXZv3wcA', 'tra_u8mJoBJXZv3wcA.95f4c15037f0b8de', 'Settlement', 'pmt_kYOjzmK1IRiyMY', 10000, 130, 9870);
INSERT INTO payout_items VALUES ('tra_u8mJoBJXZv3wcA', 'tra_u8mJoBJXZv3wcA.f11c225e82a290da', 'Settlement', 'pmt_8jLa2Nozv1HH5b', 10000, 130, 9870);
INSERT INTO payout_items VALUES ('tra_uBZcUYdDjgWUgG', 'tra_uBZcUYdDjgWUgG.59a5d53d4249e0b9', 'Settlement', 'pmt_LeNEe8PowKCX8c', 20000, 230, 19770);
INSERT INTO payout_items VALUES ('tra_6saeqvItTM5zQU', 'tra_6saeqvItTM5zQU.4317f08394fc6be1', 'Settlement', 'pmt_aA79RPOtINod3E', 20000, 230, 19770);
INSERT INTO payout_items VALUES ('tra_6saeqvItTM5zQU', 'tra_6saeqvItTM5zQU.8ddf04ccb17e1ad3', 'Dishonour', 'pmt_FcAXgXJE9suzNB', -30000, 500, -30500);
INSERT INTO payout_items VALUES ('tra_6saeqvItTM5zQU', 'tra_6saeqvItTM5zQU.176fc70cb0c539ff', 'Dishonour', 'pmt_yFDXYQHLi5SizB', 0, 500, -500);
INSERT INTO payout_items VALUES ('tra_6saeqvItTM5zQU', 'tra_6saeqvItTM5zQU.07b5ee48a5b49863', 'Refund', 'ref_CUFFgurTwD4GE0', -10000, 0, -10000);
INSERT INTO payout_items VALUES ('tra_6saeqvItTM5zQU', 'tra_6saeqvItTM5zQU.ec6c8680a5690887', 'Refund', 'ref_k3mEQwK4RYIw8L', -10000, 0, -10000);
INSERT INTO payout_items VALUES ('tra_6saeqvItTM5zQU', 'tra_6saeqvItTM5zQU.7ddad28ad35f8b37', 'Refund', 'ref_CAzEJ58e8tCukJ', -10000, 0, -10000);

INSERT INTO payouts VALUES ('tra_oTSJmxKdPsudif', '2027-03-03', 'complete', 'tra_oTSJmxKdPsudif', 17995, 1005, 17995, 0, DEFAULT);
INSERT INTO payouts VALUES ('tra_u8mJoBJXZv3wcA', '2027-03-05', 'complete', 'tra_u8mJoBJXZv3wcA', 322350, 3650, 322350, 0, DEFAULT);
INSERT INTO payouts VALUES ('tra_uBZcUYdDjgWUgG', '2027-03-08', 'complete', 'tra_uBZcUYdDjgWUgG', 19770, 230, 19770, 0, DEFAULT);
INSERT INTO payouts VALUES ('tra_6saeqvItTM5zQU', '2027-03-15', 'negative-balance', 'tra_6saeqvItTM5zQU', -41230, 1230, -41230, 0, DEFAULT);

INSERT INTO plans VALUES ('plan_66456d7a29cc401500da5', 'cus_66456d7a13d7e378e3f63', 'req_66456d7a29a5185d179f7', 'active', 80000, 4, 'weekly', '2027-03-02', 'Repairs', 'pln_TduESiPtHE03k7', 'sub_La6XdDiiPimQyF', 1803856500629);

INSERT INTO promises VALUES ('promise_66456d7fdd3bee19d99cc', 'cus_66456d7fc39c8829c0801', 24000, '2027-03-24', 0, 1804460400810);

INSERT INTO report_parts VALUES ('report_66456d83ef647810ea0d5', 0, '{"summary":{"invoices":2,"escalations":0,"by_status":{"unpaid":1,"reconciled":1},"amount_at_risk_by_asset":{"UNSPECIFIED":{"owed":"70","held":"0"}},"amount_uncredited_by_asset":{}},"ledger":[{"invoice_id":"A-1","buyer":null,"asset":null,"network":null,"status":"reconciled","escalation_required":false,"delivered":null,"amount_due":"50","amount_paid":"50","amount_uncredited":{},"amount_at_risk":"0","risk_direction":"none","findings":[]},{"invoice_id":"A-2","buyer":null,"asset":null,"network":null,"status":"unpaid","escalation_required":false,"delivered":null,"amount_due":"70","amount_paid":"0","amount_uncredited":{},"amount_at_risk":"70","risk_direction":"owed","findings":[{"kind":"unpaid"}]}],"orphans":[]}');

INSERT INTO requests VALUES ('req_66456d79ee14aa3c7bc40', 'collector', 'charge_now', 'cus_66456d79dda9208cda0c6', 'req_66456d79ee14aa3c7bc40', NULL, 'aa87afd1afa231bd2c482a26bf2be1e5', 'done', 1803856500408, NULL, NULL, NULL, 1803856500377);
INSERT INTO requests VALUES ('req_66456d7a06793e2a5ce10', 'collector', 'charge_now', 'cus_66456d79f581b79fd46e1', 'req_66456d7a06793e2a5ce10', NULL, '5cb41b7c84916bf7930ed6276c1997ad', 'done', 1803856500503, NULL, NULL, NULL, 1803856500486);
INSERT INTO requests VALUES ('req_66456d830c44f6670ccc0', 'collector', 'charge_now', 'cus_66456d82fce51248f7da5', 'req_66456d830c44f6670ccc0', NULL, '7a89fec1232dab616121e3f4454560cf', 'done', 1804806000445, NULL, NULL, NULL, 1804806000433);
INSERT INTO requests VALUES ('req_66456d7a29a5185d179f7', 'collector', 'create_payment_plan', 'cus_66456d7a13d7e378e3f63', 'req_66456d7a29a5185d179f7', NULL, '3a8a77123b0eb0cadbbd5d6b35fa7f5d', 'done', 1803856500666, NULL, NULL, NULL, 1803856500629);
INSERT INTO requests VALUES ('req_66456d7ade57c6e48553c', 'collector', 'charge_now', 'cus_66456d7accec08a5e6e0d', 'req_66456d7ade57c6e48553c', NULL, '301549066107f111bd0f7f89c143fe01', 'done', 1803856501390, NULL, NULL, NULL, 1803856501367);
INSERT INTO requests VALUES ('req_66456d7af632fb584c1e0', 'collector', 'charge_now', 'cus_66456d7ae5432434fe404', 'req_66456d7af632fb584c1e0', NULL, '59aaffcaf00988c5fd949ce6b3a9935c', 'done', 1803856501485, NULL, NULL, NULL, 1803856501464);
INSERT INTO requests VALUES ('req_66456d7b0c066d4fecae8', 'collector', 'charge_now', 'cus_66456d7afc24aae8deb07', 'req_66456d7b0c066d4fecae8', NULL, '8d1a7b689b02cd04a59f61793076b17f', 'done', 1803856501573, NULL, NULL, NULL, 1803856501557);
INSERT INTO requests VALUES ('req_66456d7b229df2cb2c287', 'collector', 'charge_now', 'cus_66456d7b12b944788f926', 'req_66456d7b229df2cb2c287', NULL, 'bac218a150c5115b40eb3926f3aba783', 'done', 1803856501667, NULL, NULL, NULL, 1803856501648);
INSERT INTO requests VALUES ('req_66456d7b4b0643e03e7ec', 'collector', 'charge_now', 'cus_66456d7b28e881783ab88', 'req_66456d7b4b0643e03e7ec', NULL, 'a3d4a2516ea88513773efcb732cca063', 'done', 1803856501834, NULL, NULL, NULL, 1803856501811);
INSERT INTO requests VALUES ('req_66456d7b65b322f582f85', 'collector', 'charge_now', 'cus_66456d7b539bfb04b52cd', 'req_66456d7b65b322f582f85', NULL, '97ce13304a3b17192d3b89a2c9a27810', 'done', 1803856501936, NULL, NULL, NULL, 1803856501924);
INSERT INTO requests VALUES ('req_66456d7b7be3faed9a216', 'collector', 'charge_now', 'cus_66456d7b6b34efdb60e62', 'req_66456d7b7be3faed9a216', NULL, 'b600226aa6d888c09198b39cb7b4278b', 'done', 1803856502028, NULL, NULL, NULL, 1803856502013);
INSERT INTO requests VALUES ('req_66456d7b953b6ee93d730', 'collector', 'charge_now', 'cus_66456d7b8278dff1c0cd2', 'req_66456d7b953b6ee93d730', NULL, 'cd71a0f722f11e84f7465c24137e9cba', 'done', 1803856502134, NULL, NULL, NULL, 1803856502114);
INSERT INTO requests VALUES ('req_66456d7bad07ccd83719b', 'collector', 'charge_now', 'cus_66456d7b9bf039c1c938c', 'req_66456d7bad07ccd83719b', NULL, '1268bcfaa2e01ac239e67a602645e0bc', 'done', 1803856502233, NULL, NULL, NULL, 1803856502217);
INSERT INTO requests VALUES ('req_66456d7cb6f2586ef6162', 'collector', 'charge_now', 'cus_66456d7c945f988e0c5e8', 'req_66456d7cb6f2586ef6162', NULL, '299ee39fdd1456afc04b448f340db73f', 'done', 1803856503320, NULL, NULL, NULL, 1803856503300);
INSERT INTO requests VALUES ('req_66456d7cc6b72971f0735', 'collector', 'charge_now', 'cus_66456d7c945fbfeee1303', 'req_66456d7cc6b72971f0735', NULL, '325e05667d27edd0dc596e7bf7f11da4', 'done', 1803856503383, NULL, NULL, NULL, 1803856503371);
INSERT INTO requests VALUES ('req_66456d7cd708f7f290ad4', 'collector', 'charge_now', 'cus_66456d7c945fdfb155c54', 'req_66456d7cd708f7f290ad4', NULL, '5b7d7e00cc052e4b2229b00468a15cd1', 'done', 1803856503452, NULL, NULL, NULL, 1803856503437);
INSERT INTO requests VALUES ('req_66456d80d9aa4f3dff9c3', 'collector', 'charge_now', 'cus_66456d80cbab7b932f35c', 'req_66456d80d9aa4f3dff9c3', NULL, '1b9e7af6021e44172dc14a7361c8cb7a', 'done', 1804633200239, NULL, NULL, NULL, 1804633200228);
INSERT INTO requests VALUES ('req_66456d80ecb8562c3eec6', 'collector', 'charge_now', 'cus_66456d80deee8e7252a91', 'req_66456d80ecb8562c3eec6', NULL, '839fba3c8a7121e7f41a824c68fc023b', 'done', 1804633200326, NULL, NULL, NULL, 1804633200306);
INSERT INTO requests VALUES ('req_66456d82f5e916efe16ff', 'collector', 'charge_now', 'cus_66456d82e2b7f65ffeed3', 'req_66456d82f5e916efe16ff', NULL, '167c13f29ddd1a5a24601b180dce13e9', 'done', 1804806000359, NULL, NULL, NULL, 1804806000339);
INSERT INTO requests VALUES ('req_66456d83e33a5d078d29c', 'collector', 'schedule_payment', 'cus_66456d83d5751a170cc54', 'req_66456d83e33a5d078d29c', 'format-1', 'c8b62acee812ee23f975d8a00384ca97', 'done', 1805065200474, NULL, NULL, NULL, 1805065200456);
INSERT INTO requests VALUES ('req_66456d846685a4926a1a2', 'scoped', 'charge_now', 'cus_66456d842bf1554805b95', 'req_66456d846685a4926a1a2', NULL, 'd23c5b5510e115ec6af14552d9f40e6a', 'done', 1805065201018, NULL, NULL, NULL, 1805065200994);

INSERT INTO resolutions VALUES ('res_66456d7c407ae936446eb', 'inv_66456d7c0b033afd310e8', 7000, 'match', 'Same group', 'The admin key', '2027-03-01');
INSERT INTO resolutions VALUES ('res_66456d7c4d0e908e2a3dd', 'inv_66456d7c1424b9e852841', 8000, 'refunded', 'Sent back by transfer', 'The admin key', '2027-03-01');
INSERT INTO resolutions VALUES ('res_66456d7c59468df842641', 'inv_66456d7bc47903d59ad81', 15000, 'accept', 'The rest is coming', 'The admin key', '2027-03-01');

INSERT INTO reversals VALUES ('rev_66456d7c2e9b1d51dccee', 'pay_66456d7c2a2c4c9f33e2e', 'correction', 'completed', 12500, 'Entered by mistake', '2027-03-01', true, NULL, NULL, NULL, NULL, 1803856502748);
INSERT INTO reversals VALUES ('rev_66456d7c407de77d031ad', 'pay_66456d7c0dc7130020cc6', 'move', 'completed', 7000, 'Same group', '2027-03-01', false, NULL, NULL, NULL, NULL, 1803856502806);
INSERT INTO reversals VALUES ('rev_66456d7c4d113ccc64163', 'pay_66456d7c176983733d57d', 'refund_elsewhere', 'completed', 8000, 'Sent back by transfer', '2027-03-01', false, NULL, NULL, NULL, NULL, 1803856502866);
INSERT INTO reversals VALUES ('rev_66456d83c60a158580745', 'pay_66456d7af660ba40cfff1', 'refund', 'accepted', 10000, 'Goodwill', '2027-03-15', false, 'pay_66456d83c6a10e71955bc', 'ref_OBClSZjLd4USFw', NULL, NULL, 1805065200338);
INSERT INTO reversals VALUES ('rev_66456d7e12b485b9e6b00', 'pay_66456d7b65df8b0207e30', 'refund', 'completed', 30000, 'Goodwill', '2027-03-03', false, 'pay_66456d7e13d60d9c07821', 'ref_nytk4EVSyt2gKY', NULL, NULL, 1804028400737);
INSERT INTO reversals VALUES ('rev_66456d7f68ca134f8ec55', 'pay_66456d7b7c11b1036dadc', 'refund', 'failed', 10000, 'Goodwill', '2027-03-08', false, 'pay_66456d7f69b57ebf676da', 'ref_NZgCZPeTosPZ3v', NULL, 'Pinch declined the refund.', 1804460400335);
INSERT INTO reversals VALUES ('rev_66456d7f48d39a83d8d23', 'pay_66456d7ade9b959d65aec', 'refund', 'completed', 10000, 'Goodwill', '2027-03-08', false, 'pay_66456d7f49554d00ea269', 'ref_CUFFgurTwD4GE0', NULL, NULL, 1804460400204);
INSERT INTO reversals VALUES ('rev_66456d7f5386b6239557a', 'pay_66456d7b0d4c9cf21c763', 'refund', 'completed', 10000, 'Goodwill', '2027-03-08', false, 'pay_66456d7f5444af6e2ff6b', 'ref_k3mEQwK4RYIw8L', NULL, NULL, 1804460400248);
INSERT INTO reversals VALUES ('rev_66456d7f5d2db01e46fc6', 'pay_66456d7b22c3a8147940d', 'refund', 'completed', 10000, 'Taken from the wrong account', '2027-03-08', true, 'pay_66456d7f5eebda9c7aab9', 'ref_CAzEJ58e8tCukJ', NULL, NULL, 1804460400288);
INSERT INTO reversals VALUES ('rev_66456d83ce5e886eaaaba', 'pay_66456d7b4b66ccfa74a04', 'refund', 'accepted', 10000, 'Taken from the wrong account', '2027-03-15', true, 'pay_66456d83cef26fbe94be3', 'ref_okWtqVuiiOI3sR', NULL, NULL, 1805065200371);

INSERT INTO row_counts VALUES ('bank_lines possible', 1);
INSERT INTO row_counts VALUES ('bank_lines likely', 1);
INSERT INTO row_counts VALUES ('bank_lines confirmed', 1);
INSERT INTO row_counts VALUES ('bank_lines unmatched', 1);
INSERT INTO row_counts VALUES ('bank_lines dismissed', 1);
INSERT INTO row_counts VALUES ('approvals approved', 1);
INSERT INTO row_counts VALUES ('approvals denied', 1);
INSERT INTO row_counts VALUES ('approvals pending', 1);
INSERT INTO row_counts VALUES ('customers', 52);
INSERT INTO row_counts VALUES ('messages', 76);
INSERT INTO row_counts VALUES ('calls', 1);
INSERT INTO row_counts VALUES ('payouts', 4);
INSERT INTO row_counts VALUES ('imports', 4);
INSERT INTO row_counts VALUES ('bank_lines recorded', 1);
INSERT INTO row_counts VALUES ('bank_lines payout', 1);

INSERT INTO sessions VALUES ('4ed0d7c0c9aa526381cdfe34907ca01edfa7769b853c93a6e5809605bdd078c4', 'user_66456d76c4f5cf9b726d1', 1800383607527);



INSERT INTO shared_payers VALUES ('pyr_CHJn1NeRpDu6MJ', 'cus_66456d771293ef8e74a49', true);
INSERT INTO shared_payers VALUES ('pyr_9kCoe6eIzP4kev', 'cus_66456d7723e17485f6439', true);
INSERT INTO shared_payers VALUES ('pyr_mcjrgYRQXOeSK4', 'cus_66456d77748692eded003', false);

INSERT INTO sign_in_attempts VALUES ('cus_66456d7a365b5872c6156', 1, 1799177608590);
INSERT INTO sign_in_attempts VALUES ('cus_66456d848744dcb2486af', 1, 1799177619417);

INSERT INTO stopped_numbers VALUES ('0491570157');

INSERT INTO templates VALUES ('reminder', 'A reminder from {business}', 'Hello {name},

Our records show {amount} overdue:

{details}

You can pay, or see your other options, here:
{link}

If you have paid, if something is wrong, or if money is tight, you can tell us on that page. You can also choose there how we contact you.', 'Hi {name}, please take a look at your account with us: {link}');

INSERT INTO users VALUES ('user_66456d76c4f5cf9b726d1', 'owner@example.com', 'Owner', 'owner', '$argon2id$v=19$m=19456,t=2,p=1$kN3NA67HvNVk602wkFHDEQ$DJitoDVwVKcd/hQOxx069cw0wqgyiFFdYHDQTKFPs7U', 1803855600277);
INSERT INTO users VALUES ('user_66456d77035c006bc964a', 'bookkeeper@example.com', 'Bookkeeper', 'bookkeeper', '$argon2id$v=19$m=19456,t=2,p=1$jo0un80HU2mNBuP6Pa8cEg$+PH4U/j+uZKQ9zE1A3C4b4tpMqPCin/rSUlZndTHH0s', 1803855600534);

ALTER TABLE ONLY _sqlx_migrations
    ADD CONSTRAINT _sqlx_migrations_pkey PRIMARY KEY (version);

ALTER TABLE ONLY alerts
    ADD CONSTRAINT alerts_pkey PRIMARY KEY (id);

ALTER TABLE ONLY alerts
    ADD CONSTRAINT alerts_subject_kind_key UNIQUE (subject, kind);

ALTER TABLE ONLY allocations
    ADD CONSTRAINT allocations_pkey PRIMARY KEY (payment_id, invoice_id);

ALTER TABLE ONLY allowances
    ADD CONSTRAINT allowances_pkey PRIMARY KEY (agent_id, day);

ALTER TABLE ONLY approvals
    ADD CONSTRAINT approvals_pkey PRIMARY KEY (id);

ALTER TABLE ONLY audit
    ADD CONSTRAINT audit_pkey PRIMARY KEY (seq);

ALTER TABLE ONLY audit_totals
    ADD CONSTRAINT audit_totals_pkey PRIMARY KEY (day, agent_id, outcome);

ALTER TABLE ONLY authorities
    ADD CONSTRAINT authorities_customer_id_id_key UNIQUE (customer_id, id);

ALTER TABLE ONLY authorities
    ADD CONSTRAINT authorities_pkey PRIMARY KEY (id);

ALTER TABLE ONLY bank_lines
    ADD CONSTRAINT bank_lines_fingerprint_key UNIQUE (fingerprint);

ALTER TABLE ONLY bank_lines
    ADD CONSTRAINT bank_lines_payment_id_key UNIQUE (payment_id);

ALTER TABLE ONLY bank_lines
    ADD CONSTRAINT bank_lines_pkey PRIMARY KEY (id);

ALTER TABLE ONLY bounces
    ADD CONSTRAINT bounces_pkey PRIMARY KEY (payment_id);

ALTER TABLE ONLY business
    ADD CONSTRAINT business_pkey PRIMARY KEY (id);

ALTER TABLE ONLY calls
    ADD CONSTRAINT calls_conversation_id_key UNIQUE (conversation_id);

ALTER TABLE ONLY calls
    ADD CONSTRAINT calls_pkey PRIMARY KEY (id);

ALTER TABLE ONLY chases
    ADD CONSTRAINT chases_pkey PRIMARY KEY (customer_id);

ALTER TABLE ONLY chasing
    ADD CONSTRAINT chasing_pkey PRIMARY KEY (id);

ALTER TABLE ONLY checkouts
    ADD CONSTRAINT checkouts_pkey PRIMARY KEY (id);

ALTER TABLE ONLY checkouts
    ADD CONSTRAINT checkouts_return_hash_key UNIQUE (return_hash);

ALTER TABLE ONLY credit_notes
    ADD CONSTRAINT credit_notes_pkey PRIMARY KEY (customer_id, number);

ALTER TABLE ONLY customer_audit_totals
    ADD CONSTRAINT customer_audit_totals_pkey PRIMARY KEY (customer_id, day, agent_id, outcome);

ALTER TABLE ONLY customer_links
    ADD CONSTRAINT customer_links_pkey PRIMARY KEY (token_hash);

ALTER TABLE ONLY customers
    ADD CONSTRAINT customers_pinch_payer_id_key UNIQUE (pinch_payer_id);

ALTER TABLE ONLY customers
    ADD CONSTRAINT customers_pkey PRIMARY KEY (id);

ALTER TABLE ONLY events
    ADD CONSTRAINT events_pkey PRIMARY KEY (id);

ALTER TABLE ONLY exempt_invoices
    ADD CONSTRAINT exempt_invoices_pkey PRIMARY KEY (invoice_id);

ALTER TABLE ONLY found_accounts
    ADD CONSTRAINT found_accounts_pkey PRIMARY KEY (pinch_source_id);

ALTER TABLE ONLY grant_customers
    ADD CONSTRAINT grant_customers_pkey PRIMARY KEY (agent_id, customer_id);

ALTER TABLE ONLY grants
    ADD CONSTRAINT grants_key_hash_key UNIQUE (key_hash);

ALTER TABLE ONLY grants
    ADD CONSTRAINT grants_pkey PRIMARY KEY (agent_id);

ALTER TABLE ONLY import_choices
    ADD CONSTRAINT import_choices_pkey PRIMARY KEY (signature_hash);

ALTER TABLE ONLY import_parts
    ADD CONSTRAINT import_parts_pkey PRIMARY KEY (import_id, name, seq);

ALTER TABLE ONLY imported
    ADD CONSTRAINT imported_pkey PRIMARY KEY (id);

ALTER TABLE ONLY imports
    ADD CONSTRAINT imports_pkey PRIMARY KEY (id);

ALTER TABLE ONLY invoice_totals
    ADD CONSTRAINT invoice_totals_pkey PRIMARY KEY (standing, due_date);

ALTER TABLE ONLY invoices
    ADD CONSTRAINT invoices_number_key_number_customer_id_key UNIQUE (number_key, number, customer_id);

ALTER TABLE ONLY invoices
    ADD CONSTRAINT invoices_pkey PRIMARY KEY (id);

ALTER TABLE ONLY jobs
    ADD CONSTRAINT jobs_pkey PRIMARY KEY (kind, subject);

ALTER TABLE ONLY lost_days
    ADD CONSTRAINT lost_days_pkey PRIMARY KEY (first_day, last_day);

ALTER TABLE ONLY messages
    ADD CONSTRAINT messages_pkey PRIMARY KEY (id);

ALTER TABLE ONLY payment_totals
    ADD CONSTRAINT payment_totals_pkey PRIMARY KEY (state, settled_on, agent_id);

ALTER TABLE ONLY payments
    ADD CONSTRAINT payments_pkey PRIMARY KEY (id);

ALTER TABLE ONLY payout_items
    ADD CONSTRAINT payout_items_pkey PRIMARY KEY (id);

ALTER TABLE ONLY payouts
    ADD CONSTRAINT payouts_pkey PRIMARY KEY (id);

ALTER TABLE ONLY plans
    ADD CONSTRAINT plans_pinch_subscription_id_key UNIQUE (pinch_subscription_id);

ALTER TABLE ONLY plans
    ADD CONSTRAINT plans_pkey PRIMARY KEY (id);

ALTER TABLE ONLY plans
    ADD CONSTRAINT plans_request_id_key UNIQUE (request_id);

ALTER TABLE ONLY promises
    ADD CONSTRAINT promises_pkey PRIMARY KEY (id);

ALTER TABLE ONLY report_parts
    ADD CONSTRAINT report_parts_pkey PRIMARY KEY (report_id, parts_left);

ALTER TABLE ONLY requests
    ADD CONSTRAINT requests_pkey PRIMARY KEY (id);

ALTER TABLE ONLY resolutions
    ADD CONSTRAINT resolutions_pkey PRIMARY KEY (id);

ALTER TABLE ONLY reversals
    ADD CONSTRAINT reversals_entry_key_key UNIQUE (entry_key);

ALTER TABLE ONLY reversals
    ADD CONSTRAINT reversals_pinch_id_key UNIQUE (pinch_id);

ALTER TABLE ONLY reversals
    ADD CONSTRAINT reversals_pkey PRIMARY KEY (id);

ALTER TABLE ONLY row_counts
    ADD CONSTRAINT row_counts_pkey PRIMARY KEY (name);

ALTER TABLE ONLY sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (token_hash);

ALTER TABLE ONLY setup_links
    ADD CONSTRAINT setup_links_pkey PRIMARY KEY (token_hash);

ALTER TABLE ONLY shared_payers
    ADD CONSTRAINT shared_payers_pkey PRIMARY KEY (id);

ALTER TABLE ONLY sign_in_attempts
    ADD CONSTRAINT sign_in_attempts_pkey PRIMARY KEY (subject);

ALTER TABLE ONLY stopped_numbers
    ADD CONSTRAINT stopped_numbers_pkey PRIMARY KEY (number);

ALTER TABLE ONLY templates
    ADD CONSTRAINT templates_pkey PRIMARY KEY (kind);

ALTER TABLE ONLY users
    ADD CONSTRAINT users_email_key UNIQUE (email);

ALTER TABLE ONLY users
    ADD CONSTRAINT users_pkey PRIMARY KEY (id);

CREATE INDEX allocations_by_invoice ON allocations USING btree (invoice_id);

CREATE INDEX approvals_by_expiry ON approvals USING btree (state, expires_at);

CREATE INDEX approvals_by_identity ON approvals USING btree (identity);

CREATE INDEX approvals_by_state ON approvals USING btree (state, created_at, id);

CREATE INDEX approvals_by_time ON approvals USING btree (created_at, id);

CREATE INDEX audit_by_agent ON audit USING btree (agent_id, outcome, ((seq + 0)));

CREATE INDEX audit_by_customer ON audit USING btree (customer_id, agent_id, outcome, ((seq + 0))) WHERE (customer_id IS NOT NULL);

CREATE INDEX bank_lines_by_customer ON bank_lines USING btree (customer_id) WHERE (state = 'likely'::text);

CREATE INDEX bank_lines_by_payout ON bank_lines USING btree (payout_id) WHERE (payout_id IS NOT NULL);

CREATE INDEX bank_lines_by_state ON bank_lines USING btree (state, date, id);

CREATE INDEX bounces_by_day ON bounces USING btree (released_on);

CREATE INDEX calls_by_customer ON calls USING btree (customer_id, started_at, id);

CREATE INDEX calls_by_time ON calls USING btree (started_at, id);

CREATE INDEX contacts_by_time ON messages USING btree (sent_at) WHERE (is_contact AND (state <> 'withdrawn'::text));

CREATE INDEX customer_links_by_customer ON customer_links USING btree (customer_id);

CREATE INDEX customers_by_balance ON customers USING btree (balance_cents, id);

CREATE INDEX customers_by_email ON customers USING btree (lower(email));

CREATE INDEX customers_by_mobile ON customers USING btree (mobile) WHERE (mobile IS NOT NULL);

CREATE INDEX customers_by_name ON customers USING btree (name_key, id, batch, email, mobile);

CREATE INDEX demo_customers ON customers USING btree (id) WHERE is_demo;

CREATE INDEX found_accounts_by_customer ON found_accounts USING btree (customer_id);

CREATE INDEX imports_by_time ON imports USING btree (created_at, id);

CREATE INDEX invoices_by_customer ON invoices USING btree (customer_id, is_open, due_date, id);

CREATE INDEX invoices_by_due_date ON invoices USING btree (due_date, id);

CREATE INDEX invoices_from_pinch ON invoices USING btree (customer_id) WHERE ((origin = 'pinch'::text) AND (NOT is_void));

CREATE INDEX invoices_raised_by_hand ON invoices USING btree (created_at) WHERE (origin = 'owner'::text);

CREATE INDEX jobs_by_time ON jobs USING btree (run_at);

CREATE INDEX messages_by_customer ON messages USING btree (customer_id, created_at, id);

CREATE INDEX messages_by_time ON messages USING btree (created_at, id);

CREATE UNIQUE INDEX one_entry_for_a_key ON payments USING btree (entry_key) WHERE (entry_key IS NOT NULL);

CREATE UNIQUE INDEX one_live_plan ON plans USING btree (customer_id) WHERE (state = ANY (ARRAY['pending'::text, 'active'::text, 'cancelling'::text]));

CREATE UNIQUE INDEX one_message_of_a_kind ON messages USING btree (about, kind) WHERE (state <> 'withdrawn'::text);

CREATE UNIQUE INDEX one_request_for_a_key ON requests USING btree (agent_id, idempotency_key) WHERE (idempotency_key IS NOT NULL);

CREATE UNIQUE INDEX one_running_import ON imports USING btree (state) WHERE (state = 'running'::text);

CREATE INDEX open_alerts ON alerts USING btree (id) WHERE (NOT is_dismissed);

CREATE INDEX open_checkouts ON checkouts USING btree (customer_id) WHERE (closed_at IS NULL);

CREATE INDEX open_invoices ON invoices USING btree (due_date, id) WHERE (is_open = true);

CREATE INDEX part_paid_invoices ON invoices USING btree (due_date, id) WHERE ((balance_cents > 0) AND (balance_cents < amount_cents));

CREATE INDEX payments_by_customer ON payments USING btree (customer_id, is_pending, debit_date, id);

CREATE UNIQUE INDEX payments_by_pinch_id ON payments USING btree (pinch_id) WHERE (pinch_id IS NOT NULL);

CREATE INDEX payments_by_request ON payments USING btree (request_id, id);

CREATE INDEX payments_in_excess ON payments USING btree (customer_id) WHERE (unallocated_cents > 0);

CREATE INDEX payments_in_flight ON payments USING btree (debit_date) WHERE ((state = 'scheduled'::text) OR (state = 'processing'::text) OR (state = 'approved'::text));

CREATE INDEX payout_items_by_payout ON payout_items USING btree (payout_id);

CREATE INDEX payout_items_by_pinch_id ON payout_items USING btree (pinch_id);

CREATE INDEX payouts_by_date ON payouts USING btree (date, id);

CREATE INDEX payouts_by_urgency ON payouts USING btree (urgency, id);

CREATE INDEX plans_by_customer ON plans USING btree (customer_id, id);

CREATE INDEX promises_by_customer ON promises USING btree (customer_id, id);

CREATE INDEX promises_by_due_date ON promises USING btree (due_date);

CREATE INDEX requests_by_fingerprint ON requests USING btree (fingerprint, id);

CREATE INDEX resolutions_by_subject ON resolutions USING btree (subject, id);

CREATE INDEX reversals_by_payment ON reversals USING btree (payment_id, id);

CREATE INDEX shared_payers_by_customer ON shared_payers USING btree (customer_id);

CREATE INDEX sign_in_attempts_by_expiry ON sign_in_attempts USING btree (expires_at);

CREATE INDEX transfers_by_date ON payments USING btree (debit_date) WHERE (kind = 'transfer'::text);

CREATE TRIGGER approval_counted AFTER INSERT OR UPDATE OF state ON approvals FOR EACH ROW EXECUTE FUNCTION count_by_state();

CREATE TRIGGER audit_is_append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON audit FOR EACH STATEMENT EXECUTE FUNCTION audit_is_append_only();

CREATE TRIGGER bank_line_counted AFTER INSERT OR UPDATE OF state ON bank_lines FOR EACH ROW EXECUTE FUNCTION count_by_state();

CREATE TRIGGER call_added AFTER INSERT ON calls FOR EACH ROW EXECUTE FUNCTION row_added();

CREATE TRIGGER customer_added AFTER INSERT ON customers FOR EACH ROW WHEN ((new.batch = 0)) EXECUTE FUNCTION row_added();

CREATE TRIGGER import_added AFTER INSERT ON imports FOR EACH ROW EXECUTE FUNCTION row_added();

CREATE TRIGGER invoice_added AFTER INSERT ON invoices FOR EACH ROW WHEN ((new.batch = 0)) EXECUTE FUNCTION invoice_added();

CREATE TRIGGER invoice_changed AFTER UPDATE ON invoices FOR EACH ROW WHEN (((new.standing <> old.standing) OR (new.due_date <> old.due_date) OR (new.balance_cents <> old.balance_cents))) EXECUTE FUNCTION invoice_changed();

CREATE TRIGGER invoice_part_covered AFTER UPDATE ON invoices FOR EACH ROW WHEN (((new.standing = old.standing) AND (new.due_date = old.due_date) AND (new.balance_cents = old.balance_cents))) EXECUTE FUNCTION invoice_part_covered();

CREATE TRIGGER message_added AFTER INSERT ON messages FOR EACH ROW EXECUTE FUNCTION row_added();

CREATE TRIGGER payment_added AFTER INSERT ON payments FOR EACH ROW WHEN (new.is_ours) EXECUTE FUNCTION payment_added();

CREATE TRIGGER payment_changed AFTER UPDATE OF state, settled_on, refunded_cents ON payments FOR EACH ROW WHEN (new.is_ours) EXECUTE FUNCTION payment_changed();

CREATE TRIGGER payout_added AFTER INSERT ON payouts FOR EACH ROW EXECUTE FUNCTION row_added();

ALTER TABLE ONLY alerts
    ADD CONSTRAINT alerts_customer_id_fkey FOREIGN KEY (customer_id) REFERENCES customers(id);

ALTER TABLE ONLY allocations
    ADD CONSTRAINT allocations_invoice_id_fkey FOREIGN KEY (invoice_id) REFERENCES invoices(id);

ALTER TABLE ONLY allocations
    ADD CONSTRAINT allocations_payment_id_fkey FOREIGN KEY (payment_id) REFERENCES payments(id);

ALTER TABLE ONLY allowances
    ADD CONSTRAINT allowances_agent_id_fkey FOREIGN KEY (agent_id) REFERENCES grants(agent_id);

ALTER TABLE ONLY approvals
    ADD CONSTRAINT approvals_agent_id_fkey FOREIGN KEY (agent_id) REFERENCES grants(agent_id);

ALTER TABLE ONLY approvals
    ADD CONSTRAINT approvals_customer_id_fkey FOREIGN KEY (customer_id) REFERENCES customers(id);

ALTER TABLE ONLY approvals
    ADD CONSTRAINT approvals_request_id_fkey FOREIGN KEY (request_id) REFERENCES requests(id);

ALTER TABLE ONLY authorities
    ADD CONSTRAINT authorities_customer_id_fkey FOREIGN KEY (customer_id) REFERENCES customers(id);

ALTER TABLE ONLY bank_lines
    ADD CONSTRAINT bank_lines_customer_id_fkey FOREIGN KEY (customer_id) REFERENCES customers(id);

ALTER TABLE ONLY bank_lines
    ADD CONSTRAINT bank_lines_payment_id_fkey FOREIGN KEY (payment_id) REFERENCES payments(id);

ALTER TABLE ONLY bounces
    ADD CONSTRAINT bounces_payment_id_fkey FOREIGN KEY (payment_id) REFERENCES payments(id);

ALTER TABLE ONLY calls
    ADD CONSTRAINT calls_customer_id_fkey FOREIGN KEY (customer_id) REFERENCES customers(id);

ALTER TABLE ONLY chases
    ADD CONSTRAINT chases_customer_id_fkey FOREIGN KEY (customer_id) REFERENCES customers(id);

ALTER TABLE ONLY checkouts
    ADD CONSTRAINT checkouts_customer_id_fkey FOREIGN KEY (customer_id) REFERENCES customers(id);

ALTER TABLE ONLY credit_notes
    ADD CONSTRAINT credit_notes_customer_id_fkey FOREIGN KEY (customer_id) REFERENCES customers(id);

ALTER TABLE ONLY credit_notes
    ADD CONSTRAINT credit_notes_payment_id_fkey FOREIGN KEY (payment_id) REFERENCES payments(id);

ALTER TABLE ONLY customer_links
    ADD CONSTRAINT customer_links_customer_id_fkey FOREIGN KEY (customer_id) REFERENCES customers(id);

ALTER TABLE ONLY exempt_invoices
    ADD CONSTRAINT exempt_invoices_invoice_id_fkey FOREIGN KEY (invoice_id) REFERENCES invoices(id);

ALTER TABLE ONLY found_accounts
    ADD CONSTRAINT found_accounts_customer_id_fkey FOREIGN KEY (customer_id) REFERENCES customers(id);

ALTER TABLE ONLY grant_customers
    ADD CONSTRAINT grant_customers_agent_id_fkey FOREIGN KEY (agent_id) REFERENCES grants(agent_id);

ALTER TABLE ONLY grant_customers
    ADD CONSTRAINT grant_customers_customer_id_fkey FOREIGN KEY (customer_id) REFERENCES customers(id);

ALTER TABLE ONLY import_parts
    ADD CONSTRAINT import_parts_import_id_fkey FOREIGN KEY (import_id) REFERENCES imports(id);

ALTER TABLE ONLY invoices
    ADD CONSTRAINT invoices_customer_id_fkey FOREIGN KEY (customer_id) REFERENCES customers(id);

ALTER TABLE ONLY messages
    ADD CONSTRAINT messages_customer_id_fkey FOREIGN KEY (customer_id) REFERENCES customers(id);

ALTER TABLE ONLY payments
    ADD CONSTRAINT payments_customer_id_authority_id_fkey FOREIGN KEY (customer_id, authority_id) REFERENCES authorities(customer_id, id);

ALTER TABLE ONLY payments
    ADD CONSTRAINT payments_customer_id_fkey FOREIGN KEY (customer_id) REFERENCES customers(id);

ALTER TABLE ONLY payments
    ADD CONSTRAINT payments_plan_id_fkey FOREIGN KEY (plan_id) REFERENCES plans(id);

ALTER TABLE ONLY payments
    ADD CONSTRAINT payments_replaced_by_fkey FOREIGN KEY (replaced_by) REFERENCES requests(id);

ALTER TABLE ONLY payments
    ADD CONSTRAINT payments_request_id_fkey FOREIGN KEY (request_id) REFERENCES requests(id);

ALTER TABLE ONLY payout_items
    ADD CONSTRAINT payout_items_payout_id_fkey FOREIGN KEY (payout_id) REFERENCES payouts(id);

ALTER TABLE ONLY plans
    ADD CONSTRAINT plans_customer_id_fkey FOREIGN KEY (customer_id) REFERENCES customers(id);

ALTER TABLE ONLY plans
    ADD CONSTRAINT plans_request_id_fkey FOREIGN KEY (request_id) REFERENCES requests(id);

ALTER TABLE ONLY promises
    ADD CONSTRAINT promises_customer_id_fkey FOREIGN KEY (customer_id) REFERENCES customers(id);

ALTER TABLE ONLY requests
    ADD CONSTRAINT requests_customer_id_fkey FOREIGN KEY (customer_id) REFERENCES customers(id);

ALTER TABLE ONLY requests
    ADD CONSTRAINT requests_invoice_id_fkey FOREIGN KEY (invoice_id) REFERENCES invoices(id);

ALTER TABLE ONLY reversals
    ADD CONSTRAINT reversals_credit_id_fkey FOREIGN KEY (credit_id) REFERENCES payments(id);

ALTER TABLE ONLY reversals
    ADD CONSTRAINT reversals_payment_id_fkey FOREIGN KEY (payment_id) REFERENCES payments(id);

ALTER TABLE ONLY sessions
    ADD CONSTRAINT sessions_user_id_fkey FOREIGN KEY (user_id) REFERENCES users(id) ON DELETE CASCADE;

ALTER TABLE ONLY shared_payers
    ADD CONSTRAINT shared_payers_customer_id_fkey FOREIGN KEY (customer_id) REFERENCES customers(id);
