package share

import (
	"context"
	"fmt"
	"strings"
	"time"

	"albumen/internal/account/revocation"
	"albumen/internal/intake/upload"
	"albumen/internal/kit/fault"
	"albumen/internal/kit/id"
	"albumen/internal/library"
	"albumen/internal/store/db"
	"albumen/internal/store/hint"
)

// MaxLinks is the most links to one album.
const MaxLinks = 50

// PagePrefix and a token make the address that people visit.
const PagePrefix = "/s/"

var errNoLink = fault.New(fault.NotFound, "not_found", "There is no such link. It may have expired or been revoked.")

// Link opens one album to anyone who has its token.
type Link struct {
	ID              string     `json:"id"`
	Token           string     `json:"token"`
	URL             string     `json:"url" doc:"What to pass on. It starts with / unless ALBUMEN_PUBLIC_URL is set"`
	Label           string     `json:"label"`
	HasPassword     bool       `json:"hasPassword"`
	ExpiresAt       *time.Time `json:"expiresAt"`
	AllowDownloads  bool       `json:"allowDownloads"`
	ShowPositions   bool       `json:"showPositions"`
	AllowReactions  bool       `json:"allowReactions"`
	IncludeInside   bool       `json:"includeInside"`
	UploadCapBytes  int64      `json:"uploadCapBytes"`
	UploadedBytes   int64      `json:"uploadedBytes" doc:"What guests have sent or are sending"`
	UploadsUnderWay int        `json:"uploadsUnderWay" doc:"How many files guests are sending"`
	CreatedAt       time.Time  `json:"createdAt"`

	albumID, ownerID, passwordHash string
}

// LinkSettings holds the fields to set.
type LinkSettings struct {
	Label          *string    `json:"label,omitempty" maxLength:"100" doc:"A note that only the owner sees"`
	Password       *string    `json:"password,omitempty" maxLength:"1024" doc:"Empty for none. Spaces around it don't count"`
	ExpiresAt      *time.Time `json:"expiresAt,omitempty"`
	NeverExpires   bool       `json:"neverExpires,omitempty" doc:"Removes the expiry"`
	AllowDownloads *bool      `json:"allowDownloads,omitempty" doc:"On in a new link"`
	ShowPositions  *bool      `json:"showPositions,omitempty" doc:"Of the owner's own media. Off in a new link"`
	AllowReactions *bool      `json:"allowReactions,omitempty" doc:"Hearts and comments by visitors. Off in a new link"`
	IncludeInside  *bool      `json:"includeInside,omitempty" doc:"The albums inside, now and later. Off in a new link"`
	UploadCapBytes *int64     `json:"uploadCapBytes,omitempty" minimum:"0" maximum:"1125899906842624"`
}

// FieldDocs describes fields in the OpenAPI document.
func (LinkSettings) FieldDocs() map[string]string {
	return map[string]string{
		"uploadCapBytes": "What guests may upload in all, charged to the owner. 0 in a new link",
	}
}

func (s *Shares) readLinks(conn db.Conn, where string, args ...any) ([]Link, error) {
	links := []Link{}
	err := conn.Each(func(row db.Scanner) error {
		var l Link
		var expiresAt *int64
		var createdAt int64
		err := row.Scan(&l.ID, &l.Token, &l.Label, &l.passwordHash, &expiresAt, &l.AllowDownloads, &l.ShowPositions,
			&l.UploadCapBytes, &l.UploadedBytes, &l.AllowReactions, &l.IncludeInside, &createdAt, &l.albumID, &l.ownerID)
		l.HasPassword = l.passwordHash != ""
		l.CreatedAt = db.Time(createdAt)
		if expiresAt != nil {
			l.ExpiresAt = new(db.Time(*expiresAt))
		}
		l.URL = s.PublicURL + PagePrefix + l.Token
		links = append(links, l)
		return err
	}, `SELECT l.id, l.token, l.label, l.password_hash, l.expires_at, l.downloads, l.positions, l.upload_cap, l.uploaded_bytes,
		l.reactions, l.inside, l.created_at, l.album_id, `+library.OwnerOfAlbum("l.album_id")+` FROM links l WHERE `+where, args...)
	return links, err
}

func (s *Shares) readLink(conn db.Conn, where string, args ...any) (Link, error) {
	links, err := s.readLinks(conn, where, args...)
	if err != nil {
		return Link{}, err
	}
	if len(links) == 0 {
		return Link{}, errNoLink
	}
	return links[0], nil
}

// Links lists an album's links for its owner, the expired ones too.
func (s *Shares) Links(ctx context.Context, caller library.Caller, albumID string) (_ []Link, err error) {
	defer fault.While(&err, "listing the links of album %s", albumID)
	conn := s.db.Primary(ctx)
	if err := library.Require(conn, caller, library.Owner, library.AnAlbum, albumID); err != nil {
		return nil, err
	}
	links, err := s.readLinks(conn, "l.album_id = ? ORDER BY l.created_at, l.id", albumID)
	if err != nil {
		return nil, err
	}
	for i := range links {
		if err := links[i].countUploads(conn); err != nil {
			return nil, err
		}
	}
	return links, nil
}

// countUploads fills in the uploads under way. It takes off the bytes that idle guests have reserved, since other guests may use those.
// It costs a query, so readLinks doesn't call it.
func (l *Link) countUploads(conn db.Conn) error {
	underWay, idleBytes, err := upload.GuestReservations(conn, l.ID)
	if err != nil {
		return fmt.Errorf("counting a link's uploads: %w", err)
	}
	l.UploadsUnderWay = underWay
	l.UploadedBytes = max(0, l.UploadedBytes-idleBytes)
	return nil
}

