package decode

import (
	"io"
	"math"

	"albumen/internal/media/edits"
	"albumen/internal/media/meta"
	"albumen/internal/media/picture"
)

const (
	fullQuality = 92
	// No more of a photo is decoded than this, for a small crop or for the edited photo in full. JPEG allows no longer edge.
	maxFullPixels = 100_000_000
	maxFullEdge   = 65_000
)

// Full returns a photo as it is edited, at its full size, as a JPEG without metadata.
// A file that can't be decoded gives a *meta.Failure.
func Full(source *io.SectionReader, edited edits.Edits) ([]byte, error) {
	defer picture.Borrow()()
	f, err := open(source)
	if err != nil {
		return nil, err
	}
	f.edit(edited)
	f.inFull = true
	decoded, err := f.decode()
	if err != nil {
		return nil, f.blame(err)
	}
	// The shared encoder would keep a buffer of this size.
	full, err := new(picture.Encoder).Encode(f.shown(decoded), fullQuality)
	return full, f.blame(err)
}

// edit takes the user's edits, which a video has none of.
func (f *file) edit(edited edits.Edits) {
	if f.Kind == meta.Photo {
		f.rotation = picture.Clockwise(edited.Rotation).Then(picture.Turn{Across: edited.Flipped})
		f.framing = edited.Framing
	}
}

// framed returns the size of what the edits leave of a picture, before any turn.
func (f *file) framed(full picture.Size) picture.Size {
	turn := f.turn.Then(f.rotation)
	turned := full.Turned(turn)
	width, height := f.framing.Window(turned.Width, turned.Height).Size()
	return picture.Size{Width: width, Height: height}.Turned(turn)
}

// wanted returns the size at which the whole of a picture is needed, for the part that shows to be large enough.
func (f *file) wanted(full picture.Size) picture.Size {
	if !f.inFull && !f.framing.Conceals() {
		return previewSize(full)
	}
	scale := min(1, math.Sqrt(maxFullPixels/(float64(full.Width)*float64(full.Height))), maxFullEdge/float64(full.Long()))
	if !f.inFull {
		part := f.framed(full)
		scale = min(scale, float64(previewSize(part).Long())/float64(part.Long()))
	}
	return full.Scaled(scale)
}

// shown takes a picture of any size that has the whole of f.size, and returns it upright and edited, in JPEG's colours.
func (f *file) shown(decoded picture.Picture) picture.Picture {
	size, got := f.wanted(f.size), decoded.Size()
	if over := float64(got.Long()) / float64(size.Long()); over <= previewSlack && sameShape(got, size) {
		size = got
	}
	if decoded.ICC == nil {
		decoded.ICC = f.ICC
	}
	if len(decoded.ICC) == 0 && f.AdobeRGB {
		decoded.ICC = picture.AdobeRGB()
	}
	turn := f.turn.Then(f.rotation)
	whole := decoded.Fitted(size, turn).ForJPEG()
	if f.alpha != nil {
		whole.Flatten(f.alpha.Fitted(size, turn).ForJPEG().Planes[0])
	}
	if !f.framing.Conceals() {
		return whole
	}
	window := f.framing.Window(whole.Size().Width, whole.Size().Height)
	width, height := window.Size()
	// From a whole pixel, a crop that isn't tilted copies pixels instead of blending them.
	corner := complex(math.Round(real(window.Corner)), math.Round(imag(window.Corner)))
	return whole.Cut(corner, window.Along, picture.Size{Width: width, Height: height})
}
