-- What users have decided, kept so that no upload or export undoes it.

-- +goose NO TRANSACTION
-- +goose Up
CREATE TABLE IF NOT EXISTS deleted_files (
    user_id    VARBINARY(26) NOT NULL,
    sha256     VARBINARY(64) NOT NULL,
    deleted_at BIGINT        NOT NULL,
    PRIMARY KEY (user_id, sha256),
    FOREIGN KEY (user_id) REFERENCES users (id) ON DELETE CASCADE
);

-- The albums that a medium has left. They need not exist any more.
CREATE TABLE IF NOT EXISTS left_albums (
    media_id VARBINARY(26) NOT NULL,
    album_id VARBINARY(26) NOT NULL,
    PRIMARY KEY (media_id, album_id),
    FOREIGN KEY (media_id) REFERENCES media (id) ON DELETE CASCADE
);

-- What became of an album while it was this user's.
CREATE TABLE IF NOT EXISTS album_histories (
    user_id       VARBINARY(26) NOT NULL,
    album_id      VARBINARY(26) NOT NULL,
    source        VARCHAR(64)   NOT NULL DEFAULT '',
    edited_at     BIGINT        NOT NULL DEFAULT 0,
    deleted_title VARCHAR(255)  NOT NULL DEFAULT '', -- empty until it is deleted or handed over
    PRIMARY KEY (user_id, album_id),
    FOREIGN KEY (user_id) REFERENCES users (id) ON DELETE CASCADE
) COLLATE utf8mb4_0900_bin;

CREATE TABLE IF NOT EXISTS media_edits (
    media_id  VARBINARY(26) NOT NULL,
    detail    VARBINARY(16) NOT NULL,
    edited_at BIGINT        NOT NULL,
    PRIMARY KEY (media_id, detail),
    FOREIGN KEY (media_id) REFERENCES media (id) ON DELETE CASCADE
);

-- The media that upload-only tokens brought.
CREATE TABLE IF NOT EXISTS token_media (
    media_id VARBINARY(26) NOT NULL PRIMARY KEY,
    token_id VARBINARY(26) NOT NULL,
    FOREIGN KEY (media_id) REFERENCES media (id) ON DELETE CASCADE
);
