-- Faces, the groups of those that look alike, and the people that they are.

-- +goose Up
ALTER TABLE media ADD COLUMN orientation INTEGER NOT NULL DEFAULT 0; -- of the original, as EXIF counts

CREATE TABLE people (
    id       TEXT    NOT NULL PRIMARY KEY,
    user_id  TEXT    NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    name     TEXT    NOT NULL,
    name_key TEXT    NOT NULL,
    hidden   INTEGER NOT NULL,
    known    INTEGER NOT NULL, -- the user or a file has said something of them
    source   TEXT    NOT NULL, -- their ID in the export that they came from
    faces    INTEGER NOT NULL,
    clear    INTEGER NOT NULL, -- faces
    total    INTEGER NOT NULL, -- media outside the trash
    listed   INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX people_listed ON people (user_id, listed);
CREATE INDEX people_name ON people (user_id, name_key);
CREATE INDEX people_source ON people (user_id, source);

-- The box is in fractions of the upright original. It is all zero where only the name is known.
CREATE TABLE faces (
    media_id  TEXT    NOT NULL REFERENCES media (id) ON DELETE CASCADE,
    id        TEXT    NOT NULL,
    user_id   TEXT    NOT NULL,
    person_id TEXT    NOT NULL, -- empty for nobody
    group_id  TEXT    NOT NULL, -- empty without a vector
    x         REAL    NOT NULL,
    y         REAL    NOT NULL,
    width     REAL    NOT NULL,
    height    REAL    NOT NULL,
    vector    BLOB,
    model     INTEGER NOT NULL,
    clear     INTEGER NOT NULL,
    quality   INTEGER NOT NULL,
    said      INTEGER NOT NULL, -- who decided whose it is
    label     TEXT    NOT NULL, -- the name that a file gave it, in lower case
    shown     INTEGER NOT NULL, -- its medium is outside the trash
    PRIMARY KEY (media_id, id)
) STRICT, WITHOUT ROWID;
CREATE INDEX faces_person ON faces (person_id, shown, quality);
CREATE INDEX faces_group ON faces (group_id, said);
CREATE INDEX faces_label ON faces (user_id, label, said);

-- Who a face is not.
CREATE TABLE face_refusals (
    media_id  TEXT NOT NULL,
    face_id   TEXT NOT NULL,
    person_id TEXT NOT NULL,
    PRIMARY KEY (media_id, face_id, person_id),
    FOREIGN KEY (media_id, face_id) REFERENCES faces (media_id, id) ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE INDEX face_refusals_person ON face_refusals (person_id);

-- The portraits that have been asked for. Each can be cut from the preview again.
CREATE TABLE face_portraits (
    media_id TEXT NOT NULL,
    face_id  TEXT NOT NULL,
    version  TEXT NOT NULL,
    jpeg     BLOB NOT NULL,
    PRIMARY KEY (media_id, face_id),
    FOREIGN KEY (media_id, face_id) REFERENCES faces (media_id, id) ON DELETE CASCADE
) STRICT;

CREATE TABLE face_groups (
    id        TEXT    NOT NULL PRIMARY KEY,
    user_id   TEXT    NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    person_id TEXT    NOT NULL,
    model     INTEGER NOT NULL,
    faces     INTEGER NOT NULL,
    clear     INTEGER NOT NULL,
    vectors   BLOB    NOT NULL -- their weighted sum
) STRICT, WITHOUT ROWID;
CREATE INDEX face_groups_person ON face_groups (user_id, person_id);

-- The groups that a new face is compared with, packed in pages.
CREATE TABLE face_rosters (
    user_id TEXT    NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    page    INTEGER NOT NULL,
    seats   BLOB    NOT NULL,
    PRIMARY KEY (user_id, page)
) STRICT;

-- The users who have turned people off.
CREATE TABLE people_off (
    user_id TEXT NOT NULL PRIMARY KEY REFERENCES users (id) ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
