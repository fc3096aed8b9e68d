// Package doctor tries each configured service, and says how to fix what is wrong.
package doctor

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"time"

	"albumen/internal/config"
	"albumen/internal/kit/id"
	lockredis "albumen/internal/store/lock/redis"
	"albumen/internal/store/outbox/rabbit"
)

const patience = 20 * time.Second // with one check

type exam struct {
	config.Config
	ctx    context.Context
	out    io.Writer
	failed int
}

// caveat is a finding with which Albumen still works.
type caveat string

func (c caveat) Error() string { return string(c) }

// Examine prints a line for each check, and fails if any did. It changes no row, and leaves no file.
func Examine(ctx context.Context, settings config.Config, out io.Writer) error {
	e := &exam{Config: settings, ctx: ctx, out: out}
	if e.MySQLDSN == "" && e.S3Bucket == "" {
		fmt.Fprintln(out, "The settings name neither MySQL nor S3, so rows and files are in", e.DataDir)
	}
	if e.MySQLDSN == "" || e.S3Bucket == "" {
		e.check("Data folder takes files",
			"Point ALBUMEN_DATA_DIR at a folder that this user may write, on a disk with room.", e.dataFolder)
	}
	if e.MySQLDSN != "" {
		e.mysql()
	}
	if e.RedisURL != "" {
		e.check("Redis takes a lock",
			"Check the host and password in ALBUMEN_REDIS_URL. It must be a primary that allows SET, EVAL and PUBLISH.", e.redis)
	}
	if e.RabbitMQURL != "" {
		e.check("RabbitMQ has the queues and confirms a message",
			"Check the host, password and vhost in ALBUMEN_RABBITMQ_URL, and that the broker has no memory or disk alarm. "+
				"The user needs configure, write and read on "+e.Namespace+".*",
			(&rabbit.Broker{URL: e.RabbitMQURL, Namespace: e.Namespace}).Check)
	}
	if e.S3Bucket != "" {
		e.bucket()
	}
	e.check("The store is this database's", "The runbook says what to do, under \"The store is away\".", e.ownStore)
	e.folders()
	e.decoders()
	e.recognition()
	if e.failed > 0 {
		return fmt.Errorf("checks that failed: %d", e.failed)
	}
	return nil
}

func (e *exam) check(claim, fix string, try func(context.Context) error) (passed bool) {
	return e.checkWithin(patience, claim, fix, try)
}

func (e *exam) checkWithin(limit time.Duration, claim, fix string, try func(context.Context) error) (passed bool) {
	ctx, cancel := context.WithTimeout(e.ctx, limit)
	defer cancel()
	err := try(ctx)
	if request, ok := errors.AsType[*url.Error](err); ok {
		err = request.Err // leaves out the URL, which is signed and so must not be printed
	}
	verdict := "FAIL"
	switch _, minor := errors.AsType[caveat](err); {
	case err == nil:
		fmt.Fprintf(e.out, "ok    %s\n", claim)
		return true
	case minor:
		verdict, passed = "note", true
	default:
		e.failed++
	}
	fmt.Fprintf(e.out, "%s  %s\n      Found: %v\n      Fix:   %s\n", verdict, claim, err, fix)
	return passed
}

func (e *exam) dataFolder(context.Context) error {
	if err := os.MkdirAll(e.DataDir, 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(e.DataDir, "doctor-")
	if err != nil {
		return err
	}
	_, err = file.Write(make([]byte, 1<<20))
	return errors.Join(err, file.Sync(), file.Close(), os.Remove(file.Name()))
}

func (e *exam) redis(ctx context.Context) error {
	client, err := lockredis.NewClient(e.RedisURL)
	if err != nil {
		return err
	}
	defer client.Close()
	key := e.Namespace + ":doctor:" + id.New()
	if err := client.Set(ctx, key, "", time.Minute).Err(); err != nil {
		return err
	}
	return errors.Join(client.Eval(ctx, "return redis.call('DEL', KEYS[1])", []string{key}).Err(), client.Publish(ctx, key, "").Err())
}
