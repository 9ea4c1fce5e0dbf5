-- A removed agent keeps its row, so that its history has a name and its id is never given to another.
ALTER TABLE grants ADD COLUMN removed_at INTEGER CONSTRAINT removed_for_good CHECK (removed_at IS NULL OR NOT active);
