package library

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"albumen/internal/kit/fault"
	"albumen/internal/store/db"
	"albumen/internal/store/hint"
)

// Once an album has been put in order, each of its media has a place: a number, with wide gaps so that a move changes only what moves.
// A medium in the trash keeps its place. The album then has a second list of entries, by place, beside the one by date.

const (
	firstPlace = 500_000_000_000_000_000 // in the middle of the 18 digits, to leave room in front
	placeGap   = 1_000_000_000
	// leastGap is what making room leaves between neighbours, so that the next moves to that spot need none.
	leastGap = 1 << 16

	// MaxToArrange is the most media that an album may hold when it first gets its places, which is one transaction.
	MaxToArrange = 20_000
)

// placed is an album's media with their places, its loans among them. It takes the album's ID twice.
const placed = `(SELECT media_id, place FROM album_media WHERE album_id = ?
	UNION SELECT media_id, place FROM loans WHERE album_id = ?) placed`

var errNotInAlbum = fault.Missing("photo or video in this album")

// Move puts some of an album's media at one spot in its manual order.
type Move struct {
	IDs      []string `json:"ids" minItems:"1" maxItems:"500" doc:"In the order that they are to have"`
	BeforeID string   `json:"beforeId,omitempty" maxLength:"100" doc:"The medium that will follow them. Without it they go to the end"`
	Stacked  bool     `json:"stacked,omitempty" doc:"Each takes the rest of its stack along"`
}

// MoveInAlbum changes an album's order. An album that is sorted by date begins from that order, and stays in the manual one.
func (l *Library) MoveInAlbum(ctx context.Context, caller Caller, albumID string, move Move) (err error) {
	defer fault.While(&err, "moving media within album %s", albumID)
	if slices.Contains(move.IDs, move.BeforeID) {
		return fault.New(fault.Invalid, "invalid_request", "beforeId can't be one of the media that move.")
	}
	return l.db.TxFor(ctx, caller.UserID, func(tx *db.Tx) error {
		if err := Require(tx.Conn, caller, Owner, AnAlbum, albumID); err != nil {
			return err
		}
		if err := sortManually(tx, albumID, true); err != nil {
			return err
		}
		moving, err := movingIn(tx.Conn, albumID, move)
		if err != nil {
			return err
		}
		places, err := placesBefore(tx.Conn, albumID, moving, move.BeforeID)
		if err != nil {
			return err
		}
		if err := noteOfAlbum(tx, caller.UserID, albumID, "edited_at", db.Now()); err != nil {
			return err
		}
		tx.Announce(hint.Album(albumID))
		return setPlaces(tx, albumID, places)
	})
}

// sortManually turns an album to its manual order. That is the order by date that it shows, if afresh or if it never had one.
// It locks the album, so that nothing is added without a place.
func sortManually(tx *db.Tx, albumID string, afresh bool) error {
	sort, err := db.Value[string](tx.Conn, "SELECT sort FROM albums WHERE id = ?"+tx.ForUpdate(), albumID)
	if err != nil || sort == manualOrder {
		return err
	}
	if err := tx.Exec("UPDATE albums SET sort = ? WHERE id = ?", manualOrder, albumID); err != nil {
		return err
	}
	last, err := lastPlace(tx.Conn, albumID)
	if err != nil || last > 0 && !afresh {
		return err
	}
	media, err := db.All(tx.Conn, (*Summary).Fields, "SELECT "+SummaryColumns+" FROM "+placed+tx.ThenJoin()+
		"media m ON m.id = placed.media_id LIMIT ?", albumID, albumID, MaxToArrange+1)
	if err != nil {
		return err
	}
	if len(media) > MaxToArrange {
		return fault.New(fault.Invalid, "too_many_to_arrange",
			"An album of more than %d photos and videos stays sorted by date.", MaxToArrange)
	}
	byKey := map[string]string{}
	for i := range media {
		byKey[media[i].SortKey()] = media[i].ID
	}
	var ids []string
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		ids = append(ids, byKey[key])
	}
	if sort == newestFirst {
		slices.Reverse(ids)
	}
	return setPlaces(tx, albumID, spread(ids, firstPlace, placeGap))
}

func lastPlace(conn db.Conn, albumID string) (int64, error) {
	return db.Value[int64](conn, `SELECT COALESCE(MAX(place), 0) FROM (SELECT MAX(place) AS place FROM album_media WHERE album_id = ?
		UNION ALL SELECT MAX(place) FROM loans WHERE album_id = ?) last_ones`, albumID, albumID)
}

// spread gives media evenly spaced places that follow one.
func spread(ids []string, after, gap int64) map[string]int64 {
	places := make(map[string]int64, len(ids))
	for i, mediaID := range ids {
		places[mediaID] = after + int64(i+1)*gap
	}
	return places
}

