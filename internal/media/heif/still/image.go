package still

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"albumen/internal/media/picture"
	"albumen/internal/media/span"
)

// Image is a picture in tiles, row by row. Phones write many tiles, and most other programs a single one.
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

var alphaRoles = []string{"urn:mpeg:mpegB:cicp:systems:auxiliary:alpha", "urn:mpeg:hevc:2015:auxid:1"}

// Primary returns the picture to show.
func (f *File) Primary() (Image, error) { return f.image(f.item(f.primary), 0) }

// Alpha returns the opacity of the primary picture, if it has one.
func (f *File) Alpha() (Image, bool) {
	for _, it := range f.order {
		role := it.property("auxC")
		role.Take(4)
		if slices.Contains(it.references["auxl"], f.primary) && slices.Contains(alphaRoles, role.Text()) {
			alpha, err := f.image(it, 0)
			return alpha, err == nil
		}
	}
	return Image{}, false
}

func (f *File) image(it *item, depth int) (img Image, err error) {
	sources := it.references["dimg"]
	switch {
	case it.Kind == "grid":
		img, err = f.grid(it)
	case (it.Kind == "iden" || it.Kind == "tmap") && len(sources) > 0 && depth < 4:
		// The first source of a tone-mapped picture is the one for ordinary screens.
		img, err = f.image(f.item(sources[0]), depth+1)
		if it.Kind == "tmap" {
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
		fields := &span.Fields{Rest: p.data}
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
	setup, ok := setups[it.Kind]
	if !ok {
		return tile, fmt.Errorf("its picture is coded as %q", it.Kind)
	}
	tile = Tile{Kind: it.Kind, Setup: it.property(setup).Rest}
	tile.Data, err = f.contents(it)
	return tile, err
}

func (f *File) grid(it *item) (img Image, err error) {
	layout, err := f.contents(it)
	if err != nil {
		return img, err
	}
	fields := &span.Fields{Rest: layout}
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
		fields := &span.Fields{Rest: p.data}
		switch p.kind + string(fields.Take(4)) {
		case "colrprof", "colrrICC":
			img.ICC = fields.Rest
		case "colrnclx":
			colour := picture.Colour{Primaries: fields.Int(2), Transfer: fields.Int(2), Matrix: fields.Int(2)}
			colour.Limited = fields.Int(1) < 0x80
			if !fields.Short {
				img.Colour = &colour
			}
		}
	}
}

// crop applies a clean aperture: a size, and how far its centre is from the picture's. One that makes no sense is ignored.
func (img *Image) crop(fields *span.Fields) {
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
	aperture := image.Rect(left, top, left+int(width), top+int(height)).Add(img.Crop.Min).Intersect(img.Crop)
	if !aperture.Empty() {
		img.Crop = aperture
	}
}
