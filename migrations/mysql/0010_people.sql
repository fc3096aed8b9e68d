-- Faces, the groups of those that look alike, and the people that they are. The SQLite file explains the columns.

-- +goose NO TRANSACTION
-- +goose Up
SET @change = IF(EXISTS (SELECT 1 FROM information_schema.columns WHERE table_schema = DATABASE() AND table_name = 'media' AND column_name = 'orientation'), 'DO 0',
    'ALTER TABLE media ADD orientation TINYINT NOT NULL DEFAULT 0');
PREPARE add_columns FROM @change;
EXECUTE add_columns;

CREATE TABLE IF NOT EXISTS people (
    id       VARBINARY(26)  NOT NULL PRIMARY KEY,
    user_id  VARBINARY(26)  NOT NULL,
    name     VARBINARY(800) NOT NULL,
    name_key VARBINARY(800) NOT NULL,
    hidden   TINYINT        NOT NULL,
    known    TINYINT        NOT NULL,
    source   VARBINARY(26)  NOT NULL,
    faces    INT            NOT NULL,
    clear    INT            NOT NULL,
    total    INT            NOT NULL,
    listed   TINYINT        NOT NULL,
    INDEX people_listed (user_id, listed),
    INDEX people_name (user_id, name_key),
    INDEX people_source (user_id, source),
    FOREIGN KEY (user_id) REFERENCES users (id) ON DELETE CASCADE
);

CREATE TABLE IF NOT EXISTS faces (
    media_id  VARBINARY(26)  NOT NULL,
    id        VARBINARY(26)  NOT NULL,
    user_id   VARBINARY(26)  NOT NULL,
    person_id VARBINARY(26)  NOT NULL,
    group_id  VARBINARY(26)  NOT NULL,
    x         DOUBLE         NOT NULL,
    y         DOUBLE         NOT NULL,
    width     DOUBLE         NOT NULL,
    height    DOUBLE         NOT NULL,
    vector    VARBINARY(1024),
    model     INT            NOT NULL,
    clear     TINYINT        NOT NULL,
    quality   INT            NOT NULL,
    said      TINYINT        NOT NULL,
    label     VARBINARY(800) NOT NULL,
    shown     TINYINT        NOT NULL,
    PRIMARY KEY (media_id, id),
    INDEX faces_person (person_id, shown, quality),
    INDEX faces_group (group_id, said),
    INDEX faces_label (user_id, label, said),
    FOREIGN KEY (media_id) REFERENCES media (id) ON DELETE CASCADE
);

CREATE TABLE IF NOT EXISTS face_refusals (
    media_id  VARBINARY(26) NOT NULL,
    face_id   VARBINARY(26) NOT NULL,
    person_id VARBINARY(26) NOT NULL,
    PRIMARY KEY (media_id, face_id, person_id),
    INDEX face_refusals_person (person_id),
    FOREIGN KEY (media_id, face_id) REFERENCES faces (media_id, id) ON DELETE CASCADE
);

CREATE TABLE IF NOT EXISTS face_portraits (
    media_id VARBINARY(26) NOT NULL,
    face_id  VARBINARY(26) NOT NULL,
    version  VARBINARY(16) NOT NULL,
    jpeg     MEDIUMBLOB    NOT NULL,
    PRIMARY KEY (media_id, face_id),
    FOREIGN KEY (media_id, face_id) REFERENCES faces (media_id, id) ON DELETE CASCADE
);

CREATE TABLE IF NOT EXISTS face_groups (
    id        VARBINARY(26)   NOT NULL PRIMARY KEY,
    user_id   VARBINARY(26)   NOT NULL,
    person_id VARBINARY(26)   NOT NULL,
    model     INT             NOT NULL,
    faces     INT             NOT NULL,
    clear     INT             NOT NULL,
    vectors   VARBINARY(4096) NOT NULL,
    INDEX face_groups_person (user_id, person_id),
    FOREIGN KEY (user_id) REFERENCES users (id) ON DELETE CASCADE
);

CREATE TABLE IF NOT EXISTS face_rosters (
    user_id VARBINARY(26) NOT NULL,
    page    INT           NOT NULL,
    seats   BLOB          NOT NULL,
    PRIMARY KEY (user_id, page),
    FOREIGN KEY (user_id) REFERENCES users (id) ON DELETE CASCADE
);

CREATE TABLE IF NOT EXISTS people_off (
    user_id VARBINARY(26) NOT NULL PRIMARY KEY,
    FOREIGN KEY (user_id) REFERENCES users (id) ON DELETE CASCADE
);
