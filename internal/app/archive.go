package app

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"albumen/internal/config"
	"albumen/internal/kit/fault"
	"albumen/internal/kit/keyring"
	"albumen/internal/kit/owner"
	"albumen/internal/ops/backup"
	"albumen/internal/ops/nightly"
	"albumen/internal/store/blob/disk"
	"albumen/internal/store/blob/s3"
)

// OpenArchive opens a place for backups: a folder, or s3://bucket/prefix. Only with create may a folder be missing.
func OpenArchive(ctx context.Context, settings config.Config, place string, create bool) (backup.Archive, error) {
	archive, err := openPlace(ctx, settings, place, create)
	if err != nil {
		return archive, err
	}
	return archive.WithPassphrase(ctx, settings.BackupPassphrase)
}

func openPlace(ctx context.Context, settings config.Config, place string, create bool) (backup.Archive, error) {
	if location, isBucket := strings.CutPrefix(place, "s3://"); isBucket {
		return openBucketArchive(ctx, settings, location)
	}
	if place == "" || strings.Contains(place, "://") {
		return backup.Archive{}, fmt.Errorf("%q is neither a folder nor s3://bucket/prefix", place)
	}
	if info, err := os.Stat(place); err == nil && !info.IsDir() {
		return backup.Archive{}, fmt.Errorf("%s is a file, not a folder of backups", place)
	} else if err != nil && !create {
		return backup.Archive{}, err
	}
	path, err := filepath.Abs(place)
	if err != nil {
		return backup.Archive{}, err
	}
	folder := disk.New(path, keyring.Ring{})
	folder.Full = fault.New(fault.NoSpace, "backup_full",
		"%s has no room for the backup. Earlier ones are whole: remove some with `storage-batch backup prune`, or use a larger disk", path)
	// If root backs up into a folder of the server's user, that user gets the files, so that their next backup can write there.
	if user := serverUser(settings); user == owner.Of(nearestFolder(path)) {
		folder.Owner = user
	}
	return backup.InFolder(folder), nil
}

// OpenDestination is OpenArchive for a new backup. It refuses a place that would be lost together with the installation.
func (a *App) OpenDestination(ctx context.Context, place nightly.Place) (backup.Archive, error) {
	archive, err := OpenArchive(ctx, a.settingsFor(place), place.Name, true)
	if err != nil {
		return archive, err
	}
	location, isBucket := strings.CutPrefix(archive.Name, "s3://")
	if !isBucket {
		return archive, a.refuseOwnFolder(archive.Name)
	}
	if bucket, _, _ := strings.Cut(location, "/"); bucket != a.Config.S3Bucket {
		return archive, nil
	}
	// Stores are compared by their marks, because two servers may have buckets of one name, and one server may have two addresses.
	if err := a.Mark.Confirm(ctx); err != nil {
		return archive, err
	}
	own, err := a.Mark.IsIn(ctx, archive.Store)
	if own {
		return archive, fmt.Errorf("%s is in the installation's own bucket, so %w: choose another bucket", place.Name, nightly.ErrOwnPlace)
	}
	return archive, err
}

// refuseOwnFolder allows a disk that is mounted inside the data folder, unless the store is on it.
func (a *App) refuseOwnFolder(path string) error {
	resolved, err := filepath.EvalSymlinks(nearestFolder(path))
	if err != nil {
		return err
	}
	for _, folder := range a.ownFolders() {
		if isWithin(resolved, folder) || isMountedFrom(resolved, folder) {
			return fmt.Errorf("%s is within %s, so %w: choose a folder on another disk", path, folder, nightly.ErrOwnPlace)
		}
	}
	return nil
}

// isWithin reports whether a path is a folder or lies under it, on the same file system.
func isWithin(path, folder string) bool {
	outer, err := os.Stat(folder)
	if err != nil {
		return false
	}
	for ; ; path = filepath.Dir(path) {
		info, err := os.Stat(path)
		if err != nil || info.Sys().(*syscall.Stat_t).Dev != outer.Sys().(*syscall.Stat_t).Dev {
			return false
		}
		if os.SameFile(info, outer) {
			return true
		}
		if path == filepath.Dir(path) {
			return false
		}
	}
}

// nearestFolder is the path itself, or the first of its parents that exists.
func nearestFolder(path string) string {
	if _, err := os.Stat(path); err != nil && path != filepath.Dir(path) {
		return nearestFolder(filepath.Dir(path))
	}
	return path
}

func openBucketArchive(ctx context.Context, settings config.Config, location string) (backup.Archive, error) {
	name, prefix, _ := strings.Cut(location, "/")
	prefix = strings.Trim(prefix, "/")
	if prefix != "" {
		prefix += "/"
	}
	access := s3.Settings{
		Endpoint: settings.BackupS3Endpoint, Region: settings.BackupS3Region,
		AccessKey: settings.BackupS3AccessKey, SecretKey: settings.BackupS3SecretKey,
	}
	// The installation's settings apply only if the backup has none at all, so its key is never sent to the backup's server.
	if access == (s3.Settings{}) {
		access = settings.Bucket()
	}
	if name == "" {
		return backup.Archive{}, errors.New("s3:// must be followed by the name of a bucket")
	}
	access.Bucket = name
	bucket, err := s3.Open(ctx, access)
	if err == nil {
		err = bucket.Ping(ctx)
	}
	if err != nil {
		return backup.Archive{}, fmt.Errorf("open the bucket %s, which must exist, with the ALBUMEN_BACKUP_S3_* settings: %w", name, err)
	}
	return backup.Archive{Store: bucket, Prefix: prefix, Name: "s3://" + name + "/" + prefix}, nil
}
