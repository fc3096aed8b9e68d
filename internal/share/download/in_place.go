package download

import (
	"context"
	"errors"
	"net/netip"
	"net/url"
	"strconv"
	"time"

	"albumen/internal/kit/fault"
	"albumen/internal/library"
	"albumen/internal/store/blob"
)

// InPlacePrefix begins the URLs of originals in folders. No store has those, so the server sends them on both profiles.
const InPlacePrefix = "/in-place/"

var (
	errBadURL     = fault.New(fault.Forbidden, "bad_signature", "This URL isn't valid here. Ask the API for a new one.")
	errURLExpired = fault.New(fault.Forbidden, "url_expired", "This URL has expired. Ask the API for a new one.")
)

// InPlaceURL lasts as long as a store's URL would. It names the hash, so it never gives other bytes than it first did.
func (d *Downloads) InPlaceURL(viewer blob.Viewer, m *library.Medium, use library.Use) string {
	_, expires := blob.Validity(viewer, m.Keys().Original(), time.Now())
	query := url.Values{"e": {strconv.FormatInt(expires.Unix(), 10)}, "h": {m.SHA256}, "use": {string(use)}}
	query.Set("s", d.InPlaceKeys.Sign(inPlaceMessage(m.ID, query, viewer.IP)))
	return InPlacePrefix + m.ID + "?" + query.Encode()
}

func inPlaceMessage(mediaID string, query url.Values, address netip.Addr) string {
	return url.Values{"": {mediaID, query.Get("e"), query.Get("h"), query.Get("use"), address.String()}}.Encode()
}

// OpenInPlace opens what such a URL names. The file has a name only if it is to be saved.
func (d *Downloads) OpenInPlace(ctx context.Context, mediaID string, query url.Values, address netip.Addr) (_ *File, err error) {
	defer fault.While(&err, "opening medium %s in its folder", mediaID)
	if !d.InPlaceKeys.Verify(inPlaceMessage(mediaID, query, address), query.Get("s")) {
		return nil, errBadURL
	}
	if expires, _ := strconv.ParseInt(query.Get("e"), 10, 64); time.Now().Unix() >= expires { // it is signed, so it is a number
		return nil, errURLExpired
	}
	m, err := d.Library.ForWorker(ctx, mediaID)
	switch {
	case err != nil:
		return nil, err
	case m == nil:
		return nil, fault.Missing("file")
	case m.SHA256 != query.Get("h"):
		return nil, library.ErrOriginalChanged
	}
	original, err := d.originals().OpenAs(ctx, m)
	if library.IsOutOfReach(err) { // it may only have been moved
		return nil, errors.Join(err, d.Library.AskForScanOf(ctx, m.ID))
	}
	if err != nil {
		return nil, err
	}
	file := &File{ReadSeeker: original, Closer: original, MIME: m.MIME, Size: m.Size}
	if library.Use(query.Get("use")) == library.ToSave {
		file.Name = m.Name
	}
	return file, nil
}

func (d *Downloads) originals() library.Originals {
	return library.Originals{DB: d.DB, Store: d.Store, Roots: d.Roots}
}
