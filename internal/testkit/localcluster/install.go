package localcluster

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
)

// ErrNoMicromamba means that a package is missing and can't be installed.
var ErrNoMicromamba = errors.New("micromamba isn't on the PATH, and the cluster's services are installed with it")

// Package is a pinned program: from conda-forge, or built from a Go module.
type Package struct {
	Name, Version string
	GoCommand     string // the import path of its main package; empty for conda-forge
}

var (
	mysqlPackage   = Package{Name: "mysql-server", Version: "8.4.2"}
	redisPackage   = Package{Name: "redis-server", Version: "7.2.11"}
	rabbitPackage  = Package{Name: "rabbitmq-server", Version: "4.2.5"}
	seaweedPackage = Package{Name: "seaweedfs", Version: "4.18"}
	lambdaPackage  = Package{
		Name: "aws-lambda-rie", Version: "v0.0.0-20261030222936-bef5c4ba774d",
		GoCommand: "github.com/aws/aws-lambda-runtime-interface-emulator/cmd/aws-lambda-rie",
	}
)

// Rclone is a WebDAV client for the tests. Debian's is too old to send chunks.
var Rclone = Package{Name: "rclone", Version: "1.73.3"}

// Install returns the folder of the package's programs. It lies in the user's cache, which all checkouts share.
func (p Package) Install(ctx context.Context) (bin string, err error) {
	prefix, turn, err := takeCacheFolder(p.Name + "-" + p.Version)
	if err != nil {
		return "", err
	}
	defer turn.Close()
	bin, done := filepath.Join(prefix, "bin"), filepath.Join(prefix, "installed")
	if _, err := os.Stat(done); err == nil {
		return bin, nil
	}

	install := exec.CommandContext(ctx, "micromamba", "create", "--quiet", "--yes", "--prefix", prefix,
		"--override-channels", "--channel", "conda-forge", p.Name+"="+p.Version)
	if p.GoCommand != "" {
		install = exec.CommandContext(ctx, "go", "install", p.GoCommand+"@"+p.Version)
		install.Env = append(os.Environ(), "GOBIN="+bin)
	} else if install.Err != nil {
		return "", ErrNoMicromamba
	}
	fmt.Fprintf(os.Stderr, "Installing %s %s in %s\n", p.Name, p.Version, prefix)
	if err := os.RemoveAll(prefix); err != nil {
		return "", err
	}
	if output, err := install.CombinedOutput(); err != nil {
		return "", fmt.Errorf("install %s: %w\n%s", p.Name, err, output)
	}
	return bin, os.WriteFile(done, nil, 0o600)
}

// BuildStore builds Compose's S3 server from this checkout, unless it is up to date, and returns the program.
func BuildStore(ctx context.Context) (string, error) {
	folder, turn, err := takeCacheFolder("store")
	if err != nil {
		return "", err
	}
	defer turn.Close()
	module, err := exec.CommandContext(ctx, "go", "env", "GOMOD").Output()
	if err != nil {
		return "", fmt.Errorf("find the checkout: %w", err)
	}
	program := filepath.Join(folder, "store")
	build := exec.CommandContext(ctx, "go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", program, ".")
	build.Dir = filepath.Join(filepath.Dir(string(module)), "deploy", "compose", "store")
	if output, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("build the S3 server in %s: %w\n%s", build.Dir, err, output)
	}
	return program, nil
}

// takeCacheFolder names a folder in the user's cache, which is the caller's alone until it closes the file.
func takeCacheFolder(name string) (string, *os.File, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", nil, err
	}
	folder := filepath.Join(cache, "albumen", "services", name)
	turn, err := lockFile(folder+".lock", syscall.LOCK_EX)
	return folder, turn, err
}

// lockFile holds a lock until the file is closed or the process ends.
func lockFile(path string, how int) (*os.File, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(path, os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return nil, err
	}
	if err := syscall.Flock(int(file.Fd()), how); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}
