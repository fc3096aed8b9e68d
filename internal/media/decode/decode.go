// Package decode picks the decoder for a file and makes its renditions. It handles untrusted bytes with native
// libraries, so it belongs in a child process, one file at a time.
package decode

import (
	"errors"
	"io"

	"albumen/internal/media/bmff"
	"albumen/internal/media/codec"
	"albumen/internal/media/edits"
	"albumen/internal/media/jpeg"
	"albumen/internal/media/likeness"
	"albumen/internal/media/meta"
	"albumen/internal/media/picture"
)

const (
	tileEdge    = 320
	previewEdge = 1440
	// A panorama's long edge stops at this many times the short one's aim.
	tileStretch    = 4
	previewStretch = 6
	// A decoded picture up to this much larger than the preview is used as it is, which saves a resample.
	previewSlack = 1.14

	tileQuality    = 78
	previewQuality = 82

	maxPixels = 600_000_000

	// MaxStillBytes is the size of the largest photo.
	MaxStillBytes = 1 << 30
)

// Renditions are the pictures made of a medium.
type Renditions struct {
	Tile, Preview []byte // JPEG
	Placeholder   []byte // ThumbHash
	Fingerprint   []byte // a likeness.Fingerprint; empty for a video and for a tiny picture
	Starved       bool   // with more memory, they might be better
}

// Mapper is an original that can be had whole without taking memory, as pages that the system fetches and drops.
type Mapper interface {
	// Map returns bytes that must not be changed, or nil if it can't.
	Map(size int64) []byte
}

// file is an original on its way to being decoded.
type file struct {
	meta.Facts
	source *io.SectionReader
	format meta.Format
	learn  func(meta.Metadata)
	extent Extent

	size     picture.Size // in full, before any turn
	turn     picture.Turn // what sets the decoded picture upright
	rotation picture.Turn // what the user added
	framing  edits.Framing
	inFull   bool // the whole size is wanted, and not a preview
	starved  bool
	alpha    *picture.Picture // grey, if the opacity is kept apart from the colours
}

var encoder picture.Encoder

// Render makes a file's renditions, a photo's with the user's edits. It calls learn with the metadata
// before it decodes and again at the end, so that a crash loses little. A file that can't be decoded gives a *meta.Failure.
func Render(source *io.SectionReader, edited edits.Edits, learn func(meta.Metadata)) (Renditions, error) {
	defer picture.Borrow()()
	f, err := open(source)
	if err != nil {
		return Renditions{}, err
	}
	f.learn = learn
	f.edit(edited)
	decoded, err := f.decode()
	if err != nil {
		f.Playback, f.Warning = meta.PlayNothing, ""
	}
	f.report()
	if err != nil {
		return Renditions{}, f.blame(err)
	}
	made, err := f.renditions(decoded)
	return made, f.blame(err)
}

// Extent is how much of a file is read.
type Extent int

// The extents.
const (
	Everything      Extent = iota
	OnlyMetadata           // of a video, that takes its first frame too
	MetadataAndClip        // also the clip of a motion photo, which may be anywhere in the file
)

// errDescribed stops a decoder once it has read the metadata.
var errDescribed = errors.New("only the metadata was wanted")

// Describe reads a file's metadata, and makes no picture. A photo's size may be left out, since only decoding tells that of some.
func Describe(source *io.SectionReader, extent Extent, learn func(meta.Metadata)) error {
	defer picture.Borrow()()
	f, err := open(source)
	if err != nil {
		return err
	}
	f.extent = extent
	if _, err := f.decode(); !errors.Is(err, errDescribed) {
		return f.blame(err)
	}
	f.learn = learn
	f.report()
	return nil
}

func open(source *io.SectionReader) (*file, error) {
	head := bmff.File(source).Head(meta.SniffLength)
	f := &file{source: source, format: meta.Sniff(head), learn: func(meta.Metadata) {}}
	switch f.format.Family {
	case meta.Unknown:
		return nil, notAMedium(head)
	case meta.FamilyVideo:
		f.Kind = meta.Video
	default:
		f.Kind = meta.Photo
	}
	return f, nil
}

