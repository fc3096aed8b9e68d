package download

import (
	"context"
	"fmt"
	"net/netip"
	"strings"
	"time"

	"albumen/internal/kit/fault"
	"albumen/internal/kit/id"
	"albumen/internal/library"
	"albumen/internal/share"
	"albumen/internal/store/db"
)

// A browser can't add a header to a download, so every ZIP is fetched with a token. Its row says who asked and for what,
// and grants nothing: their access is checked again when the token is used.

const (
	// lifetime is how long a download can be started. Once started it takes as long as it needs.
	lifetime = 15 * time.Minute
	// A new token ends the oldest beyond these many. All of a link's visitors count together, and apart from its owner.
	maxWaitingForUser, maxWaitingForLink = 20, 500
)

var errExpired = fault.New(fault.NotFound, "not_found", "This download has expired. Start it again.")

// Prepared is an archive that is ready to be fetched.
type Prepared struct {
	Token   string
	Changes []DownloadChange // of the media whose positions the caller isn't shown
}

// Prepare returns the token with which a browser fetches an archive as the caller, who may be a user or a link's visitor.
func (d *Downloads) Prepare(ctx context.Context, caller library.Caller, from netip.Addr, wanted Wanted) (Prepared, error) {
	archive, err := d.openArchive(ctx, caller, from, wanted)
	if err != nil {
		return Prepared{}, err
	}
	// Refusing now lets the page show why. A refusal of the URL would reach only the browser's list of downloads.
	end, err := d.begin(archive.taker)
	if err != nil {
		return Prepared{}, err
	}
	defer end()
	prepared := Prepared{Token: id.Secret()}
	if caller.Link != nil {
		prepared.Token = caller.Link.ID + "." + prepared.Token
	}
	if archive.holdsOthers {
		prepared.Changes, err = archive.changes(ctx)
		if err != nil {
			return Prepared{}, fmt.Errorf("finding what a download will replace: %w", err)
		}
	}
	digest := d.digest(prepared.Token, caller.Link, from)
	if err := d.DB.Tx(ctx, func(tx *db.Tx) error { return record(tx, digest, caller, archive.wanted) }); err != nil {
		return Prepared{}, fmt.Errorf("recording a download: %w", err)
	}
	return prepared, nil
}

// digest is what a token's row is found by. A visitor's also covers the link's password, so that a new password voids the token,
// and the visitor's address if URLs are bound to it.
func (d *Downloads) digest(token string, link *library.Link, from netip.Addr) string {
	if link == nil {
		return id.Digest(token)
	}
	if !d.BindToAddress {
		from = netip.Addr{}
	}
	return id.Digest(strings.Join([]string{token, link.PasswordHash, from.String()}, "\n"))
}

func record(tx *db.Tx, digest string, caller library.Caller, wanted Wanted) error {
	userID, linkID, most := caller.UserID, "", maxWaitingForUser
	if link := caller.Link; link != nil {
		userID, linkID, most = link.OwnerID, link.ID, maxWaitingForLink
	}
	waiting, err := db.Column[string](tx.Conn,
		"SELECT digest FROM downloads WHERE user_id = ? AND link_id = ? ORDER BY expires_at DESC", userID, linkID)
	if err != nil {
		return err
	}
	if len(waiting) >= most {
		if err := tx.Exec("DELETE FROM downloads WHERE digest IN (?)", waiting[most-1:]); err != nil {
			return err
		}
	}
	if err := tx.Exec("DELETE FROM downloads WHERE expires_at <= ?", db.Now()); err != nil {
		return err
	}
	return tx.Exec(`INSERT INTO downloads (digest, user_id, link_id, expires_at, album_id, media_ids, edited, inside)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
		digest, userID, linkID, db.After(lifetime), wanted.AlbumID, db.JSON[[]string]{V: wanted.IDs}, wanted.Edited, wanted.IncludeInside)
}

// Redeem opens the archive of a token, if whoever asked for it may still have all of it.
func (d *Downloads) Redeem(ctx context.Context, token string, from netip.Addr) (*Archive, error) {
	var caller library.Caller
	linkID, refusal := "", errExpired
	if prefix, _, isVisitors := strings.Cut(token, "."); isVisitors {
		visit, err := d.Shares.Resume(ctx, prefix)
		if err != nil {
			return nil, err
		}
		caller, linkID, refusal = visit.Caller, visit.ID, share.ErrBadFileURL
	}
	var userID, albumID string
	var edited, inside bool
	var ids db.JSON[[]string]
	err := d.DB.Primary(ctx).Row(`SELECT d.user_id, d.album_id, d.media_ids, d.edited, d.inside
		FROM downloads d JOIN users u ON u.id = d.user_id
		WHERE d.digest = ? AND d.link_id = ? AND d.expires_at > ? AND u.deleted_at IS NULL AND u.disabled_at IS NULL`,
		d.digest(token, caller.Link, from), linkID, db.Now()).Scan(&userID, &albumID, &ids, &edited, &inside)
	if db.IsNoRows(err) {
		return nil, refusal
	}
	if err != nil {
		return nil, fmt.Errorf("reading a download's record: %w", err)
	}
	if caller.Link == nil {
		caller.UserID = userID
	}
	return d.openArchive(ctx, caller, from, Wanted{IDs: ids.V, AlbumID: albumID, Edited: edited, IncludeInside: inside})
}
