package main

import (
	"bytes"
	"encoding/binary"
	"image/jpeg"
	"math/rand/v2"
	"os"
	"time"

	"albumen/internal/testkit/fixture"
)

// takenAt gives each month some 1,500 photos, so that even the largest library lies in the past.
// A file that is dated in the future would make --watch look at it twice.
func takenAt(n int) time.Time {
	return time.Date(2015, 1, 1, 0, 0, 0, 0, time.UTC).Add(time.Duration(n) * 30 * time.Minute)
}

// smallPhoto is a dated JPEG of few pixels, which noise in its comments brings to about that size.
func smallPhoto(n, size int) ([]byte, error) {
	const exif, comment, longestComment = 0xe1, 0xfe, 65_000
	options := fixture.Options{Seed: n, Taken: takenAt(n).Format("2006-01-02T15:04:05"), Offset: "+00:00"}
	var picture bytes.Buffer
	if err := jpeg.Encode(&picture, fixture.Image(options), nil); err != nil {
		return nil, err
	}
	var seed [32]byte
	binary.BigEndian.PutUint64(seed[:], uint64(n))
	photo, noise := picture.Bytes(), rand.NewChaCha8(seed)
	for len(photo) < size {
		filler := make([]byte, min(size-len(photo), longestComment))
		_, _ = noise.Read(filler) // it never fails
		photo = fixture.WithSegment(photo, comment, filler)
	}
	return fixture.WithSegment(photo, exif, append([]byte("Exif\x00\x00"), fixture.EXIF(options)...)), nil
}

func writeSmallPhotos(folder string, count, size int) error {
	for n := range count {
		photo, err := smallPhoto(n, size)
		if err == nil {
			err = writeNumbered(folder, n, photo)
		}
		if err == nil {
			err = os.Chtimes(numberedPath(folder, n), time.Time{}, takenAt(n)) // --watch would wait for a fresh file
		}
		if err != nil {
			return err
		}
	}
	return nil
}
