package main

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// syncWithFolders syncs each path and the folders above it, up to its bucket: any of them may be new.
func syncWithFolders(paths ...string) error {
	synced := map[string]bool{}
	for _, path := range paths {
		for !synced[path] {
			if err := syncPath(path); err != nil {
				return err
			}
			synced[path] = true
			if folder := filepath.Dir(path); folder != "." {
				path = folder
			}
		}
	}
	return nil
}

func syncPath(path string) error {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil // it was deleted, which the folder above it records
	}
	if err != nil {
		return err
	}
	defer file.Close()
	return file.Sync()
}
