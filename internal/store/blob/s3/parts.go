package s3

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"

	"albumen/internal/store/blob"
)

// BeginParts implements blob.Store.
func (s *Store) BeginParts(ctx context.Context, key string) (string, error) {
	begun, err := s.client.CreateMultipartUpload(ctx,
		&s3.CreateMultipartUploadInput{Bucket: s.bucket, Key: &key, ContentType: new(opaqueType)})
	if err != nil {
		return "", err
	}
	return aws.ToString(begun.UploadId), nil
}

// StoredParts implements blob.Store.
func (s *Store) StoredParts(ctx context.Context, upload blob.Upload) (map[int]bool, error) {
	parts, err := s.parts(ctx, upload)
	if err != nil {
		return nil, err
	}
	stored := make(map[int]bool, len(parts))
	for number := range parts {
		stored[number] = true
	}
	return stored, nil
}

// parts returns the whole parts by number. SeaweedFS lists a part once for each time that it was sent, so the newest counts.
// It also can't continue a listing, so the page that is asked for is large enough for all parts.
func (s *Store) parts(ctx context.Context, upload blob.Upload) (map[int]types.Part, error) {
	pages := s3.NewListPartsPaginator(s.client, &s3.ListPartsInput{Bucket: s.bucket, Key: &upload.Key, UploadId: &upload.PartsID},
		func(o *s3.ListPartsPaginatorOptions) { o.Limit, o.StopOnDuplicateToken = 10_000, true })
	parts := map[int]types.Part{}
	for pages.HasMorePages() {
		page, err := pages.NextPage(ctx)
		if err != nil {
			return nil, notFound(err)
		}
		for _, part := range page.Parts {
			number := int(aws.ToInt32(part.PartNumber))
			whole := aws.ToInt64(part.Size) == upload.Span(number).Size
			outdated := aws.ToTime(part.LastModified).Before(aws.ToTime(parts[number].LastModified))
			if whole && !outdated {
				parts[number] = part
			}
		}
	}
	if len(parts) > 0 {
		return parts, nil
	}
	// SeaweedFS also lists no parts for an upload that is gone.
	for listed, err := range s.uploads(ctx, upload.Key) {
		if err != nil || aws.ToString(listed.UploadId) == upload.PartsID {
			return parts, err
		}
	}
	return nil, blob.ErrNotFound
}

// JoinParts implements blob.Store.
func (s *Store) JoinParts(ctx context.Context, upload blob.Upload) error {
	err := s.join(ctx, upload)
	switch {
	case err == nil:
		// Versity answers success at once while another request is still joining the parts.
		_, err = s.Size(ctx, upload.Key)
		return err
	case s.has(ctx, upload.Key):
		return s.AbortParts(ctx, upload.Key, upload.PartsID)
	case hasCode(err, "ConditionalRequestConflict"):
		// S3 won't complete this upload any more.
		return errors.Join(blob.ErrNotFound, s.AbortParts(ctx, upload.Key, upload.PartsID))
	default:
		return notFound(err)
	}
}

func (s *Store) join(ctx context.Context, upload blob.Upload) error {
	parts, err := s.parts(ctx, upload)
	if err != nil {
		return err
	}
	completed := make([]types.CompletedPart, blob.PartCount(upload.Size))
	for i := range completed {
		part, stored := parts[i+1]
		if !stored {
			return fmt.Errorf("only %d of %d parts have arrived", len(parts), len(completed))
		}
		completed[i] = types.CompletedPart{PartNumber: part.PartNumber, ETag: part.ETag}
	}
	_, err = s.client.CompleteMultipartUpload(ctx, &s3.CompleteMultipartUploadInput{
		Bucket: s.bucket, Key: &upload.Key, UploadId: &upload.PartsID, IfNoneMatch: new("*"),
		MultipartUpload: &types.CompletedMultipartUpload{Parts: completed},
	})
	return err
}

// AbortParts implements blob.Store.
func (s *Store) AbortParts(ctx context.Context, key, partsID string) error {
	_, err := s.client.AbortMultipartUpload(ctx, &s3.AbortMultipartUploadInput{Bucket: s.bucket, Key: &key, UploadId: &partsID})
	if errors.Is(notFound(err), blob.ErrNotFound) {
		return nil
	}
	return err
}

// Unfinished implements blob.Store. It leaves alone whatever else shares the bucket.
func (s *Store) Unfinished(ctx context.Context, before time.Time) iter.Seq2[blob.Upload, error] {
	return func(yield func(blob.Upload, error) bool) {
		for listed, err := range s.uploads(ctx, blob.OriginalsPrefix) {
			upload := blob.Upload{Key: aws.ToString(listed.Key), PartsID: aws.ToString(listed.UploadId)}
			if (err != nil || s.began(ctx, listed).Before(before)) && !yield(upload, err) {
				return
			}
		}
	}
}

// began returns when an upload began. SeaweedFS doesn't say, so there the time of a part stands in.
// An upload with no part counts as old, because discarding it loses nothing.
func (s *Store) began(ctx context.Context, upload types.MultipartUpload) time.Time {
	if upload.Initiated != nil {
		return *upload.Initiated
	}
	page, err := s.client.ListParts(ctx,
		&s3.ListPartsInput{Bucket: s.bucket, Key: upload.Key, UploadId: upload.UploadId, MaxParts: new(int32(1))})
	switch {
	case err != nil:
		return time.Now()
	case len(page.Parts) == 0:
		return time.Time{}
	default:
		return aws.ToTime(page.Parts[0].LastModified)
	}
}

func (s *Store) uploads(ctx context.Context, prefix string) iter.Seq2[types.MultipartUpload, error] {
	return func(yield func(types.MultipartUpload, error) bool) {
		pages := s3.NewListMultipartUploadsPaginator(s.client, &s3.ListMultipartUploadsInput{Bucket: s.bucket, Prefix: &prefix},
			func(o *s3.ListMultipartUploadsPaginatorOptions) { o.Limit = 1000 })
		for pages.HasMorePages() {
			page, err := pages.NextPage(ctx)
			if err != nil {
				yield(types.MultipartUpload{}, err)
				return
			}
			for _, upload := range page.Uploads {
				if !yield(upload, nil) {
					return
				}
			}
		}
	}
}
