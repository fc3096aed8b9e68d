// Command thumbnail-lambda is the AWS Lambda that renders each original as it reaches the bucket.
package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"

	aws "github.com/aws/aws-lambda-go/lambda"

	"albumen/internal/config"
	"albumen/internal/kit/version"
	"albumen/internal/media/sandbox"
	"albumen/internal/pipeline/lambda"
	"albumen/internal/store/blob/s3"
)

func main() {
	sandbox.RunIfChild()
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "thumbnail-lambda:", err)
		os.Exit(1)
	}
}

func run() error {
	if len(os.Args) == 2 && os.Args[1] == "--version" {
		fmt.Println("thumbnail-lambda version", version.Version)
		return nil
	}
	if os.Getenv("AWS_LAMBDA_RUNTIME_API") == "" {
		return errors.New("this program runs in AWS Lambda or its emulator; see docs/cluster.md")
	}
	settings, err := config.Load(os.Environ())
	if err != nil {
		return err
	}
	if settings.S3Bucket == "" {
		return errors.New("set ALBUMEN_S3_BUCKET to the bucket whose events this function gets")
	}
	store, err := s3.Open(context.Background(), settings.Bucket())
	if err != nil {
		return err
	}
	log := slog.New(slog.NewJSONHandler(os.Stderr, &slog.HandlerOptions{Level: settings.LogLevel}))
	aws.Start(lambda.New(settings.S3Bucket, store, sandbox.NewPool(sandbox.Options{Workers: 1}), log).Handle)
	return nil
}
