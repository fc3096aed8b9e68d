package disk

import (
	"context"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"time"

	"albumen/internal/kit/clientip"
	"albumen/internal/kit/fault"
	"albumen/internal/store/blob"
)

// URLPrefix is where the server mounts the store.
const URLPrefix = "/files/"

// The parameters of a signed URL.
const (
	paramExpires   = "e"
	paramType      = "t"
	paramName      = "n"
	paramVersion   = "v"
	paramBound     = "ip"
	paramSize      = "size"
	paramSHA256    = "sha256"
	paramParts     = "parts"
	paramPart      = "part"
	paramSignature = "s"
)

var (
	errBadSignature = fault.New(fault.Forbidden, "bad_signature", "This URL isn't valid here. Ask the API for a new one.")
	errExpired      = fault.New(fault.Forbidden, "url_expired", "This URL has expired. Ask the API for a new one.")
)

// SignGet implements blob.Signer.
func (s *Store) SignGet(_ context.Context, viewer blob.Viewer, download blob.Download) (string, error) {
	_, expires := blob.Validity(viewer, download.Key, time.Now())
	// A page has hundreds of these, so they are written directly, in the order that url.Values sorts them.
	query := paramExpires + "=" + strconv.FormatInt(expires.Unix(), 10)
	if viewer.IP.IsValid() {
		query += "&" + paramBound + "=1"
	}
	if download.FileName != "" {
		query += "&" + paramName + "=" + url.QueryEscape(download.FileName)
	}
	query += "&" + paramType + "=" + url.QueryEscape(download.ContentType) + "&" + paramVersion + "=" + strconv.Itoa(download.Version)
	return s.sign(http.MethodGet, download.Key, query, viewer.IP), nil
}

// SignPart implements blob.Store.
func (s *Store) SignPart(_ context.Context, upload blob.Upload, part blob.Span, lifetime time.Duration) (blob.Target, error) {
	query := url.Values{paramSize: {strconv.FormatInt(part.Size, 10)}}
	if upload.PartsID == "" {
		query.Set(paramSHA256, upload.SHA256)
	} else {
		query.Set(paramParts, upload.PartsID)
		query.Set(paramPart, strconv.Itoa(part.Number))
	}
	query.Set(paramExpires, strconv.FormatInt(time.Now().Add(lifetime).Unix(), 10))
	signed := s.sign(http.MethodPut, upload.Key, query.Encode(), netip.Addr{})
	return blob.Target{URL: signed, Headers: map[string]string{}}, nil
}

func (s *Store) sign(method, key, query string, address netip.Addr) string {
	path := url.URL{Path: URLPrefix + key}
	return path.EscapedPath() + "?" + query + "&" + paramSignature + "=" + s.signature(message(method, key, query, address))
}

// verify returns what a request's URL was signed for, and how long it still works.
func (s *Store) verify(r *http.Request, method string) (key string, query url.Values, left time.Duration, err error) {
	key, query = strings.TrimPrefix(r.URL.Path, URLPrefix), r.URL.Query()
	signature := query.Get(paramSignature)
	query.Del(paramSignature)
	var address netip.Addr
	if query.Has(paramBound) {
		address = clientip.Of(r)
	}
	if !s.keys.Verify(message(method, key, query.Encode(), address), signature) {
		return "", nil, 0, errBadSignature
	}
	left = time.Until(time.Unix(number(query, paramExpires), 0))
	if left <= 0 {
		return "", nil, 0, errExpired
	}
	return key, query, left, nil
}

// message ends with the key, the only field that could hold a line break.
func message(method, key, query string, address netip.Addr) string {
	return method + "\n" + query + "\n" + address.String() + "\n" + key
}

// number reads a parameter that we wrote and signed.
func number(query url.Values, name string) int64 {
	value, _ := strconv.ParseInt(query.Get(name), 10, 64)
	return value
}
