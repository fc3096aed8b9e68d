-- Stacks, duplicates and the Clean up page. The SQLite file explains the columns.

-- +goose NO TRANSACTION
-- +goose Up
SET @change = IF(EXISTS (SELECT 1 FROM information_schema.columns WHERE table_schema = DATABASE() AND table_name = 'media' AND column_name = 'shot_at'), 'DO 0',
    'ALTER TABLE media ADD shot_at BIGINT, ADD burst_id VARBINARY(128), ADD camera_serial VARBINARY(64) NOT NULL DEFAULT '''', ADD stack_id VARBINARY(26), ADD stack_choice VARBINARY(16) NOT NULL DEFAULT '''', ADD clutter SMALLINT NOT NULL DEFAULT 0, ADD attached_size BIGINT NOT NULL DEFAULT 0');
PREPARE add_columns FROM @change;
EXECUTE add_columns;

SET @change = IF(EXISTS (SELECT 1 FROM information_schema.statistics WHERE table_schema = DATABASE() AND table_name = 'media' AND index_name = 'media_shot'), 'DO 0',
    'ALTER TABLE media ADD INDEX media_shot (user_id, shot_at), ADD INDEX media_burst (burst_id), ADD INDEX media_stack (stack_id, user_id), ADD INDEX media_clutter (user_id, clutter, taken_local, id, size, attached_size)');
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

CREATE TABLE IF NOT EXISTS fingerprints (
    media_id VARBINARY(26)   NOT NULL PRIMARY KEY,
    user_id  VARBINARY(26)   NOT NULL,
    hashes   VARBINARY(32)   NOT NULL,
    grid     VARBINARY(2048) NOT NULL,
    INDEX fingerprints_user (user_id, media_id, hashes),
    FOREIGN KEY (media_id) REFERENCES media (id) ON DELETE CASCADE
);

CREATE TABLE IF NOT EXISTS ungrouped (
    media_id VARBINARY(26) NOT NULL PRIMARY KEY,
    user_id  VARBINARY(26) NOT NULL,
    ticket   VARBINARY(26) NOT NULL,
    INDEX ungrouped_user (user_id),
    FOREIGN KEY (media_id) REFERENCES media (id) ON DELETE CASCADE
);

CREATE TABLE IF NOT EXISTS lookalikes (
    media_id VARBINARY(26) NOT NULL PRIMARY KEY,
    set_id   VARBINARY(26) NOT NULL,
    INDEX lookalikes_set (set_id),
    FOREIGN KEY (media_id) REFERENCES media (id) ON DELETE CASCADE
);

CREATE TABLE IF NOT EXISTS duplicate_groups (
    best_id     VARBINARY(26)   NOT NULL PRIMARY KEY,
    user_id     VARBINARY(26)   NOT NULL,
    set_id      VARBINARY(26)   NOT NULL,
    media_ids   VARBINARY(2048) NOT NULL,
    certain     TINYINT         NOT NULL,
    reason      VARBINARY(16)   NOT NULL,
    spare_bytes BIGINT          NOT NULL,
    INDEX duplicate_groups_user (user_id, best_id, certain, spare_bytes),
    INDEX duplicate_groups_set (set_id),
    FOREIGN KEY (best_id) REFERENCES media (id) ON DELETE CASCADE
);

CREATE TABLE IF NOT EXISTS distinct_media (
    media_id VARBINARY(26) NOT NULL,
    mark     VARBINARY(26) NOT NULL,
    PRIMARY KEY (media_id, mark),
    FOREIGN KEY (media_id) REFERENCES media (id) ON DELETE CASCADE
);

CREATE TABLE IF NOT EXISTS merges (
    copy_id VARBINARY(26) NOT NULL PRIMARY KEY,
    record  MEDIUMTEXT    NOT NULL,
    FOREIGN KEY (copy_id) REFERENCES media (id) ON DELETE CASCADE
);
