package heif

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"albumen/internal/media/bmff"
	"albumen/internal/media/picture"
)

// Image is a picture in tiles, row by row. Most that aren't from a phone have a single one.
type Image struct {
	Size    picture.Size
	Columns int
	Tiles   []Tile
	Crop    image.Rectangle // what is shown, before the turn
	Turn    picture.Turn
	ICC     []byte
	Colour  *picture.Colour // if the container says; otherwise the coded data does
}

// Tile is one coded picture.
type Tile struct {
	Kind        string // "hvc1", "av01", "avc1" or "jpeg"
	Setup, Data []byte
}

var setups = map[string]string{"hvc1": "hvcC", "av01": "av1C", "avc1": "avcC", "jpeg": ""}

// Primary returns the picture to show.
func (f *File) Primary() (Image, error) { return f.image(f.item(f.primary), 0) }

// Alpha returns the opacity of the primary picture, if it has one.
func (f *File) Alpha() (Image, bool) {
	for _, it := range f.order {
		role := it.property("auxC")
		role.Take(4)
		if name := role.Text(); slices.Contains(it.references["auxl"], f.primary) &&
			(name == "urn:mpeg:mpegB:cicp:systems:auxiliary:alpha" || name == "urn:mpeg:hevc:2015:auxid:1") {
			alpha, err := f.image(it, 0)
			return alpha, err == nil
		}
	}
	return Image{}, false
}

func (f *File) image(it *item, depth int) (img Image, err error) {
	sources := it.references["dimg"]
	switch {
	case it.kind == "grid":
		img, err = f.grid(it)
	case (it.kind == "iden" || it.kind == "tmap") && len(sources) > 0 && depth < 4:
		// The first source of a tone-mapped picture is the one for ordinary screens.
		if img, err = f.image(f.item(sources[0]), depth+1); it.kind == "tmap" {
			return img, err
		}
	default:
		extent := it.property("ispe")
		extent.Take(4)
		img = Image{Size: picture.Size{Width: extent.Int(4), Height: extent.Int(4)}, Columns: 1, Tiles: make([]Tile, 1)}
		img.Crop = image.Rect(0, 0, img.Size.Width, img.Size.Height)
		img.Tiles[0], err = f.tile(it)
	}
	img.readColour(it)
	for _, p := range it.properties {
		fields := &bmff.Fields{Rest: p.data}
		switch p.kind {
		case "irot":
			img.Turn = img.Turn.Then(picture.Clockwise(-90 * (fields.Int(1) & 3)))
		case "imir":
			across := fields.Int(1)&1 == 1
			img.Turn = img.Turn.Then(picture.Turn{Across: across, Down: !across})
		case "clap":
			img.crop(fields)
		}
	}
	return img, err
}

func (f *File) tile(it *item) (tile Tile, err error) {
	setup, ok := setups[it.kind]
	if !ok {
		return tile, fmt.Errorf("its picture is coded as %q", it.kind)
	}
	tile = Tile{Kind: it.kind, Setup: it.property(setup).Rest}
	tile.Data, err = f.contents(it)
	return tile, err
}

func (f *File) grid(it *item) (img Image, err error) {
	layout, err := f.contents(it)
	if err != nil {
		return img, err
	}
	fields := &bmff.Fields{Rest: layout}
	size := 2 + 2*(fields.Int(2)&1)
	rows := fields.Int(1) + 1
	img.Columns = fields.Int(1) + 1
	img.Size = picture.Size{Width: fields.Int(size), Height: fields.Int(size)}
	img.Crop = image.Rect(0, 0, img.Size.Width, img.Size.Height)
	sources := it.references["dimg"]
	if len(sources) != rows*img.Columns {
		return img, errors.New("some of its tiles are missing")
	}
	for _, id := range sources {
		tile, err := f.tile(f.item(id))
		if err != nil {
			return img, err
		}
		img.Tiles = append(img.Tiles, tile)
	}
	img.readColour(f.item(sources[0])) // where some cameras keep it
	return img, nil
}

func (img *Image) readColour(it *item) {
	for _, p := range it.properties {
		fields := &bmff.Fields{Rest: p.data}
		switch p.kind + string(fields.Take(4)) {
		case "colrprof", "colrrICC":
			img.ICC = fields.Rest
		case "colrnclx":
			colour := picture.Colour{Primaries: fields.Int(2), Transfer: fields.Int(2), Matrix: fields.Int(2), Limited: fields.Int(1) < 0x80}
			if !fields.Short {
				img.Colour = &colour
			}
		}
	}
}

// crop applies a clean aperture: a size, and how far its centre is from the picture's. One that makes no sense is ignored.
func (img *Image) crop(fields *bmff.Fields) {
	fraction := func() float64 { return float64(int32(fields.Int(4))) / float64(max(fields.Int(4), 1)) }
	width, height, across, down := fraction(), fraction(), fraction(), fraction()
	if img.Turn.Across {
		across = -across
	}
	if img.Turn.Down {
		down = -down
	}
	if img.Turn.Transpose {
		width, height, across, down = height, width, down, across
	}
	left := int(math.Round(across + (float64(img.Crop.Dx())-width)/2))
	top := int(math.Round(down + (float64(img.Crop.Dy())-height)/2))
	if aperture := image.Rect(left, top, left+int(width), top+int(height)).Add(img.Crop.Min).Intersect(img.Crop); !aperture.Empty() {
		img.Crop = aperture
	}
}
