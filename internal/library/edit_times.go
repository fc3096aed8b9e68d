package library

import "albumen/internal/store/db"

// The details of a medium that a user or a sidecar can set.
const (
	captionDetail   = "caption"
	keywordsDetail  = "keywords"
	takenDetail     = "taken"
	positionDetail  = "position"
	favouriteDetail = "favourite"
	archivedDetail  = "archived"
	rotationDetail  = "rotation" // all of its Edits
	titleDetail     = "title"
	labelDetail     = "label"
	ratingDetail    = "rating"
	hierarchyDetail = "hierarchy"
	sidecarDetail   = "sidecar" // the file that is kept whole
)

// EditTimes says when each detail of a medium was set, in Unix milliseconds. One that is as the file has it has no time.
// An export keeps them, so that uploading it again can tell whether its values or the server's are newer.
type EditTimes map[string]int64

// longAgo is the time of what a sidecar set, and of an edit whose time wasn't recorded.
const longAgo = 1

// lastEditTime bounds the times that exports state. It is far off, and yet safe to add to.
const lastEditTime = 1 << 48

// now is the time of a new edit, which follows the last one whatever the clock says.
func (t EditTimes) now(detail string) int64 { return max(db.Now(), t[detail]+1) }

// editTimes reads them for the media that exist among ids.
func editTimes(conn db.Conn, ids []string) (map[string]EditTimes, error) {
	byID := map[string]EditTimes{}
	err := conn.Each(func(row db.Scanner) error {
		var m Medium
		var detail string
		var at int64
		if err := row.Scan(&m.ID, &m.Edited, &m.TakenTrust, &m.Favourite, &m.Archived, &m.Rotation, &detail, &at); err != nil {
			return err
		}
		if byID[m.ID] == nil {
			byID[m.ID] = m.undatedEdits()
		}
		if detail != "" {
			byID[m.ID][detail] = at
		}
		return nil
	}, `SELECT m.id, m.edited, m.taken_trust, m.favourite, m.archived, m.rotation, COALESCE(e.detail, ''), COALESCE(e.edited_at, 0)
		FROM media m LEFT JOIN media_edits e ON e.media_id = m.id WHERE m.id IN (?)`, ids)
	return byID, err
}

// undatedEdits returns the edits that the medium's own row shows, whose times may not be on record.
func (m *Medium) undatedEdits() EditTimes {
	times := EditTimes{}
	for detail, set := range map[string]bool{
		captionDetail: m.Edited&editedCaption != 0, keywordsDetail: m.Edited&editedKeywords != 0,
		positionDetail: m.Edited&editedPosition != 0, takenDetail: m.TakenTrust == fromUser,
		favouriteDetail: m.Favourite, archivedDetail: m.Archived, rotationDetail: m.Rotation != 0,
	} {
		if set {
			times[detail] = longAgo
		}
	}
	return times
}

func saveEditTimes(tx *db.Tx, byID map[string]EditTimes) error {
	var rows [][]any
	for id, times := range byID {
		for detail, at := range times {
			rows = append(rows, []any{id, detail, at})
		}
	}
	return tx.Insert("media_edits (media_id, detail, edited_at)", rows, tx.OnConflict()+"edited_at = excluded.edited_at")
}

// details names those that an edit sets.
func (e Edit) details() (details []string) {
	dated := e.TakenLocal != "" || e.TakenUTC != nil || e.UTCOffset != nil || e.ShiftSeconds != 0
	for detail, set := range map[string]bool{
		captionDetail: e.Caption != nil, keywordsDetail: e.Keywords != nil, positionDetail: e.Lat != nil, takenDetail: dated,
		favouriteDetail: e.Favourite != nil, archivedDetail: e.Archived != nil, rotationDetail: e.RotateBy != 0 || e.Edits != nil,
		titleDetail: e.Title != nil, labelDetail: e.Label != nil, ratingDetail: e.Rating != nil, hierarchyDetail: e.Hierarchy != nil,
	} {
		if set {
			details = append(details, detail)
		}
	}
	return details
}
