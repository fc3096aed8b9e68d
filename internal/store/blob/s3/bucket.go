package s3

import (
	"context"
	"fmt"
	"net/http"

	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"
)

// Ping reports whether the bucket exists and the credentials open it.
func (s *Store) Ping(ctx context.Context) error {
	_, err := s.client.HeadBucket(ctx, &s3.HeadBucketInput{Bucket: s.bucket})
	return err
}

// CreateBucket makes the bucket if it is missing, and gives it a CORS rule if it has none.
// The rule admits any origin: it is the signature that lets a request in.
func (s *Store) CreateBucket(ctx context.Context) error {
	if err := s.Ping(ctx); err != nil {
		create := &s3.CreateBucketInput{Bucket: s.bucket}
		if s.region != "us-east-1" {
			create.CreateBucketConfiguration = &types.CreateBucketConfiguration{
				LocationConstraint: types.BucketLocationConstraint(s.region),
			}
		}
		if _, err := s.client.CreateBucket(ctx, create); err != nil && !hasCode(err, "BucketAlreadyOwnedByYou", "BucketAlreadyExists") {
			return fmt.Errorf("create the bucket %s: %w", *s.bucket, err)
		}
	}
	if _, err := s.client.GetBucketCors(ctx, &s3.GetBucketCorsInput{Bucket: s.bucket}); err == nil {
		return nil
	}
	_, err := s.client.PutBucketCors(ctx, &s3.PutBucketCorsInput{Bucket: s.bucket, CORSConfiguration: &types.CORSConfiguration{
		CORSRules: []types.CORSRule{{
			AllowedOrigins: []string{"*"}, AllowedHeaders: []string{"*"}, MaxAgeSeconds: new(int32(7200)),
			AllowedMethods: []string{http.MethodGet, http.MethodHead, http.MethodPut},
		}},
	}})
	if err != nil {
		return fmt.Errorf("set the CORS rule of the bucket %s: %w", *s.bucket, err)
	}
	return nil
}
