-- What users have decided, kept so that no upload or export undoes it.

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
