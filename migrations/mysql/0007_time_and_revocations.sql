-- +goose NO TRANSACTION
-- +goose Up
-- Exactly one row: the time by which things are destroyed.
CREATE TABLE IF NOT EXISTS clock (
    id          INT    NOT NULL PRIMARY KEY,
    elapsed     BIGINT NOT NULL, -- how long Albumen has seen time pass
    agreed      BIGINT NOT NULL, -- elapsed, when the two dates were last the same
    shown_at    BIGINT NOT NULL,
    believed_at BIGINT NOT NULL
);
INSERT IGNORE INTO clock VALUES (1, 0, 0, UNIX_TIMESTAMP(NOW(3)) * 1000, UNIX_TIMESTAMP(NOW(3)) * 1000);

-- How long each medium has been in the trash. The clean-up adds and removes these rows.
CREATE TABLE IF NOT EXISTS trash_ages (
    media_id   VARBINARY(26) NOT NULL PRIMARY KEY,
    trashed_at BIGINT        NOT NULL, -- the medium's; another one means that it has left the trash and come back
    since      BIGINT,                 -- clock.elapsed when it was first seen there; null if it stays until the trash is emptied
    INDEX trash_ages_since (since)
);
INSERT IGNORE INTO trash_ages SELECT id, trashed_at, NULL FROM media WHERE trashed_at < (SELECT rewound_at FROM installation);

-- Access that was ended or narrowed. The store has a copy, which outlives this database.
CREATE TABLE IF NOT EXISTS revocations (
    kind    VARBINARY(16)   NOT NULL,
    subject VARBINARY(64)   NOT NULL,
    version BIGINT          NOT NULL,
    limits  VARBINARY(1024) NOT NULL,
    copied  TINYINT         NOT NULL,
    PRIMARY KEY (kind, subject),
    INDEX revocations_copied (copied)
);

-- The users who haven't looked over what they share since an older database was put back.
CREATE TABLE IF NOT EXISTS access_reviews (
    user_id VARBINARY(26) NOT NULL PRIMARY KEY,
    FOREIGN KEY (user_id) REFERENCES users (id) ON DELETE CASCADE
);
