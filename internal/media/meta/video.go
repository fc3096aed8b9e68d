package meta

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"albumen/internal/media/bmff"
	"albumen/internal/media/jpeg"
	"albumen/internal/media/span"
	"albumen/internal/media/tiff"
)

// The first bytes of the uuid boxes that hold XMP, and Canon's tags.
const (
	uuidXMP   = "\xBE\x7A\xCF\xCB"
	uuidCanon = "\x85\xC0\xB6\x87"
	uuidSize  = 16
)

// AddVideoTags reads the tags of a container, by FFmpeg's names in lower case.
func (f *Facts) AddVideoTags(format Format, tags map[string]string) {
	tag := func(names ...string) (value string) {
		for _, name := range names {
			value = cmp.Or(value, text([]byte(tags["com.apple.quicktime."+name])), text([]byte(tags[name])))
		}
		return withoutMacRoman(value)
	}
	f.SetCamera(tag("make", "com.android.manufacturer"), tag("model", "com.android.model"))
	f.addDate(dateCaptured, tag("creationdate"))
	f.addDate(dateCreated, tag("date", "date_recorded"))
	if format.Demuxer == "avi" { // in an AVI this is the camera's local time, although FFmpeg marks it as UTC
		f.addDate(dateCaptured, strings.TrimSuffix(tag("creation_time"), "Z"))
	}
	if written, ok := ParseMoment(tag("creation_time")); ok && plausible(written) {
		f.addMoment(dateContainer, f.containerTime(written, tags))
	}
	f.addISO6709(tag("location.iso6709", "location", "location-eng"))
	f.setRating(int(math.Round(ratio(tag("rating.user")))))
	f.setCaption(captionEXIF, tag("description"))
	f.setTitle(captionEXIF, tag("title", "displayname"))
	for keyword := range strings.SplitSeq(tag("keywords"), ",") {
		f.addKeyword(keyword)
	}
	setName(&f.ContentID, tag("content.identifier"))
}

// withoutMacRoman undoes FFmpeg's reading of QuickTime's oldest tags, where that has garbled the UTF-8 that programs now put there.
func withoutMacRoman(value string) string {
	stored, err := charmap.Macintosh.NewEncoder().String(value)
	if err == nil && utf8.ValidString(stored) && !strings.Contains(value, "’") { // French has such pairs, as in "l’île"
		return stored
	}
	return value
}

var iso6709 = regexp.MustCompile(`^([-+])(\d+)(\.\d*)?([-+])(\d+)(\.\d*)?`)

// addISO6709 reads "+52.3693+006.6761/". Extra pairs of digits before the point are minutes and seconds.
func (f *Facts) addISO6709(s string) {
	match := iso6709.FindStringSubmatch(s)
	if match == nil {
		return
	}
	angle := func(sign, whole, decimals string, degreeDigits int) float64 {
		for at := len(whole) - 2; at >= degreeDigits; at -= 2 {
			whole = whole[:at] + "," + whole[at:]
		}
		parsed, _ := parseCoordinate(whole+decimals+strings.NewReplacer("-", "S", "+", "N").Replace(sign), "")
		return parsed
	}
	f.setPosition(angle(match[1], match[2], match[3], 2), angle(match[4], match[5], match[6], 3))
}

// AddBoxes reads what cameras keep in the boxes of an MP4, a QuickTime film or a CR3, and FFmpeg doesn't report.
func (f *Facts) AddBoxes(file bmff.Box) {
	moov := file.Find("moov")
	for _, parent := range []bmff.Box{moov, moov.Find("udta"), file} {
		for box := range parent.Children() {
			f.addBox(box)
			if box.Type == "moof" { // thousands of fragments may follow, and none of them has metadata
				break
			}
		}
	}
}

var sonyDate = regexp.MustCompile(`<CreationDate value="([^"]+)"`)

func (f *Facts) addBox(box bmff.Box) {
	switch box.Type {
	case "uuid":
		switch string(box.Head(4)) {
		case uuidXMP:
			f.AddXMP(box.Skip(uuidSize).Head(maxBlock))
		case uuidCanon:
			canon := box.Skip(uuidSize)
			directory := func(name string) tiff.Directory { return tiff.Open(span.Of(canon.Find(name).Head(maxBlock))) }
			f.addDirectories(directory("CMT1"), directory("CMT2"), directory("CMT4"))
			f.addThumbnail(canon.Find("CNTH").Head(maxBlock))
		}
	case "XMP_":
		f.AddXMP(box.Head(maxBlock))
	case "FIRM", "GPMF":
		f.addGoPro(box)
	case "TAGS", "OLYM", "PENT", "FFMV", "AMBA", "frea": // of cameras, and of the chips in dashboard and action cameras
		f.clock.isLocal = true
	case "Xtra":
		f.addWindowsTags(box.Head(maxBlock))
	case "date", "IDIT":
		f.addDate(dateCaptured, text(box.Head(64)))
	case "CNTH", "PANA", "LEIC": // Canon and Panasonic keep the EXIF in a thumbnail
		f.addThumbnail(box.Head(maxBlock))
	case "MVTG": // Fujifilm: a directory with no header
		main := tiff.Headless(span.Of(box.Head(maxBlock)).From(16), binary.LittleEndian, 0)
		f.addDirectories(main, main.Sub(tiff.TagEXIF), main.Sub(tiff.TagGPS))
	case "NCDT":
		f.addNikon(box.Find("NCTG").Head(maxBlock))
	case "dscp": // 3GPP's description, after a version and a language
		f.setCaption(captionEXIF, text(box.From(6).Head(maxBlock)))
	case "meta":
		f.setCaption(captionEXIF, text(box.Skip(4).Find("ilst", "\xA9des", "data").From(8).Head(maxBlock)))
		if match := sonyDate.FindSubmatch(box.Skip(4).Find("xml ").Head(maxBlock)); match != nil {
			f.addDate(dateCaptured, string(match[1]))
		}
	}
}

