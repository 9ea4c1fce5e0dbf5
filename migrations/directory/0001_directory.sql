-- On PostgreSQL these share a schema with the first business's books, so each name has a prefix.

CREATE TABLE directory_businesses (
    id TEXT PRIMARY KEY,
    -- The name of its file or schema. With none, its books are where the server's settings say.
    books TEXT UNIQUE,
    -- That of the books whose members were last listed here.
    identity TEXT,
    created_at INTEGER NOT NULL
);
INSERT INTO directory_businesses VALUES ('first', NULL, NULL, 0);

CREATE TABLE directory_people (
    id TEXT PRIMARY KEY,
    email TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    -- Empty until they are given a password.
    password_hash TEXT NOT NULL,
    -- A host may add businesses.
    is_host BOOLEAN NOT NULL,
    -- The authenticator's secret, encrypted. It counts once a code from it has been shown.
    authenticator TEXT,
    -- The half-minute of the latest code that was accepted, so that none works twice.
    code_step INTEGER
);

-- Where to look for each person. Their role is in the business's own books, beside its audit log.
CREATE TABLE directory_memberships (
    person_id TEXT NOT NULL REFERENCES directory_people ON DELETE CASCADE,
    business_id TEXT NOT NULL REFERENCES directory_businesses ON DELETE CASCADE,
    PRIMARY KEY (person_id, business_id)
);
CREATE INDEX directory_memberships_by_business ON directory_memberships (business_id);

CREATE TABLE directory_tokens (
    token_hash TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    person_id TEXT REFERENCES directory_people ON DELETE CASCADE,
    -- For a session, the kind of browser that has it.
    device TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    expires_at INTEGER NOT NULL
);
CREATE INDEX directory_tokens_by_person ON directory_tokens (person_id, kind);
CREATE INDEX directory_tokens_by_expiry ON directory_tokens (expires_at);

CREATE TABLE directory_attempts (
    subject TEXT PRIMARY KEY,
    count INTEGER NOT NULL,
    expires_at INTEGER NOT NULL
);
CREATE INDEX directory_attempts_by_expiry ON directory_attempts (expires_at);
