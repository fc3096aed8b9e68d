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