func (f *Facts) addThumbnail(data []byte) {
	if at := bytes.Index(data, []byte("\xFF\xD8\xFF\xE1")); at >= 0 {
		f.AddJPEG(jpeg.ReadHeader(data[at:]))
		f.ICC, f.AdobeRGB = nil, false // they describe the thumbnail's colours, not the film's
	}
}

func (f *Facts) addNikon(data []byte) {
	const maker, model, original = 1, 2, 0x12
	values := map[int]string{}
	for fields := (span.Fields{Rest: data}); !fields.Short; {
		tag, kind, count := fields.Int(4), fields.Int(2), fields.Int(2)
		value := fields.Take(count * tiff.ValueSize(uint16(kind)))
		if tag <= original && len(value) < maxName {
			values[tag] = string(value)
		}
	}
	value := func(tag int) string { return text([]byte(values[tag])) }
	f.SetCamera(value(maker), value(model))
	// Nikon records a time zone too, but without summer time, so it can't serve as the offset.
	f.addDate(dateCaptured, value(original))
}

// AddAVCHD reads the date and the maker that a camcorder writes into the start of its H.264 stream.
// The time zone there may or may not include summer time, so it is left out.
func (f *Facts) AddAVCHD(head []byte) {
	const packetSize, headerSize = 192, 8
	var stream []byte
	for ; len(head) >= packetSize; head = head[packetSize:] {
		stream = append(stream, head[headerSize:packetSize]...)
	}
	_, tags, found := bytes.Cut(stream, []byte("\x9A\x66MDPM"))
	if !found {
		return
	}
	fields := span.Fields{Rest: bytes.ReplaceAll(tags[:min(len(tags), 2048)], []byte{0, 0, 3}, []byte{0, 0})}
	var values [256][4]byte
	for range fields.Int(1) {
		copy(values[fields.Int(1)][:], fields.Take(4))
	}
	month, clock := values[0x18], values[0x19] // in binary-coded decimal
	f.addDate(dateCaptured, fmt.Sprintf("%x%xT%x", month[1:], clock[:1], clock[1:]))
	makers := map[uint16]string{0x0103: "Panasonic", 0x0108: "Sony", 0x1011: "Canon", 0x1104: "JVC"}
	model := slices.Concat(values[0xE4][:], values[0xE5][:], values[0xE6][:])
	f.SetCamera(makers[binary.BigEndian.Uint16(values[0xE0][:])], text(model))
}

// AddClock adds a capture time that a decoder found, unless the file's tags gave one.
func (f *Facts) AddClock(clock time.Time) { f.addDate(dateContainer, clock.Format(time.DateTime)) }

// AddASF reads when a WMV was made, which FFmpeg doesn't report.
func (f *Facts) AddASF(head []byte) {
	const (
		fileProperties = "\xA1\xDC\xAB\x8C\x47\xA9\xCF\x11\x8E\xE4\x00\xC0\x0C\x20\x53\x65"
		dateAt         = 32
		ticksPerSecond = 10_000_000
		from1601To1970 = 11_644_473_600
	)
	if _, rest, _ := bytes.Cut(head, []byte(fileProperties)); len(rest) >= dateAt+8 {
		seconds := int64(binary.LittleEndian.Uint64(rest[dateAt:])/ticksPerSecond) - from1601To1970
		f.addMoment(dateContainer, Moment{Clock: time.Unix(seconds, 0).UTC(), OnlyUTC: true})
	}
}

// addWindowsTags reads the keywords and the stars that Windows Explorer adds to a video.
func (f *Facts) addWindowsTags(data []byte) {
	for tags := (span.Fields{Rest: data}); len(tags.Rest) > 0; {
		tag := span.Fields{Rest: tags.Take(max(tags.Int(4)-4, 0))} // each size counts itself
		name := string(tag.Take(tag.Int(4)))
		for range min(tag.Int(4), maxKeywords) {
			value := span.Fields{Rest: tag.Take(max(tag.Int(4)-4, 0))}
			value.Take(2) // its type
			switch name {
			case "WM/Category":
				f.addKeyword(windowsText(value.Rest))
			case "WM/SharedUserRating":
				f.setRating(starsOfPercent(value.Int(1))) // the lowest byte comes first
			}
		}
	}
}
