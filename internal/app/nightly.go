package app

import (
	"cmp"
	"context"
	"path/filepath"
	"strings"
	"time"

	"albumen/internal/config"
	"albumen/internal/kit/mount"
	"albumen/internal/ops/backup"
	"albumen/internal/ops/nightly"
	"albumen/internal/store/blob"
	"albumen/internal/store/db"
)

func (a *App) newNightly() *nightly.Nightly {
	n := &nightly.Nightly{
		DB: a.DB, Config: a.Config, Keys: a.Keys.For("secrets of backups"), Log: a.Log, Leases: a.Leases, Accounts: a.Accounts,
		Installation: a.Installation(), Verifier: a.Verifier(), InUse: a.Presence.Anyone, Every: 15 * time.Second,
		Places: nightly.Places{Open: a.OpenDestination, Exposure: a.exposure, Library: a.ownFolders()},
	}
	return n.Ready()
}

// OpenBackups is OpenArchive for a place that exists, with the secrets that were saved on the admin page.
func (a *App) OpenBackups(ctx context.Context, name string) (backup.Archive, error) {
	place, err := a.Nightly.Lookup(ctx, name)
	if err != nil {
		return backup.Archive{}, err
	}
	return OpenArchive(ctx, a.settingsFor(place), name, false)
}

// settingsFor returns the settings with a place's secrets in them.
func (a *App) settingsFor(place nightly.Place) config.Config {
	settings := a.Config
	settings.BackupPassphrase = place.Passphrase
	if place.AccessKey != "" {
		// Most S3 servers have no regions, and the client insists on one.
		settings.BackupS3Endpoint, settings.BackupS3Region = place.Endpoint, cmp.Or(place.Region, "us-east-1")
		settings.BackupS3AccessKey, settings.BackupS3SecretKey = place.AccessKey, place.SecretKey
	}
	return settings
}

// ownFolders are those of this machine that hold the installation. Each may be a disk of its own.
func (a *App) ownFolders() (own []string) {
	if a.DB.Dialect == db.SQLite || a.disk != nil {
		own = append(own, a.Config.DataDir)
	}
	if a.disk != nil {
		files := a.disk.Folder()
		own = append(own, files, filepath.Join(files, blob.OriginalsPrefix), filepath.Join(files, blob.RenditionsPrefix))
	}
	return own
}

func (a *App) exposure(place nightly.Place) nightly.Exposure {
	if location, isBucket := strings.CutPrefix(place.Name, "s3://"); isBucket {
		// OpenDestination knows the installation's own bucket by its mark, which a key for backups may not be allowed to read.
		bucket, _, _ := strings.Cut(location, "/")
		if bucket == a.Config.S3Bucket && a.settingsFor(place).BackupS3Endpoint == a.Config.Bucket().Endpoint {
			return nightly.SameBucket
		}
		return ""
	}
	there, known := mount.OriginOf(place.Name)
	for _, folder := range a.ownFolders() {
		own, _ := mount.OriginOf(folder)
		if (known && there.SharesDisk(own)) || (!known && mount.PointOf(folder) == mount.PointOf(place.Name)) {
			return nightly.SameDisk
		}
	}
	if there.Passing() {
		return nightly.Passing
	}
	return ""
}

// isMountedFrom reports whether a path lies in a folder although its name doesn't say so, as with two volumes of a container.
func isMountedFrom(path, folder string) bool {
	inner, known := mount.OriginOf(path)
	outer, _ := mount.OriginOf(folder)
	return known && inner.Within(outer)
}
