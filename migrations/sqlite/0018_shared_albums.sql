-- Who added what to an album, its manual order, sharing the albums inside it, positions among members, and links to a selection.

-- +goose Up
ALTER TABLE album_media ADD COLUMN added_by TEXT NOT NULL DEFAULT ''; -- a user, or empty for a guest
ALTER TABLE album_media ADD COLUMN added_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE album_media ADD COLUMN place INTEGER NOT NULL DEFAULT 0;  -- in the manual order; 0 in an album that never had one

-- Until now people added only their own media, and no earlier than the upload or the making of the album.
UPDATE album_media SET
    added_by = (SELECT CASE WHEN g.media_id IS NOT NULL AND COALESCE(l.album_id, album_media.album_id) = album_media.album_id THEN '' ELSE m.user_id END
        FROM media m LEFT JOIN guest_media g ON g.media_id = m.id LEFT JOIN links l ON l.id = g.link_id WHERE m.id = album_media.media_id),
    added_at = MAX((SELECT uploaded_at FROM media WHERE id = album_media.media_id), (SELECT created_at FROM albums WHERE id = album_media.album_id));

CREATE INDEX album_media_added ON album_media (album_id, added_at);
CREATE INDEX album_media_place ON album_media (album_id, place);

ALTER TABLE links ADD COLUMN inside INTEGER NOT NULL DEFAULT 0;            -- it also opens the albums inside its own
ALTER TABLE album_members ADD COLUMN inside INTEGER NOT NULL DEFAULT 0;    -- the member also views the albums inside
ALTER TABLE album_members ADD COLUMN positions INTEGER NOT NULL DEFAULT 0; -- the album's other people see where the member's media were taken
ALTER TABLE albums ADD COLUMN positions INTEGER NOT NULL DEFAULT 0;        -- the same for its owner's
ALTER TABLE albums ADD COLUMN selection TEXT NOT NULL DEFAULT '';          -- a digest of its media, if it only carries a link to them
CREATE INDEX albums_selection ON albums (user_id, selection);

-- Until now members saw each other's positions. Somebody who has only been invited has shown nothing yet.
UPDATE album_members SET positions = 1 WHERE joined_at IS NOT NULL;
UPDATE albums SET positions = 1 WHERE id IN (SELECT album_id FROM album_members);

ALTER TABLE downloads ADD COLUMN inside INTEGER NOT NULL DEFAULT 0;
