// Package meta reads what a file says of itself: its type, dates, place, camera and captions. It decodes no pixels.
package meta

import "time"

// Kinds of medium.
const (
	Photo = "photo"
	Video = "video"
)

// Playback says how a medium that moves gets to a browser.
type Playback string

// The ways of playing.
const (
	PlayNothing  Playback = ""         // a plain still
	PlayOriginal Playback = "original" // an animation, or a video that browsers play as it is
	PlayCopy     Playback = "copy"     // an MP4 must be made: remuxed, transcoded, or cut out of a motion photo
)

// Metadata is what a file says of itself. Text is valid UTF-8, and a zero value means unknown.
type Metadata struct {
	Kind     string        `json:"kind,omitempty"`
	MIME     string        `json:"mime,omitempty"`
	Width    int           `json:"width,omitempty"` // as displayed
	Height   int           `json:"height,omitempty"`
	Duration time.Duration `json:"duration,omitempty"`
	Warning  Warning       `json:"warning,omitempty"`
	// Orientation is how the stored pixels are turned to be shown, as EXIF counts.
	Orientation int `json:"orientation,omitempty"`

	Taken    *Moment   `json:"taken,omitempty"` // the most trusted date inside the file
	Position *Position `json:"position,omitempty"`
	Make     string    `json:"make,omitempty"`
	Model    string    `json:"model,omitempty"`
	Exposure Exposure  `json:"exposure,omitzero"`
	Caption  string    `json:"caption,omitempty"`
	Keywords []string  `json:"keywords,omitempty"`
	People   []FaceTag `json:"people,omitempty"`
	Marks

	Playback  Playback `json:"playback,omitempty"`
	Codecs    string   `json:"codecs,omitempty"`    // of a video that some browsers play or that needs only a remux, as RFC 6381 lists them
	ContentID string   `json:"contentId,omitempty"` // shared by the still and the clip of a Live Photo
	BurstID   string   `json:"burstId,omitempty"`   // shared by the frames of a burst
	Serial    string   `json:"serial,omitempty"`    // of the camera's body
}

// Marks are how a person has named, rated and filed a medium in another program.
type Marks struct {
	Title     string   `json:"title,omitempty"`
	Rating    int      `json:"rating,omitempty"`    // 1 to 5 stars, or Rejected
	Label     string   `json:"label,omitempty"`     // usually a colour, such as "Red"
	Hierarchy []string `json:"hierarchy,omitempty"` // keywords with their ancestors, such as "Places|France|Paris"
}

// Rejected is the rating of a picture that is marked as a reject.
const Rejected = -1

// Precision says how much of a date is known. Values are stored, so they never change.
type Precision int

// The precisions, the finest first.
const (
	ToTheSecond Precision = iota
	ToTheDay
	ToTheMonth
	ToTheYear
)

// Moment is a reading of a clock.
type Moment struct {
	Clock   time.Time `json:"clock"`             // the digits on the clock, held as if in UTC
	Offset  *int      `json:"offset,omitempty"`  // minutes east of UTC
	OnlyUTC bool      `json:"onlyUtc,omitempty"` // the clock showed UTC, and the local time is unknown

	Precision Precision `json:"precision,omitempty"` // the clock is at the start of the day, month or year
	LastSaved bool      `json:"lastSaved,omitempty"` // it is only when the file was last saved
	OfTheFile bool      `json:"ofTheFile,omitempty"` // it is when the file was made, which for a scan or a copy isn't when it was taken
}

// Position is a place on earth, in degrees.
type Position struct {
	Lat float64 `json:"lat"`
	Lon float64 `json:"lon"`
}

// Exposure holds the camera's settings.
type Exposure struct {
	Lens        string  `json:"lens,omitempty"`
	FNumber     float64 `json:"fNumber,omitempty"`
	Seconds     float64 `json:"seconds,omitempty"`
	ISO         int     `json:"iso,omitempty"`
	FocalLength float64 `json:"focalLength,omitempty" doc:"In millimetres"`
}
