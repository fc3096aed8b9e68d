-- What an admin chose for the nightly backups, how they went, and which problems were sent to the notification URL.

-- +goose Up
-- Exactly one row.
CREATE TABLE backup_plan (
    id             INTEGER NOT NULL PRIMARY KEY,
    place          TEXT    NOT NULL DEFAULT '',
    endpoint       TEXT    NOT NULL DEFAULT '',
    region         TEXT    NOT NULL DEFAULT '',
    bucket_keys    TEXT    NOT NULL DEFAULT '', -- this and the next two are sealed with the server's keys
    passphrase     TEXT    NOT NULL DEFAULT '',
    notify_url     TEXT    NOT NULL DEFAULT '',
    chosen_rewind  INTEGER NOT NULL DEFAULT 0, -- installation.rewound_at when the place was chosen
    checked_rewind INTEGER NOT NULL DEFAULT 0, -- the same, when a whole check had since found no original missing
    requested_at   INTEGER NOT NULL DEFAULT 0, -- of a backup that is wanted now
    start_over     INTEGER NOT NULL DEFAULT 0,
    mended_at      INTEGER NOT NULL DEFAULT 0,
    mended         INTEGER NOT NULL DEFAULT 0 -- how many originals, in all
) STRICT;
INSERT INTO backup_plan (id) VALUES (1);

-- The last backup to each place, by a digest of its name.
CREATE TABLE backup_records (
    digest       TEXT    NOT NULL PRIMARY KEY,
    made_at      INTEGER NOT NULL DEFAULT 0,
    lacking      INTEGER NOT NULL DEFAULT 0, -- originals of which it has no good copy
    exposure     TEXT    NOT NULL DEFAULT '', -- what would take both the library and the backup
    filling      INTEGER NOT NULL DEFAULT 0,
    failed_at    INTEGER NOT NULL DEFAULT 0, -- 0 once a later run has succeeded
    failure_code TEXT    NOT NULL DEFAULT '',
    failure      TEXT    NOT NULL DEFAULT '',
    tested_at    INTEGER NOT NULL DEFAULT 0,
    tests        INTEGER NOT NULL DEFAULT 0 -- how many have passed, which picks the share of the next
) STRICT, WITHOUT ROWID;

CREATE TABLE sent_problems (
    problem TEXT    NOT NULL PRIMARY KEY,
    sent_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
