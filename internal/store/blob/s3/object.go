package s3

import (
	"context"
	"fmt"
	"io"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/s3"

	"albumen/internal/kit/cursor"
	"albumen/internal/store/blob"
)

// Open implements blob.Store. Reading from start to end takes one request.
func (s *Store) Open(ctx context.Context, key string) (blob.Object, error) {
	whole, err := s.client.GetObject(ctx, &s3.GetObjectInput{Bucket: s.bucket, Key: &key})
	if err != nil {
		return nil, notFound(err)
	}
	return &object{
		Cursor: cursor.Cursor{Size: aws.ToInt64(whole.ContentLength)},
		body:   whole.Body,
		fetch: func(from, to int64) (io.ReadCloser, error) {
			// The ETag keeps the pieces of a replaced object from being mixed.
			part, err := s.client.GetObject(ctx, &s3.GetObjectInput{
				Bucket: s.bucket, Key: &key, IfMatch: whole.ETag, Range: new(fmt.Sprintf("bytes=%d-%d", from, to-1)),
			})
			if err != nil {
				return nil, notFound(err)
			}
			return part.Body, nil
		},
	}, nil
}

type object struct {
	cursor.Cursor
	fetch  func(from, to int64) (io.ReadCloser, error)
	body   io.ReadCloser // the rest of the object from bodyAt, or nil
	bodyAt int64
}

func (o *object) Read(into []byte) (n int, err error) {
	if o.At >= o.Size {
		return 0, io.EOF
	}
	if o.body == nil || o.bodyAt != o.At {
		_ = o.Close() // it was only read
		o.body, err = o.fetch(o.At, o.Size)
		if err != nil {
			return 0, err
		}
	}
	n, err = o.body.Read(into)
	o.At += int64(n)
	o.bodyAt = o.At
	return n, err
}

func (o *object) ReadAt(into []byte, offset int64) (int, error) {
	end := min(offset+int64(len(into)), o.Size)
	if len(into) == 0 {
		return 0, nil
	}
	if offset >= end {
		return 0, io.EOF
	}
	body, err := o.fetch(offset, end)
	if err != nil {
		return 0, err
	}
	defer body.Close()
	n, err := io.ReadFull(body, into[:end-offset])
	if err == nil && n < len(into) {
		err = io.EOF
	}
	return n, err
}

func (o *object) Close() error {
	if o.body == nil {
		return nil
	}
	body := o.body
	o.body = nil
	return body.Close()
}
