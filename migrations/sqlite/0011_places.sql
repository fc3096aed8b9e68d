-- +goose Up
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
