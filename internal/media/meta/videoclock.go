package meta

import (
	"bytes"
	"encoding/binary"
	"regexp"
	"strconv"
	"strings"
	"time"

	"albumen/internal/media/bmff"
)

// cameraClock is what a video's boxes say of the time in its container. That should be UTC,
// but a camera that knows no time zone can only write its wall clock there.
type cameraClock struct {
	isLocal    bool
	isGoPro    bool
	knowsZones bool
	offset     *int
}

// goProFirmware starts with the generation: HD8, and from the HERO10 on with its year, as in H21.
var goProFirmware = regexp.MustCompile(`^H(D\d|\d\d)\.`)

// A camera signs a video in its make, in the names of its track and its encoder, or in its comment. Each begins a line here.
var (
	goProSignature    = regexp.MustCompile(`(?m)^\W*GoPro(?:$| AVC| H\.26| HEVC)`)
	goProWithZones    = regexp.MustCompile(`^HERO ?1[2-9]`)
	zonelessSignature = regexp.MustCompile(`(?m)^\W*(?:Ambarella|NOVATEK|Novatek|iCatch|NIKON|FUJIFILM|OLYMPUS|PENTAX|RICOH|CASIO|SANYO|` +
		`EASTMAN KODAK|KODAK)|DIGITAL CAMERA`)
)

func (f *Facts) addGoPro(box bmff.Box) {
	const firstWithZones = 23 // the HERO12
	data := box.Head(maxBlock)
	if box.Type == "FIRM" {
		if match := goProFirmware.FindSubmatch(data); match != nil {
			year, _ := strconv.Atoi(string(match[1]))
			f.clock.isGoPro, f.clock.knowsZones = true, year >= firstWithZones
		}
		return
	}
	f.clock.isGoPro = true
	f.SetCamera("GoPro", text(goProSetting(data, "MINF")))
	if zone := goProSetting(data, "TZON"); len(zone) == 2 {
		if minutes := int(int16(binary.BigEndian.Uint16(zone))); (time.Duration(minutes) * time.Minute).Abs() <= farthestZone {
			f.clock.offset = &minutes
		}
	}
}

// goProSetting finds a value by its key, which a type, a size and a count follow.
func goProSetting(data []byte, key string) []byte {
	_, rest, _ := bytes.Cut(data, []byte(key))
	if len(rest) < 4 {
		return nil
	}
	length := int(rest[1]) * int(binary.BigEndian.Uint16(rest[2:]))
	return rest[4:min(4+length, len(rest))]
}

// containerTime says what the time in a video's container means, by the maker and by the time code.
func (f *Facts) containerTime(written Moment, tags map[string]string) Moment {
	if !written.OnlyUTC {
		return written
	}
	at := func(offset int) Moment {
		return Moment{Clock: written.Clock.Add(time.Duration(offset) * time.Minute), Offset: &offset}
	}
	if offset := parseOffset(tags["com.samsung.android.utc_offset"]); offset != nil {
		return at(*offset)
	}
	signature := strings.Join([]string{f.Make, tags["handler_name"], tags["compressor"], tags["comment"]}, "\n")
	isGoPro := f.clock.isGoPro || goProSignature.MatchString(signature)
	knowsZones := f.clock.knowsZones || goProWithZones.MatchString(f.Model)
	slack := 3 * time.Second
	if isGoPro {
		slack = 2 * time.Minute // at 29.97 frames a second, a time code loses that much in a day
	}
	ahead, hasCode := timeCodeAhead(tags["timecode"], written.Clock)
	zone := ahead.Round(zoneStep)
	showsTheTime := hasCode && (ahead-zone).Abs() <= slack
	// A HERO11 knows zones only after an update. The later parts of a long film have a later time code, but the same date.
	mayKnowZones := knowsZones || !f.clock.isGoPro
	switch {
	case showsTheTime && zone == 0:
		return Moment{Clock: written.Clock}
	case f.clock.offset != nil:
		return at(*f.clock.offset)
	case isGoPro && showsTheTime && mayKnowZones:
		return at(int(zone / time.Minute))
	case isGoPro && !knowsZones, f.clock.isLocal, zonelessSignature.MatchString(signature):
		return Moment{Clock: written.Clock}
	}
	return written
}

// timeCodeAhead returns how far a time code is ahead of a time of day, within the range of the inhabited time zones.
func timeCodeAhead(code string, clock time.Time) (time.Duration, bool) {
	const day, westernmost = 24 * time.Hour, -10*time.Hour - zoneStep/2
	shown, err := time.Parse(time.TimeOnly, code[:min(len(code), len(time.TimeOnly))])
	sinceMidnight := shown.Sub(shown.Truncate(day))
	if err != nil || sinceMidnight%time.Hour == 0 { // editors and counters start at a full hour
		return 0, false
	}
	ahead := sinceMidnight - clock.Sub(clock.Truncate(day))
	return (ahead-westernmost+2*day)%day + westernmost, true
}
