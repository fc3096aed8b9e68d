-- Photos can be flipped, straightened and cropped.
-- The SQLite file explains the columns.

-- +goose NO TRANSACTION
-- +goose Up
SET @change = IF(EXISTS (SELECT 1 FROM information_schema.columns WHERE table_schema = DATABASE() AND table_name = 'media' AND column_name = 'framing'), 'DO 0',
    'ALTER TABLE media ADD framing VARCHAR(255) NOT NULL DEFAULT '''', ADD crop_state TINYINT NOT NULL DEFAULT 0, ADD upright_width INT NOT NULL DEFAULT 0, ADD upright_height INT NOT NULL DEFAULT 0');
PREPARE add_columns FROM @change;
EXECUTE add_columns;

SET @change = IF(EXISTS (SELECT 1 FROM information_schema.columns WHERE table_schema = DATABASE() AND table_name = 'downloads' AND column_name = 'edited'), 'DO 0',
    'ALTER TABLE downloads ADD edited TINYINT NOT NULL DEFAULT 0');
PREPARE add_edited FROM @change;
EXECUTE add_edited;
