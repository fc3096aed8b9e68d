package meta_test

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"albumen/internal/media/bmff"
	"albumen/internal/media/jpeg"
	"albumen/internal/media/meta"
	"albumen/internal/media/span"
	"albumen/internal/testkit/fixture"
)

type tags = fixture.Tags

func when(m *meta.Moment) string {
	if m == nil {
		return ""
	}
	text := m.Clock.Format("2006-01-02 15:04:05.999")
	if m.Offset != nil {
		text += fmt.Sprintf(" %+d", *m.Offset)
	}
	if m.OnlyUTC {
		text += " UTC"
	}
	return text
}

func packet(attributes, elements string) []byte {
	return []byte(`<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description
		xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmlns:e="http://ns.adobe.com/exif/1.0/" xmlns:dc="http://purl.org/dc/elements/1.1/" ` +
		attributes + `>` + elements + `</rdf:Description></rdf:RDF></x:xmpmeta>`)
}

func fromEXIF(main tags) (f meta.Facts) {
	f.AddEXIF(fixture.TIFF(main))
	return f
}

func TestDatesInEXIF(t *testing.T) {
	const taken, edited = "2023:07:14 23:04:05", "2024:01:02 10:00:00"
	original := func(date string) tags { return tags{0x8769: tags{0x9003: date}} }
	for name, c := range map[string]struct {
		tags tags
		want string
	}{
		"late, with no offset": {original(taken), "2023-07-14 23:04:05"},
		"edited in winter": {
			tags{0x132: edited, 0x8769: tags{0x9003: taken, 0x9011: "+02:00", 0x9010: "+01:00"}}, "2023-07-14 23:04:05 +120",
		},
		"only the edit has an offset":    {tags{0x132: edited, 0x8769: tags{0x9003: taken, 0x9010: "+01:00"}}, "2023-07-14 23:04:05"},
		"one offset for the same moment": {tags{0x132: taken, 0x8769: tags{0x9003: taken, 0x9010: "-03:30"}}, "2023-07-14 23:04:05 -210"},
		"in a burst, at Greenwich": {
			tags{0x8769: tags{0x9003: taken, 0x9291: "045", 0x9011: "+00:00"}}, "2023-07-14 23:04:05.045 +0",
		},
		"nonsense beside a good date": {tags{0x8769: tags{0x9003: taken, 0x9291: "-1", 0x9011: "+99:00"}}, "2023-07-14 23:04:05"},
		"zeros, then the next best": {
			tags{0x132: edited, 0x8769: tags{0x9003: "0000:00:00 00:00:00", 0x9004: taken}}, "2023-07-14 23:04:05",
		},
		"EXIF before XMP": {
			tags{0x2BC: packet(`e:DateTimeOriginal="2020-01-01T10:00:00+02:00"`, ""), 0x8769: tags{0x9003: taken}}, "2023-07-14 23:04:05",
		},
		"XMP before the last save": {
			tags{0x132: edited, 0x2BC: packet("", `<xmp:CreateDate>2020-05-06T07:08+05:45</xmp:CreateDate>`)}, "2020-05-06 07:08:00 +345",
		},
		"the date of a pasted file": {
			tags{0x2BC: packet("", `<xmp:Pantry><rdf:Description xmp:CreateDate="2020-05-06T07:08"/></xmp:Pantry>`)}, "",
		},
		"IPTC": {
			tags{0x83BB: []byte("\x1C\x02\x37\x00\x0819870605\x1C\x02\x3C\x00\x0B120000-0400")}, "1987-06-05 12:00:00 -240",
		},
		"only GPS":          {tags{0x8825: tags{7: []float64{21, 4, 5}, 0x1D: "2023:07:14"}}, "2023-07-14 21:04:05 UTC"},
		"an old scan":       {original("1931:08:02 12:00:00"), "1931-08-02 12:00:00"},
		"slashes":           {original("2003/04/05 06:07:08"), "2003-04-05 06:07:08"},
		"hour 24":           {original("2014:03:02 24:10:00"), "2014-03-02 00:10:00"},
		"blank":             {original("    :  :     :  :  "), ""},
		"the zero of Unix":  {original("1970:01:01 01:00:00"), ""},
		"a clock never set": {original("2000:01:01 00:00:00"), ""},
		"no such day":       {original("2023:02:30 10:00:00"), ""},
		"far in the future": {original("4501:01:01 10:00:00"), ""},
	} {
		require.Equal(t, c.want, when(fromEXIF(c.tags).Taken), name)
	}
}

