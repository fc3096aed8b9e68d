package library

import (
	"maps"
	"slices"

	"albumen/internal/store/db"
)

// A partner's medium in a user's album is on loan. It is in album_media, and so before the album's members and links, only while
// the partner allows editing. Otherwise it is private: in a second list, which only the album's owner reads. While it isn't shared
// at all, as when it is archived, it is in neither, and waits. So code that knows nothing of loans never shows one too widely.

// loan is how a medium stands in an album that has borrowed it. Its Addition is the medium's, even while it is out of the album.
type loan struct{ private bool }

const privateSuffix = ":p"

// privateListID names the list of an album's private loans.
func privateListID(albumID string) string { return albumID + privateSuffix }

// privateAlbums returns the albums in which only their owner sees the medium.
func (m *Medium) privateAlbums() (albumIDs []string) {
	for _, albumID := range slices.Sorted(maps.Keys(m.loans)) {
		if m.loans[albumID].private {
			albumIDs = append(albumIDs, albumID)
		}
	}
	return albumIDs
}

// isListedIn reports whether an album's owner sees the medium in it.
func (m *Medium) isListedIn(albumID string) bool {
	lists := m.lists()
	return slices.Contains(lists, albumID) || slices.Contains(lists, privateListID(albumID))
}

// setLoan replaces the map, which the medium shares with its copy from before the change. Nil ends the loan.
func (m *Medium) setLoan(albumID string, to *loan) {
	if to == nil && m.loans == nil {
		return
	}
	loans := map[string]loan{}
	maps.Copy(loans, m.loans)
	delete(loans, albumID)
	if to != nil {
		loans[albumID] = *to
	}
	m.loans = loans
}

// lend puts a medium on loan to an album, unless it is there. Save decides who sees it.
func (m *Medium) lend(albumID string, addition Addition) {
	if _, lent := m.loans[albumID]; !lent && !slices.Contains(m.AlbumIDs, albumID) {
		m.setLoan(albumID, &loan{})
		m.setAddition(albumID, addition)
	}
}

// loadLoans follows loadAlbums.
func loadLoans(conn db.Conn, media []Medium, locking string) error {
	if len(media) == 0 {
		return nil
	}
	found := byID(media)
	return conn.Each(func(row db.Scanner) error {
		var mediaID, albumID string
		var l loan
		var addition Addition
		if err := row.Scan(&mediaID, &albumID, &l.private, &addition.At, &addition.place, &addition.By, &addition.selection); err != nil {
			return err
		}
		found[mediaID].setLoan(albumID, &l)
		found[mediaID].setAddition(albumID, addition)
		return nil
	}, "SELECT media_id, album_id, private, added_at, place, "+OwnerOfAlbum("album_id")+
		", (SELECT a.selection <> '' FROM albums a WHERE a.id = album_id) FROM loans WHERE media_id IN (?)"+locking,
		slices.Collect(maps.Keys(found)))
}

// settleLoans is the first step of save. It gives each loan the audience that the medium and its owner's terms now allow.
func settleLoans(conn db.Conn, changes []change) error {
	lenders := map[string][]lender{} // by borrower
	for _, c := range changes {
		if c.after == nil {
			continue
		}
		for albumID := range c.after.loans {
			borrowerID := c.after.additionTo(albumID).By
			if _, known := lenders[borrowerID]; !known {
				var err error
				lenders[borrowerID], err = lendersTo(conn, borrowerID)
				if err != nil {
					return err
				}
			}
			c.settle(albumID, lenders[borrowerID])
		}
	}
	return nil
}

func (c change) settle(albumID string, lenders []lender) {
	m := c.after
	wasOpen, isOpen := slices.Contains(c.before.albums(), albumID), slices.Contains(m.AlbumIDs, albumID)
	addition := m.additionTo(albumID)
	if isOpen && (addition.By == m.UserID || addition.By == "") { // its owner has added it too, as a member
		m.setLoan(albumID, nil)
		return
	}
	at := slices.IndexFunc(lenders, func(l lender) bool { return l.OwnerID == m.UserID })
	if at < 0 || !m.Listed() || wasOpen && !isOpen {
		m.leave(albumID)
		return
	}
	from := lenders[at]
	shared := !from.suspended && !m.Archived && m.State != Processing && m.TakenLocal >= from.From()
	m.setLoan(albumID, &loan{private: shared && !from.CanEdit})
	switch open := shared && from.CanEdit; {
	case open && !isOpen:
		m.joinAs(albumID, addition)
	case isOpen && !open:
		m.AlbumIDs = without(m.AlbumIDs, []string{albumID})
	}
}

// saveLoans writes them, and gives the new ones their places.
func saveLoans(tx *db.Tx, changes []change) error {
	made, changed, ended := map[string][]*Medium{}, map[string][]*Medium{}, map[string][]string{}
	for _, c := range changes {
		was, is := c.before.lentTo(), c.after.lentTo()
		for albumID := range was {
			if _, lent := is[albumID]; !lent {
				ended[albumID] = append(ended[albumID], c.before.ID)
			}
		}
		for albumID, now := range is {
			before, lent := was[albumID]
			if !lent {
				made[albumID] = append(made[albumID], c.after)
			}
			if !lent || before != now || c.before.additionTo(albumID) != c.after.additionTo(albumID) {
				changed[albumID] = append(changed[albumID], c.after)
			}
		}
	}
	if err := placeAtEnd(tx, made); err != nil {
		return err
	}
	for albumID, mediaIDs := range ended {
		if err := tx.Exec("DELETE FROM loans WHERE album_id = ? AND media_id IN (?)", albumID, mediaIDs); err != nil {
			return err
		}
	}
	var rows [][]any
	for albumID, media := range changed {
		for _, m := range media {
			rows = append(rows, []any{albumID, m.ID, m.additionTo(albumID).At, m.additionTo(albumID).place, m.loans[albumID].private})
		}
	}
	return tx.Insert("loans (album_id, media_id, added_at, place, private)", rows,
		tx.OnConflict()+"place = excluded.place, private = excluded.private")
}

// lentTo returns a medium's loans. The medium may be nil.
func (m *Medium) lentTo() map[string]loan {
	if m == nil {
		return nil
	}
	return m.loans
}
