-- What editors say of a photo, their sidecars in full, and the files that a retagged upload has replaced.

-- +goose Up
ALTER TABLE media ADD COLUMN title TEXT NOT NULL DEFAULT '';
ALTER TABLE media ADD COLUMN label TEXT NOT NULL DEFAULT '';
ALTER TABLE media ADD COLUMN rating INTEGER NOT NULL DEFAULT 0;       -- stars, or -1 for rejected
ALTER TABLE media ADD COLUMN hierarchy TEXT NOT NULL DEFAULT 'null';  -- JSON: keywords with their parents, as "Places|France|Paris"
ALTER TABLE media ADD COLUMN essence TEXT NOT NULL DEFAULT '';        -- a digest of the original without its tags
ALTER TABLE media ADD COLUMN modified_at INTEGER NOT NULL DEFAULT 0;  -- of the uploaded file
ALTER TABLE media ADD COLUMN replaced_by TEXT NOT NULL DEFAULT '';    -- the medium that is the same file with newer tags
CREATE INDEX media_essence ON media (essence, name);
CREATE INDEX media_replaced ON media (replaced_by);

-- Each medium's XMP sidecar as it was sent, compressed with gzip and cut into pieces.
CREATE TABLE sidecar_pieces (
    media_id TEXT    NOT NULL REFERENCES media (id) ON DELETE CASCADE,
    number   INTEGER NOT NULL,
    user_id  TEXT    NOT NULL,
    content  BLOB    NOT NULL,
    PRIMARY KEY (media_id, number)
) STRICT;
CREATE INDEX sidecar_pieces_user ON sidecar_pieces (user_id, number);
