package exporter

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"slices"

	"albumen/internal/cli/client"
	"albumen/internal/media/sidecar"
)

// own marks the folder as this account's, so that another account's export can't replace its albums or prune its photos.
// A new folder is marked at once, since the albums come last and the export may not get that far.
func (r *run) own() error {
	_, manifest, err := r.readManifest()
	if errors.Is(err, fs.ErrNotExist) {
		return r.putManifest([]sidecar.Album{})
	}
	if err == nil && manifest.UserID != r.UserID {
		return fmt.Errorf("%s holds the export of another account; choose another folder, or move %s away to carry on in this one",
			r.folder.root, sidecar.ManifestName)
	}
	return err
}

func (r *run) readManifest() ([]byte, sidecar.Manifest, error) {
	at := r.folder.at(sidecar.ManifestName)
	content, err := os.ReadFile(at)
	if err != nil {
		return nil, sidecar.Manifest{}, err
	}
	manifest, err := sidecar.ReadManifest(bytes.NewReader(content))
	if err != nil {
		return nil, manifest, fmt.Errorf("%s: %w", at, err)
	}
	return content, manifest, nil
}

// catalogue is the albums that go into the manifest.
type catalogue struct {
	byID     map[string]*sidecar.Album
	children map[string][]*sidecar.Album // by parent, oldest first
	byTitle  map[string][]*sidecar.Album // only the server's
	bySource map[string]*sidecar.Album
	deleted  map[string]bool
	wentBack bool // the last manifest says something of an album that this one can't
}

func (c *catalogue) add(parentID string, album *sidecar.Album) {
	c.byID[album.ID], c.children[parentID] = album, append(c.children[parentID], album)
}

func (c *catalogue) tree(parentID string) []sidecar.Album {
	listed := []sidecar.Album{}
	for _, album := range c.children[parentID] {
		slices.Sort(album.Files)
		album.Files, album.Albums = slices.Compact(album.Files), c.tree(album.ID)
		listed = append(listed, *album)
	}
	return listed
}

func (r *run) writeManifest(ctx context.Context) error {
	var albums []client.Album
	var histories []client.AlbumHistory
	err := r.retry(ctx, func() (err error) {
		albums, err = r.Client.Albums(ctx)
		if err != nil {
			return err
		}
		histories, err = r.Client.AlbumHistories(ctx)
		return err
	})
	if err != nil {
		return err
	}
	c := r.catalogueOf(albums, histories)
	if err := r.addOrders(ctx, c); err != nil {
		return err
	}
	r.report.Albums = len(c.byID)
	content, last, err := r.readManifest()
	if err != nil && !errors.Is(err, fs.ErrNotExist) { // a dry run has written none
		return err
	}
	if !r.TrustServer {
		r.keepLostAlbums(c, last.Albums, "")
	}
	if c.wentBack {
		if err := r.keepCopy(sidecar.ManifestName, content); err != nil {
			return err
		}
	}
	return r.putManifest(c.tree(""))
}

func (r *run) catalogueOf(albums []client.Album, histories []client.AlbumHistory) *catalogue {
	c := &catalogue{
		byID: map[string]*sidecar.Album{}, children: map[string][]*sidecar.Album{}, byTitle: map[string][]*sidecar.Album{},
		bySource: map[string]*sidecar.Album{}, deleted: map[string]bool{},
	}
	slices.SortFunc(albums, client.OldestFirst)
	for _, album := range albums {
		if !album.Own() {
			continue
		}
		entry := &sidecar.Album{
			ID: album.ID, Title: album.Title, Description: album.Description, Sort: album.Sort, Files: r.members[album.ID],
		}
		if others := album.Count - len(entry.Files); others > 0 {
			r.warn(sidecar.ManifestName,
				fmt.Sprintf("the album %q is listed without other people's photos (%d); only your own are exported", album.Title, others))
		}
		if album.Cover != nil {
			entry.Cover = r.paths[album.Cover.MediaID]
		}
		c.add(album.ParentID, entry)
		c.byTitle[entry.Title] = append(c.byTitle[entry.Title], entry)
	}
	for _, h := range histories {
		if album := c.byID[h.AlbumID]; album != nil {
			album.EditedAt, c.bySource[h.Source] = h.EditedAt, album
		} else if h.DeletedTitle != "" {
			c.deleted[h.AlbumID], c.deleted[h.Source] = true, true
		}
	}
	return c
}

// addOrders lists the exported files of each album that is sorted manually. Other people's media aren't among them.
func (r *run) addOrders(ctx context.Context, c *catalogue) error {
	for _, album := range c.byID {
		if album.Sort != client.SortManual {
			continue
		}
		var media []client.Medium
		err := r.retry(ctx, func() (err error) {
			media, err = r.Client.AlbumMedia(ctx, album.ID)
			return err
		})
		if err != nil && client.StatusOf(err) != http.StatusNotFound { // it may just have been deleted
			return fmt.Errorf("read the order of the album %q: %w", album.Title, err)
		}
		for _, m := range media {
			if path := r.paths[m.ID]; path != "" {
				album.Order = append(album.Order, path)
			}
		}
	}
	return nil
}

func (r *run) putManifest(albums []sidecar.Album) error {
	content, err := json.MarshalIndent(sidecar.Manifest{Version: sidecar.ManifestVersion, UserID: r.UserID, Albums: albums}, "", " ")
	if err != nil {
		return err
	}
	content = append(content, '\n')
	if r.DryRun || r.folder.holds(sidecar.ManifestName, content) {
		return nil
	}
	return r.folder.put(sidecar.ManifestName, content)
}
