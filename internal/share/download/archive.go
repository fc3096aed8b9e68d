package download

import (
	"archive/zip"
	"context"
	"fmt"
	"io"
	"slices"
	"time"

	"albumen/internal/kit/fault"
	"albumen/internal/kit/filename"
	"albumen/internal/library"
)

const (
	// maxAlbum bounds the archive's table of contents, which is all that stays in memory.
	maxAlbum = 200_000
	// batchSize is how many media are read, and checked for access again, at once.
	batchSize  = 100
	bufferSize = 128 << 10
)

// Archive is a ZIP that its caller may have, or one edited photo in its place.
type Archive struct {
	Name string // to save it under
	MIME string

	downloads *Downloads
	caller    library.Caller
	taker     taker
	wanted    Wanted
	alone     *library.Medium
	folders   []*folder // the top first

	holdsOthers bool // some of it may be other people's, whose positions may be hidden
}

// Stream writes the archive. After an error what was written has no table of contents, and must not pass for complete.
func (a *Archive) Stream(ctx context.Context, to io.Writer) (err error) {
	defer fault.While(&err, "writing a ZIP")
	end, err := a.downloads.begin(a.taker)
	if err != nil {
		return err
	}
	defer end()
	if a.alone != nil {
		return a.streamAlone(ctx, to)
	}
	p := packer{Archive: a, zip: zip.NewWriter(to), buffer: make([]byte, bufferSize), changed: map[Form][]string{}}
	err = a.each(ctx, func(in *folder, item []library.Medium) error {
		mediaID := item[0].ID
		item, err := a.afresh(ctx, item)
		if err == nil {
			err = p.add(ctx, in, item)
		}
		if err != nil {
			return fmt.Errorf("medium %s: %w", mediaID, err)
		}
		return nil
	})
	if err != nil {
		return err
	}
	if err := p.addNote(); err != nil {
		return err
	}
	return p.zip.Close()
}

// each visits every medium, followed by its clip if it has one.
func (a *Archive) each(ctx context.Context, visit func(in *folder, item []library.Medium) error) error {
	for _, f := range a.folders {
		err := a.eachBatch(ctx, f, func(ids []string) error {
			items, err := a.items(ctx, ids)
			if err != nil {
				return err
			}
			for _, item := range items {
				if err := visit(f, item); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// afresh reads someone else's medium again just before it is sent, since its batch may take an hour. It may be out of sight by then.
func (a *Archive) afresh(ctx context.Context, item []library.Medium) ([]library.Medium, error) {
	ownerID := item[0].UserID
	if ownerID == a.caller.UserID || a.caller.Link != nil && ownerID == a.caller.Link.OwnerID {
		return item, nil
	}
	items, err := a.items(ctx, []string{item[0].ID})
	return slices.Concat(items...), err
}

// items reads each medium that the caller may save, followed by its clip if it has one.
func (a *Archive) items(ctx context.Context, ids []string) ([][]library.Medium, error) {
	media, err := a.downloads.Library.LookUp(ctx, a.caller, ids)
	if err != nil {
		return nil, err
	}
	var items [][]library.Medium
	for _, m := range media {
		_, comesWithItsStill := slices.BinarySearch(a.wanted.IDs, m.StillID)
		if comesWithItsStill || !m.Grant.Save && !a.comesEdited(&m.Medium) {
			continue
		}
		item := []library.Medium{m.Medium}
		if m.Clip != nil && m.Clip.Grant.Save {
			item = append(item, *m.Clip)
		}
		items = append(items, item)
	}
	return items, nil
}

type packer struct {
	*Archive
	zip     *zip.Writer
	buffer  []byte
	changed map[Form][]string // the lines of the note
}

func (p *packer) add(ctx context.Context, in *folder, item []library.Medium) error {
	var media []*library.Medium
	var files []*File
	var names []string
	for i := range item {
		m := &item[i]
		file, err := p.open(ctx, m)
		if err != nil {
			return err
		}
		if file.ReadSeeker == nil {
			p.changed[file.form] = append(p.changed[file.form], filename.Safe(m.Name))
			continue
		}
		defer file.Close()
		media, files, names = append(media, m), append(files, file), append(names, file.Name)
	}
	if len(files) == 0 {
		return nil
	}
	number := in.number()
	for i := range names {
		names[i] = number + names[i]
	}
	for i, name := range in.names.TakeTogether(names...) {
		name = in.path + name
		if form := files[i].form; form != asOriginal {
			p.changed[form] = append(p.changed[form], filename.Safe(media[i].Name)+" -> "+name)
		}
		if err := p.write(name, fileTime(media[i]), files[i], files[i].Size); err != nil {
			return err
		}
	}
	return nil
}

func (p *packer) write(name string, modified time.Time, contents io.Reader, size int64) error {
	// Stored: photos and videos don't get smaller.
	header := &zip.FileHeader{Name: name, Method: zip.Store, Modified: modified}
	header.SetMode(0o644)
	entry, err := p.zip.CreateHeader(header)
	if err != nil {
		return err
	}
	written, err := io.CopyBuffer(entry, io.LimitReader(contents, size), p.buffer)
	if err == nil && written != size {
		return fmt.Errorf("the store gave %d of %d bytes", written, size)
	}
	return err
}

// fileTime is the capture time, as far as a ZIP's dates reach.
func fileTime(m *library.Medium) time.Time {
	const firstYear, lastYear = 1980, 2105
	taken := m.Taken()
	if year := min(max(taken.Year(), firstYear), lastYear); year != taken.Year() {
		return time.Date(year, time.January, 2, 0, 0, 0, 0, time.UTC)
	}
	if m.UTCOffset == nil {
		return taken
	}
	return taken.Add(-time.Duration(*m.UTCOffset) * time.Minute).In(time.FixedZone("", *m.UTCOffset*60))
}
