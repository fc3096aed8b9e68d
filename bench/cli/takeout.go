package main

import (
	"archive/zip"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

const (
	takeoutTop     = "Takeout/Google Photos/"
	photosPerAlbum = 20
	// A photographer's series: Google cuts the names of its JSON files to the same 46 characters, and numbers them.
	series = "The summer festival at the harbour, second day"
)

// inAlbums is how many of the photos come a second time, in an album's folder.
func inAlbums(count int) int { return count / 4 }

// writeTakeout writes two ZIPs, one with the photos and one with their JSON files. The last tenth of the photos is a series.
func writeTakeout(folder string, count, size int) error {
	photos, details := newArchive(filepath.Join(folder, "takeout-001.zip")), newArchive(filepath.Join(folder, "takeout-002.zip"))
	seriesStart := count - count/10
	for n := range count {
		name := fmt.Sprintf("IMG_%05d.jpg", n)
		jsonName, folders := name+".supplemental-metadata.json", []string{fmt.Sprint("Photos from ", takenAt(n).Year())}
		switch {
		case n < inAlbums(count):
			album := fmt.Sprint("Trip ", n/photosPerAlbum)
			folders = append(folders, album)
			if n%photosPerAlbum == 0 {
				details.add(album+"/metadata.json", fmt.Appendf(nil, `{"title": %q, "access": "protected"}`, album))
			}
		case n >= seriesStart:
			name, jsonName = fmt.Sprintf("%s %05d.jpg", series, n), series+".json"
			if n > seriesStart {
				jsonName = fmt.Sprintf("%s(%d).json", series, n-seriesStart)
			}
		}
		photo, err := smallPhoto(n, size)
		photos.err = errors.Join(photos.err, err)
		for _, inside := range folders {
			photos.add(inside+"/"+name, photo)
			details.add(inside+"/"+jsonName, fmt.Appendf(nil,
				`{"title": %q, "description": "Photo %d", "photoTakenTime": {"timestamp": "%d"}, `+
					`"geoData": {"latitude": 48.%d, "longitude": 2.35}}`,
				name, n, takenAt(n).Unix(), n%97))
		}
	}
	return errors.Join(photos.close(), details.close())
}

// archive is a ZIP being written, which keeps its first error.
type archive struct {
	file *os.File
	zip  *zip.Writer
	err  error
}

func newArchive(path string) *archive {
	file, err := os.Create(path)
	return &archive{file: file, zip: zip.NewWriter(file), err: err}
}

func (a *archive) add(name string, content []byte) {
	if a.err != nil {
		return
	}
	entry, err := a.zip.Create(takeoutTop + name)
	if err != nil {
		a.err = err
		return
	}
	_, a.err = entry.Write(content)
}

func (a *archive) close() error { return errors.Join(a.err, a.zip.Close(), a.file.Close()) }
