package app

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"albumen/internal/config"
	"albumen/internal/kit/owner"
)

// serverUser returns the owner of the data folder, if this process runs as root.
func serverUser(settings config.Config) owner.Owner {
	return owner.Of(filepath.Join(settings.DataDir, DatabaseFile), filepath.Join(settings.DataDir, FilesFolder), settings.DataDir)
}

// handOverDataFolder gives the server's user what root may have made there. The store does so for its own files.
func (a *App) handOverDataFolder() error {
	names := []string{DatabaseFile, DatabaseFile + "-wal", DatabaseFile + "-shm", keyFile, setUpLock, serverLock, SnapshotsFolder}
	snapshots, _ := os.ReadDir(a.dataPath(SnapshotsFolder)) // there may be none
	for _, snapshot := range snapshots {
		names = append(names, filepath.Join(SnapshotsFolder, snapshot.Name()))
	}
	user := serverUser(a.Config)
	var failures error
	for _, name := range names {
		failures = errors.Join(failures, user.Give(a.dataPath(name)))
	}
	if failures != nil {
		return fmt.Errorf("run this as the server's user, since root can't hand files over to it: %w", failures)
	}
	return nil
}
