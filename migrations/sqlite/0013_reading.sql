-- What reading a file says besides its facts.

-- +goose Up
ALTER TABLE media ADD COLUMN warning TEXT NOT NULL DEFAULT ''; -- why it may not look as it should
ALTER TABLE media ADD COLUMN taken_precision INTEGER NOT NULL DEFAULT 0; -- 1, 2 or 3 where only the day, the month or the year is known
ALTER TABLE uploads ADD COLUMN folder_date TEXT NOT NULL DEFAULT ''; -- what the name of the file's folder says, such as 1985-07