func TestPositions(t *testing.T) {
	gps := func(lat, lon []float64) *meta.Position {
		return fromEXIF(tags{0x8825: tags{1: "S", 2: lat, 3: "W", 4: lon}}).Position
	}
	require.Equal(t, &meta.Position{Lat: -33.5, Lon: -70.25}, gps([]float64{33, 30, 0}, []float64{70, 0, 900}))
	require.Nil(t, gps([]float64{0, 0, 0}, []float64{0, 0, 0}))
	require.Nil(t, gps([]float64{95, 0, 0}, []float64{10, 0, 0}))
	require.Nil(t, fromEXIF(tags{0x8825: tags{2: []float64{10, 0, 0}}}).Position)
	inXMP := fromEXIF(tags{0x2BC: packet(`e:GPSLatitude="51,30.0N" e:GPSLongitude="0,15,0W"`, "")})
	require.Equal(t, &meta.Position{Lat: 51.5, Lon: -0.25}, inXMP.Position)

	for text, want := range map[string]*meta.Position{
		"+52.5000-006.2500+010.5/": {Lat: 52.5, Lon: -6.25},
		"-5230.0+00615.0/":         {Lat: -52.5, Lon: 6.25},
		"+5.5+6.25/":               {Lat: 5.5, Lon: 6.25},
		"+00.0000+000.0000/":       nil,
	} {
		var f meta.Facts
		f.AddVideoTags(meta.MP4, map[string]string{"location": text})
		require.Equal(t, want, f.Position, text)
	}
}

func TestCaptionsAndKeywords(t *testing.T) {
	for _, stored := range []string{"Un café", "Un caf\xE9", "\uFEFFUn café  \x00junk"} {
		require.Equal(t, "Un café", fromEXIF(tags{0x10E: stored}).Caption)
	}
	for _, stock := range []string{"OLYMPUS DIGITAL CAMERA   ", "SONY DSC", `DCIM\100GOPRO`, "<Samsung D500>", "   "} {
		require.Empty(t, fromEXIF(tags{0x10E: stock}).Caption)
	}
	f := fromEXIF(tags{
		0x10E: "Stale", 0x9C9E: []byte("a\x00;\x00b\x00\x00\x00"), 0x83BB: []byte("\x1C\x02\x19\x00\x01b\x1C\x02\x19\x00\x06서울"),
		0x2BC: packet("", `<dc:description><rdf:Alt><rdf:li xml:lang="x-default">Tom &amp; 🐈</rdf:li></rdf:Alt></dc:description>
			<dc:subject><rdf:Bag><rdf:li>c</rdf:li><rdf:li>a</rdf:li></rdf:Bag></dc:subject>`),
	})
	require.Equal(t, "Tom & 🐈", f.Caption)
	require.Equal(t, []string{"a", "b", "c", "서울"}, f.Keywords)
	require.Equal(t, strings.Repeat("é", 10_000), fromEXIF(tags{0x10E: strings.Repeat("é", 19_000)}).Caption)
}

func TestAPhonesJPEG(t *testing.T) {
	var f meta.Facts
	file := fixture.JPEG(t, fixture.Options{Make: "Apple", ContentID: "E905", Keywords: []string{"<cat>"}, Orientation: 6})
	f.AddJPEG(jpeg.ReadHeader(file))
	require.Equal(t, meta.Metadata{Orientation: 6, Make: "Apple", ContentID: "E905", Keywords: []string{"<cat>"}}, f.Metadata)
}

func TestProfilesInPNGText(t *testing.T) {
	var f meta.Facts
	exif := fixture.EXIF(fixture.Options{Model: "K-3"})
	f.AddPNG(slices.Concat(make([]byte, 8),
		fixture.PNGChunk("tEXt", fmt.Appendf(nil, "Raw profile type exif\x00\nexif\n  60\n%x\n", exif)),
		fixture.PNGChunk("tEXt", []byte("Raw profile type iptc\x00\nIPTC profile\n  6\n1c0219\n000162\n"))))
	require.Equal(t, meta.Metadata{Model: "K-3", Keywords: []string{"b"}}, f.Metadata)
}

