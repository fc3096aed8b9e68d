package meta

import (
	"bytes"
	"compress/zlib"
	"encoding/hex"
	"io"
	"slices"
	"strings"

	"albumen/internal/media/png"
	"albumen/internal/media/riff"
	"albumen/internal/media/span"
)

// maxInflated bounds how many compressed chunks of one PNG are opened.
const maxInflated = 16

var pictureChunks = []string{"IHDR", "PLTE", "tRNS", "IDAT"}

// AddPNG reads the chunks of a PNG. It returns the file with only those that make the picture, so that no decoder
// trips over the others, or nil if the file stops in mid-picture.
func (f *Facts) AddPNG(data []byte) (bare []byte) {
	const end = "\x00\x00\x00\x00IEND\xAE\x42\x60\x82"
	bare = append(make([]byte, 0, len(data)+len(end)), data[:min(len(data), png.SignatureSize)]...)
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
	for chunk := range png.Chunks(span.Of(data)) {
		if slices.Contains(pictureChunks, chunk.Type) {
			if chunk.Whole.Cut {
				return nil
			}
			bare = append(bare, chunk.Whole.Bytes()...)
		}
		if chunk.Type != "IDAT" && !chunk.Contents.Cut {
			f.addPNGChunk(chunk.Type, chunk.Contents.Bytes(), inflate)
		}
	}
	return append(bare, end...)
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
	case kind == "eXIf":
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
	switch name {
	case "XML:com.adobe.xmp":
		f.AddXMP(value)
	case "Creation Time":
		f.addDate(dateCreated, text(value))
	case "Title":
		f.setTitle(captionEXIF, text(value))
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
