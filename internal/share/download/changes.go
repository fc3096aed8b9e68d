package download

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"albumen/internal/library"
	"albumen/internal/media/meta"
)

const (
	// Only a file's content says for sure whether it can be blanked. Finding out reads just the index of a video, but all of a photo.
	// So few photos are opened, and the others are judged by their type, which is rarely wrong.
	mostVideosOpened, mostPhotosOpened = 500, 10

	openedAtOnce = 8
	namesShown   = 5
	noteName     = "About these files.txt"
)

// DownloadChange is the files of a download that won't come as originals, for one reason.
type DownloadChange struct { //nolint:revive // the API's schemas have one namespace
	Form  Form     `json:"form" enum:"preview,playback,waiting,withheld,unchecked,lost,away"`
	Count int      `json:"count"`
	Names []string `json:"names" doc:"A few of them"`
}

// FieldDocs describes fields in the OpenAPI document.
func (DownloadChange) FieldDocs() map[string]string {
	return map[string]string{
		"form": "A JPEG; an MP4; nothing yet; nothing; not known; lost; out of reach in its folder",
	}
}

// changes says beforehand what will be replaced or left out.
func (a *Archive) changes(ctx context.Context) ([]DownloadChange, error) {
	var found tally
	var opening errgroup.Group
	opening.SetLimit(openedAtOnce)
	mayOpen := map[string]int{meta.Video: mostVideosOpened, meta.Photo: mostPhotosOpened}
	err := a.each(ctx, func(_ *folder, item []library.Medium) error {
		for _, m := range item {
			switch {
			case m.Grant.Position, a.comesEdited(&m):
			case !mayBeBlanked(&m):
				found.add(substitute(&m), m.Name)
			case mayOpen[m.Kind] > 0:
				mayOpen[m.Kind]--
				opening.Go(func() error { return a.downloads.look(ctx, &m, &found) })
			case m.Kind == meta.Video || m.State == library.Failed:
				found.add(unchecked, m.Name)
			}
		}
		return nil
	})
	if err := errors.Join(err, opening.Wait()); err != nil {
		return nil, err
	}
	return found.changes, nil
}

func (d *Downloads) look(ctx context.Context, m *library.Medium, found *tally) error {
	file, err := d.open(ctx, m)
	if err != nil {
		return fmt.Errorf("medium %s: %w", m.ID, err)
	}
	if file.form != asOriginal {
		found.add(file.form, m.Name)
	}
	if file.Closer != nil {
		_ = file.Close() // it was only read
	}
	return nil
}

type tally struct {
	mu      sync.Mutex
	changes []DownloadChange
}

func (t *tally) add(form Form, name string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	at := slices.IndexFunc(t.changes, func(c DownloadChange) bool { return c.Form == form })
	if at < 0 {
		at = len(t.changes)
		t.changes = append(t.changes, DownloadChange{Form: form})
	}
	change := &t.changes[at]
	change.Count++
	if len(change.Names) < namesShown {
		change.Names = append(change.Names, name)
	}
}

var noteHeadings = []struct {
	form Form
	text string
}{
	{asPreview, "Replaced by a smaller JPEG:"},
	{asPlayback, "Replaced by an MP4, which may be of lower quality:"},
	{waiting, "Not ready yet. Download these again later:"},
	{withheld, "Left out, as no copy could be made:"},
	{lost, "Left out, as the server's copy is missing or damaged. Its owner can mend that by uploading the file again:"},
	{away, "Left out, as the file is in a folder that the server can't read now, or has just changed. Try again later:"},
}

// addNote names what was replaced or left out, so that nothing differs from the album without a word.
func (p *packer) addNote() error {
	if len(p.changed) == 0 {
		return nil
	}
	lines := []string{"Not every file is here as its original."}
	forPosition := func(form Form) bool { return form != lost && form != away }
	if slices.ContainsFunc(slices.Collect(maps.Keys(p.changed)), forPosition) {
		hider := "This link doesn't"
		if p.caller.Link == nil {
			hider = "Their owners don't"
		}
		lines = []string{hider + " show where these files were taken, and that couldn't be removed from their originals."}
	}
	for _, heading := range noteHeadings {
		if names := p.changed[heading.form]; len(names) > 0 {
			lines = append(append(lines, "", heading.text), names...)
		}
	}
	note := strings.Join(lines, "\r\n") + "\r\n"
	return p.write(p.folders[0].names.Take(noteName), time.Now(), strings.NewReader(note), int64(len(note)))
}
