package library

import (
	"maps"
	"slices"

	"albumen/internal/kit/fault"
	"albumen/internal/store/db"
)

// requireCollectable fails unless each medium is the caller's, or a partner's that the album may borrow.
// A loan goes only into the caller's own album, since another's would pass it on to a third person.
func requireCollectable(conn db.Conn, caller Caller, albumID string, selection bool, ids []string) error {
	roles, err := Roles(conn, caller, AnAlbum, []string{albumID})
	if err != nil {
		return err
	}
	need := Partner
	switch {
	case roles[albumID] != Owner:
		need = Owner
	case selection: // only its link's visitors look at it
		need = Editor
	}
	return Require(conn, caller, need, AMedium, ids...)
}

// resettle follows a change of a partnership in the partner's albums.
func (p pairing) resettle(tx *db.Tx) error {
	ids, err := db.Column[string](tx.Conn, "SELECT DISTINCT m.id FROM albums a"+tx.ThenJoin()+"loans l ON l.album_id = a.id"+
		tx.ThenJoin()+"media m ON m.id = l.media_id WHERE a.user_id = ? AND m.user_id = ? ORDER BY m.id", p.partnerID, p.ownerID)
	if err != nil {
		return err
	}
	return modifyInBatches(tx, ids, func(*Medium) {})
}

// recallLoans ends an album's loans before it gets a new owner. What is that user's own stays, if the album's people have seen it.
func recallLoans(tx *db.Tx, albumID, heirID string) error {
	ids, err := db.Column[string](tx.Conn, "SELECT media_id FROM loans WHERE album_id = ? ORDER BY media_id", albumID)
	if err != nil {
		return err
	}
	return modifyInBatches(tx, ids, func(m *Medium) {
		if m.UserID == heirID {
			m.setLoan(albumID, nil)
		} else {
			m.leave(albumID)
		}
	})
}

func modifyInBatches(tx *db.Tx, ids []string, edit func(*Medium)) error {
	for batch := range slices.Chunk(ids, MaxBatch) {
		if err := modify(tx, batch, func(m *Medium) error { edit(m); return nil }); err != nil {
			return err
		}
	}
	return nil
}

// unseenBorrowers returns, for the caller's own media, the albums that have borrowed them and that the caller doesn't see.
func unseenBorrowers(conn db.Conn, caller Caller, ids []string) (map[string][]string, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	borrowers, err := db.Grouped(conn, "SELECT m.id, l.album_id FROM media m"+conn.ThenJoin()+
		"loans l ON l.media_id = "+listedID+" WHERE m.id IN (?)", ids)
	if err != nil || len(borrowers) == 0 {
		return nil, err
	}
	roles, err := Roles(conn, caller, AnAlbum, distinctSorted(slices.Concat(slices.Collect(maps.Values(borrowers))...)))
	for mediaID, albumIDs := range borrowers {
		borrowers[mediaID] = slices.DeleteFunc(albumIDs, func(albumID string) bool { return roles[albumID] != Stranger })
	}
	return borrowers, err
}

// seesPrivateLoans reports whether a caller in that role on an album does.
func (c Caller) seesPrivateLoans(role Role) bool { return role == Owner && c.Uploader == "" }

// withPrivateLoans is an album as its owner reads it.
func (s source) withPrivateLoans() merged {
	all := merged{oldestFirst: s.oldestFirst, stacked: s.stacked}
	all.parts = []part{all.whole(s.id), all.whole(privateListID(s.id))}
	return all
}

// pageWithPrivateLoans is source.page for such an album.
func (s source) pageWithPrivateLoans(conn db.Conn, caller Caller, from string, jump Jump, limit int) (Page[Summary], error) {
	all := s.withPrivateLoans()
	if s.manual {
		all.oldestFirst, jump.Month = true, ""
		all.parts = []part{all.whole(orderListID(s.id)), all.whole(orderListID(privateListID(s.id)))}
	}
	return all.page(conn, caller, from, jump, limit)
}

// addPrivateLoans counts them in the caller's own albums, and lets one be the cover.
func addPrivateLoans(conn db.Conn, caller Caller, albums []Album) (err error) {
	defer fault.While(&err, "counting partners' media in albums")
	byList := map[string]*Album{}
	var listIDs []string
	for i := range albums {
		if caller.seesPrivateLoans(albums[i].Role) {
			listID := privateListID(albums[i].ID)
			byList[listID], listIDs = &albums[i], append(listIDs, listID)
		}
	}
	if listIDs == nil {
		return nil
	}
	counts, err := db.Map[string, int](conn,
		"SELECT list_id, SUM(total) FROM list_months WHERE list_id IN (?) AND total > 0 GROUP BY list_id", listIDs)
	if err != nil {
		return err
	}
	for listID, count := range counts {
		album := byList[listID]
		album.Count += count
		if err := album.coverPrivately(conn, caller); err != nil {
			return err
		}
	}
	return nil
}

// coverPrivately applies albumQuery's rule to both lists: the chosen cover while it is there, or else the newest.
func (a *Album) coverPrivately(conn db.Conn, caller Caller) error {
	chosenID, err := db.Value[string](conn, "SELECT cover_id FROM albums WHERE id = ?", a.ID)
	if db.IsNoRows(err) || err == nil && a.Cover != nil && a.Cover.ID == chosenID {
		return nil
	}
	if err != nil {
		return err
	}
	found, err := db.All(conn, (*Summary).Fields, "SELECT "+SummaryColumns+` FROM media m WHERE m.id = COALESCE(
		(SELECT c.id FROM loans l JOIN media c ON c.id = l.media_id
			WHERE l.album_id = ? AND l.media_id = ? AND l.private = 1 AND c.state = 'ready' AND c.trashed_at IS NULL),
		(SELECT c.id FROM entries e`+conn.ThenJoin()+`media c ON c.id = e.media_id
			WHERE e.list_id = ? AND c.state = 'ready' ORDER BY e.list_id DESC, e.sort_key DESC LIMIT 1))`,
		a.ID, chosenID, privateListID(a.ID))
	if len(found) == 1 && (found[0].ID == chosenID || a.Cover == nil || found[0].SortKey() > a.Cover.SortKey()) {
		a.Cover = &found[0]
		grantListed(caller, a.Cover)
	}
	return err
}
