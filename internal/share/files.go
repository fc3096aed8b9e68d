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

// FilesPrefix begins the URLs of what a visitor can't get straight from the store: ZIPs, and originals without their positions.
const FilesPrefix = "/api/linked/"

// ToArchive is the use of a ZIP's URL.
const ToArchive library.Use = "zip"

// File is what such a URL names. An archive of no media is the whole album.
type File struct {
	Use      library.Use
	MediaIDs []string
}

// ErrBadFileURL refuses a URL that has expired, or that its link no longer allows.
var ErrBadFileURL = fault.New(fault.Forbidden, "url_expired", "This URL has expired or isn't valid here. Ask the API for a new one.")

// FileURL signs a URL that dies as soon as the store's would. It holds the link's ID, never its token.
// Address is valid only when URLs are bound to the client's.
func (s *Shares) FileURL(v Visit, file File, address netip.Addr) string {
	_, expires := blob.Validity(blob.Viewer{}, "", time.Now())
	name := path.Join(v.ID, string(file.Use), strings.Join(file.MediaIDs, ","))
	return FilesPrefix + name + "?e=" + unix(expires) + "&s=" + s.fileKeys.Sign(v.message(name, unix(expires), address.String()))
}

// FileAt reads a FileURL, while its link works. The visit has the link's present settings.
func (s *Shares) FileAt(ctx context.Context, signed *url.URL, address netip.Addr) (Visit, File, error) {
	name, query := strings.TrimPrefix(signed.Path, FilesPrefix), signed.Query()
	linkID, rest, _ := strings.Cut(name, "/")
	use, ids, _ := strings.Cut(rest, "/")
	link, err := s.liveLink(ctx, "id", linkID)
	if err != nil {
		return Visit{}, File{}, err
	}
	if isPast(query.Get("e")) || !s.fileKeys.Verify(link.message(name, query.Get("e"), address.String()), query.Get("s")) {
		return Visit{}, File{}, ErrBadFileURL
	}
	return link.visit(""), File{Use: library.Use(use), MediaIDs: strings.FieldsFunc(ids, func(r rune) bool { return r == ',' })}, nil
}
