package importer

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"albumen/internal/cli/scan"
	"albumen/internal/client"
	"albumen/internal/text"
)

// The server's limits, in characters.
const maxTitle, maxDescription = 255, 10_000

// place is where an album is, and what it is called.
type place struct{ parentID, title string }

// albums finds or makes the albums of one run. One goroutine at a time uses it.
type albums struct {
	*Importer
	brought  []*scan.Album      // by exports and Takeouts
	existing map[place][]string // IDs, oldest first; nil until listed
	own      map[string]bool    // by ID
	// reserved has the IDs that a title isn't enough for, if the user didn't name it:
	// those of shared albums, and of albums that stand for another brought one.
	reserved map[string]bool
	ids      map[*scan.Album]string
	created  int
}

func newAlbums(i *Importer, brought []*scan.Album) *albums {
	return &albums{Importer: i, brought: brought, ids: map[*scan.Album]string{}}
}

// idOf returns the album's ID, or "" for the top.
func (a *albums) idOf(ctx context.Context, album *scan.Album) (id string, err error) {
	if id, ok := a.ids[album]; ok || album == nil {
		return id, nil
	}
	if err := a.retry(ctx, func() error { return a.list(ctx) }); err != nil {
		return "", err
	}
	if id = a.recognise(album); id == "" {
		if id, err = a.byTitle(ctx, album); err != nil {
			return "", err
		}
	}
	a.ids[album] = id
	return id, nil
}

// recognise finds the album that a brought one was exported from or has become, whatever its title is now.
func (a *albums) recognise(album *scan.Album) string {
	for _, id := range []string{album.Source, a.Ledger.AlbumFor(album.Source)} {
		if a.own[id] {
			return id
		}
	}
	return ""
}

// byTitle finds or makes an album. Namesakes are matched in the order of their age.
func (a *albums) byTitle(ctx context.Context, album *scan.Album) (id string, err error) {
	parentID, err := a.idOf(ctx, album.Parent)
	if err == nil {
		_, err = a.idOf(ctx, album.Elder)
	}
	if err != nil {
		return "", err
	}
	at := place{parentID: parentID, title: strings.TrimSpace(text.ClipRunes(strings.TrimSpace(album.Title), maxTitle))}
	err = a.retry(ctx, func() (err error) {
		if err := a.list(ctx); err != nil {
			return err
		}
		if free := slices.IndexFunc(a.existing[at], func(id string) bool { return album.Source == "" || !a.reserved[id] }); free >= 0 {
			id = a.existing[at][free]
		} else if id, err = a.create(ctx, at, album); err != nil {
			a.existing = nil // it may have been made, and only the answer lost
		}
		return err
	})
	if err != nil {
		return "", fmt.Errorf("album %q: %w", at.title, err)
	}
	if album.Source == "" {
		return id, nil
	}
	a.reserved[id] = true
	return id, a.Ledger.SetAlbumFor(album.Source, id)
}

func (a *albums) list(ctx context.Context) error {
	if a.existing != nil {
		return nil
	}
	if !a.DryRun {
		// A new account gets its first album in the background, or with its first reservation. An export would add a second.
		if _, err := a.Client.Reserve(ctx, "", []client.File{}...); err != nil {
			return err
		}
	}
	listed, err := a.Client.Albums(ctx)
	if err != nil {
		return err
	}
	a.existing, a.own, a.reserved = map[place][]string{}, map[string]bool{}, map[string]bool{}
	slices.SortFunc(listed, client.OldestFirst)
	for _, album := range listed {
		if at := (place{album.ParentID, album.Title}); album.Own() {
			a.existing[at], a.own[album.ID], a.reserved[album.ID] = append(a.existing[at], album.ID), true, album.Shared()
		}
	}
	for _, album := range a.brought {
		a.reserved[a.recognise(album)] = true
	}
	return nil
}

func (a *albums) create(ctx context.Context, at place, album *scan.Album) (id string, err error) {
	made := client.Album{ID: fmt.Sprint("dry run ", a.created)}
	if !a.DryRun {
		fields := client.AlbumFields{Title: at.title, ParentID: at.parentID, Description: text.ClipRunes(album.Description, maxDescription)}
		if made, err = a.Client.CreateAlbum(ctx, fields); err != nil {
			return "", err
		}
	}
	a.existing[at], a.own[made.ID] = append(a.existing[at], made.ID), true
	a.created++
	return made.ID, a.growing(made.ID, album)
}

// growing notes that an album of an export needs its order and cover. They come last, perhaps only in a later run.
func (a *albums) growing(albumID string, album *scan.Album) error {
	if a.DryRun || (album.Sort == "" && album.Cover == nil) {
		return nil
	}
	return a.Ledger.SetUnarranged(albumID, true)
}
