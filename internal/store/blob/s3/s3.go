// Package s3 stores objects in a private S3 bucket, which clients reach through presigned URLs.
package s3

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"net"
	"net/http"
	"net/url"
	"path"
	"slices"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	v4 "github.com/aws/aws-sdk-go-v2/aws/signer/v4"
	awshttp "github.com/aws/aws-sdk-go-v2/aws/transport/http"
	awsconfig "github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/credentials"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"
	"github.com/aws/smithy-go"
	"github.com/aws/smithy-go/logging"
	lru "github.com/hashicorp/golang-lru/v2"

	"albumen/internal/store/blob"
)

// Settings say where the bucket is.
type Settings struct {
	Bucket         string
	Region         string // empty leaves it to AWS's own settings
	Endpoint       string // as servers reach it; empty for AWS
	PublicEndpoint string // as clients reach it; empty if the same
	AccessKey      string // empty leaves it to AWS's own settings, such as a role
	SecretKey      string
}

// Store is a bucket. It is also the blob.Signer of its objects.
type Store struct {
	client      *s3.Client
	bucket      *string
	region      string
	credentials aws.CredentialsProvider
	signer      *v4.Signer
	stencils    *lru.Cache[stencilKey, *stencil]
	public      url.URL // of the bucket
	keeps       bool    // Put leaves an object that exists
}

// Open prepares a client. It doesn't connect yet.
func Open(ctx context.Context, settings Settings) (*Store, error) {
	options := []func(*awsconfig.LoadOptions) error{
		awsconfig.WithRegion(settings.Region),
		awsconfig.WithLogger(logging.Nop{}),
		// Many S3 servers refuse the SDK's own checksums, and the worker verifies each original's hash.
		awsconfig.WithRequestChecksumCalculation(aws.RequestChecksumCalculationWhenRequired),
		awsconfig.WithResponseChecksumValidation(aws.ResponseChecksumValidationWhenRequired),
		// A URL expires with the credentials that signed it, so temporary ones are replaced early.
		awsconfig.WithCredentialsCacheOptions(func(cache *aws.CredentialsCacheOptions) { cache.ExpiryWindow = 2 * blob.GuestWindow }),
		awsconfig.WithHTTPClient(awshttp.NewBuildableClient().
			WithDialerOptions(func(dialer *net.Dialer) { dialer.Timeout = 5 * time.Second }).
			WithTransportOptions(func(transport *http.Transport) {
				transport.MaxIdleConnsPerHost = 64
				transport.ResponseHeaderTimeout = 10 * time.Minute // joining 100 GiB is slow on some servers
			})),
	}
	if settings.AccessKey != "" {
		static := credentials.NewStaticCredentialsProvider(settings.AccessKey, settings.SecretKey, "")
		options = append(options, awsconfig.WithCredentialsProvider(static))
	}
	shared, err := awsconfig.LoadDefaultConfig(ctx, options...)
	if err != nil {
		return nil, err
	}
	shared.Region = cmp.Or(shared.Region, "us-east-1")

	bucket := s3.EndpointParameters{Bucket: &settings.Bucket, Region: &shared.Region}
	if endpoint := cmp.Or(settings.PublicEndpoint, settings.Endpoint); endpoint != "" {
		bucket.Endpoint, bucket.ForcePathStyle = &endpoint, new(true)
	}
	public, err := s3.NewDefaultEndpointResolverV2().ResolveEndpoint(ctx, bucket)
	if err != nil {
		return nil, fmt.Errorf("find the bucket's address: %w", err)
	}
	stencils, _ := lru.New[stencilKey, *stencil](256) // fails only for a size below 1
	return &Store{
		stencils: stencils,
		bucket:   &settings.Bucket, region: shared.Region, credentials: shared.Credentials, public: public.URI,
		client: s3.NewFromConfig(shared, func(o *s3.Options) {
			if settings.Endpoint != "" {
				o.BaseEndpoint, o.UsePathStyle = &settings.Endpoint, true
			}
		}),
		signer: v4.NewSigner(func(o *v4.SignerOptions) { o.DisableURIPathEscaping, o.DisableHeaderHoisting = true, true }),
	}, nil
}

// Origin is where browsers reach the bucket.
func (s *Store) Origin() string { return s.public.Scheme + "://" + s.public.Host }

