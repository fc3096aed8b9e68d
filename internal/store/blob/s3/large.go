package s3

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"path"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"

	"albumen/internal/store/blob"
)

// PutInParts is Put for an object of any size: one request carries 5 GiB at most. It holds one part in memory.
func (s *Store) PutInParts(ctx context.Context, key string, body io.Reader, size int64) error {
	begun, err := s.client.CreateMultipartUpload(ctx, &s3.CreateMultipartUploadInput{
		Bucket: s.bucket, Key: &key, ContentType: new(cmp.Or(renditionTypes[path.Ext(key)], opaqueType)),
	})
	if err != nil {
		return err
	}
	err = s.sendParts(ctx, blob.Upload{Key: key, Size: size, PartsID: *begun.UploadId}, body)
	if err == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 10*time.Second)
	defer cancel()
	return errors.Join(err, s.AbortParts(ctx, key, *begun.UploadId))
}

func (s *Store) sendParts(ctx context.Context, upload blob.Upload, body io.Reader) error {
	parts, buffer := make([]types.CompletedPart, blob.PartCount(upload.Size)), make([]byte, blob.PartSize)
	for i := range parts {
		number, part := int32(i+1), buffer[:upload.Span(i+1).Size]
		if _, err := io.ReadFull(body, part); err != nil {
			return err
		}
		sent, err := s.client.UploadPart(ctx, &s3.UploadPartInput{
			Bucket: s.bucket, Key: &upload.Key, UploadId: &upload.PartsID, PartNumber: &number, Body: bytes.NewReader(part),
		})
		if err != nil {
			return err
		}
		parts[i] = types.CompletedPart{PartNumber: &number, ETag: sent.ETag}
	}
	_, err := s.client.CompleteMultipartUpload(ctx, &s3.CompleteMultipartUploadInput{
		Bucket: s.bucket, Key: &upload.Key, UploadId: &upload.PartsID, MultipartUpload: &types.CompletedMultipartUpload{Parts: parts},
	})
	return err
}
