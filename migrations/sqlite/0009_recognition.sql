-- What the models have found in each medium, and the part of the search index that ranks media by what they show.

-- +goose Up
-- The versions of the recognition stages that have run, in one number. It is -1 for a medium that they leave alone.
ALTER TABLE media ADD COLUMN recognised INTEGER NOT NULL DEFAULT 0;
CREATE INDEX media_recognised ON media (recognised, user_id, taken_local, stages_state, stages_edition);

CREATE TABLE media_vectors (
    media_id TEXT    NOT NULL PRIMARY KEY REFERENCES media (id) ON DELETE CASCADE,
    version  INTEGER NOT NULL, -- of the stage; the vectors of two models can't be compared
    content  BLOB    NOT NULL
) STRICT;

-- Only media in which text was read have a row.
CREATE TABLE media_texts (
    media_id   TEXT NOT NULL PRIMARY KEY REFERENCES media (id) ON DELETE CASCADE,
    text_lines TEXT NOT NULL -- JSON
) STRICT;

-- Short forms of the vectors in 64 slots of a block.
CREATE TABLE search_sketches (
    id       INTEGER NOT NULL PRIMARY KEY, -- that of the first of the slots
    version  INTEGER NOT NULL,
    sketches BLOB    NOT NULL
) STRICT;
ALTER TABLE search_blocks ADD COLUMN stamp INTEGER NOT NULL DEFAULT 0; -- a new random number whenever its sketches change

-- The servers that have models, where several share the database.
CREATE TABLE recognisers (
    id         TEXT    NOT NULL PRIMARY KEY,
    tasks      TEXT    NOT NULL, -- JSON
    expires_at INTEGER NOT NULL
) STRICT;

-- Searches that are shown among the albums.
CREATE TABLE saved_searches (
    id         TEXT    NOT NULL PRIMARY KEY,
    user_id    TEXT    NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    title      TEXT    NOT NULL,
    parameters TEXT    NOT NULL, -- of GET /search
    cover_id   TEXT    NOT NULL
) STRICT;
CREATE INDEX saved_searches_user ON saved_searches (user_id);
