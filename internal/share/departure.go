package share

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"albumen/internal/kit/fault"
	"albumen/internal/library"
	"albumen/internal/store/db"
)

// Losses counts what goes with an account. It names nothing, so an admin may see it.
type Losses struct {
	Media          int64 `json:"media" doc:"Archive and trash included; a Live Photo is one"`
	Bytes          int64 `json:"bytes"`
	AlbumsDeleted  int   `json:"albumsDeleted"`
	AlbumsPassedOn int   `json:"albumsPassedOn" doc:"They get a new owner, and lose the account's media and links"`
	Members        int   `json:"members" doc:"People who lose one of the deleted albums. Their own media stay in their libraries"`
	Links          int   `json:"links"`
	Contributions  int   `json:"contributions" doc:"Other people's albums that lose media"`
}

// Bequest is an album that would get a new owner.
type Bequest struct {
	AlbumID  string `json:"albumId"`
	Title    string `json:"title"`
	HeirName string `json:"heirName"`
}

// Departure is what deleting an account would do, for its own user.
type Departure struct {
	Losses
	Bequests []Bequest `json:"bequests"`
}

// Departure works out what Depart and the clean-up would do to an account as it is now.
func (s *Shares) Departure(ctx context.Context, userID string) (Departure, error) {
	conn := s.db.Primary(ctx)
	shelves := []string{library.Main.ListID(userID), library.Archive.ListID(userID), library.Trash.ListID(userID)}
	d := Departure{Bequests: []Bequest{}}
	err := conn.Row(`SELECT
		(SELECT COALESCE(SUM(total), 0) FROM list_months WHERE list_id IN (?)),
		(SELECT COALESCE(SUM(used_bytes), 0) FROM quotas WHERE user_id = u.id),
		(SELECT COUNT(*) FROM albums WHERE user_id = u.id),
		(SELECT COUNT(*) FROM albums a JOIN links l ON l.album_id = a.id WHERE a.user_id = u.id),
		(SELECT COUNT(*) FROM album_members j WHERE j.user_id = u.id AND EXISTS
			(SELECT 1 FROM album_media am JOIN media m ON m.id = am.media_id WHERE am.album_id = j.album_id AND m.user_id = j.user_id))
		FROM users u WHERE u.id = ? AND u.deleted_at IS NULL`, shelves, userID).
		Scan(&d.Media, &d.Bytes, &d.AlbumsDeleted, &d.Links, &d.Contributions)
	if db.IsNoRows(err) {
		return d, fault.Missing("user")
	}
	if err != nil {
		return d, fmt.Errorf("counting what an account holds: %w", err)
	}
	if err := d.divideSharedAlbums(conn, userID); err != nil {
		return d, fmt.Errorf("finding the heirs of an account's albums: %w", err)
	}
	return d, nil
}

// divideSharedAlbums tells the albums that pass on from those that their members lose.
func (d *Departure) divideSharedAlbums(conn db.Conn, userID string) error {
	members, err := db.Grouped(conn, `SELECT a.id, am.user_id FROM albums a JOIN album_members am ON am.album_id = a.id
		WHERE a.user_id = ? AND am.joined_at IS NOT NULL`, userID)
	if err != nil {
		return err
	}
	losing := map[string]bool{}
	for albumID, memberIDs := range members {
		bequest, err := bequestOf(conn, albumID)
		switch {
		case db.IsNoRows(err):
			for _, memberID := range memberIDs {
				losing[memberID] = true
			}
		case err != nil:
			return err
		default:
			d.Bequests = append(d.Bequests, bequest)
		}
	}
	slices.SortFunc(d.Bequests, func(a, b Bequest) int {
		return cmp.Or(cmp.Compare(a.Title, b.Title), cmp.Compare(a.AlbumID, b.AlbumID))
	})
	d.Members, d.AlbumsPassedOn = len(losing), len(d.Bequests)
	d.AlbumsDeleted -= d.AlbumsPassedOn
	return nil
}

func bequestOf(conn db.Conn, albumID string) (Bequest, error) {
	bequest := Bequest{AlbumID: albumID}
	heirID, err := heirOf(conn, albumID)
	if err != nil {
		return bequest, err
	}
	err = conn.Row("SELECT a.title, u.name FROM albums a JOIN users u ON u.id = ? WHERE a.id = ?", heirID, albumID).
		Scan(&bequest.Title, &bequest.HeirName)
	return bequest, err
}
