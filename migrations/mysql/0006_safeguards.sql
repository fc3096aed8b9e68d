-- What keeps an upload, an export, a wrong clock, a missing disk or a restore from undoing what users decided.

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

-- Exactly one row: the time by which things are destroyed.
CREATE TABLE IF NOT EXISTS clock (
    id          INT    NOT NULL PRIMARY KEY,
    elapsed     BIGINT NOT NULL, -- how long Albumen has seen time pass
    agreed      BIGINT NOT NULL, -- elapsed, when the two dates were last the same
    shown_at    BIGINT NOT NULL,
    believed_at BIGINT NOT NULL
);
INSERT IGNORE INTO clock VALUES (1, 0, 0, UNIX_TIMESTAMP(NOW(3)) * 1000, UNIX_TIMESTAMP(NOW(3)) * 1000);

-- How long each medium has been in the trash. The clean-up adds and removes these rows.
CREATE TABLE IF NOT EXISTS trash_ages (
    media_id   VARBINARY(26) NOT NULL PRIMARY KEY,
    trashed_at BIGINT        NOT NULL, -- the medium's; another one means that it has left the trash and come back
    since      BIGINT,                 -- clock.elapsed when it was first seen there; null if it stays until the trash is emptied
    INDEX trash_ages_since (since)
);
INSERT IGNORE INTO trash_ages SELECT id, trashed_at, NULL FROM media WHERE trashed_at < (SELECT rewound_at FROM installation);

-- Access that was ended or narrowed. The store has a copy, which outlives this database.
CREATE TABLE IF NOT EXISTS revocations (
    kind    VARBINARY(16)   NOT NULL,
    subject VARBINARY(64)   NOT NULL,
    version BIGINT          NOT NULL,
    limits  VARBINARY(1024) NOT NULL,
    copied  TINYINT         NOT NULL,
    PRIMARY KEY (kind, subject),
    INDEX revocations_copied (copied)
);

-- The users who haven't looked over what they share since an older database was put back.
CREATE TABLE IF NOT EXISTS access_reviews (
    user_id VARBINARY(26) NOT NULL PRIMARY KEY,
    FOREIGN KEY (user_id) REFERENCES users (id) ON DELETE CASCADE
);

-- Exactly one row: the edition of the mark that this database last left in its store, or 0 before the first.
CREATE TABLE IF NOT EXISTS store_mark (
    edition BIGINT NOT NULL PRIMARY KEY
);
INSERT INTO store_mark SELECT 0 FROM DUAL WHERE NOT EXISTS (SELECT 1 FROM store_mark);

-- The places that have held backups, by a digest of their names. The empty one stands for a place whose name wasn't kept.
CREATE TABLE IF NOT EXISTS backup_places (
    digest VARBINARY(64) NOT NULL PRIMARY KEY
);
INSERT IGNORE INTO backup_places SELECT '' FROM leases WHERE name = 'backup' AND succeeded_at > 0;
