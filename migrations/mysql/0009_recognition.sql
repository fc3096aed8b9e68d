-- What the models have found in each medium, and the part of the search index that ranks media by what they show.
-- The SQLite file explains the columns.

-- +goose NO TRANSACTION
-- +goose Up
SET @change = IF(EXISTS (SELECT 1 FROM information_schema.columns WHERE table_schema = DATABASE() AND table_name = 'media' AND column_name = 'recognised'), 'DO 0',
    'ALTER TABLE media ADD recognised INT NOT NULL DEFAULT 0');
PREPARE add_columns FROM @change;
EXECUTE add_columns;

SET @change = IF(EXISTS (SELECT 1 FROM information_schema.statistics WHERE table_schema = DATABASE() AND table_name = 'media' AND index_name = 'media_recognised'), 'DO 0',
    'CREATE INDEX media_recognised ON media (recognised, user_id, taken_local, stages_state, stages_edition)');
PREPARE add_index FROM @change;
EXECUTE add_index;

CREATE TABLE IF NOT EXISTS media_vectors (
    media_id VARBINARY(26)   NOT NULL PRIMARY KEY,
    version  INT             NOT NULL,
    content  VARBINARY(4096) NOT NULL,
    FOREIGN KEY (media_id) REFERENCES media (id) ON DELETE CASCADE
);

CREATE TABLE IF NOT EXISTS media_texts (
    media_id   VARBINARY(26) NOT NULL PRIMARY KEY,
    text_lines MEDIUMTEXT    NOT NULL,
    FOREIGN KEY (media_id) REFERENCES media (id) ON DELETE CASCADE
) COLLATE utf8mb4_0900_bin;

CREATE TABLE IF NOT EXISTS search_sketches (
    id       BIGINT NOT NULL PRIMARY KEY,
    version  INT    NOT NULL,
    sketches BLOB   NOT NULL
);

SET @change = IF(EXISTS (SELECT 1 FROM information_schema.columns WHERE table_schema = DATABASE() AND table_name = 'search_blocks' AND column_name = 'stamp'), 'DO 0',
    'ALTER TABLE search_blocks ADD stamp BIGINT NOT NULL DEFAULT 0');
PREPARE add_columns FROM @change;
EXECUTE add_columns;

CREATE TABLE IF NOT EXISTS recognisers (
    id         VARBINARY(26)  NOT NULL PRIMARY KEY,
    tasks      VARBINARY(255) NOT NULL,
    expires_at BIGINT         NOT NULL
);

CREATE TABLE IF NOT EXISTS saved_searches (
    id         VARBINARY(26) NOT NULL PRIMARY KEY,
    user_id    VARBINARY(26) NOT NULL,
    title      VARCHAR(255)  NOT NULL,
    parameters TEXT          NOT NULL,
    cover_id   VARBINARY(26) NOT NULL,
    INDEX saved_searches_user (user_id),
    FOREIGN KEY (user_id) REFERENCES users (id) ON DELETE CASCADE
) COLLATE utf8mb4_0900_bin;
