package library

import "albumen/internal/store/db"

// Refiled is announced for the media whose originals a person would now look for under another date or name.
type Refiled struct{ MediaIDs []string }

func (m *Medium) filedAs() [4]any { return [4]any{m.State, m.Name, m.TakenLocal, m.Whereabouts} }

func announceRefiled(tx *db.Tx, changes []change) {
	var refiled Refiled
	for _, c := range changes {
		if c.after == nil || c.after.State == Processing {
			continue
		}
		if c.before == nil || c.before.filedAs() != c.after.filedAs() {
			refiled.MediaIDs = append(refiled.MediaIDs, c.after.ID)
		}
	}
	if len(refiled.MediaIDs) > 0 {
		tx.Announce(refiled)
	}
}
