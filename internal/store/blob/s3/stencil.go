package s3

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"net/url"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"

	"albumen/internal/kit/keyring"
	"albumen/internal/store/blob"
)

const signatureParameter = "&X-Amz-Signature="

// stencil is all that the URLs of one page of tiles have in common. The SDK signs the first; for the others only the
// path and the signature are worked out again, which takes a sixth of the time (see docs/performance.md).
type stencil struct {
	origin, folder, query string
	requestTail, preamble string // of Signature Version 4's canonical request, and of its string to sign
	mac                   func(message string) []byte
}

type stencilKey struct {
	download       blob.Download // without its Key
	start, expires int64
	credentials    [3]string
}

// stamp is signGet for the many downloads that differ only in their keys.
func (s *Store) stamp(ctx context.Context, download blob.Download, start, expires time.Time) (string, error) {
	credentials, err := s.credentials.Retrieve(ctx)
	if err != nil {
		return "", err
	}
	shared := stencilKey{
		download, start.Unix(), expires.Unix(), [3]string{credentials.AccessKeyID, credentials.SecretAccessKey, credentials.SessionToken},
	}
	shared.download.Key = ""
	if known, ok := s.stencils.Get(shared); ok {
		return known.sign(download.Key), nil
	}
	signed, err := s.signGet(ctx, download, start, expires)
	if err != nil {
		return "", err
	}
	// It is kept only if it gives the SDK's own URL, which it doesn't if the credentials changed in between.
	if cut, err := cutStencil(signed, download.Key, credentials); err == nil && cut.sign(download.Key) == signed {
		s.stencils.Add(shared, cut)
	}
	return signed, nil
}

func cutStencil(signed, key string, credentials aws.Credentials) (*stencil, error) {
	parsed, err := url.Parse(signed)
	if err != nil {
		return nil, err
	}
	query, _, _ := strings.Cut(parsed.RawQuery, signatureParameter)
	scope := strings.TrimPrefix(parsed.Query().Get("X-Amz-Credential"), credentials.AccessKeyID+"/")
	host := strings.TrimSuffix(parsed.Host, map[string]string{"http": ":80", "https": ":443"}[parsed.Scheme]) // as browsers send it
	signingKey := []byte("AWS4" + credentials.SecretAccessKey)
	for step := range strings.SplitSeq(scope, "/") {
		signingKey = keyring.MAC(signingKey, step)
	}
	return &stencil{
		origin: parsed.Scheme + "://" + parsed.Host, folder: strings.TrimSuffix(parsed.EscapedPath(), key),
		query: query, mac: keyring.MACWith(signingKey),
		requestTail: "\n" + query + "\nhost:" + host + "\n\nhost\nUNSIGNED-PAYLOAD",
		preamble:    "AWS4-HMAC-SHA256\n" + parsed.Query().Get("X-Amz-Date") + "\n" + scope + "\n",
	}, nil
}

// sign takes a key that needs no escaping.
func (s *stencil) sign(key string) string {
	request := sha256.Sum256([]byte("GET\n" + s.folder + key + s.requestTail))
	signature := s.mac(s.preamble + hex.EncodeToString(request[:]))
	return s.origin + s.folder + key + "?" + s.query + signatureParameter + hex.EncodeToString(signature)
}

func needsNoEscaping(key string) bool {
	return !strings.ContainsFunc(key, func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < '.' || r > '9') // the digits come right after "." and "/"
	})
}
