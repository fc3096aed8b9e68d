package meta

import (
	"bytes"
	"slices"
	"strings"

	"albumen/internal/media/bmff"
	"albumen/internal/media/jpeg"
	"albumen/internal/media/span"
	"albumen/internal/media/tiff"
)

// Family groups the formats that are decoded alike.
type Family int

// The families.
const (
	Unknown Family = iota
	FamilyJPEG
	FamilyPNG
	FamilyWebP
	FamilyGIF
	FamilyBMP
	FamilyTIFF
	FamilyJXL
	FamilyJPEG2000
	FamilyPSD
	FamilyHEIF
	FamilyRAW
	FamilyVideo
)

// Format is a type of file.
type Format struct {
	Family  Family
	Name    string // as people know it
	MIME    string
	Demuxer string // FFmpeg's name for a video's container
}

// SniffLength is how much of a file Sniff wants to see.
const SniffLength = 1024

// MP4 is the format of the clip in a motion photo.
var MP4 = Format{FamilyVideo, "MP4", "video/mp4", "mov"}

var (
	quickTime = Format{FamilyVideo, "QuickTime", "video/quicktime", "mov"}
	plainTIFF = Format{FamilyTIFF, "TIFF", "image/tiff", ""}
	jpegXL    = Format{FamilyJXL, "JPEG XL", "image/jxl", ""}
	jpeg2000  = Format{FamilyJPEG2000, "JPEG 2000", "image/jp2", ""}
)

func raw(name, subtype string) Format { return Format{FamilyRAW, name, "image/x-" + subtype, ""} }

// signatures are tried in order. A question mark stands for any byte.
var signatures = []struct {
	start  string
	format Format
}{
	{jpeg.Signature, Format{FamilyJPEG, "JPEG", "image/jpeg", ""}},
	{"\x89PNG\r\n\x1A\n", Format{FamilyPNG, "PNG", "image/png", ""}},
	{"GIF8?a", Format{FamilyGIF, "GIF", "image/gif", ""}},
	{"RIFF????WEBP", Format{FamilyWebP, "WebP", "image/webp", ""}},
	{"BM?????????????\x00\x00\x00", Format{FamilyBMP, "BMP", "image/bmp", ""}},
	{"\xFF\x0A", jpegXL},
	{"\x00\x00\x00\x0CJXL ", jpegXL},
	{"\x00\x00\x00\x0CjP  ", jpeg2000},
	{"\xFF\x4F\xFF\x51", jpeg2000},
	{"8BPS\x00", Format{FamilyPSD, "PSD", "image/vnd.adobe.photoshop", ""}},
	{"II*\x00????CR", raw("CR2", "canon-cr2")},
	{"II????HEAPCCDR", raw("CRW", "canon-crw")},
	{"????ftypcrx ", raw("CR3", "canon-cr3")},
	{"FUJIFILMCCD-RAW", raw("RAF", "fuji-raf")},
	{"IIRO", raw("ORF", "olympus-orf")},
	{"IIRS", raw("ORF", "olympus-orf")},
	{"MMOR", raw("ORF", "olympus-orf")},
	{"IIU\x00", raw("RW2", "panasonic-rw2")},
	{"\x00MRM", raw("MRW", "minolta-mrw")},
	{"II*\x00", plainTIFF},
	{"MM\x00*", plainTIFF},
	{"II+\x00", plainTIFF},
	{"MM\x00+", plainTIFF},
	{"RIFF????AVI ", Format{FamilyVideo, "AVI", "video/x-msvideo", "avi"}},
	{"\x00\x00\x01\xBA", Format{FamilyVideo, "MPEG", "video/mpeg", "mpeg"}},
	{"\x30\x26\xB2\x75\x8E\x66\xCF\x11", Format{FamilyVideo, "WMV", "video/x-ms-wmv", "asf"}},
	{"OggS\x00", Format{FamilyVideo, "Ogg", "video/ogg", "ogg"}},
	{"FLV\x01", Format{FamilyVideo, "FLV", "video/x-flv", "flv"}},
	{"\x1F\x07\x00", Format{FamilyVideo, "DV", "video/dv", "dv"}},
	{"????ftypqt  ", quickTime},
	{"????ftyp3g", Format{FamilyVideo, "3GP", "video/3gpp", "mov"}},
	{"????moov", quickTime},
	{"????mdat", quickTime},
	{"\x00???wide", quickTime},
	{"\x00???free", quickTime},
	{"\x00???skip", quickTime},
	{"\x00???pnot", quickTime},
}

