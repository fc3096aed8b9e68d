package blob

import (
	"context"
	"mime"
	"net/netip"
	"time"
)

// Signer makes URLs that read objects without any other credential.
type Signer interface {
	// SignGet returns the same URL for the same arguments throughout the viewer's window, on every instance.
	SignGet(ctx context.Context, viewer Viewer, download Download) (string, error)
}

// A URL stays the same for one window, so that browsers cache it, and works for two.
const (
	OwnerWindow = 12 * time.Hour
	GuestWindow = 7*time.Minute + 30*time.Second // so a URL given to anyone but the owner expires within 15 minutes
)

// Viewer is whom a URL is for.
type Viewer struct {
	UserID string     // empty for a visitor with no account
	IP     netip.Addr // valid only when URLs are bound to the client's address
}

// Download is an object and the way to serve it.
type Download struct {
	Key         string
	ContentType string // ours, never the client's
	FileName    string // if set, browsers save the object under this name
	Version     int    // changes the URL when the object was replaced
}

// Validity returns when the URL's window began and when the URL expires.
func Validity(viewer Viewer, key string, now time.Time) (start, expires time.Time) {
	window := GuestWindow
	if viewer.Owns(key) {
		window = OwnerWindow
	}
	start = now.Truncate(window)
	return start, start.Add(2 * window)
}

// Owns reports whether the viewer may see everything under the key's folder.
func (v Viewer) Owns(key string) bool {
	userID, _, ok := ParseKey(key)
	return ok && userID == v.UserID
}

// Attachment is the Content-Disposition that saves a response under a name.
func Attachment(fileName string) string {
	return mime.FormatMediaType("attachment", map[string]string{"filename": fileName})
}
