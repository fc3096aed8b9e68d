-- +goose Up
-- Exactly one row: the time by which things are destroyed.
CREATE TABLE clock (
    id          INTEGER NOT NULL PRIMARY KEY,
    elapsed     INTEGER NOT NULL, -- how long Albumen has seen time pass
    agreed      INTEGER NOT NULL, -- elapsed, when the two dates were last the same
    shown_at    INTEGER NOT NULL,
    believed_at INTEGER NOT NULL
) STRICT;
INSERT INTO clock SELECT 1, 0, 0, now, now FROM (SELECT CAST(unixepoch('subsec') * 1000 AS INTEGER) AS now);

-- How long each medium has been in the trash. The clean-up adds and removes these rows.
CREATE TABLE trash_ages (
    media_id   TEXT    NOT NULL PRIMARY KEY,
    trashed_at INTEGER NOT NULL, -- the medium's; another one means that it has left the trash and come back
    since      INTEGER           -- clock.elapsed when it was first seen there; null if it stays until the trash is emptied
) STRICT, WITHOUT ROWID;
CREATE INDEX trash_ages_since ON trash_ages (since);
INSERT INTO trash_ages SELECT id, trashed_at, NULL FROM media WHERE trashed_at < (SELECT rewound_at FROM installation);

-- Access that was ended or narrowed. The store has a copy, which outlives this database.
CREATE TABLE revocations (
    kind    TEXT    NOT NULL,
    subject TEXT    NOT NULL,
    version INTEGER NOT NULL,
    limits  TEXT    NOT NULL,
    copied  INTEGER NOT NULL,
    PRIMARY KEY (kind, subject)
) STRICT, WITHOUT ROWID;
CREATE INDEX revocations_copied ON revocations (copied);

-- The users who haven't looked over what they share since an older database was put back.
CREATE TABLE access_reviews (
    user_id TEXT NOT NULL PRIMARY KEY REFERENCES users (id) ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
