package library

import (
	"context"
	"errors"
	"fmt"

	"albumen/internal/library/quota"
	"albumen/internal/media/meta"
	"albumen/internal/store/db"
	"albumen/internal/store/outbox"
)

// Whereabouts says where a medium's original is.
type Whereabouts string

// The whereabouts. Only an original in the store is charged, can be deleted, and counts as the duplicate of an upload.
const (
	InStore  Whereabouts = ""
	InFolder Whereabouts = "folder"
	Missing  Whereabouts = "missing" // it was in a folder
)

// Conditions on media.
const (
	isInStore    = "whereabouts = ''"
	isNotMissing = "whereabouts <> '" + string(Missing) + "'"
)

// InPlace reports whether the original is a file in a connected folder, or was.
func (s *Summary) InPlace() bool { return s.Whereabouts != InStore }

// Reopened is the event of a medium whose file has changed, or is within reach again.
var Reopened = outbox.Topic{Name: "media.reopened", Lane: outbox.Renditions}

// readAgain queues the renditions, which bring the metadata and the other stages along.
func (l *Library) readAgain(tx *db.Tx, m *Medium) error {
	if m.Playback == meta.PlayCopy {
		m.Playback = PlayPending
	}
	m.SetStageState(RenditionsStage, Waiting)
	topic := Reopened
	if m.Size >= meta.LargeFile {
		topic.Lane = outbox.LargeFiles
	}
	return l.outbox.Add(tx, topic, m.UserID, MediumEvent{MediaID: m.ID})
}

// resumeWork takes up what was set aside while a folder's files were out of reach, and the uploads that have lost their originals.
func (l *Library) resumeWork(ctx context.Context, folder Folder) error {
	conn := l.db.Primary(ctx)
	aside := l.inStates(Aside).And("user_id = ? AND whereabouts = ? AND NOT "+isLost, folder.UserID, string(InFolder)).
		And("(trashed_at IS NULL OR state = ?)", Processing).
		And("EXISTS (SELECT 1 FROM folder_files f WHERE f.media_id = media.id AND f.folder_id = ?)", folder.ID)
	ids, err := db.Column[string](conn, "SELECT id"+fromStages(conn, aside), aside.Args...)
	if err != nil {
		return err
	}
	err = l.inBatches(ctx, folder, ids, func(tx *db.Tx, ids []string) error {
		return modify(tx, ids, func(m *Medium) error { return l.readAgain(tx, m) })
	})
	if err != nil {
		return err
	}
	lost, err := db.Column[string](conn, "SELECT DISTINCT m.id FROM findings n"+conn.ThenJoin()+"media m ON m.id = n.media_id"+
		conn.ThenJoin()+"folder_files f"+conn.UseIndex("folder_files_medium")+`ON f.media_id = m.id
		WHERE n.user_id = ? AND n.kind IN (?) AND m.`+isInStore+" AND f.folder_id = ? AND f.sha256 = m.sha256",
		folder.UserID, []string{MissingOriginal, DamagedOriginal}, folder.ID)
	if err != nil {
		return err
	}
	return l.inBatches(ctx, folder, lost, l.useFolder)
}

// mendFrom ends the losses of the media whose right bytes a scan has just read.
func (l *Library) mendFrom(tx *db.Tx, files []FolderFile) error {
	var ids, hashes []string
	for _, file := range files {
		ids, hashes = append(ids, file.MediaID), append(hashes, file.SHA256)
	}
	lost, err := db.Column[string](tx.Conn, "SELECT id FROM media WHERE id IN (?) AND sha256 IN (?) AND "+isLost, ids, hashes)
	if err != nil || len(lost) == 0 {
		return err
	}
	return l.useFolder(tx, lost)
}

// useFolder makes the files in a folder the originals of media that have lost theirs.
func (l *Library) useFolder(tx *db.Tx, ids []string) error {
	if err := ClearFindings(tx, FindingFilter{MediaIDs: ids}); err != nil {
		return err
	}
	return modify(tx, ids, func(m *Medium) error {
		if m.InPlace() {
			return l.readAgain(tx, m)
		}
		m.Whereabouts = InFolder
		return errors.Join(quota.Refund(tx, m.UserID, m.Size), l.readAgain(tx, m))
	})
}

// NowStored records that the store has got the original of a medium in place. From then on it is charged, and outlasts its files.
// It reports false if the medium is gone or has other bytes by now.
func NowStored(tx *db.Tx, mediaID, sha256 string) (stored bool, err error) {
	err = modify(tx, []string{mediaID}, func(m *Medium) error {
		stored = m.SHA256 == sha256 && m.State != Corrupt
		if !stored || !m.InPlace() {
			return nil
		}
		if m.Whereabouts == Missing {
			m.TrashedAt = nil
		}
		m.Whereabouts = InStore
		return quota.Use(tx, m.UserID, m.Size)
	})
	if err != nil {
		return false, fmt.Errorf("recording that medium %s is stored: %w", mediaID, err)
	}
	return stored, nil
}
