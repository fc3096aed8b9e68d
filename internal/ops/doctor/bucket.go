package doctor

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"albumen/internal/kit/id"
	"albumen/internal/pipeline/lambda"
	"albumen/internal/store/blob"
	"albumen/internal/store/blob/cloudfront"
	"albumen/internal/store/blob/s3"
)

// trial uploads, reads and deletes one small picture, to test the bucket.
type trial struct {
	*exam
	store   *s3.Store
	keys    blob.Keys
	picture []byte
	target  blob.Target
}

func (e *exam) bucket() {
	t := &trial{exam: e, keys: blob.Keys{UserID: "doctor", MediaID: id.New()}}
	if !e.check("S3 has the bucket", "Check ALBUMEN_S3_ENDPOINT, _REGION, _ACCESS_KEY and _SECRET_KEY. Create the bucket "+e.S3Bucket+
		", or set ALBUMEN_S3_CREATE_BUCKET=on.", t.open) {
		return
	}
	e.check("Browsers may send to S3 (CORS)", "Give the bucket a CORS rule that allows the origin "+t.site()+
		", the methods GET, HEAD and PUT, and all headers. A site on https needs ALBUMEN_S3_PUBLIC_ENDPOINT on https.", t.preflight)
	defer e.check("S3 deletes", "Allow s3:DeleteObject on the bucket's objects.", t.delete)
	if !e.check("A presigned upload comes back whole", "Clients must reach the bucket at "+t.store.Origin()+
		" (ALBUMEN_S3_PUBLIC_ENDPOINT), any proxy must pass Host and path unchanged, the clocks must agree, "+
		"and the key needs s3:PutObject and s3:GetObject.", t.roundTrip) {
		return
	}
	e.check("A presigned URL can't replace a file", "Use an S3 server that honours If-None-Match on PUT.", t.replace)
	e.check("The bucket is private", "Remove the bucket's public policy or ACL.", t.private)
	e.check("Uploads in parts can be begun, listed and aborted",
		"Allow s3:ListMultipartUploadParts, s3:ListBucketMultipartUploads and s3:AbortMultipartUpload.", t.parts)
	if e.LambdaWait > 0 {
		e.checkWithin(e.LambdaWait, "The Lambda renders a new original", "Send the bucket's s3:ObjectCreated:* events for the prefix "+
			blob.OriginalsPrefix+" to thumbnail-lambda, and read its log. Without a Lambda, unset ALBUMEN_LAMBDA_WAIT.", t.lambda)
	}
	if e.CloudFrontURL != "" {
		e.check("CloudFront serves signed URLs only, and never as a page",
			"The distribution needs the bucket as its origin, a trusted key group with ALBUMEN_CLOUDFRONT_KEY_ID, "+
				"and the response headers of deploy/aws/template.yaml.", t.cloudFront)
	}
}

func (t *trial) site() string { return cmp.Or(t.PublicURL, "http://"+t.Listen) }

func (t *trial) open(ctx context.Context) (err error) {
	t.store, err = s3.Open(ctx, t.Bucket())
	if err != nil {
		return err
	}
	if t.S3CreateBucket {
		err = t.store.CreateBucket(ctx)
	} else {
		err = t.store.Ping(ctx)
	}
	var picture bytes.Buffer
	if err := errors.Join(err, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 16, 16)))); err != nil {
		return err
	}
	t.picture = picture.Bytes()
	hash := sha256.Sum256(t.picture)
	upload := blob.Upload{Key: t.keys.Original(), Size: int64(len(t.picture)), SHA256: hex.EncodeToString(hash[:])}
	t.target, err = t.store.SignPart(ctx, upload, upload.Span(1), 10*time.Minute)
	return err
}

// expect sends a request as a browser on the site would, and wants one of these statuses.
func (t *trial) expect(ctx context.Context, method string, target blob.Target, body []byte, statuses ...int) (http.Header, []byte, error) {
	request, err := http.NewRequestWithContext(ctx, method, target.URL, bytes.NewReader(body))
	if err != nil {
		return nil, nil, err
	}
	request.Close = true // a refused body spoils the connection
	request.Header.Set("Origin", t.site())
	for name, value := range target.Headers {
		request.Header.Set(name, value)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, nil, err
	}
	defer response.Body.Close()
	content, err := io.ReadAll(io.LimitReader(response.Body, 64<<10))
	if !slices.Contains(statuses, response.StatusCode) {
		err = fmt.Errorf("%s answered %s: %.200q", method, response.Status, content)
	}
	return response.Header, content, err
}

