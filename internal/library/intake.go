package library

import (
	"cmp"
	"errors"
	"time"

	"albumen/internal/account"
	"albumen/internal/kit/filename"
	"albumen/internal/media/meta"
	"albumen/internal/store/db"
)

// Arrival is an upload whose bytes are in the store, or a file in a folder.
type Arrival struct {
	ID, Name, SHA256 string
	Size             int64
	ModifiedAt       *int64
	FolderDate       string // as DateOfFolder gives it
	AlbumIDs         []string
	FromGuest        bool
	Whereabouts      Whereabouts
}

// Admit turns arrivals into media that wait for their renditions. The transaction must be the user's.
func (l *Library) Admit(tx *db.Tx, userID string, arrivals []Arrival) error {
	if len(arrivals) == 0 {
		return nil
	}
	zone, err := account.Zone(tx.Conn, userID)
	if err != nil {
		return err
	}
	now := time.Now()
	changes := make([]change, len(arrivals))
	var ordinary, large []any
	for i, arrival := range arrivals {
		m := &Medium{
			Summary: Summary{ID: arrival.ID, UserID: userID, Name: arrival.Name, Kind: likelyKind(arrival.Name), State: Processing},
			Size:    arrival.Size, SHA256: arrival.SHA256, UploadedAt: now.UnixMilli(), edition: l.Edition,
		}
		if arrival.FromGuest {
			m.joinBy("", arrival.AlbumIDs...)
		} else {
			m.join(arrival.AlbumIDs...)
		}
		m.modifiedAt = *cmp.Or(arrival.ModifiedAt, &m.UploadedAt)
		m.Whereabouts = arrival.Whereabouts
		m.setTaken(instant(now), fromUpload, zone)
		if arrival.ModifiedAt != nil && plausible(db.Time(*arrival.ModifiedAt)) {
			m.setTaken(instant(db.Time(*arrival.ModifiedAt)), fromModification, zone)
		}
		m.guessFromFolder(arrival.FolderDate, zone)
		m.guessFromName(zone)
		changes[i].after = m
		if m.Size < meta.LargeFile {
			ordinary = append(ordinary, MediumEvent{MediaID: m.ID})
		} else {
			large = append(large, MediumEvent{MediaID: m.ID})
		}
	}
	if err := save(tx, changes); err != nil {
		return err
	}
	return errors.Join(l.outbox.Add(tx, Uploaded, userID, ordinary...), l.outbox.Add(tx, uploadedLarge, userID, large...))
}

// likelyKind serves until the content has been read.
func likelyKind(name string) string {
	if filename.IsVideo(name) {
		return meta.Video
	}
	return meta.Photo
}

// Bytes identifies a file's content.
type Bytes struct {
	SHA256 string
	Size   int64
}

// Holding returns the IDs of the user's own media that have any of these hashes, and haven't lost their originals.
// A guest's upload counts only once its bytes are checked: the user may delete their copy of a duplicate.
// For that reason a file in a folder never counts: it may go or change at any time.
func Holding(conn db.Conn, userID string, hashes []string) (map[Bytes]string, error) {
	return holding(conn, userID, hashes, isVouchedFor)
}

// isVouchedFor is a condition on media: the hash is the owner's word, or has been checked.
const isVouchedFor = "(state <> '" + Processing + "' OR NOT EXISTS (SELECT 1 FROM guest_media g WHERE g.media_id = media.id))"

func holding(conn db.Conn, userID string, hashes []string, condition string, args ...any) (map[Bytes]string, error) {
	held := map[Bytes]string{}
	err := conn.Each(func(row db.Scanner) error {
		var bytes Bytes
		var mediaID string
		err := row.Scan(&bytes.SHA256, &bytes.Size, &mediaID)
		held[bytes] = mediaID
		return err
	}, "SELECT sha256, size, id FROM media"+conn.UseIndex("media_bytes")+
		"WHERE user_id = ? AND sha256 IN (?) AND state <> ? AND NOT "+isLost+" AND "+isInStore+" AND "+condition,
		append([]any{userID, hashes, Corrupt}, args...)...)
	return held, err
}

// UploadedAgain takes media out of the trash and into the albums, as a fresh upload would have left them.
func UploadedAgain(tx *db.Tx, ids, albumIDs []string) error {
	if len(ids) == 0 {
		return nil
	}
	whole, err := withAllFiles(tx.Conn, ids)
	if err != nil {
		return err
	}
	return modify(tx, whole, func(m *Medium) error {
		m.TrashedAt = nil
		if m.StillID == "" && m.ReplacedBy == "" {
			m.join(albumIDs...)
		}
		return nil
	})
}
