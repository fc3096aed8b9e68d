// Package sidecar reads and writes the files that describe originals: XMP, and the manifest of an export.
package sidecar

import (
	"fmt"
	"io"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"albumen/internal/media/edits"
	"albumen/internal/media/meta"
)

// MaxSize bounds a sidecar. Lightroom's, with masks and history, reach a few megabytes.
const MaxSize = 32 << 20

// Details is what a sidecar says of a photo or a video. A zero value says nothing, unless Exported is set.
type Details struct {
	Name     string // where the file's own name had to differ
	Caption  string
	Keywords []string
	meta.Marks
	People    []FaceTag
	Taken     *Taken
	Position  *Position
	Favourite bool
	Archived  bool
	Stack     Stack
	Trashed   bool
	Replaced  bool // the export also has this file with newer tags
	edits.Edits
	// Orientation, as EXIF counts, is how the stored pixels are to be shown. It takes the place of the file's own.
	Orientation int
	// DistinctMarks are shared with the photos of which the user has said that this one is no duplicate.
	DistinctMarks []string

	// Exported is the original's SHA-256 in a sidecar of Albumen's own, which leaves nothing unsaid.
	Exported string
	// UploadedAt and EditedAt, by detail, are the server's times in Unix milliseconds. Early exports have neither.
	UploadedAt int64
	EditedAt   map[string]int64
}

// Position is a place on earth, in degrees.
type Position struct{ Lat, Lon float64 }

// PositionAt checks a position. It is nil at 0, 0, which programs write for "unknown".
func PositionAt(lat, lon float64) (*Position, error) {
	if onEarth := lat >= -90 && lat <= 90 && lon >= -180 && lon <= 180; !onEarth {
		return nil, fmt.Errorf("the position %v, %v is not on earth", lat, lon)
	}
	if lat == 0 && lon == 0 {
		return nil, nil
	}
	return &Position{Lat: lat, Lon: lon}, nil
}

// Known says how much of a capture time a sidecar gives.
type Known int

// The kinds of capture time.
const (
	WallClock Known = iota // with no offset
	WallClockAndOffset
	Instant // with no wall clock
	Day
	Month
	Year
	UTCClock // the camera's own clock, which XMP gives in UTC
)

// Taken is a capture time.
type Taken struct {
	Time    time.Time
	Known   Known
	Guessed bool // an export has it only from a name, a folder or the file's time
}

// String writes as much of the time as is known, in ISO 8601.
func (t Taken) String() string {
	return t.Time.Format([...]string{
		WallClock: "2006-01-02T15:04:05", WallClockAndOffset: "2006-01-02T15:04:05-07:00", Instant: "2006-01-02T15:04:05Z07:00",
		Day: "2006-01-02", Month: "2006-01", Year: "2006", UTCClock: "2006-01-02T15:04:05Z07:00",
	}[t.Known])
}

// Text reads a sidecar as UTF-8, or as its byte order mark says.
func Text(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}
