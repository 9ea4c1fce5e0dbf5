-- One row: how far imports have brought the books.
CREATE TABLE imported (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    -- An import writes its new customers and invoices as the next batch, which nothing reads until this is raised.
    shown_batch INTEGER NOT NULL DEFAULT 0,
    -- Set while such rows may exist. Their ids sort after it.
    staged_from TEXT,
    as_at TEXT,
    newest_invoice_on TEXT,
    reported_on TEXT
);
INSERT INTO imported (id) VALUES (1);

CREATE INDEX invoices_raised_by_hand ON invoices (created_at) WHERE origin = 'owner';

CREATE TABLE imports (
    id TEXT PRIMARY KEY,
    file_name TEXT NOT NULL,
    actor_name TEXT,
    state TEXT NOT NULL,
    -- JSON. The file itself is never kept, because it can hold bank and card numbers.
    outline TEXT,
    summary TEXT,
    problem TEXT,
    -- For the server that is next sent the file.
    chosen_sheet TEXT,
    percent INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    touched_at INTEGER NOT NULL
);
CREATE UNIQUE INDEX one_running_import ON imports (state) WHERE state = 'running';
CREATE INDEX imports_by_time ON imports (created_at, id);
CREATE TRIGGER import_added AFTER INSERT ON imports BEGIN
    UPDATE row_counts SET count = count + 1 WHERE name = 'imports';
END;

-- JSON, in pieces: what was read from a file until it is imported, and each list of its preview.
CREATE TABLE import_parts (
    import_id TEXT NOT NULL REFERENCES imports,
    name TEXT NOT NULL,
    seq INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (import_id, name, seq)
);

CREATE TABLE import_choices (
    signature_hash TEXT PRIMARY KEY,
    signature TEXT NOT NULL,
    choices TEXT NOT NULL,
    chosen_at INTEGER NOT NULL
);