// NeverReplacing returns the same bucket with a Put that leaves any object that is there, and succeeds.
func (s *Store) NeverReplacing() *Store {
	keeping := *s
	keeping.keeps = true
	return &keeping
}

// Size implements blob.Store.
func (s *Store) Size(ctx context.Context, key string) (int64, error) {
	head, err := s.client.HeadObject(ctx, &s3.HeadObjectInput{Bucket: s.bucket, Key: &key})
	if err != nil {
		return 0, notFound(err)
	}
	return aws.ToInt64(head.ContentLength), nil
}

const opaqueType = "application/octet-stream"

// A CDN serves a rendition with the type that it was stored with.
var renditionTypes = map[string]string{".jpg": "image/jpeg", ".mp4": "video/mp4"}

// Put implements blob.Store.
func (s *Store) Put(ctx context.Context, key string, body io.Reader, size int64) error {
	input := &s3.PutObjectInput{
		Bucket: s.bucket, Key: &key, Body: body, ContentLength: &size,
		ContentType: new(cmp.Or(renditionTypes[path.Ext(key)], opaqueType)),
	}
	if s.keeps {
		input.IfNoneMatch = new("*")
	}
	// Signing the payload would read it twice, which a stream doesn't allow.
	_, err := s.client.PutObject(ctx, input, s3.WithAPIOptions(v4.SwapComputePayloadSHA256ForUnsignedPayloadMiddleware))
	if err != nil && s.keeps && s.has(ctx, key) {
		return nil
	}
	return err
}

func (s *Store) has(ctx context.Context, key string) bool {
	_, err := s.Size(ctx, key)
	return err == nil
}

// Delete implements blob.Store. It asks for a thousand keys at a time, and again for those that S3 refuses.
func (s *Store) Delete(ctx context.Context, keys []string) map[string]error {
	const keysPerRequest, tries = 1000, 3
	failed := map[string]error{}
	for batch := range slices.Chunk(keys, keysPerRequest) {
		for try := 0; try < tries && len(batch) > 0; try++ {
			time.Sleep(time.Duration(try) * 100 * time.Millisecond)
			batch = s.deleteBatch(ctx, batch, failed)
		}
	}
	return failed
}

func (s *Store) deleteBatch(ctx context.Context, keys []string, failed map[string]error) (again []string) {
	objects := make([]types.ObjectIdentifier, len(keys))
	for i := range keys {
		objects[i].Key = &keys[i]
		delete(failed, keys[i])
	}
	answer, err := s.client.DeleteObjects(ctx,
		&s3.DeleteObjectsInput{Bucket: s.bucket, Delete: &types.Delete{Objects: objects, Quiet: new(true)}})
	if err != nil {
		for _, key := range keys {
			failed[key] = err
		}
		return nil // the SDK has tried again already
	}
	for _, refusal := range answer.Errors {
		if key, code := aws.ToString(refusal.Key), aws.ToString(refusal.Code); code != "NoSuchKey" {
			failed[key], again = fmt.Errorf("%s: %s", code, aws.ToString(refusal.Message)), append(again, key)
		}
	}
	return again
}

// List implements blob.Store.
func (s *Store) List(ctx context.Context, prefix string) iter.Seq2[blob.Info, error] {
	return func(yield func(blob.Info, error) bool) {
		pages := s3.NewListObjectsV2Paginator(s.client, &s3.ListObjectsV2Input{Bucket: s.bucket, Prefix: &prefix})
		for pages.HasMorePages() {
			page, err := pages.NextPage(ctx)
			if err != nil {
				yield(blob.Info{}, notFound(err))
				return
			}
			for _, object := range page.Contents {
				info := blob.Info{Key: aws.ToString(object.Key), Size: aws.ToInt64(object.Size), Modified: aws.ToTime(object.LastModified)}
				if !yield(info, nil) {
					return
				}
			}
		}
	}
}

// notFound tells a missing object from a missing bucket where S3 does, so that a wrong setting doesn't pass for lost files.
func notFound(err error) error {
	if hasCode(err, "NoSuchKey", "NoSuchUpload", "NotFound") {
		return blob.ErrNotFound
	}
	if hasCode(err, "NoSuchBucket") {
		return blob.ErrNoBucket
	}
	return err
}

func hasCode(err error, codes ...string) bool {
	failure, ok := errors.AsType[smithy.APIError](err)
	return ok && slices.Contains(codes, failure.ErrorCode())
}
