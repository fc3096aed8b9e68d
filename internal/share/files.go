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
)

// FilesPrefix begins the URLs of originals without their positions, which a visitor can't get straight from the store.
const FilesPrefix = "/api/linked/"

// ErrBadFileURL refuses a URL that has expired, or that its link no longer allows.
var ErrBadFileURL = fault.New(fault.Forbidden, "url_expired", "This URL has expired or isn't valid here. Ask the API for a new one.")

// FileURL signs a URL that expires when one of the store would. It holds the link's ID, never its token.
// Address is valid only when URLs are bound to the client's.
func (s *Shares) FileURL(v Visit, mediaID string, use library.Use, address netip.Addr) string {
	_, expires := blob.Validity(blob.Viewer{}, "", time.Now())
	name := path.Join(v.ID, string(use), mediaID)
	return FilesPrefix + name + "?e=" + unix(expires) + "&s=" + s.fileKeys.Sign(v.message(name, unix(expires), address.String()))
}

// FileAt reads the medium that a FileURL names, if the link's present settings still allow that use of it.
func (s *Shares) FileAt(ctx context.Context, signed *url.URL, address netip.Addr) (library.Medium, library.Use, error) {
	name, query := strings.TrimPrefix(signed.Path, FilesPrefix), signed.Query()
	linkID, rest, _ := strings.Cut(name, "/")
	use, mediaID, _ := strings.Cut(rest, "/")
	visit, err := s.Resume(ctx, linkID)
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
