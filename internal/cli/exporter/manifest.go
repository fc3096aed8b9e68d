package exporter

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"albumen/internal/client"
	"albumen/internal/sidecar"
)

// own keeps one account's export from replacing the albums of another's, or pruning its photos.
// A new folder is marked at once, since the albums come last and the export may not get that far.
func (r *run) own() error {
	at := r.folder.at(sidecar.ManifestName)
	file, err := os.Open(at)
	if errors.Is(err, fs.ErrNotExist) {
		return r.putManifest([]sidecar.Album{})
	}
	if err != nil {
		return err
	}
	defer file.Close()
	manifest, err := sidecar.ReadManifest(file)
	if err != nil {
		return fmt.Errorf("%s: %w", at, err)
	}
	if manifest.UserID != r.UserID {
		return fmt.Errorf("%s holds the export of another account; choose another folder, or move %s away to carry on in this one", r.folder.root, sidecar.ManifestName)
	}
	return nil
}

func (r *run) writeManifest(ctx context.Context) error {
	var albums []client.Album
	err := r.retry(ctx, func() (err error) {
		albums, err = r.Client.Albums(ctx)
		return err
	})
	if err != nil {
		return err
	}
	slices.SortFunc(albums, client.OldestFirst)
	children := map[string][]client.Album{}
	for _, album := range albums {
		if album.Own() {
			children[album.ParentID] = append(children[album.ParentID], album)
			r.report.Albums++
		}
	}
	return r.putManifest(r.tree(children, ""))
}

func (r *run) putManifest(albums []sidecar.Album) error {
	content, err := json.MarshalIndent(sidecar.Manifest{Version: sidecar.ManifestVersion, UserID: r.UserID, Albums: albums}, "", " ")
	if content = append(content, '\n'); err != nil || r.DryRun || r.folder.holds(sidecar.ManifestName, content) {
		return err
	}
	return r.folder.put(sidecar.ManifestName, content)
}

func (r *run) tree(children map[string][]client.Album, parentID string) []sidecar.Album {
	listed := []sidecar.Album{}
	for _, album := range children[parentID] {
		entry := sidecar.Album{
			ID: album.ID, Title: album.Title, Description: album.Description, Sort: album.Sort,
			Files: slices.Sorted(slices.Values(r.members[album.ID])), Albums: r.tree(children, album.ID),
		}
		if album.Cover != nil {
			entry.Cover = r.paths[album.Cover.MediaID]
		}
		listed = append(listed, entry)
	}
	return listed
}
