-- What editors say of a photo, their sidecars in full, and the files that a retagged upload has replaced.
-- The SQLite file explains the columns.

-- +goose NO TRANSACTION
-- +goose Up
SET @change = IF(EXISTS (SELECT 1 FROM information_schema.columns WHERE table_schema = DATABASE() AND table_name = 'media' AND column_name = 'title'), 'DO 0',
    'ALTER TABLE media ADD title VARCHAR(500) NOT NULL DEFAULT '''', ADD label VARCHAR(200) NOT NULL DEFAULT '''', ADD rating TINYINT NOT NULL DEFAULT 0, ADD hierarchy MEDIUMTEXT NOT NULL DEFAULT (''null''), ADD essence VARBINARY(32) NOT NULL DEFAULT '''', ADD modified_at BIGINT NOT NULL DEFAULT 0, ADD replaced_by VARBINARY(26) NOT NULL DEFAULT ''''');
PREPARE add_columns FROM @change;
EXECUTE add_columns;

SET @change = IF(EXISTS (SELECT 1 FROM information_schema.statistics WHERE table_schema = DATABASE() AND table_name = 'media' AND index_name = 'media_essence'), 'DO 0',
    'ALTER TABLE media ADD INDEX media_essence (essence, name(100)), ADD INDEX media_replaced (replaced_by)');
PREPARE add_indexes FROM @change;
EXECUTE add_indexes;

CREATE TABLE IF NOT EXISTS sidecar_pieces (
    media_id VARBINARY(26) NOT NULL,
    number   INT           NOT NULL,
    user_id  VARBINARY(26) NOT NULL,
    content  MEDIUMBLOB    NOT NULL,
    PRIMARY KEY (media_id, number),
    INDEX sidecar_pieces_user (user_id, number),
    FOREIGN KEY (media_id) REFERENCES media (id) ON DELETE CASCADE
);
