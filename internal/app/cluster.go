package app

import (
	"context"
	"fmt"
	"sync"

	"github.com/redis/go-redis/v9"

	"albumen/internal/config"
	"albumen/internal/store/blob/cloudfront"
	"albumen/internal/store/blob/s3"
	lockredis "albumen/internal/store/lock/redis"
	"albumen/internal/store/outbox/rabbit"
)

// Services is the cluster's optional parts. Each is nil unless its setting names it.
type Services struct {
	Bucket *s3.Store
	Redis  *redis.Client // its keys start with Config.Namespace; nothing may depend on its answers
	Broker *rabbit.Broker
}

// openServices replaces the embedded back ends for which the settings name a service.
// Redis and RabbitMQ needn't be up.
func (a *App) openServices(ctx context.Context) error {
	if a.Config.RabbitMQURL != "" {
		a.Broker = &rabbit.Broker{URL: a.Config.RabbitMQURL, Namespace: a.Config.Namespace, Outbox: a.Outbox, Leases: a.Leases, Log: a.Log}
		a.runEvents, a.Outbox.Afterwards = a.Broker.Run, a.Broker.Announce
		a.Broker.OnlyWakes = a.Config.Role == "api"
	}
	if a.Config.RedisURL != "" {
		if err := a.openRedis(); err != nil {
			return fmt.Errorf("ALBUMEN_REDIS_URL: %w", err)
		}
	}
	if a.Config.S3Bucket == "" {
		return nil
	}
	return a.openBucket(ctx)
}

func (a *App) openRedis() (err error) {
	a.Redis, err = lockredis.NewClient(a.Config.RedisURL)
	if err != nil {
		return err
	}
	locker := lockredis.New(a.Redis, a.Config.Namespace)
	a.Locker = locker
	ctx, stop := context.WithCancel(context.Background())
	var listener sync.WaitGroup
	listener.Go(func() { locker.Run(ctx, a.Log) })
	a.onClose(func() error {
		stop()
		listener.Wait()
		return a.Redis.Close()
	})
	return nil
}

func (a *App) openBucket(ctx context.Context) (err error) {
	a.Bucket, err = s3.Open(ctx, a.Config.Bucket())
	if err != nil {
		return fmt.Errorf("S3: %w", err)
	}
	if a.Config.S3CreateBucket {
		if err := a.Bucket.CreateBucket(ctx); err != nil {
			return err
		}
	}
	a.Store, a.Signer, a.fileOrigins = a.Bucket, a.Bucket, []string{a.Bucket.Origin()}
	if a.Config.CloudFrontURL != "" {
		a.fileOrigins = append(a.fileOrigins, config.Origin(a.Config.CloudFrontURL))
		a.Signer, err = cloudfront.New(a.Config.CloudFrontURL, a.Config.CloudFrontKeyID, []byte(a.Config.CloudFrontPrivateKey), a.Bucket)
	}
	return err
}
