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
