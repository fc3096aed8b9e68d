// Package scan finds the photos and videos in folders and ZIPs, with their sidecars and albums.
package scan

import (
	"archive/zip"
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/dustin/go-humanize"

	"albumen/internal/media/icloud"
	"albumen/internal/media/meta"
	"albumen/internal/media/sidecar"
	"albumen/internal/media/takeout"
)

// File is a file on disk or in a ZIP.
type File struct {
	Path     string // absolute; inside a ZIP, it goes on from the ZIP's path
	Size     int64
	Modified int64 // Unix nanoseconds
	Changed  int64 // the same, of the last change of any kind; only a Walk knows it

	zipped *zip.File
	walk   *Walk
}

// Name is the last part of the path.
func (f *File) Name() string { return filepath.Base(f.Path) }

// Open starts reading the file.
func (f *File) Open() (io.ReadCloser, error) {
	if f.zipped != nil {
		return f.zipped.Open()
	}
	if f.walk != nil {
		file, _, err := f.walk.Tree.Open(f.walk.Relative(f.Path))
		return file, err
	}
	return os.Open(f.Path)
}

// Version changes when the file does. It is "" for no file.
func (f *File) Version() string {
	switch {
	case f == nil:
		return ""
	case f.zipped != nil:
		return fmt.Sprintf("%d-z%x", f.Size, f.zipped.CRC32)
	}
	return fmt.Sprintf("%d-%d", f.Size, f.Modified)
}

// parse reads a sidecar of bounded size. An error names the file.
func parse[T any](f *File, read func(io.Reader) (T, error)) (parsed T, err error) {
	if f.Size > sidecar.MaxSize {
		return parsed, fmt.Errorf("%s: a sidecar may have at most %s", f.Name(), humanize.IBytes(sidecar.MaxSize))
	}
	content, err := f.Open()
	if err != nil {
		return parsed, err
	}
	defer content.Close()
	parsed, err = read(content)
	if err != nil {
		err = fmt.Errorf("%s: %w", f.Name(), err)
	}
	return parsed, err
}

// Album is an album that files are to join.
type Album struct {
	Parent             *Album
	Title, Description string
	// Source names an album of an export or a Takeout, as opposed to one that the user asked for. In an export it is the album's ID.
	Source string

	// Folder is the path of the folder that it stands for, if any.
	Folder string
	Items  []*Item

	// Only an album of an export has the rest.
	Sort  string
	Cover *Item
	Order []*Item // if it is sorted manually
}

// Named reports whether the user asked for the album by its title.
func (a *Album) Named() bool { return a.Source == "" && a.Folder == "" }

// Item is a photo or a video to upload.
type Item struct {
	*File
	Albums []*Album
	// ExportOf is the ID of the account whose export the file is in, if any.
	ExportOf string
	// Folder is the path of its folder, from the one that was named on. The names of those around that say nothing of it.
	Folder string

	xmp, json *File
	apple     *icloud.Row
}

// SidecarVersion changes when a sidecar of the item does. It is "" if there is none.
func (item *Item) SidecarVersion() string {
	if row := item.apple; row != nil {
		return fmt.Sprint(item.xmp.Version(), "+", row.Favourite, row.Hidden, row.Deleted, row.Taken.Unix())
	}
	if item.xmp == nil && item.json == nil {
		return ""
	}
	return item.xmp.Version() + "+" + item.json.Version()
}

// Service names where the item was exported from, if its Details say that it was in the trash there.
func (item *Item) Service() string {
	if item.apple != nil {
		return "iCloud Photos"
	}
	return "Google Photos"
}

// HasXMP reports whether the item has an XMP sidecar.
func (item *Item) HasXMP() bool { return item.xmp != nil }

// XMP reads the item's XMP sidecar whole. It is nil if there is none.
func (item *Item) XMP() ([]byte, error) {
	if item.xmp == nil {
		return nil, nil
	}
	return parse(item.xmp, io.ReadAll)
}

// Details reads the item's sidecars. If it fails, it still returns the details that could be read.
func (item *Item) Details() (sidecar.Details, error) {
	var details, service sidecar.Details
	var badXMP, badJSON error
	if item.xmp != nil {
		details, badXMP = parse(item.xmp, sidecar.ReadXMP)
	}
	switch {
	case details.Exported != "":
		return details, badXMP
	case item.apple != nil:
		service = item.apple.Details()
	case item.json != nil:
		service, badJSON = parse(item.json, takeout.ReadDetails)
		details.Name = takeout.WholeName(item.Name(), service.Name)
	default:
		return details, badXMP
	}
	// An XMP file beside what Google or Apple exported was written later, so it wins.
	details.Caption = cmp.Or(details.Caption, service.Caption)
	details.Keywords = slices.Concat(details.Keywords, service.Keywords)
	people := slices.Concat(details.People, service.People)
	details.People = people[:min(len(people), meta.MaxFaceTags)]
	details.Taken = cmp.Or(details.Taken, service.Taken)
	details.Position = cmp.Or(details.Position, service.Position)
	details.Favourite = details.Favourite || service.Favourite
	details.Archived, details.Trashed = service.Archived, service.Trashed
	return details, cmp.Or(badXMP, badJSON)
}
