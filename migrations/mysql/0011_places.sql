-- +goose NO TRANSACTION
-- +goose Up
-- Exactly one row: the edition of the mark that this database last left in its store, or 0 before the first.
CREATE TABLE IF NOT EXISTS store_mark (
    edition BIGINT NOT NULL PRIMARY KEY
);
INSERT INTO store_mark SELECT 0 FROM DUAL WHERE NOT EXISTS (SELECT 1 FROM store_mark);

-- The places that have held backups, by a digest of their names. The empty one stands for a place whose name wasn't kept.
CREATE TABLE IF NOT EXISTS backup_places (
    digest VARBINARY(64) NOT NULL PRIMARY KEY
);
INSERT IGNORE INTO backup_places SELECT '' FROM leases WHERE name = 'backup' AND succeeded_at > 0;
