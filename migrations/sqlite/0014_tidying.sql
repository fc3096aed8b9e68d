-- Stacks, duplicates and the Clean up page.

-- +goose Up
-- The evidence by which files are known to belong to one shot.
ALTER TABLE media ADD COLUMN shot_at INTEGER; -- the capture time as the file has it, which no edit changes
ALTER TABLE media ADD COLUMN burst_id TEXT;
ALTER TABLE media ADD COLUMN camera_serial TEXT NOT NULL DEFAULT '';
CREATE INDEX media_shot ON media (user_id, shot_at) WHERE shot_at IS NOT NULL;
CREATE INDEX media_burst ON media (burst_id) WHERE burst_id IS NOT NULL;

ALTER TABLE media ADD COLUMN stack_id TEXT;
ALTER TABLE media ADD COLUMN stack_choice TEXT NOT NULL DEFAULT ''; -- empty unless the user has decided
CREATE INDEX media_stack ON media (stack_id, user_id) WHERE stack_id IS NOT NULL;

-- How many of the list's media an entry stands for when stacks are closed: 0 beneath the top of a stack.
ALTER TABLE entries ADD COLUMN stack_size INTEGER NOT NULL DEFAULT 1;
ALTER TABLE list_months ADD COLUMN covered INTEGER NOT NULL DEFAULT 0; -- how many of the total have 0 there

-- What the Clean up page lists a medium under, as bits.
ALTER TABLE media ADD COLUMN clutter INTEGER NOT NULL DEFAULT 0;
ALTER TABLE media ADD COLUMN attached_size INTEGER NOT NULL DEFAULT 0; -- of its clip and its earlier files
CREATE INDEX media_clutter ON media (user_id, clutter, taken_local, id, size, attached_size);

CREATE TABLE fingerprints (
    media_id TEXT NOT NULL PRIMARY KEY REFERENCES media (id) ON DELETE CASCADE,
    user_id  TEXT NOT NULL,
    hashes   BLOB NOT NULL,
    grid     BLOB NOT NULL
) STRICT;
CREATE INDEX fingerprints_user ON fingerprints (user_id, media_id, hashes);

-- The fingerprints that haven't been held against the others yet.
CREATE TABLE ungrouped (
    media_id TEXT NOT NULL PRIMARY KEY REFERENCES media (id) ON DELETE CASCADE,
    user_id  TEXT NOT NULL,
    ticket   TEXT NOT NULL -- changes with the fingerprint, so that a pass removes only what it has seen
) STRICT, WITHOUT ROWID;
CREATE INDEX ungrouped_user ON ungrouped (user_id);

-- Photos whose pixels are alike share a set, wherever they are and whatever the user has said of them.
CREATE TABLE lookalikes (
    media_id TEXT NOT NULL PRIMARY KEY REFERENCES media (id) ON DELETE CASCADE,
    set_id   TEXT NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX lookalikes_set ON lookalikes (set_id);

-- What there is to review, derived from the sets.
CREATE TABLE duplicate_groups (
    best_id     TEXT    NOT NULL PRIMARY KEY REFERENCES media (id) ON DELETE CASCADE,
    user_id     TEXT    NOT NULL,
    set_id      TEXT    NOT NULL,
    media_ids   TEXT    NOT NULL, -- JSON, the best first
    certain     INTEGER NOT NULL,
    reason      TEXT    NOT NULL,
    spare_bytes INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX duplicate_groups_user ON duplicate_groups (user_id, best_id, certain, spare_bytes);
CREATE INDEX duplicate_groups_set ON duplicate_groups (set_id);

-- The user has said that media which share a mark are not duplicates.
CREATE TABLE distinct_media (
    media_id TEXT NOT NULL REFERENCES media (id) ON DELETE CASCADE,
    mark     TEXT NOT NULL,
    PRIMARY KEY (media_id, mark)
) STRICT, WITHOUT ROWID;

-- What it takes to undo a merge, for as long as its first copy exists.
CREATE TABLE merges (
    copy_id TEXT NOT NULL PRIMARY KEY REFERENCES media (id) ON DELETE CASCADE,
    record  TEXT NOT NULL -- JSON
) STRICT;
