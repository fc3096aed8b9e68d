// Package cloudfront signs URLs of a CloudFront distribution in front of the bucket.
package cloudfront

import (
	"context"
	"crypto/rsa"
	"fmt"
	"net/netip"
	"strconv"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/feature/cloudfront/sign"
	"github.com/golang-jwt/jwt/v5"
	lru "github.com/hashicorp/golang-lru/v2"

	"albumen/internal/kit/fault"
	"albumen/internal/store/blob"
	"albumen/internal/store/blob/s3"
)

// A cached signature takes about 1 KiB.
const cachedSignatures = 16_384

var errIPv6 = fault.New(fault.Forbidden, "ipv4_required",
	"This server binds its files to your address, which its CDN can do for IPv4 only. Connect over IPv4, or ask the admin.")

// Signer is a blob.Signer. RSA signatures with PKCS #1 v1.5 have no randomness, so all instances make the same URLs.
type Signer struct {
	base       string
	keyID      string
	key        *rsa.PrivateKey
	bucket     blob.Signer
	signatures *lru.Cache[policy, string]
	now        func() time.Time
}

// policy is all that a signature allows.
type policy struct {
	resource string
	expires  int64
	address  netip.Addr
}

// New returns a signer for the distribution at base. URLs that would each need an RSA signature go to the bucket's signer.
func New(base, keyID string, keyPEM []byte, bucket blob.Signer) (*Signer, error) {
	key, err := jwt.ParseRSAPrivateKeyFromPEM(keyPEM)
	if err != nil {
		return nil, fmt.Errorf("CloudFront's private key must be RSA in PEM form: %w", err)
	}
	signatures, err := lru.New[policy, string](cachedSignatures)
	return &Signer{base: strings.TrimSuffix(base, "/"), keyID: keyID, key: key, bucket: bucket, signatures: signatures, now: time.Now}, err
}

// SignGet implements blob.Signer.
//
// One signature covers all of an owner's renditions. Its wildcard also admits any query, so it is never given for
// originals, whose holder could then ask for them as HTML. Nor is it given to others, who may see only some files.
func (s *Signer) SignGet(ctx context.Context, viewer blob.Viewer, download blob.Download) (string, error) {
	if viewer.IP.Is6() {
		return "", errIPv6
	}
	_, expires := blob.Validity(viewer, download.Key, s.now())
	allowed := policy{expires: expires.Unix(), address: viewer.IP}
	target := s.base + "/" + download.Key + "?"
	switch {
	case viewer.Owns(download.Key) && strings.HasPrefix(download.Key, blob.RenditionsPrefix) && download.FileName == "":
		target += "v=" + strconv.Itoa(download.Version)
		allowed.resource = s.base + "/" + blob.RenditionsPrefix + viewer.UserID + "/*"
	case viewer.IP.IsValid():
		// Encoding leaves no wildcard in a file's name.
		target += strings.ReplaceAll(s3.ResponseQuery(download).Encode(), "+", "%20")
		allowed.resource = target
	default:
		return s.bucket.SignGet(ctx, viewer, download)
	}
	signature, err := s.signature(allowed)
	return target + signature, err
}

// signature returns the end of a URL's query.
func (s *Signer) signature(allowed policy) (string, error) {
	if query, cached := s.signatures.Get(allowed); cached {
		return query, nil
	}
	custom := sign.NewCannedPolicy(allowed.resource, time.Unix(allowed.expires, 0))
	if allowed.address.IsValid() {
		custom.Statements[0].Condition.IPAddress = &sign.IPAddress{SourceIP: allowed.address.String() + "/32"}
	}
	signature, encoded, err := custom.Sign(s.key)
	if err != nil {
		return "", err
	}
	query := fmt.Sprintf("&Policy=%s&Signature=%s&Key-Pair-Id=%s", encoded, signature, s.keyID)
	s.signatures.Add(allowed, query)
	return query, nil
}
