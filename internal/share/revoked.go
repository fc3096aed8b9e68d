package share

import (
	"fmt"

	"albumen/internal/account/revocation"
	"albumen/internal/kit/fault"
	"albumen/internal/library"
	"albumen/internal/store/db"
	"albumen/internal/store/hint"
)

// recordLimits follows a change of a link's settings.
func recordLimits(tx *db.Tx, link Link) error {
	limits := revocation.Limits{
		PasswordHash: link.passwordHash,
		NoDownloads:  !link.AllowDownloads,
		NoPositions:  !link.ShowPositions,
		NoUploads:    link.UploadCapBytes == 0,
		NoReactions:  !link.AllowReactions,
		NoInside:     !link.IncludeInside,
	}
	if link.ExpiresAt != nil {
		limits.ExpiresAt = new(link.ExpiresAt.UnixMilli())
	}
	return revocation.Limit(tx, revocation.Link, limits, link.ID)
}

// recordMembersLimits follows a change of what a member may do.
func recordMembersLimits(tx *db.Tx, albumID, userID string) error {
	var limits revocation.Limits
	err := tx.Row("SELECT role = ?, inside = 0 FROM album_members WHERE album_id = ? AND user_id = ?",
		library.Viewer.String(), albumID, userID).Scan(&limits.NoUploads, &limits.NoInside)
	if err != nil {
		return err
	}
	return revocation.Limit(tx, revocation.Member, limits, revocation.InAlbum(albumID, userID))
}

// recordEnd records the end of all links and memberships whose album_id matches a condition.
func recordEnd(tx *db.Tx, where, id string) error {
	linkIDs, err := db.Column[string](tx.Conn, "SELECT id FROM links WHERE "+where, id)
	if err != nil {
		return fmt.Errorf("find the links: %w", err)
	}
	for _, linkID := range linkIDs {
		tx.Announce(hint.Link(linkID))
	}
	if err := revocation.End(tx, revocation.Link, linkIDs...); err != nil {
		return err
	}
	byAlbum, err := db.Grouped(tx.Conn, "SELECT album_id, user_id FROM album_members WHERE "+where, id)
	if err != nil {
		return fmt.Errorf("find the members: %w", err)
	}
	var memberships []string
	for albumID, userIDs := range byAlbum {
		for _, userID := range userIDs {
			memberships = append(memberships, revocation.InAlbum(albumID, userID))
		}
	}
	return revocation.End(tx, revocation.Member, memberships...)
}

// Enforce applies the revocation of a link or a membership to a database that is older than it.
func Enforce(tx *db.Tx, record revocation.Record) (err error) {
	defer fault.While(&err, "revoking %s again", record.Subject)
	if record.Kind == revocation.Link {
		return enforceOnLink(tx, record.Subject, record.Limits)
	}
	albumID, userID := revocation.SplitInAlbum(record.Subject)
	isMember, err := tx.Exists("SELECT 1 FROM album_members WHERE album_id = ? AND user_id = ?", albumID, userID)
	switch {
	case err != nil || !isMember:
		return err
	case record.Limits.Ended:
		return dismiss(tx, albumID, userID)
	}
	return tx.Exec(`UPDATE album_members SET role = CASE WHEN ? THEN ? ELSE role END, inside = CASE WHEN ? THEN 0 ELSE inside END
		WHERE album_id = ? AND user_id = ?`, record.Limits.NoUploads, library.Viewer.String(), record.Limits.NoInside, albumID, userID)
}

func enforceOnLink(tx *db.Tx, linkID string, limits revocation.Limits) error {
	if limits.Ended || limits.NoUploads {
		if err := endGuestUploads(tx, "id = ?", linkID); err != nil {
			return err
		}
	}
	if limits.Ended {
		return deleteLink(tx, linkID)
	}
	return tx.Exec(`UPDATE links SET
		password_hash = COALESCE(NULLIF(?, ''), password_hash),
		expires_at = CASE WHEN expires_at IS NULL OR expires_at > ? THEN ? ELSE expires_at END,
		reactions = CASE WHEN ? THEN 0 ELSE reactions END,
		downloads = CASE WHEN ? THEN 0 ELSE downloads END,
		positions = CASE WHEN ? THEN 0 ELSE positions END,
		inside = CASE WHEN ? THEN 0 ELSE inside END,
		upload_cap = CASE WHEN ? THEN 0 ELSE upload_cap END
		WHERE id = ?`,
		limits.PasswordHash, limits.ExpiresAt, limits.ExpiresAt, limits.NoReactions,
		limits.NoDownloads, limits.NoPositions, limits.NoInside,
		limits.NoUploads, linkID)
}

func deleteLink(tx *db.Tx, linkID string) error {
	albumID, err := db.Value[string](tx.Conn, "SELECT album_id FROM links WHERE id = ?", linkID)
	if db.IsNoRows(err) {
		return nil
	}
	if err != nil {
		return err
	}
	if err := tx.Exec("DELETE FROM links WHERE id = ?", linkID); err != nil {
		return err
	}
	return library.DropIfUnlinked(tx, albumID)
}
