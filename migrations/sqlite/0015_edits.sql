-- Photos can be flipped, straightened and cropped.

-- +goose Up
ALTER TABLE media ADD COLUMN framing TEXT NOT NULL DEFAULT '';           -- JSON: the edits that follow the rotation, if any
ALTER TABLE media ADD COLUMN crop_state INTEGER NOT NULL DEFAULT 0;      -- 1 while renditions may show what was cut away, and then 2
ALTER TABLE media ADD COLUMN upright_width INTEGER NOT NULL DEFAULT 0;   -- of the original, if the photo is cropped
ALTER TABLE media ADD COLUMN upright_height INTEGER NOT NULL DEFAULT 0;

ALTER TABLE downloads ADD COLUMN edited INTEGER NOT NULL DEFAULT 0;
