package decode

import (
	"bytes"
	"errors"

	"albumen/internal/media/bmff"
	"albumen/internal/media/codec"
	"albumen/internal/media/heif/still"
	"albumen/internal/media/meta"
	"albumen/internal/media/picture"
)

var compressions = map[string]codec.Compression{"hvc1": codec.HEVC, "av01": codec.AV1, "avc1": codec.AVC, "jpeg": codec.JPEG}

// decodeHEIF ignores the orientation in EXIF: HEIF has its own, which EXIF only repeats.
func (f *file) decodeHEIF(data []byte) (picture.Picture, error) {
	sequence := bmff.Bytes(data).Find("moov").Type != ""
	if sequence && f.format.Name == "AVIF" {
		f.Playback = meta.PlayOriginal
	} else {
		f.findClip(data)
	}
	index, err := still.Open(data)
	if errors.Is(err, still.ErrNoPicture) && sequence {
		return f.firstOfSequence()
	} else if err != nil {
		return picture.Picture{}, err
	}
	f.AddEXIF(index.EXIF())
	f.AddXMP(index.XMP())
	primary, err := index.Primary()
	if err != nil {
		return picture.Picture{}, err
	}
	f.ICC = primary.ICC
	// The whole is checked as well as the part that shows, because the whole is what gets decoded.
	for _, size := range []picture.Size{primary.Size, {Width: primary.Crop.Dx(), Height: primary.Crop.Dy()}} {
		if err := f.measured(size, primary.Turn); err != nil {
			return picture.Picture{}, err
		}
	}
	decoded, err := assemble(primary, f.wanted(f.size))
	if err != nil {
		return picture.Picture{}, err
	}
	if alpha, ok := index.Alpha(); ok && alpha.Size == primary.Size {
		alpha.Crop = primary.Crop
		opacity, err := assemble(alpha, f.wanted(f.size))
		f.makeDo(err)
		if err == nil {
			opacity.Planes = opacity.Planes[:1]
			f.alpha = &opacity
		}
	}
	return decoded, nil
}

func (f *file) firstOfSequence() (picture.Picture, error) {
	video, err := codec.OpenVideo(f.source, f.format.Demuxer)
	if err != nil {
		return picture.Picture{}, err
	}
	defer video.Close()
	if err := f.measured(video.Size, video.Turn); err != nil {
		return picture.Picture{}, err
	}
	return video.Frame()
}

// assemble decodes the tiles of an image and returns the part that shows. Tiles of a very large one are halved as
// they come, so that memory depends on the wanted size.
func assemble(image still.Image, wanted picture.Size) (whole picture.Picture, err error) {
	halvings, placed := 0, 0
	var tileSize picture.Size
	place := func(tile picture.Picture) error {
		if len(image.Tiles) == 1 {
			whole = tile
			return nil
		}
		if placed == 0 {
			tileSize = tile.Size()
			for image.Crop.Dx()>>halvings >= 3*wanted.Width && (tileSize.Width|tileSize.Height)%(4<<halvings) == 0 {
				halvings++
			}
		} else if tile.Size() != tileSize {
			return errors.New("its tiles differ in size")
		}
		for range halvings {
			tile = tile.Halved()
		}
		if placed == 0 {
			whole = tile.Blank(picture.Size{Width: max(image.Size.Width>>halvings, 1), Height: max(image.Size.Height>>halvings, 1)})
		}
		whole.Paste(tile, placed%image.Columns*tile.Size().Width, placed/image.Columns*tile.Size().Height)
		placed++
		return nil
	}
	for tiles := image.Tiles; len(tiles) > 0; {
		first := tiles[0]
		var run [][]byte // the tiles that one decoder can take
		for ; len(tiles) > 0 && tiles[0].Kind == first.Kind && bytes.Equal(tiles[0].Setup, first.Setup); tiles = tiles[1:] {
			run = append(run, tiles[0].Data)
		}
		if err := codec.DecodeFrames(compressions[first.Kind], first.Setup, run, place); err != nil {
			return picture.Picture{}, err
		}
	}
	if image.Colour != nil {
		whole.Colour = whole.Colour.Overridden(*image.Colour)
	}
	return whole.Cropped(image.Crop.Min.X>>halvings, image.Crop.Min.Y>>halvings,
		picture.Size{Width: max(image.Crop.Dx()>>halvings, 1), Height: max(image.Crop.Dy()>>halvings, 1)}), nil
}
