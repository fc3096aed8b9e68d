-- How far each user has read what is new.

-- +goose NO TRANSACTION
-- +goose Up
SET @change = IF(EXISTS (SELECT 1 FROM information_schema.columns WHERE table_schema = DATABASE() AND table_name = 'users' AND column_name = 'news_read_at'), 'DO 0',
    'ALTER TABLE users ADD news_read_at BIGINT NOT NULL DEFAULT 0');
PREPARE add_columns FROM @change;
EXECUTE add_columns;
