package meta

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"
	"time"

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

// LongestMotion is more than the clip of any motion photo lasts.
const LongestMotion = 15 * time.Second

// NoteClip gives a motion photo, and a video that may be its clip again, an identifier by which they are paired as a Live Photo is.
// Google's Takeout, and some phones, store the clip a second time beside the photo.
func (f *Facts) NoteClip(clip bmff.Box) {
	const enough = 64 << 10
	frames := clip.Find("mdat")
	digest := sha256.Sum256(binary.BigEndian.AppendUint64(slices.Clip(frames.Head(enough)), uint64(frames.Size())))
	if frames.Size() > 0 {
		setName(&f.ContentID, fmt.Sprintf("clip-%x", digest[:16]))
	}
}
