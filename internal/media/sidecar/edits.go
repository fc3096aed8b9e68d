package sidecar

import (
	"fmt"
	"strconv"
	"strings"

	"albumen/internal/media/edits"
	"albumen/internal/media/xmp"
)

// edits writes them in Albumen's own terms, and leaves alone the crop that another program may have put in the sidecar.
func (w *writer) edits() {
	w.number("albumen:Rotation", int64(w.Rotation))
	if w.Flipped {
		w.text("albumen:Flipped", "True")
	}
	if w.Angle != 0 {
		w.text("albumen:Angle", fmt.Sprint(w.Angle))
	}
	if c := w.Crop; c != (edits.Crop{}) {
		w.text("albumen:Crop", fmt.Sprint(c.X, c.Y, c.Width, c.Height))
	}
}

func readEdits(p xmp.Properties) (read edits.Edits, err error) {
	read.Rotation, _ = strconv.Atoi(p.First(nsAlbumen + "Rotation"))
	if !read.Valid() {
		read.Rotation = 0
	}
	turned := read
	read.Flipped = strings.EqualFold(p.First(nsAlbumen+"Flipped"), "true")
	if angle := p.First(nsAlbumen + "Angle"); angle != "" {
		read.Angle, err = strconv.ParseFloat(angle, 64)
	}
	if crop := p.First(nsAlbumen + "Crop"); crop != "" && err == nil {
		_, err = fmt.Sscan(crop, &read.Crop.X, &read.Crop.Y, &read.Crop.Width, &read.Crop.Height)
	}
	if err != nil || !read.Valid() {
		return turned, fmt.Errorf("the angle %q and the crop %q don't fit a picture", p.First(nsAlbumen+"Angle"), p.First(nsAlbumen+"Crop"))
	}
	return read.Tidy(), nil
}

// StatedFraming is nil for another program's sidecar, which says nothing of Albumen's crop.
func (d Details) StatedFraming() *edits.Framing {
	if d.Exported == "" && d.Framing == (edits.Framing{}) {
		return nil
	}
	return &d.Framing
}
