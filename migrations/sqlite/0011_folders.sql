-- Folders whose files are media where they lie. Paths are UTF-8, as package readonly spells them.

-- +goose Up
ALTER TABLE media ADD COLUMN whereabouts TEXT NOT NULL DEFAULT ''; -- of the original: empty for the store, 'folder' or 'missing'

CREATE TABLE folders (
    id         TEXT    NOT NULL PRIMARY KEY,
    user_id    TEXT    NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    path       TEXT    NOT NULL,
    state      TEXT    NOT NULL, -- as the last scan left it, or 'disconnected'
    asked      INTEGER NOT NULL, -- counts the requests for a scan
    answered   INTEGER NOT NULL, -- what asked was when the last finished scan began
    scanned_at INTEGER NOT NULL,
    mounts     TEXT    NOT NULL, -- JSON: the mount points that its files were found under
    report     TEXT    NOT NULL  -- JSON: the progress and the problems of the latest scan
) STRICT, WITHOUT ROWID;
CREATE INDEX folders_user ON folders (user_id);

CREATE TABLE folder_dirs (
    folder_id TEXT    NOT NULL REFERENCES folders (id) ON DELETE CASCADE,
    dir       TEXT    NOT NULL, -- '.' for the folder itself
    album_id  TEXT    NOT NULL, -- empty before it has one; the album need not exist any more
    dirty     INTEGER NOT NULL, -- its album has yet to follow its files
    vanished  INTEGER NOT NULL DEFAULT 0, -- it is gone, and missing media wait to return to it
    PRIMARY KEY (folder_id, dir)
) STRICT, WITHOUT ROWID;

-- The media that a scan put into an album, as opposed to those that a person did.
CREATE TABLE folder_filings (
    album_id TEXT NOT NULL REFERENCES albums (id) ON DELETE CASCADE,
    media_id TEXT NOT NULL REFERENCES media (id) ON DELETE CASCADE,
    PRIMARY KEY (album_id, media_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX folder_filings_medium ON folder_filings (media_id);

-- The files that were there at the last look.
CREATE TABLE folder_files (
    folder_id TEXT    NOT NULL,
    dir       TEXT    NOT NULL,
    name      TEXT    NOT NULL,
    user_id   TEXT    NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    size      INTEGER NOT NULL,
    modified  INTEGER NOT NULL, -- Unix nanoseconds
    changed   INTEGER NOT NULL, -- the same, of the last change of any kind
    sha256    TEXT    NOT NULL,
    essence   TEXT    NOT NULL,
    taken     INTEGER NOT NULL, -- Unix seconds on the camera's clock, or 0
    sidecars  TEXT    NOT NULL, -- the version of its sidecars that was read
    media_id  TEXT    NOT NULL, -- empty once its owner has deleted the medium, which hides the file
    PRIMARY KEY (folder_id, dir, name)
) STRICT, WITHOUT ROWID;
CREATE INDEX folder_files_medium ON folder_files (media_id);
CREATE INDEX folder_files_bytes ON folder_files (user_id, sha256);

-- Files that have gone or changed, by which a later one is recognised. Those of hidden files outlive their folder.
CREATE TABLE folder_traces (
    folder_id TEXT    NOT NULL,
    dir       TEXT    NOT NULL,
    name      TEXT    NOT NULL,
    user_id   TEXT    NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    size      INTEGER NOT NULL,
    modified  INTEGER NOT NULL,
    changed   INTEGER NOT NULL,
    sha256    TEXT    NOT NULL,
    essence   TEXT    NOT NULL,
    taken     INTEGER NOT NULL,
    sidecars  TEXT    NOT NULL,
    media_id  TEXT    NOT NULL,
    fresh     INTEGER NOT NULL, -- no scan has ended since it was left
    PRIMARY KEY (folder_id, dir, name, sha256)
) STRICT, WITHOUT ROWID;
CREATE INDEX folder_traces_medium ON folder_traces (media_id);
CREATE INDEX folder_traces_bytes ON folder_traces (user_id, sha256);
CREATE INDEX folder_traces_essence ON folder_traces (user_id, essence);

-- What the sidecars in a folder last said of a medium.
CREATE TABLE folder_details (
    media_id TEXT    NOT NULL PRIMARY KEY REFERENCES media (id) ON DELETE CASCADE,
    details  TEXT    NOT NULL, -- JSON
    changed  TEXT    NOT NULL, -- JSON: the details that differ from what they said before
    waiting  INTEGER NOT NULL  -- until the medium has been read
) STRICT;
