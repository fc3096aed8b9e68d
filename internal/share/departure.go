package share

import (
	"cmp"
	"context"
	"errors"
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
	Partners       int   `json:"partners" doc:"People with whom the whole library is shared"`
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
	d := Departure{Bequests: []Bequest{}}
	err := conn.Row("SELECT (SELECT COUNT(*) FROM links WHERE album_id IN "+library.AlbumsOfUser+`)
		FROM users WHERE id = ? AND deleted_at IS NULL`, userID, userID).Scan(&d.Links)
	if db.IsNoRows(err) {
		return d, fault.Missing("user")
	}
	if err != nil {
		return d, fmt.Errorf("counting an account's links: %w", err)
	}
	held, err := library.HoldingsOf(conn, userID)
	if err != nil {
		return d, err
	}
	d.Media, d.Bytes, d.AlbumsDeleted, d.Contributions = held.Media, held.Bytes, held.Albums, held.Contributions
	d.Partners, err = library.CountPartners(conn, userID)
	if err != nil {
		return d, err
	}
	if err := d.divideSharedAlbums(conn, userID); err != nil {
		return d, fmt.Errorf("finding the heirs of an account's albums: %w", err)
	}
	return d, nil
}

// divideSharedAlbums tells the albums that pass on from those that their members lose.
func (d *Departure) divideSharedAlbums(conn db.Conn, userID string) error {
	members, err := db.Grouped(conn,
		"SELECT album_id, user_id FROM album_members WHERE joined_at IS NOT NULL AND album_id IN "+library.AlbumsOfUser, userID)
	if err != nil {
		return err
	}
	losing := map[string]bool{}
	for albumID, memberIDs := range members {
		bequest, err := bequestOf(conn, albumID)
		switch {
		case db.IsNoRows(err), errors.Is(err, library.ErrNoAlbum):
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
	album, err := library.HeadOf(conn, albumID)
	if err != nil {
		return bequest, err
	}
	bequest.Title = album.Title
	bequest.HeirName, err = db.Value[string](conn, "SELECT name FROM users WHERE id = ?", heirID)
	return bequest, err
}
