-- What an admin chose for the nightly backups, how they went, and which problems were sent to the notification URL.

-- +goose NO TRANSACTION
-- +goose Up
-- Exactly one row.
CREATE TABLE IF NOT EXISTS backup_plan (
    id             INT             NOT NULL PRIMARY KEY,
    place          VARCHAR(1024)   NOT NULL DEFAULT '',
    endpoint       VARCHAR(255)    NOT NULL DEFAULT '',
    region         VARCHAR(64)     NOT NULL DEFAULT '',
    bucket_keys    VARBINARY(8192) NOT NULL DEFAULT '', -- this and the next two are sealed with the server's keys
    passphrase     VARBINARY(8192) NOT NULL DEFAULT '',
    notify_url     VARBINARY(8192) NOT NULL DEFAULT '',
    chosen_rewind  BIGINT          NOT NULL DEFAULT 0, -- installation.rewound_at when the place was chosen
    checked_rewind BIGINT          NOT NULL DEFAULT 0, -- the same, when a whole check had since found no original missing
    requested_at   BIGINT          NOT NULL DEFAULT 0, -- of a backup that is wanted now
    start_over     TINYINT         NOT NULL DEFAULT 0,
    mended_at      BIGINT          NOT NULL DEFAULT 0,
    mended         BIGINT          NOT NULL DEFAULT 0 -- how many originals, in all
) COLLATE utf8mb4_0900_bin;
INSERT IGNORE INTO backup_plan (id) VALUES (1);

-- The last backup to each place, by a digest of its name.
CREATE TABLE IF NOT EXISTS backup_records (
    digest       VARBINARY(64)   NOT NULL PRIMARY KEY,
    made_at      BIGINT          NOT NULL DEFAULT 0,
    lacking      BIGINT          NOT NULL DEFAULT 0, -- originals of which it has no good copy
    exposure     VARBINARY(16)   NOT NULL DEFAULT '', -- what would take both the library and the backup
    filling      TINYINT         NOT NULL DEFAULT 0,
    failed_at    BIGINT          NOT NULL DEFAULT 0, -- 0 once a later run has succeeded
    failure_code VARBINARY(32)   NOT NULL DEFAULT '',
    failure      VARBINARY(2048) NOT NULL DEFAULT '',
    tested_at    BIGINT          NOT NULL DEFAULT 0,
    tests        BIGINT          NOT NULL DEFAULT 0 -- how many have passed, which picks the share of the next
);

CREATE TABLE IF NOT EXISTS sent_problems (
    problem VARBINARY(32) NOT NULL PRIMARY KEY,
    sent_at BIGINT        NOT NULL
);
