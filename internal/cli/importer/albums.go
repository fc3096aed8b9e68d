package importer

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"albumen/internal/cli/client"
	"albumen/internal/kit/text"
	"albumen/internal/media/scan"
)

// The server's limits, in characters.
const maxTitle, maxDescription = 255, 10_000

// place is where an album is, and what it is called.
type place struct{ parentID, title string }

func titleOf(album *scan.Album) string {
	return strings.TrimSpace(text.ClipRunes(strings.TrimSpace(album.Title), maxTitle))
}

// albums finds or makes the albums of one run. One goroutine at a time uses it.
type albums struct {
	*Importer
	brought []*scan.Album // by exports and Takeouts
	*listing
	ids      map[*scan.Album]string
	searched map[*scan.Album]bool // the folders whose own albums were looked for
	created  int
	warnings []scan.Note
}

// listing is what the server says of the user's albums.
type listing struct {
	own      map[string]client.Album // by ID
	existing map[place][]string      // IDs, oldest first
	bySource map[string][]string     // IDs, of deleted albums too
	uploaded map[string]bool         // the IDs of those that an upload made
	deleted  map[string][]string     // IDs, by title
	gone     map[string]bool         // the same IDs
	claimed  map[string]bool         // the IDs that stand for a brought album, and so for none of its namesakes
}

func newAlbums(i *Importer, brought []*scan.Album) *albums {
	return &albums{Importer: i, brought: brought, ids: map[*scan.Album]string{}, searched: map[*scan.Album]bool{}}
}

// idOf finds or makes an album. The top has the ID "".
func (a *albums) idOf(ctx context.Context, album *scan.Album) (string, error) {
	if album == nil {
		return "", nil
	}
	id, err := a.find(ctx, album)
	if err != nil || id != "" {
		return id, err
	}
	parentID, err := a.idOf(ctx, album.Parent)
	if err != nil {
		return "", err
	}
	at := place{parentID: parentID, title: titleOf(album)}
	err = a.retry(ctx, func() (err error) {
		if err := a.list(ctx); err != nil {
			return err
		}
		id = a.byTitle(at, album)
		if id != "" {
			return nil
		}
		id, err = a.create(ctx, at, album)
		if err != nil {
			a.listing = nil // it may have been made, and only the answer lost
		}
		return err
	})
	if err != nil {
		return "", fmt.Errorf("album %q: %w", at.title, err)
	}
	return id, a.keep(album, id)
}

// find returns the ID of an album that exists, or "".
func (a *albums) find(ctx context.Context, album *scan.Album) (string, error) {
	if err := a.retry(ctx, func() error { return a.list(ctx) }); err != nil {
		return "", err
	}
	if id := a.ids[album]; id != "" {
		return id, nil
	}
	if id := a.recognise(album); id != "" {
		return id, a.keep(album, id)
	}
	at, placed, err := a.placeOf(ctx, album)
	if err != nil {
		return "", err
	}
	var titled string
	if placed {
		titled = a.byTitle(at, album)
	}
	made, err := a.madeBy(ctx, album, titled)
	id := cmp.Or(made, titled)
	if err != nil || id == "" {
		return "", err
	}
	return id, a.keep(album, id)
}

func (a *albums) keep(album *scan.Album, id string) error {
	a.ids[album] = id
	switch {
	case album.Named():
		return a.Ledger.SetAlbumFor(memoryOf(album), id)
	case album.Source == "" && slices.Contains(a.incarnations(album), id):
		return a.Ledger.SetFolderOf(id, album.Folder)
	case album.Source == "":
		return nil // it only has the same title
	}
	a.claimed[id] = true
	return a.Ledger.SetAlbumFor(album.Source, id)
}

// placeOf says where an album would be, if that place exists. The albums inside a deleted one have moved up.
func (a *albums) placeOf(ctx context.Context, album *scan.Album) (at place, exists bool, err error) {
	at.title = titleOf(album)
	for parent := album.Parent; parent != nil; parent = parent.Parent {
		at.parentID, err = a.find(ctx, parent)
		if err != nil || at.parentID != "" {
			return at, err == nil, err
		}
		if !a.wasDeleted(parent) {
			return at, false, nil
		}
	}
	return at, true, nil
}

// byTitle picks the oldest album of that title at a place. A shared album is picked only if the user named it.
func (a *albums) byTitle(at place, album *scan.Album) string {
	for _, id := range a.existing[at] {
		taken := album.Source != "" && a.claimed[id]
		if album.Named() || (!taken && !a.own[id].Shared()) {
			return id
		}
	}
	return ""
}

// create makes an album, and returns its ID.
func (a *albums) create(ctx context.Context, at place, album *scan.Album) (id string, err error) {
	made := client.Album{ID: fmt.Sprint("dry run ", a.created), Title: at.title}
	if !a.DryRun {
		made, err = a.Client.CreateAlbum(ctx, client.NewAlbum{
			Title: at.title, ParentID: at.parentID, Description: text.ClipRunes(album.Description, maxDescription), Source: sourceOf(album),
		})
		if err != nil {
			return "", err
		}
	}
	if album.Folder != "" && len(a.existing[at]) > 0 {
		const reason = "others can see the album of that title, so this folder has an album of its own"
		a.warnings = append(a.warnings, scan.Note{Path: album.Folder, Reason: reason})
	}
	a.existing[at], a.own[made.ID] = append(a.existing[at], made.ID), made
	a.uploaded[made.ID] = true
	if album.Folder != "" {
		a.bySource[sourceOf(album)] = append(a.bySource[sourceOf(album)], made.ID)
	}
	a.created++
	return made.ID, a.growing(made.ID, album)
}

func (a *albums) list(ctx context.Context) error {
	if a.listing != nil {
		return nil
	}
	listed, err := a.Client.Albums(ctx)
	if err != nil {
		return err
	}
	histories, err := a.Client.AlbumHistories(ctx)
	if err != nil {
		return err
	}
	a.listing = &listing{
		own: map[string]client.Album{}, existing: map[place][]string{}, bySource: map[string][]string{}, uploaded: map[string]bool{},
		deleted: map[string][]string{}, gone: map[string]bool{}, claimed: map[string]bool{},
	}
	slices.SortFunc(listed, client.OldestFirst)
	for _, album := range listed {
		if album.Own() {
			at := place{album.ParentID, album.Title}
			a.existing[at] = append(a.existing[at], album.ID)
			a.own[album.ID] = album
		}
	}
	for _, h := range histories {
		if h.Source != "" {
			a.bySource[h.Source], a.uploaded[h.AlbumID] = append(a.bySource[h.Source], h.AlbumID), true
		}
		if h.DeletedTitle != "" && !a.has(h.AlbumID) { // one that was handed over may have come back
			a.deleted[h.DeletedTitle], a.gone[h.AlbumID] = append(a.deleted[h.DeletedTitle], h.AlbumID), true
		}
	}
	for _, album := range a.brought {
		a.claimed[a.recognise(album)] = true
	}
	return nil
}

func (l *listing) has(albumID string) bool { return l.own[albumID].ID != "" }

// growing notes that an album of an export needs its order and cover. They come last, perhaps only in a later run.
func (a *albums) growing(albumID string, album *scan.Album) error {
	if a.DryRun || (album.Sort == "" && album.Cover == nil) {
		return nil
	}
	return a.Ledger.SetUnarranged(albumID, true)
}
