package exporter

import (
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"
	"os"
	"path"
	"strings"

	"albumen/internal/cli/client"
	"albumen/internal/kit/filename"
)

// deviceFolder holds what phones sent that is no photo or video, such as an iPhone's edits. Nothing is ever pruned from it.
const deviceFolder = "device-files"

func (r *run) deviceFiles(ctx context.Context) error {
	var files []client.KeptFile
	err := r.retry(ctx, func() (err error) {
		files, err = client.List[client.KeptFile](ctx, r.Client, "/device-files")
		return err
	})
	if err != nil {
		return fmt.Errorf("list the devices' files: %w", err)
	}
	taken := map[string]*filename.Folder{}
	for _, file := range files {
		if err := r.deviceFile(ctx, file, devicePath(file, taken)); err != nil {
			return fmt.Errorf("export %q of the device %q: %w", file.Path, file.Device, err)
		}
	}
	return nil
}

// devicePath is safe on any file system, and unlike the paths that were taken before.
func devicePath(file client.KeptFile, taken map[string]*filename.Folder) string {
	folder := path.Join(deviceFolder, filename.Safe(file.Device+" "+file.DeviceID))
	names := strings.Split(file.Path, "/")
	for _, name := range names[:len(names)-1] {
		folder = path.Join(folder, filename.Safe(name))
	}
	key := filename.Key(folder)
	if taken[key] == nil {
		taken[key] = &filename.Folder{}
	}
	return path.Join(folder, taken[key].Take(names[len(names)-1]))
}

func (r *run) deviceFile(ctx context.Context, file client.KeptFile, relative string) error {
	matches := func(content []byte) bool { return fmt.Sprintf("%x", sha256.Sum256(content)) == file.SHA256 }
	if exported, err := os.ReadFile(r.folder.at(relative)); r.DryRun || (err == nil && matches(exported)) {
		return nil
	}
	var fetched client.KeptContent
	err := r.retry(ctx, func() error { return r.Client.Do(ctx, http.MethodGet, "/device-files/"+file.ID, nil, &fetched) })
	if err != nil {
		return err
	}
	return r.folder.put(relative, fetched.Content)
}
