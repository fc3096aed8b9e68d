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
