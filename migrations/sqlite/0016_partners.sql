-- Whole libraries that users share with each other.

-- +goose Up
CREATE TABLE partners (
    owner_id    TEXT    NOT NULL REFERENCES users (id),
    partner_id  TEXT    NOT NULL REFERENCES users (id),
    since       TEXT    NOT NULL, -- the first day of capture that is shared, as 2024-04-14; empty for all
    can_edit    INTEGER NOT NULL,
    offered_at  INTEGER NOT NULL,
    accepted_at INTEGER,
    PRIMARY KEY (owner_id, partner_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX partners_partner ON partners (partner_id);

-- In a shared library: who else has the same bytes. internal/library/twins.go explains the marks.
ALTER TABLE entries ADD COLUMN twins TEXT NOT NULL DEFAULT '';

-- As list_months, for the entries that have each mark.
CREATE TABLE twin_months (
    list_id TEXT    NOT NULL,
    month   TEXT    NOT NULL,
    twins   TEXT    NOT NULL,
    total   INTEGER NOT NULL,
    covered INTEGER NOT NULL,
    PRIMARY KEY (list_id, month, twins)
) STRICT, WITHOUT ROWID;

-- The partners' media that users have put into their own albums. album_media has one only while all who see the album may see it.
CREATE TABLE loans (
    album_id TEXT    NOT NULL REFERENCES albums (id) ON DELETE CASCADE,
    media_id TEXT    NOT NULL REFERENCES media (id) ON DELETE CASCADE,
    added_at INTEGER NOT NULL,
    place    INTEGER NOT NULL, -- as in album_media
    private  INTEGER NOT NULL, -- the album's owner sees it, and nobody else
    PRIMARY KEY (album_id, media_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX loans_medium ON loans (media_id);
