-- Phones that back up by themselves, and the folder that each one sees.

-- +goose NO TRANSACTION
-- +goose Up
CREATE TABLE IF NOT EXISTS devices (
    id             VARBINARY(26) NOT NULL PRIMARY KEY,
    user_id        VARBINARY(26) NOT NULL,
    token_id       VARBINARY(26) NOT NULL, -- its password among the API tokens; that row goes when the password is revoked
    name           VARCHAR(200)  NOT NULL,
    album_id       VARBINARY(26) NOT NULL, -- empty for none; the album need not exist any more
    created_at     BIGINT        NOT NULL,
    removed_at     BIGINT,                 -- a removed device stays only to hold its small files
    last_upload_at BIGINT,
    hushed         TINYINT       NOT NULL DEFAULT 0, -- its owner knows that it is silent
    version        VARBINARY(26) NOT NULL,           -- is new after each change in its folder
    entries        BIGINT        NOT NULL DEFAULT 0,
    added          BIGINT        NOT NULL DEFAULT 0,
    added_bytes    BIGINT        NOT NULL DEFAULT 0,
    duplicates     BIGINT        NOT NULL DEFAULT 0,
    trashed        BIGINT        NOT NULL DEFAULT 0,
    small_files    BIGINT        NOT NULL DEFAULT 0,
    small_bytes    BIGINT        NOT NULL DEFAULT 0,
    INDEX devices_user (user_id),
    INDEX devices_token (token_id),
    FOREIGN KEY (user_id) REFERENCES users (id) ON DELETE CASCADE
) COLLATE utf8mb4_0900_bin;

CREATE TABLE IF NOT EXISTS device_entries (
    device_id   VARBINARY(26)   NOT NULL,
    parent_id   BIGINT          NOT NULL,
    name        VARBINARY(1024) NOT NULL,
    id          BIGINT          NOT NULL,
    stem        VARBINARY(16)   NOT NULL, -- a digest of the name without its ending, by which sidecars and media find each other
    kind        VARBINARY(16)   NOT NULL,
    size        BIGINT          NOT NULL,
    sha256      VARBINARY(64)   NOT NULL,
    checksum    VARBINARY(80)   NOT NULL, -- as the app declared it
    modified_at BIGINT          NOT NULL,
    PRIMARY KEY (device_id, parent_id, name),
    UNIQUE INDEX device_entries_id (device_id, id),
    INDEX device_entries_stem (device_id, parent_id, stem),
    FOREIGN KEY (device_id) REFERENCES devices (id) ON DELETE CASCADE
);

-- The bytes of small files that are no media.
CREATE TABLE IF NOT EXISTS device_pieces (
    device_id VARBINARY(26) NOT NULL,
    entry_id  BIGINT        NOT NULL,
    number    INT           NOT NULL,
    content   MEDIUMBLOB    NOT NULL,
    PRIMARY KEY (device_id, entry_id, number),
    FOREIGN KEY (device_id) REFERENCES devices (id) ON DELETE CASCADE
);

-- A file that is being sent in chunks. The chunks are in the store.
CREATE TABLE IF NOT EXISTS device_transfers (
    id         VARBINARY(26)   NOT NULL PRIMARY KEY,
    device_id  VARBINARY(26)   NOT NULL,
    name       VARBINARY(1024) NOT NULL,
    touched_at BIGINT          NOT NULL,
    UNIQUE INDEX device_transfers_name (device_id, name),
    FOREIGN KEY (device_id) REFERENCES devices (id) ON DELETE CASCADE
);

CREATE TABLE IF NOT EXISTS device_chunks (
    transfer_id VARBINARY(26) NOT NULL,
    number      BIGINT        NOT NULL,
    name        VARBINARY(64) NOT NULL,
    size        BIGINT        NOT NULL,
    object_id   VARBINARY(26) NOT NULL, -- empty until all of it is stored
    PRIMARY KEY (transfer_id, number),
    FOREIGN KEY (transfer_id) REFERENCES device_transfers (id) ON DELETE CASCADE
);
