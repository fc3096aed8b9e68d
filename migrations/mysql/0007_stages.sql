-- What each medium's stages have made of it, and how often an event's worker died. The SQLite file explains the columns.

-- +goose NO TRANSACTION
-- +goose Up
-- MySQL has no IF NOT EXISTS for columns and indexes. The index comes apart, so that the columns are added without copying the table.
SET @change = IF(EXISTS (SELECT 1 FROM information_schema.columns WHERE table_schema = DATABASE() AND table_name = 'media' AND column_name = 'stages'), 'DO 0',
    'ALTER TABLE media ADD stages VARBINARY(16000) NOT NULL DEFAULT ''{}'', ADD stages_state VARBINARY(16) NOT NULL DEFAULT ''done'', ADD stages_edition INT NOT NULL DEFAULT 0, ADD codecs VARCHAR(64) NOT NULL DEFAULT ''''');
PREPARE add_columns FROM @change;
EXECUTE add_columns;

SET @change = IF(EXISTS (SELECT 1 FROM information_schema.statistics WHERE table_schema = DATABASE() AND table_name = 'media' AND index_name = 'media_stages'), 'DO 0',
    'CREATE INDEX media_stages ON media (stages_edition, stages_state, user_id, taken_local)');
PREPARE add_index FROM @change;
EXECUTE add_index;

SET @change = IF(EXISTS (SELECT 1 FROM information_schema.columns WHERE table_schema = DATABASE() AND table_name = 'outbox' AND column_name = 'running'), 'DO 0',
    'ALTER TABLE outbox ADD running TINYINT NOT NULL DEFAULT 0, ADD crashes INT NOT NULL DEFAULT 0');
PREPARE add_columns FROM @change;
EXECUTE add_columns;

SET @change = IF(EXISTS (SELECT 1 FROM information_schema.statistics WHERE table_schema = DATABASE() AND table_name = 'map_pins' AND index_name = 'map_pins_medium'), 'DO 0',
    'CREATE INDEX map_pins_medium ON map_pins (media_id)');
PREPARE add_index FROM @change;
EXECUTE add_index;

SET @change = IF(EXISTS (SELECT 1 FROM information_schema.columns WHERE table_schema = DATABASE() AND table_name = 'downloads' AND column_name = 'link_id'), 'DO 0',
    'ALTER TABLE downloads ADD link_id VARBINARY(26) NOT NULL DEFAULT ''''');
PREPARE add_columns FROM @change;
EXECUTE add_columns;
