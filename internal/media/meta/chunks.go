package meta

import (
	"bytes"
	"compress/zlib"
	"encoding/hex"
	"fmt"
	"io"
	"strings"

	"albumen/internal/media/jpeg"
	"albumen/internal/media/png"
	"albumen/internal/media/riff"
	"albumen/internal/media/span"
)

// maxInflated bounds how many compressed chunks of one PNG are opened.
const maxInflated = 16

// AddPNG reads the chunks of a PNG.
func (f *Facts) AddPNG(data []byte) {
	budget := maxInflated
	inflate := func(compressed []byte) []byte {
		reader, err := zlib.NewReader(bytes.NewReader(compressed))
		budget--
		if err != nil || budget < 0 {
			return nil
		}
		inflated, _ := io.ReadAll(io.LimitReader(reader, maxBlock))
		return inflated
	}
	f.exifAsText = map[string]string{}
	defer f.addEXIFAsText()
	for chunk := range png.Chunks(span.Of(data)) {
		if chunk.Type != "IDAT" && !chunk.Contents.Cut {
			f.addPNGChunk(chunk.Type, chunk.Contents.Bytes(), inflate)
		}
	}
}

func (f *Facts) addPNGChunk(kind string, contents []byte, inflate func([]byte) []byte) {
	fields := span.Fields{Rest: contents}
	name, value, _ := bytes.Cut(contents, []byte{0})
	switch {
	case kind == "IHDR":
		f.Width, f.Height = fields.Int(4), fields.Int(4)
	case kind == "acTL" && fields.Int(4) > 1:
		f.Playback = PlayOriginal
	case kind == "cICP":
		f.Primaries, f.Transfer = fields.Int(1), fields.Int(1)
	case kind == "tIME":
		year, month, day := fields.Int(2), fields.Int(1), fields.Int(1)
		hour, minute, second := fields.Int(1), fields.Int(1), fields.Int(1)
		f.addDate(dateModified, fmt.Sprintf("%04d-%02d-%02d %02d:%02d:%02dZ", year, month, day, hour, minute, second))
	case kind == "eXIf", kind == "exIf": // the second is from before the chunk was a standard
		f.AddEXIF(contents)
	case kind == "iCCP" && len(value) > 0:
		f.ICC = inflate(value[1:])
	case kind == "tEXt":
		f.addPNGText(string(name), value)
	case kind == "zTXt" && len(value) > 0:
		f.addPNGText(string(name), inflate(value[1:]))
	case kind == "iTXt" && len(value) > 2:
		// Two flags, a language and a translated name come before the text.
		compressed, parts := value[0] != 0, bytes.SplitN(value[2:], []byte{0}, 3)
		if len(parts) < 3 {
			return
		}
		if compressed {
			parts[2] = inflate(parts[2])
		}
		f.addPNGText(string(name), parts[2])
	}
}

func (f *Facts) addPNGText(name string, value []byte) {
	switch strings.ToLower(name) {
	case "xml:com.adobe.xmp":
		f.AddXMP(value)
	case "exif:datetimeoriginal", "exif:offsettimeoriginal",
		"exif:gpslatitude", "exif:gpslatituderef", "exif:gpslongitude", "exif:gpslongituderef":
		f.exifAsText[strings.ToLower(name)] = text(value)
	case "creation time", "create-date", "exif:datetimedigitized":
		f.addDate(dateCreated, text(value))
	case "date:modify", "modify-date":
		f.addDate(dateModified, strings.Replace(text(value), "+00:00", "Z", 1)) // ImageMagick's way of writing UTC
	case "make", "exif:make":
		f.SetCamera(text(value), "")
	case "model", "exif:model":
		f.SetCamera("", text(value))
	case "title":
		f.setTitle(captionEXIF, text(value))
		f.setCaption(captionComment, text(value))
	case "description":
		f.setCaption(captionEXIF, text(value))
	case "raw profile type exif", "raw profile type xmp", "raw profile type app1":
		profile := rawProfile(value)
		if packet := bytes.TrimPrefix(profile, []byte(jpeg.XMPLabel)); bytes.HasPrefix(packet, []byte("<")) {
			f.AddXMP(packet)
		} else {
			f.AddEXIF(profile)
		}
	case "raw profile type iptc", "raw profile type 8bim": // either name may hold either form
		profile := rawProfile(value)
		f.addIPTC(profile)
		f.AddPhotoshop(bytes.TrimPrefix(profile, []byte(photoshopLabel)))
	}
}

// addEXIFAsText reads the tags that ImageMagick writes into a chunk each, and that mean something only together.
func (f *Facts) addEXIFAsText() {
	tag := func(name string) string { return f.exifAsText["exif:"+name] }
	f.addDate(dateXMPOriginal, tag("datetimeoriginal")+tag("offsettimeoriginal"))
	lat, _ := parseCoordinate(tag("gpslatitude"), tag("gpslatituderef")) // what can't be read is no number, and so no position
	lon, _ := parseCoordinate(tag("gpslongitude"), tag("gpslongituderef"))
	f.setPosition(lat, lon)
}

// rawProfile reads what ImageMagick, GIMP and exiftool write: a line with a name, a length, and lines of hexadecimal.
func rawProfile(value []byte) []byte {
	_, afterName, _ := strings.Cut(strings.TrimPrefix(string(value), "\n"), "\n")
	words := strings.Fields(afterName)
	data, _ := hex.DecodeString(strings.Join(words[min(1, len(words)):], ""))
	return data
}

// AddGIF reads the XMP in a GIF. The packet is written whole, and not in blocks as the rest of the file is.
func (f *Facts) AddGIF(data []byte) {
	_, rest, _ := bytes.Cut(data, []byte("\x21\xFF\x0BXMP DataXMP"))
	packet, _, _ := bytes.Cut(rest, []byte("\x01\xFF\xFE"))
	f.AddXMP(packet)
}

// AddWebP reads the chunks of a WebP. If the picture is a single lossy frame with no transparency, it returns that frame.
func (f *Facts) AddWebP(data []byte) (vp8 []byte) {
	transparent := false
	for chunk := range riff.Chunks(span.Of(data)) {
		if chunk.Contents.Cut {
			break
		}
		contents := chunk.Contents.Bytes()
		switch chunk.Type {
		case "VP8 ":
			vp8 = contents
		case "ALPH":
			transparent = true
		case "ANIM":
			f.Playback = PlayOriginal
		case "ICCP":
			f.ICC = contents
		case "EXIF":
			f.AddEXIF(contents)
		case "XMP ":
			f.AddXMP(contents)
		}
	}
	if transparent {
		return nil
	}
	return vp8
}
