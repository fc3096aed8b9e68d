-- Whole libraries that users share with each other. The SQLite file explains the columns.

-- +goose NO TRANSACTION
-- +goose Up
CREATE TABLE IF NOT EXISTS partners (
    owner_id    VARBINARY(26) NOT NULL,
    partner_id  VARBINARY(26) NOT NULL,
    since       VARBINARY(10) NOT NULL,
    can_edit    TINYINT       NOT NULL,
    offered_at  BIGINT        NOT NULL,
    accepted_at BIGINT,
    PRIMARY KEY (owner_id, partner_id),
    INDEX partners_partner (partner_id),
    FOREIGN KEY (owner_id) REFERENCES users (id),
    FOREIGN KEY (partner_id) REFERENCES users (id)
);

SET @change = IF(EXISTS (SELECT 1 FROM information_schema.columns WHERE table_schema = DATABASE() AND table_name = 'entries' AND column_name = 'twins'), 'DO 0',
    'ALTER TABLE entries ADD twins VARBINARY(2200) NOT NULL DEFAULT ''''');
PREPARE change_schema FROM @change;
EXECUTE change_schema;

CREATE TABLE IF NOT EXISTS twin_months (
    list_id VARBINARY(32)   NOT NULL,
    month   VARBINARY(6)    NOT NULL,
    twins   VARBINARY(2200) NOT NULL,
    total   BIGINT          NOT NULL,
    covered BIGINT          NOT NULL,
    PRIMARY KEY (list_id, month, twins)
);

CREATE TABLE IF NOT EXISTS loans (
    album_id VARBINARY(26) NOT NULL,
    media_id VARBINARY(26) NOT NULL,
    added_at BIGINT        NOT NULL,
    place    BIGINT        NOT NULL,
    private  TINYINT       NOT NULL,
    PRIMARY KEY (album_id, media_id),
    INDEX loans_medium (media_id),
    FOREIGN KEY (album_id) REFERENCES albums (id) ON DELETE CASCADE,
    FOREIGN KEY (media_id) REFERENCES media (id) ON DELETE CASCADE
);