// Sniff tells a file's format from its first bytes. A TIFF may yet turn out to be a RAW file: see RefineTIFF.
func Sniff(head []byte) Format {
	for _, signature := range signatures {
		if matches(head, signature.start) {
			return signature.format
		}
	}
	switch {
	case matches(head, "????ftyp"):
		return byBrand(bmff.Bytes(head).Find("ftyp").Head(SniffLength))
	case matches(head, "\x1A\x45\xDF\xA3") && bytes.Contains(head[:min(len(head), 64)], []byte("webm")):
		return Format{FamilyVideo, "WebM", "video/webm", "matroska"}
	case matches(head, "\x1A\x45\xDF\xA3"):
		return Format{FamilyVideo, "MKV", "video/x-matroska", "matroska"}
	case hasPackets(head, 4, 192):
		return Format{FamilyVideo, "MTS", "video/m2ts", "mpegts"}
	case hasPackets(head, 0, 188):
		return Format{FamilyVideo, "MPEG-TS", "video/mp2t", "mpegts"}
	}
	return Format{}
}

func matches(head []byte, start string) bool {
	for i := range len(start) {
		if i >= len(head) || start[i] != '?' && start[i] != head[i] {
			return false
		}
	}
	return true
}

// hasPackets reports whether the sync byte of a transport stream recurs.
func hasPackets(head []byte, first, size int) bool {
	for i := range 4 {
		if at := first + i*size; at >= len(head) || head[at] != 0x47 {
			return false
		}
	}
	return true
}

func byBrand(ftyp []byte) Format {
	has := func(brands ...string) bool {
		for brand := range slices.Chunk(ftyp, 4) {
			if slices.Contains(brands, string(brand)) {
				return true
			}
		}
		return false
	}
	switch {
	case has("avif", "avis"):
		return Format{FamilyHEIF, "AVIF", "image/avif", "mov"}
	case has("heic", "heix", "heim", "heis", "hevc", "hevx"):
		return Format{FamilyHEIF, "HEIC", "image/heic", "mov"}
	case has("mif1", "msf1"):
		return Format{FamilyHEIF, "HEIF", "image/heif", "mov"}
	}
	return MP4
}

// RefineTIFF tells the RAW formats that are built on TIFF from plain ones, by whether they hold sensor data.
func RefineTIFF(file span.Span) Format {
	const (
		tagCompression = 0x103
		tagPhotometric = 0x106
		tagCFAPattern  = 0x828E
		tagDNGVersion  = 0xC612
	)
	main := tiff.Open(file)
	if main.Has(tagDNGVersion) {
		return raw("DNG", "adobe-dng")
	}
	sensor := func(d tiff.Directory) bool {
		return slices.Contains([]int{32803, 34892}, d.Int(tagPhotometric)) || d.Has(tagCFAPattern) ||
			slices.Contains([]int{32767, 32769, 32770, 32772, 34713, 65000, 65535}, d.Int(tagCompression))
	}
	maker, _, _ := strings.Cut(strings.ToUpper(text(main.Bytes(tagMake))), " ")
	if !slices.ContainsFunc(main.Images(), sensor) && (maker != "SONY" || !main.Has(tiff.TagDNGPrivate)) {
		return plainTIFF
	}
	switch maker {
	case "NIKON":
		return raw("NEF", "nikon-nef")
	case "SONY":
		return raw("ARW", "sony-arw")
	case "PENTAX", "RICOH":
		return raw("PEF", "pentax-pef")
	case "SAMSUNG":
		return raw("SRW", "samsung-srw")
	}
	return raw("RAW", "dcraw")
}
