package redact_test

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/gif"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/testkit/fixture"
)

// Every fixture hides the place wherever its format can.
const (
	secret   = "Atlantis"
	latitude = 48.8584
)

var (
	be     = binary.BigEndian
	placed = fixture.Options{Lat: latitude, Lon: 2.2945, Orientation: 6, Make: "Maker", Taken: "2024-06-01T23:04:05", ContentID: "pair-1"}
	// signs are the secret, and the latitude as EXIF and as text.
	signs = [][]byte{[]byte(secret), be.AppendUint32(nil, latitude*1e6), []byte("48.858")}
)

const packet = `<?xpacket begin="" id="W5M0MpCehiHzreSzNTczkc9d"?><x:xmpmeta xmlns:x="adobe:ns:meta/"><!-- Atlantis -->
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description xmlns:exif="http://ns.adobe.com/exif/1.0/"
 exif:GPSLatitude="48.8584N" hdrgm:Version='1.0' photoshop:City = "Atlantis > all" drone-dji:Where="48.8584">
<exif:GPSAreaInformation>Atlantis</exif:GPSAreaInformation><other:Empty a="Atlantis"/>
<Iptc4xmpExt:LocationShown><rdf:Bag><rdf:li><![CDATA[Atlantis]]></rdf:li></rdf:Bag></Iptc4xmpExt:LocationShown>
<dc:description><rdf:Alt><rdf:li>At home in Atlantis</rdf:li></rdf:Alt></dc:description>
<dc:rights>Ours &amp; theirs</dc:rights></rdf:Description></rdf:RDF></x:xmpmeta><?xpacket end="w"?>`

func labelled(label string, contents []byte) []byte { return append([]byte(label), contents...) }

func box(kind string, contents ...[]byte) []byte {
	joined := slices.Concat(contents...)
	return slices.Concat(be.AppendUint32(nil, uint32(8+len(joined))), []byte(kind), joined)
}

func gps() fixture.Tags { return fixture.Tags{1: "N", 2: []float64{latitude, 0, 0}, 0x1C: secret} }

// busyJPEG has a thumbnail, a maker note, an orphaned value and every kind of segment, even after its pixels.
func busyJPEG(t testing.TB) []byte {
	thumbnail := fixture.JPEG(t, placed)
	exif := fixture.TIFF(fixture.Tags{
		0x10E: secret, 0x112: []int{6}, 0x8825: gps(), 0x83BB: secret, 0xEA1C: secret,
		0x8769: fixture.Tags{0x927C: "Panasonic" + secret, 0x9286: secret},
		0x14A:  fixture.Tags{0x201: fixture.Data(thumbnail), 0x202: len(thumbnail)},
	})
	file := fixture.JPEG(t, placed)
	file = append(file[:len(file)-2], "\xFF\xFE\x00\x0A"+secret+"\xFF\xD9"...)
	for _, s := range []struct {
		marker   byte
		contents []byte
	}{
		{0xE1, labelled("http://ns.adobe.com/xap/1.0/\x00", []byte(packet))},
		{0xE1, labelled("http://ns.adobe.com/xap/1.0/\x00", []byte("<a>"+secret))},
		{0xE1, labelled("http://ns.adobe.com/xap/1.0/\x00", []byte("<x:xmpmeta><exif:GPSArea></rdf:li>"+secret+"</exif:GPSArea>"))},
		{0xE1, labelled("http://ns.adobe.com/xmp/extension/\x00", []byte(packet))},
		{0xED, []byte("Photoshop 3.0\x008BIM\x04\x04\x00\x00\x00\x00\x00\x0D\x1C\x02\x5A\x00\x08" + secret)},
		{0xE5, []byte(secret)},
		{0xE1, labelled("Exif\x00\x00", append(exif, secret...))},
	} {
		file = fixture.WithSegment(file, s.marker, s.contents)
	}
	return file
}

func busyPNG(t testing.TB) []byte {
	file := fixture.PNG(t, placed)
	return slices.Concat(file[:len(file)-12], fixture.PNGChunk("tEXt", []byte("Location\x00"+secret)),
		fixture.PNGChunk("iTXt", []byte("XML:com.adobe.xmp\x00\x00\x00\x00\x00"+packet)), file[len(file)-12:], []byte(secret))
}

func busyGIF(t testing.TB) []byte {
	var file bytes.Buffer
	frame := image.NewPaletted(image.Rect(0, 0, 8, 8), color.Palette{color.White, color.Black})
	frame.Pix[9] = 1
	require.NoError(t, gif.EncodeAll(&file, &gif.GIF{Image: []*image.Paletted{frame, frame}, Delay: []int{10, 10}}))
	data := file.Bytes()
	comment := "!\xFE\xFD" + strings.Repeat(" ", 253-len(secret)) + secret + "\x02ab\x00"
	return slices.Concat(data[:len(data)-1], []byte(comment+";"+secret))
}

