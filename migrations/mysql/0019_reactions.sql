-- Hearts and comments on the media of an album.
-- The SQLite file explains the columns.

-- +goose NO TRANSACTION
-- +goose Up
SET @change = IF(EXISTS (SELECT 1 FROM information_schema.columns WHERE table_schema = DATABASE() AND table_name = 'links' AND column_name = 'reactions'), 'DO 0',
    'ALTER TABLE links ADD reactions TINYINT NOT NULL DEFAULT 0');
PREPARE add_reactions FROM @change;
EXECUTE add_reactions;

CREATE TABLE IF NOT EXISTS reactions (
    id         VARBINARY(26) NOT NULL PRIMARY KEY,
    album_id   VARBINARY(26) NOT NULL,
    media_id   VARBINARY(26) NOT NULL,
    kind       VARBINARY(16) NOT NULL,
    link_id    VARBINARY(26) NOT NULL,
    user_id    VARBINARY(26),
    author     VARBINARY(64) NOT NULL,
    name       VARCHAR(100)  NOT NULL,
    body       TEXT          NOT NULL,
    created_at BIGINT        NOT NULL,
    INDEX reactions_album (album_id, kind, created_at, id),
    INDEX reactions_medium (media_id, album_id, kind, created_at, id),
    INDEX reactions_link (link_id, album_id, kind, created_at, id),
    INDEX reactions_user (user_id, album_id),
    FOREIGN KEY (album_id) REFERENCES albums (id) ON DELETE CASCADE,
    FOREIGN KEY (media_id) REFERENCES media (id) ON DELETE CASCADE,
    FOREIGN KEY (user_id) REFERENCES users (id) ON DELETE CASCADE
) COLLATE utf8mb4_0900_bin;
