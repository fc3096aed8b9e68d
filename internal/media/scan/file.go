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

	"albumen/internal/media/meta"
	"albumen/internal/media/sidecar"
	"albumen/internal/media/takeout"
)

// File is a file on disk or in a ZIP.
type File struct {
	Path     string // absolute; inside a ZIP, it goes on from the ZIP's path
	Size     int64
	Modified int64 // Unix nanoseconds

	zipped *zip.File
}

// Name is the last part of the path.
func (f *File) Name() string { return filepath.Base(f.Path) }

// Open starts reading the file.
func (f *File) Open() (io.ReadCloser, error) {
	if f.zipped != nil {
		return f.zipped.Open()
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
}

// Named reports whether the user asked for the album by its title.
func (a *Album) Named() bool { return a.Source == "" && a.Folder == "" }

// Item is a photo or a video to upload.
type Item struct {
	*File
	Albums []*Album
	// ExportOf is the ID of the account whose export the file is in, if any.
	ExportOf string

	xmp, json *File
}

// SidecarVersion changes when a sidecar of the item does. It is "" if there is none.
func (item *Item) SidecarVersion() string {
	if item.xmp == nil && item.json == nil {
		return ""
	}
	return item.xmp.Version() + "+" + item.json.Version()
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
	var xmp, google sidecar.Details
	var badXMP, badJSON error
	if item.xmp != nil {
		xmp, badXMP = parse(item.xmp, sidecar.ReadXMP)
	}
	if item.json == nil || xmp.Exported != "" {
		return xmp, badXMP
	}
	google, badJSON = parse(item.json, takeout.ReadDetails)
	people := slices.Concat(xmp.People, google.People)
	// An XMP file beside a Takeout was written later, so it wins.
	return sidecar.Details{
		Name:      takeout.WholeName(item.Name(), google.Name),
		Caption:   cmp.Or(xmp.Caption, google.Caption),
		Keywords:  slices.Concat(xmp.Keywords, google.Keywords),
		Marks:     xmp.Marks,
		People:    people[:min(len(people), meta.MaxFaceTags)],
		Taken:     cmp.Or(xmp.Taken, google.Taken),
		Position:  cmp.Or(xmp.Position, google.Position),
		Favourite: xmp.Favourite || google.Favourite,
		Archived:  google.Archived,
		Trashed:   google.Trashed,

		Orientation: xmp.Orientation,
	}, cmp.Or(badXMP, badJSON)
}
