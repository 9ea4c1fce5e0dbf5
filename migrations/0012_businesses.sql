-- Who works in this business, and as what. Passwords and sessions are the directory's: `users`, `sessions` and
-- `known_browsers` keep the first release's only until it has taken them over.
CREATE TABLE members (
    id TEXT PRIMARY KEY,
    email TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    role TEXT NOT NULL CHECK (role IN ('owner', 'bookkeeper', 'viewer')),
    created_at INTEGER NOT NULL
);
-- The first release's bookkeepers could only look.
INSERT INTO members SELECT id, email, name, CASE role WHEN 'owner' THEN 'owner' ELSE 'viewer' END, created_at FROM users;

CREATE TABLE invitations (
    email TEXT PRIMARY KEY,
    role TEXT NOT NULL,
    token_hash TEXT NOT NULL UNIQUE,
    expires_at INTEGER NOT NULL
);

-- The business's id on its server, which ends each key and link that it gives out. The first business has none.
ALTER TABLE business ADD COLUMN hosted_as TEXT;
-- These books have been replaced or removed, and take no more changes.
ALTER TABLE business ADD COLUMN is_retired BOOLEAN NOT NULL DEFAULT FALSE;
-- Rises with each change to a connection, so that other servers take it up.
ALTER TABLE business ADD COLUMN connections_version INTEGER NOT NULL DEFAULT 0;
