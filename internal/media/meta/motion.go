package meta

import (
	"bytes"

	"albumen/internal/media/bmff"
)

// MotionClip finds the MP4 that a motion photo carries after its still, and returns its bytes or nil.
// Makers point to it in different ways, and editors keep the pointer but drop the clip, so it looks for the clip itself.
func MotionClip(photo []byte) []byte {
	const maxCandidates = 64
	from := min(8, len(photo)) // past a HEIC's own ftyp
	for range maxCandidates {
		found := bytes.Index(photo[from:], []byte("ftyp"))
		if found < 0 {
			break
		}
		candidate := photo[from+found-4:]
		from += found + 4
		hasIndex, hasData := false, false
		for box := range bmff.Bytes(candidate).Children() {
			if box.Cut {
				break
			}
			hasIndex, hasData = hasIndex || box.Type == "moov", hasData || box.Type == "mdat"
			if hasIndex && hasData {
				return candidate[:box.End]
			}
		}
	}
	return nil
}
