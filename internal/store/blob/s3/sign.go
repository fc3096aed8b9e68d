package s3

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"albumen/internal/store/blob"
)

// SignPart implements blob.Store. The length is signed too, but clients send it of their own accord.
func (s *Store) SignPart(ctx context.Context, upload blob.Upload, part blob.Span, lifetime time.Duration) (blob.Target, error) {
	if part.Size <= 0 {
		return blob.Target{}, errors.New("a URL for an empty part would take any length")
	}
	query, headers := url.Values{}, map[string]string{}
	if upload.PartsID == "" {
		hash, err := hex.DecodeString(upload.SHA256)
		if err != nil {
			return blob.Target{}, err
		}
		headers["Content-Type"], headers["If-None-Match"] = opaqueType, "*"
		headers["X-Amz-Checksum-Sha256"] = base64.StdEncoding.EncodeToString(hash)
	} else {
		query.Set("uploadId", upload.PartsID)
		query.Set("partNumber", strconv.Itoa(part.Number))
	}
	request := &http.Request{Method: http.MethodPut, ContentLength: part.Size, Header: http.Header{}}
	for name, value := range headers {
		request.Header.Set(name, value)
	}
	signed, err := s.presign(ctx, request, upload.Key, query, time.Now(), lifetime)
	return blob.Target{URL: signed, Headers: headers}, err
}

// SignGet implements blob.Signer. Signing as of the window's start keeps the URL the same.
func (s *Store) SignGet(ctx context.Context, viewer blob.Viewer, download blob.Download) (string, error) {
	if viewer.IP.IsValid() {
		return "", errors.New("S3 can't bind a URL to an address")
	}
	start, expires := blob.Validity(viewer, download.Key, time.Now())
	if download.FileName == "" && needsNoEscaping(download.Key) {
		return s.stamp(ctx, download, start, expires)
	}
	return s.signGet(ctx, download, start, expires)
}

func (s *Store) signGet(ctx context.Context, download blob.Download, start, expires time.Time) (string, error) {
	query := ResponseQuery(download)
	query.Set("response-cache-control", "private,immutable,max-age="+seconds(expires.Sub(start)/2))
	return s.presign(ctx, &http.Request{Method: http.MethodGet, Header: http.Header{}}, download.Key, query, start, expires.Sub(start))
}

// ResponseQuery makes S3 answer with our type and file name, whatever the object was stored with.
func ResponseQuery(download blob.Download) url.Values {
	query := url.Values{"response-content-type": {cmp.Or(download.ContentType, opaqueType)}}
	if download.FileName != "" {
		query.Set("response-content-disposition", blob.Attachment(download.FileName))
	}
	if download.Version != 0 {
		query.Set("v", strconv.Itoa(download.Version))
	}
	return query
}

// presign calls the signer itself, because the SDK's presign client can't sign as of another time,
// and builds a whole request pipeline for each URL.
func (s *Store) presign(
	ctx context.Context, request *http.Request, key string, query url.Values, from time.Time, lifetime time.Duration,
) (string, error) {
	credentials, err := s.credentials.Retrieve(ctx)
	if err != nil {
		return "", err
	}
	query.Set("X-Amz-Expires", seconds(lifetime))
	target := s.public
	target.Path, target.RawPath, target.RawQuery = target.Path+"/"+key, "", query.Encode()
	request.URL = &target
	signed, _, err := s.signer.PresignHTTP(ctx, credentials, request, "UNSIGNED-PAYLOAD", "s3", s.region, from)
	return signed, err
}

func seconds(span time.Duration) string { return strconv.Itoa(int(span.Seconds())) }
