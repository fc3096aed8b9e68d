-- Folders whose files are media where they lie. The SQLite file explains the columns.

-- +goose NO TRANSACTION
-- +goose Up
SET @change = IF(EXISTS (SELECT 1 FROM information_schema.columns WHERE table_schema = DATABASE() AND table_name = 'media' AND column_name = 'whereabouts'), 'DO 0',
    'ALTER TABLE media ADD whereabouts VARBINARY(16) NOT NULL DEFAULT ''''');
PREPARE add_columns FROM @change;
EXECUTE add_columns;

CREATE TABLE IF NOT EXISTS folders (
    id         VARBINARY(26)   NOT NULL PRIMARY KEY,
    user_id    VARBINARY(26)   NOT NULL,
    path       VARBINARY(4096) NOT NULL,
    state      VARBINARY(16)   NOT NULL,
    asked      BIGINT          NOT NULL,
    answered   BIGINT          NOT NULL,
    scanned_at BIGINT          NOT NULL,
    mounts     MEDIUMBLOB      NOT NULL,
    report     MEDIUMBLOB      NOT NULL,
    INDEX folders_user (user_id),
    FOREIGN KEY (user_id) REFERENCES users (id) ON DELETE CASCADE
);

CREATE TABLE IF NOT EXISTS folder_dirs (
    folder_id VARBINARY(26)   NOT NULL,
    dir       VARBINARY(1500) NOT NULL,
    album_id  VARBINARY(26)   NOT NULL,
    dirty     TINYINT         NOT NULL,
    vanished  TINYINT         NOT NULL DEFAULT 0,
    PRIMARY KEY (folder_id, dir),
    FOREIGN KEY (folder_id) REFERENCES folders (id) ON DELETE CASCADE
);

CREATE TABLE IF NOT EXISTS folder_filings (
    album_id VARBINARY(26) NOT NULL,
    media_id VARBINARY(26) NOT NULL,
    PRIMARY KEY (album_id, media_id),
    INDEX folder_filings_medium (media_id),
    FOREIGN KEY (album_id) REFERENCES albums (id) ON DELETE CASCADE,
    FOREIGN KEY (media_id) REFERENCES media (id) ON DELETE CASCADE
);

CREATE TABLE IF NOT EXISTS folder_files (
    folder_id VARBINARY(26)   NOT NULL,
    dir       VARBINARY(1500) NOT NULL,
    name      VARBINARY(1024) NOT NULL,
    user_id   VARBINARY(26)   NOT NULL,
    size      BIGINT          NOT NULL,
    modified  BIGINT          NOT NULL,
    changed   BIGINT          NOT NULL,
    sha256    VARBINARY(64)   NOT NULL,
    essence   VARBINARY(32)   NOT NULL,
    taken     BIGINT          NOT NULL,
    sidecars  VARBINARY(255)  NOT NULL,
    media_id  VARBINARY(26)   NOT NULL,
    PRIMARY KEY (folder_id, dir, name),
    INDEX folder_files_medium (media_id),
    INDEX folder_files_bytes (user_id, sha256),
    FOREIGN KEY (user_id) REFERENCES users (id) ON DELETE CASCADE
);

CREATE TABLE IF NOT EXISTS folder_traces (
    folder_id VARBINARY(26)   NOT NULL,
    dir       VARBINARY(1500) NOT NULL,
    name      VARBINARY(1024) NOT NULL,
    user_id   VARBINARY(26)   NOT NULL,
    size      BIGINT          NOT NULL,
    modified  BIGINT          NOT NULL,
    changed   BIGINT          NOT NULL,
    sha256    VARBINARY(64)   NOT NULL,
    essence   VARBINARY(32)   NOT NULL,
    taken     BIGINT          NOT NULL,
    sidecars  VARBINARY(255)  NOT NULL,
    media_id  VARBINARY(26)   NOT NULL,
    fresh     TINYINT         NOT NULL,
    PRIMARY KEY (folder_id, dir, name, sha256),
    INDEX folder_traces_medium (media_id),
    INDEX folder_traces_bytes (user_id, sha256),
    INDEX folder_traces_essence (user_id, essence),
    FOREIGN KEY (user_id) REFERENCES users (id) ON DELETE CASCADE
);

CREATE TABLE IF NOT EXISTS folder_details (
    media_id VARBINARY(26)   NOT NULL PRIMARY KEY,
    details  MEDIUMBLOB      NOT NULL,
    changed  VARBINARY(1024) NOT NULL,
    waiting  TINYINT         NOT NULL,
    FOREIGN KEY (media_id) REFERENCES media (id) ON DELETE CASCADE
);
