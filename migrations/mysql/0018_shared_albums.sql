-- Who added what to an album, its manual order, sharing the albums inside it, positions among members, and links to a selection.
-- The SQLite file explains the columns.

-- +goose NO TRANSACTION
-- +goose Up
SET @change = IF(EXISTS (SELECT 1 FROM information_schema.columns WHERE table_schema = DATABASE() AND table_name = 'album_media' AND column_name = 'added_by'), 'DO 0',
    'ALTER TABLE album_media ADD added_by VARBINARY(26) NOT NULL DEFAULT '''', ADD added_at BIGINT NOT NULL DEFAULT 0, ADD place BIGINT NOT NULL DEFAULT 0, ADD INDEX album_media_added (album_id, added_at), ADD INDEX album_media_place (album_id, place)');
PREPARE add_columns FROM @change;
EXECUTE add_columns;

UPDATE album_media am JOIN media m ON m.id = am.media_id JOIN albums a ON a.id = am.album_id
    LEFT JOIN guest_media g ON g.media_id = m.id LEFT JOIN links l ON l.id = g.link_id
SET am.added_by = CASE WHEN g.media_id IS NOT NULL AND COALESCE(l.album_id, a.id) = a.id THEN '' ELSE m.user_id END,
    am.added_at = GREATEST(m.uploaded_at, a.created_at)
WHERE am.added_at = 0;

SET @change = IF(EXISTS (SELECT 1 FROM information_schema.columns WHERE table_schema = DATABASE() AND table_name = 'links' AND column_name = 'inside'), 'DO 0',
    'ALTER TABLE links ADD inside TINYINT NOT NULL DEFAULT 0');
PREPARE add_columns FROM @change;
EXECUTE add_columns;

SET @change = IF(EXISTS (SELECT 1 FROM information_schema.columns WHERE table_schema = DATABASE() AND table_name = 'album_members' AND column_name = 'inside'), 'DO 0',
    'ALTER TABLE album_members ADD inside TINYINT NOT NULL DEFAULT 0, ADD positions TINYINT NOT NULL DEFAULT 0');
PREPARE add_columns FROM @change;
EXECUTE add_columns;

SET @change = IF(EXISTS (SELECT 1 FROM information_schema.columns WHERE table_schema = DATABASE() AND table_name = 'albums' AND column_name = 'selection'), 'DO 0',
    'ALTER TABLE albums ADD positions TINYINT NOT NULL DEFAULT 0, ADD selection VARBINARY(64) NOT NULL DEFAULT '''', ADD INDEX albums_selection (user_id, selection)');
PREPARE add_columns FROM @change;
EXECUTE add_columns;

-- The last column marks the work as done, so that running this again doesn't show what somebody has hidden since.
SET @first_run = NOT EXISTS (SELECT 1 FROM information_schema.columns WHERE table_schema = DATABASE() AND table_name = 'downloads' AND column_name = 'inside');
UPDATE album_members SET positions = 1 WHERE @first_run AND joined_at IS NOT NULL;
UPDATE albums SET positions = 1 WHERE @first_run AND id IN (SELECT album_id FROM album_members);

SET @change = IF(EXISTS (SELECT 1 FROM information_schema.columns WHERE table_schema = DATABASE() AND table_name = 'downloads' AND column_name = 'inside'), 'DO 0',
    'ALTER TABLE downloads ADD inside TINYINT NOT NULL DEFAULT 0');
PREPARE add_columns FROM @change;
EXECUTE add_columns;
