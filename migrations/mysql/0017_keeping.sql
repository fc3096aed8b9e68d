-- What users keep of other people's photos.
-- The SQLite file explains the tables.

-- +goose NO TRANSACTION
-- +goose Up
CREATE TABLE IF NOT EXISTS others_favourites (
    user_id  VARBINARY(26) NOT NULL,
    media_id VARBINARY(26) NOT NULL,
    PRIMARY KEY (user_id, media_id),
    INDEX others_favourites_medium (media_id),
    FOREIGN KEY (user_id) REFERENCES users (id) ON DELETE CASCADE,
    FOREIGN KEY (media_id) REFERENCES media (id) ON DELETE CASCADE
);

CREATE TABLE IF NOT EXISTS shown_albums (
    user_id  VARBINARY(26) NOT NULL,
    album_id VARBINARY(26) NOT NULL,
    PRIMARY KEY (user_id, album_id),
    INDEX shown_albums_album (album_id),
    FOREIGN KEY (user_id) REFERENCES users (id) ON DELETE CASCADE,
    FOREIGN KEY (album_id) REFERENCES albums (id) ON DELETE CASCADE
);

CREATE TABLE IF NOT EXISTS saved_copies (
    user_id   VARBINARY(26) NOT NULL,
    source_id VARBINARY(26) NOT NULL,
    copy_id   VARBINARY(26) NOT NULL,
    PRIMARY KEY (user_id, source_id),
    INDEX saved_copies_copy (copy_id),
    FOREIGN KEY (user_id) REFERENCES users (id) ON DELETE CASCADE,
    FOREIGN KEY (copy_id) REFERENCES media (id) ON DELETE CASCADE
);
