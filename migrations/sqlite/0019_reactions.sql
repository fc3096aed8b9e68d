-- Hearts and comments on the media of an album.

-- +goose Up
ALTER TABLE links ADD COLUMN reactions INTEGER NOT NULL DEFAULT 0;

-- A row outlives its link, its author's membership and its medium's stay in the album.
CREATE TABLE reactions (
    id         TEXT    NOT NULL PRIMARY KEY,
    album_id   TEXT    NOT NULL REFERENCES albums (id) ON DELETE CASCADE,
    media_id   TEXT    NOT NULL REFERENCES media (id) ON DELETE CASCADE,
    kind       TEXT    NOT NULL, -- heart or comment
    link_id    TEXT    NOT NULL, -- whose visitors see it too; empty if only the owner and the members do
    user_id    TEXT    REFERENCES users (id) ON DELETE CASCADE, -- null for a visitor
    author     TEXT    NOT NULL, -- the user's ID, or a digest of the link and the visitor's key
    name       TEXT    NOT NULL, -- that a visitor gave
    body       TEXT    NOT NULL,
    created_at INTEGER NOT NULL  -- grows with each of an album's reactions of one kind
) STRICT;
CREATE INDEX reactions_album ON reactions (album_id, kind, created_at, id);
CREATE INDEX reactions_medium ON reactions (media_id, album_id, kind, created_at, id);
CREATE INDEX reactions_link ON reactions (link_id, album_id, kind, created_at, id);
CREATE INDEX reactions_user ON reactions (user_id, album_id);
