-- How far each user has read what is new.

-- +goose Up
ALTER TABLE users ADD COLUMN news_read_at INTEGER NOT NULL DEFAULT 0;
