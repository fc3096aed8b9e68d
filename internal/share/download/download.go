// Package download streams a selection or an album as a ZIP of originals.
package download

import (
	"context"
	"net/netip"
	"slices"
	"sync"

	"albumen/internal/kit/fault"
	"albumen/internal/kit/keyring"
	"albumen/internal/kit/readonly"
	"albumen/internal/kit/throttle"
	"albumen/internal/library"
	"albumen/internal/pipeline/rendition"
	"albumen/internal/share"
	"albumen/internal/store/blob"
	"albumen/internal/store/db"
)

// How many archives can stream at once. A party's guests may all be on one network.
const maxForUser, maxForNetwork = 8, 32

// Wanted is a selection or an album.
type Wanted struct {
	IDs           []string `json:"ids,omitempty" maxItems:"50000"`
	AlbumID       string   `json:"albumId,omitempty"`
	IncludeInside bool     `json:"includeInside,omitempty" doc:"The albums inside it come too, as folders"`
	Edited        bool     `json:"edited,omitempty" doc:"Edited photos come as JPEGs of what they show, and one alone comes without a ZIP"`
}

// Downloads makes archives.
type Downloads struct {
	DB          *db.DB
	Store       blob.Store
	Library     *library.Library
	Shares      *share.Shares
	Maker       rendition.Maker
	Roots       readonly.Roots
	InPlaceKeys keyring.Ring // sign the URLs of originals in folders
	// BindToAddress lets a visitor's token work only from the address that asked for it.
	BindToAddress bool

	mu        sync.Mutex
	streaming map[taker]int
}

// openArchive checks that the caller may have all that is wanted. The archive holds nothing that needs closing.
func (d *Downloads) openArchive(ctx context.Context, caller library.Caller, from netip.Addr, wanted Wanted) (*Archive, error) {
	if (len(wanted.IDs) == 0) == (wanted.AlbumID == "") {
		return nil, fault.New(fault.Invalid, "invalid_download", "A download needs either ids or an albumId.")
	}
	if !caller.MayDownload() {
		return nil, fault.New(fault.Forbidden, "forbidden", "This link doesn't allow downloads.")
	}
	wanted.IDs = slices.Compact(slices.Sorted(slices.Values(wanted.IDs)))
	archive := &Archive{
		Name: "Photos.zip", MIME: "application/zip",
		downloads: d, caller: caller, taker: takerOf(caller, from), wanted: wanted,
	}
	conn := d.DB.Primary(ctx)
	if wanted.AlbumID != "" {
		return archive, archive.openAlbum(ctx)
	}
	for ids := range slices.Chunk(wanted.IDs, library.MaxBatch) {
		roles, err := library.Roles(conn, caller, library.AMedium, ids)
		if err != nil {
			return nil, err
		}
		for _, id := range ids {
			if roles[id] == library.Stranger {
				return nil, fault.Missing(string(library.AMedium))
			}
			archive.holdsOthers = archive.holdsOthers || roles[id] != library.Owner
		}
	}
	archive.folders = []*folder{{}}
	return archive, archive.openAlone(ctx)
}

// taker is a user, or an album's visitors on one network. Each has a limit of streams, so that nobody can use up another's.
type taker struct{ userID, albumID, network string }

func takerOf(caller library.Caller, from netip.Addr) taker {
	if caller.Link != nil {
		return taker{albumID: caller.Link.AlbumID, network: throttle.Network(from)}
	}
	return taker{userID: caller.UserID}
}

// begin counts a stream, unless its taker has too many.
func (d *Downloads) begin(who taker) (end func(), err error) {
	most := maxForUser
	if who.userID == "" {
		most = maxForNetwork
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.streaming[who] >= most {
		return nil, fault.New(fault.RateLimited, "downloads_busy",
			"%d downloads are under way or paused. Finish or cancel one first.", most)
	}
	if d.streaming == nil {
		d.streaming = map[taker]int{}
	}
	d.streaming[who]++
	return func() {
		d.mu.Lock()
		defer d.mu.Unlock()
		d.streaming[who]--
		if d.streaming[who] == 0 {
			delete(d.streaming, who)
		}
	}, nil
}
