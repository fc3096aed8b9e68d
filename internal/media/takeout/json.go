// Package takeout understands the names and the JSON files of a Google Photos Takeout.
package takeout

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"time"

	"albumen/internal/media/meta"
	"albumen/internal/media/sidecar"
)

// document is a JSON file of a photo or of an album.
type document struct {
	Title       string `json:"title"`
	Description string `json:"description"`

	PhotoTakenTime *timestamp `json:"photoTakenTime"`
	CreationTime   *timestamp `json:"creationTime"`
	GeoData        *geoData   `json:"geoData"`
	GeoDataExif    *geoData   `json:"geoDataExif"`
	Favorited      bool       `json:"favorited"`
	Archived       bool       `json:"archived"`
	Trashed        bool       `json:"trashed"`
	People         []struct {
		Name string `json:"name"`
	} `json:"people"`

	Access    string     `json:"access"`
	Date      *timestamp `json:"date"`
	AlbumData *document  `json:"albumData"` // older Takeouts wrap an album in this
}

type timestamp struct {
	Seconds json.Number `json:"timestamp"`
}

type geoData struct {
	Latitude  json.Number `json:"latitude"`
	Longitude json.Number `json:"longitude"`
}

func read(r io.Reader) (doc document, err error) {
	err = json.NewDecoder(sidecar.Text(r)).Decode(&doc)
	if misfit, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if !doc.ofPhoto() {
			return document{}, nil // the file belongs to another program
		}
		return doc, fmt.Errorf("%s can't be a %s", misfit.Field, misfit.Value)
	}
	if err != nil {
		return document{}, fmt.Errorf("not valid Takeout JSON: %w", err)
	}
	return doc, nil
}

func (doc document) ofPhoto() bool { return doc.PhotoTakenTime != nil || doc.CreationTime != nil }

// ReadDetails reads the JSON file of a photo or a video. Name is what the file was called in Google Photos.
// If it fails, it still returns the fields that could be read.
func ReadDetails(r io.Reader) (sidecar.Details, error) {
	doc, err := read(r)
	details := sidecar.Details{
		Name: doc.Title, Caption: strings.TrimSpace(doc.Description),
		Favourite: doc.Favorited, Archived: doc.Archived, Trashed: doc.Trashed,
	}
	if meta.IsStock(details.Caption, "", "") { // Google copies what the camera wrote
		details.Caption = ""
	}
	for _, person := range doc.People {
		if person.Name != "" {
			details.Keywords = append(details.Keywords, person.Name)
			details.People = append(details.People, sidecar.FaceTag{Name: person.Name})
		}
	}
	var badDate, badPosition error
	details.Taken, badDate = doc.PhotoTakenTime.taken()
	// geoData has the user's corrections, and geoDataExif what the camera wrote.
	details.Position, badPosition = doc.GeoData.position()
	if details.Position == nil && badPosition == nil {
		details.Position, badPosition = doc.GeoDataExif.position()
	}
	return details, cmp.Or(err, badDate, badPosition)
}

func (t *timestamp) taken() (*sidecar.Taken, error) {
	if t == nil || t.Seconds == "" {
		return nil, nil
	}
	const year1000, year9000 = -30_610_224_000, 221_845_392_000
	seconds, err := t.Seconds.Float64()
	switch {
	case err != nil || seconds < year1000 || seconds > year9000:
		return nil, fmt.Errorf("photoTakenTime %s is not a count of seconds since 1970", t.Seconds)
	case meta.Moment{Clock: time.Unix(int64(seconds), 0).UTC()}.IsUnset(): // Google's "unknown", or the camera's
		return nil, nil
	}
	return &sidecar.Taken{Time: time.Unix(int64(seconds), 0).UTC(), Known: sidecar.Instant}, nil
}

func (g *geoData) position() (*sidecar.Position, error) {
	if g == nil || g.Latitude == "" || g.Longitude == "" {
		return nil, nil
	}
	lat, badLat := g.Latitude.Float64()
	lon, badLon := g.Longitude.Float64()
	if err := cmp.Or(badLat, badLon); err != nil {
		return nil, err
	}
	return sidecar.PositionAt(lat, lon)
}

// Album is what a folder's JSON file says of it.
type Album struct {
	Title, Description string
	// Date tells it from another account's album of that title. It may be empty.
	Date string
	// Certain is false for a file with a title and nothing else that marks it as Google's.
	Certain bool
}

// ReadAlbum reads a JSON file of the named folder, and returns nil if it describes something other than the folder.
// The file's own name tells nothing: it is "metadata" in the account's language.
func ReadAlbum(r io.Reader, folder string) (*Album, error) {
	doc, err := read(r)
	if doc.AlbumData != nil {
		doc = *doc.AlbumData
	}
	certain := doc.Access != "" || doc.Date != nil
	if err != nil || doc.ofPhoto() || (doc.Title == "" && !certain) {
		return nil, err
	}
	title := cmp.Or(strings.TrimSpace(doc.Title), folder)
	// Albums of one title are told apart only by their folders' numbers.
	if _, number := cutNumber(folder); !strings.HasSuffix(title, number) {
		title += number
	}
	date := cmp.Or(doc.Date, &timestamp{}).Seconds.String()
	return &Album{Title: title, Description: doc.Description, Date: date, Certain: certain}, nil
}

var yearFolder = regexp.MustCompile(`^(?:` +
	`(?:Photos from|Photos de|Fotos (?:von|aus|de|del|fra)|Foto (?:dal|del)|Foto's (?:uit|van)|Foton från|Zdjęcia z) \d{4}` +
	`|\d{4} ?年の写真)$`)

// IsYearFolder reports whether a folder holds one year of the library, rather than an album.
func IsYearFolder(name string) bool { return yearFolder.MatchString(name) }
