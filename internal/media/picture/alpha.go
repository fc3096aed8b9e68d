package picture

const (
	white     = 255
	darkGrey  = 64
	nearWhite = 235
)

// backdrop picks what shows through a transparent picture: white, unless the picture would vanish on it.
type backdrop struct{ ink, darkInk int64 }

func (b *backdrop) add(lightness, alpha byte) {
	b.ink += int64(alpha)
	if lightness < nearWhite {
		b.darkInk += int64(alpha)
	}
}

func (b *backdrop) shade() int {
	if b.darkInk*200 < b.ink {
		return darkGrey
	}
	return white
}

// Flatten lays a picture in JPEG's colours over a plain background, in place, given a plane of its opacity.
func (p Picture) Flatten(alpha Plane) {
	for i, plane := range p.Planes {
		opacity := alpha.fitted(plane.Width, plane.Height, Turn{})
		background := 128
		if i == 0 {
			var seen backdrop
			for y := range plane.Height {
				for x, a := range opacity.Row(y) {
					seen.add(plane.Row(y)[x], a)
				}
			}
			background = seen.shade()
		}
		for y := range plane.Height {
			row := plane.Row(y)
			for x, a := range opacity.Row(y) {
				row[x] = byte((int(row[x])*int(a) + background*int(255-a) + 127) / 255)
			}
		}
	}
}
