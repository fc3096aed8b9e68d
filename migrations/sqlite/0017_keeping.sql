-- What users keep of other people's photos. No row here gives any access.

-- +goose Up
-- An owner's own favourite is media.favourite.
CREATE TABLE others_favourites (
    user_id  TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    media_id TEXT NOT NULL REFERENCES media (id) ON DELETE CASCADE,
    PRIMARY KEY (user_id, media_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX others_favourites_medium ON others_favourites (media_id);

-- The albums that a user shows in their own timeline.
CREATE TABLE shown_albums (
    user_id  TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    album_id TEXT NOT NULL REFERENCES albums (id) ON DELETE CASCADE,
    PRIMARY KEY (user_id, album_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX shown_albums_album ON shown_albums (album_id);

-- A copy without a position, or of a crop, has other bytes than its source. The source may be gone.
CREATE TABLE saved_copies (
    user_id   TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    source_id TEXT NOT NULL,
    copy_id   TEXT NOT NULL REFERENCES media (id) ON DELETE CASCADE,
    PRIMARY KEY (user_id, source_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX saved_copies_copy ON saved_copies (copy_id);