func TestDatesInPNG(t *testing.T) {
	saved := fixture.PNGChunk("tIME", []byte{7, 228, 5, 20, 19, 37, 26})
	for created, want := range map[string]string{
		"":                                 "2020-05-20 19:37:26 UTC",
		"Tue, 4 Jun 2019 08:09:10 +0200":   "2019-06-04 08:09:10 +120",
		"4 Jun 2019 08:09:10 GMT":          "2019-06-04 08:09:10 UTC",
		"Tue 04 Jun 2019 08:09:10 PM CEST": "2019-06-04 20:09:10",
	} {
		var f meta.Facts
		f.AddPNG(slices.Concat(make([]byte, 8), saved, fixture.PNGChunk("tEXt", []byte("Creation Time\x00"+created))))
		require.Equal(t, want, when(f.Taken), created)
	}
}

func TestDatesOfVideos(t *testing.T) {
	box := fixture.Box
	userData := func(contents []byte) []byte { return box("moov", box("udta", contents)) }
	const utc = "2023-07-14T21:04:05.000000Z"
	for name, c := range map[string]struct {
		file []byte
		tags map[string]string
		want string
	}{
		"only the container": {nil, nil, "2023-07-14 21:04:05 UTC"},
		"the same day":       {nil, map[string]string{"creation_time": utc, "date": "2023-07-14"}, "2023-07-14 21:04:05 UTC"},
		"a copy of a tape":   {nil, map[string]string{"creation_time": utc, "date": "1994-02-03"}, "1994-02-03 00:00:00"},
		"unset":              {nil, map[string]string{"creation_time": "1904-01-01T00:00:00.000000Z"}, ""},
		"Samsung": {
			nil, map[string]string{"creation_time": utc, "com.samsung.android.utc_offset": "+0900"}, "2023-07-15 06:04:05 +540",
		},
		"exported by Apple": {userData(box("date", "2020-11-20T15:04:02+0100")), nil, "2020-11-20 15:04:02 +60"},
		"Canon": {
			userData(box("CNTH", box("CNDA", fixture.JPEG(t, fixture.Options{Taken: "2015-01-02T03:04:05"})))), nil, "2015-01-02 03:04:05",
		},
		"Nikon": {
			userData(box("NCDT", box("NCTG", uint32(0x12), []uint16{2, 20}, "2016:01:02 03:04:05\x00"))), nil, "2016-01-02 03:04:05",
		},
		"Sony": {
			box("meta", uint32(0), box("xml ", `<CreationDate value="2017-01-02T03:04:05-05:00"/>`)), nil, "2017-01-02 03:04:05 -300",
		},
	} {
		var f meta.Facts
		f.AddBoxes(bmff.Bytes(c.file))
		if c.tags == nil {
			c.tags = map[string]string{"creation_time": utc}
		}
		f.AddVideoTags(meta.MP4, c.tags)
		require.Equal(t, c.want, when(f.Taken), name)
	}

	var camcorder meta.Facts
	camcorder.AddAVCHD(avchd())
	require.Equal(t, "2019-04-24 22:00:00", when(camcorder.Taken))
	require.Equal(t, "Sony", camcorder.Make)
}

func TestWhatEditorsAddToAVideo(t *testing.T) {
	box := fixture.Box
	windows := box("Xtra", uint32(33), uint32(11), "WM/Category", uint32(1), uint32(10), uint16(8), "a\x00\x00\x00")
	for _, description := range [][]byte{
		box("dscp", make([]byte, 6), "Dusk"), box("meta", uint32(0), box("ilst", box("\xA9des", box("data", make([]byte, 8), "Dusk")))),
	} {
		var f meta.Facts
		f.AddBoxes(bmff.Bytes(box("moov", box("udta", windows, description))))
		require.Equal(t, meta.Metadata{Caption: "Dusk", Keywords: []string{"a"}}, f.Metadata)
	}
}

func avchd() []byte {
	const record = "\x9A\x66MDPM\x03\x18\x44\x20\x19\x04\x19\x24\x22\x00\x00\x03\xE0\x01\x08\x00\x00"
	return slices.Concat(make([]byte, 8), []byte(record), make([]byte, 192))
}

func TestRAWIsToldFromTIFF(t *testing.T) {
	for want, main := range map[string]tags{
		"NEF":  {0x10F: "NIKON CORPORATION", 0x106: []int{2}, 0x14A: tags{0x106: []int{32803}}},
		"TIFF": {0x10F: "Nikon", 0x106: []int{2}},
		"ARW":  {0x10F: "SONY", 0x14A: tags{0x103: []int{32767}}},
		"DNG":  {0xC612: []byte{1, 4, 0, 0}},
	} {
		require.Equal(t, want, meta.RefineTIFF(span.Of(fixture.TIFF(main))).Name)
	}
}

