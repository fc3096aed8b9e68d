package library

import (
	"fmt"
	"slices"
	"time"

	"albumen/internal/account"
	"albumen/internal/media/meta"
	"albumen/internal/store/db"
)

// A phone's backup app or a script sends files with nobody watching, so nothing that it sends undoes what the user did.

// SentAgain puts a duplicate into the albums, unless the user trashed it or took it out of them. It reports whether it is in the trash.
func SentAgain(tx *db.Tx, mediaID string, albumIDs []string) (trashed bool, err error) {
	inTrash, err := trashedAmong(tx.Conn, []string{mediaID})
	if err != nil {
		return false, fmt.Errorf("look for a duplicate in the trash: %w", err)
	}
	if len(inTrash) > 0 || len(albumIDs) == 0 {
		return len(inTrash) > 0, nil
	}
	_, left, err := albumsOf(tx.Conn, []string{mediaID})
	if err != nil {
		return false, fmt.Errorf("read the albums that a duplicate has left: %w", err)
	}
	wanted := without(albumIDs, left[mediaID])
	return false, modifyStills(tx, []string{mediaID}, func(m *Medium) { m.join(wanted...) })
}

// deferToStill comes before a clip is paired. If it was sent unattended, it neither takes its still out of the trash,
// nor into an album where its sender couldn't put the still itself.
func deferToStill(conn db.Conn, clip, still *Medium) error {
	if clip.InPlace() && still.TrashedAt != nil {
		clip.TrashedAt = still.TrashedAt
	}
	sender, err := db.Value[string](conn, "SELECT token_id FROM token_media WHERE media_id = ?", clip.ID)
	if db.IsNoRows(err) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("find who sent a clip: %w", err)
	}
	if still.TrashedAt != nil {
		clip.TrashedAt = still.TrashedAt
	}
	var allowed []string
	for _, albumID := range clip.AlbumIDs {
		refused, err := refusedToJoin(conn, Caller{Uploader: sender}, albumID, []string{still.ID})
		if err != nil {
			return fmt.Errorf("check where a clip may take its still: %w", err)
		}
		if refused[still.ID] == nil {
			allowed = append(allowed, albumID)
		}
	}
	clip.AlbumIDs = allowed
	return nil
}

// WasDeleted reports whether the user deleted these bytes for good, and hasn't uploaded them since.
func WasDeleted(conn db.Conn, userID, sha256 string) (bool, error) {
	deleted, err := deletedAmong(conn, userID, []string{sha256})
	if err != nil {
		return false, fmt.Errorf("look for a file among the deleted: %w", err)
	}
	return len(deleted) > 0, nil
}

// TrashOnArrival moves a medium that this transaction has admitted to the trash.
func TrashOnArrival(tx *db.Tx, mediaID string) error {
	return modify(tx, []string{mediaID}, func(m *Medium) error {
		m.TrashedAt = new(db.Now())
		return nil
	})
}

// HoldsSize reports whether any of the user's originals has that many bytes.
func HoldsSize(conn db.Conn, userID string, size int64) (bool, error) {
	return conn.Exists("SELECT 1 FROM media WHERE user_id = ? AND size = ? AND "+isInStore, userID, size)
}

// Correction is what a sender learns of a file after it has sent it.
type Correction struct {
	OldName, NewName string // the medium is renamed only if it has the old one
	FolderDate       string // of the folder that it has moved to
	ModifiedAt       *time.Time
}

// Correct applies a sender's correction to the medium with these bytes, if that very sender brought it.
func Correct(tx *db.Tx, caller Caller, content Bytes, correction Correction) error {
	held, err := Holding(tx.Conn, caller.UserID, []string{content.SHA256})
	if err != nil {
		return fmt.Errorf("find the medium to correct: %w", err)
	}
	mediaID, found := held[content]
	if !found {
		return nil
	}
	foreign, err := notUploadedBy(tx.Conn, caller, []string{mediaID})
	if err != nil {
		return fmt.Errorf("find who brought the medium: %w", err)
	}
	if slices.Contains(foreign, mediaID) {
		return nil
	}
	zone, err := account.Zone(tx.Conn, caller.UserID)
	if err != nil {
		return err
	}
	return modify(tx, []string{mediaID}, func(m *Medium) error {
		correction.applyTo(m, zone)
		return nil
	})
}

func (c Correction) applyTo(m *Medium, zone *time.Location) {
	if c.ModifiedAt != nil && plausible(*c.ModifiedAt) {
		modified := instant(*c.ModifiedAt)
		_, isNamed := dateOfName(m.Name)
		if m.TakenTrust == fromName && m.TakenPrecision != meta.ToTheSecond && !isNamed && modified.Refines(m.moment()) {
			m.TakenTrust = fromModification // it says more than the folder did
		}
		m.setTaken(modified, fromModification, zone)
	}
	m.guessFromFolder(c.FolderDate, zone)
	if c.NewName == "" || m.Name != c.OldName {
		return
	}
	m.Name = c.NewName
	if m.State == Processing {
		m.Kind = likelyKind(m.Name)
	}
	m.guessFromName(zone)
}
