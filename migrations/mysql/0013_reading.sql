-- What reading a file says besides its facts. The SQLite file explains the columns.

-- +goose NO TRANSACTION
-- +goose Up
SET @change = IF(EXISTS (SELECT 1 FROM information_schema.columns WHERE table_schema = DATABASE() AND table_name = 'media' AND column_name = 'warning'), 'DO 0',
    'ALTER TABLE media ADD warning VARBINARY(32) NOT NULL DEFAULT '''', ADD taken_precision TINYINT NOT NULL DEFAULT 0');
PREPARE add_columns FROM @change;
EXECUTE add_columns;

SET @change = IF(EXISTS (SELECT 1 FROM information_schema.columns WHERE table_schema = DATABASE() AND table_name = 'uploads' AND column_name = 'folder_date'), 'DO 0',
    'ALTER TABLE uploads ADD folder_date VARBINARY(10) NOT NULL DEFAULT ''''');
PREPARE add_columns FROM @change;
EXECUTE add_columns;
