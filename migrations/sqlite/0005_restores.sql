-- For each restore, the days on which Pinch may have taken payments that the backup did not know of.
CREATE TABLE lost_days (
    first_day TEXT NOT NULL,
    last_day TEXT NOT NULL,
    PRIMARY KEY (first_day, last_day)
);

-- False for a payer who is watched only because of a restore.
ALTER TABLE shared_payers ADD COLUMN is_pulled BOOLEAN NOT NULL DEFAULT TRUE;
