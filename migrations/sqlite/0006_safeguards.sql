-- What keeps an upload, an export, a wrong clock, a missing disk or a restore from undoing what users decided.

-- +goose Up
CREATE TABLE deleted_files (
    user_id    TEXT    NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    sha256     TEXT    NOT NULL,
    deleted_at INTEGER NOT NULL,
    PRIMARY KEY (user_id, sha256)
) STRICT, WITHOUT ROWID;

-- The albums that a medium has left. They need not exist any more.
CREATE TABLE left_albums (
    media_id TEXT NOT NULL REFERENCES media (id) ON DELETE CASCADE,
    album_id TEXT NOT NULL,
    PRIMARY KEY (media_id, album_id)
) STRICT, WITHOUT ROWID;

-- What became of an album while it was this user's.
CREATE TABLE album_histories (
    user_id       TEXT    NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    album_id      TEXT    NOT NULL,
    source        TEXT    NOT NULL DEFAULT '',
    edited_at     INTEGER NOT NULL DEFAULT 0,
    deleted_title TEXT    NOT NULL DEFAULT '', -- empty until it is deleted or handed over
    PRIMARY KEY (user_id, album_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE media_edits (
    media_id  TEXT    NOT NULL REFERENCES media (id) ON DELETE CASCADE,
    detail    TEXT    NOT NULL,
    edited_at INTEGER NOT NULL,
    PRIMARY KEY (media_id, detail)
) STRICT, WITHOUT ROWID;

-- The media that upload-only tokens brought.
CREATE TABLE token_media (
    media_id TEXT NOT NULL PRIMARY KEY REFERENCES media (id) ON DELETE CASCADE,
    token_id TEXT NOT NULL
) STRICT, WITHOUT ROWID;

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

-- Exactly one row: the edition of the mark that this database last left in its store, or 0 before the first.
CREATE TABLE store_mark (
    edition INTEGER NOT NULL PRIMARY KEY
) STRICT, WITHOUT ROWID;
INSERT INTO store_mark VALUES (0);

-- The places that have held backups, by a digest of their names. The empty one stands for a place whose name wasn't kept.
CREATE TABLE backup_places (
    digest TEXT NOT NULL PRIMARY KEY
) STRICT, WITHOUT ROWID;
INSERT INTO backup_places SELECT '' FROM leases WHERE name = 'backup' AND succeeded_at > 0;
