-- Stacks, duplicates and the Clean up page. The SQLite file explains the columns.

-- +goose NO TRANSACTION
-- +goose Up
SET @change = IF(EXISTS (SELECT 1 FROM information_schema.columns WHERE table_schema = DATABASE() AND table_name = 'media' AND column_name = 'shot_at'), 'DO 0',
    'ALTER TABLE media ADD shot_at BIGINT, ADD burst_id VARBINARY(128), ADD camera_serial VARBINARY(64) NOT NULL DEFAULT '''', ADD stack_id VARBINARY(26), ADD stack_choice VARBINARY(16) NOT NULL DEFAULT ''''');
PREPARE add_columns FROM @change;
EXECUTE add_columns;

SET @change = IF(EXISTS (SELECT 1 FROM information_schema.statistics WHERE table_schema = DATABASE() AND table_name = 'media' AND index_name = 'media_shot'), 'DO 0',
    'ALTER TABLE media ADD INDEX media_shot (user_id, shot_at), ADD INDEX media_burst (burst_id), ADD INDEX media_stack (stack_id, user_id)');
PREPARE add_index FROM @change;
EXECUTE add_index;

SET @change = IF(EXISTS (SELECT 1 FROM information_schema.columns WHERE table_schema = DATABASE() AND table_name = 'entries' AND column_name = 'stack_size'), 'DO 0',
    'ALTER TABLE entries ADD stack_size SMALLINT NOT NULL DEFAULT 1');
PREPARE add_columns FROM @change;
EXECUTE add_columns;

SET @change = IF(EXISTS (SELECT 1 FROM information_schema.columns WHERE table_schema = DATABASE() AND table_name = 'list_months' AND column_name = 'covered'), 'DO 0',
    'ALTER TABLE list_months ADD covered INT NOT NULL DEFAULT 0');
PREPARE add_columns FROM @change;
EXECUTE add_columns;