func busyWebP(t testing.TB) []byte {
	file := fixture.FFmpeg(t, fixture.PNG(t, fixture.Options{}), "-f", "png_pipe", "-i", "IN", "-f", "webp", "OUT")
	for kind, contents := range map[string][]byte{"EXIF": fixture.EXIF(placed), "XMP ": []byte(packet), "note": []byte(secret)} {
		header := binary.LittleEndian.AppendUint32([]byte(kind), uint32(len(contents)))
		file = slices.Concat(file, header, contents, make([]byte, len(contents)%2))
	}
	binary.LittleEndian.PutUint32(file[4:], uint32(len(file)-8))
	return file
}

func busyTIFF(t testing.TB, more fixture.Tags) []byte {
	preview := fixture.JPEG(t, placed)
	tags := fixture.Tags{
		0x100: 4, 0x101: 2, 0x102: []int{8}, 0x103: []int{1}, 0x106: []int{1}, 0x111: fixture.Data("01234567"), 0x116: 2, 0x117: 8,
		0x2BC: []byte(packet), 0x8825: gps(), 0x8649: secret, 0xC634: secret, 0xCD41: secret,
		0x14A: fixture.Tags{0x201: fixture.Data(preview), 0x202: len(preview)},
	}
	maps.Copy(tags, more)
	return fixture.TIFF(tags)
}

func busyNEF(t testing.TB) []byte {
	note := labelled("Nikon\x00\x02\x10\x00\x00", fixture.TIFF(fixture.Tags{0x39: secret, 0x96: "the tone curve"}))
	return busyTIFF(t, fixture.Tags{0x8769: fixture.Tags{0x927C: note}})
}

// busyHEIF has the structure of a HEIC, though its pixels are only words.
func busyHEIF(t testing.TB) []byte {
	items := []struct {
		kind     string
		contents []byte
	}{
		{"hvc1\x00", []byte("the coded picture")}, {"Exif\x00", labelled("\x00\x00\x00\x06Exif\x00\x00", fixture.EXIF(placed))},
		{"mime\x00application/rdf+xml\x00", []byte(packet)}, {"uri \x00tag:maker\x00", []byte(secret)},
	}
	start := box("ftyp", []byte("heic\x00\x00\x00\x00mif1"))
	data, list, index := []byte(secret), []byte{0, 0, 0, 0, 0, 4}, []byte{0, 0, 0, 0, 0x44, 0, 0, 4}
	for i, item := range items {
		list = append(list, box("infe", []byte{2, 0, 0, 0, 0, byte(i + 1), 0, 0}, []byte(item.kind))...)
		index = append(index, 0, byte(i+1), 0, 0, 0, 1)
		index = be.AppendUint32(index, uint32(len(start)+8+len(data)))
		index = be.AppendUint32(index, uint32(len(item.contents)))
		data = append(data, item.contents...)
	}
	properties := box("iprp", box("ipco", box("irot", []byte{1}), box("udes", []byte(secret))))
	meta := box("meta", make([]byte, 4), box("iinf", list), box("iloc", index), properties)
	return slices.Concat(start, box("mdat", data), meta, box("mpvd", fixture.MP4(t, placed)))
}

// joinedUnits is a dashcam's video whose last two units, the pixels and a text, share one length.
func joinedUnits(t testing.TB) []byte {
	file := fixture.Dashcam(t, "h264", secret, "-movflags", "+faststart", "-f", "mp4")
	var pixels, text int
	for at := bytes.Index(file, []byte("mdat")) + 4; at < len(file); at += 4 + int(be.Uint32(file[at:])) {
		pixels, text = text, at
	}
	be.PutUint32(file[pixels:], uint32(len(file)-pixels-4))
	be.PutUint32(file[text:], 1)
	return file
}

// busyVideo has sound, tags, and unless it is plain a track of subtitles such as drones write.
func busyVideo(t testing.TB, format, subtitles string, more ...string) []byte {
	arguments := []string{"-f", "lavfi", "-i", "sine=r=8000"}
	if subtitles != "" {
		arguments = append(arguments, "-f", "srt", "-i", "data:,1\n00:00:00,000 --> 00:00:00,400\n"+secret+"\n", "-c:s", subtitles)
	}
	arguments = append(arguments, "-metadata", "location=+48.8584+002.2945/", "-metadata", "comment="+secret)
	return fixture.Video(t, placed, format, append(arguments, more...)...)
}
