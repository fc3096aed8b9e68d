-- What each medium's stages have made of it, and how often an event's worker died.

-- +goose Up
ALTER TABLE media ADD COLUMN stages TEXT NOT NULL DEFAULT '{}';           -- JSON: a version, a state and a failure by stage
ALTER TABLE media ADD COLUMN stages_state TEXT NOT NULL DEFAULT 'done';   -- those states in one word
ALTER TABLE media ADD COLUMN stages_edition INTEGER NOT NULL DEFAULT 0;   -- the sum of the versions that it was last held against
CREATE INDEX media_stages ON media (stages_edition, stages_state, user_id, taken_local);
ALTER TABLE media ADD COLUMN codecs TEXT NOT NULL DEFAULT ''; -- of a video's original

ALTER TABLE outbox ADD COLUMN running INTEGER NOT NULL DEFAULT 0; -- a worker has begun it, and not settled it
ALTER TABLE outbox ADD COLUMN crashes INTEGER NOT NULL DEFAULT 0;

-- Where a medium's pin is found after the gazetteer has changed its place.
CREATE INDEX map_pins_medium ON map_pins (media_id);

-- The link whose visitor asked for a ZIP, or nothing. Then user_id is the link's owner.
ALTER TABLE downloads ADD COLUMN link_id TEXT NOT NULL DEFAULT '';
