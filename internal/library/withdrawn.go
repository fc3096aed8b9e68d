package library

import (
	"fmt"
	"maps"
	"slices"

	"albumen/internal/account/revocation"
	"albumen/internal/store/db"
)

// Taking a photo out of a shared album, or trashing it, takes access away. So it is recorded like a revoked link,
// and an older database that is put back doesn't show the photo again.

// shownIn returns the albums in which a medium is in sight. The medium may be nil.
func (m *Medium) shownIn() []string {
	if !m.Listed() || (m.TrashedAt != nil && m.Whereabouts != Missing) { // nobody withdrew a missing one
		return nil
	}
	return m.AlbumIDs
}

// recordWithdrawals notes the media that go out of sight in a shared album, and those that come back.
func recordWithdrawals(tx *db.Tx, changes []change) error {
	hidden := map[string][]string{} // subjects, by album
	var back []string
	for _, c := range changes {
		// A new medium has no past, and nobody withdrew one that turns out to be corrupt or a Live Photo's clip.
		if c.before == nil || (c.after != nil && !c.after.Listed()) {
			continue
		}
		was, is := c.before.shownIn(), c.after.shownIn()
		for _, albumID := range without(was, is) {
			hidden[albumID] = append(hidden[albumID], revocation.InAlbum(albumID, c.before.ID))
		}
		for _, albumID := range without(is, was) {
			back = append(back, revocation.InAlbum(albumID, c.before.ID))
		}
	}
	for albumIDs := range slices.Chunk(slices.Sorted(maps.Keys(hidden)), MaxBatch) {
		shared, err := sharedAmong(tx.Conn, albumIDs)
		if err != nil {
			return fmt.Errorf("find the shared albums: %w", err)
		}
		for _, albumID := range shared {
			if err := revocation.End(tx, revocation.Withdrawal, hidden[albumID]...); err != nil {
				return err
			}
		}
	}
	return revocation.Lift(tx, revocation.Withdrawal, back...)
}

// Enforce applies a withdrawal to a database that is older than it. The medium stays in its owner's library.
func Enforce(tx *db.Tx, record revocation.Record) error {
	if !record.Limits.Ended {
		return nil
	}
	albumID, mediaID := revocation.SplitInAlbum(record.Subject)
	return modify(tx, []string{mediaID}, func(m *Medium) error {
		// One in the trash is out of sight already, and keeps its albums. So does a loan that narrower terms have hidden.
		if m.TrashedAt == nil && slices.Contains(m.AlbumIDs, albumID) {
			m.leave(albumID)
		}
		return nil
	})
}
