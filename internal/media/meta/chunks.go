package meta

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"encoding/hex"
	"io"
	"strings"

	"albumen/internal/media/bmff"
)

// maxInflated bounds how many compressed chunks of one PNG are opened.
const maxInflated = 16

// AddPNG reads the chunks of a PNG. It returns the file with only those that make the picture, so that no decoder
// trips over the others, or nil if the file stops in mid-picture.
func (f *Facts) AddPNG(data []byte) (bare []byte) {
	const end = "\x00\x00\x00\x00IEND\xAE\x42\x60\x82"
	fields := bmff.Fields{Rest: data}
	bare = append(make([]byte, 0, len(data)+len(end)), fields.Take(8)...)
	budget := maxInflated
	inflate := func(compressed []byte) []byte {
		reader, err := zlib.NewReader(bytes.NewReader(compressed))
		if budget--; err != nil || budget < 0 {
			return nil
		}
		inflated, _ := io.ReadAll(io.LimitReader(reader, maxBlock))
		return inflated
	}
	for !fields.Short {
		start := fields.Rest
		length, kind := fields.Int(4), string(fields.Take(4))
		chunk := bmff.Fields{Rest: fields.Take(length)}
		fields.Take(4) // the checksum
		if kind == "IHDR" || kind == "PLTE" || kind == "tRNS" || kind == "IDAT" {
			if fields.Short {
				return nil
			}
			bare = append(bare, start[:len(start)-len(fields.Rest)]...)
		}
		name, value, _ := bytes.Cut(chunk.Rest, []byte{0})
		switch {
		case kind == "IHDR":
			f.Width, f.Height = chunk.Int(4), chunk.Int(4)
		case kind == "acTL" && chunk.Int(4) > 1:
			f.Playback = PlayOriginal
		case kind == "cICP":
			f.Primaries, f.Transfer = chunk.Int(1), chunk.Int(1)
		case kind == "eXIf":
			f.AddEXIF(chunk.Rest)
		case kind == "iCCP" && len(value) > 0:
			f.ICC = inflate(value[1:])
		case kind == "tEXt":
			f.addPNGText(string(name), value)
		case kind == "zTXt" && len(value) > 0:
			f.addPNGText(string(name), inflate(value[1:]))
		case kind == "iTXt" && len(value) > 2:
			// Two flags, a language and a translated name come first.
			if parts := bytes.SplitN(value[2:], []byte{0}, 3); len(parts) == 3 && value[0] == 0 {
				f.addPNGText(string(name), parts[2])
			} else if len(parts) == 3 {
				f.addPNGText(string(name), inflate(parts[2]))
			}
		case kind == "IEND":
			return append(bare, end...)
		}
	}
	return append(bare, end...)
}

func (f *Facts) addPNGText(name string, value []byte) {
	switch name {
	case "XML:com.adobe.xmp":
		f.AddXMP(value)
	case "Creation Time":
		f.addDate(dateCreated, text(value))
	case "Description":
		f.setCaption(captionEXIF, text(value))
	case "Raw profile type exif", "Raw profile type APP1":
		f.AddEXIF(rawProfile(value))
	case "Raw profile type xmp":
		f.AddXMP(rawProfile(value))
	case "Raw profile type iptc", "Raw profile type 8bim": // either name may hold either form
		f.addIPTC(rawProfile(value))
		f.addPhotoshop(rawProfile(value))
	}
}

// rawProfile reads what ImageMagick and GIMP write: a name, a length, and lines of hexadecimal.
func rawProfile(value []byte) []byte {
	words := strings.Fields(string(value))
	data, _ := hex.DecodeString(strings.Join(words[min(2, len(words)):], ""))
	return data
}

// AddWebP reads the chunks of a WebP. If the picture is a single lossy frame with no transparency, it returns that frame.
func (f *Facts) AddWebP(data []byte) (vp8 []byte) {
	transparent := false
	for rest := data[min(12, len(data)):]; len(rest) >= 8; {
		kind, length := string(rest[:4]), int(binary.LittleEndian.Uint32(rest[4:]))
		if length > len(rest)-8 {
			break
		}
		chunk := rest[8 : 8+length]
		rest = rest[min(8+length+length&1, len(rest)):]
		switch kind {
		case "VP8 ":
			vp8 = chunk
		case "ALPH":
			transparent = true
		case "ANIM":
			f.Playback = PlayOriginal
		case "ICCP":
			f.ICC = chunk
		case "EXIF":
			f.AddEXIF(chunk)
		case "XMP ":
			f.AddXMP(chunk)
		}
	}
	if transparent {
		return nil
	}
	return vp8
}