func FuzzEveryReader(f *testing.F) {
	o := fixture.Options{
		Width: 8, Height: 8, Taken: "2024-06-01T23:04:05", Offset: "+02:00", Lat: 1, Lon: 2,
		Caption: "a", Keywords: []string{"b"}, ContentID: "c",
	}
	box := fixture.Box
	userData := box("udta", box("MVTG", make([]byte, 32)), box("NCDT", box("NCTG", uint32(1), []uint16{2, 1}, "N")))
	for _, seed := range [][]byte{
		fixture.JPEG(f, o), fixture.PNG(f, o), fixture.EXIF(o), fixture.DNG(o, nil), packet(`e:GPSLatitude="51,30.0N"`, ""), avchd(),
		fixture.WithSegment(fixture.JPEG(f, o), 0xED, []byte("Photoshop 3.0\x008BIM\x04\x04\x00\x00\x00\x00\x00\x06\x1C\x02\x19\x00\x01b")),
		[]byte("RIFF\x10\x00\x00\x00WEBPEXIF\x04\x00\x00\x00II*\x00"), []byte("+5230.0+00615.0/"), []byte("2020-11-20T15:04:02.5+0100"),
		slices.Concat(box("free"), box("ftyp", "isom"), box("mdat"), box("moov", userData)),
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		meta.Sniff(data)
		meta.RefineTIFF(span.Of(data))
		meta.MotionClip(data)
		jpeg.Largest(data)
		var facts meta.Facts
		facts.AddJPEG(jpeg.ReadHeader(data))
		facts.AddEXIF(data)
		facts.AddXMP(data)
		facts.AddPNG(data)
		facts.AddWebP(data)
		facts.AddGIF(data)
		facts.AddPhotoshop(data)
		facts.AddImageBoxes(bmff.Bytes(data))
		facts.AddBoxes(bmff.Bytes(data))
		facts.AddAVCHD(data)
		facts.AddASF(data)
		facts.AddVideoTags(meta.MP4, map[string]string{"location": string(data), "date": string(data), "keywords": string(data)})
		_, err := json.Marshal(facts.Metadata)
		require.NoError(t, err)
		for _, text := range append(facts.Keywords, facts.Caption, facts.Make, facts.Model, facts.Exposure.Lens, facts.ContentID) {
			require.True(t, utf8.ValidString(text) && !strings.Contains(text, "\x00"), "%q", text)
		}
	})
}

func TestMoreOfWhatVideosSay(t *testing.T) {
	var f meta.Facts
	f.AddVideoTags(meta.MP4, map[string]string{"title": "K√§se", "description": "L’été", "com.apple.quicktime.rating.user": "4.0"})
	require.Equal(t, []any{"Käse", "L’été", 4}, []any{f.Title, f.Caption, f.Rating})

	var windows meta.Facts
	stars := fixture.Box("Xtra", uint32(45), uint32(19), "WM/SharedUserRating", uint32(1), uint32(14), uint16(19), uint64(75<<56))
	windows.AddBoxes(bmff.Bytes(stars))
	windows.AddASF(slices.Concat([]byte("\xA1\xDC\xAB\x8C\x47\xA9\xCF\x11\x8E\xE4\x00\xC0\x0C\x20\x53\x65"), make([]byte, 32),
		binary.LittleEndian.AppendUint64(nil, 132_673_770_000_000_000)))
	require.Equal(t, []any{4, "2021-06-05 14:30:00 UTC"}, []any{windows.Rating, when(windows.Taken)})
}

func TestEXIFAsImageMagickWritesItIntoAPNG(t *testing.T) {
	file := make([]byte, 8)
	for _, tag := range []string{
		"GPSLatitude\x0033/1, 30/1, 0/1", "GPSLatitudeRef\x00S", "GPSLongitude\x0070/1, 1500/100, 0/1", "GPSLongitudeRef\x00W",
		"DateTimeOriginal\x002021:06:05 14:30:00", "OffsetTimeOriginal\x00+02:00",
	} {
		file = append(file, fixture.PNGChunk("tEXt", []byte("exif:"+tag))...)
	}
	var f meta.Facts
	f.AddPNG(file)
	require.Equal(t, []any{&meta.Position{Lat: -33.5, Lon: -70.25}, "2021-06-05 14:30:00 +120"}, []any{f.Position, when(f.Taken)})
}
