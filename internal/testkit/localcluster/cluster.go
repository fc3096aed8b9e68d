// Package localcluster installs the cluster's services and runs them on this machine, for development and tests.
package localcluster

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"syscall"

	"golang.org/x/sync/errgroup"
)

// User is the name under which clients sign in to every service. The password is the cluster's Secret.
const User = "albumen"

// Cluster is services whose data lie in one folder.
type Cluster struct {
	Secret string

	// Set by the method that starts each.
	Primary, Replica, Redis, RabbitMQ, S3 *Service

	dir       string
	throwaway bool
	owned     *os.File
	mu        sync.Mutex
	started   []*Service
}

// Open uses the folder, or the data that an earlier run left in it.
// A throwaway cluster trades durability for speed.
func Open(dir string, throwaway bool) (*Cluster, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	owned, err := lockFile(filepath.Join(dir, "lock"), syscall.LOCK_EX|syscall.LOCK_NB)
	if err != nil {
		return nil, fmt.Errorf("take %s, where another cluster may be running: %w", dir, err)
	}
	secretPath := filepath.Join(dir, "secret")
	secret, err := os.ReadFile(secretPath)
	if errors.Is(err, fs.ErrNotExist) {
		secret = []byte(rand.Text() + rand.Text())
		err = os.WriteFile(secretPath, secret, 0o600)
	}
	if err != nil {
		return nil, errors.Join(err, owned.Close())
	}
	return &Cluster{Secret: string(secret), dir: dir, throwaway: throwaway, owned: owned}, nil
}

// StartAll starts MySQL and its replica, Redis, RabbitMQ and Versity Gateway.
func (c *Cluster) StartAll(ctx context.Context) error {
	group, ctx := errgroup.WithContext(ctx)
	for _, start := range []func(context.Context) error{c.StartMySQL, c.StartRedis, c.StartRabbitMQ, c.StartVersity} {
		group.Go(func() error { return start(ctx) })
	}
	return group.Wait()
}

// Settings are the variables that point Albumen at the services that were started.
func (c *Cluster) Settings() map[string]string {
	settings := map[string]string{"ALBUMEN_SECRET_KEYS": c.Secret}
	for name, service := range map[string]*Service{
		"ALBUMEN_MYSQL_DSN": c.Primary, "ALBUMEN_MYSQL_REPLICA_DSN": c.Replica,
		"ALBUMEN_REDIS_URL": c.Redis, "ALBUMEN_RABBITMQ_URL": c.RabbitMQ, "ALBUMEN_S3_ENDPOINT": c.S3,
	} {
		if service != nil {
			settings[name] = service.URL
		}
	}
	if c.S3 != nil {
		settings["ALBUMEN_S3_BUCKET"], settings["ALBUMEN_S3_CREATE_BUCKET"] = User, "on"
		settings["ALBUMEN_S3_ACCESS_KEY"], settings["ALBUMEN_S3_SECRET_KEY"] = User, c.Secret
	}
	return settings
}

// Close stops every service.
func (c *Cluster) Close() {
	var stopping sync.WaitGroup
	for _, service := range c.started {
		if c.throwaway {
			stopping.Go(service.Kill)
		} else {
			stopping.Go(service.Stop)
		}
	}
	stopping.Wait()
	_ = c.owned.Close() // nothing was written to it
}

// prepare installs a service's package and gives it a folder and a port.
func (c *Cluster) prepare(ctx context.Context, name string, from Package) (service *Service, bin string, err error) {
	bin, err = from.Install(ctx)
	if err != nil {
		return nil, "", err
	}
	service, err = c.add(name)
	return service, bin, err
}

func (c *Cluster) add(name string) (*Service, error) {
	service := &Service{Name: name, Port: freePort(), dir: filepath.Join(c.dir, name)}
	service.ready = service.accepts
	c.mu.Lock()
	defer c.mu.Unlock()
	c.started = append(c.started, service)
	return service, os.MkdirAll(service.dir, 0o700)
}

func (s *Service) path(name string) string { return filepath.Join(s.dir, name) }

func (s *Service) write(name, format string, args ...any) error {
	return os.WriteFile(s.path(name), fmt.Appendf(nil, format, args...), 0o600)
}
