package decode

import (
	"cmp"
	"math"

	"albumen/internal/media/bmff"
	"albumen/internal/media/codec"
	"albumen/internal/media/jpeg"
	"albumen/internal/media/picture"
)

// smallestPreview is the long edge under which a RAW file's own JPEG is a mere thumbnail, and never shown.
const smallestPreview = 640

// decodeRAW prefers the JPEG that the camera put in the file: it is what the photographer saw, and ten times quicker.
// The sensor's data is developed if that JPEG is too small.
func (f *file) decodeRAW(data []byte) (picture.Picture, error) {
	f.AddEXIF(data)
	if f.format.Name == "CR3" {
		f.AddBoxes(bmff.Bytes(data))
	}
	preview, header := jpeg.Largest(data)
	f.ICC = nil
	f.AddJPEG(header)
	embedded := picture.Size{Width: header.Width, Height: header.Height}
	usable := embedded.Long() >= smallestPreview

	raw, err := codec.OpenRaw(data)
	if err != nil {
		if !usable {
			return picture.Picture{}, err
		}
		f.makeDo(err)
		return f.embeddedPreview(preview, header, embedded)
	}
	defer raw.Close()
	f.Orientation = cmp.Or(f.Orientation, raw.Orientation)
	f.SetCamera(raw.Make, raw.Model)
	f.AddClock(raw.Taken)
	if err := f.stopIfDescribed(); err != nil {
		return picture.Picture{}, err
	}

	f.turn = picture.Orientation(f.Orientation) // the size that a crop needs depends on it
	enough := embedded.Short()*100 >= f.wanted(raw.Size).Short()*98
	if enough || usable && !raw.KnownColour {
		if decoded, err := f.embeddedPreview(preview, header, raw.Size); err == nil {
			return decoded, nil
		}
	}
	if err := f.measuredStill(raw.Size.Width, raw.Size.Height); err != nil {
		return picture.Picture{}, err
	}
	decoded, err := raw.Develop(f.wanted(raw.Size))
	if err != nil {
		if !usable {
			return picture.Picture{}, err
		}
		f.makeDo(err)
		return f.embeddedPreview(preview, header, raw.Size)
	}
	f.ICC, f.AdobeRGB = nil, false
	f.size = shapedLike(decoded.Size(), raw.Size) // some sensors' pixels aren't square
	return decoded, nil
}

func (f *file) embeddedPreview(preview []byte, header jpeg.Header, sensor picture.Size) (picture.Picture, error) {
	embedded, turn := picture.Size{Width: header.Width, Height: header.Height}, picture.Orientation(f.Orientation)
	if turn.Transpose && embedded.Width < embedded.Height && sensor.Width > sensor.Height {
		sensor, turn = sensor.Turned(turn), picture.Turn{} // whoever wrote it has turned it already
	}
	if err := f.measured(shapedLike(embedded, sensor), turn); err != nil {
		return picture.Picture{}, err
	}
	return f.jpegPixels(preview, header, f.wanted(f.size))
}

// shapedLike returns the size of the photo that a picture shows: its own if that is about the sensor's, whose margins
// are cut off, and otherwise the largest of its shape that the sensor holds.
func shapedLike(shown, sensor picture.Size) picture.Size {
	across, down := float64(sensor.Width)/float64(shown.Width), float64(sensor.Height)/float64(shown.Height)
	switch {
	case min(across, down) < 1.05:
		return shown
	case math.Abs(across/down-1) < 0.002:
		return sensor
	}
	return shown.Scaled(min(across, down))
}
