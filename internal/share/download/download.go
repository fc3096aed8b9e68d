// Package download streams a selection or an album as a ZIP of originals.
package download

import (
	"context"
	"net/netip"
	"slices"
	"sync"
	"time"

	"albumen/internal/kit/fault"
	"albumen/internal/kit/id"
	"albumen/internal/kit/throttle"
	"albumen/internal/library"
	"albumen/internal/store/blob"
	"albumen/internal/store/db"
)

const (
	// lifetime is how long a download can be started. Once started it takes as long as it needs.
	lifetime = 15 * time.Minute
	// maxWaiting is how many of a user's downloads can be started. A new one ends the oldest.
	maxWaiting = 20
	// How many can stream at once. A party's guests may all be on one network.
	maxForUser, maxForNetwork = 8, 32
)

// Wanted is a selection or an album.
type Wanted struct {
	IDs     []string `json:"ids,omitempty" maxItems:"50000"`
	AlbumID string   `json:"albumId,omitempty"`
}

// Downloads makes archives.
type Downloads struct {
	DB      *db.DB
	Store   blob.Store
	Library *library.Library

	mu        sync.Mutex
	streaming map[taker]int
}

// Create returns the token with which a browser fetches an archive as the caller.
func (d *Downloads) Create(ctx context.Context, caller library.Caller, wanted Wanted) (token string, err error) {
	archive, err := d.Open(ctx, caller, wanted)
	if err != nil {
		return "", err
	}
	// A page can show this refusal. That of the URL reaches only the browser's list of downloads.
	end, err := d.begin(archive.taker)
	if err != nil {
		return "", err
	}
	end()
	token = id.Secret()
	return token, d.DB.Tx(ctx, func(tx *db.Tx) error {
		waiting, err := db.Column[string](tx.Conn, "SELECT digest FROM downloads WHERE user_id = ? ORDER BY expires_at DESC", caller.UserID)
		if err != nil {
			return err
		}
		if len(waiting) >= maxWaiting {
			if err := tx.Exec("DELETE FROM downloads WHERE digest IN (?)", waiting[maxWaiting-1:]); err != nil {
				return err
			}
		}
		if err := tx.Exec("DELETE FROM downloads WHERE expires_at <= ?", db.Now()); err != nil {
			return err
		}
		return tx.Exec("INSERT INTO downloads (digest, user_id, expires_at, album_id, media_ids) VALUES (?, ?, ?, ?, ?)",
			id.Digest(token), caller.UserID, db.After(lifetime), wanted.AlbumID, db.JSON[[]string]{V: archive.wanted.IDs})
	})
}

// Redeem opens the archive of a token, if its maker may still have all of it.
func (d *Downloads) Redeem(ctx context.Context, token string) (*Archive, error) {
	var caller library.Caller
	var albumID string
	var ids db.JSON[[]string]
	err := d.DB.Primary(ctx).Row(`SELECT d.user_id, d.album_id, d.media_ids FROM downloads d JOIN users u ON u.id = d.user_id
		WHERE d.digest = ? AND d.expires_at > ? AND u.deleted_at IS NULL AND u.disabled_at IS NULL`, id.Digest(token), db.Now()).Scan(&caller.UserID, &albumID, &ids)
	if db.IsNoRows(err) {
		return nil, fault.New(fault.NotFound, "not_found", "This download has expired. Start it again.")
	}
	if err != nil {
		return nil, err
	}
	return d.Open(ctx, caller, Wanted{IDs: ids.V, AlbumID: albumID})
}

// Open checks that the caller may have all that is wanted. It holds nothing that needs closing.
func (d *Downloads) Open(ctx context.Context, caller library.Caller, wanted Wanted) (*Archive, error) {
	if (len(wanted.IDs) == 0) == (wanted.AlbumID == "") {
		return nil, fault.New(fault.Invalid, "invalid_download", "A download needs either ids or an albumId.")
	}
	if !caller.MayDownload() {
		return nil, fault.New(fault.Forbidden, "forbidden", "This link doesn't allow downloads.")
	}
	wanted.IDs = slices.Compact(slices.Sorted(slices.Values(wanted.IDs)))
	archive := &Archive{Name: "Photos.zip", downloads: d, caller: caller, taker: taker{userID: caller.UserID}, wanted: wanted}
	conn := d.DB.Primary(ctx)
	if wanted.AlbumID != "" {
		return archive, archive.openAlbum(ctx)
	}
	for ids := range slices.Chunk(wanted.IDs, library.MaxBatch) {
		if err := library.Require(conn, caller, library.Viewer, library.AMedium, ids...); err != nil {
			return nil, err
		}
	}
	return archive, nil
}

// OpenForVisitor is Open for some of a link's media or, without IDs, for its album.
func (d *Downloads) OpenForVisitor(ctx context.Context, visitor library.Caller, from netip.Addr, ids []string) (*Archive, error) {
	wanted := Wanted{IDs: ids}
	if len(ids) == 0 {
		wanted.AlbumID = visitor.Link.AlbumID
	}
	archive, err := d.Open(ctx, visitor, wanted)
	if err != nil {
		return nil, err
	}
	archive.taker = taker{albumID: visitor.Link.AlbumID, network: throttle.Network(from)}
	return archive, nil
}

// taker is whose streams count together: a user, or an album's visitors on one network. So nobody can use up another's.
type taker struct{ userID, albumID, network string }

// begin counts a stream, unless its taker has too many.
func (d *Downloads) begin(who taker) (end func(), err error) {
	most := maxForUser
	if who.userID == "" {
		most = maxForNetwork
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.streaming[who] >= most {
		return nil, fault.New(fault.RateLimited, "downloads_busy", "%d downloads are under way or paused. Finish or cancel one first.", most)
	}
	if d.streaming == nil {
		d.streaming = map[taker]int{}
	}
	d.streaming[who]++
	return func() {
		d.mu.Lock()
		defer d.mu.Unlock()
		if d.streaming[who]--; d.streaming[who] == 0 {
			delete(d.streaming, who)
		}
	}, nil
}
