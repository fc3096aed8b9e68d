package people

// Box is a part of a picture, in fractions of its width and height from the top left corner.
type Box struct {
	X      float64 `json:"x" minimum:"0" maximum:"1"`
	Y      float64 `json:"y" minimum:"0" maximum:"1"`
	Width  float64 `json:"width" exclusiveMinimum:"0" maximum:"1"`
	Height float64 `json:"height" exclusiveMinimum:"0" maximum:"1"`
}

// Empty reports whether the box covers nothing.
func (b Box) Empty() bool { return !(b.Width > 0 && b.Height > 0) }

// Turned is the same part once the picture is turned clockwise by a multiple of 90 degrees, which may be negative.
func (b Box) Turned(degrees int) Box {
	if b.Empty() {
		return Box{}
	}
	for range (degrees/90%4 + 4) % 4 {
		b = Box{X: 1 - b.Y - b.Height, Y: b.X, Width: b.Height, Height: b.Width}
	}
	return b.Within()
}

// Within is what of the box lies in the picture.
func (b Box) Within() Box { return b.intersect(Box{Width: 1, Height: 1}) }

// A viewer shows a stored picture by mirroring it, if at all, and then turning it. The index is the orientation in EXIF.
var orientations = [...]struct {
	mirrored bool
	degrees  int
}{2: {true, 0}, 3: {false, 180}, 4: {true, 180}, 5: {true, 270}, 6: {false, 90}, 7: {true, 90}, 8: {false, 270}}

// Upright moves a box from the picture as a file stores it to the picture as it is shown.
func (b Box) Upright(orientation int) Box {
	if orientation < 0 || orientation >= len(orientations) {
		return b
	}
	how := orientations[orientation]
	return b.mirrored(how.mirrored).Turned(how.degrees)
}

// Stored is the reverse of Upright.
func (b Box) Stored(orientation int) Box {
	if orientation < 0 || orientation >= len(orientations) {
		return b
	}
	how := orientations[orientation]
	return b.Turned(-how.degrees).mirrored(how.mirrored)
}

func (b Box) mirrored(wanted bool) Box {
	if wanted && !b.Empty() {
		b.X = max(1-b.X-b.Width, 0)
	}
	return b
}

func (b Box) area() float64 { return b.Width * b.Height }

func (b Box) intersect(other Box) Box {
	shared := Box{X: max(b.X, other.X), Y: max(b.Y, other.Y)}
	shared.Width = min(b.X+b.Width, other.X+other.Width) - shared.X
	shared.Height = min(b.Y+b.Height, other.Y+other.Height) - shared.Y
	if shared.Empty() {
		return Box{}
	}
	return shared
}

// overlap is the share of two boxes that both cover, or 0 unless they can be of one face.
// Some programs draw around the hair and others around the eyes and the mouth, so one may be several times the other.
func (b Box) overlap(other Box) float64 {
	const leastOfSmaller, leastOfBoth = 0.6, 0.15
	shared := b.intersect(other).area()
	if shared == 0 || shared < leastOfSmaller*min(b.area(), other.area()) {
		return 0
	}
	if share := shared / (b.area() + other.area() - shared); share >= leastOfBoth {
		return share
	}
	return 0
}
