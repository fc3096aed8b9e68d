package s3

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/s3"

	"albumen/internal/store/blob"
)

// Open implements blob.Store. Reading from start to end takes one request.
func (s *Store) Open(ctx context.Context, key string) (blob.Object, error) {
	whole, err := s.client.GetObject(ctx, &s3.GetObjectInput{Bucket: s.bucket, Key: &key})
	if err != nil {
		return nil, notFound(err)
	}
	return &object{
		size: aws.ToInt64(whole.ContentLength), body: whole.Body,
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
	fetch    func(from, to int64) (io.ReadCloser, error)
	size     int64
	position int64
	body     io.ReadCloser // the rest of the object from bodyAt, or nil
	bodyAt   int64
}

func (o *object) Read(into []byte) (n int, err error) {
	if o.position >= o.size {
		return 0, io.EOF
	}
	if o.body == nil || o.bodyAt != o.position {
		_ = o.Close() // it was only read
		o.body, err = o.fetch(o.position, o.size)
		if err != nil {
			return 0, err
		}
	}
	n, err = o.body.Read(into)
	o.position += int64(n)
	o.bodyAt = o.position
	return n, err
}

func (o *object) ReadAt(into []byte, offset int64) (int, error) {
	end := min(offset+int64(len(into)), o.size)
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

func (o *object) Seek(offset int64, whence int) (int64, error) {
	switch whence {
	case io.SeekCurrent:
		offset += o.position
	case io.SeekEnd:
		offset += o.size
	}
	if offset < 0 {
		return 0, errors.New("seek before the start of the object")
	}
	o.position = offset
	return offset, nil
}

func (o *object) Close() error {
	if o.body == nil {
		return nil
	}
	body := o.body
	o.body = nil
	return body.Close()
}