// movingIn returns the media that a move takes, each once and in their new order.
func movingIn(conn db.Conn, albumID string, move Move) ([]string, error) {
	media, err := Load(conn, move.IDs)
	if err != nil {
		return nil, err
	}
	found := byID(media)
	var stacks map[stackKey][]*Medium
	if move.Stacked {
		stacks, err = loadStacks(conn, slices.Collect(maps.Values(found)), "")
		if err != nil {
			return nil, err
		}
	}
	var moving []string
	taken := map[string]bool{move.BeforeID: true}
	for _, mediaID := range move.IDs {
		m := found[mediaID]
		if m == nil || !m.isListedIn(albumID) {
			return nil, errNotInAlbum
		}
		together := []*Medium{m}
		if m.StackID != nil {
			together = append(together, stacks[stackKey{m.UserID, *m.StackID}]...)
		}
		for _, member := range together {
			if !taken[member.ID] && slices.Contains(slices.Concat(member.AlbumIDs, member.privateAlbums()), albumID) {
				moving, taken[member.ID] = append(moving, member.ID), true
			}
		}
	}
	return moving, nil
}

// placesBefore finds places for media in front of another, or at the end. The result also moves any that must make room.
func placesBefore(conn db.Conn, albumID string, moving []string, beforeID string) (map[string]int64, error) {
	if beforeID == "" {
		last, err := lastPlace(conn, albumID)
		return spread(moving, last, placeGap), err
	}
	upper, err := db.Value[int64](conn, "SELECT place FROM "+placed+" WHERE media_id = ?", albumID, albumID, beforeID)
	if db.IsNoRows(err) {
		return nil, errNotInAlbum
	}
	if err != nil {
		return nil, err
	}
	gaps := int64(len(moving) + 1)
	lower, err := db.Value[int64](conn, "SELECT COALESCE(MAX(place), ?) FROM "+placed+" WHERE place < ?",
		upper-gaps*placeGap, albumID, albumID, upper)
	if err != nil {
		return nil, err
	}
	if gap := (upper - lower) / gaps; gap > 0 {
		return spread(moving, lower, gap), nil
	}
	return makeRoom(conn, albumID, moving, lower)
}

// makeRoom spreads out the media that follow a place, as few as it takes, with the moving ones in front of them.
func makeRoom(conn db.Conn, albumID string, moving []string, after int64) (map[string]int64, error) {
	type neighbour struct {
		id    string
		place int64
	}
	for count := 8; ; count *= 2 {
		following, err := db.All(conn, func(n *neighbour) []any { return []any{&n.id, &n.place} },
			"SELECT media_id, place FROM "+placed+" WHERE place > ? ORDER BY place, media_id LIMIT ?",
			albumID, albumID, after, count+1)
		if err != nil {
			return nil, err
		}
		var shifted []string
		for _, n := range following[:min(count, len(following))] {
			shifted = append(shifted, n.id)
		}
		ids := slices.Concat(moving, without(shifted, moving))
		if len(following) <= count {
			return spread(ids, after, placeGap), nil
		}
		if gap := (following[count].place - after) / int64(len(ids)+1); gap >= leastGap {
			return spread(ids, after, gap), nil
		}
	}
}

func setPlaces(tx *db.Tx, albumID string, places map[string]int64) error {
	for ids := range slices.Chunk(slices.Sorted(maps.Keys(places)), MaxBatch) {
		err := modify(tx, ids, func(m *Medium) error {
			m.setPlace(albumID, places[m.ID])
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (m *Medium) setPlace(albumID string, place int64) {
	addition := m.additionTo(albumID)
	addition.place = place
	m.setAddition(albumID, addition)
}

// placeAtEnd gives the media that join albums with a manual order the last places there, the oldest first.
func placeAtEnd(tx *db.Tx, joining map[string][]*Medium) error {
	if len(joining) == 0 {
		return nil
	}
	sorts, err := db.Map[string, string](tx.Conn, "SELECT id, sort FROM albums WHERE id IN (?) ORDER BY id"+tx.ForUpdate(),
		slices.Collect(maps.Keys(joining)))
	if err != nil {
		return fmt.Errorf("lock the albums that get media: %w", err)
	}
	for albumID, media := range joining {
		last, err := lastPlace(tx.Conn, albumID)
		if err != nil {
			return fmt.Errorf("find the end of album %s: %w", albumID, err)
		}
		if last == 0 && sorts[albumID] != manualOrder {
			continue
		}
		if last == 0 {
			last = firstPlace
		}
		slices.SortFunc(media, func(a, b *Medium) int { return cmp.Compare(a.SortKey(), b.SortKey()) })
		for _, m := range media {
			if m.additionTo(albumID).place == 0 { // or else it takes over another's
				last += placeGap
				m.setPlace(albumID, last)
			}
		}
	}
	return nil
}
