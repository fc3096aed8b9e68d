package meta

import (
	"bytes"
	"encoding/binary"
	"maps"
	"slices"
)

// Markers of JPEG.
const (
	markerBaseline    = 0xC0
	markerProgressive = 0xC2
	markerEnd         = 0xD9
	markerScan        = 0xDA
	markerAPP1        = 0xE1
	markerAPP2        = 0xE2
	markerAPP13       = 0xED
)

// JPEG is the header of a JPEG.
type JPEG struct {
	Width, Height, Components int
	Ordinary                  bool      // 8 bits, and not the lossless kind that holds sensor data
	Scan                      int       // where the pixels begin; 0 if the header never gets there
	Segments                  []Segment // up to and with the header of the scan
}

// Segment is a marker and what follows it.
type Segment struct {
	Marker   byte
	Contents []byte
}

// ReadJPEG reads the segments before the pixels. Like decoders, it steps over stray bytes between them.
func ReadJPEG(data []byte) JPEG { return readJPEG(data, true) }

func readJPEG(data []byte, lenient bool) (j JPEG) {
	for at := 2; at+4 <= len(data) && len(j.Segments) < 1<<16; {
		marker := data[at+1]
		if data[at] != 0xFF || marker == 0xFF || marker < markerBaseline || marker >= 0xD0 && marker <= markerEnd {
			if fill := data[at] == 0xFF && marker == 0xFF; !lenient && !fill {
				return JPEG{}
			}
			at++
			continue
		}
		end := at + 2 + max(int(binary.BigEndian.Uint16(data[at+2:])), 2)
		if end > len(data) {
			break
		}
		contents := data[at+4 : end]
		j.Segments = append(j.Segments, Segment{marker, contents})
		switch {
		case marker == markerScan:
			j.Scan = end
			return j
		case marker < 0xD0 && marker != 0xC4 && marker != 0xC8 && marker != 0xCC && len(contents) >= 6:
			j.Height, j.Width = int(binary.BigEndian.Uint16(contents[1:])), int(binary.BigEndian.Uint16(contents[3:]))
			j.Components, j.Ordinary = int(contents[5]), marker <= markerProgressive && contents[0] == 8
		}
		at = end
	}
	return j
}

// AddJPEG reads the EXIF, XMP, IPTC and colour profile of a JPEG.
func (f *Facts) AddJPEG(j JPEG) {
	profile := map[byte][]byte{}
	var photoshop []byte
	var packets [][]byte
	for _, s := range j.Segments {
		labelled := func(marker byte, label string) ([]byte, bool) {
			rest, ok := bytes.CutPrefix(s.Contents, []byte(label))
			return rest, ok && s.Marker == marker && len(rest) > 2
		}
		if _, ok := labelled(markerAPP1, exifLabel); ok {
			f.AddEXIF(s.Contents)
		} else if packet, ok := labelled(markerAPP1, nsXMP+"\x00"); ok {
			packets = append(packets, packet)
		} else if chunk, ok := labelled(markerAPP2, "ICC_PROFILE\x00"); ok {
			profile[chunk[0]] = chunk[2:]
		} else if resources, ok := labelled(markerAPP13, "Photoshop 3.0\x00"); ok {
			photoshop = append(photoshop, resources...)
		}
	}
	for _, packet := range packets {
		f.AddXMP(packet)
	}
	f.addPhotoshop(photoshop)
	if len(profile) > 0 {
		f.ICC = nil
		for _, number := range slices.Sorted(maps.Keys(profile)) {
			f.ICC = append(f.ICC, profile[number]...)
		}
	}
}

// LargestJPEG finds the largest colour JPEG inside another file, and returns the file from there on, or nil.
// Each maker hides a RAW file's preview in a place of its own, and looking for the JPEG itself finds them all.
func LargestJPEG(file []byte) (data []byte, header JPEG) {
	const maxCandidates = 1 << 16
	for range maxCandidates {
		at := bytes.Index(file, []byte{0xFF, 0xD8, 0xFF})
		if at < 0 {
			break
		}
		j := readJPEG(file[at:], false)
		if j.Scan > 0 && j.Ordinary && j.Components == 3 && j.Width*j.Height > header.Width*header.Height {
			data, header = file[at:], j
		}
		file = file[at+max(j.Scan, 3):]
	}
	return data, header
}