// blame turns a decoder's error into a Failure.
func (f *file) blame(err error) error {
	var failure *meta.Failure
	if err == nil || errors.As(err, &failure) {
		return err
	}
	var missing codec.MissingError
	switch {
	case errors.As(err, &missing):
		return meta.Failuref(meta.MissingDecoder, "This %s file can't be decoded because %s on the server.", f.format.Name, missing)
	case errors.Is(err, picture.ErrTruncated), errors.Is(err, io.ErrUnexpectedEOF):
		return f.cutShort()
	case errors.Is(err, codec.ErrNoPicture):
		return meta.Failuref(meta.NoPicture, "This %s file holds no picture: it may be a sound recording.", f.format.Name)
	}
	return f.undecodable(err)
}

func (f *file) report() {
	shown := f.size.Turned(f.turn.Then(f.rotation))
	f.MIME, f.Width, f.Height = f.format.MIME, shown.Width, shown.Height
	learned := f.Metadata
	learned.Orientation = f.ownTurn().Orientation()
	f.learn(learned)
}

// ownTurn is how the stored pixels are turned to show them, whether by this package or by the decoder.
func (f *file) ownTurn() picture.Turn {
	if f.format.Family == meta.FamilyHEIF || f.Kind == meta.Video {
		return f.turn
	}
	return picture.Orientation(f.Orientation)
}

// measured records the full size and the turn. A decoder calls it before it spends memory on pixels.
func (f *file) measured(size picture.Size, turn picture.Turn) error {
	if size.Short() < 1 {
		return errors.New("it has no width or height")
	}
	if float64(size.Width)*float64(size.Height) > maxPixels {
		return meta.Failuref(meta.TooLarge, "The picture is too large: %d × %d pixels, where the limit is %d megapixels.",
			size.Width, size.Height, maxPixels/1_000_000)
	}
	f.size, f.turn = size, turn
	f.report()
	return f.stopIfDescribed()
}

// stopIfDescribed is called where a decoder has all the metadata, and would go on to the pixels.
func (f *file) stopIfDescribed() error {
	if f.extent != Everything {
		return errDescribed
	}
	return nil
}

func (f *file) readStill() ([]byte, error) {
	if f.source.Size() > MaxStillBytes {
		return nil, meta.Failuref(meta.TooLarge, "The file is too large: the limit for a photo is %d MB.", MaxStillBytes>>20)
	}
	outer, _, size := f.source.Outer()
	if mapper, ok := outer.(Mapper); ok && (size >= meta.LargeFile || f.extent != Everything) {
		if data := mapper.Map(size); data != nil {
			return data, nil
		}
	}
	if f.extent == OnlyMetadata && f.format.Family == meta.FamilyJPEG {
		const usualHeader = 512 << 10
		if head := bmff.File(f.source).Head(usualHeader); jpeg.ReadHeader(head).Scan > 0 {
			return head, nil
		}
	}
	data := picture.Buffer(int(f.source.Size()))
	_, err := f.source.ReadAt(data, 0)
	return data, err
}

func previewSize(full picture.Size) picture.Size {
	return full.Within(previewEdge, previewEdge*previewStretch)
}

// renditions takes a picture of any size that shows the whole of f.size.
func (f *file) renditions(decoded picture.Picture) (made Renditions, err error) {
	preview, turn := f.shown(decoded), f.turn.Then(f.rotation)
	tile := preview.Fitted(f.framed(f.size).Within(tileEdge, tileEdge*tileStretch).Turned(turn), picture.Turn{})
	made.Preview, err = encoder.Encode(preview, previewQuality)
	if err != nil {
		return Renditions{}, err
	}
	made.Tile, err = encoder.Encode(tile, tileQuality)
	if err != nil {
		return Renditions{}, err
	}
	made.Placeholder, made.Starved = tile.Placeholder(), f.starved
	if f.Kind == meta.Photo {
		made.Fingerprint = likeness.Take(tile.Image()).Bytes()
	}
	return made, nil
}

// sameShape reports whether two sizes have the same proportions, but for rounding.
func sameShape(a, b picture.Size) bool {
	difference := a.Width*b.Height - b.Width*a.Height
	return max(difference, -difference) <= a.Long()+b.Long()
}
