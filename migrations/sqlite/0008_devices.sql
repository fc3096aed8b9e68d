-- Phones that back up by themselves, and the folder that each one sees.

-- +goose Up
CREATE TABLE devices (
    id             TEXT    NOT NULL PRIMARY KEY,
    user_id        TEXT    NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    token_id       TEXT    NOT NULL, -- its password among the API tokens; that row goes when the password is revoked
    name           TEXT    NOT NULL,
    album_id       TEXT    NOT NULL, -- empty for none; the album need not exist any more
    created_at     INTEGER NOT NULL,
    removed_at     INTEGER,          -- a removed device stays only to hold its small files
    last_upload_at INTEGER,
    hushed         INTEGER NOT NULL DEFAULT 0, -- its owner knows that it is silent
    version        TEXT    NOT NULL,           -- is new after each change in its folder
    entries        INTEGER NOT NULL DEFAULT 0,
    added          INTEGER NOT NULL DEFAULT 0,
    added_bytes    INTEGER NOT NULL DEFAULT 0,
    duplicates     INTEGER NOT NULL DEFAULT 0,
    trashed        INTEGER NOT NULL DEFAULT 0,
    small_files    INTEGER NOT NULL DEFAULT 0,
    small_bytes    INTEGER NOT NULL DEFAULT 0
) STRICT, WITHOUT ROWID;
CREATE INDEX devices_user ON devices (user_id);
CREATE INDEX devices_token ON devices (token_id);

CREATE TABLE device_entries (
    device_id   TEXT    NOT NULL REFERENCES devices (id) ON DELETE CASCADE,
    parent_id   INTEGER NOT NULL,
    name        TEXT    NOT NULL,
    id          INTEGER NOT NULL,
    stem        TEXT    NOT NULL, -- a digest of the name without its ending, by which sidecars and media find each other
    kind        TEXT    NOT NULL,
    size        INTEGER NOT NULL,
    sha256      TEXT    NOT NULL,
    checksum    TEXT    NOT NULL, -- as the app declared it
    modified_at INTEGER NOT NULL,
    PRIMARY KEY (device_id, parent_id, name)
) STRICT, WITHOUT ROWID;
CREATE UNIQUE INDEX device_entries_id ON device_entries (device_id, id);
CREATE INDEX device_entries_stem ON device_entries (device_id, parent_id, stem);

-- The bytes of small files that are no media.
CREATE TABLE device_pieces (
    device_id TEXT    NOT NULL REFERENCES devices (id) ON DELETE CASCADE,
    entry_id  INTEGER NOT NULL,
    number    INTEGER NOT NULL,
    content   BLOB    NOT NULL,
    PRIMARY KEY (device_id, entry_id, number)
) STRICT;

-- A file that is being sent in chunks. The chunks are in the store.
CREATE TABLE device_transfers (
    id         TEXT    NOT NULL PRIMARY KEY,
    device_id  TEXT    NOT NULL REFERENCES devices (id) ON DELETE CASCADE,
    name       TEXT    NOT NULL,
    touched_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE UNIQUE INDEX device_transfers_name ON device_transfers (device_id, name);

CREATE TABLE device_chunks (
    transfer_id TEXT    NOT NULL REFERENCES device_transfers (id) ON DELETE CASCADE,
    number      INTEGER NOT NULL,
    name        TEXT    NOT NULL,
    size        INTEGER NOT NULL,
    object_id   TEXT    NOT NULL, -- empty until all of it is stored
    PRIMARY KEY (transfer_id, number)
) STRICT, WITHOUT ROWID;
