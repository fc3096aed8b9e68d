package share

import (
	"context"
	"net/netip"
	"net/url"
	"path"
	"strings"
	"time"

	"albumen/internal/kit/fault"
	"albumen/internal/library"
	"albumen/internal/store/blob"
	"albumen/internal/store/db"
)

// FilesPrefix begins the URLs of originals without their positions, which nobody can get straight from the store.
const FilesPrefix = "/api/linked/"

// ErrBadFileURL refuses a URL that has expired, or that its link no longer allows.
var ErrBadFileURL = fault.New(fault.Forbidden, "url_expired", "This URL has expired or isn't valid here. Ask the API for a new one.")

// memberMark begins the part of a URL that names a user, where a visitor's has the link's ID.
const memberMark = "member-"

// FileURL signs a URL that expires when one of the store would. It holds the link's ID, never its token.
// Address is valid only when URLs are bound to the client's.
func (s *Shares) FileURL(v Visit, mediaID string, use library.Use, address netip.Addr) string {
	return s.fileURL(v.Link, path.Join(v.ID, string(use), mediaID), address)
}

// MembersFileURL is the same for a user who isn't shown a medium's position.
func (s *Shares) MembersFileURL(userID, mediaID string, use library.Use, address netip.Addr) string {
	return s.fileURL(Link{}, path.Join(memberMark+userID, string(use), mediaID), address)
}

func (s *Shares) fileURL(link Link, name string, address netip.Addr) string {
	_, expires := blob.Validity(blob.Viewer{}, "", time.Now())
	return FilesPrefix + name + "?e=" + unix(expires) + "&s=" + s.fileKeys.Sign(link.message(name, unix(expires), address.String()))
}

// holderOf returns whom a URL was made for. A user is as a visit with no link.
func (s *Shares) holderOf(ctx context.Context, name string) (Visit, error) {
	if userID, isUser := strings.CutPrefix(name, memberMark); isUser {
		return Visit{Caller: library.Caller{Seen: db.Seen{UserID: userID}}}, nil
	}
	return s.Resume(ctx, name)
}

// FileAt reads the medium that a FileURL names, if its holder may still use it in that way.
func (s *Shares) FileAt(ctx context.Context, signed *url.URL, address netip.Addr) (library.Medium, library.Use, error) {
	name, query := strings.TrimPrefix(signed.Path, FilesPrefix), signed.Query()
	holder, rest, _ := strings.Cut(name, "/")
	use, mediaID, _ := strings.Cut(rest, "/")
	visit, err := s.holderOf(ctx, holder)
	if err != nil {
		return library.Medium{}, "", err
	}
	if isPast(query.Get("e")) || !s.fileKeys.Verify(visit.message(name, query.Get("e"), address.String()), query.Get("s")) {
		return library.Medium{}, "", ErrBadFileURL
	}
	m, err := s.library.Medium(ctx, visit.Caller, mediaID)
	if err != nil {
		return library.Medium{}, "", err
	}
	if !m.Grant.Allows(library.Use(use)) {
		return library.Medium{}, "", ErrBadFileURL
	}
	return m.Medium, library.Use(use), nil
}