func (t *trial) preflight(ctx context.Context) error {
	if strings.HasPrefix(t.site(), "https:") && strings.HasPrefix(t.store.Origin(), "http:") {
		return fmt.Errorf("browsers block %s on a page from %s", t.store.Origin(), t.site())
	}
	names := strings.ToLower(strings.Join(slices.Sorted(maps.Keys(t.target.Headers)), ","))
	question := blob.Target{URL: t.target.URL, Headers: map[string]string{
		"Access-Control-Request-Method":  http.MethodPut,
		"Access-Control-Request-Headers": names,
	}}
	header, _, err := t.expect(ctx, http.MethodOptions, question, nil, http.StatusOK, http.StatusNoContent)
	if allowed := header.Get("Access-Control-Allow-Origin"); err == nil && allowed != "*" && allowed != t.site() {
		return fmt.Errorf("the allowed origin is %q", allowed)
	}
	return err
}

func (t *trial) roundTrip(ctx context.Context) error {
	if _, _, err := t.expect(ctx, http.MethodPut, t.target, t.picture, http.StatusOK); err != nil {
		return err
	}
	if _, err := t.store.Size(ctx, t.keys.Original()); err != nil {
		return fmt.Errorf("look for the file at the internal endpoint: %w", err)
	}
	_, _, err := t.download(ctx, t.store, t.keys.Original())
	return err
}

func (t *trial) download(ctx context.Context, signer blob.Signer, key string) (signed string, header http.Header, err error) {
	signed, err = signer.SignGet(ctx, blob.Viewer{UserID: t.keys.UserID}, blob.Download{Key: key, ContentType: "image/png"})
	if err != nil {
		return "", nil, err
	}
	header, content, err := t.expect(ctx, http.MethodGet, blob.Target{URL: signed}, nil, http.StatusOK)
	if err == nil && !bytes.Equal(content, t.picture) {
		err = errors.New("other bytes came back")
	}
	return signed, header, err
}

func (t *trial) replace(ctx context.Context) error {
	_, _, err := t.expect(ctx, http.MethodPut, t.target, t.picture, http.StatusPreconditionFailed)
	return err
}

func (t *trial) private(ctx context.Context) error { return t.needsSignature(ctx, t.target.URL) }

func (t *trial) needsSignature(ctx context.Context, signed string) error {
	unsigned, _, _ := strings.Cut(signed, "?")
	refusals := []int{http.StatusForbidden, http.StatusUnauthorized, http.StatusBadRequest}
	_, _, err := t.expect(ctx, http.MethodGet, blob.Target{URL: unsigned}, nil, refusals...)
	if err != nil {
		return fmt.Errorf("with no signature: %w", err)
	}
	return nil
}

func (t *trial) parts(ctx context.Context) (err error) {
	upload := blob.Upload{Key: t.keys.Playback()}
	upload.PartsID, err = t.store.BeginParts(ctx, upload.Key)
	if err != nil {
		return err
	}
	_, err = t.store.StoredParts(ctx, upload)
	return errors.Join(err, t.store.AbortParts(ctx, upload.Key, upload.PartsID))
}

func (t *trial) lambda(ctx context.Context) error {
	for ; ; time.Sleep(200 * time.Millisecond) {
		switch report, err := lambda.Reported(ctx, t.store, t.keys); {
		case ctx.Err() != nil:
			return fmt.Errorf("no report came within %s", t.LambdaWait)
		case err != nil:
			return err
		case report != nil && report.Failure != nil:
			return report.Failure
		case report != nil:
			return nil
		}
	}
}

func (t *trial) cloudFront(ctx context.Context) error {
	signer, err := cloudfront.New(t.CloudFrontURL, t.CloudFrontKeyID, []byte(t.CloudFrontPrivateKey), t.store)
	if err != nil {
		return err
	}
	// The playback key is used because the Lambda never writes there.
	if err := t.store.Put(ctx, t.keys.Playback(), bytes.NewReader(t.picture), int64(len(t.picture))); err != nil {
		return err
	}
	signed, header, err := t.download(ctx, signer, t.keys.Playback())
	if err != nil {
		return err
	}
	if !strings.Contains(header.Get("Content-Security-Policy"), "sandbox") {
		return errors.New("its answers have no Content-Security-Policy with sandbox")
	}
	return t.needsSignature(ctx, signed)
}

func (t *trial) delete(ctx context.Context) error {
	for _, err := range t.store.Delete(ctx, t.keys.All()) {
		return err
	}
	return nil
}