// CreateLink makes a link to an album.
func (s *Shares) CreateLink(ctx context.Context, caller library.Caller, albumID string, settings LinkSettings) (_ Link, err error) {
	defer fault.While(&err, "creating a link to album %s", albumID)
	linkID := id.New()
	return s.saveLink(ctx, caller, albumID, linkID, settings, func(tx *db.Tx) error {
		count, err := db.Value[int](tx.Conn, "SELECT COUNT(*) FROM links WHERE album_id = ?", albumID)
		if err != nil {
			return err
		}
		if count >= MaxLinks {
			return fault.New(fault.Conflict, "link_limit", "An album has at most %d links. Revoke one first.", MaxLinks)
		}
		return insertLink(tx, albumID, linkID)
	})
}

func insertLink(tx *db.Tx, albumID, linkID string) error {
	return tx.Exec(`INSERT INTO links (id, album_id, token, label, password_hash, downloads, positions, upload_cap,
		uploaded_bytes, uploaded_files, created_at) VALUES (?, ?, ?, '', '', 1, 0, 0, 0, 0, ?)`,
		linkID, albumID, id.Secret(), db.Now())
}

// UpdateLink changes a link and keeps its token. A new password shuts out everyone who gave the old one.
func (s *Shares) UpdateLink(ctx context.Context, caller library.Caller, albumID, linkID string, settings LinkSettings) (_ Link, err error) {
	defer fault.While(&err, "changing link %s", linkID)
	return s.saveLink(ctx, caller, albumID, linkID, settings, func(tx *db.Tx) error {
		if settings.UploadCapBytes == nil || *settings.UploadCapBytes > 0 {
			return nil
		}
		return endGuestUploads(tx, "id = ? AND album_id = ?", linkID, albumID)
	})
}

func (s *Shares) saveLink(
	ctx context.Context, caller library.Caller, albumID, linkID string, to LinkSettings, first func(*db.Tx) error,
) (link Link, err error) {
	// Access is checked here and again in the transaction. Hashing a password is slow, so it is done between the two, for the owner only.
	if err := library.Require(s.db.Primary(ctx), caller, library.Owner, library.AnAlbum, albumID); err != nil {
		return link, err
	}
	var expiresAt *int64
	if to.ExpiresAt != nil {
		expiresAt = new(to.ExpiresAt.UnixMilli())
		if *expiresAt <= db.Now() || to.ExpiresAt.UTC().Year() > 9999 || to.NeverExpires {
			return link, fault.New(fault.Invalid, "invalid_expiry", "expiresAt must lie in the future, and can't go with neverExpires.")
		}
	}
	if to.Label != nil {
		to.Label = new(strings.TrimSpace(*to.Label))
	}
	hash, err := hashOf(ctx, to.Password)
	if err != nil {
		return link, err
	}
	err = s.db.TxFor(ctx, caller.UserID, func(tx *db.Tx) error {
		if err := library.Require(tx.Conn, caller, library.Owner, library.AnAlbum, albumID); err != nil {
			return err
		}
		if err := first(tx); err != nil {
			return err
		}
		err := tx.Exec(`UPDATE links SET label = COALESCE(?, label), password_hash = COALESCE(?, password_hash),
			expires_at = CASE WHEN ? THEN NULL ELSE COALESCE(?, expires_at) END, downloads = COALESCE(?, downloads),
			positions = COALESCE(?, positions), upload_cap = COALESCE(?, upload_cap), reactions = COALESCE(?, reactions),
			inside = COALESCE(?, inside) WHERE id = ? AND album_id = ?`,
			to.Label, hash, to.NeverExpires, expiresAt, to.AllowDownloads, to.ShowPositions, to.UploadCapBytes,
			to.AllowReactions, to.IncludeInside, linkID, albumID)
		if err != nil {
			return err
		}
		link, err = s.readLink(tx.Conn, "l.id = ? AND l.album_id = ?", linkID, albumID)
		if err != nil {
			return err
		}
		if err := recordLimits(tx, link); err != nil {
			return err
		}
		if to != (LinkSettings{Label: to.Label}) { // visitors don't see the label
			tx.Announce(hint.Link(linkID))
		}
		return link.countUploads(tx.Conn)
	})
	return link, err
}

// RevokeLink ends a link. What guests have uploaded through it stays.
func (s *Shares) RevokeLink(ctx context.Context, caller library.Caller, albumID, linkID string) (err error) {
	defer fault.While(&err, "revoking link %s", linkID)
	return s.db.TxFor(ctx, caller.UserID, func(tx *db.Tx) error {
		if err := library.Require(tx.Conn, caller, library.Owner, library.AnAlbum, albumID); err != nil {
			return err
		}
		if err := endGuestUploads(tx, "id = ? AND album_id = ?", linkID, albumID); err != nil {
			return err
		}
		revoked, err := tx.Count("DELETE FROM links WHERE id = ? AND album_id = ?", linkID, albumID)
		if err != nil {
			return err
		}
		if revoked == 0 {
			return errNoLink
		}
		if err := library.DropIfUnlinked(tx, albumID); err != nil {
			return err
		}
		tx.Announce(hint.Link(linkID))
		return revocation.End(tx, revocation.Link, linkID)
	})
}
